"""A damaged file of any kind is read or refused. Word files and zips are damaged beside their own tests."""

import json
from contextlib import suppress
from random import Random

import pytest

from rulebinder.exchange.corrections import read_corrections
from rulebinder.exchange.foundry import Untranslatable
from rulebinder.exchange.foundry.reading_dice import from_foundry
from rulebinder.exchange.proofreading.passages import passages_of
from rulebinder.exchange.reading.readers import read_file
from rulebinder.exchange.writing.editing import rewritten, said_by
from rulebinder.problems import Problems
from rulebinder_core.language import try_parse

ID = "a" * 32
BEASTS = "".join(
    f"## Eel {n}\n*Small fish, shy*\n\n**HP** {n}\n**Bite:** d6\n\n8hp, STR 9, DEX 7\n\n" for n in range(3)
)
TEXTS = {
    "book.md": f"# Fen\n\n{BEASTS}## Sky (d2)\nRoll d2[^a]:\n\n1. Mist\n2. [Sun](#fen) ^sky\n\n[^a]: Or pick.\n",
    "hidden.md": "---\ntitle: A\ngm-notes: b\n---\n<!-- a --> %%b%%\n\n:::secret\nA\n:::\n\n!!! note\n    B\n\n"
    "<details><summary>Spoilers</summary>\nC\n</details>\n\n<table><tr><td>1<br>2</td></tr></table>\n",
    "brew.md": "```metadata\ntitle: A\n```\n[v]: 3\n\n{{monster\n## Eel\n**HP** :: $[v]\n}}\n\\page\n{{note\n# B\n}}\n"
    "x {{secret y}} [z](#p1)\n{secret}\n\n| A ||\n| d2 | B |\n|:-20%-|--|\n| 1 | a |\n| 2 | b ^|\n\n___\n> ## Pike\n"
    "> - **HP** 2",
    "vault.md": "Kind:: ==fish==\n`dice: 2d6!` `dice: [[vault^t]]` ![[a.png]]\n\n| dice: d2 | A |\n|--|--|\n"
    "| 1-2 | a |\n^t\n\n"
    "```ad-tip\ntitle: A\nb\n```\n```statblock\nname: Eel\nstats: [1, 2, 3, 4, 5, 6]\nactions:\n"
    "- {name: Bite, desc: a}\n```\n",
    "doc.md": "[Fen\t1](#fen)\n\n# Fen {#fen}\n\n1\\. A \\+1 ![][i]\n\n| GM only: a |\n| :---- |\n\n"
    "[i]: <data:image/png;base64,QQ==>\n",
    f"Fen {ID}.md": "# Fen\n\nHP: 2\n\n<aside>\n🔒 A\n\n</aside>\n\n- Spoilers\n    \n"
    "    [B](https://www.notion.so/B-{ID})\n",
    f"Eels {ID}.csv": f'Name,HP,Secret,Eats\nPike,"1,5",No,Eel (Eels/Eel%20{ID}.md)\nEel,2,Yes,\n',
    "typed.csv": 'sep=;\nGear\n\nName;Price (gp)\nOar;"1,5"\nNet;2\n',
    "page.html": '<nav>a</nav><main><h1 id="a">Fen</h1><p>A <b hidden>b</b></p><dl><dt>HP</dt><dd>2</dd></dl>'
    '<ol start="2">'
    '<li>c</li></ol><table><caption>Sky</caption><tr><th colspan="2">d2</th></tr><tr><td rowspan="2">1</td><td>'
    "a</td></tr></table>",
    "records.yaml": "eels:\n  - {name: Eel, hp: 2, gm_notes: a, tags: [b]}\n  - name: Pike\n    area: {size: 2}\n"
    "    desc: [a, b]\n",
}
SOURCE = {"title": "Fen", "page": 2, "authors": [{"name": "A"}], "license": "https://a"}
ROWS = [{"roll": {"min": 1, "max": 100}, "text": "{{text>oracle_rollable:fen/a/b}}", "oracle_rolls": [{"auto": True}]}]
ORACLE = {"_id": "oracle_rollable:fen/a/b", "type": "oracle_rollable", "name": "B", "rows": ROWS}
ASSET = {
    "_id": "asset:fen/a/b",
    "name": "Oar",
    "abilities": [{"text": "[a](move:fen/a)"}],
    "controls": {"a": {"max": 3}},
}
TEXT = '[[/r 1d6x]] [[/save dex 12]] @UUID[RollTable.a]{b} <p class="secret">c</p>'
CELLS = [{"key": "1-2", "ranges": [[1, 2]], "cells": [{"markdown": "a"}]}]
VALUES = {
    "records.json": [
        {"name": "Eel", "hp": 1.5, "hidden": True, "traits": [{"name": "Bite", "desc": "<b>a</b>"}], "by": {"1": "a"}},
        {"name": "Pike", "url": "/api/pike", "scores": dict.fromkeys("abcd", 1), "drops": [{"a": 1}, {"a": 2}]},
    ],
    "foundry.json": {"name": "A", "formula": "1d4", "results": [{"range": [1, 2], "text": TEXT, "weight": 2}]},
    "datasworn.json": {
        "datasworn_version": "0.1.0",
        "oracles": {"a": {"type": "oracle_collection", "name": "A", "_source": SOURCE, "contents": {"b": ORACLE}}},
        "assets": {"a": {"name": "Gear", "contents": {"b": ASSET}}},
        "truths": {"a": {"name": "Floods", "options": ROWS}},
    },
    "bundle.json": {
        "format": 1,
        "chapters": [{"id": "a", "name": "A", "part": "B"}],
        "entries": [
            {"id": "a", "kind": "table", "roll": "d2", "rows": CELLS},
            {"id": "b", "kind": "catalogue", "under": "a", "fields": [{"id": "c"}], "items": [{"id": "d"}]},
        ],
    },
}
MARKS = [*'|,;"\n-#*[]`\\:09<>{}^=$! \0', "{{", "}}", "[[", "\n\n", "\n> ", "\n# ", "```", "[!secret]", "²", "9" * 5000]
ODD = [None, True, -1, 1.5, 1e308, "", " ", "²", "9" * 5000, "\ud800", "<p>", [], [[]], [None, "a"], {}, {"": {}}]


