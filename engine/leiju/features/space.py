"""The dense vectors that the default search runs on: shared words and meanings, joined and smoothed."""

import numpy as np
from scipy import sparse
from scipy.sparse import csr_array

from leiju.base.arrays import Floats, unit_rows
from leiju.base.progress import Progress
from leiju.base.simd import empty_rows
from leiju.base.threads import side_by_side
from leiju.features.bridge import bridged, main_languages
from leiju.features.latent import centre, latent_rows, mean, principal_rows, unit_offsets
from leiju.features.meanings import row_meanings
from leiju.features.model import Features, Space
from leiju.features.neighbours import links, mutual_graph, nearest, neighbour_count, neighbour_graph
from leiju.features.parameters import BRIDGE, DIMENSIONS, MEANINGS, SMOOTHING
from leiju.features.products import multiply
from leiju.features.regression import ridge

# Neighbours are mostly chance among a few hundred rows, and tell more than a row's own words among thousands.
# Each pair below gives a value for these two sizes; between them it changes geometrically.
FEW_ROWS, MANY_ROWS = 300, 6_000
OWN_WEIGHTS = 3, 0.1  # of a row against its neighbours in smoothing
DENSE_WEIGHTS = 1.5, 0.25  # of the dense block against the sparse one, where the encoder did not run
SELF_LINK = 0.3

# Word meanings against shared words: 1 up to this many uses of shared terms, and less for each tenfold.
FEW_SHARED_USES, LOSS_A_TENFOLD, LEAST_MEANING_WEIGHT = 70, 0.22, 0.3
# Shared words against sentence vectors: this for one shared term a row, growing with a power of their number.
WORD_WEIGHT, WORD_WEIGHT_POWER = 0.25, 0.3
SENTENCE_DENSE_WEIGHT = 0.7  # over the weight of words, gives that of the dense block

ROUGH_DIMENSIONS = 48
PRIOR_HOLDERS, PRIOR_AGREEMENT = 3, 0.2  # imagined rows, which keep a rare term from scoring high by chance
PLACING_PENALTY = 0.3  # of the regression from meanings to dense vectors
PLACING_WEIGHT = 0.4  # of a new row's meaning against each neighbour, times the weight of the dense block


def term_focus(rows: csr_array, progress: Progress) -> Floats:
    """For each term, how far the rows that hold it are about one thing, judged by a first rough space."""
    if rows.shape[0] <= FEW_ROWS:
        return np.ones(rows.shape[1], np.float32)
    rough, graph = side_by_side(
        lambda: latent_rows(rows, ROUGH_DIMENSIONS, rounds=1), lambda: neighbour_graph(rows, progress)
    )
    rough, holders = side_by_side(lambda: _smooth(rough, graph, rounds=3, own_weight=0), rows.T.tocsr)
    holders.data[:] = 1
    sums, n_holders = multiply(holders, rough), np.diff(holders.indptr)
    n_pairs = np.maximum(n_holders * (n_holders - 1.0), 1)
    mean_cosine = (np.einsum("ij,ij->i", sums, sums) - n_holders) / n_pairs
    agreement = mean_cosine.clip(0) * n_holders + PRIOR_HOLDERS * PRIOR_AGREEMENT
    return np.sqrt(agreement / (n_holders + PRIOR_HOLDERS)).astype(np.float32)


