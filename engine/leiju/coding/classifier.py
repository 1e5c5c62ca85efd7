"""Scores passages against the codebook, by a small model of plain arrays."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import ArrayLike
from scipy import sparse
from scipy.sparse import csr_array

from leiju.base.arrays import NO_TOPIC, Floats, Indices, places_in, relabel
from leiju.base.progress import Progress
from leiju.base.threads import imap, spans
from leiju.coding.vectors import ROWS_A_STEP, Embedder, Frame, Vectors

BARRED = -1e3  # the log odds of a topic that a passage may not have
OWN_WORD = 0.1  # the least weight in a centre of a word that stands for its topic
STEEPNESS = 12.0  # from a lead in similarity to log odds


@dataclass(frozen=True)
class Weights:
    """Vectors that each belong to a topic, with their terms spelt out so that they suit any vocabulary."""

    topics: Indices
    dense: Floats
    terms: list[str]
    sparse: csr_array  # vectors x terms

    @classmethod
    def of(cls, topics: Indices, vectors: Vectors, terms: Sequence[str]) -> "Weights":
        used = np.unique(vectors.sparse.indices)
        return cls(topics, vectors.dense, [terms[at] for at in used.tolist()], vectors.sparse[:, used])

    def on(self, terms: Sequence[str]) -> Vectors:
        places = places_in({term: at for at, term in enumerate(terms)}, self.terms)
        known = np.flatnonzero(places >= 0)
        shape = len(self.terms), len(terms)
        return Vectors(
            self.dense,
            self.sparse @ csr_array((np.ones(len(known), np.float32), (known, places[known])), shape),
        )

    def with_terms(self, allowed: set[str]) -> "Weights":
        kept = [at for at, term in enumerate(self.terms) if term in allowed]
        return replace(self, terms=[self.terms[at] for at in kept], sparse=self.sparse[:, kept])

    def only(self, topics: ArrayLike) -> "Weights":
        kept = np.flatnonzero(np.isin(self.topics, topics))
        return Weights(self.topics[kept], self.dense[kept], self.terms, self.sparse[kept])

    def joined(self, others: "Weights") -> "Weights":
        terms = sorted({*self.terms, *others.terms})
        return Weights.of(
            np.append(self.topics, others.topics), stacked(self.on(terms), others.on(terms)), terms
        )


@dataclass(frozen=True)
class Classifier:
    """A topic's log odds come from its nearest centre's lead over the others, and from corrections."""

    frame: Frame
    centres: Weights  # several for a broad topic; those of NO_TOPIC stand for filler
    floor: float  # a passage that is less similar to every centre is like nothing that was seen
    taught: Weights | None = None  # one for each topic; the last dense column is a bias
    inherited: Weights | None = None  # the same, from the corrections in other projects

    @property
    def corrections(self) -> Weights | None:
        if self.taught and self.inherited:
            return self.inherited.joined(self.taught)
        return self.taught or self.inherited

    @property
    def topics(self) -> Indices:
        return np.setdiff1d(self.centres.topics, [NO_TOPIC]).astype(np.int32)

    def changed(self, change: Callable[[Weights], Weights]) -> "Classifier":
        taught, inherited = (each and change(each) for each in (self.taught, self.inherited))
        return Classifier(self.frame, change(self.centres), self.floor, taught, inherited)

    def without(self, topics: ArrayLike) -> "Classifier":
        return self.changed(lambda weights: weights.only(np.setdiff1d(weights.topics, topics)))

    def renumbered(self, new_ids: Indices) -> "Classifier":
        return self.changed(lambda weights: replace(weights, topics=relabel(weights.topics, new_ids)))


class Scorer:
    """A classifier made ready for one collection."""

    def __init__(self, classifier: Classifier, embedder: Embedder) -> None:
        self.classifier, self.embedder, self.topics = classifier, embedder, classifier.topics
        terms = embedder.features.vocabulary.terms
        order = np.argsort(classifier.centres.topics, kind="stable")
        self._owners = classifier.centres.topics[order]
        self._floor, self._biases = classifier.floor, np.zeros(len(self.topics), np.float32)
        columns = classifier.centres.on(terms).take(order)
        if classifier.frame is not embedder.frame:
            columns, self._floor = _in_other_frame(columns, classifier.frame, embedder.frame), 0.0
        elif corrections := classifier.corrections:
            owned = csr_array((self.topics[:, None] == corrections.topics).astype(np.float32))
            taught = corrections.on(terms).sums(owned)
            columns = stacked(columns, Vectors(taught.dense[:, :-1], taught.sparse))
            self._biases = taught.dense[:, -1]
        self._dense, self._sparse = columns.dense.T.copy(), columns.sparse.T.tocsr()

    def odds(self, vectors: Vectors, barred: Sequence[int] = ()) -> tuple[Floats, Floats]:
        """Vectors x topics of log odds, and how far each vector's best similarity is above the floor.

        The `barred` topics, those of other questions, are no rivals and get the odds `BARRED`.
        """
        products = vectors.dense @ self._dense + (vectors.sparse @ self._sparse).toarray()
        owners, firsts = np.unique(self._owners, return_index=True)
        nearest = np.maximum.reduceat(products[:, : len(self._owners)].T.copy(), firsts).T
        nearest[:, np.isin(owners, barred)] = -1
        best = nearest.max(axis=1, keepdims=True)
        is_best = np.arange(len(owners)) == nearest.argmax(axis=1)[:, None]
        second = np.where(is_best, -1, nearest).max(axis=1, keepdims=True)
        rivals = np.maximum(np.where(is_best, second, best), self._floor)
        odds = STEEPNESS * (nearest - rivals)[:, owners >= 0]
        if products.shape[1] > len(self._owners):
            odds += products[:, len(self._owners) :] + self._biases
        odds[:, np.isin(self.topics, barred)] = BARRED
        return odds.astype(np.float32), best[:, 0] - self._floor

    def has_own_word(self, rows: Indices, topics: Indices) -> np.ndarray:
        """Whether each row has a word that weighs much in a centre of its topic, and less in all others."""
        weights, features = self._sparse[:, : len(self._owners)], self.embedder.features
        heavy = np.flatnonzero(weights.max(axis=1).toarray() >= OWN_WORD)
        heavy = heavy[[bool(features.vocabulary.words[term]) for term in heavy.tolist()]]
        owners = self._owners[weights[heavy].toarray().argmax(axis=1)]
        uses = features.sparse[rows][:, heavy].tocoo()
        return np.isin(np.arange(len(rows)), uses.row[owners[uses.col] == topics[uses.row]])

    def odds_of_rows(
        self, rows: Indices, progress: Progress, barred: Sequence[int] = ()
    ) -> Iterator[tuple[Floats, Floats]]:
        """In parts, since the vectors of a large collection would not fit in memory."""
        steps = spans(len(rows), ROWS_A_STEP)
        for part in imap(lambda span: self.odds(self.embedder.rows(rows[span]), barred), steps):
            progress.check()
            yield part


def stacked(first: Vectors, second: Vectors) -> Vectors:
    return Vectors(
        np.vstack([first.dense, second.dense]), sparse.vstack([first.sparse, second.sparse], "csr")
    )


def _in_other_frame(centres: Vectors, old: Frame, new: Frame) -> Vectors:
    """Only the blocks that both frames have, where one project had the encoder or passages and one not."""
    dense = np.zeros((len(centres), len(new.origin) + len(new.issue_biases)), np.float32)
    if len(old.origin) == len(new.origin):
        dense[:, : len(new.origin)] = centres.dense[:, : len(old.origin)]
    if len(old.issue_biases) == len(new.issue_biases):
        dense[:, len(new.origin) :] = centres.dense[:, len(old.origin) :]
    return Vectors(dense, centres.sparse).unit()
