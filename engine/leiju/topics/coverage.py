"""The one measure by which words and headings compete to name a topic."""

from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from leiju.base.arrays import Floats, top
from leiju.base.han import is_han
from leiju.features.model import Features
from leiju.text.negation import NEGATED
from leiju.topics.keywords import MOSTLY_DENIED, is_vague

TOPIC_SAMPLE = 400  # rows; they are in hash order, so the first are a fair sample
N_TERMS = 150  # of one topic, from which phrases are made
WEAK_TERM = 0.15  # what a vague word or a lone Chinese character counts for
MAIN_WEIGHT = 0.17  # in a unit row, the weight from which a text is plainly about a term


def coverage(inside: np.ndarray, n_sampled: int, n_inside: int, overall: np.ndarray, n_rows: int) -> Floats:
    """From 0 to 1: how well each candidate covers a topic and parts it from the rest.

    `inside` counts the rows about the candidate among `n_sampled` of the topic's `n_inside`, and `overall`
    those among all `n_rows`.
    """
    share = inside / n_sampled
    outside = (overall - share * n_inside).clip(0)
    precision = share * n_inside / (share * n_inside + outside + 1)
    return ((share - outside / (n_rows - n_inside + 2)).clip(0) * np.sqrt(precision)).astype(np.float32)


class TermScore(NamedTuple):
    coverage: float
    share: float  # of the topic's rows, which hold the term


class TermScorer:
    def __init__(self, features: Features, barred: set[str]) -> None:
        self._features, self._barred = features, barred
        self._totals = _rows_about(features.sparse)

    def __call__(self, rows: np.ndarray, size: int, language: str) -> dict[str, TermScore]:
        """The best terms of a topic of `size` rows, judged by some. One that is mostly denied is negated."""
        features, sampled = self._features, self._features.sparse[rows]
        terms, words = features.vocabulary.terms, features.vocabulary.words
        shares = np.bincount(sampled.indices, minlength=len(terms) + 1) / len(rows)
        columns = np.flatnonzero(shares)
        inside = _rows_about(sampled)[columns]
        scores = coverage(inside, len(rows), size, self._totals[columns], features.n_rows)
        scores += 1e-4 * inside / len(rows)  # orders the terms that part the topic from no other
        found, negation_of = {}, features.vocabulary.negation_of
        for at in top(scores, N_TERMS).tolist():
            term, word = terms[columns[at]], words[columns[at]]
            is_character = len(term) == 1 and is_han(term)
            if (word or is_character) and term not in self._barred and not term.endswith(NEGATED):
                denied = shares[negation_of.get(term, -1)] >= MOSTLY_DENIED * shares[columns[at]]
                weak = is_character or (is_vague(word, language) and not denied)
                share = float(shares[negation_of[term] if denied else columns[at]])
                score = TermScore(float(scores[at]) * (WEAK_TERM if weak else 1), share)
                found[term + NEGATED if denied else term] = score
        return found


def _rows_about(rows: csr_array) -> np.ndarray:
    """For each term, how many of `rows` are about it; a passing mention counts for a part."""
    return np.bincount(rows.indices, np.minimum(rows.data / MAIN_WEIGHT, 1), rows.shape[1])
