"""The plot that every view draws on: it follows the theme, keeps text as text, and saves itself."""

import html
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import pyqtgraph as pg
from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QColor, QGuiApplication, QPainter, QPainterPath, QPen, QTransform
from PySide6.QtWidgets import QGraphicsItem, QStyleOptionGraphicsItem

from leiju.base.language import tr
from leiju.charts.figure import PNG_SCALE
from leiju_app.plots.figures import ask_to_save, picture, save_figure
from leiju_app.theme import Colours, theme

ARROWS: dict[int, tuple[int, int]] = {
    Qt.Key.Key_Left: (-1, 0),
    Qt.Key.Key_Right: (1, 0),
    Qt.Key.Key_Up: (0, 1),
    Qt.Key.Key_Down: (0, -1),
}

pg.setConfigOptions(antialias=True, imageAxisOrder="row-major")


def faded(colour: QColor, opacity: float) -> QColor:
    return QColor(colour.red(), colour.green(), colour.blue(), round(255 * opacity))


class CountingAxis(pg.AxisItem):
    """Has ticks at whole numbers only."""

    def tickSpacing(self, low: float, high: float, size: float) -> list[tuple[float, float]]:
        return [(max(1, round(super().tickSpacing(low, high, size)[0][0])), 0)]


class Canvas(pg.PlotWidget):
    """Draw with `colours`, and again on `restyled`: a saved figure is light in any theme."""

    restyled = Signal()

    def __init__(self, name: str, *, axes: bool = True, counting: bool = False) -> None:
        """`name` is for screen readers and the saved file. A `counting` x axis shows whole numbers."""
        super().__init__(enableMenu=False, axisItems={"bottom": CountingAxis("bottom")} if counting else None)
        self.colours = theme.colours
        self.box: pg.ViewBox = self.plotItem.vb
        self.legend_beside_title = False  # for a short one, where height is scarce
        self._title = ""
        self._pixel_ratio = 1.0
        self.setAccessibleName(name)
        self.setFrameShape(self.Shape.NoFrame)
        self.box.setMouseEnabled(False, False)
        self.plotItem.hideButtons()
        self.plotItem.showAxes((axes, False, False, axes))
        self.plotItem.layout.setContentsMargins(*((4, 4, 14, 4) if axes else (4, 4, 4, 4)))
        for axis in self._axes:
            axis.enableAutoSIPrefix(False)
            axis.setStyle(maxTickLevel=0, tickLength=0, tickTextOffset=6, tickAlpha=255)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        self.addAction(tr("Save figure…"), self.ask_to_save)
        self.addAction(tr("Copy figure"), self.copy)
        self._follow_theme()
        theme.changed.connect(self._follow_theme)

    def pen(self, colour: str | QColor, width: float = 1, style: Qt.PenStyle = Qt.PenStyle.SolidLine) -> QPen:
        """`colour` may be one of the theme's roles. Unlike `mkPen`, it keeps its width on finer pixels."""
        colour = self.colours.colour(colour) if isinstance(colour, str) else colour
        return pg.mkPen(colour, width=width * self._pixel_ratio, style=style)

    def set_labels(self, x: str = "", y: str = "", title: str = "") -> None:
        for axis, text in zip(self._axes, (x, y), strict=True):
            axis.setLabel(html.escape(text))
        self._title = title
        self._style()

    def show_grid(self) -> None:
        """Faint level lines behind the data."""
        left = self.plotItem.getAxis("left")
        left.setGrid(255)
        left.setZValue(-1000)

    def keep_in_view(self, axis: int, low: float, high: float, least_share: float = 0.45) -> None:
        """Holds an axis (0 is x) still while the values stay clear of its ends and fill enough of it."""
        start, end = self.box.targetRange()[axis]
        span = max(high - low, 1e-4 * abs(high), 1e-9)
        if (
            self.box.autoRangeEnabled()[axis]
            or min(low - start, end - high) < 0.04 * span
            or span < least_share * (end - start)
        ):
            self.box.setRange(**{"xy"[axis] + "Range": (low - 0.12 * span, low + 1.12 * span)}, padding=0)

    def add_to_legend(self, item: Any, name: str) -> None:
        """The legend stands in rows under the plot, where it hides nothing. `clear` empties it."""
        if self.plotItem.legend is None:
            self.plotItem.legend = pg.LegendItem(colCount=4, horSpacing=6, verSpacing=-6, frame=False)
            self.plotItem.legend.mouseDragEvent = lambda _: None
            if self.legend_beside_title:
                self.plotItem.legend.setParentItem(self.plotItem)
                self.plotItem.legend.anchor((1, 0), (1, 0), (-6, 2))
            else:
                self.plotItem.layout.addItem(self.plotItem.legend, 4, 1, Qt.AlignmentFlag.AlignLeft)
            self._style()
        self.plotItem.legend.addItem(item, html.escape(name))
        self.plotItem.legend.setMaximumSize(self.plotItem.legend.layout.preferredSize())

    def clear_legend(self) -> None:
        if self.plotItem.legend is not None:
            self.plotItem.legend.clear()

    def save(self, path: Path) -> None:
        """As PNG, SVG or PDF, by the suffix."""
        with self._for_print(PNG_SCALE if path.suffix.lower() == ".png" else 1):
            save_figure(path, self.viewport().size(), self._draw)

    def copy(self) -> None:
        with self._for_print(PNG_SCALE):
            QGuiApplication.clipboard().setImage(picture(self.viewport().size(), self._draw))

    def ask_to_save(self) -> None:
        ask_to_save(self, self.accessibleName(), self.save)

    @property
    def _axes(self) -> list[pg.AxisItem]:
        return [self.plotItem.getAxis(side) for side in ("bottom", "left")]

    def _follow_theme(self) -> None:
        if not self.closed:
            self._use(theme.colours, self.devicePixelRatioF())

    def _use(self, colours: Colours, pixel_ratio: float) -> None:
        self.colours, self._pixel_ratio = colours, pixel_ratio
        self._style()
        self.restyled.emit()

    def _style(self) -> None:
        muted = self.colours.colour("muted")
        self.setBackground(self.colours.colour("surface"))
        for axis in self._axes:
            axis.setPen(self.pen("border"))
            axis.setTickPen(self.pen("grid"))
            axis.setTextPen(muted)
        size = f"{self.font().pointSizeF():g}pt"
        title = html.escape(self._title) or None
        self.plotItem.setTitle(title, color=self.colours.colour("text"), size=size, bold=True, justify="left")
        if (legend := self.plotItem.legend) is not None:
            legend.setLabelTextColor(muted)
            for _, label in legend.items:
                label.setText(label.text)

    @contextmanager
    def _for_print(self, pixel_ratio: float) -> Iterator[None]:
        self._use(Colours("light"), pixel_ratio)
        try:
            yield
        finally:
            self._follow_theme()

    def _draw(self, painter: QPainter) -> None:
        area = QRectF(self.viewport().rect())
        painter.fillRect(area, self.colours.colour("surface"))
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        self.scene().prepareForPaint()
        self.plotItem.layout.activate()
        self.scene().prepareForPaint()  # the new layout may have changed the ranges
        # Item by item, each with its own clip: under `scene.render`, SVG keeps one item's clip for the next.
        for item in self.scene().items(Qt.SortOrder.AscendingOrder):
            if item.isVisible():
                painter.save()
                clip = QPainterPath()
                clip.addRect(self.box.sceneBoundingRect() if self.box.isAncestorOf(item) else area)
                painter.setClipPath(clip)
                _paint_for_print(painter, item)
                painter.restore()


def _paint_for_print(painter: QPainter, item: QGraphicsItem) -> None:
    painter.setTransform(QGraphicsItem.deviceTransform(item, QTransform()), combine=True)
    painter.setOpacity(item.effectiveOpacity())
    option: Any = QStyleOptionGraphicsItem()  # Qt's stubs lack its fields
    option.exposedRect = item.boundingRect()
    set_export_mode = getattr(item, "setExportMode", lambda _: None)
    set_export_mode(True)  # symbols as shapes, not as cached pictures
    item.paint(painter, option, None)
    set_export_mode(False)
