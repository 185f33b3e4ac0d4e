"""The `fight.*` requests. The page keeps the encounter, and the core says what the rules make of it."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from rulebinder_core import limits
from rulebinder_core.errors import RuleError, TooLarge
from rulebinder_core.fights.actions import Attempt
from rulebinder_core.fights.fighter import Battlefield, Fighter
from rulebinder_core.fights.order import find_order, first_to_act
from rulebinder_core.fights.passing import let_pass
from rulebinder_core.fights.requests import (
    AboutAction,
    AboutFighters,
    Acted,
    Aim,
    AimRequest,
    Entered,
    EnterRequest,
    FightActRequest,
    FighterAfter,
    FightOddsRequest,
    FightRequest,
    FightView,
    LookRequest,
    Mustered,
    MusterRequest,
    Ordered,
    OrderRequest,
    Passed,
    Passing,
    PassRequest,
    SentFighter,
)
from rulebinder_core.fights.views import copy_of, difficulty_of, draw_fighter
from rulebinder_core.fights.vocabulary import fight_of
from rulebinder_core.language.operators import rounded_down
from rulebinder_core.language.values import whole
from rulebinder_core.requests import refuse
from rulebinder_core.rolling import Evaluator
from rulebinder_core.rolling.evaluator import Part
from rulebinder_core.rolling.piles import Piles
from rulebinder_core.rolling.sources import Dice, MiddlingDice, dice_for
from rulebinder_core.rules.game import Game
from rulebinder_core.rules.mechanics import value_trace

if TYPE_CHECKING:
    from rulebinder_core.odds.replies import OddsReply


def answer(game: Game, request: FightRequest) -> object:
    match request["do"]:
        case "fight.look":
            return look(game, request)
        case "fight.enter":
            return enter(game, request)
        case "fight.order":
            return order(game, request)
        case "fight.pass":
            return pass_time(game, request)
        case "fight.aim":
            return aim(game, request)
        case "fight.odds":
            return chances(game, request)
        case "fight.act":
            return act(game, request)
        case "fight.muster":
            return muster(game, request)
        case _:
            return refuse(request)


def _too_many() -> TooLarge:
    return TooLarge(f"an encounter may have at most {limits.FIGHTERS} fighters", "let one stand for several")


def _fighter(battlefield: Battlefield, sent: SentFighter) -> Fighter:
    """A character that cannot be opened says so on its own sheet, and meanwhile fights as one that was typed in."""
    try:
        return Fighter(battlefield, sent)
    except RuleError:
        bare = sent.copy()
        bare.pop("character", None)
        return Fighter(battlefield, bare)


def _fighters_on(battlefield: Battlefield, fighters: list[SentFighter]) -> dict[str, Fighter]:
    if len(fighters) > limits.FIGHTERS:
        raise _too_many()
    return {sent["id"]: _fighter(battlefield, sent) for sent in fighters}


def _fighters(game: Game, request: AboutFighters) -> dict[str, Fighter]:
    return _fighters_on(Battlefield(game, request.get("round", 0)), request["fighters"])


def _changed(fighters: Iterable[Fighter]) -> list[FighterAfter]:
    return [fighter.after() for fighter in fighters if fighter.is_changed]


def _dice(request: AboutFighters) -> Dice:
    return dice_for(request.get("dice")).beside(Piles(request.get("piles")))


def look(game: Game, request: LookRequest) -> FightView:
    fighters = _fighters(game, request)
    view: FightView = {"fighters": {id: draw_fighter(fighter) for id, fighter in fighters.items()}}
    difficulty = difficulty_of(game, fight_of(game), list(fighters.values()))
    return view | {"difficulty": difficulty} if difficulty else view


def enter(game: Game, request: EnterRequest) -> Entered:
    rolled = request.get("rolled", False)
    evaluator = Evaluator(game, dice := _dice(request) if rolled else MiddlingDice())
    entered: Entered = {"limits": {}, "copies": {}, "trace": evaluator.trace if rolled else []}
    for id, fighter in _fighters(game, request).items():
        if fighter.item:
            entered["copies"][fighter.sent["foe"]] = copy_of(game, fighter.item)
        for name, tracked in fighter.tracks.items():
            with Part(evaluator, fighter.name) as inner:
                limit = None if fighter.is_on_sheet(name) else fighter.new_limit(name, evaluator, rolled)
            if limit is not None:
                entered["limits"].setdefault(id, {})[name] = limit
            if inner:
                evaluator.trace.append(value_trace(id, f"{fighter.name}: {tracked['input']['label']}", limit, inner))
    dice.finish()
    return entered


def order(game: Game, request: OrderRequest) -> Ordered:
    evaluator = Evaluator(game, dice := dice_for(request.get("dice")))
    ordered = find_order(fight_of(game), list(_fighters(game, request).values()), evaluator)
    dice.finish()
    return ordered


def pass_time(game: Game, request: PassRequest) -> Passed:
    battlefield = Battlefield(game, request.get("round", 0))
    fight, fighters = battlefield.fight, _fighters_on(battlefield, request["fighters"])
    evaluator = Evaluator(game, dice := _dice(request))
    passed: Passed = {"changed": [], "trace": evaluator.trace, "moved": []}
    for passing in request["moments"]:
        let_pass(fight, fighters, passing, evaluator)
        if passing["moment"] == "end of round":
            battlefield.round += 1
    if request.get("reorder"):
        piles, evaluator.piles = evaluator.piles, Piles()  # Cards for the order come from a full deck.
        passed["ordered"] = ordered = find_order(fight, list(fighters.values()), evaluator)
        evaluator.piles = piles
        passed["first"] = first = first_to_act([fighters[place["id"]] for place in ordered["places"]])
        start: Passing = {"moment": "start of turn", "fighters": first, "endings": request.get("waiting", [])}
        let_pass(fight, fighters, start, evaluator)
    dice.finish()
    return passed | {"changed": _changed(fighters.values()), "moved": dice.piles.moved() if dice.piles else []}


def _attempt(fighters: dict[str, Fighter], request: AboutAction) -> Attempt:
    if not fighters or not fighters.keys() >= set(request["targets"]):
        raise RuleError("one of these fighters has left the encounter", "choose again")
    targets = [fighters[id] for id in dict.fromkeys(request["targets"])]
    return Attempt.of(next(iter(fighters.values())), request["action"], targets, request.get("inputs") or {})


def aim(game: Game, request: AimRequest) -> Aim:
    attempt = _attempt(_fighters(game, request), request)
    return {"inputs": attempt.open_inputs(), "unit": attempt.script.unit}


def chances(game: Game, request: FightOddsRequest) -> "OddsReply":
    """Against one target."""
    from rulebinder_core.odds import odds_of

    attempt = _attempt(_fighters(game, request), request | {"targets": request["targets"][:1]})
    return odds_of(attempt.for_odds(), attempt.script.action["id"], request.get("effort") == "quick").for_the_page()


def act(game: Game, request: FightActRequest) -> Acted:
    fighters = _fighters(game, request)
    attempt = _attempt(fighters, request)
    for fighter in fighters.values() if request.get("state") is not None else ():
        fighter.is_changed = True  # An earlier request of this run may have left a number past its limit.
    progress = attempt.advance(_dice(request), request.get("state"), request.get("answer"))
    return {"progress": progress, "changed": _changed(fighters.values())}


def muster(game: Game, request: MusterRequest) -> Mustered:
    """How many there are of each kind of foe."""
    evaluator, counts = Evaluator(game, dice := dice_for(request.get("dice"))), list[int]()
    for formula in request["counts"]:
        counts.append(max(0, whole(rounded_down(evaluator.formula(formula, {})), "a number of foes")))
        if sum(counts) > limits.FIGHTERS or len(counts) > limits.FIGHTERS:
            raise _too_many()
    dice.finish()
    return {"counts": counts, "trace": evaluator.trace}
