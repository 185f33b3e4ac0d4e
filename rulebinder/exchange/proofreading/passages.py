"""The words of a source file, and where they stand. Marks, addresses, comments, dice and row numbers are not words."""

import html
import json
import re
import unicodedata
import warnings
import zipfile
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from functools import lru_cache
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from rulebinder.exchange.drafts import Document
from rulebinder.exchange.reading.shared.opening import WEB_PAGES, YAML, Opened
from rulebinder.exchange.text import clean, line_at, safe_to_parse
from rulebinder_core.bundle.basics import Json

_UNSPACED = "\u3040-\u30ff\u3400-\u9fff"
_WORD = re.compile(rf"[^\W\d_{_UNSPACED}]+|[{_UNSPACED}]|(?!0\d)\d+")
_RAISED = re.compile("[⁰¹²³⁴-⁹]+")
_INSIDE_WORDS = re.compile("[*^\u00ad\u200b\ufeff]")
# What follows an opening that is never closed is taken with it, or each opening in it would begin the search again.
_COMMENT = re.compile(
    r"(?s)<!--.{0,20000}?-->|%%.{0,20000}?%%|<style\b.{0,50000}?</style>|(?P<unclosed>(?:<!--|<style\b).{0,20000})"
)
_MARK = re.compile(
    r"""(?=[<(\[{`@!:$\\^~?hd]|^[ >])(?:
      </?[a-zA-Z][^<>\n]{0,2000}> | (?<=\])\((?:[^()\n]|\([^()\n]{0,200}\))*+\) | (?<=\])\[[^][\n]{0,100}\]
    | ^[ ]*\[[^][^\n]{1,100}\]:.* | \b(?:https?|data):\S+ | \([^\s(]{0,500}[0-9a-f]{32}[^\s)]{0,500}\)
    | \[\\?![^][\n]{1,140}\] | \[\^[^][\s]{1,40}\] | !\[\[[^][\n]{0,500}\]\] | \[\[[^][|\n]{0,500}(?:\||\]\])
    | \{(?:[:\#.]|[\w-]{1,40}:)[^{}\n]{0,200}\} | \{\{(?:"[^"\n]{0,300}"|[^\s{}]){0,300}+ | `dice[^`\n]{0,300}`
    | (?:@\w{1,40}|\$)\[[^][\n]{0,500}\] | :[a-z]{2,3}_\w{1,60}:
    | ^[ >]*(?:```+|~~~+|:::+|!!!|\?\?\?\+?)[ ]?[\w-]* | ^\\[a-z]+ | (?<!\S)\^[\w-]+$)""",
    re.VERBOSE | re.MULTILINE,
)
_DATA_BLOCK = re.compile(r"(?m)^[ >]*```+ ?(?:statblock|ad-[\w-]+(?=\n(?:title|collapse):))(?:\n(?![ >]*```).*)*")
_DATA_KEY = re.compile(
    r"(?m)^[ >-]*(?:(?:layout|render|columns|bestiary|collapse|\w*(?:order|position)):.*"
    r"|[\w -]{1,40}:(?: (?:true|false)$)?)"
)
"""In front matter and in a plugin's block, the keys and the settings of its layout are for programs."""
_OPENS_A_MARK = re.compile(r"[][<{`@\\^~%_/]")
_FIGURES = re.compile(r"\A[-–—\d\s>|+,;.\"]+|(?=[\ddDwWkKкК])(?:\b\d*[dDwWkKкК](?:\d+|%)\w*|(?<!\d)\d++(?:[.,]\d+)+)")
_MAY_HAVE_FIGURES = re.compile(r"[\d%]")
_SETTINGS = re.compile(r"\A\s*(---|\+\+\+)[ \t]*\n(?:.*\n)*?(?:\1|\.\.\.)|\A(?:\s*```(?:metadata|css)\n(?:.*\n)*?```)+")
_IN_PLACE_OF_COMMENT = "\0"
_SAID_BY = ("", "name", "text", "description")


class Passage(NamedTuple):
    text: str
    counted: str
    """What is left of it without marks and figures."""
    line: int = 0
    key: str = ""
    """In a file of data, what it is the value of."""
    is_setting: bool = False

    @property
    def words(self) -> list[str]:
        return words_in(self.counted)

    @property
    def has_words(self) -> bool:
        return bool(_WORD.search(self.counted))

    @property
    def has_comment(self) -> bool:
        return _IN_PLACE_OF_COMMENT in self.text


def words_in(text: str) -> list[str]:
    """In lower case. In a script without spaces, each character counts as a word."""
    return [*chain.from_iterable(map(_words_of, text.split()))]


def count_words(pieces: Counter[str]) -> Counter[str]:
    counts = Counter[str]()
    for piece, times in pieces.items():
        for word in _words_of(piece):
            counts[word] = counts.get(word, 0) + times
    return counts


def total_words(pieces: Counter[str]) -> int:
    return sum(
        times * (1 if piece.isascii() and piece.isalpha() else len(_words_of(piece))) for piece, times in pieces.items()
    )


@lru_cache(maxsize=50_000)
def _words_of(piece: str) -> list[str]:
    """A book repeats a few thousand pieces many times over."""
    return _WORD.findall(_INSIDE_WORDS.sub("", _plain_letters(piece)).casefold())


