"""The one family of errors that the core raises for a fault in what a user wrote."""

from collections.abc import Iterable
from typing import Literal, NotRequired, TypeAlias, TypedDict

Code: TypeAlias = Literal["error", "too-large", "exhausted", "outdated", "bad-character", "newer-format"]


class RuleError(Exception):
    """What is wrong and how to fix it. `source` is the text at fault, and `column` counts from 1 within it."""

    code: Code = "error"

    def __init__(self, message: str, fix: str = "", source: str | None = None, column: int | None = None) -> None:
        super().__init__(f"{message}; {fix}" if fix else message)
        self.message = message
        self.fix = fix
        self.source = source
        self.column = column

    def within(self, source: str) -> "RuleError":
        """Blame this text, unless one further in is blamed already."""
        if self.source is None:
            self.source = source
        return self


class Doubt(RuleError):
    """A fault that a check only warns of, because the game still runs with it."""


class TooLarge(RuleError):
    """Beyond one of the stated limits."""

    code = "too-large"


class Exhausted(RuleError):
    """Every row of a table has been drawn."""

    code = "exhausted"


class Outdated(RuleError):
    """A procedure was rewritten while a run of it was saved."""

    code = "outdated"


class Shortfall(TypedDict):
    """The dice to roll next."""

    label: str
    count: int
    sides: int | str
    faces: NotRequired[list[int]]


class NeedsDice(RuleError):
    """The given faces ran out."""

    def __init__(self, message: str, fix: str, needs: Shortfall) -> None:
        super().__init__(message, fix)
        self.needs = needs


def nearest(word: str, known: Iterable[str]) -> str | None:
    """The known word that `word` is most likely a misspelling of."""
    from difflib import get_close_matches  # Slow to import, and most runs have no fault.

    by_folded = {name.casefold(): name for name in known}
    if len(by_folded) > 100:
        # Comparing takes long, and a slip seldom changes both ends of a word or much of its length.
        ends = word[:2].casefold(), word[-3:].casefold()
        by_folded = {
            folded: name
            for folded, name in by_folded.items()
            if abs(len(folded) - len(word)) <= 2 and (folded.startswith(ends[0]) or folded.endswith(ends[1]))
        }
    matches = get_close_matches(word[:100].casefold(), by_folded, n=1, cutoff=0.65)
    return by_folded[matches[0]] if matches else None


def suggest(word: str, known: Iterable[str], otherwise: str = "") -> str:
    """The fix for an unknown word: the nearest known one, or else `otherwise`, or else the choices."""
    names = [name for name in known if not name.startswith("_")]
    if match := nearest(word, names):
        return f"did you mean `{match}`?"
    if otherwise or not names:
        return otherwise
    return f"use one of: {', '.join(names[:20])}{', …' if len(names) > 20 else ''}"
