"""Changes a list or a mapping that is written in brackets, leaving its other members as they were typed."""

from collections.abc import Mapping

import yaml

from rulebinder.exchange.drafts import Data
from rulebinder.exchange.writing.yaml_text import as_data, in_brackets, is_same
from rulebinder.loading.yaml_files.events import events
from rulebinder.loading.yaml_files.tree import Keyed, Listed, Node, texts_in

_LONGEST_TEXT = 300


def edited_brackets(node: Keyed | Listed, wanted: Data, ordered: bool) -> str | None:
    """None if it is better written afresh."""
    source = node.source
    if not node or not wanted or source[0] not in "[{" or isinstance(as_data(node), str) or isinstance(wanted, str):
        return None
    if isinstance(node, Keyed) != isinstance(wanted, Mapping):
        return None
    if any("\n" in text or len(text) > _LONGEST_TEXT for text in {*texts_in(wanted)} - {*texts_in(node)}):
        return None
    old, new, spans = _flat(node), _flat(wanted), _spans(source)
    if len(spans) != len(old) or any(start == end for start, end in spans):
        return None
    typed = [source[start:end] for start, end in spans]
    if isinstance(node, Keyed) and isinstance(wanted, Mapping) and not ordered:
        new = _flat({key: wanted[key] for key in node if key in wanted} | {**wanted})
    if len(new) > 1 and {*texts_in(old)}.isdisjoint(texts_in(new)):
        return None
    if len(old) == len(new):
        for (start, end), was, now, text in reversed([*zip(spans, old, new, typed, strict=True)]):
            source = source[:start] + _member(was, now, text, ordered) + source[end:]
        return source
    if "\n" in source:
        return None
    known = {repr(as_data(member)): text for member, text in zip(old, typed, strict=True)}
    members = [known.get(repr(as_data(member))) or in_brackets(member) for member in new]
    if isinstance(node, Keyed):
        members = [f"{key}: {value}" for key, value in zip(members[::2], members[1::2], strict=True)]
    return source[0] + ", ".join(members) + source[-1]


def _member(node: Data, wanted: Data, typed: str, ordered: bool) -> str:
    if is_same(node, wanted, ordered):
        return typed
    inner = (
        edited_brackets(node, wanted, ordered) if isinstance(node, Keyed | Listed) and node.source == typed else None
    )
    return inner or in_brackets(wanted)


def _flat(data: Data | Node) -> list[Data]:
    return [each for pair in data.items() for each in pair] if isinstance(data, Mapping) else [*data]


def _spans(source: str) -> list[tuple[int, int]]:
    """Where each member starts and ends, keys included."""
    spans, depth, start = [], 0, 0
    for event in events(source):
        if depth == 1:
            start = event.start_mark.index
        depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
        if depth == 1 and not isinstance(event, yaml.CollectionStartEvent):
            spans.append((start, event.end_mark.index))
    return spans
