"""The parts of a report, which the HTML and the Word writer lay out alike."""

from collections.abc import Sequence
from typing import NamedTuple

from leiju.charts.figure import Figure
from leiju.exporting.breakdown.significance import MARKS


class ReportHeading(NamedTuple):
    text: str
    level: int  # 0 is the title
    anchor: str = ""
    new_page: bool = False


class Paragraph(NamedTuple):
    text: str
    kind: str = ""  # or "note" for small print, "warning" for what must not be missed, "lead" before quotes


class Bullets(NamedTuple):
    sentences: Sequence[str]


class Quotation(NamedTuple):
    before: str
    point: str  # what has the topic
    after: str
    tone: str  # a colour role, or ""
    source: str  # in small print after it

    @property
    def stressed(self) -> bool:
        return any(map(str.isalnum, self.before + self.after))


class TableRow(NamedTuple):
    cells: Sequence[str]
    kind: str = ""  # or "sum" for a theme or total, "member" for a topic under its theme, "base"
    anchor: str = ""  # of the heading that the first cell leads to


class ReportTable(NamedTuple):
    header: Sequence[str]
    rows: Sequence[TableRow]
    numeric: bool = True  # every column but the first


Block = ReportHeading | Paragraph | Bullets | Quotation | ReportTable | Figure


def topic_anchor(section: int, topic: int) -> str:
    return f"topic-{section}-{topic}"


def is_marked(cell: str) -> bool:
    return cell.startswith((MARKS[1], MARKS[-1]))
