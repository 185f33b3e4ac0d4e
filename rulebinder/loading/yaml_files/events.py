"""YAML's events, and its faults, alike wherever Python runs. A browser's has no libyaml."""

from collections.abc import Iterator
from typing import Any, TypeAlias

import yaml

Event: TypeAlias = Any
"""PyYAML's stubs leave most of an event's attributes untyped."""

_IN_LIBYAML_WORDS = {
    "expected '<document start>'": "did not find expected <document start>",
    "expected the node content": "did not find expected node content",
    "expected ',' or ']'": "did not find expected ',' or ']'",
    "expected ',' or '}'": "did not find expected ',' or '}'",
    "found undefined tag handle": "found undefined tag handle",
    "found duplicate YAML": "found duplicate %YAML directive",
    "duplicate tag handle": "found duplicate %TAG directive",
    "found incompatible": "found incompatible YAML document",
    "while parsing a block collection": "did not find expected '-' indicator",
    "while parsing a block mapping": "did not find expected key",
}


def events(text: str) -> Iterator[Event]:
    """Raises `yaml.MarkedYAMLError` on reaching a fault."""
    return iter(yaml.CBaseLoader(text).get_event, None) if yaml.__with_libyaml__ else _without_libyaml(text)


def is_text(event: Event) -> bool:
    return isinstance(event, yaml.ScalarEvent)


def _without_libyaml(text: str) -> Iterator[Event]:
    from rulebinder.loading.yaml_files.scanning import Reader

    try:
        yield from iter(Reader(text).get_event, None)
    except yaml.parser.ParserError as error:
        said = str(error.problem), str(error.context)
        error.problem = next(
            words for text in said for start, words in _IN_LIBYAML_WORDS.items() if text.startswith(start)
        )
        raise
