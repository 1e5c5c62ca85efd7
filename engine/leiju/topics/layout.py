"""Where each row stands on the map. Topics play no part, so the map can show that they are wrong.

Beyond `SAMPLE` rows, the rest join their neighbours in a sample.
"""

from math import ceil

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from leiju.base.arrays import Floats, Indices
from leiju.base.language import mark
from leiju.base.progress import Progress
from leiju.base.threads import single_blas_thread, spans
from leiju.features.latent import singular_directions
from leiju.features.model import Features
from leiju.features.neighbours import Vectors, links, nearest
from leiju.topics.layout_forces import settle

SAMPLE = 12_000
NEIGHBOURS = 15
REGIONS = 24  # a row that is to be placed is compared with those of its own region only
MOST_ANCHORS = 1_500  # and with no more than this many
NAME_PLACES = 24


@single_blas_thread()
def lay_out(features: Features, progress: Progress) -> Floats:
    """Rows x 2: a t-SNE picture, in which like texts are close. Long distances mean little."""
    progress.begin(mark("Drawing the map"))
    sample = np.sort(np.random.default_rng(0).permutation(features.n_rows)[:SAMPLE])
    vectors = _vectors(features)[sample]
    points = np.full((features.n_rows, 2), np.nan, np.float32)
    points[sample] = settle(_start(vectors), _pulls(vectors, progress), progress)
    return _fill(points, features, progress)


@single_blas_thread()
def place(features: Features, points: Floats, progress: Progress) -> Floats:
    """`points`, unchanged, followed by those of the rows that `features` has gained since."""
    unplaced = np.full((features.n_rows - len(points), 2), np.nan, np.float32)
    return _fill(np.concatenate([points, unplaced]), features, progress)


def name_places(points: Floats, labels: Indices) -> dict[int, Floats]:
    """For each topic, some of its points where its name could stand, the most central first."""
    places = {}
    for topic, members in _groups(labels).items():
        some = points[members[: 8 * NAME_PLACES]]
        remoteness = np.sqrt(np.linalg.norm(some[:, None] - some, axis=2)).sum(axis=1)
        places[topic] = some[np.argsort(remoteness, kind="stable")[:: ceil(len(some) / NAME_PLACES)]]
    return places


def _vectors(features: Features) -> Vectors:
    return features.sparse if features.dense is None else features.dense


def _groups(labels: Indices) -> dict[int, NDArray[np.intp]]:
    """The positions that hold each label, shuffled, so that the first few are a fair sample."""
    order = np.random.default_rng(0).permutation(len(labels))
    order = order[np.argsort(labels[order], kind="stable")]
    topics, starts = np.unique(labels[order], return_index=True)
    return dict(zip(topics.tolist(), np.split(order, starts)[1:], strict=True))


def _pulls(vectors: Vectors, progress: Progress) -> csr_array:
    """Symmetric weights between neighbours. They fall with rank, so no bandwidth is searched for."""
    n_rows = vectors.shape[0]
    neighbours, similarities = nearest(vectors, min(NEIGHBOURS, (n_rows + 2) // 3), progress)
    weights = (similarities > 0) / (3 + np.arange(neighbours.shape[1]))
    weights /= np.maximum(weights.sum(axis=1, keepdims=True), 1e-9)
    pulls = links(neighbours, weights.astype(np.float32), n_rows)
    return (pulls + pulls.T) / 2


def _start(vectors: Vectors) -> Floats:
    """The two main directions, which give the picture its broad shape."""
    dense = vectors if isinstance(vectors, np.ndarray) else singular_directions(vectors, 3)
    dense = np.pad(dense - dense.mean(axis=0), ((0, 0), (0, 1)))  # there may be only one direction
    spots = dense @ np.linalg.eigh(dense.T @ dense)[1][:, [-1, -2]]
    noise = np.random.default_rng(0).normal(0, 0.01, spots.shape)  # or equal rows would never part
    return (spots / max(spots.std(), 1e-6) + noise).astype(np.float32)


def _fill(points: Floats, features: Features, progress: Progress) -> Floats:
    """Puts each row whose point is NaN beside the placed row that it is most like."""
    vectors, placed = _vectors(features), ~np.isnan(points[:, 0])
    if placed.all():
        return points
    random = np.random.default_rng(0)
    everywhere = random.permutation(np.flatnonzero(placed))
    progress.begin(mark("Drawing the map"), int((~placed).sum()))
    n_regions = min(REGIONS, ceil(len(everywhere) / MOST_ANCHORS) ** 2)
    regions = nearest(vectors, 1, progress, among=vectors[everywhere[:n_regions]])[0][:, 0]
    for rows in _groups(regions).values():
        anchors = (rows[placed[rows]] if placed[rows].any() else everywhere)[:MOST_ANCHORS]
        waiting, spots = rows[~placed[rows]], points[anchors]
        if not len(waiting):
            continue
        # Rows spread as far as an anchor's third neighbour, which fills the gaps and keeps the outline.
        gaps = np.sort(np.linalg.norm(spots[:, None] - spots, axis=2))[:, min(3, len(spots) - 1)]
        reach = np.clip(gaps, 0.1, max(0.1, 2 * np.median(gaps)))
        for span in spans(len(waiting), 20_000):
            likest = nearest(vectors[waiting[span]], 1, progress, among=vectors[anchors])[0][:, 0]
            scatter = reach[likest, None] * random.normal(0, 0.6, (len(likest), 2))
            points[waiting[span]] = spots[likest] + scatter
            progress.advance(len(likest))
    return points
