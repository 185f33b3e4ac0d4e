"""Finds the lines that describe a thing: `**Range:** 30 feet`, `8hp, STR 10, DEX 12`, or a table with one row."""

import re
from collections import Counter
from dataclasses import dataclass, replace
from itertools import takewhile

from rulebinder.boxes import find_secret
from rulebinder.exchange.reading.markdown.outline import Block, Section
from rulebinder.exchange.text import plain
from rulebinder.loading.shapes import ids

_LABEL = r"[^\W\d_](?:[^*_\n:：.!?\[\]]{0,38}[^\s*_\n:：.!?,\[\]])?"
_BOLD_LABEL = re.compile(rf"(\*\*|__)({_LABEL}) ?(?:[:：] ?\1|\1 ?(?:::?|：)|\1(?= )) *(?=\S)")
_BARE_LABEL = re.compile(r"([*_]?)([^\W\d_]+(?:[ /-][^\W\d_]+){0,2})(?:::? |：|:\1 |\1: ) *(?=\S)")
_NUMBER = r"[-+−–]?(?:[0-9]*+[dD])?[0-9]++(?:[/.+][0-9]+)?%?(?: ?[(\[][^()\[\]]{1,30}[)\]])?"
_SCORE = re.compile(rf"([^\W\d_]{{1,12}}):? ({_NUMBER})|({_NUMBER}) ?([^\W\d_]{{2,12}})")
_SEPARATOR = re.compile(r"(?:[,;]| [|•·]) +(?![^()]{0,200}\))")
_LONE_BOLD = re.compile(r"(\*{2,3}|_{2,3})([^*_\n]{0,79}[^*_\n.!?:]):?\1:?\\?")
_ITALIC = re.compile(r"([*_])(?![*_\s])((?:[^*_\n]|\*\*){1,200}?)\1\\?")
_BOLD_RANK = re.compile(r"(?:> ?)?(\*{2,3}|_{2,3})([^\W\d_]+ [0-9]+ [^*_\n:.]{1,60})\1\\?")
_RUN_IN = re.compile(r"\*{3}([^*\n]{1,80})\*{3}")
SCORES = "scores"


@dataclass
class Line:
    block: Block
    source: str
    label: str = ""
    value: str = ""
    row: str = ""
    is_late: bool = False
    """Whether it stands under a subheading in bold, such as Actions, where labels are seldom the thing's own."""

    @property
    def is_own(self) -> bool:
        return bool(self.label) and not self.is_late


def lone_bold(text: str) -> str:
    """The words of a line that is all bold, as a heading is typed where there are no more levels."""
    return found[2].strip() if (found := _LONE_BOLD.fullmatch(text)) and not find_secret(text) else ""


def tagline_of(section: Section) -> str:
    """The words of a line that opens a section: any in italics, or one such as `Tier 1 Brute` in bold."""
    first = section.blocks[0].text.partition("\n")[0] if section.blocks else ""
    found = _ITALIC.fullmatch(first) or _BOLD_RANK.fullmatch(first)
    return plain(found[2].replace("**", "")) if found and not find_secret(first) else ""


def lines_of(section: Section) -> list[Line]:
    """Every block gives at least one line."""
    lines: list[Line] = []
    if _explain_a_table(section):
        return [Line(block, block.text) for block in section.blocks]
    is_late = False
    for block in section.blocks:
        is_late = is_late or bool(lone_bold(block.text) and any(line.label for line in lines))
        found = [] if find_secret(block.text) else [replace(line, is_late=is_late) for line in _lines(block)]
        lines += found if any(line.label for line in found) else [Line(block, block.text)]
    return lines


def _explain_a_table(section: Section) -> bool:
    """Whether its labelled lines are the key to a table's columns, which describes no one thing."""
    headings = {cell.words for block in section.blocks if len(block.rows) > 3 for cell in block.rows[0] if cell.text}
    prose = (block for block in section.blocks if headings and block.kind != "table")
    return len(headings & {line.label for block in prose for line in _lines(block)}) > 1


