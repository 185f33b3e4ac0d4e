"""Cuts secret passages from a game's files before anything reads them, so that nothing made later can hold one."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise

from rulebinder import boxes, markup
from rulebinder.loading.games.sources import Source, Written
from rulebinder.loading.report import Report
from rulebinder.loading.stopping import while_wanted
from rulebinder.loading.yaml_files.tree import Keyed, Listed, Node, keyed_like, keyed_under, without
from rulebinder.problems import Abridged, Located, LocatedBlock, placed

_BAR = re.compile(r"\\.|\[\[[^][\n]{1,2000}\]\]|(\|)")


def abridged(sources: dict[str, Source], report: Report) -> dict[str, Source] | None:
    """The games as if their secret passages had never been written, or None if they have none."""
    public = {key: _source(source, report) for key, source in sources.items()}
    return public if any(public[key] is not sources[key] for key in sources) else None


def _source(source: Source, report: Report) -> Source:
    settings = _keyed(source.settings, report)
    entries = {key: _entry(written, report) for key, written in while_wanted(source.entries.items())}
    is_whole = settings is source.settings and not any(written.is_abridged for written in entries.values())
    return source if is_whole else replace(source, settings=settings, entries=entries)


def _entry(written: Written, report: Report) -> Written:
    node = _node(written.node, report)
    if node is written.node:
        return written
    if isinstance(node, Keyed):
        _drop_emptied(node)
        if written.kind.has_items:
            _drop_secret_fields(node, keyed_under(node, "items"))
    return replace(written, node=node, is_abridged=True)


def _drop_emptied(node: Keyed) -> list[Located]:
    emptied = [key for key, value in node.items() if isinstance(value, Abridged) and not value]
    for key in emptied:
        del node[key]
    return emptied


def _drop_secret_fields(catalogue: Keyed, items: Keyed) -> None:
    """Or a field that only secrets fill would still show its heading."""
    spelt_out = [item for item in items.values() if isinstance(item, Keyed)]
    emptied = {key for item in spelt_out for key in _drop_emptied(item)}
    if isinstance(fields := catalogue.get_value("fields"), Keyed):
        # A house rule may yet fill a secret field, and must find it declared.
        kept = [key for key, field in fields.items() if isinstance(field, Keyed) and {"default", "secret"} & {*field}]
        catalogue[catalogue.key("fields")] = without(fields, *emptied.difference(kept, *spelt_out))


def _node(node: Node, report: Report) -> Node:
    """The very same node, unless it holds a secret."""
    if isinstance(node, Located):
        return _text(node, report)
    if isinstance(node, Keyed):
        return _keyed(node, report)
    members = Listed(node.file, node.line)
    members += (_node(member, report) for member in node)
    return node if all(new is old for new, old in zip(members, node, strict=True)) else members


def _keyed(node: Keyed, report: Report) -> Keyed:
    pairs = [(_text(key, report), _node(value, report)) for key, value in node.items()]
    is_whole = all(new[0] is old[0] and new[1] is old[1] for new, old in zip(pairs, node.items(), strict=True))
    return node if is_whole else keyed_like(node, pairs)


def _text(text: Located, report: Report) -> Located:
    if "[!" not in text:
        return text
    kept = _public_lines(text)
    if (public := "\n".join(kept.values())) == text:
        return text
    _warn_of_early_ends(text, kept, report)
    if not public.strip():
        public = ""
    made = Abridged(public, text.file, text.line)
    made.offsets = list(kept) if isinstance(text, LocatedBlock) else []
    return made


def _warn_of_early_ends(text: Located, kept: dict[int, str], report: Report) -> None:
    """An empty line ends a secret. After a bare mark, or before more of the quote, that is unlikely to be meant."""
    lines = text.split("\n")
    for before, after in pairwise(number for number, line in enumerate(lines) if line.strip()):
        if before in kept or after not in kept or lines[before + 1].strip():
            continue
        mark = boxes.find_secret(lines[before])
        is_bare = mark and not lines[before][mark.end() :].strip()
        if is_bare or (lines[after].lstrip().startswith(">") and not boxes.has_box(lines[after])):
            message = "players will see this, because an empty line ends the secret above it"
            report.warn(placed("", text, after), message, "if it is secret too, start it and the empty line with `>`")


def public_text(text: str) -> str:
    """What players may see of some Markdown."""
    return "\n".join(_public_lines(text).values()) if "[!" in text else text


def _public_lines(text: str) -> dict[int, str]:
    """By the number of each line, from 0."""
    lines = re.split(r"\r\n?|\n", text)
    kept = dict(enumerate(lines))
    for kind, start, end in _blocks(text, len(lines)):
        if kind == "tr_open":
            kept[start] = _public_cells(lines[start])
        elif kind == "box_open":
            for number in range(start, end):
                del kept[number]
        elif kind != "fence" and (mark := boxes.find_secret(block := "\n".join(lines[start:end]))):
            for number in range(start, end):
                del kept[number]
            if before := re.sub(r"(?m)^[ >]*+(?:[-*+]|[0-9]+[.)])? *\Z", "", block[: mark.start()]).rstrip():
                kept |= enumerate(before.split("\n"), start)
    return _closed_up(kept, lines)


def _blocks(text: str, size: int) -> Iterator[tuple[str, int, int]]:
    """Every line, once. Those that give no token, such as a link's definition, come one by one."""
    done = 0
    for token in markup.parse_blocks(text):
        is_secret = token.type == "box_open" and token.meta["kind"] == boxes.SECRET
        is_leaf = token.type in ("inline", "tr_open", "fence", "code_block")
        if (is_secret or is_leaf) and token.map and token.map[0] >= done:
            yield from (("", number, number + 1) for number in range(done, token.map[0]))
            yield token.type, token.map[0], token.map[1]
            done = token.map[1]
    yield from (("", number, number + 1) for number in range(done, size))


def _public_cells(row: str) -> str:
    bars = [found.start() for found in _BAR.finditer(row) if found[1]]
    cells = [row[start + 1 : end] for start, end in zip([-1, *bars], [*bars, len(row)], strict=True)]
    return "|".join(cell[: mark.start()] if (mark := boxes.find_secret(cell)) else cell for cell in cells)


def _closed_up(kept: dict[int, str], lines: list[str]) -> dict[int, str]:
    """Without the empty lines that set a secret apart, which would show where it stood."""
    closed: dict[int, str] = {}
    is_after_cut, is_after_gap = False, True
    for number in range(len(lines)):
        if number not in kept:
            is_after_cut = True
        elif kept[number].strip(" \t>") or not (is_after_cut and is_after_gap):
            closed[number] = kept[number]
            is_after_gap = not kept[number].strip(" \t>")
            is_after_cut &= is_after_gap
    if is_after_cut:
        while closed and not closed[next(reversed(closed))].strip(" \t>"):
            closed.popitem()
        closed |= {} if lines[-1] else {len(lines) - 1: ""}
    return closed
