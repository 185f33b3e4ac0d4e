"""The first step of a build: decide the pages, and give the site engine a stand-in for each.

The engine supplies only the frame. A stand-in holds no word of any game, so the host site's macros, snippets and
templates have nothing to act on; `finish` then puts the real title and content in its place.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cache, partial
from typing import TypedDict
from zlib import crc32

from markupsafe import Markup

from rulebinder.loading import Library
from rulebinder.rendering.addresses import ROOT, Target
from rulebinder.rendering.contents import Section, lines_around
from rulebinder.rendering.kinds import on_site
from rulebinder.rendering.pages.catalogues import laid_open
from rulebinder.rendering.pages.entries import Entries
from rulebinder.rendering.pages.keeping import Renderings
from rulebinder.rendering.pages.templates import Templates
from rulebinder.rendering.settings import Settings
from rulebinder.rendering.sorting import index_letter, sort_key
from rulebinder.wording import counted
from rulebinder_core.bundle.game import Bundle
from rulebinder_core.language.locales import locale_of_game, written_in

SLOT = "rulebinder-slot-"
TOOLS = {
    "characters": "Characters",
    "encounter": "Encounter",
    "journal": "Journal",
    "screen": "GM screen",
    "odds": "Odds",
}

# Listing every chapter beside every chapter would make a large game's size grow with its square.
_CHAPTERS_IN_VIEW = 40
_SECTIONS_IN_VIEW = 30
_INDEX_ON_ONE_PAGE = 3_000
_HUES = (25, 235, 150, 305, 60, 195, 350, 270, 115)


class Named(TypedDict):
    id: str
    name: str


@dataclass(frozen=True)
class Page:
    url: str
    title: str
    render: Callable[[], Markup]
    game: Bundle | None = None
    chapter: int | None = None
    wide: bool = False
    section: Section | None = None
    """The chapter or the entry at its top."""

    @property
    def is_game_home(self) -> bool:
        return self.url.count("/") == 1


class Site:
    """The generated pages of a library, ready to be rendered one at a time."""

    def __init__(
        self,
        library: Library,
        settings: Settings,
        edition: str,
        has_home: bool = True,
        only: str | None = None,
        kept: Renderings | None = None,
    ) -> None:
        """With `only`, that one game has pages. A preview has renderings `kept` from the last edit."""
        self.library = library
        self.settings = settings
        self.templates = Templates(settings.templates)
        self.entries = Entries(library, self.templates, only, kept)
        self.templates.environment.globals.update(
            site=settings,
            edition=edition,
            games=library.games,
            tools=TOOLS,
            hues=_cover_hues(library.games),
            builders=builders,
        )
        self.templates.environment.filters["facts"] = _cover_facts
        games = [library.games[only]] if only else library.games.values()
        self.pages = [_in_its_language(page, game) for game in games for page in self._game_pages(game)]
        for tool, title in TOOLS.items():
            render = partial(self.templates.render, "pages/tool.html", tool=tool, title=title)
            self.pages.append(Page(f"tools/{tool}/", title, render, wide=True))
        if not has_home:
            self.pages.append(Page("", settings.name, partial(self.templates.render, "pages/home.html")))

    def stand_ins(self) -> dict[str, str]:
        """The Markdown files for the site engine, by their path under its docs folder."""
        return {
            self.source_path(page): (
                f"---\ntitle: {SLOT}title-{number}\nrulebinder: {'wide' if page.wide else 'page'}\n"
                f"hide: [toc]\nsearch: {{exclude: true}}\n---\n\n<h1>{SLOT}content</h1>\n"
            )
            for number, page in enumerate(self.pages)
        }

    def source_path(self, page: Page) -> str:
        # As a plain file, a game's home is one line in a host site's automatic navigation and not a section.
        if page.is_game_home and self.settings.directory_urls:
            return f"{page.url[:-1]}.md"
        return f"{page.url}index.md"

    def is_listed(self, page: Page) -> bool:
        """Whether the engine's navigation has it. That is repeated on every page, so chapters stay out."""
        return not page.url or (page.is_game_home and self.settings.guest)

    def sidebar(self, page: Page | None, help: str = "") -> Markup:
        """`help` is the address of a page for players, which one file or a zip does not hold."""
        if page is None or page.game is None:
            return self.templates.render("sidebar.html", url=page and page.url, help=help)
        first = max(
            0, min((page.chapter or 0) - _CHAPTERS_IN_VIEW // 2, len(page.game["chapters"]) - _CHAPTERS_IN_VIEW)
        )
        chapters = list(enumerate(page.game["chapters"][first : first + _CHAPTERS_IN_VIEW], first))
        lines = lines_around(page.section, _SECTIONS_IN_VIEW) if page.section else []
        return self.templates.render(
            "sidebar.html",
            url=page.url,
            help=help,
            game=page.game,
            chapters=chapters,
            current=page.chapter,
            lines=lines,
            top=page.section,
        )

    def _game_pages(self, game: Bundle) -> Iterator[Page]:
        home, name = f"{game['id']}/", game["name"]
        yield Page(home, name, partial(self._render_home, game), game)
        number = -1
        for position, top in enumerate(self.entries.addresses.contents[game["id"]].pages):
            number += top.entry is None
            url, render = (
                self.entries.addresses.section(game["id"], top),
                partial(self._render_page, game, number, position),
            )
            yield Page(url, f"{top.name} · {name}", render, game, number, section=top)
        yield from self._index_pages(game)
        if "extends" in game:
            render = partial(self.templates.render, "pages/changes.html", game=game)
            yield Page(f"{home}changes/", f"What changes · {name}", render, game)
        yield Page(f"{home}book/", f"The whole book · {name}", partial(self._render_book, game), game)

    def _render_home(self, game: Bundle) -> Markup:
        targets = self.entries.addresses.targets[game["id"]].values()
        supplied = [target for target in targets if (target.item or target.entry).get("origin") == "supplied"]
        text = self.entries.text(game["text"], game["id"])
        return self.templates.render("pages/game.html", game=game, text=text, supplied=supplied)

    def _render_page(self, game: Bundle, number: int, position: int) -> Markup:
        before, top, after = [None, *self.entries.addresses.contents[game["id"]].pages, None][position : position + 3]
        assert top
        text = self.entries.page(game["id"], game["chapters"][number], top)
        template = "pages/section.html" if top.entry else "pages/chapter.html"
        return self.templates.render(
            template, game=game, number=number, section=top, text=text, before=before, after=after
        )

    def _render_book(self, game: Bundle) -> Markup:
        chapters = zip(game["chapters"], self.entries.addresses.contents[game["id"]].chapters, strict=True)
        texts = [self.entries.page(game["id"], chapter, top, whole=True) for chapter, top in chapters]
        text = self.entries.text(game["text"], game["id"])
        html = str(self.templates.render("pages/book.html", game=game, text=text, texts=texts))
        html = re.sub(f'href="{ROOT}{re.escape(game["id"])}/[^#"]+/#', 'href="#', laid_open(html))
        # On paper nothing can be unfolded, so a procedure's steps, and any working that has no text, are laid open.
        return Markup(html.replace('<details class="rb-working" data-in-book>', '<details class="rb-working" open>'))

    def _index_pages(self, game: Bundle) -> Iterator[Page]:
        names = _index_names(self.entries.addresses.targets[game["id"]].values())
        url, title, split = f"{game['id']}/a-z/", f"A–Z · {game['name']}", len(names) > _INDEX_ON_ONE_PAGE
        # Sorting is left until a page needs it, since a preview plans the pages at every edit.
        lines = cache(lambda: _index_lines(names, locale_of_game(game).language))

        def render(letters: Iterable[str] | None) -> Markup:
            shown = lines() if letters is None else {letter: lines()[letter] for letter in letters}
            return self.templates.render("pages/index.html", game=game, letters=list(lines()), split=split, lines=shown)

        yield Page(url, title, partial(render, () if split else None), game)
        for letter in lines() if split else ():
            yield Page(f"{url}{letter}/", title, partial(render, [letter]), game)


def _in_its_language(page: Page, game: Bundle) -> Page:
    return replace(page, render=written_in(locale_of_game(game))(page.render))


def builders(game: Bundle) -> list[Named]:
    """The builders with which a new character can be started."""
    offered = [entry for entry in game["entries"] if on_site(entry).starts_characters]
    return [{"id": entry["id"], "name": entry["name"]} for entry in offered]


def _cover_facts(game: Bundle) -> str:
    counts = Counter(on_site(entry).counts_as for entry in game["entries"])
    nouns = {"chapter": len(game["chapters"]), "roll": counts["roll"], "table": counts["table"]}
    told = [counted(count, noun) for noun, count in nouns.items() if count]
    return " · ".join([*told, *(["character builder"] if counts["builder"] else [])])


def _index_names(targets: Iterable[Target]) -> list[tuple[str, Target]]:
    return [
        (name, target)
        for target in targets
        if target.item or on_site(target.entry).listed
        for name in (target.name, *(target.item or target.entry).get("aliases", ()))
    ]


def _index_lines(names: list[tuple[str, Target]], language: str) -> dict[str, list[tuple[str, Target]]]:
    """Every name and alias, under its first letter."""
    lines: dict[str, list[tuple[str, Target]]] = defaultdict(list)
    for name, target in sorted(names, key=lambda line: sort_key(line[0], language)):
        lines[index_letter(name, language)].append((name, target))
    return dict(lines)


def _cover_hues(games: Iterable[str]) -> dict[str, int]:
    """A cover's colour comes from the game's id, so it tends to stay as others come and go, unless it is taken."""
    hues: dict[str, int] = {}
    free: list[int] = []
    for game in games:
        free = free or list(_HUES)
        wanted = _HUES[crc32(game.encode()) % len(_HUES)]
        hues[game] = wanted if wanted in free else free[0]
        free.remove(hues[game])
    return hues
