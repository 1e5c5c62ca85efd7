"""Each row's most similar rows, and the graph that they form."""

from collections.abc import Callable
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from leiju.base.arrays import Floats, Indices, SparseParts, membership, parts_of, top, unit_rows
from leiju.base.jit import inlined, kernel
from leiju.base.progress import Progress
from leiju.base.simd import LANES, prefetch
from leiju.base.threads import imap, spans

Vectors: TypeAlias = Floats | csr_array

ROWS_A_STEP = 512
POSTINGS_A_ROW = 1_500  # shared out among a row's terms by weight, so that the search is linear in the rows
POSTINGS_A_TERM = 16  # read however light the term
CANDIDATES = 6_000  # dense rows that a row is compared with, in a large collection
GROUPING_ROUNDS = 6
NO_SELF = -(2**31)


def nearest(
    vectors: Vectors, count: int, progress: Progress, among: Vectors | None = None
) -> tuple[Indices, Floats]:
    """Each unit row's `count` most similar other rows, or rows of `among`, and their cosines; best first.

    Dense rows are compared exhaustively. Sparse rows meet through their heavier terms, and a place that stays
    empty holds row 0 with similarity 0.
    """
    references = vectors if among is None else among
    found = np.zeros((vectors.shape[0], count), np.int32)
    similarities = np.zeros(found.shape, np.float32)
    search: Callable[[slice, int], None]
    if isinstance(references, np.ndarray):
        similarities[:] = -2

        def search(span: slice, first_self: int) -> None:
            _best_products(vectors[span] @ references.T, first_self, found[span], similarities[span])
    else:
        queries, postings, n_references = parts_of(vectors), _postings(references), references.shape[0]

        def search(span: slice, first_self: int) -> None:
            scratch = np.zeros(n_references, np.float32), np.empty(n_references + 1, np.uint32)
            _search(queries, span.start, postings, first_self, scratch, found[span], similarities[span])

    steps = spans(len(found) if count else 0, ROWS_A_STEP)
    for _ in imap(lambda span: search(span, span.start if among is None else NO_SELF), steps):
        progress.check()
    return found, similarities


