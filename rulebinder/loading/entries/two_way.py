"""`across`: what picks the column of a two-way table."""

import re
from dataclasses import replace
from functools import partial

from rulebinder.loading.checking import coverage
from rulebinder.loading.report import Misread, Report
from rulebinder.loading.scope import Scope
from rulebinder.loading.shapes import ids
from rulebinder.loading.shapes.row_keys import is_percentile, print_key, read_key
from rulebinder.problems import Located, placed, suggest
from rulebinder_core.bundle.entries import Table
from rulebinder_core.language import tree, try_parse
from rulebinder_core.language.values import formula_name
from rulebinder_core.rules import Game
from rulebinder_core.rules.formula_faults import held_by
from rulebinder_core.rules.rows import as_written, column_name
from rulebinder_core.rules.two_way import turned


def add_across(table: Table, across: Located, entry_id: Located, scope: Scope) -> None:
    if "roll" not in table or len(table["columns"]) < 2:
        raise Misread(across, "`across` picks a column of a table that is rolled", "give it a `roll` and `columns`")
    if "each" in table or "repeats" in table:
        raise Misread(across, "a two-way table gives one cell", "remove `each` and `repeats`")
    keys = [read_key(str(heading), is_percentile(across)) for heading in table["columns"]]
    table["columns"] = [
        placed(print_key(heading) if key else heading, heading)
        for heading, key in zip(table["columns"], keys, strict=True)
    ]
    if across in scope.absent and not _is_input(across, table):
        raise Misread(across, *scope.absent[across])
    rolls = scope.kinds.get(across) in ("table", "mechanic") and not _is_input(across, table)
    formula = placed(f"{formula_name(across)}()", across) if rolls else across
    table["across"] = {"roll": formula, "ranges": [[list(span) for span in key or ()] for key in keys]}
    scope.later.append(partial(_finish, table, entry_id, scope))


def _is_input(name: str, table: Table) -> bool:
    return any(formula_name(each["id"]) == formula_name(name) for each in table["inputs"])


def _finish(table: Table, entry_id: Located, scope: Scope, game: Game) -> None:
    """A name that stands for nothing else becomes a choice among the columns."""
    across = table["across"]["roll"]
    node = try_parse(across)
    if type(node) is tree.Name and not _is_input(across, table) and not game.has_option(node.name):
        label = ids.prettified(across.replace("_", "-"))
        table["inputs"].append({"id": across, "label": label, "type": "choice", "default": table["columns"][0]})
        table["inputs"][-1]["options"] = [{"name": heading} for heading in table["columns"]]
        return
    keys = turned(table)
    _check_numbers(keys, entry_id, scope, game)
    table["across"]["ranges"] = [row["ranges"] for row in keys["rows"]]
    called = held_by(game, node, {}) if node else None
    rows = called["rows"] if called and called["kind"] == "table" and not called.keys() & {"each", "across"} else []
    words = [
        as_written(row["cells"][0])
        for row in rows
        if all(isinstance(part, str) for part in row["cells"][0]["parts"]) and "number" not in row["cells"][0]
    ]
    for each in table["inputs"]:
        if formula_name(each["id"]) == across:
            words += [option["name"] for option in each.get("options", ()) if "value" not in option]
    headings = set(map(column_name, table["columns"]))
    for word in words:
        if column_name(word) not in headings:
            scope.report.error(
                across, f"`{entry_id}` has no column for “{word}”", suggest(word, table["columns"], "add one")
            )


def _check_numbers(keys: Table, entry_id: Located, scope: Scope, game: Game) -> None:
    """Gaps and overlaps among the headings are those of rows, under another name."""
    aside = replace(scope, report=Report())
    coverage.check_rows(keys, entry_id, aside, game)
    for problem in aside.report.problems:
        message, fix = (re.sub(r"\brow(?=s?\b)", "column", text) for text in (problem.message, problem.fix))
        fix = re.split(", or add `overlaps| or, if a modifier", fix)[0]  # Neither is of any use to a column.
        scope.report.add(replace(problem, message=message, fix=fix.replace("`roll:", "`across:")))
