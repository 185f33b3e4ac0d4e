"""What the page may ask about a fight, and what it is told. It sends only the fighters that a request is about."""

from typing import Literal, NotRequired, Required, TypeAlias, TypedDict

from rulebinder_core.bundle.basics import Input, Json
from rulebinder_core.bundle.fights import Moment
from rulebinder_core.characters.field_views import Glance
from rulebinder_core.characters.replies import Amounts
from rulebinder_core.characters.saved.record import Character, Player
from rulebinder_core.requests import InGame
from rulebinder_core.rolling.piles import Moved, SavedPiles
from rulebinder_core.rolling.sources import Face
from rulebinder_core.rolling.trace import Progress, Trace


class SentFighter(TypedDict, total=False):
    id: Required[str]
    name: Required[str]
    side: str
    group: str  # those with the same one share a place in the order
    foe: str  # "catalogue.item"
    remembered: dict[str, Json]  # the item's fields, for when the rules have lost it
    character: Character
    player: Player | None
    groups: list[Character]
    tracked: dict[str, Json]  # by formula name, as are the limits
    limits: dict[str, int]
    conditions: list[str]


class AboutFighters(InGame, total=False):
    fighters: Required[list[SentFighter]]
    round: int
    dice: list[Face]
    piles: SavedPiles


class LookRequest(AboutFighters):
    do: Literal["fight.look"]


class EnterRequest(AboutFighters):
    do: Literal["fight.enter"]
    rolled: NotRequired[bool]


class OrderRequest(AboutFighters):
    do: Literal["fight.order"]


class Ending(TypedDict):
    fighter: str
    condition: str


class Passing(TypedDict):
    moment: Moment
    fighters: list[str]
    endings: list[Ending]  # the conditions whose time is up, if their own test allows it


class PassRequest(AboutFighters):
    do: Literal["fight.pass"]
    moments: list[Passing]
    reorder: NotRequired[bool]  # a new order is found after the end of the round, and its first turn starts
    waiting: NotRequired[list[Ending]]  # of those, the ones that would end at the start of that turn


class AboutAction(AboutFighters, total=False):
    """The first of the fighters acts."""

    action: Required[str]
    targets: Required[list[str]]
    inputs: dict[str, Json]


class AimRequest(AboutAction):
    do: Literal["fight.aim"]


class FightOddsRequest(AboutAction):
    do: Literal["fight.odds"]
    effort: NotRequired[Literal["quick"]]


class FightActRequest(AboutAction, total=False):
    do: Required[Literal["fight.act"]]
    state: Json
    answer: Json


class MusterRequest(InGame):
    do: Literal["fight.muster"]
    counts: list[str]  # a number, dice or a formula for each kind of foe
    dice: NotRequired[list[Face]]


FightRequest: TypeAlias = (
    LookRequest
    | EnterRequest
    | OrderRequest
    | PassRequest
    | AimRequest
    | FightOddsRequest
    | FightActRequest
    | MusterRequest
)


class TrackedView(TypedDict, total=False):
    value: Required[Json]
    shown: Required[str]
    min: int
    max: int
    on_sheet: bool
    path: str  # of a sheet's number that the page may change by itself


class Offered(TypedDict):
    action: str
    label: str
    targets: int


class FighterView(TypedDict):
    tracked: dict[str, TrackedView]
    actions: list[Offered]
    down: bool
    fault: NotRequired[str]


class FightView(TypedDict):
    fighters: dict[str, FighterView]
    difficulty: NotRequired[str]


class FoeCopy(TypedDict):
    """What an encounter keeps of a stat block, in case the rules lose it."""

    lines: list[Glance]
    text: str
    values: dict[str, Json]


class Entered(TypedDict):
    limits: dict[str, dict[str, int]]  # by fighter
    copies: dict[str, FoeCopy]  # by item
    trace: list[Trace]


class Placing(TypedDict):
    id: str
    score: NotRequired[str]
    rank: NotRequired[float]  # of the score: the highest acts first
    phase: NotRequired[str]


class Ordered(TypedDict):
    places: list[Placing]  # first to last
    unplaced: list[str]  # a sentence for each fighter who lacks what the order reads
    trace: list[Trace]


class FighterAfter(TypedDict):
    fighter: SentFighter
    was: dict[str, int]  # its own numbers that were added to or taken from
    amounts: dict[str, Amounts]  # the same for its sheets, by their ids


class Passed(TypedDict):
    changed: list[FighterAfter]
    ordered: NotRequired[Ordered]
    first: NotRequired[list[str]]  # with a new order: those whose turn has started
    trace: list[Trace]
    moved: list[Moved]


class Aim(TypedDict):
    inputs: list[Input]
    unit: str  # what its result counts, if anything


class Acted(TypedDict):
    progress: Progress
    changed: list[FighterAfter]


class Mustered(TypedDict):
    counts: list[int]
    trace: list[Trace]
