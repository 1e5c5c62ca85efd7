"""The values in a table."""

import datetime
import re
import unicodedata
from collections import Counter
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

from leiju.base.patterns import regex
from leiju.base.progress import Progress

Cell = str | int | float | bool | datetime.date | datetime.time | None
Row = list[Cell]

MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"]
TIME = r"(?:[ T,]+(\d{1,2}):(\d\d)(?::(\d\d)(?:\.\d+)?)?(?: ?([AP]M)|Z|[+-]\d\d:?\d\d)?)?"
# Each way of writing a date, with the places that its year, month and day may have.
DATE_FORMS = {
    regex(r"(\d{4})[-/.年](\d{1,2})[-/.月](\d{1,2})日?" + TIME): [(0, 1, 2)],
    regex(r"(\d{1,2})[-/.](\d{1,2})[-/.](\d{4})" + TIME): [(2, 1, 0), (2, 0, 1)],
    regex(r"(\d{1,2})/(\d{1,2})/(\d\d)" + TIME): [(2, 1, 0), (2, 0, 1)],
    regex(r"(\d{1,2})[- ]([A-Za-z]{3})[a-z]*[-, ]+(\d\d(?:\d\d)?)" + TIME): [(2, 1, 0)],
    regex(r"([A-Za-z]{3})[a-z]*\.? (\d{1,2}),? (\d{4})" + TIME): [(2, 0, 1)],
}
DIGIT = regex(r"\d")
DATE_NAME = regex(r"(?i)(?<![a-z])date(?![a-z])|日期")
EXCEL_EPOCH, EXCEL_DAYS = datetime.datetime(1899, 12, 30), (20_000, 70_000)  # the years 1954 to 2091
CENTURY_TURNS = 69  # a year of two digits below this is of the 2000s


class HiddenRow(Row):
    """A row that its workbook hides."""


class AmbiguousDates(Exception):
    """Every date of a column can be read with the day first and with the month first."""


def as_text(cell: Cell) -> str:
    return "" if cell is None else str(cell).strip()


def with_dates(name: str, cells: list[Cell], progress: Progress) -> list[Cell]:
    """Where every cell with a digit is written as a date, those become dates; "N/A" and the like stay."""
    if DATE_NAME.search(name):
        with suppress(ValueError):
            meant = {
                cell: _numbered_date(as_text(cell)) for cell in set(cells) if DIGIT.search(as_text(cell))
            }
            return _replaced(cells, meant)
    first = next(filter(DIGIT.search, map(as_text, cells)), "")
    form = next((form for form in DATE_FORMS if form.fullmatch(first)), None)
    if form is None:
        return cells
    readings = [dates for order in DATE_FORMS[form] if (dates := _dates(cells, form, order, progress))]
    if not readings:
        return cells
    if readings[0] != readings[-1]:
        raise AmbiguousDates(first)
    return _replaced(cells, readings[0])


def _replaced(cells: list[Cell], dates: Mapping[Any, datetime.date]) -> list[Cell]:
    return [dates.get(cell) or (cell if as_text(cell) else None) for cell in cells]


def _numbered_date(text: str) -> datetime.date:
    """20250131, or a spreadsheet's count of days where the cell has lost its format."""
    if len(text) == 8 and text.isdecimal():
        return datetime.date.fromisoformat(text)
    if not EXCEL_DAYS[0] <= (days := float(text)) <= EXCEL_DAYS[1]:
        raise ValueError(text)
    moment = EXCEL_EPOCH + datetime.timedelta(seconds=round(days * 24 * 60 * 60))
    return moment.date() if days.is_integer() else moment


def _dates(
    cells: list[Cell], form: re.Pattern[str], order: tuple[int, int, int], progress: Progress
) -> dict[str, datetime.date]:
    """The date that each text stands for; empty unless all are dates."""
    dates = {}
    for text in cells:
        if isinstance(text, str) and text not in dates and DIGIT.search(text):
            progress.check()
            try:
                dates[text] = _date(form.fullmatch(text.strip()), order)
            except ValueError:
                return {}
    return dates


def _date(match: re.Match[str] | None, order: tuple[int, int, int]) -> datetime.date:
    """A time stays as the writer's clock showed it, whatever its zone."""
    if match is None:
        raise ValueError
    *parts, half = match.groups("0")
    numbers = [int(part) if part.isdecimal() else MONTHS.index(part.lower()) + 1 for part in parts]
    if len(parts[order[0]]) == 2:
        numbers[order[0]] += 2000 if numbers[order[0]] < CENTURY_TURNS else 1900
    day, (hour, minute, second) = datetime.date(*(numbers[place] for place in order)), numbers[3:]
    hour = {"AM": hour % 12, "PM": hour % 12 + 12}.get(half, hour)
    return datetime.datetime.combine(day, datetime.time(hour, minute, second)) if match[4] else day


def category(text: str) -> str:
    """The same for texts that differ only in case, width or a closing full stop."""
    return unicodedata.normalize("NFKC", text).casefold().strip().rstrip(".。")


def usual_spellings(counted: Mapping[Cell, int]) -> dict[Cell, str]:
    """Each value in its commonest spelling, so that "North", "north." and "ＮＯＲＴＨ" are one category."""
    usual: dict[str, str] = {}
    spellings = {}
    for cell, _ in Counter(counted).most_common():
        text = as_text(cell)
        spellings[cell] = usual.setdefault(category(text), text)
    return spellings
