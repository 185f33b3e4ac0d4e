"""Finds the order of turns: by a roll, by cards, by sides or by phases."""

from collections.abc import Sequence
from typing import NamedTuple

from rulebinder_core.bundle.fights import Fight
from rulebinder_core.fights.fighter import Fighter
from rulebinder_core.fights.requests import Ordered, Placing
from rulebinder_core.language.values import Value, exact_number, formula_name, shown, truth
from rulebinder_core.rolling import Evaluator, Scope
from rulebinder_core.rolling.evaluator import Part
from rulebinder_core.rules.mechanics import value_trace


class _Place(NamedTuple):
    phase: int
    rank: float | None
    score: str


def find_order(fight: Fight, fighters: Sequence[Fighter], evaluator: Evaluator) -> Ordered:
    """Ties keep the order that they came in. Whoever cannot be placed goes last."""
    order, teams = fight["order"], dict[str, list[Fighter]]()
    by_side, phases = order.get("by_side", False), order.get("phases", [])
    for fighter in fighters:
        teams.setdefault(fighter.side if by_side else fighter.sent.get("group") or fighter.id, []).append(fighter)
    sides = {side: at for at, side in enumerate(fight["sides"])}
    placed: list[tuple[tuple[int, bool, float, int], list[Placing]]] = []
    unplaced = []
    with Part(evaluator) as trace:
        for team in teams.values():
            roll = [order["roll"]] if "roll" in order else []
            leader = next((each for each in team if not each.lacks(*roll)), team[0])
            place = _place(fight, leader, leader.side if by_side else leader.name, evaluator)
            if isinstance(place, str):
                unplaced.append(f"{leader.name} has no {place.replace('_', ' ')}.")
                place = _Place(len(phases), None, "")
            shared: Placing = {"id": ""}
            if place.rank is not None:
                shared |= {"score": place.score, "rank": place.rank}
            if place.phase < len(phases) or by_side:
                shared["phase"] = phases[place.phase]["name"] if place.phase < len(phases) else leader.side
            key = place.phase, place.rank is None, -(place.rank or 0), sides.get(leader.side, 0) if by_side else 0
            placed.append((key, [shared | {"id": each.id} for each in team]))
    placed.sort(key=lambda pair: pair[0])
    return {"places": [each for _, team in placed for each in team], "unplaced": unplaced, "trace": trace}


def first_to_act(in_order: Sequence[Fighter]) -> list[str]:
    """The ids of one fighter, or of a group. A foe that is down has no turn, unless nobody else has one either."""
    standing = [fighter for fighter in in_order if fighter.opened or not fighter.is_down] or in_order
    group = standing[0].sent.get("group") if standing else None
    return [each.id for each in standing if each is standing[0] or (group and each.sent.get("group") == group)]


def _place(fight: Fight, fighter: Fighter, name: str, evaluator: Evaluator) -> _Place | str:
    """Or the name that it lacks."""
    order, names = fight["order"], Scope(fighter, {"score": None})
    phases, rank, label = order.get("phases", []), None, ""
    if "roll" in order and (lacking := fighter.lacks(order["roll"])):
        return lacking[0]
    with Part(evaluator, name) as inner:
        if "deck" in order:
            names["card"] = card = evaluator.formula(f"{formula_name(order['deck'])}()", {})
            rows = [row["index"] for line in inner if line["type"] == "table" for row in line["rows"]]
            names["score"], label = rows[-1] + 1 if rows else 0, shown(card)
        if "roll" in order:
            names["score"] = exact_number(evaluator.formula(order["roll"], names))
        score: Value = names["score"]
        if score is not None:
            rank, label = float(exact_number(score)) * (-1 if order.get("lowest_first") else 1), label or shown(score)
        phase = len(phases)
        for at, each in enumerate(phases):
            if _is_in(each["when"], fighter, names, evaluator):
                phase = at
                break
    told = ", ".join(filter(None, [label, phases[phase]["name"] if phase < len(phases) else ""]))
    if told:
        evaluator.trace.append(value_trace(fighter.id, name, told, inner))
    return _Place(phase, rank, label)


def _is_in(when: str, fighter: Fighter, names: Scope, evaluator: Evaluator) -> bool:
    """What the fighter lacks counts as `none`, since a phase is often only for those with a sheet."""
    return truth(evaluator.formula(when, Scope(names, dict.fromkeys(fighter.lacks(when)))))
