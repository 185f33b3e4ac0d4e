"""What "Finish it for me" may touch: what is still to be chosen or spent, and nothing that is done."""

from collections.abc import Iterator
from contextlib import suppress

from rulebinder_core.characters.saved.record import within
from rulebinder_core.characters.sheet.parts import Budget, Totals, UnmetRule
from rulebinder_core.characters.sheet.rows import Field, Row, Sheet
from rulebinder_core.characters.sheet.unmet_rules import unmet_rules
from rulebinder_core.errors import RuleError
from rulebinder_core.language.open_ended import Exact
from rulebinder_core.language.values import exact_number, is_number


class Unfinished:
    """A character as it stood when the player asked."""

    def __init__(self, sheet: Sheet, may_reopen: bool) -> None:
        """`may_reopen`: a budget that is spent may be opened again, as when raising one score cheapens others, and a
        score that the player has not set may go below its default.
        """
        self._sheet = sheet
        found = unmet_rules(sheet.root, "build")
        to_do = [it.path for it in found if it.severity == "todo"]
        self._accepted = {it.key: it.extent for it in found if it.severity != "todo"}
        rows = list(sheet.root.with_inner())
        self._rows = {row.path for row in rows}
        self._designs = [
            row.path
            for row in rows
            if row.form.of and "builder" in row.form.of.spec and not any(within(path, row.path) for path in to_do)
        ]
        self._spent = {key: totals.limit for key, totals in self._budgets() if not totals.left and not may_reopen}
        self._open = {"name"}
        self._may_lower = may_reopen
        self._first_scores: dict[str, Exact] = {}

    def was_accepted(self, unmet: UnmetRule) -> bool:
        """Advice that the player has passed over, and rules that they have broken, are theirs to mend."""
        return unmet.key in self._accepted and unmet.is_within(self._accepted[unmet.key])

    def look_again(self) -> None:
        """One choice may open another, as a class opens its spells, or as a high score calls for its reason."""
        for unmet in unmet_rules(self._sheet.root, "build"):
            if unmet.severity != "warning" and not self.was_accepted(unmet):
                self._open |= self._would_settle(unmet)

    def _budget_of(self, unmet: UnmetRule) -> Budget | None:
        return next((it for it in self._sheet.find(unmet.path)[0].form.budgets.values() if it is unmet.of), None)

    def _would_settle(self, unmet: UnmetRule) -> set[str]:
        row, cells = self._sheet.find(unmet.path)[0], self._sheet.cells
        if (budget := self._budget_of(unmet)) is None:
            return {unmet.path} if unmet.severity == "todo" else cells.sources(unmet.cell)
        # What a budget is spent on, but not what sets its limit.
        cells.attempt(key := f"{row.prefix}{budget['id']}:spent-on", None, row.work_out, budget["spent"])
        return cells.sources(key)

    def is_open(self, row: Row, path: str) -> bool:
        if any(within(path, design) for design in self._designs):
            return False
        return path in self._open or row.path not in self._rows

    def floor(self, row: Row, field: Field, unmet: UnmetRule | None) -> Exact | None:
        """How low a change that is about to be made for this rule may take the field's score.

        A default that the player has seen and left is theirs too, so it is not lowered to pay for something else. A
        check may still call for that, as when everyone must have a weakness.
        """
        if (score := score_of(row, field)) is None:
            return None
        first = self._first_scores.setdefault(row.prefix + field.id, score)
        return None if self._may_lower or (unmet and not self._budget_of(unmet)) else min(first, score)

    def is_disturbed(self) -> bool:
        """Whether a budget that was spent to the last point is now spent otherwise."""
        return any(totals.left and totals.limit == self._spent.get(key) for key, totals in self._budgets())

    def _budgets(self) -> Iterator[tuple[str, Totals]]:
        root, cells = self._sheet.root, self._sheet.cells
        for budget in root.form.budgets.values():
            key = f"{budget['id']}:totals"
            if budget["stage"] == "build" and (totals := cells.attempt(key, None, _totals, root, budget)):
                yield budget["id"], totals


def score_of(row: Row, field: Field) -> Exact | None:
    with suppress(RuleError):
        if field.is_rating and is_number(value := row.value(field)):
            return exact_number(value)
    return None


def _totals(root: Row, budget: Budget) -> Totals | None:
    return root.budget(budget) if root.holds(budget.get("when")) else None
