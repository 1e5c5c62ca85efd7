"""Bars and lines of the counts, for reports and for the window's Breakdown."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import product
from typing import NamedTuple

import numpy as np

from leiju.base.colours import role_colours, topic_colour, topic_colours
from leiju.base.language import tr
from leiju.base.percentages import percent_text
from leiju.charts.figure import WIDTH, Figure
from leiju.charts.guides import axes, legend, swatch
from leiju.charts.scales import Scale, linear
from leiju.charts.shapes import (
    Label,
    Line,
    Palette,
    Polygon,
    Rectangle,
    Shape,
    segment,
    shortened,
    text_width,
)
from leiju.exporting.breakdown.ratings import Ratings
from leiju.exporting.breakdown.sections import Section
from leiju.exporting.breakdown.shares import Breakdown
from leiju.exporting.breakdown.significance import FEWEST, MARKS
from leiju.exporting.wording import items, topic_tone_word
from leiju.project.tally import BAR_TONES

MOST_BARS, MOST_RATED, MOST_MARKERS = 15, 12, 40
LINE, TREND_HEIGHT = 24, 290
NAME_WIDTH = 200
MARKER = np.array([[-4, 0], [0, -4], [4, 0], [0, 4]])
REACH = 6  # of a click, around a point
LINES, PANELS = 5, 3  # topics that a chart shows unless the user picks some


@dataclass
class ClickableFigure(Figure):
    """`cells` gives the left, top, right and bottom of each row and column of the counts that it shows."""

    cells: dict[tuple[int, int], tuple[float, float, float, float]] = field(default_factory=dict)

    def cell_at(self, x: float, y: float) -> tuple[int, int] | None:
        areas = self.cells.items()
        return next((cell for cell, (x1, y1, x2, y2) in areas if x1 <= x < x2 and y1 <= y < y2), None)


class ChartStyle(NamedTuple):
    name: str = "light"
    width: int = WIDTH
    height: int = TREND_HEIGHT  # of a chart whose rows do not decide it

    @property
    def roles(self) -> dict[str, str]:
        return role_colours(self.name)

    def figure(self, title: str, height: int, shapes: list[Shape]) -> ClickableFigure:
        palette = Palette(self.roles["surface"], self.roles["text"], self.roles["muted"])
        return ClickableFigure(title, height, shapes, self.width, palette)


PRINT_STYLE = ChartStyle()


def topic_bars(section: Section, style: ChartStyle = PRINT_STYLE) -> Figure:
    topics, state = section.topics[:MOST_BARS], section.scope.state
    title = (
        tr("Share of {items} about each topic")
        if topics == section.topics
        else tr("Share of {items} about the largest topics")
    )
    shapes, left = _row_names([topic.name for topic in topics])
    counts = [section.counts.topics[topic.id] for topic in topics]
    scale = (style.width - left - 120) / max(counts[0].documents, 1)
    colours = topic_colours(state.codebook.themes)
    for row, (topic, count) in enumerate(zip(topics, counts, strict=True)):
        parts = (
            {style.roles[tone]: size for tone, size in count.by_tone.items()}
            if state.has_tone
            else {colours[topic.id]: count.documents}
        )
        value = f"{section.share(count.documents)} ({count.documents:,})"
        shapes += _bar(left, LINE * row, {colour: size * scale for colour, size in parts.items()}, value)
    figure = style.figure(title.format(items=items(state)), LINE * len(topics), shapes)
    return _with_tone_key(figure, left, style) if state.has_tone else figure


def group_bars(
    breakdown: Breakdown, rows: Sequence[int], style: ChartStyle = PRINT_STYLE, shares: bool = True
) -> ClickableFigure:
    """A panel for each of the breakdown's `rows`, with a bar for each group. All have one scale."""
    state, bases, topics = breakdown.section.scope.state, breakdown.bases, list(breakdown.topics.items())
    names = [
        f"{shortened(name, 130)} (n = {base:,})"
        for name, base in zip(breakdown.groups.names, bases, strict=True)
    ]
    shapes, left = _row_names(names, LINE, 2 * NAME_WIDTH)
    panel, divisors = (style.width - left) / len(rows), bases if shares else np.ones(len(bases))
    scales = (panel - 76) / divisors / max((breakdown.counts[list(rows)] / divisors).max(), 1e-9)
    colours = topic_colours(state.codebook.themes, style.name)
    for place, row in enumerate(rows):
        x, (topic, name) = left + panel * place, topics[row]
        shapes.append(Label(shortened(name, panel - 20), x, LINE / 2, bold=True))
        for column, count in enumerate(breakdown.counts[row]):
            parts = {colours.get(topic, style.roles["aside"]): count}
            if state.has_tone:
                sizes = zip(BAR_TONES, breakdown.tone_counts[:, row, column], strict=True)
                parts = {style.roles[tone]: size for tone, size in sizes}
            value = percent_text(count, bases[column]) if shares else f"{count:,}"
            value += " " + MARKS[breakdown.marks[row, column]]
            lengths = {colour: size * scales[column] for colour, size in parts.items()}
            shapes += _bar(x, LINE * (column + 1), lengths, value.strip())
    figure = style.figure(breakdown.title(shares), LINE * (len(bases) + 1), shapes)
    for (place, row), column in product(enumerate(rows), range(len(bases))):
        figure.cells[row, column] = (
            left + panel * place,
            LINE * (column + 1),
            left + panel * (place + 1),
            LINE * (column + 2),
        )
    return _with_tone_key(figure, left, style) if state.has_tone else figure


