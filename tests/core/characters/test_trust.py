"""What a sheet does with a player's work: it fills only what is open, and says truly what it did."""

import pytest

from rulebinder_core.characters.fields.texts import UNWRITTEN
from rulebinder_core.errors import RuleError

GAMES = ["vietnam", "kaserne", "twilight-v2", "vers", "silver-war", "van-gogh"]

SCOUT = """
catalogues:
  skills: {items: {riding: {}, sailing: {}}}
builders:
  scout:
    steps:
      One:
        fields:
          grit: {min: 0, max: 3}
          luck: {default: 0}
          skills: {from: skills, fields: {level: = 2 * steps - 2, steps: {min: 0, shown: building}}}
        budgets:
          points: {limit: 2, spent: sum(skill.steps for skill in skills)}
        checks:
          modest: {need: luck < 2, message: Too lucky.}
    sheet:
      Sheet:
        show: [grit, skills]
        fields:
          xp: {label: XP, min: 0, shared: yes}
          vigour: {min: 0, max: 1}
    advancement:
      toughen: {cost: 12, pay: xp, change: {grit: grit + 1}}
      train: {for: skills, cost: 1, pay: xp, change: {steps: steps + 1}}
      rally: {cost: 1, pay: xp, change: {vigour: vigour + 1}}
"""


@pytest.fixture
def scout(sit):
    seat = sit(SCOUT, "scout")
    seat.set(seat.edit("add", "skills", item="riding") + "/steps", 2)
    return seat


def player(**values):
    return {"format": 1, "kind": "player", "id": "p", "name": "Sam", "values": values}


@pytest.mark.parametrize("seed", range(3))
def test_finishing_one_open_skill_rank_changes_only_a_skill(bundled, seed):
    seat = bundled("vers")
    seat.set("power-level", 6)
    seat.ask("random", seed=seed)
    choices = seat.character["choices"]
    path = next(it for it, value in choices.items() if it.startswith("skills/") and it.endswith("/placed") and value)
    seat.set(path, choices[path] - 1)
    before = seat.character["choices"]
    filled = seat.ask("random", keep=True, seed=seed)["filled"]
    after = seat.character["choices"]
    assert seat.view["status"] == "legal"
    changed = {path for path in before | after if before.get(path) != after.get(path)}
    assert {path.partition("/")[0] for path in changed} == {"skills"}
    assert filled
    assert all(it["path"] in changed and it["after"] != it.get("before") for it in filled)


@pytest.mark.parametrize("seed", range(3))
def test_finishing_spends_open_points_without_redesigning_an_ability(bundled, bundled_games, seed):
    def designs():
        return {path: it for path, it in seat.character["choices"].items() if path.startswith(rows)}

    entries = bundled_games["vers"].entries
    seat = bundled("vers", next(id for id, it in entries.items() if it.get("choices", {}).get("abilities")))
    rows = tuple(row["path"] for path in ("abilities", "gear") for row in seat.step(path)["rows"])
    seat.set("high-powered", True)
    before = designs()
    assert (seat.view["status"], bool(before)) == ("unfinished", True)
    seat.ask("random", keep=True, seed=seed)
    assert (seat.view["status"], designs()) == ("legal", before)


def test_a_random_character_puts_back_an_item_that_a_check_forbids(sit):
    seat = sit(
        """
        catalogues:
          loot: {items: {crown: {}, rope: {}}}
        builders:
          thief:
            steps:
              Pack:
                fields: {loot: {from: loot, random: 2}}
                checks:
                  humble: {for: loot, need: item != "crown", message: Not yet.}
        """,
        "thief",
    )
    seat.ask("random", seed=1)
    assert (seat.view["status"], [row["name"] for row in seat.step("loot")["rows"]]) == ("legal", ["Rope"])


@pytest.mark.parametrize("game", GAMES)
def test_finishing_completes_a_blank_character_and_leaves_a_finished_one(bundled, game):
    for seed in range(3):
        seat = bundled(game)
        filled = seat.ask("random", keep=True, seed=seed)["filled"]
        assert seat.view["status"] == "legal"
        numbers = [it for it in filled if it.get("before", "").isdigit() and it["after"].isdigit()]
        assert [it for it in numbers if int(it["after"]) < int(it["before"])] == []
        assert UNWRITTEN not in [it["after"] for it in filled]
        done = seat.character
        assert (seat.ask("random", keep=True, seed=seed + 1)["filled"], seat.character) == ([], done)


