"""Reads an xlsx workbook: each visible sheet, with the cells that it shows, as it shows them."""

import datetime
import re
import warnings
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import closing
from fractions import Fraction
from typing import Any, TypeAlias

import openpyxl

from rulebinder.exchange import limits
from rulebinder.exchange.drafts import Document
from rulebinder.exchange.reading.shared.layouts import Rows
from rulebinder.exchange.reading.spreadsheets.sheets import MEANINGLESS_NAME, cell_at, read_sheet
from rulebinder.exchange.reading.spreadsheets.views import as_seen, read_view
from rulebinder.exchange.text import clean, some
from rulebinder_core.language.locales import current

# openpyxl has no error of its own for a damaged file: whatever its parsers raise comes through.
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, OSError, LookupError, ValueError, TypeError, SyntaxError)
_NUMBER_FORMAT = re.compile(r"(?P<before>[^#0?]*)(?P<digits>[#0,]*0(?:\.(?P<places>0+))?)(?P<after>[^#0?]*)")
_BLACK, _WHITE = "000000", "FFFFFF"

_Sheet = tuple[str, Rows]
_Theirs: TypeAlias = Any
"""A sheet, a cell or a colour of openpyxl's, whose stubs do not describe a workbook that is opened read-only."""


def read_workbook(document: Document) -> None:
    try:
        _look_inside(document)
        with warnings.catch_warnings():
            # They are about styles and extensions, which an import does not use.
            warnings.simplefilter("ignore")
            sheets = list(_sheets(document))
    except (*_DAMAGE, AttributeError, NotImplementedError, OverflowError, RuntimeError):
        fix = "open it in your spreadsheet and save it as .xlsx with no password, or as CSV"
        raise document.refusal(1, "this is not an xlsx workbook that can be read", fix) from None
    for title, rows in sheets:
        is_unnamed = MEANINGLESS_NAME.fullmatch(title) and title == sheets[0][0]
        read_sheet(document, document.title if is_unnamed else title, rows)


def _look_inside(document: Document) -> None:
    """`zipfile` never unpacks more than a member declares, so the declared sizes can be trusted."""
    with zipfile.ZipFile(document.path) as archive:
        if sum(member.file_size for member in archive.infolist()) > limits.UNPACKED_WORKBOOK:
            message = f"this workbook unpacks to more than {limits.UNPACKED_WORKBOOK // limits.MEGABYTE} MB"
            raise document.refusal(1, message, "copy the sheets that you need into a new one")
        if any(re.match(r"xl/(?:threaded)?comments", name, re.IGNORECASE) for name in archive.namelist()):
            document.leave_out(0, "the comments on cells", "readers were not meant to see them")


def _sheets(document: Document) -> Iterator[_Sheet]:
    with (
        closing(openpyxl.load_workbook(document.path, read_only=True, data_only=True, keep_links=False)) as values,
        closing(openpyxl.load_workbook(document.path, read_only=True, keep_links=False)) as formulas,
    ):
        allowance = limits.CELLS
        for sheet in values.worksheets:
            title = clean(sheet.title)
            if sheet.sheet_state != "visible":
                document.leave_out(0, f"the sheet `{title}`", "it is hidden")
                continue
            prefix = f"{title}!" if len(values.worksheets) > 1 else ""
            rows, allowance = _cells(document, sheet, formulas[sheet.title], prefix, allowance)
            with sheet._get_source() as source:  # type: ignore[attr-defined]
                rows = as_seen(document, title, rows, read_view(source))
            if any(cell.text for row in rows for cell in row):
                yield title, rows
            else:
                document.leave_out(0, f"the sheet `{title}`", "it is empty")


def _cells(document: Document, sheet: _Theirs, formulas: _Theirs, prefix: str, allowance: int) -> tuple[Rows, int]:
    """With what is left of the `allowance` of cells."""
    rows: Rows = []
    unworked, blanked, faint = [], [], []
    for number, (cells, typed) in enumerate(zip(_rows(sheet), _rows(formulas), strict=False), 1):
        allowance -= len(cells) or 1
        if allowance < 0:
            raise document.refusal(1, f"this workbook has more than {limits.CELLS:,} cells", "split it")
        rows.append([])
        for column, (cell, source) in enumerate(zip(cells, typed, strict=False)):
            is_unworked = cell.value is None and source.data_type == "f" and cell.data_type == "n"
            text = str(getattr(source.value, "text", source.value)) if is_unworked else _shown(cell)
            is_blanked = bool(text) and cell.number_format == ";;;"
            rows[-1].append(cell_at("" if is_blanked else text, number, number, column, prefix))
            address = rows[-1][-1].address
            if is_blanked:
                blanked.append(address)
            elif is_unworked or cell.data_type == "e":
                unworked.append(address)
            elif text and cell.has_style and _is_unreadable(cell):
                faint.append(address)
    if unworked:
        fix = "open the workbook, see that they show values, and save it"
        document.warn(0, f"the formulas in {some(unworked)} have no value, so they are kept as text", fix)
    if blanked:
        document.leave_out(0, f"the cells {some(blanked)}", "their format hides them")
    if faint:
        message = f"the text in {some(faint)} has the colour of its background, but players will see it"
        document.warn(0, message, "to keep it from them, start it with `[!secret]`")
    return rows, allowance


def _is_unreadable(cell: _Theirs) -> bool:
    ink = _colour(cell.font.color) if cell.font.color else _BLACK
    return ink == (_colour(cell.fill.fgColor) if getattr(cell.fill, "patternType", None) == "solid" else _WHITE)


def _colour(colour: _Theirs) -> str:
    if colour.type == "rgb":
        return str(colour.rgb)[-6:].upper()
    if colour.type == "theme" and colour.theme < 2 and not colour.tint:
        return _BLACK if colour.theme else _WHITE
    return f"{colour.type} {colour.value} {colour.tint}"


def _rows(sheet: _Theirs) -> Iterator[tuple[_Theirs, ...]]:
    # The size that a sheet claims may be wrong, and rows beyond it would be lost.
    sheet.reset_dimensions()
    yield from sheet.iter_rows()


def _shown(cell: _Theirs) -> str:
    value = cell.value
    if value is None:
        return ""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, datetime.datetime):
        return value.isoformat(" ", "minutes").removesuffix(" 00:00")
    if isinstance(value, datetime.time):
        return f"{value.hour}:{value:%M:%S}".removesuffix(":00")
    return _formatted(value, cell.number_format or "") if isinstance(value, int | float) else str(value)


def _formatted(number: float, style: str) -> str:
    """Fractions, percentages, thousands, fixed places and units. Digits that a format would round away are kept."""
    style = re.sub(r"\[\$([^]-]*)[^]]*\]", r"\1", style.partition(";")[0])
    style = re.sub(r'\[[^]]*\]|[_*].|["\\]', "", style)
    if "?/" in style:
        whole, part = divmod(abs(Fraction(number).limit_denominator(1000)), 1)
        return "-" * (number < 0) + (" ".join(str(piece) for piece in (whole, part) if piece) or "0")
    found = _NUMBER_FORMAT.fullmatch(style)
    if found is None:
        return current().marked(f"{number:.15g}")
    number = float(f"{number * 100 if '%' in style else number:.15g}")
    places, grouping = len(found["places"] or ""), "," * ("," in found["digits"])
    digits = f"{number:{grouping}.{places}f}" if round(number, places) == number else f"{number:{grouping}.15g}"
    digits = current().marked(digits.zfill(found["digits"].partition(".")[0].count("0")))
    return f"{found['before']}{digits}{found['after']}"
