"""The buttons of a sheet: rolls and procedures that take their inputs from it, and write back to it."""

from collections.abc import Mapping

from rulebinder_core.bundle.basics import Formula, Input, Json
from rulebinder_core.bundle.builders import ActionInput, FieldChange
from rulebinder_core.bundle.entries import Procedure
from rulebinder_core.bundle.game import Runnable
from rulebinder_core.bundle.steps import PLAIN_ENDING
from rulebinder_core.characters.changing.open_character import OpenCharacter
from rulebinder_core.characters.changing.row_changes import make_changes
from rulebinder_core.characters.changing.write_back import (
    Place,
    Stop,
    place_of,
    stop_at_limits,
    within_limits,
    write_back,
)
from rulebinder_core.characters.fields.lists import Rows
from rulebinder_core.characters.replies import Adjustable
from rulebinder_core.characters.sheet.action_inputs import (
    asked_names,
    entry_of,
    links_of,
    open_inputs,
    own_procedure,
)
from rulebinder_core.characters.sheet.drawing import label_of
from rulebinder_core.characters.sheet.rows import Adjusts, Row
from rulebinder_core.characters.sheet.summaries import key_of
from rulebinder_core.errors import RuleError
from rulebinder_core.language import parse, tree
from rulebinder_core.language.values import Thing, Value, formula_name, is_number, listed, members, same, shown, truth
from rulebinder_core.rolling import Dice, Evaluator, Scope
from rulebinder_core.rolling.trace import Memory, Progress, Rolled, Trace
from rulebinder_core.rules import calls, reach
from rulebinder_core.rules.inputs import default_of, given, inputs_of, passed
from rulebinder_core.rules.procedures.program import program_of
from rulebinder_core.rules.procedures.questions import numbered
from rulebinder_core.rules.rolls import roll_target
from rulebinder_core.rules.targets import Target, for_the_page
from rulebinder_core.rules.turns import advance


