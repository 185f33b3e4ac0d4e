"""The chances of a roll whose draws depend on each other: the roller plays it through in every way that it can go."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from fractions import Fraction
from typing import TypeVar

from rulebinder_core import limits
from rulebinder_core.language import tree
from rulebinder_core.language.modifiers import Modifier
from rulebinder_core.language.open_ended import Undecided
from rulebinder_core.language.things import Roll
from rulebinder_core.odds.chances import Chances, Unrolled, certain, of_fractions
from rulebinder_core.odds.decks import weigh
from rulebinder_core.odds.forks import Forks
from rulebinder_core.odds.meter import STEP, Meter, too_large
from rulebinder_core.odds.terms import roll_chances
from rulebinder_core.rolling import Evaluator
from rulebinder_core.rolling.terms import Group
from rulebinder_core.rolling.trace import DiceTrace
from rulebinder_core.rules.decks import WeighedPiles
from rulebinder_core.rules.targets import Target

T = TypeVar("T")
_RUN = 40
"""The work of one run, apart from its steps."""
_BETWEEN_FORECASTS = 1_000
"""So many runs tell whether the rest are hopeless, and spare a build the wait."""


class _Player(Evaluator):
    """A term of dice is one fork, whose ways are its handfuls in any order."""

    forks: Forks
    meter: Meter
    terms: dict[object, tuple[list[tuple[Roll, int]], int]]

    def _throw(
        self, node: tree.Node, notation: str, groups: Sequence[Group], modifiers: Sequence[Modifier] = ()
    ) -> tuple[Roll, DiceTrace]:
        if (key := (tuple(groups), tuple(modifiers))) not in self.terms:
            pools = [(count, faces) if faces else Unrolled(certain(count)) for count, faces in groups]
            chances = roll_chances(pools, modifiers, self.meter, lambda die: die)
            self.terms[key] = list(chances.weights.items()), chances.total
        return self.forks.take(*self.terms[key]), {"type": "dice", "notation": notation, "dice": [], "total": 0}


def played_through(target: Target, meter: Meter, quiet: bool, run: Callable[[Evaluator], T]) -> Chances[T]:
    """From full decks. A run that raises `Undecided` lies beyond a cut-off."""
    forks, found = Forks(), dict[T, Fraction]()
    terms: dict[object, tuple[list[tuple[Roll, int]], int]] = {}
    runs, spent_before = 0, meter.spent
    while True:
        forks.piles = WeighedPiles(None, weigh, forks.pick)
        player = _Player(target.game, forks, target.answers)
        player.forks, player.meter, player.terms, player.quiet = forks, meter, terms, quiet
        with suppress(Undecided):
            result = run(player)
            found[result] = found.get(result, 0) + Fraction(forks.weight, forks.total)
        meter.spend(_RUN + STEP * (limits.STEPS - player.steps_left) + 60 * (limits.TABLE_DRAWS - player.draws_left))
        meter.hold(len(found))
        runs += 1
        if runs % _BETWEEN_FORECASTS == 0 and meter.spent - spent_before > 2 * meter.limit * forks.share_done:
            raise too_large()
        if not forks.turn():
            return of_fractions(found)
