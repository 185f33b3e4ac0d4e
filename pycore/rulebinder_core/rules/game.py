"""A bundle made ready for formulas: what each name in it stands for."""

from collections.abc import Iterable, Mapping
from copy import copy
from functools import cached_property

from rulebinder_core import limits
from rulebinder_core.bundle.basics import Json
from rulebinder_core.bundle.game import FORMAT, Bundle, Runnable, can_be_called
from rulebinder_core.errors import RuleError, TooLarge, suggest
from rulebinder_core.language.functions import BUILT_IN, ROLLING
from rulebinder_core.language.things import reading
from rulebinder_core.language.tree import Call
from rulebinder_core.language.values import Value, formula_name
from rulebinder_core.rolling import Evaluator
from rulebinder_core.rolling.evaluator import Names
from rulebinder_core.rules import calls
from rulebinder_core.rules.base import BaseGame
from rulebinder_core.rules.catalogues import ladder_value
from rulebinder_core.rules.decks import Deck, handle, how_many, table_in
from rulebinder_core.rules.inputs import conversion, default_of, given
from rulebinder_core.rules.kinds import definition_of
from rulebinder_core.rules.tables import deal

_NO_GAME = Bundle(
    format=FORMAT,
    id="",
    name="",
    summary="",
    text="",
    authors=[],
    changes=[],
    needs=[],
    options=[],
    chapters=[],
    entries=[],
)


class Game(BaseGame):
    """With no bundle there are only plain dice."""

    def __init__(self, bundle: Bundle | None = None, library: "Mapping[str, Game] | None" = None) -> None:
        super().__init__(bundle or _NO_GAME, {} if library is None else library)
        by_name = {formula_name(id): entry for id, entry in self.entries.items()}
        self._readable = {name: each for name, entry in by_name.items() if (each := definition_of(entry)).has_value}
        self._callable = {
            name: entry for name, entry in by_name.items() if can_be_called(entry) and name not in ROLLING
        }
        self._options = {formula_name(option["id"]): option for option in self.bundle["options"]}
        self._chosen: dict[str, Value] = {}

    def has_option(self, name: str) -> bool:
        return name in self._options

    def with_options(self, chosen: Mapping[str, Json], forgiving: bool = False) -> "Game":
        """`forgiving` passes over choices that the game no longer has, as a player's storage may hold them."""
        if not chosen:
            return self
        game = copy(self)
        game._chosen = dict(self._chosen)
        for id, value in chosen.items():
            try:
                if formula_name(id) not in self._options:
                    raise RuleError(f"the game has no option `{id}`", suggest(id, self._options))
                game._chosen[formula_name(id)] = given(self, self._options[formula_name(id)], value)
            except RuleError:
                if not forgiving:
                    raise
        return game

    @cached_property
    def _rungs(self) -> dict[str, list[Value]]:
        rungs: dict[str, list[Value]] = {}
        for ladder in self.ladders.values():
            for name, rung in ladder_value(self, ladder).fields().items():
                rungs.setdefault(name, []).append(rung)
        return rungs

    def knows(self, name: str) -> bool:
        return name in self._options or name in self._rungs or name in self._readable

    def lookup(self, name: str, nearby: Iterable[str] = ()) -> Value:
        """An option, a catalogue, a table, a ladder or a rung. `nearby` names are only for suggestions."""
        if name in self._options:
            return self._chosen[name] if name in self._chosen else default_of(self, self._options[name])
        if name in self._readable:
            return self._readable[name].value(self)
        if rungs := self._rungs.get(name):
            if len(rungs) > 1:
                raise RuleError(f"more than one ladder has a rung `{name}`", f"write the ladder first: ladder.{name}")
            return rungs[0]
        known = [*nearby, *self._options, *self._readable, *self._rungs]
        hyphenated = [other for other in known if other.startswith(name + "_") or other.endswith("_" + name)]
        fix = f"in a formula an id's hyphens are underscores: `{hyphenated[0]}`" if hyphenated else ""
        if not fix and (name in self._callable or name in BUILT_IN):
            raise RuleError(f"`{name}` must be called", f"write {name}(...), with brackets")
        if not fix and name.lower() in self._callable:
            fix = f"did you mean `{name.lower()}`?"
        raise RuleError(f"nothing is called `{name}`", fix or suggest(name, known, "put text in quotes"))

    def callable(self, name: str) -> Runnable | None:
        entry = self._callable.get(name)
        if entry is None and name not in BUILT_IN:
            if name in map(formula_name, self.tables):
                raise RuleError(f"`{name}` has no roll", f"look a row up with {name}[...]")
            raise RuleError(f"there is no function `{name}`", suggest(name, [*self._callable, *BUILT_IN], " ").strip())
        return entry

    def call(self, evaluator: Evaluator, node: Call, values: list[Value]) -> Value:
        entry = self._callable[node.name]
        names, answers = calls.bind(self, entry, values, node.keywords)
        evaluator.spend(conversion(self, entry, names) + sum(map(reading, answers.values())))
        return self.run(evaluator, entry, names, answers)

    def handle_cards(self, evaluator: Evaluator, name: str, values: list[Value]) -> Value:
        table = table_in(values[0])
        if name == "deal":
            return deal(self, evaluator, table, how_many(values))
        return handle(Deck(self, evaluator, table), name, values[1:])

    def run(
        self, evaluator: Evaluator, entry: Runnable, names: dict[str, Value], answers: Names | None = None
    ) -> Value:
        evaluator.spend(len(names) + 1 + (len(evaluator.answers) if answers else 0))
        if evaluator.depth >= limits.CALL_DEPTH:
            fix = "give it a case in which it stops"
            raise TooLarge(f"`{entry['id']}` is called more than {limits.CALL_DEPTH} levels deep", fix)
        outer = evaluator.answers
        evaluator.answers = {**outer, **answers} if answers else outer
        evaluator.depth += 1
        try:
            return definition_of(entry).run(self, evaluator, names)
        finally:
            evaluator.answers = outer
            evaluator.depth -= 1
