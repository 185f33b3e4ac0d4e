"""A character and its rows as formulas see them, and what they ask of their fields.

The three are one structure: a row has a form, a form has fields, and a field may hold rows.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from functools import cached_property
from typing import NamedTuple, Protocol

from rulebinder_core.bundle.basics import Formula, Passage
from rulebinder_core.bundle.builders import FieldSpec
from rulebinder_core.bundle.entries import Procedure
from rulebinder_core.characters.field_views import Choice, Common, FieldView, Glance, Stage
from rulebinder_core.characters.saved.record import is_row
from rulebinder_core.characters.sheet.parts import Action, Budget, Check, Placed, Totals, UnmetRule
from rulebinder_core.characters.sheet.summaries import summary_of
from rulebinder_core.characters.sheet.values import SheetValues
from rulebinder_core.errors import RuleError, suggest
from rulebinder_core.language.things import Record
from rulebinder_core.language.values import (
    Thing,
    Value,
    exact_number,
    formula_name,
    loose_name,
    plain,
    same,
    shown,
    tidy,
    truth,
)
from rulebinder_core.rules.catalogues import ItemValue
from rulebinder_core.rules.game import Game

PLACE = "_path"
"""The field by which a copy of a row is known again. No formula can spell it."""


class Adjusted(NamedTuple):
    value: Value
    sources: list[Glance]
    is_set: bool = False
    """Nothing is left of the value that it had."""
    rungs: int = 0
    """How far `adds` has moved it up its ladder."""


class Adjusts(Protocol):
    """The effects that bear on a value."""

    def applied(self, row: "Row", value: Value, *, building: bool = False) -> Adjusted: ...


class Gives(Protocol):
    """The effects that grant or allow a field's items."""

    def names(self, row: "Row", field: "Field") -> list[str]: ...


class Field(ABC):
    """Each type of field is a subclass, in `characters/fields`."""

    is_derived = False
    is_rating = False
    """A row that starts with it counts as its value."""
    names_its_row = False
    """A row that starts with it equals its value as text."""

    def __init__(self, spec: FieldSpec, form: "Form", placed: Placed, in_a_box: bool) -> None:
        self.spec, self.game, self.placed = spec, form.game, placed
        self.id, self.label, self.when = spec["id"], spec["label"], placed.get("when")
        self.shown = spec.get("shown", "sheet" if in_a_box else None)
        if self.shown == "sheet" and not self.is_derived:
            placed["stage"] = "play"
        self.stage = placed["stage"]
        self.editable = spec.get("editable", "yes" if self.stage == "play" else None)
        self.adjustments: Adjusts | None = None
        self.gifts: dict[str, Gives] = {}
        self.mirrors = False
        """It starts as the catalogue's field of the same name."""

    @abstractmethod
    def work_out(self, row: "Row") -> Value:
        """Its value in formulas. Ask `row.value`, which remembers it."""

    @abstractmethod
    def view(self, row: "Row", common: Common) -> FieldView:
        """`common` is as for a value that cannot be worked out."""

    def formulas(self) -> Iterable[Formula | None]:
        """Those for `check` to read, none of which may roll."""
        return self.spec.get("when"), self.spec.get("editable"), self.spec.get("required")

    @property
    def rolled(self) -> Formula | None:
        return None

    @property
    def maximum(self) -> Formula:
        """What it is drawn over, if it is a current value."""
        return ""

    def unmet_rules(self, row: "Row", stage: Stage) -> Iterable[UnmetRule]:
        return ()

    def printed(self, value: Value) -> str:
        """As a sheet prints it."""
        return "" if value is None else ("Yes" if value else "No") if type(value) is bool else shown(value)

    def glance(self, row: "Row") -> list[Glance]:
        return [{"label": self.label, "shown": self.printed(row.read(self)) or "—"}]

    def choices(self, row: "Row") -> list[Choice]:
        """What the page's picker offers."""
        return []

    def has_item(self, written: str) -> bool:
        return False

    def members(self) -> dict[str, "Member"]:
        """The names that it gives to its rows."""
        return {}

    def by_key(self, row: "Row") -> Mapping[str, "Row"]:
        """Its rows, with those whose item the rules have lost."""
        return {}

    def rows(self, row: "Row") -> tuple["Row", ...]:
        """Those that count; none while they cannot be worked out."""
        return ()


class Member(NamedTuple):
    """A row that is always there has names: `might` is the row's first field, and `hurt_might` its `hurt`."""

    of: Field
    key: str
    field: Field | None


