"""What an item and a list share: a catalogue to pick from, and a line about each of its items."""

from collections.abc import Container, Iterator, Mapping
from fractions import Fraction
from functools import cached_property
from random import Random

from rulebinder_core.bundle.builders import CatalogueSpec
from rulebinder_core.bundle.effects import Requirement
from rulebinder_core.bundle.entries import Catalogue, Item
from rulebinder_core.characters.field_views import Choice
from rulebinder_core.characters.sheet.effects import EVERY_ITEM
from rulebinder_core.characters.sheet.rows import Field, Row
from rulebinder_core.characters.sheet.summaries import description_of, key_of, summary_of
from rulebinder_core.language.values import Value, formula_name, shown, truth
from rulebinder_core.rolling import Scope
from rulebinder_core.rules.catalogues import ItemValue, catalogue_value
from rulebinder_core.wording import with_unit


class FromCatalogue(Field):
    spec: CatalogueSpec

    @cached_property
    def catalogue(self) -> Catalogue | None:
        return self.game.catalogues[self.spec["catalogue"]] if "catalogue" in self.spec else None

    @cached_property
    def columns(self) -> list[str]:
        return [column["id"] for column in self.catalogue["fields"]] if self.catalogue else []

    @cached_property
    def items(self) -> dict[str, Item]:
        return {item["id"]: item for item in self.catalogue["items"]} if self.catalogue else {}

    @cached_property
    def _details(self) -> dict[tuple[str, frozenset[str]], str]:
        return {}

    @cached_property
    def _descriptions(self) -> dict[str, str]:
        return {}

    @cached_property
    def requirements(self) -> dict[str, list[Requirement]]:
        """By item. The builder fills it from their effects."""
        return {}

    def description(self, id: str) -> str:
        if id not in self._descriptions:
            self._descriptions[id] = description_of(self.game, self.items[id]["text"])
        return self._descriptions[id]

    def find_item(self, written: str) -> ItemValue | None:
        """The item that has this id, had it once, or has this name."""
        return catalogue_value(self.game, self.catalogue).get(written) if self.catalogue else None

    def has_item(self, written: str) -> bool:
        return self.find_item(written) is not None

    @cached_property
    def defaults(self) -> Mapping[str, Value]:
        return catalogue_value(self.game, self.catalogue).defaults if self.catalogue else {}

    def given_by_effects(self, row: Row, how: str) -> list[str]:
        if how not in self.gifts:
            return []
        return row.sheet.cells.attempt(f"{row.prefix}{self.id}:{how}", list[str](), self.gifts[how].names, row, self)

    def barred(self, row: Row, item: Value) -> str:
        """Why the rules do not offer this item here, if they do not."""
        spec, names = self.spec, Scope(row, {"item": item})
        needs = (*self.requirements.get(EVERY_ITEM, ()), *self.requirements.get(key_of(item), ()))
        lacking = [need["label"] for need in needs if not truth(row.sheet.work_out(need["formula"], names))]
        if not lacking and ("where" not in spec or truth(row.sheet.work_out(spec["where"], names))):
            return ""
        if any(self.find_item(name) is item for name in self.given_by_effects(row, "allows")):
            return ""
        if lacking:
            return f"{shown(item)} needs {' and '.join(lacking)}."
        return row.sheet.say(spec["barred"], names) if "barred" in spec else f"{shown(item)} is not open to you."

    def choices(self, row: Row) -> list[Choice]:
        taken, choices = () if self.spec.get("repeats") else self.by_key(row), []
        for id in self.items:
            if id not in taken:
                key = f"{row.prefix}{self.id}:where-{id}"
                reason = row.sheet.cells.attempt(key, "", self.barred, row, self.find_item(id))
                choices.append(self.item_choice(id) | {"barred": reason} if reason else self.item_choice(id))
        return choices

    def item_choice(self, id: str) -> Choice:
        item = self.items[id]
        choice: Choice = {"value": id, "label": item["name"], "entry": f"{self.spec['catalogue']}.{id}"}
        if detail := self.item_detail(id):
            choice["detail"] = detail
        if item["text"]:
            choice["text"] = summary_of(self.game, item["text"])
        return choice

    def item_detail(self, id: str, without: frozenset[str] = frozenset()) -> str:
        """Its fields in a line."""
        if (id, without) not in self._details:
            found, parts = self.find_item(id), []
            for column in self.catalogue["fields"] if self.catalogue else ():
                value = found.field(formula_name(column["id"])) if found else None
                if value is None or value is False or value == () or column["id"] in without:
                    continue
                if value is True:
                    parts.append(column["label"])
                elif column["type"] == "choice" and type(value) is str:
                    parts.append(value[:1].upper() + value[1:])
                else:
                    is_typed_so = (
                        type(value) is Fraction and str(value) in self.items[id]["values"][column["id"]]["shown"]
                    )
                    text = str(value) if is_typed_so else shown(value)[:80]
                    # Words would run on from their label, as a number does not.
                    label = column["label"] + (":" if text[:1].isalpha() and column["type"] != "dice" else "")
                    parts.append(f"{label} {with_unit(text, column.get('unit', ''))}".strip())
            self._details[id, without] = " · ".join(parts)
        return self._details[id, without]

    def random_items(self, row: Row, chance: Random, taken: Container[str] = ()) -> Iterator[str]:
        """Those that the rules offer, checked one at a time so that a large catalogue costs no more than a small."""
        for id in chance.sample([*map(str, self.items)], len(self.items)):
            if id not in taken and not self.barred(row, self.find_item(id)):
                yield id