def nearest_nearby(vectors: Floats, count: int, progress: Progress) -> tuple[Indices, Floats]:
    """Nearly `nearest`, in linear time: a row is compared only with those close to its group's centre."""
    groups = rough_groups(vectors, len(vectors) // ROWS_A_STEP + 1)
    found, similarities = (
        np.zeros((len(vectors), count), np.int32),
        np.full((len(vectors), count), -2, np.float32),
    )

    def search(group: int) -> None:
        rows = np.flatnonzero(groups == group)
        close = top(vectors @ vectors[rows].sum(axis=0), CANDIDATES)
        candidates = np.append(rows, close[groups[close] != group])
        references = vectors[candidates].T
        for span in spans(len(rows), ROWS_A_STEP):
            best, best_similarities = found[rows[span]], similarities[rows[span]]
            _best_products(vectors[rows[span]] @ references, span.start, best, best_similarities)
            found[rows[span]], similarities[rows[span]] = candidates[best], best_similarities

    for _ in imap(search, range(groups.max() + 1)):
        progress.check()
    return found, similarities


def rough_groups(vectors: Floats, count: int) -> Indices:
    """At most `count`, by K-means from rows that are far apart."""
    centres, closeness = vectors[:1], np.full(len(vectors), -np.inf)
    while len(centres) < count:
        closeness = np.maximum(closeness, vectors @ centres[-1])
        centres = np.vstack([centres, vectors[closeness.argmin()]])
    for _ in range(GROUPING_ROUNDS):
        groups = np.unique((vectors @ centres.T).argmax(axis=1), return_inverse=True)[1].astype(np.int32)
        centres = unit_rows(membership(groups, groups.max() + 1) @ vectors)
    return groups


def links(found: Indices, similarities: Floats, n_references: int) -> csr_array:
    """What `nearest` found, as a matrix without the empty places."""
    starts = np.arange(len(found) + 1, dtype=np.int32) * found.shape[1]
    matrix = csr_array((similarities.clip(0).ravel(), found.flatten(), starts), (len(found), n_references))
    matrix.eliminate_zeros()
    return matrix


def neighbour_graph(vectors: Vectors, progress: Progress) -> csr_array:
    n_rows = vectors.shape[0]
    graph = links(*nearest(vectors, neighbour_count(n_rows), progress), n_rows)
    return graph.maximum(graph.T)


def mutual_graph(vectors: Floats, progress: Progress) -> csr_array:
    """Wider than `neighbour_graph`, but a link that only one of its rows chose counts a quarter as much."""
    n_rows = len(vectors)
    count = min(3 * neighbour_count(n_rows), n_rows - 1)
    search = nearest if n_rows <= 1.5 * CANDIDATES else nearest_nearby
    graph = links(*search(vectors, count, progress), n_rows)
    return (graph + graph.T).power(2) / 2


def neighbour_count(n_rows: int) -> int:
    return min(int(np.clip(np.sqrt(n_rows) / 5, 5, 15)), (n_rows - 1) // 2)


def _postings(rows: csr_array) -> SparseParts:
    """For each term the rows that hold it, heaviest first."""
    keys, starts = np.empty(rows.nnz, np.uint64), np.zeros(rows.shape[1] + 1, np.uint32)
    _pack(parts_of(rows), keys, starts[1:])
    keys.sort()  # one sort of packed keys is several times faster than an argsort
    holders, weights = np.empty(len(keys), np.uint32), np.empty(len(keys), np.float32)
    _unpack(keys, holders, weights)
    return starts.cumsum(dtype=np.uint32), holders, weights


@kernel
def _pack(rows: SparseParts, keys: NDArray[np.uint64], n_holders: NDArray[np.uint32]) -> None:
    """A key holds a term, then 16 bits that fall as its weight rises, then 24 for the row."""
    starts, terms, weights = rows
    for row in range(len(starts) - 1):
        for entry in range(starts[row], starts[row + 1]):
            lightness = np.float32(1) - weights[entry] if weights[entry] < 1 else np.float32(0)
            keys[entry] = np.intp(terms[entry]) << 40 | np.intp(lightness * np.float32(0xFFFF)) << 24 | row
            n_holders[terms[entry]] += 1


@kernel
def _unpack(keys: NDArray[np.uint64], rows: NDArray[np.uint32], weights: Floats) -> None:
    for entry in range(len(keys)):
        key = np.intp(keys[entry])
        rows[entry], weights[entry] = key & 0xFFFFFF, 1 - (key >> 24 & 0xFFFF) / 0x10000


@inlined
def _offer(found: Indices, similarities: Floats, row: int, similarity: float) -> None:
    place = len(found) - 1
    while place > 0 and similarities[place - 1] < similarity:
        found[place], similarities[place] = found[place - 1], similarities[place - 1]
        place -= 1
    found[place], similarities[place] = row, similarity


@kernel
def _search(
    queries: SparseParts,
    first_query: int,
    postings: SparseParts,
    first_self: int,
    scratch: tuple[Floats, np.ndarray],
    found: Indices,
    similarities: Floats,
) -> None:
    query_starts, terms, weights = queries
    starts, rows, values = postings
    sums, touched = scratch
    for query in range(len(found)):
        n_touched = np.uintp(0)
        first, last = query_starts[first_query + query], query_starts[first_query + query + 1]
        for entry in range(first, last):  # or each term would wait for memory in its turn
            for ahead in 0, LANES:
                prefetch(rows, starts[terms[entry]] + ahead)
                prefetch(values, starts[terms[entry]] + ahead)
        for entry in range(first, last):
            weight, start, end = weights[entry], starts[terms[entry]], starts[terms[entry] + 1]
            share = np.uint32(POSTINGS_A_TERM + POSTINGS_A_ROW * weight * weight)
            for posting in range(start, min(end, start + share) if weight > 1e-9 else start):
                row = rows[posting]
                touched[n_touched] = row
                n_touched += np.uintp(sums[row] == 0)
                sums[row] += weight * values[posting]
        best, best_similarities, to_beat = found[query], similarities[query], np.float32(0)
        for row in touched[:n_touched]:
            if sums[row] > to_beat and row != first_self + query:
                _offer(best, best_similarities, row, sums[row])
                to_beat = best_similarities[-1]
            sums[row] = 0


@kernel
def _best_products(products: Floats, first_self: int, found: Indices, similarities: Floats) -> None:
    for query in range(len(found)):
        best, best_similarities, to_beat = found[query], similarities[query], np.float32(-2)
        for row in range(products.shape[1]):
            if products[query, row] > to_beat and row != first_self + query:
                _offer(best, best_similarities, row, products[query, row])
                to_beat = best_similarities[-1]
