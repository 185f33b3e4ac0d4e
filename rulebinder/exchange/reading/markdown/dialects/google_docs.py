"""Google Docs' Markdown: pictures written out in the text, needless escapes, heading ids and a table of contents."""

import binascii
import hashlib
import re
from base64 import b64decode
from urllib.parse import parse_qs, urlsplit

from rulebinder import boxes
from rulebinder.exchange.drafts import Document
from rulebinder.exchange.reading.markdown.dialects.lines import CONTENTS, Dropped, outside_code, starts_secret
from rulebinder.exchange.text import line_at
from rulebinder.loading.checking.pictures import SUFFIXES
from rulebinder.loading.shapes import ids

_DATA = re.compile(r"data:image/(?P<kind>[a-z]+)(?:\+xml)?;base64,(?P<content>[A-Za-z0-9+/=]*)")
_PICTURE_NAME = re.compile(r"^\[([^][\n]{1,100})\]: <?(picture-[0-9a-f]{12}\.[a-z]+)>? *$", re.MULTILINE)
_SIGNS = (r"\\(?:[-+=!]|\[\\?!)", r"\n\| :-{4,5}:? \|", r"\n#(?:.* \{#[^{}\n]+\}|#*) *\n", r"\t[0-9]+\**\]\(#")
"""Each starts with a plain character, which is quick to search for."""
_CONTENTS_LINE = r"^\[[^\n\t]{1,300}(?:\t[^\n\t]{1,300})?\t[0-9]{1,4}\**\]\(#.*\) *$"
_LONE_CELL = r"(?<!\|\n)^\| (?P<cell>(?:\\.|[^|\n\\])+) \|\n\| :?-+:? \|$(?!\n\|)"
_MAY_START = r"(?=^|\\|https| \{)"
"""Spares trying each of the marks at every letter of a book."""
_MARKS = "|".join(
    [
        rf"(?P<contents>{_CONTENTS_LINE})",
        r"(?P<empty>^#{1,6}[ *]*+(?:\{#[^{}\n]*\})? *$)",
        r"(?P<id> \{#[^{}\n]{1,300}\} *$)",
        r"(?<=\]\()(?P<detour>https://www\.google\.com/url\?[^()\s]+)",
        r"(?:^\\(?P<quote>> ?))?\\\[\\?!(?P<box>[\w -]{1,40})\\\]",
        # At the start of a line, the escape keeps a list or a heading from beginning.
        r"(?P<needed>^[ >]*(?:[0-9]+\\[.)]|\\[-+#=>])|\\\\|\\!\[)",
        r"\\(?P<escaped>[-+=!.()#>]|&(?= )|~(?=[0-9 ]))",
    ]
)


def without_pictures(document: Document, text: str) -> str:
    """Pictures that are written out in the text go to the document, and a name stays in the place of each."""
    if "data:image/" not in text:
        return text

    def replace(found: re.Match[str]) -> str:
        name = f"picture-{hashlib.sha256(found[0].encode()).hexdigest()[:12]}.{found['kind']}"
        try:
            if f".{found['kind']}" in SUFFIXES and found["content"]:
                document.pictures[name] = b64decode(found["content"], validate=True)
                return name
        except binascii.Error:
            pass
        line = line_at(text, found.start())
        document.leave_out(line, "a picture", "it is cut short, or of a kind that browsers do not show")
        return name

    text = _DATA.sub(replace, text)
    names = dict(_PICTURE_NAME.findall(text))
    text = re.sub(
        r"!\[([^][\n]{0,500})\]\[([^][\n]{1,100})\]",
        lambda use: f"![{use[1]}]({names[use[2]]})" if use[2] in names else use[0],
        text,
    )
    return _PICTURE_NAME.sub("", text)


def read_google_doc(text: str, dropped: Dropped) -> str:
    if not any(re.search(sign, f"\n{text}\n") for sign in _SIGNS):
        return text

    def replace(found: re.Match[str]) -> str:
        if found["contents"]:
            return dropped.match(CONTENTS, found)
        if found["id"]:
            return f" {{#{slug}}}" if (slug := ids.slug(found["id"])) else ""
        if found["detour"]:
            return parse_qs(urlsplit(found[0]).query).get("q", [found[0]])[0].replace(" ", "%20")
        if found["box"]:
            # The export escapes a mark that the author typed in the document.
            is_meant = found["quote"] or boxes.kind_of(found["box"]) == boxes.SECRET
            return f"{found['quote'] or ''}[!{found['box']}]" if is_meant else found[0]
        return found["needed"] or found["escaped"] or ""

    return outside_code(_LONE_CELL, _box, outside_code(rf"{_MAY_START}(?:{_MARKS})", replace, text))


def _box(found: re.Match[str]) -> str:
    """A table of one cell is how a word processor draws a box."""
    return f"> [!{'secret' if starts_secret(found['cell']) else 'note'}]\n> {found['cell']}"
