"""Topic names on the map, none over another."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QFontMetricsF

MOST_NAMES = 60  # that are tried; the others appear as the user zooms in
WIDEST = 190  # pixels
GAP = 3


class Name(NamedTuple):
    topic: int
    text: str
    box: QRectF


def arrange(
    wanted: Iterable[tuple[int, str, NDArray[np.float32]]], area: QRectF, metrics: QFontMetricsF
) -> list[Name]:
    """Each topic's name takes the first of its spots, in pixels, that is in view and still free."""
    names: list[Name] = []
    taken = np.empty((0, 4))  # centres and half sizes
    size = np.array([area.width(), area.height()])
    in_view = (
        (topic, text, spots[((spots >= 0) & (spots <= size)).all(axis=1)]) for topic, text, spots in wanted
    )
    for _, (topic, text, spots) in zip(
        range(MOST_NAMES), (each for each in in_view if len(each[2])), strict=False
    ):
        text = metrics.elidedText(" ".join(text.split()), Qt.TextElideMode.ElideRight, WIDEST)
        half = np.array([metrics.horizontalAdvance(text) + 16, metrics.height() + 6]) / 2
        centres = np.clip(
            np.concatenate([spots, spots[:1] + half * [[0, -2], [0, 2]]]), half + GAP, size - half - GAP
        )
        free = (np.abs(centres[:, None] - taken[:, :2]) >= half + taken[:, 2:] + GAP).any(axis=2).all(axis=1)
        if free.any():
            centre = centres[free.argmax()]
            taken = np.vstack([taken, [*centre, *half]])
            names.append(Name(topic, text, QRectF(*(centre - half), *(2 * half))))
    return names
