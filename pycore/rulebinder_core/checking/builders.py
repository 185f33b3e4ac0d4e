"""Everything that is wrong with a builder, found without making a character."""

from collections.abc import Collection, Iterable, Iterator

from rulebinder_core.bundle.basics import Formula, Let, Passage
from rulebinder_core.bundle.builders import Advance, FieldChange, Part, Reset
from rulebinder_core.bundle.entries import Procedure
from rulebinder_core.characters.builder.layout import Layout, is_no, row_parts
from rulebinder_core.characters.fields.catalogues import FromCatalogue
from rulebinder_core.characters.fields.lists import ListField
from rulebinder_core.characters.fields.numbers import NumberField
from rulebinder_core.characters.fields.picks import ChoiceField, TableField
from rulebinder_core.characters.sheet.action_inputs import asked_names, entry_of, formulas_and_slots, own_procedure
from rulebinder_core.characters.sheet.effects import Cause
from rulebinder_core.characters.sheet.parts import Action
from rulebinder_core.characters.sheet.rows import Field, Form
from rulebinder_core.checking.entries import name_faults, procedure_faults
from rulebinder_core.errors import Doubt, RuleError, suggest
from rulebinder_core.language import parse, tree
from rulebinder_core.language.values import formula_name
from rulebinder_core.rules import reach
from rulebinder_core.rules.calls import check_takes
from rulebinder_core.rules.formula_faults import formula_faults
from rulebinder_core.rules.procedures.program import lets_in
from rulebinder_core.rules.procedures.steps import name_given_by, steps_of
from rulebinder_core.rules.rows import as_written

_OF_A_ROW = ("id", "name", "text", "new", "typed", "granted", "tags")


def builder_faults(layout: Layout) -> list[RuleError]:
    """Each fault's `source` is the very text from the bundle that is to blame."""
    if layout.builder.get("nested"):
        return []  # It is checked inside each builder that uses it, whose names it may read.
    top, parts = _Checker([layout.form]), [*layout.builder["steps"], *layout.builder["sheet"]]
    if found := [*layout.effects.faults, *_effect_faults(top, layout.effects.causes)]:
        return found  # Its buttons and trackers have taken these formulas in, and would report them again.
    found = list(top.form_faults(parts, ()))
    found += top.formulas([layout.builder.get("summary")])
    for id in layout.builder["glance"]:
        found += _unknown(id, layout.form.names() - layout.groups.keys(), "field")
    for id in layout.builder.get("groups", ()):
        found += name_faults(id)
        if formula_name(id) in {*layout.form.named, *layout.form.members, *layout.form.budgets}:
            found.append(RuleError(f"this builder has a group and a field called `{id}`", "rename one of them", id))
    for reset in layout.builder["resets"]:
        found += top.reset_faults(reset)
    for advance in layout.builder["advancement"]:
        found += top.advance_faults(advance)
    return found


def _effect_faults(top: "_Checker", causes: list[Cause]) -> Iterator[RuleError]:
    """An effect that reads its row fails only in another field that picks from the same catalogue, so that is named."""
    found = [(cause, [*top.effect_faults(cause)]) for cause in causes]
    sound = [cause.effect for cause, faults in found if not faults]
    for (source, _, effect), faults in found:
        for fault in faults:
            if any(effect is each for each in sound):
                fix = f"if the items there should do nothing, give `{source.id}` the key `effects: no`"
                yield RuleError(f"for an item in `{source.id}`, {fault.message}", fix, fault.source, fault.column)
            else:
                yield fault


def _unknown(id: str, known: Collection[str], noun: str) -> list[RuleError]:
    spelt = [name.replace("_", "-") for name in known]
    return (
        [] if formula_name(id) in known else [RuleError(f"this builder has no {noun} `{id}`", suggest(id, spelt), id)]
    )


