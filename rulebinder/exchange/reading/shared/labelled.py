"""Makes one catalogue, with typed fields, from many records with the same labels: sections, notes or data."""

import re
from collections import Counter
from collections.abc import Sequence

from rulebinder.boxes import find_secret
from rulebinder.exchange.drafts import Body, Data, Document, Record, Value, filled
from rulebinder.exchange.naming import all_different, id_for
from rulebinder.exchange.reading.shared.catalogues import declared
from rulebinder.exchange.reading.shared.decimals import rewrite_decimal_commas
from rulebinder.exchange.text import plain, some
from rulebinder.loading.entries.catalogue_fields import NO_VALUE, without_remark
from rulebinder.loading.entries.passages import is_only_dice
from rulebinder.loading.entries.tables import COLUMN_LIMIT
from rulebinder.loading.numbers import read_amount
from rulebinder.loading.shapes import ids

__all__ = ["Record", "Value", "catalogue_of", "labelled_line"]

_MOST_OPTIONS = 24
_LONGEST_OPTION = 80


def catalogue_of(document: Document, line: int, records: Sequence[Record]) -> Body:
    """Its items are in the order of `records`, one for each."""
    uses = Counter(label for record in records for label in record.values)
    kept = {label for label, _ in uses.most_common(COLUMN_LIMIT)}
    rows = {label: row for record in records for label, row in record.rows.items()}
    columns = {label: [record.values.get(label, "") for record in records] for label in _in_order(records, kept)}
    fields: Body = {}
    items: list[Body] = [{} for _ in records]
    for label, cells in columns.items():
        if texts := [cell for cell in cells if isinstance(cell, str)] * all(isinstance(each, str) for each in cells):
            rewrite_decimal_commas(document, line, [(label, texts)])
        values: Sequence[Value] = texts or [[cell] if cell and isinstance(cell, str) else cell for cell in cells]
        kind = _type_of(texts, [record.secret for record in records], label in rows) if texts else "list"
        name, fields[name] = declared(label, filled(type=kind, row=rows.get(label)), fields, keeps_capitals=True)
        for item, value in zip(items, values, strict=True):
            item |= filled(**{name: value})
    keyed: Body = {}
    keys = all_different(id_for(record.id or record.name or "unnamed", "item") for record in records)
    for key, record, item in zip(keys, records, items, strict=True):
        spare = [labelled_line(label, value) for label, value in record.values.items() if label not in kept]
        keyed[key] = (
            filled(name="" if record.name == ids.prettified(key) else record.name, secret="yes" * record.secret)
            | filled(aliases=record.aliases, tags=record.tags)
            | item
            | filled(text="\n\n".join(filter(None, [*spare, record.text])))
        )
    if twice := [name for name, count in Counter(each.id or each.name for each in records).items() if count > 1]:
        document.warn(line, f"more than one item is called {some(twice)}, so the later ids end in a number")
    return filled(layout="blocks", fields=fields, items=keyed)


def labelled_line(label: str, value: Value) -> str:
    return f"**{label}:** {value if isinstance(value, str) else ', '.join(value)}"


def _in_order(records: Sequence[Record], kept: set[str]) -> list[str]:
    """Each record has only some of the labels, so a label goes after all that mostly stand before it."""
    orders = Counter(tuple(filter(kept.__contains__, record.values)) for record in records)
    before = Counter[tuple[str, str]]()
    for order, count in orders.most_common(200):
        for index, label in enumerate(order):
            before.update({(earlier, label): count for earlier in order[:index]})
    labels = list(dict.fromkeys(label for order in orders for label in order))
    waits = {label: set[str]() for label in labels}
    for (earlier, label), count in before.items():
        if count > before[label, earlier]:
            waits[label].add(earlier)
    placed = []
    while waits:
        placed.append(min(waits, key=lambda label: len(waits[label])))
        del waits[placed[-1]]
        for earlier_labels in waits.values():
            earlier_labels.discard(placed[-1])
    return placed


def _type_of(cells: list[str], are_secret: list[bool], is_score: bool) -> Data:
    given = [cell for cell in cells if not NO_VALUE.fullmatch(cell)]
    if not given or any(map(find_secret, given)):
        return "text"
    words = {cell: plain(cell) for cell in given}
    is_bare = all(cell == text for cell, text in words.items())
    if is_bare and all(cell.lower() in ("yes", "no", "true", "false") for cell in words):
        return "yes-no"
    if is_bare and any(map(is_only_dice, words)) and all(is_only_dice(cell) or cell.isdecimal() for cell in words):
        return "dice"
    if _are_numbers([words[cell] for cell in given]):
        return "number"
    # Options are published with the field, so none may come from a secret item alone.
    public = {cell for cell, is_secret in zip(cells, are_secret, strict=True) if not is_secret}
    is_few = len(words) <= _MOST_OPTIONS and len(words) * 2 <= len(given) and max(map(len, words)) <= _LONGEST_OPTION
    are_distinct = len({ids.slug(cell) or cell for cell in words}) == len(words) > 1
    has_figures = is_few and any(re.search(r"d[0-9]|[0-9].*,|,.*[0-9]|[+][0-9]", cell) for cell in words)
    if is_bare and is_few and are_distinct and public >= set(words) and not (is_score or has_figures):
        return sorted(words, key=_naturally)
    return "text"


def _are_numbers(texts: list[str]) -> bool:
    """A word such as "varies" may stand among them, but `1 hour` and `10 minutes` cannot be compared."""
    read = [(text, read_amount(without_remark(text))) for text in texts]
    amounts = [amount for _, amount in read if amount]
    if len(amounts) * 5 < len(texts) * 4 or any(not amount and re.search(r"[0-9]", text) for text, amount in read):
        return False
    units = {found[0].lower().rstrip("s") for _, unit in amounts if (found := re.match(r"[^\W\d]+", unit))}
    return len(units) <= 1


def _naturally(text: str) -> list[tuple[int, str]]:
    """`cantrip`, `2nd`, `10th`."""
    return [(int(part[:9]), "") if part.isdecimal() else (-1, part) for part in re.findall(r"\d+|\D+", text.casefold())]