def fit_space(features: Features, span: slice, progress: Progress) -> tuple[Space, Floats]:
    """The fitted state, and the dense vectors of the rows in `span`."""
    recipe, rows = features.recipe, features.sparse[span]
    n_rows, dimensions = rows.shape[0], recipe[DIMENSIONS]
    shared = rows[:, np.bincount(rows.indices, minlength=rows.shape[1]) > 1]
    smooths = n_rows > FEW_ROWS and recipe[SMOOTHING]
    latent, beside = side_by_side(
        lambda: latent_rows(shared, min(dimensions, n_rows), rounds=2),
        lambda: (neighbour_graph(rows, progress) if smooths else None, _meanings(features, span)),
    )
    graph, meanings = beside
    origin = mean(meanings)
    meanings = unit_offsets(meanings, origin)
    progress.advance()

    if features.sentences:
        word_weight = WORD_WEIGHT * (shared.nnz / n_rows) ** WORD_WEIGHT_POWER
        dense = principal_rows(_joined(latent, word_weight, meanings, 1), dimensions)
        dense_weight = SENTENCE_DENSE_WEIGHT / max(word_weight, WORD_WEIGHT)
    else:
        meaning_weight = 1 - LOSS_A_TENFOLD * np.log10((shared.nnz + 1) / FEW_SHARED_USES)
        dense = _joined(latent, 1, meanings, float(np.clip(meaning_weight, LEAST_MEANING_WEIGHT, 1)))
        dense_weight = _for_size(DENSE_WEIGHTS, n_rows)
    progress.advance()

    if graph is not None:
        if features.sentences:
            graph = word_weight**2 * graph + mutual_graph(dense, progress)
        dense = _smooth(dense, graph, recipe[SMOOTHING], _for_size(OWN_WEIGHTS, n_rows))
    if recipe[BRIDGE] and meanings.any() and (languages := main_languages(features.languages[span])).any():
        dense = bridged(dense, meanings, languages)
    dense = principal_rows(dense, dimensions)
    return Space(dense_weight, origin, ridge(meanings, dense, PLACING_PENALTY)), dense


def place(features: Features, span: slice, space: Space, fitted: Floats, progress: Progress) -> Floats:
    """Dense vectors for the rows in `span`, from their own meanings and their neighbours among the first.

    `fitted` holds the dense vectors of those first rows.
    """
    count = max(neighbour_count(len(fitted)), 1)
    neighbours, by_meaning = side_by_side(
        lambda: nearest(features.sparse[span], count, progress, features.sparse[: len(fitted)]),
        lambda: unit_offsets(_meanings(features, span), space.meaning_origin) @ space.meaning_map,
    )
    by_words = multiply(links(*neighbours, len(fitted)), fitted)
    return unit_rows(by_words + np.float32(PLACING_WEIGHT * space.dense_weight * count) * by_meaning)


def _meanings(features: Features, span: slice) -> Floats:
    if features.sentences:
        return features.sentences.vectors(span)
    rows = features.sparse[span]
    if not features.recipe[MEANINGS]:
        return np.zeros((rows.shape[0], 0), np.float32)
    return row_meanings(rows, features.vocabulary.terms)


def _joined(words: Floats, word_weight: float, meanings: Floats, meaning_weight: float) -> Floats:
    joined = np.concatenate([words, meanings], 1, empty_rows(len(words), words.shape[1] + meanings.shape[1]))
    joined *= np.repeat(
        np.array([word_weight, meaning_weight], np.float32), [words.shape[1], meanings.shape[1]]
    )
    return unit_rows(joined, in_place=True)


def _for_size(values: tuple[float, float], n_rows: int) -> float:
    return float(np.exp(np.interp(np.log(n_rows), np.log([FEW_ROWS, MANY_ROWS]), np.log(values))))


def _smooth(start: Floats, graph: csr_array, rounds: int, own_weight: float) -> Floats:
    """Each round averages over the neighbours, and adds back some of the start to keep rows distinct.

    `start` is overwritten.
    """
    graph = graph + SELF_LINK * sparse.eye_array(len(start), dtype=np.float32)
    graph.data /= np.sqrt(graph.sum(axis=1))[graph.indices]  # or a much-linked row would dominate
    dense, own, spare = start, np.float32(own_weight) * start, empty_rows(*start.shape)
    for _ in range(rounds):
        dense, spare = unit_rows(multiply(graph, dense, spare), in_place=True), dense
        dense += own
        centre(dense)
    return dense
