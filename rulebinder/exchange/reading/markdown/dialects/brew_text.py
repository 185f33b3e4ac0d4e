"""Homebrewery's marks within a line: curly spans, injected styles, icons, variables and links to pages."""

import re
from bisect import bisect_left

from rulebinder.exchange import limits
from rulebinder.exchange.reading.markdown.dialects.lines import Dropped, Layout, outside_code, prose_lines
from rulebinder.exchange.reading.shared import secrets
from rulebinder.exchange.text import line_at, plain, some
from rulebinder.loading.shapes import ids

TAGS = r"""(?:[:=]"[^"\n]{0,300}"|[^"'{}\s]){0,500}+"""
"""The classes and styles after `{{`."""
PAGE_BREAK = r"\\page(?:break(?:Num)?)?(?![A-Za-z])(?: *\{[^\n{}]{0,500}\})?"
STYLES = Layout("styles", "the text that they applied to is kept")
FURNITURE = Layout("page numbers, footers and watermarks", "the site has no pages of paper", has_words=True)
BACKDROPS = Layout("pictures laid over the page", "they are decoration, and on another site", has_words=True)
_ICONS = Layout("icons", "they need the old site's fonts")
_FURNITURE_CLASSES = {"pagenumber", "footnote", "watermark", "logo"}
_SPAN = re.compile(rf"\{{\{{(?P<tags>{TAGS}) *+(?P<words>(?:(?!\{{\{{|\}}\}}).)*)\}}\}}")
_INJECTED = re.compile(
    rf"(?P<marked>(?P<stars>[*_]{{1,3}})[^*_]{{1,500}}(?P=stars)"
    rf"|!?\[[^][]{{0,500}}\]\([^()]{{0,2000}}\)) ?\{{(?P<tags>{TAGS})\}}"
)
_MARKS = "|".join(
    [
        r"(?P<backdrop>!\[[^][\n]*\]\(https?:[^()\n]*\) *\{[^{}\n]*position: ?absolute[^{}\n]*\}"
        r"|<img (?=[^<>]{0,2000}position: ?absolute)(?=[^<>]{0,2000}src=.?http)[^<>]{0,2000}>)",
        rf"(?P<style>(?:^|(?<=[)*_])) *+\{{[A-Za-z-]{TAGS}\}}(?!\}})|(?<! ) *+\{{(?=[\w#,-]{{1,200}}:){TAGS}\}})",
        r"(?P<icon> ?:(?:df|ei|gi|fa[srb]?)_\w{1,60}:)",
        r"(?P<space>:>+)",
        r"(?P<aligned>^(?::-:|:-|-:) +(?!.*\|))",
        r"(?<!\[)(?P<carets>\^\^?)(?P<raised>[^]\s^|](?:[^][\n^|]{0,60}[^[\s^|#])?)(?P=carets)",
    ]
)
_DEFINITION = r"^\$?\[(?P<name>[^][\n]{1,100})\]: ?(?P<value>.*(?:\n(?!\$?\[[^][\n]+\]:|\}\}|\\page).*\S.*)*)"
_CALL = r"(?<!\\)\$\[(?P<called>[^][\n]{1,100})\](?:\((?P<given>(?:[^()\n]|\([^()\n]*\))*)\))?"


def classes_in(tags: str) -> set[str]:
    """Whatever is styled out of sight counts as `secret`."""
    classes = {word for word in re.split(r"[, ]+", tags.casefold()) if not re.search(r"[:=]", word)}
    is_unseen = re.search(r"""(?i)display\s*:[\s"]*none|visibility\s*:[\s"]*hidden""", tags)
    return classes | {"secret"} if is_unseen or any(map(secrets.is_for_gm, classes)) else classes


def is_furniture(classes: set[str]) -> bool:
    return not classes.isdisjoint(_FURNITURE_CLASSES)


