"""Tables: rows by key, as a plain list or weighted; cells alone, in a list or by column."""

import re
from collections.abc import Sequence
from functools import partial
from typing import Annotated, Literal

from pydantic import Field
from typing_extensions import TypedDict

from rulebinder.loading.checking import coverage
from rulebinder.loading.checking.totals import die_with, totals_of
from rulebinder.loading.entries.inputs import Inputs, bundle_inputs
from rulebinder.loading.entries.passages import passage
from rulebinder.loading.entries.two_way import add_across
from rulebinder.loading.report import Misread, shortened
from rulebinder.loading.scope import Scope
from rulebinder.loading.shapes.base import EntryShape, Shape
from rulebinder.loading.shapes.row_keys import is_percentile, print_key, print_range, read_key
from rulebinder.loading.shapes.scalars import (
    Formula,
    Text,
    Words,
    YesNo,
    one_of,
    read_text,
    read_whole,
    refuse_cut_list,
    typed,
)
from rulebinder.loading.yaml_files.tree import Keyed, Listed, Node, is_blank, keyed_like, quoted
from rulebinder.problems import Abridged, Located, nearest, placed
from rulebinder.wording import counted
from rulebinder_core import limits
from rulebinder_core.bundle.basics import Passage
from rulebinder_core.bundle.entries import Table, TableRow
from rulebinder_core.rules import Game

_ONE_MARK = re.compile(r"\[\[(?:[^][]|\[[^][]*\])*\]\]")
_ONLY_COLUMN = "Result"
COLUMN_LIMIT = 100


class _Rolled(TypedDict, total=False, closed=True):
    """In a bundle, a plain list's `roll` comes before its `heading`."""

    roll: str


def _read_rows(node: Node) -> Keyed | Listed:
    if isinstance(node, str) or not node:
        raise Misread(node, "a table needs rows", "write each on an indented line, as `1-3: Rain` or as `- Rain`")
    return node


class TableShape(EntryShape):
    """A table to roll on. One whose rows have keys but which has no `roll` is for formulas to look things up in."""

    roll: Formula | None = Field(None, description="The dice, or a formula. A plain list of rows needs none.")
    columns: Words | None = Field(None, description="The headings, if a row has more than one cell.")
    rows: Annotated[Keyed | Listed, *typed(_read_rows, "rows", type=["object", "array"])] = Field(
        description="`key: cell`, where a key is a number, a range or a word; or a plain list. Several cells are "
        "written `[a, b]` or `{column: a}`. In a list, `{weight: 3, text: Rain}` counts three times."
    )
    heading: Text | None = Field(None, description="The heading above the keys. Without it, the dice.")
    inputs: Inputs | None = Field(None, description="What the player sets, for `roll` to use.")
    overlaps: YesNo = Field(False, description="Rows may share a number, and a roll gives every row that matches.")
    each: Annotated[Literal["row", "column"], *one_of("row", "column")] = Field(
        "row", description="With `column`, the dice are rolled once for each column."
    )
    across: Formula | None = Field(
        None, description="Makes it two-way: the dice, table or name that picks the column. A new name is a choice."
    )
    repeats: YesNo = Field(True, description="With `no`, a row comes up again only when all the others have.")


def has_dice(keys: object) -> bool:
    """Of a table that has not been checked yet. A plain list of rows is given a die that fits."""
    return isinstance(keys, dict) and ("roll" in keys or isinstance(keys.get("rows"), list))


