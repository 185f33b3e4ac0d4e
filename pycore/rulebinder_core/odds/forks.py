"""Dice that fall in another way on each run of the roller, until they have fallen in every way."""

from collections.abc import Sequence
from fractions import Fraction
from typing import TypeVar

from rulebinder_core.language.dice import Faces
from rulebinder_core.language.open_ended import Undecided
from rulebinder_core.language.values import Value
from rulebinder_core.rolling import Dice

T = TypeVar("T")


class Forks(Dice):
    """Takes one way at each fork, and the next way on the next run, as an odometer turns.

    Which forks come later may depend on the ways taken earlier. This run comes up `weight` times in `total`.
    """

    def __init__(self) -> None:
        self._path: list[list[int]] = []
        """At each fork, the way taken and the number of ways."""
        self.passed = 0
        """How many forks this run has come to."""
        self.weight = self.total = 1

    def _way(self, ways: int, total: int) -> int:
        if self.passed == len(self._path):
            self._path.append([0, ways])
        self.passed += 1
        self.total *= total
        return self._path[self.passed - 1][0]

    def take(self, ways: Sequence[tuple[T, int]], total: int) -> T:
        if not ways:
            raise Undecided
        value, weight = ways[self._way(len(ways), total)]
        self.weight *= weight
        return value

    def throw(self, faces: Faces, count: int) -> list[int]:
        sides = len(faces.values)
        return [faces.values[self._way(sides, sides)] for _ in range(count)]

    def pick(self, totals: dict[Value, int]) -> Value:
        return self.take(list(totals.items()), sum(totals.values()))

    @property
    def share_done(self) -> Fraction:
        """Of all the runs, if every way leads to as many as any other."""
        share = Fraction(1)
        for taken, ways in reversed(self._path):
            share = (taken + share) / ways
        return share

    def turn(self) -> bool:
        """False once every way has been taken."""
        self.passed, self.weight, self.total = 0, 1, 1
        while self._path and self._path[-1][0] + 1 == self._path[-1][1]:
            self._path.pop()
        if self._path:
            self._path[-1][0] += 1
        return bool(self._path)
