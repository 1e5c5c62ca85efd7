"""A table opened by itself becomes a collection, one document a row."""

from collections import Counter
from collections.abc import Iterator
from itertools import chain, dropwhile, islice, pairwise, repeat, zip_longest

import numpy as np
from scipy.sparse import csr_array

from leiju.base.language import mark
from leiju.base.messages import LeijuError, Message
from leiju.base.patterns import regex
from leiju.base.progress import STAGES, Progress
from leiju.reading.cells import AmbiguousDates, Cell, HiddenRow, Row, as_text, usual_spellings, with_dates
from leiju.reading.collection import Collection
from leiju.reading.options import ReadOptions
from leiju.reading.refusals import check_cells
from leiju.reading.tabular.columns import MISSING, NUMBER
from leiju.reading.tabular.grids import Grid
from leiju.reading.tabular.headers import PERSON_NAME, extent, plain
from leiju.reading.tabular.proposal import Layout, column_names, made_distinct, propose
from leiju.reading.tidying import check_readable, tidy_cell

ROWS_A_STEP = 500
TOTAL = regex(r"(?i)((grand )?total|sum|[合总總] ?[计計])[:：]?")
BLANK_ROW: Row = [None]
MAX_BLANK_RUN = 100  # more, and more than the rows above, are the way to a stray cell


def read_table(grid: Grid, options: ReadOptions, progress: Progress) -> Collection:
    layout = propose(grid, options)
    taken = layout.options
    progress.begin(STAGES["read"], grid.n_rows)
    notices = list(grid.notices)
    columns, hidden_rows = _columns(grid, layout, progress, notices)
    if _ends_in_total(columns, taken):
        columns = {name: cells[:-1] for name, cells in columns.items()}
        hidden_rows.pop()
        notices.append(Message("total-row", mark("The last row is a total, so it was left out.")))
    texts = _texts([columns[name] for name in taken.text_columns]) or [""] * len(hidden_rows)
    numbers = _numbers({name: columns[name] for name in layout.numbers}, notices) if layout.numbers else None
    if layout.other_questions:
        template = mark(
            "Other columns hold free text too: {names}. Choose them as text columns to analyse them."
        )
        notices.append(Message("other-questions", template, names=", ".join(layout.other_questions)))
    if grid.encoding:
        _check_decoded(texts, notices)
    ids = (
        _ids(columns[taken.id_column], notices)
        if taken.id_column
        else [str(place + 1) for place in range(len(texts))]
    )
    classes = _classes(columns[taken.class_column]) if taken.class_column else None
    for name in [
        name for name in columns if name not in (*taken.text_columns, taken.id_column, taken.codes_column)
    ]:
        progress.check()
        try:
            columns[name] = with_dates(name, columns[name], progress)
        except AmbiguousDates as example:
            template = mark(
                "“{name}” stays text: in dates like {example} either the day or the month may be first."
            )
            notices.append(Message("ambiguous-dates", template, name=name, example=str(example)))
    return Collection(
        ids,
        texts,
        columns=columns,
        text_columns=list(taken.text_columns),
        id_column=taken.id_column or None,
        classes=classes,
        notices=notices,
        options=taken,
        hidden_columns=layout.hidden,
        hidden_rows=hidden_rows if any(hidden_rows) else None,
        name_columns=[
            name for name in columns if PERSON_NAME.fullmatch(plain(name)) and name not in taken.text_columns
        ],
        other_questions=layout.other_questions,
        counts=numbers,
        variables=layout.numbers,
    )


def _columns(
    grid: Grid, layout: Layout, progress: Progress, notices: list[Message]
) -> tuple[dict[str, list[Cell]], list[bool]]:
    """The cells of each column, and whether each row is hidden."""
    hidden: list[bool] = []
    columns: list[list[Cell]] = [[] for _ in layout.names]
    rows = _document_rows(grid, layout, notices)
    while step := list(islice(rows, ROWS_A_STEP)):
        n_before, width = len(columns[0]), max(len(columns), *map(len, step))
        check_cells((n_before + len(step)) * width)
        columns += [[None] * n_before for _ in range(width - len(columns))]
        transposed = zip_longest(*step)
        for column in columns:
            column.extend(next(transposed, (None,) * len(step)))
        hidden += [type(row) is HiddenRow for row in step]
        progress.advance(len(step))
    while len(columns) > len(layout.names) and not any(map(as_text, columns[-1])):
        columns.pop()
    return dict(zip(column_names(list(layout.names), len(columns)), columns, strict=True)), hidden


