"""Puts each footnote in brackets where it is called, since the foot of a file belongs to no entry."""

import re

from rulebinder.exchange import limits
from rulebinder.exchange.reading.markdown.dialects.lines import outside_code
from rulebinder.exchange.text import one_line

_DEFINITION = r"^\[\^(?P<name>[^][\s]{1,40})\]:(?P<words>.*(?:\n(?: {2,}|\t)\S.*)*)"
_CALL = r"\[\^(?P<called>[^][\s]{1,40})\](?!:)|(?<!\[)\^\[(?P<inline>[^][\n]{1,2000})\]"


def with_footnotes(text: str) -> str:
    if "[^" not in text and "^[" not in text:
        return text
    notes = {found["name"]: one_line(found["words"]) for found in re.finditer(_DEFINITION, text, re.MULTILINE)}
    calls = dict.fromkeys(notes, 0)

    def call(found: re.Match[str]) -> str:
        if found["inline"]:
            return f" ({found['inline']})"
        if calls.get(name := found["called"], limits.FOOTNOTE_CALLS) == limits.FOOTNOTE_CALLS:
            return found[0]
        calls[name] += 1
        return " (" + notes[name].replace("|", r"\|") + ")"

    def define(found: re.Match[str]) -> str:
        return "\n" * found[0].count("\n") if calls.get(found["name"]) else f"\\{found[0]}"

    return outside_code(_DEFINITION, define, outside_code(_CALL, call, text))
