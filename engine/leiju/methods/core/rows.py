"""How kernels reach a problem's rows. Centres are always a C-ordered float32 array, columns x k."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from leiju.base.arrays import NO_TOPIC, Floats, Indices, count_labels, for_kernel, parts_of
from leiju.base.jit import inlined, kernel
from leiju.base.simd import LANES, add_scaled, loaded, safe_lines, store_sum, zero_lanes
from leiju.base.threads import parallel_map, spans
from leiju.methods.method import Problem

BLOCK_WORK = 6_000_000  # multiplications that are worth handing to a thread


class Rows(NamedTuple):
    """A problem as plain arrays of fixed types, so that a kernel compiles once. A missing block is empty."""

    starts: NDArray[np.uint32]  # unsigned, or Numba would test each index for a wrap-around
    terms: NDArray[np.uint32]  # rising within a row
    values: Floats
    n_terms: int
    dense: Floats
    weights: Floats
    pinned: Indices
    squares: Floats  # each row's squared length, which is taken as 1 among unit rows
    unit: bool

    @classmethod
    def of(cls, problem: Problem) -> "Rows":
        n_rows = len(problem)
        sparse = csr_array((n_rows, 0)) if problem.sparse is None else problem.sparse
        sparse = sparse if sparse.has_sorted_indices else sparse.sorted_indices()
        dense = np.empty((n_rows, 0)) if problem.dense is None else problem.dense
        pinned = np.full(n_rows, NO_TOPIC) if problem.pinned is None else problem.pinned
        unit = problem.scale is None
        squares = np.ones(n_rows) if unit else sparse.power(2).sum(axis=1) + (dense**2).sum(axis=1)
        return cls(
            *parts_of(sparse),
            int(sparse.shape[1]),
            for_kernel(dense, np.float32),
            for_kernel(problem.weights, np.float32),
            for_kernel(pinned, np.int32),
            for_kernel(squares, np.float32),
            unit,
        )

    @property
    def n_rows(self) -> int:
        return len(self.weights)

    @property
    def n_columns(self) -> int:
        return self.n_terms + self.dense.shape[1]

    def as_centres(self, chosen: NDArray[np.integer]) -> Floats:
        return self.add_up(chosen, np.arange(len(chosen)), np.ones(len(chosen), np.float32), len(chosen))

    def sums(self, labels: NDArray[np.integer], k: int) -> Floats:
        """The weighted sum of each cluster's rows. A row labelled NO_TOPIC counts nowhere."""
        return self.add_up(np.arange(self.n_rows), labels, self.weights, k)

    def masses(self, labels: NDArray[np.integer], k: int) -> NDArray[np.float64]:
        return count_labels(labels, k, self.weights).astype(np.float64)

    def means(self, labels: NDArray[np.integer], k: int) -> Floats:
        shares = self.weights / np.maximum(self.masses(labels, k), 1e-12)[labels]
        return self.add_up(np.arange(self.n_rows), labels, shares.astype(np.float32), k)

    def products(self, centres: Floats, chosen: NDArray[np.integer] | None = None) -> Floats:
        """The dot product of each row, or of each chosen one, with each centre."""
        picked = for_kernel(np.arange(self.n_rows) if chosen is None else chosen, np.int32)
        centres = for_kernel(centres, np.float32)
        if len(centres) != self.n_columns:
            raise ValueError(f"The centres have {len(centres)} columns, and the rows {self.n_columns}")
        found = np.empty((len(picked), centres.shape[1]), np.float32)
        row_work = (len(self.values) + self.dense.size) // self.n_rows * centres.shape[1]
        blocks = spans(len(picked), 1 + BLOCK_WORK // (1 + row_work))
        parallel_map(lambda span: _multiply(self, picked[span], centres, found[span]), blocks)
        return found

    def add_up(
        self, chosen: NDArray[np.integer], labels: NDArray[np.integer], scales: Floats, k: int
    ) -> Floats:
        """Add each chosen row, times its scale, to the centre that its label names."""
        centres = np.zeros((self.n_columns, k), np.float32)
        _add_rows(self, chosen.astype(np.int32), labels.astype(np.int32), scales, centres)
        return centres


@inlined
def dot(rows: Rows, row: int, centres: Floats, found: Floats) -> None:
    """Set `found[:k]` to the row's product with each centre. `found` has room for k + LANES."""
    k, n_dense, one = centres.shape[1], rows.dense.shape[1], np.uintp(1)
    start, stop = np.intp(rows.starts[row]), np.intp(rows.starts[row + 1])
    # A load of LANES floats runs on into the next columns, so the last columns are left to plain loops.
    n_safe, safe_stop = safe_lines(len(centres), k), stop
    while safe_stop > start and rows.terms[safe_stop - 1] >= n_safe:
        safe_stop -= 1
    sparse_pairs, dense_pairs = (safe_stop - start) >> 1, max(n_safe - rows.n_terms, 0) >> 1
    for first in range(0, k, LANES):
        even, odd = zero_lanes(), zero_lanes()  # two sums, so that one need not wait for the other
        for pair in range(sparse_pairs):
            at = np.uintp(start + 2 * pair)
            even = add_scaled(even, rows.values[at], centres, rows.terms[at] * k + first)
            odd = add_scaled(odd, rows.values[at + one], centres, rows.terms[at + one] * k + first)
        for pair in range(dense_pairs):
            at, offset = np.uintp(2 * pair), (rows.n_terms + 2 * pair) * k + first
            even = add_scaled(even, rows.dense[row, at], centres, offset)
            odd = add_scaled(odd, rows.dense[row, at + one], centres, offset + k)
        store_sum(found, first, even, odd)
    for entry in range(start + 2 * sparse_pairs, stop):
        for cluster in range(k):
            found[cluster] += rows.values[entry] * centres[rows.terms[entry], cluster]
    for column in range(2 * dense_pairs, n_dense):
        for cluster in range(k):
            found[cluster] += rows.dense[row, column] * centres[rows.n_terms + column, cluster]


@inlined
def square_length(rows: Rows, row: int) -> float:
    total = np.float32(0)
    for at in range(rows.starts[row], rows.starts[row + 1]):
        total += rows.values[at] * rows.values[at]
    for column in range(rows.dense.shape[1]):
        total += rows.dense[row, column] * rows.dense[row, column]
    return float(total)


@inlined
def add(rows: Rows, row: int, scale: float, centres: Floats, cluster: int) -> None:
    """Add `scale` times the row to one centre."""
    for at in range(rows.starts[row], rows.starts[row + 1]):
        centres[rows.terms[at], cluster] += scale * rows.values[at]
    for column in range(rows.dense.shape[1]):
        centres[np.uintp(rows.n_terms + column), cluster] += scale * rows.dense[row, column]


@inlined
def add_to_each(rows: Rows, row: int, scales: Floats, centres: Floats, first: int, last: int) -> None:
    """Add the row to the centres from `first` to `last`, each by its scale. The centres fill whole LANES."""
    for lane in range(first - first % LANES, last + 1, LANES):
        for at in range(rows.starts[row], rows.starts[row + 1]):
            _add_lanes(rows.values[at], scales, lane, centres, rows.terms[at])
        for column in range(rows.dense.shape[1]):
            _add_lanes(rows.dense[row, column], scales, lane, centres, rows.n_terms + column)


@inlined
def _add_lanes(value: float, scales: Floats, lane: int, centres: Floats, column: int) -> None:
    offset = column * centres.shape[1] + lane
    store_sum(centres, offset, loaded(centres, offset), add_scaled(zero_lanes(), value, scales, lane))


def lengths(centres: Floats) -> Floats:
    squares = np.empty(centres.shape[1])
    square_lengths(centres, squares)
    return np.sqrt(squares).astype(np.float32)


@kernel
def square_lengths(centres: Floats, squares: NDArray[np.float64]) -> None:
    """Set `squares` to each centre's squared length."""
    k, flat = centres.shape[1], centres.reshape(centres.size)
    partial = np.zeros(32 * k, np.float32)  # many columns at a time make a loop long enough to vectorise
    for start in range(0, len(flat), len(partial)):
        piece = flat[start : start + len(partial)]
        for at in range(len(piece)):
            partial[at] += piece[at] * piece[at]
    for cluster in range(k):
        squares[cluster] = 0
        for at in range(cluster, len(partial), k):
            squares[cluster] += partial[at]


@kernel
def _multiply(rows: Rows, chosen: Indices, centres: Floats, products: Floats) -> None:
    found = np.zeros(centres.shape[1] + LANES, np.float32)
    for at in range(len(chosen)):
        dot(rows, chosen[at], centres, found)
        for cluster in range(centres.shape[1]):
            products[at, cluster] = found[cluster]


@kernel
def _add_rows(rows: Rows, chosen: Indices, labels: Indices, scales: Floats, centres: Floats) -> None:
    for at in range(len(chosen)):
        if labels[at] != NO_TOPIC:
            add(rows, chosen[at], scales[at], centres, labels[at])
