"""Runs a generator. Each part throws its dice at a place of its own, so a page can keep some and roll others."""

from collections.abc import Iterator
from typing import NamedTuple

from rulebinder_core import limits
from rulebinder_core.bundle.basics import Passage, Slot
from rulebinder_core.bundle.generators import Generator, GeneratorLine
from rulebinder_core.errors import RuleError, TooLarge
from rulebinder_core.language import parse, tree, try_parse
from rulebinder_core.language.things import Result, read_out
from rulebinder_core.language.values import Value, is_number, shown, truth, whole
from rulebinder_core.rolling import Evaluator
from rulebinder_core.rolling.evaluator import Part
from rulebinder_core.rolling.trace import Generated, GeneratedPart, PassageTrace, Trace, ValueTrace
from rulebinder_core.rolling.working import taken_branch
from rulebinder_core.rules.base import BaseGame, once_per_game
from rulebinder_core.rules.catalogues import catalogue_value
from rulebinder_core.rules.sentences import reworded, with_articles
from rulebinder_core.rules.tables import drawn_text, fill_in, rolled_entry


def formulas_in(line: GeneratorLine) -> list[str]:
    return list(filter(None, [line.get("when"), line.get("times"), line.get("formula"), line.get("where")]))


class _Plan(NamedTuple):
    lines: list[GeneratorLine]
    say: Passage | None
    needs: dict[str, list[str]]
    """The lines that each line reads, however indirectly."""


@once_per_game
def _plan_of(game: BaseGame, generator: Generator) -> _Plan:
    """Each roll in the sentence becomes a line, so that it can be locked as any other."""
    lines, say = list(generator["lines"]), generator.get("say")
    if say:
        parts: list[str | Slot] = []
        for part in say["parts"]:
            if isinstance(part, str) or part["kind"] == "value":
                parts.append(part)
                continue
            id = f"said__{len(parts)}"
            lines.append({"id": id, "label": part["label"], "text": {"markdown": "", "parts": [part]}})
            parts.append({"kind": "value", "what": id, "label": part["label"]})
        say = say | {"parts": parts}
    needs: dict[str, list[str]] = {}
    for line in lines:
        read = needs.keys() & _names_in(game, line)
        needs[line["id"]] = sorted(read.union(*(needs[id] for id in read)))
    return _Plan(lines, say, needs)


def _names_in(game: BaseGame, line: GeneratorLine) -> Iterator[str]:
    slots = [part for part in line["text"]["parts"] if not isinstance(part, str)] if "text" in line else []
    for source in (*formulas_in(line), *(slot["what"] for slot in slots if not rolled_entry(game, slot))):
        if node := try_parse(source):
            yield from node.names


class _Made(NamedTuple):
    value: Value
    part: GeneratedPart
    working: ValueTrace


def generate(game: BaseGame, evaluator: Evaluator, generator: Generator, names: dict[str, Value]) -> Result:
    """It acts as its words, and has each line as a field."""
    plan = _plan_of(game, generator)
    run = _Run(game, evaluator, plan, names)
    with Part(evaluator, generator["name"], rule=True):
        # Kept parts go first, so that on a table without repeats a new part gives way to them.
        run.make_lines(only_kept=True)
        run.make_lines(only_kept=False)
        said = run.say(plan.say) if plan.say else None
    made = [run.made[line["id"]][turn] for line in plan.lines for turn in sorted(run.made[line["id"]])]
    generated: Generated = {"parts": [each.part for each in made if each.part["text"]["text"]]}
    if said:
        generated["say"] = said
    text = (
        said["text"] if said else "; ".join(f"{each['label']}: {each['text']['text']}" for each in generated["parts"])
    )
    evaluator.trace.append(
        {
            "type": "mechanic",
            "game": game.id,
            "id": generator["id"],
            "name": generator["name"],
            "result": text,
            "generated": generated,
            "trace": [*run.counting, *(each.working for each in made)],
        }
    )
    return Result(text, {**names, **{line["id"]: run.values[line["id"]] for line in generator["lines"]}})


def _cell_saying(text: str, working: list[Trace]) -> PassageTrace | None:
    """A line that is just a table's cell is shown as that cell, with its links and its buttons."""
    last = working[-1] if working else None
    cells = [cell for row in last["rows"] for cell in row["cells"]] if last and last["type"] == "table" else []
    return next((cell for cell in cells if cell["text"] == text), None)


