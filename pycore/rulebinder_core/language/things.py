"""The values that have fields: rolled dice, rungs of a ladder, records and the results of calls."""

import re
from collections.abc import Hashable, Iterable, Mapping

from rulebinder_core import limits
from rulebinder_core.bundle.basics import Option
from rulebinder_core.errors import RuleError, TooLarge, suggest
from rulebinder_core.language.dice import Faces
from rulebinder_core.language.numbers import exact
from rulebinder_core.language.open_ended import Exact, Total, floor_of
from rulebinder_core.language.values import Thing, Value, formula_name, joined, listed, plain, same, shown


class Comparable(Thing):
    """Equal when their keys are, so that the odds can merge equal states."""

    __slots__ = ("_hash",)
    _hash: int

    def key(self) -> Hashable:
        raise NotImplementedError

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Comparable) and type(other) is type(self) and other.key() == self.key()

    def __hash__(self) -> int:
        try:
            return self._hash
        except AttributeError:
            self._hash = hash(self.key())
            return self._hash


class Die(Comparable):
    """A rolled die. Without `faces` it is a total that stands as one die of a pool."""

    __slots__ = ("face", "faces", "value")

    def __init__(self, value: Total, face: Total, faces: Faces | None) -> None:
        self.value = value
        self.face = face
        self.faces = faces

    def key(self) -> Hashable:
        return self.value, self.face, self.faces

    def rank(self) -> tuple[Exact, int, Exact, str]:
        """Sorts dice from low to high, leaving no tie between two that differ."""
        faces = self.faces
        return floor_of(self.value), faces.size if faces else 0, floor_of(self.face), faces.label if faces else ""

    def plain(self) -> Value:
        return self.value

    def fields(self) -> Mapping[str, Value]:
        return {"value": self.value, "face": self.face, "sides": self.faces.size if self.faces else None}


class Roll(Comparable):
    """The kept dice of one term. It acts as their total, and as a list of them from highest to lowest."""

    __slots__ = ("_dice", "_sorted", "count", "total")

    def __init__(self, total: Total, dice: Iterable[Die], count: int | None = None) -> None:
        self.total = total
        self.count = len(dice := tuple(dice)) if count is None else count
        self._dice = dice  # Often lazy: most rolls are only ever read as a total.
        self._sorted: tuple[Die, ...] | None = None

    def key(self) -> Hashable:
        return self.members()

    def plain(self) -> Value:
        return self.total

    def members(self) -> tuple[Die, ...]:
        if self._sorted is None:
            self._sorted = tuple(sorted(self._dice, key=Die.rank, reverse=True))
        return self._sorted

    def fields(self) -> Mapping[str, Value]:
        dice = self.members()
        return {**(dice[0].fields() if len(dice) == 1 else {}), "total": self.total, "dice": dice}


class Rung(Comparable):
    """A rung of a ladder, or an option that has a number."""

    __slots__ = ("ladder", "name", "rank", "value")

    def __init__(self, ladder: "LadderValue", rank: int, name: str, value: Exact) -> None:
        self.ladder = ladder
        self.rank = rank
        self.name = name
        self.value = value

    def key(self) -> Hashable:
        return self.name, self.value, self.rank, self.ladder.steps

    def __hash__(self) -> int:
        return hash((self.name, self.rank))  # Its whole ladder would take long.

    def plain(self) -> Value:
        return self.value

    def fields(self) -> Mapping[str, Value]:
        return {"name": self.name, "value": self.value, "rank": self.rank}

    def moved(self, by: int) -> "Rung":
        """It stops at the ladder's ends."""
        rungs = self.ladder.rungs
        return rungs[min(max(self.rank + by, 1), len(rungs)) - 1]

    def called(self, text: str) -> bool:
        return text == self.name

    def shown(self) -> str:
        return self.name


