"""Knows a note or a Notion database that format 1 imported, and reads it as that did, so ids and addresses hold."""

from collections.abc import Callable
from pathlib import Path

from rulebinder.exchange import limits
from rulebinder.exchange.drafts import Document
from rulebinder.exchange.naming import source_name
from rulebinder.exchange.reading.markdown.dialects.notion import is_exported
from rulebinder.exchange.reading.markdown.flat import read_flat
from rulebinder.exchange.reading.shared.opening import Opened
from rulebinder.exchange.reading.shared.secrets import settle_secrets
from rulebinder.exchange.reading.spreadsheets.sheets import read_separated
from rulebinder.exchange.writing.game_folder import GameFolder
from rulebinder.exchange.writing.likeness import earlier_entries
from rulebinder.loading.shapes import ids

_MARKDOWN = (".md", ".markdown", ".txt")


def read_as_before(
    game_folder: GameFolder, place: Callable[[Path], str], keep_lists: bool, path: Path
) -> Document | None:
    """None for any other file, and once the author has deleted all that came from it."""
    name = source_name(path)
    records = {
        key: old
        for key, old in game_folder.memory.items()
        if old.format == 1 and old.source.casefold() == name.casefold()
    }
    is_database = path.suffix.lower() == ".csv" and is_exported(path)
    if not records or not (is_database or path.suffix.lower() in _MARKDOWN):
        return None
    document = Document(path, ids.prettified(name))
    try:
        if path.stat().st_size > (limits.FILE_SIZE if is_database else limits.MARKDOWN_SIZE):
            return None
        (_read_sheet if is_database else read_flat)(Opened(document, keep_lists))
    except (OSError, RecursionError):  # Reading it afresh will say what is wrong.
        return None
    [keys] = earlier_entries([document], place, records)
    is_there = any(map(game_folder.has, keys))
    return document if is_there and document.drafts else None


def _read_sheet(file: Opened) -> None:
    read_separated(file)
    settle_secrets(file.document)
