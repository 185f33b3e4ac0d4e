"""What happens as a turn or a round passes: conditions end, and the game's own steps run for each fighter."""

from collections.abc import Mapping

from rulebinder_core.bundle.fights import Fight
from rulebinder_core.bundle.steps import Step
from rulebinder_core.fights.actions import Attempt, said
from rulebinder_core.fights.fighter import Fighter
from rulebinder_core.fights.requests import Passing
from rulebinder_core.fights.scripts import script_of_steps
from rulebinder_core.language.values import truth
from rulebinder_core.rolling import Evaluator
from rulebinder_core.rolling.evaluator import Part


def let_pass(fight: Fight, fighters: Mapping[str, Fighter], passing: Passing, evaluator: Evaluator) -> None:
    """The steps come first, so that a condition still does its work at the moment when it ends."""
    steps = {"start of turn": fight["each_turn"], "end of round": fight["each_round"]}.get(passing["moment"], [])
    for fighter in (fighters[id] for id in passing["fighters"] if id in fighters):
        with Part(evaluator, fighter.name) as inner:
            _run(steps, fighter, evaluator)
            for ending in passing["endings"]:
                if ending["fighter"] == fighter.id and ending["condition"] in fighter.conditions:
                    _end(ending["condition"], fighter, evaluator)
        if inner:
            evaluator.trace += [{"type": "procedure", "id": fighter.id, "label": fighter.name}, *inner]


def _run(steps: list[Step], fighter: Fighter, evaluator: Evaluator) -> None:
    if not steps:
        return
    attempt = Attempt(script_of_steps(fighter.game, steps), fighter, [], {})
    if lacking := attempt.open_inputs():
        evaluator.trace.append(said(f"Passed over, for lack of {lacking[0]['label'].lower()}."))
    else:
        attempt.run_through(evaluator)


def _end(name: str, fighter: Fighter, evaluator: Evaluator) -> None:
    test = next((each.get("when") for each in fighter.fight["conditions"] if each["name"] == name), None)
    if test and (lacking := fighter.lacks(test)):
        evaluator.trace.append(said(f"{name} stays, for lack of {lacking[0].replace('_', ' ')}."))
    elif test and not truth(evaluator.formula(test, fighter)):
        evaluator.trace.append(said(f"Still {name}."))
    else:
        fighter.write("conditions", tuple(each for each in fighter.conditions if each != name), False)
        evaluator.trace.append(said(f"No longer {name}."))
