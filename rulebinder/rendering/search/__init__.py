"""The search index, written into the built site. `overrides/scripts/search/` reads it."""

from collections.abc import Mapping
from pathlib import Path

from rulebinder.rendering.addresses import Addresses
from rulebinder.rendering.search.entries import game_records
from rulebinder.rendering.search.files import write_files
from rulebinder.rendering.search.pages import page_records
from rulebinder.rendering.search.stems import forms_by_stem
from rulebinder_core.bundle.game import Bundle
from rulebinder_core.language.locales import locale_of_game


def write_search_index(
    games: Mapping[str, Bundle], addresses: Addresses, built: Path, pages: Path | None = None
) -> None:
    """Index the games and every ordinary page in the built folder, or in `pages`."""
    records = [*game_records(games, addresses), *page_records(pages or built, generated={*games, "go", "assets"})]
    languages = {key: locale_of_game(game).language for key, game in games.items()}
    names = {game: games[game]["name"] for game in sorted(games)}
    write_files(records, names, built / "assets" / "search", forms_by_stem(records, languages))
