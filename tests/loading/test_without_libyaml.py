"""A browser has no libyaml, and a preview reads a file only where it changed. Neither may change what is read."""

import ast
import random
from pathlib import Path
from textwrap import dedent

import pytest
import yaml

from rulebinder.loading.report import Report
from rulebinder.loading.yaml_files.reading import parse_yaml
from rulebinder.loading.yaml_files.remembering import Trees, remembering

ROOT = Path(__file__).parents[2]
FILES = sorted(path for top in ("rules_data", "rulebinder/starters", "tests") for path in (ROOT / top).rglob("*.y*ml"))
MARKS = [
    *" \t\n:-?,[]{}#&*!|>'\"%@`\\aé",
    "\n  ",
    ": ",
    "- ",
    "---",
    "...",
    "\n\n",
    "!!str ",
    "&a ",
    "*a",
    "|-",
    ">+",
    "|2",
]
MARKS += ["\\u00e9", "\x85", "%YAML 1.2\n", "? ", "![[a]]", "\n    new: 1", " #", ""]


def whole(node):
    place = type(node).__name__, getattr(node, "line", 0), getattr(node, "source", "")
    if isinstance(node, dict):
        return place, [(whole(key), whole(value)) for key, value in node.items()]
    return place, [*map(whole, node)] if isinstance(node, list) else node


def read(text):
    found = parse_yaml(text, "file", report := Report())
    return whole(found.tree), found.lost, report.problems


def read_without_libyaml(text):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(yaml, "__with_libyaml__", False)
        patch.delattr(yaml, "CBaseLoader")
        return read(text)


def mistyped(text, chance):
    at = chance.randint(0, len(text))
    return text[:at] + chance.choice(MARKS) + text[at + chance.choice([0, 0, 1, 2, 60]) :]


def test_every_yaml_file_reads_the_same():
    texts = [file.read_text(encoding="utf-8-sig") for file in FILES]
    assert len(texts) > 80
    assert [file for file, text in zip(FILES, texts, strict=True) if read(text) != read_without_libyaml(text)] == []


def test_every_text_in_the_loaders_tests_reads_the_same():
    trees = [ast.parse(file.read_bytes()) for file in Path(__file__).parent.glob("test_*.py")]
    texts = {node.value for tree in trees for node in ast.walk(tree) if isinstance(node, ast.Constant)}
    texts = [dedent(text) for text in texts if isinstance(text, str) and ":" in text]
    assert len(texts) > 400
    assert [text for text in texts if read(text) != read_without_libyaml(text)] == []


def test_mistyped_yaml_gives_the_same_faults():
    chance = random.Random(1)
    lines = [line for file in FILES[:60] for line in file.read_text(encoding="utf-8").split("\n")]
    texts = [dedent("\n".join(lines[at : at + 5])) for at in chance.sample(range(len(lines)), 500)]
    texts = [mistyped(text, chance) for text in texts] + ["".join(chance.choices(MARKS, k=6)) for _ in range(700)]
    assert sum(bool(read(text)[2]) for text in texts) > 400
    assert [text for text in texts if read(text) != read_without_libyaml(text)] == []


def test_a_file_that_is_read_again_where_it_changed_reads_as_it_does_whole():
    chance, reused = random.Random(2), 0
    for file in chance.sample(FILES[:60], 12):
        text, trees = file.read_text(encoding="utf-8"), Trees()
        with remembering(trees):
            read(text)
        for _ in range(20):
            expected = read(edited := mistyped(text, chance))
            reused += trees.recall("file", edited) is not None
            with remembering(trees):
                assert read(edited) == expected, file
            text = text if expected[2] else edited
    assert reused > 90
