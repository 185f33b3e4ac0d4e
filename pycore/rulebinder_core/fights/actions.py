"""One use of an action: it reads the actor and the targets, and writes back to them."""

from collections.abc import Iterator, Mapping, Sequence

from rulebinder_core.bundle.basics import Input, Json
from rulebinder_core.bundle.fights import FightAction
from rulebinder_core.characters.changing.actions import Tap, for_input
from rulebinder_core.characters.changing.write_back import Place
from rulebinder_core.characters.sheet.action_inputs import entry_of
from rulebinder_core.errors import RuleError
from rulebinder_core.fights.fighter import Fighter
from rulebinder_core.fights.requests import Offered
from rulebinder_core.fights.scripts import Script, name_for, script_of
from rulebinder_core.fights.vocabulary import TARGET
from rulebinder_core.language.values import Value, formula_name
from rulebinder_core.rolling import Dice, Evaluator
from rulebinder_core.rolling.trace import Progress, Trace
from rulebinder_core.rules.inputs import passed
from rulebinder_core.rules.procedures.program import Ask, Choose, program_of
from rulebinder_core.rules.procedures.running import Frame, Runner
from rulebinder_core.rules.targets import Target, for_the_page
from rulebinder_core.rules.turns import advance


def said(sentence: str) -> Trace:
    return {"type": "passage", "text": sentence, "slots": []}


def _buttons(fighter: Fighter, action: FightAction) -> Iterator[str]:
    """Those on its sheet that roll the same entry, and so know how the sheet fills its inputs."""
    for row in fighter.row.with_inner() if fighter.row and "roll" in action else ():
        for key, button in row.form.actions.items():
            entry = entry_of(fighter.game, button)
            is_same = entry is not None and entry["id"] == action["roll"] and button.get("item", row.id) == row.id
            if is_same and row.holds(button.get("when")):
                yield f"{row.path}:{key}"


def offered_to(fighter: Fighter) -> list[Offered]:
    found: list[Offered] = []
    for action in fighter.fight["actions"]:
        if "when" in action and not fighter.holds(action["when"]):
            continue
        plain: Offered = {"action": action["id"], "label": action["label"], "targets": action["targets"]}
        on_sheet: list[Offered] = [
            plain | {"action": f"{action['id']} {button}", "label": Tap(fighter.opened, button, {}).title}
            for button in _buttons(fighter, action)
            if fighter.opened
        ]
        found += on_sheet or [plain]
    return found


