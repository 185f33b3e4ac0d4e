"""Makes Markdown of mammoth's HTML. Footnotes and hidden text follow the paragraph, list or table that held them."""

import copy
import re
from collections import Counter
from collections.abc import Iterator

from bs4 import BeautifulSoup, Tag
from markdownify import MarkdownConverter

from rulebinder import boxes
from rulebinder.exchange import limits
from rulebinder.exchange.drafts import Document
from rulebinder.exchange.reading.shared.soup import take_out
from rulebinder.exchange.reading.word.marking import NUMBER
from rulebinder.exchange.text import escaped, one_line, some
from rulebinder.loading.shapes import ids

_HEADINGS = [f"h{level}" for level in range(1, 7)]
_RAISED = str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹")
_NOTE = re.compile(r"(?:foot|end)note-\d+$")
_SPACES = str.maketrans({"\xad": "", "\t": " ", "\u2011": "-", "\xa0": " "})


class _Converter(MarkdownConverter):
    def escape(self, text: str, parent_tags: object = None) -> str:
        """What was typed in Word is text, but for the mark of a secret, which must not fail to work."""
        text = re.sub(r"(?<=%)%|(?<=\{)[{%:/]|\|", r"\\\g<0>", escaped(text))
        text = re.sub("<(?=[a-zA-Z/!])", "&lt;", text)
        return re.sub(r"(?i)\\\[!secret\\\]", "[!secret]", text)

    def convert_p(self, el: Tag, text: str, parent_tags: object) -> str:
        text = re.sub(r"(?m)^ *(?:(\d+)([.)] )|([#>]|[-+=](?=[-= ]|$)|:::|!!!))", r"\1\\\2\3", text.strip())
        return f"\n\n{text}\n\n" if text else ""


def as_markdown(document: Document, html: str) -> str:
    page = BeautifulSoup(html.translate(_SPACES), "html.parser")
    notes = {f"#{note['id']}": note.extract() for note in page.find_all("li", id=_NOTE)}
    _number_lists(page)
    _settle_headings(page)
    writer = _Writer(document, notes)
    text = "\n\n".join(writer.blocks(page))
    if writer.hidden:
        message = f"hidden text is kept as secret passages, which only the GM's edition has: {some(writer.hidden, 3)}"
        document.warn(0, message, "delete those that nobody should read")
    return f"{text}\n"


def only_cell(tag: Tag) -> Tag | None:
    """A table of one cell is how Word draws a box."""
    cells = tag.select(":scope > tr > *, :scope > * > tr > *") if tag.name == "table" else []
    return cells[0] if len(cells) == 1 else None


def _number_lists(page: Tag) -> None:
    for mark in page.find_all("a", id=re.compile(f"^{NUMBER}")):
        item = mark.find_parent("li")
        if item and item.parent and item.parent.name == "ol":
            number, numbered = int(str(mark["id"]).removeprefix(NUMBER)), item.parent
            if not item.find_previous_sibling("li"):
                numbered["start"] = str(number)
        mark.decompose()


def _settle_headings(page: Tag) -> None:
    """A title stands above the other headings. A link to a bookmark leads to the heading that it is under."""
    has_title = page.find("h1", class_="title") is not None
    seen, anchor = Counter[str](), ""
    anchors: dict[str, str] = {}
    for tag in page.find_all([*_HEADINGS, "a"]):
        if tag.name == "a":
            anchors[f"#{tag.get('id')}"] = f"#{anchor}"
        elif words := "".join(text for text in tag.strings if not text.find_parent(["sup", "span"])).strip():
            slug = ids.slug(words) or words
            anchor = f"{slug}-{seen[slug]}" if seen[slug] else slug
            seen[slug] += 1
            tag.name = f"h{min(6, int(tag.name[1]) + (has_title and not tag.get('class')))}"
    for link in page.find_all("a", href=True):
        address = str(link["href"])
        if not _NOTE.search(address):
            link["href"] = anchors.get(address, address).replace(" ", "%20").replace("(", "%28").replace(")", "%29")


