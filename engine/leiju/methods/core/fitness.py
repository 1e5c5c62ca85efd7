"""Centres become a partition with a fitness; lower is better."""

import numpy as np
from numpy.typing import NDArray

from leiju.base.arrays import NO_TOPIC, Floats, Indices
from leiju.base.jit import inlined, kernel
from leiju.base.language import mark
from leiju.base.simd import LANES, aligned, loaded, safe_lines, store_sum, zero_lanes
from leiju.methods.core.rows import Rows, dot, lengths, square_lengths

FITNESSES = (mark("distance-sum"), "addc", "sse")  # those that the kernels know
SIDE_BY_SIDE = 2 * LANES
ADDC, SSE = FITNESSES.index("addc"), FITNESSES.index("sse")


def distances(rows: Rows, centres: Floats, cosine: bool, chosen: NDArray[np.integer]) -> Floats:
    """From each chosen row to each centre."""
    products, sizes = rows.products(centres, chosen), lengths(centres)
    if cosine:
        return np.maximum(1 - products / np.maximum(sizes, 1e-12), 0)
    return np.sqrt(np.maximum(rows.squares[chosen, None] + sizes**2 - 2 * products, 0))


@kernel
def evaluate(
    rows: Rows, centres: Floats, cosine: bool, measure: int, labels: Indices, fitness: NDArray[np.float64]
) -> None:
    """Set the labels and fitness of some individuals: one, or as many as fit `SIDE_BY_SIDE` centres.

    `measure` is a position in FITNESSES.
    """
    (size, n_rows), k = labels.shape, centres.shape[2]
    together = centres[0] if size == 1 else _side_by_side(centres)
    width = together.shape[1]
    found, apart = np.zeros(width + LANES, np.float32), np.zeros((size, n_rows))
    squares, scales, shifts = np.zeros(width), np.zeros(width), np.zeros(width)
    square_lengths(together, squares)
    for centre in range(width):  # the nearest centre has the least shift - scale * product
        scales[centre] = 1 / max(np.sqrt(squares[centre]), 1e-12) if cosine else 2.0
        shifts[centre] = 1.0 if cosine else 1 + squares[centre]
    pinned, row_squares = rows.pinned, rows.squares  # or each use in the loop would count a reference
    for row in range(n_rows):
        dot(rows, row, together, found)
        for individual in range(size):
            first = individual * k
            nearest, least = first, np.inf
            for centre in range(first, first + k):
                distance = shifts[centre] - scales[centre] * found[centre]
                if distance < least:
                    nearest, least = centre, distance
            if pinned[row] != NO_TOPIC:
                nearest = first + pinned[row]
            if cosine and measure != SSE:
                distance = max(shifts[nearest] - scales[nearest] * found[nearest], 0.0)
            else:
                distance = max(row_squares[row] + squares[nearest] - 2 * found[nearest], 0.0)
                distance = distance if measure == SSE else np.sqrt(distance)
            labels[individual, row], apart[individual, row] = nearest - first, distance
    for individual in range(size):
        fill_empty(rows.pinned, apart[individual], labels[individual], k)
        fitness[individual] = _total(rows.weights, apart[individual], labels[individual], k, measure)


@kernel
def evaluate_minkowski(rows: Rows, centres: Floats, order: float, measure: int, labels: Indices) -> float:
    """Set one individual's labels, and return its fitness, under the distance (Σ |x - c|^order)^(1/order)."""
    k, powers = centres.shape[1], np.abs(centres).astype(np.float64) ** order
    from_origin, apart = powers[: rows.n_terms].sum(axis=0), np.zeros(len(labels))
    found = np.zeros(k + LANES, np.float32)
    squares = np.zeros(k)
    square_lengths(centres, squares)
    for row in range(len(labels)):
        sums = from_origin.copy()  # right for every term that the row lacks
        for at in range(rows.starts[row], rows.starts[row + 1]):
            term = rows.terms[at]
            for cluster in range(k):
                sums[cluster] += (
                    abs(rows.values[at] - centres[term, cluster]) ** order - powers[term, cluster]
                )
        for column in range(rows.dense.shape[1]):
            for cluster in range(k):
                sums[cluster] += (
                    abs(rows.dense[row, column] - centres[rows.n_terms + column, cluster]) ** order
                )
        nearest = labels[row] = sums.argmin() if rows.pinned[row] == NO_TOPIC else rows.pinned[row]
        if measure == SSE:
            dot(rows, row, centres, found)
            apart[row] = max(rows.squares[row] + squares[nearest] - 2 * found[nearest], 0.0)
        else:
            apart[row] = max(sums[nearest], 0.0) ** (1 / order)
    fill_empty(rows.pinned, apart, labels, k)
    return _total(rows.weights, apart, labels, k, measure)


@inlined
def _side_by_side(centres: Floats) -> Floats:
    """All the individuals' centres as one array, so that a row is read once and few lanes are idle."""
    size, n_columns, k = centres.shape
    together, n_safe = aligned(n_columns, size * k), safe_lines(n_columns, k)
    for column in range(n_columns):
        store_sum(together, (column + 1) * together.shape[1] - LANES, zero_lanes(), zero_lanes())
        for individual in range(size):
            if column < n_safe:  # what spills over is overwritten next
                lanes = loaded(centres, (individual * n_columns + column) * k)
                store_sum(together, column * together.shape[1] + individual * k, lanes, zero_lanes())
            else:
                for cluster in range(k):
                    together[column, individual * k + cluster] = centres[individual, column, cluster]
    return together


@kernel
def fill_empty(pinned: Indices, distances: NDArray[np.float64], labels: Indices, k: int) -> None:
    """Give each empty cluster the farthest row that can be spared. That row keeps its distance, so an empty
    cluster scores badly, never as 0."""
    sizes = np.zeros(k)
    for label in labels:
        sizes[label] += 1
    for cluster in range(k):
        if sizes[cluster] > 0:
            continue
        farthest, most = -1, -np.inf
        for row in range(len(labels)):
            if distances[row] > most and sizes[labels[row]] > 1 and pinned[row] == NO_TOPIC:
                farthest, most = row, distances[row]
        if farthest >= 0:
            sizes[labels[farthest]] -= 1
            labels[farthest] = cluster


@inlined
def _total(weights: Floats, distances: NDArray[np.float64], labels: Indices, k: int, measure: int) -> float:
    sums, masses, total = np.zeros(k), np.zeros(k), 0.0
    for row in range(len(labels)):
        sums[labels[row]] += weights[row] * distances[row]
        masses[labels[row]] += weights[row]
    for cluster in range(k):
        total += sums[cluster] / max(k * masses[cluster], 1e-12) if measure == ADDC else sums[cluster]
    return total
