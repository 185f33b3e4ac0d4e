"""The `character.*` requests. Each carries the saved `character`, and its `player` if it has one."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Literal

from rulebinder_core.characters.builder.carry_over import carry_over
from rulebinder_core.characters.builder.layout import layout_of
from rulebinder_core.characters.changing import advancement, editing, giving, ledger
from rulebinder_core.characters.changing.actions import Tap
from rulebinder_core.characters.changing.open_character import OpenCharacter
from rulebinder_core.characters.changing.pregens import open_starter
from rulebinder_core.characters.changing.recent import Recent, recent_for
from rulebinder_core.characters.field_views import Choice
from rulebinder_core.characters.random_builds.search import finish, randomise
from rulebinder_core.characters.replies import Adjustable, BuilderInfo, Difference, Other, Starter, Update, Viewed
from rulebinder_core.characters.requests import (
    AboutButton,
    AboutCharacter,
    ActRequest,
    AdvanceRequest,
    BuildersRequest,
    CharacterRequest,
    CompareRequest,
    Edit,
    EditRequest,
    GiftsRequest,
    GiveRequest,
    InputsRequest,
    JoinRequest,
    NewRequest,
    OptionsRequest,
    RandomRequest,
    Records,
    RefundRequest,
    ResetRequest,
    RollFieldRequest,
    SheetRollRequest,
    ValidateRequest,
    ViewRequest,
)
from rulebinder_core.characters.saved.parsing import BadCharacter, checked_character, checked_player
from rulebinder_core.characters.saved.record import Character, Player, copy_of
from rulebinder_core.characters.sheet.summaries import summary_of
from rulebinder_core.characters.views.differences import differences
from rulebinder_core.characters.views.patches import patches
from rulebinder_core.characters.views.whole import draw
from rulebinder_core.errors import RuleError
from rulebinder_core.requests import InGame, refuse
from rulebinder_core.rolling.piles import Piles
from rulebinder_core.rolling.sources import dice_for
from rulebinder_core.rolling.trace import Rolled, with_moves
from rulebinder_core.rules.game import Game


def answer(game: Game, request: CharacterRequest) -> object:
    match request["do"]:
        case "character.builders":
            return builders(game, request)
        case "character.new":
            return new(game, request)
        case "character.validate":
            return validate(game, request)
        case "character.view":
            return view(game, request)
        case "character.edit":
            return edit(game, request)
        case "character.options":
            return options(game, request)
        case "character.roll-field":
            return roll_field(game, request)
        case "character.random":
            return random(game, request)
        case "character.compare":
            return compare(game, request)
        case "character.join":
            return join(game, request)
        case "character.inputs":
            return inputs(game, request)
        case "character.roll":
            return roll(game, request)
        case "character.act":
            return act(game, request)
        case "character.advance":
            return advance(game, request)
        case "character.refund":
            return refund(game, request)
        case "character.reset":
            return reset(game, request)
        case "character.gifts":
            return gifts(game, request)
        case "character.give":
            return give(game, request)
        case _:
            return refuse(request)


def _recent(game: Game, builder: str, request: InGame) -> Recent:
    return recent_for(game, layout_of(game, builder), request.get("options") or {})


def _checked(game: Game, data: object) -> Character:
    character = checked_character(data)
    if character["game"] != game.id:
        raise BadCharacter(f"this character is for the game `{character['game'][:80]}`, not for {game.bundle['name']}")
    carry_over(layout_of(game, character["builder"]), character)
    return character


def _known(game: Game, request: AboutCharacter, edits: Sequence[Edit]) -> Character | None:
    """The character, if all that is new in it since it was last checked is the numbers that these edits follow."""
    data: object = request.get("character")
    if not isinstance(data, dict) or type(builder := data.get("builder")) is not str or builder not in game.builders:
        return None
    if data.get("game") != game.id or (checked := _recent(game, builder, request).checked) is None:
        return None
    known = copy_of(checked)
    for edit in edits:
        if edit["op"] == "follow":
            layer: Literal["play", "choices"] = "play" if edit.get("stage") == "play" else "choices"
            if isinstance(held := data.get(layer), dict) and type(value := held.get(edit["path"])) is int:
                known[layer][edit["path"]] = value
    return copy_of(request["character"]) if known == request["character"] else None


def _player(records: Records) -> Player | None:
    return checked_player(records["player"]) if records.get("player") else None


def open_character(game: Game, request: AboutCharacter, edits: Sequence[Edit] = ()) -> OpenCharacter:
    character = _known(game, request, edits) or _checked(game, request.get("character"))
    sheets = _recent(game, character["builder"], request).sheets
    opened = OpenCharacter(game, character, _player(request), request.get("seed"), sheets)
    opened.time, opened.copy = str(request.get("now") or "")[:40], str(request.get("copy") or "")[:40]
    return _with_groups(opened, request)


def _with_groups(opened: OpenCharacter, records: Records) -> OpenCharacter:
    sent = records.get("groups")
    for name, layout in opened.layout.groups.items():
        ids = [layout.builder["id"], *layout.builder.get("formerly", ())]
        for data in sent if isinstance(sent, list) else ():
            if opened.groups[name].is_stand_in and isinstance(data, dict) and data.get("builder") in ids:
                with suppress(RuleError):  # A damaged group says so on its own sheet, and its members play on.
                    opened.join(name, _checked(opened.game, data))
    return opened


def _other(opened: OpenCharacter) -> Other:
    return {"character": checked_character(opened.character), "amounts": opened.amounts}


def open_apart(game: Game, records: Records) -> OpenCharacter:
    """With sheets of its own, so that it can be looked at beside another."""
    return _with_groups(OpenCharacter(game, _checked(game, records.get("character")), _player(records)), records)


def _update(opened: OpenCharacter, request: AboutCharacter, changed: bool = True) -> Update:
    recent = _recent(opened.game, opened.character["builder"], request)
    drawn = request.get("drawn")
    earlier = recent.views.get(drawn.get("since", "")) if drawn else None
    update: Update = {"character": opened.character}
    if changed:
        checked_character(opened.character)  # Nothing may be saved that could not be opened again.
    recent.checked = copy_of(opened.character)
    view = draw(opened)
    if earlier:
        update["patches"] = patches(earlier, view)
    else:
        update["view"] = view
    if drawn:
        recent.views = {drawn["name"]: view}
    if others := [_other(group) for group in opened.groups.values() if group.changes]:
        update["others"] = others
    if any(opened.amounts.values()):
        update["amounts"] = opened.amounts
    return update | {"player": opened.player} if opened.player else update


def builders(game: Game, request: BuildersRequest) -> list[BuilderInfo]:
    starters: dict[str, list[Starter]] = {}
    for entry in game.pregens.values():
        text, template = summary_of(game, entry["text"]), entry.get("template", False)
        starter: Starter = {"id": entry["id"], "name": entry["name"], "text": text, "template": template}
        starters.setdefault(entry["builder"], []).append(starter)
    groups = {id for entry in game.builders.values() for id in entry.get("groups", ())}
    found: list[BuilderInfo] = [
        {"id": id, "name": entry["name"], "text": summary_of(game, entry["text"]), "starters": starters.get(id, [])}
        for id, entry in game.builders.items()
        if not entry.get("nested")
    ]
    return [info | {"group": True} if info["id"] in groups else info for info in found]


def new(game: Game, request: NewRequest) -> Viewed:
    opened = open_starter(game, str(request.get("template") or request.get("builder")), request.get("id", ""))
    return {"character": checked_character(opened.character), "view": draw(opened)}


def validate(game: Game, request: ValidateRequest) -> Viewed:
    opened = open_apart(game, request)
    return {"character": opened.character, "view": draw(opened)}


def view(game: Game, request: ViewRequest) -> Update:
    return _update(open_character(game, request), request, changed=False)


def edit(game: Game, request: EditRequest) -> Update:
    opened = open_character(game, request, request["edits"])
    added = [path for each in request["edits"] if (path := editing.apply_edit(opened, each))]
    return _update(opened, request) | {"added": added[-1]} if added else _update(opened, request)


def options(game: Game, request: OptionsRequest) -> list[Choice]:
    opened = open_character(game, request)
    if "advance" in request:
        return advancement.things_to_buy(opened, request["advance"])
    row, field = opened.sheet(editing.stage_of(request.get("stage"))).find(request.get("path", ""))
    if field is None:
        raise RuleError("there is nothing to pick here")
    return field.choices(row)


def roll_field(game: Game, request: RollFieldRequest) -> Update:
    opened = open_character(game, request)
    rolled = editing.roll_field(
        opened, editing.stage_of(request.get("stage")), request["path"], dice_for(request.get("dice"), opened.chance)
    )
    return _update(opened, request) | {"rolled": rolled}


def random(game: Game, request: RandomRequest) -> Update:
    opened = open_character(game, request)
    if not request.get("keep"):
        randomise(opened)
        return _update(opened, request)
    finish(opened)
    return _update(opened, request) | {"filled": differences(open_apart(game, request), opened)}


def compare(game: Game, request: CompareRequest) -> list[Difference]:
    return differences(open_apart(game, request["before"]), open_apart(game, request))


def join(game: Game, request: JoinRequest) -> Update:
    opened = open_character(game, request)
    editing.join_player(opened)
    return _update(opened, request)


def _tap(game: Game, request: AboutButton) -> Tap:
    return Tap(open_character(game, request), request["action"], request.get("inputs") or {})


def inputs(game: Game, request: InputsRequest) -> Adjustable:
    return _tap(game, request).adjustable()


def roll(game: Game, request: SheetRollRequest) -> Rolled:
    dice = dice_for(request.get("dice")).beside(Piles(request.get("piles")))
    return with_moves(_tap(game, request).roll(dice, request.get("memory"), request.get("take")), dice.piles)


def act(game: Game, request: ActRequest) -> Update:
    tap = _tap(game, request)
    dice = dice_for(request.get("dice"), tap.opened.chance).beside(Piles(request.get("piles")))
    progress = tap.run(dice, request.get("state"), request.get("answer"))
    return _update(tap.opened, request) | {"progress": progress}


def advance(game: Game, request: AdvanceRequest) -> Update:
    opened = open_character(game, request)
    item, name, cross = request.get("item"), request.get("name") or "", request.get("cross") or []
    rolled = advancement.buy(
        opened, request["advance"], item, name, cross, dice_for(request.get("dice"), opened.chance)
    )
    return _update(opened, request) | {"rolled": rolled} if rolled else _update(opened, request)


def refund(game: Game, request: RefundRequest) -> Update:
    opened = open_character(game, request)
    ledger.refund(opened, request["entry"])
    return _update(opened, request)


def reset(game: Game, request: ResetRequest) -> Update:
    opened = open_character(game, request)
    editing.reset(opened, request["reset"])
    return _update(opened, request)


def _taker(opened: OpenCharacter, request: GiftsRequest | GiveRequest) -> OpenCharacter:
    """A group of the giver's is the very one that the giver reads, so that its view counts the gift."""
    taker = open_apart(
        opened.game, {"character": request["to"], "groups": [opened.character, *request.get("groups", ())]}
    )
    return next((it for it in opened.groups.values() if it.character["id"] == taker.character["id"]), taker)


def gifts(game: Game, request: GiftsRequest) -> list[Choice]:
    opened = open_character(game, request)
    return giving.gifts(opened, _taker(opened, request))


def give(game: Game, request: GiveRequest) -> Update:
    opened = open_character(game, request)
    giving.give(opened, taker := _taker(opened, request), request["path"])
    return _update(opened, request) | {"others": [_other(taker)]}
