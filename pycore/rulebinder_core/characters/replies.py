"""What the page draws. All text is plain unless its key is `html`, and all arithmetic is already done."""

from typing import Literal, NotRequired, TypedDict

from rulebinder_core.bundle.basics import Input, Json
from rulebinder_core.characters.field_views import (
    BudgetView,
    Button,
    Choice,
    FieldView,
    Glance,
    RuleLink,
    Severity,
    Stage,
)
from rulebinder_core.characters.saved.record import Character, Extent, LedgerEntry, Player
from rulebinder_core.rolling.trace import Progress, Rolled


class ProblemView(TypedDict):
    key: str  # for the `except` edit
    severity: Severity
    message: str
    stage: Stage  # only those of building decide `status`
    part: str  # the id of its step or box
    path: NotRequired[str]  # the field or row to show it beside
    rule: NotRequired[RuleLink]
    extent: NotRequired[Extent]  # what an exception made now would allow
    excepted: NotRequired[str]  # the GM allows it, for this reason (perhaps "")


class PartView(TypedDict):
    id: str
    name: str
    text: NotRequired[str]
    html: NotRequired[str]  # the same, sanitised at build time, with hrefs relative to the site root
    rule: NotRequired[RuleLink]
    wide: NotRequired[bool]
    tab: NotRequired[str]
    fields: list[FieldView]
    budgets: list[BudgetView]
    buttons: list[Button]


class Purchase(TypedDict):
    advance: str  # for `character.advance`
    label: str  # "Recon: C → B"
    cost: str  # "15 XP"; empty when it depends on what is picked
    barred: NotRequired[str]  # why it cannot be had now
    pick: NotRequired[bool]  # send `item`, from `character.options {advance}`, or `name`
    own: NotRequired[bool]  # `name` is allowed
    cross: NotRequired[int]  # send this many of `among` as `cross`
    among: NotRequired[list[Choice]]


class AdvanceView(TypedDict):
    id: str
    label: str
    balance: str  # "12 XP"
    rule: NotRequired[RuleLink]
    purchases: list[Purchase]


class Labelled(TypedDict):
    id: str
    label: str


class Stray(TypedDict):
    """Something saved that the rules no longer have a place for. It stays until the player removes it."""

    path: str
    label: str
    shown: str


class Difference(TypedDict):
    """A field that has changed, or a row that has come or gone: then `label` is its list's."""

    path: str
    label: str
    before: NotRequired[str]
    after: NotRequired[str]


class GroupView(TypedDict):
    builder: str
    label: str  # that builder's name
    id: NotRequired[str]  # of the sheet that is read. Without one, formulas read a blank sheet


class View(TypedDict):
    name: str
    summary: str
    builder: str  # its name
    status: Literal["legal", "unfinished", "illegal"]
    portrait: NotRequired[FieldView]  # edits to it have stage "play"
    steps: list[PartView]  # edits here have stage "build"
    sheet: list[PartView]  # edits here have stage "play"
    problems: list[ProblemView]
    strays: list[Stray]
    glance: list[Glance]
    advancement: list[AdvanceView]
    resets: list[Labelled]
    ledger: list[LedgerEntry]
    groups: NotRequired[list[GroupView]]


class Amounts(TypedDict):
    """The numbers that were added to or taken from, not set afresh, each with what it was. Two copies add these up."""

    play: dict[str, int]
    values: dict[str, int]  # the player's


class Other(TypedDict):
    """Another sheet that the same step has changed."""

    character: Character
    amounts: Amounts


class Viewed(TypedDict):
    character: Character
    view: View


class Update(TypedDict):
    """The whole new state."""

    character: Character
    player: NotRequired[Player]
    view: NotRequired[View]
    patches: NotRequired[list["Patch"]]  # instead of `view`, if the core remembers the one named `since`
    others: NotRequired[list[Other]]
    added: NotRequired[str]  # the path of a new row
    amounts: NotRequired[Amounts]
    filled: NotRequired[list[Difference]]  # what finishing has chosen
    rolled: NotRequired[list[Rolled]]
    progress: NotRequired[Progress]


class Patch(TypedDict):
    place: list[str | int]  # keys and indexes, from the top of the view
    value: Json


class Starter(TypedDict):
    id: str
    name: str
    text: str
    template: bool  # else a finished pregen


class BuilderInfo(TypedDict):
    id: str
    name: str
    text: str
    starters: list[Starter]
    group: NotRequired[bool]  # it makes a sheet that a party shares


class Adjustable(TypedDict):
    label: str
    inputs: list[Input]