def _reset_faults(form: Form, target: str) -> Iterator[RuleError]:
    for step in target.split("."):
        if (field := form.named.get(formula_name(step))) is None:
            yield RuleError(f"there is no field `{step}` to reset", suggest(step, form.fields), target)
            return
        form = field.form if isinstance(field, ListField) else Form(form.game)


def _rewording_faults(field: ChoiceField | TableField) -> Iterator[RuleError]:
    if isinstance(field, TableField):
        known = [as_written(row["cells"][0]) for row in field.game.tables[field.spec["table"]]["rows"]]
    else:
        known = [option["name"] for option in field.spec.get("options", ())]
    for words in field.spec.get("reworded", {}).values():
        if known and words.casefold() not in map(str.casefold, known):
            fix = suggest(words, known, "write `earlier words: present words`")
            yield RuleError(f"`{field.id}` does not offer “{words}”", fix, words)


class _Checker:
    """The formulas of the last of `forms`, which can also read the names of those before it."""

    def __init__(self, forms: list[Form]) -> None:
        self.game = forms[0].game
        self.forms = forms
        self.form = forms[-1]
        self.names = {"built", *(name for form in forms for name in form.names())}
        self.names |= {"item", "name"} if len(forms) > 1 else set()

    def inside(self, field: ListField) -> "_Checker":
        return _Checker([*self.forms, field.form])

    def formulas(
        self, sources: Iterable[Formula | None], more: Iterable[str] = (), dice: bool = False
    ) -> list[RuleError]:
        found, more = [], set(more)
        for source in filter(None, sources):
            if faults := formula_faults(self.game, source, self.names | more):
                found += faults
                continue
            node = parse(source)
            found += [fault.within(source) for fault in self._field_faults(node, dict.fromkeys(more))]
            if not dice and (term := next((part for part in node.walk() if type(part) is tree.DiceTerm), None)):
                message = "this must give the same answer every time, so it cannot roll"
                found.append(RuleError(message, self._in_place_of(term.notation), source))
        return found

    def _in_place_of(self, dice: str) -> str:
        for ladder in self.game.entries.values():
            if ladder["kind"] == "ladder" and any(rung["name"] == dice for rung in ladder["rungs"]):
                return f"for the rung of that name, write `{formula_name(ladder['id'])}.{dice}`"
        return "to roll it once and keep the result, make it a number field with `rolled:`"

    def passage(self, passage: Passage | None, more: Iterable[str] = ()) -> list[RuleError]:
        return self.formulas([slot["what"] for slot in reach.slots_of(passage)] if passage else [], more)

    def _field_faults(self, node: tree.Node, loops: dict[str, Form | None]) -> Iterator[RuleError]:
        """`row.field`, wherever it is plain to see which list the row is from."""
        if type(node) is tree.Each:
            yield from self._field_faults(node.source, loops)
            for part in node.inner:
                yield from self._field_faults(part, loops | {node.name: self._rows_in(node.source, loops)})
            return
        if type(node) is tree.FieldOf and (form := self._row_in(node.parts[0], loops)):
            known = sorted({*form.names(), *map(formula_name, form.columns), *_OF_A_ROW})
            if node.field not in known:
                owner = f"a row of `{form.of.id}`" if form.of else "the character"
                owner = next((f"`{name}`" for name, group in self.forms[0].groups.items() if group is form), owner)
                yield RuleError(f"{owner} has no `{node.field}`", suggest(node.field, known), column=node.column)
        for child in node.children():
            yield from self._field_faults(child, loops)

    def _rows_in(self, node: tree.Node, loops: dict[str, Form | None]) -> Form | None:
        if type(node) is tree.Name and node.name not in loops:
            form = next((form for form in reversed(self.forms) if form.knows(node.name)), None)
            if form and isinstance(field := form.named.get(node.name), ListField):
                return field.form
        return None

    def _row_in(self, node: tree.Node, loops: dict[str, Form | None]) -> Form | None:
        if type(node) is tree.Name:
            return loops.get(
                node.name, {**self.forms[0].groups, "item": self.form, "built": self.forms[0]}.get(node.name)
            )
        is_member = type(node) is tree.FieldOf or (type(node) is tree.Chain and node.operators == ("[]",))
        return self._rows_in(node.children()[0], loops) if is_member else None

    def form_faults(self, parts: list[Part], builders: tuple[str, ...]) -> Iterator[RuleError]:
        seen: set[str] = set()
        for part in parts:
            yield from self.formulas([part.get("when")])
            yield from self.passage(part.get("text"))
            for id in part["show"]:
                yield from _unknown(id, {*self.form.named, *self.form.budgets}, "field or budget")
            for id in [*(it["id"] for it in part["fields"]), *(it["id"] for it in part["budgets"])]:
                yield from name_faults(id)
                if formula_name(id) in seen:
                    fix = "give one of them another id or, to show a field a second time, list it under `show`"
                    yield RuleError(f"this builder has two things called `{id}`", fix, id)
                seen.add(formula_name(id))
            for field in part["fields"]:
                yield from self._of_field(self.form.fields[field["id"]], builders)
            for budget in part["budgets"]:
                yield from self.formulas([budget["limit"], budget["spent"], budget.get("when")])
                yield from self.passage(budget.get("message"))
            for check in part["checks"]:
                checker = self._for_rows(check.get("among"))
                if isinstance(checker, RuleError):
                    yield checker
                else:
                    yield from checker.formulas([check["need"], check.get("when")])
                    yield from checker.passage(check["message"])
        for action in self.form.actions.values():
            yield from self._of_action(action)

    def _for_rows(self, id: str | None) -> "_Checker | RuleError":
        if id is None:
            return self
        lists = {other: field for other, field in self.form.fields.items() if isinstance(field, ListField)}
        if id in lists:
            return self.inside(lists[id])
        return RuleError(f"this builder has no list `{id}`", suggest(id, lists), id)

    def _of_field(self, field: Field, builders: tuple[str, ...]) -> Iterator[RuleError]:
        random = field.spec.get("random")
        yield from self.formulas(field.formulas())
        yield from self.passage(field.spec.get("wording"))
        if isinstance(field, ChoiceField | TableField):
            yield from _rewording_faults(field)
        yield from self.formulas([field.rolled, None if is_no(random) else random], dice=True)
        if isinstance(field, FromCatalogue):
            yield from self.formulas([field.spec.get("where")], ["item"])
            yield from self.passage(field.spec.get("barred"), ["item"])
        if field.spec.get("shared") and len(self.forms) > 1:
            yield RuleError("a row's field cannot be `shared`", "share a field of the character's own", field.id)
        if isinstance(field, ListField):
            yield from self._of_rows(field, builders)

    def _of_rows(self, field: ListField, builders: tuple[str, ...]) -> Iterator[RuleError]:
        for id in field.spec.get("show", ()):
            if field.catalogue and id not in field.columns:
                yield RuleError(f"`{field.catalogue['id']}` has no field `{id}`", suggest(id, field.columns), id)
        if (builder := field.spec.get("builder", "")) and builder in builders:
            yield RuleError(f"`{builder}` would hold itself", "use another builder here", builder)
        else:
            steps, boxes = row_parts(field)
            yield from self.inside(field).form_faults([*steps, *boxes], (*builders, builder))

    def _of_action(self, action: Action) -> Iterator[RuleError]:
        asked = asked_names(action)
        formulas = [it for question in action["ask"] for it in (question.get("default"), question.get("among"))]
        yield from self.formulas([action.get("when")])
        yield from self.passage(action.get("wording"))
        yield from self._change_faults(action.get("change", ()), dice=True)
        yield from self.formulas([*formulas, *(let["formula"] for let in action["inputs"])], asked)
        if entry := entry_of(self.game, action):
            for let in action["inputs"]:
                try:
                    check_takes(self.game, entry, formula_name(let["id"]))
                except RuleError as error:
                    yield error.within(let["id"])
        elif action["inputs"]:
            yield RuleError(
                "`with` goes with the id of a mechanic or a procedure", "remove it", action["inputs"][0]["id"]
            )
        elif "roll" in action:
            yield from self.formulas([action["roll"]], asked, dice=True)
        elif "steps" in action:
            procedure = own_procedure(self.game, action, self.names | asked)
            yield from (found := procedure_faults(self.game, procedure))
            if all(isinstance(fault, Doubt) for fault in found):
                yield from self._field_faults_in(procedure, asked)
            yield from self._unchangeable(lets_in(procedure, ["change"]))

    def _field_faults_in(self, procedure: Procedure, asked: Iterable[str]) -> Iterator[RuleError]:
        # A name that the steps set for themselves hides the sheet's.
        own = [let["id"] for let in lets_in(procedure, ["let"])] + [name_given_by(step) for step in steps_of(procedure)]
        hidden: dict[str, Form | None] = dict.fromkeys([*asked, *map(formula_name, own)])
        for source in formulas_and_slots(self.game, procedure):
            yield from (fault.within(source) for fault in self._field_faults(parse(source), hidden))

    def _unchangeable(self, changes: Iterable[Let]) -> Iterator[RuleError]:
        fields: dict[str, Field | None] = {}
        for form in self.forms:
            fields |= {**{name: member.field for name, member in form.members.items()}, **form.named}
        for id in (let["id"] for let in changes):
            if (field := fields.get(formula_name(id))) is None:
                yield from _unknown(id, fields.keys() - {formula_name(id)}, "field")
            elif field.is_derived:
                yield RuleError(f"`{id}` is worked out, so it cannot be changed", "change a field that it reads", id)

    def reset_faults(self, reset: Reset) -> Iterator[RuleError]:
        for target in reset["fields"]:
            yield from _reset_faults(self.form, target)
        yield from self._change_faults(reset.get("change", ()), dice=False)

    def _change_faults(self, changes: Iterable[FieldChange], dice: bool) -> Iterator[RuleError]:
        for change in changes:
            checker = self._for_rows(change["id"] if "each" in change else None)
            if isinstance(checker, RuleError):
                yield checker
                continue
            yield from checker.formulas([let["formula"] for let in (change, *change.get("each", ()))], dice=dice)
            yield from checker._unchangeable(change.get("each", [change]))

    def effect_faults(self, cause: Cause) -> Iterator[RuleError]:
        source, _, effect = cause
        checker, more = (self.inside(source), []) if isinstance(source, ListField) else (self, ["item"])
        yield from checker.formulas([effect.get("when"), *(it["formula"] for it in effect["adjustments"])], more)
        yield from checker.formulas(
            [each for it in effect["gifts"] for each in (it.get("formula"), it.get("level"))], more
        )
        yield from self.formulas([need["formula"] for need in effect.get("requirements", ())], ["item"])
        yield from checker.formulas(action.get("when") for action in effect["actions"])
        for tracker in effect["trackers"]:
            yield from name_faults(tracker["id"])
            yield from self._of_field(self.form.named[formula_name(tracker["id"])], ())

    def advance_faults(self, advance: Advance) -> Iterator[RuleError]:
        checker = self._for_rows(advance.get("among") or advance.get("add"))
        if isinstance(checker, RuleError):
            yield checker
            return
        yield from checker.formulas([advance.get("when"), advance["cost"]])
        yield from checker._change_faults(advance["change"], dice=True)
        payers = [id for id, field in self.form.fields.items() if isinstance(field, NumberField | ListField)]
        if "pay" in advance and advance["pay"] not in payers:
            message = f"this builder has no number or list `{advance['pay']}` to pay with"
            yield RuleError(message, suggest(advance["pay"], payers), advance["pay"])
