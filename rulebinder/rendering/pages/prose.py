"""An author's Markdown as HTML that is safe to show: sanitised first, and only then given our links and buttons."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import cache
from itertools import count

from markdown_it.token import Token
from markupsafe import Markup, escape

from rulebinder import boxes, markup
from rulebinder.problems import placed
from rulebinder.rendering.addresses import ROOT, Addresses, Target
from rulebinder.rendering.pages.figures import Figures
from rulebinder.rendering.pages.keeping import Renderings
from rulebinder.rendering.pages.mentions import Mentions
from rulebinder.rendering.pages.pictures import Pictures
from rulebinder.rendering.pages.sanitising import sanitised
from rulebinder.rendering.pages.text_tables import set_tables
from rulebinder.rendering.wording import as_call, formula_html, from_id, series
from rulebinder_core import language
from rulebinder_core.bundle.basics import Passage

Embed = Callable[[Target], str | None]
"""Gives an entry's HTML, or None where a link must do."""

_HOLE = "\ufdd1"
_HOLES = re.compile(f"{_HOLE}(\\d+){_HOLE}")
_MAY_BE_MARKUP = re.compile(f"[][*_`~\\\\&<\n{ROOT}{_HOLE}]")
_NOT_FROM_ROOT = re.compile(r"[a-z][a-z0-9+.-]*:|[#/]", re.IGNORECASE)


