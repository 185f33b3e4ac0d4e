"""What the browser's worker calls. It is in the snapshot that Python starts from, so none of it is compiled there."""

import random
import sys
from collections.abc import Callable
from typing import NoReturn

from rulebinder_core.api import call
from rulebinder_core.outlines import read_outline


def begin() -> None:
    """A snapshot holds this generator's state, which would be the same on every visit."""
    random.seed()


def load(outline: str, read_list: Callable[[int], str]) -> str:
    return call(outline, None, lambda text: {"do": "load", "bundle": read_outline(text, read_list)})


def library_path() -> str:
    return next(path for path in sys.path if path.endswith(".zip"))


class _NeedsLibrary(BaseException):
    """No ImportError, which some modules catch and work around."""

    def find_spec(self, *_: object) -> NoReturn:
        raise self


def without_library(handle: Callable[..., str], *arguments: object) -> str | None:
    """None if it takes a module that the snapshot lacks, as even reporting a crash does."""
    sys.meta_path.insert(2, finder := _NeedsLibrary())
    try:
        return handle(*arguments)
    except BaseException:
        return None
    finally:
        sys.meta_path.remove(finder)