class _Run:
    def __init__(self, game: BaseGame, evaluator: Evaluator, plan: _Plan, inputs: dict[str, Value]) -> None:
        self.game, self.evaluator, self.plan, self.inputs = game, evaluator, plan, inputs
        self.english = game.locale.language in ("", "en")
        self.made: dict[str, dict[int, _Made]] = {line["id"]: {} for line in plan.lines}
        self.values: dict[str, Value] = {}
        self.counts: dict[str, int] = {}
        self.counting: list[Trace] = []
        """The dice that decided whether a line is there, and how often."""

    def make_lines(self, only_kept: bool) -> None:
        thrower = self.evaluator.thrower
        for line in self.plan.lines:
            id, made = line["id"], self.made[line["id"]]
            if id in self.values or not all(need in self.values for need in self.plan.needs[id]):
                continue
            if only_kept and not thrower.remembers(id):
                continue
            names = {**self.inputs, **{need: self.values[need] for need in self.plan.needs[id]}}
            thrower.place += [id, "0"]
            if id not in self.counts:
                self.counts[id] = self._count(line, names)
            thrower.place.pop()
            for turn in range(1, self.counts[id] + 1):
                if turn not in made and (not only_kept or thrower.remembers(str(turn))):
                    thrower.place.append(str(turn))
                    made[turn] = self._make(line, turn, names)
                    thrower.place.pop()
            thrower.place.pop()
            if len(made) == self.counts[id]:
                values = tuple(made[turn].value for turn in sorted(made))
                self.values[id] = self.evaluator.built(values) if "times" in line else values[0] if values else ""

    def _count(self, line: GeneratorLine, names: dict[str, Value]) -> int:
        evaluator, count = self.evaluator, 1
        with Part(evaluator, line["label"]) as inner:
            if "when" in line and not truth(evaluator.formula(line["when"], names)):
                count = 0
            elif "times" in line:
                evaluator.thrower.place.append("times")
                try:
                    count = max(0, whole(evaluator.formula(line["times"], names), "`times`"))
                except RuleError as error:
                    raise error.within(line["times"]) from None
                evaluator.thrower.place.pop()
        self.counting += inner
        if count + sum(self.counts.values()) > limits.GENERATED_PARTS:
            message = f"a generator's result may have at most {limits.GENERATED_PARTS} parts"
            raise TooLarge(message, "ask for fewer", line.get("times", line["label"]))
        return count

    def _make(self, line: GeneratorLine, turn: int, names: dict[str, Value]) -> _Made:
        label, thrown = f"{line['label']} {turn}" if "times" in line else line["label"], self.evaluator.thrower.thrown
        with Part(self.evaluator, label) as inner:
            value, text = self._written(line["text"], names) if "text" in line else self._worked_out(line, names)
        text = _cell_saying(text["text"], inner) or text
        if isinstance(value, Result) and shown(value) != text["text"] and not is_number(value):
            value = Result(text["text"], value.fields())  # A row alone acts as it was written, with nothing filled in.
        part: GeneratedPart = {
            "line": line["id"],
            "turn": turn,
            "label": label,
            "text": text,
            "needs": self.plan.needs[line["id"]],
            "rolled": self.evaluator.thrower.thrown > thrown,
        }
        working: ValueTrace = {"type": "value", "id": line["id"], "label": label, "value": text["text"], "trace": inner}
        self.evaluator.trace.append(working)  # For the story so far, should a later part wait for real dice.
        return _Made(value, part, working)

    def _written(self, passage: Passage, names: dict[str, Value]) -> tuple[Value, PassageTrace]:
        filled, values = fill_in(self.game, self.evaluator, passage, names)
        for slot in filled["slots"]:
            self.evaluator.trace += slot["trace"]
            if not rolled_entry(self.game, {"kind": slot["kind"], "what": slot["what"], "label": ""}):
                slot["text"] = self._row_behind(slot["what"], slot["trace"]) or slot["text"]
        text = reworded(passage, filled, self.english)
        return values[0] if len(values) == len(passage["parts"]) == 1 else text["text"], text

    def _worked_out(self, line: GeneratorLine, names: dict[str, Value]) -> tuple[Value, PassageTrace]:
        if "catalogue" in line:
            item = self._pick(line, names)
            return item, {"type": "passage", "text": shown(item), "slots": []}
        evaluator, source = self.evaluator, line["formula"]
        value = evaluator.formula(source, names)
        evaluator.read_through([value])
        text = self._row_behind(source, evaluator.trace) or read_out(value)
        text = with_articles(text, evaluator.trace) if self.english else text
        return value, {"type": "passage", "text": text, "slots": []}

    def _pick(self, line: GeneratorLine, names: dict[str, Value]) -> Value:
        evaluator, where = self.evaluator, line.get("where", "yes")
        items = catalogue_value(self.game, self.game.catalogues[line["catalogue"]]).items
        evaluator.spend(len(items))
        choices = [item for item in items if truth(evaluator.formula(where, {**names, "item": item}))]
        if not choices:
            raise RuleError(f"`{line['label']}` has nothing to pick from", "loosen its `where`, or add an item", where)
        return choices[whole(evaluator.formula(f"d{len(choices)}", {}), "a pick") - 1 if choices[1:] else 0]

    def _row_behind(self, source: str, working: list[Trace]) -> str:
        """The words of the row, with its own rolls filled in, if the formula came to a roll on a table."""
        node, last = taken_branch(parse(source), self.evaluator.operands), working[-1] if working else None
        called = self.game.callable(node.name) if type(node) is tree.Call else None
        return drawn_text(last) if called and called["kind"] == "table" and last and last["type"] == "table" else ""

    def say(self, passage: Passage) -> PassageTrace:
        self.evaluator.thrower.place.append("=")
        filled = fill_in(self.game, self.evaluator, passage, {**self.inputs, **self.values})[0]
        self.evaluator.thrower.place.pop()
        self.counting += [trace for slot in filled["slots"] for trace in slot["trace"]]
        return reworded(passage, filled, self.english, capitals=True)
