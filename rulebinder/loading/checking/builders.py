"""Runs the core's checks on a game's builders, its ready-made characters and its examples about them."""

from collections.abc import Iterator

from rulebinder.loading.scope import Scope
from rulebinder.loading.stopping import while_wanted
from rulebinder_core.characters.builder.layout import layout_of
from rulebinder_core.checking import characters
from rulebinder_core.checking.builders import builder_faults
from rulebinder_core.errors import RuleError
from rulebinder_core.rules import Game

_REFERENCES = ("catalogue", "table", "builder", "run")


def faults_of_builders(game: Game) -> Iterator[RuleError]:
    for id, entry in game.entries.items():
        if entry["kind"] == "builder" and _is_whole(game, entry, {id}):
            yield from builder_faults(layout_of(game, id))


def _is_whole(game: Game, node: object, seen: set[str]) -> bool:
    """An entry that could not be read has been reported, and what refers to it cannot be checked."""
    if isinstance(node, list):
        return all(_is_whole(game, member, seen) for member in node)
    if not isinstance(node, dict):
        return True
    if any(isinstance(node.get(key), str) and node[key] not in game.entries for key in _REFERENCES):
        return False
    if node.get("kind") == "builder":
        groups = [game.entries.get(id) for id in node.get("groups", ())]
        if not all(group and _is_whole(game, group, seen) for group in groups):
            return False
    if isinstance(inner := node.get("builder"), str) and inner not in seen:
        seen.add(inner)
        if not _is_whole(game, game.entries[inner], seen):
            return False
    return all(_is_whole(game, value, seen) for value in node.values())


def try_characters(game: Game, scope: Scope) -> Iterator[RuleError]:
    """For a game with no other fault. Warnings go straight to the report."""
    for entry in while_wanted(game.entries.values()):
        if entry["kind"] == "builder" and not entry.get("nested"):
            yield from characters.try_builder(game, entry["id"])
        elif entry["kind"] == "character":
            trial = characters.try_pregen(game, entry)
            yield from (fault.within(entry["id"]) for fault in trial.errors)
            for warning in trial.warnings:
                scope.report.warn(warning.source, warning.message, warning.fix)
        elif entry["kind"] == "example" and "character" in entry:
            yield from (fault.within(entry["id"]) for fault in characters.try_example(game, entry))
