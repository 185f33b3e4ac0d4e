"""What refers to each entry: by a link, an embed, a roll or a formula."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from typing import Literal, NamedTuple, TypeAlias, get_args

from rulebinder.rendering.addresses import Addresses, Target
from rulebinder.rendering.kinds import on_site
from rulebinder.rendering.plain_text import marks
from rulebinder_core import language
from rulebinder_core.bundle.game import Bundle
from rulebinder_core.errors import RuleError
from rulebinder_core.language.locales import written_in
from rulebinder_core.language.tree import Call, FieldOf, Name

How: TypeAlias = Literal["embed", "roll", "formula", "link"]
"""When one entry refers to another in several ways, the first of these is given."""
KnownMentions: TypeAlias = dict[tuple[str, str], tuple[object, list[tuple[str, How]]]]
"""What a preview keeps for each entry and item: what it was, and the names in it."""

_PROSE = {"text", "note", "markdown", "shown"}
_IDS = {"catalogue", "procedure", "run", "builder", "character", "table", "ladder", "foe", "foes", "deck"}
_ROLLS = {"roll", "rolled", "of"}
_FORMULAS = {
    *("formula", "when", "result", "among", "default", "min", "max", "editable", "required", "start"),
    *("where", "granted", "limit", "spent", "need", "cost", "summary", "times", "down", "difficulty"),
}
# These hold what a player chose or what was read out of a text, which may look like anything.
_DATA = {"items", "choices", "parts"}


class Reference(NamedTuple):
    """The entry or item that refers."""

    game: str
    id: str
    name: str
    kind: str
    how: How


def find_references(
    games: Mapping[str, Bundle], addresses: Addresses | None = None, known: KnownMentions | None = None
) -> dict[str, list[Reference]]:
    """By "game/id", in order of name. What refers to an item also refers to its catalogue."""
    addresses = addresses or Addresses(games)
    found: defaultdict[str, list[Reference]] = defaultdict(list)
    for game, sources in addresses.targets.items():
        for source in sources.values():
            ways: defaultdict[str, set[How]] = defaultdict(set)
            for target, how in _targets(addresses, game, _mentions_in(addresses, source, known)):
                # The game that wrote an inherited entry already stands for it in other games.
                if target.game != game and "inherited" in source.entry:
                    continue
                if target.entry is not source.entry:
                    ways[f"{target.game}/{target.entry['id']}"].add(how)
                if target.item and target.item is not source.item and (source.item or target.entry is not source.entry):
                    ways[f"{target.game}/{target.id}"].add(how)
            kind = "item" if source.item else source.entry["kind"]
            for key, hows in ways.items():
                found[key].append(Reference(game, source.id, source.name, kind, min(hows, key=get_args(How).index)))
    return {key: sorted(found[key], key=lambda one: (one.name.casefold(), one.game, one.id)) for key in sorted(found)}


def used_by(addresses: Addresses, source: Target) -> Iterator[Target]:
    """What an entry or item cannot be shown or rolled without."""
    found = _targets(addresses, source.game, _mentions_in(addresses, source, None))
    return (target for target, how in found if how != "link")


def _mentions_in(addresses: Addresses, source: Target, known: KnownMentions | None) -> list[tuple[str, How]]:
    if known is None:
        return [*_Scan(addresses, source).mentions()]
    key, read = (source.game, source.id), (source.item or source.entry, source.entry.get("fields"))
    if key not in known or known[key][0] != read:
        known[key] = read, [*_Scan(addresses, source).mentions()]
    return known[key][1]


def _targets(addresses: Addresses, game: str, mentions: list[tuple[str, How]]) -> Iterator[tuple[Target, How]]:
    for name, how in mentions:
        target = addresses.find(game, name)
        if target and (how in ("link", "embed") or on_site(target.entry).in_formulas):
            yield target, how


class _Scan:
    """Goes through one entry or item."""

    def __init__(self, addresses: Addresses, source: Target) -> None:
        self.addresses, self.source = addresses, source
        self.texts = list(_texts(source.item or source.entry))
        # An input or a named value hides an entry of the same id.
        self.own_names = {text.replace("-", "_") for key, text in self.texts if key == "id"}

    def mentions(self) -> Iterator[tuple[str, How]]:
        for key, text in self.texts:
            if key in _PROSE:
                yield from self._in_prose(text)
            elif key == "rule":
                yield text, "link"
            elif key in _IDS:
                yield text, "formula"
            elif key in _ROLLS:
                yield from self._in_rolled(text, "roll")
            elif key in _FORMULAS:
                yield from self._in_formula(text, "formula")
        if item := self.source.item:
            for field in on_site(self.source.entry).fields:
                if field["type"] == "link" and field["id"] in item["values"]:
                    yield str(item["values"][field["id"]]["value"] or ""), "link"

    def _in_prose(self, text: str) -> Iterator[tuple[str, How]]:
        for mark in marks(text):
            if mark.kind in ("link", "embed"):
                yield mark.target, "link" if mark.kind == "link" else "embed"
            elif mark.kind == "roll":
                yield from self._in_rolled(mark.target, "roll")
            elif mark.kind == "odds":
                yield from self._in_rolled(mark.target.split()[0] if mark.target.strip() else "", "embed")
            else:
                yield from self._in_formula(mark.target, "formula")

    def _in_rolled(self, what: str, how: How) -> Iterator[tuple[str, How]]:
        """What is rolled is an id or, failing that, a formula."""
        if self.addresses.find(self.source.game, what):
            yield what, how
        else:
            yield from self._in_formula(what, "roll")

    def _in_formula(self, formula: str, how: How) -> Iterator[tuple[str, How]]:
        try:
            with written_in(self.addresses.locales[self.source.game]):
                tree = language.parse(str(formula))
        except RuleError:
            return  # `odds:` is cut at its first space, and an `among` may be the id of a list.
        outside = tree.names - self.own_names
        yield from ((name, how) for name in outside)
        for node in tree.walk():
            if isinstance(node, Call):
                yield node.name, how
            elif isinstance(node, FieldOf) and isinstance(owner := node.parts[0], Name) and owner.name in outside:
                yield f"{owner.name}.{node.field}", how


def _texts(part: object, key: str = "") -> Iterator[tuple[str, str]]:
    """Every text at any depth, with the key that it stands under."""
    if isinstance(part, str):
        yield key, part
    elif isinstance(part, list):
        for member in part:
            yield from _texts(member, key)
    elif isinstance(part, dict):
        # An input's default is what a player would type, and a claim is what should come out: neither is a formula.
        skipped = "default" if "type" in part else "result" if "of" in part else ""
        for name, value in part.items():
            if name not in _DATA and name != skipped:
                yield from _texts(value, name)
