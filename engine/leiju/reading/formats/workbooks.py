"""Workbooks, JSON and web pages as tables. Parsing them holds the GIL or may crash, so workers do it."""

import datetime
import io
import pickle
import re
import zipfile
from collections.abc import Iterator, Sequence, Set
from itertools import chain
from typing import Any

from leiju.base.language import mark
from leiju.base.messages import LeijuError, Message
from leiju.base.patterns import regex
from leiju.base.threads import spans
from leiju.reading import refusals
from leiju.reading.cells import Cell, HiddenRow, Row
from leiju.reading.decoding import decode
from leiju.reading.formats.hidden_cells import hidden_cells
from leiju.reading.formats.markup import html_rows
from leiju.reading.formats.packages import repacked
from leiju.reading.formats.records import json_rows, parse_json
from leiju.reading.formats.spss import spss_rows
from leiju.reading.kinds import native_kind
from leiju.reading.sources import Source, fetch

SAMPLE_ROWS = 200
ROWS_A_PARCEL = 2000
# Ctrl and an arrow key lead to the last row or column of a sheet.
REACHES_EDGE = regex(rb'<dimension ref="[A-Z0-9]+:(?:XFD\d+|[A-Z]+1048576)"')
EDGE_CELL = regex(rb'<c r="(XFD\d+|[A-Z]+1048576)"[^>]*(?<!/)>.*?</c>', re.S)
BESIDE_EDGE = regex(rb'<c r="(?:XFC\d+|[A-Z]+1048575)"[^>]*(?<!/)>')


class ParsedSheet:
    """Its rows travel from the worker in parcels: to unpack them all at once would hold up the window."""

    def __init__(
        self, rows: Sequence[Sequence[Any]], named: bool = False, hidden_rows: Set[int] = frozenset()
    ) -> None:
        self.n_rows = len(rows)
        self.named = named  # whether the first row is known to hold the names of the columns
        self.name: str | None = None
        self.names: list[str] = []  # of all the sheets of its workbook
        self.notices: list[Message] = []
        self.aliases: list[str] = []  # other names of the columns
        self.hidden_columns: Set[int] = frozenset()
        self._parcels = [
            pickle.dumps(
                [_row(row, place in hidden_rows) for place, row in enumerate(rows[span], span.start)]
            )
            for span in spans(len(rows), ROWS_A_PARCEL)
        ]

    def rows(self) -> Iterator[Row]:
        return chain.from_iterable(map(pickle.loads, self._parcels))


@refusals.damaged_on_error()
def json_sheet(source: Source, encoding: str) -> ParsedSheet | None:
    found = json_rows(list(parse_json(decode(fetch(source, refusals.MAX_TABLE_BYTES), encoding)[0])))
    return ParsedSheet(*found) if found else None


@refusals.damaged_on_error()
def html_sheet(source: Source, encoding: str) -> ParsedSheet | None:
    rows = html_rows(decode(fetch(source), encoding)[0])
    return ParsedSheet(rows) if rows else None


@refusals.damaged_on_error()
def spss_sheet(source: Source, encoding: str | None) -> ParsedSheet:
    rows, variables = spss_rows(fetch(source, refusals.MAX_TABLE_BYTES), encoding)
    sheet = ParsedSheet(rows, named=True)
    sheet.aliases = variables
    return sheet


@refusals.damaged_on_error()
def workbook_sheet(source: Source, wanted: str | None) -> ParsedSheet | None:
    """The wanted sheet, or the visible one with the most text; None where the file is no workbook."""
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    data = fetch(source, refusals.MAX_TABLE_BYTES)
    if (kind := native_kind(data)) not in ("xls", "xlsx", "ods"):
        return None
    data, strays = _without_strays(data) if kind == "xlsx" else (data, [])
    book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    sheets = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
    names = [sheet.name for sheet in sheets]
    if wanted is not None and wanted not in names:
        template = mark("The workbook has no sheet “{name}”; its sheets are {names}.")
        raise LeijuError("bad-sheet", template, name=wanted, names=", ".join(names))
    visible = [sheet.name for sheet in sheets if sheet.visible == SheetVisibleEnum.Visible]
    best = max(map(book.get_sheet_by_name, [wanted] if wanted else visible or names), key=_amount_of_text)
    refusals.check_cells(best.total_height * best.total_width)
    hidden = hidden_cells(data, kind, book.sheet_names.index(best.name))
    sheet = ParsedSheet(best.to_python(skip_empty_area=False), hidden_rows=hidden.rows)
    sheet.name, sheet.names, sheet.hidden_columns = best.name, names, hidden.columns
    if strays:
        template = mark("Stray cells at the very edge of a sheet were left out: {cells}.")
        sheet.notices.append(Message("stray-cells", template, cells=", ".join(strays[:10])))
    return sheet


def _without_strays(data: bytes) -> tuple[bytes, list[str]]:
    """The reader keeps every cell up to the furthest in memory, which for XFD1048576 is 17 billion."""
    changed, strays = {}, []
    with zipfile.ZipFile(io.BytesIO(data)) as package:
        for name in (name for name in package.namelist() if name.startswith("xl/worksheets/")):
            if REACHES_EDGE.search(package.open(name).read(2000)) and not BESIDE_EDGE.search(
                xml := package.read(name)
            ):
                strays += [cell.decode() for cell in EDGE_CELL.findall(xml)]
                changed[name] = EDGE_CELL.sub(b"", REACHES_EDGE.sub(b'<dimension ref="A1"', xml))
        return repacked(package, changed) if strays else data, strays


def _amount_of_text(sheet: Any) -> float:
    rows = sheet.to_python(nrows=SAMPLE_ROWS)
    texts = {cell for row in rows for cell in row if isinstance(cell, str)}
    # Notes about a table can be longer than it is, but they take few rows.
    goes_on = rows and any(rows[-1])  # otherwise its height may be that of one stray cell
    return sum(min(len(text), 40) for text in texts) * (sheet.height / len(rows) if goes_on else 1)


def _row(values: Sequence[Any], hidden: bool) -> Row:
    cells = [] if values.count("") == len(values) else list(map(_cell, values))
    return HiddenRow(cells) if hidden else cells


def _cell(value: Any) -> Cell:
    if isinstance(value, float) and value.is_integer() and abs(value) < 10**15:
        return int(value)
    if isinstance(value, int) and abs(value) >= 10**15:  # a spreadsheet would round so long an ID
        return str(value)
    return str(value) if isinstance(value, datetime.timedelta) else None if value == "" else value