def _plain_letters(text: str) -> str:
    """A footnote's raised number is no part of the number before it."""
    return text if text.isascii() else unicodedata.normalize("NFKC", _RAISED.sub(r" \g<0> ", text))


def unmarked(text: str) -> str:
    may_have_marks = _OPENS_A_MARK.search(text) or ":::" in text or "!!!" in text or "???" in text
    return html.unescape(safe_to_parse(_MARK.sub(" ", text) if may_have_marks else text))


def passages_of(path: Path, reported: set[str]) -> list[Passage]:
    """For a file that was read, and so is sound and within the limits. Keys that are `reported` are passed over."""
    suffix = path.suffix.lower()
    if suffix == ".docx":
        return [_passage(text) for text in _paragraphs(path)]
    if suffix in (".xlsx", ".xlsm"):
        with warnings.catch_warnings(action="ignore"):  # They are about styles, as they were for the reader.
            return [_passage(text, line) for line, text in _rows(path)]
    file = Opened(Document(path), False)
    if suffix in WEB_PAGES:
        from rulebinder.exchange.reading.web_pages import content_of  # Slow to import.

        return [_passage(" ".join(text.split())) for text in content_of(file.text).stripped_strings]
    if suffix in (".json", ".jsonl", ".db", *YAML):
        texts = {text: key for _, value in file.values for key, text in _texts(value, "", reported)}
        return [_passage(_COMMENT.sub(r"\g<unclosed>", text), key=key) for text, key in texts.items()]
    text = _COMMENT.sub(
        lambda found: found["unclosed"] or _IN_PLACE_OF_COMMENT + "\n" * found[0].count("\n"), clean(file.text)
    )
    matter = found[0] if (found := _SETTINGS.match(text)) else ""
    text, settings = _DATA_KEY.sub("", matter) + text[len(matter) :], matter.count("\n")
    if "```" in text:
        text = _DATA_BLOCK.sub(lambda block: _DATA_KEY.sub("", block[0]), text)
    return [_passage(each, line, is_setting=line <= settings) for line, each in enumerate(text.split("\n"), 1) if each]


def line_in(source: str, passage: Passage) -> int:
    """Where a value of JSON stands, or 0. Only those that are reported are looked for."""
    for is_ascii in (False, True):
        if (start := source.find(json.dumps(passage.text[:60], ensure_ascii=is_ascii)[1:-1])) >= 0:
            return line_at(source, start)
    return 0


def _passage(text: str, line: int = 0, *, key: str = "", is_setting: bool = False) -> Passage:
    shown = _plain_letters(unmarked(text)).replace("*", "")
    return Passage(text, _FIGURES.sub(" ", shown) if _MAY_HAVE_FIGURES.search(shown) else shown, line, key, is_setting)


def _texts(value: Json, key: str, reported: set[str]) -> Iterator[tuple[str, str]]:
    """Keys, and values such as `oracle_rollable` or `icons/d20.svg`, are for programs."""
    if isinstance(value, dict):
        for name, member in value.items():
            if not name.startswith("_") and name not in reported:
                yield from _texts(member, name, reported)
    elif isinstance(value, list):
        for member in value:
            yield from _texts(member, key, reported)
    elif isinstance(value, str) and (key in _SAID_BY or " " in value or (value.isalpha() and not value.islower())):
        yield key, value


def _rows(path: Path) -> Iterator[tuple[int, str]]:
    """The text in the cells that are shown. Hidden sheets, rows and columns are always reported."""
    import openpyxl  # Slow to import.

    from rulebinder.exchange.reading.spreadsheets.views import read_view

    with closing(openpyxl.load_workbook(path, read_only=True, data_only=True, keep_links=False)) as workbook:
        for sheet in (each for each in workbook.worksheets if each.sheet_state == "visible"):
            with sheet._get_source() as source:  # type: ignore[attr-defined]
                view = read_view(source)
            sheet.reset_dimensions()
            for index, cells in enumerate(sheet.iter_rows()):
                shown = (cell for cell, hidden in zip(cells, view.hidden_columns, strict=False) if not hidden)
                texts = [cell.value for cell in shown if isinstance(cell.value, str) and cell.number_format != ";;;"]
                if texts and index not in view.hidden_rows:
                    yield index + 1, " | ".join(texts)


def _paragraphs(path: Path) -> Iterator[str]:
    """With hidden text, which is kept as a secret. A drawing is stored twice, and is counted once."""
    with zipfile.ZipFile(path) as archive:
        for name in archive.namelist():
            if re.fullmatch(r"word/(?:document\d*|footnotes|endnotes)\.xml", name):
                xml = safe_to_parse(archive.read(name).decode(errors="replace"))
                xml = re.sub(r"(?s)<(mc:Choice|w:moveFrom)\b[^<>]*(?<!/)>.*?</\1>", "", xml)
                xml = re.sub(r"<w:(?:tab|br|cr|noBreakHyphen|\w+noteReference|txbxContent)\b[^<>]*>", "<w:t> <", xml)
                for paragraph in xml.split("</w:p>"):
                    if not re.search(r'(?i)<w:pStyle w:val="toc|\bPAGEREF _Toc', paragraph):
                        yield html.unescape("".join(re.findall(r"<[wm]:t(?: [^<>]*)?>([^<]*)", paragraph)))
