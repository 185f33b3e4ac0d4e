"""One whole roll of an expression, a table, a mechanic or a procedure."""

from collections.abc import Collection, Mapping

from rulebinder_core.bundle.basics import Json
from rulebinder_core.errors import TooLarge
from rulebinder_core.language import parse
from rulebinder_core.language.operators import rounded_down
from rulebinder_core.language.values import Value, as_result, plain
from rulebinder_core.rolling import Dice, Evaluator, Scope
from rulebinder_core.rolling.evaluator import InScope
from rulebinder_core.rolling.simple_sums import everyday
from rulebinder_core.rolling.trace import Memory, Rolled, check_length
from rulebinder_core.rolling.working import comparing, working
from rulebinder_core.rules.game import Game
from rulebinder_core.rules.kinds import definition_of
from rulebinder_core.rules.rows import Drawn, Weigh
from rulebinder_core.rules.targets import Target

_NONE_DRAWN = Drawn()


def roll(
    game: Game,
    what: str,
    inputs: Mapping[str, Json],
    dice: Dice,
    without: Collection[int] = (),
    memory: Memory | None = None,
    take: str | None = None,
    weigh: Weigh | None = None,
) -> Rolled:
    """`without` are a table's rows drawn before. `memory` and `take` come from an earlier result and its offers."""
    if not inputs and not dice.asks and what not in game.entries and (short_cut := everyday(what)):
        return short_cut.roll(what, dice)
    return roll_target(Target.of(game, what, inputs), what, dice, Drawn(without, weigh), memory, take)[0]


def roll_target(
    target: Target,
    what: str,
    dice: Dice,
    drawn: Drawn = _NONE_DRAWN,
    memory: Memory | None = None,
    take: str | None = None,
    outer: InScope | None = None,
) -> tuple[Rolled, Value]:
    """The roll and its value. An expression may also read the `outer` names."""
    evaluator, entry, names = Evaluator(target.game, dice, target.answers), target.entry, dict(target.names)
    if memory:
        evaluator.thrower.recall(memory, take)
    rolled: Rolled = {"kind": "dice", "what": what, "name": what, "result": None, "trace": evaluator.trace}
    if entry is None:
        value = rounded_down(evaluator.formula(what, names if outer is None else Scope(outer, names)))
        rolled["result"] = as_result(value)
        if arithmetic := working(parse(what), evaluator.operands) or comparing(parse(what), evaluator.operands):
            rolled["working"] = arithmetic
    else:
        rolled["kind"] = entry["kind"] if entry["kind"] == "table" or entry["kind"] == "procedure" else "mechanic"
        rolled["name"] = entry["name"]
        try:
            value, rolled["result"] = definition_of(entry).roll(target.game, evaluator, names, drawn)
        except RecursionError:
            raise TooLarge("this nests too deeply", "look for a loop of rolls") from None
    if type(plain(value)) is bool and not (entry and "unit" in entry):
        rolled["yes_or_no"] = True
    if entry and entry["kind"] == "procedure" and "unit" in entry:
        rolled["unit"] = entry["unit"]
    dice.finish()
    if evaluator.thrower.offers:
        rolled["offers"], rolled["memory"] = evaluator.thrower.offers, evaluator.thrower.memory()
    elif entry and entry["kind"] == "generator":
        rolled["memory"] = evaluator.thrower.memory()
    if target.game.entries:  # The steps alone bound the trace of plain dice.
        check_length(rolled)
    return rolled, value
