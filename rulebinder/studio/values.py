"""A file's values on their way to a form and back."""

from collections.abc import Mapping, Sequence

from rulebinder.exchange.drafts import Data
from rulebinder.exchange.writing.yaml_text import as_data
from rulebinder.loading.yaml_files.tree import Keyed, Listed, Node
from rulebinder.problems import Located
from rulebinder.studio.requests import Yaml, YamlKeys, YamlList


def for_a_form(node: Node) -> Yaml:
    if isinstance(node, str) or (isinstance(node, Listed) and isinstance(as_data(node), str)):
        return str(as_data(node))
    made: YamlKeys | YamlList
    if isinstance(node, Keyed):
        made = {"pairs": [(str(key), for_a_form(value)) for key, value in node.items()]}
    else:
        made = {"members": [for_a_form(member) for member in node]}
    if node.source:
        made["source"] = node.source
    return made


def from_a_form(value: Yaml) -> Data:
    if isinstance(value, str):
        return value.replace("\r", "").rstrip("\n")
    if "pairs" in value:
        return {key: from_a_form(member) for key, member in value["pairs"]}  # type: ignore[typeddict-item]
    return [from_a_form(member) for member in value["members"]]


def node_at(node: Node | None, path: Sequence[str | int]) -> Node | None:
    for step in path:
        if isinstance(node, Keyed) and isinstance(step, str):
            node = node.get(Located(step))
        else:
            node = node[step] if isinstance(node, Listed) and isinstance(step, int) and step < len(node) else None
    return node


def with_value(data: Data, path: Sequence[str | int], value: Data | None) -> Data:
    """A copy that shares all that is off the path. None takes the key or the member away."""
    step, *rest = path
    if isinstance(step, int):
        members = [] if isinstance(data, str | Mapping) else [*data]
        new = with_value(members[step] if step < len(members) else "", rest, value) if rest else value
        members[step : step + 1] = [] if new is None else [new]
        return members
    keys = {**data} if isinstance(data, Mapping) else {}
    if value is None and step not in keys:
        return data
    new = with_value(keys.get(step, ""), rest, value) if rest else value
    if step == "text" and step not in keys:
        # It reads best before the rows or the items.
        keys = {key: keys.get(key, "") for key in ("name", "text") if key in keys or key == step} | keys
    return {key: each for key, each in (keys | {step: new}).items() if each is not None}
