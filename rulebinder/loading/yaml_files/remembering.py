"""For a preview, which loads a site at every edit: a file is read again only where it has changed."""

import re
from bisect import bisect_left
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from dataclasses import dataclass

from rulebinder.loading.report import Misread, Report
from rulebinder.loading.yaml_files.composing import LINE_BREAK, Unreadable, compose
from rulebinder.loading.yaml_files.tree import Keyed, Node, keyed_like
from rulebinder.problems import Problem

_ANCHOR = re.compile(r"&(?<![\w;]&)[\w-]++(?!;)")


@dataclass
class _Read:
    text: str
    tree: Keyed
    lines: list[str]
    warnings: list[Problem] | None = None


class Trees:
    """The last reading of each file that had no fault."""

    def __init__(self) -> None:
        self._files: dict[str, _Read] = {}

    def keep(self, file: str, text: str, tree: Node | None) -> None:
        if isinstance(tree, Keyed):
            self._files[file] = _Read(text, tree, LINE_BREAK.split(text))

    def has(self, file: str, text: str) -> bool:
        return file in self._files and self._files[file].text == text

    def warnings(self, file: str, text: str, find: Callable[[], list[Problem]]) -> list[Problem]:
        """Those that take a look at the whole file."""
        if not self.has(file, text):
            return find()
        read = self._files[file]
        read.warnings = find() if read.warnings is None else read.warnings
        return read.warnings

    def recall(self, file: str, text: str) -> Keyed | None:
        """The tree of this text, if the last one leads to it. It takes over the last one's parts."""
        old = self._files.get(file)
        if old is None or old.text == text:
            return old.tree if old else None
        if any(map(_reaches_far, (text, old.text))):
            return None
        tree = _Change(file, old.lines, LINE_BREAK.split(text)).made_to(old.tree, len(old.lines))
        self.keep(file, text, tree)
        return tree


_trees: ContextVar[Trees | None] = ContextVar("trees", default=None)
remembered = _trees.get


@contextmanager
def remembering(trees: Trees) -> Iterator[None]:
    before = _trees.set(trees)
    try:
        yield
    finally:
        _trees.reset(before)


class _Change:
    """The old lines from `start` up to `end` have been replaced. Lines count from 0 here, and from 1 in a tree."""

    def __init__(self, file: str, old: list[str], new: list[str]) -> None:
        self.file, self.lines, self.growth = file, new, len(new) - len(old)
        self.start = _shared(old, new)
        self.end = len(old) - _shared(old[self.start :][::-1], new[self.start :][::-1])

    def made_to(self, node: Node, stop: int) -> Keyed | None:
        """Reads again the fewest keys that hold the change. `node` ends before the line `stop`."""
        if not isinstance(node, Keyed) or node.source:
            return None
        pairs, firsts = list(node.items()), [key.line - 1 for key in node]
        # The key above counts too, since the changed lines may now go on with its value.
        first, after = bisect_left(firsts, self.start) - 1, bisect_left(firsts, self.end)
        if first < 0:
            return None
        stop = firsts[after] if after < len(firsts) else stop
        inner = self.made_to(pairs[first][1], stop) if after == first + 1 else None
        new = {pairs[first][0]: inner} if inner else self._read(firsts[first], stop + self.growth, pairs[first][0])
        members = [*pairs[:first], *(new or {}).items(), *pairs[after:]]
        if not new or len(made := keyed_like(node, members)) < len(members):
            return None
        for pair in pairs[after:] if self.growth else ():
            _move(pair, self.growth)
        return made

    def _read(self, start: int, stop: int, key: str) -> Keyed | None:
        text = "\n" * start + "\n".join(self.lines[start:stop]) + "\n" * (stop < len(self.lines))
        report = Report()
        try:
            tree = compose(text, self.file, report)
        except (Unreadable, Misread):
            return None
        is_sound = isinstance(tree, Keyed) and not report.problems and next(iter(tree), None) == key
        return tree if is_sound and isinstance(tree, Keyed) and not self.lines[start].lstrip().startswith("?") else None


def _reaches_far(text: str) -> bool:
    """Whether one part of the file may bear on another, or its lines would not join up as they were."""
    text, marks = f"\n{text}", ("<<", "\n---", "\n...", "\n%", "\x85", "\u2028", "\u2029")
    return any(mark in text for mark in marks) or _ANCHOR.search(text) is not None


def _shared(old: list[str], new: list[str]) -> int:
    return next((at for at, (a, b) in enumerate(zip(old, new, strict=False)) if a != b), min(len(old), len(new)))


def _move(nodes: tuple[Node, ...], lines: int) -> None:
    todo, seen = [*nodes], set()
    while todo:
        node = todo.pop()
        # The keys of a pool of dice share one empty value.
        if node or id(node) not in seen:
            node.line += lines
        if not node:
            seen.add(id(node))
        elif isinstance(node, Keyed):
            todo += (*node, *node.values())
        elif isinstance(node, list):
            todo += node
