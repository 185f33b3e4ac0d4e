"""Flattens Homebrewery's tables, with headers of several rows and cells that span rows (`^|`) and columns (`||`)."""

import re
from itertools import groupby

from rulebinder.exchange.reading.markdown.dialects.lines import Dropped, Layout, prose_lines, quote_of

_RULE_CELL = re.compile(r" *(:?)-+(?: *[0-9]+% *+-*)?(:?) *")
_WIDEST_GROUP = 3


def flatten_tables(lines: list[str], dropped: Dropped) -> None:
    rows = [index for index in prose_lines(lines) if "|" in lines[index]]
    for _, run in groupby(enumerate(rows), lambda pair: (pair[1] - pair[0], quote_of(lines[pair[1]]).count(">"))):
        indexes = [index for _, index in run]
        quote = quote_of(lines[indexes[0]])
        texts = [lines[index].removeprefix(quote_of(lines[index])).strip() for index in indexes]
        for index, text in zip(indexes, _flattened(texts), strict=False):
            if re.search(r"-[0-9]+%-", lines[index]):
                dropped.add(Layout("the widths of columns", "a table fits the reader's screen"), index + 1)
            lines[index] = f"{quote} {text}".strip()


def _flattened(texts: list[str]) -> list[str]:
    """As many lines as it is given, or none if they are no table."""
    rows = [re.split(r"(?<!\\)\|", re.sub(r"^\||(?<!\\)\|$", "", text)) for text in texts]
    rule = next((at for at, row in enumerate(rows) if at and all(map(_RULE_CELL.fullmatch, row))), None)
    if rule is None:
        return []
    start = next((at for at in range(rule) if texts[at].startswith("|")), rule - 1)
    width = max(map(len, rows[start:rule]))
    headings, notes = _headings([row + [" "] * (width - len(row)) for row in rows[start:rule]])
    marks = [_RULE_CELL.sub(r"\1---\2", cell) for cell in rows[rule]] + ["---"] * width
    spare = [""] * (rule - start - 1)
    spare[-1:] = [" ".join(notes)] * bool(spare)
    table = [headings, marks[:width], *_filled_down(rows[rule + 1 :])]
    return [*texts[:start], *spare, *(f"| {' | '.join(row)} |" for row in table)]


def _headings(rows: list[list[str]]) -> tuple[list[str], list[str]]:
    """A heading over a few columns is put before each. One over many would crowd them, so it becomes a note."""
    names = [_unmarked(cell) for cell in rows[-1]]
    notes = []
    for row in reversed(rows[:-1]):
        starts = [index for index, cell in enumerate(row) if cell or not index]
        for start, end in zip(starts, [*starts[1:], len(row)], strict=True):
            above = _unmarked(row[start]).strip("—–- ")
            if above and end - start > _WIDEST_GROUP:
                notes.append(f"*{above.strip('*')}: {names[start]} to {names[end - 1]}.*")
            elif above:
                joint = ": " if end - start > 1 else " "
                names[start:end] = [joint.join(filter(None, [above, name])) for name in names[start:end]]
    return names, notes


def _filled_down(rows: list[list[str]]) -> list[list[str]]:
    """A cell that spans rows gives its words to each of them, as a spreadsheet's merged cell does."""
    spans: list[list[list[str]]] = []
    for row in rows:
        above = spans[-1] if spans else []
        spans.append([above[at] if cell.endswith("^") and at < len(above) else [] for at, cell in enumerate(row)])
        for words, cell in zip(spans[-1], row, strict=True):
            words += filter(None, [_unmarked(cell)])
    return [[" ".join(words) for words in row] for row in spans]


def _unmarked(cell: str) -> str:
    return cell.removesuffix("^").strip()
