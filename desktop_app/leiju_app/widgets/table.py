"""A read-only table whose cells are computed only when they are drawn, so its length costs nothing."""

import heapq
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QAbstractTableModel, QItemSelectionModel, QModelIndex, QPersistentModelIndex, Qt
from PySide6.QtGui import QColor, QPaintEvent
from PySide6.QtWidgets import QHeaderView, QTableView

from leiju.base.arrays import Indices
from leiju.base.progress import Progress
from leiju.base.threads import spans
from leiju_app.widgets.basics import LEFT, RIGHT, tooltip
from leiju_app.widgets.icons import dot
from leiju_app.widgets.rich import Rich

Index: TypeAlias = QModelIndex | QPersistentModelIndex
ROOT = QModelIndex()
CELL_CHARACTERS = 300
SORT_RUN = 10_000
NUMBER = re.compile(r"-?\d+(\.\d+)?")

# Looked up once: a table asks for every role of every cell that it draws.
DISPLAY, TOOLTIP = Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.ToolTipRole
DECORATION, ALIGNMENT = Qt.ItemDataRole.DecorationRole, Qt.ItemDataRole.TextAlignmentRole


@dataclass(frozen=True)
class Column:
    """Its functions take an item's number, which stays the same however the rows are sorted."""

    title: str
    value: Callable[[int], Any]  # None is a blank cell
    format: str = ""  # as for `format`, such as ".3f"; a column that has one is aligned right
    colour: Callable[[int], QColor | None] | None = None  # of a dot before the text
    keys: Callable[[Indices], NDArray[Any]] | None = None  # numbers to sort by, in place of `value`
    rich: Callable[[int], Rich] | None = None  # what a `WrappingTable` shows in place of `value`

    def text(self, item: int) -> str:
        value = self.value(item)
        return "" if value is None else " ".join(format(value, self.format)[:CELL_CHARACTERS].split())

    def ordered(self, items: Indices, descending: bool = False, progress: Progress | None = None) -> Indices:
        """Numbers come before text, and blanks last."""
        if self.keys:
            keys = self.keys(items)
            return items[np.argsort(-keys if descending else keys, kind="stable")]
        progress = progress or Progress()

        def key(item: int) -> tuple[int, Any]:
            progress.check()
            return sort_key(self.value(item), descending)

        # In short runs, because one long `sorted` would hold the GIL and freeze the window.
        # The runs are kept as arrays, which the garbage collector need not visit.
        runs = [
            map(int, np.array(sorted(items[span].tolist(), key=key, reverse=descending)))
            for span in spans(len(items), SORT_RUN)
        ]
        return np.fromiter(heapq.merge(*runs, key=key, reverse=descending), np.int32, len(items))


def sort_key(value: Any, descending: bool = False) -> tuple[int, Any]:
    if value is None or value == "":
        return -1 if descending else 2, 0
    if isinstance(value, int | float | np.number):
        return 0, value
    text = str(value)[:CELL_CHARACTERS]
    return (0, float(text)) if NUMBER.fullmatch(text) else (1, text.casefold())


StyleOption = Any  # a QStyleOptionViewItem, whose fields Qt's stubs lack


class TableModel(QAbstractTableModel):
    columns: Sequence[Column] = ()
    items: Indices = np.empty(0, np.int32)  # the item in each row

    def show(self, columns: Sequence[Column], items: int | Indices) -> None:
        """`items` are the items' numbers in row order, or just how many there are."""
        self.beginResetModel()
        self.columns = columns
        self.items = np.arange(items, dtype=np.int32) if isinstance(items, int) else items
        self.endResetModel()

    def rowCount(self, parent: Index = ROOT) -> int:
        return len(self.items)

    def columnCount(self, parent: Index = ROOT) -> int:
        return len(self.columns)

    def data(self, index: Index, role: int = DISPLAY) -> Any:
        if role not in (DISPLAY, ALIGNMENT, DECORATION, TOOLTIP):
            return None
        column, item = self.columns[index.column()], int(self.items[index.row()])
        if role == ALIGNMENT:
            return RIGHT if column.format else LEFT
        if role == DECORATION:
            colour = column.colour(item) if column.colour else None
            return None if colour is None else dot(colour)
        return column.text(item) if role == DISPLAY else tooltip(column.text(item))

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = DISPLAY) -> Any:
        if role not in (DISPLAY, ALIGNMENT) or orientation != Qt.Orientation.Horizontal:
            return None
        column = self.columns[section]
        return column.title if role == DISPLAY else RIGHT if column.format else LEFT

    def sort(self, column: int, order: Qt.SortOrder = Qt.SortOrder.AscendingOrder) -> None:
        if 0 <= column < len(self.columns):
            descending = order == Qt.SortOrder.DescendingOrder
            self.show(self.columns, self.columns[column].ordered(self.items, descending))


class Table(QTableView):
    """Shows its own `rows`, a `TableModel`."""

    def __init__(
        self, accessible_name: str, rows: TableModel | None = None, *, sortable: bool = True
    ) -> None:
        super().__init__(showGrid=False, wordWrap=False)
        self.setTabKeyNavigation(False)
        self.rows = rows or TableModel()
        self.rows.setParent(self)
        self.setModel(self.rows)
        self.setAccessibleName(accessible_name)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.verticalHeader().hide()
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 12)
        header = self.horizontalHeader()
        # With the table's selection, the header would visit every selected row each time it is drawn.
        header.setSelectionModel(QItemSelectionModel(self.rows, self))
        header.setResizeContentsPrecision(50)
        header.setSortIndicator(-1, Qt.SortOrder.AscendingOrder)
        self.setSortingEnabled(sortable)

    def paintEvent(self, event: QPaintEvent) -> None:
        # Called from Python, it keeps the GIL; otherwise each role of each cell waits for a busy worker.
        super().paintEvent(event)

    def fill(self, columns: Sequence[Column], items: int | Indices) -> bool:
        """Returns whether the headings are as before; if so, the order that the user chose holds."""
        same = [each.title for each in self.rows.columns] == [each.title for each in columns]
        header = self.horizontalHeader()
        if not same:
            header.setSortIndicator(-1, header.sortIndicatorOrder())
        self.rows.show(columns, items)
        self.rows.sort(header.sortIndicatorSection(), header.sortIndicatorOrder())
        return same

    def set_widths(self, widths: Sequence[int]) -> None:
        """Of the first columns; none is made narrower than its heading."""
        for section, width in enumerate(widths):
            self.setColumnWidth(section, max(width, self.horizontalHeader().sectionSizeHint(section)))

    def selected_items(self) -> Indices:
        ranges = [
            self.rows.items[span.top() : span.bottom() + 1]
            for span in self.selectionModel().selection().toList()
        ]
        return np.concatenate(ranges) if ranges else self.rows.items[:0]
