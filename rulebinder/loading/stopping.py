"""For a preview: loading stops part of the way, once its author has made it out of date."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from typing import TypeVar

Part = TypeVar("Part")

_is_wanted: ContextVar[Callable[[], bool]] = ContextVar("is_wanted", default=lambda: True)


class Unwanted(Exception):
    """Raised between two parts of the work, so that no cache is left half made."""


@contextmanager
def stopping_unless(is_wanted: Callable[[], bool]) -> Iterator[None]:
    before = _is_wanted.set(is_wanted)
    try:
        yield
    finally:
        _is_wanted.reset(before)


def while_wanted(parts: Iterable[Part]) -> Iterator[Part]:
    is_wanted = _is_wanted.get()
    for part in parts:
        if not is_wanted():
            raise Unwanted
        yield part
