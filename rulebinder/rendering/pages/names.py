"""Finds the names that a game links wherever they are mentioned, in one pass over a text."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from rulebinder.rendering.addresses import Target
from rulebinder_core.bundle.game import Entry

# In a script without spaces each character counts as a word. A hyphen joins, so "half-orc" does not mention "orc".
_UNSPACED = "\u0e00-\u0eff\u3040-\u30ff\u3400-\u9fff"
_LETTERS = rf"(?:[^\W_{_UNSPACED}]|[\u0300-\u036f\u0900-\u0963])++"
_WORD = re.compile(rf"{_LETTERS}(?:-{_LETTERS})*+|\S")
_QUALIFIER = re.compile(r" \([^()]*\)$")
_LAST_WORD = re.compile(r"(\w+),? ?$")
_RUNS_ON = re.compile(r"[\w,][ \n]\(?$")
WORD_LIMIT = 12
_PLURALS = (("s|x|z|ch|sh|o", r"\g<0>es"), ("(?<=[^aeiou])y", "ies"), ("fe?", "ves"), ("man", "men"), ("", "s"))


class Named(NamedTuple):
    target: Target
    group: str
    """The entry whose `link` asked for it."""


class Mention(NamedTuple):
    start: int
    end: int
    meanings: list[Named]


@dataclass
class _Branch:
    """The names that begin with the same words."""

    after: dict[str, "_Branch"] = field(default_factory=dict)
    meanings: list[Named] = field(default_factory=list)


class Names:
    """One game's, in one edition: a secret is not among the players' targets."""

    def __init__(self, targets: Mapping[str, Target]) -> None:
        self._root = _Branch()
        linked = list(_linked(targets))
        spelt = [(words, named) for named in linked if (words := _words_of(named.target.name))]
        for words, named in spelt:
            self._branch(words).meanings.append(named)
        for words, named in spelt:
            for plural in _plurals(words):
                self._branch(plural).meanings.append(named)
        self.is_empty = not spelt
        asked = {named.group: targets[named.group].entry["link"] for named in linked}
        habit = self._set_off_by_habit(targets) if "yes" in asked.values() else set()
        shown = ((named.group, named.target.id, named.target.item or named.target.entry) for named in linked)
        self.context = asked, habit, [(group, id, each["name"], each.get("aliases")) for group, id, each in shown]
        """Equal wherever the same mentions would be found."""
        self.marked = {key for key, how in asked.items() if how == "marked" or (how == "yes" and key in habit)}
        """The groups whose names are taken for ordinary words unless they are set off."""

    def find(self, prose: str) -> Iterator[Mention]:
        """Whole words, and of two names that begin alike the longer."""
        found = list(_WORD.finditer(prose))
        words = [_folded(each[0]) for each in found]
        at = 0
        while at < len(words):
            branch, end, longest = self._root, at, None
            while end < len(words) and (further := branch.after.get(words[end])):
                branch, end = further, end + 1
                longest = (end, branch.meanings) if branch.meanings else longest
            if longest:
                yield Mention(found[at].start(), found[longest[0] - 1].end(), longest[1])
            at = longest[0] if longest else at + 1

    def _branch(self, words: list[str]) -> _Branch:
        branch = self._root
        for word in words:
            branch = branch.after.setdefault(word, _Branch())
        return branch

    def _set_off_by_habit(self, targets: Mapping[str, Target]) -> set[str]:
        """A book that writes "*fly*" or "casts Fly" for its spells does not mean one by "birds fly"."""
        set_off: defaultdict[str, set[str]] = defaultdict(set)
        plain: defaultdict[str, set[str]] = defaultdict(set)
        for source in targets.values():
            text = (source.item or source.entry)["text"]
            for start, end, meanings in self.find(text):
                before, after = text[max(0, start - 2) : start], text[end : end + 2]
                is_italic = before[-1:] in ("*", "_") and after[:1] == before[-1:] and before != before[-1] * 2
                is_set_off = is_italic or has_own_capital(text, start, end)
                for target, group in meanings if is_set_off or text[start].islower() else ():
                    if target is not source:
                        (set_off if is_set_off else plain)[group].add(target.id)
        return {group for group, names in set_off.items() if len(names) >= len(plain[group])}


def has_own_capital(prose: str, start: int, end: int) -> bool:
    """One that it owes neither to the start of a sentence nor to a longer name, as "Light" does in "Light Armour"."""
    before = prose[max(0, start - 40) : start]
    if (
        not prose[start].isupper()
        or not _RUNS_ON.search(before)
        or prose[end : end + 2].removeprefix(" ")[:1].isupper()
    ):
        return False
    last = _LAST_WORD.search(before)
    return not (last and last[1].istitle() and "," not in last[0] and _RUNS_ON.search(before[: last.start()]))


def _linked(targets: Mapping[str, Target]) -> Iterator[Named]:
    """A catalogue stands for its items, a heading for the entries under it, and any other entry for itself."""
    inside: defaultdict[str, list[Target]] = defaultdict(list)
    entries: list[Entry] = []
    for target in targets.values():
        inside[target.entry["id"] if target.item else target.entry.get("under", "")].append(target)
        entries += [] if target.item else [target.entry]
    for entry in entries:
        if "link" in entry:
            yield from (Named(target, entry["id"]) for target in inside[entry["id"]] or [targets[entry["id"]]])


def _folded(word: str) -> str:
    return word.casefold().replace("’", "'")


def _words_of(name: str) -> list[str]:
    """None for a name that is only a number or a letter, which would turn up everywhere."""
    bare = _QUALIFIER.sub("", name).rstrip(".:")
    words = [_folded(word) for word in _WORD.findall(bare)]
    is_name = any(map(str.isalpha, bare)) and (len(bare) > 1 or bare.lower() == bare.upper())
    return words if is_name and len(words) <= WORD_LIMIT else []


def _plurals(words: list[str]) -> Iterator[list[str]]:
    """ "Potions of healing" as well as "healing potions"."""
    at = words.index("of", 1) - 1 if "of" in words[1:] else len(words) - 1
    for ending, plural in _PLURALS:
        word, changed = re.subn(f"(?:{ending})$", plural, words[at], count=1)
        if changed:
            yield [*words[:at], word, *words[at + 1 :]]
