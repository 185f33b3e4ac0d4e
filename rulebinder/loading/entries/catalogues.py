"""Catalogues: an author's own kinds of thing, with typed fields."""

from collections import Counter
from collections.abc import Container
from contextlib import suppress
from difflib import get_close_matches
from typing import Annotated, Literal

from pydantic import Field, PlainValidator

from rulebinder.loading.entries.catalogue_fields import CatalogueFieldShape, Column, bundle_field, infer_field
from rulebinder.loading.entries.inputs import refuse_twins
from rulebinder.loading.entries.tables import COLUMN_LIMIT
from rulebinder.loading.report import Misread, shortened
from rulebinder.loading.scope import Scope
from rulebinder.loading.shapes import ids
from rulebinder.loading.shapes.base import Described, EntryShape, Shape, known_keys, read_shape
from rulebinder.loading.shapes.scalars import ByName, Raw, Text, is_secret, one_of, read_keyed
from rulebinder.loading.stopping import while_wanted
from rulebinder.loading.yaml_files.tree import Keyed, Node, is_blank, keyed_like, under, without
from rulebinder.problems import Located
from rulebinder_core.bundle.entries import Catalogue, CatalogueField, FieldValue, Item

_VERBS = frozenset({"adds", "sets", "at-least", "grants", "allows", "actions", "trackers"})


class ItemShape(Described):
    """One thing in a catalogue. Any other key is one of the catalogue's fields. A bare value is its text."""

    shorthand = "text"
    has_other_keys = True


class CatalogueShape(EntryShape):
    """A list of things of one kind, such as gear or spells, which readers can sort and filter."""

    fields: ByName[CatalogueFieldShape] = Field(
        {}, description="The columns. One that is not named here is worked out."
    )
    effects: Raw = Field(
        None,
        description="What each item does to a character who has it: `adds`, `sets`, `at-least`, `grants`, `allows`, "
        "`actions` and `trackers`, with `when` and `for`. An item may have `effects` of its own.",
    )
    heading: Text | None = Field(None, description="The heading above the names, if not Name.")
    layout: Annotated[Literal["table", "blocks"], *one_of("table", "blocks")] = Field(
        "table", description="`blocks` prints each item as a stat block, which suits long descriptions."
    )
    items: Annotated[Keyed, PlainValidator(read_keyed, json_schema_input_type=dict[str, ItemShape])] = Field(
        description="Each thing under its id, with a value for any of the fields."
    )


def effects_in(item: Node | None, declared: Container[str]) -> Node | None:
    """An item's `effects`, unless that is an ordinary field, with words in it."""
    node = None if "effects" in declared else under(item, "effects")
    for each in node if isinstance(node, list) else [node]:
        if isinstance(each, Keyed) and (_VERBS & {*each} or any(isinstance(it, Keyed) for it in each.values())):
            return node
    return None


def bundle_catalogue(entry_id: Located, shape: CatalogueShape, scope: Scope) -> Catalogue:
    own_keys = known_keys(ItemShape)
    refuse_twins(shape.fields, scope)
    for name in shape.fields:
        if name in own_keys or name == "id":
            raise Misread(name, f"every item has `{name}` already, so it cannot be a field", "choose another name")
    nodes = {key: node for key, node in shape.items.items() if not (scope.player and is_secret(node))}
    nodes = {key: without(node, "effects") if effects_in(node, shape.fields) else node for key, node in nodes.items()}
    written = {
        key: keyed_like(node, (pair for pair in node.items() if pair[0] not in own_keys and not is_blank(pair[1])))
        for key, node in nodes.items()
        if Shape.is_spelt_out(node)
    }
    if len(set(shape.fields).union(*written.values())) > COLUMN_LIMIT:
        raise Misread(entry_id, f"a catalogue may have at most {COLUMN_LIMIT} fields", "split it")
    declared = {name: bundle_field(name, field, written.values(), scope) for name, field in shape.fields.items()}
    fields = declared | _infer_fields(written, shape, scope)
    columns = {name: Column(field, shape.fields.get(name), scope) for name, field in fields.items()}
    items: list[Item] = []
    scope.claim_texts(entry_id)
    for key, node in while_wanted(nodes.items()):
        described = (
            keyed_like(node, (pair for pair in node.items() if pair[0] in own_keys))
            if Shape.is_spelt_out(node)
            else node
        )
        if (item := read_shape(ItemShape, described, scope.reading, key)) is None:
            scope.broken.add(f"{entry_id}.{key}")
            continue
        given, values = written.get(key) or Keyed(), dict[str, FieldValue]()
        for name, column in columns.items():
            try:
                if (value := given.get(name, column.shape.default if column.shape else None)) is not None:
                    values[name] = column.read(value)
            except Misread as fault:
                scope.report.add(fault.problem)
        scope.claim_texts(f"{entry_id}.{key}")
        items.append({"id": key, "name": item.name_for(key), "text": item.text or "", "values": values, **item.marks()})
    head = shape.head(entry_id)
    made: Catalogue = {"id": entry_id, "kind": "catalogue", **head, "fields": list(fields.values()), "items": items}
    for name, column in columns.items():
        if column.shape and column.shape.default is not None:
            with suppress(Misread):  # Any item that takes it has reported it.
                made.setdefault("defaults", {})[name] = column.read(column.shape.default)
        scope.claim_texts(entry_id)
    if shape.heading:
        made["heading"] = shape.heading
    return made if shape.layout == "table" else made | {"layout": shape.layout}


def _infer_fields(written: dict[Located, Keyed], shape: CatalogueShape, scope: Scope) -> dict[Located, CatalogueField]:
    uses = Counter(name for values in written.values() for name in values if name not in shape.fields)
    settled = [*shape.fields, *known_keys(ItemShape), *(name for name, count in uses.items() if count > 1)]
    fields = {}
    for name, count in uses.items():
        others = {other.casefold(): other for other in settled if other != name}
        near = get_close_matches(name.casefold(), others, n=1, cutoff=0.8)
        meant = others[near[0]] if near else None
        if name == "id":
            scope.report.error(name, "an item's id is the key above it", "remove this line")
        elif meant and (count == 1 or meant not in uses) and not _stand_together(name, meant, shape.items):
            fix = f"did you mean `{meant}`? If not, add `{name}` under `fields:`"
            scope.report.error(name, f"unknown key `{shortened(name)}`", fix)
        else:
            try:
                ids.check_name(name)
            except Misread as fault:
                scope.report.add(fault.problem)
                continue
            fields[name] = infer_field(name, written.values())
    return fields


def _stand_together(name: str, other: str, items: Keyed) -> bool:
    return any(isinstance(item, dict) and name in item and other in item for item in items.values())
