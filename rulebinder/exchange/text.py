"""Moves text between Markdown and plain words, and clears it of what a YAML file cannot hold."""

import re
import unicodedata
from bisect import bisect_left
from collections.abc import Iterable
from functools import lru_cache

from rulebinder import markup
from rulebinder.loading.games.abridging import public_text
from rulebinder.loading.report import shortened

CODE = r"^[ ]{0,3}(?P<fence>```|~~~)(?s:.*?)(?:^[ ]{0,3}(?P=fence)|\Z)|(?<!`)(?P<ticks>`{1,3})[^`\n]{1,500}(?P=ticks)"
"""A pattern for code, in which nothing is a link or a tag. It needs `re.MULTILINE`."""

_LINE_BREAK = re.compile("\r\n?|[\x0b\x0c\x85\u2028\u2029]")
_INVISIBLE = re.compile("\x1b\\[[0-9;]*m|[\x00-\x08\x0e-\x1f\x7f-\x9f\u200b\ufeff\ufffe\uffff\ud800-\udfff]")
_ENDLESS_NUMBER = re.compile("&#(?=[0-9]{100})")
_STRAY_SECTION = re.compile(r"<!\[(?!(?:CDATA|if|else|endif)(?![\w.-]))")
_MARKED = re.compile(r"[][*_`\\&<~]")
_ACTIVE = re.compile(r"[][`\\]|(?<![0-9])\*|\*(?![0-9])|(?<![^\W_])_|_(?![^\W_])|~(?=~)|&(?=#?\w+;)")


def clean(text: str) -> str:
    if not text.replace("\n", "").isprintable():
        text = _INVISIBLE.sub("", _LINE_BREAK.sub("\n", text))
    return unicodedata.normalize("NFC", text)


def safe_to_parse(html: str) -> str:
    """Python's HTML parser raises an error at a character's number of thousands of digits, and at a stray `<![`."""
    if "&#" not in html and "<![" not in html:
        return html
    return _STRAY_SECTION.sub("&lt;![", _ENDLESS_NUMBER.sub("&amp;#", html))


def words(value: object) -> str:
    """A value from JSON that should be text. Anything else counts as missing."""
    if isinstance(value, float):
        return f"{value:.15g}"
    return clean(str(value)).strip() if isinstance(value, str | int) and not isinstance(value, bool) else ""


def one_line(text: str) -> str:
    return " ".join(text.split())


def line_at(text: str, position: int) -> int:
    """Counted from 1. A file may be asked about thousands of places, so its line breaks are found once."""
    return bisect_left(_line_breaks(text), position) + 1


@lru_cache(maxsize=1)
def _line_breaks(text: str) -> list[int]:
    return [found.start() for found in re.finditer("\n", text)]


def plain(markdown: str) -> str:
    """The words of some Markdown, on one line. Names and ids are made of them, so secret passages are left out."""
    if not _MARKED.search(markdown):
        return one_line(markdown)
    pieces = []
    for token in markup.parse_inline(public_text(markdown), dice=False):
        if token.type.startswith("rb_"):
            pieces.append(token.meta["label"] or token.content)
        else:
            pieces.append(" " if token.type.endswith("break") else token.content)
    return one_line("".join(pieces))


def escaped(text: str) -> str:
    """Markdown that shows `text` as it is."""
    return _ACTIVE.sub(r"\\\g<0>", text)


def mark(target: str, label: str, *, rolled: bool = False) -> str:
    """A link or a nested roll, to be matched with an entry once every id is known."""
    target, label = (one_line(re.sub(r'[][|"]', " ", part)) for part in (target, label))
    return f"[[{'roll:' if rolled else ''}{target}{f'|{label}' if label else ''}]]"


def some(texts: Iterable[str], limit: int = 8) -> str:
    """A list for a message."""
    unique = list(dict.fromkeys(texts))
    shown = ", ".join(f"`{shortened(text, 40)}`" for text in unique[:limit])
    return shown + (f" and {len(unique) - limit:,} more" if len(unique) > limit else "")
