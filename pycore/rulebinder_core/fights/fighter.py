"""One fighter as formulas see it, whether its values are on a sheet, in a stat block or only in the encounter."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from math import floor

from rulebinder_core.bundle.basics import Formula, Input, Json
from rulebinder_core.bundle.fights import Tracked
from rulebinder_core.characters.api import open_apart
from rulebinder_core.characters.changing.actions import for_input
from rulebinder_core.characters.changing.open_character import OpenCharacter
from rulebinder_core.characters.changing.write_back import Place, place_of, stop_at_limits, write_back
from rulebinder_core.characters.saved.parsing import checked_character
from rulebinder_core.characters.sheet.rows import Row
from rulebinder_core.characters.sheet.summaries import key_of
from rulebinder_core.errors import RuleError
from rulebinder_core.fights.requests import FighterAfter, SentFighter
from rulebinder_core.fights.vocabulary import EVERYONE_HAS, fight_of, fighters_names, foe_catalogues, tracked_in
from rulebinder_core.language import parse
from rulebinder_core.language.prose import find_dice
from rulebinder_core.language.things import Record, Rung, unwrapped
from rulebinder_core.language.values import (
    Thing,
    Value,
    as_result,
    exact_number,
    formula_name,
    is_number,
    members,
    shown,
    truth,
)
from rulebinder_core.rolling import Evaluator
from rulebinder_core.rolling.sources import MiddlingDice
from rulebinder_core.rules.catalogues import catalogue_value, find_item
from rulebinder_core.rules.game import Game
from rulebinder_core.rules.inputs import default_of, given, passed

_ANYTHING: Input = {"id": "value", "label": "Value", "type": "any"}
_IN_BRACKETS = re.compile(r"\(([^()]{1,60})\)")


def dice_in_brackets(printed: str) -> str | None:
    """The dice that a bracket opens with, as in `7 (2d6, or more in water)`."""
    for found in _IN_BRACKETS.finditer(printed):
        inside = found[1].strip()
        if (spans := find_dice(inside)) and spans[0][0] == 0:
            return inside[: spans[0][1]]
    return None


def as_saved(value: Value) -> Json:
    value = unwrapped(value)
    if isinstance(value, tuple):
        return [as_saved(member) for member in value]
    if value is None or type(value) is bool:
        return value
    return as_result(exact_number(value)) if is_number(value) and type(value) is not Rung else key_of(value)


class Battlefield:
    """What the fighters of one request share, so that the limits on work count across them all."""

    def __init__(self, game: Game, round: int = 0) -> None:
        self.game, self.fight, self.round = game, fight_of(game), round
        self.reader, self.middling = Evaluator(game), Evaluator(game, MiddlingDice())


class Fighter(Thing):
    def __init__(self, battlefield: Battlefield, sent: SentFighter) -> None:
        game, fight = battlefield.game, battlefield.fight
        self.battlefield, self.game, self.fight, self.sent = battlefield, game, fight, sent
        self.id, self.name = sent["id"], sent["name"]
        self.tracks = tracked_in(game, fight)
        self.item = find_item(game, sent["foe"]) if "foe" in sent else None
        self.opened: OpenCharacter | None = None
        if "character" in sent:
            groups = sent.get("groups", [])
            self.opened = open_apart(
                game, {"character": sent["character"], "player": sent.get("player"), "groups": groups}
            )
        self.side = sent.get("side") or fight["sides"][0 if self.opened else -1]
        self.conditions = list(sent.get("conditions", ()))
        self.tracked = dict(sent.get("tracked", {}))
        self.is_changed = False
        self._was: dict[str, int] = {}
        self._defaults = {formula_name(let["id"]): let["formula"] for let in fight["defaults"]}
        self._reading: set[str] = set()

    @property
    def row(self) -> Row | None:
        return self.opened.sheet("play").root if self.opened else None

    def is_on_sheet(self, name: str) -> bool:
        return self.opened is not None and name not in EVERYONE_HAS and self.opened.layout.form.knows(name)

    def has(self, name: str) -> bool:
        try:
            self[name]
        except KeyError:
            return False
        return True

    def lacks(self, *formulas: Formula) -> list[str]:
        """The names in them that other fighters have, and this one has not."""
        read = {name for formula in formulas for name in parse(formula).names} & fighters_names(self.game, self.fight)
        return sorted(name for name in read if not self.has(name) and not self.game.knows(name))

    def __getitem__(self, name: str) -> Value:
        if name in EVERYONE_HAS:
            return self._common(name)
        tracked = self.tracks.get(name)
        if self.is_on_sheet(name) and (row := self.row):
            return for_input(tracked["input"], row[name]) if tracked else row[name]
        if tracked:
            return self._tracked_value(name, tracked)
        if name in self.tracked:
            return given(self.game, _ANYTHING, self.tracked[name])
        return self._printed(name)

    def __iter__(self) -> Iterator[str]:
        return iter(fighters_names(self.game, self.fight))

    def _common(self, name: str) -> Value:
        if name == "item":
            return self.item or Record(self._fields())
        values: dict[str, Value] = {"name": self.name, "side": self.side, "round": self.battlefield.round}
        values["conditions"], values["has_sheet"] = tuple(self.conditions), self.opened is not None
        return values[name]

    def _fields(self) -> Mapping[str, Value]:
        if self.item:
            return self.item.fields()
        catalogues = foe_catalogues(self.game, self.fight)
        blank = {key: it for each in catalogues for key, it in catalogue_value(self.game, each).defaults.items()}
        return blank | {key: given(self.game, _ANYTHING, it) for key, it in self.sent.get("remembered", {}).items()}

    def _printed(self, name: str) -> Value:
        """As its stat block has it, or else as the fight's `defaults` do."""
        if (self.item or not self.opened) and (value := self._fields().get(name)) is not None:
            return value
        if name not in self._defaults:
            raise KeyError(name)
        return self._once(name, self._defaults[name], self.battlefield.reader)

    def _once(self, name: str, formula: Formula, evaluator: Evaluator) -> Value:
        if name in self._reading:
            raise RuleError(f"`{name}` is worked out from itself", "give it another formula", formula)
        self._reading.add(name)
        try:
            if self.lacks(formula):
                raise KeyError(name)
            return evaluator.formula(formula, self)
        finally:
            self._reading.discard(name)

    def _tracked_value(self, name: str, tracked: Tracked) -> Value:
        input = tracked["input"]
        if name in self._reading:  # As in `hp: {out-of: hp}`, which means the stat block's.
            return self._printed_field(name)
        with suppress(RuleError, KeyError):  # What was saved may no longer fit the rules.
            if name in self.tracked:
                return passed(self.game, input, given(self.game, _ANYTHING, self.tracked[name]))
            if "limit" not in tracked:
                return passed(self.game, input, self._printed(name))
        if tracked.get("starts_full"):
            return self.limit(name) or 0
        return default_of(self.game, input)

    def _printed_field(self, name: str) -> Value:
        if (value := self._fields().get(name)) is None:
            raise KeyError(name)
        return value

    def limit(self, name: str) -> int | None:
        saved = self.sent.get("limits", {}).get(name)
        return saved if type(saved) is int else self.new_limit(name, self.battlefield.middling)

    def new_limit(self, name: str, evaluator: Evaluator, rolled: bool = False) -> int | None:
        """Dice are thrown. With `rolled`, so are those that a stat block prints after a number, as in `7 (2d6)`."""
        formula = self.tracks[name].get("limit")
        if formula is None:
            return None
        try:
            value = (rolled and self._dice_beside(formula)) or self._once(name, formula, evaluator)
        except KeyError:
            return None
        if isinstance(value, str):
            value = evaluator.formula("roll(dice)", {"dice": value})
        return None if value is None else max(1, floor(exact_number(value)))

    def _dice_beside(self, formula: Formula) -> str | None:
        cells = self.item.item["values"] if self.item else {}
        printed = next((cell["shown"] for id, cell in cells.items() if formula_name(id) == formula.strip()), "")
        return dice_in_brackets(printed)

    def holds(self, formula: Formula | None) -> bool:
        """One that reads what this fighter lacks does not."""
        return formula is not None and not self.lacks(formula) and truth(self.battlefield.reader.formula(formula, self))

    @property
    def is_down(self) -> bool:
        """A number that nobody has filled in is not one that has run out."""
        formula = self.fight.get("down")
        read = parse(formula).names & self.tracks.keys() if formula else ()
        unset = (name for name in read if self.tracks[name].get("starts_full") and name not in self.tracked)
        return all(self.is_on_sheet(name) or self.limit(name) for name in unset) and self.holds(formula)

    def place(self, name: str) -> Place | None:
        return place_of(row, name) if self.is_on_sheet(name) and (row := self.row) else None

    def can_keep(self, name: str) -> bool:
        if self.is_on_sheet(name):
            return self.place(name) is not None
        return name == "conditions" or (name not in EVERYONE_HAS and self.has(name))

    def write(self, name: str, value: Value, is_amount: bool) -> None:
        if place := self.place(name):
            self.write_on_sheet(place, value, is_amount)
            return
        self.is_changed = True
        if name == "conditions":
            self.conditions = list(dict.fromkeys(map(shown, members(value))))
            return
        if is_amount and type(was := self[name]) is int:
            self._was.setdefault(name, was)
        self.tracked[name] = as_saved(value)

    def write_on_sheet(self, place: Place, value: Value, is_amount: bool) -> None:
        assert self.opened
        holder, self.is_changed = self.opened.holder_of(place.row), True
        if is_amount:
            holder.note_amount(place.path, place.row.value(place.field))
        write_back(holder, place, value)

    def bounds(self, name: str) -> tuple[int | None, int | None]:
        """Of a tracked number that is kept in the encounter."""
        tracked = self.tracks[name]
        if "limit" in tracked:
            return tracked["input"].get("min", 0), self.limit(name)
        return tracked["input"].get("min"), tracked["input"].get("max")

    def stop_at_limits(self) -> list[str]:
        """Call it after the last change. It gives a sentence for each number that went too far."""
        told = []
        for holder in (self.opened, *self.opened.groups.values()) if self.opened else ():
            for (row, field), _, limit in stop_at_limits(holder):
                told.append(f"{self.name}: {row.title(field)} stops at {field.printed(limit)}.")
        for name, tracked in self.tracks.items():
            value = self.tracked.get(name)
            if type(value) is int and value != self.sent.get("tracked", {}).get(name):
                low, high = self.bounds(name)
                kept = value if low is None else max(value, low)
                self.tracked[name] = kept = kept if high is None else min(kept, high)
                told += [] if kept == value else [f"{self.name}: {tracked['input']['label']} stops at {kept}."]
        return told

    def after(self) -> FighterAfter:
        sent = self.sent | {"tracked": self.tracked, "conditions": self.conditions}
        if not (opened := self.opened):
            return {"fighter": sent, "was": self._was, "amounts": {}}
        groups = {group.character["id"]: group for group in opened.groups.values() if group.changes}
        sent["character"], sent["player"] = checked_character(opened.character), opened.player
        sent["groups"] = [groups[it["id"]].character if it["id"] in groups else it for it in sent.get("groups", [])]
        amounts = {each.character["id"]: each.amounts for each in (opened, *groups.values())}
        return {"fighter": sent, "was": self._was, "amounts": amounts}

    def field(self, name: str) -> Value:
        """As a member of `party` or `foes`, it has `none` for what it lacks."""
        if name not in fighters_names(self.game, self.fight):
            return super().field(name)
        return self[name] if self.has(name) else None

    def shown(self) -> str:
        return self.name
