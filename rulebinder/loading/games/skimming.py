"""Tells from the bytes of a site's files which games a request may need. That is much quicker than reading them."""

import re
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from rulebinder.loading.games.sources import DATA_FOLDER, is_yaml


class Skimmer:
    """It errs towards naming a game. Should it miss one that another needs, loading fails on that reference."""

    def __init__(self, site: Path) -> None:
        self._data = site / DATA_FOLDER
        self.games = [folder.name for folder in self._data.glob("*") if folder.is_dir()]
        self._text = cache(self._read)

    def holding(self, entry_id: str) -> list[str]:
        """The games in which an entry may have this id."""
        key = re.compile(rf"""{re.escape(entry_id)}["']?\s*:""".encode())
        # Zero bytes mean UTF-16, in which nothing would be found.
        return [game for game in self.games if key.search(text := self._text(game)) or b"\0" in text]

    def named_in(self, text: bytes) -> list[str]:
        extended = b" ".join(re.findall(rb"""extends["']?\s*:\s*\S+""", text))
        return [game for game in self.games if game.encode() in extended or f"{game}/".encode() in text]

    def with_needs(self, games: Iterable[str]) -> list[str]:
        """Those games, and all that they may extend, link to or roll on."""
        reached = list(dict.fromkeys(games))
        for game in reached:
            reached += [other for other in self.named_in(self._text(game)) if other not in reached]
        return reached

    def _read(self, game: str) -> bytes:
        files = (file for file in (self._data / game).rglob("*") if is_yaml(file) and file.is_file())
        return b"\n".join(file.read_bytes() for file in files)
