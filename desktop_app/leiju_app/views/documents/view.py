"""The documents of the selected topics, subset and search, sorted as the user asks."""

from collections.abc import Callable

import numpy as np
from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QResizeEvent

from leiju.base.arrays import Indices
from leiju.base.language import mark, tr
from leiju.base.progress import Progress
from leiju.coding.assignments import Mask
from leiju.project.state import State
from leiju.reading.collection import excerpt
from leiju_app.base_view import View
from leiju_app.corrections import Corrections
from leiju_app.selection import SelectedScope
from leiju_app.session import Session
from leiju_app.views.documents.columns import TEXT, other_columns, text_column
from leiju_app.views.documents.table import DocumentTable
from leiju_app.widgets.basics import STRETCH, button, column, label, row
from leiju_app.widgets.chooser import Chooser
from leiju_app.widgets.empty import EmptyState
from leiju_app.widgets.table import Column, TableModel

LEAST_TEXT_WIDTH, TOPIC_WIDTH, PATH_WIDTH, ID_WIDTH = 240, 210, 320, 70
COPIES = mark("Copies, side by side")
KINDS: dict[str, Callable[[State], Mask]] = {
    mark("Every document"): lambda state: np.ones(len(state.labels), bool),
    COPIES: lambda state: state.n_copies > 1,
    mark("Corrected by hand"): lambda state: state.assignments.corrected,
    mark("With several topics"): lambda state: state.second_topics >= 0,
    mark("Misfits"): lambda state: state.misfit,
}


class _Rows(TableModel):
    """Leaves the sorting to the view, which does it in a worker."""

    sort_asked = Signal()

    def sort(self, column: int, order: Qt.SortOrder = Qt.SortOrder.AscendingOrder) -> None:
        self.sort_asked.emit()


class DocumentsView(View):
    def __init__(self, session: Session, corrections: Corrections) -> None:
        super().__init__(session)
        self._text_order: dict[tuple[int, bool], Indices] = {}  # the last sort by text; no edit changes it
        self._listing: object = None  # what the rows were last asked to show
        rows = _Rows()
        self.table = DocumentTable(tr("Documents"), session, corrections, rows)
        self.table.horizontalHeader().setSortIndicatorClearable(True)
        self.kind = Chooser(tr("Which documents to list"), {kind: tr(kind) for kind in KINDS})
        self.tally = label(kind="muted")
        self._show_all = button(tr("Show all"), session.selection.clear, "link")
        self.create_topic = button(
            tr("Make a topic of these"), corrections.documents.create_from_list.trigger, "link"
        )
        self._empty = EmptyState(self.table)
        heading = row(self.tally, self._show_all, self.create_topic, STRETCH, self.kind, margin=8)
        self.setFocusProxy(self.table)
        self.content.setLayout(column(heading, self._empty, spacing=0))
        session.source_changed.connect(self._forget)
        for signal in (rows.sort_asked, self.kind.currentIndexChanged, session.selection.narrowed):
            signal.connect(self.invalidate)
        session.scope_changed.connect(self.invalidate)

    def _forget(self) -> None:
        self.worker.cancel()
        self._text_order = {}
        self.table.rows.show((), 0)
        self.table.horizontalHeader().setSortIndicator(-1, Qt.SortOrder.AscendingOrder)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._widen_text()

    def _widen_text(self) -> None:
        """The text and its topics fill the view, and the other columns follow."""
        self.table.setColumnWidth(TEXT, max(LEAST_TEXT_WIDTH, self.width() - TOPIC_WIDTH - 14))

    def refresh(self) -> None:
        scope, selection, header = self.session.scope, self.session.selection, self.table.horizontalHeader()
        self.worker.cancel()
        self._show_all.setVisible(bool(selection.topics or selection.subset))
        self.create_topic.hide()
        if scope is None:
            self.tally.clear()
            self._empty.say(tr("The documents are listed here once topics are found."))
            return
        state, selected, kind = scope.state, selection.within(scope), self.kind.value
        section = header.sortIndicatorSection()
        descending = header.sortIndicatorOrder() == Qt.SortOrder.DescendingOrder
        text_order, learnt = self._text_order, self.session.learnt
        listing = (
            scope.filter,
            selection.topics,
            selection.subset,
            self.session.n_results,
            kind,
            section,
            descending,
        )

        def work(progress: Progress) -> tuple[list[Column], Indices]:
            mask = selected.documents() & KINDS[kind](state)
            documents = np.flatnonzero(mask).astype(np.int32)
            columns = [text_column(scope, selected.subjects), *other_columns(state)]
            if not 0 <= section < len(columns):
                if kind != COPIES:
                    return columns, _natural_order(selected, documents)
                documents = documents[np.lexsort((state.copy_sets[documents], -state.n_copies[documents]))]
                repeats = frozenset(documents[1:][np.diff(state.copy_sets[documents]) == 0].tolist())
                return [text_column(scope, selected.subjects, repeats), *columns[1:]], documents
            if columns[section].keys:
                return columns, columns[section].ordered(documents, descending)
            if (order := text_order.get((section, descending))) is None:
                order = columns[section].ordered(np.arange(len(mask), dtype=np.int32), descending, progress)
                text_order.clear()
                text_order[section, descending] = order
            return columns, order[mask[order]]

        def show(listed: tuple[list[Column], Indices]) -> None:
            (columns, documents), in_place = listed, listing == self._listing
            self._listing = listing
            self._show_tally(state, len(documents))
            if in_place and (learnt or (selected.topics and section < 0)):  # an edit changes what is typical
                documents = self.table.keeping_place(documents, leaving=not learnt)
            self._show(state, columns, documents, in_place)

        if section >= 0:
            self.tally.setText(tr("Sorting…"))
        self.worker.start(work, show)

    def _show(self, state: State, columns: list[Column], documents: Indices, in_place: bool) -> None:
        first, collection = not self.table.rows.columns, state.collection
        self._empty.say(
            "" if len(documents) else tr("No document matches. Choose another topic, or change the filter.")
        )
        self.table.show_documents(columns, documents, in_place=in_place)
        self.table.setColumnHidden(TEXT, collection.counts is not None)  # numbers have no text
        if first:
            self.table.set_widths([0, TOPIC_WIDTH, 0, PATH_WIDTH if collection.paths else ID_WIDTH, 0])
            self._widen_text()

    def _show_tally(self, state: State, count: int) -> None:
        selection = self.session.selection
        themes = [
            name for name, own in state.codebook.themes.items() if name and set(own) == set(selection.topics)
        ]
        names = [state.names.get(topic, tr("No topic")) for topic in selection.topics]
        name = (
            selection.subset.name
            if selection.subset
            else tr(", ").join(themes if names[1:] and themes else names)
        )
        template = tr("{name}: {count:,} of {total:,}") if name else tr("{count:,} of {total:,} documents")
        self.tally.setText(template.format(name=excerpt(name, 30), count=count, total=len(state.collection)))
        self.create_topic.setVisible(bool(selection.subset and count))


def _natural_order(selected: SelectedScope, documents: Indices) -> Indices:
    """As they were read; but a search by meaning has its best first, and a topic its most typical."""
    scope, assignments = selected.scope, selected.scope.state.assignments
    if scope.hits and scope.filter.by_meaning:
        return documents[np.argsort(-scope.hits.relevance[documents], kind="stable")]
    if not selected.topics:
        return documents
    entries, rank = selected.mentions(), np.zeros(len(scope.found), np.float32)
    np.maximum.at(rank, assignments.document[entries], assignments.typicality[entries])
    return documents[np.argsort(-rank[documents], kind="stable")]
