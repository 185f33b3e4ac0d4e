"""Makes ids from names, and tells apart the entries of one file that share a name."""

import hashlib
import re
from collections import Counter
from collections.abc import Container, Iterable, Iterator
from itertools import chain, count
from pathlib import Path

from rulebinder.exchange import dice
from rulebinder.exchange.drafts import Draft
from rulebinder.exchange.spelling import spelt_out
from rulebinder.exchange.text import clean, one_line
from rulebinder.loading.shapes import ids

_LONGEST = 60


def source_name(path: Path) -> str:
    """What stays the same when a file is moved, downloaded again as `gear (1).csv`, or saved in another format."""
    return one_line(clean(re.sub(r" ?\([0-9]+\)$", "", path.stem)))


def id_for(name: str, noun: str) -> str:
    """A name in another script is spelt out, so that its id stays the same when rows are reordered."""
    slug = ids.slug(name)
    if len(slug) > _LONGEST:
        slug = slug[: _LONGEST + 1].rpartition("-")[0] or slug[:_LONGEST]
    return spelt_out(name, slug or f"{noun}-{hashlib.sha256(name.encode()).hexdigest()[:6]}")


def unused(wanted: str, taken: Container[str]) -> str:
    return next(key for key in _numbered(wanted) if key not in taken)


def all_different(wanted: Iterable[str]) -> Iterator[str]:
    """Each as `unused` would give it after those before, without counting up from 2 for each of a thousand alike."""
    taken: set[str] = set()
    untried: dict[str, Iterator[str]] = {}
    for each in wanted:
        taken.add(key := next(key for key in untried.setdefault(each, _numbered(each)) if key not in taken))
        yield key


def _numbered(key: str) -> Iterator[str]:
    return chain([key], (f"{key}-{number}" for number in count(2)))


def name_drafts(drafts: list[Draft]) -> None:
    """Gives each the id that it would like. Four tables called Weather take the headings above them."""
    for draft in drafts:
        draft.id = draft.id and id_for(draft.id, "entry")
    unnamed = [draft for draft in drafts if not draft.id]
    places: dict[str, set[tuple[str, ...]]] = {}
    for draft in unnamed:
        # A section and its own table are in one place.
        home = draft.under if draft.under and draft.under.name == draft.name else draft
        places.setdefault(draft.name.casefold(), set()).add(tuple(home.within[-1:]))
    for draft in unnamed:
        noun, above = draft.kind, "".join(draft.within[-1:]).partition(" (")[0]
        if len(places[draft.name.casefold()]) > 1 and above and above != draft.name:
            draft.id, draft.name = id_for(f"{above} {draft.name}", noun), f"{draft.name} ({above})"
        else:
            draft.id = id_for(draft.name, noun)
        if ids.is_windows_device(draft.id) or draft.id.isdigit() or dice.totals_of(draft.id):
            draft.id = f"{draft.id}-{noun}"
    with_rule = {draft.id for draft in drafts if draft.kind == "rule"}
    taken: set[str] = set()
    seen = Counter[str]()
    for draft in drafts:
        wanted = f"{draft.id}-{draft.kind}" if draft.id in with_rule and draft.kind != "rule" else draft.id
        seen[wanted] += 1
        draft.id = unused(f"{wanted}-{seen[wanted]}" if seen[wanted] > 1 else wanted, taken)
        taken.add(draft.id)
