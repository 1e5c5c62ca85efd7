"""The Hungarian method. Importing SciPy's would add a tenth to the time of a whole short run."""

import numpy as np
from scipy.sparse import csr_array


def best_matching(counts: csr_array) -> dict[int, int]:
    """Rows paired with different columns so that their cells, whole numbers, have the largest sum."""
    n_rows, n_columns = counts.shape
    if n_rows > n_columns:
        return {row: column for column, row in best_matching(csr_array(counts.T)).items()}
    row_prices, column_prices = np.zeros(n_rows), np.zeros(n_columns)
    row_of, column_of = np.full(n_columns, -1), np.full(n_rows, -1)
    for start in range(n_rows):
        # The shortest path from the new row, through matched pairs, to a free column.
        shortest, came_from = np.full(n_columns, np.inf), np.zeros(n_columns, int)
        reached, row, length = np.zeros(n_columns, bool), start, 0.0
        while row >= 0:
            through_row = length - row_prices[row] - column_prices
            cells = slice(counts.indptr[row], counts.indptr[row + 1])
            through_row[counts.indices[cells]] -= counts.data[cells]
            shorter = ~reached & (through_row < shortest)
            shortest[shorter], came_from[shorter] = through_row[shorter], row
            costs = shortest + (row_of >= 0) / 2  # a free column wins a tie
            column = np.argmin(np.where(reached, np.inf, costs))
            reached[column], length, row = True, shortest[column], row_of[column]
        passed = reached & (row_of >= 0)
        row_prices[start] += length
        row_prices[row_of[passed]] += length - shortest[passed]
        column_prices[passed] -= length - shortest[passed]
        while column >= 0:
            row_of[column] = row = came_from[column]
            column_of[row], column = column, column_of[row]
    return dict(enumerate(column_of.tolist()))
