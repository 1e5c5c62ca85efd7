"""First centres."""

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

from engine.base.arrays import Floats
from engine.methods.rows import Rows

CANDIDATES = 8  # tried for each spread centre


def first_centres(rows: Rows, k: int, start: str, random: Generator) -> Floats:
    """One individual. A cluster with pinned rows starts at their mean."""
    if start == "uniform":
        low, high = _column_ranges(rows)
        centres = low[:, None] + (high - low)[:, None] * random.random((rows.n_columns, k), np.float32)
    elif start == "spread":
        centres = rows.as_centres(_spread_rows(rows, k, random))
    else:
        centres = rows.as_centres(draw_rows(rows, k, random))
    return with_pins(rows, centres)


def with_pins(rows: Rows, centres: Floats) -> Floats:
    """`centres`, with the mean of each cluster's pinned rows in place of the centre most like it."""
    k = centres.shape[1]
    pinned_clusters = np.flatnonzero(rows.masses(rows.pinned, k))
    if len(pinned_clusters) == 0:
        return centres
    placed, spare = rows.means(rows.pinned, k), list(range(k))
    for cluster in pinned_clusters:
        spare.pop(np.einsum("c,ck->k", placed[:, cluster], centres)[spare].argmax())
    placed[:, np.setdiff1d(np.arange(k), pinned_clusters)] = centres[:, spare]
    return placed


def draw_rows(rows: Rows, count: int, random: Generator) -> NDArray[np.integer]:
    """Distinct rows, or all of them if there are too few; a heavier row is likelier."""
    return np.argsort(random.exponential(size=rows.n_rows) / rows.weights)[:count]


def _spread_rows(rows: Rows, k: int, random: Generator) -> NDArray[np.integer]:
    """Greedy k-means++ on a sample: of some rows far from the centres so far, take the one that helps most."""
    sample = draw_rows(rows, 500 + 5 * k, random)
    weights = rows.weights[sample].astype(np.float64)
    chosen, distances = [], np.full(len(sample), 2.0)
    for _ in range(k):
        odds = np.cumsum(weights * distances + 1e-12)
        candidates = sample[np.searchsorted(odds, random.random(CANDIDATES if chosen else 1) * odds[-1])]
        after = np.clip(1 - rows.products(rows.as_centres(candidates), sample), 0, distances[:, None])
        best = np.einsum("r,rc->c", weights, after).argmin()
        chosen.append(candidates[best])
        distances = after[:, best]
    return np.array(chosen)


def _column_ranges(rows: Rows) -> tuple[Floats, Floats]:
    low, high = np.zeros((2, rows.n_terms), np.float32)
    np.minimum.at(low, rows.terms, rows.values)
    np.maximum.at(high, rows.terms, rows.values)
    return np.append(low, rows.dense.min(axis=0)), np.append(high, rows.dense.max(axis=0))
