"""What a column holds, judged by its name and its first cells."""

from collections import Counter

from leiju.base.han import HAN_RANGES
from leiju.base.language import mark
from leiju.base.messages import LeijuError
from leiju.base.patterns import regex
from leiju.reading.tabular.headers import (
    CLASS_NAME,
    ID_NAME,
    OTHER_NAME,
    TEXT_NAME,
    TITLE_NAME,
    plain,
)

# Two Chinese characters make about one word. Letters within codes and addresses make none.
WORD = regex(rf"[\u3040-\u30ff{HAN_RANGES}]{{1,2}}|(?<![\w@/.-])[^\W\d_]{{2,}}(?![\w@/]|[.:]\S|-\d)")
SAMPLE_CELLS = 200
NUMBER = regex(r"[-+]?(\d+[.,]?\d*|[.,]\d+)([eE][-+]?\d+)?")
MISSING = {"", "-", "?", "na", "n/a", "nan", "null"}
MAX_CATEGORIES, MAX_LABEL_COLUMNS = 30, 3
CHOICE_SEPARATORS = "┋;；,，|、\n"
OTHER_ANSWER = regex("〖.*?〗")  # what was typed beside a ticked box
WORDS_AN_ANSWER = 2.5  # on average; names and places have fewer


def holds_ids(name: str, cells: list[str]) -> bool:
    n_others = len(cells) - len(set(cells) - {""})  # empty or repeated
    return bool(ID_NAME.fullmatch(plain(name))) and n_others <= max(1, len(cells) / 5)


def number_columns(columns: dict[str, list[str]]) -> list[str]:
    """Those that hold numbers, if there are several and no other column could be a text."""
    filled = {
        name: [cell for cell in cells if cell.lower() not in MISSING] for name, cells in columns.items()
    }
    numbers = [name for name, cells in filled.items() if cells and all(map(NUMBER.fullmatch, cells))]
    others = [name for name in columns if name not in numbers and filled[name]]
    if len(numbers) <= max(1, len(others)) or len(others) > MAX_LABEL_COLUMNS:
        return []
    if not all(_only_labels(name, filled[name], name == next(iter(columns))) for name in others):
        return []
    return [name for name in numbers if not _counts_rows(columns[name])]


def _only_labels(name: str, cells: list[str], is_first: bool) -> bool:
    """Whether it holds a few short categories or, in the first column, the names of the rows."""
    if any(len(WORD.findall(cell)) > 3 for cell in cells):
        return False
    asks = TEXT_NAME.fullmatch(plain(name)) or name.endswith(("?", "？"))
    return (len(cells) > 1 and len(set(cells)) == 1) or (not asks and (is_first or is_grouping(cells)))


def _counts_rows(cells: list[str]) -> bool:
    return any(cells == list(map(str, range(first, first + len(cells)))) for first in (0, 1))


def is_grouping(cells: list[str]) -> bool:
    return 1 < len(set(cells)) <= min(MAX_CATEGORIES, len(cells) / 2)


def is_open_question(name: str, cells: list[str]) -> bool:
    """Whether people answered in words of their own, which seldom repeat."""
    answers = [cell for cell in cells if cell]
    distinct = list(dict.fromkeys(answers))[:SAMPLE_CELLS]
    if len(distinct) < 3 or len(set(answers)) < len(answers) / 4:
        return False
    if OTHER_NAME.fullmatch(plain(name)) or CLASS_NAME.fullmatch(plain(name).removesuffix("s")):
        return False
    return _words_a_row(distinct) >= WORDS_AN_ANSWER


def text_columns(columns: dict[str, list[str]]) -> tuple[str, ...]:
    """The one with the most words in its distinct cells, a telling name counting for more, and any title."""
    if not columns:
        raise LeijuError("bad-column", mark("No column is left for the text."))
    words = {name: _words_a_row(cells[:SAMPLE_CELLS]) for name, cells in columns.items()}
    telling = {name for name in columns if TEXT_NAME.fullmatch(plain(name))}
    weights = {name: 0.1 for name in columns if OTHER_NAME.fullmatch(plain(name))} | dict.fromkeys(telling, 3)
    ranked = sorted(columns, key=lambda name: -(words[name] + 0.01) * weights.get(name, 1))
    titles = {name for name in columns if TITLE_NAME.fullmatch(plain(name)) and words[name] >= 2}
    body = next((name for name in ranked if name not in titles), None)
    chosen = titles | {body} if body == ranked[0] or (body in telling and words[body] >= 2) else titles
    return tuple(name for name in columns if name in chosen)


def _words_a_row(cells: list[str]) -> float:
    choices = _choices(cells)
    distinct = choices or set(cells) - {"True", "False"}
    return sum(len(WORD.findall(cell, 0, 300)) for cell in distinct) / len(cells) * (0.1 if choices else 1)


def _choices(cells: list[str]) -> set[str]:
    """The options of a tick-box question, whose cells are the same few in many combinations; else empty."""
    distinct = {OTHER_ANSWER.sub("", cell) for cell in cells} - {""}
    for separator in CHOICE_SEPARATORS:
        ticked = Counter(piece.strip() for cell in distinct for piece in set(cell.split(separator)))
        if sum(separator in cell for cell in distinct) > len(distinct) / 3:
            n_again = sum(count for count in ticked.values() if count > 2)
            if separator == "┋" or (n_again > 0.75 * ticked.total() and len(ticked) <= 2 * MAX_CATEGORIES):
                return set(ticked)
    return set()
