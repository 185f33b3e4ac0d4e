"""All that the browser calls: JSON in, JSON out. The reply to a request is `{"ok": ...}` or `{"error": {...}}`.

The first roll does not wait for the odds, the characters, the fights or the types of requests to be imported.
"""

import json
from collections.abc import Callable
from random import Random
from typing import TYPE_CHECKING, TypeAlias, cast

from rulebinder_core import rules
from rulebinder_core.bundle.game import FORMAT
from rulebinder_core.errors import RuleError
from rulebinder_core.language.locales import written_in
from rulebinder_core.language.values import Value
from rulebinder_core.rolling.evaluator import Names
from rulebinder_core.rolling.prompts import Prompt
from rulebinder_core.rolling.sources import Dice, dice_for
from rulebinder_core.rolling.trace import Progress, Rolled, check_length, with_moves
from rulebinder_core.rules.decks import WeighedPiles
from rulebinder_core.rules.error_replies import fault_of
from rulebinder_core.rules.procedures.program import procedure_named
from rulebinder_core.rules.rows import RowsLeft
from rulebinder_core.rules.targets import Description, GameDescription

if TYPE_CHECKING:
    from rulebinder_core.characters.requests import CharacterRequest
    from rulebinder_core.fights.requests import FightRequest
    from rulebinder_core.odds.replies import OddsReply
    from rulebinder_core.requests import (
        DescribeGameRequest,
        DescribeRequest,
        InGame,
        LoadRequest,
        OddsRequest,
        PingRequest,
        ProcedureRequest,
        Request,
        RollRequest,
    )

    AnyRequest: TypeAlias = Request | CharacterRequest | FightRequest

OnProgress: TypeAlias = Callable[[float], object] | None

_games: dict[str, rules.Game] = {}
_PLAIN_DICE = rules.Game(None, _games)


def call(request: str, progress: OnProgress = None, parse: Callable[[str], "Request"] = json.loads) -> str:
    """`progress` hears how far long odds have come, from 0 to 1."""
    try:
        try:
            reply = {"ok": _answer(parse(request), progress)}
        except Prompt as prompt:
            check_length(prompt.story)
            raise
    except RuleError as error:
        reply = {"error": fault_of(error)}
    return json.dumps(reply, ensure_ascii=False, separators=(",", ":"))


def _answer(request: "AnyRequest", progress: OnProgress) -> object:
    game = _games.get(str(request.get("game")), _PLAIN_DICE)
    with written_in(game.locale_for(str(request.get("what")))):
        return _dispatch(request, progress)


def _dispatch(request: "AnyRequest", progress: OnProgress) -> object:
    match request["do"]:
        case "ping":
            return _ping(request)
        case "load":
            return _load(request)
        case "describe-game":
            return _describe_game(request)
        case "describe":
            return _describe(request)
        case "roll":
            return _roll(request)
        case "procedure":
            return _procedure(request)
        case "odds":
            return _odds(request, progress)
        case _:
            return _pass_on(request)


def _pass_on(request: "CharacterRequest | FightRequest") -> object:
    if str(request["do"]).startswith("fight."):
        from rulebinder_core.fights.api import answer as about_a_fight

        return about_a_fight(_game(request), cast("FightRequest", request))
    from rulebinder_core.characters.api import answer

    return answer(_game(request), cast("CharacterRequest", request))


def _ping(request: "PingRequest") -> bool:
    return True


def _load(request: "LoadRequest") -> bool:
    bundle = request["bundle"]
    if bundle["format"] > FORMAT:
        raise RuleError(f"{bundle['name']} was built by a newer Rulebinder", "reload the page")
    _games[bundle["id"]] = rules.Game(bundle, _games)
    return True


def _describe_game(request: "DescribeGameRequest") -> GameDescription:
    return rules.describe_game(_game(request))


def _describe(request: "DescribeRequest") -> Description:
    return rules.describe(_game(request), request["what"])


def _roll(request: "RollRequest") -> Rolled:
    dice, found = _dice(request), _game(request).find(request["what"])
    if found and found[1]["kind"] == "generator":
        # Its locked parts are drawn again on each reroll, and could not be if they had left the deck.
        dice.beside(WeighedPiles(None, _weigh))
        return _roll_with(request, dice)
    return with_moves(_roll_with(request, dice), dice.piles)


def _roll_with(request: "RollRequest", dice: Dice) -> Rolled:
    game, what, inputs = _game(request), request["what"], request.get("inputs") or {}
    memory, take = request.get("memory"), request.get("take")
    if request.get("typed"):
        return rules.roll_typed(game, what, inputs, dice, memory=memory, take=take)
    return rules.roll(game, what, inputs, dice, set(request.get("without") or ()), memory, take, _weigh)


def _dice(request: "RollRequest | ProcedureRequest") -> Dice:
    return dice_for(request.get("dice")).beside(WeighedPiles(request.get("piles"), _weigh))


def _weigh(left: RowsLeft, names: Names, answers: Names, quick: bool) -> dict[Value, int]:
    from rulebinder_core.odds.decks import weigh

    return weigh(left, names, answers, quick)


def _procedure(request: "ProcedureRequest") -> Progress:
    game, id = _game(request), request["what"]
    if found := game.find(id):
        game, id = found[0], found[1]["id"]
    procedure, dice = procedure_named(game, id), _dice(request)
    return rules.advance(game, procedure, dice, request.get("inputs"), request.get("state"), request.get("answer"))


def _odds(request: "OddsRequest", progress: OnProgress) -> "OddsReply":
    from rulebinder_core import odds
    from rulebinder_core.odds.decks import odds_of_next_draw

    game, what, inputs = _game(request), request["what"], request.get("inputs") or {}
    quick = request.get("effort") == "quick"
    if drawn := request.get("without"):
        return odds_of_next_draw(game, what, inputs, set(drawn), quick).for_the_page()
    if request.get("simulate"):
        return odds.simulate(game, what, inputs, Random(), progress=progress).for_the_page()
    return odds.odds(game, what, inputs, quick, progress).for_the_page()


def _game(request: "InGame") -> rules.Game:
    if not (id := request.get("game")):
        return _PLAIN_DICE
    if id not in _games:
        raise RuleError(f"this site has no game `{id}`")
    return _games[id].with_options(request.get("options") or {}, forgiving=True)
