"""Rolls on a table, and fills in the rolls and values that its text holds."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from itertools import accumulate

from rulebinder_core import limits
from rulebinder_core.bundle.basics import Json, Passage, Slot
from rulebinder_core.bundle.entries import Table
from rulebinder_core.bundle.game import Runnable, can_be_rolled
from rulebinder_core.errors import Exhausted, RuleError, TooLarge
from rulebinder_core.language import parse
from rulebinder_core.language.dice import ordinary
from rulebinder_core.language.operators import add, rounded_down
from rulebinder_core.language.things import Result, RolledText, read_out
from rulebinder_core.language.values import Value, as_result, is_number, number, plain, shown, whole
from rulebinder_core.rolling import Evaluator
from rulebinder_core.rolling.evaluator import Names, Part
from rulebinder_core.rolling.prompts import Prompt
from rulebinder_core.rolling.trace import Filled, PassageTrace, RowTrace, TableTrace
from rulebinder_core.rules.base import BaseGame, once_per_game
from rulebinder_core.rules.decks import SHUFFLED, Deck, WeighedPiles
from rulebinder_core.rules.inputs import adds_modifier, default_of, inputs_of
from rulebinder_core.rules.rows import Drawn, RowsLeft, Weigh, as_written, cell_value, column_name, table_value
from rulebinder_core.rules.two_way import column_for, in_column

_TRIES_FOR_A_NEW_ROW = 200


def total_of(table: Table, rolled: Value, names: Names) -> Value:
    modified = (
        add(rolled, whole(names["modifier"], "a modifier")) if adds_modifier(table) and names["modifier"] else rolled
    )
    return rounded_down(modified)


def draw(
    game: BaseGame, evaluator: Evaluator, table: Table, names: dict[str, Value], drawn: Drawn | None = None
) -> tuple[Result, TableTrace]:
    if "across" in table:
        return _draw_one_cell(game, evaluator, table, names)
    if "each" in table:
        return _draw_each_column(game, evaluator, table, names)
    return _draw(game, evaluator, table, names, drawn)


@once_per_game
def columns_of(game: BaseGame, table: Table) -> list[Table]:
    """Each column of a table, as a table by itself."""
    parts = [table.copy() for _ in table["columns"]]
    for at, (part, heading) in enumerate(zip(parts, table["columns"], strict=True)):
        part.pop("each", None)
        part.pop("across", None)
        part["name"], part["columns"] = heading if "each" in table else table["name"], [heading]
        part["rows"] = [{**row, "cells": [row["cells"][at]]} for row in table["rows"]]
    return parts


def joined(cells: Iterable[str]) -> str:
    """Words make one name, as "Rusty Eel"; longer cells make a list."""
    texts = [text for text in cells if text]
    return ("; " if any(text.count(" ") > 1 for text in texts) else " ").join(texts)


def side_by_side(table: Table, drawn: Sequence[Value]) -> Result:
    """It acts as all its cells joined, and has each as a field. Its key and roll are the first column's."""
    rows = [row for row in drawn if isinstance(row, Result)]
    cells = {column_name(heading): row.result for heading, row in zip(table["columns"], rows, strict=True)}
    written, filled = (joined(words(row.result) for row in rows) for words in (shown, read_out))
    return Result(written if written == filled else RolledText.of(written, filled), {**rows[0].fields(), **cells})


def _draw_one_cell(
    game: BaseGame, evaluator: Evaluator, table: Table, names: dict[str, Value]
) -> tuple[Result, TableTrace]:
    with Part(evaluator, table["name"], rule=True), Part(evaluator, "Column", rule=True) as inner:
        evaluator.thrower.place.append("|")
        at, note = column_for(game, table, evaluator.formula(table["across"]["roll"], names))
        evaluator.thrower.place.pop()
    cell, trace = _draw(game, evaluator, columns_of(game, table)[at], names, column=at)
    heading = table["columns"][at]
    trace["across"] = {"type": "value", "id": "column", "label": "Column", "value": heading, "trace": inner}
    if note:
        trace["note"] = "; ".join(filter(None, [trace.get("note"), note]))
    return in_column(table, at, cell), trace


def _draw_each_column(
    game: BaseGame, evaluator: Evaluator, table: Table, names: dict[str, Value]
) -> tuple[Result, TableTrace]:
    drawn = []
    with Part(evaluator, table["name"], rule=True) as inner:
        for at, part in enumerate(columns_of(game, table)):
            evaluator.thrower.place.append(f"|{at}")
            drawn.append(_draw(game, evaluator, part, names, column=at))
            evaluator.thrower.place.pop()
    first = drawn[0][1]
    trace: TableTrace = {
        "type": "table",
        "game": game.id,
        "id": table["id"],
        "name": table["name"],
        "total": first["total"],
        "modifier": first["modifier"],
        "each": "column",
        "columns": table["columns"],
        "rows": [],
        "trace": inner,
    }
    evaluator.trace.append(trace)
    return side_by_side(table, [row for row, _ in drawn]), trace


