"""A Kohonen map's units as coloured squares or hexagons."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QLinearGradient, QPainter, QPolygonF

from leiju.methods.core.grid import KohonenGrid
from leiju_app.plots.canvas import ARROWS, Canvas, faded
from leiju_app.plots.layer import Layer, polygon

NARROWEST_WORDS = 30  # pixels of a tile
SMALLEST_PIXELS = 9  # of a font
FAINTEST, STRONGEST = 0.04, 0.75  # opacities, over which words stay legible
SCALE_ROOM = 0.11  # of the plot's height
SQUARE = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)]) / 2
HEXAGON = np.array([(0, 2), (1, 1), (1, -1), (0, -2), (-1, -1), (-1, 1)]) / (2, 12**0.5)


class UnitGrid(Canvas):
    chosen = Signal(int)

    def __init__(self, name: str) -> None:
        super().__init__(name, axes=False)
        self.current = -1
        self.words: Sequence[str] = ()
        self.scale_ends: tuple[float, float] | None = None  # of the values, where those give the colours
        self._grid, self._centres = KohonenGrid(0, 0), np.empty((0, 2))
        self._topics: NDArray[np.integer] | None = None
        self._strengths: NDArray[np.floating] = np.empty(0)
        self._final = False
        self._layer = Layer(self, self._paint)
        self.scene().sigMouseClicked.connect(self._click)

    def show_topics(
        self,
        grid: KohonenGrid,
        topics: NDArray[np.integer],
        hits: np.ndarray,
        words: Sequence[str],
        final: bool,
    ) -> None:
        """`final` topics are the project's, and have its colours."""
        self._topics, self.scale_ends, self._final = topics, None, final
        self._show(grid, np.where(hits > 0, 0.3 + 0.35 * np.sqrt(hits / max(1, hits.max())), 0.12), words)

    def show_values(self, grid: KohonenGrid, values: np.ndarray, words: Sequence[str]) -> None:
        low, high = float(values.min()), float(values.max())
        self._topics, self.scale_ends = None, (low, high)
        self._show(grid, FAINTEST + (STRONGEST - FAINTEST) * (values - low) / max(1e-12, high - low), words)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in ARROWS and self._grid.n_units:
            right, up = ARROWS[event.key()]
            rows, columns = self._grid.shape
            row, column = divmod(max(0, self.current), columns)
            self.current = (row - up) % rows * columns + (column + right) % columns
            self._layer.update()
        elif event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Space) and self.current >= 0:
            self.chosen.emit(self.current)
        else:
            event.ignore()

    def _show(self, grid: KohonenGrid, strengths: np.ndarray, words: Sequence[str]) -> None:
        if grid.width == 1:  # a line lies best on its side
            grid = KohonenGrid(1, grid.height)
        if grid != self._grid:
            self._grid, self._centres, self.current = grid, grid.places * (1, -1), -1
            right, depth = grid.places.max(axis=0) + 0.6
            spare = max(0, grid.width / 3 - grid.height) / 2  # so that a line is not drawn as stripes
            bottom = -depth - spare - SCALE_ROOM * (depth + 0.6 + 2 * spare)
            self.box.setRange(xRange=(-0.6, right), yRange=(bottom, 0.6 + spare), padding=0)
        self._strengths, self.words = strengths, words
        self._layer.update()

    def _click(self, event: Any) -> None:
        if event.button() == Qt.MouseButton.LeftButton and self._grid.n_units:
            spot = self._layer.from_pixels(self._layer.mapFromScene(event.scenePos()).toTuple())
            unit = int(np.hypot(*(self._centres - spot).T).argmin())
            if np.abs(self._centres[unit] - spot).max() < 0.58:
                self.chosen.emit(unit)

    def _tile(self) -> QPolygonF:
        """Around the origin, in pixels."""
        corners = 0.96 * (HEXAGON if self._grid.hexagonal else SQUARE)
        return polygon(self._layer.to_pixels(corners) - self._layer.to_pixels((0, 0)))

    def _colour(self, topic: int | None) -> QColor:
        if topic is None:
            return self.colours.colour("accent")
        return self.colours.topic_colour(topic) if self._final else self.colours.series_colour(topic)

    def _paint(self, painter: QPainter) -> None:
        if not len(self._strengths):
            return
        tile, centres = self._tile(), self._layer.to_pixels(self._centres).tolist()
        topics = [None] * len(centres) if self._topics is None else self._topics.tolist()
        colours = {topic: self._colour(topic) for topic in set(topics)}
        painter.setPen(Qt.PenStyle.NoPen)
        for centre, topic, strength in zip(centres, topics, self._strengths.tolist(), strict=True):
            painter.setBrush(faded(colours[topic], strength))
            painter.drawPolygon(tile.translated(*centre))
        if self.current >= 0:
            painter.setPen(self.pen("text", 2))
            painter.setBrush(Qt.BrushStyle.NoBrush)
            painter.drawPolygon(tile.translated(*centres[self.current]))
        painter.setPen(self.colours.colour("text"))
        painter.save()
        if tile.boundingRect().width() >= NARROWEST_WORDS:
            self._write(painter, tile.boundingRect(), centres)
        painter.restore()
        if self.scale_ends:
            self._draw_scale(painter, *self.scale_ends)

    def _write(self, painter: QPainter, box: QRectF, centres: list[list[float]]) -> None:
        font = self.font()
        font.setPixelSize(int(np.clip(box.width() / 5.5, SMALLEST_PIXELS, self.fontInfo().pixelSize())))
        painter.setFont(font)
        metrics, area = painter.fontMetrics(), self._layer.boundingRect()
        n_lines = max(1, int(box.height() * (0.75 if self._grid.hexagonal else 1) / metrics.height()))
        for words, centre in zip(self.words, centres, strict=False):
            if words and (tile := box.translated(*centre)).intersects(area):
                fitted = (
                    metrics.elidedText(line, Qt.TextElideMode.ElideRight, int(tile.width()) - 3)
                    for line in words.split("\n")[:n_lines]
                )
                painter.drawText(tile, Qt.AlignmentFlag.AlignCenter, "\n".join(fitted))

    def _draw_scale(self, painter: QPainter, low: float, high: float) -> None:
        area, line = self._layer.boundingRect(), painter.fontMetrics().height()
        bar = QRectF(0.3 * area.width(), area.height() - 1.9 * line, 0.4 * area.width(), 0.7 * line)
        painter.fillRect(QRectF(0, bar.top() - 3, area.width(), 3 * line), self.colours.colour("surface"))
        shades = QLinearGradient(bar.topLeft(), bar.topRight())
        for end, opacity in enumerate((FAINTEST, STRONGEST)):
            shades.setColorAt(end, faded(self._colour(None), opacity))
        painter.fillRect(bar, shades)
        for share in (0, 0.5, 1):
            place = QRectF(bar.left() + share * bar.width() - 50, bar.bottom(), 100, 1.2 * line)
            painter.drawText(
                place, Qt.AlignmentFlag.AlignCenter, f"{float(f'{low + share * (high - low):.3g}'):,g}"
            )
