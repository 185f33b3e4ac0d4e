"""What the dialects share: telling code from prose, and keeping count of the layout that they drop."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import NamedTuple

from rulebinder.exchange import limits
from rulebinder.exchange.drafts import Document
from rulebinder.exchange.reading.shared import secrets
from rulebinder.exchange.text import CODE, line_at, one_line, some

HEADING = re.compile(r"(#{1,6})[ \t]+(.*)")
QUOTE = re.compile(r"(?:[ \t]*>)*")
_MARK_LINE = re.compile(r"```|\||\\|___|\}\}| *$")
_FENCE = re.compile(r"[ \t>]*(`{3,}+|~{3,}+)([^`]*)")
_BOX = r"^> \[!.*+(?:\n>.*+)++(?P<ends>(?=\n *\n|\n?\Z))?"


def outside_code(pattern: str, replace: Callable[[re.Match[str]], str], text: str) -> str:
    if "`" not in text and "~~~" not in text:
        return re.sub(pattern, replace, text, flags=re.MULTILINE)
    found = re.compile(rf"(?:{pattern})|(?P<code>{CODE})", re.MULTILINE)
    return found.sub(lambda each: each["code"] or replace(each), text)


def prose_lines(lines: list[str]) -> Iterator[int]:
    """The indexes of the lines that are outside fenced code. The caller may change each as it comes."""
    fence = ""
    for index, line in enumerate(lines):
        found = _FENCE.fullmatch(line)
        if fence:
            fence = "" if found and found[1].startswith(fence) and not found[2].strip() else fence
        elif found:
            fence = found[1]
        else:
            yield index


def without_stray_spaces(text: str) -> str:
    """Two spaces at the end of a line of prose break it. Any others there would only hide a tool's marks."""
    if " \n" not in text and "\t\n" not in text:
        return text
    lines = text.split("\n")
    return "\n".join(
        line if line.endswith("  ") and not _MARK_LINE.match(line) else line.rstrip(" \t") for line in lines
    )


def quote_of(line: str) -> str:
    found = QUOTE.match(line)
    return found[0] if found else ""


def with_tidy_boxes(text: str) -> str:
    """The empty lines that dropped marks left in a box move to after it."""

    def replace(box: re.Match[str]) -> str:
        tidy = re.sub(r"(?:\n> *$)+", "\n>", box[0], flags=re.MULTILINE).removesuffix("\n>")
        return (
            box[0] if "```" in box[0] or box["ends"] is None else tidy + "\n" * (box[0].count("\n") - tidy.count("\n"))
        )

    return outside_code(_BOX, replace, text) if "> [!" in text else text


def refuse_depth(document: Document, depth: int, line: int) -> None:
    if depth > limits.BOX_DEPTH:
        raise document.refusal(line, "this file is nested too deeply to read", "close the boxes above this line")


def bold(words: str) -> str:
    words = words.strip()
    return words if not words or "**" in words or "__" in words else f"**{words}**"


def starts_secret(text: str) -> bool:
    """Whether a box opens with words such as "GM only" or "Secret:", in a tool that has no mark for it."""
    label = re.split(r"[:.\n]|(?<=\w)\*\*", text.strip()[:200], maxsplit=1)[0]
    return secrets.is_secret_label(label.strip("*_# "))


class Layout(NamedTuple):
    what: str
    why: str
    has_words: bool = False
    """Then the report names each place with words that it has not named yet, and otherwise only the first."""


CONTENTS = Layout("the table of contents", "the site makes its own", has_words=True)


@dataclass
class Dropped:
    """Layout that is taken out of a file."""

    document: Document
    places: dict[Layout, list[tuple[int, list[str]]]] = field(default_factory=dict)
    """The line of each, and what was written there."""
    _seen: set[str] = field(default_factory=set)
    _run: tuple[Layout | None, int] = (None, 0)
    """The kind of the latest place with words, and its last line."""

    def add(self, kind: Layout, line: int, written: str = "") -> str:
        """Gives the empty lines that stand in for it."""
        places, words = self.places.setdefault(kind, []), re.sub(r"[\W\d]+", "", written)
        runs_on = self._run[0] == kind and 0 <= line - self._run[1] <= 2
        is_new = not places or bool(kind.has_words and words and words not in self._seen and not runs_on)
        if is_new:
            places.append((line, []))
        places[-1][1].append(written)
        if kind.has_words and (is_new or runs_on):
            self._seen.add(words)
            self._run = kind, line + written.count("\n")
        return "\n" * written.count("\n")

    def match(self, kind: Layout, found: re.Match[str]) -> str:
        return self.add(kind, line_at(found.string, found.start()), found[0])

    def report(self) -> None:
        for kind, places in self.places.items():
            for line, written in places:
                examples = some((one_line(each.replace("`", "")) for each in written if each.strip("`\n ")), 2)
                self.document.leave_out(line, f"{kind.what} such as {examples}" if examples else kind.what, kind.why)
