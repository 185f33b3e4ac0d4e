"""Finds what a Markdown file hides from its readers. Comments are left out, and hidden blocks become secret boxes.

Lines keep their numbers, so that messages can point at them.
"""

import re
from collections.abc import Callable
from textwrap import dedent

from rulebinder import boxes
from rulebinder.exchange.drafts import Document
from rulebinder.exchange.reading.shared import secrets
from rulebinder.exchange.text import CODE, line_at

_FLAGS = re.VERBOSE | re.MULTILINE | re.IGNORECASE
_COMMENT = re.compile(
    rf"""(?P<code>{CODE})
    | (?s: <!--.*?(?:-->|(?P<open>\Z)) | (?<![0-9])%%.*?(?:%%|(?P<open_too>\Z)) | %%.{{0,5000}}?%%
         | \{{%-?[ ]*comment[ ]*-?%\}}.*?(?:\{{%-?[ ]*endcomment[ ]*-?%\}}|\Z)
         | \{{::comment\}}.*?(?:\{{:/\w*\}}|\Z) | \{{/\*.*?(?:\*/\}}|\Z) )""",
    _FLAGS,
)
_OPENING = re.compile(
    rf"""^(?P<fence_of_box>```+|~~~+|:::+)[ ]?(?:(?<=[: ])|ad-)(?P<word>[\w-]+)(?P<title>.*)
    | (?P<code>{CODE})
    | ^(?:!!!|\?\?\?\+?)[ ](?P<indented>[\w-]+)(?P<heading>.*)(?P<body>(?:\n+(?:[ ]{{4}}|\t).*)*)
    | ^(?P<quote>[ \t>]*>[ ]?)\[!(?P<callout>[\w -]{{1,40}})(?:\|[^][\n]{{0,100}})?\](?P<fold>[-+]?)(?P<label>.*)
    | <(?P<tag>[a-z][a-z0-9-]{{0,30}})(?P<attributes>\s[^<>]{{0,1000}})?>""",
    _FLAGS,
)
_UNSEEN = re.compile(r"(?i)display\s*:\s*none|visibility\s*:\s*hidden")
_QUOTED = re.compile(r"\"[^\"]*\"|'[^']*'")
_CLASS = re.compile(r"""(?i)\sclass\s*=\s*(?:"([^"]*)"|'([^']*)'|(\S+))""")
_SUMMARY = re.compile(r"(?is)\s*<summary[^<>]*>(.{0,500}?)</summary>")
_TITLE_LINE = re.compile(r"\ntitle:(.*)")
_TABLE_PARTS = ("tr", "td", "th", "tbody", "thead", "li")


def with_secrets_boxed(document: Document, text: str) -> str:
    may_hide = any(mark in text for mark in ("<", "[!", "```", "~~~", ":::", "!!!", "???"))
    return _Blocks(document, text).boxed() if may_hide else text


def quote_at(text: str, position: int) -> str:
    """The marks that put this line inside a quote or a box."""
    found = re.compile(r"[ \t>]*>").match(text, text.rfind("\n", 0, position) + 1, position)
    return found[0] if found else ""


def gap(text: str, start: int, end: int) -> str:
    """The empty lines that stand in for a passage. Inside a box they must not end it."""
    lines = text.count("\n", start, end)
    return f"\n{quote_at(text, start)}" * lines if lines else ""


def without_comments(document: Document, text: str) -> str:
    if not any(mark in text for mark in ("<!--", "%%", "{%", "{::", "{/*")):
        return text
    starts = []

    def replace(found: re.Match[str]) -> str:
        if found["code"]:
            return found[0]
        starts.append(found.start())
        if found["open"] is not None or found["open_too"] is not None:
            message = "this comment is never closed, so the rest of the file is left out"
            document.warn(line_at(text, found.start()), message, "close it, or put its mark in backticks")
        return gap(text, *found.span())

    result = _COMMENT.sub(replace, text)
    if starts:
        document.leave_out(line_at(text, starts[0]), "comments", "readers were not meant to see them")
    return result


