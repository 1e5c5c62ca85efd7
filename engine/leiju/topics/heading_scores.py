"""Scores the general headings as names for a topic."""

from collections.abc import Sequence
from contextlib import suppress
from functools import cache

import numpy as np
from scipy.sparse import csr_array

from leiju.base.arrays import Floats, presence, top, unit_rows
from leiju.base.odds import softmax
from leiju.features.encoder_store import EncoderUnavailable
from leiju.features.model import Features
from leiju.reading.languages import ENGLISH
from leiju.text.lexicon import rules_for
from leiju.text.tokenizer import Tokenizer
from leiju.topics.coverage import MAIN_WEIGHT, TOPIC_SAMPLE, coverage
from leiju.topics.headings import GENERAL, Heading, headings

N_HEADINGS = 5  # that a topic offers
COLLECTION_SAMPLE = 4_000  # rows
NARROWER, NARROWER_THEME = 1.12, 0.8  # what a heading counts for against the one above it
OUT_OF_PLACE = 0.5  # and what a subject counts for in feedback, or an issue such as "Ease of use" elsewhere
LEAST_SCORE = 0.08  # a heading with less is a guess
SHORT_ROW = 40  # terms; headings for issues serve collections whose usual row is shorter
SETTING_SHARE = 0.015  # of the rows, which must use a setting's words for its headings to serve
TEMPERATURE = 0.02  # a heading whose cosine with a row is higher by this takes e times as much of it
MEANING_WEIGHT = 2  # by meaning a row is shared among headings, while by words it may be wholly under several


class HeadingScorer:
    def __init__(self, features: Features, is_feedback: bool, themes: bool) -> None:
        self._features = features
        narrower = NARROWER_THEME if themes else NARROWER
        self._preferences = np.array(
            [
                narrower ** len(each.ancestors) * (1 if bool(each.setting) == is_feedback else OUT_OF_PLACE)
                for each in headings()
            ]
        )
        # Words of praise and blame come with every issue, and must not outweigh it.
        self._preferences[[each.names[ENGLISH] == GENERAL for each in headings()]] *= OUT_OF_PLACE
        self._judges: dict[bool, tuple[_ByWords | _ByMeaning, Floats]] = {}

    def names(self, rows: np.ndarray, language: str) -> dict[str, float]:
        """The best headings for the topic of `rows`, by their names in `language`, which two may share."""
        return {heading.names[language]: score for heading, score in reversed(self.best(rows, language))}

    def best(self, rows: np.ndarray, language: str) -> list[tuple[Heading, float]]:
        """Among those that have a name in `language`."""
        usable = [language in each.names for each in headings()]
        if not any(usable):
            return []
        (judge, totals), sampled = self._judge(rules_for(language) == ENGLISH), rows[:TOPIC_SAMPLE]
        inside = judge.under(sampled).sum(axis=0)
        scores = coverage(inside, len(sampled), len(rows), totals, self._features.n_rows)
        scores *= judge.trust(sampled) * self._preferences * usable
        return [
            (headings()[at], float(scores[at])) for at in top(scores, N_HEADINGS) if scores[at] >= LEAST_SCORE
        ]

    def _judge(self, by_words: bool) -> "tuple[_ByWords | _ByMeaning, Floats]":
        """And how many of all rows it puts under each heading."""
        if by_words not in self._judges:
            features = self._features
            sample = np.arange(min(features.n_rows, COLLECTION_SAMPLE))
            judge = _ByWords(features, sample) if by_words else _ByMeaning(features)
            self._judges[by_words] = judge, judge.under(sample).mean(axis=0) * features.n_rows
        return self._judges[by_words]


class _ByWords:
    """Judges Chinese and English rows by the weight of each heading's cues in them."""

    def __init__(self, features: Features, sample: np.ndarray) -> None:
        """`sample` holds rows that stand for the collection."""
        self._rows = features.sparse
        self._column_of = features.vocabulary.column_of
        self._tokenizer, sampled = Tokenizer(features.recipe), presence(features.sparse[sample])
        settings = list(dict.fromkeys(heading.setting for heading in headings()))
        shares = ((sampled @ self._matrix(settings)) > 0).mean(axis=0)
        is_short = np.median(np.diff(sampled.indptr)) < SHORT_ROW
        serves = dict(zip(settings, is_short & (shares >= SETTING_SHARE), strict=True)) | {(): True}
        cues = self._matrix([heading.cues if serves[heading.setting] else [] for heading in headings()])
        self._cues = presence(cues @ _lineage())

    def under(self, rows: np.ndarray) -> Floats:
        """Rows x headings, from 0 to 1."""
        return ((self._rows[rows].power(2) @ self._cues).toarray() / MAIN_WEIGHT**2).clip(0, 1)

    def trust(self, rows: np.ndarray) -> Floats:
        """For each heading; low for a subject that rests on one cue, since "visa" alone is not travel."""
        evidence = self._cues.multiply(self._rows[rows].sum(axis=0)[:, None]).tocsc()
        narrowness = evidence.max(axis=0).toarray() / np.maximum(evidence.sum(axis=0), 1e-9)
        return np.where(
            [bool(heading.setting) for heading in headings()], 1, (1.7 - 1.3 * narrowness).clip(0, 1)
        )

    def _matrix(self, lists: Sequence[Sequence[str]]) -> csr_array:
        """Terms x lists of words."""
        words = sorted({word for each in lists for word in each})
        columns = dict(zip(words, map(self._column_of.get, self._tokenizer.terms(words)), strict=True))
        places = {(columns[word], at) for at, each in enumerate(lists) for word in each}
        indices = np.array([place for place in places if place[0] is not None], np.int32).reshape(-1, 2)
        return csr_array(
            (np.ones(len(indices), np.float32), tuple(indices.T)), (len(self._column_of), len(lists))
        )


class _ByMeaning:
    """Judges rows in any language by their sentence vectors. Without the encoder, no heading fits."""

    def __init__(self, features: Features) -> None:
        self._sentences = features.sentences

    def under(self, rows: np.ndarray) -> Floats:
        """Rows x headings, from 0 to 1. The headings share a row by their nearness to it."""
        with suppress(EncoderUnavailable):
            if self._sentences:
                cosines = unit_rows(self._sentences.vectors(rows) - self._sentences.origin) @ _meanings().T
                return softmax(cosines, TEMPERATURE) @ _lineage()
        return np.zeros((len(rows), len(headings())), np.float32)

    def trust(self, rows: np.ndarray) -> Floats:
        return np.full(len(headings()), MEANING_WEIGHT, np.float32)


@cache
def _lineage() -> csr_array:
    """Headings x headings: a one for a heading itself and for each above it."""
    places = [(at, above) for at, heading in enumerate(headings()) for above in (at, *heading.ancestors)]
    return csr_array((np.ones(len(places), np.float32), tuple(np.array(places, np.int32).T)))


@cache
def _meanings() -> Floats:
    from leiju.features.encoder import encode

    texts = [
        f"{heading.names[ENGLISH]}: {', '.join([cue for cue in heading.cues if cue.isascii()][:8])}"
        for heading in headings()
    ]
    vectors = encode(texts)
    return unit_rows(vectors - vectors.mean(axis=0))
