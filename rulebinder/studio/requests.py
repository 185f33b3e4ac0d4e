"""The studio's requests and their replies. Files travel beside them: see `api.Studio`."""

from typing import Literal, NotRequired, TypeAlias, TypedDict

KeyPath: TypeAlias = list[str | int]
"""From the top of a file: keys, and positions in lists."""
Edition: TypeAlias = Literal["player", "gm"]


class YamlKeys(TypedDict):
    """Pairs, since JavaScript would sort keys that are numbers. `source` is its text if it was typed in brackets."""

    pairs: list[tuple[str, "Yaml"]]
    source: NotRequired[str]


class YamlList(TypedDict):
    members: list["Yaml"]
    source: NotRequired[str]


Yaml: TypeAlias = str | YamlKeys | YamlList


class Mend(TypedDict):
    label: str
    line: int
    was: str
    now: str


class FileFault(TypedDict):
    file: str
    line: int
    message: str
    fix: str
    warning: bool
    word: str
    """What to underline, if less than the line."""
    path: KeyPath
    mend: NotRequired[Mend]


class OutlineEntry(TypedDict):
    id: str
    name: str
    section: str
    file: str
    depth: int
    secret: bool
    inherited: bool
    items: list[tuple[str, str]]


class OutlineChapter(TypedDict):
    name: str
    address: str
    entries: list[OutlineEntry]


class Outline(TypedDict):
    id: str
    name: str
    file: str
    extends: str
    chapters: list[OutlineChapter]


class CheckRequest(TypedDict):
    do: Literal["check"]
    edition: Edition
    thorough: bool
    """Both editions with their examples, as `rulebinder check` does. Otherwise, just enough to show this edition."""


class Checked(TypedDict):
    faults: list[FileFault]
    has_preview: bool
    is_redrawn: bool
    games: NotRequired[list[Outline]]
    """Left out while it stays the same."""


class PreviewRequest(TypedDict):
    do: Literal["preview"]
    path: str
    of_import: bool


class ReadRequest(TypedDict):
    do: Literal["read"]
    game: str
    file: str
    path: KeyPath


class Read(TypedDict):
    value: Yaml | None
    line: int
    is_editable: bool
    """Not if YAML cannot read its file."""


class FormOddsRequest(TypedDict):
    do: Literal["odds"]
    game: str
    id: str


class SetRequest(TypedDict):
    do: Literal["set"]
    file: str
    path: KeyPath
    value: Yaml | None


class PasteRequest(TypedDict):
    do: Literal["paste"]
    file: str
    path: KeyPath
    rows: list[list[str]]


class AddRequest(TypedDict):
    do: Literal["add"]
    game: str
    chapter: str
    start: str
    """YAML. With a `name`, its last entry is called so."""
    name: str


class EntryRequest(TypedDict):
    do: Literal["delete", "adopt"]
    game: str
    id: str


class MoveRequest(TypedDict):
    do: Literal["move"]
    game: str
    id: str
    to: str | int
    """A chapter's name, or a step among its neighbours."""


class RenameRequest(TypedDict):
    do: Literal["rename"]
    game: str
    id: str
    """An entry's, `catalogue.item`, or empty for the game."""
    name: str


class ChapterRequest(TypedDict):
    do: Literal["chapter"]
    game: str
    name: str
    """One that is not there is added."""
    to: NotRequired[str | int | None]
    """A new name, a step among the chapters, or nothing to take an empty one away."""


class Changed(TypedDict):
    removed: list[str]
    id: str
    """What to show next."""
    remarks: list[str]


class ImportRequest(TypedDict):
    do: Literal["import"]
    game: str
    edition: Edition
    readings: dict[str, Literal["catalogue", "rolled", "text"]]
    flags: list[str]
    language: str


class ImportedEntry(TypedDict):
    id: str
    kind: str
    name: str
    status: str
    details: str
    heading: str
    """By which its reading can be corrected, if it can."""


class ImportRemark(TypedDict):
    text: str
    flag: NotRequired[str]
    heading: NotRequired[str]
    """With `flag`, what the remark says to try."""


class ImportTrial(TypedDict):
    is_refused: bool
    entries: list[ImportedEntry]
    warnings: list[ImportRemark]
    left_out: list[ImportRemark]
    words: int
    lost_words: int
    has_preview: bool


class OpenRequest(TypedDict):
    do: Literal["open"]


class PublishRequest(TypedDict):
    do: Literal["publish"]
    what: Literal["file", "site", "project"]
    game: str
    edition: Edition


StudioRequest: TypeAlias = (
    CheckRequest
    | PreviewRequest
    | ReadRequest
    | FormOddsRequest
    | SetRequest
    | PasteRequest
    | AddRequest
    | EntryRequest
    | MoveRequest
    | RenameRequest
    | ChapterRequest
    | ImportRequest
    | OpenRequest
    | PublishRequest
)
