"""The one Markdown parser: CommonMark and tables, raw HTML as text, and Rulebinder's own marks as tokens.

| token       | written                | content          | meta                                     |
|-------------|------------------------|------------------|------------------------------------------|
| `rb_link`   | `[[id]]`, `[[id|a b]]` | the target       | `label` (may be empty), `line`           |
| `rb_roll`   | `[[roll: 2d6]]`        | id or formula    | `label`, `line`                          |
| `rb_value`  | `[[value: 2 * 3]]`     | formula          | `label`, `line`                          |
| `rb_chance` | `[[chance: d6 > 4]]`   | formula          | `label`, `line`                          |
| `rb_dice`   | `2d6` in prose         | as written       |                                          |
| `rb_embed`  | `![[id]]`              | the target       | `line`; a block, outside any paragraph   |
| `rb_odds`   | `![[odds: check a=1]]` | after the colon  | `line`; a block                          |

`line` counts from 0 within the text. Where no block can stand (a cell, a heading, emphasis) an embed becomes a link.
Boxes and secret passages have their tokens in `boxes`.
"""

import re
from collections.abc import Iterator, Sequence
from functools import cache, partial
from typing import Any
from urllib.parse import unquote

from markdown_it import MarkdownIt
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token

from rulebinder import boxes
from rulebinder_core import language, limits

_DIRECTIVE = re.compile(r"(roll|value|chance|odds)\s*:\s*(.*)", re.DOTALL | re.IGNORECASE)
_PIECE = re.compile(r'"[^"\n]*"|[][|]')
_BRACKET = re.compile(r"[][]")
_BARRED_MARK = re.compile(r"\[\[[^][\n|]*+\|[^][\n]*+\]\]")
_SIMPLE_MARK = re.compile(r"\[\[(roll: ?)?([\w./+-]{1,200})(?:\|([^][\n\"]{0,200}))?\]\]")
_MAY_HIDE_MARKS = re.compile(r"[`\\\t<\r]|!\[|\][(:]|~~~|    |\|\s*\n")
# The asterisk in `2d6*10` multiplies.
_TIMES = re.compile(r"(?<=[0-9)%])\*(?=[0-9(]|[dD][0-9%])")
# With ten more open inside it, a bracket starts no link. The parser is slow to find that out for itself.
_PILED_BRACKETS = re.compile(r"(?:\[[^][]*+){11}")
_BLOCKS = ("rb_embed", "rb_odds")
MARK_LIMIT = limits.MARK_LENGTH
ADDRESS_LIMIT = 2_000
# The parser has already replaced every NUL, so one can stand in for a bar while tables are cut into cells.
_HIDDEN_BAR = "\0"


def create_parser() -> MarkdownIt:
    """A new parser, to which a caller may add render rules for the `rb_` tokens."""
    parser = MarkdownIt("commonmark", {"html": False}).enable(["table", "strikethrough"])
    parser.core.ruler.before("block", "rb_hide_bars", _hide_bars)
    parser.core.ruler.after("block", "rb_show_bars", _show_bars)
    parser.core.ruler.after("block", "rb_references", _forget_long_references)
    parser.inline.ruler.before("link", "rb_mark", _read_mark)
    parser.inline.ruler.before("link", "rb_brackets", partial(_keep_as_text, _PILED_BRACKETS))
    parser.inline.ruler.before("emphasis", "rb_times", partial(_keep_as_text, _TIMES))
    boxes.add_boxes(parser)
    parser.core.ruler.push("rb_blocks", _lift_blocks)
    parser.core.ruler.push("rb_dice", _mark_dice)
    return parser


shared_parser = cache(create_parser)
_block_parser = cache(lambda: create_parser().disable(["inline", "rb_label_boxes"]))


def parse(text: str, *, dice: bool = True) -> list[Token]:
    """The tokens of a whole text."""
    return shared_parser().parse(text, {"dice": dice})


def parse_blocks(text: str, env: dict[str, Any] | None = None) -> list[Token]:
    """The blocks of a text, with their words left unread. `env` is given the `references` that the text defines."""
    return _block_parser().parse(text, env)


def parse_inline(text: str, *, dice: bool = True) -> list[Token]:
    """The inline tokens of a text that has no blocks, such as a cell: `1. a` and `- b` stay as typed."""
    return shared_parser().parseInline(text, {"dice": dice})[0].children or []


def parse_passage(text: str, *, dice: bool = True) -> list[Token]:
    """The tokens of a cell or a saying: one line has no blocks, unless it is a box, and several lines do."""
    has_blocks = "\n" in text.strip() or boxes.has_box(text)
    return parse(text, dice=dice) if has_blocks else parse_inline(text.strip(), dice=dice)


def walk(tokens: Sequence[Token]) -> Iterator[Token]:
    """Every token, inline ones included, in reading order."""
    for token in tokens:
        yield token
        if token.type == "inline":
            yield from token.children or ()


def find_marks(text: str) -> list[Token]:
    """The links, embeds, directives and pictures of a text. Most texts are answered without being parsed."""
    if "[[" not in text and "![" not in text:
        return []
    simple = [] if _MAY_HIDE_MARKS.search(text) else list(_SIMPLE_MARK.finditer(text))
    if not simple or len(simple) != text.count("[["):
        return [token for token in walk(parse(text, dice=False)) if token.type[:3] == "rb_" or token.type == "image"]
    marks, line, counted = [], 0, 0
    for found in simple:
        line, counted = line + text.count("\n", counted, found.start()), found.start()
        meta = {"label": " ".join((found[3] or "").split()), "line": line}
        marks.append(Token("rb_roll" if found[1] else "rb_link", "", 0, content=found[2], markup=found[0], meta=meta))
    return marks


