"""Proposes a table's header row and its text, ID and class columns, where the user has not chosen them."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import zip_longest
from statistics import median

from engine.base.language import mark
from engine.base.messages import LeijuError
from engine.reading.cells import Row, as_text
from engine.reading.grids import Grid
from engine.reading.options import NO_COLUMN, NO_HEADER, ReadOptions

TEXT_NAME = re.compile(
    r"(\w+ )?(text|content|body|comment|answer|response|feedback|review|message|description|detail|abstract"
    r"|summary|title|headline|sentence|document|question|complaint|note|remark|verbatim|tweet|post|suggestion"
    r")s?( \w+)?"
    r"|.{0,4}(文本|内容|正文|评论|回答|答案|反馈|意见|建议|评价|留言|描述|摘要|标题|问题|备注"
    r"|內容|評論|意見)"
)
ID_NAME = re.compile(
    r"(.* )?(id|uid|uuid)|no\.?|nr\.?|number|key|index|#|.*(编号|序号|单号|学号|工号|編號|序號|[^a-z]id)"
)
CLASS_NAME = re.compile(r"(true |gold )?(label|class|category)|类别|分类|标签|類別|分類|標籤")
TITLE_NAME = re.compile(r"title|subject|headline|标题|主题|题目|標題")
OTHER_NAME = re.compile(
    r"(\w+ )?(name|date|time|type|region|city|author|source)|.{0,4}(姓名|名称|日期|时间|地区)"
)
NUMBER_OR_DATE = re.compile(r"[^\w]*\d[\d\W年月日T]*|[A-Za-z]{1,4}[-_]?\d{2,}")
# Two Chinese characters make about one word. Letters within codes and addresses make none.
WORD = re.compile(r"[\u3040-\u9fff]{1,2}|(?<![\w@/.-])[^\W\d_]{2,}(?![\w@/]|[.:]\S)")
MAX_TITLE_ROWS = 50
SAMPLE_CELLS = 200


@dataclass(frozen=True)
class Layout:
    options: ReadOptions  # with every choice made
    names: list[str]  # of the columns, distinct and not empty
    first_row: int  # the place, from 0, of the first document


def propose(grid: Grid, options: ReadOptions) -> Layout:
    header_row, first_row = _header(grid, options.header_row)
    body = [row for row in grid.head[first_row:] if _extent(row)]
    if not body:
        raise LeijuError("no-rows", mark("The table has no rows below its header."))
    header = grid.head[header_row - 1] if header_row else []
    # In delimited text, cells beyond the header come from delimiters that were typed within the text.
    width = len(header) if header and grid.delimiter else max(map(_extent, [header, *body]))
    names = column_names(header, width)
    columns = {
        name: [as_text(row[place]) if place < len(row) else "" for row in body]
        for place, name in enumerate(names)
    }

    texts = tuple(dict.fromkeys(_column(given, names) for given in options.text_columns))
    id_column, class_column = (
        given and _column(given, names) for given in (options.id_column, options.class_column)
    )
    if class_column in texts:
        template = mark("“{name}” cannot be both the text and the known class.")
        raise LeijuError("bad-column", template, name=class_column)
    free = {name: cells for name, cells in columns.items() if name not in (*texts, id_column, class_column)}
    if class_column is None:
        class_column = _take(free, (name for name in free if CLASS_NAME.fullmatch(_plain(name))), bool(texts))
    if id_column is None:
        id_column = _take(free, (name for name in free if _holds_ids(name, free[name])), bool(texts))
    taken = replace(
        options,
        sheet=grid.sheet,
        header_row=header_row,
        text_columns=texts or _text_columns(free),
        id_column=id_column,
        class_column=class_column,
    )
    return Layout(taken, names, first_row)


def column_names(header: Row, width: int) -> list[str]:
    names = (" ".join(as_text(cell).split()) for cell, _ in zip_longest(header[:width], range(width)))
    return made_distinct([name or f"Column {place}" for place, name in enumerate(names, 1)])


def made_distinct(names: list[str]) -> list[str]:
    """A name that came before gets a number: a, a (2), a (3)."""
    taken = set(names)
    if len(taken) == len(names):
        return names
    seen: Counter[str] = Counter()
    distinct = []
    for name in names:
        seen[name] += 1
        while seen[name] > 1 and f"{name} ({seen[name]})" in taken:
            seen[name] += 1
        distinct.append(name if seen[name] == 1 else f"{name} ({seen[name]})")
    return distinct


def _plain(name: str) -> str:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", unicodedata.normalize("NFKC", name))
    return " ".join(spaced.lower().split())


def _extent(row: Row) -> int:
    """The place, from 1, of the last filled cell."""
    return next((place for place in range(len(row), 0, -1) if as_text(row[place - 1])), 0)


def _header(grid: Grid, given: int | None) -> tuple[int, int]:
    """The header's row number, and the place of the first document."""
    if given is not None and not 0 <= given <= len(grid.head):
        raise LeijuError("bad-value", mark("Row {row} cannot be the header of this table."), row=given)
    if given or (given is None and grid.named):
        return given or 1, given or 1
    rows = [[as_text(cell) for cell in row[: _extent(row)]] for row in grid.head]
    filled = [place for place, row in enumerate(rows) if row]
    if given == NO_HEADER or not filled:
        return NO_HEADER, min(filled, default=0)
    # Titles and notes above a table are narrower than it.
    usual = sorted(len(rows[place]) for place in filled)[len(filled) * 3 // 4]
    start = next((place for place in filled[:MAX_TITLE_ROWS] if _starts_table(rows[place], usual)), filled[0])
    if _is_header(rows[start], [row for row in rows[start + 1 :] if row]):
        return start + 1, start + 1
    return NO_HEADER, filled[0]


def _starts_table(row: list[str], usual: int) -> bool:
    return len(row) >= usual and 2 * sum(map(bool, row)) >= usual


def _is_name(cell: str) -> bool:
    return len(cell) <= 30 and any(
        name.fullmatch(_plain(cell)) for name in (TEXT_NAME, ID_NAME, CLASS_NAME, OTHER_NAME)
    )


def _is_header(row: list[str], below: list[list[str]]) -> bool:
    """Whether the row is unlike those below. In doubt it is a document, so that none is lost."""
    votes = 0
    for cell, cells in zip(
        row, zip_longest(*below, fillvalue="") if below else [()] * len(row), strict=False
    ):
        others = list(filter(None, cells))
        if NUMBER_OR_DATE.fullmatch(cell) or others.count(cell) > 1:
            votes -= 1
        elif _is_name(cell):
            votes += 2
        elif cell and others:
            numbers = sum(bool(NUMBER_OR_DATE.fullmatch(other)) for other in others) > 0.8 * len(others)
            asks = cell[-1] in "?？:：" and sum(other[-1] in "?？:：" for other in others) < 0.1 * len(others)
            few_kinds = len(set(others)) < len(others) / 4 and cell not in others
            votes += (
                numbers
                or asks
                or few_kinds
                or len(cell) < min(median(map(len, others)) / 3, min(map(len, others)))
            )
    return votes > 0


def _column(given: str, names: list[str]) -> str:
    if given in names:
        return given
    if alike := [name for name in names if _plain(name) == _plain(given)]:
        return alike[0]
    if given.isdecimal() and 1 <= int(given) <= len(names):
        return names[int(given) - 1]
    template = mark("The table has no column “{name}”; its columns are {names}.")
    raise LeijuError("bad-column", template, name=given, names=", ".join(names[:40]))


def _take(free: dict[str, list[str]], candidates: Iterable[str], has_text: bool) -> str:
    """Remove the first candidate from `free`, unless it is the only column left for the text."""
    name = next(iter(candidates), NO_COLUMN) if has_text or len(free) > 1 else NO_COLUMN
    free.pop(name, None)
    return name


def _holds_ids(name: str, cells: list[str]) -> bool:
    return bool(ID_NAME.fullmatch(_plain(name))) and len(set(cells) - {""}) >= min(
        0.8 * len(cells), len(cells) - 1
    )


def _text_columns(columns: dict[str, list[str]]) -> tuple[str, ...]:
    """The one with the most words in its distinct cells, a telling name counting for more, and any title."""
    if not columns:
        raise LeijuError("bad-column", mark("No column is left for the text."))
    words = {name: _words_a_row(cells[:SAMPLE_CELLS]) for name, cells in columns.items()}
    telling = {name for name in columns if TEXT_NAME.fullmatch(_plain(name))}
    ranked = sorted(
        columns, key=lambda name: (words[name] + 0.01) * (3 if name in telling else 1), reverse=True
    )
    titles = {name for name in columns if TITLE_NAME.fullmatch(_plain(name)) and words[name] >= 2}
    body = next((name for name in ranked if name not in titles), None)
    chosen = titles | {body} if body == ranked[0] or (body in telling and words[body] >= 2) else titles
    return tuple(name for name in columns if name in chosen)


def _words_a_row(cells: list[str]) -> float:
    return sum(len(WORD.findall(cell, 0, 300)) for cell in set(cells)) / len(cells)