def bundle_table(entry_id: Located, shape: TableShape, scope: Scope) -> Table:
    columns: list[str] = list(shape.columns or _infer_columns(shape.rows))
    if len(columns) > COLUMN_LIMIT:
        raise Misread(entry_id, f"a table may have at most {COLUMN_LIMIT} columns", "split it")
    inputs = bundle_inputs(shape.inputs, scope)
    if len({column.casefold() for column in columns}) < len(columns):
        scope.report.error(columns[-1], "two columns have the same heading", "rename one")
    reader, roll, rolled = _RowReader(columns, scope), shape.roll, _Rolled()
    if isinstance(shape.rows, Listed):
        refuse_cut_list(shape.rows)
        rows, size = _list_rows(shape.rows, reader)
        rolled["roll"] = roll = roll or placed(die_with(size), entry_id)
    else:
        rows = _keyed_rows(shape.rows, roll, reader)
    table: Table = {
        "id": entry_id,
        "kind": "table",
        **shape.head(entry_id),
        "inputs": inputs,
        "columns": columns,
        "rows": rows,
        **rolled,
        "heading": shape.heading or _heading(roll),
    }
    if roll:
        table["roll"] = roll
    if isinstance(shape.rows, Listed):
        if shape.roll:
            scope.later.append(partial(_number_rows, rows, shape.roll, entry_id, scope))
    elif reader.keys_are_sound:
        scope.later.append(partial(coverage.check_rows, table, entry_id, scope))
    _drop_secret_columns(columns, rows)
    if shape.overlaps:
        table["overlaps"] = True
    if shape.each == "column":
        if not roll:
            scope.report.error(entry_id, "`each: column` needs dice to roll", "add a `roll`, or remove `each`")
        elif not shape.repeats:
            scope.report.error(entry_id, "a table with `each: column` has no whole rows to use up", "remove `repeats`")
        elif len(columns) > 1:
            table["each"] = "column"
    if not shape.repeats:
        table["repeats"] = False
    if shape.across:
        add_across(table, shape.across, entry_id, scope)
    return table


def _drop_secret_columns(columns: list[str], rows: list[TableRow]) -> None:
    """One that held nothing but secret passages would still show its heading."""
    for index in reversed(range(len(columns))):
        texts = [row["cells"][index]["markdown"] for row in rows]
        if len(columns) > 1 and not any(texts) and any(isinstance(text, Abridged) for text in texts):
            del columns[index]
            for row in rows:
                del row["cells"][index]


def _heading(roll: str | None) -> str:
    if roll is None:
        return ""
    return roll if len(roll) <= 16 and not re.search(r"[A-Za-z_]{3}", roll) else "Roll"


def _infer_columns(rows: Keyed | Listed) -> Sequence[str]:
    """Cells that are keyed by column name their columns themselves. `- Hit: 5 damage` in a list of texts does not."""
    is_list = isinstance(rows, Listed)
    values = list(rows.values() if isinstance(rows, Keyed) else rows)
    keyed = [row for row in values if Shape.is_spelt_out(row)]
    keys = list(dict.fromkeys(key for row in keyed for key in row if not (is_list and key == "weight")))
    is_text = all(len(row) == 1 for row in keyed) and (
        len(keyed) < len(values) or len(keys) > 1 or "[[" in "".join(keys)
    )
    return [_ONLY_COLUMN] if is_text or set(keys) <= {"text", "result"} else keys


