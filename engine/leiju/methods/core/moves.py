"""Hartigan's method: move one row whenever that improves the partition, and update the cluster sums at once.

K-means counts a row in its own centre, which holds it in place. A move weighs the row against the cluster
without it.
"""

from collections.abc import Callable
from math import ceil
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from leiju.base.arrays import NO_TOPIC, Floats, Indices
from leiju.base.jit import inlined, kernel
from leiju.base.progress import Progress
from leiju.base.simd import LANES
from leiju.base.threads import spans
from leiju.methods.core.rows import Rows, add, dot, square_length, square_lengths
from leiju.methods.method import Problem

BLOCK = 4096  # rows between two chances to cancel
MOST_PASSES = 30
SETTLED_SHARE = 1e-3  # of the rows: a full pass that moves no more than this is the last
DOUBTFUL_SHARE = 0.15  # of the rows: those nearest to moving are visited again between full passes
DOUBTFUL_VISITS = 10
LEAST_GAIN = 1e-6  # more than rounding gives, so that no row goes back and forth


class Clusters(NamedTuple):
    labels: Indices
    sums: Floats
    squares: NDArray[np.float64]  # the squared length of each sum
    masses: NDArray[np.float64]
    margins: Floats  # how much better each row was in its cluster than in the next best, when last visited
    cosine: bool  # whether to raise cohesion, or else to lower the sum of squared Euclidean distances


def polish(problem: Problem, row_labels: Indices, seed: int, progress: Progress) -> Indices:
    """The labels after moves that raise cohesion. `seed` decides the order in which rows are visited."""
    labels = row_labels.astype(np.int32)
    order = np.random.default_rng(seed).permutation(len(labels)).astype(np.int32)
    for span in spans(len(order), 16 * BLOCK):
        order[span].sort()  # memory is read faster forwards
    improve(Rows.of(problem), labels, int(labels.max()) + 1, order=order, check=progress.check)
    return labels


def improve(
    rows: Rows,
    labels: Indices,
    k: int,
    cosine: bool = True,
    most_passes: int = MOST_PASSES,
    order: Indices | None = None,
    check: Callable[[], None] = lambda: None,
) -> tuple[Floats, int]:
    """Change `labels` in place. Returns the clusters' means, and the work done in passes over the rows."""
    order = np.arange(rows.n_rows, dtype=np.int32) if order is None else order
    order = order[(rows.pinned[order] == NO_TOPIC) & (labels[order] != NO_TOPIC)]
    margins = np.zeros(rows.n_rows, np.float32)
    clusters = Clusters(labels, rows.sums(labels, k), np.empty(k), rows.masses(labels, k), margins, cosine)
    square_lengths(clusters.sums, clusters.squares)
    visits = 0

    def visit(chosen: Indices) -> bool:
        """Whether enough of the chosen rows moved to go on."""
        nonlocal visits
        if visits + len(chosen) > most_passes * rows.n_rows:
            return False
        visits += len(chosen)
        moved = 0
        for span in spans(len(chosen), BLOCK):
            check()
            moved += _move_rows(rows, chosen[span], clusters)
        return moved > SETTLED_SHARE * len(chosen)

    while visit(order):
        n_doubtful = int(DOUBTFUL_SHARE * len(order))
        doubtful = order[margins[order] <= np.partition(margins[order], n_doubtful)[n_doubtful]]
        for _ in range(DOUBTFUL_VISITS):
            if not visit(doubtful):
                break
    means = np.divide(clusters.sums, np.maximum(clusters.masses, 1e-12), dtype=np.float32)
    return means, ceil(visits / rows.n_rows)


@inlined
def _worth(square: float, mass: float, cosine: bool) -> float:
    """A cluster's part in what moves raise. The squared distances sum to the total mass less these."""
    return np.sqrt(max(square, 0.0)) if cosine else square / max(mass, 1e-12)


@kernel
def _move_rows(rows: Rows, chosen: Indices, clusters: Clusters) -> int:
    labels, sums, squares, masses, margins, cosine = clusters
    k, moved = len(squares), 0
    found, worths, gains = np.zeros(k + LANES, np.float32), np.zeros(k), np.zeros(k)
    for cluster in range(k):
        worths[cluster] = _worth(squares[cluster], masses[cluster], cosine)
    for row in chosen:
        own, weight = labels[row], np.float64(rows.weights[row])
        dot(rows, row, sums, found)
        itself = weight * square_length(rows, row)
        for cluster in range(k):
            square = squares[cluster] + weight * (itself + 2 * found[cluster])
            gains[cluster] = _worth(square, masses[cluster] + weight, cosine) - worths[cluster]
        best, best_gain = own, -1e30
        for cluster in range(k):
            if cluster != own and gains[cluster] > best_gain:
                best, best_gain = cluster, gains[cluster]
        square = squares[own] + weight * (itself - 2 * found[own])
        worth = _worth(square, masses[own] - weight, cosine)
        margin = (worths[own] - worth - best_gain) / weight
        margins[row] = abs(margin)
        if margin < -LEAST_GAIN and masses[own] - weight > 1e-6:
            add(rows, row, -rows.weights[row], sums, own)
            add(rows, row, rows.weights[row], sums, best)
            squares[own], worths[own] = square, worth
            squares[best] += weight * (itself + 2 * found[best])
            worths[best] += best_gain
            masses[own] -= weight
            masses[best] += weight
            labels[row] = best
            moved += 1
    return moved
