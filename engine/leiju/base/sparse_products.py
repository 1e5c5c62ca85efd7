"""The product of two sparse matrices, where the second has few entries a row."""

import numpy as np
from scipy.sparse import csr_array

from leiju.base.arrays import Floats, Indices, SparseParts, parts_of
from leiju.base.jit import kernel


def mapped(rows: csr_array, mapping: csr_array) -> csr_array:
    """`rows @ mapping` for values of 0 or more, in one pass where SciPy takes two. Indices are unsorted."""
    room = int(np.diff(mapping.indptr).take(rows.indices).sum())
    starts, columns = np.zeros(rows.shape[0] + 1, np.int32), np.empty(room + 1, np.int32)
    values, sums = np.empty(room, np.float32), np.zeros(mapping.shape[1], np.float32)
    _map(parts_of(rows), parts_of(mapping), sums, starts, columns, values)
    parts = values[: starts[-1]], columns[: starts[-1]], starts
    return csr_array(parts, (rows.shape[0], mapping.shape[1]))


@kernel
def _map(
    rows: SparseParts, mapping: SparseParts, sums: Floats, starts: Indices, columns: Indices, values: Floats
) -> None:
    row_starts, sources, amounts = rows
    target_starts, targets, factors = mapping
    end = np.uintp(0)
    for row in range(len(starts) - 1):
        for entry in range(row_starts[row], row_starts[row + 1]):
            for link in range(target_starts[sources[entry]], target_starts[sources[entry] + 1]):
                target, amount = targets[link], amounts[entry] * factors[link]
                columns[end] = target
                end += np.uintp((sums[target] == 0) & (amount > 0))
                sums[target] += amount
        for place in range(np.uintp(starts[row]), end):
            values[place], sums[columns[place]] = sums[columns[place]], 0
        starts[row + 1] = end
