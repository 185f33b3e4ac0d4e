"""Chances and amounts as readers see them."""

from fractions import Fraction

_LEADING = ("$", "£", "¥")
"""The euro's sign follows the number in most of the languages that use it."""


def with_unit(amount: str, unit: str, space: str = " ") -> str:
    """`5 gp`, but `$5` and `−$5`."""
    digits = amount.lstrip("-−+")
    return f"{amount.removesuffix(digits)}{unit}{digits}" if unit in _LEADING else f"{amount}{space}{unit}"


def percent(chance: float | Fraction, places: int = 1, *, padded: bool = False) -> str:
    """Only the impossible reads as 0% and only the certain as 100%. `padded` keeps the zeros that line a column up."""
    scale = 10**places
    # Halves go up, as they do in the browser and in books; Python's own rounding would send 31.25 down.
    exact = Fraction(repr(chance)) if isinstance(chance, float) else chance  # the float 0.0045 is just below a half
    steps = int(exact * 100 * scale + Fraction(1, 2))
    if chance > 0 and steps == 0:
        return f"<{1 / scale:g}%"
    if chance < 1 and steps == 100 * scale:
        return f">{100 - 1 / scale:g}%"
    return f"{steps / scale:.{places}f}%" if padded else f"{steps / scale:g}%"
