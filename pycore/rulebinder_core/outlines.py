"""Reads a bundle whose long lists, of rows or of items, were left out. A roll then reads only those that it uses."""

import json
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property
from typing import Any, cast

from rulebinder_core.bundle.game import Bundle

LONG_LISTS = {"table": "rows", "catalogue": "items"}
"""Where each kind of entry may have one."""


class _Unread(Sequence[Any]):
    """It stands in an entry until it is first used, and then gives its place to the list."""

    def __init__(self, entry: dict[str, Any], key: str, read_list: Callable[[int], str]) -> None:
        self._entry, self._key, self._number, self._read_list = entry, key, entry[key], read_list

    @cached_property
    def _members(self) -> list[Any]:
        members: list[Any] = json.loads(self._read_list(self._number))
        self._entry[self._key] = members
        return members

    def __len__(self) -> int:
        return len(self._members)

    def __iter__(self) -> Iterator[Any]:
        return iter(self._members)

    def __getitem__(self, at: Any) -> Any:
        return self._members[at]


def read_outline(outline: str, read_list: Callable[[int], str]) -> Bundle:
    """The outline has a number in place of each long list, for which `read_list` gives the JSON."""
    bundle = json.loads(outline)
    for entry in bundle["entries"]:
        if (key := LONG_LISTS.get(entry["kind"])) and isinstance(entry[key], int):
            entry[key] = _Unread(entry, key, read_list)
    return cast(Bundle, bundle)
