"""Loads a whole site: reads the files, follows `extends`, bundles each game and checks it."""

import gc
from collections.abc import Container, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

from rulebinder.loading.checking.embeds import check_embeds
from rulebinder.loading.checking.formulas import check_formulas, finish_entries, overtaken_examples, run_examples
from rulebinder.loading.checking.references import Embeds, References
from rulebinder.loading.games.abridging import abridged
from rulebinder.loading.games.bundling import bundle_game, read_settings
from rulebinder.loading.games.editions import has_secrets, open_scope
from rulebinder.loading.games.extending import Lineage, trace_lineages
from rulebinder.loading.games.languages import locale_in
from rulebinder.loading.games.phrases import bundle_phrases
from rulebinder.loading.games.sources import read_sources, shown_path
from rulebinder.loading.numbers import marks_by_folder
from rulebinder.loading.report import Report
from rulebinder.loading.scope import Scope
from rulebinder.loading.stopping import while_wanted
from rulebinder.loading.yaml_files.decimal_marks import drop_settled_doubts
from rulebinder.problems import Problem, Problems, suggest
from rulebinder_core.bundle.game import Bundle, Entry
from rulebinder_core.errors import RuleError
from rulebinder_core.language.locales import ENGLISH, Locale, written_in
from rulebinder_core.rules import Game

EDITIONS = ("player", "gm")
Examples = bool | Literal["inherited"]
"""House rules leave out the examples that they overtake, so even a quick preview must run the inherited ones."""


@dataclass
class Library:
    """One edition of a site's games, checked."""

    games: dict[str, Bundle]
    """By id, in the order of their folders' names."""
    warnings: list[Problem] = field(default_factory=list)
    pictures: dict[str, dict[str, Path]] = field(default_factory=dict)
    """For each game, the file that each path in its texts stands for."""
    _cores: dict[str, Game] = field(default_factory=dict, repr=False)

    def core(self, game_id: str) -> Game:
        """The game, ready to roll."""
        if game_id not in self.games:
            raise RuleError(f"this site has no game `{game_id[:80]}`", suggest(game_id, self.games))
        if not self._cores:
            self._cores.update((key, Game(bundle, self._cores)) for key, bundle in self.games.items())
        return self._cores[game_id]

    def find(self, written: str) -> dict[str, Entry]:
        """The entries that `id` or `game/id` may mean, by game. A bare id passes over those that only inherit it."""
        game, slash, id = written.rpartition("/")
        found = {key: entry for key in self.games if (entry := self.core(key).entries.get(id))}
        return {key: entry for key, entry in found.items() if (key == game if slash else "inherited" not in entry)}


def load_site(
    folder: Path | str, edition: str = "player", *, examples: Examples = True, only: Container[str] | None = None
) -> Library:
    """Raises `Problems` with every error. Without `examples`, no worked example is run and no odds are worked out.

    With `only`, the site is read as if it had no other games.
    """
    if edition not in EDITIONS:
        raise ValueError(f"the edition must be one of {EDITIONS}, not {edition!r}")
    report = Report()
    with _without_collecting():
        sources = read_sources(Path(folder), report, only)
        if edition == "player":
            sources = abridged(sources, report) or sources
        library = _load_edition(trace_lineages(sources, report), edition == "player", examples, report)
    return _settled(library, report)


def check_site(folder: Path | str) -> Library:
    """Checks both editions, and gives the GM's."""
    report, players = Report(), Report()
    with _without_collecting():
        sources = read_sources(Path(folder), report)
        lineages = trace_lineages(sources, report)
        library = _load_edition(lineages, False, True, report)
        if public := abridged(sources, players):
            _load_edition(trace_lineages(public, players), True, True, players)
        elif any(map(has_secrets, lineages.values())):
            _load_edition(lineages, True, True, players)
    for problem in players.problems:
        report.add(problem)
    return _settled(library, report)