class LadderValue(Thing):
    """Rungs from lowest to highest."""

    __slots__ = ("_by_name", "rungs", "steps")

    def __init__(self, options: Iterable[Option]) -> None:
        self.steps = tuple((rung["name"], exact(rung.get("value", rank))) for rank, rung in enumerate(options, 1))
        self.rungs = tuple(Rung(self, rank, *step) for rank, step in enumerate(self.steps, 1))
        self._by_name = {formula_name(rung.name): rung for rung in self.rungs}

    def members(self) -> tuple[Rung, ...]:
        return self.rungs

    def fields(self) -> Mapping[str, Value]:
        return self._by_name

    def shown(self) -> str:
        return f"the ladder {shown(self.rungs)}"


class Record(Comparable):
    __slots__ = ("values",)

    def __init__(self, values: Mapping[str, Value]) -> None:
        self.values = values

    def key(self) -> Hashable:
        return tuple(sorted(self.values.items()))

    def fields(self) -> Mapping[str, Value]:
        return self.values

    def shown(self) -> str:
        if "name" in self.values:
            return shown(self.values["name"])
        return "(" + shown(tuple(f"{name} {shown(value)}" for name, value in self.values.items())) + ")"


class Result(Record):
    """What a call or a look-up gives: it acts as its result, and has the values behind it as fields."""

    __slots__ = ("result",)

    def __init__(self, result: Value, values: Mapping[str, Value]) -> None:
        super().__init__(values)
        self.result = result

    def key(self) -> Hashable:
        return self.result, super().key()

    def plain(self) -> Value:
        return plain(self.result)

    def field(self, name: str) -> Value:
        if name in self.values:
            return self.values[name]
        if isinstance(self.result, Thing) and name in self.result.fields():
            return self.result.field(name)
        raise RuleError(f"the result “{shown(self)[:60]}” has no `{name}`", suggest(name, self.values))

    def at(self, key: Value) -> Value:
        """A row's column may be named as its heading is written: `row["Human town"]`."""
        name = re.sub(r"\W+", "_", shown(key).casefold()).strip("_")
        is_heading = name in self.values and shown(key) not in self.values and listed(self.result) is None
        return self.values[name] if is_heading else super().at(key)

    def members(self) -> tuple[Value, ...] | None:
        return listed(self.result)

    def called(self, text: str) -> bool:
        return same(self.result, text)

    def shown(self) -> str:
        return shown(self.result)


class RolledText(str):
    """A cell that has rolls among its words. To formulas and to the odds it is the cell as it was written."""

    filled: str

    @classmethod
    def of(cls, written: str, filled: str) -> "RolledText":
        text = cls(written)
        text.filled = filled
        return text


def read_out(value: Value) -> str:
    """As it is shown, but with what was rolled in a cell's text."""
    inner = unwrapped(value)
    if type(inner) is RolledText:
        return inner.filled
    return joined(map(read_out, inner), ", ") if type(inner) is tuple else shown(value)


def unwrapped(value: Value) -> Value:
    """A call's result without its fields."""
    while type(value) is Result:
        value = value.result
    return value


def size(value: Value) -> int:
    """The steps that it takes to read it all. Whatever builds a list or a record calls this, to keep it in bounds."""
    count = letters = 0
    level = [value]
    for _ in range(limits.LIST_DEPTH + 1):
        inner: list[Value] = []
        for each in level:
            if type(each) is int:
                count += 1
            elif type(each) is tuple and each:
                inner += each
            elif type(each) is Result:
                inner += (each.result, *each.values.values())
            elif type(each) is Record and each.values:
                inner += each.values.values()
            else:
                count += each.count or 1 if type(each) is Roll else 1
                letters += len(each) if isinstance(each, str) else 0
            if count + len(inner) > limits.LIST_SIZE:
                raise TooLarge(f"a list may hold at most {limits.LIST_SIZE:,} values")
        if not inner:
            return count + letters // limits.LETTERS_IN_A_STEP
        level = inner
    raise TooLarge(f"lists may nest at most {limits.LIST_DEPTH} levels deep")


def reading(value: Value) -> int:
    """The steps that it takes to compare it or to put it into words, beyond those of a plain number."""
    value = unwrapped(value)
    if type(value) in (tuple, Record, Roll):
        return size(value)
    if isinstance(value, str):
        return len(value) // limits.LETTERS_IN_A_STEP
    return len(listed(value) or ())
