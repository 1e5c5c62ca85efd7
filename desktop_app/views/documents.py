"""The documents of the selected topics, subset and search, sorted as the user asks."""

from collections.abc import Callable

import numpy as np
from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QComboBox, QStyledItemDelegate, QStyleOptionViewItem, QWidget

from desktop_app.corrections import Corrections
from desktop_app.selection import Mask
from desktop_app.session import Session
from desktop_app.views.document_table import (
    DocumentTable,
    confidence_column,
    main_topic_column,
    text_column,
    topic_column,
)
from desktop_app.widgets.basics import STRETCH, button, column, label, row
from desktop_app.widgets.empty import EmptyState
from desktop_app.widgets.table import Column, Index, TableModel
from desktop_app.workers import Worker
from engine.base.arrays import Indices
from engine.base.language import mark, tr
from engine.base.progress import Progress
from engine.project.state import State

ID_SECTION = 3
WIDTHS = (260, 170, 90, 160, 64, 130)  # of the columns before the user's own
COPIES = mark("Copies, side by side")
KINDS: dict[str, Callable[[State], Mask]] = {
    mark("Every document"): lambda state: np.ones(len(state.labels), bool),
    COPIES: lambda state: _times_written(state) > 1,
    mark("Placed by hand"): lambda state: state.by_hand,
    mark("With a second topic"): lambda state: state.second >= 0,
    mark("Misfits"): lambda state: state.misfit,
}


class _Rows(TableModel):
    sort_asked = Signal()

    def sort(self, column: int, order: Qt.SortOrder = Qt.SortOrder.AscendingOrder) -> None:
        self.sort_asked.emit()


class _EndFirst(QStyledItemDelegate):
    """A path that is too long loses its folders, not its name."""

    def initStyleOption(self, option: QStyleOptionViewItem, index: Index) -> None:
        super().initStyleOption(option, index)
        option.textElideMode = Qt.TextElideMode.ElideLeft


class DocumentsView(QWidget):
    def __init__(self, session: Session, corrections: Corrections) -> None:
        super().__init__()
        self._session = session
        self._worker = Worker(session.jobs, self, quiet=True)
        self._slow_order: dict[
            tuple[int, bool], Indices
        ] = {}  # the last sort by text, which edits do not change
        self._stale = self._new_list = True
        rows = _Rows()
        self.table = DocumentTable(tr("Documents"), session, corrections, rows)
        self.table.horizontalHeader().setSortIndicatorClearable(True)
        self.table.setItemDelegateForColumn(ID_SECTION, _EndFirst(self))
        self.kind = QComboBox(accessibleName=tr("Which documents to list"))
        for kind in KINDS:
            self.kind.addItem(tr(kind), kind)
        self.count = label(kind="muted")
        self._show_all = button(tr("Show all"), session.selection.clear, "link")
        self._create = button(
            tr("Make a topic of these"), corrections.documents.create_from_list.trigger, "link"
        )
        self._empty = EmptyState(self.table)
        heading = row(self.count, self._show_all, self._create, STRETCH, self.kind, margin=8)
        self.setFocusProxy(self.table)
        self.setLayout(column(heading, self._empty, spacing=0))
        for signal in (rows.sort_asked, self.kind.currentIndexChanged, session.selection.narrowed):
            signal.connect(self._list_anew)
        session.source_changed.connect(self._forget)
        session.topics_changed.connect(self._refresh)

    def showEvent(self, event: QShowEvent) -> None:
        if self._stale:
            self._refresh()

    def _forget(self) -> None:
        self._slow_order = {}
        self.table.rows.show((), 0)
        self.table.horizontalHeader().setSortIndicator(-1, Qt.SortOrder.AscendingOrder)

    def _list_anew(self) -> None:
        self._new_list = True
        self._refresh()

    def _refresh(self) -> None:
        state, selection, header = self._session.state, self._session.selection, self.table.horizontalHeader()
        self._stale = not self.isVisible()
        self._worker.cancel()
        if self._stale:
            return
        self._show_all.setVisible(bool(selection.topics or selection.subset or selection.query))
        self._create.setVisible(bool(selection.subset or selection.query))
        if state is None:
            self.count.clear()
            self._empty.say(tr("The documents are listed here once topics are found."))
            return
        passing, kind, by_topic = (
            selection.mask(state.labels),
            self.kind.currentData(),
            bool(selection.topics),
        )
        section, descending = (
            header.sortIndicatorSection(),
            header.sortIndicatorOrder() == Qt.SortOrder.DescendingOrder,
        )
        slow_order = self._slow_order

        def work(progress: Progress) -> tuple[list[Column], Indices]:
            columns, mask = _columns(state), passing & KINDS[kind](state)
            documents = np.flatnonzero(mask).astype(np.int32)
            if not 0 <= section < len(columns):
                return columns, _natural_order(state, documents, by_topic, kind == COPIES)
            if columns[section].keys:
                return columns, columns[section].ordered(documents, descending)
            if (order := slow_order.get((section, descending))) is None:
                order = columns[section].ordered(np.arange(len(mask), dtype=np.int32), descending, progress)
                slow_order.clear()
                slow_order[section, descending] = order
            return columns, order[mask[order]]

        if section >= 0:
            self.count.setText(tr("Sorting…"))
        self._worker.start(work, lambda listed: self._show(*listed))

    def _show(self, columns: list[Column], documents: Indices) -> None:
        first = not self.table.rows.columns
        self.table.show_documents(columns, documents, in_place=not self._new_list)
        self._new_list = False
        collection = self._session.collection
        self.table.setColumnHidden(
            0, bool(collection and collection.counts is not None)
        )  # a matrix has no text
        if first:
            self.table.set_widths([max(WIDTHS[0], self.width() - sum(WIDTHS[1:4]) - 16), *WIDTHS[1:]])
        subset = self._session.selection.subset
        template = tr("{name}: {count:,} of {total:,}") if subset else tr("{count:,} of {total:,} documents")
        total = len(collection or ())
        self.count.setText(
            template.format(name=subset and subset.name[:40], count=len(documents), total=total)
        )
        self._empty.say(
            "" if len(documents) else tr("No document matches. Choose another topic, or change the search.")
        )


def _columns(state: State) -> list[Column]:
    collection, times = state.result.collection, _times_written(state)
    shown = {*collection.text_columns, collection.id_column}
    return [
        text_column(state),
        main_topic_column(state),
        confidence_column(state),
        Column(tr("File") if collection.paths else tr("ID"), collection.ids.__getitem__),
        Column(tr("Copies"), lambda document: times[document] - 1 or None, ",", keys=times.take),
        topic_column(tr("Second topic"), state, state.second, lambda _: None),
        *(
            Column(name if collection.text_columns else tr(name), cells.__getitem__)
            for name, cells in collection.columns.items()
            if name not in shown
        ),
    ]


def _times_written(state: State) -> np.ndarray:
    """How many documents share each one's text, near copies included."""
    features = state.result.features
    return features.per_document(np.bincount(features.row_of + 1, minlength=features.n_rows + 1)[1:], 1)


def _natural_order(state: State, documents: Indices, by_topic: bool, by_copies: bool) -> Indices:
    """As they were read; but a topic's most typical come first, and there copies stand together."""
    if not (by_topic or by_copies):
        return documents
    rank = _times_written(state) if by_copies else state.grouping.typicality
    documents = documents[np.argsort(state.result.features.row_of[documents], kind="stable")]
    return documents[np.argsort(-rank[documents], kind="stable")]
