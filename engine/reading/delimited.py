"""The rows of CSV and TSV text."""

import csv
import re
from collections.abc import Iterator

from engine.reading.cells import Row

DELIMITERS = ",;\t|"
LINE = re.compile(r"[^\r\n]*(?:\r*\n|\r)|[^\r\n]+")
EXCEL_HINT = re.compile(r'"?sep=(.)"?[\r\n]+')
SAMPLE_LINES, SAMPLE_CHARACTERS = 60, 20_000


def split_rows(text: str, suffix: str) -> tuple[Iterator[Row], str]:
    """The rows, and the delimiter."""
    if hint := EXCEL_HINT.match(text):
        return _rows(text, hint.end(), hint[1]), hint[1]
    delimiter = _delimiter(text, suffix)
    return _rows(text, 0, delimiter), delimiter


def is_tabbed(text: str) -> bool:
    """Whether a text file is a table, as Excel's "Text" and "Unicode Text" are."""
    lines = [line for line in LINE.findall(text, 0, SAMPLE_CHARACTERS)[:SAMPLE_LINES] if line.strip()]
    n_tabs = lines[0].strip().count("\t") if lines else 0
    return n_tabs > 0 and sum(line.count("\t") == n_tabs for line in lines) >= max(3, 0.8 * len(lines))


def _delimiter(text: str, suffix: str) -> str:
    sample = "".join(LINE.findall(text, 0, SAMPLE_CHARACTERS)[:SAMPLE_LINES])
    if suffix in ("tsv", "tab", "txt") and "\t" in sample:
        return "\t"
    import clevercsv

    dialect = clevercsv.Detector().detect(sample, delimiters=list(DELIMITERS)) if sample.strip() else None
    return (dialect and dialect.delimiter) or ("\t" if suffix == "tsv" else ",")


def _rows(text: str, start: int, delimiter: str) -> Iterator[Row]:
    """A quotation mark that is never closed is part of its cell: it must not swallow the rows below."""
    csv.field_size_limit(2**31 - 1)
    end = start

    def lines() -> Iterator[str]:
        nonlocal end
        for line in LINE.finditer(text, start):
            end = line.end()
            yield line[0]

    while start < len(text):
        try:
            for row in csv.reader(lines(), delimiter=delimiter, strict=True):
                yield row  # type: ignore[misc]
                start = end
        except csv.Error:
            line = next(lines())
            yield list(line.rstrip("\r\n").split(delimiter))
            start = end
