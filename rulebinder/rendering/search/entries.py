"""Search records for games, chapters, entries and catalogue items."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from functools import partial
from itertools import product
from urllib.parse import quote

from rulebinder.rendering.addresses import Addresses
from rulebinder.rendering.kinds import on_site
from rulebinder.rendering.plain_text import plain_lines
from rulebinder.rendering.search.record import HEADING_WEIGHT, Place, SearchRecord
from rulebinder_core.bundle.game import Bundle, Entry
from rulebinder_core.wording import with_unit

_WORDING = ("name", "label", "offer", "help")
_PROSE = ("text", "note", "markdown")
_NOT_READ = ("parts", "default", "choices", "formerly", "aliases", "tags", "rows", "items")


def game_records(games: Mapping[str, Bundle], addresses: Addresses) -> list[SearchRecord]:
    """Everything once: a copy that a game inherits unchanged is one more place of the original's record."""
    records: list[SearchRecord] = []
    held: dict[tuple[str, str], SearchRecord] = {}
    for game_id in sorted(games, key=lambda game: (_depth(games, game), game)):
        game = games[game_id]
        inherited = {entry["id"] for entry in game["entries"] if "inherited" in entry}
        for key, record in _Reader(game, addresses).records():
            original = held.get((game.get("extends", ""), key))
            if original and (key in inherited or _reads_alike(original, record)):
                original.places += record.places
                record = original
            else:
                records.append(record)
            held[game_id, key] = record
    return records


def _depth(games: Mapping[str, Bundle], game: str) -> int:
    base = games[game].get("extends", "")
    return 1 + _depth(games, base) if base in games else 0


def _reads_alike(original: SearchRecord, copy: SearchRecord) -> bool:
    """An amended entry is its own result even if only its formulas changed; its unchanged items are not."""
    return copy.kind in ("item", "chapter") and replace(copy, places=original.places) == original


class _Reader:
    """Reads one game's text as a player would see it."""

    def __init__(self, game: Bundle, addresses: Addresses) -> None:
        self.game = game
        self.addresses = addresses
        self.name_of = partial(addresses.name_of, game["id"])

    def records(self) -> Iterator[tuple[str, SearchRecord]]:
        """Each record, with a key that a copy in another game would share."""
        game, game_id = self.game, self.game["id"]
        lines = [game["summary"], *self.lines(game["text"]), ", ".join(game["authors"]), *self.wording(game["options"])]
        yield "/", SearchRecord("game", game["name"], "", [Place(game_id, f"{game_id}/", "")], [*filter(None, lines)])
        entries = {entry["id"]: entry for entry in game["entries"]}
        sections = self.addresses.contents[game_id].sections
        for chapter in game["chapters"]:
            place = Place(game_id, quote(self.addresses.chapter(game_id, chapter["id"])), chapter["name"])
            members = [entries[member] for member in chapter["entries"]]
            if chapter["text"] or all(member["name"] != chapter["name"] for member in members):
                lines = self.lines(chapter["text"])
                in_part = place._replace(title=chapter.get("part", place.title))
                yield (
                    f"/{chapter['id']}",
                    SearchRecord("chapter", chapter["name"], "", [in_part], lines, HEADING_WEIGHT),
                )
            for entry in members:
                trail = [outer.name for outer in sections[entry["id"]].trail if not outer.repeats_title]
                place = Place(game_id, quote(self.addresses.page(game_id, entry["id"])), " › ".join(trail))
                yield entry["id"], replace(self.entry(entry, place), within=trail if "under" in entry else ())
                yield from ((item.anchor, item) for item in self.items(entry, place))

    def entry(self, entry: Entry, place: Place) -> SearchRecord:
        kind = on_site(entry)
        searched = _PROSE if kind.search_prose_only else entry.keys() - {"name"}
        body = {key: part for key, part in entry.items() if key in searched}
        lines = [*dict.fromkeys(self.wording(body)), *kind.search_lines(self.cell)]
        record = SearchRecord(entry["kind"], entry["name"], entry["id"], [place], lines, rolls=kind.rolls_from_search)
        record.aliases, record.tags = entry.get("aliases", ()), entry.get("tags", ())
        record.formerly, record.label, record.weight = entry.get("formerly", ()), kind.label, kind.search_weight
        return record

    def items(self, catalogue: Entry, place: Place) -> Iterator[SearchRecord]:
        within, kind = place._replace(title=catalogue["name"]), on_site(catalogue)
        for item in kind.items:
            lines = self.lines(item["text"]) + self.lines(item.get("note", ""))
            record = SearchRecord("item", item["name"], f"{catalogue['id']}.{item['id']}", [within], lines)
            record.aliases, record.tags = item.get("aliases", ()), item.get("tags", ())
            ids = product([catalogue["id"], *catalogue.get("formerly", ())], [item["id"], *item.get("formerly", ())])
            record.formerly = [".".join(pair) for pair in ids][1:]
            for field in kind.fields:
                if value := item["values"].get(field["id"]):
                    shown = self.cell(value["shown"])
                    if field["type"] == "link" and shown == value["value"]:
                        shown = self.name_of(shown) or shown
                    if "unit" in field and shown[-1:].isdigit() and not shown.startswith(field["unit"]):
                        shown = with_unit(shown, field["unit"])
                    record.facts.append((field["label"], shown))
            yield record

    def wording(self, part: object) -> Iterator[str]:
        """The words in any part of an entry: its prose, then its inputs, outcomes, steps and so on."""
        if isinstance(part, list):
            for member in part:
                yield from self.wording(member)
        elif isinstance(part, dict):
            for key, value in part.items():
                if isinstance(value, str) and key in _PROSE:
                    yield from self.lines(value)
            for key, value in part.items():
                if isinstance(value, str) and key in _WORDING and value:
                    yield value
                elif key not in _NOT_READ:
                    yield from self.wording(value)

    def lines(self, text: str) -> list[str]:
        return plain_lines(text, self.name_of)

    def cell(self, text: str) -> str:
        return " ".join(plain_lines(text, self.name_of, cell=True))