def with_injected_secrets(lines: list[str]) -> None:
    """A style in single braces hides the block above it, or the marked-up words before it."""
    boxed = 0
    for index in prose_lines(lines):
        line = lines[index]
        if "{" not in line:
            continue
        alone = re.fullmatch(rf" *\{{({TAGS})\}} *", line)
        if alone and "secret" in classes_in(alone[1]):
            start = index
            while start > boxed and lines[start - 1].strip() and not lines[start - 1].lstrip().startswith("{{"):
                start -= 1
            lines[start : index + 1] = [f"> {each}" for each in ("[!secret]", *lines[start:index])]
            boxed = index + 1
        else:
            lines[index] = _INJECTED.sub(_as_span_if_secret, line)


def _as_span_if_secret(found: re.Match[str]) -> str:
    return f"{{{{secret {found['marked']}}}}}" if "secret" in classes_in(found["tags"]) else found[0]


def without_spans(line: str, number: int, dropped: Dropped, hidden: list[str]) -> str:
    """The words of secret spans are added to `hidden`."""

    def replace(found: re.Match[str]) -> str:
        if bisect_left(ticks, found.start()) % 2:
            return found[0]
        classes = classes_in(found["tags"])
        if "secret" in classes:
            hidden.append(found["words"])
            return ""
        if is_furniture(classes):
            return dropped.add(FURNITURE, number, found[0])
        dropped.add(STYLES, number, found["tags"])
        # A stat block's bonus is a labelled line of its own, which the theme sets on the right.
        return "<br>" * ("bonus" in classes) + found["words"]

    for _ in range(limits.SPAN_DEPTH if "{{" in line else 0):
        ticks = [found.start() for found in re.finditer("`", line)]
        line = _SPAN.sub(replace, line)
    return line


def without_marks(text: str, dropped: Dropped) -> str:
    def replace(found: re.Match[str]) -> str:
        kind = BACKDROPS if found["backdrop"] else STYLES if found["style"] else _ICONS if found["icon"] else None
        return dropped.match(kind, found) if kind else " " if found["space"] else found["raised"] or ""

    return outside_code(_MARKS, replace, text)


def with_page_links(text: str) -> str:
    """`#p3` is the third page, so it leads to the heading that the page starts with, or goes on from."""
    if "](#p" not in text:
        return text
    anchors, last = [], ""
    for page in re.split(PAGE_BREAK, text):
        headings = re.findall(r"(?m)^#{1,6} *(.+)", page)
        anchors.append(ids.slug(plain(headings[0] if headings else last)))
        last = headings[-1] if headings else last
    pages = {str(number): anchor for number, anchor in enumerate(anchors, 1) if anchor}
    return re.sub(r"\]\(#p([0-9]+)\)", lambda link: f"](#{pages[link[1]]})" if link[1] in pages else link[0], text)


def with_variables(text: str, dropped: Dropped) -> str:
    """`$[name]` is the latest value of `[name]: value`, or the last in the brew if it has had none yet."""
    if "$[" not in text:
        return text
    document, room = dropped.document, limits.MARKDOWN_SIZE
    called = {found["called"] for found in re.finditer(_CALL, text)}
    values = {found["name"]: found["value"] for found in re.finditer(_DEFINITION, text, re.MULTILINE)}
    unknown: list[re.Match[str]] = []

    def call(found: re.Match[str]) -> str:
        nonlocal room
        if found["given"] is not None:
            values[found["called"]] = found["given"]
        if (value := values.get(found["called"])) is None:
            unknown.append(found)
        if (room := room - len(value or "")) < 0:
            raise document.refusal(1, "this file's variables make it too long", "write them out, and split it")
        return found[0] if value is None else value.strip()

    def replace(found: re.Match[str]) -> str:
        if found["called"]:
            return call(found)
        if found["name"] not in called:
            return found[0]
        values[found["name"]] = re.sub(_CALL, call, found["value"])
        return dropped.match(Layout("variables", "their values stand where they are used"), found)

    result = outside_code(f"{_DEFINITION}|{_CALL}", replace, text)
    if unknown:
        message = f"sums and unknown variables stay as typed: {some(each[0] for each in unknown)}"
        document.warn(line_at(text, text.index(unknown[0][0])), message, "write their values instead")
    return result
