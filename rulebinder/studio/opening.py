"""Finds a project in a zip."""

import shutil
from pathlib import Path

from rulebinder.exchange.reading.zips import Unpacker, is_visible
from rulebinder.problems import Problems, refusal

_HIDDEN_BUT_KEPT = (".github", ".gitignore", ".imported.json")


def unpacked(incoming: Path, scratch: Path) -> dict[str, bytes]:
    """What the one zip in `incoming` holds. The page picks the project's files from it, as it does from a folder."""
    (archive,) = incoming.iterdir()
    shutil.rmtree(scratch, ignore_errors=True)
    scratch.mkdir()
    try:
        Unpacker(keeps=lambda name: is_visible(name) or name in _HIDDEN_BUT_KEPT).unpack(archive, scratch)
        return {
            file.relative_to(scratch).as_posix(): file.read_bytes() for file in scratch.rglob("*") if file.is_file()
        }
    except Problems as refused:
        first = refused.problems[0]
        raise refusal(first.message, first.fix, file=archive.name) from None
    finally:
        shutil.rmtree(scratch)
