"""Finds a site's games and reads their files, as far as the ids of their entries."""

import re
from collections.abc import Container
from dataclasses import dataclass, field
from pathlib import Path

from rulebinder.loading.games.game_file import GameShape
from rulebinder.loading.kinds import BY_KEY, AnyKind
from rulebinder.loading.numbers import read_number
from rulebinder.loading.report import Misread, Report, shortened
from rulebinder.loading.shapes import ids
from rulebinder.loading.shapes.base import known_keys
from rulebinder.loading.shapes.scalars import is_secret, read_keyed
from rulebinder.loading.stopping import while_wanted
from rulebinder.loading.yaml_files.reading import read_yaml
from rulebinder.loading.yaml_files.tree import Keyed, Node, Plain, keyed_like, keyed_under
from rulebinder.problems import Located, nearest, suggest
from rulebinder_core.bundle.game import FORMAT

DATA_FOLDER = "rules_data"
RESERVED_GAME_IDS = ("go", "tools", "assets", "search")
SPARE_KEYS = "x-"
"""Top-level keys that start so are passed over: a place to keep anchors."""
_GAME_FILES = ("game.yaml", "game.yml")


@dataclass(frozen=True)
class Written:
    """One entry as it was typed."""

    id: Located
    kind: AnyKind
    node: Node
    file: str
    """Within the folder of the game that last changed it."""
    is_abridged: bool = False
    """Whether secret passages have been cut from it."""
    is_in_secret: bool = False
    """Whether it is under a secret entry, in the game that holds it."""

    @property
    def is_secret(self) -> bool:
        return self.is_in_secret or is_secret(self.node)

    @property
    def items(self) -> Keyed:
        return keyed_under(self.node, "items") if self.kind.has_items else Keyed()


@dataclass
class Source:
    """One game's folder."""

    id: str
    folder: Path
    settings: Keyed
    entries: dict[str, Written] = field(default_factory=dict)
    lost: set[str] = field(default_factory=set)
    """Ids that may be in a part that could not be read. `*` is any id."""


def read_sources(site: Path, report: Report, only: Container[str] | None = None) -> dict[str, Source]:
    data = site / DATA_FOLDER
    if not data.is_dir():
        report.error(_whole(data), "this folder is missing", "make it, with a folder for each game inside")
        return {}
    sources: dict[str, Source] = {}
    for folder in sorted(data.iterdir(), key=_natural_order):
        if folder.name.startswith(".") or (only is not None and folder.name not in only):
            continue
        if folder.is_dir():
            for misnamed in folder.rglob("*.y*ml.txt"):
                fix = f"rename it to {misnamed.stem}; your system may be hiding the .txt"
                report.warn(_whole(misnamed, 1), "this file is not read, because its name ends in .txt", fix)
            if files := _yaml_files(folder):
                _check_game_id(folder, sources, report)
                sources[folder.name] = _read_game(folder, files, report)
        elif is_yaml(folder):
            report.error(_whole(folder, 1), "this file is in no game", f"move it into a game's folder in {DATA_FOLDER}")
    return sources


def shown_path(path: Path) -> str:
    """A path as short as it can be while it still leads to the file from here."""
    return (path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path).as_posix()


def _whole(path: Path, line: int = 0) -> Located:
    return Located("", shown_path(path), line)


def is_yaml(path: Path) -> bool:
    return path.suffix.lower() in (".yaml", ".yml")


def _natural_order(path: Path) -> tuple[list[int | str], str]:
    """`2-magic` comes before `10-gear`, on every system."""
    pieces = re.split(r"([0-9]+)", path.as_posix().casefold())
    return [int(piece) if index % 2 else piece for index, piece in enumerate(pieces)], path.as_posix()


def _yaml_files(folder: Path) -> list[Path]:
    """game.yaml, then the rest. Hidden files, which editors and archivers leave about, are not the author's."""
    inner = (path.relative_to(folder) for path in folder.rglob("*") if is_yaml(path) and not path.is_dir())
    files = [path for path in inner if not any(part.startswith(".") for part in path.parts)]
    return sorted(files, key=lambda path: (path.as_posix() not in _GAME_FILES, _natural_order(path)))


def _check_game_id(folder: Path, others: dict[str, Source], report: Report) -> None:
    place = _whole(folder / "game.yaml", 1)
    if fault := ids.id_fault(folder.name):
        better = ids.slug(folder.name) if ids.slug(folder.name) not in ("", folder.name.lower()) else "my-game"
        report.error(place, fault[0], f"rename the folder to `{better}`")
    if folder.name.lower() in RESERVED_GAME_IDS:
        report.error(place, f"a game cannot be called `{folder.name}`: the site uses that address", "rename the folder")
    if twin := next((other for other in others if other.lower() == folder.name.lower()), None):
        report.error(place, f"the games `{twin}` and `{folder.name}` are one folder on some disks", "rename one")


