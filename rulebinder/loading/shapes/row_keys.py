"""A row's key as a book means it: `1–3`, `11,12`, `99–00`, `10+`, `6 or less`, `-4--2`."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import lru_cache

from rulebinder.loading.numbers import locale_at
from rulebinder_core.bundle.entries import TableRow
from rulebinder_core.language.locales import with_plain_dice

Range = tuple[int | None, int | None]

_N = r"([-+]?[0-9]{1,9})"
_DASHES = str.maketrans(dict.fromkeys("‐‑‒–—―−", "-") | {"、": ","} | {"\u00a0": " ", "≤": "<=", "≥": ">="})
_WIDE = re.compile("[！-｝]")
# Japanese and Korean keys. A wave after the last number means "and up", and a wide one before the first "up to".
_EASTERN = (
    (re.compile(r"(?:以上|이상|[~〜～])\s*$"), "+"),
    (re.compile(r"(?:以下|이하)\s*$"), "-"),
    (re.compile(r"^\s*[〜～]"), "<="),
    (re.compile(r"(?<=[0-9 ])[~〜～]"), "-"),
    (re.compile("、"), ","),
)
_SPAN = re.compile(rf"{_N}(?: ?(?:-|to|\.\.) ?{_N})?")
_AT_LEAST = re.compile(rf"{_N} ?(?:\+|(?:or|and) (?:more|higher|above|greater|over|up))|(?:>= ?|at least ){_N}")
_AT_MOST = re.compile(rf"{_N} ?(?:-|(?:or|and) (?:less|lower|below|fewer|under))|(?:<= ?|up to |at most ){_N}")
_ABOVE = re.compile(rf"(?:> ?|over |above |more than ){_N}")
_BELOW = re.compile(rf"(?:< ?|under |below |less than ){_N}")
_BETWEEN_PARTS = re.compile(r" ?[,;] ?(?:or |and )?| (?:or|and) (?=[-+<>0-9])")
_POINTED = re.compile(r"(?<![0-9.])[1-9][0-9]{0,2}(?:[.\u00a0\u202f ][0-9]{3})+(?![0-9])")
_THOUSANDS = re.compile(r"(?<![0-9,])[1-9][0-9]{0,2}(?:,[0-9]{3})+(?![0-9,])")
_PERCENTILE = re.compile(r"d(?:%|10{2,4}\b)(?!\s*[-−]\s*1\s*$)", re.IGNORECASE)


def is_percentile(roll: str) -> bool:
    """Whether its dice show `00` for their top face."""
    return _PERCENTILE.search(with_plain_dice(roll)) is not None


def read_key(key: str, percentile: bool = False, grouped: bool = False) -> tuple[Range, ...] | None:
    """The totals that a key covers, or None if it is not about numbers. A range may come back reversed.

    On `percentile` dice, `00` is 100 and `000` is 1000. With `grouped`, `1,000` is one number, as `1.000` is
    in a language with decimal commas.
    """
    if grouped and locale_at(key).decimal == ",":
        key = _POINTED.sub(lambda number: re.sub("[^0-9]", "", number[0]), key)
        return _read_key(key, percentile, False)
    return _read_key(key, percentile, grouped)


@lru_cache(maxsize=4096)
def _read_key(key: str, percentile: bool, grouped: bool) -> tuple[Range, ...] | None:
    narrow = _WIDE.sub(lambda wide: unicodedata.normalize("NFKC", wide[0]), key)
    for sign, meaning in _EASTERN:
        narrow = sign.sub(meaning, narrow)
    text = " ".join(narrow.translate(_DASHES).lower().split()).removesuffix(".")
    if grouped:
        text = _THOUSANDS.sub(lambda number: number[0].replace(",", ""), text)
    ranges: list[Range] = []
    for part in _BETWEEN_PARTS.split(text):
        found = _read_part(part, percentile)
        if found is None:
            return None
        ranges += found
    return tuple(ranges)


def _read_part(part: str, percentile: bool) -> list[Range] | None:
    def value(digits: str, wraps: bool = percentile) -> int:
        return int(10 ** len(digits)) if wraps and digits in ("00", "000", "0000") else int(digits)

    if span := _SPAN.fullmatch(part):
        first, last = span[1], span[2] or span[1]
        low, high = value(first), value(last, percentile or int(first) > 0)
        if span[2] and int(first) == 0 and low > high:
            return [(1, high), (low, low)]
        if last == "0" and 0 < low <= 9:
            return [(low, 10)]
        return [(low, high)]
    if found := _AT_LEAST.fullmatch(part):
        return [(value(found[1] or found[2]), None)]
    if found := _AT_MOST.fullmatch(part):
        return [(None, value(found[1] or found[2]))]
    if found := _ABOVE.fullmatch(part):
        return [(value(found[1]) + 1, None)]
    if found := _BELOW.fullmatch(part):
        return [(None, value(found[1]) - 1)]
    return None


def spans_of(row: TableRow) -> list[Range]:
    return [(low, high) for low, high in row["ranges"]]


def read_zero_as_top(rows: Sequence[Sequence[Range]], totals: Sequence[int]) -> list[list[Range]]:
    """Ten-sided dice show 0 for 10, 100 or 1,000. So a row that starts at 0 has the top total, if no other has."""
    top = totals[-1]
    has_top = any((low or 0) <= top <= (top if high is None else high) for row in rows for low, high in row)
    if totals[0] != 1 or top not in (10, 100, 1000) or has_top:
        return [list(row) for row in rows]

    def turned(low: int | None, high: int | None) -> list[Range]:
        return [(low, high)] if low != 0 else [(1, high), (top, top)] if high else [(top, top)]

    return [[part for span in row for part in turned(*span)] for row in rows]


def counts_from_zero(spans: Sequence[Range], totals: Sequence[int]) -> bool:
    """Whether rows run from 0 to 5 where a die gives 1 to 6."""
    ends = {end for span in spans for end in span}
    known = [end for end in ends if end is not None]
    return totals[0] == 1 < totals[-1] and None not in ends and (min(known), max(known)) == (0, totals[-1] - 1)


def print_key(key: str) -> str:
    """The key as it was typed, but with a book's dash between two numbers and its minus sign before one."""
    text = re.sub(r"(?<=[0-9])\s*(?:[-‐‑‒–—―−]|\.\.)\s*(?=[-−+]?[0-9])", "–", key)
    text = re.sub(r"(?<![0-9])-(?=[0-9])", "−", text)
    return re.sub(r",(?=[0-9]{1,2}\b)", ", ", re.sub(r"–(?=−)", " to ", text))


def print_totals(totals: Iterable[int], limit: int = 12) -> str:
    """`1–3, 7, 9–10`."""
    runs: list[list[int]] = []
    for total in sorted(totals):
        if runs and runs[-1][1] == total - 1:
            runs[-1][1] = total
        else:
            runs.append([total, total])
    shown = [print_range((low, high)) for low, high in runs[:limit]]
    return ", ".join(shown) + (f" and {len(runs) - limit} more" if len(runs) > limit else "")


def print_range(span: Range) -> str:
    low, high = span
    if low is None or high is None:
        return f"{high} or less" if low is None else f"{low}+"
    return print_key(str(low) if low == high else f"{low}-{high}")