class Form:
    """What a character holds, or each row of one of its lists. `columns` are the fields of that list's catalogue."""

    def __init__(self, game: Game, of: Field | None = None, columns: Iterable[str] = ()) -> None:
        self.game, self.of, self.columns = game, of, [*columns]
        self.fields: dict[str, Field] = {}
        self.named: dict[str, Field] = {}
        """The same fields, as formulas spell them."""
        self.first: Field | None = None
        self.budgets: dict[str, Budget] = {}
        self.groups: dict[str, Form] = {}
        """Those of the sheets that a party shares, as formulas spell them."""
        self.checks: list[Check] = []
        self.adjustments: dict[str, Adjusts] = {}
        """Of its budgets, and of the inputs of what its buttons roll, as `mechanic.input`."""
        self.defaults: Mapping[str, Value] = {}
        """The catalogue's fields, for a row that is none of its items."""
        self.actions: dict[str, Action] = {}
        self.procedures: dict[str, Procedure] = {}
        """Those made so far from actions' own steps."""
        self.adjustable: dict[str, bool] = {}
        """Whether an action leaves anything for the player to set."""

    @cached_property
    def members(self) -> dict[str, Member]:
        return {name: member for field in self.fields.values() for name, member in field.members().items()}

    def names(self) -> set[str]:
        return {*self.named, *self.members, *self.budgets, *self.groups}

    def knows(self, name: str) -> bool:
        return name in self.named or name in self.members or name in self.budgets or name in self.groups


