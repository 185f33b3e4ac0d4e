"""Whatever an import writes is read back the same."""

import random

import yaml

from rulebinder.exchange.writing.editing import rewritten, said_by
from rulebinder.exchange.writing.yaml_text import lines_for

PIECES = [
    *"[]{}()#,&*!|>'\"%@`-?: \\\t\n\x07\x85\xa0\u2028~=é沼🎲",
    "<<",
    "---",
    "...",
    "eel",
    "No",
    "1",
    "old weir " * 12,
]


def test_any_value_is_read_back_as_it_was():
    chance = random.Random(1)

    def text():
        return "".join(chance.choices(PIECES, k=chance.randrange(5))).rstrip("\n")

    def value(depth):
        form, size = chance.randrange(3) if depth else 0, range(chance.randrange(4))
        return [text, lambda: [value(depth - 1) for _ in size], lambda: {text(): value(depth - 1) for _ in size}][
            form
        ]()

    for _ in range(1500):
        wanted = {"tables": {"fish": {"text": text(), "rows": value(3), "k" * 1100: "long"}}}
        written = "\n".join(lines_for(("tables",), wanted["tables"])) + "\n"
        assert without_last_breaks(yaml.load(written, yaml.CBaseLoader)) == wanted, written
        assert said_by(written) == wanted or "[[" in written or "\\u" in written, written


def test_a_file_with_a_pasted_line_separator_is_edited_in_the_right_place():
    text = 'a: "one\u2028  two"\nb: [old]  # kept\n'
    assert rewritten(text, said_by(text) | {"b": ["new"]}) == text.replace("old", "new")


def without_last_breaks(data):
    if isinstance(data, dict):
        return {key: without_last_breaks(each) for key, each in data.items()}
    return [*map(without_last_breaks, data)] if isinstance(data, list) else data.rstrip("\n")