def picture_path(image: Token) -> str:
    """An `image` token's path as the author wrote it."""
    return unquote(str(image.attrs["src"]))


def _hide_bars(state: StateCore) -> None:
    state.src = _BARRED_MARK.sub(lambda mark: mark[0].replace("|", _HIDDEN_BAR), state.src)


def _show_bars(state: StateCore) -> None:
    if _HIDDEN_BAR in state.src:
        for token in state.tokens:
            token.content = token.content.replace(_HIDDEN_BAR, "|")
            token.info = token.info.replace(_HIDDEN_BAR, "|")


def _forget_long_references(state: StateCore) -> None:
    """Each use of `[name]: address` copies it."""
    if known := state.env.get("references"):
        state.env["references"] = {
            name: link for name, link in known.items() if len(link["href"]) + len(link["title"]) <= ADDRESS_LIMIT
        }


def _keep_as_text(pattern: re.Pattern[str], state: StateInline, silent: bool) -> bool:
    """Where `pattern` matches, its first character is no markup."""
    if not pattern.match(state.src, state.pos, state.posMax):
        return False
    if not silent:
        state.pending += state.src[state.pos]
    state.pos += 1
    return True


def _find_end(source: str, start: int, stop: int) -> tuple[int, int] | None:
    """Where a mark's first bar and its closing brackets are. A formula's own brackets and quotes are passed over."""
    depth, bar, at, last = 0, -1, start, min(stop, start + MARK_LIMIT + 1)
    # In a label a quote may stand alone, as for inches.
    while piece := (_PIECE if bar < 0 else _BRACKET).search(source, at, last):
        at = piece.end()
        if piece[0] == "[":
            depth += 1
            if depth > 10:
                return None
        elif piece[0] == "|":
            bar = piece.start()
        elif piece[0] == "]":
            if depth == 0:
                end = piece.start()
                return (end if bar < 0 else bar, end) if source.startswith("]]", end, stop) else None
            depth -= 1
    return None


def _read_mark(state: StateInline, silent: bool) -> bool:
    source, position = state.src, state.pos
    embeds = source.startswith("![[", position)
    if not embeds and not source.startswith("[[", position):
        return False
    start = position + 2 + embeds
    found = _find_end(source, start, state.posMax)
    if found is None:
        return False
    bar, end = found
    # Writers who know Markdown tables escape the bar.
    content = source[start:bar].removesuffix("\\").strip()
    if not content:
        return False
    if not silent:
        kind = "embed" if embeds else "link"
        if directive := _DIRECTIVE.fullmatch(content):
            kind, content = directive[1].lower(), directive[2]
        token = state.push(f"rb_{kind}", "", 0)
        token.content = content.replace("\n", " ")
        token.markup = source[position : end + 2]
        token.meta = {"label": " ".join(source[bar + 1 : end].split()), "line": _line_at(state)}
    state.pos = end + 2
    return True


def _line_at(state: StateInline) -> int:
    """Counted on from the mark before, since a long paragraph may have thousands."""
    owner, counted, line = state.env.get("rb_counted", (None, 0, 0))
    if owner is not state or counted > state.pos:
        counted = line = 0
    line += state.src.count("\n", counted, state.pos)
    state.env["rb_counted"] = state, state.pos, line
    return int(line)


def _lift_blocks(state: StateCore) -> None:
    """Cut paragraphs around their embeds, since a table or a section cannot stand inside one."""
    if "[[" not in state.src:
        return
    lifted: list[Token] = []
    tokens = iter(state.tokens)
    for token in tokens:
        children = token.children or []
        for child in children:
            if "line" in child.meta and token.map:
                child.meta["line"] += token.map[0]
        in_paragraph = bool(lifted) and lifted[-1].type == "paragraph_open"
        depth = 0
        for child in children:
            depth += child.nesting
            child.block = child.type in _BLOCKS and in_paragraph and depth == 0
            if child.type == "rb_embed" and not child.block:
                child.type = "rb_link"
        if any(child.block for child in children):
            lifted.extend(_cut_paragraph(lifted.pop(), token, next(tokens)))
        else:
            lifted.append(token)
    state.tokens[:] = lifted


def _cut_paragraph(opening: Token, inline: Token, closing: Token) -> Iterator[Token]:
    run: list[Token] = []
    for child in [*(inline.children or []), None]:
        if child is not None and not child.block:
            run.append(child)
            continue
        filled = [index for index, token in enumerate(run) if not _is_blank(token)]
        if filled:
            yield from (opening.copy(), inline.copy(children=run[filled[0] : filled[-1] + 1]), closing.copy())
        run = []
        if child is not None:
            yield child


def _is_blank(token: Token) -> bool:
    return token.type in ("softbreak", "hardbreak") or (token.type == "text" and not token.content.strip())


def _mark_dice(state: StateCore) -> None:
    if not state.env.get("dice", True):
        return
    for token in state.tokens:
        if token.type == "inline" and token.children:
            token.children = list(_with_dice(token.children))


def _with_dice(children: list[Token]) -> Iterator[Token]:
    in_link = False
    for child in children:
        if child.type in ("link_open", "link_close"):
            in_link = child.type == "link_open"
        if child.type != "text" or in_link:
            yield child
            continue
        prose, done = child.content, 0
        for start, end in language.find_dice(prose):
            if start > done:
                yield Token("text", "", 0, level=child.level, content=prose[done:start])
            yield Token("rb_dice", "", 0, level=child.level, content=prose[start:end])
            done = end
        child.content = prose[done:]
        if child.content:
            yield child
