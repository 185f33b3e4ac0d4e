"""Each key of `fights`, on a small game."""

import pytest

from rulebinder.problems import Problems
from rulebinder_core.errors import RuleError

FOES = """
catalogues:
  beasts:
    layout: blocks
    fields: {hit-points: number, dex: number, armour: number}
    items:
      wolf: {hit-points: 11 (2d8 + 2), dex: 15 (+2), armour: 13}
      toad: {hit-points: 1, dex: 8, armour: 5}
decks:
  omens: {cards: [Ash, Bone, Crow]}
mechanics:
  strike:
    inputs: {dex: 0, target-armour: 10}
    result: d4 if d20 + dex >= target_armour else 0
  blast:
    result: 2d6
"""
HP = "track: {hp: {out-of: hit_points}}"


def game_with(*lines):
    return FOES + "fights:\n  fight:\n" + "".join(f"    {line}\n" for line in lines)


def pair(table):
    return table.foe("beasts.toad", "toad"), table.foe("beasts.wolf", "wolf", side="Party")


@pytest.mark.parametrize(
    ("order", "dice", "places"),
    [
        ("d20 + dex", [20, 1], [("toad", "28"), ("wolf", "16")]),
        ("{roll: dex, lowest-first: yes}", [], [("toad", "8"), ("wolf", "15")]),
        ("{by-side: yes}", [], [("wolf", "Party"), ("toad", "Foes")]),
        ("{by-side: yes, roll: d6}", [5, 2], [("toad", "Foes"), ("wolf", "Party")]),
        ("{cards: omens}", [1, 3], [("wolf", "Crow"), ("toad", "Ash")]),
        ("{roll: d6, phases: {Fast: score > 3, Slow: otherwise}}", [1, 4], [("wolf", "Fast"), ("toad", "Slow")]),
    ],
)
def test_each_way_to_find_the_order(skirmish, order, dice, places):
    table = skirmish(game_with(f"order: {order}"))
    assert table.order(*pair(table), dice=dice) == places


def test_a_group_rolls_once_and_one_who_cannot_roll_is_named(skirmish):
    table = skirmish(game_with("order: d20 + dex"))
    pack = [table.foe("beasts.wolf", id, group="pack") for id in "ab"]
    ordered = table.ask("order", {"id": "x", "name": "Ana"}, *pack, dice=[3])
    assert [(place["id"], place.get("score")) for place in ordered["places"]] == [("a", "18"), ("b", "18"), ("x", None)]
    assert ordered["unplaced"] == ["Ana has no dex."]


def test_hit_points_are_as_printed_or_rolled_from_the_dice_beside_them(skirmish):
    table = skirmish(game_with(HP))
    assert table.ask("enter", *pair(table))["limits"] == {"toad": {"hp": 1}, "wolf": {"hp": 11}}
    assert table.ask("enter", *pair(table), rolled=True, dice=[8, 7])["limits"]["wolf"] == {"hp": 17}


@pytest.mark.parametrize(
    ("printed", "dice", "limit"),
    [
        ("'7 (2d6, or more in water)'", [1, 2], 3),
        ("6 (2d6 − 1)", [6, 6], 11),
        ("6 (2d6-1)", [6, 6], 11),
        ("6 (2d6+1)", [6, 6], 13),
        ("7 (x2 in water)", [], 7),
        ("7 (heals d4 a round)", [], 7),
    ],
)
def test_only_the_dice_that_open_a_bracket_are_rolled(skirmish, printed, dice, limit):
    table = skirmish(game_with(HP).replace("11 (2d8 + 2)", printed))
    assert table.ask("enter", table.foe("beasts.wolf"), rolled=True, dice=dice)["limits"] == {"foe": {"hp": limit}}


def test_a_foe_that_the_rules_have_lost_fights_on_as_it_was(skirmish):
    rules = game_with(HP, "order: dex")
    copy = skirmish(rules).ask("enter", {"id": "w", "name": "Wolf", "foe": "beasts.wolf"})["copies"]["beasts.wolf"]
    table = skirmish(rules.replace("wolf:", "stoat:"))
    wolf = table.foe("beasts.wolf", remembered=copy["values"], tracked={"hp": 4})
    assert table.look(wolf)["tracked"]["hp"] == {"value": 4, "shown": "4", "min": 0, "max": 11}
    assert table.order(wolf) == [("foe", "15")]
    assert {"label": "Hit points", "shown": "11 (2d8 + 2)"} in copy["lines"]


def test_what_a_typed_in_foe_lacks_is_asked_for_and_it_is_not_down(skirmish):
    strike = "actions: {Strike: {roll: strike, change: {target-hp: target_hp - result}}}"
    table = skirmish(game_with(HP, "down: hp == 0", strike))
    wolf, ogre = table.foe("beasts.wolf"), {"id": "ogre", "name": "Ogre"}
    assert not table.look(ogre)["down"]
    assert [input["id"] for input in table.aimed("aim", "Strike", wolf, ogre)["inputs"]] == ["target-armour"]
    assert table.chances("Strike", wolf, ogre, inputs={"target-armour": 26})[0] == "1/2"
    _, after = table.act("Strike", wolf, ogre | {"limits": {"hp": 3}}, dice=[9, 4])
    assert after["ogre"]["tracked"] == {"hp": 0}
    assert table.look(after["ogre"])["down"]


