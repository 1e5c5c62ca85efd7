"""A search's fitness, and other measures, against its iterations."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from math import floor, log10

import numpy as np
import pyqtgraph as pg
from PySide6.QtCore import QLineF, QPointF, Qt
from PySide6.QtGui import QPainter, QPen

from leiju.base.language import mark, tr
from leiju.methods.parameters import POPULATION
from leiju.settings import Settings
from leiju_app.live import Point, Trace
from leiju_app.plots.canvas import Canvas, faded
from leiju_app.plots.layer import Layer, polygon
from leiju_app.plots.swarm import ROLES

Curve = tuple[str, np.ndarray]  # its kind, and its iterations beside its values

MOST_POINTS = 200  # drawn of a curve, however long the run
MOST_OWN_POINTS = 2500  # drawn of all the individuals' curves together
STRETCH = 300  # how many times larger a stretched axis draws a difference at its bottom than at its top
N_TICKS = 5
NAMES = {
    "best": mark("Best"),
    "mean": mark("Mean"),
    "own": mark("Individuals"),
    "earlier": mark("Earlier runs"),
}


class IterationPlot(Canvas):
    def __init__(self, name: str) -> None:
        super().__init__(name, counting=True)
        self.set_labels(title=name)
        self.show_grid()
        self.plotItem.getAxis("left").setWidth(4 * self.fontMetrics().height())

    def reach(self, last: float) -> None:
        """Holds the x axis still for as long as it can."""
        last, end = max(4, last), self.box.targetRange()[0][1]
        if self.box.autoRangeEnabled()[0] or not 1.02 * last <= end <= 1.15 * last:
            self.box.setXRange(-0.015 * last, 1.12 * last, padding=0)

    def mark_point(self, painter: QPainter, pixel: np.ndarray) -> None:
        painter.setPen(Qt.PenStyle.NoPen)
        for radius, opacity in ((8, 0.2), (4, 1)):
            painter.setBrush(faded(self.colours.colour("accent"), opacity))
            painter.drawEllipse(QPointF(*pixel.tolist()), radius, radius)


class ShareCurve(IterationPlot):
    """A measure from 0 to 1."""

    def __init__(self, name: str, explanation: str) -> None:
        super().__init__(name)
        self.setToolTip(explanation)
        self.curve = np.empty((0, 2))
        self._layer = Layer(self, self._paint)

    def show_shares(self, shares: Sequence[tuple[int, float]], iteration: int, last: int) -> None:
        """The curve is drawn up to `iteration`, on axes that hold all of it."""
        every = np.array(shares).reshape(-1, 2)
        self.curve, top = every[every[:, 0] <= iteration], np.ceil(10 * every[:, 1].max(initial=0.1)) / 10
        self.reach(last)
        self.box.setYRange(-0.12 * top, 1.15 * top, padding=0)
        self.plotItem.getAxis("left").setTicks([[(each, f"{each:.0%}") for each in (0, top / 2, top)]])
        self._layer.update()

    def _paint(self, painter: QPainter) -> None:
        if len(self.curve):
            pixels = self._layer.to_pixels(self.curve)
            painter.setPen(self.pen("accent", 2))
            painter.drawPolyline(polygon(pixels))
            self.mark_point(painter, pixels[-1])


class FitnessCurves(IterationPlot):
    """A raw population is far worse than all that follow, so its axis is stretched towards the best value."""

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.curves: list[Curve] = []  # from the bottom of the picture to its top
        self.hand_overs: list[Point] = []
        self._origin: float | None = None  # of a stretched axis
        self._kinds: list[str] = []
        self._layer = Layer(self, self._paint)
        self.restyled.connect(self._name_curves)

    def show_trace(
        self, trace: Trace, place: int, earlier: Iterable[Trace] = (), roles: Sequence[str] = ()
    ) -> None:
        """Draws up to `place`. Earlier runs are left out where their fitness is on another scale."""
        points = trace.points[:]
        shown, many = points[: place + 1], has_population(trace)
        alike = [
            ("earlier", _best(run.points))
            for run in earlier
            if _measure(run.settings) == _measure(trace.settings)
        ]
        own = _own_curves(shown, roles) if many or trace.settings.method == "kmeans-restarts" else []
        mean = [("mean", _mean(shown))] if len(points[0].fitness) > 1 else []
        self.curves = [*alike, *own, *mean, ("best", _best(shown))]
        self.hand_overs = list(_hand_overs(shown))
        values = [_best(points)[:, 1], *(curve[:, 1] for _, curve in alike)]
        values += [points[at].fitness for at in _thinned(points, MOST_POINTS)]
        every = np.concatenate(values)
        self._scale(float(every.min()), float(every.max()), many and points[-1].local_steps > 0)
        self.reach(points[-1].iteration)
        kinds = [kind for kind in NAMES if any(kind == each for each, _ in self.curves)]
        if kinds != self._kinds:
            self._kinds = kinds
            self._name_curves()
        self._layer.update()

    def _scale(self, low: float, high: float, stretched: bool) -> None:
        axis = self.plotItem.getAxis("left")
        if not (stretched and high - low > 1e-4 * abs(high)):
            self._origin = None
            axis.setTicks(None)
            self.keep_in_view(1, low, high, least_share=0.7)
            return
        self._origin = low - (high - low) / STRETCH
        bottom, top = self._heights(np.array([low, high])).tolist()
        self.box.setYRange(bottom, top, padding=0.06)
        gaps = np.exp(np.linspace(bottom, top, N_TICKS)).tolist()
        ticks = [round(self._origin + gap, -floor(log10(gap / 2))) for gap in gaps]
        axis.setTicks([[(float(self._heights(np.array(tick))), f"{tick:,.10g}") for tick in ticks]])

    def _heights(self, values: np.ndarray) -> np.ndarray:
        return values if self._origin is None else np.log(np.maximum(values - self._origin, 1e-30))

    def _pen(self, kind: str) -> QPen:
        if kind == "mean":
            return self.pen("text", 1.5, Qt.PenStyle.DashLine)
        if kind in NAMES:
            own = faded(self.colours.colour("accent"), 0.22)
            return self.pen("accent", 2.5) if kind == "best" else self.pen(own if kind == "own" else "faint")
        return self.pen(self.colours.series_colour(ROLES[kind].colour), 1.5)

    def _name_curves(self) -> None:
        self.clear_legend()
        for kind in self._kinds if len(self._kinds) > 1 else ():
            self.add_to_legend(pg.PlotDataItem(pen=self._pen(kind)), tr(NAMES[kind]))

    def _paint(self, painter: QPainter) -> None:
        for point in self.hand_overs:
            x = float(self._layer.to_pixels((point.iteration - 1, 0))[0])
            painter.setPen(self.pen("muted", style=Qt.PenStyle.DashLine))
            painter.drawLine(QLineF(x, 0, x, self.box.height()))
            text = tr("Hand-over to {phase}").format(phase=tr(point.phase))
            width = painter.fontMetrics().horizontalAdvance(text)
            painter.drawText(QPointF(x - width - 6 if x > self.box.width() / 2 else x + 6, 16), text)
        pens = {kind: self._pen(kind) for kind in {kind for kind, _ in self.curves}}
        for kind, curve in self.curves:
            pixels = self._layer.to_pixels(np.column_stack([curve[:, 0], self._heights(curve[:, 1])]))
            painter.setPen(pens[kind])
            painter.drawPolyline(polygon(pixels))
            if kind == "own":  # so that a first population shows, though it has no line yet
                painter.drawEllipse(QPointF(*pixels[0].tolist()), 2, 2)
            elif kind == "best":
                self.mark_point(painter, pixels[-1])


def has_population(trace: Trace) -> bool:
    """Stays true after a hand-over to a lone solution."""
    return any(parameter.name == POPULATION.name for parameter in trace.settings.parameters)


def _measure(settings: Settings) -> object:
    values = settings.values.by_name
    return values.get("fitness"), settings.distance, settings.k, settings.unit, settings.recipe


def _thinned(points: Sequence[Point], most: int) -> list[int]:
    """The first two are always kept, as the largest fall lies between them."""
    return sorted({0, *range(1, len(points), len(points) // most + 1), len(points) - 1})


def _best(points: Sequence[Point]) -> np.ndarray:
    return np.array([(points[at].iteration, points[at].best) for at in _thinned(points, MOST_POINTS)])


def _mean(points: Sequence[Point]) -> np.ndarray:
    """While the population lasts."""
    thinned = (points[at] for at in _thinned(points, MOST_POINTS))
    return np.array([(point.iteration, point.mean) for point in thinned if len(point.fitness) > 1])


def _own_curves(points: Sequence[Point], roles: Sequence[str]) -> list[Curve]:
    """One for each individual, while the population lasts. Those of the present leaders come last."""
    size = len(points[0].fitness)
    thinned = (points[at] for at in _thinned(points, min(MOST_POINTS, MOST_OWN_POINTS // size)))
    table = np.array([(point.iteration, *point.fitness) for point in thinned if len(point.fitness) == size])
    leaders = {
        individual: role for individual, role in enumerate(roles) if role in ROLES and ROLES[role].letter
    }
    curves = [(leaders.get(individual, "own"), table[:, [0, individual + 1]]) for individual in range(size)]
    return sorted(curves, key=lambda curve: curve[0] != "own")


def _hand_overs(points: Sequence[Point]) -> Iterator[Point]:
    """The first point of each phase after the first."""
    for before, after in pairwise(_thinned(points, MOST_POINTS)):
        if points[before].phase != points[after].phase:
            yield next(point for point in points[before : after + 1] if point.phase != points[before].phase)
