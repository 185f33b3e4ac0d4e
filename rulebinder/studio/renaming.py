"""Gives an entry or an item a new name and id, and changes all that refers to it.

A mark in a text is plain to see. A formula or a key may use the same word for something else, so there the loader is
asked: the id is changed, and each place at which it then finds a fault is one that meant this entry.
"""

import re
from collections.abc import Iterator
from pathlib import Path

import yaml

from rulebinder.exchange.naming import id_for, unused
from rulebinder.exchange.writing.editing import said_by
from rulebinder.exchange.writing.trial import gist, try_out
from rulebinder.loading.games.nesting import former_ids
from rulebinder.loading.games.sources import DATA_FOLDER, RESERVED_GAME_IDS, is_yaml, shown_path
from rulebinder.loading.shapes import ids
from rulebinder.loading.yaml_files.events import events, is_text
from rulebinder.loading.yaml_files.tree import Keyed, Node, is_blank
from rulebinder.problems import Problem, Problems, refusal
from rulebinder.studio.organising import Book
from rulebinder.studio.values import node_at

UNNAMED_GAME = "my-game"
_ROUNDS = 8
_MARK = re.compile(r"\[\[(\s*(?:roll|value|chance|odds)\s*:)?((?:[^][|\n]|\[[^][\n]*\])+)", re.IGNORECASE)
_PROSE = ("name", "text", "note", "label", "help", "reason", "say", "offer", "heading", "columns", "aliases", "unit")


def rename_game(book: Book, name: str) -> str:
    """Saved characters name a game by its id, so that follows the name only from the one that a blank game has."""
    draft, source = book.draft, book.game.source
    draft.put(book.outline["file"], ["name"], name)
    if said_by(draft.text("mkdocs.yml")).get("site_name") == book.outline["name"]:
        draft.put("mkdocs.yml", ["site_name"], name)
    key = unused(id_for(name, "game"), {*book.games.lineages, *RESERVED_GAME_IDS})
    if source.id != UNNAMED_GAME or len(book.games.lineages) > 1 or ids.id_fault(key):
        return source.id
    for file in (path for path in source.folder.rglob("*") if path.is_file()):
        draft.moved[shown_path(file)] = f"{DATA_FOLDER}/{key}/{file.relative_to(source.folder).as_posix()}"
    return key


def rename(book: Book, reference: str, name: str) -> str:
    """`reference` is an entry's id, or `catalogue.item`. Gives the new one."""
    owner, _, item = reference.partition(".")
    _, entry = book.find(owner)
    if entry["inherited"]:
        raise refusal("this entry is inherited", "change it in your house rules first")
    written, old, file = book.game.source.entries[owner], item or owner, entry["file"]
    place = [entry["section"], owner, "items"] if item else [entry["section"]]
    if book.game.base and owner in book.game.base.entries:
        new = old
    elif item:
        others = [each for key, node in written.items.items() if key != item for each in (key, *former_ids(node))]
        new = unused(id_for(name, "item"), set(map(ids.folded, others)))
    else:
        new = book.free_id(name, owner)
    if (node := node_at(book.draft.sound_tree(file), [*place, old])) is None:
        raise refusal(f"there is no `{reference}`", "it may have been renamed or deleted")
    former = [str(key) for key in dict.fromkeys([*former_ids(node), old]) if key != new]
    keys = _spelt_out(node, "text" if item else written.kind.shape.shorthand)
    named = keys | {"name": name} if "name" in keys else {"name": name} | keys
    if name == ids.prettified(new):
        del named["name"]
    named.pop("formerly", None)
    book.draft.put(file, [*place, old], named)
    if new != old:
        siblings = node_at(book.draft.tree(file), place)
        assert isinstance(siblings, Keyed)
        book.draft.put(file, place, {new if key == old else key: value for key, value in siblings.items()})
        _Renaming(book, f"{owner}." * bool(item), old, new).follow([*place, new], file, former)
    elif former:
        book.draft.put(file, [*place, new, "formerly"], former)
    return f"{owner}.{new}" if item else new


def _spelt_out(node: Node, shorthand: str | None) -> dict[str, "Node | str"]:
    return {**node} if isinstance(node, Keyed) else {} if is_blank(node) else {shorthand or "text": node}  # type: ignore[dict-item]


