"""Values with whole-number weights, and the ways to combine them."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from math import lcm
from typing import Generic, TypeVar

from rulebinder_core.language.open_ended import Undecided
from rulebinder_core.language.values import Thing, Value
from rulebinder_core.odds.meter import Meter, weighty

T = TypeVar("T")
U = TypeVar("U")
V = TypeVar("V")
Out = TypeVar("Out", covariant=True)


@dataclass(eq=False, slots=True)
class Chances(Generic[Out]):
    """Each value comes up `weight` times in `total`. Whatever the weights fall short by lies beyond a cut-off."""

    weights: Mapping[Out, int]
    total: int

    @property
    def mass(self) -> int:
        return sum(self.weights.values())

    def mapped(self, change: Callable[[Out], T]) -> "Chances[T]":
        weights: dict[T, int] = {}
        for value, weight in self.weights.items():
            try:
                changed = change(value)
            except Undecided:
                continue
            weights[changed] = weights.get(changed, 0) + weight
        return Chances(weights, self.total)

    def then(self, follow: "Callable[[Out], Chances[T]]", meter: Meter) -> "Chances[T]":
        """Each value leads on to chances of its own."""
        meter.spend(4 * len(self.weights))
        parts = []
        for value, weight in self.weights.items():
            try:
                parts.append((weight, follow(value)))
            except Undecided:
                continue
        return parts[0][1] if self.total == 1 and parts else mixed(parts, self.total, meter)


@dataclass(eq=False)
class Unrolled(Thing):
    """Stands for a name that is read in one place only: it can be rolled there, and need not multiply the states."""

    chances: Chances[Value]


def certain(value: T) -> Chances[T]:
    return Chances({value: 1}, 1)


def of_fractions(chances: Mapping[T, Fraction]) -> Chances[T]:
    total = lcm(*(chance.denominator for chance in chances.values()))
    return Chances({value: int(chance * total) for value, chance in chances.items()}, total)


def mixed(parts: list[tuple[int, Chances[T]]], total: int, meter: Meter) -> Chances[T]:
    """Each part is entered `weight` times in `total`."""
    scale = lcm(*{chances.total for _, chances in parts})
    bits = (total * scale).bit_length()
    meter.hold(0, bits)
    meter.spend(weighty(sum(len(chances.weights) for _, chances in parts), bits))
    weights: dict[T, int] = {}
    for entered, chances in parts:
        factor = entered * (scale // chances.total)
        for value, weight in chances.weights.items():
            weights[value] = weights.get(value, 0) + factor * weight
    meter.hold(len(weights))
    return Chances(weights, total * scale)


def paired(left: Chances[U], right: Chances[V], join: Callable[[U, V], T], meter: Meter, cost: int = 5) -> Chances[T]:
    """Two independent values, joined. `cost` is the work of one join."""
    total = left.total * right.total
    meter.hold(0, total.bit_length())
    meter.spend(weighty(cost * len(left.weights) * len(right.weights), total.bit_length()))
    weights: dict[T, int] = {}
    for first, first_weight in left.weights.items():
        for second, second_weight in right.weights.items():
            try:
                value = join(first, second)
            except Undecided:
                continue
            weights[value] = weights.get(value, 0) + first_weight * second_weight
        meter.hold(len(weights))
    return Chances(weights, total)


def together(parts: Iterable[Chances[T]], meter: Meter) -> Chances[tuple[T, ...]]:
    """Independent values, as tuples."""
    found: Chances[tuple[T, ...]] = certain(())
    for part in parts:
        found = paired(found, part, lambda values, value: (*values, value), meter, cost=3)
    return found
