"""The chances of a procedure. All its runs move through the instructions together, and equal states merge."""

from fractions import Fraction
from typing import TypeAlias, assert_never

from rulebinder_core import limits
from rulebinder_core.bundle.entries import Procedure
from rulebinder_core.language.things import Result
from rulebinder_core.language.values import Thing, Value, field_of, shown, truth, whole
from rulebinder_core.odds.chances import Chances, certain, of_fractions
from rulebinder_core.odds.formulas import FormulaOdds
from rulebinder_core.odds.liveness import Liveness, answer_need
from rulebinder_core.odds.meter import STEP, weighty
from rulebinder_core.odds.needs import NOTHING, VALUE, WHOLE, Need
from rulebinder_core.odds.planning import UNKNOWN
from rulebinder_core.rules.inputs import conversion
from rulebinder_core.rules.procedures.program import Ask, Choose, Count, End, Enter, Jump, Run, Say, Set, program_of
from rulebinder_core.rules.procedures.questions import Asking
from rulebinder_core.rules.procedures.running import handed_over

Names: TypeAlias = dict[str, Value]
Move: TypeAlias = tuple[int, tuple[tuple[str, Value], ...]]
"""The instruction that comes next, and the names that are set on the way."""

_ENDED = -1
_UNSET = Thing()


def procedure_chances(procedure: Procedure, calculator: FormulaOdds, inputs: Names, need: Need) -> Chances[Value]:
    program = program_of(calculator.game, procedure)
    assigned = program.changed | {
        each.name for each in program.instructions if isinstance(each, Set | Ask | Choose | Count | Run)
    }
    fixed = {name: value for name, value in inputs.items() if name not in assigned}
    calculator.meter.meet(len(program.instructions) + len(inputs))
    key = (program, need, *fixed.values())
    if key not in calculator.liveness:
        known: Names = {name: UNKNOWN for name in (*program.names, *assigned) if name} | fixed
        calculator.liveness[key] = Liveness(calculator.planner, program, known, need.untested)
    return _Runs(calculator, calculator.liveness[key], fixed).follow(inputs)


