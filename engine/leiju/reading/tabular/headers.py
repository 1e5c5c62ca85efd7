"""Finds the row that names a table's columns."""

import re
import unicodedata
from itertools import groupby
from statistics import median

from leiju.base.patterns import regex
from leiju.reading.cells import Row, as_text
from leiju.reading.options import NO_HEADER

# Usual names of columns, as `plain` writes them.
TEXT_NAME = regex(
    r"(\w+ )?(text|content|body|comment|answer|response|feedback|review|message|description|detail|abstract"
    r"|summary|title|headline|sentence|document|question|complaint|note|remark|verbatim|tweet|post|suggestion"
    r")s?( \w+)?"
    r"|.{0,4}(文本|内容|正文|评论|回答|答案|反馈|意见|建议|评价|留言|描述|摘要|标题|问题|备注"
    r"|內容|評論|意見)|summary-摘要"
)
ID_NAME = regex(
    r"(.* )?(id|uid|uuid)|no\.?|nr\.?|number|key|index|#|.*(编号|序号|单号|学号|工号|編號|序號|[^a-z]id)"
)
CLASS_NAME = regex(r"(true |gold )?(label|class|category)|类别|分类|标签|類別|分類|標籤")
TITLE_NAME = regex(
    r"((article|document|review) )?title|subject|headline|标题|主题|题目|標題|(title-)?题名|篇名"
)
OTHER_NAME = regex(
    r"(\w+ )?(name|date|time|type|region|city|address|author|source)|.{0,4}(姓名|名称|日期|时间|地区|地址)"
)
PERSON_NAME = regex(
    r"((full|first|last|given|family|your|user|customer|student|employee|staff|respondent|recipient|contact"
    r"|screen|display|nick|sur) ?){0,2}names?|(author|sender|recipient|speaker|respondent|reviewer|user)s?"
    r"|from|to|cc|author .*|.*\b(your name|e-?mail)\b.*"
    r"|.*(姓名|名字|昵称|暱稱|作者|发件人|收件人|发言人|用户名|联系人|提交[人者]|邮箱).*"
)
DENIAL = regex(r"no(?: [a-z]|$)|[没沒无無不暂]", re.I)  # "no comment" is an answer
NUMBER_OR_DATE = regex(r"[^\w]*\d[\d\W年月日T]*")
CODE = regex(r"[A-Za-z]{1,4}[-_]?\d+")
MAX_TITLE_ROWS = 50


def plain(name: str) -> str:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", unicodedata.normalize("NFKC", name))
    return " ".join(spaced.lower().split())


def extent(row: Row) -> int:
    """The place, from 1, of the last filled cell."""
    return next((place for place in range(len(row), 0, -1) if as_text(row[place - 1])), 0)


def find_header(head: list[Row]) -> int:
    """Its number from 1, or NO_HEADER."""
    rows = [[as_text(cell) for cell in row[: extent(row)]] for row in head]
    filled = [place for place, row in enumerate(rows) if row]
    if not filled:
        return NO_HEADER
    # Titles and notes above a table are narrower than it, and above a single column they stand apart.
    usual = sorted(len(rows[place]) for place in filled)[len(filled) * 3 // 4]
    wide = [place for place in filled[:MAX_TITLE_ROWS] if _fills(rows[place], usual)]
    apart = [place for place in filled[1:5] if usual == 1 and "".join(rows[place - 1])[:1] in ("", "#")]
    # A header is narrower than its rows too, where their text holds delimiters.
    named = [place for place in [filled[0], *apart] if all(map(_is_name, rows[place]))]
    for place in [*named, *wide[:1]] if usual == 1 else [*wide[:1], *named]:
        if _is_header(rows[place], [row for row in rows[place + 1 :] if row]):
            return place + 1
    return NO_HEADER


def is_list(head: list[Row]) -> bool:
    """Whether the rows are lines of prose that were split at their own commas or semicolons."""
    rows = [[str(cell) for cell in row] for row in head if extent(row)]
    split = [row for row in rows if len(row) > 1]
    if any(sum(map(_is_name, row)) > len(row) / 2 for row in split[:MAX_TITLE_ROWS]):
        return False
    n_spaced = sum(row[1].startswith(" ") and not NUMBER_OR_DATE.fullmatch(row[0]) for row in split)
    if 2 * n_spaced >= len(split):
        return True
    # The rows of a table are all split, one after another; in a list, whole lines come between.
    longest_run = max(len(list(run)) for is_split, run in groupby(len(row) > 1 for row in rows) if is_split)
    return longest_run < min(max(2, len(rows) / 4, 0.8 * len(split)), len(rows), 100)


def _fills(row: list[str], width: int) -> bool:
    return len(row) >= width and 2 * sum(map(bool, row)) >= width


def _is_name(cell: str) -> bool:
    names = (TEXT_NAME, ID_NAME, CLASS_NAME, OTHER_NAME)
    return len(cell) <= 30 and not DENIAL.match(cell) and any(name.fullmatch(plain(cell)) for name in names)


def _is_header(row: list[str], below: list[list[str]]) -> bool:
    """Whether the row is unlike those below. In doubt it is a document, so that none is lost."""
    columns = (
        [cells[place] for cells in below if place < len(cells) and cells[place]] for place in range(len(row))
    )
    return sum(map(_vote, row, columns)) > 0


def _vote(cell: str, below: list[str]) -> int:
    """Above 0 where the cell seems to name those below it, under 0 where it seems to be one of them."""
    codes = sum(bool(CODE.fullmatch(other)) for other in below)
    if NUMBER_OR_DATE.fullmatch(cell) or below.count(cell) > 1 or (codes and CODE.fullmatch(cell)):
        return -1
    if _is_name(cell):
        return 2
    if not (cell and below):
        return 0
    over_numbers = codes + sum(bool(NUMBER_OR_DATE.fullmatch(other)) for other in below) > 0.8 * len(below)
    over_few_kinds = len(set(below)) < len(below) / 4 and cell not in below
    asks = cell[-1] in "?？:：" and sum(other[-1] in "?？:：" for other in below) < 0.1 * len(below)
    short = len(cell) < min(median(map(len, below)) / 3, *map(len, below))
    return over_numbers or over_few_kinds or asks or short