def _document_rows(grid: Grid, layout: Layout, notices: list[Message]) -> Iterator[Row]:
    """Empty rows are only spacing, except within a single column, where they are blank answers."""
    width, texts = len(layout.names), layout.options.text_columns
    place = layout.names.index(texts[-1]) if texts else 0
    rejoins = grid.delimiter and layout.options.header_row and texts
    head = list(dropwhile(lambda row: not row, grid.head[layout.n_above :]))
    filled = [any(map(as_text, row)) for row in head]
    keeps_blanks = width == 1 and any(map(all, pairwise(filled)))  # unless the list is double-spaced
    n_blanks = n_rejoined = 0
    for n_above, row in enumerate(chain(head, grid.rest)):
        if not any(map(as_text, row)) and not (keeps_blanks and row == [""]):
            n_blanks += keeps_blanks
            continue
        if 0 < n_blanks <= max(MAX_BLANK_RUN, n_above - n_blanks):
            yield from repeat(BLANK_ROW, n_blanks)
        n_blanks = 0
        if rejoins and len(row) > width:
            end = place + 1 + extent(row[width:])
            n_rejoined += end > place + 1
            row = [*row[:place], grid.delimiter.join(map(str, row[place:end])), *row[end:]][:width]
        yield row
    if n_rejoined and width > 1:
        template = mark("Rows with more cells than the header: {count}. Their extra cells were read as text.")
        notices.append(Message("wide-rows", template, count=n_rejoined))


def _ends_in_total(columns: dict[str, list[Cell]], taken: ReadOptions) -> bool:
    """A row that says "Total" first, holds sums and has no answer."""
    last = {name: text for name, cells in columns.items() if len(cells) > 1 and (text := as_text(cells[-1]))}
    heading, *others = last or [""]
    return bool(others and TOTAL.fullmatch(last[heading]) and set(others).isdisjoint(taken.text_columns))


def _texts(columns: list[list[Cell]]) -> list[str]:
    if len(columns) == 1:
        return [tidy_cell(as_text(cell)) for cell in columns[0]]
    return [
        "\n".join(filter(None, map(tidy_cell, map(as_text, cells)))) for cells in zip(*columns, strict=True)
    ]


def _numbers(columns: dict[str, list[Cell]], notices: list[Message]) -> csr_array:
    """A row for each document. A missing number is given its column's mean."""
    by_column = []
    for name, cells in columns.items():
        texts = [as_text(cell) for cell in cells]
        if odd := next(
            (text for text in texts if not NUMBER.fullmatch(text) and text.lower() not in MISSING), ""
        ):
            template = mark("Row {row} has “{cell}” under “{name}”, which otherwise holds numbers.")
            raise LeijuError("bad-column", template, row=texts.index(odd) + 1, cell=odd[:40], name=name)
        by_column.append(
            [np.nan if text.lower() in MISSING else float(text.replace(",", ".")) for text in texts]
        )
    numbers = np.array(by_column).T
    template = mark("The table has no text, so its rows are compared by their numbers: {names}.")
    notices.append(Message("no-text", template, names=", ".join(list(columns)[:20])))
    if (missing := ~(np.abs(numbers) < np.finfo(np.float32).max)).any():
        numbers[missing] = 0
        numbers += missing * numbers.sum(axis=0) / np.maximum((~missing).sum(axis=0), 1)
        template = mark("Missing numbers: {count}. Each was given the mean of its column.")
        notices.append(Message("missing-numbers", template, count=int(missing.sum())))
    return csr_array(numbers.astype(np.float32))


def _classes(cells: list[Cell]) -> list[str]:
    return list(map(usual_spellings(Counter(cells)).__getitem__, cells))


def _check_decoded(texts: list[str], notices: list[Message]) -> None:
    """The encoding was judged by the first rows; later ones may have been pasted in from another."""
    check_readable(" ".join(text[:100] for text in texts[:: 1 + len(texts) // 100]))
    if count := sum("\ufffd" in text for text in texts):
        template = mark("Rows with characters that are damaged or in another encoding: {count}.")
        notices.append(Message("damaged-rows", template, count=count))


def _ids(cells: list[Cell], notices: list[Message]) -> list[str]:
    written = [as_text(cell) for cell in cells]
    ids = made_distinct([text or f"#{number}" for number, text in enumerate(written, 1)])
    if n_changed := sum(map(str.__ne__, ids, written)):
        template = mark(
            "Rows whose ID is empty or repeated: {count}. They were given a number to tell them apart."
        )
        notices.append(Message("changed-ids", template, count=n_changed))
    return ids
