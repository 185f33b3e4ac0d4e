"""Numbers as readers see them, on a page or in the terminal."""

from decimal import ROUND_HALF_UP, Decimal, localcontext
from fractions import Fraction

from rulebinder_core import wording
from rulebinder_core.language.locales import current

__all__ = ["counted", "decimal", "percent"]


def percent(chance: float | Fraction, places: int = 1, *, padded: bool = False) -> str:
    return current().marked(wording.percent(chance, places, padded=padded))


def decimal(number: float | Fraction) -> str:
    """Halves go away from zero, as they do in the browser."""
    with localcontext(rounding=ROUND_HALF_UP):
        text = f"{Decimal(str(float(number))):,.2f}".rstrip("0").rstrip(".")
    # The format `z` would do this, but needs a module that a browser's Python lacks.
    return current().marked("0" if text == "-0" else text.replace("-", "−"))


def counted(number: int, one: str, many: str = "") -> str:
    return f"{number:,} {one if number == 1 else many or f'{one}s'}"
