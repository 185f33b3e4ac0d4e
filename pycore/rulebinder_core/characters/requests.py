"""What the page may ask about a character. `api.py` has the handler of each, which names its reply."""

from typing import Literal, NotRequired, Required, TypeAlias, TypedDict

from rulebinder_core.bundle.basics import Json
from rulebinder_core.characters.saved.record import Character, Player
from rulebinder_core.requests import InGame
from rulebinder_core.rolling.piles import SavedPiles
from rulebinder_core.rolling.sources import Face
from rulebinder_core.rolling.trace import Memory


class AtPath(TypedDict):
    path: str
    stage: NotRequired[Literal["build", "play"]]  # build, if absent


class SetEdit(AtPath):
    op: Literal["set"]
    value: Json  # null goes back to the default


class FollowEdit(AtPath):
    """The page has saved this value itself. The core adds what follows from it, such as a ledger line."""

    op: Literal["follow"]
    value: Json
    was: Json


class AddEdit(AtPath):
    op: Literal["add"]
    item: NotRequired[str]
    name: NotRequired[str]  # of a row that is typed in


class RemoveEdit(AtPath):
    op: Literal["remove"]  # a row or a stray


class MoveEdit(AtPath):
    op: Literal["move"]
    value: int  # the row's new index


class ExceptEdit(TypedDict):
    op: Literal["except"]
    key: str  # of a problem
    value: str | None  # the GM's reason; null withdraws it


Edit: TypeAlias = SetEdit | FollowEdit | AddEdit | RemoveEdit | MoveEdit | ExceptEdit


class Drawn(TypedDict):
    """With this, a request is sent only what has changed in its view."""

    name: str  # for the view that is asked for; never used twice
    since: NotRequired[str]  # the name of the one that the page holds


class Records(TypedDict):
    """They may come from a stranger's file, so they are checked before use."""

    character: Character
    player: NotRequired[Player | None]
    groups: NotRequired[list[Character]]  # others in its party: the first of each builder that it names is read


class AboutCharacter(InGame, Records, total=False):
    seed: int  # so that a request which is sent again after its tab has closed rolls what it would have rolled
    now: str  # the time, for the ledger
    copy: str  # names this device's copy of the character
    drawn: Drawn


class BuildersRequest(InGame):
    do: Literal["character.builders"]


class NewRequest(InGame, total=False):
    do: Required[Literal["character.new"]]
    id: str
    builder: str
    template: str  # a ready-made character to start from, in place of `builder`


class ValidateRequest(AboutCharacter):
    do: Literal["character.validate"]


class ViewRequest(AboutCharacter):
    do: Literal["character.view"]


class EditRequest(AboutCharacter):
    do: Literal["character.edit"]
    edits: list[Edit]


class OptionsRequest(AboutCharacter, total=False):
    do: Required[Literal["character.options"]]
    path: str
    stage: Literal["build", "play"]
    advance: str  # in place of `path`


class RollFieldRequest(AboutCharacter, AtPath):
    do: Literal["character.roll-field"]
    dice: NotRequired[list[Face]]


class RandomRequest(AboutCharacter):
    do: Literal["character.random"]
    keep: NotRequired[bool]  # fill only what is open


class CompareRequest(AboutCharacter):
    do: Literal["character.compare"]
    before: Records


class JoinRequest(AboutCharacter):
    do: Literal["character.join"]


class AboutButton(AboutCharacter):
    action: str
    inputs: NotRequired[dict[str, Json]]


class InputsRequest(AboutButton):
    do: Literal["character.inputs"]


class SheetRollRequest(AboutButton, total=False):
    do: Required[Literal["character.roll"]]
    piles: SavedPiles
    dice: list[Face]
    memory: Memory
    take: str  # the key of a follow-up


class ActRequest(AboutButton, total=False):
    do: Required[Literal["character.act"]]
    piles: SavedPiles
    dice: list[Face]
    state: Json
    answer: Json


class AdvanceRequest(AboutCharacter, total=False):
    do: Required[Literal["character.advance"]]
    advance: Required[str]
    item: str
    name: str
    cross: list[str]  # the paths of the rows that pay for it
    dice: list[Face]


class RefundRequest(AboutCharacter):
    do: Literal["character.refund"]
    entry: str  # the id of a ledger line


class ResetRequest(AboutCharacter):
    do: Literal["character.reset"]
    reset: str


class GiftsRequest(AboutCharacter):
    do: Literal["character.gifts"]
    to: Character


class GiveRequest(AboutCharacter):
    do: Literal["character.give"]
    to: Character
    path: str  # of a row


CharacterRequest: TypeAlias = (
    BuildersRequest
    | NewRequest
    | ValidateRequest
    | ViewRequest
    | EditRequest
    | OptionsRequest
    | RollFieldRequest
    | RandomRequest
    | CompareRequest
    | JoinRequest
    | InputsRequest
    | SheetRollRequest
    | ActRequest
    | AdvanceRequest
    | RefundRequest
    | ResetRequest
    | GiftsRequest
    | GiveRequest
)