class Attempt:
    """It is the sheet of its own procedure. `button` is the one on the actor's sheet that it stands on."""

    def __init__(
        self, script: Script, actor: Fighter, targets: Sequence[Fighter], inputs: Mapping[str, Json], button: str = ""
    ) -> None:
        self.game, self.script, self.actor, self.targets = actor.game, script, actor, targets
        self.procedure = script.procedure(len(targets))
        self.program = program_of(self.game, self.procedure)
        self.inputs = {formula_name(id): value for id, value in inputs.items()}
        self.tap = Tap(actor.opened, button, inputs) if button and actor.opened else None
        self.by_tap = set(self._from_tap())
        self.owners: dict[str, tuple[Fighter, str]] = {}
        """Whose value each input is, and its name there."""
        for name in script.inputs.keys() - script.asked.keys() - self.by_tap:
            if not name.startswith(TARGET):
                self.owners[name] = actor, name
            for at, target in enumerate(targets if name.startswith(TARGET) else (), 1):
                self.owners[name_for(name, at) if len(targets) > 1 else name] = target, name.removeprefix(TARGET)
        self.linked = self.by_tap | {name for name, (owner, own) in self.owners.items() if owner.has(own)}
        self._parted: set[str] = set()
        """Inputs that it changes but that have nowhere to go back to. They are read only at the start."""

    @staticmethod
    def of(actor: Fighter, address: str, targets: Sequence[Fighter], inputs: Mapping[str, Json]) -> "Attempt":
        id, _, button = address.partition(" ")
        action = next((action for action in actor.fight["actions"] if action["id"] == id), None)
        if action is None:
            raise RuleError("the rules no longer have that action", "close it, and choose another")
        if not min(1, action["targets"]) <= len(targets) <= action["targets"]:
            raise RuleError(f"“{action['label']}” cannot have {len(targets)} targets", "choose again")
        return Attempt(script_of(actor.game, action), actor, targets, inputs, button)

    def _from_tap(self) -> dict[str, Value]:
        if not self.tap or not self.script.entry:
            return {}
        try:
            row = self.tap.row
        except RuleError:
            return {}  # It has used up the very row that it was run from.
        values = self.tap.linked_values(self.script.entry, set(self.script.given))
        values = {name: value for name, value in values.items() if not name.startswith(TARGET)}
        return values | {"item": row} if "item" in self.script.inputs and row.parent else values

    def open_inputs(self) -> list[Input]:
        """What is left for the player to set, such as a number that a typed-in foe lacks."""
        own = self.tap.adjustable()["inputs"][: len(self.tap.action["ask"])] if self.tap else []
        for name, input in self.program.inputs.items():
            owner, theirs = self.owners.get(name, (None, name))
            if name in self.linked or (input["type"] == "any" and self.game.knows(theirs) and theirs == name):
                continue
            if input["type"] == "any" and name not in self.script.left:
                input = input | {"type": "number", "default": 0, "help": f"{owner and owner.name} has none written."}
            label = f"{owner.name}: {input['label']}" if owner and len(self.targets) > 1 else input["label"]
            own.append(for_the_page(self.game, input | {"label": label if theirs != name else input["label"]}))
        return own

    def _set_by_player(self) -> dict[str, Json]:
        open = {formula_name(input["id"]): input for input in self.open_inputs()}
        defaults = {name: input["default"] for name, input in open.items() if "default" in input}
        return {name: it for name, it in (defaults | self.inputs).items() if name in open.keys() & self.program.inputs}

    def read(self, held: Mapping[str, Value]) -> Mapping[str, Value]:
        values = self._from_tap()
        for name, (owner, own) in self.owners.items():
            if name in self.linked:
                values[name] = for_input(self.program.inputs[name], owner[own])
            elif own == name and self.program.inputs[name]["type"] == "any" and self.game.knows(name):
                values[name] = self.game.lookup(name)
        return {name: value for name, value in values.items() if name not in self._parted}

    def _place(self, name: str) -> Place | None:
        entry = self.script.entry
        return self.tap.place_behind(entry, name) if self.tap and entry and name in self.by_tap else None

    def _has_home(self, name: str) -> bool:
        if name in self.owners:
            owner, own = self.owners[name]
            return name in self.linked and owner.can_keep(own)
        return self._place(name) is not None

    def write(self, name: str, value: Value) -> None:
        if not self._has_home(name):
            self._parted.add(name)
        elif place := self._place(name):
            self.actor.write_on_sheet(place, value, name in self.program.amounts)
        else:
            owner, own = self.owners[name]
            owner.write(own, value, name in self.program.amounts)

    def _names(self) -> dict[str, Value]:
        names = Target.of_entry(self.game, self.procedure, self._set_by_player()).names
        inputs = self.program.inputs
        return names | {name: passed(self.game, inputs[name], value) for name, value in self.read({}).items()}

    def for_odds(self) -> Target:
        return Target(self.game, self.script.for_odds, self._names(), {})

    def advance(self, dice: Dice, state: Json, answer: Json) -> Progress:
        if state is not None:
            self._parted = {name for name in self.program.changed if not self._has_home(name)}
        progress = advance(self.game, self.procedure, dice, self._set_by_player(), state, answer, self)
        for line in progress["trace"]:
            if line["type"] == "procedure" and line["id"].startswith("_each"):
                line["label"] = self.targets[int(line["id"].removeprefix("_each")) - 1].name
        if progress["done"]:
            fighters = dict.fromkeys([self.actor, *self.targets])
            progress["trace"] += [said(stop) for fighter in fighters for stop in fighter.stop_at_limits()]
        return progress

    def run_through(self, evaluator: Evaluator) -> None:
        """With nobody to ask: each question takes its default."""
        runner = Runner(self.game, evaluator, [Frame(self.program, self._names())], self)
        while not runner.done:
            if isinstance(instruction := runner.next, Ask | Choose):
                runner.assume(instruction)
            else:
                runner.carry_out(instruction, runner.work_out(instruction))
        evaluator.trace += map(said, self.actor.stop_at_limits())
