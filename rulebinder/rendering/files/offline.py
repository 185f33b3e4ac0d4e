"""The last step of a build: makes the finished folder an app that installs and works with no network."""

import hashlib
import json
import shutil
import zlib
from collections.abc import Iterator
from pathlib import Path
from typing import NotRequired, TypedDict

from rulebinder.rendering.assets import PUBLISHED_AT, STUDIO
from rulebinder.rendering.files.game_files import GameFiles, files_by_game
from rulebinder.rendering.json_text import write_json

LIST = "offline.json"
WORKER = "sw.js"
PACKS = "assets/packs"
PACKED = "go/"
FRAME = "assets/frame.txt"
FILES_PER_PACK = 128
PAPER = "#faf6ee"


class Version(TypedDict):
    version: str
    files: dict[str, tuple[str, int]]  # each one's hash and size
    packs: list[tuple[str, str]]  # in order: the first path that each pack holds, and the pack's own path
    frame: NotRequired[str]  # a copy of index.html, which is fetched in its place
    games: NotRequired[list[GameFiles]]  # if there are several, so that a reader may choose


def make_offline(site: Path, *, name: str, preview: bool = False, is_paged: bool = False) -> None:
    """Write the app's manifest, its service worker and the list of files to keep. A preview keeps none."""
    write_json(site / "manifest.webmanifest", _manifest(name, "./index.html" if is_paged else "./"))
    # A service worker looks after only the folder that it is served from.
    shutil.copyfile(site / PUBLISHED_AT / "service-worker.js", site / WORKER)
    if preview:
        write_json(site / LIST, {"preview": True})
        return

    packs = _write_packs(site)
    files = {path: _describe(site / path) for path in _paths(site) if _is_needed(site, path)}
    version = _hash(json.dumps(files).encode())
    listing = Version(version=version, files=files, packs=packs)
    if games := files_by_game(site, list(files), {pack: first for first, pack in packs}):
        listing["games"] = games
    if is_paged:
        # itch.io adds a script of its own to index.html, which would then fail its check.
        listing["frame"] = FRAME
        shutil.copyfile(site / "index.html", site / FRAME)
    write_json(site / LIST, listing)


def _manifest(name: str, start: str) -> dict[str, object]:
    icons = [
        {"src": f"{PUBLISHED_AT}/icons/{file}", "sizes": f"{size}x{size}", "type": "image/png", "purpose": purpose}
        for file, size, purpose in [("192.png", 192, "any"), ("512.png", 512, "any"), ("full.png", 512, "maskable")]
    ]
    colours = {"background_color": PAPER, "theme_color": PAPER}
    return {"name": name, "start_url": start, "scope": "./", "display": "standalone", "icons": icons, **colours}


def _write_packs(site: Path) -> list[tuple[str, str]]:
    """Join the permanent addresses, a tiny file for every entry, into a few downloads. Gives each pack's first path."""
    shutil.rmtree(site / PACKS, ignore_errors=True)
    packs = []
    for paths in _runs([path for path in _paths(site) if path.startswith(PACKED)]):
        pack = f"{PACKS}/{_hash(paths[0].encode())}.json"
        write_json(site / pack, {path: (site / path).read_text(encoding="utf-8") for path in paths})
        packs.append((paths[0], pack))
    return packs


def _runs(paths: list[str]) -> Iterator[list[str]]:
    """Cut where a path's own hash says so, not by count: a new entry then changes one pack, not all that follow.

    No pack has addresses of two games.
    """
    start = 0
    for index, path in enumerate(paths):
        ends_game = index == len(paths) - 1 or path.split("/")[1] != paths[index + 1].split("/")[1]
        if ends_game or zlib.crc32(path.encode()) % FILES_PER_PACK == 0:
            yield paths[start : index + 1]
            start = index + 1


def _paths(site: Path) -> list[str]:
    paths = (path.relative_to(site).as_posix() for path in site.rglob("*") if path.is_file())
    # In JavaScript's order, because the service worker finds a pack by comparing paths.
    return sorted(paths, key=lambda path: path.encode("utf-16-be"))


def _is_needed(site: Path, path: str) -> bool:
    # Hosts read these files and do not serve them, and one missing file would keep the whole site from being ready.
    for_the_host = path in ("CNAME", "_headers", "_redirects", "404.html") or "/." in f"/{path}"
    ours = path in (LIST, WORKER, f"{PUBLISHED_AT}/service-worker.js") or path.startswith((PACKED, f"{STUDIO}/"))
    never_loaded = path.endswith((".js.map", ".css.map", "sitemap.xml.gz")) or (
        path.startswith("assets/javascripts/lunr/") and not (site / "search" / "search_index.json").is_file()
    )
    return not (for_the_host or ours or never_loaded)


def _describe(file: Path) -> tuple[str, int]:
    content = file.read_bytes()
    return _hash(content), len(content)


def _hash(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:16]
