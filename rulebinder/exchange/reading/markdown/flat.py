"""Reads Markdown as format 1 did: the prose under each heading is a rule, and each table or list an entry of its own.

Only a file that was first imported so is read so, since its game's ids and addresses depend on where it was cut.
"""

import re
from collections import Counter
from dataclasses import dataclass, field
from itertools import pairwise
from textwrap import dedent

from markdown_it.tree import SyntaxTreeNode

from rulebinder import markup
from rulebinder.exchange import dice
from rulebinder.exchange.drafts import Document, Draft, filled
from rulebinder.exchange.reading.markdown.clearing import LINE_IN_CELL
from rulebinder.exchange.reading.markdown.notes import read_note, settle_note
from rulebinder.exchange.reading.markdown.typed_text import as_fenced, cells_in, standing_alone, with_line_breaks
from rulebinder.exchange.reading.shared import secrets
from rulebinder.exchange.reading.shared.grids import read_grid
from rulebinder.exchange.reading.shared.layouts import Cell
from rulebinder.exchange.reading.shared.opening import Opened
from rulebinder.exchange.reading.shared.tables import KeyedRow, TableMaker, spans_of
from rulebinder.exchange.text import plain
from rulebinder.loading.shapes import ids

_ENTRIES_IN_ONE_CHAPTER = 30
_CAPTION = re.compile(r"(?:\*\*|__)([^*_\n]{1,80}?):?(?:\*\*|__):?\\?(?:\n|\Z)|Table[ 0-9]*[-:.–—] ?(.{1,80})\Z")
_TABLE_WORD = re.compile(r"^Table[ 0-9]*[-:.–—] *")
_DICE_IN_NAME = re.compile(r"\s*[(\[][0-9]*d[0-9%]+[)\]]$", re.IGNORECASE)
_KEYED_ITEM = re.compile(
    r"(?s)(?:\*\*([-–0-9+ ,]{1,20})[.:]?\*\*[.:]?|([0-9][-–0-9+]{0,12}?)(?:\\?[.:)]| [-–—]))\s+(?:[-–—] )?(.+)"
)


@dataclass
class _Part:
    """Some prose, and the table or list that follows it."""

    prose: list[str] = field(default_factory=list)
    node: SyntaxTreeNode | None = None


@dataclass
class _Section:
    heading: str
    level: int
    line: int
    within: list[str]
    parts: list[_Part] = field(default_factory=lambda: [_Part()])


def read_flat(file: Opened) -> None:
    note = read_note(file)
    _Reader(file.document, note.text, file.keep_lists).read()
    settle_note(file.document, note)


