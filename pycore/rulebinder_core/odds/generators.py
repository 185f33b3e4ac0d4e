"""The chances of a generator. Its words hang on every die, so it is run once for each way that they can fall."""

from collections import defaultdict
from fractions import Fraction

from rulebinder_core import limits
from rulebinder_core.bundle.generators import Generator
from rulebinder_core.language.values import Value
from rulebinder_core.odds.chances import Chances, of_fractions
from rulebinder_core.odds.forks import Forks
from rulebinder_core.odds.formulas import FormulaOdds
from rulebinder_core.odds.meter import STEP
from rulebinder_core.odds.needs import Need
from rulebinder_core.rolling import Evaluator

_WORK_OF_A_DIE = 250


def generator_chances(
    generator: Generator, calculator: FormulaOdds, inputs: dict[str, Value], need: Need
) -> Chances[Value]:
    forks, meter, found = Forks(), calculator.meter, defaultdict[Value, Fraction](Fraction)
    while True:
        evaluator = Evaluator(calculator.game, forks, calculator.answers)
        found[calculator.game.run(evaluator, generator, dict(inputs))] += Fraction(1, forks.total)
        meter.spend(STEP * (limits.STEPS - evaluator.steps_left) + _WORK_OF_A_DIE * forks.passed)
        meter.hold(len(found), forks.total.bit_length())
        if not forks.turn():
            return of_fractions(found)
