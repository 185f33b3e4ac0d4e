"""Works out an import's edits: where each draft goes, and whose version of it wins."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from pathlib import Path as FilePath

from rulebinder.exchange import dice
from rulebinder.exchange.drafts import Body, Document, Draft, filled, keys_of, text_of
from rulebinder.exchange.naming import id_for, source_name
from rulebinder.exchange.outcome import FileOutcome, Made, Status
from rulebinder.exchange.text import some
from rulebinder.exchange.writing import memory
from rulebinder.exchange.writing.contents import list_entries, unlist_entries
from rulebinder.exchange.writing.game_folder import GameFolder
from rulebinder.exchange.writing.identities import Identities, header_for, with_name
from rulebinder.exchange.writing.likeness import earlier_entries
from rulebinder.exchange.writing.links import Caution, Linker, note_anchors
from rulebinder.exchange.writing.memory import Imported
from rulebinder.exchange.writing.merging import Merge, Path, woven
from rulebinder.loading.checking.totals import die_with
from rulebinder.loading.games.sources import shown_path
from rulebinder.loading.kinds import BY_NAME
from rulebinder.loading.shapes import ids
from rulebinder.loading.shapes.scalars import name_in
from rulebinder.loading.yaml_files.tree import texts_in
from rulebinder.problems import Problem

_OVERWRITE = "add --overwrite to take the file's"


@dataclass
class Edits:
    game_folder: GameFolder
    documents: list[Document]
    place: Callable[[FilePath], str]
    """What stands in the memory for where a file is."""
    overwrite: bool
    merges: bool
    """Whether a draft goes into the game's own entry of the same id, rather than beside it."""
    flat: set[FilePath]
    """The files that were read as format 1 read them."""
    may_remove: bool = True
    cautions: dict[str, tuple[Caution, str]] = field(default_factory=dict)
    """By entry, with the fault that called for it."""
    pictures: set[bytes] = field(default_factory=set)
    outcomes: list[FileOutcome] = field(default_factory=list)
    files: dict[str, bytes] = field(default_factory=dict)
    """What to write, by its path in the game's folder."""
    earlier: dict[str, list[str]] = field(default_factory=dict)
    """For each file, the entries that earlier imports of it made."""
    removes: bool = False
    bodies: dict[int, Body] = field(default_factory=dict)
    """What each draft became, by its `id()`, before it met the author's edits."""
    names: dict[str, str] = field(default_factory=dict)
    """Of all that a link may lead to."""
    identities: Identities = field(init=False)
    _keys: dict[int, str] = field(default_factory=dict)
    _deleted: set[str] = field(default_factory=set)
    """What the author has deleted since it was imported, and is not to come back."""

    def __post_init__(self) -> None:
        self.identities = Identities(self.game_folder, self.overwrite, self.merges, self.may_remove)

    def worked_out(
        self, documents: list[Document], may_remove: bool, cautions: dict[str, tuple[Caution, str]]
    ) -> "Edits":
        """A fresh attempt, with the same choices."""
        choices = self.place, self.overwrite, self.merges, self.flat
        return Edits(self.game_folder.fresh(), documents, *choices, may_remove, cautions)._work_out()

    def _work_out(self) -> "Edits":
        game_folder = self.game_folder
        if not (game_folder.folder / game_folder.game_file).is_file():
            credits = [document.credit for document in self.documents]
            shared = credits[0] if all(credit == credits[0] for credit in credits) else {}
            game_folder.data(game_folder.game_file).update({"name": ids.prettified(game_folder.game), **shared})
        if game_folder.gains:
            game_folder.data(game_folder.game_file).update(game_folder.gains)
        self.outcomes = [
            FileOutcome(each.file, [], list(each.warnings), list(each.left_out)) for each in self.documents
        ]
        self._forget_deleted_files()
        self._drop_superseded()
        earlier = earlier_entries(self.documents, self.place, game_folder.memory)
        for document, keys in zip(self.documents, earlier, strict=True):
            self.earlier[document.file], place = keys, self.place(document.path)
            game_folder.memory |= {key: replace(game_folder.memory[key], place=place) for key in keys}
        keyed = [
            self.identities.identify(document, self.earlier[document.file], outcome)
            for document, outcome in zip(self.documents, self.outcomes, strict=True)
        ]
        self.removes |= bool(self.identities.changed_kind)
        if not self.overwrite:
            known = game_folder.memory.keys() - self.identities.adopted - self.identities.changed_kind.keys()
            self._deleted = {key for key in known if not game_folder.has(key)}
        self._keys = {id(draft): key for key, (_, draft) in self.identities.origins.items()}
        targets = game_folder.targets()
        self.names = targets.names
        targets.by_handle = {
            old.handle: game_folder.now(key) for key, old in game_folder.memory.items() if game_folder.has(key)
        }
        for key, (document, draft) in self.identities.origins.items():
            if key not in self._deleted:
                now = game_folder.now(key)
                targets.add(now, draft.name, BY_NAME[draft.kind].can_roll(draft.body), draft.body)
                targets.by_handle[draft.handle] = now
                note_anchors(targets, document, draft, now)
                for item, thing in keys_of(draft.body.get("items")).items():
                    targets.add(f"{now}.{item}", name_in(thing, item), False, thing)
        targets.by_handle.pop("", None)
        for document, drafts, outcome in zip(self.documents, keyed, self.outcomes, strict=True):
            self._place(document, drafts, Linker(document, targets), outcome)
        self.files |= game_folder.edited_files() | {memory.FILE: memory.memory_text(game_folder.memory).encode()}
        self.files = {file: content for file, content in self.files.items() if not self._holds(file, content)}
        return self

    def _forget_deleted_files(self) -> None:
        """If the author has deleted all that came from a file, importing it again can only mean a fresh start."""
        records, names = self.game_folder.memory, {source_name(each.path).casefold() for each in self.documents}
        living = {(old.source, old.place) for key, old in records.items() if self.game_folder.has(key)}
        for key, old in list(records.items()):
            if old.source.casefold() in names and (old.source, old.place) not in living:
                del records[key]

    def _drop_superseded(self) -> None:
        """Notes that have become a catalogue must not stay beside it as rules, nor it beside them."""
        game_folder = self.game_folder
        for document, outcome in zip(self.documents, self.outcomes, strict=True):
            places = set(map(self.place, document.supersedes))
            keys = [key for key, old in game_folder.memory.items() if old.place in places] if places else []
            for key in keys:
                self._drop(key, outcome)
            if gone := {game_folder.now(key) for key in keys if key not in game_folder.memory}:
                game_folder.own = {key: each for key, each in game_folder.own.items() if key not in gone}
                game_folder.everything = {key: each for key, each in game_folder.everything.items() if key not in gone}
                game_folder.reserved = game_folder.reserved - gone

    def _holds(self, file: str, content: bytes) -> bool:
        path = self.game_folder.folder / file
        return path.is_file() and path.read_bytes().replace(b"\r\n", b"\n") == content.replace(b"\r\n", b"\n")

    def _place(self, document: Document, drafts: dict[str, Draft], linker: Linker, outcome: FileOutcome) -> None:
        game_folder, earlier = self.game_folder, self.earlier[document.file]
        homes = [game_folder.own[game_folder.now(key)].file for key in (*drafts, *earlier) if game_folder.has(key)]
        homes += [self.identities.changed_kind[key] for key in drafts if key in self.identities.changed_kind]
        file = max(dict.fromkeys(homes), key=homes.count) if homes else self._new_file(document)
        for key, draft in drafts.items():
            outcome.entries.append(self._merge(key, draft, self._body(key, draft, linker, outcome), file, outcome))
        added = {made.id for made in outcome.entries if made.status == "added"}
        present = {game_folder.now(key): draft for key, draft in drafts.items() if game_folder.has(key) or key in added}
        for section in {drafts[key].section for key in added}:
            entries = game_folder.section(file, section)
            order = woven([key for key in entries if key not in added], [key for key in present if key in entries])
            game_folder.data(file)[section] = {key: entries[key] for key in order}
        if any(game_folder.memory[key].format == 1 for key in drafts):
            # Those that `contents` does not list have their file for a chapter, and its name in their addresses.
            listed = {
                word
                for text in texts_in(game_folder.section(game_folder.game_file, "contents"))
                for word in re.split(r"[\s,]+", text)
            }
            present = {key: draft for key, draft in present.items() if key in added or key in listed}
        list_entries(game_folder, document.title, present, added)
        # A file that shares nothing with the last one of its name is taken for another file.
        is_same_file = not drafts.keys().isdisjoint([*earlier, *self.identities.adopted])
        for key in earlier:
            if key not in self.identities.origins and is_same_file:
                self._drop(key, outcome)
        self.files |= linker.pictures
        self.pictures.update(linker.pictures.values())
        if linker.withheld:
            message = (
                f"public references to secrets are kept as text, which players will see: {some(linker.withheld, 12)}"
            )
            fix = "to hide one and keep it a link, put `[!secret]` before it"
            outcome.warnings.append(Problem(document.file, min(linker.withheld.values()), message, fix, True))
        if linker.missing:
            message = f"references that lead to nothing in this game are kept as text: {some(linker.missing, 12)}"
            fix = "import what they lead to and then this file again, or leave them"
            outcome.warnings.append(Problem(document.file, min(linker.missing.values()), message, fix, True))

    def _new_file(self, document: Document) -> str:
        stem = id_for(document.title, "imported")
        stem = f"{stem}-rules" if ids.is_windows_device(stem) else stem
        names = (f"{stem}-{number}.yaml" if number > 1 else f"{stem}.yaml" for number in range(1, 10**6))
        file = next(filter(self.game_folder.is_free, names))
        self.game_folder.start_file(file, header_for(document))
        return file

    def _body(self, key: str, draft: Draft, linker: Linker, outcome: FileOutcome) -> Body:
        caution, fault = self.cautions.get(key, (Caution.NONE, ""))
        has_formula = "roll" in draft.body and not dice.totals_of(text_of(draft.body["roll"]))
        body = linker.linked(draft, Caution.NONE if has_formula and caution is Caution.NO_FORMULAS else caution)
        if caution:
            done = (
                "nested rolls and formulas are not worked out" if caution < Caution.NO_LINKS else "links are only text"
            )
            if has_formula:
                done = "`roll` is left out, which makes it a look-up table"
                body = {name: value for name, value in body.items() if name not in ("roll", "inputs")}
            message = f"`{draft.name}` would not pass `check` ({fault}), so its {done}"
            outcome.warnings.append(Problem(outcome.source, draft.line, message, warning=True))
        self.bodies[id(draft)] = body
        return with_name(draft, key, filled(under=self._parent(key, draft)) | body)

    def _parent(self, key: str, draft: Draft) -> str:
        """The nearest entry above it that the author has not deleted."""
        if self._format(key) == 1:
            return ""
        while above := draft.under:
            draft, parent = above, self._keys.get(id(above))
            if parent and parent not in self._deleted:
                return self.game_folder.now(parent)
        return ""

    def _format(self, key: str) -> int:
        """A file that is read as format 1 read it goes on being so, whichever of its entries are left."""
        old = self.game_folder.memory.get(key)
        if self.identities.origins[key][0].path in self.flat:
            return 1
        return (
            old.format if old and (self.game_folder.has(key) or key in self.identities.changed_kind) else memory.FORMAT
        )

    def _merge(self, key: str, draft: Draft, body: Body, file: str, outcome: FileOutcome) -> Made:
        game_folder, now = self.game_folder, self.game_folder.now(key)
        old = None if key in self.identities.adopted else game_folder.memory.get(key)
        file = game_folder.own[now].file if now in game_folder.own else self.identities.changed_kind.get(key, file)
        merge = Merge(self.overwrite or key in self.identities.adopted, self.may_remove)
        status: Status
        if now in game_folder.own:
            entries = game_folder.section(file, draft.section)
            entries[now], remembered = merge.entry(old.body if old else body, entries[now], body)
            status = "updated" if merge.taken else "unchanged" if entries[now] == body else "kept"
            self.removes |= any(path[:-1] == ("items",) and path[-1] not in body["items"] for path in merge.taken)
        elif key in self._deleted:
            remembered, status = body, "kept"
            why = f"you deleted it; {_OVERWRITE} again"
            outcome.left_out.append(Problem(outcome.source, draft.line, f"`{draft.name}`", why))
        else:
            game_folder.data(file)[draft.section] = game_folder.section(file, draft.section) | {key: body}
            remembered, status = body, "added"
        path = self.identities.origins[key][0].path
        game_folder.memory[key] = Imported(
            source_name(path), draft.id, draft.handle, draft.section, remembered, self.place(path), self._format(key)
        )
        place = shown_path(game_folder.folder / file)
        line = game_folder.own[now].id.line if now in game_folder.own else 0
        if merge.clashes:
            message = f"you and {outcome.source} both changed {some(_paths(now, merge.clashes), 20)}, so yours is kept"
            outcome.warnings.append(Problem(place, line, message, _OVERWRITE, True))
        if merge.spared:
            message = (
                f"{outcome.source} no longer has {some(_paths(now, merge.spared))}, but the game needs one of them"
            )
            outcome.warnings.append(Problem(place, line, message, "take out what refers to it, and import again", True))
        size = len(body.get("rows") or body.get("items") or ()) or None
        roll = text_of(body.get("roll")) or (die_with(size) if size and _is_plain_list(body.get("rows")) else None)
        return Made(now, draft.kind, draft.name, status, place, size, roll, _paths(now, merge.taken), draft.heading)

    def _drop(self, key: str, outcome: FileOutcome) -> None:
        game_folder, now = self.game_folder, self.game_folder.now(key)
        old = game_folder.memory[key]
        if written := game_folder.own.get(now):
            entries = game_folder.section(written.file, written.kind.key)
            place = shown_path(game_folder.folder / written.file)
            is_edited = entries[now] != old.body
            if not self.may_remove or (is_edited and not self.overwrite):
                why = "you have edited it" if is_edited else "something in the game may need it"
                message = f"{outcome.source} no longer has `{now}`, which stays because {why}"
                outcome.warnings.append(
                    Problem(place, written.id.line, message, "delete it if you are done with it", True)
                )
                return
            del entries[now]
            if not entries:
                del game_folder.data(written.file)[written.kind.key]
            unlist_entries(game_folder, {now})
            outcome.entries.append(
                Made(now, written.kind.name, old.body.get("name", ids.prettified(now)), "removed", place)
            )
            self.removes = True
        del game_folder.memory[key]


def _is_plain_list(rows: object) -> bool:
    return isinstance(rows, list) and not any(isinstance(row, dict) for row in rows)


def _paths(entry: str, paths: list[Path]) -> list[str]:
    """`gear.rope.price`, as a formula would say it, and `weather row 3-5`."""
    joined = (".".join([entry, *path]) for path in paths)
    return [re.sub(r"^([\w-]+)\.rows\.([^.]+).*", r"\1 row \2", each.replace(".items.", ".", 1)) for each in joined]
