"""Reads each entry of a game as its shape, and assembles the bundle."""

from rulebinder.loading.builders.effects import add_effects
from rulebinder.loading.entries.inputs import bundle_inputs, share_inputs
from rulebinder.loading.games.chapters import arrange
from rulebinder.loading.games.editions import list_changes
from rulebinder.loading.games.extending import Lineage
from rulebinder.loading.games.game_file import GameShape
from rulebinder.loading.games.sources import Written
from rulebinder.loading.kinds import KINDS
from rulebinder.loading.scope import Scope
from rulebinder.loading.shapes.base import Reading, read_shape
from rulebinder.loading.stopping import while_wanted
from rulebinder.loading.yaml_files.tree import Keyed, keyed_like, without
from rulebinder.problems import Located
from rulebinder_core.bundle.game import FORMAT, Bundle


def read_settings(game: Lineage, scope: Scope) -> GameShape:
    """game.yaml's own keys. One that is at fault is reported and left out, so that the others still count."""
    reading = Reading(scope.report)
    settings = read_shape(GameShape, game.settings, reading)
    if settings is None:
        sound = keyed_like(game.settings, {Located("name"): Located(game.source.id)})
        for key, value in game.settings.items():
            if read_shape(GameShape, keyed_like(sound, {**sound, key: value}), reading) and value:
                sound[key] = value
            elif key == "options":
                scope.broken.update(value if isinstance(value, dict) else ())
        settings = GameShape.model_validate(sound, context=reading)
    return settings


def bundle_game(game: Lineage, settings: dict[str, GameShape], scope: Scope) -> Bundle:
    """Entries whose faults leave nothing to bundle are left out, and named in `scope.broken`."""
    own = settings[scope.id]
    changes = list_changes(game, scope)
    scope.claim_texts("")
    share_inputs(own.inputs, scope)
    changed = {change["id"] for change in changes}
    for kind in KINDS:
        for key, written in while_wanted(pair for pair in game.entries.items() if pair[1].kind is kind):
            if key in scope.kinds:
                _bundle_entry(written, scope)
                scope.claim_texts(key)
                if key in scope.entries and game.base and key not in changed and key in game.base.entries:
                    scope.entries[key]["inherited"] = _author(game.base, key, scope)
    add_effects(scope)
    chapters, parents = arrange(game, settings, scope)
    for chapter in chapters:
        chapter["entries"] = [key for key in chapter["entries"] if key in scope.entries]
        for key in chapter["entries"]:
            scope.entries[key]["chapter"] = chapter["id"]
            if key in parents:
                scope.entries[key]["under"] = parents[key]
    texts = (own.text, *(chapter["text"] for chapter in chapters))
    scope.reading.texts += [text for text in texts if text and isinstance(text, Located)]
    scope.claim_texts("")
    return {
        "format": FORMAT,
        "id": scope.id,
        "name": own.name,
        "summary": own.summary or "",
        "text": own.text or "",
        "authors": [*own.authors],
        **own.credit(),
        "changes": changes,
        "needs": [],
        "options": bundle_inputs(own.options, scope, shares=False),
        "chapters": chapters,
        "entries": [scope.entries[key] for chapter in chapters for key in chapter["entries"]],
    }


def _author(base: Lineage, key: str, scope: Scope) -> str:
    """The game that wrote an entry of `base`."""
    theirs = scope.games[base.source.id].entries.get(key)
    return theirs.get("inherited", base.source.id) if theirs else base.source.id


def _bundle_entry(written: Written, scope: Scope) -> None:
    key, node = written.id, scope.nodes[written.id]
    if isinstance(node, Keyed) and "reason" in node:
        # A reason belongs to the list of changes, which this edition may not show.
        node = without(node, "reason")
    if isinstance(node, Keyed):
        source, node = node.source, keyed_like(key, node)
        node.source = source
    if entry := written.kind.read(key, node, scope):
        scope.entries[key] = entry
    else:
        scope.broken.add(key)
