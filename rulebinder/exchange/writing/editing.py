"""Changes a YAML file to say something else, touching only the lines that must change. Comments stay."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher

from rulebinder.exchange.drafts import Body, Data, keys_of
from rulebinder.exchange.writing.brackets import edited_brackets
from rulebinder.exchange.writing.yaml_text import as_data, is_same, item_lines, lines_for, scalar
from rulebinder.loading.report import Report
from rulebinder.loading.yaml_files.events import events, is_text
from rulebinder.loading.yaml_files.reading import parse_yaml
from rulebinder.loading.yaml_files.tree import Keyed, Listed, Node

_Path = tuple[str, ...]
_KEY = re.compile(r"""("(?:[^"\\]|\\.)*"|'(?:[^']|'')*'|[^\s"'?].*?)\s*:(?!\S)""")
_DASH = re.compile(r" *-(?!\S)")
_RARE_ENDS = ("\x85", "\u2028", "\u2029")
"""YAML counts these as ending a line, and pasted text may hold them. Each stays on the line that it ends."""
_LINE_END = re.compile(f"\n|(?<=[{''.join(_RARE_ENDS)}])")


def parsed(text: str, file: str = "") -> Keyed:
    tree = parse_yaml(text, file, Report()).tree
    return tree if isinstance(tree, Keyed) else Keyed()


def said_by(text: str) -> Body:
    return keys_of(as_data(parsed(text)))


def rewritten(text: str, wanted: Mapping[str, Data], *, tree: Keyed | None = None, ordered: bool = False) -> str:
    """The caller checks the result: a change to a value that has an anchor reaches its aliases too.

    Parts of `wanted` may be parts of the text's own `tree`. Unless `ordered`, the keys that are there keep their order.
    """
    lines = _LINE_END.split(text.removesuffix("\n")) if text else []
    tree = parsed(text) if tree is None else tree
    if tree.source:
        lines, tree = [], Keyed()
    edited = _Editor(lines, ordered).mapping(0, len(lines), tree, wanted, ())
    return "".join(line if line.endswith(_RARE_ENDS) else f"{line}\n" for line in edited)


