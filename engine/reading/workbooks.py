"""The rows of one sheet of a workbook. The reader is native, so this is called only in a worker."""

import datetime
import io
import pickle
from typing import Any, NamedTuple

from engine.base.language import mark
from engine.base.messages import LeijuError
from engine.base.threads import spans
from engine.reading import refusals
from engine.reading.cells import Cell
from engine.reading.kinds import native_kind
from engine.reading.sources import Source, fetch

SAMPLE_ROWS = 200
ROWS_A_PARCEL = 2000


class Sheet(NamedTuple):
    names: list[str]  # of all the sheets
    name: str
    n_rows: int
    parcels: list[bytes]  # pickled rows: to unpack them all at once would hold up the window


def read_sheet(source: Source, wanted: str | None) -> Sheet | None:
    """The wanted sheet, or the visible one with the most text; None where the file is no workbook."""
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    with refusals.damaged_on_error():
        data = fetch(source, refusals.MAX_TABLE_BYTES)
        if native_kind(data) not in ("xls", "xlsx", "ods"):
            return None
        book = CalamineWorkbook.from_filelike(io.BytesIO(data))
        sheets = [sheet for sheet in book.sheets_metadata if sheet.typ == SheetTypeEnum.WorkSheet]
        names = [sheet.name for sheet in sheets]
        if wanted is not None and wanted not in names:
            template = mark("The workbook has no sheet “{name}”; its sheets are {names}.")
            raise LeijuError("bad-sheet", template, name=wanted, names=", ".join(names))
        visible = [sheet.name for sheet in sheets if sheet.visible == SheetVisibleEnum.Visible]
        best = max(map(book.get_sheet_by_name, [wanted] if wanted else visible or names), key=_amount_of_text)
        refusals.check_cells(best.total_height * best.total_width)
        rows = best.to_python(skip_empty_area=False)
    parcels = ([list(map(_cell, row)) for row in rows[span]] for span in spans(len(rows), ROWS_A_PARCEL))
    return Sheet(names, best.name, len(rows), list(map(pickle.dumps, parcels)))


def _amount_of_text(sheet: Any) -> float:
    rows = sheet.to_python(nrows=SAMPLE_ROWS)
    texts = {cell for row in rows for cell in row if isinstance(cell, str)}
    # Notes about a table can be longer than it is, but they take few rows.
    return sum(min(len(text), 40) for text in texts) * sheet.height / max(len(rows), 1)


def _cell(value: Any) -> Cell:
    if isinstance(value, float) and value.is_integer():
        return int(value) if abs(value) < 10**15 else value
    return str(value) if isinstance(value, datetime.timedelta) else None if value == "" else value
