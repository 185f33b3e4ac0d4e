"""Makes one catalogue of the notes in a folder that have the same labels."""

from dataclasses import replace
from pathlib import Path

from rulebinder.exchange.corrections import Corrections, to_correct
from rulebinder.exchange.drafts import Document, Draft, keys_of
from rulebinder.exchange.reading.markdown.things import kinds_among
from rulebinder.exchange.reading.markdown.typed_records import catalogue_of_sections, tagline_in
from rulebinder.exchange.reading.shared.secrets import is_secret_title
from rulebinder.loading.shapes import ids
from rulebinder.wording import counted

_MOST_HEADINGS = 12
"""A note with more is a chapter, whatever it opens with."""


def gather_notes(documents: list[Document], corrections: Corrections) -> list[Document]:
    """A folder's catalogues take the place of the first of their notes."""
    folders: dict[Path, list[Document]] = {}
    for document in documents:
        if document.record and corrections.at([document.title]) != "text":
            folder = document.path.parent
            folders.setdefault(folder.parent if len(folder.name) == 1 else folder, []).append(document)
    homes: dict[int, Document] = {}
    for folder, notes in folders.items():
        name = folder.resolve().name
        whole = Document(folder / "*.md", name if name != name.lower() else ids.prettified(name))
        said = corrections.at([name])
        notes[0].supersedes += [whole.path] * (said == "text")
        for kind in [notes] if said == "catalogue" else [] if said == "text" else _kinds(notes):
            _add_catalogue(whole, kind)
            homes |= {id(note): whole for note in kind}
            if not said and not all(1 in note.stat_blocks for note in kind):
                message = f"`{whole.title}` is a catalogue, made of {counted(len(kind), 'note')} with the same lines"
                whole.warn(0, message, f"if that is wrong, {to_correct('text', name)}")
    placed = (homes.get(id(document), document) for document in documents)
    return list({id(document): document for document in placed}.values())


def _kinds(notes: list[Document]) -> list[list[Document]]:
    told = [index for index, note in enumerate(notes) if 1 in note.stat_blocks]
    labels = {
        index: [label.casefold() for label in note.record.values] + ["*"] * bool(tagline_in(note.record))
        for index, note in enumerate(notes)
        if note.record and len(note.drafts) <= _MOST_HEADINGS
    }
    kinds = list(kinds_among(labels))
    joined = [kind for kind in kinds if not set(kind).isdisjoint(told)]
    kinds = [sorted(set(told).union(*joined)), *(kind for kind in kinds if kind not in joined)]
    return [[notes[index] for index in kind] for kind in kinds if kind]


def _add_catalogue(whole: Document, notes: list[Document]) -> None:
    records = [
        replace(note.record, secret=note.record.secret or all("secret" in draft.body for draft in note.drafts))
        for note in notes
        if note.record
    ]
    body = catalogue_of_sections(whole, 1, records)
    if all(record.secret for record in records):
        body = {"secret": "yes"} | body
    entry = Draft("catalogue", whole.title, body, 1, chapter=whole.title, heading=whole.title)
    whole.add(entry)
    items = keys_of(body["items"])
    for note, record, key in zip(notes, records, items, strict=True):
        entry.item_notes |= dict.fromkeys([note.path.stem, note.title, *record.aliases], key)
        for table in note.record_tables:
            # Lines, and so the anchors made of them, are the same in many notes.
            old, new = table.anchors[-1], f"{key}-{table.anchors[-1]}"
            item = keys_of(items[key])
            item["text"] = str(item["text"]).replace(f"![[#{old}]]", f"![[#{new}]]")
            hidden = record.secret or any(map(is_secret_title, [*table.within, table.name]))
            table.body = {"secret": "yes"} | table.body if hidden else table.body
            whole.add(replace(table, anchors=[*table.anchors[:-1], new], under=entry, chapter=whole.title))
        whole.warnings += note.warnings
        whole.left_out += note.left_out
        whole.pictures |= note.pictures
    whole.gathered += notes
    whole.supersedes += [note.path for note in notes]
