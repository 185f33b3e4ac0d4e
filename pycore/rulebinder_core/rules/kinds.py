"""What each kind of entry is to a formula and to a player: one class for each, and `definition_of` to pick it."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from typing import Generic, TypeVar, assert_never, overload

from rulebinder_core.bundle.basics import Json, Let
from rulebinder_core.bundle.entries import Catalogue, Ladder, Mechanic, Procedure, Table
from rulebinder_core.bundle.game import Entry, Runnable
from rulebinder_core.bundle.generators import Generator
from rulebinder_core.bundle.steps import PLAIN_ENDING, Step
from rulebinder_core.errors import RuleError
from rulebinder_core.language.values import Thing, Value, as_result, formula_name
from rulebinder_core.rolling import Evaluator
from rulebinder_core.rules import generators
from rulebinder_core.rules.base import BaseGame
from rulebinder_core.rules.catalogues import catalogue_value, ladder_value
from rulebinder_core.rules.inputs import inputs_of
from rulebinder_core.rules.mechanics import run_mechanic
from rulebinder_core.rules.procedures.program import lets_in, names_of
from rulebinder_core.rules.procedures.running import UNFINISHED, run_procedure
from rulebinder_core.rules.procedures.steps import formulas_in, steps_of
from rulebinder_core.rules.rows import Drawn, as_written, table_value
from rulebinder_core.rules.tables import draw, drawn_text

E = TypeVar("E", bound=Entry, covariant=True)
R = TypeVar("R", bound=Runnable, covariant=True)


class Definition(Generic[E]):
    """As it stands, this defines an entry that formulas can neither read nor call."""

    has_value = False
    """Whether a formula can read it by its name."""
    draws = False
    """Whether chance enters whatever its formulas say."""

    def __init__(self, entry: E) -> None:
        self.entry = entry

    def value(self, game: BaseGame) -> Thing | None:
        return None

    def steps(self) -> Iterable[Step]:
        return ()

    def lets(self) -> Iterable[Let]:
        return ()

    def formulas(self) -> list[str]:
        """Those that bear on its result; the slots of its texts do not."""
        return []

    def endings(self) -> list[str | None]:
        """The formula of each result that it can end with, or None for a word."""
        return [None]

    def outcomes(self) -> list[str] | None:
        """The words that it can end with; None if it may give anything."""
        return None

    def words(self, passed_on: list[str]) -> list[str]:
        """The order in which to list its results. `passed_on` are the words of the entries that it calls."""
        return self.outcomes() or []

    def fields(self, game: BaseGame) -> set[str] | None:
        """Those of its result or of an item; None if they cannot be told without running it."""
        return None


class RunnableDefinition(Definition[R], ABC):
    @abstractmethod
    def run(self, game: BaseGame, evaluator: Evaluator, names: dict[str, Value]) -> Value:
        """What a call in a formula comes to. `names` are its inputs."""

    def roll(self, game: BaseGame, evaluator: Evaluator, names: dict[str, Value], drawn: Drawn) -> tuple[Value, Json]:
        """Its value and its result, when a player rolls it."""
        value = game.run(evaluator, self.entry, names)
        return value, as_result(value)


class _Ladder(Definition[Ladder]):
    has_value = True

    def value(self, game: BaseGame) -> Thing:
        return ladder_value(game, self.entry)


class _Catalogue(Definition[Catalogue]):
    has_value = True

    def value(self, game: BaseGame) -> Thing:
        return catalogue_value(game, self.entry)

    def fields(self, game: BaseGame) -> set[str]:
        return {"id", "name", "tags", *(formula_name(field["id"]) for field in self.entry["fields"])}


class _Table(RunnableDefinition[Table]):
    has_value = draws = True

    def value(self, game: BaseGame) -> Thing:
        return table_value(game, self.entry)

    def formulas(self) -> list[str]:
        across = [self.entry["across"]["roll"]] if "across" in self.entry else []
        return [self.entry["roll"], *across] if "roll" in self.entry else []

    def words(self, passed_on: list[str]) -> list[str]:
        width = None if "across" in self.entry else 1
        return [as_written(cell) for row in self.entry["rows"] for cell in row["cells"][:width]]

    def fields(self, game: BaseGame) -> set[str]:
        columns = ["column"] if "across" in self.entry else table_value(game, self.entry).columns
        return {"key", "low", "high", "roll", *inputs_of(game, self.entry), *columns}

    def run(self, game: BaseGame, evaluator: Evaluator, names: dict[str, Value]) -> Value:
        return draw(game, evaluator, self.entry, names)[0]

    def roll(self, game: BaseGame, evaluator: Evaluator, names: dict[str, Value], drawn: Drawn) -> tuple[Value, Json]:
        row, trace = draw(game, evaluator, self.entry, names, drawn)
        return row, drawn_text(trace)


class _Mechanic(RunnableDefinition[Mechanic]):
    def lets(self) -> list[Let]:
        return self.entry["let"]

    def formulas(self) -> list[str]:
        whens = [outcome["when"] for outcome in self.entry.get("outcomes", ())]
        return [*(let["formula"] for let in self.lets()), *whens, *filter(None, self.endings())]

    def endings(self) -> list[str | None]:
        return [self.entry.get("result")]

    def outcomes(self) -> list[str] | None:
        return [outcome["name"] for outcome in self.entry["outcomes"]] if "outcomes" in self.entry else None

    def fields(self, game: BaseGame) -> set[str] | None:
        lets = (formula_name(let["id"]) for let in self.lets())
        return None if self.outcomes() is None else {*inputs_of(game, self.entry), *lets}

    def run(self, game: BaseGame, evaluator: Evaluator, names: dict[str, Value]) -> Value:
        return run_mechanic(game, evaluator, self.entry, names)


class _Procedure(RunnableDefinition[Procedure]):
    def steps(self) -> Iterable[Step]:
        return steps_of(self.entry)

    def lets(self) -> list[Let]:
        return lets_in(self.entry)

    def formulas(self) -> list[str]:
        own = [formula for step in self.steps() for formula in formulas_in(step) if formula is not None]
        return [let["formula"] for let in self.lets()] + own

    def endings(self) -> list[str | None]:
        return [step.get("result") for step in self.steps() if step["step"] == "end"]

    def outcomes(self) -> list[str] | None:
        return None if any(self.endings()) else [*self.words([]), PLAIN_ENDING]

    def words(self, passed_on: list[str]) -> list[str]:
        ends = [step for step in self.steps() if step["step"] == "end"]
        return [word for end in ends for word in (passed_on if "result" in end else [end.get("outcome", PLAIN_ENDING)])]

    def fields(self, game: BaseGame) -> set[str] | None:
        return None if self.outcomes() is None else names_of(self.entry)

    def run(self, game: BaseGame, evaluator: Evaluator, names: dict[str, Value]) -> Value:
        result = run_procedure(game, evaluator, self.entry, names)
        if result.result is UNFINISHED:
            raise RuleError(f"`{self.entry['id']}` did not finish within its limit", "raise its `limit`")
        return result

    def roll(self, game: BaseGame, evaluator: Evaluator, names: dict[str, Value], drawn: Drawn) -> tuple[Value, Json]:
        result = run_procedure(game, evaluator, self.entry, names)
        return result, as_result(result)


class _Generator(RunnableDefinition[Generator]):
    draws = True

    def formulas(self) -> list[str]:
        return [formula for line in self.entry["lines"] for formula in generators.formulas_in(line)]

    def fields(self, game: BaseGame) -> set[str]:
        return {*inputs_of(game, self.entry), *(line["id"] for line in self.entry["lines"])}

    def run(self, game: BaseGame, evaluator: Evaluator, names: dict[str, Value]) -> Value:
        return generators.generate(game, evaluator, self.entry, names)


@overload
def definition_of(entry: Runnable) -> RunnableDefinition[Runnable]: ...
@overload
def definition_of(entry: Entry) -> Definition[Entry]: ...
def definition_of(entry: Entry) -> Definition[Entry]:
    match entry["kind"]:
        case "mechanic" | "function":
            return _Mechanic(entry)
        case "table":
            return _Table(entry)
        case "procedure":
            return _Procedure(entry)
        case "generator":
            return _Generator(entry)
        case "catalogue":
            return _Catalogue(entry)
        case "ladder":
            return _Ladder(entry)
        case "rule" | "builder" | "character" | "example" | "fight" | "encounter":
            return Definition(entry)
    assert_never(entry)
