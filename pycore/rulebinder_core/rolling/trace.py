"""What a roll leaves behind, as JSON: each die, each named value, each row drawn."""

from typing import Literal, NotRequired, TypeAlias, TypedDict

from rulebinder_core import limits
from rulebinder_core.bundle.basics import Input, Json
from rulebinder_core.errors import TooLarge
from rulebinder_core.language.readings import Reading
from rulebinder_core.rolling.piles import Moved, Piles

Why: TypeAlias = Literal["dropped", "rerolled", "exploded", "extra", "raised", "lowered", "success", "failure"]


class DieTrace(TypedDict):
    sides: int | str  # a number, "F" for a Fate die, or "custom"
    face: int
    kept: bool
    value: NotRequired[int]  # when it counts as something other than its face
    why: NotRequired[list[Why]]


class DiceTrace(TypedDict):
    type: Literal["dice"]
    notation: str
    dice: list[DieTrace]
    total: int
    replaces: NotRequired[list[DieTrace]]  # the earlier dice that `reroll` picked up


class ValueTrace(TypedDict):
    type: Literal["value"]
    id: str
    label: str
    value: str
    working: NotRequired[str]  # the arithmetic with its numbers filled in: "14 + 2"
    dice: NotRequired[list[DieTrace]]  # when the value is dice that were rolled in several goes
    show: NotRequired[bool]  # it belongs beside the result
    changed: NotRequired[str]  # set by a `change` step: the value before
    trace: list["Trace"]


class Filled(TypedDict):
    """What went into one slot of a passage. Rolling `what` in `game` again gives another."""

    kind: Literal["roll", "value"]
    what: str
    game: str
    inputs: NotRequired[dict[str, Json]]  # the names that `what` reads from around it
    text: str
    trace: list["Trace"]


class PassageTrace(TypedDict):
    type: Literal["passage"]
    text: str
    html: NotRequired[str]
    slots: list[Filled]


class RowTrace(TypedDict):
    index: int
    key: str
    cells: list[PassageTrace]


class TableTrace(TypedDict):
    type: Literal["table"]
    game: str
    id: str
    name: str
    total: Json
    modifier: int
    note: NotRequired[str]  # why the row is not the one that the total names
    each: NotRequired[Literal["column"]]  # it has no rows of its own: its trace is a draw for each column
    column: NotRequired[int]  # of such a draw or a two-way table, which has only that column
    card: NotRequired[bool]  # it is a deck, so no dice were rolled
    across: NotRequired[ValueTrace]  # how a two-way table's column was picked
    columns: list[str]
    rows: list[RowTrace]
    trace: list["Trace"]


class GeneratedPart(TypedDict):
    """In a roll's memory, the places of its dice begin with `line/turn/`."""

    line: str
    turn: int  # from 1, where the line is rolled several times
    label: str
    text: PassageTrace
    needs: list[str]  # the lines that it reads
    rolled: bool  # it threw dice of its own


class Generated(TypedDict):
    say: NotRequired[PassageTrace]
    parts: list[GeneratedPart]


class MechanicTrace(TypedDict):
    """Also of a generator."""

    type: Literal["mechanic"]
    game: str
    id: str
    name: str
    result: Json
    yes_or_no: NotRequired[bool]
    unit: NotRequired[str]
    working: NotRequired[str]
    text: NotRequired[PassageTrace]  # the outcome's rule
    generated: NotRequired[Generated]
    trace: list["Trace"]


class NoteTrace(TypedDict):
    """In a procedure: a section that begins, a procedure that is run, or a question and its answer."""

    type: Literal["section", "procedure", "answer"]
    id: str
    label: str
    value: NotRequired[str]


Trace: TypeAlias = DiceTrace | ValueTrace | PassageTrace | TableTrace | MechanicTrace | NoteTrace


class Offer(TypedDict):
    key: str
    label: str


class Memory(TypedDict):
    """The faces rolled and the follow-ups taken, so that a further follow-up leaves them as they fell."""

    faces: dict[str, list[int]]
    taken: list[str]


class Rolled(TypedDict):
    kind: Literal["dice", "table", "mechanic", "procedure"]
    what: str
    name: str
    result: Json
    yes_or_no: NotRequired[bool]  # the result, 1 or 0, is shown as yes or no
    unit: NotRequired[str]  # of a procedure's result. A mechanic has its own in its trace
    working: NotRequired[str]
    trace: list[Trace]
    offers: NotRequired[list[Offer]]
    memory: NotRequired[Memory]
    repeats: NotRequired[list["Rolled"]]  # of a typed roll: with them, `result` lists theirs and `trace` is empty
    readings: NotRequired[list[Reading]]  # of a typed roll
    moved: NotRequired[list[Moved]]


class Question(TypedDict):
    """Its `default` is worked out. A `choose` step, or a follow-up on a roll, comes as a choice."""

    input: Input
    preview: NotRequired[list[Trace]]  # the roll that a follow-up would change


class Progress(TypedDict):
    """A procedure, run as far as its next question or its end."""

    state: Json  # opaque; hand it back with the answer. An earlier one steps back
    trace: list[Trace]  # only what is new
    shown: list[ValueTrace]
    question: NotRequired[Question]
    faces: list[int]  # those that were thrown on the way here
    rolls: list[int]  # where among them each roll begins. Sending only the faces before one takes it back
    moved: NotRequired[list[Moved]]
    done: bool
    result: NotRequired[Json]
    plain_ending: NotRequired[bool]  # it just came to an end, so the result is no news
    yes_or_no: NotRequired[bool]
    unit: NotRequired[str]  # what the result counts


def with_moves(rolled: Rolled, piles: Piles | None) -> Rolled:
    return rolled | {"moved": moved} if piles and (moved := piles.moved()) else rolled


def check_length(reply: object) -> None:
    """Keeps what a roll hands back within bounds: a trace holds a long name once, but its JSON repeats it."""
    left, pending = limits.TRACE_LENGTH, [reply]
    while pending:
        part = pending.pop()
        if isinstance(part, str):
            left -= len(part)
        elif isinstance(part, (list, dict)):
            left -= 5 * len(part)
            pending += part.values() if isinstance(part, dict) else part
        if left < 0:
            message = f"the working of a result may have at most {limits.TRACE_LENGTH:,} characters"
            raise TooLarge(message, "look for a runaway loop")