class Row(Thing):
    """A row of a list, or the whole character. It acts as its first field, and is the scope of its formulas."""

    __slots__ = ("fixed", "form", "free", "id", "item", "lost", "name", "parent", "path", "prefix", "sheet", "twin")

    def __init__(self, sheet: SheetValues, form: Form, parent: "Row | None", path: str, id: str, name: str) -> None:
        self.sheet = sheet
        self.form = form
        self.parent = parent
        self.path = path
        self.prefix = f"{path}/" if path else ""
        self.id = str(id)
        self.name = str(name)
        self.item: ItemValue | None = None
        self.free = False
        """It is always there, or was granted."""
        self.fixed = False
        """It is always there."""
        self.lost = False
        self.twin = self
        """Of a whole character: itself at the other stage."""

    @property
    def typed(self) -> bool:
        return self.item is None and not self.free and self.parent is not None

    @property
    def text(self) -> str:
        return summary_of(self.sheet.game, self.item.item["text"]) if self.item else ""

    @property
    def granted(self) -> bool:
        return self.free and not self.fixed

    @property
    def new(self) -> bool:
        """Gained in play."""
        if self.parent is None or self.sheet.stage == "build":
            return False
        self.sheet.cells.note(self.path.rpartition("/")[0])
        return self.parent.new or not (self.free or is_row(self.sheet.saved_in_other(self.path)))

    def value(self, field: Field) -> Value:
        return self.sheet.cells.get(self.prefix + field.id, field.work_out, self)

    def read(self, field: Field) -> Value:
        """Its value with effects, as formulas see it. Edits and limits are about `value`, which is without them."""
        return self.value(field) if field.adjustments is None else self.adjusted(field).value

    def adjusted(self, field: Field) -> Adjusted:
        if field.adjustments is None:
            return Adjusted(self.value(field), [])
        return self.sheet.cells.get(f"{self.prefix}{field.id}:adjusted", self._adjust, field, field.adjustments)

    def _adjust(self, field: Field, adjustments: Adjusts) -> Adjusted:
        # The rules of the steps judge what a player has put in, so there an effect must ask to be counted.
        value, building = self.value(field), self.sheet.stage == "build" and not field.is_derived
        return adjustments.applied(self, value, building=building) if self.holds(field.when) else Adjusted(value, [])

    def limit(self, budget: Budget) -> Adjusted:
        limit, adjustments = self.work_out(budget["limit"]), self.form.adjustments.get(formula_name(budget["id"]))
        return adjustments.applied(self, limit) if adjustments else Adjusted(limit, [])

    def budget(self, budget: Budget) -> Totals:
        return self.sheet.cells.get(self.prefix + budget["id"], self._add_up, budget)

    def _add_up(self, budget: Budget) -> Totals:
        limit, spent = exact_number(self.limit(budget).value), exact_number(self.work_out(budget["spent"]))
        return Totals(limit, spent, tidy(limit - spent))

    def work_out(self, formula: Formula) -> Value:
        return self.sheet.work_out(formula, self)

    def holds(self, formula: Formula | None, otherwise: bool = True) -> bool:
        return otherwise if formula is None else formula == "yes" or truth(self.work_out(formula))

    def say(self, passage: Passage) -> str:
        return self.sheet.say(passage, self)

    def lineage(self) -> Iterator["Row"]:
        row: Row | None = self
        while row is not None:
            yield row
            row = row.parent

    def with_inner(self) -> Iterator["Row"]:
        """Itself, and the rows of its lists at every depth."""
        yield self
        for field in self.form.fields.values():
            for inner in field.rows(self):
                yield from inner.with_inner()

    def other_stage(self) -> "Row":
        """The whole character as it was built or, from there, as it is now."""
        self.sheet.note_other()
        return self.parent.other_stage() if self.parent else self.twin

    def find(self, path: str) -> "tuple[Row, Field | None]":
        """The row at a path, or the field at a path and the row that holds it."""
        row, steps = self, path.split("/") if path else []
        while steps:
            field = row.form.fields.get(steps.pop(0))
            if field and not steps:
                return row, field
            if field is None or (inner := field.by_key(row).get(steps.pop(0))) is None:
                raise RuleError(f"this character has nothing at `{path[:80]}`", "it may have been removed")
            row = inner
        return row, None

    def title(self, field: Field | None = None) -> str:
        """What a message calls this row, or one of its fields."""
        name = self.name or (self.form.of.label if self.form.of else "")
        if field is None or (field.id == "value" and name):
            return name
        return f"{name}: {field.label}" if name else field.label

    def __getitem__(self, name: str) -> Value:
        form = self.form
        if field := form.named.get(name):
            return self.read(field)
        if member := form.members.get(name):
            row = member.of.by_key(self).get(member.key)
            return row.read(member.field) if row and member.field else row
        if budget := form.budgets.get(name):
            return Record(self.budget(budget)._asdict())
        if name in form.groups:
            return self.sheet.group(name)
        if self.parent is None:
            if name != "built":
                raise KeyError(name)
            return self if self.sheet.stage == "build" else self.other_stage()
        return self if name == "item" else self.name if name == "name" else self.parent[name]

    def __iter__(self) -> Iterator[str]:
        return (name for row in self.lineage() for name in row.form.names())

    def own_value(self) -> Value:
        first = self.form.first
        return self.read(first) if first and first.is_rating and self.parent else self.id

    def plain(self) -> Value:
        return plain(self.own_value())

    def field(self, name: str) -> Value:
        form = self.form
        if form.knows(name):
            return self[name]
        if name in ("id", "name"):
            return self.id if name == "id" else self.name
        if name in ("new", "typed", "granted"):
            self.sheet.cells.note(self.path.rpartition("/")[0])  # A row that was picked may come to be granted.
            return self.new if name == "new" else self.typed if name == "typed" else self.granted
        if name == "text":
            return self.text
        if self.item is not None and name in self.item.fields():
            return self.item.field(name)
        in_catalogue = [*map(formula_name, form.columns)]
        if name in in_catalogue or name == "tags":
            return () if name == "tags" else form.defaults.get(name)
        raise RuleError(
            f"{self.title() or 'the character'} has no `{name}`", suggest(name, [*form.names(), *in_catalogue])
        )

    def fields(self) -> Mapping[str, Value]:
        """All at once, for a procedure to keep while it waits for an answer."""
        found = {
            **(self.item.fields() if self.item else self.form.defaults),
            "id": self.id,
            "name": self.name,
            PLACE: self.path,
        }
        found |= {name: self.field(name) for name in ("new", "typed", "granted")}
        found["text"] = self.text
        for name, field in self.form.named.items():
            with suppress(RuleError):
                found[name] = self.read(field)
        return found

    def called(self, text: str) -> bool:
        if loose_name(text) in (loose_name(self.id), loose_name(self.name)):
            return True
        first = self.form.first
        return first is not None and first.names_its_row and same(self.value(first), text)

    def shown(self) -> str:
        return self.name or shown(self.own_value())


class Sheet(SheetValues):
    """A character at one stage: its values, and the row from which all its fields are reached."""

    def __init__(self, game: Game, form: Form, built: "Sheet | None" = None) -> None:
        super().__init__(game, built)
        self.root = Row(self, form, None, "", "", "")
        if built:
            self.root.twin, built.root.twin = built.root, self.root

    def find(self, path: str) -> tuple[Row, Field | None]:
        return self.root.find(path)
