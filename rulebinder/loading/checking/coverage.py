"""Checks a table's rows against what its roll can give: gaps, overlaps, and rows that never come up."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from math import inf

from rulebinder.loading.checking.totals import totals_of
from rulebinder.loading.report import shortened
from rulebinder.loading.scope import Scope
from rulebinder.loading.shapes.row_keys import counts_from_zero, print_range, print_totals, read_zero_as_top, spans_of
from rulebinder.problems import Located, line_of, suggest
from rulebinder_core.bundle.entries import Table, TableRow
from rulebinder_core.bundle.game import Entry
from rulebinder_core.bundle.steps import PLAIN_ENDING
from rulebinder_core.errors import RuleError
from rulebinder_core.language import parse, tree
from rulebinder_core.language.locales import with_plain_dice
from rulebinder_core.rules import Game
from rulebinder_core.rules.formula_faults import held_by
from rulebinder_core.rules.kinds import definition_of

Span = tuple[float, float, str]


def check_rows(table: Table, entry_id: Located, scope: Scope, game: Game) -> None:
    roll = table.get("roll")
    totals = totals_of(roll) if roll else ()
    if totals:
        keys = read_zero_as_top([spans_of(row) for row in table["rows"]], totals)
        for row, ranges in zip(table["rows"], keys, strict=True):
            row["ranges"] = [list(span) for span in ranges]
    spans = sorted(
        (-inf if low is None else low, inf if high is None else high, row["key"])
        for row in table["rows"]
        for low, high in row["ranges"]
    )
    if not table.get("overlaps"):
        _check_overlaps(spans, scope)
    if roll is None:
        return
    words = [row["key"] for row in table["rows"] if not row["ranges"]]
    if not totals:
        _check_computed_roll(roll, spans, words, entry_id, scope, game)
        return
    for word in words:
        scope.report.error(
            word, f"`{shortened(word)}` is not a number or a range", "write it like 4, 1-3, 10+ or 6 or less"
        )
    if not words and counts_from_zero([span for ranges in keys for span in ranges], totals) and "!" not in roll:
        message = f"`{entry_id}` has no row for {totals[-1]}, and its rows count from 0"
        scope.report.error(roll, message, f"write `roll: {roll} - 1`, or number them from 1")
    elif not words:
        _check_gaps(spans, totals, entry_id, scope, ends_too="!" not in roll)
        _warn_of_dead_rows(table["rows"], totals, roll, scope)


def _check_overlaps(spans: list[Span], scope: Scope) -> None:
    reach, owner = -inf, None
    for low, high, key in spans:
        if owner is not None and low <= reach and key is not owner:
            shared = print_range(
                (None if low == -inf else int(low), None if min(high, reach) == inf else int(min(high, reach)))
            )
            first, second = sorted((owner, key), key=line_of)
            message = f"{shared} is in both `{second}` and `{first}` on line {line_of(first)}"
            scope.report.error(second, message, "change one, or add `overlaps: yes` to get both rows")
        if owner is None or high > reach:
            reach, owner = high, key


def _holes(spans: list[Span]) -> list[Span]:
    """The stretches that no row covers, each with the row after it or, at the top, the last row."""
    holes, reach, last = [], -inf, spans[0][2]
    for low, high, key in spans:
        if low > reach + 1:
            holes.append((reach + 1, low - 1, key))
        if high > reach:
            reach, last = high, key
    return holes if reach == inf else [*holes, (reach + 1, inf, last)]


def _check_gaps(spans: list[Span], totals: Sequence[int], entry_id: str, scope: Scope, *, ends_too: bool) -> None:
    for low, high, key in _holes(spans):
        missing = totals[bisect_left(totals, low) : bisect_right(totals, high)]
        if missing and (ends_too or -inf < low <= high < inf):
            shown = print_range((missing[0], missing[-1])) if len(missing) > 1000 else print_totals(missing)
            scope.report.error(key, f"`{entry_id}` has no row for {shown}", "add one, or widen a neighbouring row")


def _warn_of_dead_rows(rows: list[TableRow], totals: Sequence[int], roll: str, scope: Scope) -> None:
    def comes_up(low: int | None, high: int | None) -> bool:
        first = 0 if low is None else bisect_left(totals, low)
        return (high is None or totals[first] <= high) if first < len(totals) else "!" in roll

    for row in rows:
        if not any(comes_up(low, high) for low, high in row["ranges"]):
            message = f"the row `{row['key']}` cannot come up on an unmodified {roll}"
            fix = "correct it or, if a modifier is meant to reach it, add `inputs: {modifier: 0}` and `+ modifier`"
            scope.report.warn(row["key"], message, fix)


def _check_computed_roll(
    roll: str, spans: list[Span], words: list[str], entry_id: Located, scope: Scope, game: Game
) -> None:
    """The roll reads inputs or calls an entry, so only what lies between the rows, or its named outcomes, is known."""
    try:
        node = parse(roll)
    except RuleError:
        return
    called = held_by(game, node, {})
    if called and (outcomes := definition_of(called).outcomes()):
        _check_outcomes(outcomes, words, called, entry_id, scope)
    elif spans and not any(isinstance(part, tree.Chain) and "*" in part.operators for part in node.walk()):
        digits = re.search(r"(?i)\bd666?\b", with_plain_dice(roll))
        possible = totals_of(digits[0]) if digits else range(-(10**9), 10**9)
        _check_gaps(spans, possible, entry_id, scope, ends_too=False)


def _check_outcomes(outcomes: list[str], words: list[str], called: Entry, entry_id: Located, scope: Scope) -> None:
    left = {outcome.casefold(): outcome for outcome in outcomes}
    strays = [word for word in words if left.pop(word.casefold(), None) is None and word != "unfinished"]
    for word in strays:
        scope.report.error(
            word, f"`{called['id']}` never gives `{shortened(word)}`", suggest(word, left.values() or outcomes)
        )
    if called["kind"] == "procedure":
        left.pop(PLAIN_ENDING, None)
    if left and not strays:
        missing = ", ".join(f"`{outcome}`" for outcome in left.values())
        scope.report.error(entry_id, f"`{entry_id}` has no row for {missing}", "add a row for each outcome")
