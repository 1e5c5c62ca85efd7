"""Joins the lines into which a page's layout broke its paragraphs."""

import re

from leiju.base.han import HAN_RANGES

HIDDEN_CHARACTER = "\0"  # is not shown, and keeps the places in the text as they are
FULL_LINE = 0.8  # of the usual length; a shorter line ends its paragraph
SHORTEST_LINE = 20  # bytes; shorter lines are a list or a table
LONGEST_LINE, FEWEST_LINES = 200, 12
ROW_DIGITS = 0.25  # a line with a larger share of digits is a row of a table
UNSPACED = re.compile(f"[{HAN_RANGES}，。、；：！？）”]")
LIST_ITEM = re.compile(r"[•●▪·*–-]\s|[(（]?\d{1,2}[.)）、]\s?\D")
SENTENCE_ENDS = tuple(".!?:。！？：")


def is_wrapped(text: str) -> bool:
    """Whether its lines end at a margin, as in text that was taken from a page, or in old mail."""
    sizes = sorted(len(line.encode(errors="replace")) for line in text.split("\n") if line)
    usual, long = (sizes[int(len(sizes) * share)] if sizes else 0 for share in (0.7, 0.9))
    return len(sizes) >= FEWEST_LINES and long <= min(usual / FULL_LINE, LONGEST_LINE)


def reflowed(text: str) -> str:
    """As long as `text`. A line break inside a paragraph becomes a space, or HIDDEN_CHARACTER."""
    lines = text.split("\n")
    sizes = [len(line.encode(errors="replace")) for line in lines]
    usual = sorted(sizes)[len(sizes) * 3 // 4]
    pieces = []
    for line, size, following in zip(lines, sizes, lines[1:], strict=False):
        runs_on = following[:1].islower() and not line.endswith(SENTENCE_ENDS)
        is_row = sum(map(str.isdigit, line)) > ROW_DIGITS * len(line)
        full = not is_row and size >= usual * (0.95 if line.endswith(SENTENCE_ENDS) else FULL_LINE)
        if (
            size < SHORTEST_LINE
            or not following.strip()
            or LIST_ITEM.match(following)
            or not (full or runs_on)
        ):
            pieces.append(line + "\n")
        elif runs_on and line.endswith("-") and line[-2].isalpha():
            pieces.append(line[:-1] + 2 * HIDDEN_CHARACTER)
        else:
            pieces.append(
                line + (HIDDEN_CHARACTER if UNSPACED.match(line[-1]) or UNSPACED.match(following) else " ")
            )
    return "".join(pieces) + lines[-1]
