"""An edit in a form changes only its own lines."""

import random
import re
from pathlib import Path

import pytest

from rulebinder.exchange.writing.editing import parsed
from rulebinder.exchange.writing.yaml_text import as_data
from rulebinder.studio.draft import Draft
from rulebinder.studio.values import node_at, with_value

ROOT = Path(__file__).parents[2]
FILES = sorted([*ROOT.glob("rules_data/*/*.yaml"), *ROOT.glob("rulebinder/starters/templates/*/rules_data/*/*.yaml")])
TEXTS = [
    "12",
    "Hit: 5",
    "a, b",
    "# no comment",
    "two\nlines",
    "[[a|b]]",
    "it's",
    '"quoted"',
    "",
    " wide ",
    "日本",
    "- x",
]


def places(node, path=(), start=1, end=None):
    """Each value's path, with the lines that are its own. A member in brackets has those of the brackets."""
    members = [] if isinstance(node, str) or isinstance(as_data(node), str) else node
    steps = [(key, key.line, node[key]) for key in members] if isinstance(node, dict) else []
    steps += [(at, each.line - 1, each) for at, each in enumerate(members)] if isinstance(node, list) else []
    for (step, first, value), following in zip(steps, [*steps[1:], None], strict=False):
        own = (start, end) if node.source else (max(start, first), following[1] + 1 if following else end)
        yield (*path, step), value, *own
        yield from places(value, (*path, step), *own)


def with_comments(text, chance):
    lines = text.split("\n")
    firsts = {key.line - 1 for section in parsed(text).values() if isinstance(section, dict) for key in section}
    firsts = {at for at in firsts if re.fullmatch(r"  [\w-]+:", lines[at])}
    noted = (
        f"  # above {at}\n{line}  # beside {at}" if at in firsts and chance.random() < 0.5 else line
        for at, line in enumerate(lines)
    )
    return "\n".join(noted)


@pytest.mark.parametrize("seed", range(4))
def test_an_edit_changes_nothing_else_in_the_file(seed):
    chance = random.Random(seed)
    done = 0
    for file in chance.sample(FILES, 20):
        text = with_comments(file.read_text(encoding="utf-8"), chance)
        if re.search(r"[ \[{][&*][a-z-]+[\s,\]}]", text):
            continue
        tree, old = parsed(text), text.split("\n")
        for path, value, start, end in chance.choices([*places(tree, end=len(old))], k=6):
            wanted = chance.choice(TEXTS) if isinstance(value, str) else None
            if isinstance(value, dict) and value:
                pairs = [*value.items()]
                at = chance.randrange(len(pairs))
                changes = [[("new", "x"), pairs[at]], [("renamed", pairs[at][1])]]
                wanted = dict([*pairs[:at], *chance.choice(changes), *pairs[at + 1 :]])
            if wanted is None and len(node_at(tree, path[:-1])) == 1:
                continue  # Its parent's line must then say that it is empty.
            draft = Draft({"file": text})
            draft.put("file", path, wanted)
            new = draft.texts["file"].split("\n")
            assert repr(as_data(parsed(draft.texts["file"]))) == repr(as_data(with_value(tree, path, wanted)))
            assert new[: start - 1] == old[: start - 1], (file, path)
            assert new[len(new) - len(old[end:]) :] == old[end:], (file, path)
            kept = r"# above \d+" if wanted is None else r"# (?:above|beside) \d+"
            assert re.findall(kept, draft.texts["file"]) == re.findall(kept, text), (file, path)
            done += 1
    assert done > 80


FILE = "rules_data/game/rules.yaml"
WEATHER = """\
tables:
  weather:   # of the marsh
    columns: [ 'Sky' ,  Wind ]
    rows:
      # the usual
      - [Rain,   "None"]  # wet
      - - Fog
        - Light
"""


@pytest.mark.parametrize(
    ("path", "value", "old", "new"),
    [
        (["rows", 0, 0], "Hail, hard", "[Rain,", '["Hail, hard",'),
        (["columns", 1], "Gusts", "Wind ]", "Gusts ]"),
        (["rows", 2], {"members": ["Sun", ""]}, "- Light\n", '- Light\n      - [Sun, ""]\n'),
        (["rows", 0], None, '      - [Rain,   "None"]  # wet\n', ""),
        (["text"], "Daily.", "marsh\n", "marsh\n    text: Daily.\n"),
    ],
)
def test_what_is_beside_an_edit_stays_as_it_was_typed(open_studio, path, value, old, new):
    page = open_studio({"game/rules.yaml": WEATHER.replace("\n", "\r\n").encode()})
    page.edit("set", file=FILE, path=["tables", "weather", *path], value=value)
    assert page.text("game/rules.yaml") == WEATHER.replace(old, new).replace("\n", "\r\n")


