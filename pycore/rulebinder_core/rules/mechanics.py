"""Runs a mechanic or a function: its named values in order, then its outcome."""

from rulebinder_core.bundle.basics import Let
from rulebinder_core.bundle.entries import Mechanic
from rulebinder_core.errors import RuleError
from rulebinder_core.language import parse, tree
from rulebinder_core.language.things import Die, Result, Roll, read_out, unwrapped
from rulebinder_core.language.values import Value, as_result, formula_name, listed, plain, truth
from rulebinder_core.rolling import Evaluator
from rulebinder_core.rolling.evaluator import Names, Part
from rulebinder_core.rolling.prompts import Prompt
from rulebinder_core.rolling.terms import die_trace
from rulebinder_core.rolling.trace import MechanicTrace, Trace, ValueTrace
from rulebinder_core.rolling.working import comparing, taken_branch, working
from rulebinder_core.rules.base import BaseGame
from rulebinder_core.rules.inputs import YES_NO
from rulebinder_core.rules.tables import fill_in

_STEPS_FOR_AN_OFFER = 50


def run_mechanic(game: BaseGame, evaluator: Evaluator, mechanic: Mechanic, names: dict[str, Value]) -> Value:
    if mechanic["kind"] == "function" or evaluator.quiet:
        try:
            for let in mechanic["let"]:
                names[formula_name(let["id"])] = work_out(evaluator, let, names)
            result = _result(evaluator, mechanic, names)[0]
        except Prompt as prompt:
            prompt.is_for(mechanic["name"])
            raise
        return result if mechanic["kind"] == "function" else Result(result, names)
    with Part(evaluator, mechanic["name"], rule=True):
        result, trace = _traced(game, evaluator, mechanic, names)
    evaluator.trace.append(trace)
    return Result(result, names)


def _traced(
    game: BaseGame, evaluator: Evaluator, mechanic: Mechanic, names: dict[str, Value]
) -> tuple[Value, MechanicTrace]:
    for let in mechanic["let"]:
        names[formula_name(let["id"])] = traced_value(evaluator, let, names)
    result, outcome = _result(evaluator, mechanic, names)
    trace: MechanicTrace = {
        "type": "mechanic",
        "game": game.id,
        "id": mechanic["id"],
        "name": mechanic["name"],
        "result": as_result(result),
        "trace": evaluator.trace,
    }
    if "unit" in mechanic:
        trace["unit"] = mechanic["unit"]
    elif type(plain(result)) is bool:
        trace["yes_or_no"] = True
    if "result" in mechanic and (arithmetic := working(parse(mechanic["result"]), evaluator.operands)):
        trace["working"] = arithmetic
    if outcome is not None and not mechanic["let"]:
        tried = (comparing(parse(each["when"]), evaluator.operands) for each in mechanic["outcomes"][outcome::-1])
        if deciding := next(filter(None, tried), None):
            trace["working"] = deciding
    if outcome is not None and "text" in mechanic["outcomes"][outcome]:
        trace["text"] = fill_in(game, evaluator, mechanic["outcomes"][outcome]["text"], names)[0]
    return result, trace


def _result(evaluator: Evaluator, mechanic: Mechanic, names: Names) -> tuple[Value, int | None]:
    if "result" in mechanic:
        return _placed(evaluator, "=", mechanic["result"], names), None
    for index, outcome in enumerate(mechanic["outcomes"]):
        if truth(_placed(evaluator, f"={index}", outcome["when"], names)):
            return str(outcome["name"]), index
    raise no_outcome(mechanic)


def no_outcome(mechanic: Mechanic) -> RuleError:
    fix = "end its outcomes with one that holds `otherwise`"
    return RuleError(f"none of the outcomes of `{mechanic['id']}` holds", fix, mechanic["outcomes"][-1]["when"])


def _placed(evaluator: Evaluator, place: str, source: str, names: Names) -> Value:
    evaluator.thrower.place.append(place)
    value = evaluator.formula(source, names)
    evaluator.thrower.place.pop()
    return value


def policy(answer: Value) -> str:
    """The formula that decides a follow-up for someone who is not asked."""
    if isinstance(answer, str) and answer.strip().casefold() not in YES_NO:
        return answer
    return "yes" if (YES_NO[answer.strip().casefold()] if isinstance(answer, str) else truth(answer)) else "no"


def work_out(evaluator: Evaluator, let: Let, names: Names) -> Value:
    name = formula_name(let["id"])
    evaluator.thrower.place.append(name)
    value = evaluator.formula(let["formula"], names)
    if "offer" in let:
        if name in evaluator.answers:
            evaluator.read_through([evaluator.answers[name]])
            value = truth(value) and truth(evaluator.formula(policy(evaluator.answers[name]), names))
        else:
            evaluator.spend(_STEPS_FOR_AN_OFFER)
            value = truth(value) and evaluator.thrower.offer(let["offer"])
    evaluator.thrower.place.pop()
    return value


def traced_value(evaluator: Evaluator, let: Let, names: Names) -> Value:
    outer = evaluator.trace
    with Part(evaluator, let["label"]) as inner:
        value = work_out(evaluator, let, names)
    if not let.get("show", _worth_a_line(evaluator, let, value, inner)):
        outer += inner
        return value
    evaluator.read_through([value])
    trace = value_trace(let["id"], let.get("offer", let["label"]), value, inner)
    if "offer" not in let and (arithmetic := working(parse(let["formula"]), evaluator.operands)):
        trace["working"] = arithmetic
    if let.get("show"):
        trace["show"] = True
    evaluator.read_through([trace["value"]])
    outer.append(trace)
    return value


def _worth_a_line(evaluator: Evaluator, let: Let, value: Value, inner: list[Trace]) -> bool:
    """Not a follow-up that was passed over, a constant, or a copy of an earlier value."""
    if "offer" in let:
        return bool(value)
    node = taken_branch(parse(let["formula"]), evaluator.operands)
    return bool(inner) or not (type(node) in (tree.Constant, tree.Name) or value == ())


def readable(value: Value) -> str:
    return read_out(value) or "none"


def value_trace(id: str, label: str, value: Value, inner: list[Trace]) -> ValueTrace:
    trace: ValueTrace = {"type": "value", "id": id, "label": label, "value": readable(value), "trace": inner}
    dice = _dice_in(value)
    throw = inner[0] if len(inner) == 1 and inner[0]["type"] == "dice" and "replaces" not in inner[0] else None
    if dice and not (throw and sum(die["kept"] for die in throw["dice"]) == len(dice)):
        trace["dice"] = [die_trace(die) for die in dice]
    return trace


def _dice_in(value: Value) -> list[Die] | None:
    """Its dice, if it is nothing but dice."""
    if type(value) is Result:
        return None
    if type(value) is Die:
        return [value]
    if type(value) not in (Roll, tuple):
        return None
    found = [_dice_in(unwrapped(member)) for member in listed(value) or ()]
    return None if None in found else [die for dice in found if dice for die in dice]
