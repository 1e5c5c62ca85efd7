"""The rows of CSV and TSV text."""

import csv
import re
from collections import deque
from collections.abc import Iterator

from leiju.base.patterns import regex
from leiju.reading.cells import Row

DELIMITERS = ",;\t|"
EXCEL_HINT = regex(r'"?sep=(.)"?[,;\s]*')
EXCEL_TEXT = regex(r'^="([^"]*)"$')  # how exports keep Excel from making 7 of 007
FENCE = "```"
DIGITS = regex(r"\d+")
SAMPLE_LINES, SAMPLE_CHARACTERS = 60, 20_000


def split_rows(lines: Iterator[str], sample: list[str], suffix: str) -> tuple[Iterator[Row], str]:
    """The rows, and the delimiter. `sample` is a copy of the first of the lines."""
    if "".join(sample[:1]).startswith(FENCE):  # as copied from a chat or a web page
        lines, sample = (line for line in lines if not line.startswith(FENCE)), sample[1:]
    if hint := EXCEL_HINT.fullmatch("".join(sample[:1])):
        next(lines)
    delimiter = hint[1] if hint else _delimiter("".join(sample)[:SAMPLE_CHARACTERS], suffix)
    rows = _rows(lines, delimiter)
    if any('="' in line for line in sample):
        rows = ([EXCEL_TEXT.sub(r"\1", str(cell)) for cell in row] for row in rows)
    return rows, delimiter


def is_tabbed(sample: list[str]) -> bool:
    """Whether a text file is a table, as Excel's "Text" and "Unicode Text" are."""
    lines = [line for line in sample if line.strip()]
    n_tabs = lines[0].strip().count("\t") if lines else 0
    return n_tabs > 0 and sum(line.count("\t") == n_tabs for line in lines) >= max(3, 0.8 * len(lines))


def _delimiter(sample: str, suffix: str) -> str:
    if suffix in ("tsv", "tab", "txt") and "\t" in sample:
        return "\t"
    import clevercsv

    dialect = clevercsv.Detector().detect(sample, delimiters=list(DELIMITERS)) if sample.strip() else None
    return (dialect and dialect.delimiter) or ("\t" if suffix == "tsv" else ",")


def _rows(lines: Iterator[str], delimiter: str) -> Iterator[Row]:
    """A quotation mark that is never closed is part of its cell: it must not swallow the rows below.

    Nor must one that a later row happens to close.
    """
    csv.field_size_limit(2**31 - 1)
    taken: list[str] = []  # the lines of the row that is being parsed
    put_back: deque[str] = deque()
    above: deque[list[str]] = deque(maxlen=SAMPLE_LINES)

    def feed() -> Iterator[str]:
        while (line := put_back.popleft() if put_back else next(lines, None)) is not None:
            taken.append(line)
            yield line

    while True:
        try:
            for row in csv.reader(feed(), delimiter=delimiter, strict=True):
                if len(taken) > 1 and _are_rows(taken, delimiter, above):
                    raise csv.Error
                taken.clear()
                above.append(row)
                yield row  # type: ignore[misc]
            return
        except csv.Error:
            yield _lenient(taken[0].rstrip("\r\n"), delimiter)
            put_back.extendleft(reversed(taken[1:]))
            taken.clear()


def _are_rows(lines: list[str], delimiter: str, above: deque[list[str]]) -> bool:
    """Whether each line of a quoted cell is a whole row, with an ID or a category like other rows'."""
    width, lines = len(above[-1]) if above else 0, [line.rstrip("\r\n") for line in lines if line.strip()]
    if width < 2 or len(lines) < 2 or any(line.count(delimiter) < width - 1 for line in lines):
        return False
    rows = [_lenient(line, delimiter) for line in lines]
    place = -1 if lines[0].startswith('"') else 0  # of a column that the quotation mark is not in
    shapes = {DIGITS.sub("0", str(row[place])) for row in rows}
    usual = len(shapes) == 1 or shapes <= {DIGITS.sub("0", row[place]) for row in above if row}
    # Nobody types the same number of tabs on line after line.
    return all(len(row) == width for row in rows) and (usual or (delimiter == "\t" and len(rows) > 3))


def _lenient(line: str, delimiter: str) -> Row:
    """Quotation marks enclose a cell only where they stand at both its ends."""
    edge = re.escape(delimiter)
    cells = re.findall(f'{edge}(?: *"((?:[^"]|"")*)" *(?={edge}|$)|([^{edge}]*))', delimiter + line)
    return [quoted.replace('""', '"') or bare for quoted, bare in cells]
