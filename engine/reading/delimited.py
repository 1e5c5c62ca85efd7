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


def _delimiter(text: str, suffix: str) -> str:
    sample = "".join(LINE.findall(text, 0, SAMPLE_CHARACTERS)[:SAMPLE_LINES])
    if suffix == "tsv" and "\t" in sample:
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
            for row in csv.reader(lines(), delimiter=delimiter, strict=True, skipinitialspace=False):
                yield row  # type: ignore[misc]
                start = end
        except csv.Error:
            line = next(lines())
            yield list(line.rstrip("\r\n").split(delimiter))
            start = end
