"""Edits to the project's files. They are handed to the page, which keeps the files."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from rulebinder.exchange.drafts import Data, keys_of
from rulebinder.exchange.writing.editing import rewritten
from rulebinder.exchange.writing.yaml_text import is_same
from rulebinder.loading.report import Report
from rulebinder.loading.yaml_files.reading import parse_yaml
from rulebinder.loading.yaml_files.tree import Keyed
from rulebinder.problems import refusal
from rulebinder.studio.values import with_value


@dataclass
class Draft:
    """Paths are from the working folder, which is the project's."""

    texts: dict[str, str] = field(default_factory=dict)
    moved: dict[str, str] = field(default_factory=dict)
    remarks: list[str] = field(default_factory=list)

    def text(self, file: str) -> str:
        if file in self.texts:
            return self.texts[file]
        return Path(file).read_text(encoding="utf-8-sig", errors="replace") if Path(file).is_file() else ""

    def tree(self, file: str) -> Keyed | None:
        """None if YAML cannot read it as it stands."""
        report = Report()
        tree = parse_yaml(self.text(file), file, report).tree
        return None if report.errors else Keyed() if tree is None else tree if isinstance(tree, Keyed) else None

    def sound_tree(self, file: str) -> Keyed:
        if (tree := self.tree(file)) is None:
            raise refusal("this file has a fault that a form cannot work around", "mend it under Text", file=file)
        return tree

    def put(self, file: str, path: Sequence[str | int], value: Data | None) -> None:
        """None takes it away."""
        tree, old = self.sound_tree(file), self.text(file)
        wanted = keys_of(with_value(tree, path, value) if path else value)
        self.texts[file] = rewritten(old, wanted, tree=tree, ordered=True).lstrip("\n" * (not old))
        if (made := self.tree(file)) is None or not is_same(made, wanted, True):
            self.texts[file] = old
            raise refusal("this value is shared with another, by an anchor", "change it under Text", file=file)

    def files(self) -> dict[str, bytes]:
        """Those that differ. Each keeps the line ends that it had."""
        files = {new: Path(old).read_bytes() for old, new in self.moved.items()}
        for file, text in self.texts.items():
            old = Path(file).read_bytes() if Path(file).is_file() else None
            if (new := (text.replace("\n", "\r\n") if old and b"\r\n" in old else text).encode()) != old:
                files[self.moved.get(file, file)] = new
        return files
