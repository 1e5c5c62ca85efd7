"""A table file as rows of cells, before anything is known about its header or columns."""

import pickle
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import Any

from engine.base.processes import Lost, Outcome, in_processes
from engine.base.progress import Progress
from engine.reading import refusals
from engine.reading.cells import Row
from engine.reading.decoding import check_readable, decode
from engine.reading.delimited import is_tabbed, split_rows
from engine.reading.kinds import COMPOUND, SIGNATURES, ZIP, check_not_foreign
from engine.reading.markup import HTML_START, html_rows
from engine.reading.options import ReadOptions
from engine.reading.records import JSON_TYPES, json_rows, parse_json
from engine.reading.sources import Source, fetch
from engine.reading.workbooks import read_sheet

HEAD_ROWS = 1000
TABLE_TYPES = {"csv", "tsv", "tab", "xls", *JSON_TYPES}  # that may be text


@dataclass
class Grid:
    rest: Iterator[Row]  # the rows below `head`; they can be gone through once
    n_rows: int  # at most; for showing progress
    encoding: str = ""
    delimiter: str = ""
    sheets: list[str] = field(default_factory=list)
    sheet: str | None = None
    named: bool = False  # whether the first row is known to hold the names of the columns
    head: list[Row] = field(init=False)  # enough rows to preview and to propose from

    def __post_init__(self) -> None:
        self.head = list(islice(self.rest, HEAD_ROWS))


def open_grid(path: Path, options: ReadOptions, progress: Progress) -> Grid | None:
    """None where the file is not a table."""
    source = Source(path.name, str(path))
    if source.type == "zip":
        return None
    data = fetch(source, refusals.MAX_TABLE_BYTES if source.type in TABLE_TYPES else refusals.MAX_FILE_BYTES)
    if data.startswith((ZIP, COMPOUND)):
        return _sheet_grid(source, options, progress)
    if data.startswith(SIGNATURES) or source.type not in {*TABLE_TYPES, "txt"}:
        return None
    check_not_foreign(data)
    text, encoding = decode(data, options.encoding)
    del data
    check_readable(text)
    if source.type in JSON_TYPES:
        with refusals.damaged_on_error():
            found = json_rows(list(parse_json(text)))
        return found and Grid(iter(found[0]), len(found[0]), encoding, named=found[1])
    if source.type == "txt" and not (options.text_columns or is_tabbed(text)):
        return None
    if HTML_START.match(text) or text.lstrip().startswith("<table"):
        cells = _in_worker(html_rows, text, progress)
        return Grid(iter(cells), len(cells), encoding) if cells else None
    rows, delimiter = split_rows(text, source.type)
    return Grid(rows, text.count("\n"), encoding, delimiter)


def _sheet_grid(source: Source, options: ReadOptions, progress: Progress) -> Grid | None:
    sheet = _in_worker(partial(read_sheet, wanted=options.sheet), source, progress)
    if sheet is None:
        return None
    rows = chain.from_iterable(map(pickle.loads, sheet.parcels))
    return Grid(rows, sheet.n_rows, sheets=sheet.names, sheet=sheet.name)


def _in_worker(function: Callable[[Any], Outcome], item: object, progress: Progress) -> Outcome:
    [outcome] = in_processes(function, [item], progress, refusals.MAX_TABLE_SECONDS)
    if isinstance(outcome, Lost):
        raise refusals.stalled()
    return outcome
