"""Sparse rows: scaled to length 1, and multiplied by a dense matrix on every core."""

import numpy as np
from scipy.sparse import csr_array

from leiju.base.arrays import Floats, SparseParts, for_kernel, parts_of
from leiju.base.jit import kernel
from leiju.base.simd import LANES, add_scaled, empty_rows, store_sum, zero_lanes
from leiju.base.threads import parallel_map, spans

ROWS_A_STEP = 2048


def multiply(sparse: csr_array, dense: Floats, out: Floats | None = None) -> Floats:
    parts, dense = parts_of(sparse), for_kernel(dense, np.float32)
    product = empty_rows(sparse.shape[0], dense.shape[1]) if out is None else out
    parallel_map(
        lambda span: _multiply(parts, span.start, dense, product[span]), spans(len(product), ROWS_A_STEP)
    )
    return product


def to_unit_length(rows: csr_array) -> csr_array:
    """Scales the rows in place."""
    sizes = np.diff(rows.indptr)
    lengths = np.sqrt(np.add.reduceat(rows.data**2, rows.indptr[:-1][sizes > 0])) if rows.nnz else np.empty(0)
    rows.data /= np.repeat(lengths, sizes[sizes > 0])
    return rows


@kernel
def _multiply(sparse: SparseParts, first_row: int, dense: Floats, product: Floats) -> None:
    starts, columns, values = sparse
    width, zero = dense.shape[1], zero_lanes()
    for row in range(len(product)):
        start, end = starts[first_row + row], starts[first_row + row + 1]
        for i in range(0, width if width >= LANES else 0, 4 * LANES):
            # Four sums stay in registers. Those that would pass the line's end overlap the one before.
            last = width - LANES
            i, j, k, m = (
                min(i, last),
                min(i + LANES, last),
                min(i + 2 * LANES, last),
                min(i + 3 * LANES, last),
            )
            a, b, c, d = zero, zero, zero, zero
            for entry in range(start, end):
                value, line = values[entry], columns[entry] * width
                a, b = add_scaled(a, value, dense, line + i), add_scaled(b, value, dense, line + j)
                c, d = add_scaled(c, value, dense, line + k), add_scaled(d, value, dense, line + m)
            for column, total in (i, a), (j, b), (k, c), (m, d):
                store_sum(product, row * width + column, total, zero)
        for column in range(width if width < LANES else 0):
            narrow = np.float32(0)
            for entry in range(start, end):
                narrow += values[entry] * dense[columns[entry], column]
            product[row, column] = narrow
