"""What the user has said about passages and whole answers, and the weights that it teaches."""

from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from leiju.base.arrays import Floats, Indices, membership
from leiju.base.odds import logistic, softplus
from leiju.base.progress import Progress
from leiju.coding.assignments import Origin
from leiju.coding.classifier import Scorer, Weights, stacked
from leiju.coding.result import Result
from leiju.coding.vectors import Embedder, Vectors

MOST_PASSAGES = 10_000
INVERSE_PENALTY = 10.0  # on the squared weights
BIAS_INPUT = 0.3  # of a coded answer; corrections are no fair sample, so they move no bias
STEPS = 25
MOST_ALIKE = 50  # more corrections into one topic, as from a move of many documents, weigh only as so many
STEADY_ROWS = 3_000  # sampled rows that are to keep their odds while it learns
STEADY_WEIGHT = 0.4  # of each of them against a correction; less where there are fewer


class Evidence(NamedTuple):
    """A bag is one passage that the user decided on, or the passages of an answer coded as a whole."""

    vectors: Vectors  # of the bags' passages, bag by bag
    bag: Indices  # of each vector
    verdicts: Floats  # bags x topics: 1 if some passage has the topic, -1 if none has, 0 if unknown
    is_answer: np.ndarray  # for each bag


def best_of_bags(scores: Floats, bag: np.ndarray) -> Indices:
    """Bags x topics: the row with the highest score. The rows are in the order of their bags."""
    starts = np.flatnonzero(np.diff(bag, prepend=-1))
    if len(starts) == len(bag):
        return np.broadcast_to(starts[:, None].astype(np.int32), scores.shape)
    is_best = scores == np.maximum.reduceat(scores, starts)[bag]
    return np.maximum.reduceat(is_best * np.arange(len(scores), dtype=np.int32)[:, None], starts)


def gather(result: Result, embedder: Embedder, topics: Indices) -> Evidence | None:
    """The user's decisions about `topics`, which are in rising order; None if there are none."""
    assignments, row_of, n = result.assignments, result.features.row_of, len(result.passages)
    origin, passage = assignments.origin, assignments.passage
    entries = np.flatnonzero(origin >= Origin.CODED)
    # Single passages come first, so that the limit never drops a correction.
    keys = np.where(origin[entries] == Origin.CODED, n + assignments.document[entries], passage[entries])
    members = np.unique(np.c_[keys, passage[entries]], axis=0)
    members = members[row_of[members[:, 1]] >= 0]
    if len(members) > MOST_PASSAGES:
        members = members[members[:, 0] <= members[MOST_PASSAGES, 0]]
    if not len(members):
        return None
    bags, bag = np.unique(members[:, 0], return_inverse=True)
    verdicts = np.zeros((len(bags), len(topics)), np.float32)
    is_answer = bags >= n
    verdicts[~is_answer] = -1.0 * (origin[bags[~is_answer]] == Origin.HAND)[:, None]
    # An answer that came with its codes says nothing about topics that were found later.
    verdicts[is_answer] = -1.0 * np.isin(topics, assignments.topic[origin == Origin.CODED])
    known = np.isin(keys, bags) & np.isin(assignments.topic[entries], topics)
    places = np.searchsorted(bags, keys[known]), np.searchsorted(topics, assignments.topic[entries[known]])
    verdicts[places] = np.where(origin[entries[known]] == Origin.REJECTED, -1, 1)
    return Evidence(embedder.rows(row_of[members[:, 1]]), bag.astype(np.int32), verdicts, is_answer)


def example_sums(evidence: Evidence, names: Vectors) -> Vectors:
    """For each topic, the sum over its bags of the passage that most likely speaks of it."""
    vectors, bag, positive = evidence.vectors, evidence.bag, evidence.verdicts > 0
    has, lacks = (each[bag].astype(np.float32) for each in (positive, evidence.verdicts < 0))
    has /= np.bincount(bag)[bag, None]
    against = vectors.sums(csr_array((lacks / lacks.sum(axis=0).clip(1)).T))
    sums, counts = vectors.sums(csr_array(has.T)), positive.sum(axis=0).clip(1)
    for _ in range(3):
        means = sums.sums(membership(np.arange(len(counts)), len(counts), np.float32(1) / counts))
        best = best_of_bags(vectors.products(means.plus(against, -1).unit().plus(names)), bag)
        places = np.nonzero(positive)[1], best[positive]
        sums = vectors.sums(csr_array((np.ones(len(places[0]), np.float32), places), (len(counts), len(bag))))
    return sums


def teach(scorer: Scorer, evidence: Evidence, steadily: bool, progress: Progress) -> Weights:
    """Logistic regression on top of the centres' odds. A bag has the odds of its likeliest passage.

    Corrections seldom say what a topic is not, so alone they would draw much else into it. When it learns
    `steadily`, a sample of the rows keeps to the chances that the centres give them.
    """
    from scipy.optimize import minimize

    verdicts, n, used = evidence.verdicts, len(evidence.vectors), np.unique(evidence.vectors.sparse.indices)
    steady = scorer.embedder.sample_rows[: STEADY_ROWS * steadily]
    steadiness = STEADY_WEIGHT * len(steady) / STEADY_ROWS
    vectors = stacked(evidence.vectors, scorer.embedder.rows(steady)) if len(steady) else evidence.vectors
    base, importance = scorer.odds(vectors)[0], _importance(evidence)[:, None]
    chances, in_answer = logistic(base[n:]), np.pad(evidence.is_answer[evidence.bag], (0, len(steady)))
    dense = np.c_[vectors.dense, np.float32(BIAS_INPUT) * in_answer]
    sparse, width, columns = vectors.sparse[:, used], dense.shape[1], np.arange(len(scorer.topics))

    def loss(flat: np.ndarray) -> tuple[float, np.ndarray]:
        progress.check()
        weights = flat.reshape(-1, len(columns)).astype(np.float32)
        odds = base + dense @ weights[:width] + sparse @ weights[width:]
        best = best_of_bags(odds[:n], evidence.bag)
        margins, slopes = verdicts * odds[best, columns], np.zeros_like(odds)
        slopes[best, columns] = -importance * verdicts * logistic(-margins)
        slopes[n:] = steadiness * (logistic(odds[n:]) - chances)
        gradient = np.vstack([dense.T @ slopes, sparse.T @ slopes]).ravel() + flat / INVERSE_PENALTY
        misses = (importance * softplus(-margins)).sum(dtype=float)
        drift = (softplus(odds[n:]) - chances * odds[n:]).sum(dtype=float)
        return misses + steadiness * drift + flat @ flat / (2 * INVERSE_PENALTY), gradient

    start = np.zeros((width + len(used)) * len(columns))
    found = minimize(loss, start, jac=True, method="L-BFGS-B", options={"maxiter": STEPS, "maxcor": 4}).x
    weights = found.reshape(-1, len(columns)).T.astype(np.float32)
    weights[:, width - 1] *= BIAS_INPUT
    terms = scorer.embedder.features.vocabulary.terms
    return Weights(
        scorer.topics, weights[:, :width], [terms[at] for at in used], csr_array(weights[:, width:])
    )


def _importance(evidence: Evidence) -> Floats:
    """Each bag's weight in the loss."""
    verdicts = evidence.verdicts
    topics = np.where(verdicts.max(axis=1) > 0, 1 + verdicts.argmax(axis=1), 0)
    n_alike = np.bincount(topics, ~evidence.is_answer)[topics]
    return np.where(evidence.is_answer, 1, MOST_ALIKE / n_alike.clip(MOST_ALIKE)).astype(np.float32)
