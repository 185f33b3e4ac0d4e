"""Which files of a built site belong to which game, so that a device can keep some games and not others."""

import json
import re
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import TypedDict

from rulebinder.rendering.search.files import IndexFile

PAGES_IN_A_ZIP = "assets/pages"
_PICTURE = re.compile(rb"assets/pictures/\w+\.\w+")


class GameFiles(TypedDict):
    id: str
    name: str
    files: list[str]  # one that several games need is listed for each, and one that the site itself needs for none


def files_by_game(site: Path, paths: list[str], stands_for: Mapping[str, str]) -> list[GameFiles]:
    """Nothing for a site with one game. `stands_for` gives the first permanent address in each pack."""
    listing = site / "assets" / "games.json"
    names = {game["id"]: game["name"] for game in json.loads(listing.read_bytes())} if listing.is_file() else {}
    if len(names) < 2:
        return []
    files: dict[str, set[str]] = {game: set() for game in names}
    for path in paths:
        folders = stands_for.get(path, path).removeprefix("go/").removeprefix(f"{PAGES_IN_A_ZIP}/")
        files.get(folders.partition("/")[0], set()).add(path)
    for game, own in files.items():
        needs = json.loads((site / f"assets/games/{game}.json").read_bytes())["needs"]
        own.update(f"assets/games/{each}.json" for each in (game, *needs))
    for path, games in _excerpts(site):
        for game in games if games <= names.keys() else ():
            files[game].add(path)
    if (site / "assets" / "pictures").is_dir():
        shared = _pictures_in(site, set(paths).difference(*files.values()))
        for own in files.values():
            own |= _pictures_in(site, own) - shared
    return [GameFiles(id=game, name=names[game], files=sorted(own.intersection(paths))) for game, own in files.items()]


def _excerpts(site: Path) -> Iterator[tuple[str, set[str]]]:
    """Each file of the search index that holds text, and the games that show that text."""
    index: IndexFile = json.loads((site / "assets/search/index.json").read_bytes())
    copies = {int(record): places for record, places in index["copies"].items()}
    ends = [*(first for first, _ in index["textFiles"][1:]), len(index["place"])]
    for (first, name), end in zip(index["textFiles"], ends, strict=False):
        places = {at for record in range(first, end) for at in (index["place"][record], *copies.get(record, ()))}
        yield f"assets/search/{name}", {index["places"][at][0] for at in places}


def _pictures_in(site: Path, paths: Iterable[str]) -> set[str]:
    texts = ((site / path).read_bytes() for path in paths if path.endswith((".html", ".json")))
    return {found.decode() for text in texts for found in _PICTURE.findall(text)}
