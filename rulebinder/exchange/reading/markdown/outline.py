"""Cuts Markdown into sections within sections, each with its paragraphs, lists and tables as they were typed."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import accumulate
from textwrap import dedent
from typing import Literal

from markdown_it.token import Token

from rulebinder import markup
from rulebinder.exchange.drafts import Document
from rulebinder.exchange.reading.markdown.clearing import LINE_IN_CELL
from rulebinder.exchange.reading.markdown.typed_text import as_fenced, cells_in, standing_alone, with_line_breaks
from rulebinder.exchange.reading.shared import secrets
from rulebinder.exchange.reading.shared.layouts import Cell, Rows
from rulebinder.exchange.text import CODE, line_at, plain
from rulebinder.loading.shapes import ids

_BLOCK_ID = re.compile(rf"{CODE}|(?:^|[ ])\^(?P<id>(?=[0-9-]*[A-Za-z]|[0-9]{{6}})[A-Za-z0-9-]{{1,60}})[ ]*$", re.M)
_FRAME = re.compile(rf"{CODE}|^(?P<frame>:{{3,}}[ ]?[\w-]*)[ ]*$", re.M)
_BREAK_IN_QUOTE = re.compile(r"(?m)^(> (?!\[!)[^\s#|>`~].*(?<=\S)) {2,}\n(?=> (?![-*+] |[0-9]+[.)] |\[!)[\w*\[])")
_OWN_ID = re.compile(r"\{#([\w-]+)\}$")


@dataclass
class ListItem:
    number: str
    text: str
    line: int


@dataclass
class Block:
    kind: Literal["paragraph", "list", "table", "other"]
    text: str
    line: int
    items: list[ListItem] = field(default_factory=list)
    rows: Rows = field(default_factory=list)
    """The header first, even if it is empty."""
    anchors: list[str] = field(default_factory=list)


@dataclass(eq=False)
class Section:
    heading: str
    level: int
    line: int
    within: list[str]
    anchors: list[str] = field(default_factory=list)
    blocks: list[Block] = field(default_factory=list)
    children: list["Section"] = field(default_factory=list)

    @property
    def path(self) -> list[str]:
        return [*self.within, self.heading]

    @property
    def all_anchors(self) -> list[str]:
        return [*self.anchors, *(anchor for block in self.blocks for anchor in block.anchors)]

    def walk(self) -> Iterator["Section"]:
        yield self
        for child in self.children:
            yield from child.walk()


def read_outline(document: Document, text: str) -> Section:
    """The whole file, as a section of level 0."""
    return _Cutter(document, text).outline()


class _Cutter:
    def __init__(self, document: Document, text: str) -> None:
        self.document = document
        self.block_ids: list[tuple[int, str]] = []
        self.keys: set[str] = set()
        """Of the latest block, if it is a table."""
        if "^" in text:
            text = _BLOCK_ID.sub(self._take_block_id, text)
        if ":::" in text:
            text = _without_frames(document, text)
        self.lines = text.split("\n")
        self.addresses: dict[str, dict[str, str]] = {}
        self.tokens = markup.parse_blocks(text, {"dice": False, "references": self.addresses})

    def _take_block_id(self, found: re.Match[str]) -> str:
        if not found["id"]:
            return found[0]
        self.block_ids.append((line_at(found.string, found.start()), ids.slug(found["id"])))
        return ""

    def outline(self) -> Section:
        opened = [Section(self.document.title, 0, 1, [])]
        seen = Counter[str]()
        # A box keeps the `level` of the quote that it replaces, so the depth is counted.
        depths = accumulate((token.nesting for token in self.tokens[:-1]), initial=0)
        starts = [index for index, depth in enumerate(depths) if not depth and self.tokens]
        anchors = opened[0].anchors
        for start, end in zip(starts, [*starts[1:], len(self.tokens)], strict=False):
            tokens = self.tokens[start:end]
            line = _span(tokens[0])[0] + 1
            while self.block_ids and self.block_ids[0][0] < line:
                anchors.append(self.block_ids.pop(0)[1])
            if tokens[0].type == "heading_open":
                level, written = int(tokens[0].tag[1]), tokens[1].content.replace(LINE_IN_CELL, " ")
                if not (heading := plain(secrets.as_title(_OWN_ID.sub("", written)))):
                    continue
                opened = [each for each in opened if each.level < level]
                anchor = ids.slug(heading) or heading
                anchors = [f"{anchor}-{seen[anchor]}" if seen[anchor] else anchor]
                anchors += map(ids.slug, _OWN_ID.findall(written))
                seen[anchor] += 1
                opened.append(Section(heading, level, line, [each.heading for each in opened[1:]], anchors))
                opened[-2].children.append(opened[-1])
            elif tokens[0].type != "hr" and (block := self._block(tokens, opened[-1].heading)):
                self._add(block, opened[-1].blocks)
                anchors = opened[-1].blocks[-1].anchors
        anchors += [anchor for _, anchor in self.block_ids]
        return opened[0]

    def _add(self, block: Block, blocks: list[Block]) -> None:
        """A table that was split to fit a page is joined again: its parts have one header, and no key in common."""
        keys = {row[0].words for row in block.rows[1:]}
        if (
            keys
            and blocks
            and not blocks[-1].anchors
            and _have_one_header(blocks[-1], block)
            and keys.isdisjoint(self.keys)
        ):
            blocks[-1].rows += block.rows[1:]
            blocks[-1].text += "\n" + block.text.split("\n", 2)[-1]
            self.keys |= keys
        else:
            blocks.append(block)
            self.keys = keys

    def _block(self, tokens: list[Token], heading: str) -> Block | None:
        first = tokens[0]
        start, end = _span(first)
        text = "\n".join(self.lines[start:end])
        if first.type == "table_open":
            return self._table(start, end, sum(token.type == "th_open" for token in tokens), heading)
        if first.type == "code_block":
            text = as_fenced(first.content, text)
        else:
            text = text.strip("\n") if first.type == "fence" else self._tidied(text)
        if first.type.endswith("_list_open"):
            items = [self._item(token) for token in tokens if token.type == "list_item_open" and token.level == 1]
            return Block("list", text, start + 1, items=[item for item in items if item.text])
        return Block("paragraph" if first.type == "paragraph_open" else "other", text, start + 1) if text else None

    def _table(self, start: int, end: int, width: int, heading: str) -> Block | None:
        rows, lines = [], []
        for index in (start, *range(start + 2, end)):
            texts = [*cells_in(self.document, self.lines[index], index + 1, width), *[""] * width][:width]
            row = [Cell(self._tidied(text.replace("\\|", "|")), index + 1) for text in texts]
            if index == start or any(cell.text for cell in row):
                rows.append(row)
                lines.append(f"| {' | '.join(self._tidied(text.replace(LINE_IN_CELL, ' ')) for text in texts)} |")
        if not any(cell.text for row in rows for cell in row):
            self.document.leave_out(start + 1, f"a table under `{heading}`", "it is empty")
            return None
        lines.insert(
            1, f"|{'|'.join(re.sub('-+', '---', each) for each in re.findall(':?-+:?', self.lines[start + 1]))}|"
        )
        return Block("table", "\n".join(lines), start + 1, rows=rows)

    def _item(self, token: Token) -> ListItem:
        start, end = _span(token)
        first = self.lines[start].lstrip()[len(token.info) + len(token.markup) :].lstrip()
        text = self._tidied("\n".join([first, dedent("\n".join(self.lines[start + 1 : end]))]))
        return ListItem(token.info, text, start + 1)

    def _tidied(self, text: str) -> str:
        if "\n" not in text and LINE_IN_CELL not in text and not self.addresses:
            return text.strip()
        text = with_line_breaks(text)
        return standing_alone(_BREAK_IN_QUOTE.sub("\\1\\\\\n", text) if "  \n>" in text else text, self.addresses)


def _without_frames(document: Document, text: str) -> str:
    """Those that are boxes or secrets have been read by now. Any other only set its text off on the old site."""
    if first := next((found for found in _FRAME.finditer(text) if found["frame"]), None):
        line = line_at(text, first.start())
        document.leave_out(line, f"layout marks such as `{first['frame']}`", "the text inside them is kept")
    return _FRAME.sub(lambda found: "" if found["frame"] else found[0], text)


def _have_one_header(first: Block, second: Block) -> bool:
    header = [cell.words for row in first.rows[:1] for cell in row]
    return any(header) and header == [cell.words for cell in second.rows[0]]


def _span(token: Token) -> tuple[int, int]:
    start, end = token.map or (0, 0)
    return start, end