@contextmanager
def _without_collecting() -> Iterator[None]:
    """Nearly all that loading makes is kept, so the collector would only scan it again and again."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


def _settled(library: Library, report: Report) -> Library:
    # Two editions, or a game and one that extends it, find the same fault but may suggest different fixes.
    problems = list({(each.file, each.line, each.message): each for each in reversed(report.problems)}.values())
    if report.errors:
        raise Problems(problems)
    library.warnings = sorted(problems)
    return library


def _load_edition(lineages: dict[str, Lineage], player: bool, examples: Examples, report: Report) -> Library:
    locales: dict[str, Locale] = {}
    for key, game in lineages.items():
        locales[key] = locale_in(game.source.settings, locales[game.base.source.id] if game.base else ENGLISH)
    folders = [(f"{shown_path(game.source.folder)}/", locales[key]) for key, game in lineages.items()]
    with marks_by_folder(folders):
        drop_settled_doubts(report)
        return _load_games(lineages, locales, player, examples, report)


def _load_games(
    lineages: dict[str, Lineage], locales: dict[str, Locale], player: bool, examples: Examples, report: Report
) -> Library:
    scopes: dict[str, Scope] = {}
    for key, game in lineages.items():
        scopes[key] = open_scope(game, player, report)
        scopes[key].games = scopes
    settings = {key: read_settings(game, scopes[key]) for key, game in lineages.items()}
    bundles: dict[str, Bundle] = {}
    for key, game in lineages.items():
        with written_in(locales[key]):
            bundles[key] = bundle_game(game, settings, scopes[key])
    _note_languages(bundles, locales, scopes)
    for key, game in lineages.items():
        written = [settings[each.source.id].phrases for each in reversed(game.ancestry())]
        if phrases := bundle_phrases(written, scopes[key]):
            bundles[key]["phrases"] = phrases
    # These cores are thrown away: they may have read an entry before it was finished.
    drafts = Library(bundles)
    for key, scope in scopes.items():
        with written_in(drafts.core(key).locale):
            finish_entries(drafts.core(key), scope)
    library = Library(dict(sorted(bundles.items())))
    for key, scope in while_wanted(scopes.items()):
        with written_in(library.core(key).locale):
            check_formulas(library.core(key), scope)
    if examples:
        is_sound = not report.errors
        for key, scope in scopes.items():
            with written_in(library.core(key).locale):
                core = library.core(key)
                overtaken = run_examples(core, scope, is_sound) if examples is True else overtaken_examples(core)
                _leave_out(overtaken, library, scope)
    embeds: Embeds = {}
    for key, scope in scopes.items():
        references = References(
            library.core(key), scope, [each.source.folder for each in lineages[key].ancestry()], examples is True
        )
        with written_in(library.core(key).locale):
            references.check()
        library.pictures[key] = references.pictures
        embeds |= references.embeds
    check_embeds(embeds, report)
    for key, bundle in bundles.items():
        bundle["needs"] = _needs(key, scopes)
    return library


def _note_languages(bundles: dict[str, Bundle], locales: dict[str, Locale], scopes: dict[str, Scope]) -> None:
    for key, bundle in bundles.items():
        locale = locales[key].with_letters("".join(locales[other].letters for other in _needs(key, scopes)))
        if locale.tag:
            bundle["language"] = locale.tag
        if locale.letters:
            bundle["dice_letters"] = locale.letters


def _leave_out(overtaken: list[str], library: Library, scope: Scope) -> None:
    """An inherited example that a house rule has made untrue must not be printed."""
    if not overtaken:
        return
    bundle = library.games[scope.id]
    for key in overtaken:
        del scope.kinds[key], library.core(scope.id).entries[key]
        scope.texts.pop(key, None)
        scope.absent[key] = f"the example `{key}` does not hold in `{scope.id}`", "amend it there, or this entry"
    bundle["entries"] = [entry for entry in bundle["entries"] if entry["id"] in scope.kinds]
    for chapter in bundle["chapters"]:
        chapter["entries"] = [key for key in chapter["entries"] if key in scope.kinds]
    bundle["chapters"] = [chapter for chapter in bundle["chapters"] if chapter["entries"] or chapter["text"]]
    message = f"inherited examples that no longer hold are left out: {', '.join(overtaken)}"
    scope.report.warn(bundle["extends"], message, "give each `amend: yes` with its new values, or `remove: yes`")


def _needs(game: str, scopes: dict[str, Scope]) -> list[str]:
    """The games that this one rolls on, and those that they roll on."""
    reached = [game]
    for key in reached:
        reached += sorted(scopes[key].needs.difference(reached))
    return reached[1:]
