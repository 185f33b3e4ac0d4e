"""A character that is being made at random, and the small changes that can be tried on it."""

from collections.abc import Iterator
from contextlib import suppress
from random import Random

from rulebinder_core.bundle.basics import Json
from rulebinder_core.characters.builder.layout import is_no
from rulebinder_core.characters.changing.open_character import OpenCharacter
from rulebinder_core.characters.fields.answered import Answered
from rulebinder_core.characters.fields.lists import ListField
from rulebinder_core.characters.fields.numbers import NumberField
from rulebinder_core.characters.fields.texts import UNWRITTEN
from rulebinder_core.characters.random_builds.finishing import Unfinished, score_of
from rulebinder_core.characters.saved.record import SavedRoll, is_row, within
from rulebinder_core.characters.sheet.parts import UnmetRule
from rulebinder_core.characters.sheet.rows import Field, Row, Sheet
from rulebinder_core.errors import RuleError
from rulebinder_core.language.values import whole
from rulebinder_core.rolling import Evaluator, RandomDice

_MOST_ROWS = 40


class RandomDraft:
    def __init__(self, opened: OpenCharacter) -> None:
        character = opened.character
        self.chance: Random = opened.chance
        self.dice = RandomDice(opened.chance)
        self.sheet = Sheet(opened.game, opened.layout.form)
        self.sheet.become(character["choices"], character["rolls"])
        opened.show_groups(self.sheet)
        self._kept = character["choices"] | dict.fromkeys(character["rolls"])
        self._undo: list[tuple[str, Json, SavedRoll | None]] = []
        self._begun: set[str] = set()
        self.unfinished: Unfinished | None = None
        """Set when only what is open may be changed."""

    def put(self, path: str, value: Json, roll: SavedRoll | None = None) -> None:
        self._undo.append((path, self.sheet.saved.get(path), self.sheet.rolls.get(path)))
        self._restore(path, value, roll)

    def _restore(self, path: str, value: Json, roll: SavedRoll | None) -> None:
        self.sheet.put_roll(path, roll)
        self.sheet.put(path, value)

    def _is_open(self, row: Row, field: Field) -> bool:
        if field.is_derived or field.stage == "play" or field.shown == "never":
            return False
        if self.unfinished and not self.unfinished.is_open(row, row.prefix + field.id):
            return False
        is_given = isinstance(field, Answered) and field.mirrored(row) is not None
        return not is_given and not is_no(field.spec.get("random")) and row.holds(field.when)

    def scatter(self, row: Row) -> None:
        """First choices, in the order of the steps."""
        for field in row.form.fields.values():
            path, start = row.prefix + field.id, len(self._undo)
            guard = self.unfinished if row.parent is None else None
            if guard:
                guard.look_again()
            # One that fails waits for a later field; the mending will come back to it.
            with suppress(RuleError):
                if self._is_open(row, field) and path not in self._kept:
                    self._try(row, field, path)
            if guard and guard.is_disturbed():
                self.back_to_mark(start)

    def _try(self, row: Row, field: Field, path: str, unmet: UnmetRule | None = None) -> bool:
        """Make a first choice, or a change for an unmet rule. Tells whether one was made and may stand."""
        start, floor = len(self._undo), self.unfinished.floor(row, field, unmet) if self.unfinished else None
        # A field that was not open when the choices were scattered still starts from its `random`.
        is_untried = path not in self._begun and path not in self._kept
        if unmet is None or (is_untried and isinstance(field, Answered) and field.spec.get("random")):
            self._first_choice(row, field, path)
        elif not self._change(row, field, path):
            return False
        if floor is not None and (score := score_of(row, field)) is not None and score < floor:
            self.back_to_mark(start)
            return False
        return True

    def _first_choice(self, row: Row, field: Field, path: str) -> None:
        self._begun.add(path)
        formula = field.spec.get("random")
        wish = Evaluator(self.sheet.game, self.dice).formula(formula, row) if formula else None
        if isinstance(field, ListField):
            for inner in field.rows(row):
                self.scatter(inner)
            chosen = sum(not inner.free for inner in field.rows(row))
            begun = chosen and self.unfinished
            for _ in range(0 if begun else min(_MOST_ROWS, whole(wish or 0, "`random`")) - chosen):
                self._add_row(row, field)
        elif isinstance(field, Answered) and wish is not None:
            self.put(path, field.as_saved(wish))
        elif isinstance(field, Answered) and field.starts_at_random():
            self._change(row, field, path)

    def change_something(self, unmet: UnmetRule) -> bool:
        """One of the fields that this rule was seen to read or, failing that, the row that breaks it."""
        paths = sorted(key for key in self.sheet.cells.sources(unmet.cell) if ":" not in key)
        self.chance.shuffle(paths)
        for path in paths:
            try:
                row, field = self.sheet.find(path)
                if field and self._is_open(row, field) and self._try(row, field, path, unmet):
                    return True
            except RuleError:
                continue
        # A rule against the row's item itself reads no field.
        if is_row(self.sheet.saved.get(unmet.path)) and unmet.path not in self._kept:
            self.remove_row(unmet.path)
            return True
        return False

    def _change(self, row: Row, field: Field, path: str) -> bool:
        chance = self.chance
        if isinstance(field, ListField):
            removable = [inner for inner in field.rows(row) if not inner.free and inner.path not in self._kept]
            if removable and chance.random() < 0.5:
                self.remove_row(chance.choice(removable).path)
                if chance.random() < 0.4:
                    self._add_row(row, field)
                return True
            return self._add_row(row, field)
        if not isinstance(field, Answered) or (path in self._kept and (field.rolled or not field.can_be_raised)):
            return False
        if field.rolled:
            self.put(path, None, field.roll(row, self.dice).saved)
            return True
        if options := list(field.random_answers(row, chance, self._kept.get(path))):
            self.put(path, chance.choice(options))
        return bool(options)

    def _add_row(self, row: Row, field: ListField) -> bool:
        rows = field.held(row)
        if "each" in field.spec or "all" in field.spec or len(rows.rows) >= _MOST_ROWS:
            return False
        saved: dict[str, Json] = {"order": field.next_order(row)}
        key = f"~{self.chance.getrandbits(32):08x}"
        if id := next(field.random_items(row, self.chance, {inner.id for inner in rows.rows}), None):
            saved |= {"item": id, "name": str(field.items[id]["name"])}
            key = id + key if field.spec.get("repeats") else id
        elif field.spec.get("own") and not field.catalogue:
            unused = [
                name for name in field.spec.get("suggest", [UNWRITTEN]) if all(name != it.name for it in rows.rows)
            ]
            if not unused and "suggest" in field.spec:
                return False
            saved["name"] = str(self.chance.choice(unused or [UNWRITTEN]))
        else:
            return False
        self.put(path := f"{row.prefix}{field.id}/{key}", saved)
        self.scatter(self.sheet.find(path)[0])
        return True

    def remove_row(self, path: str) -> None:
        for inside in [inside for inside in self.sheet.saved | self.sheet.rolls if within(inside, path)]:
            self.put(inside, None)

    def mark(self) -> None:
        self._undo.clear()

    def back_to_mark(self, since: int = 0) -> None:
        while len(self._undo) > since:
            self._restore(*self._undo.pop())

    def put_back(self, path: str) -> None:
        """As it was before the search."""
        if is_row(self.sheet.saved.get(path)):
            self.remove_row(path)
        else:
            self.put(path, self._kept.get(path), self.sheet.rolls.get(path))

    def changed_paths(self) -> list[str]:
        """New rows, and changes to what was there."""
        changed = [path for path, value in self.sheet.saved.items() if self._kept.get(path) != value]
        return [path for path in changed if path != "name" and path.rpartition("/")[0] not in changed]

    def idle_rows(self) -> Iterator[str]:
        """Those that were added and then had nothing spent on them."""
        root = self.sheet.root
        for field in root.form.fields.values():
            for row in field.rows(root):
                numbers = [it for it in row.form.fields.values() if isinstance(it, NumberField) and not it.mirrors]
                spent = (self._is_spent(row, it) for it in numbers if it.stage == "build")
                if not row.free and row.path not in self._kept and set(spent) == {False}:
                    yield row.path

    def _is_spent(self, row: Row, field: Field) -> bool:
        return bool(self.sheet.cells.attempt(f"{row.prefix}{field.id}:spent", 0, row.value, field))