def _draw(
    game: BaseGame,
    evaluator: Evaluator,
    table: Table,
    names: dict[str, Value],
    drawn: Drawn | None = None,
    column: int | None = None,
    to_hand: bool = False,
) -> tuple[Result, TableTrace]:
    evaluator.draws_left -= 1
    if evaluator.draws_left < 0:
        raise TooLarge(f"a result may draw on tables at most {limits.TABLE_DRAWS:,} times", "look for a loop of rolls")
    rows, deck = table_value(game, table), Deck.of(game, evaluator, table)
    with Part(evaluator, table["name"], rule=True) as roll:
        if deck and "deck" in table:
            card, note = deck.top_card()
            total: Value = card + 1
            found = [card]
        elif drawn and drawn.rows:
            total, found, note = _land_on_a_new_row(evaluator, RowsLeft(game, table, drawn.rows), names, drawn.weigh)
        elif deck and deck.spent:
            total, found, note = _land_in_deck(evaluator, deck, names)
        else:
            total = total_of(table, evaluator.formula(table["roll"], names), names)
            found, note = rows.landing(total)
    trace: TableTrace = {
        "type": "table",
        "game": game.id,
        "id": table["id"],
        "name": table["name"],
        "total": as_result(total),
        "modifier": int(number(names["modifier"])) if adds_modifier(table) else 0,
        "columns": table["columns"],
        "rows": [],
        "trace": roll,
    }
    if deck:
        deck.take(found, to_hand)
    if "deck" in table:
        trace["card"] = True
    if note:
        trace["note"] = note
    if column is not None:
        trace["column"] = column
    evaluator.trace.append(trace)
    more = {**names, "roll": number(total) if is_number(total) else shown(total)}
    cells = [_read_row(game, evaluator, table, index, more, trace["rows"]) for index in found]
    return rows.record(found[0], cells[0], more), trace


def deal(game: BaseGame, evaluator: Evaluator, table: Table, count: int) -> tuple[Result, ...]:
    """Only a deck has hands: a table's rows go where any drawn row does."""
    names = {name: default_of(game, input) for name, input in inputs_of(game, table).items()}
    Deck(game, evaluator, table)  # It refuses where there are no dice.
    cards = []
    for turn in range(count):
        evaluator.thrower.place.append(str(turn))
        cards.append(_draw(game, evaluator, table, names, to_hand="deck" in table)[0])
        evaluator.thrower.place.pop()
    return tuple(cards)


def _land_in_deck(evaluator: Evaluator, deck: Deck, names: Names) -> tuple[Value, list[int], str]:
    """A roll that needs a row gets one: a table that has run out starts again."""
    weigh, pick = (deck.piles.weigh, deck.piles.pick) if isinstance(deck.piles, WeighedPiles) else (None, None)
    refilled = ""
    while True:
        try:
            left = RowsLeft(deck.game, deck.table, deck.spent)
            if weigh and pick:
                total = pick(weigh(left, names, evaluator.answers, False))
                return total, list(left.landing(total)), refilled
            total, found, note = _land_on_a_new_row(evaluator, left, names, weigh)
            return total, found, note or refilled
        except Exhausted:
            if not deck.refill():
                raise
            refilled = SHUFFLED


def _land_on_a_new_row(
    evaluator: Evaluator, left: RowsLeft, names: Names, weigh: Weigh | None
) -> tuple[Value, list[int], str]:
    """A row that was drawn before is rolled again, so those that are left keep their proportions."""
    table, thrower, again = left.table, evaluator.thrower, ""
    earlier = thrower.counts()
    for _ in range(_TRIES_FOR_A_NEW_ROW):
        try:
            total = total_of(table, evaluator.formula(table["roll"], names), names)
        except Prompt as prompt:
            if weigh:  # Nobody is asked for dice that can give nothing.
                with suppress(TooLarge):
                    weigh(left, names, evaluator.answers, True)
            prompt.is_for(again)
            raise
        if found := left.landing(total):
            return total, list(found), table_value(left.game, table).landing(total)[1]
        evaluator.trace.clear()
        thrower.forget_since(earlier)
        again = f"{shown(total)} was drawn before, so roll again"
        if thrower.running_low:
            break
    if weigh is None:
        raise Exhausted(f"no new row of {table['name']} comes up", "reset it to draw again")
    totals = weigh(left, names, evaluator.answers, False)
    mark = thrower.throw(ordinary(limits.SIDES), 1)[0] * sum(totals.values())
    total = next(
        each for each, upto in zip(totals, accumulate(totals.values()), strict=True) if mark <= upto * limits.SIDES
    )
    note = "the rows that are left seldom come up, so one was picked by their chances"
    return total, list(left.landing(total)), note


