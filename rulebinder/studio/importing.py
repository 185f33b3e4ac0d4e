"""Runs an import on a copy of the project, so that its report and its pages can be seen before anything changes."""

import re
import shutil
from contextlib import chdir
from dataclasses import replace
from pathlib import Path

from rulebinder.exchange.importing import import_files
from rulebinder.exchange.outcome import ImportReport, Made
from rulebinder.problems import Problem, Problems
from rulebinder.studio.requests import ImportedEntry, ImportRemark, ImportRequest, ImportTrial

_ADVICE = re.compile(r'(?:(?:import(?: it)? again with|add) )?--(?P<flag>[a-z-]+)(?: "(?P<heading>[^"]*)")?')
_MOST_REMARKS = 300


def try_import(request: ImportRequest, incoming: Path, copy: Path) -> tuple[ImportTrial, dict[str, bytes]]:
    """Gives the report, and the files that would be written. The project as it would be is left in `copy`."""
    shutil.rmtree(copy, ignore_errors=True)
    shutil.copytree(Path(), copy)
    flags, readings = request["flags"], request["readings"]

    def remarks(problems: list[Problem]) -> list[ImportRemark]:
        return [_remark(replace(each, warning=False), f"{incoming.as_posix()}/") for each in problems[:_MOST_REMARKS]]

    report, refused = ImportReport(request["game"], [], []), None
    try:
        with chdir(copy):
            report = import_files(
                Path(),
                request["game"],
                sorted(incoming.iterdir()),
                overwrite="overwrite" in flags,
                merge="merge" in flags,
                keep_lists="keep-lists" in flags,
                skip_unreadable="skip-unreadable" in flags,
                as_catalogue=[heading for heading in readings if readings[heading] == "catalogue"],
                as_rolled=[heading for heading in readings if readings[heading] == "rolled"],
                as_text=[heading for heading in readings if readings[heading] == "text"],
                language=request["language"] or None,
            )
    except Problems as raised:
        refused = sorted(raised.problems, key=lambda problem: not problem.file)
    trial: ImportTrial = {
        "is_refused": refused is not None,
        "entries": [_entry(made) for source in report.sources for made in source.entries],
        "warnings": remarks(refused or [*report.all_warnings, *report.skipped]),
        "left_out": remarks([each for source in report.sources for each in source.left_out]),
        "words": report.words,
        "lost_words": report.lost_words,
        "has_preview": False,
    }
    return trial, {file: (copy / file).read_bytes() for file in report.written}


def _entry(made: Made) -> ImportedEntry:
    return {
        "id": made.id,
        "kind": made.kind,
        "name": made.name,
        "status": made.status,
        "details": made.details,
        "heading": made.heading,
    }


def _remark(problem: Problem, folder: str) -> ImportRemark:
    """What the command line would have to be told is a button here."""
    text = str(problem).replace(folder, "")
    if not (advice := _ADVICE.search(text)):
        return {"text": text}
    remark: ImportRemark = {
        "text": text[: advice.start()] + "use the button" + text[advice.end() :],
        "flag": advice["flag"],
    }
    if advice["heading"]:
        remark["heading"] = advice["heading"]
    return remark