class _Renaming:
    def __init__(self, book: Book, prefix: str, old: str, new: str) -> None:
        self.book, self.draft, self.prefix, self.old, self.new = book, book.draft, prefix, old, new
        lineages, game = book.games.lineages, book.game
        self.heirs = [key for key, other in lineages.items() if any(each is game for each in other.ancestry())]
        self.files = {shown_path(path): path.parts[1] for path in Path(DATA_FOLDER).glob("*/**/*") if is_yaml(path)}
        self.word = re.compile(rf"(?<![\w-]){re.escape(old)}(?![\w-])|\b{re.escape(old.replace('-', '_'))}\b")

    def follow(self, path: list[str], file: str, former: list[str]) -> None:
        before = {gist(each).replace(self.old, self.new) for each in try_out(Path(), "", {})}
        for name, game in self.files.items():
            if self.word.search(text := self.draft.text(name)):
                self.draft.texts[name] = _MARK.sub(lambda mark, game=game: self._in_mark(mark, game), text)  # type: ignore[misc]
        for _ in range(_ROUNDS):
            lines = {(each.file, each.line) for each in self._new_faults(before) if each.file in self.files}
            if not [name for name in {name for name, _ in lines} if self._mend(name, lines)]:
                break
        self.draft.put(file, [*path, "formerly"], former)
        if left := self._new_faults(before):
            raise Problems([Problem("", 0, "it was not renamed, because the game would then have a fault"), left[0]])

    def _new_faults(self, before: set[str]) -> list[Problem]:
        files = {name.removeprefix(f"{DATA_FOLDER}/"): content for name, content in self.draft.files().items()}
        found = try_out(Path(), "", files)
        return [each for each in found if not each.warning and gist(each).replace(self.old, self.new) not in before]

    def _in_mark(self, mark: re.Match[str], game: str) -> str:
        """Only where the mark starts with it. Inside a formula, the loader will say."""
        games = "|".join(f"{re.escape(heir)}/" for heir in self.heirs) + "|" * (game in self.heirs)
        ending = r"\s" if mark[1] and "odds" in mark[1].lower() else r"\s*\\?$|\.[\w-]+\s*\\?$"
        start = rf"^(\s*(?:{games}){re.escape(self.prefix)}){re.escape(self.old)}(?={ending}|$)"
        is_formula = mark[1] and "roll" not in mark[1].lower() and "odds" not in mark[1].lower()
        return (
            mark[0] if is_formula else f"[[{mark[1] or ''}{re.sub(start, lambda found: found[1] + self.new, mark[2])}"
        )

    def _mend(self, file: str, lines: set[tuple[str, int]]) -> bool:
        text = old = self.draft.text(file)
        for start, end, line, last, is_prose in reversed([*_texts(text)]):
            if any((file, number) in lines for number in range(line, last + 1)):
                text = text[:start] + self._in_text(text[start:end], is_prose) + text[end:]
        self.draft.texts[file] = text
        return text != old

    def _in_text(self, typed: str, is_prose: bool) -> str:
        if is_prose or "[[" in typed:
            return _MARK.sub(lambda mark: f"[[{mark[1]}{self._in_formula(mark[2])}" if mark[1] else mark[0], typed)
        # Among ids a hyphen joins words, and in a formula it takes away.
        if re.fullmatch(r"[\w/-]+(?:, *[\w/-]+)*", typed.strip("\"'")) and self.old in typed:
            return re.sub(rf"(?<![\w-]){re.escape(self.old)}(?![\w-])", self.new, typed)
        return self._in_formula(typed)

    def _in_formula(self, formula: str) -> str:
        def spelt(found: re.Match[str]) -> str:
            before, after = formula[: found.start()], formula[found.end() :]
            if re.match(r"\s*=(?!=)", after) or (before.endswith(".") and not self.prefix):
                return found[0]
            is_quoted = before[-1:] in ('"', "'") and before[-1:] == after[:1]
            return self.new if is_quoted or "-" in found[0] else self.new.replace("-", "_")

        return self.word.sub(spelt, formula)


def _texts(text: str) -> Iterator[tuple[int, int, int, int, bool]]:
    """Each key and value: where it starts and ends, its first and last lines, and whether it is there to be read."""
    # For each open mapping or list: how many members it has had, its last key, and whether it is a mapping.
    open_: list[tuple[int, str, bool]] = [(0, "", False)]
    for event in events(text) if _is_readable(text) else ():
        if isinstance(event, yaml.CollectionEndEvent):
            open_.pop()
        elif hasattr(event, "anchor"):
            count, key, is_mapping = open_[-1]
            is_key = is_mapping and count % 2 == 0
            open_[-1] = count + 1, getattr(event, "value", "") if is_key else key, is_mapping
            if isinstance(event, yaml.CollectionStartEvent):
                open_.append((0, key, isinstance(event, yaml.MappingStartEvent)))
            elif is_text(event):
                start, end = event.start_mark, event.end_mark
                yield start.index, end.index, start.line + 1, end.line + bool(end.column), not is_key and key in _PROSE


def _is_readable(text: str) -> bool:
    try:
        return any([*events(text)])
    except yaml.YAMLError:
        return False