class _Reader:
    def __init__(self, document: Document, text: str, keep_lists: bool) -> None:
        self.document, self.keep_lists = document, keep_lists
        self.lines = text.split("\n")
        self.addresses: dict[str, dict[str, str]] = {}
        self.tree = SyntaxTreeNode(markup.parse_blocks(text, {"dice": False, "references": self.addresses}))

    def read(self) -> None:
        sections = self._sections()
        headed = sections[1:]
        has_title = (
            bool(headed) and headed[0].level == 1 and sum(each.level == 1 for each in headed) * 4 <= len(headed) + 3
        )
        if has_title:
            self.document.title = sections[0].heading = headed[0].heading
        top = min((each.level for each in headed), default=1) + has_title
        anchors, seen, chapter = [], Counter[str](), ""
        for section, following in pairwise([*sections, None]):
            assert section
            if section.level:
                anchor = ids.slug(section.heading) or section.heading
                anchors.append(f"{anchor}-{seen[anchor]}" if seen[anchor] else anchor)
                seen[anchor] += 1
                chapter = _name(section.heading) if section.level <= top else chapter
            drafts = self._drafts(section)
            for draft in drafts:
                draft.within = [*map(_name, section.within), *draft.within]
                draft.chapter, draft.anchors, anchors = chapter, anchors, []
                self.document.add(draft)
            if section.level and not drafts and (following is None or following.level <= section.level):
                self.document.leave_out(section.line, f"the heading `{section.heading}`", "nothing stands under it")
        if len(self.document.drafts) <= _ENTRIES_IN_ONE_CHAPTER:
            for draft in self.document.drafts:
                draft.chapter = ""

    def _sections(self) -> list[_Section]:
        sections = [_Section(self.document.title, 0, 1, [])]
        open_sections: list[_Section] = []
        for node in self.tree.children:
            parts = sections[-1].parts
            if node.type == "heading":
                level = int(node.tag[1])
                written = re.sub(r"\{#[\w-]+\}$", "", node.children[0].content).replace(LINE_IN_CELL, " ")
                heading = plain(secrets.as_title(written))
                open_sections = [each for each in open_sections if each.level < level]
                within = [each.heading for each in open_sections]
                sections.append(_Section(heading or "Untitled", level, _line(node), within))
                open_sections.append(sections[-1])
            elif node.type == "table" or (node.type.endswith("_list") and self._is_rollable(node)):
                parts[-1].node = node
                parts.append(_Part())
            elif node.type != "hr" and (prose := self._source(node)):
                parts[-1].prose.append(prose)
        return sections

    def _is_rollable(self, node: SyntaxTreeNode) -> bool:
        return not self.keep_lists and sum(bool(item.children) for item in node.children) > 1

    def _drafts(self, section: _Section) -> list[Draft]:
        """A lone paragraph introduces its table. More prose than that is a rule, which the tables follow."""
        *parts, last = section.parts
        name = _name(section.heading)
        if not parts:
            return [_rule(name, last.prose, section.line)] if last.prose else []
        drafts = []
        for index, part in enumerate(parts):
            mentioned = [roll for text in reversed(part.prose) for roll in reversed(dice.dice_in(text))]
            mentioned += [roll for text in (section.heading, *reversed(section.within)) for roll in dice.dice_in(text)]
            caption, prose = _take_caption(part.prose) if len(parts) > 1 or len(part.prose) > 2 else ("", part.prose)
            if index == 0 and len(prose) > 1:
                kept = 1 if caption and len(prose) == len(part.prose) else 0
                drafts.append(_rule(name, prose[: len(prose) - kept], section.line))
                prose = prose[len(prose) - kept :]
            assert part.node
            read = self._table if part.node.type == "table" else self._list
            made = read(part.node, caption or name, mentioned)
            if made:
                made[0].body = filled(text="\n\n".join(prose)) | made[0].body
            elif prose:
                made = [_rule(name, prose, section.line)]
            for draft in made:
                draft.within = [name, *draft.within] if caption else draft.within
            drafts += made
        if len(last.prose) == 1 and drafts and "note" not in drafts[-1].body:
            drafts[-1].body["note"] = last.prose[0]
        elif last.prose:
            has_rule = any(draft.kind == "rule" for draft in drafts)
            drafts.append(_rule(f"{name}, continued" if has_rule else name, last.prose, section.line))
        return drafts

    def _table(self, node: SyntaxTreeNode, name: str, mentioned: list[str]) -> list[Draft]:
        start, end = node.map or (0, 0)
        width = len(node.children[0].children[0].children)
        rows = []
        for index in (start, *range(start + 2, end)):
            texts = cells_in(self.document, self.lines[index], index + 1, width)
            rows.append([Cell(self._tidied(text.replace("\\|", "|")), index + 1) for text in texts])
        has_header = any(cell.text for cell in rows[0])
        rows = [row for row in rows if any(cell.text for cell in row)]
        if not rows:
            self.document.leave_out(start + 1, f"a table under `{name}`", "it is empty")
            return []
        is_bold = all(cell.text.startswith("**") or not cell.text for cell in rows[0]) and not any(
            all(cell.text.startswith("**") for cell in row) for row in rows[1:]
        )
        heads_dice = bool(dice.dice_in(rows[0][0].words[:6])) and any(row[0].is_key for row in rows)
        return read_grid(self.document, name, rows, mentioned, has_header or is_bold or heads_dice)

    def _list(self, node: SyntaxTreeNode, name: str, mentioned: list[str]) -> list[Draft]:
        maker = TableMaker(self.document, name, _line(node), [""])
        items = [(item, self._item(item)) for item in node.children if item.children]
        found = [(_KEYED_ITEM.fullmatch(text), _line(item)) for item, text in items]
        keyed = [KeyedRow((each[1] or each[2]).strip(), [each[3]], line) for each, line in found if each]
        numbered = [KeyedRow(item.info, [text], _line(item)) for item, text in items]
        fitting = [roll for roll in mentioned[:10] if len(dice.totals_of(roll)) == len(items)]
        if len(keyed) == len(items) and _are_keys(keyed):
            body = maker.guessed(keyed, mentioned)
        elif _are_keys(numbered) and [row.key for row in numbered] != [str(n + 1) for n in range(len(items))]:
            body = maker.guessed(numbered, mentioned)
        else:
            body = maker.listed([[text] for _, text in items], "".join(fitting[:1]))
        return [Draft("table", name, body, maker.line)]

    def _item(self, item: SyntaxTreeNode) -> str:
        start, end = item.map or (0, 0)
        first = self.lines[start].lstrip()[len(item.info) + len(item.markup) :].lstrip()
        return self._tidied("\n".join([first, dedent("\n".join(self.lines[start + 1 : end]))]))

    def _source(self, node: SyntaxTreeNode) -> str:
        start, end = node.map or (0, 0)
        text = "\n".join(self.lines[start:end])
        if node.type == "code_block":
            return as_fenced(node.content, text)
        return text.strip("\n") if node.type == "fence" else self._tidied(text)

    def _tidied(self, text: str) -> str:
        return standing_alone(with_line_breaks(text), self.addresses)


def _line(node: SyntaxTreeNode) -> int:
    return node.map[0] + 1 if node.map else 0


def _name(heading: str) -> str:
    return _DICE_IN_NAME.sub("", heading) or heading


def _rule(name: str, prose: list[str], line: int) -> Draft:
    return Draft("rule", name, {"text": "\n\n".join(prose)}, line)


def _take_caption(prose: list[str]) -> tuple[str, list[str]]:
    """A line in bold that stands over a table names it."""
    found = _CAPTION.match(prose[-1]) if prose else None
    if found is None:
        return "", prose
    rest = prose[-1][found.end() :]
    return _name(_TABLE_WORD.sub("", plain(found[1] or found[2]))), [*prose[:-1], *filter(None, [rest])]


def _are_keys(rows: list[KeyedRow]) -> bool:
    """They are if each is a number above the last, and some dice would fit. `1. 1. 1.` is only Markdown's numbering."""
    spans = spans_of(rows)
    if len(spans) < len(rows) or any((low or 0) <= (before or 0) for (before, _), (low, _) in pairwise(spans)):
        return False
    return dice.implied_by(spans) is not None or spans[0][0] is None
