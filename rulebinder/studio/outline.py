"""Each game's chapters and entries as its author sees them: secrets and faulty entries too."""

from pathlib import Path

from rulebinder.loading.games.bundling import read_settings
from rulebinder.loading.games.chapters import arrange, same_chapter
from rulebinder.loading.games.editions import open_scope
from rulebinder.loading.games.extending import Lineage, trace_lineages
from rulebinder.loading.games.languages import locale_in
from rulebinder.loading.games.sources import read_sources, shown_path
from rulebinder.loading.report import Report
from rulebinder.loading.shapes.scalars import name_in
from rulebinder.problems import Located
from rulebinder.studio.requests import Outline, OutlineChapter, OutlineEntry
from rulebinder_core.language.locales import ENGLISH, written_in


class Games:
    """The project in the working folder."""

    def __init__(self) -> None:
        self.lineages = trace_lineages(read_sources(Path(), Report()), Report())
        scopes = {key: open_scope(game, False, Report()) for key, game in self.lineages.items()}
        self._settings = {key: read_settings(game, scopes[key]) for key, game in self.lineages.items()}
        self._scopes = scopes

    @property
    def is_whole(self) -> bool:
        return not any(game.source.lost for game in self.lineages.values())

    def outline(self, key: str) -> Outline:
        game, settings, locale = self.lineages[key], self._settings[key], ENGLISH
        for each in reversed(game.ancestry()):
            locale = locale_in(each.source.settings, locale)
        with written_in(locale):
            arranged, parents = arrange(game, self._settings, self._scopes[key])
        chapters = [
            OutlineChapter(
                name=chapter["name"],
                address=f"{key}/{chapter['id']}/",
                entries=[_entry(game, entry, parents) for entry in chapter["entries"]],
            )
            for chapter in arranged
        ]
        return {
            "id": key,
            "name": settings.name,
            "file": game.source.settings.file or shown_path(game.source.folder / "game.yaml"),
            "extends": game.base.source.id if game.base else "",
            "chapters": _with_empty(chapters, [*settings.contents], key),
        }


def _entry(game: Lineage, key: str, parents: dict[str, str]) -> OutlineEntry:
    written, depth, inner = game.entries[key], 0, key
    while inner in parents:
        depth, inner = depth + 1, parents[inner]
    return {
        "id": key,
        "name": name_in(written.node, key),
        "section": written.kind.key,
        "file": written.id.file,
        "depth": depth,
        "secret": written.is_secret,
        "inherited": key not in game.source.entries,
        "items": [(item, name_in(thing, item)) for item, thing in written.items.items()],
    }


def _with_empty(chapters: list[OutlineChapter], listed: list[Located], game: str) -> list[OutlineChapter]:
    """Readers are not shown a chapter that has nothing in it yet, but its author must be."""
    place = 0
    for name in listed:
        names = [same_chapter(chapter["name"]) for chapter in chapters]
        if same_chapter(name) in names:
            place = names.index(same_chapter(name)) + 1
        else:
            chapters.insert(place, {"name": name, "address": f"{game}/", "entries": []})
            place += 1
    return chapters
