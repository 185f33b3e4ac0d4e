"""A game's rules for fights, and the names that their formulas may read."""

from contextlib import suppress

from rulebinder_core.bundle.entries import Catalogue
from rulebinder_core.bundle.fights import SIDES, Fight, Tracked
from rulebinder_core.characters.builder.layout import layout_of
from rulebinder_core.errors import RuleError
from rulebinder_core.language.values import formula_name
from rulebinder_core.rules.base import once_per_game
from rulebinder_core.rules.game import Game

TARGET = "target_"
"""Before a name, it makes that name the target's."""
EVERYONE_HAS = frozenset({"name", "side", "conditions", "has_sheet", "round", "item"})

_PLAIN: Fight = {
    "id": "",
    "kind": "fight",
    "name": "",
    "text": "",
    "chapter": "",
    "foes": [],
    "sides": list(SIDES),
    "order": {},
    "track": [],
    "defaults": [],
    "conditions": [],
    "actions": [],
    "each_turn": [],
    "each_round": [],
}


def fight_of(game: Game) -> Fight:
    return next((entry for entry in game.entries.values() if entry["kind"] == "fight"), _PLAIN)


def foe_catalogues(game: Game, fight: Fight) -> list[Catalogue]:
    """Those that it names, or else every catalogue of stat blocks."""
    named = [game.catalogues[id] for id in fight["foes"] if id in game.catalogues]
    return named or [catalogue for catalogue in game.catalogues.values() if "layout" in catalogue]


@once_per_game
def tracked_in(game: Game, fight: Fight) -> dict[str, Tracked]:
    return {formula_name(tracked["input"]["id"]): tracked for tracked in fight["track"]}


@once_per_game
def fighters_names(game: Game, fight: Fight) -> frozenset[str]:
    """Each is a name that some fighter may have."""
    names = {*EVERYONE_HAS, *tracked_in(game, fight), *(formula_name(let["id"]) for let in fight["defaults"])}
    names |= {formula_name(field["id"]) for each in foe_catalogues(game, fight) for field in each["fields"]}
    for id in game.builders:
        with suppress(RuleError):  # A builder reports its own faults.
            names |= layout_of(game, id).form.names()
    return frozenset(names)
