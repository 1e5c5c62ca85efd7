"""Array types, and the few operations on them that several stages need."""

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csc_array, csr_array

Floats = NDArray[np.float32]
Indices = NDArray[np.int32]
Hashes = NDArray[np.uint64]
SparseParts = tuple[NDArray[np.uint32], NDArray[np.uint32], Floats]

NO_TOPIC = -1  # the label of a document that is set aside, and of a row that is not pinned


def unit_rows(matrix: NDArray[np.floating]) -> Floats:
    """Rows scaled to length 1; a row of zeros stays as it is."""
    lengths = np.sqrt(np.einsum("ij,ij->i", matrix, matrix))
    return (matrix / np.maximum(lengths, 1e-12)[:, None]).astype(np.float32, copy=False)


def parts_of(matrix: csr_array | csc_array) -> SparseParts:
    """Starts, positions and values for a kernel. Unsigned, so that Numba tests no index for wrapping."""
    starts, positions = (np.require(each, np.int32, "CW") for each in (matrix.indptr, matrix.indices))
    return starts.view(np.uint32), positions.view(np.uint32), np.require(matrix.data, np.float32, "CW")


def presence(matrix: csr_array) -> csr_array:
    """Ones in the places that `matrix` stores."""
    return csr_array((np.ones(matrix.nnz, np.float32), matrix.indices, matrix.indptr), matrix.shape)


def top(scores: np.ndarray, count: int) -> NDArray[np.intp]:
    """The positions of the `count` highest scores, best first; ties go to the earlier."""
    count = min(count, len(scores))
    least = np.partition(scores, -count)[-count] if count else np.inf
    high = np.flatnonzero(scores >= least)
    return high[np.argsort(-scores[high], kind="stable")[:count]]
