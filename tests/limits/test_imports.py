"""Imports at their limits, and damaged ones. What lies beyond the limits of size is tested with the importers."""

import io
import json
import zipfile
from pathlib import Path
from random import Random
from tempfile import mkdtemp

import openpyxl
import pytest

from rulebinder.exchange import limits
from rulebinder.exchange.foundry import Untranslatable, writing_dice
from rulebinder.exchange.foundry.reading_dice import from_foundry
from rulebinder.exchange.proofreading.passages import passages_of
from rulebinder.exchange.reading.gathering import gather
from rulebinder.exchange.reading.readers import read_file
from rulebinder.problems import Problems


def foundry(*ranges, name="Fish"):
    results = [{"text": f"Eel {n}, [[1d4]] @UUID[a.b]{{c}}", "range": each} for n, each in enumerate(ranges)]
    return {"_id": name, "name": name, "formula": "1d2", "replacement": False, "results": results}


def datasworn(rolls):
    rows = [
        {"roll": {"min": 1, "max": 1}, "text": "Twice", "oracle_rolls": [{"auto": True, "number_of_rolls": rolls}]},
        {"roll": {"min": 2, "max": 2}, "text": "See [it](datasworn:oracle_rollable:fen/wild/sight)"},
    ]
    sight = {"_id": "oracle_rollable:fen/wild/sight", "type": "oracle_rollable", "name": "Sight", "dice": "1d2"}
    wild = {"type": "oracle_collection", "name": "Wild", "contents": {"sight": sight | {"rows": rows}}}
    return {"_id": "fen", "datasworn_version": "0.1.0", "title": "Fen", "oracles": {"wild": wild}}


def workbook():
    book, out = openpyxl.Workbook(), io.BytesIO()
    for row in (["d2", "Result"], [1, "Mist"], [2, "Sun"]):
        book.active.append(row)
    book.save(out)
    return out.getvalue()


@pytest.fixture
def take(write_site, run_cli):
    def take(name, content):
        site = write_site({f"../{name}": content if isinstance(content, bytes) else content.encode()})
        return run_cli("import", site / name, "--game", "game", "--site", site)

    return take


@pytest.mark.parametrize(
    ("limit", "name", "content"),
    [
        (limits.ROWS, "a.csv", lambda n: "Result\n" + "Rain\n" * n),
        (limits.COLUMNS, "a.csv", lambda n: ",".join(f"c{i}" for i in range(n)) + "\n" + ",".join("a" * n)),
        (limits.ENTRIES, "a.json", lambda n: json.dumps([foundry([1, 2], name=f"T{i}") for i in range(n)])),
        (limits.NESTED_ROLLS, "a.json", lambda n: json.dumps(datasworn(n))),
    ],
    ids=["rows", "columns", "entries", "further rolls"],
)
def test_reading_up_to_a_limit(capped, tmp_path, limit, name, content):
    def read(n):
        (tmp_path / name).write_text(content(n), encoding="utf-8")
        try:
            return len(read_file(tmp_path / name).drafts)
        except Problems as refusal:
            return str(refusal.problems[0])

    assert capped(lambda: read(limit)) in (1, limit)
    assert f"more than {limit:,}" in capped(lambda: read(limit + 1))


def test_rows_with_one_key(take):
    assert take("a.json", json.dumps(foundry(*[[1, 2]] * limits.ROWS_ON_ONE_KEY))).code == 0
    assert "more than 100 rows" in take("a.json", json.dumps(foundry(*[[1, 2]] * (limits.ROWS_ON_ONE_KEY + 1)))).err


def test_a_cell_of_open_brackets(capped, take):
    assert capped(lambda: take("a.csv", f"d2,Result\n1,{'[' * 50_000}\n2,Sun\n").code) == 0


TEXTS = {
    "a.csv": 'd6,Result,Price\n1-2,"Mist, low",1/2\n3–5,Dry [[x]],"1,000 gp"\n6,2d6,—\n\nItem,Weight\nOar,2\n',
    "a.md": "# Sky\nRoll d6.\n\n| d6 | Result |\n|---|---|\n| 1-3 | **Mist** |\n| 4+ | [Sun](#omens) |\n\n"
    "## Omens\n1. A\n2. B\n",
}
PIECES = [*'|,"\n-#*[]`\\:09', "[[", "d", "9" * 30, "d0", "²", "\u2028", "\x1b", "- ", "---", "&#0;", "<b>", "00"]
ODD = [None, True, -1, 0, 1.5, 1e308, 10**30, "", "x", "9" * 5000, "\ud800", "[[", [], [[]], [None, "a"], [3, 1], {}]


def damaged(value, random):
    """With one part, at any depth, replaced by something odd."""
    if not isinstance(value, dict | list) or not value or random.random() < 0.08:
        return random.choice(ODD)
    copy = value.copy()
    key = random.choice(list(copy) if isinstance(copy, dict) else range(len(copy)))
    copy[key] = damaged(copy[key], random)
    return copy


