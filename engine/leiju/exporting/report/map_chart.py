"""The map of the documents, as a report shows it."""

import numpy as np

from leiju.base.arrays import Floats
from leiju.base.colours import topic_colours
from leiju.base.language import tr
from leiju.charts.figure import WIDTH, Figure
from leiju.charts.shapes import Label, Scatter, shortened, text_width
from leiju.exporting.breakdown.charts import LINE, NAME_WIDTH
from leiju.exporting.breakdown.sections import Section
from leiju.topics.layout import name_places

MOST_DOTS = 12_000
MAP_HEIGHT, MARGIN = 520, 16


def map_chart(section: Section, row_points: Floats) -> Figure:
    """A name that finds no free place is left out."""
    state = section.scope.state
    documents, points = state.document_points(row_points)
    shown = np.flatnonzero(section.scope.documents[documents] & (state.labels[documents] >= 0))
    shown = np.random.default_rng(0).permutation(shown)[:MOST_DOTS]
    points = points[shown]
    labels = state.labels[documents[shown]]
    colours = topic_colours(state.codebook.themes)
    figure = Figure(tr("Map of the documents: similar ones lie close together."), MAP_HEIGHT)
    if not len(points):
        return figure
    size, low, high = np.array([WIDTH, MAP_HEIGHT]), points.min(axis=0), points.max(axis=0)
    scale = ((size - 2 * MARGIN) / np.maximum(high - low, 1e-6)).min()
    points = size / 2 + (points - (low + high) / 2) * scale * [1, -1]
    radius = float(np.clip(90 / np.sqrt(len(points)), 1.1, 4))
    topics, places = section.topics, name_places(points.astype(np.float32), labels)
    figure.shapes += [Scatter(points[labels == topic.id], radius, colours[topic.id]) for topic in topics]
    taken: list[tuple[float, float, float]] = []
    for topic in topics:
        name = shortened(topic.name, NAME_WIDTH)
        half = text_width(name) / 2 + 4
        for wanted, y in places.get(topic.id, ()):
            x = min(max(wanted, half), WIDTH - half)
            if all(abs(x - x2) > half + half2 or abs(y - y2) > LINE * 0.75 for x2, y2, half2 in taken):
                taken.append((x, y, half))
                figure.shapes.append(Label(name, float(x), float(y), "m", halo=True))
                break
    return figure
