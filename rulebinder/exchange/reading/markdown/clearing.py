"""Clears a Markdown file of what only its old home understood: layout tags and page furniture.

Lines keep their numbers, so that messages can point at them.
"""

import re
from collections import defaultdict

from rulebinder.exchange.drafts import Document
from rulebinder.exchange.reading.markdown.hidden import gap, quote_at, with_secrets_boxed
from rulebinder.exchange.text import CODE, line_at, one_line, safe_to_parse, some

LINE_IN_CELL = "\x01"
"""Stands for `<br>` until tables are cut into cells. The file has been cleared of control characters."""

_LAYOUT_TAGS = "details|summary|div|span|p|center|section|small|font|u|sup|sub|a|hr"
_FURNITURE = re.compile(
    rf"""(?P<code>{CODE})
    | (?P<contents>^(?:[-*]|1\.)[ ]TOC\n[ ]*\{{:toc\}}|^\[TOC\]$
                  |<summary[^<>]*>\s*(?:table[ ]of[ ])?contents\s*</summary>)
    | (?P<back>^\[(?:back|return)[ ]to[ ](?:the[ ])?(?:top|index|contents)\]\(\#[^)\n]*\)[ ]*$)
    | (?P<sheet><style\b(?s:(?!<style).)*?</style>)
    | (?P<table><table\b(?s:.*?)(?:</table>|\Z))
    | (?P<style>\{{:[^{{}}\n]{{1,200}}\}})
    | (?P<filler>(?<!!)\[\]\(\))
    | (?P<break><br[ ]?/?>)
    | (?P<strong></?(?:b|strong)>) | (?P<emphasis></?(?:i|em)>)
    | (?P<html><a[ ][^<>]{{0,500}}href=[^<>]{{0,2000}}>[^<>]{{0,500}}</a>|<img[ ][^<>]{{0,2000}}>)
    | (?P<tag></?(?:{_LAYOUT_TAGS})(?:[ ][^<>\n]{{0,500}})?/?>)""",
    re.VERBOSE | re.MULTILINE | re.IGNORECASE,
)
_STAND_INS = {"break": LINE_IN_CELL, "strong": "**", "emphasis": "*", "filler": ""}
_REASONS = {
    "contents": ("the table of contents", "the site makes its own"),
    "back": ("links back to the top", "the site has its own navigation"),
    "style": ("styling marks", "they only worked on the old site"),
    "sheet": ("style sheets", "they only worked on the old site"),
    "tag": ("HTML layout tags", "the text inside them is kept"),
}


def cleared(document: Document, text: str) -> str:
    """`text` has lost its comments already."""
    text = with_secrets_boxed(document, text)
    if not any(mark in text for mark in ("<", "{:", "TOC", "toc]", "](#", "[]()")):
        return text
    dropped: dict[str, list[re.Match[str]]] = defaultdict(list)

    def replace(found: re.Match[str]) -> str:
        kind = found.lastgroup or "code"
        if kind == "code":
            return found[0]
        if kind in _STAND_INS:
            return _STAND_INS[kind]
        if kind in ("table", "html"):
            from markdownify import markdownify  # Slow to import, and few files have HTML.

            quote = quote_at(text, found.start()) if kind == "table" or "\n" in found[0] else ""
            html = safe_to_parse(found[0].replace(f"\n{quote}", "\n"))
            converted = markdownify(html, table_infer_header=False).strip()
            converted += "\n" * (kind == "table")
            converted += "\n" * (found[0].count("\n") - converted.count("\n"))
            return converted.replace("\n", f"\n{quote}")
        dropped[kind].append(found)
        return gap(text, *found.span())

    result = _FURNITURE.sub(replace, text)
    for kind, found in dropped.items():
        what, why = _REASONS[kind]
        examples = f" such as {some((one_line(each[0]) for each in found), 1)}" if kind in ("style", "tag") else ""
        document.leave_out(line_at(text, found[0].start()), what + examples, why)
    return result
