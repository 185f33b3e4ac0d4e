"""Fighters as the page draws them."""

from collections.abc import Sequence
from contextlib import suppress

from rulebinder_core.bundle.fights import Fight
from rulebinder_core.characters.fields.numbers import NumberField
from rulebinder_core.characters.sheet.summaries import summary_of
from rulebinder_core.errors import RuleError
from rulebinder_core.fights.actions import offered_to
from rulebinder_core.fights.fighter import Fighter, as_saved
from rulebinder_core.fights.requests import FighterView, FoeCopy, TrackedView
from rulebinder_core.language.values import Value, shown
from rulebinder_core.rolling import Evaluator
from rulebinder_core.rules.catalogues import ItemValue
from rulebinder_core.rules.game import Game

TEXT_KEPT = 6_000


def draw_fighter(fighter: Fighter) -> FighterView:
    view: FighterView = {"tracked": {}, "actions": [], "down": False}
    try:
        for name in fighter.tracks:
            view["tracked"][name] = _draw_tracked(fighter, name)
        view["down"], view["actions"] = fighter.is_down, offered_to(fighter)
    except RuleError as error:
        view["fault"] = str(error)
    return view


def _draw_tracked(fighter: Fighter, name: str) -> TrackedView:
    value, low, high = fighter[name], None, None
    view: TrackedView = {"value": as_saved(value), "shown": _in_words(value)}
    if not fighter.is_on_sheet(name):
        low, high = fighter.bounds(name)
    else:
        view["on_sheet"] = True
        if (place := fighter.place(name)) and isinstance(field := place.field, NumberField):
            low, high = (None if limit is None else int(limit) for limit in field.limits(place.row))
            # Any other number has consequences, such as a line in the ledger, that only its sheet sees to.
            if field.editable == "yes" and not (field.pays or field.adjustments or "shared" in field.spec):
                view["path"] = place.path
    if low is not None:
        view["min"] = low
    if high is not None:
        view["max"] = high
    return view


def _in_words(value: Value) -> str:
    if type(value) is bool:
        return "yes" if value else "no"
    return "" if value is None or value == () else shown(value)


def difficulty_of(game: Game, fight: Fight, fighters: Sequence[Fighter]) -> str | None:
    """There is none until both sides have someone."""
    foes = tuple(fighter for fighter in fighters if fighter.side == fight["sides"][-1])
    party = tuple(fighter for fighter in fighters if fighter not in foes)
    if "difficulty" in fight and foes and party:
        with suppress(RuleError):  # A foe that was typed in has nothing to be measured by.
            return shown(Evaluator(game).formula(fight["difficulty"], {"party": party, "foes": foes}))
    return None


def copy_of(game: Game, item: ItemValue) -> FoeCopy:
    cells, fields = item.item["values"], item.catalogue.entry["fields"]
    return {
        "lines": [
            {"label": field["label"], "shown": summary_of(game, cells[field["id"]]["shown"])}
            for field in fields
            if field["id"] in cells
        ],
        "text": item.item["text"][:TEXT_KEPT],
        "values": {name: as_saved(value) for name, value in item.fields().items() if value is not None},
    }
