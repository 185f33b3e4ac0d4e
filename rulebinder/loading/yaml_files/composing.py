"""Builds a tree from the events of PyYAML's parser, keeping each scalar's text and line.

The events are read in a loop of our own because the C composer recurses without a limit and expands nothing, so
neither deep nesting nor runaway aliases could be refused in time.
"""

import re

import yaml

from rulebinder.loading.report import Misread, Report, shortened
from rulebinder.loading.yaml_files.events import Event, events
from rulebinder.loading.yaml_files.tree import Keyed, Listed, Node, Plain, is_blank, quoted
from rulebinder.problems import Located, LocatedBlock, placed

DEPTH_LIMIT = 100
ALIAS_LIMIT = 500_000
"""How many values aliases may add to one file. Every 20 characters of text count as one more."""

LINE_BREAK = re.compile("[\n\x85\u2028\u2029]")
_LOST_TEXT = re.compile(r"(?<![ \t])[ \t]+(#[^\s#].*)")
_LONGEST_REJOINED = 500
_TEXT_TAG = "tag:yaml.org,2002:str"


class Unreadable(Exception):
    """YAML cannot go on. Lines count from 0; `lines` are those that may be at fault, likeliest first."""

    def __init__(self, problem: str, line: int, column: int, context_line: int | None = None) -> None:
        self.problem, self.line, self.column = problem, line, column
        self.lines = list(dict.fromkeys([line, line if context_line is None else context_line]))


def compose(text: str, file: str, report: Report) -> Node | None:
    """The file's tree, or None if it is empty. Raises `Unreadable`, or `Misread` beyond a limit."""
    try:
        return _Composer(text, file, report).run()
    except yaml.MarkedYAMLError as error:
        mark, context = error.problem_mark, error.context_mark
        line, column = (mark.line, mark.column) if mark else (0, 0)
        if "nesting depth" in (error.problem or ""):
            raise _too_deep(Located("", file, line + 1)) from None
        if (
            isinstance(error, yaml.scanner.ScannerError)
            and context
            and not context.column
            and text.startswith("%", context.index)
        ):
            raise Unreadable("a line starts with `%`", context.line, 0) from None
        raise Unreadable(error.problem or "", line, column, context.line if context else None) from None


def _too_deep(place: Located) -> Misread:
    return Misread(place, f"this is nested more than {DEPTH_LIMIT} levels deep", "flatten it")


class _Open:
    """A mapping or a list whose end has not come yet."""

    __slots__ = ("event", "height", "members", "size")

    def __init__(self, event: Event, size: int) -> None:
        self.event, self.size, self.height = event, size, 0
        self.members: list[Node] = []


