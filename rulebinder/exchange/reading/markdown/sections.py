"""Reads Markdown as a book: each heading is one entry, in its order and its place, with its words as they stand."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import groupby

from rulebinder.boxes import as_secret
from rulebinder.exchange.corrections import Corrections, to_correct
from rulebinder.exchange.drafts import Document, Draft, Record, Value, filled, keys_of, text_of
from rulebinder.exchange.naming import id_for
from rulebinder.exchange.reading.markdown.outline import Block, Section, read_outline
from rulebinder.exchange.reading.markdown.stat_lines import (
    Line,
    find_unheaded,
    lines_of,
    lone_bold,
    tagline_of,
    take_back,
)
from rulebinder.exchange.reading.markdown.things import Run, Things, is_stray_table, labels_to_take, name_of
from rulebinder.exchange.reading.markdown.tools import Setting, Tools
from rulebinder.exchange.reading.markdown.typed_records import catalogue_of_sections
from rulebinder.exchange.reading.shared.labelled import labelled_line
from rulebinder.exchange.reading.shared.opening import Opened
from rulebinder.exchange.reading.shared.secrets import KEPT_FOR_GM, is_secret_label, is_secret_title
from rulebinder.exchange.text import clean, escaped, plain, some
from rulebinder.wording import counted
from rulebinder_core.language.locales import with_plain_dice

_ENTRIES_IN_ONE_CHAPTER = 20
_ENTRIES_UNDER_A_TITLE = 60
_CAPTION = re.compile(r"(?:\*\*|__)([^*_\n]{1,80}?):?(?:\*\*|__):?\\?(?:\n|\Z)|Table[ 0-9]*[-:.–—] ?(.{1,80})\Z")
_NUMBERED_FILE = re.compile(r"[0-9]{2}[ ._-]+([^\W\d])(.+)")
_TABLE_WORD = re.compile(r"^Table[ 0-9]*[-:.–—] *")
_DICE_IN_NAME = re.compile(r"\s*[(\[][0-9]*d[0-9%]+[)\]]$", re.IGNORECASE)

_Piece = str | list[Draft]
"""Some text, or the tools that one table or list gave."""


def read_sections(
    file: Opened,
    text: str,
    labelled: Mapping[str, str] | None = None,
    aliases: Sequence[str] = (),
    tags: Sequence[str] = (),
) -> None:
    """`text` is plain Markdown, and the rest is what the file says of itself."""
    document, corrections = file.document, file.corrections
    root = read_outline(document, text)
    for section in list(root.walk()):
        corrections.at(section.path)
        if corrections.nearest(section.path, ("text", "catalogue")) != "text":
            find_unheaded(section)
    first = root.children[0] if len(root.children) == 1 else None
    is_named_again = first and (
        first.heading.casefold() == document.title.casefold() or first.line == 1 in document.stat_blocks
    )
    if is_named_again or _has_title(root):
        title, *later = root.children
        root = replace(title, blocks=[*root.blocks, *title.blocks], children=[*title.children, *later])
        document.title = root.heading = _cased_as(clean(document.path.stem), root.heading)
    elif found := _NUMBERED_FILE.fullmatch(document.title):
        document.title = root.heading = found[1].upper() + found[2]
    if labelled:
        at = bool(tagline_of(root))
        root.blocks[at:at] = [Block("paragraph", labelled_line(*pair), 1) for pair in labelled.items()]
    book = _Book(document, corrections, Things(root, corrections, document.stat_blocks), file.keep_lists)
    book.read(root, aliases, tags)


def _cased_as(name: str, title: str) -> str:
    """Capitals are only how a title was set, if its file's name has the same letters in ordinary case."""
    letters = [*filter(str.isalpha, name)]
    if name.islower() or [each.upper() for each in letters] != [*filter(str.isalpha, title)]:
        return title
    return "".join(letters.pop(0) if each.isalpha() else each for each in title)


def _has_title(root: Section) -> bool:
    """Two chapters of a book are not a title and its appendix, however much stands under them."""
    tops = [section for section in root.children if section.level == 1]
    if not tops or root.children[0] is not tops[0]:
        return False
    return len(tops) == 1 or all(len(list(later.walk())) * 10 < len(list(tops[0].walk())) for later in tops[1:])


