"""Cuts a table's cells and a passage's lines from Markdown as they were typed, for both ways of reading a file."""

import re
from collections.abc import Mapping

from markdown_it.common.utils import normalizeReference

from rulebinder import boxes
from rulebinder.exchange.drafts import Document
from rulebinder.exchange.reading.markdown.clearing import LINE_IN_CELL
from rulebinder.exchange.reading.markdown.hidden import quote_at
from rulebinder.exchange.text import CODE

_CELL = re.compile(r"((?:\\.|\[\[[^][\n]{1,200}\]\]|[^|])*+)\|")
_REFERENCE_LINK = re.compile(rf"{CODE}|\[(?P<label>[^][]{{1,300}})\](?:\[(?P<name>[^][]{{0,100}})\])?(?![(\]])", re.M)


def cells_in(document: Document, row: str, line: int, width: int) -> list[str]:
    """The parser would silently drop any beyond the header's `width`, so here they stay in the last."""
    row = row.strip().removeprefix("|")
    texts = _CELL.findall(row if re.search(r"(?<!\\)\|$", row) else f"{row} |")
    if "".join(texts[width:]).strip():
        message = f"this row has more cells than the {width} of its header, so the rest stay in the last"
        document.warn(line, message, "write a bar inside a cell as \\|")
        texts[width - 1] = "\\|".join(texts[width - 1 :])
    return texts[:width]


def as_fenced(code: str, typed: str) -> str:
    """Of an indented block. A secret that was indented too far is no code, and a fence would publish it."""
    return boxes.as_secret(code.strip()) if boxes.find_secret(typed) else f"```\n{code}```"


def with_line_breaks(text: str) -> str:
    """A line break is written with a backslash, since editors strip spaces from the ends of lines."""
    if LINE_IN_CELL in text:
        text = re.sub(rf"(?:{LINE_IN_CELL} *)+", LINE_IN_CELL, text).replace(f"{LINE_IN_CELL}\n", "  \n")
        text = "\n".join(map(_broken, text.split("\n")))
    return re.sub(r"(?<=\S) {2,}\n(?= *(?![-*+>] |[0-9]+[.)] )\S)", "\\\\\n", text.strip())


def _broken(line: str) -> str:
    """What follows a `<br>` must not slip out of its box or its secret, as a new list would."""
    quote = quote_at(line, len(line))
    if not quote and LINE_IN_CELL in line and (mark := boxes.find_secret(line)):
        public, secret = (
            part.replace(LINE_IN_CELL, "  \n").strip() for part in (line[: mark.start()], line[mark.end() :])
        )
        return f"{public}\n\n{boxes.as_secret(secret)}"
    return line.replace(LINE_IN_CELL, f"  \n{quote} " if quote else "  \n")


def standing_alone(text: str, addresses: Mapping[str, Mapping[str, str]]) -> str:
    """The definition of `[words][name]` is at the foot of the file, which no entry keeps."""

    def spelt_out(link: re.Match[str]) -> str:
        known = link["label"] and addresses.get(normalizeReference(link["name"] or link["label"]))
        return f"[{link['label']}]({known['href']})" if known else link[0]

    text = "\n".join(line.rstrip() for line in text.split("\n"))
    return _REFERENCE_LINK.sub(spelt_out, text) if addresses else text
