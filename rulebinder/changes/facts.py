"""Breaks an entry into labelled facts, so that two versions can be set side by side in a reader's terms."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Literal, TypeAlias

from rulebinder_core.bundle.entries import Catalogue, Item
from rulebinder_core.bundle.game import Entry

Style: TypeAlias = Literal["text", "formula", "steps", "plain"]
_Part: TypeAlias = Mapping[str, object]
_Facts: TypeAlias = Iterator[tuple[str, str, Style]]

# Where an entry is printed and who wrote it are no change to the rules, and a label is already in its fact's name.
_UNTOLD = frozenset({"id", "kind", "chapter", "inherited", "step", "parts", "number", "ranges", "changes", "needs"})
_TEXTS = frozenset({"text", "note", "markdown", "shown"})
_FORMULAS = frozenset({"formula", "when", "roll", "result", "among", "of", "spent"})
_SILENT = frozenset({"markdown", "shown", "formula", "values", "cells", "let", "input"})
_BLOCKS = ("then", "otherwise", "steps")
_DICE_AND_NUMBERS = re.compile(r"[-+\s\dd%]+")
_CODE = re.compile(r"[=<>_\[]|\w\(|\w\.[a-z]|\s[-+*/]\s")
_ONE_OF = {"rows": "row", "inputs": "input", "outcomes": "outcome", "fields": "field", "rungs": "rung"}


@dataclass(frozen=True)
class Fact:
    """`before` is None for what is new, and `after` for what is gone."""

    label: str
    before: str | None
    after: str | None
    style: Style
    item: Item | None = None
    """The item of a catalogue that it is about."""

    @property
    def is_working(self) -> bool:
        """Whether it takes the formula language to read it. Dice and numbers are read by every player."""
        versions = [text for text in (self.before, self.after) if text]
        if self.style == "formula":
            return not all(_DICE_AND_NUMBERS.fullmatch(text) for text in versions)
        return self.style == "steps" or (self.style == "plain" and any(map(_CODE.search, versions)))


def changed_entry(before: Entry, after: Entry) -> list[Fact]:
    """Each kind is compared key by key, unless it has a better way here."""
    if before["kind"] == "catalogue" and after["kind"] == "catalogue":
        return _changed_items(before, after)
    return changed_facts(before, after)


def changed_facts(before: _Part, after: _Part) -> list[Fact]:
    old, new = _facts(before), _facts(after)
    return [
        Fact(label, old[label][0] if label in old else None, new[label][0] if label in new else None, style)
        for label, (_, style) in (new | old).items()
        if old.get(label) != new.get(label)
    ] or _reordering(list(old), list(new))


def _changed_items(before: Catalogue, after: Catalogue) -> list[Fact]:
    """An item that comes or goes is one fact, and not one for each of its fields."""
    old, new = ({item["id"]: item for item in entry["items"]} for entry in (before, after))
    facts = changed_facts({**before, "items": []}, {**after, "items": []})
    for id, item in (old | new).items():
        if id in old and id in new:
            changed = changed_facts(old[id], item) if old[id] != item else []
            facts += [replace(fact, label=f"{item['name']}: {fact.label.lower()}", item=item) for fact in changed]
        else:
            labels = {field["id"]: field["label"] for field in (after if id in new else before)["fields"]}
            told = [*(f"{labels[field]}: {value['shown']}." for field, value in item["values"].items()), item["text"]]
            summary = " ".join(told).strip() or "On the list."
            facts.append(
                Fact(item["name"], summary if id in old else None, summary if id in new else None, "text", item)
            )
    return facts


def _reordering(old: list[str], new: list[str]) -> list[Fact]:
    """The first outcome that holds is the one that counts, so order alone can change a rule."""
    moved = [(was, now) for was, now in zip(old, new, strict=True) if was != now]
    return [Fact("Order", f"{moved[0][0]} comes first", f"{moved[0][1]} comes first", "plain")] if moved else []


def _facts(entry: _Part) -> dict[str, tuple[str, Style]]:
    found: dict[str, tuple[str, Style]] = {}
    columns = entry.get("columns")
    for label, text, style in _of_parts(entry, [], columns if isinstance(columns, list) else []):
        label = label[:1].upper() + label[1:]
        while label in found:
            label += "′"
        found[label] = text.strip(), style
    return found


def _of_parts(part: _Part, path: list[str], columns: list[str]) -> _Facts:
    for key, value in part.items():
        is_its_label = bool(path) and key in ("name", "label", "key") and value == _name_of(part)
        if key not in _UNTOLD and not is_its_label and not (key == "value" and "shown" in part):
            yield from _of_value(key, value, path, columns)


def _of_value(key: str, value: object, path: list[str], columns: list[str]) -> _Facts:
    inside = path if key in _SILENT else [*path, key.replace("_", " ").replace("-", " ")]
    members = _members(value)
    if key == "sections" and members and not path:
        lines = (line for section in members for line in _outline(section["steps"], f"{section['name']}: "))
        yield "sections", "\n".join(lines), "steps"
    elif key == "steps" and members and "step" in members[0]:
        yield ": ".join(inside), "\n".join(_outline(value, "")), "steps"
    elif isinstance(value, Mapping):
        yield from _of_parts(value, inside, columns)
    elif members:
        for place, member in enumerate(members):
            if key == "cells":
                yield from _of_parts(member, [*path, columns[place]] if len(members) > 1 else path, columns)
            else:
                noun = "" if key in _SILENT else _ONE_OF.get(key, key)
                named = [*path, " ".join(filter(None, [noun, _name_of(member, place)]))]
                # A member that is only a name, such as a plain option, is still a fact.
                yield from list(_of_parts(member, named, columns)) or [(": ".join(named), "yes", "plain")]
    elif value not in ("", [], None):
        yield ": ".join(inside), _told(value), "text" if key in _TEXTS else "formula" if key in _FORMULAS else "plain"


def _members(value: object) -> list[_Part]:
    return value if isinstance(value, list) and all(isinstance(member, Mapping) for member in value) else []


def _name_of(part: _Part, place: int = 0) -> str:
    if isinstance(input := part.get("input"), Mapping):
        return _name_of(input, place)
    return str(next((part[key] for key in ("key", "name", "label", "id") if part.get(key)), place + 1))


def _told(value: object) -> str:
    if isinstance(value, list):
        return ", ".join(map(_told, value))
    if isinstance(value, Mapping):
        return _told(value["markdown"]) if "markdown" in value else _told([v for k, v in value.items() if k != "label"])
    return ("yes" if value else "no") if isinstance(value, bool) else str(value).strip()


def _outline(steps: object, indent: str) -> Iterator[str]:
    """Steps have no names to match them by, so they are told whole, one to a line."""
    for step in _members(steps):
        blocks = {key: step[key] for key in _BLOCKS if step.get(key)}
        for branch in _members(step.get("branches")):
            blocks[f"{branch['name']} {branch.get('when', '')}".strip()] = branch["steps"]
        details = [_told(value) for key, value in step.items() if key not in ("step", "branches", *_BLOCKS)]
        yield f"{indent}{step['step']} {'; '.join(filter(None, details))}".replace("\n", " ")
        for heading, inner in blocks.items():
            yield f"{indent}  {heading}:"
            yield from _outline(inner, indent + "    ")