def _read_row(
    game: BaseGame, evaluator: Evaluator, table: Table, index: int, names: Names, drawn: list[RowTrace]
) -> list[Value]:
    """Adds the row to `drawn`, and gives the value of each cell."""
    row, cells, values = table["rows"][index], list[PassageTrace](), []
    drawn.append({"index": index, "key": row["key"], "cells": cells})
    for column, cell in enumerate(row["cells"]):
        evaluator.thrower.place.append(f"{index}:{column}")
        try:
            trace, filled = _fill(game, evaluator, cell, names)
        except Prompt as prompt:
            if column:
                prompt.is_for(table["columns"][column])
                prompt.concerns(cells[0]["text"])
            prompt.is_for(table["name"], rule=True)
            cells += map(_unrolled, row["cells"][column:])
            raise
        evaluator.thrower.place.pop()
        cells.append(trace)
        if not filled:
            values.append(cell_value(cell))
        else:
            values.append(filled[0] if cell_formula(game, cell) else RolledText.of(as_written(cell), trace["text"]))
    return values


def _unrolled(passage: Passage) -> PassageTrace:
    """As it reads while its dice are awaited."""
    words = (
        part if isinstance(part, str) else part["label"] if part["kind"] == "roll" else "…" for part in passage["parts"]
    )
    return {"type": "passage", "text": "".join(words), "slots": []}


def cell_formula(game: BaseGame, cell: Passage) -> str | None:
    """The dice or the formula of a cell that holds nothing else. Only such a cell gives formulas a rolled value."""
    parts = cell["parts"]
    if len(parts) == 1 and not isinstance(parts[0], str) and not rolled_entry(game, parts[0]):
        return parts[0]["what"]
    return None


def rolled_entry(game: BaseGame, slot: Slot) -> tuple[BaseGame, Runnable] | None:
    found = game.find(slot["what"]) if slot["kind"] == "roll" else None
    return (found[0], entry) if found and can_be_rolled(entry := found[1]) else None


def drawn_text(trace: TableTrace) -> str:
    if "each" in trace:
        return joined(drawn_text(part) for part in trace["trace"] if part["type"] == "table")
    return "; ".join(row["cells"][0]["text"] for row in trace["rows"])


def fill_in(game: BaseGame, evaluator: Evaluator, passage: Passage, names: Names) -> tuple[PassageTrace, list[Value]]:
    """The passage as it reads this time, and the value of each of its slots."""
    before = len(evaluator.trace)
    try:
        return _fill(game, evaluator, passage, names)
    except Prompt:
        evaluator.trace.insert(before, _unrolled(passage))
        raise


def _fill(game: BaseGame, evaluator: Evaluator, passage: Passage, names: Names) -> tuple[PassageTrace, list[Value]]:
    texts: list[str] = []
    slots: list[Filled] = []
    values: list[Value] = []
    evaluator.spend(1 + len(passage["parts"]))
    _write(evaluator, len(passage.get("html", "")) // 4)
    for part in passage["parts"]:
        if isinstance(part, str):
            _write(evaluator, len(part))
            texts.append(part)
            continue
        evaluator.thrower.place.append(f"#{len(slots)}")
        with Part(evaluator) as inner:
            value, text = _fill_slot(game, evaluator, part, names)
        evaluator.thrower.place.pop()
        slots.append({"kind": part["kind"], "what": part["what"], "game": game.id, "text": text, "trace": inner})
        if part["kind"] == "roll" and not rolled_entry(game, part) and (read := _read_by(part, names)):
            evaluator.read_through(names[name] for name in read)
            slots[-1]["inputs"] = read
        _write(evaluator, len(text))
        texts.append(text)
        values.append(value)
    trace: PassageTrace = {"type": "passage", "text": "".join(texts), "slots": slots}
    if "html" in passage:
        trace["html"] = passage["html"]
    return trace, values


def _write(evaluator: Evaluator, length: int) -> None:
    evaluator.text_left -= length
    if evaluator.text_left < 0:
        raise TooLarge(f"a result may have at most {limits.RESULT_LENGTH:,} characters")


def _read_by(slot: Slot, names: Names) -> dict[str, Json]:
    """As a player would give them. A rung goes by its number, which is all that dice can use of it."""
    return {name: as_result(plain(names[name])) for name in sorted(parse(slot["what"]).names) if name in names}


def _fill_slot(game: BaseGame, evaluator: Evaluator, slot: Slot, names: Names) -> tuple[Value, str]:
    found = rolled_entry(game, slot)
    if found is None:
        value = evaluator.formula(slot["what"], names)
        value = rounded_down(value) if slot["kind"] == "roll" else value
        evaluator.read_through([value])
        return value, read_out(value)
    owner, entry = found
    evaluator.game = owner
    try:
        defaults = {name: default_of(owner, input) for name, input in inputs_of(owner, entry).items()}
        value = owner.run(evaluator, entry, defaults)
    except RuleError as error:
        raise error.within(slot["what"]) from None
    finally:
        evaluator.game = game
    last = evaluator.trace[-1] if evaluator.trace else None
    return value, drawn_text(last) if last and last["type"] == "table" and entry["kind"] == "table" else read_out(value)