class Tap:
    """One use of a button, with what the player has set."""

    def __init__(self, opened: OpenCharacter, address: str, inputs: Mapping[str, Json]) -> None:
        self.opened = opened
        self.path, _, key = address.rpartition(":")
        if key not in self.row.form.actions or self.row.form.actions[key].get("item", self.row.id) != self.row.id:
            raise RuleError("this sheet no longer has that button", "reload the page")
        self.action = self.row.form.actions[key]
        self.inputs = {formula_name(id): value for id, value in inputs.items()}
        self._sources: dict[str, None] = {}
        """The effects that have changed its inputs, in words."""
        self._on_sheet = {*self.row, *asked_names(self.action), *(["item"] if self.path else [])}

    @property
    def row(self) -> Row:
        return self.opened.sheet("play").find(self.path)[0]

    @property
    def title(self) -> str:
        row, action = self.row, self.action
        owner = row.title(row.form.fields.get(action["owner"]))
        label = label_of(row, action["key"], action)
        return owner if owner and label == "Roll" else ": ".join(filter(None, [owner, label]))

    def _check_offered(self) -> None:
        """A page may still show a button that an earlier tap has taken away."""
        if not self.row.holds(self.action.get("when")):
            raise RuleError(f"“{self.title}” is not on offer now", "go back to the sheet")

    def names(self) -> Scope:
        names = Scope(self.row)
        for question in self.action["ask"]:
            names[formula_name(question["input"]["id"])] = self._answer(question, names)[0]
        return names

    def _answer(self, question: ActionInput, names: Scope) -> tuple[Value, Input]:
        """Its value, and the control that would ask for it."""
        game, sheet, input = self.opened.game, self.opened.sheet("play"), question["input"].copy()
        if "default" in question:
            default = sheet.work_out(question["default"], names)
            input["default"] = truth(default) if input["type"] == "yes-no" else key_of(default)
        name = formula_name(input["id"])
        if "among" not in question:
            return given(game, input, self.inputs.get(name, input.get("default"))), for_the_page(game, input)
        among = members(sheet.work_out(question["among"], names))
        options = dict(zip(numbered(map(shown, among)), among, strict=True))
        input["options"] = [{"name": label} for label in options]
        fallback = None if "optional" in input else next(iter(options), None)
        input["default"] = _option(options, input.get("default")) or fallback
        if self.inputs.get(name) is not None and _option(options, self.inputs[name]) is None:
            raise RuleError(f"“{str(self.inputs[name])[:60]}” is not on offer", "use one of: " + ", ".join(options))
        return options.get(_option(options, self.inputs.get(name, input["default"])) or ""), input

    def adjustable(self) -> Adjustable:
        names = self.names()
        inputs = [self._answer(question, names)[1] for question in self.action["ask"]]
        left_open = [input for input in open_inputs(self.row, self.action) if not self._is_set(input)]
        return {"label": self.title, "inputs": inputs + [for_the_page(self.opened.game, input) for input in left_open]}

    def _adjustments(self, entry: Runnable, input: Input) -> Adjusts | None:
        return self.opened.layout.form.adjustments.get(f"{formula_name(entry['id'])}.{formula_name(input['id'])}")

    def _is_set(self, input: Input) -> bool:
        """By an effect, so that its control would do nothing."""
        entry = entry_of(self.opened.game, self.action)
        adjustments = self._adjustments(entry, input) if entry else None
        return adjustments is not None and adjustments.applied(self.row, None).is_set

    def _players_own(self) -> dict[str, Json]:
        names = [formula_name(input["id"]) for input in open_inputs(self.row, self.action)]
        return {name: self.inputs[name] for name in names if name in self.inputs}

    def linked_values(self, entry: Runnable, without: set[str]) -> dict[str, Value]:
        game, sheet, names = self.opened.game, self.opened.sheet("play"), self.names()
        inputs = inputs_of(game, entry)
        linked = {
            name: for_input(inputs.get(name), sheet.work_out(formula, names))
            for name, formula in links_of(game, self.action, entry, self._on_sheet).items()
            if name not in without
        }
        return {name: value for name, value in self._with_effects(entry, linked).items() if name not in without}

    def place_behind(self, entry: Runnable, name: str) -> Place | None:
        """The field that fills this input, if it is just one field."""
        formula = links_of(self.opened.game, self.action, entry, self._on_sheet).get(name)
        return place_of(self.row, formula, self.names()) if formula else None

    def _with_effects(self, entry: Runnable, values: dict[str, Value]) -> dict[str, Value]:
        game, own = self.opened.game, self._players_own()
        for name, input in inputs_of(game, entry).items():
            if adjustments := self._adjustments(entry, input):
                unlinked = given(game, input, own[name]) if name in own else default_of(game, input)
                value, sources, *_ = adjustments.applied(self.row, values.get(name, unlinked))
                if sources:
                    values[name] = value
                for source in sources:
                    self._sources[f"{source['label']}: {input['label'].lower()} {source['shown']}".strip()] = None
        return values

    def _effects_told(self) -> list[Trace]:
        return [{"type": "passage", "text": f"{told}.", "slots": []} for told in self._sources]

    def roll(self, dice: Dice, memory: Memory | None = None, take: str | None = None) -> Rolled:
        if "roll" not in self.action:
            raise RuleError(f"“{self.title}” is a procedure, not a roll")
        if memory is None:
            self._check_offered()
        names, formula = self.names(), self.action["roll"]
        rolled = roll_target(self._target(formula, names), formula, dice, memory=memory, take=take, outer=names)[0]
        return rolled | {"name": self.title, "trace": [*self._effects_told(), *rolled["trace"]]}

    def _target(self, formula: Formula, names: Scope) -> Target:
        """A formula that is one call is rolled as the mechanic itself, so that its result is shown as such."""
        game, evaluator = self.opened.game, self.opened.sheet("play").evaluator
        if entry := entry_of(game, self.action):
            target = Target.of_entry(game, entry, self._players_own())
            linked = self.linked_values(entry, set())
            values, target.answers = calls.fill(game, entry, linked, passed)
            target.names |= {name: values[name] for name in linked.keys() & values.keys()}
            return target
        node = parse(formula)
        if type(node) is not tree.Call or not (entry := game.callable(node.name)):
            return Target(game, None, {}, {})
        if any(reach.rolls(game, part) for part in node.parts):
            return Target(game, None, {}, {})
        inputs = inputs_of(game, entry)
        parts = zip(calls.argument_names(game, entry, len(node.parts), node.keywords), node.parts, strict=True)
        values = {key: for_input(inputs.get(key), evaluator.value(part, names)) for key, part in parts}
        return Target(game, entry, *calls.fill(game, entry, self._with_effects(entry, values), passed))

    def run(self, dice: Dice, state: Json = None, answer: Json = None) -> Progress:
        game, action = self.opened.game, self.action
        if "roll" in action:
            raise RuleError(f"“{self.title}” is a roll, not a procedure")
        if state is None:
            self._check_offered()
        if "change" in action:
            return self._change(action["change"], dice)
        procedure = game.procedures.get(action.get("run", "")) or self.row.form.procedures.get(action["key"])
        if procedure is None:
            forms = [row.form for row in self.row.lineage()][::-1]
            procedure = self.row.form.procedures[action["key"]] = own_procedure(game, action, self._on_sheet, forms)
        link = _Link(self, procedure, links_of(game, action, procedure, self._on_sheet), resumed=state is not None)
        progress = advance(game, procedure, dice, self._players_own(), state, answer, link)
        for holder in (self.opened, *self.opened.groups.values()):
            for stop in stop_at_limits(holder):
                link.report(stop, progress)
        return progress | {"trace": [*self._effects_told(), *progress["trace"]]} if state is None else progress

    def _change(self, changes: list[FieldChange], dice: Dice) -> Progress:
        evaluator = Evaluator(self.opened.game, dice)
        if not make_changes(self.opened, self.path, changes, evaluator):
            evaluator.trace.append({"type": "passage", "text": "No row matched.", "slots": []})
        dice.finish()
        faces, trace = evaluator.thrower.faces, [*evaluator.trace, *map(_told, stop_at_limits(self.opened))]
        ending: Progress = {"state": None, "trace": trace, "shown": [], "faces": faces, "rolls": [], "done": True}
        return ending | {"rolls": [0] if faces else [], "result": PLAIN_ENDING, "plain_ending": True}