def is_stat_block(lines: list[Line]) -> bool:
    """Sure enough to stand alone. One row of numbers may as well be a table of prices."""
    scores = [line for line in lines if line.row and line.is_own and line.block.kind == "table"]
    has_modifiers = all(re.search(r"\([-+−–]?[0-9]+\)", line.value) for line in scores)
    return bool(scores) and (has_modifiers or sum(line.is_own for line in lines) - len(scores) >= 2)


def find_unheaded(section: Section) -> None:
    """Makes a section of each name in bold that stands over stat lines, where there are several."""
    section.children = [each for child in section.children for each in _parted(child)]
    starts = []
    labels: dict[int, set[str]] = {}
    for index, block in enumerate(section.blocks):
        first, _, rest = block.text.partition("\n")
        if block.kind == "paragraph" and (name := lone_bold(first)):
            blocks = [replace(block, text=rest, line=block.line + 1)] if rest else []
            after = takewhile(
                lambda each: not lone_bold(each.text.partition("\n")[0]), section.blocks[index + 1 : index + 4]
            )
            labels[index] = {line.label for each in (*blocks, *after) for line in _lines(each) if line.label}
            starts.append((index, name, blocks))
    uses = Counter(label for own in labels.values() for label in own)
    starts = [start for start in starts if sum(uses[label] >= 3 for label in labels[start[0]]) >= 2]
    if len({name for _, name, _ in starts}) < 3:
        return
    ends = [*(index for index, _, _ in starts[1:]), len(section.blocks)]
    within = section.path if section.level else []
    section.children[:0] = [
        Section(
            name,
            section.level + 2,
            section.blocks[index].line,
            within,
            [ids.slug(name) or name],
            [*blocks, *section.blocks[index + 1 : end]],
        )
        for (index, name, blocks), end in zip(starts, ends, strict=True)
    ]
    del section.blocks[starts[0][0] :]


def take_back(host: Section, guest: Section) -> list[Block]:
    """Removes and gives the end of a stat block that broke into an alphabetical list of named paragraphs."""

    def names(section: Section) -> list[tuple[int, str]]:
        found = enumerate(_RUN_IN.match(block.text) for block in section.blocks)
        return [(index, name[1].casefold().removeprefix("the ")) for index, name in found if name]

    before, own = [name for _, name in names(host)][-3:], names(guest)
    if len(before) < 2 or before != sorted(before):
        return []
    for start, (index, _) in enumerate(own[:-2]):
        series = [before[-1], *(name for _, name in own[start:])]
        if index and series == sorted(series) and not any(lone_bold(each.text) for each in guest.blocks[index - 1 :]):
            rest, guest.blocks = guest.blocks[index:], guest.blocks[:index]
            return rest
    return []


def _parted(section: Section) -> list[Section]:
    """A second row of scores belongs to a second thing, whose name was typed in bold and not as a heading."""
    parts, name_at, has_scores = [section], 0, False
    blocks, start = section.blocks, 0
    for index, block in enumerate(blocks):
        if lone_bold(block.text):
            name_at = index
        elif _score_table(block):
            if has_scores and name_at and any(line.label for each in blocks[name_at:index] for line in _lines(each)):
                name, parts[-1].blocks, start = lone_bold(blocks[name_at].text), blocks[start:name_at], name_at + 1
                anchors = [ids.slug(name) or name]
                parts.append(
                    Section(name, section.level, blocks[name_at].line, section.within, anchors, blocks[start:])
                )
            name_at, has_scores = 0, True
    children, section.children = section.children, []
    parts[-1].children = children
    return parts


def _lines(block: Block) -> list[Line]:
    if block.kind == "table":
        return _score_table(block) or _upright_table(block)
    if block.kind == "list":
        found = [_read(block, item.text) for item in block.items]
        is_labelled = all(each[0].label and "\n" not in each[0].source for each in found)
        return [line for each in found for line in each] if is_labelled else []
    text = block.text
    if block.kind == "other":
        if not text.startswith(">") or re.search(r"(?m)\[!|^[> ]*+[-: ]*+\|", text):
            return []
        text = re.sub(r"(?m)^> ?(?:[-*] )?", "", text)
    return _lines_in_prose(block, text)


