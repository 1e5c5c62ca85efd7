"""Sparse rows: scaled to length 1, and multiplied by a dense matrix on every core."""

import numpy as np
from scipy.sparse import csr_array

from leiju.base.arrays import Floats, SparseParts, for_kernel, parts_of
from leiju.base.jit import kernel
from leiju.base.threads import parallel_map, spans

ROWS_A_STEP = 2048


def multiply(sparse: csr_array, dense: Floats, out: Floats | None = None) -> Floats:
    parts, dense = parts_of(sparse), for_kernel(dense, np.float32)
    product = np.empty((sparse.shape[0], dense.shape[1]), np.float32) if out is None else out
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
    for row in range(len(product)):
        total, entry, end = (
            product[row],
            np.intp(starts[first_row + row]),
            np.intp(starts[first_row + row + 1]),
        )
        for column in range(len(total)):
            total[column] = 0
        while entry + 4 <= end:  # four rows at once hide the wait for memory
            a, b, c, d = values[entry], values[entry + 1], values[entry + 2], values[entry + 3]
            i, j, k, m = columns[entry], columns[entry + 1], columns[entry + 2], columns[entry + 3]
            for column in range(len(total)):
                total[column] += (
                    a * dense[i, column] + b * dense[j, column] + c * dense[k, column] + d * dense[m, column]
                )
            entry += 4
        for rest in range(entry, end):
            a, i = values[rest], columns[rest]
            for column in range(len(total)):
                total[column] += a * dense[i, column]
