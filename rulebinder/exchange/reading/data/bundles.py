"""Reads the rules, tables and catalogues of one of our own JSON bundles."""

from collections.abc import Callable

from rulebinder.exchange import dice
from rulebinder.exchange.dice import write_key
from rulebinder.exchange.drafts import Body, Data, Document, Draft, filled
from rulebinder.exchange.json_values import Record, mapping, members, whole
from rulebinder.exchange.naming import all_different, id_for
from rulebinder.exchange.reading.shared.opening import Opened
from rulebinder.exchange.reading.shared.tables import KeyedRow, TableMaker
from rulebinder.exchange.text import one_line, some, words
from rulebinder.loading.shapes import ids
from rulebinder_core.bundle.basics import Json
from rulebinder_core.bundle.game import FORMAT, Kind


def is_bundle(value: Json) -> bool:
    return {"format", "entries", "chapters"} <= mapping(value).keys()


def read_bundle(file: Opened) -> None:
    document, bundle = file.document, mapping(file.only_value)
    if (number := whole(bundle["format"])) is None:
        raise document.refusal(1, "this bundle's `format` is not a number", "export it again")
    if number != FORMAT:
        message = f"this bundle is in format {number}, and this Rulebinder reads only format {FORMAT}"
        raise document.refusal(1, message, "upgrade Rulebinder")
    document.title = one_line(words(bundle.get("name"))) or document.title
    document.credit = filled(authors=_texts(bundle.get("authors")), licence=one_line(words(bundle.get("licence"))))
    chapters = {words(each.get("id")): words(each.get("name")) for each in map(mapping, members(bundle["chapters"]))}
    parts = {words(each.get("id")): words(each.get("part")) for each in map(mapping, members(bundle["chapters"]))}
    holders: dict[str, Draft | None] = {}
    others: dict[str, list[str]] = {}
    for entry in map(mapping, members(bundle["entries"])):
        key, kind = words(entry.get("id")), words(entry.get("kind"))
        name = one_line(words(entry.get("name"))) or key
        # What was under an entry that is not imported moves out by one level.
        holders[key] = under = holders.get(words(entry.get("under")))
        known = next((each for each in _BODIES if each == kind), None)
        if known is None or (body := _BODIES[known](document, entry, name)) is None:
            others.setdefault(kind, []).append(key)
            continue
        chapter = one_line(chapters.get(words(entry.get("chapter")), ""))
        part = one_line(parts.get(words(entry.get("chapter")), ""))
        holders[key] = draft = Draft(
            known, name, _described(entry) | body, id=key, chapter=chapter, under=under, part=part
        )
        document.add(draft)
    for kind, keys in others.items():
        document.leave_out(0, f"each {kind} ({some(keys)})", "only rules, tables and catalogues are imported")


def _texts(value: Json) -> list[str]:
    return [one_line(text) for text in map(words, members(value)) if text]


def _described(entry: Record) -> Body:
    return filled(
        **{key: words(entry.get(key)) for key in ("text", "origin", "status", "note")},
        link=words(entry.get("link")),
        **{key: _texts(entry.get(key)) for key in ("aliases", "tags")},
        secret="yes" if entry.get("secret") else "",
    )


def _table(document: Document, table: Record, name: str) -> Body | None:
    if not members(table.get("rows")):
        return None
    columns = _texts(table.get("columns")) or [""]
    maker = TableMaker(document, name, 0, columns)
    rows = []
    for row in map(mapping, members(table["rows"])):
        spans = [
            (whole(span[0]), whole(span[1])) for span in map(members, members(row.get("ranges"))) if len(span) == 2
        ]
        cells = [words(mapping(cell).get("markdown")) for cell in members(row.get("cells"))]
        cells += [""] * (len(columns) - len(cells))
        rows.append(KeyedRow(write_key(spans) or one_line(words(row.get("key"))), cells))
    roll = words(table.get("roll"))
    repeats = filled(repeats="no" if table.get("repeats") is False else "", each=words(table.get("each")))
    across = words(mapping(table.get("across")).get("roll"))
    if dice.totals_of(roll) and not across:
        return repeats | maker.rolled(rows, roll)
    inputs = {words(each.get("id")): _input(each) for each in map(mapping, members(table.get("inputs")))}
    heading = "" if roll else one_line(words(table.get("heading")))
    return filled(inputs=inputs, roll=roll, across=across) | repeats | maker.look_up(rows, heading)


def _options(value: Json) -> Data:
    options = {words(option.get("name")): words(option.get("value")) for option in map(mapping, members(value))}
    return options if all(options.values()) else list(options)


def _input(given: Record) -> Body:
    default = given.get("default")
    options = _options(given.get("options"))
    label = words(given.get("label"))
    return filled(
        type="" if options else words(given.get("type")),
        options=options,
        default=("yes" if default else "no") if isinstance(default, bool) else words(default),
        label="" if label == ids.prettified(words(given.get("id"))) else label,
        **{key: words(given.get(key)) for key in ("min", "max", "help", "optional")},
    )


def _catalogue(document: Document, catalogue: Record) -> Body:
    if any("effects" in it for it in (catalogue, *map(mapping, members(catalogue.get("items"))))):
        document.leave_out(
            0, f"the effects of {words(catalogue.get('id'))}", "they need a builder, which is not imported"
        )
    fields: Body = {}
    for field in map(mapping, members(catalogue.get("fields"))):
        key, kind, label = (words(field.get(part)) for part in ("id", "type", "label"))
        options = _options(field.get("options"))
        declared = filled(
            # What a link leads to may not be imported, and text can hold a link or do without.
            type="" if options else "text" if kind == "link" else kind,
            options=options,
            unit=words(field.get("unit")),
            row=words(field.get("row")),
            listed="yes" if field.get("listed") else "",
            secret="yes" if field.get("secret") else "",
            label="" if label == ids.prettified(key) else label,
        )
        fields[key] = declared["type"] if list(declared) == ["type"] else declared
    items: Body = {}
    given = [*map(mapping, members(catalogue.get("items")))]
    for key, item in zip(all_different(id_for(words(each.get("id")), "item") for each in given), given, strict=True):
        name = one_line(words(item.get("name")))
        values = {field: words(mapping(value).get("shown")) for field, value in mapping(item.get("values")).items()}
        values = {field: values[field] for field in fields if values.get(field)}
        items[key] = filled(name="" if name == ids.prettified(key) else name) | values | _described(item)
    look = {key: words(catalogue.get(key)) for key in ("heading", "layout")}
    return filled(**look, fields=fields) | {"items": items}


_BODIES: dict[Kind, Callable[[Document, Record, str], Body | None]] = {
    "rule": lambda document, entry, name: {},
    "table": _table,
    "catalogue": lambda document, entry, name: _catalogue(document, entry),
}
"""The kinds that are imported, each with the keys of its own."""
