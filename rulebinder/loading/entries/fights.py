"""How a game's fights are run, and the encounters of an adventure."""

from typing import Annotated, get_args

from pydantic import BeforeValidator, Field

from rulebinder.loading.entries.inputs import Inputs, InputShape, bundle_input, bundle_inputs
from rulebinder.loading.entries.steps import Steps, bundle_steps
from rulebinder.loading.report import Misread
from rulebinder.loading.scope import Scope
from rulebinder.loading.shapes import ids
from rulebinder.loading.shapes.base import EntryShape, Shape
from rulebinder.loading.shapes.scalars import (
    ByName,
    ByText,
    Formula,
    Id,
    Text,
    Whole,
    Words,
    YesNo,
    one_of,
    read_keyed,
    read_words,
)
from rulebinder.loading.yaml_files.tree import Keyed, Node, Plain, is_blank, keyed_like
from rulebinder.problems import Located, placed
from rulebinder_core import limits
from rulebinder_core.bundle.basics import Let
from rulebinder_core.bundle.fights import (
    SIDES,
    Band,
    Condition,
    Fight,
    FightAction,
    Moment,
    Tracked,
    TurnOrder,
    WrittenEncounter,
)
from rulebinder_core.bundle.steps import Step


def names_as_keys(node: Node) -> Keyed:
    """A list of names stands for the same names with nothing said about them."""
    if isinstance(node, Keyed) or is_blank(node):
        return read_keyed(node)
    return keyed_like(node, {name: Plain("") for name in read_words(node)})


class OrderShape(Shape):
    """How the order of turns is found. A bare value is its `roll`."""

    shorthand = "roll"

    roll: Formula | None = Field(None, description="Each fighter's score, with or without dice. The highest is first.")
    cards: Id | None = Field(None, description="A deck. Each fighter draws a `card`, and later cards act sooner.")
    phases: ByText[Formula] = Field({}, description="By name. A fighter acts in the first whose formula holds.")
    by_side: YesNo = Field(False, description="Each side has one score, and its fighters act one after another.")
    lowest_first: YesNo = Field(False, description="The lowest score acts first.")
    each_round: YesNo = Field(False, description="The order is found again for every round.")


class TrackedShape(InputShape):
    """A value that each fighter has. A character keeps it in the field of the same name on its sheet."""

    out_of: Formula | None = Field(None, description="A foe starts with this much, and harm takes it towards 0.")
    boxes: Formula | None = Field(None, description="A foe starts at 0, and harm takes it towards this.")


class ConditionShape(Shape):
    """Something that a fighter can be for a while. A bare value says when it `ends`."""

    shorthand = "ends"

    ends: Annotated[Moment, *one_of(*get_args(Moment))] | None = Field(
        None, description="When it ends by itself. A turn is that of the fighter who has it."
    )
    after: Whole = Field(1, description="How often that moment must come.")
    if_: Formula | None = Field(None, description="It ends then only if this holds. It may roll dice.")
    rule: Id | None = Field(None, description="The entry that explains it. Without it, one whose id is its name.")


class FightActionShape(Shape):
    """Something that a fighter does to a target. A name that begins with `target_` is the target's."""

    roll: Id | None = Field(None, description="A mechanic, table or procedure. What follows reads it as `result`.")
    with_: ByName[Formula] = Field({}, description="Fills its inputs. Others take a fighter's value of that name.")
    ask: Inputs | None = Field(None, description="More things that the player may set first.")
    change: ByName[Formula] = Field({}, description="New values for the fighter or the target, after the roll.")
    steps: Steps = Field([], description="What happens after that, as in a procedure.")
    when: Formula | None = Field(None, description="Only a fighter of whom this holds is offered it.")
    targets: Whole = Field(1, description="The most targets that it may have. With 0 it has none.")


class FightShape(EntryShape):
    """How the encounter tracker runs this game's fights. A game has at most one."""

    foes: Words = Field([], description="The catalogues whose items can fight. Without it, all with stat blocks.")
    sides: Words = Field([], description="Characters join the first, and foes the last.")
    order: OrderShape | None = Field(None, description="Who acts when. Without it, the GM drags them into order.")
    track: ByName[TrackedShape] = Field({}, description="What is kept count of for each fighter.")
    defaults: ByName[Formula] = Field({}, description="Values for a fighter whose sheet or stat block lacks them.")
    down: Formula | None = Field(None, description="A fighter is out while this holds, and such a foe has no turn.")
    conditions: Annotated[dict[Text, ConditionShape], BeforeValidator(names_as_keys)] = Field(
        {}, description="By name, or just a list of names."
    )
    actions: ByText[FightActionShape] = Field({}, description="By the words on their buttons.")
    each_turn: Steps = Field([], description="What happens to a fighter as their turn starts.")
    each_round: Steps = Field([], description="What happens to every fighter as a round ends.")
    difficulty: Formula | None = Field(None, description="A word or a number, from the lists `party` and `foes`.")


class BandShape(Shape):
    """Some foes of one kind. A bare value is their `count`."""

    shorthand = "count"

    count: Formula | None = Field(None, description="How many: a number, or dice. Without it, one.")
    name: Text | None = Field(None, description="What they are called here.")
    side: Text | None = Field(None, description="Whose side they are on, if they are not foes.")
    together: YesNo = Field(False, description="They act as a group, with one turn between them.")


class EncounterShape(EntryShape):
    """A fight in an adventure. One tap sets it up in the encounter tracker."""

    foes: Annotated[dict[Text, BandShape], BeforeValidator(names_as_keys)] = Field(
        description="By `catalogue.item`, each with how many."
    )


def _lets(formulas: dict[Located, Located]) -> list[Let]:
    return [{"id": name, "label": ids.prettified(name), "formula": formula} for name, formula in formulas.items()]


