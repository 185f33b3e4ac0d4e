"""Brings plain text to life: a game's phrases become rolls, and the names that it links become `rb_mention` tokens."""

from collections.abc import Iterator, Mapping
from itertools import groupby

from markdown_it.token import Token

from rulebinder.phrases import Phrase
from rulebinder.rendering.addresses import Target
from rulebinder.rendering.pages.names import Mention, Names, has_own_capital

_EMPHASIS = ("em_open", "strong_open")
_HEADINGS = ("heading_open", "th_open")


class Mentions:
    """One game's."""

    def __init__(self, targets: Mapping[str, Target], phrases: Mapping[str, str]) -> None:
        self._names = Names(targets)
        self._phrases = [Phrase(words, roll) for words, roll in phrases.items()]
        self.context = self._names.context, phrases

    def may_be_in(self, prose: str) -> bool:
        return bool(self._rolls(prose)) or (not self._names.is_empty and any(self._names.find(prose)))

    def mark(self, tokens: list[Token], own: str, is_cell: bool = False) -> list[Token]:
        """`own` is the entry or item whose text it is. To keep a page calm, each name is linked once in a text."""
        if self._names.is_empty and not self._phrases:
            return tokens
        linked = {own} | {each.content for token in tokens for each in token.children or [token] if _is_link(each)}
        if not any(token.block or token.type == "inline" for token in tokens):
            return list(self._in_line(tokens, own, linked, is_cell))
        for at, token in enumerate(tokens):
            opening = [each.type for each in tokens[max(0, at - 2) : at]]
            if token.type == "inline" and token.children and not set(opening[-1:]) & set(_HEADINGS):
                is_listed = is_cell or "list_item_open" in opening or "td_open" in opening
                token.children = list(self._in_line(token.children, own, linked, is_listed))
        return tokens

    def _in_line(self, tokens: list[Token], own: str, linked: set[str], is_listed: bool) -> Iterator[Token]:
        tokens, inside, is_label = list(_joined(tokens)), list[str](), True
        for at, token in enumerate(tokens):
            if token.nesting:
                inside[:] = [*inside, token.type] if token.nesting > 0 else inside[:-1]
            # Bold words that open a paragraph are its heading, as in "**Light.** The lamp…".
            is_label = is_label and (bool(inside) or token.nesting < 0)
            if token.type != "text" or "link_open" in inside:
                yield token
                continue
            is_heading = is_label and "strong_open" in inside and len(tokens) > at + len(inside) + 1
            is_apart = (is_listed and len(tokens) == 1) or (bool(inside) and inside[-1] in _EMPHASIS)
            done = 0
            for start, end, roll in [*self._rolls(token.content), (len(token.content), 0, "")]:
                prose, done = token.content[done:start], end
                yield from [_text(prose)] if is_heading else self._with_names(prose, own, linked, is_apart)
                if roll:
                    yield Token("rb_phrase", "", 0, content=roll, meta={"label": token.content[start:end]})

    def _rolls(self, prose: str) -> list[tuple[int, int, str]]:
        kept: list[tuple[int, int, str]] = []
        uses = (use for phrase in self._phrases for use in phrase.find(prose))
        for use in sorted(uses, key=lambda use: (use[0], -use[1])):
            if not kept or use[0] >= kept[-1][1]:
                kept.append(use)
        return kept

    def _with_names(self, prose: str, own: str, linked: set[str], is_apart: bool) -> Iterator[Token]:
        done = 0
        for mention in self._names.find(prose):
            target = self._meant(prose, mention, own, is_apart)
            if target and target.id not in linked:
                linked.add(target.id)
                yield _text(prose[done : mention.start])
                yield Token("rb_mention", "", 0, content=target.id, meta={"label": prose[mention.start : mention.end]})
                done = mention.end
        yield _text(prose[done:])

    def _meant(self, prose: str, mention: Mention, own: str, is_apart: bool) -> Target | None:
        """Of a spell and a piece of armour called Shield, "*shield*" is the one whose names are set off."""
        start, end, meanings = mention
        before, after = prose[max(0, start - 3) : start].strip(), prose[end : end + 3].strip()
        is_alone = is_apart and before[-1:] in ("", ",") and after[:1] in ("", ",", ".", "(")
        marked = [target for target, group in meanings if group in self._names.marked]
        others = [target for target, group in meanings if group not in self._names.marked]
        possible = marked + others if is_alone or has_own_capital(prose, start, end) else others
        return possible[0] if possible and all(target.id != own for target in possible) else None


def _is_link(token: Token) -> bool:
    return token.type in ("rb_link", "rb_embed")


def _text(prose: str) -> Token:
    return Token("text", "", 0, content=prose)


def _joined(tokens: list[Token]) -> Iterator[Token]:
    """A name may be cut by the end of a line."""
    for is_prose, run in groupby(tokens, lambda token: token.type in ("text", "softbreak")):
        if not is_prose:
            yield from run
        elif prose := "".join(token.content if token.type == "text" else "\n" for token in run):
            yield _text(prose)
