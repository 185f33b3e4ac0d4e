"""Decides whether a table or a list is surely a tool, to roll on or to sort. Any other stays in the text as typed."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise

from rulebinder.exchange import dice
from rulebinder.exchange.corrections import Corrections, Reading, to_correct
from rulebinder.exchange.drafts import Body, Data, Document, Draft, keys_of
from rulebinder.exchange.naming import id_for
from rulebinder.exchange.reading.markdown.outline import Block
from rulebinder.exchange.reading.shared.catalogues import NAME_HEADINGS, make_catalogue
from rulebinder.exchange.reading.shared.grids import read_grid
from rulebinder.exchange.reading.shared.layouts import Grid, look_up_heading, mostly_keys, names_a_roll, straighten
from rulebinder.exchange.reading.shared.secret_columns import speaks_of_secrets
from rulebinder.exchange.reading.shared.tables import KeyedRow, TableMaker, spans_of
from rulebinder.exchange.text import plain, some
from rulebinder.loading.numbers import read_amount
from rulebinder_core import language

_KEYED_ITEM = re.compile(
    r"(?s)(?:\*\*([-–0-9+ ,]{1,20})[.:]?\*\*[.:]?|([0-9][-–0-9+]{0,12}?)(?:\\?[.:)]| [-–—]))\s+(?:[-–—] )?(.+)"
)
_ROLLS = re.compile(r"(?i)\b(?:roll|throw|w[üu]rf|wirf|lanc|lanz|jet|tir[aeo]|rol[ae]|rzu[ct]|бро[сш]|ки[дн])|振")
_ROLLS_ON_IT = re.compile(
    r"(?i)\broll (?:\w+ ){0,2}(?:on|from) (?:this|these|the following|the (?:list|table) below)"
    r"|\broll or (?:choose|pick)|\b(?:choose|pick) or roll\b|^roll(?: once)?:$"
)
_LOOKS_UP = re.compile(r"(?i)\blook (?:\w+ )?up\b")
_RANDOM = re.compile(r"(?i)^random\b|\(roll\)")
_EACH_COLUMN = re.compile(
    r"(?i)\broll\w*\b[^.]{0,40}\b(?:(?:each|every|per) column|separately)|\b(?:each|every) column\b[^.]{0,30}\broll"
)
_DIE_SIZES = (4, 6, 8, 10, 12, 20, 36, 100)


@dataclass
class Setting:
    """What stands around a table or a list."""

    name: str
    headings: list[str]
    """Outermost first, down to its caption if it has one."""
    prose: list[str]
    """What comes before it in its section, since the last tool."""

    @property
    def lead(self) -> str:
        return plain(self.prose[-1]) if self.prose else ""

    @property
    def mentioned(self) -> list[str]:
        """Nearest first."""
        said = [roll for text in reversed(self.prose) for roll in reversed(dice.dice_in(text))]
        return said + self.headed

    @property
    def headed(self) -> list[str]:
        return [roll for text in reversed(self.headings) for roll in dice.dice_in(text)]

    @property
    def called_for(self) -> list[str]:
        """The dice that a heading names, or that the paragraph above says to roll, unlike `takes 1d4 damage`."""
        told = [
            roll
            for sentence in re.split(r"(?<=[.!?]) |。", self.lead)[-2:]
            for roll in dice.dice_in(sentence)
            if _ROLLS.search(sentence) or re.search(r"^\W*\w+\W*$|\(\w+\):?$", sentence)
        ]
        return told + self.headed


@dataclass
class Tools:
    document: Document
    corrections: Corrections
    keep_lists: bool
    unrolled: list[tuple[int, str]] = field(default_factory=list)
    """The numbered lists that a die would fit, with their lines."""

    def made_of(self, block: Block, setting: Setting, only_rolled: bool) -> list[Draft]:
        said = self.corrections.at(setting.headings)
        if not said and (block.kind == "table" or any(item.number for item in block.items)):
            said = self.corrections.nearest(setting.headings, ("text", "rolled"))
        elif not said:
            said = "text" if self.corrections.nearest(setting.headings, ("text", "rolled")) == "text" else None
        if not said and not self.document.rolled_anchors.isdisjoint(block.anchors):
            said = "rolled"
        if block.kind == "table":
            drafts = self._table(block, setting, said, only_rolled)
        else:
            drafts = self._list(block, setting, said) if len(block.items) > 1 and said != "text" else []
        for draft in drafts:
            draft.heading = " > ".join(setting.headings[-2:])
            corner = block.rows[0][0].words if block.rows else ""
            if draft.kind == "catalogue" and corner.casefold() != "name" and _heads_the_names(block, draft):
                draft.body = {"heading": corner} | draft.body
            if draft.kind == "table" and ("roll" in draft.body or isinstance(draft.body["rows"], list)):
                _roll_in_rows(draft.body, setting)
        return drafts

    def report(self) -> None:
        if self.unrolled:
            names = [name for _, name in self.unrolled]
            message = f"nothing says that the numbered list is rolled under {some(names, 12)}, so it stays text"
            self.document.warn(self.unrolled[0][0], message, f"to roll on one, {to_correct('rolled', names[0])}")

    def _table(self, block: Block, setting: Setting, said: Reading | None, only_rolled: bool) -> list[Draft]:
        rows = [row for row in block.rows if any(cell.text for cell in row)]
        is_bold = all(cell.text.startswith("**") or not cell.text for cell in rows[0]) and not any(
            all(cell.text.startswith("**") for cell in row) for row in rows[1:]
        )
        heads_dice = bool(dice.dice_in(rows[0][0].words[:6])) and any(row[0].is_key for row in rows)
        has_header = rows[0] is block.rows[0] or is_bold or heads_dice
        if not (grids := straighten(rows, has_header)):
            return []
        grid, name = grids[0], setting.name
        # Only an entry can keep a column or a row from players.
        has_secrets = any(speaks_of_secrets(heading) for each in grids for heading in each.headings)
        if has_secrets or (said != "text" and said != "catalogue" and _is_rolled(grid, setting)):
            return read_grid(self.document, name, rows, setting.mentioned, has_header)
        texts = [[cell.text for cell in row] for row in grid.rows]
        if said == "rolled":
            return [Draft("table", name, self._rolled_anyway(grid, setting, block.line), block.line)]
        if said == "catalogue":
            return [
                Draft("catalogue", name, make_catalogue(self.document, block.line, grid.headings, texts), block.line)
            ]
        if said or only_rolled or not (_is_look_up(grid, rows[0][0].words, len(rows[0])) or _is_of_things(grid)):
            return []
        return read_grid(self.document, name, rows, (), has_header)

    def _rolled_anyway(self, grid: Grid, setting: Setting, line: int) -> Body:
        if len(grid.headings) > 1 and mostly_keys([row[0] for row in grid.rows]):
            keyed = [KeyedRow(row[0].words, [cell.text for cell in row[1:]], row[0].line) for row in grid.rows]
            return TableMaker(self.document, setting.name, line, grid.headings[1:]).guessed(keyed, setting.mentioned)
        maker = TableMaker(self.document, setting.name, line, grid.headings)
        return maker.listed([[cell.text for cell in row] for row in grid.rows])

    def _list(self, block: Block, setting: Setting, said: Reading | None) -> list[Draft]:
        if said == "catalogue" or (self.keep_lists and not said):
            return []
        maker, items = TableMaker(self.document, setting.name, block.line, [""]), block.items
        found = [(_KEYED_ITEM.fullmatch(item.text), item.line) for item in items]
        keyed = [KeyedRow((each[1] or each[2]).strip(), [each[3]], line) for each, line in found if each]
        if not (len(keyed) == len(items) and _are_keys(keyed)):
            keyed = [KeyedRow(item.number, [item.text], item.line) for item in items]
            if not _are_keys(keyed) or [row.key for row in keyed] == [str(n + 1) for n in range(len(items))]:
                keyed = []
        if keyed:
            fitting = [roll for roll in setting.called_for if dice.share_covered(spans_of(keyed), roll) > 0.8]
        else:
            fitting = [roll for roll in setting.called_for if len(dice.totals_of(roll)) == len(items)]
        is_called_random = _RANDOM.search(setting.headings[-1]) and items[0].number
        if not (said or fitting or is_called_random or _ROLLS_ON_IT.search(setting.lead)):
            if items[0].number and len(items) in _DIE_SIZES:
                self.unrolled.append((block.line, setting.headings[-1]))
            return []
        if keyed:
            body = maker.guessed(keyed, [*fitting, *setting.mentioned])
        else:
            body = maker.listed([[item.text] for item in items], "".join(fitting[:1]))
        return [Draft("table", setting.name, body, block.line)]


def _is_rolled(grid: Grid, setting: Setting) -> bool:
    heading, keys = grid.headings[0], [row[0] for row in grid.rows]
    if len(grid.headings) == 1:
        rolls = [*dice.dice_in(heading), *setting.called_for]
        return any(len(dice.totals_of(roll)) == len(keys) for roll in rolls)
    if sorted(each.casefold() for each in grid.headings) == ["result", "weight"]:
        return True
    spans = spans_of([KeyedRow(key.words, []) for key in keys])
    if named := dice.dice_in(heading):
        if not spans:
            return not any(key.text for key in keys)
        # Rows that start above the die and end beyond it call for a modifier, and blank keys for a second die.
        totals = dice.totals_of(named[0]) or [0]
        is_shifted = (spans[0][0] or 0) > totals[0] and (spans[-1][0] or 0) > totals[-1]
        return not is_shifted and sum(not key.text for key in keys) * 3 < len(keys)
    if not mostly_keys(keys):
        return False
    if spans and any(dice.share_covered(spans, roll) == 1 for roll in setting.called_for[:1]):
        return True
    if not setting.mentioned and _LOOKS_UP.search(setting.lead):
        return False
    if not heading and spans and not setting.mentioned:
        # With nothing to say that they are rolled, numbers that count down or fit no dice are ranks.
        return (spans[0][0] or 0) <= (spans[-1][0] or 0) and (spans[0][0] != 0 or bool(dice.implied_by(spans)))
    return not heading or heading.casefold() == "result" or names_a_roll(heading)


def _is_look_up(grid: Grid, corner: str, width: int) -> bool:
    """Formulas can read one, and it is printed as it was typed."""
    if look_up_heading(grid.headings[0]) is not None:
        return True
    keys = [row[0].words for row in grid.rows]
    is_as_typed = grid.headings[0] == corner and 1 < width == len({each.casefold() for each in grid.headings if each})
    are_whole = all(re.fullmatch(r"[0-9]+(?:[-–][0-9]+|\+)?", key) for key in keys)
    has_names = any(each.casefold() in NAME_HEADINGS[:2] for each in grid.headings)
    return is_as_typed and are_whole and not dice.dice_in(corner) and len(set(keys)) == len(keys) > 1 and not has_names


def _is_of_things(grid: Grid) -> bool:
    """Named things, each with an amount such as a price. A row that is only a subheading has no place among items."""
    names = [row[0].words for row in grid.rows]
    if len(grid.headings) < 2 or len(set(names)) < max(len(names), 3) or not all(names):
        return False
    if any(re.match(r"[-+−–]?[0-9]", name) for name in names[:1]) or any(len(name) > 80 for name in names):
        return False
    if not all(any(cell.text for cell in row[1:]) for row in grid.rows):
        return False
    if any(heading.casefold() in NAME_HEADINGS[:4] for heading in grid.headings[1:]):
        return False
    amounts = max(
        sum(bool(read_amount(cell.words)) for cell in column) for column in [*zip(*grid.rows, strict=True)][1:]
    )
    return grid.headings[0].casefold() in NAME_HEADINGS or (not grid.headings[0] and amounts * 2 > len(names))


def _heads_the_names(block: Block, catalogue: Draft) -> bool:
    if len(block.rows) < 2 or not block.rows[0][0].text or not block.rows[1][0].text:
        return False
    return id_for(block.rows[1][0].words, "item") in keys_of(catalogue.body.get("items"))


def _are_keys(rows: list[KeyedRow]) -> bool:
    """They are if each is a number above the last, and some dice would fit. `1. 1. 1.` is only Markdown's numbering."""
    spans = spans_of(rows)
    if len(spans) < len(rows) or any((low or 0) <= (before or 0) for (before, _), (low, _) in pairwise(spans)):
        return False
    return dice.implied_by(spans) is not None or spans[0][0] is None


def _roll_in_rows(body: Body, setting: Setting) -> None:
    columns = body.get("columns", ())
    has_own_dice = all(isinstance(heading, str) and dice.dice_in(heading) for heading in columns)
    if len(columns) > 1 and (has_own_dice or any(map(_EACH_COLUMN.search, [*setting.prose, *setting.headings]))):
        body |= {"each": "column", "rows": body.pop("rows")}
    rows = body["rows"]
    body["rows"] = {key: _counted(row) for key, row in keys_of(rows).items()} or _counted(rows)


def _counted(value: Data) -> Data:
    """`2d6 pilgrims` is how many there are, so it is rolled with its row."""
    if not isinstance(value, str):
        return [_counted(each) for each in value] if isinstance(value, Sequence) else value
    start, end = next(iter(language.find_dice(value)), (1, 1)) if re.match(r"[0-9]*[^\W\d][0-9]", value) else (1, 1)
    is_count = start == 0 and re.match(r" [^\W\d]{2}", value[end:]) and not re.match(r" (?:dam|dmg)", value[end:])
    return f"[[roll:{value[:end]}]]{value[end:]}" if is_count else value