def damaged_file(seed):
    random = Random(seed)
    kind = seed % 5
    if kind < 2:
        return "a.json", json.dumps(damaged([foundry([1, 1], [2, 2]), datasworn(2)][kind], random))
    if kind == 4:
        data = bytearray(workbook())
        data[random.randrange(len(data))] = random.randrange(256)
        return "a.xlsx", bytes(data)
    name, text = list(TEXTS.items())[kind - 2]
    for _ in range(random.randint(1, 4)):
        cut = random.randrange(len(text))
        text = text[:cut] + random.choice(PIECES) + text[cut + random.randint(0, 3) :]
    return name, text


def test_a_damaged_file_is_imported_or_refused_and_never_crashes(take):
    codes = [take(*damaged_file(seed)).code for seed in range(100)]
    assert set(codes) == {0, 1}


def said(path, content):
    """What reading a file gives: its refusal, or its entries."""
    path.write_bytes(content if isinstance(content, bytes) else content.encode())
    try:
        if path.suffix == ".zip":
            return str(gather([path], Path(mkdtemp(dir=path.parent))).unreadable)
        drafts = read_file(path).drafts
    except Problems as refusal:
        return str(refusal.problems[0])
    passages_of(path, set())
    return str([draft.body for draft in drafts])


def zipped(members, declared=None):
    """`declared` is the size that each member claims to have."""
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        for name, content in members.items():
            archive.writestr(name, content)
            archive.getinfo(name).file_size = declared or len(content)
    return packed.getvalue()


def nested_zip(depth):
    return zipped({"a.zip": nested_zip(depth - 1)} if depth > 1 else {"a.md": "A"})


BREW = "\\page\n\n"


@pytest.mark.parametrize(
    ("limit", "name", "content", "beyond"),
    [
        (limits.ZIP_DEPTH, "a.zip", nested_zip, "more than 3 deep"),
        (limits.UNPACKED_ZIPS, "a.zip", lambda n: zipped({"a.md": "A"}, n), "at most 200 MB"),
        (limits.WORD_SIZE, "a.docx", lambda n: zipped({"word/media/a.png": "A"}, n), "more than 100 MB"),
        (limits.WORD_TEXT, "a.docx", lambda n: zipped({"word/document.xml": "A"}, n), "more than 15 MB"),
        (limits.BOX_DEPTH, "a.md", lambda n: "<aside>\n" * n + "A", "nested too deeply"),
        (limits.SPAN_DEPTH, "a.md", lambda n: f"{BREW}A {'{{b ' * n}C{'}}' * n}", "{{b"),
        (limits.FOOTNOTE_CALLS, "a.md", lambda n: "A[^b] " * n + "\n\n[^b]: C", "[^b]"),
    ],
    ids=["zips in zips", "zips", "Word", "Word's text", "boxes", "spans", "footnotes"],
)
def test_what_lies_just_beyond_a_limit(capped, tmp_path, limit, name, content, beyond):
    assert capped(lambda: [beyond in said(tmp_path / name, content(n)) for n in (limit, limit + 1)]) == [False, True]


@pytest.mark.parametrize(
    ("name", "content", "refusal"),
    [
        ("a.zip", lambda: zipped(dict.fromkeys(map(str, range(limits.FILES + 1)), "")), "at most 5,000 files"),
        ("a.md", lambda: "a" * (limits.MARKDOWN_SIZE + 1), "larger than 2 MB"),
        ("a.md", lambda: f"{BREW}[a]: 12345678\n\n" + "[a]: $[a]$[a]\n\n" * 60, "variables make it too long"),
    ],
    ids=["files", "Markdown", "variables"],
)
def test_too_much_is_refused_at_once(capped, tmp_path, name, content, refusal):
    assert refusal in capped(lambda: said(tmp_path / name, content()), seconds=2)


def test_the_longest_formulas_to_and_from_foundry(capped):
    def refused(translate, formula):
        try:
            return not translate(formula)
        except Untranslatable:
            return True

    longest, most = limits.FOUNDRY_FORMULA, writing_dice.LARGEST_POOL
    assert capped(lambda: [refused(from_foundry, "1d6".ljust(n)) for n in (longest, longest + 1)]) == [False, True]
    assert capped(lambda: [refused(writing_dice.to_foundry, f"{n}d66") for n in (most, most + 1)]) == [False, True]


# In each, a run of the second text stands between the others. A search that tried each place in it would take minutes.
RUNS = {
    "a number": ("A ", "1", "!, b"),
    "a quote": ("> A\n> ", " ", "b"),
    "a fence": ("```", " ", "`"),
    "a roll in a header": ("A\n", " ", "dice\n|-|"),
    "a heading from Google Docs": ("A\\-b\n#", " ", "c"),
    "a brew's span": (f"{BREW}A {{{{b", " ", "c"),
    "a brew's table": (f"{BREW}|A|\n|:-20%", " ", "b|"),
    "a field": (
        "".join(f"## A{n}\n*Small eel*\n\n**HP** 1\n**AC** 2\n\n" for n in "123") + "## B\n**HP** 1\n**AC** ",
        "1",
        "",
    ),
}


@pytest.mark.parametrize("case", RUNS)
def test_a_long_run_of_one_character(capped, tmp_path, case):
    before, repeated, after = RUNS[case]
    assert capped(lambda: said(tmp_path / "a.md", before + repeated * 100_000 + after), seconds=2).startswith("[{")
