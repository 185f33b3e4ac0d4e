"""The preview, which keeps what it can from one edit to the next, and an import that is tried before it is made."""

import io
import json
import re
import zipfile
from itertools import count
from random import Random

import pytest

RULES = """\
rules:
  falling: "See [[weather]], with [[chance: luck() > 3]] of a soaked cloak."
  conditions: {link: yes}
  soaked: {under: conditions, text: Slow.}
  plain: A soaked cloak, and a death save.
  shown: "![[weather]]"
  hidden: {secret: yes, text: The eel knows.}
tables:
  weather:
    rows: [Rain, "[[gear.rope]]"]
mechanics:
  luck: {result: d6}
catalogues:
  gear:
    items:
      rope: {price: 5, text: "For [[falling]]."}
"""
BOOK = "# Inns\n\n## Names\n\n| d4 | Name |\n|---|---|\n| 1-2 | Eel |\n| 3-4 | Oar |\n\n## Ales\n\nBitter.\n"


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("  weather:\n", "  weather:\n    name: Sky\n"),
        ("result: d6", "result: d8"),
        ("Rain", "Hail"),
        ("{link: yes}", "{}"),
        ("price: 5", "price: 5, name: Cord"),
        ("price: 5", "cost: 5"),
        ("text: Slow.}", "text: Slow., name: Wet}"),
        ("  plain: A", "  plain: As in [[falling]], a"),
        ("rules:\n", "phrases: {death save: d20}\nrules:\n"),
        ("rules:\n", "contents: {First: [weather]}\nrules:\n"),
    ],
)
def test_a_page_after_an_edit_is_the_page_that_a_fresh_start_gives(open_studio, old, new):
    before, after = (f"name: Game\n{text}" for text in (RULES, RULES.replace(old, new, 1)))
    edited, fresh = open_studio({"game/game.yaml": before}), open_studio({"game/game.yaml": after})
    paths = ["game/book/", "game/game/", "assets/games/game.json"]
    first = [*map(edited.shown, paths)]
    edited.write({"rules_data/game/game.yaml": after})
    assert first != [*map(edited.shown, paths)] == [*map(fresh.shown, paths)]


def test_a_check_that_is_stopped_anywhere_keeps_the_last_preview_and_spoils_no_later_one(open_studio):
    page, after = open_studio(RULES), RULES.replace("  plain:", "  new: Hail.\n  plain:")
    old, check = page.shown("game/book/"), '{"do": "check", "edition": "gm", "thorough": false}'
    page.write({"rules_data/game/rules.yaml": after})
    for parts in count():
        if "stopped" not in json.loads(page.studio.call(check, iter([True] * parts + [False]).__next__)):
            break
        assert page.studio.shown.file("game/book/").decode() == old
    assert parts > 10
    assert old != page.shown("game/book/") == open_studio(after).shown("game/book/")


def test_the_last_good_preview_and_outline_stay_while_there_is_a_fault(open_studio):
    page = open_studio(RULES)
    good, outline = page.shown("game/rules/"), page.outline()
    page.write({"rules_data/game/rules.yaml": RULES.replace("rows: [Rain", "rows: [[[{Rain\n: :")})
    assert (page.shown("game/rules/"), page.outline()) == (good, outline)
    assert page.faults()


def test_the_players_preview_has_no_secret(open_studio):
    page = open_studio(RULES)
    assert "The eel knows" in page.shown("game/rules/", "gm")
    assert "The eel knows" not in page.shown("game/rules/", "player")
    assert page.shown("find/go/game/hidden/", "player") == '"game/"'


def test_a_projects_own_templates_are_never_run(open_studio):
    settings = "site_name: T\nplugins: [{rulebinder: {templates: own}}]\nhooks: [own/hook.py]"
    page = open_studio({"game/rules.yaml": RULES, "../mkdocs.yml": settings, "../own/entry.html": "{{ 6 * 7 }} taken"})
    assert "taken" not in page.shown("game/rules/")


def test_an_import_changes_nothing_and_its_guess_can_be_corrected(open_studio):
    page = open_studio(RULES)
    page.write({"inns.md": BOOK}, "incoming")
    asked = {"game": "game", "edition": "gm", "flags": [], "language": ""}
    (table,) = (each for each in page.ask("import", readings={}, **asked)["entries"] if each["kind"] == "table")
    assert b"roll: d4" in page.out["rules_data/game/inns.yaml"]
    assert page.ask("preview", path="game/inns/", of_import=True)
    assert not (page.project / "rules_data/game/inns.yaml").exists()
    page.ask("import", readings={table["heading"]: "text"}, **asked)
    assert b"| 1-2 | Eel |" in page.out["rules_data/game/inns.yaml"]


def test_an_unreadable_file_offers_to_be_skipped(open_studio):
    page = open_studio(RULES)
    page.write({"inns.md": BOOK, "gear.xlsx": "no workbook"}, "incoming")
    asked = {"game": "game", "edition": "gm", "readings": {}, "language": ""}
    trial = page.ask("import", flags=[], **asked)
    assert (trial["is_refused"], page.out) == (True, {})
    assert trial["warnings"][0]["text"].startswith("gear.xlsx")
    assert page.ask("import", flags=[trial["warnings"][-1]["flag"]], **asked)["entries"]


@pytest.mark.parametrize(("member", "said"), [("../outside.yaml", "outside this zip"), (None, "not a zip")])
def test_a_bad_zip_is_refused(open_studio, member, said):
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        archive.writestr(member or "a", "name: A")
    page = open_studio(RULES)
    page.write({"game.zip": packed.getvalue()[: None if member else 20]}, "incoming")
    assert said in page.ask("open")["problems"][0]
    assert page.out == {}


def test_a_damaged_zip_is_opened_whole_or_refused(open_studio):
    page, chance, packed = open_studio(RULES), Random(1), io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(zipfile.ZipInfo("fen/game.yaml"), "name: Fen", zipfile.ZIP_DEFLATED)
    refused = 0
    for _ in range(80):
        damaged = bytearray(packed.getvalue())
        damaged[chance.randrange(len(damaged))] = chance.choice([0, 1, 47, 255])
        page.write({"game.zip": bytes(damaged)}, "incoming")
        refused += page.ask("open") is not True
        assert [*page.out.values()] in ([], [b"name: Fen"])
    assert 10 < refused < 70


def test_a_mistyped_game_still_has_an_outline(open_studio):
    sound = "name: G\ncontents: {A: {part: P, entries: [a]}, B: []}\nrules:\n  a: {name: A}\n  b: {under: a}\n"
    page, chance = open_studio({"game/game.yaml": sound}), Random(1)
    for _ in range(20):
        words = re.split(r"(\w+)", sound)
        words[chance.randrange(1, len(words), 2)] = chance.choice([*words[1::2], "", "[]", "{}", "[[a]]", "'"])
        page.write({"rules_data/game/game.yaml": "".join(words)})
        assert {entry for entries in page.outline().values() for entry in entries} <= set(words) | {"a", "b"}


def test_the_preview_leaves_out_an_inherited_example_that_house_rules_overtake(open_studio):
    base = "name: Base\nmechanics: {luck: {result: d6}}\nexamples:\n"
    base += "  fair: {of: luck, odds: {1: 1/6}}\n  lowest: {of: luck, dice: [1], result: 1}\n"
    house = "name: House\nextends: base\nmechanics: {luck: {replace: yes, result: d8}}\n"
    book = open_studio({"base/game.yaml": base, "house/game.yaml": house}).shown("house/book/")
    assert ('id="fair"' in book, 'id="lowest"' in book) == (False, True)