@pytest.mark.parametrize(
    ("path", "key", "allowed", "less", "beyond"),
    [
        ("skills/riding/steps", "budget:points", 4, 3, [7, 1]),
        ("grit", "field:grit", 5, 4, [6, -1]),
        ("luck", "check:modest", 2, 2, [3]),
    ],
)
def test_the_gm_allows_only_as_much_as_was_asked(scout, path, key, allowed, less, beyond):
    scout.set(path, allowed)
    scout.edit("except", key=key, value="")
    for value in (allowed, less):
        scout.set(path, value)
        assert scout.view["status"] == "legal"
    for value in beyond:
        scout.set(path, value)
        assert scout.view["status"] != "legal"
        assert scout.messages()[0].endswith("This goes beyond what the GM allowed.")


def test_an_exception_that_was_saved_with_no_extent_still_holds(scout):
    scout.set("grit", 9)
    scout.ask("view", character=scout.character | {"exceptions": {"field:grit": "Giant"}})
    assert (scout.view["status"], scout.view["problems"][0]["excepted"]) == ("legal", "Giant")


def test_earnings_that_were_spent_cannot_be_taken_back(scout):
    scout.set("xp", 15, "play")
    scout.buy("Grit")
    earned, bought = (line["id"] for line in scout.view["ledger"])
    with pytest.raises(RuleError, match="12 XP of it has been spent"):
        scout.ask("refund", entry=earned)
    for line in (bought, earned):
        scout.ask("refund", entry=line)
    assert scout.shown("xp", "grit") == ["0", "0"]


def test_the_ledger_gives_a_worked_out_rank_before_and_after(scout):
    scout.set("xp", 1, "play")
    scout.buy("Riding (now 2)")
    assert scout.view["ledger"][-1]["text"] == "Riding: 2 → 4"


def test_what_would_pass_its_limit_is_not_for_sale(scout):
    scout.set("xp", 2, "play")
    address = scout.purchase("Vigour")["advance"]
    scout.ask("advance", advance=address)
    with pytest.raises(RuleError, match="cannot be gained now"):
        scout.ask("advance", advance=address)


@pytest.mark.parametrize(("values", "total"), [({"game/xp": 10}, "25"), ({}, "15")])
def test_a_characters_experience_is_added_to_its_new_players(scout, values, total):
    scout.set("xp", 15, "play")
    for _ in range(2):
        scout.ask("join", player=player(**values))
        values = scout.player["values"]
        assert (scout.shown("xp"), scout.character["player"], scout.character["play"]) == (total, "p", {})


def test_a_row_that_the_rules_have_lost_still_shows_its_level(sit, scout):
    renamed = sit(SCOUT.replace("riding", "horses"), character=scout.character)
    [row] = renamed.field("skills")["rows"]
    assert (row["lost"], row["detail"]) == (True, "Level 2, Steps 2")
    assert renamed.messages("fault") == []


def test_each_copy_keeps_its_own_line_of_changes_by_hand(scout):
    for copy, xp in (("mine", 1), ("mine", 3), ("gms", 2)):
        character = scout.character | {"play": {"xp": xp}}
        edit = {"op": "follow", "stage": "play", "path": "xp", "was": scout.shown("xp"), "value": xp}
        scout.ask("edit", character=character, copy=copy, edits=[edit])
    assert [(line["hand"], line["amount"]) for line in scout.view["ledger"]] == [("mine", 3), ("gms", -1)]


def test_a_purchase_says_that_it_took_an_amount(scout):
    scout.player = player(**{"game/xp": 20})
    assert scout.ask("advance", advance=":toughen")["amounts"] == {"play": {}, "values": {"game/xp": 20}}


def test_two_states_are_compared_in_the_sheets_words(scout):
    before = {"character": scout.character}
    scout.set("xp", 3, "play")
    scout.set(scout.edit("add", "skills", item="sailing") + "/steps", 3)
    scout.edit("remove", "skills/riding")
    found = [(it["label"], it.get("before"), it.get("after")) for it in scout.ask("compare", before=before)]
    assert found == [("Skills", None, "Sailing 4"), ("Skills", "Riding 2", None), ("XP", "0", "3")]


def test_a_procedure_says_which_numbers_it_added_to_and_not_those_that_it_set(sit):
    hit = "        actions: {Hit: {steps: [{change: {xp: xp + 3, vigour: 1}}]}}\n    advancement:"
    scout = sit(SCOUT.replace("    advancement:", hit), "scout")
    assert scout.ask("act", action=scout.button("Hit"))["amounts"] == {"play": {"xp": 0}, "values": {}}


def test_a_row_that_has_moved_and_changed_is_listed_once(scout):
    sailing = scout.edit("add", "skills", item="sailing")
    before = {"character": scout.character}
    scout.set(f"{sailing}/steps", 3)
    scout.edit("move", sailing, value=0)
    assert [it["path"] for it in scout.ask("compare", before=before)] == [f"{sailing}/steps"]
