"""How a site treats each kind of entry. A new kind needs a case here, and a template in `templates/kinds/`."""

from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from functools import partial
from typing import Literal, NamedTuple, assert_never

from rulebinder.rendering.wording import counted, series
from rulebinder_core.bundle.entries import Catalogue, CatalogueField, Item, Ladder, Table
from rulebinder_core.bundle.game import Entry


class OnSite(NamedTuple):
    label: str
    """What a search result calls it."""
    index_label: str | None = None
    """What the A–Z index calls it, if that differs."""
    summary: str = ""
    """Stands in for its text among a game's additions."""
    counts_as: Literal["roll", "table", "builder"] | None = None
    """On its game's cover."""
    template: Literal["before notes", "after notes"] | None = "after notes"
    listed: bool = True
    """Whether it is in contents, indexes and lists of mentions."""
    in_formulas: bool = True
    """Otherwise its id in a formula is only a word."""
    starts_characters: bool = False
    outcomes: Sequence[str] = ()
    """The order in which a chart shows the words that it can end with."""
    items: Sequence[Item] = ()
    """Its parts that have an address and a search result of their own."""
    fields: Sequence[CatalogueField] = ()
    search_weight: float = 1
    """Someone who searches a rulebook wants a rule sooner than the example or formula of the same name."""
    search_prose_only: bool = False
    search_lines: Callable[[Callable[[str], str]], Iterable[str]] = lambda plain: ()
    """More lines than its words give. `plain` takes the Markdown out of a cell."""
    rolls_from_search: bool = False
    borrowed_part: Callable[[Collection[str]], Entry | None] = lambda ids: None
    """What another game's single file needs of it, when that borrows these ids but not its own."""


def on_site(entry: Entry) -> OnSite:
    match entry["kind"]:
        case "rule":
            return OnSite("rule", index_label="", template=None, in_formulas=False)
        case "table":
            noun, parts = ("deck", "cards") if "deck" in entry else ("table", "rows")
            return OnSite(
                noun,
                summary=f"A {noun} of {counted(len(entry['rows']), parts)}.",
                counts_as="table",
                template="before notes",
                search_lines=partial(_table_lines, entry),
                rolls_from_search="roll" in entry,
            )
        case "catalogue":
            return OnSite(
                "catalogue",
                index_label="list",
                summary=f"A list of {counted(len(entry['items']), 'items')}.",
                counts_as="table",
                template="before notes",
                items=entry["items"],
                fields=entry["fields"],
                borrowed_part=partial(_borrowed_items, entry),
            )
        case "ladder":
            rungs = series(rung["name"] for rung in entry["rungs"]) + "."
            return OnSite("ladder", summary=rungs, search_weight=0.8, borrowed_part=partial(_borrowed_rungs, entry))
        case "mechanic" | "function":
            outcomes = [outcome["name"] for outcome in entry.get("outcomes", ())]
            if entry["kind"] == "mechanic":
                return OnSite("roll", summary="A roll.", counts_as="roll", outcomes=outcomes)
            summary = "A calculation that other rules use."
            return OnSite("formula", summary=summary, search_weight=0.4, outcomes=outcomes)
        case "procedure":
            return OnSite("procedure", summary="A roll in several steps.", counts_as="roll")
        case "generator":
            return OnSite("generator", summary="A generator.", counts_as="table")
        case "builder":
            offered = not entry.get("nested")
            return OnSite("builder", summary="A character sheet.", counts_as="builder", starts_characters=offered)
        case "character":
            return OnSite("character", summary="A ready-made character.")
        case "fight":
            return OnSite("rule", index_label="", summary="How fights are run.", in_formulas=False)
        case "encounter":
            return OnSite("encounter", summary="An encounter.", in_formulas=False)
        case "example":
            # An example is found through the rule that it shows.
            return OnSite("example", template="before notes", listed=False, search_weight=0.5, search_prose_only=True)
        case _:
            assert_never(entry)


def _table_lines(table: Table, plain: Callable[[str], str]) -> Iterator[str]:
    for row in table["rows"]:
        cells = (plain(cell["markdown"]) for cell in row["cells"])
        yield f"{row['key']}: {' · '.join(filter(None, cells))}"
    if len(table["columns"]) > 1:
        yield " · ".join(table["columns"])


def _borrowed_items(catalogue: Catalogue, ids: Collection[str]) -> Catalogue | None:
    items = [item for item in catalogue["items"] if f"{catalogue['id']}.{item['id']}" in ids]
    id, name, chapter, fields = catalogue["id"], catalogue["name"], catalogue["chapter"], catalogue["fields"]
    part = Catalogue(id=id, kind="catalogue", name=name, chapter=chapter, text="", fields=fields, items=items)
    return part if items else None


def _borrowed_rungs(ladder: Ladder, ids: Collection[str]) -> Ladder | None:
    """A formula may name a rung without its ladder."""
    id, name, chapter = ladder["id"], ladder["name"], ladder["chapter"]
    return Ladder(id=id, kind="ladder", name=name, chapter=chapter, text="", rungs=ladder["rungs"]) if ids else None
