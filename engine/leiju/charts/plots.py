"""Line charts and box plots. Dashes and markers tell the lines apart where colour is lost."""

from dataclasses import dataclass, field
from functools import partial
from itertools import pairwise

import numpy as np
from numpy.typing import ArrayLike

from leiju.base.colours import GOLDEN
from leiju.charts.figure import WIDTH, Figure
from leiju.charts.guides import axes, legend
from leiju.charts.scales import Limits, Pixels, Scale, categories, linear, logarithmic
from leiju.charts.shapes import PRINT, Label, Line, Palette, Polygon, Scatter, Shape, segment, text_width

MARKERS_A_LINE, KEY_WIDTH = 10, 40
TOP, BELOW, LEFT = 38, 48, 78
DASHES = ((), (8, 4), (2, 3), (10, 3, 2, 3), (4, 4), (14, 4), (8, 3, 2, 3, 2, 3))
# Regular polygons: the number of corners, and the angle of the first.
MARKERS = ((16, 0), (4, 45), (3, -90), (4, 0), (3, 90), (5, -90), (3, 0), (3, 180))


@dataclass(frozen=True)
class Series:
    """A line with a band of `spread` either side; without `x`, a box plot of `y`."""

    name: str
    style: int
    y: list[float]
    x: list[float] = field(default_factory=list)
    spread: list[float] = field(default_factory=list)


@dataclass(frozen=True)
class Axis:
    label: str = ""
    limits: Limits = (None, None)
    log: bool = False
    names: tuple[str, ...] = ()  # where the values are 0, 1, 2... and stand for these

    def scale(self, values: ArrayLike, pixels: Pixels) -> Scale:
        if self.names:
            return categories(self.names, pixels)
        return (logarithmic if self.log else linear)(values, pixels, self.limits)


@dataclass(frozen=True)
class Chart:
    title: str
    x: Axis
    y: Axis
    series: list[Series]
    width: int = WIDTH
    height: int = 420

    def figure(self, palette: Palette = PRINT) -> Figure:
        shapes = (_lines if self.series[0].x else _boxes)(self, palette)
        title = Label(self.title, self.width / 2, 18, "m", bold=True)
        return Figure(self.title, self.height, [title, *shapes], self.width, palette)

    def _repr_svg_(self) -> str:
        """A notebook shows this."""
        return self.figure().svg()


def _lines(chart: Chart, palette: Palette) -> list[Shape]:
    everything, legend_width = chart.series, _name_width(chart) + KEY_WIDTH + 14
    bands = [(np.subtract(each.y, each.spread or 0), np.add(each.y, each.spread or 0)) for each in everything]
    right = chart.width - legend_width - 14
    x = chart.x.scale(np.concatenate([each.x for each in everything]), (LEFT, right))
    y = chart.y.scale(np.concatenate(bands, axis=1), (chart.height - BELOW, TOP))
    shapes = axes(x, y, chart.x.label, chart.y.label)
    for series, (low, high) in zip(everything, bands, strict=True):
        outline = np.column_stack([x([*series.x, *series.x[::-1]]), y([*low, *high[::-1]])])
        shapes.append(Polygon(outline, _colour(series, palette), 0.13))
    for number, series in enumerate(everything):
        points = np.column_stack([x(series.x, clamp=False), y(series.y, clamp=False)])
        shapes += [_line(series, palette, part) for part in _clipped(points, x, y)]
        shown = points[_within(points[:, 0], x) & _within(points[:, 1], y)]
        every = max(1, len(shown) // MARKERS_A_LINE)
        first = number * every // len(everything)  # staggered, so that equal lines show all their markers
        shapes += [_marker(series, palette, *point) for point in shown[first::every]]
    keys = [(series.name, partial(_key, series, palette)) for series in everything]
    return shapes + legend(keys, right + 14, TOP, legend_width, key_width=KEY_WIDTH)[0]


def _boxes(chart: Chart, palette: Palette) -> list[Shape]:
    """Quartiles, whiskers to the extremes, and a dot for every value."""
    everything, bottom = chart.series, chart.height - BELOW
    left = _name_width(chart) + (44 if chart.y.label else 24)
    x = chart.x.scale(np.concatenate([each.y for each in everything]), (left, chart.width - 30))
    y = categories([each.name for each in everything], (TOP, bottom))
    shapes, half = axes(x, y, chart.x.label, chart.y.label), min(16, (bottom - TOP) / len(everything) / 3)
    for number, series in enumerate(everything):
        least, first, median, third, most = x(np.percentile(series.y, [0, 25, 50, 75, 100]))
        level, colour = float(y(number)), _colour(series, palette)
        box = np.column_stack([[first, third, third, first], level + half * np.array([-1, -1, 1, 1])])
        places = x(series.y, clamp=False)
        heights = level + 1.4 * half * (np.arange(len(places)) * GOLDEN % 1 - 0.5)  # evenly spread
        shapes += [
            Scatter(np.column_stack([places, heights])[_within(places, x)], 1.8, colour),
            Polygon(box, colour, 0.15, colour),
            Line(segment(least, level, first, level), colour),
            Line(segment(third, level, most, level), colour),
            Line(segment(median, level - half, median, level + half), "text", 2),
        ]
    return shapes


def _within(pixels: np.ndarray, scale: Scale) -> np.ndarray:
    return (pixels > min(scale.pixels) - 0.01) & (pixels < max(scale.pixels) + 0.01)


def _clipped(points: np.ndarray, x: Scale, y: Scale) -> list[np.ndarray]:
    """The parts of a line that lie inside the axes, by Liang and Barsky's method."""
    edges = np.sort([x.pixels, y.pixels]).T + np.array([[-0.01], [0.01]])
    parts: list[list[np.ndarray]] = []
    for start, end in pairwise(points):
        crossings = np.sort((edges - start) / np.where(end == start, 1e-12, end - start), axis=0)
        enters, leaves = max(0, *crossings[0]), min(1, *crossings[1])
        if enters <= leaves:
            if enters > 0 or not parts:
                parts.append([start + enters * (end - start)])
            parts[-1].append(start + leaves * (end - start))
    return [np.array(part) for part in parts]


def _name_width(chart: Chart) -> float:
    return 1.07 * max(text_width(series.name) for series in chart.series)


def _key(series: Series, palette: Palette, x: float, y: float) -> list[Shape]:
    sample = _line(series, palette, segment(x, y, x + KEY_WIDTH, y))
    return [sample, _marker(series, palette, x + KEY_WIDTH / 2, y)]


def _line(series: Series, palette: Palette, points: np.ndarray) -> Line:
    return Line(points, _colour(series, palette), 1.8, DASHES[series.style % len(DASHES)])


def _marker(series: Series, palette: Palette, x: float, y: float) -> Polygon:
    corners, first = MARKERS[series.style % len(MARKERS)]
    angles, radius = np.radians(first + np.arange(corners) * 360 / corners), 3 + 7 / corners
    outline = np.column_stack([x + radius * np.cos(angles), y + radius * np.sin(angles)])
    return Polygon(outline, "surface", outline=_colour(series, palette))


def _colour(series: Series, palette: Palette) -> str:
    return palette.series[series.style % len(palette.series)]