class _RowReader:
    def __init__(self, columns: list[str], scope: Scope) -> None:
        self.columns, self.scope = columns, scope
        self.positions = {_column_key(column): index for index, column in enumerate(columns)}
        self.keys_are_sound = True

    def cells(self, node: Node) -> list[Passage]:
        try:
            texts = self._texts(node)
        except Misread as fault:
            self.scope.report.add(fault.problem)
            texts = []
        texts += [placed("", node)] * (len(self.columns) - len(texts))
        return [passage(text, self.scope, is_cell=True) for text in texts]

    def _texts(self, node: Node) -> list[Located]:
        if isinstance(node, Listed) and not _ONE_MARK.fullmatch(node.source):
            return self._listed(node)
        if Shape.is_spelt_out(node):
            return self._by_column(node)
        return [read_text(node)]

    def _listed(self, node: Listed) -> list[Located]:
        refuse_cut_list(node)
        if len(node) == len(self.columns):
            return [read_text(cell) for cell in node]
        count = len(self.columns)
        message = f"this row has {counted(len(node), 'cell')}, but the table has {counted(count, 'column')}"
        if len(node) < count:
            raise Misread(node, message, 'write "" for a cell that is empty')
        if count == 1:
            text = quoted(shortened(node.source[1:-1], 200)) if node.source else "one text"
            raise Misread(node, message, f"name the headings under `columns:`, or write the cell as {text}")
        mended = [*map(read_text, node[: count - 1]), quoted(", ".join(map(read_text, node[count - 1 :])))]
        raise Misread(node, message, f"quote any cell that has a comma, as in [{shortened(', '.join(mended), 200)}]")

    def _by_column(self, node: Keyed) -> list[Located]:
        texts = [placed("", node)] * len(self.columns)
        for key, value in node.items():
            position = self.positions.get(_column_key(key), 0 if key in ("text", "result") else None)
            if position is None:
                if meant := nearest(key, self.columns):
                    raise Misread(key, f"there is no column `{shortened(key)}`", f"did you mean `{meant}`?")
                if len(node) == 1 and isinstance(value, str):
                    read_text(keyed_like(node, node))  # Refuses it as a text with a colon, and says how to quote it.
                raise Misread(key, f"there is no column `{shortened(key)}`", "add it to `columns:`")
            texts[position] = read_text(value)
        return texts


def _column_key(heading: str) -> str:
    return re.sub(r"[-_\s]+", " ", heading).casefold()


def _list_rows(nodes: Listed, reader: _RowReader) -> tuple[list[TableRow], int]:
    """The rows, with equal neighbours merged, and the number of faces that they cover."""
    rows: list[TableRow] = []
    size = 0
    for node in nodes:
        weight = 1
        if isinstance(node, Keyed) and "weight" in node and "weight" not in reader.positions:
            node = keyed_like(node, node)
            written = node.pop(Located("weight"))
            weight = read_whole(written)
            if weight < 1:
                raise Misread(written, "a weight must be 1 or more", "raise it, or remove the row")
        if is_blank(node):
            reader.scope.report.error(node, "this row is empty", "write it after the dash, or remove the dash")
        cells = reader.cells(node)
        low, size = size + 1, size + weight
        if rows and rows[-1]["cells"] == cells:
            low = rows.pop()["ranges"][0][0] or 1
        rows.append({"key": placed(print_range((low, size)), node), "ranges": [[low, size]], "cells": cells})
    if size > limits.SIDES:
        raise Misread(nodes, f"the weights add up to more than {limits.SIDES:,}", "use smaller ones")
    return rows, size


def _number_rows(rows: list[TableRow], roll: Located, entry_id: Located, scope: Scope, game: Game) -> None:
    """A plain list under a `roll` takes that roll's totals, in order."""
    totals = totals_of(roll)
    if not totals or "!" in roll:
        return
    size = rows[-1]["ranges"][0][1]
    if size != len(totals):
        message = f"`{roll}` has {len(totals)} results, but `{entry_id}` lists {size}"
        scope.report.error(
            roll, message, "make them match, give each row a key, or remove `roll` to get a die that fits"
        )
        return
    for row in rows:
        low, high = (totals[position - 1] for position in row["ranges"][0] if position)
        row["key"], row["ranges"] = placed(print_range((low, high)), row["key"]), [[low, high]]


def _keyed_rows(nodes: Keyed, roll: str | None, reader: _RowReader) -> list[TableRow]:
    percentile = bool(roll and is_percentile(roll))
    rows: list[TableRow] = []
    for key, node in nodes.items():
        ranges = read_key(str(key), percentile, not roll)
        for low, high in ranges or ():
            if low is not None and high is not None and low > high:
                reader.scope.report.error(key, f"the range `{key}` runs backwards", f"write `{high}-{low}`")
                reader.keys_are_sound = False
        shown = key if ranges is None or key.isdigit() else placed(print_key(key), key)
        rows.append({"key": shown, "ranges": [list(span) for span in ranges or ()], "cells": reader.cells(node)})
    return rows
