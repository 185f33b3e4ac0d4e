"""Gives fields from the lines in italics under many names: `3rd-level evocation`, `Large beast, unaligned`.

The lines stay in the text as printed. Their parts are found by comparing them, and no word decides a shape.
"""

import re
from collections import Counter
from collections.abc import Sequence

_REMARK = re.compile(r" ?\([^()]*\)")
_LAST_REMARK = re.compile(r"\(([^\W\d]++(?: [^\W\d]++)?)[^()]*+\)$")
_COUNTED = re.compile(
    r"(?<![0-9])(?P<n>[0-9]++(?:st|nd|rd|th|e|º|\.))[- ](?P<label>[^\W\d]+)"
    r"|(?<![^\W\d])(?P<before>[^\W\d]++) (?P<m>[0-9]+)\b",
    re.IGNORECASE,
)
_NAMES = {
    "Size": {"tiny", "small", "medium", "large", "huge", "gargantuan", "colossal"},
    "Rarity": {"common", "uncommon", "rare", "legendary", "unique"},
    "Alignment": {"lawful", "chaotic", "neutral", "good", "evil", "unaligned", "alignment"},
}
"""A book prints no label for these parts, so everyday words suggest one."""
_JOINS = " ,-–—|•·"
_SPARE_NAMES = ("Type", "Kind", "Sort")


def are_alike(taglines: Sequence[str], most_new: float = 0.5) -> bool:
    """Whether they classify things, as mottoes do not: few of their words are new."""
    words = [word for line in taglines for word in re.findall(r"\w+", _REMARK.sub("", line).casefold())]
    return bool(words) and len(set(words)) / most_new <= len(words) <= len(taglines) * 8


def fields_of(taglines: Sequence[str]) -> list[dict[str, str]]:
    """For each line, which may be empty, its values by label."""
    given = [line for line in taglines if line]
    if len(given) < 3 or len(given) * 2 < len(taglines) or not are_alike(given, 0.67):
        return [{} for _ in taglines]
    bare = [_REMARK.sub("", line).rstrip(".") for line in taglines]
    columns: dict[str, list[str]] = {}
    bare = _without_counts(bare, columns)
    width = Counter(line.count(",") for line in bare if line).most_common(1)[0][0] + 1 if any(bare) else 0
    split = [[*line.split(",", width - 1), *[""] * width] for line in bare]
    parts = [[pieces[index].strip() for pieces in split] for index in range(min(width, len(_SPARE_NAMES)))]
    for cells in [*_by_first_word(parts[0]), *parts[1:]] if parts else ():
        names = [name for name in _NAMES if _are_named(name, cells)]
        if any(cells) and (label := next((name for name in (*names, *_SPARE_NAMES) if name not in columns), "")):
            columns[label] = _in_one_case(cells)
    remarks = [found[1].casefold() if (found := _LAST_REMARK.search(line)) else "" for line in taglines]
    for remark, count in Counter(filter(None, remarks)).most_common(1):
        if count >= 3 and count * 20 >= len(given):
            columns.setdefault(remark.capitalize(), ["yes" if each == remark else "" for each in remarks])
    return [{label: cells[index] for label, cells in columns.items() if cells[index]} for index in range(len(bare))]


def _without_counts(lines: list[str], columns: dict[str, list[str]]) -> list[str]:
    """In a line with no number, the word that the others lack stands for it: `Evocation cantrip`."""
    found = [_COUNTED.search(line) for line in lines]
    labels = [(each["label"] or each["before"]).capitalize() if each else "" for each in found]
    label, count = next(iter(Counter(filter(None, labels)).most_common(1)), ("", 0))
    if count * 2 < sum(map(bool, lines)) or not label:
        return lines
    counted = [each if own == label else None for each, own in zip(found, labels, strict=True)]
    rests = [
        line.replace(each[0], "").strip(_JOINS) if each else line for line, each in zip(lines, counted, strict=True)
    ]
    known = {word.casefold() for rest, each in zip(rests, counted, strict=True) if each for word in rest.split()}
    columns[label] = [each["n"] or each["m"] if each else "" for each in counted]
    strange = [
        [] if each else [w for w in rest.split() if w.casefold() not in known]
        for rest, each in zip(rests, counted, strict=True)
    ]
    uses = Counter(word.casefold() for words in strange for word in words)
    for index, words in enumerate(strange):
        if words:
            word = max(reversed(words), key=lambda word: uses[word.casefold()])
            columns[label][index] = word.casefold().strip(",")
            rests[index] = rests[index].replace(word, "").strip(" ,")
    return rests


def _by_first_word(cells: list[str]) -> list[list[str]]:
    """Two columns, if the first word varies freely from the rest."""
    firsts, rests = ([cell.partition(" ")[index] for cell in cells] for index in (0, 2))
    pairs = {(first, rest) for first, rest in zip(firsts, rests, strict=True) if rest}
    is_free = len(pairs) > max(len({pair[index] for pair in pairs}) for index in (0, 1))
    are_long = sum(map(bool, rests)) * 10 >= sum(map(bool, cells)) * 9
    return [firsts, rests] if are_long and (is_free or _are_named("Size", firsts)) else [cells]


def _are_named(name: str, cells: list[str]) -> bool:
    fitting = sum(not _NAMES[name].isdisjoint(cell.casefold().split()) for cell in cells)
    return fitting * 3 >= sum(map(bool, cells)) * 2


def _in_one_case(cells: list[str]) -> list[str]:
    """A word has a capital only where it happens to come first."""
    spellings = {cell.casefold(): cell for cell, _ in reversed(Counter(cells).most_common())}
    return [spellings[cell.casefold()] for cell in cells]
