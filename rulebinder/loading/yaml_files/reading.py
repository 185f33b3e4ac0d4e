"""Reads one YAML file. A line that YAML cannot read is reported and mended in memory, so the rest is still checked."""

import re
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path

from rulebinder.loading.report import Misread, Report
from rulebinder.loading.yaml_files.composing import LINE_BREAK, Unreadable, compose
from rulebinder.loading.yaml_files.decimal_marks import THREE_AFTER_A_MARK, warn_of_doubtful_numbers
from rulebinder.loading.yaml_files.remembering import remembered
from rulebinder.loading.yaml_files.repairs import Repair, repairs
from rulebinder.loading.yaml_files.tree import Node
from rulebinder.problems import Located, Problem

SIZE_LIMIT = 10 * 1024 * 1024
_REREAD_LIMIT = 20_000_000
"""How many characters may be parsed again in search of repairs."""
_REPAIR_LIMIT = 100
_NOT_UTF8 = "this file is not UTF-8 text", "save it as UTF-8 in your editor's Save As dialogue"
_CONTROL = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x84\x86-\x9f\ufeff\ufffe\uffff]")
_KEY = re.compile(r"^[ \t]+[\"']?([\w-]+)[\"']?:", re.MULTILINE)


@dataclass
class YamlFile:
    tree: Node | None = None
    lost: set[str] = field(default_factory=set)
    """If the file could not be read: the words in it that may be ids, so that links to them raise no false alarm."""


def read_yaml(path: Path, file: str, report: Report) -> YamlFile:
    """`file` is how problems name it."""
    place = Located("", file, 1)
    try:
        if path.stat().st_size > SIZE_LIMIT:
            report.error(place, f"this file is larger than {SIZE_LIMIT // 2**20} MB", "split it into several files")
            return YamlFile(lost={"*"})
        text = path.read_text(encoding="utf-8-sig")
        read = parse_yaml(text, file, report)
        trees, find = remembered(), partial(_doubtful_numbers, text, read.tree)
        for doubt in trees.warnings(file, text, find) if trees else find():
            report.add(doubt)
        return read
    except UnicodeDecodeError as error:
        place.line = error.object.count(b"\n", 0, error.start) + 1
        report.error(place, *_NOT_UTF8)
    except OSError as error:
        report.error(place, f"this file cannot be read ({error.strerror})", "check that it exists and may be read")
    return YamlFile(lost={"*"})


def _doubtful_numbers(text: str, tree: Node | None) -> list[Problem]:
    report = Report()
    if THREE_AFTER_A_MARK.search(text):
        warn_of_doubtful_numbers(tree, report)
    return report.problems


def parse_yaml(text: str, file: str, report: Report) -> YamlFile:
    trees, known = remembered() if file else None, len(report.problems)
    if trees and (trees.has(file, text) or not _CONTROL.search(text)) and (tree := trees.recall(file, text)):
        return YamlFile(tree)
    read = _parse(text, file, report)
    if trees and len(report.problems) == known:
        trees.keep(file, text, read.tree)
    return read


def _parse(text: str, file: str, report: Report) -> YamlFile:
    if control := _CONTROL.search(text):
        place = Located("", file, text.count("\n", 0, control.start()) + 1)
        if control[0] == "\0":
            report.error(place, *_NOT_UTF8)
            return YamlFile(lost={"*"})
        report.error(place, f"this line has an invisible control character, U+{ord(control[0]):04X}", "retype it")
        text = _CONTROL.sub("", text)
    try:
        return YamlFile(_Mender(file).read(text, report))
    except Misread as refusal:
        report.add(refusal.problem)
        return YamlFile(lost=set(_KEY.findall(text)))


@dataclass
class _Attempt:
    text: str
    report: Report
    tree: Node | None = None
    fault: Unreadable | None = None


class _Mender:
    def __init__(self, file: str) -> None:
        self.file = file
        self.allowance = _REREAD_LIMIT

    def read(self, text: str, report: Report) -> Node | None:
        attempt = self._try(text)
        for _ in range(_REPAIR_LIMIT):
            if attempt.fault is None or (mended := self._mend(attempt.text, attempt.fault)) is None:
                break
            repair, attempt = mended
            report.error(Located("", self.file, repair.line + 1), repair.message, repair.fix)
        for problem in attempt.report.problems:
            report.add(problem)
        if fault := attempt.fault:
            line = min(fault.line, attempt.text.rstrip().count("\n")) + 1
            fix = "check the indentation here and just above, and put text with `:` or `#` in quotes"
            raise Misread(Located("", self.file, line), f"YAML cannot read this: {fault.problem}", fix)
        return attempt.tree

    def _try(self, text: str) -> _Attempt:
        attempt = _Attempt(text, Report())
        self.allowance -= len(text)
        try:
            attempt.tree = compose(text, self.file, attempt.report)
        except Unreadable as fault:
            attempt.fault = fault
        return attempt

    def _mend(self, text: str, fault: Unreadable) -> tuple[Repair, _Attempt] | None:
        """The first repair that lets YAML read past its line. Among widths of a tab, the one that reads furthest."""
        lines = LINE_BREAK.split(text)
        best: tuple[Repair, _Attempt] | None = None
        reached = 0
        for repair in repairs(lines, fault):
            if best and (repair.message != best[0].message or self.allowance < 0):
                break
            attempt = self._try("\n".join(repair.changes.get(index, line) for index, line in enumerate(lines)))
            if attempt.fault is None:
                return repair, attempt
            if attempt.fault.line > max(repair.line, reached) and attempt.fault.line >= fault.line:
                moved = (attempt.fault.line, attempt.fault.problem) != (fault.line, fault.problem)
                if moved:
                    best, reached = (repair, attempt), attempt.fault.line
            if self.allowance < 0:
                break
        return best
