"""Topic names on the map, none over another."""

from collections.abc import Iterable
from itertools import islice
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QFontMetricsF

from leiju.topics.model import CountedTopic

MOST_NAMES = 60  # that are tried; the others appear as the user zooms in
WIDEST = 190  # pixels
GAP = 3
MOST_COVERED = 0.11  # of the map


class PlacedName(NamedTuple):
    topic: int
    text: str
    box: QRectF


def arrange(
    wanted: Iterable[tuple[CountedTopic, NDArray[np.float32]]], area: QRectF, metrics: QFontMetricsF
) -> list[PlacedName]:
    """Each topic's name takes the first of its spots, in pixels, that is in view and still free."""
    names: list[PlacedName] = []
    taken = np.empty((0, 4))  # centres and half sizes
    size = np.array([area.width(), area.height()])
    in_view = ((topic, spots[((spots >= 0) & (spots <= size)).all(axis=1)]) for topic, spots in wanted)
    for topic, spots in islice((each for each in in_view if len(each[1])), MOST_NAMES):
        text = metrics.elidedText(" ".join(topic.name.split()), Qt.TextElideMode.ElideRight, WIDEST)
        half = np.array([metrics.horizontalAdvance(text) + 16, metrics.height() + 6]) / 2
        centres = np.clip(_centres(spots, half[1]), half + GAP, size - half - GAP)
        free = (np.abs(centres[:, None] - taken[:, :2]) >= half + taken[:, 2:] + GAP).any(axis=2).all(axis=1)
        if free.any():
            centre = centres[free.argmax()]
            taken = np.vstack([taken, [*centre, *half]])
            names.append(PlacedName(topic.id, text, QRectF(*(centre - half), *(2 * half))))
            if 4 * taken[:, 2:].prod(axis=1).sum() > MOST_COVERED * size.prod():
                break
    return names


def _centres(spots: NDArray[np.float32], half_height: float) -> NDArray[np.floating]:
    """A name stands above or below a small island, which it would hide, and on a large one."""
    radius = np.quantile(np.linalg.norm(spots - spots[0], axis=1), 0.85)
    beside = spots[0] + np.array([[0, -1], [0, 1]]) * (radius + half_height + 4 * GAP)
    return np.concatenate([beside, spots]) if radius < 7 * half_height else spots