@dataclass
class _Book:
    document: Document
    corrections: Corrections
    things: Things
    keep_lists: bool
    drafts: list[Draft] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.tools = Tools(self.document, self.corrections, self.keep_lists)

    def read(self, root: Section, aliases: Sequence[str], tags: Sequence[str]) -> None:
        if not root.blocks and not root.children:
            return
        top = self._section(root, None)
        top.body = filled(aliases=list(aliases), tags=list(tags)) | top.body
        self.tools.report()
        self._set_chapters(top, root)
        _tell_apart(self.drafts)
        for draft in self.drafts:
            self.document.add(draft)
        if not any(draft.item_anchors for draft in self.drafts):
            self._offer_as_item(root, aliases, tags)

    def _offer_as_item(self, root: Section, aliases: Sequence[str], tags: Sequence[str]) -> None:
        """Whether a note is an item is known only when the others have been read."""
        lines = self.things.lines[root]
        is_told = self.corrections.at([self.document.path.parent.name]) == "catalogue"
        if is_told or 1 in self.document.stat_blocks or sum(line.is_own for line in lines) + bool(tagline_of(root)) > 1:
            aside = _Book(
                replace(self.document, warnings=[], left_out=[]), self.corrections, self.things, self.keep_lists
            )
            record = aside._record(root, next(labels_to_take([lines])), [], set(), None)
            self.document.record = replace(record, aliases=list(aliases), tags=list(tags))
            self.document.record_tables = aside.drafts

    def _add(self, draft: Draft, section: Section, parent: Draft | None) -> Draft:
        draft.within, draft.under = [*section.within, *draft.within], parent
        self.drafts.append(draft)
        return draft

    def _section(self, section: Section, parent: Draft | None) -> Draft:
        runs = self.things.runs_in(section)
        # Things that follow a heading's own text at once are what the heading is about.
        own = next((run for run in runs if run.sections[0] is section.children[0]), None)
        if own and len(own.things) == 1 and len(section.children) > 1:
            own = None
        entry = self._entry(section, parent, may_be_tool=not own)
        if own:
            self._catalogue(own, entry)
        starts = {run.sections[0]: run for run in runs if run is not own}
        taken = {each for run in runs for each in run.sections}
        for child in section.children:
            if run := starts.get(child):
                self._catalogue(run, self._add(Draft("catalogue", name_of(run), {}, child.line), child, entry))
            elif child not in taken:
                self._section(child, entry)
        return entry

    def _entry(self, section: Section, parent: Draft | None, may_be_tool: bool = True) -> Draft:
        """A section that is one tool with a little text is that tool. Any other is a rule, with its tools inside it."""
        pieces = self._pieces(section, section.blocks, only_rolled=False)
        places = [index for index, piece in enumerate(pieces) if isinstance(piece, list)]
        tools = [draft for piece in pieces if isinstance(piece, list) for draft in piece]
        texts = [piece for piece in pieces if isinstance(piece, str)]
        anchors = section.all_anchors
        if may_be_tool and len(tools) == 1 and not tools[0].within and places[0] <= 2 >= len(pieces) - places[0]:
            [tool], after = tools, texts[places[0] :]
            if "secret" not in tool.body and not (after and "note" in tool.body):
                tool.body = filled(text="\n\n".join(texts[: places[0]])) | tool.body | filled(note="".join(after))
                tool.name, tool.anchors, tool.line = _name(section.heading), anchors, section.line
                return self._add(tool, section, parent)
        unnamed = [tool for tool in tools if not tool.within]
        columns = [text_of(next(iter(tool.body.get("columns", ())), "")) for tool in unnamed]
        if len(set(columns)) == len(unnamed) > 1:
            for tool, column in zip(unnamed, columns, strict=True):
                tool.name = column or tool.name
        anchors = [anchor for anchor in anchors if not any(anchor in tool.anchors for tool in tools)]
        entry = self._add(Draft("rule", section.heading, {}, section.line, anchors=anchors), section, parent)
        following: list[_Piece] = []
        while may_be_tool and pieces and isinstance(pieces[-1], list):
            following.insert(0, pieces.pop())
        entry.body = filled(text=self._with_embeds(pieces, section, entry))
        self._with_embeds(following, section, entry)
        return entry

    def _with_embeds(self, pieces: list[_Piece], section: Section, parent: Draft | None) -> str:
        texts = []
        for piece in pieces:
            if isinstance(piece, str):
                texts.append(piece)
                continue
            for index, draft in enumerate(piece):
                draft.within = [section.heading]
                draft.anchors = [*draft.anchors, f"entry-at-line-{draft.line}-{index}"]
                texts.append(f"![[#{self._add(draft, section, parent).anchors[-1]}]]")
        return "\n\n".join(texts)

    def _pieces(self, section: Section, blocks: list[Block], only_rolled: bool) -> list[_Piece]:
        pieces: list[_Piece] = []
        prose: list[str] = []
        for block in blocks:
            made: list[Draft] = []
            text = block.text
            if block.kind in ("table", "list"):
                caption, rest = _caption_in(prose[-1]) if prose else ("", "")
                setting = Setting(_name(caption or section.heading), [*section.path, *filter(None, [caption])], prose)
                made = self.tools.made_of(block, setting, only_rolled)
                if made and caption:
                    pieces[-1:] = filter(None, [rest])
                    if word := _TABLE_WORD.match(plain(prose[-1])):
                        why = "the table is named by the rest of its caption"
                        self.document.leave_out(block.line, f"`{word[0].strip()}` in front of `{caption}`", why)
                elif is_secret_title(caption):
                    text = as_secret(f"{pieces.pop()}\n\n{text}")
                for draft in made:
                    draft.anchors = block.anchors
                    if caption and _name(caption).casefold() != _name(section.heading).casefold():
                        draft.within = [section.heading]
            pieces.append(made or text)
            if block.kind == "table" or made:
                prose = []
            else:
                prose.append(text)
        return pieces

    def _catalogue(self, run: Run, entry: Draft) -> None:
        found: list[tuple[Section, list[str]]] = []
        asides: list[Section] = []
        self._sort(run, run.sections, [], found, asides)
        taken = labels_to_take([self.things.lines[section] for section, _ in found])
        records = [
            self._record(section, lines, groups, run.things, entry)
            for (section, groups), lines in zip(found, taken, strict=True)
        ]
        # What the book says of all dragons follows the catalogue, far from each dragon.
        about = {tuple(aside.path): aside for aside in asides if aside.anchors and not is_secret_title(aside.heading)}
        for record, (section, _) in zip(records, found, strict=True):
            above = (about.get(tuple(section.within[:depth])) for depth in range(len(section.within), 0, -1))
            links = [f"[{escaped(each.heading)}](#{each.anchors[0]})" for each in above if each]
            record.text += f"\n\nSee also {', '.join(links)}." if links and record.text else ""
        body = catalogue_of_sections(self.document, entry.line, records)
        entry.kind, entry.body, entry.heading = "catalogue", entry.body | body, entry.name
        for (section, _), key in zip(found, keys_of(body["items"]), strict=True):
            inside = [each for each in section.walk() if each is section or each not in run.things]
            anchors = [anchor for each in inside for anchor in each.all_anchors]
            entry.item_anchors |= dict.fromkeys(anchors, key)
        entry.anchors = [*entry.anchors, *(anchor for group in run.letters for anchor in group.anchors)]
        for section in asides:
            self._section(section, entry)
        if letters := [group for group in run.letters if not group.blocks]:
            for group in letters:
                self.document.leave_out(group.line, f"the heading `{group.heading}`", "it only divides the alphabet")
        if not run.is_told:
            message = f"`{entry.name}` is a catalogue, made of {counted(len(records), 'section')} with labelled lines"
            self.document.warn(entry.line, message, f"if that is wrong, {to_correct('text', entry.name)}")

    def _sort(
        self,
        run: Run,
        sections: list[Section],
        groups: list[str],
        found: list[tuple[Section, list[str]]],
        asides: list[Section],
    ) -> None:
        """Into things, each with the groups that it is in, and what must follow the catalogue."""
        last = None
        for section in sections:
            holds_things = any(each in run.things for each in section.walk())
            if section in run.things:
                found.append((last := section, groups))
                inner = [child for child in section.children if any(each in run.things for each in child.walk())]
                self._sort(run, inner, [*groups, section.heading], found, asides)
            elif holds_things:
                asides += [replace(section, children=[])] * bool(section.blocks)
                self._sort(
                    run, section.children, groups + [section.heading] * (section not in run.letters), found, asides
                )
                last = None
            elif last and is_stray_table(section):
                last.children.append(section)
            else:
                asides.append(section)
                last = None

    def _record(
        self, section: Section, taken: list[Line], groups: list[str], things: set[Section], entry: Draft | None
    ) -> Record:
        values: dict[str, Value] = {line.label: line.value for line in taken}
        if hidden := [label for label in values if is_secret_label(label)]:
            values |= {line.label: as_secret(line.value) for line in taken if line.label in hidden}
            self.document.warn(section.line, f"in `{section.heading}`, {some(hidden)} is secret", KEPT_FOR_GM)
        if groups:
            values.setdefault("Group", groups)
        blocks = _without(self.things.lines[section], taken)
        if (tagline := tagline_of(section)) and blocks:
            rest = blocks[0].text.partition("\n")[2]
            blocks[:1] = [replace(blocks[0], text=text) for text in (f"*{tagline}*", rest) if text]
        is_secret = any(map(is_secret_title, [*groups, section.heading]))
        if is_secret:
            self.document.warn(section.line, f"`{section.heading}` is secret, because of a title", KEPT_FOR_GM)
        rows = {line.label: line.row for line in taken if line.row}
        text = self._inside(section, blocks, things, entry, 3)
        return Record(section.heading, section.line, values, text, rows, secret=is_secret)

    def _inside(
        self, section: Section, blocks: list[Block], things: set[Section], entry: Draft | None, level: int
    ) -> str:
        """An item is whole, with its subheadings in its text."""
        marks = "#" * min(level, 6)
        pieces = self._pieces(section, blocks, only_rolled=True)
        for index, piece in enumerate(pieces[:-1]):
            if isinstance(piece, str) and (bold := lone_bold(piece)) and not re.search("[0-9]", bold):
                pieces[index] = f"{marks} {bold}"
        texts = [self._with_embeds(pieces, section, entry)]
        for child in section.children:
            if any(each in things for each in child.walk()):
                continue
            if child in self.things.sure:
                guest = Draft("catalogue", child.heading, {}, child.line)
                after = self._pieces(section, take_back(section, child), only_rolled=True)
                self.things.lines[child] = lines_of(child)
                texts.append(self._with_embeds([[guest], *after], section, entry))
                self._catalogue(Run([child], {child}, is_told=True), guest)
                continue
            text = f"{marks} {child.heading}\n\n{self._inside(child, child.blocks, things, entry, level + 1)}".strip()
            if is_secret_title(child.heading):
                self.document.warn(child.line, f"`{child.heading}` is secret, because of its title", KEPT_FOR_GM)
            texts.append(as_secret(f"{text}\n").removesuffix("\n>") if is_secret_title(child.heading) else text)
        return "\n\n".join(filter(None, texts))

    def _set_chapters(self, top: Draft, root: Section) -> None:
        """A long file gets a chapter for each main heading. A chapter's name needs no entry to repeat it."""
        mains = [draft for draft in self.drafts if draft.under is top]
        is_split = len(mains) > 1 and len(self.drafts) > (
            _ENTRIES_UNDER_A_TITLE if root.level else _ENTRIES_IN_ONE_CHAPTER
        )
        heads = {id(top): self.document.title}
        if is_split and top.kind == "rule":
            parents = {id(draft.under) for draft in self.drafts}
            seen = Counter([self.document.title])
            first = next((index for index, main in enumerate(mains) if id(main) in parents), len(mains))
            for main in mains[first:]:
                seen[main.name] += 1
                heads[id(main)] = main.name if seen[main.name] == 1 else f"{main.name} ({seen[main.name]})"
        kept, anchors = [], list[str]()
        for draft in self.drafts:
            draft.chapter = heads.get(id(draft)) or (draft.under or top).chapter
            draft.part = self.document.title if len(heads) > 1 else ""
            if id(draft) in heads or (id(draft.under) in heads and not _needs_its_parent(draft)):
                draft.under = None
            if id(draft) in heads and not draft.body and len(self.drafts) > 1:
                anchors += draft.anchors
            else:
                draft.anchors, anchors = [*anchors, *draft.anchors], []
                kept.append(draft)
        self.drafts = kept


