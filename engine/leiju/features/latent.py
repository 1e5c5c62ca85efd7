"""Latent semantic analysis by subspace iteration, and the like reductions of dense rows."""

import numpy as np
from scipy.sparse import csr_array

from leiju.base.arrays import Floats, unit_rows
from leiju.base.simd import empty_rows
from leiju.features.products import multiply

LEAST_DIVISOR = 19  # of a mean


def latent_rows(rows: csr_array, dimensions: int, rounds: int) -> Floats:
    return centre(unit_rows(singular_directions(rows, dimensions, rounds), in_place=True))


def principal_rows(rows: Floats, dimensions: int) -> Floats:
    """Unit rows along at most `dimensions` main directions."""
    if rows.shape[1] <= dimensions:
        return rows
    return unit_rows(rows @ np.linalg.eigh(rows.T @ rows)[1][:, ::-1][:, :dimensions], in_place=True)


def centre(rows: Floats) -> Floats:
    """Makes `rows` unit vectors about their mean, in place."""
    rows -= mean(rows)
    return unit_rows(rows, in_place=True)


def unit_offsets(rows: Floats, origin: Floats) -> Floats:
    """The direction from `origin` to each row. A row of zeros stays as it is."""
    offsets = unit_rows(rows - origin, in_place=True)
    offsets[~rows.any(axis=1)] = 0
    return offsets


def mean(rows: Floats) -> Floats:
    """Drawn towards zero for a few rows, or centring would take away the one subject that they have."""
    return rows.sum(axis=0) / np.float32(max(len(rows) + 1, LEAST_DIVISOR))


def singular_directions(sparse: csr_array, dimensions: int, rounds: int = 2) -> Floats:
    """The rows' coordinates along about the `dimensions` strongest directions, strongest first.

    Directions beyond the rank of the matrix are zero.
    """
    transposed = sparse.T.tocsr()
    basis, by_term, image = (empty_rows(length, dimensions) for length in (*sparse.shape, sparse.shape[0]))
    np.random.default_rng(0).standard_normal(dtype=np.float32, out=basis)
    for _ in range(rounds):
        multiply(sparse, multiply(transposed, basis, by_term), image)
        np.matmul(image, _inverse_root(image.T @ image), out=basis)
    multiply(sparse, multiply(transposed, basis, by_term), image)
    return np.matmul(image, _inverse_root(basis.T @ image), out=basis)


def _inverse_root(gram: Floats) -> Floats:
    """Eigenvectors over the roots of their eigenvalues, largest first; those lost in rounding become zero."""
    values, vectors = np.linalg.eigh(gram.astype(np.float64))
    real = values > max(values[-1] * 1e-6, 1e-20)
    return (vectors * np.where(real, 1 / np.sqrt(np.abs(values) + 1e-30), 0))[:, ::-1].astype(np.float32)
