"""Prints what an import did. A whole book's report is cut down to what fits on a few screens."""

import re
from collections import Counter
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path

from rulebinder.cli._shared import say
from rulebinder.exchange.outcome import FileOutcome, ImportReport, Made
from rulebinder.exchange.proofreading.comparing import NO_PLACE
from rulebinder.problems import Problem, warn
from rulebinder.wording import counted

_LINES = 40
"""A list that is longer is summed up."""
_ALIKE = 3


def print_report(outcome: ImportReport, *, dry_run: bool, full: bool) -> None:
    is_long = sum(len(_changed(source)) + len(source.left_out) + 1 for source in outcome.sources) > 2 * _LINES
    if is_long and not full:
        _print_book(outcome.sources)
    else:
        for source in outcome.sources:
            _print_source(source)
    has_many = len(outcome.all_warnings) > _LINES // 2
    warn(_thinned(outcome.all_warnings) if has_many and not full else outcome.all_warnings)
    warn(replace(each, message=f"skipped, because {each.message}", warning=True) for each in outcome.skipped)
    if (is_long or has_many) and not full:
        say("Add --full to list everything.")
    if outcome.lost_words:
        say(f"Of {counted(outcome.words, 'word')}, {outcome.lost_words:,} found no place. See “left out” above.")
    elif is_long:
        say(f"All {counted(outcome.words, 'word')} are in the game, or in what is listed as left out.")
    say(_summary(outcome, dry_run))


def _changed(source: FileOutcome) -> list[Made]:
    return [made for made in source.entries if made.status != "unchanged"]


def _print_source(source: FileOutcome) -> None:
    say(source.source, bold=True)
    shown = _changed(source)
    _print_entries(shown)
    if unchanged := len(source.entries) - len(shown):
        say(f"  {counted(unchanged, 'entry is', 'entries are')} unchanged")
    for problem in source.left_out:
        say(f"  left out {problem.message}{f' (line {problem.line})' if problem.line else ''}: {problem.fix}")


def _print_entries(shown: list[Made]) -> None:
    width = min(40, max((len(made.id) for made in shown), default=0))
    for made in shown:
        say(f"  {made.status:8} {made.kind:9}  {made.id:{width}}  {made.details}".rstrip())


def _print_book(sources: list[FileOutcome]) -> None:
    """A line for each file, then what the author may want to correct or restore."""
    made = [source for source in sources if source.entries]
    if len(made) > _LINES:
        say(f"{counted(len(made), 'file')}: {_tally(each for source in made for each in source.entries)}")
    else:
        for source in made:
            say(f"{source.source}: {_tally(source.entries)}")
    changed = [each for source in made for each in _changed(source)]
    for heading, entries in {
        "New catalogues": [each for each in changed if each.status == "added" and each.kind == "catalogue"],
        "Changes": [each for each in changed if each.status != "added"],
    }.items():
        if entries:
            say(heading, bold=True)
            _print_entries(sorted(entries, key=lambda each: -(each.size or 0))[: _LINES // 2])
            if len(entries) > _LINES // 2:
                say(f"  and {len(entries) - _LINES // 2:,} more")
    if left_out := [each for source in sources for each in source.left_out]:
        say("Left out", bold=True)
        for problem in _thinned(left_out):
            say(f"  {problem}")


def _tally(entries: Iterable[Made]) -> str:
    counts = Counter(f"new {made.kind}" if made.status == "added" else made.status for made in entries)
    return ", ".join(counted(n, what) if " " in what else f"{n:,} {what}" for what, n in counts.items())


def _thinned(problems: list[Problem]) -> list[Problem | str]:
    """The first few of each sort. Each place where players might see a secret is named."""
    sorts: dict[str, list[Problem]] = {}
    for problem in problems:
        said = problem.message if problem.warning else problem.fix
        sorts.setdefault(re.sub(r"`[^`]*`|[\d,]+|: .*", "", said)[:50], []).append(problem)
    lines: list[Problem | str] = []
    for alike in sorts.values():
        most = _LINES // 2 if alike[0].fix == NO_PLACE else len(alike) if "players" in alike[0].message else _ALIKE
        lines += alike[:most]
        if len(alike) > most:
            lines.append(f"  and {len(alike) - most:,} more like that")
    return lines


def _summary(outcome: ImportReport, dry_run: bool) -> str:
    files = [file for file in outcome.written if not Path(file).name.startswith(".")]
    if not files:
        return f"Nothing to change in {outcome.game}."
    added = Counter(made.kind for source in outcome.sources for made in source.entries if made.status == "added")
    made = f" with {', '.join(counted(number, f'new {kind}') for kind, number in added.items())}" if added else ""
    where = ", ".join(files) if len(files) <= 3 else counted(len(files), "file")
    return f"{'Would write' if dry_run else 'Wrote'} {where}{made}."
