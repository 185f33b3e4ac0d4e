"""Publishes each game's bundle for the browser, with HTML for every passage that a roll may show."""

from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from typing import Any, cast

from rulebinder.rendering.addresses import ROOT
from rulebinder.rendering.json_text import compact
from rulebinder.rendering.pages.prose import Prose
from rulebinder.rendering.pages.site import Named, builders
from rulebinder.rendering.progress import Progress
from rulebinder_core.bundle.game import Bundle
from rulebinder_core.language.locales import locale_of_game, written_in
from rulebinder_core.outlines import LONG_LISTS

# What is under these keys is the author's own data, whatever it looks like.
_FREE_FORM = ("choices", "default", "items")
_SHORTEST_LONG_LIST = 1_000


class GameInfo(Named):
    builders: list[Named]


def write_bundles(
    games: Mapping[str, Bundle], prose: Prose, built: Path, progress: Progress, relink: Callable[[str], str] = str
) -> None:
    """`relink` may rewrite each passage's HTML."""
    for path, text in progress.each("Writing the games' data", bundle_files(games, prose, relink).items()):
        (built / path).parent.mkdir(parents=True, exist_ok=True)
        (built / path).write_text(text(), encoding="utf-8")


def bundle_files(
    games: Mapping[str, Bundle], prose: Prose, relink: Callable[[str], str] = str
) -> dict[str, Callable[[], str]]:
    """What makes the text of each, by its path."""

    def with_html(value: object, game: str) -> object:
        if isinstance(value, list):
            return [with_html(member, game) for member in value]
        if not isinstance(value, dict):
            return value
        if "markdown" in value and "parts" in value:
            html = prose.passage({"markdown": value["markdown"], "parts": value["parts"]}, game)
            return value | {"html": relink(str(html)).replace(ROOT, "")}
        return {key: member if key in _FREE_FORM else with_html(member, game) for key, member in value.items()}

    def text_of(game_id: str) -> str:
        with written_in(locale_of_game(games[game_id])):
            return in_parts(cast(Bundle, with_html(games[game_id], game_id)))

    listing = [GameInfo(id=game["id"], name=game["name"], builders=builders(game)) for game in games.values()]
    files: dict[str, Callable[[], str]] = {f"assets/games/{key}.json": partial(text_of, key) for key in games}
    return files | {"assets/games.json": partial(compact, listing)}


def in_parts(game: Bundle) -> str:
    """JSON with a tab after `needs` and on either side of each long list, so that the browser can read just a part.

    A tab inside a string is escaped, so there are no others. `overrides/scripts/engine/outline.ts` cuts at them.
    """

    def with_list(entry: dict[str, Any]) -> str:
        if (key := LONG_LISTS.get(entry["kind"])) is None:
            return compact(entry)
        members = compact(entry[key])
        tab = "\t" if len(members) >= _SHORTEST_LONG_LIST else ""
        return f'{{{_members(entry, key)},"{key}":{tab}{members}{tab}}}'

    entries = ",".join(with_list(dict(entry)) for entry in game["entries"])
    return f'{{"needs":{compact(game["needs"])}\t,{_members(game, "needs", "entries")},"entries":[{entries}]}}'


def _members(value: Mapping[str, object], *left_out: str) -> str:
    return compact({key: member for key, member in value.items() if key not in left_out})[1:-1]