@dataclass
class _Editor:
    """Each method gives what replaces the lines from `start` to `end`, which hold `node`."""

    lines: list[str]
    ordered: bool

    def mapping(self, start: int, end: int, node: Keyed, wanted: Mapping[str, Data], path: _Path) -> list[str]:
        lines, keys = self.lines, list(node)
        firsts = [key.line - 1 for key in keys]
        indent = _indent(lines[firsts[0]]) if keys else 0
        now: dict[str, str] = {key: key for key in keys if key in wanted} | self._renamed(node, wanted)
        was = {new: old for old, new in now.items()}
        spaced = [""] * (len(path) == 0 or (len(path) == 1 and path[0] != "contents"))
        added: dict[str | None, list[str]] = {}
        before = None
        for name, value in wanted.items():
            if name in was:
                before = was[name]
            else:
                new = _shifted(lines_for((*path, name), value), indent)
                added.setdefault(before, []).extend([*new, *spaced] if keys and before is None else [*spaced, *new])
        spans = dict(zip(keys, self._spans(firsts, end, indent), strict=True))
        moved = iter(
            [was[name] for name in wanted if name in was] if self.ordered else [*filter(now.__contains__, keys)]
        )
        values: dict[str, Node] = {**node}  # type: ignore[dict-item]
        places: dict[str, tuple[int, int, int]] = {**spans}  # type: ignore[dict-item]
        result = lines[start : firsts[0] if keys else end] + added.get(None, [])
        for key, (_, last, stop) in spans.items():
            if key in now:
                old = next(moved)
                own = self._value(*places[old][:2], values[old], wanted[now[old]], (*path, old))
                result += [*_with_key(own, old, now[old]), *added.get(old, [])]
            else:
                result += _comments_alone(lines[spans[key][0] : last], indent)
                last += last < stop and not lines[last].strip()
            result += lines[last:stop]
        return result

    def _renamed(self, node: Keyed, wanted: Mapping[str, Data]) -> dict[str, str]:
        """A new key in the very place of one that has gone is that one under another name."""
        if not self.ordered or len(node) != len(wanted):
            return {}
        pairs = zip(node, wanted, strict=True)
        return {old: new for old, new in pairs if old not in wanted and new not in node}

    def _spans(self, firsts: list[int], end: int, indent: int) -> list[tuple[int, int, int]]:
        """Where each member starts and ends, and where the next one starts."""
        spans = []
        for first, stop in zip(firsts, [*firsts[1:], end], strict=False):
            last = stop
            while last > first + 1 and _is_between_keys(self.lines[last - 1], indent):
                last -= 1
            spans.append((first, last, stop))
        return spans

    def _value(self, start: int, end: int, node: Node, wanted: Data, path: _Path) -> list[str]:
        own = self.lines[start:end]
        if is_same(node, wanted, self.ordered):
            return own
        if isinstance(node, Keyed) and isinstance(wanted, Mapping) and wanted and _stands_in(node, start + 1, end):
            return [own[0], *self.mapping(start + 1, end, node, wanted, path)]
        if isinstance(node, Listed) and not isinstance(wanted, str | Mapping) and wanted and not node.source:
            items = self._items(start + 1, end, node, wanted, path)
            return [own[0], *items] if items else self._whole(own, node, wanted, lines_for(path, wanted))
        return self._whole(own, node, wanted, lines_for(path, wanted))

    def _whole(self, own: list[str], node: Node, wanted: Data, new: list[str]) -> list[str]:
        text = "\n".join(own)
        if (
            not isinstance(node, str)
            and node.source
            and node.source in text
            and (brackets := edited_brackets(node, wanted, self.ordered))
        ):
            return text.replace(node.source, brackets, 1).split("\n")
        comments = _comments(own)
        if len(new) == len(comments) == 1:
            new, comments = [f"{new[0]}  {comments[0]}"], []
        return _shifted([*comments, *new], _indent(own[0]))

    def _items(self, start: int, end: int, node: Listed, wanted: Sequence[Data], path: _Path) -> list[str]:
        dashes = [at for at in range(start, end) if _DASH.match(self.lines[at])]
        indent = _indent(self.lines[dashes[0]]) if dashes else 0
        dashes = [at for at in dashes if _indent(self.lines[at]) == indent]
        if len(dashes) != len(node):
            return []
        spans, result = self._spans(dashes, end, indent), self.lines[start : dashes[0]]
        old, new = ([repr(as_data(each)) for each in members] for members in (node, wanted))
        for _, low, high, first, last in SequenceMatcher(None, old, new, autojunk=False).get_opcodes():
            members = iter(wanted[first:last])
            for at in range(low, high):
                begin, finish, stop = spans[at]
                if (member := next(members, None)) is None:
                    result += _comments_alone(self.lines[begin:finish], indent)
                else:
                    result += self._item(begin, finish, node[at], member, path)
                result += self.lines[finish:stop]
            result += [line for member in members for line in _shifted(item_lines(path, member), indent)]
        return result

    def _item(self, start: int, end: int, node: Node, wanted: Data, path: _Path) -> list[str]:
        own = self.lines[start:end]
        if is_same(node, wanted, self.ordered):
            return own
        if not (isinstance(node, Keyed) and isinstance(wanted, Mapping) and wanted and _stands_in(node, start, end)):
            return self._whole(own, node, wanted, item_lines(path, wanted))
        if node.line - 1 > start:
            return [own[0], *self.mapping(start + 1, end, node, wanted, (*path, ""))]
        # The dash is taken off while its keys are edited, and goes to whichever then comes first.
        dash, self.lines[start] = _indent(own[0]), own[0].replace("-", " ", 1)
        new = self.mapping(start, end, node, wanted, (*path, ""))
        first = next(at for at, line in enumerate(new) if line.strip()[:1] not in ("", "#"))
        return [*new[:first], f"{new[first][:dash]}-{new[first][dash + 1 :]}", *new[first + 1 :]]


def _with_key(lines: list[str], old: str, new: str) -> list[str]:
    if old == new:
        return lines
    at = next(at for at, line in enumerate(lines) if not line.lstrip().startswith("#"))
    indent = _indent(lines[at])
    renamed = _KEY.sub(lambda _: f"{scalar(new)}:", lines[at][indent:], count=1)
    return [*lines[:at], " " * indent + renamed, *lines[at + 1 :]]


def _stands_in(node: Keyed, start: int, end: int) -> bool:
    """Whether each key has a line of its own here, as it has not in braces or when it comes from an alias."""
    firsts = [key.line - 1 for key in node]
    return bool(firsts) and not node.source and firsts == sorted(set(firsts)) and start <= firsts[0] <= firsts[-1] < end


def _is_between_keys(line: str, indent: int) -> bool:
    return not line.strip() or (line.lstrip().startswith("#") and _indent(line) <= indent)


def _comments_alone(lines: list[str], indent: int) -> list[str]:
    """A comment at the end of a line goes with that line."""
    whole = {line.strip() for line in lines}
    return _shifted([comment for comment in _comments(lines) if comment in whole], indent)


def _comments(lines: list[str]) -> list[str]:
    """YAML gives no comments, but they are the only words that lie between its texts."""
    text = "\n".join(lines)
    if "#" not in text:
        return []
    between, reached = [], 0
    for event in events(text):
        if is_text(event):
            between.append(text[reached : event.start_mark.index])
            if event.style in ("|", ">"):
                between.append(text[event.start_mark.index :].partition("\n")[0])
            reached = event.end_mark.index
    return [comment.rstrip() for piece in (*between, text[reached:]) for comment in re.findall("#.*", piece)]


def _indent(line: str) -> int:
    return len(line) - len(line.lstrip(" "))


def _shifted(lines: list[str], indent: int) -> list[str]:
    return [line and " " * indent + line for line in lines]
