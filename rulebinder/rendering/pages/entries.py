"""Each entry as a section of a page: in its chapter, or embedded in another text."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, partial

from markupsafe import Markup

from rulebinder import markup
from rulebinder.changes.differences import recap
from rulebinder.loading import Library
from rulebinder.rendering.addresses import Addresses, Target
from rulebinder.rendering.contents import Section, lines_in
from rulebinder.rendering.kinds import on_site
from rulebinder.rendering.pages import catalogues
from rulebinder.rendering.pages.figures import Figures
from rulebinder.rendering.pages.keeping import Renderings
from rulebinder.rendering.pages.pictures import Pictures
from rulebinder.rendering.pages.prose import Embed, Prose
from rulebinder.rendering.pages.stat_blocks import stat_block
from rulebinder.rendering.pages.templates import Templates
from rulebinder.rendering.plain_text import opening
from rulebinder.rendering.references import find_references
from rulebinder_core.bundle.game import Chapter, can_be_rolled
from rulebinder_core.language.locales import written_in

# Embeds of embeds multiply, so past these bounds they become links.
_DEEPEST_EMBED = 2
_MOST_EMBEDDED = 4_000_000
_HEADING = re.compile(r"(?<=[</]h)[2-6](?=[ >])")


@dataclass(frozen=True)
class ChapterText:
    opening: Markup
    sections: list[Markup]
    shares_title: bool = False
    """Whether the first section's heading would only repeat the chapter's."""


class Entries:
    """Renders the entries of a library, each once."""

    def __init__(
        self, library: Library, templates: Templates, only: str | None = None, kept: Renderings | None = None
    ) -> None:
        """With `only`, no other game is listed among the places that mention an entry."""
        self.addresses = Addresses(library.games)
        self.pictures = Pictures(library.pictures)
        self._kept = kept or Renderings()
        self.figures = Figures(library, self.addresses, templates, self._kept)
        self.prose = Prose(self.addresses, self.pictures, self.figures, self._kept)
        if kept:
            kept.begin(self.prose.context(), self.addresses.summary())
        self._templates = templates
        self._references = {
            key: [each for each in found if only in (None, each.game)]
            for key, found in find_references(library.games, self.addresses, kept.mentions if kept else None).items()
        }
        self._changes = {
            (game_id, change["id"]): change for game_id, game in library.games.items() for change in game["changes"]
        }
        self._hosts = {
            (game_id, embedded): host
            for game_id, game in library.games.items()
            for chapter, top in zip(game["chapters"], self.addresses.contents[game_id].chapters, strict=True)
            for embedded, host in self._find_embedded(game_id, chapter, top)
        }
        self._rendered = cache(lambda game, id, *how: self._render(self.addresses.targets[game][id], *how))
        templates.environment.filters["target_in"] = lambda entry_id, game: self.addresses.targets[game][entry_id]
        templates.environment.tests["listed"] = lambda to: on_site(self.addresses.targets[to.game][to.id].entry).listed
        templates.environment.globals.update(
            addresses=self.addresses,
            can_be_rolled=can_be_rolled,
            catalogues=catalogues,
            figures=self.figures,
            kept=lambda place, source, caller: self._kept.of(place, source, caller),
            lines_in=lines_in,
            on_site=on_site,
            opening=lambda text, game: opening(text, partial(self.addresses.name_of, game)),
            prose=self.prose,
            recap=lambda game: recap(library, game),
            stat_block=lambda game, character: stat_block(library.core(game), character),
        )

    def page(self, game: str, chapter: Chapter, top: Section, *, whole: bool = False) -> ChapterText:
        """The page that `top` starts. Unless it is `whole`, links stand for the entries that start other pages."""
        level = len(top.trail)
        sections = [_deeper(self.section(game, top.id), -1)] if top.entry else []
        for each in top.walk(whole=whole):
            if each.starts_page and not whole:
                sections.append(self._templates.render("onward.html", game=game, section=each))
            elif (game, each.id) not in self._hosts:
                inside = sum(not outer.repeats_title for outer in each.trail[level + 1 :])
                sections.append(_deeper(self.section(game, each.id), inside))
        if top.entry:
            return ChapterText(Markup(), sections)
        opening = self.prose.block(chapter["text"], game, self._embedder(game, f"/{chapter['id']}", 1))
        return ChapterText(
            opening,
            sections,
            any(first.repeats_title and (game, first.id) not in self._hosts for first in top.children[:1]),
        )

    def text(self, text: str, game: str) -> Markup:
        """A text that belongs to no entry, with its embeds."""
        return self.prose.block(text, game, self._embedder(game, None, 1))

    def section(self, game: str, entry_id: str) -> Markup:
        return self._rendered(game, entry_id, 0, True)

    def section_of(self, target: Target) -> Markup:
        return self._render(target, depth=0, anchored=True)

    def _render(self, target: Target, depth: int, anchored: bool) -> Markup:
        """An entry keeps its own language where another game embeds it."""
        with written_in(self.addresses.locales[target.game]):
            return self._render_entry(target, depth, anchored)

    def _render_entry(self, target: Target, depth: int, anchored: bool) -> Markup:
        game, shown = target.game, target.item or target.entry
        embed = self._embedder(game, target.id if anchored else None, depth + 1)
        inside = [] if target.item else lines_in(self.addresses.contents[game].sections[target.id], 30)
        change = self._changes.get((game, target.id))
        referrers = self._references.get(f"{game}/{target.id}", ()) if anchored else ()

        def render() -> Markup:
            return self._templates.render(
                "entry.html",
                game=game,
                target=target,
                entry=shown,
                kind="item" if target.item else target.entry["kind"],
                template="after notes" if target.item else on_site(target.entry).template,
                text=self.prose.block(shown["text"], game, embed, own=target.id),
                inside=inside,
                embedded=depth > 0,
                anchored=anchored,
                change=change,
                referrers=referrers,
            )

        # Other kinds ask the core, or read other entries.
        if target.entry["kind"] != "rule":
            return render()
        return self._kept.of((game, target.id, depth, anchored), (shown, bool(inside), change, referrers), render)

    def _embedder(self, game: str, host: str | None, depth: int) -> Embed:
        room = _MOST_EMBEDDED
        seen: set[str] = set()

        def embed(target: Target) -> str | None:
            nonlocal room
            at_home = host is not None and target.game == game and self._hosts.get((game, target.id)) == host
            at_home = at_home and target.id not in seen
            if at_home:
                seen.add(target.id)
            elif depth > _DEEPEST_EMBED or room <= 0:
                return None
            html = self._rendered(target.game, target.id, depth, at_home)
            room -= len(html)
            return html

        return embed

    def _find_embedded(self, game: str, chapter: Chapter, top: Section) -> Iterator[tuple[str, str]]:
        """The entries that are embedded on their own page, and where. A book would not print them twice.

        One that holds others keeps its place, and a nested one gives it up only to the entry that it is under.
        """
        texts = {top: chapter["text"]} | {each: each.entry["text"] for each in top.walk() if each.entry}
        hosts = {host: text for host, text in texts.items() if "![[" in text}
        free = {each.id: each for each in top.walk() if each not in hosts and not each.listed}
        for host, text in hosts.items():
            for token in markup.parse(text, dice=False):
                target = self.addresses.find(game, token.content) if token.type == "rb_embed" else None
                guest = free.get(target.id) if target and target.game == game else None
                if guest and guest.parent in (host, top) and guest.page is host.page:
                    del free[guest.id]
                    yield guest.id, host.id if host.entry else f"/{host.id}"


def _deeper(section: Markup, levels: int) -> Markup:
    """An entry is rendered once, with a heading of the second level, but stands at other depths on other pages."""
    return Markup(_HEADING.sub(lambda level: str(min(6, int(level[0]) + levels)), section)) if levels else section
