"""Lays an amendment over what it amends, key by key, before either is read as a shape."""

from contextlib import suppress

from rulebinder.loading.entries.fights import names_as_keys
from rulebinder.loading.kinds import KINDS
from rulebinder.loading.report import Misread, Report, shortened
from rulebinder.loading.shapes.base import Shape
from rulebinder.loading.shapes.row_keys import read_key
from rulebinder.loading.shapes.scalars import says_yes
from rulebinder.loading.yaml_files.tree import Keyed, Node, keyed_like, under, without
from rulebinder.problems import Located, placed, suggest

VERBS = ("amend", "replace", "remove")
_SHORTHANDS = {
    **{kind.key: kind.shape.shorthand for kind in KINDS},
    "items": "text",
    "inputs": "default",
    "options": "default",
    "let": "formula",
    "lines": "text",
    "outcomes": "when",
    "fields": "type",
    "sections": "steps",
    "track": "default",
    "conditions": "ends",
    "foes": "count",
}
"""What a bare value means among the members of each key, so that it can amend a spelt-out one, and the reverse."""
_RIVALS = {
    "result": ["outcomes"],
    "outcomes": ["result"],
    "cases": ["formula"],
    "formula": ["cases", "by"],
    "out-of": ["boxes"],
    "boxes": ["out-of"],
}


def amended(base: Node, change: Node, report: Report, within: str = "") -> Node:
    """Mappings are merged; anything else is replaced. `within` is the key that both are members of."""
    if says_yes(change, "replace"):
        return without(change, "replace")
    if (shorthand := _SHORTHANDS.get(within)) and Shape.is_spelt_out(base) != Shape.is_spelt_out(change):
        base, change = _spelt_out(base, shorthand), _spelt_out(change, shorthand)
    if not (Shape.is_spelt_out(base) and Shape.is_spelt_out(change)):
        return change
    if within in ("fights", "encounters"):
        base, change = _with_parts_spelt_out(base, within), _with_parts_spelt_out(change, within)
    if within == "tables":
        base = _with_cells_by_column(base, change)
    return _merged(base, change, report, "")


def _with_parts_spelt_out(entry: Keyed, within: str) -> Keyed:
    """So that one condition or foe can be added to a list of names, and a key to an `order` that is only a roll."""
    parts: dict[Located, Node] = dict(entry)
    for key, value in entry.items():
        if key == ("conditions" if within == "fights" else "foes") and isinstance(value, list):
            with suppress(Misread):  # Reading it as a shape reports this.
                parts[key] = names_as_keys(value)
        elif key == "order" and isinstance(value, str) and value:
            parts[key] = _spelt_out(value, "roll")
    return keyed_like(entry, parts)


def _with_cells_by_column(table: Keyed, change: Keyed) -> Keyed:
    """So that `{column: cell}` can amend one cell of a row that was written as a list."""
    rows, columns, new_rows = table.get_value("rows"), table.get_value("columns"), change.get_value("rows")
    if not (isinstance(rows, Keyed) and isinstance(columns, list) and isinstance(new_rows, Keyed)):
        return table
    amended_by_column = {_meaning(key, "rows") for key, row in new_rows.items() if Shape.is_spelt_out(row)}
    keyed = keyed_like(rows, rows)
    for key, row in rows.items():
        if _meaning(key, "rows") in amended_by_column and isinstance(row, list) and len(row) == len(columns):
            keyed[key] = keyed_like(
                row, ((name, cell) for name, cell in zip(columns, row, strict=True) if isinstance(name, Located))
            )
    return keyed_like(table, {**table, table.key("rows"): keyed})


def _spelt_out(node: Node, shorthand: str) -> Node:
    if Shape.is_spelt_out(node):
        return node
    key = "options" if isinstance(node, list) and shorthand in ("default", "type") else shorthand
    return keyed_like(node, {placed(key, node): node})


def _merged(base: Keyed, change: Keyed, report: Report, own_key: str) -> Keyed:
    """A new key goes just before the next inherited key that the amendment names, so order can be controlled."""
    spelling = {_meaning(key, own_key): key for key in base}
    values: dict[Located, Node] = dict(base)
    before: dict[str, list[Located]] = {}
    waiting: list[Located] = []
    for key, value in change.items():
        if key == "amend":
            continue
        old = spelling.get(_meaning(key, own_key))
        if says_yes(value, "remove"):
            if old is None:
                report.error(key, f"there is no `{shortened(key)}` to remove", suggest(key, base, "remove this line"))
            else:
                values.pop(old, None)  # Two spellings of a row's key may both remove it.
        elif old is None:
            if says_yes(value, "amend"):
                report.error(key, f"there is no `{shortened(key)}` to amend", suggest(key, base, "remove `amend`"))
            values[key] = value
            waiting.append(key)
            for rival in _RIVALS.get(key, ()) if own_key == "" else ():
                if rival not in change:
                    values.pop(Located(rival), None)
        else:
            values[old] = _amended_member(base[old], value, report, old, own_key)
            before[old], waiting = waiting, []
    order = [*(key for old in base for key in (*before.get(old, ()), old)), *waiting]
    if own_key == "outcomes":
        order.sort(key=lambda key: _is_otherwise(values.get(key)))
    elif own_key == "rows" and all(read_key(str(key), True) for key in order):
        order.sort(key=_lowest)
    return keyed_like(change, ((key, values[key]) for key in order if key in values))


def _amended_member(base: Node, change: Node, report: Report, key: str, within: str) -> Node:
    if within == "" and Shape.is_spelt_out(base) and Shape.is_spelt_out(change) and not says_yes(change, "replace"):
        return _merged(base, change, report, key)
    return amended(base, change, report, within)


def _meaning(key: Located, within: str) -> object:
    """`1-3` and `01–03` are the same row."""
    return (read_key(str(key), True) or key) if within == "rows" else key


def _lowest(key: Located) -> float:
    low = (read_key(str(key), True) or ((0, 0),))[-1][0]
    return float("-inf") if low is None else low


def _is_otherwise(outcome: Node | None) -> bool:
    return (under(outcome, "when") or outcome) == "otherwise"
