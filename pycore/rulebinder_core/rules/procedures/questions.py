"""A procedure's questions: what is asked, and what an answer comes to."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from typing import Final

from rulebinder_core import limits
from rulebinder_core.bundle.basics import Input, Json
from rulebinder_core.bundle.entries import Procedure
from rulebinder_core.errors import RuleError
from rulebinder_core.language.things import read_out, reading, size, unwrapped
from rulebinder_core.language.values import (
    Thing,
    Value,
    as_result,
    is_number,
    listed,
    members,
    number,
    same,
    shown,
    truth,
)
from rulebinder_core.language.values import whole as whole_number
from rulebinder_core.rules.base import BaseGame
from rulebinder_core.rules.catalogues import ItemValue
from rulebinder_core.rules.inputs import given, passed
from rulebinder_core.rules.procedures.program import Ask, Choose
from rulebinder_core.rules.procedures.steps import steps_of

_ENDS: Final = ("min", "max")
_OPENING = r"\[\[\s*value\s*:"
QUOTED_VALUE = re.compile(rf"{_OPENING}((?:(?!{_OPENING}).){{1,{limits.MARK_LENGTH - len('value:')}}}?)\]\](?!\])")
"""In a question or a label. One that is never closed ends the search where the next one opens."""


def worded(question: str, read: Callable[[str], Value]) -> str:
    """With its values filled in. One that cannot be worked out stays as typed, as it did in format 1."""

    def filled(quote: re.Match[str]) -> str:
        try:
            return read_out(read(quote[1].strip()))
        except RuleError:
            return quote[0]

    return QUOTED_VALUE.sub(filled, question)


def questions_in(procedure: Procedure) -> Iterator[str]:
    for step in steps_of(procedure):
        if step["step"] == "ask":
            yield step["input"]["label"]
        elif step["step"] == "choose":
            yield step["label"]


def numbered(names: Iterable[str]) -> list[str]:
    """The same names, told apart where they repeat."""
    seen: dict[str, int] = {}
    distinct = []
    for name in names:
        seen[name] = seen.get(name, 0) + 1
        distinct.append(name if seen[name] == 1 else f"{name} ({seen[name]})")
    return distinct


class Asking:
    """One question as it stands now. `read` works out a formula without dice, and `spend` counts steps."""

    def __init__(
        self, game: BaseGame, instruction: Ask | Choose, read: Callable[[str], Value], spend: Callable[[int], None]
    ) -> None:
        self.spend = spend
        self.game = game
        self.default = instruction.step.get("default")
        self.options: dict[str, Value] | None = None
        self.branches: list[str] = []
        if isinstance(instruction, Choose):
            step = instruction.step
            self.input: Input = {"id": step["id"], "label": step["label"], "type": "choice"}
            self.branches = [str(branch["name"]) for branch in step["branches"]]
            open_now = [str(each["name"]) for each in step["branches"] if truth(read(each.get("when", "yes")))]
            if not open_now:
                raise RuleError(f"none of the options of `{step['id']}` is open", "add one without `when`", step["id"])
            self.options = {name: name for name in open_now}
        else:
            self.input = instruction.step["input"].copy()
            for end in _ENDS:
                if end in instruction.step:
                    self.input[end] = whole_number(read(instruction.step[end]), f"`{end}`")
            if "among" in instruction.step:
                among = members(read(instruction.step["among"]))
                spend(size(among))
                self.options = dict(zip(numbered(map(shown, among)), among, strict=True))
        if self.options is not None:
            spend(sum(map(reading, self.options)))
            self.input["type"] = "choice"
            self.input["options"] = [{"name": name} for name in self.options]

    @property
    def is_empty(self) -> bool:
        """There is nothing to pick from, so nobody is asked."""
        return self.options == {}

    def typed(self, answer: Json) -> Value:
        """A player's answer, which must be one that the question allows."""
        if self.options is None:
            return given(self.game, self.input, answer)
        if self.input.get("many"):
            return tuple(map(self._picked, answer if isinstance(answer, list) else [answer]))
        return None if answer is None and "optional" in self.input else self._picked(answer)

    def _picked(self, answer: Json) -> Value:
        assert self.options is not None
        self.spend(len(self.options) * (1 + (reading(answer) if isinstance(answer, str) else 0)))
        for name, value in self.options.items():
            if isinstance(answer, str | int) and (name.casefold() == str(answer).casefold() or same(value, answer)):
                return value
        raise RuleError(f"“{str(answer)[:60]}” is not on offer", "use one of: " + ", ".join(self.options))

    def assumed(self, value: Value) -> Value:
        """What a default formula or an override comes to: the nearest answer that the question allows."""
        self.spend(reading(value) * (len(self.options or ()) if self.input.get("many") and self.options else 1))
        if self.options is None:
            value = passed(self.game, self.input, value)
            if self.input["type"] == "number" and not self.input.get("many") and value is not None:
                total = number(value)
                return max(min(total, self.input.get("max", total)), self.input.get("min", total))
            return value
        if self.input.get("many"):
            return tuple(
                option for option in self.options.values() if any(same(option, v) for v in listed(value) or ())
            )
        if self.branches and is_number(value) and 1 <= number(value) <= len(self.branches):
            value = self.branches[whole_number(value, "an option's number") - 1]
        fallback = None if "optional" in self.input else next(iter(self.options.values()), None)
        return next((option for option in self.options.values() if same(option, unwrapped(value))), fallback)

    def unasked(self, answer: Value, answered: bool) -> tuple[str | None, Value]:
        """For someone who is not asked: the formula to work out, or else None and the answer itself."""
        if not answered:
            return self.default, None if self.default else self.assumed(None)
        if not isinstance(answer, str):
            return None, self.assumed(answer)
        for name in self.branches:
            if name.casefold() == answer.casefold():
                return None, self.assumed(name)
        with suppress(RuleError):
            return None, self.typed(answer)
        return answer, None

    def as_typed(self, value: Value) -> Json:
        """How the page would send this answer."""
        if type(value) is tuple and self.input.get("many"):
            return [self.as_typed(member) for member in value]
        for name, option in (self.options or {}).items():
            if option is value:
                return name
        if value is None or type(value) is bool:
            return value
        if self.input["type"] == "record" and isinstance(value, Thing):
            return {field: as_result(member) for field, member in value.fields().items()}
        return value.id if type(value) is ItemValue else as_result(value)