class _Blocks:
    def __init__(self, document: Document, text: str) -> None:
        self.document, self.text = document, text
        self.firsts: dict[str, int] = {}

    def boxed(self) -> str:
        pieces: list[str] = []
        done = position = 0
        while found := _OPENING.search(self.text, position):
            position = found.end()
            if not found["code"] and (change := self._reader(found)(found)):
                pieces += self.text[done : found.start()], change[0]
                done = position = change[1]
        self._report()
        return "".join(pieces) + self.text[done:]

    def _reader(self, found: re.Match[str]) -> Callable[[re.Match[str]], tuple[str, int] | None]:
        """Each gives what to write instead, and up to where."""
        if found["word"]:
            return self._fenced
        return self._indented if found["indented"] else self._callout if found["callout"] else self._element

    def _fenced(self, found: re.Match[str]) -> tuple[str, int] | None:
        fence, title = found["fence_of_box"], _TITLE_LINE.match(self.text, found.end())
        is_secret = _is_secret_box(found["word"], title[1] if title else found["title"])
        if not is_secret and fence[0] == ":":
            return None
        closing = re.compile(rf"^ {{0,3}}{fence}{fence[0]}*[ \t]*$|\Z", re.MULTILINE).search(self.text, found.end())
        assert closing
        if not is_secret:
            # Backticks and tildes hold code, in which nothing is hidden.
            return self.text[found.start() : closing.end()], closing.end()
        body = self.text[found.end() : closing.start()]
        return self._box(found, found["title"] + body.removesuffix("\n")) + "\n" * body.endswith("\n"), closing.end()

    def _indented(self, found: re.Match[str]) -> tuple[str, int] | None:
        if not _is_secret_box(found["indented"], found["heading"]):
            return self._shown(found, is_folded=found[0].startswith("??? "), end=found.end("heading"))
        return self._box(found, found["heading"].strip(' "') + found["body"]), found.end()

    def _callout(self, found: re.Match[str]) -> tuple[str, int] | None:
        if not _is_secret_box(found["callout"], found["label"]):
            return self._shown(found, is_folded=found["fold"] == "-", end=found.start("label"))
        self.firsts.setdefault("boxed", found.start())
        return f"{found['quote']}[!secret] {found['label'].strip()}".rstrip(), found.end()

    def _element(self, found: re.Match[str]) -> tuple[str, int] | None:
        text, tag, attributes = self.text, found["tag"].lower(), found["attributes"] or ""
        summary = _SUMMARY.match(text, found.end()) if tag == "details" else None
        label = re.sub(r"<[^<>]*>", "", summary[1]).strip() if summary else ""
        if not (is_hidden(tag, attributes) or secrets.is_secret_label(label)):
            is_folded = tag == "details" and "open" not in attributes.split() and "contents" not in label.casefold()
            return self._shown(found, is_folded=is_folded, end=found.end())
        inner_end, end = _closing(text, tag, found)
        indent = text[max(0, found.start() - 20) : found.start()].rpartition("\n")[2]
        is_block = not indent.strip() and re.compile(r"[ \t]*(?:\n|\Z)").match(text, end)
        if not is_block or tag in _TABLE_PARTS or inner_end == found.end():
            self.firsts.setdefault("dropped", found.start())
            # An empty cell keeps the others in their columns.
            return f"<{tag}></{tag}>" * (tag in ("td", "th")) + gap(text, found.start(), end), end
        inner = "\n" * found[0].count("\n") + text[found.end() : inner_end]
        body = inner.rstrip()
        ending = "\n" * (inner.count("\n") - body.count("\n"))
        return self._box(found, body).replace("\n", f"\n{indent}") + ending, end

    def _shown(self, found: re.Match[str], *, is_folded: bool, end: int) -> tuple[str, int]:
        if is_folded:
            self.firsts.setdefault("folded", found.start())
        return self.text[found.start() : end], end

    def _box(self, found: re.Match[str], text: str) -> str:
        """The first line of `text` is the box's title."""
        self.firsts.setdefault("boxed", found.start())
        title, has_more, body = text.partition("\n")
        lines = dedent(body).split("\n") if has_more else []
        return "\n".join(f"> {line}".rstrip() for line in (f"[!secret] {title.strip()}", *lines))

    def _report(self) -> None:
        lines = {what: line_at(self.text, position) for what, position in self.firsts.items()}
        if "boxed" in lines:
            self._warn(lines["boxed"], "this file has secret passages", "only the GM's edition has them")
        if "dropped" in lines:
            self.document.leave_out(lines["dropped"], "hidden HTML", "readers were not meant to see it")
        if "folded" in lines:
            fix = "if it is secret, put it in a box that starts with `> [!secret]`"
            self._warn(lines["folded"], "text that is folded away in this file will be open to players", fix)

    def _warn(self, line: int, message: str, fix: str) -> None:
        """A file is gone through both before and after its tool's marks are read."""
        if all(each.message != message for each in self.document.warnings):
            self.document.warn(line, message, fix)


def _is_secret_box(word: str, title: str) -> bool:
    return boxes.kind_of(word) == boxes.SECRET or secrets.is_secret_label(title)


def is_hidden(tag: str, attributes: str) -> bool:
    classes = "".join(found.groups("")) if (found := _CLASS.search(attributes)) else ""
    return bool(
        _UNSEEN.search(attributes)
        or re.search(r"(?i)\shidden(?![\w-])", _QUOTED.sub("", attributes))
        or any(secrets.is_for_gm(word) for word in (tag, *classes.casefold().split()))
    )


def _closing(text: str, tag: str, opening: re.Match[str]) -> tuple[int, int]:
    """Where the tag that closes an element starts and ends. One that is never closed hides the rest of the file."""
    if tag in ("img", "br", "hr", "input") or opening[0].endswith("/>"):
        return opening.end(), opening.end()
    depth = 1
    for found in re.compile(rf"<(/?){tag}(?:\s[^<>]{{0,1000}})?>", re.IGNORECASE).finditer(text, opening.end()):
        depth += -1 if found[1] else 1
        if depth == 0:
            return found.span()
    return len(text), len(text)
