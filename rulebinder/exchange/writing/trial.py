"""Checks edits on a copy of the site's data, before any of them is made."""

import re
import shutil
import tempfile
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from rulebinder.loading import check_site
from rulebinder.loading.games.sources import DATA_FOLDER, is_yaml, shown_path
from rulebinder.problems import Problem, Problems


def try_out(site: Path, game: str, files: dict[str, bytes]) -> list[Problem]:
    """What `check` would say once the files are written, warnings included."""
    with tempfile.TemporaryDirectory() as scratch:
        data = Path(scratch) / DATA_FOLDER
        if (site / DATA_FOLDER).is_dir():
            shutil.copytree(site / DATA_FOLDER, data, copy_function=_copy, ignore_dangling_symlinks=True)
        for folder in (data, *data.rglob("*/")):
            with suppress(OSError):
                folder.chmod(0o700)
        for file, content in files.items():
            (data / game / file).parent.mkdir(parents=True, exist_ok=True)
            (data / game / file).write_bytes(content)
        copied, real = shown_path(data), shown_path(site / DATA_FOLDER)
        return [
            replace(each, file=each.file.replace(copied, real), message=each.message.replace(copied, real))
            for each in _check(Path(scratch))
        ]


def new_errors(site: Path, found: list[Problem]) -> list[Problem]:
    """A fault that the site had before is not the import's."""
    errors = [problem for problem in found if not problem.warning]
    old = set(map(gist, _check(site))) if errors else set()
    return [problem for problem in errors if gist(problem) not in old]


def gist(problem: Problem) -> str:
    """What stays the same when lines move."""
    return f"{problem.file} {re.sub('(?:line |:)[0-9]+', '', problem.message)}"


def _check(site: Path) -> list[Problem]:
    try:
        return check_site(site).warnings
    except Problems as found:
        return found.problems


def _copy(source: str, target: str) -> None:
    """A check asks only whether a picture is there."""
    if is_yaml(Path(source)):
        shutil.copyfile(source, target)
    else:
        Path(target).touch()
