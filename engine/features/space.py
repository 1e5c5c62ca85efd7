"""The dense vectors that the default search runs on: latent coordinates and word meanings, smoothed."""

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.sparse import csr_array

from engine.base.arrays import Floats, unit_rows
from engine.base.progress import Progress
from engine.features.latent import singular_directions
from engine.features.meanings import chinese_rows, row_meanings
from engine.features.model import Space
from engine.features.neighbours import links, nearest, neighbour_count, neighbour_graph
from engine.features.parameters import BRIDGE, DIMENSIONS, MEANINGS, SMOOTHING
from engine.features.products import multiply
from engine.text.recipe import Recipe

# Neighbours are mostly chance among a few hundred rows, and tell more than a row's own words among thousands.
FEW_ROWS, MANY_ROWS = 300, 6_000
SECOND_LANGUAGE_SHARE = 0.03  # of the rows, from which a collection is bilingual
SELF_LINK = 0.3


def term_focus(rows: csr_array, progress: Progress) -> Floats:
    """For each term, how far the rows that hold it are about one thing, judged by a first rough space."""
    if rows.shape[0] <= FEW_ROWS:
        return np.ones(rows.shape[1], np.float32)
    rough = _smooth(_latent(rows, 48, rounds=1), neighbour_graph(rows, progress), rounds=3, own_weight=0)
    holders = rows.T.tocsr()
    holders.data[:] = 1
    sums, n_holders = multiply(holders, rough), np.diff(holders.indptr)
    mean_cosine = (np.einsum("ij,ij->i", sums, sums) - n_holders) / np.maximum(
        n_holders * (n_holders - 1.0), 1
    )
    # Three imagined holders of middling agreement keep a rare term from scoring high by chance.
    return np.sqrt((mean_cosine.clip(0) * n_holders + 3 * 0.2) / (n_holders + 3)).astype(np.float32)


def fit_space(
    rows: csr_array, terms: list[str], recipe: Recipe, progress: Progress
) -> tuple[Space, Floats, csr_array]:
    """The fitted state, the rows' dense vectors and their neighbour graph."""
    n_rows = rows.shape[0]
    trust = np.clip(np.log(n_rows / FEW_ROWS) / np.log(MANY_ROWS / FEW_ROWS), 0, 1)
    own_weight, dense_weight = 3 * (0.1 / 3) ** trust, 1.5 * (0.25 / 1.5) ** trust
    shared = rows[:, np.bincount(rows.indices, minlength=len(terms)) > 1]
    dense = _latent(shared, min(recipe[DIMENSIONS], n_rows), rounds=2)
    progress.advance()

    meanings = row_meanings(rows, terms) if recipe[MEANINGS] else np.zeros((n_rows, 0), np.float32)
    origins, meaning_weight, chinese = np.zeros((2, 0), np.float32), 0.0, np.zeros(n_rows, bool)
    if meanings.any():
        # The fewer words the rows share, the more their meanings have to tell.
        meaning_weight = float(np.clip(1 - 0.22 * np.log10((shared.nnz + 1) / 70), 0.3, 1))
        if recipe[BRIDGE] and _is_bilingual(language := chinese_rows(rows, terms)):
            chinese, meaning_weight, dense_weight = language, 4 - 2 * trust, 2 * dense_weight
        origins = _origins(meanings, chinese)
        dense = unit_rows(np.hstack([dense, np.float32(meaning_weight) * _about(origins, meanings, chinese)]))
    graph = neighbour_graph(rows, progress)
    progress.advance()

    if n_rows > FEW_ROWS:
        dense = _smooth(dense, graph, recipe[SMOOTHING], own_weight)
    else:
        graph = neighbour_graph(dense, progress)
    if chinese.any():
        dense = _about(_origins(dense, chinese), dense, chinese)
    axes = np.linalg.eigh(dense.T @ dense)[1][:, ::-1][:, : recipe[DIMENSIONS]]
    meaning_axes = axes[len(axes) - origins.shape[1] :] * np.float32(
        min(meaning_weight, 1) * min(own_weight, 1)
    )
    return Space(origins, meaning_axes, float(dense_weight)), unit_rows(dense @ axes), graph


def place(
    rows: csr_array, terms: list[str], space: Space, fitted: tuple[csr_array, Floats], progress: Progress
) -> Floats:
    """Dense vectors for further rows, from their neighbours among the `fitted` rows and their own meanings."""
    fitted_rows, fitted_dense = fitted
    count = max(neighbour_count(len(fitted_dense)), 1)
    dense = multiply(links(*nearest(rows, count, progress, fitted_rows), len(fitted_dense)), fitted_dense)
    if len(space.meaning_axes):
        meanings = _about(space.meaning_origins, row_meanings(rows, terms), chinese_rows(rows, terms))
        dense += meanings @ space.meaning_axes
    return unit_rows(dense)


def _latent(rows: csr_array, dimensions: int, rounds: int) -> Floats:
    return _centred(unit_rows(singular_directions(rows, dimensions, rounds)))


def _smooth(start: Floats, graph: csr_array, rounds: int, own_weight: float) -> Floats:
    """Each round averages over the neighbours and adds back some of the start, so that no row is washed out."""
    graph = graph + SELF_LINK * sparse.eye_array(len(start), dtype=np.float32)
    graph.data /= np.sqrt(graph.sum(axis=1))[graph.indices]  # or a hub would speak for everyone
    dense, own = start, np.float32(own_weight) * start
    for _ in range(rounds):
        dense = unit_rows(multiply(graph, dense))
        dense += own
        dense = _centred(dense)
    return dense


def _is_bilingual(chinese: NDArray[np.bool_]) -> bool:
    return bool(min(chinese.sum(), (~chinese).sum()) >= SECOND_LANGUAGE_SHARE * len(chinese))


def _mean(rows: Floats) -> Floats:
    """Drawn a little towards zero, so that centring leaves something of one or two rows."""
    return rows.sum(axis=0) / np.float32(len(rows) + 1)


def _centred(rows: Floats) -> Floats:
    return unit_rows(rows - _mean(rows))


def _origins(rows: Floats, chinese: NDArray[np.bool_]) -> Floats:
    return np.stack([_mean(rows[~chinese]), _mean(rows[chinese])] if chinese.any() else [_mean(rows)] * 2)


def _about(origins: Floats, rows: Floats, chinese: NDArray[np.bool_]) -> Floats:
    """Each row as seen from its language's origin. An empty row stays empty."""
    return unit_rows(rows - origins[chinese.astype(np.intp)]) * rows.any(axis=1)[:, None]
