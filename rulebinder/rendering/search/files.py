"""The index as files, so that a search fetches little and builds nothing, however large the site.

- `index.json` has every record's name and address, and the records in whose name or alias each word stands.
  It is enough for a first result.
- `words-*.json` lists the words of the full text, and `uses-*.json` the records that use a run of those words.
- `stems-*.json` lists the written forms of each stem. A site that is all in English has none.
- `text-*.json` has the text of a run of records, for excerpts.

Every file but the first is named for its content, so that parts of two builds are never read together.
A list of uses is a list of `4 * gap + strength`: the gap from the record before, and a strength from 0 to 3.
"""

import hashlib
import shutil
from array import array
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import NotRequired, TypeAlias, TypedDict, TypeVar

from rulebinder.rendering.json_text import compact, write_json
from rulebinder.rendering.search.record import SearchRecord, words

T = TypeVar("T")

_FILE_CHARACTERS = 60_000
_SHORT_TEXT_WORDS = 40

RecordText: TypeAlias = tuple[list[str], list[tuple[str, str]], list[str]]
"""A member of `text-*.json`: a record's lines, its facts (label, shown) and its tags."""


class IndexFile(TypedDict):
    """`index.json`. A record's number is its position in `name`, `anchor`, `kind` and `place`."""

    games: Mapping[str, str]
    places: list[tuple[str, str, str]]
    kinds: list[str]
    kindLabels: list[str]
    kindWeights: list[float]
    name: list[str]
    anchor: list[str]
    kind: list[int]
    place: list[int]
    rolls: list[int]
    aliases: dict[int, list[str]]
    formerly: dict[int, list[str]]
    copies: dict[int, list[int]]
    nameWords: list[str]
    nameUses: list[list[int]]
    wordsFile: str
    stemsFile: NotRequired[str]
    usesFiles: list[tuple[int, str]]
    textFiles: list[tuple[int, str]]


def write_files(
    records: Sequence[SearchRecord],
    game_names: Mapping[str, str],
    folder: Path,
    stems: Mapping[str, list[str]] | None = None,
) -> None:
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    places = _numbered(place for record in records for place in record.places)
    # A deck is of the kind `table`, under a label of its own.
    kinds = _numbered((record.kind, record.label, record.weight) for record in records)
    in_names, in_text = _uses(map(_name_strengths, records)), _uses(map(_text_strengths, records))
    texts: Iterable[RecordText] = ((record.lines, record.facts, list(record.tags)) for record in records)
    index: IndexFile = {
        "games": game_names,
        "places": list(places),
        "kinds": [kind for kind, _, _ in kinds],
        "kindLabels": [label or kind for kind, label, _ in kinds],
        "kindWeights": [weight for _, _, weight in kinds],
        "name": [record.name for record in records],
        "anchor": [record.anchor for record in records],
        "kind": [kinds[record.kind, record.label, record.weight] for record in records],
        "place": [places[record.places[0]] for record in records],
        "rolls": [n for n, record in enumerate(records) if record.rolls],
        "aliases": {n: list(record.aliases) for n, record in enumerate(records) if record.aliases},
        "formerly": {n: list(record.formerly) for n, record in enumerate(records) if record.formerly},
        "copies": {n: [places[at] for at in each.places[1:]] for n, each in enumerate(records) if each.places[1:]},
        "nameWords": list(in_names),
        "nameUses": [uses.tolist() for uses in in_names.values()],
        "wordsFile": _write_part(folder, "words", compact(list(in_text))),
        "usesFiles": _write_runs(folder, "uses", (uses.tolist() for uses in in_text.values())),
        "textFiles": _write_runs(folder, "text", texts),
    }
    if stems:
        index["stemsFile"] = _write_part(folder, "stems", compact(stems))
    write_json(folder / "index.json", index)


def _numbered(values: Iterable[T]) -> dict[T, int]:
    return {value: number for number, value in enumerate(dict.fromkeys(values))}


def _name_strengths(record: SearchRecord) -> dict[str, int]:
    """A word counts for more the more of the name it is."""
    strengths: dict[str, int] = {}
    for name in (record.name, *record.aliases):
        name_words = words(name)
        for word in name_words:
            strengths[word] = max(strengths.get(word, 0), 4 - len(name_words))
    return strengths


def _text_strengths(record: SearchRecord) -> dict[str, int]:
    """A tag counts most; then a word that is repeated, or that stands in a short text."""
    facts = [label if shown.lower() == "yes" else shown for label, shown in record.facts]
    catalogue = [record.places[0].title] if record.kind == "item" else record.within
    counts = Counter(words(" ".join([*record.lines, *facts, *catalogue])))
    short = counts.total() <= _SHORT_TEXT_WORDS
    strengths = {word: min(2, (count > 1) + (count > 3) + short) for word, count in counts.items()}
    return strengths | dict.fromkeys(words(" ".join(record.tags)), 3)


def _uses(strengths: Iterable[Mapping[str, int]]) -> "dict[str, array[int]]":
    """Which records use each word, with the words in order."""
    uses: defaultdict[str, array[int]] = defaultdict(lambda: array("I"))
    last: dict[str, int] = {}
    for number, of_record in enumerate(strengths):
        for word, strength in of_record.items():
            uses[word].append(4 * (number - last.get(word, 0)) + strength)
            last[word] = number
    return {word: uses[word] for word in sorted(uses)}


def _write_runs(folder: Path, stem: str, members: Iterable[object]) -> list[tuple[int, str]]:
    """One long list, as files of about equal size. Gives the position of each file's first member, and its name."""
    runs: dict[int, list[str]] = {}
    size = _FILE_CHARACTERS
    for position, text in enumerate(map(compact, members)):
        if size >= _FILE_CHARACTERS:
            run, size = runs.setdefault(position, []), 0
        run.append(text)
        size += len(text)
    return [(first, _write_part(folder, stem, f"[{','.join(run)}]")) for first, run in runs.items()]


def _write_part(folder: Path, stem: str, text: str) -> str:
    content = text.encode()
    name = f"{stem}-{hashlib.sha256(content).hexdigest()[:12]}.json"
    (folder / name).write_bytes(content)
    return name