class _Runs:
    def __init__(self, calculator: FormulaOdds, liveness: Liveness, fixed: Names) -> None:
        self.calculator = calculator
        self.meter = calculator.meter
        self.liveness = liveness
        self.program = liveness.program
        self.fixed = fixed
        self.waiting: dict[int, dict[tuple[Value, ...], Fraction]] = {}
        self.ended: dict[Value, Fraction] = {}

    def follow(self, inputs: Names) -> Chances[Value]:
        self._arrive(0, inputs, Fraction(1))
        at, rounds = -1, 0
        while self.waiting:
            # Sweeping forwards lets the runs that are behind catch up, and merge, before any goes round a loop again.
            ahead = [place for place in self.waiting if place > at]
            if not ahead:
                rounds += 1
                if sum(sum(states.values()) for states in self.waiting.values()) * limits.ODDS_CUT_OFF**2 < 1:
                    self.meter.cuts[f"{self.program.procedure['name']} is followed for {rounds} rounds"] = None
                    break
            at = min(ahead or self.waiting)
            self._sweep(at)
        return of_fractions(self.ended)

    def _sweep(self, at: int) -> None:
        states, live = self.waiting.pop(at), list(self.liveness.before[at])
        self.meter.hold(len(states))
        for state, chance in states.items():
            names = self.fixed | {name: value for name, value in zip(live, state, strict=True) if value is not _UNSET}
            moves = self._moves(at, names)
            bits = chance.denominator.bit_length()
            self.meter.hold(0, bits)
            self.meter.spend(weighty((12 + len(live)) * len(moves.weights), bits))
            for (target, changes), weight in moves.weights.items():
                share = chance if weight == moves.total else chance * Fraction(weight, moves.total)
                if target == _ENDED:
                    self.ended[changes[0][1]] = self.ended.get(changes[0][1], 0) + share
                else:
                    self._arrive(target, names | dict(changes) if changes else names, share)

    def _arrive(self, at: int, names: Names, chance: Fraction) -> None:
        stand_in = self.calculator.likeness.stand_in
        needs = self.liveness.before[at].items()
        state = tuple([stand_in(names[name], need) if name in names else _UNSET for name, need in needs])
        states = self.waiting.setdefault(at, {})
        states[state] = states[state] + chance if state in states else chance

    def _moves(self, at: int, names: Names) -> Chances[Move]:
        instruction, formula = self.program.instructions[at], self.calculator.formula
        if isinstance(instruction, End):
            return self._end(instruction, names)
        after = self.liveness.before[at + 1]
        match instruction:
            case Jump(unless=unless, target=target):
                return formula(unless, names, VALUE).mapped(lambda value: (at + 1 if truth(value) else target, ()))
            case Set(name=name, let=let) if name in after:
                node = self.calculator.planner.let_node(let)
                values = formula(let["formula"], names, self.liveness.set_need(at, name), node)
                return values.mapped(lambda value: (at + 1, ((name, self.program.typed(name, value)),)))
            case Count(name=name, limit=limit):
                turns = whole(names.get(name, 0), "a count of turns") + 1
                if turns > limit:
                    self.meter.cuts[f"{self.program.procedure['name']} stops at its limit of {limit}"] = None
                    return Chances({}, 1)
                return certain((at + 1, ((name, turns),)))
            case Choose():
                return self._answers(instruction, at, names)
            case Ask() if instruction.name in after:
                return self._answers(instruction, at, names)
            case Run():
                return self._run(instruction, at, names)
            case Set() | Ask() | Say() | Enter():
                return certain((at + 1, ()))
            case _:
                assert_never(instruction)

    def _end(self, end: End, names: Names) -> Chances[Move]:
        fields = {name: names[name] for name in self.liveness.fields if name in names}
        results = (
            self.calculator.formula(end.result, names, self.liveness.result) if end.result else certain(end.outcome)
        )
        return results.mapped(lambda result: (_ENDED, (("", Result(result, fields)),)))

    def _answers(self, instruction: Ask | Choose, at: int, names: Names) -> Chances[Move]:
        calculator, answers = self.calculator, self.calculator.answers
        self.meter.spend(20)

        def read(source: str) -> Value:
            return calculator.dice_free.run(lambda evaluator: evaluator.formula(source, names))

        def move(answer: Value) -> Move:
            target = (
                instruction.targets[asking.branches.index(shown(answer))] if type(instruction) is Choose else at + 1
            )
            return target, ((instruction.name, answer),)

        asking = Asking(calculator.game, instruction, read, lambda steps: self.meter.spend(STEP * steps))
        source, answer = asking.unasked(answers.get(instruction.name), instruction.name in answers)
        if source is None:
            return certain(move(answer))
        return calculator.formula(source, names, answer_need(instruction)).mapped(
            lambda value: move(asking.assumed(value))
        )

    def _run(self, run: Run, at: int, names: Names) -> Chances[Move]:
        after = self.liveness.before[at + 1]
        game = self.calculator.game
        program = program_of(game, run.procedure)
        # The inputs whose changes reach the caller, with the caller's names for them.
        back = {inner: outer for inner, outer in run.links.items() if inner in program.changed and outer in after}
        need = after.get(run.name or "", NOTHING) | Need(fields=frozenset((inner, WHOLE) for inner in back))
        inputs = handed_over(program, run, names)
        self.meter.spend(STEP * conversion(game, run.procedure, inputs))

        def move(result: Value) -> Move:
            changes = [(outer, field_of(result, inner)) for inner, outer in back.items()]
            return at + 1, (*changes, (run.name or "", result))

        return self.calculator.call(run.procedure, inputs, {}, need).mapped(move)