def trend_lines(
    breakdown: Breakdown, rows: Sequence[int], style: ChartStyle = PRINT_STYLE, shares: bool = True
) -> ClickableFigure:
    """The share of a period with very few documents would swamp the scale, so it is left out."""
    groups, state = breakdown.groups, breakdown.section.scope.state
    columns = np.flatnonzero(breakdown.bases[: groups.n_named] >= FEWEST)
    columns = columns if shares and len(columns) > 1 else np.arange(groups.n_named)
    values = (breakdown.shares if shares else breakdown.counts)[np.array(rows)][:, columns]
    names = [shortened(list(breakdown.topics.values())[row], NAME_WIDTH) for row in rows]
    times, labels = np.array(groups.times)[columns], [shortened(groups.names[at], 110) for at in columns]
    right, room = style.width - max(map(text_width, names)) * 1.07 - 40, max(map(text_width, labels)) + 14
    margin = max(np.ptp(times), 1) * room / 2 / (right - 60 - room)
    x = Scale((times[0] - margin, times[-1] + margin), (60, right), {})
    free = 0.0
    for time, label, place in zip(times.tolist(), labels, x(times).tolist(), strict=True):
        if place >= free:
            x.ticks[time], free = label, place + room
    least_top = 0.07 if shares else 7  # so that the ticks are whole numbers
    y = linear(np.append(values, least_top), (style.height - 30, 12), (0, None), ".0%" if shares else ",.0f")
    by_topic, ids = topic_colours(state.codebook.themes, style.name), list(breakdown.topics)
    shapes, colours = axes(x, y, grid="y"), [by_topic.get(ids[row], style.roles["muted"]) for row in rows]
    if style == PRINT_STYLE:  # shades of one theme are hard to tell apart, and on paper no list has them
        colours = [topic_colour(number) for number in range(len(rows))]
    cells = {}
    for row, line, colour in zip(rows, values, colours, strict=True):
        points = np.column_stack([x(times), y(line)])
        for column, (across, down) in zip(columns.tolist(), points.tolist(), strict=True):
            cells[row, column] = across - REACH, down - REACH, across + REACH, down + REACH
        shapes.append(Line(points, colour, 2))
        shapes += [Polygon(point + MARKER, colour) for point in points if len(points) <= MOST_MARKERS]
    # Each name stands at its line's end, so that the chart can be read in grey.
    levels, order = y(values[:, -1]), np.argsort(-values[:, -1], kind="stable")
    steps = 17 * np.arange(len(rows))
    placed = np.minimum(np.maximum.accumulate(levels[order] - steps), style.height - 30 - steps[-1]) + steps
    for at, level in zip(order, placed.tolist(), strict=True):
        shapes.append(
            Line(segment(float(x(times[-1])), levels[at], right + 6, level), colours[at], dashes=(2, 3))
        )
        shapes += [*swatch(colours[at])(right + 8, level), Label(names[at], right + 24, level)]
    return replace(style.figure(breakdown.title(shares), style.height, shapes), cells=cells)


def rating_bars(ratings: Ratings, style: ChartStyle = PRINT_STYLE) -> ClickableFigure:
    """How far each topic's mean lies from that of the rest. Grey where chance would explain it."""
    rows = ratings.notable(MOST_RATED)
    names, gaps = list(ratings.topics.values()), ratings.differences[rows]
    shapes, left = _row_names([names[row] for row in rows])
    low, high = min(gaps.min(), 0), max(gaps.max(), 0)
    scale = (style.width - left - 130) / max(high - low, 1e-9)
    zero, colours = left + 65 - low * scale, {-1: "negative", 0: "neutral", 1: "positive"}
    for place, (row, gap) in enumerate(zip(rows, gaps.tolist(), strict=True)):
        end, y, mark = zero + gap * scale, LINE * place, ratings.marks[row]
        shapes.append(Rectangle(min(zero, end), y + 4, abs(end - zero), LINE - 8, style.roles[colours[mark]]))
        value = f"{gap:+.2f} {MARKS[mark]}".strip().replace("-", "−")
        shapes.append(
            Label(value, end + (-6 if gap < 0 else 6), y + LINE / 2, "r" if gap < 0 else "l", "muted")
        )
    shapes.append(Line(segment(zero, 0, zero, LINE * len(rows)), "muted"))
    title = tr("How far the mean of “{rating}” for each topic lies from that of the rest")
    figure = style.figure(title.format(rating=ratings.title), LINE * len(rows), shapes)
    figure.cells = {(row, 0): (0, LINE * at, style.width, LINE * (at + 1)) for at, row in enumerate(rows)}
    return figure


def _row_names(names: list[str], top: float = 0, width: float = NAME_WIDTH) -> tuple[list[Shape], float]:
    """A name on each line, and where the room for bars begins."""
    names = [shortened(name, width) for name in names]
    left = max(map(text_width, names)) * 1.05 + 12
    return [Label(name, left - 8, top + LINE * (row + 0.5), "r") for row, name in enumerate(names)], left


def _bar(x: float, y: float, lengths: dict[str, float], value: str) -> list[Shape]:
    """`lengths` are the parts, by colour."""
    shapes: list[Shape] = []
    for colour, length in lengths.items():
        shapes += [Rectangle(x, y + 4, length, LINE - 8, colour)] * bool(length)
        x += length
    return [*shapes, Label(value, x + 6, y + LINE / 2, colour="muted")]


def _with_tone_key(figure: ClickableFigure, left: float, style: ChartStyle) -> ClickableFigure:
    entries = [(topic_tone_word(tone), swatch(style.roles[tone])) for tone in BAR_TONES]
    keys, height = legend(entries, left, figure.height + 6, 400, len(BAR_TONES))
    return replace(figure, height=figure.height + 6 + height, shapes=figure.shapes + keys)
