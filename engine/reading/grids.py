"""A table file as rows of cells, before anything is known about its header or columns."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import islice
from pathlib import Path

from engine.base.progress import Progress
from engine.reading.cells import Row
from engine.reading.decoding import check_readable, decode
from engine.reading.delimited import split_rows
from engine.reading.options import ReadOptions
from engine.reading.refusals import MAX_TABLE_BYTES
from engine.reading.sources import Source, fetch

HEAD_ROWS = 1000
TABLE_TYPES = {"csv", "tsv"}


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
    if source.type not in TABLE_TYPES:
        return None
    text, encoding = decode(fetch(source, MAX_TABLE_BYTES), options.encoding)
    check_readable(text)
    rows, delimiter = split_rows(text, source.type)
    return Grid(rows, text.count("\n"), encoding, delimiter)