def test_several_targets_share_a_roll_unless_it_reads_them(skirmish):
    change = "targets: 3, change: {target-hp: target_hp - result}"
    table = skirmish(game_with(HP, f"actions: {{Blast: {{roll: blast, {change}}}, Sweep: {{roll: strike, {change}}}}}"))
    toad, one, two = (table.foe(f"beasts.{item}", id) for item, id in (("toad", "t"), ("wolf", "a"), ("wolf", "b")))
    told, after = table.act("Blast", toad, one, two | {"tracked": {"hp": 9}}, dice=[2, 3])
    assert {id: each["tracked"] for id, each in after.items()} == {"a": {"hp": 6}, "b": {"hp": 4}}
    assert [line["label"] for line in told["trace"] if line["type"] == "procedure"] == ["A", "B"]
    _, after = table.act("Sweep", toad, one, two, dice=[5, 3, 4])
    assert (after["a"]["tracked"]["hp"], after["b"]["tracked"]["hp"]) == (8, 11)
    with pytest.raises(RuleError, match="cannot have 0 targets"):
        table.act("Blast", toad, dice=[])


def test_a_condition_does_its_work_and_then_ends_if_its_test_passes(skirmish):
    table = skirmish(
        game_with(
            HP,
            "conditions: {Burning: {ends: end of round, if: d6 >= 5}}",
            """each-round: [{if: '"Burning" in conditions', then: [{change: {hp: hp - d4}}]}]""",
            """actions: {Kindle: {change: {target-conditions: 'target_conditions + ["Burning"]'}}}""",
        )
    )
    toad, wolf = pair(table)
    wolf = table.act("Kindle", toad, wolf, dice=[])[1]["wolf"]
    endings = [{"fighter": "wolf", "condition": "Burning"}]
    moments = [{"moment": "end of round", "fighters": ["toad", "wolf"], "endings": endings}]
    for face, left in ((4, ["Burning"]), (5, [])):
        (after,) = table.ask("pass", toad, wolf, moments=moments, dice=[3, face])["changed"]
        assert (after["fighter"]["tracked"], after["fighter"]["conditions"], after["was"]) == (
            {"hp": 8},
            left,
            {"hp": 11},
        )


def test_house_rules_amend_one_part(skirmish):
    house = "fights:\n  fight:\n    amend: yes\n    order: {lowest-first: yes}\n    conditions: {Dazed: end of turn}\n"
    rules = game_with(HP, "order: dex", "conditions: [Prone]")
    files = {"game/rules.yaml": rules, "house/game.yaml": "name: House\nextends: game", "house/rules.yaml": house}
    table = skirmish(files, "house")
    assert table.order(*pair(table)[::-1]) == [("toad", "8"), ("wolf", "15")]
    assert [each["name"] for each in table.game.entries["fight"]["conditions"]] == ["Prone", "Dazed"]


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("order: d20 + dexx", "did you mean `dex`"),
        ("order: {cards: beasts}", "is a catalogue"),
        ("order: {each-round: yes}", "no order to find again"),
        ("down: d6 == 1", "dice cannot be rolled here"),
        ("track: {side: 0}", "already has a meaning"),
        ("track: {hp: {out-of: 3, boxes: 3}}", "both `out-of` and `boxes`"),
        ("conditions: {Dazed: soon}", "`soon` is not allowed here"),
        ("conditions: {Dazed: {if: d6 > 3}}", "does not say when it ends"),
        ("actions: {Hit: {roll: strike, with: {armour: 1}}}", "no input `armour`"),
        ("actions: {Hit: {roll: strikes, change: {dex: result}}}", "did you mean `strike`"),
        ("actions: {Hit: {change: {target-hq: 1}}}", "no fighter has a `target-hq`"),
        ("actions: {Hit: {roll: blast, targets: 21}}", "from 0 to 20 targets"),
        ("each-round: [{say: '[[value:target_dex]]'}]", "nothing is called `target_dex`"),
        ("difficulty: length(enemies)", "nothing is called `enemies`"),
        ("sides: [Us]", "at least two sides"),
    ],
)
def test_a_fault_is_told_with_its_line(load_library, line, said):
    rules = game_with(line)
    with pytest.raises(Problems) as raised:
        load_library(rules)
    assert said in str(raised.value)
    assert f"rules.yaml:{len(rules.strip().splitlines())}" in str(raised.value)


@pytest.mark.parametrize(
    ("foes", "said"),
    [
        ("{beasts.wolve: 2}", "did you mean `beasts.wolf`"),
        ("{beasts: 2}", "not an item of a catalogue"),
        ("{beasts.wolf: lots}", "nothing is called `lots`"),
        ("{beasts.wolf: {side: Them}}", "there is no side `Them`"),
        ("{beasts.wolf: 101}", "at most 100 fighters"),
    ],
)
def test_a_fault_in_an_encounter(load_library, foes, said):
    with pytest.raises(Problems, match=said):
        load_library(f"{FOES}encounters:\n  den:\n    foes: {foes}\n")