def _read_game(folder: Path, files: list[Path], report: Report) -> Source:
    place = _whole(folder / "game.yaml", 1)
    source = Source(folder.name, folder, keyed_like(place, {Located("name"): Located(folder.name)}))
    if files[0].as_posix() not in _GAME_FILES:
        report.error(place, "this file is missing", f"create it, with the line `name: {ids.prettified(folder.name)}`")
    taken: dict[str, Written] = {}
    for file in while_wanted(files):
        tree = _read_file(source, file, report)
        is_game_file = file is files[0] and file.as_posix() in _GAME_FILES
        if is_game_file and tree is not None:
            if _is_newer(tree, report):
                source.lost.add("*")
                break
            source.settings = keyed_like(tree or place)
        for key, node in (tree or Keyed()).items():
            meant = key if key.startswith(SPARE_KEYS) else _top_level_key(key, node, is_game_file, source, report)
            if meant in BY_KEY:
                _add_entries(source, BY_KEY[meant], node, file, taken, report)
            elif meant in known_keys(GameShape):
                source.settings[Located(meant, key.file, key.line)] = node
    return source


def _read_file(source: Source, file: Path, report: Report) -> Keyed | None:
    path = source.folder / file
    if not path.resolve().is_relative_to(source.folder.resolve()):
        report.error(_whole(path, 1), "this is a link to a file outside the game's folder", "copy the file here")
        source.lost.add("*")
        return None
    read = read_yaml(path, shown_path(path), report)
    source.lost |= read.lost
    if read.lost or isinstance(read.tree, Keyed):
        return read.tree if isinstance(read.tree, Keyed) else None
    if read.tree is None:
        return Keyed(shown_path(path), 1)
    first = "name:" if file.as_posix() in _GAME_FILES else "rules:` or `tables:"
    report.error(
        read.tree, "a file must start with a key", f"begin with `{first}`, with a space or a new line after it"
    )
    return None


def _is_newer(tree: Keyed, report: Report) -> bool:
    """Nothing else is read from a newer game: whatever it has that is new would be taken for a fault."""
    written = tree.get_value("format")
    number = read_number(written) if isinstance(written, str) else None
    if number is not None and number > FORMAT:
        message = f"this game is written in format {written}, and this Rulebinder reads only format {FORMAT}"
        report.error(written, message, "upgrade Rulebinder")
        return True
    if number is not None and number < 1:
        report.error(written, f"there is no format {written}", "remove this line")
    return False


def _top_level_key(key: Located, node: Node, is_game_file: bool, source: Source, report: Report) -> str | None:
    """The key that is meant, once any fault in it is reported."""
    known = [*BY_KEY, *(known_keys(GameShape) if is_game_file else ())]
    if key in known:
        return key
    meant = nearest(key, known)
    if key in known_keys(GameShape):
        report.error(key, f"`{key}` cannot start a line in this file", "move it to game.yaml, or indent it under an id")
        return None
    fix = suggest(key, known)
    if meant is None and isinstance(node, Keyed):
        source.lost.update([key, *node])
        fix = f"if it is an entry, indent it under one of: {', '.join(BY_KEY)}"
    report.error(key, f"unknown key `{shortened(key)}`", fix)
    return meant


def _add_entries(
    source: Source, kind: AnyKind, node: Node, file: Path, taken: dict[str, Written], report: Report
) -> None:
    try:
        entries = read_keyed(node)
    except Misread:
        report.error(node, f"`{kind.key}` needs an id for each {kind.name}", "write `my-id:` on a line, with no dash")
        source.lost.add("*")
        return
    for key, value in entries.items():
        if fault := ids.id_fault(key):
            report.error(key, *fault)
            source.lost.update([key, ids.slug(key)])
        written = Written(key, kind, keyed_like(key) if value == Plain("") else value, file.as_posix())
        first = taken.setdefault(ids.folded(key), written)
        if first is written:
            source.entries[key] = written
        else:
            report.error(key, *clash(key, first.id))
            source.lost.add(key)


def clash(key: Located, first: Located) -> tuple[str, str]:
    """What to say of two ids that are the same, or too alike."""
    where = f"{first.file}:{first.line}"
    if key == first:
        return f"the id `{key}` is used twice: here and at {where}", "give one of them another id"
    return (
        f"the id `{key}` differs from `{first}` at {where} only in ways that a disk or a formula ignores",
        "rename one",
    )
