"""Array types, and the few operations on them that several stages need."""

from collections.abc import Mapping, Sequence
from itertools import repeat

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.sparse import csc_array, csr_array

from leiju.base.threads import parallel_map, spans

Floats = NDArray[np.float32]
Indices = NDArray[np.int32]
Hashes = NDArray[np.uint64]
SparseParts = tuple[NDArray[np.uint32], NDArray[np.uint32], Floats]

NO_TOPIC = -1  # the label of a document that is set aside, and of a row that is not pinned
ROWS_A_STEP = 4096


def unit_rows(matrix: NDArray[np.floating], in_place: bool = False) -> Floats:
    """Rows scaled to length 1; a row of zeros stays as it is. Fresh memory costs more than the scaling."""
    unit = np.asarray(matrix, np.float32) if in_place else np.empty_like(matrix, np.float32)

    def scale(span: slice) -> None:
        lengths = np.sqrt(np.einsum("ij,ij->i", matrix[span], matrix[span]))
        np.divide(matrix[span], np.maximum(lengths, 1e-12)[:, None], out=unit[span])

    parallel_map(scale, spans(len(matrix), ROWS_A_STEP))
    return unit


def for_kernel(array: np.ndarray, kind: type) -> np.ndarray:
    """Contiguous and writable, copied only if need be: any other layout would compile a kernel again."""
    return np.require(array, kind, ["C", "W"])


def parts_of(matrix: csr_array | csc_array) -> SparseParts:
    """Starts, positions and values for a kernel. Unsigned, so that Numba tests no index for wrapping."""
    starts, positions = (for_kernel(each, np.int32) for each in (matrix.indptr, matrix.indices))
    return starts.view(np.uint32), positions.view(np.uint32), for_kernel(matrix.data, np.float32)


def presence(matrix: csr_array) -> csr_array:
    """Ones in the places that `matrix` stores."""
    return csr_array((np.ones(matrix.nnz, np.float32), matrix.indices, matrix.indptr), matrix.shape)


def top(scores: np.ndarray, count: int) -> NDArray[np.intp]:
    """The positions of the `count` highest scores, best first; ties go to the earlier."""
    count = min(count, len(scores))
    least = np.partition(scores, -count)[-count] if count else np.inf
    high = np.flatnonzero(scores >= least)
    return high[np.argsort(-scores[high], kind="stable")[:count]]


def distinct(numbers: ArrayLike) -> Indices:
    """Each number once, in order. `np.unique` hashes, which takes a second for a million positions."""
    ordered = np.sort(np.asarray(numbers, np.int32))
    return ordered[np.diff(ordered, prepend=ordered[:1] - 1) > 0]


def places_in(place_of: Mapping[str, int], terms: Sequence[str]) -> Indices:
    """Each term's place, or -1."""
    return np.fromiter(map(place_of.get, terms, repeat(-1)), np.int32, len(terms))


def membership(labels: NDArray[np.integer], k: int, weights: np.ndarray | None = None) -> csr_array:
    """K x rows, with each row's weight, or a one, in the line of its label."""
    values = np.ones(len(labels), np.float32) if weights is None else weights
    return csr_array((values, (labels, np.arange(len(labels), dtype=np.int32))), (k, len(labels)))


def cluster_means(rows: csr_array, labels: NDArray[np.integer]) -> np.ndarray:
    """K x columns. NO_TOPIC counts nowhere."""
    shares = 1 / np.bincount(labels + 1)[labels + 1]
    return (membership(labels + 1, labels.max() + 2, shares.astype(rows.dtype)) @ rows)[1:].toarray()


def count_labels(labels: NDArray[np.integer], k: int = 0, weights: np.ndarray | None = None) -> np.ndarray:
    """The size, or the summed `weights`, of each of at least `k` labels. NO_TOPIC counts nowhere."""
    return np.bincount(labels + 1, weights, k + 1)[1:]


def relabel(labels: NDArray[np.integer], new_labels: ArrayLike) -> Indices:
    """Label i becomes `new_labels[i]`, and NO_TOPIC stays."""
    return np.append(new_labels, NO_TOPIC).astype(np.int32)[labels]


def cross_counts(first: Indices, second: Indices, shape: tuple[int, int]) -> NDArray[np.int64]:
    """How often each label of `first` meets each label of `second`. NO_TOPIC counts nowhere."""
    both = (first >= 0) & (second >= 0)
    cells = first[both].astype(np.int64) * shape[1] + second[both]
    return np.bincount(cells, minlength=shape[0] * shape[1]).reshape(shape)


def majorities(groups: Indices, labels: Indices, n_groups: int) -> Indices:
    """The commonest label in each group, or NO_TOPIC where it has none."""
    counts = cross_counts(groups, labels, (n_groups, max(1, labels.max() + 1)))
    return np.where(counts.any(axis=1), counts.argmax(axis=1), NO_TOPIC).astype(np.int32)