class Prose:
    """Renders the texts of a library. Each is read as part of a game, whose ids and dice it uses."""

    def __init__(self, addresses: Addresses, pictures: Pictures, figures: Figures, kept: Renderings) -> None:
        self._addresses = addresses
        self._pictures = pictures
        self._figures = figures
        self._kept = kept
        self._parser = markup.shared_parser()
        self._mentions = cache(self._mentions_of)
        self._passages: dict[tuple[str, str], Markup] = {}

    def block(self, text: str, game: str, embed: Embed | None = None, own: str = "") -> Markup:
        """`own` is the id of the entry or item whose text it is, which no mention links to."""
        if not text:
            return Markup()
        return self._kept.of(
            ("text", game, own or text),
            text,
            lambda: self._render(markup.parse(_without_marks(text)), text, game, embed=embed, own=own),
        )

    def inline(self, text: str, game: str, own: str = "") -> Markup:
        if _is_plain(text) and not self._mentions(game).may_be_in(text):
            return escape(text)
        parse = markup.parse if boxes.has_box(text) else markup.parse_inline
        return self._render(parse(_without_marks(text)), text, game, own=own)

    def passage(self, passage: Passage, game: str) -> Markup:
        """Text that a roll can fill in: its nth slot is the element with `data-slot="n"`."""
        text = passage["markdown"]
        if (game, text) not in self._passages:
            self._passages[game, text] = self._kept.of(
                ("passage", game, text), passage, lambda: self._render_passage(passage, game)
            )
        return self._passages[game, text]

    def link(self, target: Target, label: str = "", attributes: str = "") -> Markup:
        return Markup(
            f'<a class="rb-link" data-entry="{escape(target.game)}/{escape(target.id)}"{attributes} '
            f'href="{ROOT}{self._addresses.of(target)}">{escape(label or target.name)}</a>'
        )

    def formula(self, formula: str, game: str) -> Markup:
        """A formula as a book would print it, with a link on each entry that it uses."""
        self._kept.doubt()

        def link(name: str) -> Markup | None:
            target = self._addresses.find(game, name)
            return self.link(target, from_id(name)) if target else None

        return formula_html(formula, link)

    def source(self, formula: str, game: str, lead: str = "the result of") -> Markup:
        """Where a value comes from. If that is a roll of another entry, it is said in words."""
        name, arguments = as_call(formula) or ("", [])
        target = self._addresses.find(game, name) if name else None
        entry = target.entry if target else None
        if not target or not entry or entry["kind"] not in ("mechanic", "procedure"):
            return self.formula(formula, game)
        self._kept.doubt()
        inputs = (each["id"] for each in entry["inputs"])
        given = [{"id": name or next(inputs, ""), "formula": value} for name, value in arguments]
        return Markup("{} {}{}").format(lead, self.link(target), self.given(given, game))

    def given(self, inputs: Iterable[Mapping[str, str]], game: str) -> Markup:
        """Each input's name and formula, to follow the name of what takes them."""

        def told(name: str, formula: str) -> Markup:
            shown = self.formula(formula, game)
            is_namesake = from_id(name) in ("", from_id(formula.strip()))
            return shown if is_namesake else Markup("<var>{}</var> = {}").format(from_id(name), shown)

        listed = series(told(each["id"], each["formula"]) for each in inputs)
        return Markup(" with ") + listed if listed else listed

    def context(self) -> object:
        """What a text's HTML depends on, besides the text and what it links to."""
        return [(game, locale, self._mentions(game).context) for game, locale in self._addresses.locales.items()]

    def _mentions_of(self, game: str) -> Mentions:
        if game not in self._addresses.games:
            return Mentions({}, {})
        return Mentions(self._addresses.targets[game], self._addresses.games[game].get("phrases", {}))

    def _render_passage(self, passage: Passage, game: str) -> Markup:
        text, parts = passage["markdown"], passage["parts"]
        if len(parts) == 1 and not isinstance(parts[0], str) and "[[" not in text:
            return dice_button(parts[0]["what"], game, parts[0]["label"], ' data-slot="0"')
        if _is_plain(text) and not self._mentions(game).may_be_in(text):
            return escape(text)
        tokens = markup.parse_passage(_without_marks(text))
        if len(tokens) == 3 and tokens[0].type == "paragraph_open":
            tokens = tokens[1:2]
        return self._render(tokens, text, game, slots=count())

    def _render(
        self,
        tokens: list[Token],
        text: str,
        game: str,
        embed: Embed | None = None,
        slots: Iterator[int] | None = None,
        own: str = "",
    ) -> Markup:
        pieces: list[str] = []
        tokens = self._mentions(game).mark(tokens, own, is_cell=slots is not None)
        top_heading = min((token.tag for token in tokens if token.type == "heading_open"), default="h3")
        for token in markup.walk(tokens):
            if token.type.startswith("rb_") or token.type == "image":
                pieces.append(self._render_mark(token, text, game, embed, slots))
                token.type, token.content = "text", f"{_HOLE}{len(pieces) - 1}{_HOLE}"
            elif token.type in ("heading_open", "heading_close"):
                # The entry's own name is the second level.
                token.tag = f"h{min(6, 3 + int(token.tag[1]) - int(top_heading[1]))}"
            elif token.type == "link_open" and not _NOT_FROM_ROOT.match(href := str(token.attrs["href"])):
                token.attrs["href"] = ROOT + href
        html = sanitised(self._parser.renderer.render(tokens, self._parser.options, {}))
        html = set_tables(html)
        return Markup(_HOLES.sub(lambda hole: pieces[int(hole[1])], html) if pieces else html)

    def _render_mark(self, token: Token, text: str, game: str, embed: Embed | None, slots: Iterator[int] | None) -> str:
        if token.type in ("image", "rb_embed"):
            self._kept.doubt()
        if token.type == "image":
            return self._pictures.html(game, markup.picture_path(token), token.content)
        if token.type == "rb_dice":
            return dice_button(token.content, game)
        label = token.meta["label"]
        if token.type == "rb_phrase":
            return dice_button(token.content, game, label)
        if token.type == "rb_mention":
            return self.link(self._addresses.targets[game][token.content], label, " data-mention")
        slot = f' data-slot="{next(slots)}"' if slots and token.type in ("rb_roll", "rb_value") else ""
        source = placed(token.content, text, token.meta["line"])
        if token.type == "rb_value":
            # In a passage the formula may read names that only a run has.
            value = self._figures.value(game, source, may_fail=slots is not None)
            shown = escape(label) or self.formula(source, game) if value is None else escape(value)
            return f'<span class="rb-value"{slot}>{shown}</span>'
        if token.type == "rb_chance":
            return self._figures.chance(game, source)
        if token.type == "rb_odds":
            return self._figures.sweep(game, source, label) if token.block else escape(label or token.markup)
        target = self._addresses.find(game, token.content)
        if target is None:
            return dice_button(token.content, game, label, slot) if token.type == "rb_roll" else escape(label or source)
        if token.type == "rb_roll" and not slot:
            self._kept.doubt()
            return dice_button(target.id, target.game, label or target.name)
        if token.type == "rb_embed":
            return (embed and embed(target)) or f"<p>{self.link(target, label)}</p>"
        return self.link(target, label, slot)


def dice_button(what: str, game: str, label: str = "", attributes: str = "") -> Markup:
    return Markup(
        f'<button type="button" class="rb-dice" data-roll="{escape(what)}" data-game="{escape(game)}"{attributes}>'
        f"{escape(label or what)}</button>"
    )


def _is_plain(text: str) -> bool:
    """Most cells are a word or two, and parsing them all would be most of a large build."""
    return not _MAY_BE_MARKUP.search(text) and not any(language.find_dice(text))


def _without_marks(text: str) -> str:
    return text.replace(ROOT, "").replace(_HOLE, "")
