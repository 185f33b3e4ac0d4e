"""The pages that the frame's script turns. `overrides/scripts/site/pager.ts` is the other half."""

from dataclasses import replace
from typing import TypedDict

from markupsafe import Markup

from rulebinder.loading import Library
from rulebinder.rendering.addresses import ROOT
from rulebinder.rendering.files.forwards import permanent_addresses
from rulebinder.rendering.pages.keeping import Renderings
from rulebinder.rendering.pages.site import Page, Site
from rulebinder.rendering.settings import Settings
from rulebinder_core.bundle.game import Bundle


class PackedPages(TypedDict):
    pages: dict[str, str]  # the HTML at each address or, in a zip, the file that holds it
    forwards: dict[str, str]  # where each permanent address leads


class PagedSite:
    """Every game of a library."""

    def __init__(self, library: Library, settings: Settings, edition: str, kept: Renderings | None = None) -> None:
        self.only = next(iter(library.games.values())) if len(library.games) == 1 else None
        # With one game there is no shelf to lead back to.
        self.site = Site(
            library, replace(settings, guest=bool(self.only), studio=False), edition, bool(self.only), kept=kept
        )
        self.pages = {page.url: page for page in self.site.pages}
        self.home = f"{self.only['id']}/" if self.only else ""
        self.name = self.only["name"] if self.only else settings.name

    def html(self, url: str) -> str:
        page = self.pages[url]
        sidebar = self.site.sidebar(replace(page, game=page.game or self.only))
        return by_query(framed(self.site, page, page.render(), sidebar, page.game or self.only))

    def forwards(self) -> dict[str, str]:
        addresses = self.site.entries.addresses
        return {"": self.home} | {
            url: addresses.entry(key, entry["id"])
            for key, game in self.site.library.games.items()
            for entry in game["entries"]
            for url in permanent_addresses(addresses, key, entry)
        }

    def find(self, url: str) -> str:
        """The address to show for one that may be a permanent one, or may have gone."""
        match url.split("/"):
            case _ if url in self.pages:
                return url
            case ["go", game, name, ""] if target := self.site.entries.addresses.find(game, name):
                return self.site.entries.addresses.of(target)
            case ["go", game, *_] | [game, *_] if game in self.site.library.games:
                return f"{game}/"
        return self.home


def framed(site: Site, page: Page, content: Markup, sidebar: Markup, game: Bundle | None) -> str:
    return str(site.templates.render("single-file/page.html", page=page, game=game, sidebar=sidebar, content=content))


def by_query(html: str) -> str:
    return html.replace(f'href="{ROOT}', 'href="?_page=')
