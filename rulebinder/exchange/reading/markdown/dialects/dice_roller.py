"""The rolls of Obsidian's Dice Roller plugin, such as `dice: 2d6` and `dice: [[Note^table]]`."""

import re
from collections.abc import Iterator
from urllib.parse import unquote

from rulebinder.exchange import dice, limits
from rulebinder.exchange.drafts import Document
from rulebinder.exchange.foundry import Untranslatable
from rulebinder.exchange.foundry.reading_dice import from_foundry
from rulebinder.exchange.reading.markdown.dialects.lines import prose_lines
from rulebinder.exchange.text import mark, some

_ROLL = re.compile(r"(?<!`)`dice(?:-mod|\+|-)?: *([^`\n]{1,300})`")
_HEADING = re.compile(r"^([ >]*+\|? *+)`?dice: *+([^|`\n]{1,100}?)(?:\\\|\w+)*`? *(?=\|)")
_RULE = re.compile(r"[ >|]*:?-+:? *\|[-:| ]*")
_FLAG = re.compile(r"\|(?:(?:no)?(?:dice|render|form|paren|round)|avg|none|floor|ceil|signed|text\((?P<text>.*)\))")
_TABLE = re.compile(
    r"(?P<times>[^][]*?) *(?:\[\[|\[[^][]*\]\()(?P<note>[^][#^]*)#?\^(?P<block>[\w-]+)(?:\]\]|\))(?:\|(?P<column>.+))?"
)
_SPELLINGS = (
    (r"d\[ *([0-9]+) *[,-] *([0-9]+) *\]", r"d[\1,\2]"),
    (r"(?<![\w)])1?d\[([0-9]+),([0-9]+)\]", r"roll(\1, \2)"),
    (r"(?<![\w)])1?d(6{2,3})%", r"d\1@"),
    (r"(?<![\w)])1?d(6{2,3})(?![0-9@])", r"roll(1, \1)"),
    (r"(?<=6)@|(?<=[0-9])s[ad]?\b", ""),
    (r"(?<=[0-9])ri(?=[<>=])", "rr"),
    (r"(?<=[0-9])ri\b", "rr1"),
    (r"(?<=[0-9])r(?=[<>=])", "ro"),
    (r"(?<=[0-9])r\b", "ro1"),
    (r"(?<=r[or])=", ""),
    (r"!i", "!"),
    (r"(d[0-9]+)(?=[<>]=?[0-9]|=[0-9])", r"\1cs"),
)
"""From the plugin's to ours, in order. Its `d66` has 66 faces, and a bare condition counts dice."""
_UNLIKE = re.compile(r"[0-9](?:r|!+)[0-9]|=!|-=|=-|[#@^]|dv\(")
"""A number after `r` or `!` is how many times there, and a face here."""


def rolled_blocks(text: str) -> Iterator[tuple[str, str]]:
    """The note and the block id of each table or list that the text rolls on. Its own note's name may be empty."""
    for written in _ROLL.findall(text):
        if table := _TABLE.match(written):
            yield unquote(table["note"]).rpartition("/")[2].removesuffix(".md").casefold(), table["block"]


def with_rolls(document: Document, lines: list[str]) -> None:
    unread: dict[str, int] = {}
    columns: dict[str, int] = {}

    def replace(found: re.Match[str]) -> str:
        written = found[1].replace("\\|", "|").strip()
        label = next((flag["text"] for flag in _FLAG.finditer(written) if flag["text"]), "")
        written = _FLAG.sub("", written)
        if table := _TABLE.fullmatch(written):
            if table["column"]:
                columns.setdefault(written, index + 1)
            return _on_table(table, label)
        if roll := _formula(written):
            return mark(roll, label or written * (" for " in roll), rolled=True)
        unread.setdefault(written, index + 1)
        return written if written.endswith("]]") else found[0]

    for index in prose_lines(lines):
        if "dice" not in lines[index]:
            continue
        if _RULE.fullmatch("".join(lines[index + 1 : index + 2])):
            lines[index] = _HEADING.sub(lambda head: f"{head[1]}{_formula(head[2]) or head[2]} ", lines[index])
        lines[index] = _ROLL.sub(replace, lines[index])
    if unread:
        message = f"these rolls of Dice Roller's have no match here, and stay as text: {some(unread)}"
        document.warn(min(unread.values()), message, "write each as `[[roll: ...]]`, with dice or a table")
    if columns:
        message = f"these rolls ask for one column, but will give the whole row: {some(columns)}"
        document.warn(min(columns.values()), message, "make a table of each column")


def _on_table(table: re.Match[str], label: str) -> str:
    roll = mark(f"{unquote(table['note'])}#^{table['block']}", label, rolled=True)
    times = table["times"].rstrip("dD") or "1"
    if times.isdecimal() and 0 < int(times) <= limits.NESTED_ROLLS:
        return ", ".join([roll] * int(times))
    count = _formula(times)
    return f"{mark(count, '', rolled=True) if count else times} × {roll}"


def _formula(written: str) -> str:
    """Empty if it cannot be said here."""
    if _UNLIKE.search(written):
        return ""
    if re.search(r"!(?![!i])", written):
        # Without `i` its dice explode only once, which Foundry calls `xo`.
        try:
            return from_foundry(written.replace("!", "xo"))
        except Untranslatable:
            return ""
    for theirs, ours in _SPELLINGS:
        written = re.sub(theirs, ours, written)
    return written if dice.totals_of(written) else ""
