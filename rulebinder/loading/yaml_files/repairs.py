"""Guesses what the author of a line that YAML cannot read meant to write. The caller tries each guess."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

import yaml

from rulebinder.loading.report import shortened
from rulebinder.loading.yaml_files.composing import Unreadable
from rulebinder.loading.yaml_files.events import events
from rulebinder.loading.yaml_files.tree import quoted

_LINE = re.compile(
    r"""(?P<lead> *(?:- +)*(?:(?:"[^"]*"|'[^']*'|[^\s"'\[{*!&@`%|>#][^:]{0,200}): +)?)(?P<value>\S.*?)\s*"""
)
_BARE_ITEM = re.compile(r"(?P<lead> *- +)(?P<value>\S.*?)\s*")
_TIGHT_COLON = re.compile(r"( *(?:- +)?[\w+–-]+)(?::(?=[^ ])|：)\s*(.*)")
_BLOCK_START = re.compile(r"[|>][-+0-9]{0,2}(\s+#.*)?")
_MEMBER_PIECE = re.compile(r"""(?<![\w)\]])(?:"[^"]*"|'[^']*')|[][(){},]""")


@dataclass(frozen=True)
class Repair:
    line: int
    changes: dict[int, str]
    message: str
    fix: str


def repairs(lines: list[str], fault: Unreadable) -> Iterator[Repair]:
    """Ways to mend the file, likeliest first."""
    suspects = [line for line in fault.lines if line < len(lines)]
    above = next((line for line in range(min(fault.line, len(lines)) - 1, -1, -1) if lines[line].strip()), None)
    if fences := {line: "" for line, text in enumerate(lines) if text.startswith("```")}:
        yield Repair(min(fences), fences, "the lines of backticks are not part of the YAML", "delete them")
    for line in suspects:
        if _indentation(lines[line]).strip(" "):
            yield from _respace(lines, line)
    for line in dict.fromkeys([*suspects, *([] if above is None else [above])]):
        text = lines[line]
        if tight := _TIGHT_COLON.fullmatch(text):
            yield _rewrite(line, f"{tight[1]}: {tight[2]}", "a key needs a plain colon and a plain space after it")
        if len(text) < 10_000 and not _reads(text):
            yield from _quote(line, text)
    if fault.line < len(lines) and above is not None:
        yield from _realign(lines, fault.line)


def _indentation(line: str) -> str:
    return line[: len(line) - len(line.lstrip(" \t\u00a0"))]


def _rewrite(line: int, text: str, message: str) -> Repair:
    return Repair(line, {line: text}, message, f"write: {shortened(text, 300)}")


def _reads(text: str) -> bool:
    """Whether YAML can read this line alone, with no tag and no alias."""
    try:
        found = list(events(text.strip()))
    except yaml.YAMLError:
        return False
    return not any(isinstance(event, yaml.AliasEvent) or getattr(event, "tag", None) for event in found)


def _respace(lines: list[str], line: int) -> Iterator[Repair]:
    odd = "a tab" if "\t" in _indentation(lines[line]) else "a no-break space"
    above = next((other for other in reversed(lines[:line]) if other.strip()), "")
    below = next((other for other in lines[line + 1 :] if other.strip()), "")
    outer, inner = (len(text) - len(text.lstrip(" ")) for text in (above, below))
    # A tab most likely stands for the indentation above it or, where that line opens a new level, below it.
    is_sibling = inner > outer and not lines[line].rstrip().endswith(":")
    level = (inner if is_sibling else outer + 2) if above.rstrip().endswith(":") else outer
    tabs = _indentation(lines[line]).count("\t")
    fitting = [level // tabs] if tabs and level and level % tabs == 0 else []
    for width in dict.fromkeys([*fitting, 2, 4, 8]):
        changes = {}
        for index in range(line, len(lines)):
            indent = _indentation(lines[index])
            if indent.strip(" "):
                changes[index] = indent.replace("\u00a0", " ").expandtabs(width) + lines[index][len(indent) :]
        others = f" (as on {len(changes) - 1} more below)" if len(changes) > 1 else ""
        spaces = len(changes[line]) - len(changes[line].lstrip(" "))
        fix = f"indent with {spaces} spaces: `{changes[line][:300].rstrip()}`"
        yield Repair(line, changes, f"this line is indented with {odd}{others}, which YAML does not allow", fix)


def _quote(line: int, text: str) -> Iterator[Repair]:
    for found in (_LINE.fullmatch(text), _BARE_ITEM.fullmatch(text)):
        if not found or _BLOCK_START.fullmatch(found["value"]):
            continue
        lead, value = found["lead"], found["value"]
        if value[0] + value[-1] in ("[]", "{}") and (members := _quote_members(value)):
            yield _rewrite(line, lead + members, "inside brackets, YAML needs quotes around text that has its marks")
        if value[0] in "\"'" and value.count(value[0]) == 1:
            yield _rewrite(line, lead + value + value[0], "this quotation mark is never closed")
        elif value[0] in "[{" and value.count(value[0]) > value.count(closing := "]" if value[0] == "[" else "}"):
            yield _rewrite(line, lead + value + closing, f"this `{value[0]}` is never closed")
        if len(value) > 1 and value[0] == value[-1] and value[0] in "\"'":
            yield _rewrite(line, lead + quoted(value[1:-1]), "YAML cannot read what is inside these quotation marks")
        cause = "a second colon" if value[0].isalnum() else f"a value that starts with `{value[0]}`"
        yield _rewrite(line, lead + quoted(value), f"YAML cannot read {cause} unless the text is in quotes")


def _quote_members(value: str) -> str | None:
    """A list or a mapping in brackets, with quotes around each member that needs them."""
    inside, members, depth, start = value[1:-1], [], 0, 0
    for piece in _MEMBER_PIECE.finditer(inside):
        depth += (piece[0] in "[({") - (piece[0] in "])}")
        if depth < 0:
            return None
        if piece[0] == "," and depth == 0:
            members.append(inside[start : piece.start()].strip())
            start = piece.end()
    members.append(inside[start:].strip())
    if value[0] == "[":
        is_one_value = len(members) == 1 and (" for " in inside or inside.startswith("["))
        return None if is_one_value else _join("[]", members, [""] * len(members))
    if not all(": " in member for member in members):
        return None
    pairs = [member.split(": ", 1) for member in members]
    return _join("{}", [value for _, value in pairs], [f"{key}: " for key, _ in pairs])


def _join(brackets: str, members: list[str], leads: list[str]) -> str:
    def is_sound(member: str) -> bool:
        return _reads(f"{{a: {member}}}") and ("," not in member or member[0] in "[{\"'")

    mended = (
        lead + (member if is_sound(member) else quoted(member)) for lead, member in zip(leads, members, strict=True)
    )
    return brackets[0] + ", ".join(mended) + brackets[1]


def _realign(lines: list[str], line: int) -> Iterator[Repair]:
    text = lines[line].lstrip(" ")
    own = len(lines[line]) - len(text)
    near = [other for other in lines[max(0, line - 30) : line] if other.strip()]
    indents = {len(other) - len(other.lstrip(" ")) for other in near} - {own}
    for indent in sorted(indents, key=lambda indent: (abs(indent - own), -indent))[:3]:
        message = "this line does not line up with those above it"
        fix = f"indent it by {indent} spaces; if it continues a text, put `|` after that text's colon"
        yield Repair(line, {line: " " * indent + text}, message, fix)
