"""The picture of all documents, and what the mouse and the keyboard do on it."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QEvent, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QFontMetricsF, QImage, QKeyEvent, QPainter

from leiju.base.arrays import NO_TOPIC, Floats, Indices, count_labels
from leiju.base.language import tr
from leiju.charts.figure import PNG_SCALE
from leiju.coding.assignments import Mask
from leiju.topics.model import CountedTopic
from leiju_app.plots.canvas import ARROWS, Canvas, faded
from leiju_app.plots.colouring import Colouring, paint_legend
from leiju_app.plots.dots import Dots
from leiju_app.plots.layer import Layer, polygon
from leiju_app.plots.names import PlacedName, arrange
from leiju_app.theme import theme

REACH = 9  # pixels from the pointer to a dot that it means
MANY_TOPICS = 24  # beyond this, names are set smaller
Key = Qt.Key
ZOOMS: dict[int, float] = {Key.Key_Plus: 0.7, Key.Key_Equal: 0.7, Key.Key_Minus: 1 / 0.7}


class MapCanvas(Canvas):
    """Signals give passages by their place among all, and -1 for none."""

    hovered = Signal(int)
    clicked = Signal(int)
    name_clicked = Signal(int)
    lassoed = Signal(object)

    def __init__(self) -> None:
        super().__init__(tr("Map"), axes=False)
        self.setAccessibleDescription(tr("Arrow keys move the map, + and - zoom, and 0 shows all of it."))
        self.dots: Dots | None = None
        self.names: list[PlacedName] = []  # as last drawn
        self.lasso_mode = False
        self._topics: Sequence[CountedTopic] = ()
        self.colouring = Colouring()
        self._places: dict[int, Floats] = {}
        self._lit_topics: set[int] = set()
        self._rings = self._hover = np.empty((0, 2), np.float32)
        self._lasso: list[tuple[float, float]] = []
        self._picture, self._drawn_for = QImage(), object()
        self.layer = Layer(self, self._paint)
        self.box.setMouseEnabled(True, True)
        self.box.setAspectLocked()
        self.box.setLimits(minXRange=0.05, minYRange=0.05, maxXRange=2000, maxYRange=2000)
        self.plotItem.layout.setContentsMargins(0, 0, 0, 0)
        self._pan, self.box.mouseDragEvent = self.box.mouseDragEvent, self._drag
        self.scene().sigMouseMoved.connect(self._move)
        self.scene().sigMouseClicked.connect(self._click)

    def show_dots(
        self, dots: Dots, topics: Sequence[CountedTopic], places: dict[int, Floats], colouring: Colouring
    ) -> None:
        """They appear at the next `light`."""
        self.dots, self._places, self.colouring = dots, places, colouring
        self._topics = sorted(topics, key=lambda topic: -topic.mentioned)

    def light(self, passages: Mask) -> None:
        """Dims all other passages."""
        if self.dots:
            self.dots.lit = passages[self.dots.items]
            counts = count_labels(self.dots.labels[self.dots.lit])
            self._lit_topics = set(np.flatnonzero(counts).tolist())
        self._drawn_for = object()
        self.layer.update()

    def ring(self, points: Floats) -> None:
        self._rings = points
        self.layer.update()

    def fit(self) -> None:
        if self.dots:
            x, y = ((float(each.min()) - 0.5, float(each.max()) + 0.5) for each in (self.dots.x, self.dots.y))
            self.box.setRange(xRange=x, yRange=y, padding=0.06)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = event.key()
        if key in ARROWS:
            self.box.translateBy(np.multiply(ARROWS[key], self.box.viewRect().height() / 8))
        elif key in ZOOMS:
            self.box.scaleBy((ZOOMS[key], ZOOMS[key]))
        elif key in (Key.Key_0, Key.Key_Home):
            self.fit()
        else:
            event.ignore()

    def leaveEvent(self, event: QEvent) -> None:
        super().leaveEvent(event)
        self._hover = self._hover[:0]
        self.viewport().update()

    def _dot_at(self, position: QPointF) -> NDArray[np.intp]:
        """The nearest dot within reach, lit ones first, or none."""
        assert self.dots
        pixel = np.array(position.toTuple())
        near = self.dots.within(self.layer.from_pixels([pixel - REACH, pixel + REACH]))
        distances = np.linalg.norm(self.layer.to_pixels(self.dots.points(near)) - pixel, axis=1)
        return near[[np.argmin(distances + REACH * ~self.dots.lit[near])]] if len(near) else near

    def _name_at(self, position: QPointF) -> PlacedName | None:
        return next((name for name in self.names if name.box.contains(position)), None)

    def _move(self, scene_position: QPointF) -> None:
        if self.dots:
            position = self.layer.mapFromScene(scene_position)
            name = self._name_at(position)
            dot = self._dot_at(position)[: 0 if name or self._lasso else 1]
            idle = Qt.CursorShape.CrossCursor if self.lasso_mode else Qt.CursorShape.ArrowCursor
            self.viewport().setCursor(Qt.CursorShape.PointingHandCursor if name or len(dot) else idle)
            if not np.array_equal(self._hover, self.dots.points(dot)):
                self._hover = self.dots.points(dot)
                self.hovered.emit(int(self.dots.items[dot[0]]) if len(dot) else -1)
                self.layer.update()

    def _click(self, event: Any) -> None:
        if self.dots and event.button() == Qt.MouseButton.LeftButton:
            position = self.layer.mapFromScene(event.scenePos())
            if name := self._name_at(position):
                self.name_clicked.emit(name.topic)
            else:
                dot = self._dot_at(position)
                self.clicked.emit(int(self.dots.items[dot[0]]) if len(dot) else -1)

    def _drag(self, event: Any, axis: int | None = None) -> None:
        wanted = self.lasso_mode or event.modifiers() & Qt.KeyboardModifier.ShiftModifier
        if event.isStart() and wanted and event.button() == Qt.MouseButton.LeftButton:
            self._lasso = [tuple(event.buttonDownPos())]
        if not self._lasso:
            self._pan(event, axis)
            return
        event.accept()
        self._lasso.append(tuple(event.pos()))
        if event.isFinish():
            outline, self._lasso = np.array(self._lasso), []
            self.lassoed.emit(self._inside(outline))
        self.layer.update()

    def _inside(self, outline: NDArray[np.floating]) -> Indices:
        """Fills the outline in a picture and looks the dots up in it, whatever the number of its corners."""
        assert self.dots
        low, high = np.clip([outline.min(axis=0), outline.max(axis=0)], 0, self.box.size().toTuple())
        high += 1
        stencil = np.zeros((high - low + 2).astype(int)[::-1], np.uint32)
        image = QImage(stencil.data, stencil.shape[1], stencil.shape[0], QImage.Format.Format_RGB32)
        with QPainter(image) as painter:
            painter.setBrush(Qt.GlobalColor.black)
            painter.drawPolygon(polygon(outline - low), Qt.FillRule.WindingFill)
        near = self.dots.within(corners := self.layer.from_pixels([low, high]))
        x, y = self.dots.pixels(near, corners, high - low).T.astype(np.int32)
        return np.sort(self.dots.items[near[stencil[y, x] > 0]])

    def _paint(self, painter: QPainter) -> None:
        if not self.dots:
            return
        area, font = self.layer.boundingRect(), self.font()
        font.setBold(len(self._topics) <= MANY_TOPICS)
        font.setPointSizeF(font.pointSizeF() * (1 if font.bold() else 0.9))
        painter.setFont(font)
        scale = self.devicePixelRatioF() if self.colours is theme.colours else PNG_SCALE  # finer for print
        if self._drawn_for != (wanted := (area, self.box.viewRect(), self.colours)):
            self._drawn_for = wanted
            self._lay_out(area, scale, QFontMetricsF(font))
        painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
        painter.drawImage(area, self._picture)
        for name in self.names:
            lit = name.topic in self._lit_topics
            own = lit and not self.colouring.names
            painter.setPen(self.pen(self.colours.topic_colour(name.topic) if own else "border", 1.2))
            painter.setBrush(faded(self.colours.colour("surface"), 0.88))
            painter.drawRoundedRect(name.box, name.box.height() / 2, name.box.height() / 2)
            painter.setPen(self.colours.colour("text" if lit else "faint"))
            painter.drawText(name.box, Qt.AlignmentFlag.AlignCenter, name.text)
        painter.setFont(self.font())
        paint_legend(painter, self.colouring, self.colours, area)
        painter.setBrush(Qt.BrushStyle.NoBrush)
        for x, y in self.layer.to_pixels(np.concatenate([self._rings, self._hover])).tolist():
            for role, width in (("surface", 4), ("text", 1.6)):
                painter.setPen(self.pen(role, width))
                painter.drawEllipse(QPointF(x, y), 7, 7)
        if self._lasso:
            painter.setPen(self.pen("accent", 1.5, Qt.PenStyle.DashLine))
            painter.setBrush(faded(self.colours.colour("accent"), 0.12))
            painter.drawPolygon(polygon(np.array(self._lasso)), Qt.FillRule.WindingFill)

    def _lay_out(self, area: QRectF, scale: float, metrics: QFontMetricsF) -> None:
        assert self.dots
        n_colours = len(self.colouring.names) or max((topic.id for topic in self._topics), default=0) + 1
        colours = [
            faded(self.colouring.colour(at, self.colours), 0.8) for at in (*range(n_colours), NO_TOPIC)
        ]
        colours += [faded(self.colours.colour("border"), 0.8), self.colours.colour("surface")]
        palette = np.array([colour.rgba() for colour in colours], np.uint32)
        corners = self.layer.from_pixels([(0, 0), (area.width(), area.height())])
        self._picture = self.dots.picture(corners, round(area.width()), round(area.height()), scale, palette)
        topics = sorted(self._topics, key=lambda topic: topic.id not in self._lit_topics)
        spots = (
            (each, self.layer.to_pixels(self._places[each.id])) for each in topics if each.id in self._places
        )
        self.names = arrange(spots, area, metrics)
