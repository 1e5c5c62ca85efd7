"""The values in a table."""

import datetime
import re

Cell = str | int | float | bool | datetime.date | datetime.time | None
Row = list[Cell]

TIME = r"(?:[ T]+(\d{1,2}):(\d\d)(?::(\d\d))?)?"
YEAR_FIRST = re.compile(r"(\d{4})[-/.年](\d{1,2})[-/.月](\d{1,2})日?" + TIME)
YEAR_LAST = re.compile(r"(\d{1,2})[-/.](\d{1,2})[-/.](\d{4})" + TIME)


class AmbiguousDates(Exception):
    """Every date of a column can be read with the day first and with the month first."""


def as_text(cell: Cell) -> str:
    return "" if cell is None else str(cell).strip()


def with_dates(cells: list[Cell]) -> list[Cell]:
    """A column in which every filled cell is written as a date becomes dates; any other stays as it is."""
    first = next(filter(None, map(as_text, cells)), "")
    pattern = YEAR_FIRST if YEAR_FIRST.fullmatch(first) else YEAR_LAST
    if not pattern.fullmatch(first):
        return cells
    written = {cell for cell in cells if isinstance(cell, str) and cell.strip()}
    orders = [(0, 1, 2)] if pattern is YEAR_FIRST else [(2, 1, 0), (2, 0, 1)]
    readings = [dates for order in orders if (dates := _dates(written, pattern, order))]
    if not readings:
        return cells
    if readings[0] != readings[-1]:
        raise AmbiguousDates(first)
    return [readings[0].get(cell) if isinstance(cell, str) else cell for cell in cells]


def _dates(written: set[str], pattern: re.Pattern[str], order: tuple[int, ...]) -> dict[str, datetime.date]:
    """Empty unless all of `written` are dates. `order` gives the places of year, month and day."""
    dates = {}
    for text in written:
        if not (match := pattern.fullmatch(text.strip())):
            return {}
        parts = [int(part) for part in match.groups("0")]
        try:
            day = datetime.date(*(parts[place] for place in order))
            time = datetime.time(parts[3], parts[4], parts[5])
        except ValueError:
            return {}
        dates[text] = datetime.datetime.combine(day, time) if match[4] else day
    return dates
