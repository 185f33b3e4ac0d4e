"""What a reader makes of a file: entries that have no ids yet, and remarks on what was guessed or left out."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeAlias

from rulebinder.exchange import limits
from rulebinder.loading.kinds import BY_NAME
from rulebinder.problems import Problem, Problems, refusal
from rulebinder_core.bundle.game import Kind

Data: TypeAlias = str | Sequence["Data"] | Mapping[Any, "Data"]
"""A value as it will be typed: only texts, lists and mappings. Keys are texts, which may know their lines."""
Body: TypeAlias = dict[str, Data]
Value: TypeAlias = str | Sequence[str]


@dataclass
class Draft:
    kind: Kind
    name: str
    body: Body
    line: int = 0
    id: str = ""
    """The id that the file gives it, if any."""
    within: list[str] = field(default_factory=list)
    """The headings above it, outermost first. They tell it apart from others of its name."""
    chapter: str = ""
    handle: str = ""
    """What another tool calls it, in whichever file it turns up."""
    anchors: list[str] = field(default_factory=list)
    """What links within its own file call it."""
    under: "Draft | None" = field(default=None, repr=False, compare=False)
    """The entry of its chapter that it stands inside."""
    part: str = ""
    """The part of the book that its chapter is in."""
    item_anchors: dict[str, str] = field(default_factory=dict)
    """For a catalogue made of sections, the item that each of their anchors leads to."""
    item_notes: dict[str, str] = field(default_factory=dict)
    """For a catalogue made of notes, the item that each note's file name, title or alias leads to."""

    heading: str = ""
    """Where a correction could change how it is read: the heading that it comes from, after the one above that."""

    @property
    def section(self) -> str:
        """The top-level key that it is written under."""
        return BY_NAME[self.kind].key


@dataclass
class Record:
    """One thing with labelled values, on its way to being an item."""

    name: str
    line: int = 0
    values: Mapping[str, Value] = field(default_factory=dict)
    """Markdown, by label."""
    text: str = ""
    rows: Mapping[str, str] = field(default_factory=dict)
    """For each label that stands side by side with others, the name of their row."""
    aliases: list[str] = field(default_factory=list)
    tags: list[str] = field(default_factory=list)
    secret: bool = False
    id: str = ""


@dataclass
class Document:
    """One file, as it was read."""

    path: Path
    title: str = ""
    drafts: list[Draft] = field(default_factory=list)
    credit: Body = field(default_factory=dict)
    """Keys for the game.yaml of a new game."""
    has_semicolons: bool = False
    """Spreadsheets save CSV so where the comma is the decimal mark."""
    shown_by: str | None = None
    """For a public note, the setting that picks it for readers, such as `publish: true`. Empty if it has none."""
    rolled_anchors: set[str] = field(default_factory=set)
    """The anchors of the lists that its text rolls on."""
    stat_blocks: set[int] = field(default_factory=set)
    """The lines of the headings that the source says are stat blocks. Line 1 is the whole note."""
    record: Record | None = None
    """The note as one item, in case others are like it."""
    record_tables: list[Draft] = field(default_factory=list)
    """The entries that `record` embeds."""
    pictures: dict[str, bytes] = field(default_factory=dict)
    """Those that the file itself holds, by the address that its text gives them."""
    supersedes: list[Path] = field(default_factory=list)
    """The sources whose earlier entries it takes the place of."""
    gathered: list["Document"] = field(default_factory=list)
    """For a folder's catalogue, the notes that became its items."""
    warnings: list[Problem] = field(default_factory=list)
    left_out: list[Problem] = field(default_factory=list)

    @property
    def file(self) -> str:
        return self.path.as_posix()

    def add(self, draft: Draft) -> None:
        if len(self.drafts) == limits.ENTRIES:
            raise self.refusal(draft.line, f"this file holds more than {limits.ENTRIES:,} entries", "split it")
        self.drafts.append(draft)

    def warn(self, line: int, message: str, fix: str = "") -> None:
        self.warnings.append(Problem(self.file, line, message, fix, warning=True))

    def leave_out(self, line: int, what: str, why: str) -> None:
        self.left_out.append(Problem(self.file, line, what, why))

    def refusal(self, line: int, message: str, fix: str = "") -> Problems:
        return refusal(message, fix, file=self.file, line=line or 1)


def filled(**keys: Data | None) -> Body:
    """The keys that have something to say."""
    return {key: value for key, value in keys.items() if value}


def keys_of(data: Data | None) -> Body:
    """The very mapping, so that it can be edited, or else a new and empty one."""
    return data if isinstance(data, dict) else {}


def text_of(data: Data | None) -> str:
    return data if isinstance(data, str) else ""
