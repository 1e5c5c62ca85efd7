"""The vectors by which passages are coded: meaning without tone, nearness to common issues, and terms.

Unlike the latent space, they depend only on a passage's own text and a small `Frame`. So an added passage
is coded exactly as an old one would be, and a classifier can move to another project.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array

from leiju.base.arrays import Floats, Indices, places_in, unit_rows
from leiju.base.han import HAN_CHARACTER
from leiju.base.odds import softmax
from leiju.base.progress import Progress
from leiju.base.threads import parallel_map, spans
from leiju.coding.issues import GENERAL, directions, issues, keyword_matrix, meaning_directions, out_of_place
from leiju.features import weighting
from leiju.features.encoder import WIDTH, encode
from leiju.features.encoder_store import EncoderUnavailable
from leiju.features.latent import unit_offsets
from leiju.features.meanings import row_meanings
from leiju.features.model import Features
from leiju.features.products import multiply
from leiju.text.counting import count_terms

SAMPLED_ROWS = 12_000  # rows are in hash order, so the first are a fair sample
ROWS_A_STEP = 4096
MEANING_WEIGHT, ISSUE_WEIGHT, TERM_WEIGHT = 0.5, 0.7, 0.65  # together about a unit vector
KEYWORD_WEIGHT = 0.5  # of an issue's keywords against its meaning
SHARPNESS = 10.0  # from nearness to an issue to its log odds
PRIOR_WEIGHT = 0.5  # how far an issue that is rare in the collection is held back


@dataclass(frozen=True)
class Frame:
    origin: Floats  # the mean sentence vector or, without the encoder, the mean word meaning
    issue_biases: Floats  # empty where whole documents are coded


@dataclass(frozen=True)
class Vectors:
    dense: Floats  # meaning, then issues
    sparse: csr_array

    def __len__(self) -> int:
        return len(self.dense)

    def take(self, rows: np.ndarray) -> "Vectors":
        return Vectors(self.dense[rows], self.sparse[rows])

    def products(self, others: "Vectors") -> Floats:
        return self.dense @ others.dense.T + multiply(self.sparse, others.sparse.T.toarray())

    def sums(self, weights: csr_array) -> "Vectors":
        """One weighted sum of these vectors for each row of `weights`."""
        return Vectors(multiply(weights, self.dense), weights @ self.sparse)

    def squares(self) -> Floats:
        return np.einsum("ij,ij->i", self.dense, self.dense) + self.sparse.power(2).sum(axis=1)

    def unit(self, least_length: float = 1e-6) -> "Vectors":
        scales = (1 / np.sqrt(self.squares()).clip(least_length)).astype(np.float32)[:, None]
        return Vectors(self.dense * scales, csr_array(self.sparse * scales))

    def plus(self, others: "Vectors", weight: float = 1) -> "Vectors":
        return Vectors(self.dense + weight * others.dense, self.sparse + weight * others.sparse)


class Embedder:
    """Makes the vectors of one collection. Without a `frame` that suits its features, it fits one."""

    def __init__(self, features: Features, by_passage: bool, frame: Frame | None = None) -> None:
        self.features = features
        self.sample_rows = np.arange(min(features.n_rows, SAMPLED_ROWS), dtype=np.int32)
        self._keywords = keyword_matrix(features.vocabulary.terms if by_passage else [])
        has_encoder = features.sentences is not None
        if frame and (len(frame.origin) == WIDTH, len(frame.issue_biases) > 0) == (has_encoder, by_passage):
            self.frame = frame
            return
        meanings = self._meanings(self.sample_rows)
        self.frame = Frame(meanings.mean(axis=0), np.zeros(len(issues()) * by_passage, np.float32))
        if by_passage:
            meanings = unit_offsets(meanings, self.frame.origin)
            odds = self._issue_odds(meanings, features.sparse[self.sample_rows])
            absent = out_of_place(features, self.sample_rows)
            self.frame = Frame(self.frame.origin, _issue_biases(odds, absent))

    @cached_property
    def sample(self) -> Vectors:
        return self.rows(self.sample_rows)

    def rows(self, rows: Indices) -> Vectors:
        meanings = unit_offsets(self._meanings(rows), self.frame.origin)
        return self._vectors(meanings, self.features.sparse[rows])

    def names(self, names: Sequence[str]) -> Vectors:
        """Names may be written as identifiers, such as late_delivery, and in another language."""
        texts = [" ".join(re.findall(r"[^\W_]+", name.lower())) for name in names]
        recipe, vocabulary = self.features.recipe, self.features.vocabulary
        table = count_terms(texts, recipe, Progress(), np.empty(0, np.uint64))
        table = weighting.with_characters(table, recipe)
        named = np.flatnonzero(table.row_of >= 0)
        shape = len(texts), len(table.hashes)
        counts = (
            csr_array((np.ones(len(named), np.float32), (named, table.row_of[named])), shape) @ table.counts
        )
        meanings = row_meanings(counts, table.terms)
        if self.features.sentences:
            chinese = [int(HAN_CHARACTER.search(text) is not None) for text in texts]
            try:
                meanings = unit_rows(encode(texts) - directions()["phrase_origins"][chinese])
            except EncoderUnavailable:
                meanings = np.zeros((len(texts), WIDTH), np.float32)
        columns = places_in(vocabulary.column_of, table.terms)
        sparse = weighting.weigh(counts, columns, vocabulary.weights, recipe, Progress())
        hits = (counts @ keyword_matrix(table.terms)).toarray().clip(0, 1)
        return self._vectors(meanings, sparse, hits).unit()

    def likeness(self, rows: Indices, name: Vectors) -> Floats:
        """By meaning and terms alone, which is several times as quick as making the rows' vectors."""
        meaning, terms = name.dense[0, : len(self.frame.origin)], name.sparse.toarray()[0]
        by_meaning = parallel_map(
            lambda span: unit_offsets(self._meanings(rows[span]), self.frame.origin) @ meaning,
            spans(len(rows), ROWS_A_STEP),
        )
        return (
            MEANING_WEIGHT * np.concatenate(by_meaning) + TERM_WEIGHT * (self.features.sparse @ terms)[rows]
        )

    def issue_shares(self, vectors: Vectors) -> Floats:
        return vectors.dense[:, len(self.frame.origin) :] / np.float32(ISSUE_WEIGHT)

    def has_general_word(self, rows: Indices) -> np.ndarray:
        """Whether each row has a word such as "great", which judges nothing in particular."""
        return self.features.sparse[rows] @ self._keywords[:, [GENERAL]].toarray().ravel() > 0

    def _meanings(self, rows: Indices) -> Floats:
        features = self.features
        if features.sentences:
            return features.sentences.vectors(rows)
        return row_meanings(features.sparse[rows], features.vocabulary.terms)

    def _issue_odds(self, meanings: Floats, sparse: csr_array, hits: Floats | None = None) -> Floats:
        hits = (sparse @ self._keywords).toarray().clip(0, 1) if hits is None else hits
        hits[:, GENERAL] **= 4  # "good" makes a passage general only if it says little else
        axes = directions()["issues"] if self.features.sentences else 0.6 * meaning_directions()
        return (SHARPNESS * (meanings @ axes.T + KEYWORD_WEIGHT * np.sqrt(hits))).astype(np.float32)

    def _vectors(self, meanings: Floats, sparse: csr_array, hits: Floats | None = None) -> Vectors:
        blocks = []
        if len(biases := self.frame.issue_biases):
            blocks = [ISSUE_WEIGHT * softmax(self._issue_odds(meanings, sparse, hits) + biases)]
            if self.features.sentences:  # so that praise and complaint about one thing meet
                axis = directions()["tone_axis"]
                meanings = meanings - np.outer(meanings @ axis, axis)
        return Vectors(np.hstack([MEANING_WEIGHT * meanings, *blocks]), sparse * np.float32(TERM_WEIGHT))


def _issue_biases(odds: Floats, absent: np.ndarray) -> Floats:
    """From how common each issue is, so that 味道 is taste in a restaurant and smell in a perfumery."""
    biases = penalties = np.float32(-SHARPNESS) * absent
    for _ in range(4):
        shares = (softmax(odds + biases).sum(axis=0) + 0.5) / (len(odds) + 0.5 * odds.shape[1])
        biases = (PRIOR_WEIGHT * np.log(shares) + penalties).astype(np.float32)
    return biases
