"""Array types, and the few operations on them that several stages need."""

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float32]
Indices = NDArray[np.int32]

NO_TOPIC = -1  # the label of a document that is set aside, and of a row that is not pinned


def unit_rows(matrix: NDArray[np.floating]) -> Floats:
    """Rows scaled to length 1; a row of zeros stays as it is."""
    lengths = np.sqrt(np.einsum("ij,ij->i", matrix, matrix))
    return (matrix / np.maximum(lengths, 1e-12)[:, None]).astype(np.float32, copy=False)
