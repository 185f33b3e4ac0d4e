"""Turns a fight's action into a procedure, so that questions, real dice and odds work as they do for any other."""

from copy import copy
from functools import cached_property

from rulebinder_core.bundle.basics import Input, Let
from rulebinder_core.bundle.entries import Procedure
from rulebinder_core.bundle.fights import FightAction
from rulebinder_core.bundle.game import Runnable, can_be_rolled
from rulebinder_core.bundle.steps import Step
from rulebinder_core.characters.sheet.action_inputs import own_procedure
from rulebinder_core.characters.sheet.parts import Action
from rulebinder_core.fights.vocabulary import TARGET, fight_of, fighters_names, tracked_in
from rulebinder_core.language import try_parse
from rulebinder_core.language.values import formula_name
from rulebinder_core.rules.base import once_per_game
from rulebinder_core.rules.game import Game
from rulebinder_core.rules.inputs import inputs_of
from rulebinder_core.rules.procedures.program import lets_in, program_of

_ENDING: Step = {"step": "end", "result": "result"}


def name_for(name: str, target: int) -> str:
    """What `target_hp` is called for one of several targets, counted from 1."""
    return f"target{target}_{name.removeprefix(TARGET)}"


def _procedure(id: str, name: str, inputs: list[Input], steps: list[Step]) -> Procedure:
    made: Procedure = {
        "id": id,
        "kind": "procedure",
        "name": name,
        "text": "",
        "chapter": "",
        "inputs": inputs,
        "show": [],
        "steps": steps,
        "sections": [],
        "limit": 1,
    }
    return made


def _anything(name: str) -> Input:
    return {"id": name, "label": name.replace("_", " ").capitalize(), "type": "any", "default": None}


class Script:
    def __init__(self, game: Game, action: FightAction) -> None:
        self.game, self.action = game, action
        entry = game.entries.get(action.get("roll", ""))
        self.entry: Runnable | None = entry if entry and can_be_rolled(entry) else None
        self.unit = str(self.entry.get("unit", "")) if self.entry else ""
        self.given = {formula_name(let["id"]): let for let in action["inputs"]}
        takes = inputs_of(game, self.entry) if self.entry else {}
        self.left = {name: input for name, input in takes.items() if name not in self.given}
        """The entry's inputs that `with` leaves to the fighters' values of the same name, or else to the player."""
        self.asked = {formula_name(input["id"]): input for input in action["ask"]}
        self.inputs = self._read() | self.left | self.asked
        self._for_several: dict[int, Procedure] = {}

    def _read(self) -> dict[str, Input]:
        """An input for each of the fighters' names that its formulas touch."""
        fight = fight_of(self.game)
        names = {*fighters_names(self.game, fight)}
        names |= {TARGET + name for name in names} if self.action["targets"] else set()
        steps: list[Step] = [{"step": "let", "values": self.action["inputs"]}, *self.action["steps"]]
        # A sheet's own steps find their inputs in the same way.
        action: Action = {"id": "", "key": "", "owner": "", "label": "", "ask": [], "inputs": [], "steps": steps}
        own = {formula_name(let["id"]) for let in lets_in(_procedure("", "", [], self.action["steps"]), ["let"])}
        found: dict[str, Input] = {}
        for input in own_procedure(self.game, action, names - own)["inputs"]:
            name = input["id"]
            tracked = tracked_in(self.game, fight).get(name.removeprefix(TARGET))
            label = tracked["input"]["label"] if tracked else _anything(name.removeprefix(TARGET))["label"]
            label = f"Target's {label[:1].lower()}{label[1:]}" if name.startswith(TARGET) else label
            found[name] = (tracked["input"] if tracked else input) | {"id": name, "label": label}
        return found

    @cached_property
    def _roll(self) -> list[Step]:
        if self.entry is None:
            return []
        if self.entry["kind"] == "procedure":
            return [{"step": "run", "procedure": self.entry["id"], "inputs": self.action["inputs"], "id": "result"}]
        arguments = [f"{name}={name}" for name in self.left]
        arguments += [f"{name}=({let['formula'].strip()})" for name, let in self.given.items()]
        call = f"{formula_name(self.entry['id'])}({', '.join(arguments)})"
        return [{"step": "let", "values": [{"id": "result", "label": "Result", "formula": call}]}]

    @cached_property
    def rolls_for_each(self) -> bool:
        """A roll that reads nothing of its target is made once for them all."""
        read = {name for let in self.given.values() if (node := try_parse(let["formula"])) for name in node.names}
        return any(name.startswith(TARGET) for name in (*read, *self.left))

    def _with(self, steps: list[Step], id: str = "") -> Procedure:
        ending = [_ENDING] if self.entry else []
        made = _procedure(id or self.action["id"], self.action["label"], [*self.inputs.values()], [*steps, *ending])
        return made | {"unit": self.unit} if self.unit else made

    @cached_property
    def whole(self) -> Procedure:
        return self._with([*self._roll, *self.action["steps"]])

    @cached_property
    def for_odds(self) -> Procedure:
        """What follows from a roll cannot change its result."""
        return self._with(self._roll) if self.entry else self.whole

    def procedure(self, targets: int) -> Procedure:
        if targets < 2:
            return self.whole
        if targets not in self._for_several:
            self._for_several[targets] = self._once_for_each(targets)
        return self._for_several[targets]

    def _once_for_each(self, count: int) -> Procedure:
        shared = not self.rolls_for_each and self.entry is not None
        inner = self._with(self.action["steps"] if shared else [*self._roll, *self.action["steps"]], "_each")
        inner["inputs"] += [_anything("result")] if shared else []
        theirs = [name for name in self.inputs if name.startswith(TARGET)]
        inputs = [input for name, input in self.inputs.items() if name not in theirs]
        steps = [*self._roll] if shared else []
        game = copy(self.game)
        game.procedures = dict(game.procedures)
        for at in range(1, count + 1):
            inputs += [self.inputs[name] | {"id": name_for(name, at)} for name in theirs]
            links: list[Let] = [{"id": name, "label": "", "formula": name_for(name, at)} for name in theirs]
            # Its name tells the page's story which target comes next.
            game.procedures[f"_each{at}"] = inner | {"id": f"_each{at}"}
            steps.append({"step": "run", "procedure": f"_each{at}", "inputs": links})
        outer = _procedure(self.action["id"], self.action["label"], inputs, [*steps, *([_ENDING] if shared else [])])
        program_of(game, outer)  # The copy shares what it has made with the game, which has no such procedures.
        return outer


script_of = once_per_game(Script)


@once_per_game
def script_of_steps(game: Game, steps: list[Step]) -> Script:
    """For what happens to each fighter as a turn or a round passes."""
    return Script(game, {"id": "steps", "label": "", "targets": 0, "ask": [], "inputs": [], "steps": steps})
