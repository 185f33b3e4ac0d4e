"""Puts every entry into a chapter: where `contents` says, or else where its file or its subject suggests."""

import re
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import PurePosixPath

from rulebinder.loading.games.extending import Lineage
from rulebinder.loading.games.game_file import GameShape
from rulebinder.loading.games.nesting import find_parents, in_reading_order
from rulebinder.loading.games.sources import Written
from rulebinder.loading.scope import Scope
from rulebinder.loading.shapes import ids
from rulebinder.loading.yaml_files.tree import under
from rulebinder.problems import Located
from rulebinder_core.bundle.game import Chapter
from rulebinder_core.language.locales import current

_OTHER_PAGES = ("a-z", "changes", "book", "index")


@dataclass
class _Draft:
    name: str
    text: str = ""
    part: str = ""
    entries: list[str] = field(default_factory=list)
    is_prose: bool = False
    """It was written with a text and no entries, so being empty does not mean that it was all secret."""


def arrange(game: Lineage, settings: dict[str, GameShape], scope: Scope) -> tuple[list[Chapter], dict[str, str]]:
    """The chapters, and the entry that each nested one is in.

    A game's own chapters come first, then its base's. Chapters of one name are merged, the base's entries first.
    """
    parents: dict[str, str] = {**find_parents(scope)}
    generations = game.ancestry()
    placed: set[str] = set()
    listed = [_listed_chapters(settings[each.source.id], each is game, scope, placed) for each in generations]
    followers: dict[str, list[str]] = {}
    by_kind: dict[str, list[str]] = {}
    for each, drafts in zip(generations, listed, strict=True):
        for key, written in each.source.entries.items():
            if key in placed or key not in scope.kinds or (each.base and key in each.base.entries):
                continue
            placed.add(key)
            written_last = game.entries[key]
            if key not in parents and (subject := _subject(written_last, game, scope)):
                followers.setdefault(subject, []).append(key)
            elif written_last.kind.chapter and key not in parents:
                by_kind.setdefault(written_last.kind.chapter, []).append(key)
            else:
                name = _chapter_name(written.file)
                drafts.setdefault(same_chapter(name), _Draft(name)).entries.append(key)
    merged: dict[str, _Draft] = {}
    for drafts in listed:
        for key, draft in drafts.items():
            own = merged.setdefault(key, _Draft(draft.name))
            own.text = own.text or draft.text
            own.part = own.part or draft.part
            own.entries = draft.entries + own.entries
            own.is_prose |= draft.is_prose
    for name, keys in by_kind.items():
        merged.setdefault(same_chapter(name), _Draft(name)).entries += keys
    order = _by_part(listed, merged) if any(draft.part for draft in merged.values()) else list(merged.values())
    _nest(order, parents, followers, generations)
    _warn_of_strays(settings[game.source.id], merged, scope)
    return _finish([draft for draft in order if draft.entries or draft.is_prose]), parents


def _by_part(listed: list[dict[str, _Draft]], merged: dict[str, _Draft]) -> list[_Draft]:
    """In a book with parts, a chapter that house rules add to keeps its place, and a new one joins its part."""
    order = list(listed[-1])
    for drafts in reversed(listed[:-1]):
        front = 0
        for key in (key for key in drafts if key not in order):
            if part := merged[key].part:
                ends = [index for index, other in enumerate(order, 1) if merged[other].part == part]
                order.insert(max(ends, default=len(order)), key)
            else:
                order.insert(front, key)
                front += 1
    return [merged[key] for key in dict.fromkeys([*order, *merged])]


