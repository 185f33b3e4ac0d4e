"""How a game's fights are run, and the encounters that an author has written."""

from typing import Literal, NotRequired, TypeAlias, TypedDict

from rulebinder_core.bundle.basics import EntryBase, Formula, Input, Let
from rulebinder_core.bundle.steps import Step

Moment: TypeAlias = Literal["start of turn", "end of turn", "end of round", "end of fight"]
SIDES = ("Party", "Allies", "Foes")


class Phase(TypedDict):
    name: str
    when: Formula


class TurnOrder(TypedDict, total=False):
    roll: Formula
    deck: str  # each fighter draws a card
    phases: list[Phase]  # a fighter acts in the first that holds
    by_side: bool
    lowest_first: bool
    each_round: bool


class Tracked(TypedDict):
    """A value of each fighter. One whose sheet has a field with this id keeps it there."""

    input: Input
    limit: NotRequired[Formula]
    starts_full: NotRequired[bool]  # harm takes it down from its limit, and not up to it


class Condition(TypedDict):
    name: str
    rule: NotRequired[str]
    ends: NotRequired[Moment]
    after: NotRequired[int]  # how often that moment must come
    when: NotRequired[Formula]  # it ends only if this holds then


class FightAction(TypedDict):
    id: str
    label: str
    targets: int  # the most that it may have
    roll: NotRequired[str]  # a mechanic, table or procedure, whose result the steps read as `result`
    when: NotRequired[Formula]
    ask: list[Input]
    inputs: list[Let]
    steps: list[Step]


class Fight(EntryBase):
    kind: Literal["fight"]
    foes: list[str]  # catalogues
    sides: list[str]  # characters join the first, and foes the last
    order: TurnOrder
    track: list[Tracked]
    defaults: list[Let]  # for a fighter who has no value of that name
    conditions: list[Condition]
    actions: list[FightAction]
    each_turn: list[Step]
    each_round: list[Step]
    down: NotRequired[Formula]
    difficulty: NotRequired[Formula]


class Band(TypedDict):
    """Some foes of one kind."""

    foe: str  # "catalogue.item"
    times: Formula
    name: NotRequired[str]
    side: NotRequired[str]
    together: NotRequired[bool]


class WrittenEncounter(EntryBase):
    kind: Literal["encounter"]
    bands: list[Band]
