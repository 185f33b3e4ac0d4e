"""Works out which entry each draft of an import is: one that the game has already, or a new one."""

from dataclasses import dataclass, field, replace

from rulebinder.exchange.drafts import Body, Document, Draft, filled
from rulebinder.exchange.naming import id_for, unused
from rulebinder.exchange.outcome import FileOutcome
from rulebinder.exchange.text import clean, one_line
from rulebinder.exchange.writing.game_folder import GameFolder
from rulebinder.exchange.writing.likeness import counterparts, with_earlier_items
from rulebinder.loading.shapes import ids
from rulebinder.problems import Problem

_HEADER = "# Imported from {}. Edit it freely: importing again keeps your edits.\n"


@dataclass
class Identities:
    game_folder: GameFolder
    overwrite: bool
    merges: bool
    may_remove: bool
    origins: dict[str, tuple[Document, Draft]] = field(default_factory=dict)
    """By the id that each draft was first given, which the memory keeps even if the author renames it."""
    adopted: set[str] = field(default_factory=set)
    """The entries that a draft goes into for the first time."""
    changed_kind: dict[str, str] = field(default_factory=dict)
    """The file of each entry that has made way for one of another kind."""

    def identify(self, document: Document, made_before: list[str], outcome: FileOutcome) -> dict[str, Draft]:
        """Its drafts by id. `made_before` are the entries that earlier imports of its file made."""
        game_folder = self.game_folder
        records = {key: game_folder.memory[key] for key in made_before}
        by_source = counterparts(document.drafts, records)
        for draft in document.drafts:
            self._make_way(by_source.get(draft.id), draft)
        by_handle = {(old.handle, old.known_as): key for key, old in game_folder.memory.items() if old.handle}
        in_this_run = {(draft.handle, draft.id): (earlier, draft) for earlier, draft in self.origins.values()}
        taken = game_folder.reserved | set(game_folder.memory) | set(self.origins)
        drafts = {}
        for draft in document.drafts:
            earlier, twin = in_this_run.get((draft.handle, draft.id), (None, None))
            if earlier and twin and twin.body == draft.body:
                why = f"{earlier.file} has the same one"
                outcome.left_out.append(Problem(document.file, draft.line, f"`{draft.name}`", why))
                continue
            known = (by_source.get(draft.id), by_handle.get((draft.handle, draft.id)))
            key = next((each for each in known if each and self._may_be(each, draft)), None)
            own = game_folder.own.get(draft.id)
            could_merge = bool(own and own.kind.key == draft.section) and draft.id not in self.origins
            if self.merges and could_merge and key != draft.id and game_folder.now(key or "") != draft.id:
                key = draft.id
                self.adopted.add(key)
            elif key is None and self._is_already_there(document, draft):
                key = draft.id
            elif key is None:
                is_free = draft.id not in taken
                prefix = "-".join(id_for(document.title, "file").split("-")[:2])[:18].rstrip("-")
                key = unused(draft.id if is_free or draft.id.startswith(prefix) else f"{prefix}-{draft.id}", taken)
                # A book repeats headings from chapter to chapter, and that is nothing to mend.
                if not is_free and (draft.id not in self.origins or not draft.chapter):
                    message = f"the id `{draft.id}` is taken in this game, so `{draft.name}` is `{key}`"
                    fix = f"to put it into `{draft.id}` instead, import it again with --merge" if could_merge else ""
                    outcome.warnings.append(Problem(document.file, draft.line, message, fix, True))
            if (old := records.get(key)) and key not in self.changed_kind:
                draft.body = with_earlier_items(draft.body, old.body)
            taken.add(key)
            drafts[key], self.origins[key] = draft, (document, draft)
        return drafts

    def _make_way(self, key: str | None, draft: Draft) -> None:
        """An unedited entry that has become another kind, as a corrected guess does, hands on its id and its place."""
        game_folder, written = self.game_folder, self.game_folder.own.get(key or "")
        if not (key and written and self.may_remove) or written.kind.key == draft.section:
            return
        entries = game_folder.section(written.file, written.kind.key)
        if self.overwrite or entries[key] == game_folder.memory[key].body:
            del entries[key]
            if not entries:
                del game_folder.data(written.file)[written.kind.key]
            self.changed_kind[key] = written.file
            game_folder.own = {other: each for other, each in game_folder.own.items() if other != key}
            game_folder.memory[key] = replace(game_folder.memory[key], section=draft.section, body={})

    def _may_be(self, key: str, draft: Draft) -> bool:
        written = self.game_folder.own.get(self.game_folder.now(key))
        section = written.kind.key if written else self.game_folder.memory[key].section
        return key not in self.origins and section == draft.section

    def _is_already_there(self, document: Document, draft: Draft) -> bool:
        """Under its own id: from a copy of this file, or from this very file if the memory has been lost."""
        written = self.game_folder.own.get(draft.id)
        if written is None or written.kind.key != draft.section or draft.id in self.origins:
            return False
        body = with_name(draft, draft.id, draft.body)
        if old := self.game_folder.memory.get(draft.id):
            return old.body == body
        is_same = self.game_folder.section(written.file, draft.section)[draft.id] == body
        return is_same or self.game_folder.text(written.file).startswith(header_for(document))


def header_for(document: Document) -> str:
    return _HEADER.format(one_line(clean(document.path.name)))


def with_name(draft: Draft, key: str, body: Body) -> Body:
    return filled(name="" if draft.name == ids.prettified(key) else draft.name) | body
