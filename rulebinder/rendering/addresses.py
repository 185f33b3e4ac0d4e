"""Where each game, chapter and entry is on the site, and which entry a name refers to."""

from collections.abc import Mapping
from dataclasses import dataclass
from urllib.parse import quote

from rulebinder.rendering.contents import Contents, Section
from rulebinder.rendering.kinds import on_site
from rulebinder_core.bundle.entries import Item
from rulebinder_core.bundle.game import Bundle, Entry
from rulebinder_core.language.locales import locale_of_game

ROOT = "\ufdd0"
"""Stands for the site's root in HTML, so one rendering serves pages at any depth. It is a Unicode noncharacter."""


@dataclass(frozen=True, slots=True)
class Target:
    """An entry, or one item of a catalogue."""

    game: str
    entry: Entry
    item: Item | None = None

    @property
    def id(self) -> str:
        return f"{self.entry['id']}.{self.item['id']}" if self.item else self.entry["id"]

    @property
    def name(self) -> str:
        return (self.item or self.entry)["name"]


class Addresses:
    """Every address is relative to the site's root."""

    def __init__(self, games: Mapping[str, Bundle]) -> None:
        self.games = games
        self.locales = {game_id: locale_of_game(game) for game_id, game in games.items()}
        self.targets = {game_id: _list_targets(game) for game_id, game in games.items()}
        self.contents = {game_id: Contents(game) for game_id, game in games.items()}
        self._former = {game_id: _list_former(targets) for game_id, targets in self.targets.items()}

    def find(self, game: str, name: str) -> Target | None:
        """What `id`, `catalogue.item` or `game/id` means in the text of `game`."""
        if "/" in name:
            game, name = name.split("/", 1)
        targets = self.targets.get(game, {})
        return targets.get(name) or targets.get(name.replace("_", "-")) or self._former.get(game, {}).get(name)

    def summary(self) -> object:
        """Equal for two libraries in which every link reads the same and leads to the same place."""
        pages = [[top.id for top in contents.pages] for contents in self.contents.values()]
        places = [
            (each.id, each.name, each.entry["kind"], each.entry["chapter"], each.entry.get("under"))
            for targets in self.targets.values()
            for each in targets.values()
        ]
        return pages, places, [(game["id"], game["name"], [*self._former[key]]) for key, game in self.games.items()]

    def name_of(self, game: str, name: str) -> str | None:
        return target.name if (target := self.find(game, name)) else None

    def chapter(self, game: str, chapter: str) -> str:
        return f"{game}/{chapter}/"

    def page(self, game: str, entry_id: str) -> str:
        """The page that an entry is on: its chapter's, unless that is cut into several."""
        top = self.contents[game].sections[entry_id].page
        chapter = self.chapter(game, top.entry["chapter"] if top.entry else top.id)
        return f"{chapter}{top.id}/" if top.entry and top.starts_page else chapter

    def section(self, game: str, section: Section) -> str:
        """One that starts a page has the page's address."""
        if section.entry is None:
            return self.chapter(game, section.id)
        return self.page(game, section.id) if section.starts_page else self.entry(game, section.id)

    def entry(self, game: str, entry_id: str) -> str:
        return self.of(self.targets[game][entry_id])

    def of(self, target: Target) -> str:
        return quote(f"{self.page(target.game, target.entry['id'])}#{target.id}", safe="/#")


def root_from(url: str) -> str:
    """The way back to the site's root from the page at `url`."""
    return "../" * url.count("/") or "./"


def _list_targets(game: Bundle) -> dict[str, Target]:
    targets = [Target(game["id"], entry) for entry in game["entries"]]
    targets += [Target(game["id"], entry, item) for entry in game["entries"] for item in on_site(entry).items]
    return {target.id: target for target in targets}


def _list_former(targets: Mapping[str, Target]) -> dict[str, Target]:
    return {
        f"{target.entry['id']}.{old}" if target.item else old: target
        for target in targets.values()
        for old in (target.item or target.entry).get("formerly", ())
    }
