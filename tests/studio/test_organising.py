"""Adding, moving, renaming and deleting entries and chapters."""

import json
from pathlib import Path

import pytest

from rulebinder.assets.studio import write_recipes
from rulebinder.starters.for_the_studio import studio_starts

ROOT = Path(__file__).parents[2]
BLANK = {"game/game.yaml": "name: Game\ncontents:\n  Rules: []\n"}
BOOK = {
    "game/a.yaml": "rules:\n  one: First.\n  two: Second.\n  inner: {under: two, text: Inside.}\n",
    "game/b.yaml": "rules:\n  three: Third.\n",
}
USES = """
    name: Game
    contents: {Rules: [bad-weather, weather]}
    ladders:
      die-size: {rungs: {small: 4, large: 8}}
    catalogues:
      gear:
        items:
          long-rope: {price: 5}
    tables:
      weather:
        rows: [Rain, Sun]
    mechanics:
      wade-in:
        inputs: {die: {type: die-size}, weather: 0}
        result: roll(1, die) + weather + gear.long_rope.price
      swim: {result: "wade_in(weather=1) + 1"}
    rules:
      bad-weather: Wet.
      camp:
        text: |
          The weather matters: [[weather]], [[weather|the weather]], [[roll: weather]], [[gear.long-rope]].
          It costs [[value: gear.long_rope.price]] in gear, and [[chance: wade_in() > 8]] wade-in.
      tents: {under: camp, text: "![[weather]]"}
    examples:
      wet: {of: wade-in, dice: [2], result: 7}
"""


@pytest.fixture(scope="module")
def starts(tmp_path_factory):
    write_recipes(folder := tmp_path_factory.mktemp("recipes"))
    return studio_starts(folder / "recipes.json")


def test_every_start_and_recipe_works_even_when_it_is_added_twice(open_studio, starts):
    page = open_studio(BLANK)
    assert len(starts["recipes"]) == (ROOT / "docs/manual/cookbook.md").read_text("utf-8").count("```yaml")
    for start in starts["kinds"]:
        assert page.edit("add", game="game", chapter="Rules", start=start["yaml"], name=start["name"])["id"]
    assert page.faults() == []
    page = open_studio(BLANK)
    for start in [*starts["recipes"], *starts["recipes"]]:
        page.edit("add", game="game", chapter=start["name"], start=start["yaml"], name="")
    assert [fault for fault in page.faults() if not fault["warning"]] == []


@pytest.mark.parametrize(
    ("name", "key"), [("Épée & co", "epee-co"), ("d20", "the-d20"), ("One", "one-2"), ("Бой", "boy")]
)
def test_a_name_gives_an_id_that_is_free_and_can_be_rolled(open_studio, name, key):
    page = open_studio(BOOK)
    assert page.edit("add", game="game", chapter="A", start="tables: {new: {rows: [x]}}", name=name)["id"] == key
    assert page.outline() == {"A": ["one", "two", "inner", key], "B": ["three"]}
    assert page.faults() == []


def test_entries_and_chapters_move(open_studio):
    page = open_studio(BOOK)
    page.edit("move", game="game", id="two", to=-1)
    assert page.outline() == {"A": ["two", "inner", "one"], "B": ["three"]}
    page.edit("move", game="game", id="two", to="B")
    page.edit("chapter", game="game", name="Later")
    page.edit("chapter", game="game", name="B", to="Better")
    page.edit("chapter", game="game", name="Better", to=-1)
    assert [*page.outline().items()] == [("Better", ["three", "two", "inner"]), ("A", ["one"]), ("Later", [])]
    assert "still has entries" in page.ask("chapter", game="game", name="A", to=None)["problems"][0]
    page.edit("delete", game="game", id="two")
    page.edit("chapter", game="game", name="Later", to=None)
    assert page.outline() == {"Better": ["three", "inner"], "A": ["one"]}
    assert page.faults() == []


@pytest.mark.parametrize(
    ("old", "name", "changes"),
    [
        (
            "weather",
            "Sky",
            ["[[sky]], [[sky|the weather]], [[roll: sky]]", "![[sky]]", "+ weather +", "The weather matters"],
        ),
        ("wade-in", "Ford it", ["ford_it(weather=1)", "[[chance: ford_it() > 8]] wade-in.", "of: ford-it"]),
        ("gear", "Kit list", ["[[kit-list.long-rope]]", "+ kit_list.long_rope.price", "]] in gear"]),
        ("gear.long-rope", "Line", ["[[gear.line]]", "+ gear.line.price", "[[value: gear.line.price]]"]),
        ("die-size", "Step", ["{type: the-step}"]),
        ("camp", "The camp!", ["under: the-camp", "name: The camp!"]),
    ],
)
def test_renaming_follows_what_meant_the_entry_and_nothing_else(open_studio, old, name, changes):
    page = open_studio({"game/game.yaml": USES, "other/rules.yaml": f'rules:\n  see: "[[game/{old}]]"'})
    new = page.edit("rename", game="game", id=old, name=name)["id"]
    text = page.text("game/game.yaml")
    assert [change for change in [*changes, f"formerly: [{old.split('.')[-1]}]"] if change not in text] == []
    assert f"[[game/{new}]]" in page.text("other/rules.yaml")
    assert page.faults() == []


def test_renaming_back_leaves_the_other_id_as_the_former_one(open_studio):
    page = open_studio(BOOK)
    page.edit("rename", game="game", id="one", name="Uno")
    page.edit("rename", game="game", id="uno", name="One")
    assert "  one:\n    text: First.\n    formerly: [uno]\n" in page.text("game/a.yaml")


def test_only_a_blank_games_id_follows_its_name(open_studio):
    page = open_studio({"my-game/a.yaml": "rules: {a: b}", "../mkdocs.yml": "site_name: My-Game\n"})
    assert page.edit("rename", game="my-game", id="", name="Marsh Patrol")["id"] == "marsh-patrol"
    assert page.edit("rename", game="marsh-patrol", id="", name="Fen")["id"] == "marsh-patrol"
    assert page.outline("marsh-patrol") == {"A": ["a"]}
    assert (page.project / "mkdocs.yml").read_text() == "site_name: Fen\n"


def test_house_rules_change_a_copy_and_leave_the_base_alone(open_studio):
    page = open_studio({"game/game.yaml": USES, "house/game.yaml": "name: House\nextends: game"})
    base = page.text("game/game.yaml")
    for key in [key for chapter in page.outline("house").values() for key in chapter]:
        page.edit("adopt", game="house", id=key)
    assert page.faults() == []
    page.edit("delete", game="house", id="tents")
    games = [json.loads(page.shown(f"assets/games/{game}.json"))["entries"] for game in ("game", "house")]
    assert [entry["id"] for entry in games[0] if entry["id"] != "tents"] == [entry["id"] for entry in games[1]]
    assert page.text("game/game.yaml") == base