class _Writer:
    def __init__(self, document: Document, notes: dict[str, Tag]) -> None:
        self.document, self.notes = document, notes
        self.converter = _Converter(heading_style="atx", bullets="-", autolinks=False)
        self.hidden: list[str] = []
        self.numbered = 0
        self.allowance = limits.CELLS

    def blocks(self, parent: Tag) -> Iterator[str]:
        for block in parent.find_all(True, recursive=False):
            if cell := only_cell(block):
                yield from filter(None, [_quoted("\n\n".join(self.blocks(cell)))])
                continue
            secret = "\n\n".join(self._take_hidden(block))
            notes = list(self._take_notes(block))
            yield from filter(None, [self._table(block) if block.name == "table" else self._prose(block), *notes])
            if secret:
                yield boxes.as_secret(f"\n{secret}")

    def _prose(self, tag: Tag) -> str:
        for raised in tag.find_all("sup"):
            raised.replace_with(words.translate(_RAISED) if (words := raised.get_text()).isdigit() else words)
        for picture in tag.find_all("img"):
            picture["alt"] = re.sub(r"[][]", "", one_line(str(picture.get("alt", ""))))
            if not picture.get("src"):
                picture.replace_with(str(picture["alt"]))
        pictures = [each.extract() for each in tag.find_all("img")] if tag.name in _HEADINGS else []
        take_out(item for item in tag.find_all("li") if not item.get_text().strip() and not item.find("img"))
        shown = [each for each in (tag, *pictures) if each.name == "img" or each.get_text().strip() or each.find("img")]
        return "\n\n".join(self.converter.convert(str(each)).strip() for each in shown)

    def _take_hidden(self, block: Tag) -> Iterator[str]:
        """Those of one paragraph, or of one row, go together."""
        lines: dict[int, Tag] = {}
        spans = [each for each in block.select("span.hidden") if not each.find_parent("span")]
        holders = [span.find_parent("tr") or span.find_parent(["p", "li", *_HEADINGS]) for span in spans]
        take_out(spans)
        for span, holder in zip(spans, holders, strict=True):
            lines.setdefault(id(holder), Tag(name="p")).extend([" ", span])
        for line in lines.values():
            notes = list(self._take_notes(line))
            if text := self._prose(line):
                self.hidden.append(one_line(line.get_text()) or "a picture")
                yield from (text, *notes)

    def _take_notes(self, block: Tag) -> Iterator[str]:
        for link in block.find_all("a", href=_NOTE):
            if (note := self.notes.pop(str(link["href"]), None)) is None:
                continue
            self.numbered += 1
            mark = str(self.numbered).translate(_RAISED)
            link.replace_with("" if block.name in _HEADINGS else mark)
            for back in note.find_all("a", href=re.compile("note-ref-")):
                back.decompose()
            text = "\n\n".join(self.blocks(note))
            yield f"{mark}\n\n{text}" if text.startswith((">", "|", "- ")) else f"{mark} {text}"

    def _table(self, table: Tag) -> str:
        """A merged cell gives its value to every row that it covers, and a row across the top is a caption."""
        rows = [row for row in table.find_all("tr") if row.find_parent("table") is table]
        grid: list[dict[int, str]] = [{} for _ in rows]
        widths: list[dict[int, int]] = [{} for _ in rows]
        for index, row in enumerate(rows):
            column = 0
            for cell in row.find_all(["td", "th"], recursive=False):
                while column in grid[index]:
                    column += 1
                across, down = (max(1, int(str(cell.get(span, "1")))) for span in ("colspan", "rowspan"))
                self.allowance -= across * down
                if self.allowance < 0 or column + across > limits.COLUMNS:
                    message = (
                        f"a table has more than {limits.COLUMNS} columns, or all have more than {limits.CELLS:,} cells"
                    )
                    raise self.document.refusal(1, message, "split it")
                text, widths[index][column] = self._cell(cell), across
                for covered in grid[index : index + down]:
                    covered |= dict.fromkeys(range(column, column + across), "") | {column: text}
                column += across
        width = max((max(cells, default=-1) + 1 for cells in grid), default=0)
        lines = [([cells.get(n, "") for n in range(width)], spans) for cells, spans in zip(grid, widths, strict=True)]
        lines = [line for line in lines if any(line[0])]
        captions = []
        while len(lines) > 1 and lines[0][1].get(0) == width > 1:
            captions.append(f"**{lines.pop(0)[0][0].strip('*')}**")
        if not lines:
            return ""
        header, *body = _with_header(lines)
        piped = "\n".join(f"| {' | '.join(cells)} |" for cells in (header, ["---"] * width, *body))
        return "\n\n".join([*captions, piped])

    def _cell(self, cell: Tag) -> str:
        cell = copy.copy(cell)
        for tag in cell.find_all([*_HEADINGS, "table", "thead", "tbody", "tr", "td", "th"]):
            tag.name = "p" if tag.name in _HEADINGS else "div"
        cell.name = "div"
        text = re.sub(r"(?m)^(\d*)\\(?=[-+=#>.)])", r"\1", self._prose(cell))
        return re.sub(r"(?<! ) *+\n+", "<br>", text)


def _with_header(lines: list[tuple[list[str], dict[int, int]]]) -> list[list[str]]:
    """`Range` over `Short` and `Long` gives `Range Short` and `Range Long`. Rows that start with a number have none."""
    rows = [cells for cells, _ in lines]
    if len(rows) == 1 or re.fullmatch(r"[-–\d+* ]+", rows[0][0]):
        return [[""] * len(rows[0]), *rows]
    top, spans = [re.sub(r"^\*\*([^*]+)\*\*$", r"\1", text) for text in rows[0]], lines[0][1]
    wide = {start: across for start, across in spans.items() if across > 1}
    covered = {column: start for start, across in wide.items() for column in range(start, start + across)}
    others = (n for n in range(len(top)) if n not in covered)
    if wide and len(rows) > 2 and all(rows[1][n] in ("", rows[0][n]) for n in others):
        joined = [
            f"{top[covered[n]]} {rows[1][n].strip('*')}".strip() if n in covered else top[n] for n in range(len(top))
        ]
        return [joined, *rows[2:]]
    return [top, *rows[1:]]


def _quoted(text: str) -> str:
    return "\n".join(f"> {line}".rstrip() for line in text.split("\n")) if text else ""
