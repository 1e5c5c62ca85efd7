"""Centres become a partition with a fitness; lower is better."""

import numpy as np
from numpy.typing import NDArray

from engine.base.arrays import NO_TOPIC, Floats, Indices
from engine.base.jit import inlined, kernel
from engine.methods.lanes import LANES
from engine.methods.rows import Rows, dot, lengths, square_lengths

FITNESSES = ("distance-sum", "addc", "sse")
ADDC, SSE = FITNESSES.index("addc"), FITNESSES.index("sse")


def distances(rows: Rows, centres: Floats, cosine: bool, chosen: NDArray[np.integer]) -> Floats:
    """From each chosen row to each centre."""
    products, sizes = rows.products(centres, chosen), lengths(centres)
    if cosine:
        return np.maximum(1 - products / np.maximum(sizes, 1e-12), 0)
    return np.sqrt(np.maximum(1 + sizes**2 - 2 * products, 0))


@kernel
def evaluate(
    rows: Rows, centres: Floats, cosine: bool, measure: int, labels: Indices, fitness: NDArray[np.float64]
) -> None:
    """Set the labels and fitness of several individuals. `measure` is a position in FITNESSES."""
    n_rows, k = labels.shape[1], centres.shape[2]
    found, distances = np.zeros(k + LANES, np.float32), np.zeros(n_rows)
    squares, scales, shifts = np.zeros(k), np.zeros(k), np.zeros(k)
    for individual in range(len(centres)):
        own_centres, own_labels = centres[individual], labels[individual]
        square_lengths(own_centres, squares)
        for cluster in range(k):  # the cosine distance, or the squared Euclidean, is shift - scale * product
            scales[cluster] = 1 / max(np.sqrt(squares[cluster]), 1e-12) if cosine else 2.0
            shifts[cluster] = 1.0 if cosine else 1 + squares[cluster]
        for row in range(n_rows):
            dot(rows, row, own_centres, found)
            nearest, least = 0, np.inf
            for cluster in range(k):
                distance = shifts[cluster] - scales[cluster] * found[cluster]
                if distance < least:
                    nearest, least = cluster, distance
            if rows.pinned[row] != NO_TOPIC:
                nearest = rows.pinned[row]
            if measure == SSE:
                distance = max(1 + squares[nearest] - 2 * found[nearest], 0.0)
            else:
                distance = max(shifts[nearest] - scales[nearest] * found[nearest], 0.0)
                distance = distance if cosine else np.sqrt(distance)
            own_labels[row], distances[row] = nearest, distance
        fill_empty(rows.pinned, distances, own_labels, k)
        fitness[individual] = _total(rows.weights, distances, own_labels, k, measure)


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
