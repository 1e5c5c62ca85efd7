"""Topics against an attribute, as a chart and a table. A click on either opens the documents."""

from functools import partial
from typing import Any

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QModelIndex, Qt, Signal
from PySide6.QtWidgets import QComboBox, QSplitter, QWidget

from desktop_app.plots.canvas import Canvas
from desktop_app.plots.view import View
from desktop_app.session import Session
from desktop_app.theme import theme
from desktop_app.widgets.basics import STRETCH, button, column, label, row
from desktop_app.widgets.empty import EmptyState
from desktop_app.widgets.table import Column, Table
from desktop_app.workers import Worker
from engine.base.language import tr
from engine.export.breakdown import Attribute, Breakdown, Groups, attributes, group
from engine.reading.collection import Collection

BAR = 0.7  # of a row's height
MOST_IN_LEGEND = 12


class BreakdownChart(Canvas):
    """A bar for each group, divided by topic."""

    chosen = Signal(int, int)  # a row and a column of the counts

    def __init__(self) -> None:
        super().__init__(tr("Topics by attribute"))
        self._shown: tuple[Breakdown, bool] | None = None
        self._ends = np.empty((0, 0))
        self.box.invertY()
        self.restyled.connect(self._draw_bars)
        self.scene().sigMouseClicked.connect(self._click)

    def show_breakdown(self, breakdown: Breakdown, shares: bool) -> None:
        self._shown = breakdown, shares
        self._draw_bars()

    def _draw_bars(self) -> None:
        if self._shown is None:
            return
        breakdown, shares = self._shown
        lengths = 100 * breakdown.shares if shares else breakdown.counts
        self._ends, places = lengths.cumsum(axis=0), np.arange(lengths.shape[1])
        named = np.argsort(-breakdown.counts.sum(axis=1), kind="stable")[:MOST_IN_LEGEND]
        self.clear()
        for at, (topic, name) in enumerate(breakdown.topics.items()):
            style = {"brush": self.colours.topic_colour(topic), "pen": self.pen("surface", 0.5)}
            bars = pg.BarGraphItem(x1=self._ends[at], width=lengths[at], y=places, height=BAR, **style)
            self.addItem(bars)
            if at in named:
                self.add_to_legend(bars, name[:24])
        names = [
            f"{name[:24]}  (n = {base:,})"
            for name, base in zip(breakdown.groups.names, breakdown.bases, strict=True)
        ]
        self.getAxis("left").setTicks([list(enumerate(names))])
        self.set_labels(tr("Percent of the bar's documents") if shares else tr("Documents"))
        self.box.setRange(xRange=(0, 1.02 * self._ends.max()), yRange=(-0.6, len(places) - 0.4), padding=0)

    def _click(self, event: Any) -> None:
        point = self.box.mapSceneToView(event.scenePos())
        place = round(point.y())
        if event.button() == Qt.MouseButton.LeftButton and 0 <= place < self._ends.shape[1]:
            ends = self._ends[:, place]
            if 0 <= point.x() < ends[-1] and abs(point.y() - place) <= BAR / 2:
                self.chosen.emit(int(np.searchsorted(ends, point.x(), "right")), place)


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
        for half in (self.chart, self.table):
            halves.addWidget(half)
        halves.setSizes([550, 450])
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
            title = f"{name[:24]}\nn = {counts.sum():,}"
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