class _Composer:
    def __init__(self, text: str, file: str, report: Report) -> None:
        self.text, self.file, self.report = text, file, report
        self.lines = LINE_BREAK.split(text)
        self.anchors: dict[str, tuple[Node, int, int]] = {}
        self.unused: dict[str, Located] = {}
        self.expanded = 0

    def run(self) -> Node | None:
        file, may_lose_text = self.file, _LOST_TEXT.search(self.text) is not None
        stack = [_Open(None, 0)]
        members, size = stack[0].members, 0
        for event in events(self.text):
            kind: object = type(event)
            node: Node
            if kind is yaml.ScalarEvent:
                line = event.start_mark.line + 1
                if not event.style:
                    node = Plain(event.value, file, line)
                    if may_lose_text:
                        self._warn_of_comment(node, event.end_mark)
                elif event.style == "|":
                    node = LocatedBlock(event.value, file, line + 1)
                else:
                    node = Located(event.value, file, line + (event.style == ">"))
                size += 1 + len(node) // 20
                if event.anchor or event.tag:
                    self._note_properties(event, node, 1 + len(node) // 20, 0)
            elif kind is yaml.MappingStartEvent or kind is yaml.SequenceStartEvent:
                self._limit_depth(len(stack), event)
                stack.append(_Open(event, size))
                members = stack[-1].members
                size += 1
                continue
            elif kind is yaml.MappingEndEvent or kind is yaml.SequenceEndEvent:
                closed = stack.pop()
                node = self._close(closed, event)
                members = stack[-1].members
                stack[-1].height = max(stack[-1].height, closed.height + 1)
                if closed.event.anchor or closed.event.tag:
                    self._note_properties(closed.event, node, size - closed.size, closed.height + 1)
            elif kind is yaml.AliasEvent:
                node, added, height = self._follow(event)
                self._limit_depth(len(stack) + height, event)
                stack[-1].height = max(stack[-1].height, height)
                size += added
            else:
                continue
            members.append(node)
        return self._only_document(members)

    def _place(self, event: Event) -> Located:
        return Located("", self.file, event.start_mark.line + 1)

    def _only_document(self, documents: list[Node]) -> Node | None:
        for anchor, text in self.unused.items():
            mended = quoted(shortened(f"&{anchor} {text}".strip(), 200))
            self.report.warn(text, f"YAML takes `&{anchor}` for an anchor and drops it", f"to keep it, write {mended}")
        filled = [document for document in documents if not is_blank(document)]
        if len(filled) > 1:
            self.report.error(filled[1], "`---` starts a second document", "remove it, or move the rest to a new file")
        return filled[0] if filled else None

    def _limit_depth(self, depth: int, event: Event) -> None:
        if depth > DEPTH_LIMIT:
            raise _too_deep(self._place(event))

    def _note_properties(self, event: Event, node: Node, size: int, height: int) -> None:
        if event.tag not in (None, _TEXT_TAG):
            raise Unreadable("a value starts with `!`", event.start_mark.line, event.start_mark.column)
        if event.anchor:
            self.anchors[event.anchor] = node, size, height
            if type(node) is Plain:
                self.unused[event.anchor] = node

    def _follow(self, event: Event) -> tuple[Node, int, int]:
        if event.anchor not in self.anchors:
            mark = event.start_mark
            raise Unreadable(f"no anchor `&{event.anchor}` is complete above this line", mark.line, mark.column)
        self.unused.pop(event.anchor, None)
        found = self.anchors[event.anchor]
        self.expanded += found[1]
        if self.expanded > ALIAS_LIMIT:
            message = f"the aliases in this file expand to more than {ALIAS_LIMIT:,} values"
            raise Misread(self._place(event), message, "use fewer, and link to an entry rather than copy it")
        return found

    def _warn_of_comment(self, text: Located, end: Event) -> None:
        # An empty value at the end of a file is placed on the line after the last.
        if end.line < len(self.lines) and (lost := _LOST_TEXT.match(self.lines[end.line], end.column)):
            whole = quoted(shortened(f"{text} {lost[1]}".strip(), 200))
            self.report.warn(
                Located("", self.file, end.line + 1),
                f"YAML takes `{shortened(lost[1])}` for a comment and drops it",
                f"to keep it, write {whole}; if it is a comment, put a space after the #",
            )

    def _close(self, opened: _Open, end: Event) -> Node:
        start = opened.event.start_mark
        node = (Keyed if type(end) is yaml.MappingEndEvent else Listed)(self.file, start.line + 1)
        if opened.event.flow_style:
            node.source = self.text[start.index : end.end_mark.index]
            if opened.event.anchor:
                node.source = node.source.removeprefix(f"&{opened.event.anchor}").lstrip()
        if isinstance(node, Listed):
            node.extend(opened.members)
        else:
            self._fill(node, opened.members)
        return node

    def _fill(self, mapping: Keyed, members: list[Node]) -> None:
        if mapping.source and "" in members[3::2]:
            if members[1] == "":
                # Faces and pools, such as {0,0,1}, are not mappings at all, and are read from their source.
                mapping.update((key, members[1]) for key in members[::2] if isinstance(key, Located))
                return
            members = self._join_cut_values(mapping, members)
        merged: list[Node] = []
        lines: dict[str, int] | None = None
        for index in range(0, len(members), 2):
            key, value = members[index], members[index + 1]
            if not isinstance(key, Located):
                key = placed(key.source, key)
            if key == "<<" and type(key) is Plain:
                merged += value if isinstance(value, Listed) else [value]
            elif key in mapping:
                lines = lines or {own: own.line for own in reversed(members[::2]) if isinstance(own, Located)}
                message = (
                    f"`{shortened(key)}` is here twice: on line {lines.get(key, mapping.line)} and on line {key.line}"
                )
                self.report.error(key, message, "rename one, or move what is under it into the other")
            else:
                mapping[key] = value
        if merged:
            self._merge(mapping, merged)

    def _merge(self, mapping: Keyed, sources: list[Node]) -> None:
        own = dict(mapping)
        mapping.clear()
        for source in sources:
            if isinstance(source, Keyed):
                mapping.update({key: value for key, value in source.items() if key not in mapping})
            else:
                self.report.error(source, "`<<` can only merge keys and values", "give it an alias, as in `<<: *name`")
        mapping.update(own)

    def _join_cut_values(self, mapping: Keyed, members: list[Node]) -> list[Node]:
        """In `{a: max(0, x)}`, `x)` is a key with no colon. Say so, and go on with what was meant."""
        joined, source = members[:2], mapping.source
        for key, value in zip(members[2::2], members[3::2], strict=True):
            cut = None
            if is_blank(value) and isinstance(key, str) and type(joined[-1]) is Plain:
                if len(joined[-1]) > _LONGEST_REJOINED:
                    continue  # It is reported below, and the rest of it would not be shown.
                cut = re.search(rf"{re.escape(joined[-1])}\s*,\s*{re.escape(key)}(?=\s*[,}}])", source)
            if cut:
                joined[-1] = Plain(cut[0], self.file, joined[-1].line)
            else:
                joined += key, value
        for value in joined[1::2]:
            if type(value) is Plain and "," in value:
                mended = shortened(source.replace(value, quoted(value), 1), 200)
                self.report.error(value, f"YAML cuts `{shortened(value)}` in two at its comma", f"quote it: {mended}")
        return joined
