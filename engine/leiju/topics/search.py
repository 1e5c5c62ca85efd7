"""Finds documents by their words and by their meaning."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from leiju.base.arrays import Floats
from leiju.base.progress import Progress
from leiju.features.model import Features
from leiju.features.query import query_scores
from leiju.reading.collection import Collection
from leiju.text.finding import hit_spans, matching
from leiju.text.passages import Passages, Span
from leiju.text.query import Operation, Part, Query, parse_query

LEAST_COSINE = 0.25
SHARE_OF_BEST = 0.65  # of the highest cosine among the documents that the words do not find
MOST_ALTERNATIVES = 8  # that are searched by meaning; each takes a pass over the collection


class Hits(NamedTuple):
    query: str
    by_words: NDArray[np.bool_]  # for each document
    nearness: Floats  # for each passage: its cosine with the query if it is found by meaning, else 0
    passages: Passages

    @property
    def relevance(self) -> Floats:
        """For each document: 0 if it is not found, up to 1 if by meaning alone, and from 2 by its words."""
        return np.maximum.reduceat(self.nearness, self.passages.bounds[:-1]) + np.float32(2) * self.by_words

    @property
    def found(self) -> NDArray[np.bool_]:
        return self.relevance > 0

    def spans(self, document: int, text: str) -> list[Span]:
        """What to mark in a document's `text`: the words of the query, or else the nearest passage.

        Empty where only the file's name matches, or the meaning of the whole text.
        """
        if self.by_words[document]:
            return hit_spans(text, self.query)
        own = self.passages.of([document])
        best = own[self.nearness[own].argmax()]
        marks = len(own) > 1 and self.nearness[best] > 0
        return [(int(self.passages.start[best]), int(self.passages.end[best]))] if marks else []


def search(
    collection: Collection,
    passages: Passages,
    features: Features,
    query: str,
    progress: Progress,
    by_meaning: bool = True,
) -> Hits:
    """File names are searched too. Only plain words stand for their meaning; the rest must hold."""
    names = collection.ids if collection.paths else None
    parsed = parse_query(query)
    by_words = matching(collection.texts, parsed, progress, names)
    nearness = np.zeros(len(passages), np.float32)
    for alternative in parsed.operands[:MOST_ALTERNATIVES] if by_meaning else ():
        words, rest = _plain_words(alternative.operands if isinstance(alternative, Operation) else ())
        if words:
            scores = features.per_passage(query_scores(features, words), 0)
            if rest.operands:
                scores *= matching(collection.texts, rest, progress, names)[passages.document]
            best = scores[~by_words[passages.document]].max(initial=0)
            scores *= scores >= max(LEAST_COSINE, SHARE_OF_BEST * best)
            np.maximum(nearness, scores, out=nearness)
            progress.check()
    return Hits(query, by_words, nearness, passages)


def _plain_words(operands: Sequence[Query]) -> tuple[str, Operation]:
    """A number, a code, a phrase in quotation marks or a word with a star is meant to the letter."""
    plain = [
        each
        for each in operands
        if isinstance(each, Part)
        and not (each.quoted or each.in_name or "*" in each.text or any(map(str.isdigit, each.text)))
    ]
    rest = Operation("AND", tuple(each for each in operands if each not in plain))
    return " ".join(each.text for each in plain), rest
