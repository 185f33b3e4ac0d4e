"""What an import did, for its report."""

from dataclasses import dataclass, field
from typing import Literal

from rulebinder.problems import Problem
from rulebinder.wording import counted

Status = Literal["added", "updated", "unchanged", "kept", "removed"]


@dataclass
class Made:
    id: str
    kind: str
    name: str
    status: Status
    """`kept`: it differs from its source, because the author has edited or deleted it."""
    file: str
    size: int | None = None
    """How many rows or items the source gives it."""
    roll: str | None = None
    changes: list[str] = field(default_factory=list)
    heading: str = ""
    """What a correction would call it."""

    @property
    def details(self) -> str:
        if self.changes:
            more = f" and {len(self.changes) - 6:,} more" if len(self.changes) > 6 else ""
            return ", ".join(self.changes[:6]) + more
        if self.status == "kept":
            return "as you have it"
        if self.size is None:
            return ""
        if self.kind == "catalogue":
            return counted(self.size, "item")
        return ", ".join(filter(None, [counted(self.size, "row"), self.roll]))


@dataclass
class FileOutcome:
    source: str
    entries: list[Made] = field(default_factory=list)
    warnings: list[Problem] = field(default_factory=list)
    left_out: list[Problem] = field(default_factory=list)


@dataclass
class ImportReport:
    game: str
    sources: list[FileOutcome]
    written: list[str]
    warnings: list[Problem] = field(default_factory=list)
    """What `check` says of the files that were written."""
    skipped: list[Problem] = field(default_factory=list)
    """Why each file that was skipped cannot be imported."""
    words: int = 0
    lost_words: int = 0
    """Those of the sources' `words` that are missing from the result, for no reason that a reader gave."""

    @property
    def all_warnings(self) -> list[Problem]:
        """One that names no file is given once, however many files call for it."""
        return list(dict.fromkeys([*(each for source in self.sources for each in source.warnings), *self.warnings]))