def _told(stop: Stop) -> Trace:
    row, field = stop.place
    return {"type": "passage", "text": f"{row.title(field)} stops at {field.printed(stop.limit)}.", "slots": []}


class _Link:
    """What a procedure's runner reads from and writes to."""

    def __init__(self, tap: Tap, procedure: Procedure, links: dict[str, Formula], resumed: bool) -> None:
        self._tap = tap
        self._procedure = procedure
        self._links = links
        self._parted: set[str] = set()
        """Inputs that the procedure changes but that have no field to go back to. They are read only at the start."""
        self._written: dict[str, str] = {}
        """The path of the field that each input has been, or in an earlier request may have been, written to."""
        program = program_of(tap.opened.game, procedure)
        self._amounts = program.amounts
        if resumed:
            for name in program.changed & links.keys():
                if place := place_of(tap.row, links[name], tap.names()):
                    self._written[name] = place.path
                else:
                    self._parted.add(name)

    def read(self, held: Mapping[str, Value]) -> Mapping[str, Value]:
        """`held` is what the procedure has now."""
        try:
            self._tap.opened.sheet("play").find(self._tap.path)
        except RuleError:
            return {}  # The procedure has used up the very row that it was run from.
        values = self._tap.linked_values(self._procedure, self._parted)
        return {name: value for name, value in values.items() if not self._has_overshot(name, held.get(name), value)}

    def _has_overshot(self, name: str, held: Value, on_sheet: Value) -> bool:
        """The sheet stopped at a limit while the run waited. Its steps go on from what they had worked out."""
        if name not in self._written or not is_number(held) or same(held, on_sheet):
            return False
        place = place_of(self._tap.row, self._links[name], self._tap.names())
        return place is not None and same(within_limits(place, held), on_sheet)

    def write(self, name: str, value: Value) -> None:
        tap = self._tap
        if name in self._links and (place := place_of(tap.row, self._links[name], tap.names())):
            holder = tap.opened.holder_of(place.row)
            if name in self._amounts:
                holder.note_amount(place.path, place.row.value(place.field))
            write_back(holder, place, value)
            self._written[name] = place.path
        else:
            self._parted.add(name)

    def report(self, stop: Stop, progress: Progress) -> None:
        """Tell the story with the number that the sheet now has."""
        names = [name for name, path in self._written.items() if path == stop.place.path]
        for line in (*progress["trace"], *progress["shown"]):
            if line["type"] == "value" and formula_name(line["id"]) in names and line["value"] == shown(stop.wanted):
                line["value"] = shown(stop.limit)
        progress["trace"].append(_told(stop))


class _Carried(Thing):
    """A row where an item is wanted: it acts as its id, and has the row's fields as they stand."""

    def __init__(self, row: Row) -> None:
        self.id = row.id
        self._row = row

    def plain(self) -> Value:
        return self.id

    def fields(self) -> Mapping[str, Value]:
        return self._row.fields()

    def field(self, name: str) -> Value:
        return self._row.field(name)

    def called(self, text: str) -> bool:
        return self._row.called(text)

    def shown(self) -> str:
        return self._row.shown()


def for_input(input: Input | None, value: Value) -> Value:
    if input is None or input["type"] in ("any", "record"):
        return value
    if isinstance(value, Row):
        return (
            _Carried(value) if input["type"] == "item" else value.name if input["type"] == "text" else value.own_value()
        )
    if isinstance(value, Rows | tuple):
        return tuple(for_input(input, member) for member in listed(value) or ())
    return value


def _option(options: Mapping[str, Value], typed: Json) -> str | None:
    sought = str(typed).casefold()
    found = (label for label, value in options.items() if sought in (label.casefold(), key_of(value).casefold()))
    return None if typed is None else next(found, None)
