"""A game's folder as an import finds it, and the edits to it, which are held in memory until they have been checked."""

from dataclasses import dataclass, field, replace
from pathlib import Path

from rulebinder.exchange.drafts import Body, keys_of
from rulebinder.exchange.writing.editing import rewritten, said_by
from rulebinder.exchange.writing.links import Targets
from rulebinder.exchange.writing.memory import Imported, read_memory
from rulebinder.loading.games.extending import trace_lineages
from rulebinder.loading.games.nesting import former_ids
from rulebinder.loading.games.sources import DATA_FOLDER, RESERVED_GAME_IDS, Written, read_sources, shown_path
from rulebinder.loading.report import Report
from rulebinder.loading.shapes import ids
from rulebinder.loading.shapes.scalars import name_in
from rulebinder.problems import Problem, Problems, refusal


@dataclass
class GameFolder:
    site: Path
    game: str
    own: dict[str, Written] = field(default_factory=dict)
    everything: dict[str, Written] = field(default_factory=dict)
    """With what it inherits, and with other games' entries as `game/id`."""
    reserved: set[str] = field(default_factory=set)
    """Ids that a new entry cannot have."""
    renamed: dict[str, str] = field(default_factory=dict)
    memory: dict[str, Imported] = field(default_factory=dict)
    gains: dict[str, str] = field(default_factory=dict)
    """Settings that this import adds to game.yaml."""
    _data: dict[str, Body] = field(default_factory=dict)
    _headers: dict[str, str] = field(default_factory=dict)

    @property
    def folder(self) -> Path:
        return self.site / DATA_FOLDER / self.game

    @property
    def game_file(self) -> str:
        return "game.yml" if (self.folder / "game.yml").is_file() else "game.yaml"

    def fresh(self) -> "GameFolder":
        """The same folder with no edits."""
        return replace(self, memory=dict(self.memory), _data={}, _headers={})

    def now(self, key: str) -> str:
        """The present id of an imported entry, which its author may have renamed."""
        return self.renamed.get(key, key)

    def has(self, key: str) -> bool:
        return self.now(key) in self.own

    def text(self, file: str) -> str:
        path = self.folder / file
        return path.read_text(encoding="utf-8-sig") if path.is_file() else self._headers.get(file, "")

    def data(self, file: str) -> Body:
        """What the file says. A change to this is an edit."""
        if file not in self._data:
            self._data[file] = said_by(self.text(file))
        return self._data[file]

    def section(self, file: str, key: str) -> Body:
        """What the file says under a top-level key, if it has that."""
        return keys_of(self.data(file).get(key))

    def is_free(self, file: str) -> bool:
        there = {path.stem.casefold() for path in self.folder.glob("*.y*ml")}
        return file not in self._headers and Path(file).stem not in {*there, "game"}

    def start_file(self, file: str, header: str) -> None:
        self._headers[file] = header

    def targets(self) -> Targets:
        targets = Targets()
        for key, written in self.everything.items():
            targets.add(key, name_in(written.node, written.id), written.kind.can_roll(written.node), written.node)
            for item, thing in written.items.items():
                targets.add(f"{key}.{item}", name_in(thing, item), False, thing)
        return targets

    def edited_files(self) -> dict[str, bytes]:
        """Each keeps the line ends that it had."""
        files = {}
        for file, wanted in self._data.items():
            old, path = self.text(file), self.folder / file
            if (said := said_by(old)) == wanted:
                continue
            new = rewritten(old, wanted)
            if said and said_by(new) != wanted:
                fix = "write out the anchors and aliases that it shares, or make the change by hand"
                raise refusal("this file cannot be updated safely", fix, file=shown_path(path), line=1)
            has_returns = path.is_file() and b"\r\n" in path.read_bytes()
            files[file] = (new.lstrip("\n").replace("\n", "\r\n") if has_returns else new.lstrip("\n")).encode()
        return files


def open_game_folder(site: Path, game: str) -> GameFolder:
    report = Report()
    sources = read_sources(site, report) if (site / DATA_FOLDER).is_dir() else {}
    _check_game_id(game, list(sources))
    game_folder = GameFolder(site, game)
    inside = f"{shown_path(game_folder.folder)}/"
    if unreadable := [each for each in report.problems if not each.warning and each.file.startswith(inside)]:
        raise Problems([*unreadable, Problem("", 0, f"nothing was imported, because `{game}` cannot be read")])
    game_folder.memory = read_memory(game_folder.folder)
    for key, lineage in trace_lineages(sources, report).items():
        prefix = "" if key == game else f"{key}/"
        game_folder.everything |= {f"{prefix}{entry}": written for entry, written in lineage.entries.items()}
        if key == game:
            game_folder.own = lineage.source.entries
            for entry, written in lineage.entries.items():
                game_folder.renamed |= dict.fromkeys(map(str, former_ids(written.node)), entry)
            options = lineage.settings.get_value("options") or ()
            taken = [*lineage.entries, *lineage.removed, *game_folder.renamed, *options]
            game_folder.reserved = {ids.folded(str(id)) for id in taken}
    return game_folder


def _check_game_id(game: str, others: list[str]) -> None:
    if fault := ids.id_fault(game):
        raise refusal(fault[0], f"write --game {ids.slug(game) or 'my-game'}")
    if game.lower() in RESERVED_GAME_IDS:
        raise refusal(f"a game cannot be called `{game}`: the site uses that address", "pick another")
    if twin := next((other for other in others if other != game and other.lower() == game.lower()), None):
        raise refusal(f"this site's game is spelt `{twin}`", f"write --game {twin}")