def _lines_in_prose(block: Block, text: str) -> list[Line]:
    """A line with no label of its own is the rest of the one above, unless that was ended on purpose."""
    lines: list[tuple[Line, list[str]]] = []
    is_wrapped = False
    for source in text.split("\n"):
        read = _read(block, source.removesuffix("\\"))
        if is_wrapped and source and not read[0].label:
            lines[-1][1].append(read[0].source)
        elif source:
            lines += [(line, []) for line in read]
        is_wrapped = (
            bool(source) and not source.endswith("\\") and not lines[-1][0].row and not _ITALIC.fullmatch(source)
        )
    for line, rest in lines:
        line.source, line.value = "\n".join([line.source, *rest]), " ".join([line.value, *rest])
    return [line for line, _ in lines]


def _read(block: Block, text: str) -> list[Line]:
    scores = _score_line(block, text)
    if scores and (scores[-1].label or not _BOLD_LABEL.match(text)):
        return scores
    if _BOLD_LABEL.match(text):
        found = [each for each in _BOLD_LABEL.finditer(text) if not each.start() or _starts_a_label(each)]
        ends = [*(each.start() for each in found[1:]), len(text)]
        return [
            Line(block, text[each.start() : end].strip(), each[2], text[each.end() : end].strip(" ,;|•·"))
            for each, end in zip(found, ends, strict=True)
        ]
    if (bare := _BARE_LABEL.match(text)) and not text[bare.start(2)].islower() and bare[0].count(bare[1] or "*") != 1:
        return [Line(block, text, bare[2], text[bare.end() :])]
    return [Line(block, text)]


def _starts_a_label(found: re.Match[str]) -> bool:
    """Lines often run together, but a word may also be bold for emphasis."""
    return found.string[found.start() - 1] == " " and not found[2][0].islower()


def _score_line(block: Block, text: str) -> list[Line]:
    if "," not in text and not _SEPARATOR.search(text):
        return []
    parts = _SEPARATOR.split(text)
    lines = []
    for part in parts:
        if not (found := _SCORE.fullmatch(part.replace("**", "").rstrip(". "))):
            break
        label = found[1] or found[4]
        label = label.upper() if len(label) <= 2 else label[0].upper() + label[1:]
        lines.append(Line(block, part, label, found[2] or found[3], SCORES))
    if len({line.label for line in lines}) < max(len(lines), 3):
        return []
    rest = ", ".join(parts[len(lines) :])
    return [*lines, Line(block, rest)] if rest else lines


def _upright_table(block: Block) -> list[Line]:
    """Labels beside their values. A true header, such as Item and Price, makes it a list of something else."""
    rows = [row for row in block.rows if any(cell.text for cell in row)]
    if (
        len(rows[0]) != 2
        or not 1 < len(rows) <= 20
        or (rows[0] is block.rows[0] and not re.search(r"\d", rows[0][1].text))
    ):
        return []
    pairs = [(label.words.rstrip(":"), value.text) for label, value in rows]
    if not all(re.fullmatch(_LABEL, label) and value for label, value in pairs):
        return []
    return [Line(block, f"**{label}:** {value}", label, value) for label, value in pairs]


def _score_table(block: Block) -> list[Line]:
    if len(block.rows) != 2 or len(block.rows[0]) < 3:
        return []
    labels, values = ([cell.words for cell in row] for row in block.rows)
    if len(set(labels)) < len(labels) or not all(re.fullmatch(r"[^\W\d_][^\d]{0,15}", label) for label in labels):
        return []
    if not all(re.match(r"[-+−–]?d?[0-9]|[-–—]$", value) and len(value) < 16 for value in values):
        return []
    return [
        Line(block, f"**{label}** {value}", label, value, SCORES) for label, value in zip(labels, values, strict=True)
    ]
