"""What the single file holds: one game's pages and data, with every link made to lead somewhere in it."""

import re
from collections.abc import Iterator
from dataclasses import replace
from html import unescape
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import unquote, urlsplit

from markupsafe import Markup

from rulebinder.loading import Library
from rulebinder.problems import Problems
from rulebinder.rendering.addresses import ROOT, Addresses
from rulebinder.rendering.files.bundles import write_bundles
from rulebinder.rendering.files.forwards import permanent_addresses
from rulebinder.rendering.paged.pages import PackedPages, by_query, framed
from rulebinder.rendering.pages.site import Page, Site
from rulebinder.rendering.progress import Progress
from rulebinder.rendering.search import write_search_index
from rulebinder.rendering.settings import Settings
from rulebinder.rendering.single_file.borrowing import with_borrowed
from rulebinder_core.bundle.game import Bundle

_LINK = re.compile(f'<a\\b([^>]*?) href="{ROOT}([^"]*)"([^>]*)>(.*?)</a>', re.DOTALL)


class Contents:
    def __init__(self, library: Library, settings: Settings, edition: str, game: str) -> None:
        # Like a host's site, the file has no home page to lead back to.
        self.site = Site(library, replace(settings, guest=True, studio=False), edition, only=game)
        self.game = library.games[game]
        self._pages = {page.url: (page, page.render()) for page in self.site.pages}
        own = "".join(html for _, html in self._pages.values())
        self._games = with_borrowed(library.games, self.site.entries.addresses, game, own)
        self._held = Addresses({key: _as_printed(bundle) for key, bundle in self._games.items()})
        for other in self._games.keys() - {game}:
            self._pages |= {page.url: (page, page.render()) for page in self._borrowed_pages(self._games[other])}

    def book(self) -> Markup:
        """For a reader without JavaScript, whose links can only lead within the book."""
        _, html = self._pages[f"{self.game['id']}/book/"]
        return Markup(_LINK.sub(lambda link: "" if "rb-button" in link[1] else link[4], html))

    def pages(self) -> PackedPages:
        pages = {}
        for url, (page, html) in sorted(self._pages.items()):
            borrowed = page.game is not None and page.game["id"] != self.game["id"]
            sidebar = self.site.sidebar(replace(page, game=self.game, chapter=None if borrowed else page.chapter))
            pages[url] = by_query(self._within(framed(self.site, page, html, sidebar, page.game or self.game)))
        forwards = {
            url: self.site.entries.addresses.of(target)
            for game, targets in self._held.targets.items()
            for target in targets.values()
            if not target.item
            for url in permanent_addresses(self._held, game, target.entry)
        }
        return {"pages": pages, "forwards": forwards}

    def data(self) -> dict[str, bytes]:
        """The games' bundles and the search index, by the paths that a site has them at."""
        with TemporaryDirectory() as name:
            folder = Path(name)
            write_bundles(self._games, self.site.entries.prose, folder, Progress(), self._within)
            write_search_index(self._games, self.site.entries.addresses, folder)
            files = {path.relative_to(folder).as_posix(): path.read_bytes() for path in sorted(folder.rglob("*.json"))}
        if problems := self.site.entries.figures.problems:
            raise Problems(problems)
        return files

    def _borrowed_pages(self, game: Bundle) -> Iterator[Page]:
        def page(url: str, ids: list[str]) -> Page:
            sections = [self.site.entries.section_of(self._held.targets[game["id"]][name]) for name in ids]
            html = self.site.templates.render("single-file/borrowed.html", game=game, own=self.game, sections=sections)
            return Page(url, f"From {game['name']}", lambda: html, game)

        yield page(f"{game['id']}/", [name for chapter in game["chapters"] for name in chapter["entries"]])
        # Links lead to the pages that the whole game has.
        pages: dict[str, list[str]] = {}
        for name in self._held.contents[game["id"]].sections:
            pages.setdefault(self.site.entries.addresses.page(game["id"], name), []).append(name)
        yield from (page(url, ids) for url, ids in pages.items())

    def _within(self, html: str) -> str:
        """A link to what the file does not hold is left as its words."""
        return _LINK.sub(lambda link: link[0] if self._holds(link[2]) else f"<span>{link[4]}</span>", html)

    def _holds(self, address: str) -> bool:
        parts = urlsplit(unescape(address))
        path, anchor = unquote(parts.path), unquote(parts.fragment)
        match path.split("/"):
            case ["go", game, name, ""]:
                return self._held.find(game, name) is not None
            case [game, *_] if anchor and game not in (self.game["id"], "tools"):
                return self._held.find(game, anchor) is not None
        return path in self._pages


def _as_printed(game: Bundle) -> Bundle:
    """Without the entries that only formulas read, which are in no chapter."""
    printed = {name for chapter in game["chapters"] for name in chapter["entries"]}
    return game | {"entries": [entry for entry in game["entries"] if entry["id"] in printed]}
