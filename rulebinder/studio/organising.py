"""Adds, moves and takes away entries and chapters."""

import re
from collections import Counter
from collections.abc import Mapping
from pathlib import Path

from rulebinder.exchange.drafts import Body, Data, filled, keys_of
from rulebinder.exchange.naming import id_for, unused
from rulebinder.exchange.writing.editing import said_by
from rulebinder.exchange.writing.yaml_text import as_typed
from rulebinder.loading.games.amending import VERBS
from rulebinder.loading.games.chapters import same_chapter
from rulebinder.loading.games.nesting import former_ids, named_parent
from rulebinder.loading.games.sources import shown_path
from rulebinder.loading.kinds import KINDS
from rulebinder.loading.shapes import ids
from rulebinder.loading.yaml_files.tree import Keyed, keyed_under, without
from rulebinder.problems import refusal
from rulebinder.studio.draft import Draft
from rulebinder.studio.outline import Games
from rulebinder.studio.requests import OutlineChapter, OutlineEntry
from rulebinder_core.language.functions import FUNCTIONS

_OWN_CHAPTERS = [kind.chapter for kind in KINDS if kind.chapter]


class Book:
    """One game, and the edits to it."""

    def __init__(self, game: str) -> None:
        games = Games()
        if game not in games.lineages:
            raise refusal(f"there is no game `{game}`", "choose another")
        self.games, self.game, self.outline, self.draft = games, games.lineages[game], games.outline(game), Draft()
        self.chapters = self.outline["chapters"]

    def find(self, key: str) -> tuple[OutlineChapter, OutlineEntry]:
        for chapter in self.chapters:
            for entry in chapter["entries"]:
                if entry["id"] == key:
                    return chapter, entry
        raise refusal(f"there is no entry `{key}`", "it may have been renamed or deleted")

    def free_id(self, name: str, own: str = "") -> str:
        """An id must also be a name that a formula can spell, and not one of dice."""
        key = id_for(name, "entry")
        if key[0].isdigit() or re.fullmatch(r"d[0-9]+", key) or ids.is_windows_device(key) or key in FUNCTIONS:
            key = f"the-{key}"
        return unused(key, self._taken(own))

    def add(self, chapter: str, start: str, name: str) -> str:
        """Gives the id of the entry to show."""
        taken = self._taken()
        for key in [key for entries in said_by(start).values() for key in keys_of(entries) if key in taken]:
            # With no hyphen before its number, an id is spelt the same in a formula.
            number = next(number for number in range(2, len(taken) + 3) if f"{key}{number}" not in taken)
            start = re.sub(rf"(?i)(?<![\w-]){key.replace('-', '[-_]')}(?![\w-])", rf"\g<0>{number}", start)
        new = [(section, *pair) for section, entries in said_by(start).items() for pair in keys_of(entries).items()]
        if name:
            key = self.free_id(name)
            new[-1] = new[-1][0], key, filled(name=name * (name != ids.prettified(key))) | keys_of(new[-1][2])
        home = self._chapter(chapter)
        for section, key, body in new:
            self.draft.put(self._file_for(home), [section, key], body)
        self._list({home["name"]: [*self._own(home), *(key for _, key, _ in new)]})
        shown = [key for section, key, _ in new if section in ("mechanics", "generators", "builders")]
        return (shown if shown and not name else [key for _, key, _ in new])[-1]

    def delete(self, key: str) -> None:
        chapter, entry = self.find(key)
        section, parent = entry["section"], named_parent(self.game.entries[key].node)
        if self.game.base and key in self.game.base.entries:
            self.draft.put(self._own_file(chapter, entry), [section, key], {"remove": "yes"})
            return
        is_last = len(keyed_under(self.draft.tree(entry["file"]), section)) == 1
        self.draft.put(entry["file"], [section] if is_last else [section, key], None)
        for other, written in self.game.source.entries.items():
            if named_parent(written.node) == key:
                self.draft.put(written.id.file, [written.kind.key, other, "under"], parent and str(parent))
        self._list({chapter["name"]: [other for other in self._own(chapter) if other != key]})

    def adopt(self, key: str) -> None:
        """Copies an inherited entry into the house rules, where it can be changed."""
        chapter, entry = self.find(key)
        written = self.game.entries[key]
        node = without(written.node, *VERBS, "reason")
        keys = (
            keys_of(as_typed(node)) if isinstance(node, Keyed) else {written.kind.shape.shorthand or "": as_typed(node)}
        )
        self.draft.put(self._own_file(chapter, entry), [entry["section"], key], {"replace": "yes", **keys})

    def move(self, key: str, to: str | int) -> None:
        chapter, entry = self.find(key)
        order = self._own(chapter)
        if key not in order:
            raise refusal("an inherited entry keeps its place")
        if isinstance(to, str):
            home, inside = self._chapter(to), _with_inner(chapter, entry)
            if entry["depth"]:
                self.draft.put(entry["file"], [entry["section"], key, "under"], None)
            left = [other for other in order if other not in inside]
            self._list(
                {chapter["name"]: left, home["name"]: [*(left if home is chapter else self._own(home)), *inside]}
            )
            return
        parents = {other: named_parent(self.game.entries[other].node) for other in order}
        siblings = [other for other in order if parents[other] == parents[key]]
        if 0 <= (place := siblings.index(key) + to) < len(siblings):
            swap = {key: siblings[place], siblings[place]: key}
            self._list({chapter["name"]: [swap.get(other, other) for other in order]})

    def add_chapter(self, name: str) -> None:
        self._list({self._chapter(name)["name"]: self._own(self._chapter(name))})

    def change_chapter(self, name: str, to: str | int | None) -> None:
        chapter = self._chapter(name)
        if to is None and chapter["entries"]:
            raise refusal("this chapter still has entries", "move or delete them first")
        if isinstance(to, str) and same_chapter(to) in {
            same_chapter(each["name"]) for each in self.chapters if each is not chapter
        }:
            raise refusal(f"there is a chapter `{to}` already", "choose another name")
        if isinstance(to, str) and len(self._own(chapter)) < len(chapter["entries"]):
            raise refusal("an inherited chapter keeps its name")
        self._list({chapter["name"]: self._own(chapter)}, whole=True)
        pairs = [*keyed_under(self.draft.tree(self.outline["file"]), "contents").items()]
        at = [same_chapter(key) for key, _ in pairs].index(same_chapter(name))
        _, listed = pairs.pop(at)
        new: list[tuple[str, Data]] = [*pairs]
        if to is not None:
            new.insert(*((at, (to, listed)) if isinstance(to, str) else (max(0, at + to), (chapter["name"], listed))))
        self.draft.put(self.outline["file"], ["contents"], dict(new) or None)

    def _taken(self, own: str = "") -> set[str]:
        game = self.game
        former = [old for key, written in game.entries.items() if key != own for old in former_ids(written.node)]
        options = game.settings.get_value("options") or ()
        return {ids.folded(str(key)) for key in (*game.entries, *game.removed, *former, *options) if key != own}

    def _chapter(self, name: str) -> OutlineChapter:
        """One that is not there is added."""
        if not (found := [each for each in self.chapters if same_chapter(each["name"]) == same_chapter(name)]):
            found = [{"name": name, "address": "", "entries": []}]
            ends_by_kind = bool(self.chapters) and self.chapters[-1]["name"] in _OWN_CHAPTERS
            self.chapters.insert(len(self.chapters) - ends_by_kind, found[0])
        return found[0]

    def _own(self, chapter: OutlineChapter) -> list[str]:
        inherited = self.game.base.entries if self.game.base else {}
        return [entry["id"] for entry in chapter["entries"] if entry["id"] not in inherited]

    def _own_file(self, chapter: OutlineChapter, entry: OutlineEntry) -> str:
        return self._file_for(chapter) if entry["inherited"] else entry["file"]

    def _file_for(self, chapter: OutlineChapter) -> str:
        if used := Counter(entry["file"] for entry in chapter["entries"] if not entry["inherited"]):
            return used.most_common(1)[0][0]
        stem = id_for(chapter["name"], "chapter")
        stem = f"{stem}-rules" if stem == "game" or ids.is_windows_device(stem) else stem
        return shown_path(self.game.source.folder / Path(f"{stem}.yaml"))

    def _list(self, changed: Mapping[str, list[str]], whole: bool = False) -> None:
        """Listed chapters come first, so each before those that change is named in `contents` too."""
        written = keyed_under(self.draft.tree(self.outline["file"]), "contents")
        own: dict[str, tuple[str, Data]] = {same_chapter(name): (name, value) for name, value in written.items()}
        names = [chapter["name"] for chapter in self.chapters]
        last = len(names) if whole else max(at for at, name in enumerate(names) if name in changed)
        contents: Body = {}
        for at, name in enumerate(names):
            key, listed = own.get(same_chapter(name), (name, []))
            if name in changed:
                listed = {**listed, "entries": changed[name]} if isinstance(listed, Mapping) else changed[name]
            if at <= last or same_chapter(name) in own:
                contents[key] = listed
        self.draft.put(self.outline["file"], ["contents"], contents)


def _with_inner(chapter: OutlineChapter, entry: OutlineEntry) -> list[str]:
    after = chapter["entries"][chapter["entries"].index(entry) + 1 :]
    end = next((at for at, other in enumerate(after) if other["depth"] <= entry["depth"]), len(after))
    return [each["id"] for each in (entry, *after[:end]) if not each["inherited"]]
