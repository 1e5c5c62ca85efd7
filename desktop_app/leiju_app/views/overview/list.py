"""Draws the overview: a summary, then a row for each theme and topic."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QPoint, QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QContextMenuEvent, QKeyEvent, QMouseEvent, QPainter, QResizeEvent, QTextLayout
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QStyledItemDelegate

from leiju.base.language import tr
from leiju.base.percentages import percent_text
from leiju.coding.assignments import TONE_NAMES
from leiju.exporting.quotes import Quote
from leiju.exporting.report.findings import Finding
from leiju.project.filters import Scope
from leiju_app.theme import theme
from leiju_app.views.marking import quoted, topic_dot
from leiju_app.views.topics.rows import Row
from leiju_app.widgets.bars import paint_bar, paint_row, tone_split
from leiju_app.widgets.rich import BOLD, MUTED, PLAIN, Rich, height_of, laid_out, plain_text, unbroken
from leiju_app.widgets.table import Index, StyleOption

MARGIN, PADDING, GAP, BAR = 16, 9, 28, 9  # pixels
COUNTS_WIDTH = 400  # of the column with the names and bars
ALWAYS_MEASURED, USUAL_HEIGHT = 12, 68
HEADING_WIDTH = 180
QUOTE_LINES, FINDING_LINES = 5, 4


class _Text(NamedTuple):
    corner: QPointF
    layout: QTextLayout
    quote: Quote | None = None

    @property
    def box(self) -> QRectF:
        return QRectF(
            self.corner.x(), self.corner.y(), self.layout.boundingRect().width(), height_of(self.layout)
        )


class _RowLayout(NamedTuple):
    texts: list[_Text]
    bar: QRectF | None = None

    @property
    def height(self) -> int:
        return (
            round(max(box.bottom() for box in (self.bar or QRectF(), *(each.box for each in self.texts))))
            + PADDING
        )


class OverviewList(QListWidget):
    """Item 0 is the summary, so `rows[n]` is item n + 1."""

    row_opened = Signal(object)
    quote_opened = Signal(object)
    menu_wanted = Signal(object, QPoint)  # on a quote

    def __init__(self) -> None:
        super().__init__()
        self.rows: Sequence[Row] = ()
        self.quotes: dict[int, list[Quote]] = {}
        self.summary: Rich = []
        self.findings: Sequence[Finding] = ()
        self.scope: Scope | None = None
        self.longest = 0
        self._layouts: dict[int, _RowLayout] = {}
        self._heights: dict[int, int] = {}
        self.setAccessibleName(tr("Overview"))
        self.setProperty("kind", "flat")
        self.setMouseTracking(True)
        self.setItemDelegate(_OverviewDelegate(self))
        self.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)  # or the width would flicker
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor)
        theme.changed.connect(self._lay_out_anew)

    def show_rows(self, scope: Scope, summary: Rich, rows: Sequence[Row]) -> None:
        self.scope, self.summary, self.rows = scope, summary, rows
        self.longest = max((row.counted.documents for row in rows), default=0)
        self._layouts.clear()
        while self.count() > len(rows) + 1:
            self.takeItem(self.count() - 1)
        for place in range(len(rows) + 1):
            item = self.item(place) or QListWidgetItem(self)
            if place:
                name, count = rows[place - 1].name, rows[place - 1].counted.documents
                item.setText(tr("{name}, documents: {count:,}").format(name=name, count=count))
        self.item(0).setFlags(Qt.ItemFlag.ItemIsEnabled)
        self.show_findings(self.findings)

    def show_findings(self, findings: Sequence[Finding]) -> None:
        """The first sentence of each; the reports have the rest."""
        self.findings = findings
        summary = plain_text(self.summary)
        self.item(0).setText(" ".join([summary, *(each.sentences[0] for each in findings)]))
        self._layouts.pop(0, None)
        self.scheduleDelayedItemsLayout()

    def show_quotes(self, quotes: dict[int, list[Quote]]) -> None:
        self.quotes |= quotes
        for place, row in enumerate(self.rows, 1):
            if row.topic and row.topic.id in quotes:
                self._layouts.pop(place, None)
        self.scheduleDelayedItemsLayout()

    def select(self, topics: Sequence[int]) -> None:
        places = [place for place, row in enumerate(self.rows, 1) if row.topics == tuple(sorted(topics))]
        self.setCurrentRow(places[-1] if places else -1)

    def height_at(self, place: int) -> int:
        """A row far down is measured only when it is drawn, so that hundreds of topics cost nothing."""
        if place < ALWAYS_MEASURED or place in self._layouts:
            self._heights[place] = self.layout_at(place).height
        return self._heights.get(place, USUAL_HEIGHT)

    def layout_at(self, place: int) -> _RowLayout:
        if place not in self._layouts:
            width = self.viewport().width() - 2 * MARGIN
            self._layouts[place] = (
                self._lay_out_row(self.rows[place - 1], width) if place else self._lay_out_summary(width)
            )
        return self._layouts[place]

    def _lay_out_summary(self, width: int) -> _RowLayout:
        font = self.font()
        texts = [_Text(QPointF(MARGIN, PADDING), laid_out(self.summary, font, width, FINDING_LINES))]
        top = texts[0].box.bottom() + 10
        for heading, sentences in self.findings:
            words = laid_out([(sentences[0], PLAIN)], font, width - HEADING_WIDTH, FINDING_LINES)
            title = laid_out([(heading, BOLD)], font, HEADING_WIDTH - 12, FINDING_LINES)
            texts += [_Text(QPointF(MARGIN, top), title), _Text(QPointF(MARGIN + HEADING_WIDTH, top), words)]
            top += max(height_of(title), height_of(words)) + 5
        return _RowLayout(texts)

    def _lay_out_row(self, row: Row, width: int) -> _RowLayout:
        assert self.scope
        state, font, line = self.scope.state, self.font(), self.fontMetrics().height() + 4
        counts_width, top = min(COUNTS_WIDTH, width * 2 // 5), PADDING + (10 if row.children else 0)
        share = percent_text(row.counted.documents, self.scope.n_documents)
        value = laid_out([(share, BOLD), (f"  {row.counted.documents:,}", MUTED)], font, counts_width, 1)
        value_width = round(value.lineAt(0).naturalTextWidth())
        name = [topic_dot(row.topics[0]), (row.name, PLAIN)] if row.topic else [(row.name, BOLD)]
        if row.children:
            font.setPointSizeF(font.pointSizeF() * 1.2)
        title = laid_out(name, font, counts_width - value_width - 8, 2)
        texts = [
            _Text(QPointF(MARGIN, top), title),
            _Text(QPointF(MARGIN + counts_width - value_width, top + 2 * bool(row.children)), value),
        ]
        bar = QRectF(MARGIN, top + height_of(title) + 2, counts_width, BAR)
        if state.has_tone and row.counted.documents:
            split = laid_out(tone_split(row.counted), self.font(), counts_width, 2)
            beside = QPointF(MARGIN + counts_width + GAP - 12, bar.bottom() - line + 6)
            texts.append(_Text(beside if row.children else QPointF(MARGIN, bar.bottom() + 4), split))
        left, room = MARGIN + counts_width + GAP, width - counts_width - GAP
        for rich, quote in self._beside(row):
            layout = laid_out(rich, self.font(), room, QUOTE_LINES)
            texts.append(_Text(QPointF(left, top), layout, quote))
            top += height_of(layout) + 6
        return _RowLayout(texts, bar)

    def _beside(self, row: Row) -> list[tuple[Rich, Quote | None]]:
        assert self.scope
        if not row.topic:
            return []
        state, lines = self.scope.state, list[tuple[Rich, Quote | None]]()
        if (question := state.question_of(row.topic)) and self.scope.filter.question is None:
            lines.append(([(question, MUTED)], None))
        if not state.has_tone and row.topic.keywords:
            lines.append(([(" · ".join(map(unbroken, row.topic.keywords[:8])), MUTED)], None))
        return lines + [(quoted(each, row.topic.id), each) for each in self.quotes.get(row.topic.id, ())]

    def _lay_out_anew(self) -> None:
        self._layouts.clear()
        self.scheduleDelayedItemsLayout()

    def resizeEvent(self, event: QResizeEvent) -> None:
        if event.size().width() != event.oldSize().width():
            self._lay_out_anew()
        super().resizeEvent(event)

    def quote_at(self, position: QPoint) -> Quote | None:
        index = self.indexAt(position)
        inside = position - self.visualRect(index).topLeft()
        texts = self.layout_at(index.row()).texts if index.isValid() else []
        return next((each.quote for each in texts if each.quote and each.box.contains(inside)), None)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        position = event.position().toPoint()
        if event.button() != Qt.MouseButton.LeftButton:
            return
        if quote := self.quote_at(position):
            self.quote_opened.emit(quote)
        elif (place := self.indexAt(position).row()) > 0:
            self.row_opened.emit(self.rows[place - 1])

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter) and self.currentRow() > 0:
            self.row_opened.emit(self.rows[self.currentRow() - 1])
        else:
            super().keyPressEvent(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if quote := self.quote_at(event.pos()):
            self.menu_wanted.emit(quote, event.globalPos())


class _OverviewDelegate(QStyledItemDelegate):
    def __init__(self, overview: OverviewList) -> None:
        super().__init__(overview)
        self._overview = overview

    def sizeHint(self, option: StyleOption, index: Index) -> QSize:
        return QSize(100, self._overview.height_at(index.row()))

    def paint(self, painter: QPainter, option: StyleOption, index: Index) -> None:
        overview, layout = self._overview, self._overview.layout_at(index.row())
        if layout.height != option.rect.height():
            self.sizeHintChanged.emit(index)
        painter.save()
        painter.setClipRect(option.rect)
        if index.row():
            paint_row(painter, option)
        painter.translate(option.rect.topLeft())
        if layout.bar and overview.scope:
            row = overview.rows[index.row() - 1]
            leading = row.children or (row.topic and not row.topic.parent)
            painter.fillRect(
                MARGIN, 0, option.rect.width() - 2 * MARGIN, 1, theme.colour("border" if leading else "grid")
            )
            colour = None if overview.scope.state.has_tone else theme.topic_colour(row.topics[0])
            paint_bar(painter, layout.bar, row.counted, overview.longest, colour)
        painter.setPen(theme.colour("text"))
        for text in layout.texts:
            text.layout.draw(painter, text.corner)
            if text.quote:
                rule = QRectF(text.corner.x() - 10, text.corner.y() + 1, 3, height_of(text.layout) - 4)
                painter.fillRect(rule, theme.colour(TONE_NAMES[text.quote.tone]))
        painter.restore()
