"""The shapes in brief, from which the studio draws its forms and completes keys."""

from typing import NotRequired, TypedDict

from pydantic.json_schema import JsonSchemaValue

from rulebinder.loading.editor_help.schema import shape_schemas
from rulebinder.loading.games.game_file import GameShape
from rulebinder.loading.kinds import KINDS


class KeySlot(TypedDict, total=False):
    """What may stand in a place: one value, a mapping with known keys, a mapping by names, or a list."""

    called: str
    choices: list[str]
    shapes: list[str]
    named: "KeySlot"
    listed: "KeySlot"
    help: str


class FormShape(TypedDict):
    about: str
    keys: dict[str, KeySlot]
    required: list[str]
    shorthand: NotRequired[str]


def form_shapes() -> dict[str, FormShape]:
    """By name. `File` is a whole file's."""
    shapes = {name: _shape(schema) for name, schema in shape_schemas().items()}
    names = {kind.key: kind.shape.__name__ for kind in KINDS}
    sections = {key: KeySlot(named={"shapes": [name]}, help=shapes[name]["about"]) for key, name in names.items()}
    return shapes | {"File": {"about": "", "keys": shapes[GameShape.__name__]["keys"] | sections, "required": []}}


def _shape(schema: JsonSchemaValue) -> FormShape:
    keys = {key: _slot(value) | {"help": _words(value)} for key, value in schema.get("properties", {}).items()}
    shape = FormShape(about=_words(schema), keys=keys, required=schema.get("required", []))
    return shape | {"shorthand": schema["shorthand"]} if "shorthand" in schema else shape


def _words(schema: JsonSchemaValue) -> str:
    return " ".join(schema.get("description", "").split())


def _slot(schema: JsonSchemaValue) -> KeySlot:
    if "anyOf" in schema:
        return _slot(schema["anyOf"][0])
    if "$ref" in schema or "oneOf" in schema:
        return {"shapes": [choice["$ref"].rpartition("/")[2] for choice in schema.get("oneOf", [schema])]}
    if isinstance(schema.get("items"), dict) and "called" not in schema:
        return {"listed": _slot(schema["items"])}
    if isinstance(schema.get("additionalProperties"), dict):
        return {"named": _slot(schema["additionalProperties"])}
    called = str(schema.get("called", "value"))
    return (
        {"called": called, "choices": schema["enum"]}
        if "enum" in schema and called != "yes or no"
        else {"called": called}
    )
