"""A collection as vectors, with the fitted state that places new documents. All of it is plain data."""

from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from leiju.base.arrays import NO_TOPIC, Floats, Hashes, Indices, count_labels
from leiju.base.messages import Message
from leiju.features.sentence_vectors import SentenceVectors
from leiju.text.negation import NEGATED
from leiju.text.recipe import Recipe

NO_HASHES = np.empty(0, np.uint64)
NO_FLOATS = np.empty(0, np.float32)
NO_LANGUAGES = np.empty(0, np.str_)


@dataclass(frozen=True)
class Vocabulary:
    """The kept terms, in column order."""

    terms: list[str]  # stems and folded words
    words: list[str]  # each term as the documents mostly write it; "" where it is no keyword
    weights: Floats
    frequencies: Indices  # rows that hold the term
    scores: Floats | None = None  # from the term selector, where one ran

    @cached_property
    def column_of(self) -> dict[str, int]:
        return dict(zip(self.terms, range(len(self.terms)), strict=True))

    @cached_property
    def negation_of(self) -> dict[str, int]:
        """For each term that the texts deny, the column of the denial."""
        return {
            term.removesuffix(NEGATED): at for at, term in enumerate(self.terms) if term.endswith(NEGATED)
        }


@dataclass(frozen=True)
class Space:
    """What the dense vectors were fitted with, as far as placing further rows needs it."""

    dense_weight: float  # of the dense block against the sparse one, where a document is judged by both
    # A row's meaning is its sentence vector, or else the mean meaning of its words.
    meaning_origin: Floats = field(default_factory=NO_FLOATS.copy)  # the mean meaning of the fitted rows
    meaning_map: Floats = field(default_factory=NO_FLOATS.copy)  # predicts a dense vector from a meaning


@dataclass(frozen=True)
class Features:
    """One row for each distinct text, in order of content hash; copies and near copies share a row."""

    recipe: Recipe
    vocabulary: Vocabulary
    row_of: Indices  # for each document; NO_TOPIC where it is set aside
    weights: Floats  # what each row counts for in a search
    sparse: csr_array  # rows x terms, unit TF-IDF
    dense: Floats | None = None  # rows x dimensions, unit; None without a latent space
    space: Space | None = None
    hashes: Hashes = field(default_factory=NO_HASHES.copy)  # of each row's words
    boilerplate: Hashes = field(default_factory=NO_HASHES.copy)  # passages that count for nothing
    languages: NDArray[np.str_] = field(default_factory=NO_LANGUAGES.copy)  # of each row, as in ISO 639-1
    given: csr_array | None = None  # rows x columns, where the input was numbers and not text
    sentences: SentenceVectors | None = None  # where the encoder ran
    notices: tuple[Message, ...] = ()  # about the fitting
    fingerprint: str = ""  # of whatever turned the texts into these vectors

    @property
    def n_rows(self) -> int:
        return len(self.weights)

    def subset(self, passages: np.ndarray) -> "Features":
        """Only the rows of `passages`, a mask or indices. The other passages stay, but are set aside."""
        row_of = np.full_like(self.row_of, NO_TOPIC)
        row_of[passages] = self.row_of[passages]
        rows = np.unique(row_of[row_of >= 0])
        row_of[row_of >= 0] = np.searchsorted(rows, row_of[row_of >= 0])
        return replace(
            self,
            row_of=row_of,
            weights=np.minimum(self.weights[rows], count_labels(row_of), dtype=np.float32),
            sparse=self.sparse[rows],
            dense=None if self.dense is None else self.dense[rows],
            hashes=self.hashes[rows] if len(self.hashes) else self.hashes,
            languages=self.languages[rows] if len(self.languages) else self.languages,
            given=None if self.given is None else self.given[rows],
            sentences=self.sentences and self.sentences.subset(rows),
        )

    def blended(self) -> tuple[csr_array, Floats]:
        """Both blocks, scaled so that side by side they make unit rows. A row is judged by these."""
        if self.space is None or self.dense is None:
            return self.sparse, np.zeros((self.n_rows, 0), np.float32)
        scale = np.float32(1 / np.hypot(1, self.space.dense_weight))
        return self.sparse * scale, self.dense * (scale * self.space.dense_weight)

    def per_passage(self, per_row: np.ndarray, aside: float = NO_TOPIC) -> np.ndarray:
        return np.where(self.row_of >= 0, per_row[self.row_of], aside).astype(per_row.dtype)

    def per_row(self, labels: Indices) -> Indices:
        """Each row's label, from those of its documents that have one."""
        row_labels = np.full(self.n_rows, NO_TOPIC, np.int32)
        labelled = (self.row_of >= 0) & (labels >= 0)
        row_labels[self.row_of[labelled]] = labels[labelled]
        return row_labels
