"""Bundles what a tap on the sheet does."""

import re
from collections.abc import Mapping

from rulebinder.loading.builders.shapes import ActionShape, QuestionShape, TapShape
from rulebinder.loading.entries.inputs import bundle_input, refuse_twins
from rulebinder.loading.entries.passages import passage
from rulebinder.loading.entries.steps import bundle_steps
from rulebinder.loading.scope import Scope
from rulebinder.loading.shapes import ids
from rulebinder.loading.shapes.scalars import name_of_none, read_given
from rulebinder.problems import Located, placed
from rulebinder_core.bundle.basics import Input, Let
from rulebinder_core.bundle.builders import Action, ActionInput, FieldChange, FieldSpec
from rulebinder_core.rules.procedures.questions import QUOTED_VALUE


def formula_after_equals(node: object) -> Located | None:
    """`= might + 1`, as in a spreadsheet."""
    return placed(node[1:].strip(), node) if isinstance(node, Located) and node.startswith("=") else None


def add_wording(made: FieldSpec | Action, label: Located | None, scope: Scope) -> None:
    """A label with values to fill in. Messages, and a sheet that cannot work them out, use the rest of it."""
    if label and QUOTED_VALUE.search(label):
        made["wording"] = passage(label, scope)
        rest = " ".join(re.sub(r"\(\s*\)", "", QUOTED_VALUE.sub("", label)).split()).strip(" :,")
        made["label"] = placed(rest or ids.prettified(made["id"]), label)


def bundle_changes(
    written: Mapping[Located, Located | dict[Located, Located]] | None, scope: Scope
) -> list[FieldChange]:
    refuse_twins(written or {}, scope)
    made: list[FieldChange] = []
    for name, value in (written or {}).items():
        if isinstance(value, Located):
            made.append({"id": name, "label": ids.prettified(name), "formula": value})
            continue
        each = _lets({key: formula for key, formula in value.items() if key != "where"}, scope)
        if not each:
            scope.report.error(name, f"this changes nothing in the rows of `{name}`", "add a field and its new value")
        where = value.get(Located("where"), placed("yes", name))
        made.append({"id": name, "label": ids.prettified(name), "formula": where, "each": each})
    return made


def _lets(formulas: dict[Located, Located] | None, scope: Scope) -> list[Let]:
    refuse_twins(formulas or {}, scope)
    return [{"id": name, "label": ids.prettified(name), "formula": it} for name, it in (formulas or {}).items()]


def bundle_actions(
    shapes: dict[Located, ActionShape] | None, scope: Scope, tap: TapShape | None = None
) -> list[Action]:
    """`tap` is a field, which may say what a tap on it does without naming an action."""
    written: dict[Located, TapShape] = dict(shapes or {})
    if tap and any([tap.roll, tap.run, tap.steps, tap.with_, tap.ask]):
        written = {placed("Roll", tap.at): tap} | written
    made: list[Action] = []
    for place, (label, shape) in enumerate(written.items(), 1):
        id = ids.slug(label)
        if not id or any(action["id"] == id for action in made):
            id = f"{id}-{place}"
        if action := _action(placed(id, label), label, shape, scope):
            made.append(action)
    return made


def _action(id: Located, label: Located, shape: TapShape, scope: Scope) -> Action | None:
    change, when = (shape.change, shape.when) if isinstance(shape, ActionShape) else (None, None)
    if sum(map(bool, (shape.roll, shape.run, shape.steps, change))) != 1:
        fix = "give it one of `roll`, `run`, `steps` and `change`"
        if change and shape.roll:
            fix = "to pay and then roll, give it `steps`: a `change`, and then the roll as the `result`"
        scope.report.error(label, f"“{label}” must do one thing", fix)
        return None
    refuse_twins(shape.ask or {}, scope)
    changes = bundle_changes(change, scope)
    made: Action = {
        "id": id,
        "label": label,
        "ask": [_question(name, question, scope) for name, question in (shape.ask or {}).items()],
        "inputs": _lets(shape.with_, scope),
    }
    add_wording(made, label, scope)
    if shape.roll:
        made["roll"] = scope.present(shape.roll)
    elif shape.run:
        if (procedure := scope.find(shape.run, "procedure")) is None:
            return None
        made["run"] = procedure
    elif shape.steps:
        made["steps"] = bundle_steps(shape.steps, scope)
    elif any("each" in it for it in changes):
        if shape.ask:
            scope.report.error(label, "a change to rows cannot `ask`", "keep the answer in a field of the sheet")
        made["change"] = changes
    else:
        made["steps"] = [{"step": "change", "values": [*changes]}]
    return made | {"when": when} if when else made


def _question(name: Located, shape: QuestionShape, scope: Scope) -> ActionInput:
    if formula := formula_after_equals(shape.default):
        shape = shape.model_copy(update={"default": None})
    if shape.among:
        asked: Input = {"id": name, "label": shape.label or ids.prettified(name), "type": "choice"}
        if shape.help:
            asked["help"] = shape.help
        if optional := name_of_none(shape.optional):
            asked["optional"] = optional
        if (default := shape.default) is not None:
            asked["default"] = default if isinstance(default, str) else read_given(default, nested_lists=True)
        made: ActionInput = {"input": asked, "among": shape.among}
    else:
        made = {"input": bundle_input(name, shape, scope)}
    return made | {"default": formula} if formula else made
