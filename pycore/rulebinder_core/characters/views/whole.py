"""The whole view of a character."""

from collections.abc import Iterator

from rulebinder_core.bundle.builders import Part
from rulebinder_core.characters.builder.carry_over import strays
from rulebinder_core.characters.builder.layout import PORTRAIT
from rulebinder_core.characters.changing.advancement import advancement
from rulebinder_core.characters.changing.open_character import OpenCharacter
from rulebinder_core.characters.changing.pregens import BLANK
from rulebinder_core.characters.field_views import FieldView, Glance, Stage
from rulebinder_core.characters.replies import PartView, View
from rulebinder_core.characters.saved.record import BLANKS
from rulebinder_core.characters.sheet.drawing import draw_budget, draw_buttons, draw_field, link
from rulebinder_core.characters.sheet.rows import Field, Row, Sheet
from rulebinder_core.characters.views.groups import group_views
from rulebinder_core.characters.views.legality import Legality
from rulebinder_core.language.values import formula_name, shown
from rulebinder_core.rules.rows import as_written


def draw(opened: OpenCharacter) -> View:
    layout, now = opened.layout, opened.sheet("play")
    legality = Legality(opened)
    steps = _steps(opened)
    sheet = [*_parts(now, layout.sheet), *_blanks(now, "play")]
    summary = now.cells.attempt("summary:", "", now.root.work_out, layout.builder.get("summary", '""'))
    view: View = {
        "name": str(now.saved.get("name", "")),
        "summary": "" if summary is None else shown(summary).strip(),
        "builder": layout.builder["name"],
        "status": legality.status,
        "steps": steps,
        "sheet": sheet,
        "problems": [],
        "strays": strays(layout, now.saved),
        "glance": [line for id in layout.builder["glance"] for line in _glance(now.root, id)],
        "advancement": advancement(opened),
        "resets": [{"id": reset["id"], "label": reset["label"]} for reset in layout.builder["resets"]],
        "ledger": opened.character["ledger"],
    }
    if opened.groups:
        view["groups"] = group_views(opened)
    if portrait := _field(now.root, now.root.form.fields[PORTRAIT["id"]]):
        view["portrait"] = portrait
    # Last, since drawing is what finds most failing formulas.
    view["problems"] = legality.problems()
    return view


def _steps(opened: OpenCharacter) -> list[PartView]:
    built = opened.sheet("build")
    return [*_blanks(built, "build"), *_parts(built, opened.layout.steps)]


def _parts(sheet: Sheet, parts: list[Part]) -> list[PartView]:
    root, attempt = sheet.root, sheet.cells.attempt
    drawn = [attempt(f"{part['id']}:whole", None, _part, root, part) for part in parts if _is_there(root, part)]
    return [view for view in drawn if view]


def _field(root: Row, field: Field) -> FieldView | None:
    return root.sheet.cells.attempt(f"{field.id}:drawn", None, draw_field, root, field)


def _part(root: Row, part: Part) -> PartView | None:
    form, attempt = root.form, root.sheet.cells.attempt
    owned = [*(spec["id"] for spec in part["fields"]), *(budget["id"] for budget in part["budgets"])]
    names = [*map(formula_name, [*part["show"], *owned])]
    fields = [form.named[name] for name in names if name in form.named]
    budgets = [form.budgets[name] for name in names if name in form.budgets]
    view: PartView = {
        "id": part["id"],
        "name": part["name"],
        "fields": [drawn for field in fields if (drawn := _field(root, field))],
        "budgets": [meter for budget in budgets if (meter := draw_budget(root, budget))],
        "buttons": draw_buttons(root, part["id"]),
    }
    if text := part.get("text"):
        view["text"] = attempt(f"{part['id']}:text", as_written(text), root.say, text)
        if "html" in text and all(isinstance(piece, str) for piece in text["parts"]):
            view["html"] = text["html"]
    if rule := link(form.game, part.get("rule")):
        view["rule"] = rule
    if "wide" in part:
        view["wide"] = part["wide"]
    if "tab" in part:
        view["tab"] = part["tab"]
    is_empty = not (view["fields"] or view["budgets"] or view["buttons"] or (root.sheet.stage == "build" and text))
    return None if is_empty else view


def _is_there(root: Row, part: Part) -> bool:
    """One whose `when` waits for a choice is not there yet. One whose `when` is faulty stays within reach."""
    cells, key = root.sheet.cells, f"{part['id']}:part"
    answer = cells.attempt(key, None, root.holds, part.get("when"))
    return cells.blank.isdisjoint(cells.sources(key)) if answer is None else answer


def _blanks(sheet: Sheet, stage: Stage) -> Iterator[PartView]:
    fields: list[FieldView] = []
    while isinstance(sentence := sheet.saved.get(f"{(path := f'{BLANKS}/{len(fields) + 1}')}/sentence"), str):
        parts, saved = BLANK.split(sentence), sheet.saved.get(path)
        words = [*map(str, saved if type(saved) is list else []), *[""] * len(parts)][: len(parts) - 1]
        whole = "".join(part + (word or "___") for part, word in zip(parts, words, strict=False)) + parts[-1]
        fields.append(
            {
                "path": path,
                "label": sentence,
                "type": "sentence",
                "value": words,
                "shown": whole,
                "editable": True,
                "parts": parts,
            }
        )
    if fields:
        id = BLANKS.strip("~") if stage == "build" else f"sheet-{BLANKS.strip('~')}"
        yield {"id": id, "name": "Make it yours", "wide": True, "fields": fields, "budgets": [], "buttons": []}


def _glance(root: Row, id: str) -> list[Glance]:
    return root.sheet.cells.attempt(f"{id}:glance", list[Glance](), _glance_at, root, formula_name(id))


def _glance_at(root: Row, name: str) -> list[Glance]:
    if member := root.form.members.get(name):
        row = member.of.by_key(root)[member.key]
        return [{"label": row.name, "shown": (member.field or member.of).printed(root[name])}]
    if budget := root.form.budgets.get(name):
        limit, spent, _ = root.budget(budget)
        return [{"label": budget["label"], "shown": f"{shown(spent)}/{shown(limit)}"}]
    return root.form.named[name].glance(root)