def bundle_fight(entry_id: Located, shape: FightShape, scope: Scope) -> Fight:
    for key, most in (("track", limits.TRACKED), ("conditions", limits.FIGHT_PARTS), ("actions", limits.FIGHT_PARTS)):
        if len(getattr(shape, key)) > most:
            raise Misread(entry_id, f"`{key}` may have at most {most} members", "leave some out")
    if len(shape.sides) == 1:
        raise Misread(shape.sides[0], "a fight needs at least two sides", "add one, or remove `sides`")
    actions = enumerate(shape.actions.items(), 1)
    made: Fight = {
        "id": entry_id,
        "kind": "fight",
        **shape.head(entry_id),
        "foes": [found for id in shape.foes if (found := scope.find(id, "catalogue"))],
        "sides": [*(shape.sides or SIDES)],
        "order": _order(shape.order, scope) if shape.order else {},
        "track": [_tracked(name, each, scope) for name, each in shape.track.items()],
        "defaults": _lets(shape.defaults),
        "conditions": [_condition(name, each, scope) for name, each in shape.conditions.items()],
        "actions": [_action(label, place, each, scope) for place, (label, each) in actions],
        "each_turn": bundle_steps(shape.each_turn, scope),
        "each_round": bundle_steps(shape.each_round, scope),
    }
    if shape.down:
        made["down"] = shape.down
    return made | {"difficulty": shape.difficulty} if shape.difficulty else made


def _order(shape: OrderShape, scope: Scope) -> TurnOrder:
    made: TurnOrder = {"roll": shape.roll} if shape.roll else {}
    if shape.cards and (deck := scope.find(shape.cards, "table")):
        if deck in scope.entries and "deck" not in scope.entries[deck]:
            raise Misread(shape.cards, f"`{deck}` is a table, not a deck", "name one that is under `decks`")
        made["deck"] = deck
    if shape.phases:
        made["phases"] = [{"name": name, "when": when} for name, when in shape.phases.items()]
    if shape.by_side:
        made["by_side"] = True
    if shape.lowest_first:
        made["lowest_first"] = True
    if shape.each_round and not made and not shape.cards:
        raise Misread(shape.at, "there is no order to find again", "add `roll`, `cards` or `phases`")
    return made | {"each_round": True} if shape.each_round else made


def _tracked(name: Located, shape: TrackedShape, scope: Scope) -> Tracked:
    limit = shape.out_of or shape.boxes
    if shape.out_of and shape.boxes:
        raise Misread(name, f"`{name}` has both `out-of` and `boxes`", "keep one")
    made: Tracked = {"input": bundle_input(name, shape, scope)}
    if made["input"]["type"] == "any":
        made["input"]["type"] = "number"
    if limit and (made["input"]["type"] != "number" or made["input"].get("many")):
        raise Misread(limit, f"`{name}` is not one number, so it cannot have a limit", "remove this")
    if limit:
        made["limit"] = limit
    return made | {"starts_full": True} if shape.out_of else made


def _condition(name: Located, shape: ConditionShape, scope: Scope) -> Condition:
    own = scope.resolve(ids.slug(name))
    made: Condition = {"name": placed(scope.name_of(own), name) if own == name else name}
    if rule := scope.find(shape.rule) if shape.rule else own:
        made["rule"] = rule
    if not shape.ends and (shape.if_ or shape.after != 1):
        raise Misread(name, f"`{name}` does not say when it ends", "add `ends: end of turn`, or another moment")
    if shape.after < 1:
        raise Misread(name, "`after` must be at least 1", "raise it")
    if shape.ends:
        made |= {"ends": shape.ends, "after": shape.after}
    return made | {"when": shape.if_} if shape.if_ else made


def _action(label: Located, place: int, shape: FightActionShape, scope: Scope) -> FightAction:
    if not (shape.roll or shape.change or shape.steps):
        raise Misread(label, f"“{label}” does nothing", "give it `roll`, `change` or `steps`")
    if not 0 <= shape.targets <= limits.TARGETS:
        raise Misread(label, f"an action may have from 0 to {limits.TARGETS} targets", "change `targets`")
    changes: list[Step] = [{"step": "change", "values": _lets(shape.change)}] if shape.change else []
    made: FightAction = {
        "id": placed(f"{ids.slug(label)}-{place}", label),
        "label": label,
        "targets": shape.targets,
        "ask": bundle_inputs(shape.ask, scope),
        "inputs": _lets(shape.with_),
        "steps": [*changes, *bundle_steps(shape.steps, scope)],
    }
    if shape.roll:
        if (found := scope.find(shape.roll, "mechanic", "table", "procedure")) is None or found not in scope.entries:
            return made | {"inputs": [], "steps": []}  # Its fault is reported.
        if scope.entries[found]["kind"] == "table" and "roll" not in scope.entries[found]:
            raise Misread(shape.roll, f"`{found}` has no roll", "name a table that has dice")
        made["roll"] = found
    return made | {"when": shape.when} if shape.when else made


def bundle_encounter(entry_id: Located, shape: EncounterShape, scope: Scope) -> WrittenEncounter:
    bands: list[Band] = []
    for key, each in shape.foes.items():
        if (found := scope.find(key)) is None:
            continue
        if found not in scope.items:
            raise Misread(key, f"`{key}` is not an item of a catalogue", "write one as `monsters.wolf`")
        band: Band = {"foe": found, "times": each.count or placed("1", key)}
        if each.name:
            band["name"] = each.name
        if each.side:
            band["side"] = each.side
        bands.append(band | {"together": True} if each.together else band)
    return {"id": entry_id, "kind": "encounter", **shape.head(entry_id), "bands": bands}
