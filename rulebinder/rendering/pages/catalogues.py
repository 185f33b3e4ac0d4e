"""How a catalogue is set: as a table, as stat blocks, or as a quick list whose items open one at a time."""

import re
from collections import Counter
from math import log
from statistics import fmean, median
from typing import NamedTuple

from markupsafe import Markup

from rulebinder.loading.entries.catalogue_fields import without_remark
from rulebinder_core.bundle.basics import Json
from rulebinder_core.bundle.entries import Catalogue, CatalogueField, Item
from rulebinder_core.language.numbers import read_number

_FEWEST_IN_A_LIST = 25
_MOST_FIELDS_IN_A_ROW = 8
_MOST_TEXT_IN_A_ROW = 200
_MOST_COLUMNS = 4
_LONGEST_IN_A_COLUMN = 16
_NARROWEST_COLUMN = 6
_MOST_KINDS = 24
# The page offers a text as a filter only up to this many different values.
_MOST_TEXTS_TO_CHOOSE_FROM = 60
_SUBTITLE = re.compile(r"<p><em>(?:(?!</?em>|</p>).)*</em></p>")
_FOLDS = re.compile(r"</?noscript>|(?<=<rb-catalogue) data-quick")


class StatLine(NamedTuple):
    fields: list[CatalogueField]
    is_said: bool
    """The subtitle has its words already, as in "Small humanoid", so only a comparison shows it."""


class Listing(NamedTuple):
    columns: list[CatalogueField]
    """Most telling first, since a narrow screen keeps only the first few."""
    widths: list[int]
    """Of each column, in letters."""
    sortable: list[CatalogueField]
    values: list[list[Json]]
    """For each item, its value of each sortable field."""


def is_quick(catalogue: Catalogue) -> bool:
    """Whether it has many items, and they would not each fit in a row."""
    items = catalogue["items"]
    return len(items) >= _FEWEST_IN_A_LIST and (
        catalogue.get("layout") == "blocks"
        or len(catalogue["fields"]) > _MOST_FIELDS_IN_A_ROW
        or fmean(len(item["text"]) for item in items) > _MOST_TEXT_IN_A_ROW
    )


def has_stat_blocks(catalogue: Catalogue) -> bool:
    return any("row" in field for field in catalogue["fields"]) or is_quick(catalogue)


def stat_lines(fields: list[CatalogueField], item: Item, subtitle: Markup) -> list[StatLine]:
    """The fields that an item has, in order, with each row gathered where its first field stands."""
    rows: dict[str | int, list[CatalogueField]] = {}
    for number, field in enumerate(fields):
        if field["id"] in item["values"]:
            rows.setdefault(field.get("row", number), []).append(field)
    said = _words(subtitle.striptags())

    def is_said(field: CatalogueField) -> bool:
        words = _words(item["values"][field["id"]]["shown"])
        return "row" not in field and field["type"] in ("text", "choice") and len(words.strip()) > 2 and words in said

    return sorted((StatLine(row, is_said(row[0])) for row in rows.values()), key=lambda line: line.is_said)


def subtitled(text: Markup) -> tuple[Markup, Markup]:
    """An opening paragraph that is all italic, which a book sets under the name, and the rest."""
    end = found.end() if (found := _SUBTITLE.match(text)) else 0
    return text[:end], text[end:]


def listing(catalogue: Catalogue) -> Listing:
    columns, items = _choose_columns(catalogue), catalogue["items"]
    others = [field for field in catalogue["fields"] if field not in columns]
    sortable = columns + [field for field in others if field["type"] != "text" or _repeats(catalogue, field)]
    values = [[item["values"].get(field["id"], {"value": None})["value"] for field in sortable] for item in items]
    return Listing(columns, [_width(catalogue, field) for field in columns], sortable, values)


def figure(shown: str) -> str:
    """A number as a narrow column has room for it."""
    return without_remark(shown)


def laid_open(html: str) -> str:
    """For a book, which is read straight through: each quick list becomes its stat blocks."""
    return _FOLDS.sub("", html)


def _words(text: str) -> str:
    return " ".join(["", *re.findall(r"\w+", text.casefold()), ""])


def _values(catalogue: Catalogue, field: CatalogueField) -> list[str]:
    given = (item["values"][field["id"]]["value"] for item in catalogue["items"] if field["id"] in item["values"])
    return [str(value) for value in given if value is not None]


def _width(catalogue: Catalogue, field: CatalogueField) -> int:
    """Room for all but its longest values, and for its heading's longest word beside the mark that sorts."""
    lengths = sorted(len(value) for value in _values(catalogue, field)) or [0]
    unit = len(field["unit"]) + 1 if "unit" in field else 0
    heading = max(map(len, field["label"].split()), default=0) + 2
    return min(_LONGEST_IN_A_COLUMN, max(_NARROWEST_COLUMN, heading, lengths[len(lengths) * 19 // 20] + unit))


def _repeats(catalogue: Catalogue, field: CatalogueField) -> bool:
    return len(set(_values(catalogue, field))) <= _MOST_TEXTS_TO_CHOOSE_FROM


def _choose_columns(catalogue: Catalogue) -> list[CatalogueField]:
    """The author's or else, by turns, a number and a kind that most items have.

    The smallest numbers tend to be ranks, such as a level. The best kind is the one that divides the items most evenly.
    """
    if chosen := [field for field in catalogue["fields"] if field.get("listed")]:
        return chosen
    numbers: list[tuple[float, CatalogueField]] = []
    kinds: list[tuple[float, CatalogueField]] = []
    spare: list[CatalogueField] = []
    for field in catalogue["fields"]:
        values = _values(catalogue, field)
        counts = Counter(values)
        if len(counts) < 2 or len(values) < len(catalogue["items"]) / 2:
            continue
        is_short = fmean(map(len, values)) <= _LONGEST_IN_A_COLUMN
        if "row" in field:
            spare.append(field)
        elif field["type"] == "number":
            numbers.append((median(abs(float(read_number(value) or 0)) for value in values), field))
        elif is_short and len(counts) <= min(_MOST_KINDS, len(values) / 2):
            kinds.append((sum(count * log(count / len(values)) for count in counts.values()), field))
        elif is_short:
            spare.append(field)
    turns = [
        (turn, field)
        for group in (numbers, kinds)
        for turn, (_, field) in enumerate(sorted(group, key=lambda pair: pair[0]))
    ]
    best = [field for _, field in sorted(turns, key=lambda pair: pair[0])]
    return (best + sorted(spare, key=lambda field: "row" in field))[:_MOST_COLUMNS]
