"""Topics against an attribute, as a chart and a table. A click on either opens the documents."""

from functools import partial

import numpy as np
from PySide6.QtCore import QModelIndex, Qt
from PySide6.QtWidgets import QComboBox, QScrollArea, QSplitter, QWidget

from desktop_app.handing_in.chart import NAME_WIDTH, BreakdownChart
from desktop_app.plots.view import View
from desktop_app.session import Session
from desktop_app.theme import theme
from desktop_app.widgets.basics import STRETCH, button, column, label, row
from desktop_app.widgets.empty import EmptyState
from desktop_app.widgets.table import Column, Table
from desktop_app.workers import Worker
from engine.base.language import tr
from engine.export.breakdown import Attribute, Breakdown, Groups, attributes, group
from engine.export.figures import shortened
from engine.reading.collection import Collection


class BreakdownView(View):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._worker = Worker(session.jobs, self, quiet=True)
        self._collection: Collection | None = None
        self._attributes: list[Attribute] = []
        self._groups: dict[Attribute, Groups] = {}
        self.breakdown: Breakdown | None = None
        self.attribute, self.measure = QComboBox(), QComboBox()
        self.attribute.setAccessibleName(tr("Attribute"))
        self.attribute.setMaximumWidth(260)
        self.attribute.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.measure.setAccessibleName(tr("What the bars show"))
        self.measure.addItems([tr("Percentages"), tr("Counts")])
        self.chart, self.table = BreakdownChart(), Table(tr("Topics by attribute"))
        self.table.setSelectionBehavior(Table.SelectionBehavior.SelectItems)
        halves = QSplitter(Qt.Orientation.Vertical, childrenCollapsible=False)
        scroller = QScrollArea(widgetResizable=True)  # for an attribute with many values
        scroller.setFrameShape(QScrollArea.Shape.NoFrame)
        scroller.setWidget(self.chart)
        for half in (scroller, self.table):
            halves.addWidget(half)
        halves.setSizes([600, 400])
        save = button(tr("Save figure…"), self.chart.ask_to_save)
        content = QWidget()
        layout = column(
            row(label(tr("Topics by")), self.attribute, self.measure, STRETCH, save, margin=10),
            halves,
            spacing=0,
        )
        layout.setStretchFactor(halves, 1)
        content.setLayout(layout)
        self._empty = EmptyState(content)
        self.setLayout(row(self._empty))
        for changed in (session.topics_changed, self.attribute.activated, self.measure.activated):
            changed.connect(self.invalidate)
        self.chart.chosen.connect(self._open)
        for chosen in (self.table.clicked, self.table.activated):
            chosen.connect(self._open_cell)

    def refresh(self) -> None:
        self._worker.cancel()
        state = self.session.state
        self._offer(state.result.collection if state else None)
        if state is None or not self._attributes:
            self.breakdown = None
            self._empty.say(
                tr("Open a table or a folder to compare its topics by column, month or subfolder.")
            )
            return
        attribute, groups = self._attributes[self.attribute.currentIndex()], self._groups

        def count(_: object) -> Breakdown:
            if attribute not in groups:
                groups[attribute] = group(state.result.collection, attribute)
            return Breakdown.of(state, groups[attribute])

        self._worker.start(count, self._show)

    def _offer(self, collection: Collection | None) -> None:
        if collection is not self._collection:
            chosen = self.attribute.currentText()
            self._collection, self._groups = collection, {}
            self._attributes = attributes(collection) if collection else []
            self.attribute.clear()
            self.attribute.addItems([each.title for each in self._attributes])
            self.attribute.setCurrentIndex(max(0, self.attribute.findText(chosen)))

    def _show(self, breakdown: Breakdown) -> None:
        self.breakdown = breakdown
        ids, names = list(breakdown.topics), list(breakdown.topics.values())

        def counted(name: str, counts: np.ndarray) -> Column:
            title = f"{shortened(name, NAME_WIDTH)}\nn = {counts.sum():,}"
            return Column(title, partial(_cell, counts), ">", keys=counts.__getitem__)

        columns = [
            Column(tr("Topic"), names.__getitem__, colour=lambda at: theme.topic_colour(ids[at])),
            counted(tr("All"), breakdown.counts.sum(axis=1)),
            *map(counted, breakdown.groups.names, breakdown.counts.T),
        ]
        self.table.rows.show(columns, len(ids))
        self.table.resizeColumnsToContents()
        self.table.setColumnWidth(0, min(220, self.table.columnWidth(0)))
        self.chart.show_breakdown(breakdown, self.measure.currentIndex() == 0)
        self._empty.say("")

    def _open_cell(self, index: QModelIndex) -> None:
        self._open(int(self.table.rows.items[index.row()]), index.column() - 2)

    def _open(self, at: int, place: int) -> None:
        """A `place` below 0 stands for all groups."""
        if breakdown := self.breakdown:
            topic, name = list(breakdown.topics.items())[at]
            if place >= 0:
                name = f"{name} · {breakdown.groups.names[place]}"
            self.session.selection.select_subset(name, breakdown.documents(topic, place))


def _cell(counts: np.ndarray, at: int) -> str:
    return f"{counts[at]:,} ({counts[at] / counts.sum():.1%})"
