"""Splits Chinese and English documents into sentences."""

from dataclasses import replace

import numpy as np

from leiju.base.han import HAN_RANGES
from leiju.base.patterns import regex
from leiju.base.progress import Progress
from leiju.reading.collection import Collection
from leiju.text.passages import Passages, Span

ABBREVIATIONS = ("Mr", "Mrs", "Ms", "Dr", "Prof", "St", "No", "Fig", "vs", "e.g", "i.e", "[A-Z]")
FULL_STOP = r"\." + "".join(rf"(?<!\b{word.replace('.', '[.]')}\.)" for word in ABBREVIATIONS)
CLOSERS = "[\"'”’)）」』]*"
SENTENCE_END = regex(
    rf"[。！？!?]+{CLOSERS}"
    rf"|{FULL_STOP}{CLOSERS}(?=\s+[^\sa-z]|[{HAN_RANGES}])"
    r"|\n\s*\n|\n(?=\s*(?:[-*•]|\d+[.)、])\s)"  # a paragraph or a list item; other line ends only wrap
)


def sentence_spans(text: str) -> list[Span]:
    ends = [found.end() for found in SENTENCE_END.finditer(text)]
    spans = zip([0, *ends], [*ends, len(text)], strict=True)
    return [(start, end) for start, end in spans if _has_letters(text[start:end])]


def sentences_of(collection: Collection, progress: Progress | None = None) -> Collection:
    """One document a sentence, with the ID `document#number` and its source in the column "document"."""
    sentences = Passages.whole(collection.texts).split(
        collection.texts, sentence_spans, progress or Progress()
    )
    chosen = np.flatnonzero([_has_letters(text) for text in sentences.texts(collection.texts)])
    found = sentences.as_documents(collection, chosen.astype(np.int32))
    texts = [" ".join(text.split()) for text in found.texts]
    return replace(found, texts=texts, skipped=collection.skipped, notices=collection.notices)


def _has_letters(text: str) -> bool:
    return any(map(str.isalpha, text))