def test_a_value_that_an_anchor_shares_is_refused(open_studio):
    page = open_studio("rules:\n  a: &same {text: One}\n  b: *same\n")
    refused = page.ask("set", file=FILE, path=["rules", "a", "text"], value="Two")
    assert "shared with another" in refused["problems"][0]
    assert page.out == {}


@pytest.mark.parametrize(
    ("section", "rows", "made"),
    [
        (
            "tables",
            [["d6", "Sky"], ["1-4", "Rain"], ["5-6", "Sun"]],
            "roll: d6\n    columns: [Sky]\n    rows:\n      1-4: Rain",
        ),
        ("tables", [["Rain"], ["Fog"], ["Sun"]], "rows:\n      - Rain\n      - Fog\n      - Sun"),
        ("tables", [["Name", "Price"], ["Rope", "5"], ["Oar"]], '- [Rope, 5]\n      - [Oar, ""]'),
        (
            "catalogues",
            [["Name", "Price"], ["Rope", "5"], ["Oar", "2"]],
            "price: number\n    items:\n      rope: {price: 5}",
        ),
    ],
)
def test_pasted_rows_are_read_as_an_import_reads_them(open_studio, section, rows, made):
    page = open_studio(
        f"{section}:\n  new:\n    text: Mine.\n    {'rows: [a]' if section == 'tables' else 'items: {a: b}'}\n"
    )
    page.edit("paste", file=FILE, path=[section, "new"], rows=rows)
    assert made in page.text("game/rules.yaml")
    assert "text: Mine." in page.text("game/rules.yaml")
    assert page.faults() == []


def test_a_title_above_pasted_rows_does_not_replace_the_authors_words(open_studio):
    page = open_studio("tables:\n  new:\n    name: Sky\n    text: Mine.\n    rows: [a]\n")
    for _ in range(2):
        page.edit(
            "paste", file=FILE, path=["tables", "new"], rows=[["At dawn"], ["d2", "Sky"], ["1", "Fog"], ["2", "Sun"]]
        )
    table = parsed(page.text("game/rules.yaml"))["tables"]["new"]
    assert (table["name"], table["text"].strip()) == ("Sky", "Mine.\n\nAt dawn")


@pytest.mark.parametrize(
    ("wrong", "right"),
    [
        ("text: The wether, see [[wether]].", "text: The wether, see [[weather]]."),
        ("txet: Dry.", "text: Dry."),
        ('text: "[[value: Luck + 1]]"', 'text: "[[value: luck + 1]]"'),
        ("text: Hit: 5 damage", 'text: "Hit: 5 damage"'),
        ("text: Roll on table #3", 'text: "Roll on table #3"'),
        ("text: >\n      One.\n\n      See [[wether]].", "text: >\n      One.\n\n      See [[weather]]."),
    ],
)
def test_a_fault_comes_with_its_mend_and_its_place(open_studio, wrong, right):
    def typed(line):
        others = "functions:\n  luck: {result: 1}\ntables:\n  weather: {rows: [Rain]}\n"
        return f"{others}rules:\n  camp:\n    name: Camp\n    {line}\n"

    (fault,) = open_studio(typed(wrong)).faults()
    lines = typed(wrong).split("\n")
    assert lines[fault["mend"]["line"] - 1] == fault["mend"]["was"]
    lines[fault["mend"]["line"] - 1] = fault["mend"]["now"]
    assert "\n".join(lines) == typed(right)
    assert fault["path"][:2] == ["rules", "camp"]


def test_any_pasted_rows_are_taken_in_or_refused(open_studio):
    cells = [
        "",
        "",
        " ",
        "d6",
        "Name",
        "Secret",
        "yes",
        "1",
        "2-6",
        "1,5 gp",
        "a: b",
        "[!secret] a",
        "a\nb",
        "²",
        "3-Jan",
    ]
    rules = "tables:\n  new: {}\ncatalogues:\n  new: {}\n"
    page, chance, taken = open_studio(rules), random.Random(1), 0
    for _ in range(25):
        section = chance.choice(["tables", "catalogues"])
        rows = [chance.choices(cells, k=chance.randint(1, 3)) for _ in range(chance.randint(1, 4))]
        if "problems" not in page.ask("paste", file=FILE, path=[section, "new"], rows=rows):
            assert parsed(page.out[FILE].decode())[section]["new"].keys() & {"rows", "items"}, rows
            taken += 1
    assert taken > 10