def _needs_its_parent(draft: Draft) -> bool:
    """Even where that is only the chapter's opening: a table is shown once if it is inside the text that embeds it."""
    if draft.under is None or draft.under.kind != "rule":
        return True
    return any(f"![[#{anchor}]]" in text_of(draft.under.body.get("text")) for anchor in draft.anchors[-1:])


def _without(lines: list[Line], taken: list[Line]) -> list[Block]:
    gone = set(map(id, taken))
    blocks = []
    for _, group in groupby(lines, lambda line: id(line.block)):
        own = list(group)
        left = [line.source for line in own if id(line) not in gone]
        if len(left) == len(own):
            blocks.append(own[0].block)
        elif left:
            blocks.append(Block("paragraph", "\\\n".join(left), own[0].block.line))
    return blocks


def _tell_apart(drafts: list[Draft]) -> None:
    """Each class has its Talents. They keep that name, and their ids say whose they are."""
    alike: dict[str, list[Draft]] = {}
    for draft in drafts:
        alike.setdefault(draft.name.casefold(), []).append(draft)
    for same in alike.values():
        above = [[heading for heading in draft.within if _name(heading) != draft.name] for draft in same]
        uses = Counter(heading for headings in set(map(tuple, above)) for heading in set(headings))
        for draft, headings in zip(same, above, strict=True) if len(set(map(tuple, above))) > 1 else ():
            if draft.kind == "rule" or len(headings) > 1:
                whose = min(reversed(headings), key=uses.__getitem__, default="").partition(" (")[0]
                draft.id = id_for(f"{whose} {draft.name}", draft.kind)
                draft.name += f" ({whose})" * (draft.kind != "rule")


def _name(heading: str) -> str:
    """A table shows its dice itself."""
    found = _DICE_IN_NAME.search(with_plain_dice(heading))
    return (heading[: found.start()] if found else heading) or heading


def _caption_in(text: str) -> tuple[str, str]:
    """A line in bold that stands over a table names it. The rest of its paragraph comes second."""
    found = _CAPTION.match(text)
    return (_TABLE_WORD.sub("", plain(found[1] or found[2])), text[found.end() :]) if found else ("", text)