def mistyped(text, chance):
    for _ in range(chance.randint(1, 4)):
        at, start = chance.randint(0, len(text)), chance.randint(0, len(text))
        text = (
            text[:at]
            + chance.choice([*MARKS, *[text[start : start + 20]] * 10])
            + text[at + chance.choice([0, 1, 20]) :]
        )
    return text


def misshapen(value, chance):
    if not isinstance(value, dict | list) or not value or chance.random() < 0.1:
        return mistyped(value, chance) if isinstance(value, str) and chance.random() < 0.5 else chance.choice(ODD)
    copy = value.copy()
    key = chance.choice(list(copy) if isinstance(copy, dict) else range(len(copy)))
    copy[key] = misshapen(copy[key], chance)
    return copy


def is_read(path, chance):
    """If so, its entries must make sound YAML, and the proofreader must get through it too."""
    name = path.name
    text = mistyped(TEXTS[name], chance) if name in TEXTS else json.dumps(misshapen(VALUES[name], chance))
    path.write_text(text, encoding="utf-8")
    try:
        drafts = read_file(path).drafts
    except Problems:
        return False
    passages_of(path, set())
    entries = {str(at): each.body for at, each in enumerate(drafts)}
    assert said_by(rewritten("", {"rules": entries}))["rules"].keys() == entries.keys(), text
    return True


@pytest.mark.parametrize("name", [*TEXTS, *VALUES])
def test_a_damaged_file(tmp_path, name):
    chance = Random(1)
    assert sum(is_read(tmp_path / name, chance) for _ in range(15)) > 1


@pytest.mark.parametrize("name", ["a.md", "a.html", "a.json"])
def test_html_that_pythons_parser_cannot_take_stays_as_typed(tmp_path, name):
    text = f"<table><tr><td>&#{'9' * 5000}; <![a</td></tr></table>"
    (tmp_path / name).write_text(json.dumps([{"name": "A", "text": text}]) if name == "a.json" else text, "utf-8")
    assert "&#9999" in str(read_file(tmp_path / name).drafts)
    assert any("#9999" in passage.text for passage in passages_of(tmp_path / name, set()))


def test_any_formula_of_foundrys_is_refused_or_is_one_of_ours():
    pieces = [
        *"(){},+-*/.@[]# ",
        "1",
        "0",
        "2d6",
        "d",
        "d%",
        "df",
        "kh",
        "x",
        "xo",
        "r<2",
        "cs>3",
        "min",
        "floor(",
        "even",
    ]
    chance, translated = Random(1), []
    for _ in range(2000):
        with suppress(Untranslatable):
            translated.append(from_foundry("".join(chance.choices(pieces, k=chance.randint(1, 5)))))
    assert len(translated) > 100
    assert [roll for roll in translated if try_parse(roll) is None] == []


def test_any_corrections_are_read_or_refused_at_a_line(tmp_path):
    chance, lines = Random(1), set()
    for _ in range(50):
        (tmp_path / "corrections.txt").write_text(mistyped("# A\nCats > Names: rolled\n*B*: text\n", chance), "utf-8")
        try:
            read_corrections(tmp_path).nearest(["Cats", "Names"], ["rolled"])
        except Problems as refused:
            lines.add(refused.problems[0].line)
    assert {2, 3} <= lines
