"""For a preview, which renders a library at every edit: HTML that can be used again is kept from one to the next."""

from collections.abc import Callable, Hashable
from typing import NamedTuple

from markupsafe import Markup

from rulebinder.rendering.addresses import ROOT
from rulebinder.rendering.references import KnownMentions


class _Kept(NamedTuple):
    source: object
    html: Markup


class Renderings:
    """Until it has been told of a library, it keeps nothing."""

    def __init__(self) -> None:
        self._context: object = None
        self._links: object = None
        self._now: dict[Hashable, _Kept] = {}
        self._doubts = 0
        self.mentions: KnownMentions = {}

    def begin(self, context: object, links: object) -> None:
        """Any rendering may depend on `context`, and one that has an address in it on `links`, names and all."""
        if (context, links) != (self._context, self._links):
            self.mentions.clear()
        if context != self._context:
            self._now = {}
        elif links != self._links:
            self._now = {key: kept for key, kept in self._now.items() if ROOT not in kept.html}
        self._context, self._links = context, links

    def doubt(self) -> None:
        """What is being rendered depends on more than that, as a chance or an embed does, and so is not kept."""
        self._doubts += 1

    def of(self, place: Hashable, source: object, render: Callable[[], Markup]) -> Markup:
        if self._context is None:
            return render()
        if (kept := self._now.get(place)) and kept.source == source:
            return kept.html
        doubts, html = self._doubts, render()
        if doubts == self._doubts:
            self._now[place] = _Kept(source, html)
        return html
