"""The kinds of entry. A new kind needs a shape, a function that bundles it, and a line here."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, TypeVar

from rulebinder.loading.builders.bundling import bundle_builder, bundle_character
from rulebinder.loading.builders.shapes import BuilderShape, CharacterShape
from rulebinder.loading.entries.catalogues import CatalogueShape, bundle_catalogue
from rulebinder.loading.entries.decks import DeckShape, bundle_deck
from rulebinder.loading.entries.examples import ExampleShape, bundle_example
from rulebinder.loading.entries.fights import EncounterShape, FightShape, bundle_encounter, bundle_fight
from rulebinder.loading.entries.generators import GeneratorShape, bundle_generator
from rulebinder.loading.entries.mechanics import (
    FunctionShape,
    LadderShape,
    MechanicShape,
    bundle_ladder,
    bundle_mechanic,
)
from rulebinder.loading.entries.procedures import ProcedureShape, bundle_procedure
from rulebinder.loading.entries.tables import TableShape, bundle_table, has_dice
from rulebinder.loading.report import Misread
from rulebinder.loading.scope import Scope
from rulebinder.loading.shapes.base import EntryShape, read_shape
from rulebinder.loading.yaml_files.tree import Node
from rulebinder.problems import Located
from rulebinder_core.bundle import game
from rulebinder_core.bundle.entries import Rule


class RuleShape(EntryShape):
    """A piece of the rulebook. A bare value is its text."""

    shorthand = "text"


def _bundle_rule(entry_id: Located, shape: RuleShape, scope: Scope) -> Rule:
    return {"id": entry_id, "kind": "rule", **shape.head(entry_id)}


_Shape = TypeVar("_Shape", bound=EntryShape, covariant=True)


@dataclass(frozen=True)
class Kind(Generic[_Shape]):
    """All that the rest of the loader, and an import, know of a kind."""

    key: str
    """The top-level key in a file."""
    name: game.Kind
    shape: type[_Shape]
    bundle: Callable[[Located, _Shape, Scope], game.Entry]
    """It may raise `Misread`."""
    has_items: bool = False
    """Each key under its `items` has an id of its own, and can be linked to or kept secret."""
    can_roll: Callable[[object], bool] = lambda keys: False
    """Whether one with these keys, which have not been checked yet, can stand in `[[roll:...]]`."""
    subject_keys: tuple[str, ...] = ()
    """The keys that may name the entry that it is about. Unless `contents` lists it, it follows that one."""
    chapter: str = ""
    """Where it goes unless `contents` lists it. Without one, in its file's chapter."""

    def read(self, entry_id: Located, node: Node, scope: Scope) -> game.Entry | None:
        """None if its faults leave nothing to bundle. Either way they are reported."""
        shape = read_shape(self.shape, node, scope.reading, entry_id)
        try:
            return self.bundle(entry_id, shape, scope) if shape else None
        except Misread as fault:
            scope.report.add(fault.problem)
            return None


AnyKind = Kind[EntryShape]

# In the order in which they are bundled: each may read the finished entries of the kinds above it.
# The tuple has no annotation, so that mypy checks each line's function against that line's shape.
KINDS = (
    Kind("rules", "rule", RuleShape, _bundle_rule),
    Kind("ladders", "ladder", LadderShape, bundle_ladder),
    Kind("catalogues", "catalogue", CatalogueShape, bundle_catalogue, has_items=True),
    Kind("tables", "table", TableShape, bundle_table, can_roll=has_dice),
    Kind("decks", "table", DeckShape, bundle_deck, can_roll=lambda keys: True),
    Kind("functions", "function", FunctionShape, bundle_mechanic, chapter="Formulas"),
    Kind("mechanics", "mechanic", MechanicShape, bundle_mechanic, can_roll=lambda keys: True),
    Kind("procedures", "procedure", ProcedureShape, bundle_procedure, can_roll=lambda keys: True),
    Kind("generators", "generator", GeneratorShape, bundle_generator, can_roll=lambda keys: True),
    Kind("builders", "builder", BuilderShape, bundle_builder),
    Kind("characters", "character", CharacterShape, bundle_character),
    Kind("fights", "fight", FightShape, bundle_fight),
    Kind("encounters", "encounter", EncounterShape, bundle_encounter),
    Kind("examples", "example", ExampleShape, bundle_example, subject_keys=("character", "of")),
)
BY_KEY: dict[str, AnyKind] = {kind.key: kind for kind in KINDS}
BY_NAME: dict[game.Kind, AnyKind] = {kind.name: kind for kind in reversed(KINDS)}
"""A deck is bundled as a table, and the name stands for the first."""
