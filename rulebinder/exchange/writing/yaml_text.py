"""Writes YAML as an author would type it: a row or an item on one line, and quotes only where they are needed.

The loader guesses no types, so there is no cause to quote `No` or `12`. PyYAML's emitter would take longer over a
book than all the rest of its import.
"""

import re
from collections.abc import Mapping

from rulebinder.exchange.drafts import Data, keys_of
from rulebinder.loading.kinds import BY_KEY
from rulebinder.loading.report import Report
from rulebinder.loading.yaml_files.composing import compose
from rulebinder.loading.yaml_files.tree import Listed, Node, is_blank
from rulebinder.problems import Located

_WORD = re.compile(r"[\w./-]+")
_SHARES = re.compile(r"\n|[\[{,:]\s*[&*]")
"""Comments, anchors and aliases cannot be copied with the brackets that they stand in."""
_LINE = 110
_LONGEST_KEY = 1000
"""YAML wants a `?` before a key of more than 1,024 characters."""
_PROSE = ("text", "note")
_ONE_A_LINE = ("rows", "items", "fields", "inputs", "contents", "let", "outcomes", "lines", "steps")
_UNPRINTABLE = r"\x00-\x09\x0b-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufeff\ufffe\uffff"
_NO_BLOCK = re.compile(f"[{_UNPRINTABLE}]")
_ESCAPED = re.compile(rf'[{_UNPRINTABLE}\n"\\]')
_ONLY_ESCAPED = re.compile(rf"[{_UNPRINTABLE}\n]")
_ESCAPES = {"\n": r"\n", "\t": r"\t", '"': r"\"", "\\": r"\\"}
_OPENS_OTHERWISE = re.compile(r"""[][ #,{}&*!|>'"%@`]|[-?:](?: |\Z)|---|\.\.\.|(?:<<)?\Z""")
_ENDS_EARLY = re.compile(r"[ :]\Z|: | #")
# The loader takes an odd bracket or quotation mark in a list for a sign that a comma has cut a cell.
_CUT_IN_BRACKETS = re.compile(r"""[][,?{}:]|(?<!\w)['"]""")


class _Typed(str):
    """YAML that is written just as it is."""


def as_typed(node: Node) -> Data:
    """For copying: quotes and brackets stay, since `"rope"` and `{d8, d10}` may not mean the same without them."""
    if isinstance(node, str):
        is_quoted = type(node) is Located and _WORD.fullmatch(node)
        return _Typed(f'"{node}"' * bool(is_quoted)) if is_quoted or is_blank(node) else as_data(node)
    is_whole = isinstance(node, Listed) or all(map(is_blank, node.values()))
    if is_whole and node.source[:1] in ("[", "{") and not _SHARES.search(node.source):
        return _Typed(node.source)
    if isinstance(node, Listed):
        return [as_typed(member) for member in node]
    return {str(key): as_typed(value) for key, value in node.items()}


def as_data(node: Data) -> Data:
    """Only texts, lists and mappings. The line end that closes a `|` block is not part of what was said."""
    if isinstance(node, Mapping):
        return {str(key): as_data(value) for key, value in node.items()}
    if isinstance(node, str):
        return str(node).rstrip("\n") if isinstance(node, Located) else node
    source = node.source if isinstance(node, Listed) and len(node) == 1 and len(node[0]) == 1 else ""
    return source if source.startswith("[[") and source.endswith("]]") else [as_data(each) for each in node]


def is_same(one: Data, other: Data, ordered: bool) -> bool:
    """Whether they say the same. Either may be part of a file's tree."""
    if one is other:
        return True
    if isinstance(one, Mapping) and isinstance(other, Mapping):
        has_its_keys = [*one] == [*other] if ordered else one.keys() == other.keys()
        return has_its_keys and all(is_same(value, other[key], ordered) for key, value in one.items())
    if isinstance(other, _Typed):
        return as_data(one) == keys_of(as_data(compose(f"a: {other}", "", Report()) or "")).get("a")
    if not isinstance(one, str | Mapping) and not isinstance(other, str | Mapping):
        return len(one) == len(other) and all(is_same(*pair, ordered) for pair in zip(one, other, strict=True))
    one, other = as_data(one), as_data(other)
    return one == other


def lines_for(path: tuple[str, ...], value: Data) -> list[str]:
    """`key: value` with no indentation, where the key is the last of the `path` from the top of the file."""
    key, value = scalar(path[-1]), as_data(value)
    if len(path) == 1 and path[0] in BY_KEY and keys_of(value):
        entries = [line for name, entry in keys_of(value).items() for line in ("", *lines_for((*path, name), entry))]
        return [f"{key}:", *_indented(entries[1:])]
    start, below = _value(value, path)
    if len(key) > _LONGEST_KEY:
        return [f"? {key}", f": {start}".rstrip(" "), *_indented(below)]
    return [f"{key}: {start}".rstrip(" "), *_indented(below)]


def _value(value: Data, path: tuple[str, ...]) -> tuple[str, list[str]]:
    """What stands on its key's line, and the lines below that."""
    if isinstance(value, str):
        is_block = "\n" in value or (path[-1] in _PROSE and len(value) > _LINE - 20)
        if is_block and value.strip() and " \n" not in f"{value}\n" and not _NO_BLOCK.search(value):
            return "|2" if value[0] in " \n" else "|", value.split("\n")
        return scalar(value), []
    if _fits_a_line(value, path):
        return in_brackets(value), []
    if isinstance(value, Mapping):
        return "", [line for key, member in value.items() for line in lines_for((*path, key), member)]
    return "", [line for member in value for line in item_lines(path, member)]


def item_lines(path: tuple[str, ...], member: Data) -> list[str]:
    """One member of the list at `path`, from its dash."""
    start, below = _value(as_data(member), (*path, ""))
    return [f"- {start or below.pop(0)}", *_indented(below)]


def in_brackets(value: Data) -> str:
    if isinstance(value, str):
        return scalar(value, True)
    if isinstance(value, Mapping):
        return f"{{{', '.join(f'{scalar(key, True)}: {in_brackets(member)}' for key, member in value.items())}}}"
    return f"[{', '.join(map(in_brackets, value))}]"


def scalar(text: str, is_in_brackets: bool = False) -> str:
    if isinstance(text, _Typed):
        return text
    if not _ONLY_ESCAPED.search(text):
        looks_cut = is_in_brackets and (text.count("(") != text.count(")") or _CUT_IN_BRACKETS.search(text))
        if not (looks_cut or _OPENS_OTHERWISE.match(text) or _ENDS_EARLY.search(text)):
            return text
        if '"' in text or "\\" in text:
            return "'" + text.replace("'", "''") + "'"
    return '"' + _ESCAPED.sub(lambda found: _ESCAPES.get(found[0], rf"\u{ord(found[0]):04X}"), text) + '"'


def _indented(lines: list[str]) -> list[str]:
    return [line and f"  {line}" for line in lines]


def _fits_a_line(value: Data, path: tuple[str, ...]) -> bool:
    if not value:
        return True
    is_entry = len(path) <= 2 and path[0] in BY_KEY
    if is_entry or (path[-1] in _ONE_A_LINE and len(path) in (1, 3)):
        return False
    shown = repr(value)
    # A long row still reads best on one line, like those around it.
    room = 3 * _LINE if path[2:3] == ("rows",) else _LINE
    return "\\n" not in shown and len(shown) - shown.count("'") + len(path[-1]) < room