def _nest(drafts: list[_Draft], parents: dict[str, str], followers: dict[str, list[str]], line: list[Lineage]) -> None:
    """Moves each nested entry, and each example, to just after the entry that it belongs to."""
    home = {key: draft for draft in drafts for key in draft.entries}

    def rank(key: str) -> tuple[int, bool]:
        """What a house rule adds comes after what was there, and so does what comes from another file."""
        settled = sum(key in each.entries and _parent(each, key) == _parent(line[0], key) for each in line)
        return -settled, home[key] is not home.get(parents[key])

    children = {key: [*keys] for key, keys in followers.items()}
    for key in sorted((key for key in home if key in parents), key=rank):
        children.setdefault(parents[key], []).append(key)
    for draft in drafts:
        outermost = [key for key in draft.entries if key not in parents]
        draft.is_prose |= bool(draft.text and draft.entries)
        draft.entries = list(in_reading_order(outermost, children))
    nested = {*parents, *parents.values()}
    parents |= {key: subject for subject, keys in followers.items() if subject in nested for key in keys}


def _parent(game: Lineage, key: str) -> object:
    return under(game.entries[key].node, "under")


def _warn_of_strays(settings: GameShape, chapters: dict[str, _Draft], scope: Scope) -> None:
    for name, chapter in settings.contents.items():
        held = set(chapters[same_chapter(name)].entries)
        for key in chapter.entries:
            if key not in held and (parent := under(scope.nodes.get(key), "under")):
                message = f"`{key}` is listed in this chapter, but stands under `{parent}` in another"
                scope.report.warn(key, message, "take it off this list, or remove its `under`")


@lru_cache(maxsize=64)
def same_chapter(name: str) -> str:
    return " ".join(re.findall(r"\w+", name.casefold())) or name


def _listed_chapters(settings: GameShape, is_own: bool, scope: Scope, placed: set[str]) -> dict[str, _Draft]:
    drafts: dict[str, _Draft] = {}
    seen: dict[str, Located] = {}
    for name, chapter in settings.contents.items():
        draft = drafts.setdefault(same_chapter(name), _Draft(name, chapter.text or "", chapter.part or ""))
        draft.is_prose = bool(chapter.text) and not chapter.entries
        for reference in chapter.entries:
            key = scope.resolve(reference)
            if is_own and key is None and reference not in scope.absent:
                scope.find(reference)
            elif is_own and key in scope.items:
                scope.report.error(reference, f"`{reference}` is an item", "list its catalogue instead")
            elif is_own and key and (first := seen.setdefault(key, reference)) is not reference:
                fix = f"keep one, and show it in the other place with ![[{key}]]"
                scope.report.error(reference, f"`{reference}` is listed twice: here and on line {first.line}", fix)
            elif key in scope.kinds and key not in placed:
                placed.add(key)
                draft.entries.append(key)
    return drafts


def _subject(written: Written, game: Lineage, scope: Scope) -> str | None:
    """The entry that this one is about, as an example is."""
    about = next(filter(None, (under(written.node, key) for key in written.kind.subject_keys)), None)
    if not isinstance(about, str):
        return None
    word = re.split(r"[^\w-]", about)[0]
    subject = scope.resolve(word) or scope.resolve(word.replace("_", "-"))
    return subject if subject and not game.entries[subject].kind.subject_keys else None


@lru_cache(maxsize=64)
def _chapter_name(file: str) -> str:
    """`02-magic.yaml` is "Magic": the number only sets the order."""
    stem = PurePosixPath(file).stem
    return "Rules" if stem == "game" else ids.prettified(re.sub(r"^[0-9]+[-_. ]+(?=\D)", "", stem))


def _finish(drafts: list[_Draft]) -> list[Chapter]:
    chapters: list[Chapter] = []
    taken = set(_OTHER_PAGES)
    for number, draft in enumerate(drafts, 1):
        # A game that names no language keeps the addresses that format 1 gave it.
        slug = (ids.readable if current().tag else ids.slug)(draft.name) or f"chapter-{number}"
        while slug in taken or ids.is_windows_device(slug):
            slug = f"{slug}-{number}"
        taken.add(slug)
        chapters.append({"id": slug, "name": draft.name, "text": draft.text, "entries": draft.entries})
        if draft.part:
            chapters[-1]["part"] = draft.part
    return chapters
