"""Fills a table or a catalogue from a spreadsheet's rows, read as an import reads them."""

from pathlib import Path

from rulebinder.exchange.drafts import Body, Document, keys_of
from rulebinder.exchange.reading.shared.catalogues import make_catalogue
from rulebinder.exchange.reading.shared.tables import TableMaker
from rulebinder.exchange.reading.spreadsheets.sheets import cell_at, read_sheet
from rulebinder.problems import refusal
from rulebinder.studio.draft import Draft
from rulebinder.studio.requests import KeyPath
from rulebinder.studio.values import node_at

_OF_THE_GRID = ("roll", "heading", "columns", "overlaps", "rows", "fields", "items")


def paste(draft: Draft, file: str, path: KeyPath, rows: list[list[str]]) -> None:
    """`path` is the entry's."""
    document, name = Document(Path("the pasted rows")), str(path[-1])
    cells = [[cell_at(text, line, line, column) for column, text in enumerate(row)] for line, row in enumerate(rows, 1)]
    width = max(map(len, rows), default=0)
    headings, *below = [[*(cell.text for cell in row), *[""] * (width - len(row))] for row in cells] or [[]]
    body: Body
    if not below:
        raise refusal("this is only one row", "copy the headings and the rows below them")
    if path[0] == "catalogues":
        body = make_catalogue(document, 1, headings, below)
    else:
        read_sheet(document, name, cells)
        if len(document.drafts) == 1 and document.drafts[0].kind == "table":
            body = document.drafts[0].body
        else:
            document = Document(document.path)
            body = TableMaker(document, name, 1, headings).listed(below)
    old = keys_of(node_at(draft.tree(file), path))
    new = {key: value for key, value in old.items() if key not in _OF_THE_GRID} | body
    # A title above the pasted headings joins the author's own text.
    if isinstance(own := old.get("text"), str) and isinstance(title := body.get("text"), str):
        new["text"] = own if title in own else f"{own}\n\n{title}"
    draft.put(file, path, new)
    draft.remarks += [f"{each.message}; {each.fix}".removesuffix("; ") for each in document.warnings]
    draft.remarks += [f"left out {each.message}: {each.fix}" for each in document.left_out]
