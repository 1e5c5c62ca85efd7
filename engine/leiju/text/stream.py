"""Many texts as one stream of numbered words."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from leiju.base.arrays import Indices
from leiju.base.progress import Progress
from leiju.base.threads import imap
from leiju.reading.collection import LONGEST_TEXT, cut_at_word
from leiju.text.characters import Codes, decode, encode
from leiju.text.scanning import Gaps, copy_words, number_words
from leiju.text.tokenizer import Tokenizer

BATCH_CHARACTERS = 300_000
SEPARATOR = "\n<>\n"  # ends any word, address or tag


@dataclass(frozen=True)
class WordStream:
    words: list[str]  # distinct, as written
    numbers: Indices  # the texts one after another, as positions in `words`
    gaps: Gaps  # what stands before each of `numbers`
    bounds: NDArray[np.int64]  # text i is numbers[bounds[i] : bounds[i + 1]]


class _Batch(NamedTuple):
    spellings: Codes  # the batch's distinct words, one a line
    word_lengths: Indices
    numbers: Indices
    gaps: Gaps
    text_lengths: NDArray[np.intp]  # in words


def read_words(texts: Sequence[str], tokenizer: Tokenizer, progress: Progress) -> WordStream:
    """Each batch numbers its own words, and those are then numbered again, so few become Python strings."""
    read = []
    for batch in imap(lambda batch: _read_batch(batch, tokenizer), batches(texts)):
        read.append(batch)
        progress.advance(len(batch.text_lengths))
    spellings = np.concatenate([batch.spellings for batch in read])
    lengths = np.concatenate([batch.word_lengths for batch in read])
    ends = (lengths + 1).cumsum(dtype=np.int32) - 1
    renumbered, starts, ends = _numbered(spellings, ends - lengths, ends)
    for batch in read:
        batch.numbers[:] = renumbered.take(batch.numbers)
        renumbered = renumbered[len(batch.word_lengths) :]
    return WordStream(
        decode(_lines(spellings, starts, ends)).split("\n")[:-1],
        np.concatenate([batch.numbers for batch in read]),
        np.concatenate([batch.gaps for batch in read]),
        np.concatenate([[0], *(batch.text_lengths for batch in read)]).cumsum(),
    )


def batches(texts: Sequence[str]) -> Iterator[list[str]]:
    batch: list[str] = []
    size = 0
    for text in texts:
        if size >= BATCH_CHARACTERS:
            yield batch
            batch, size = [], 0
        batch.append(text)
        size += len(text) + len(SEPARATOR)
    yield batch


def _read_batch(texts: list[str], tokenizer: Tokenizer) -> _Batch:
    texts = [text if len(text) <= LONGEST_TEXT else cut_at_word(text) for text in texts]
    joined = SEPARATOR.join(texts)
    codes = encode(joined)
    starts, ends, gaps = tokenizer.spans(joined, codes)
    bounds = np.searchsorted(starts, np.cumsum([0, *(len(text) + len(SEPARATOR) for text in texts)]))
    numbers, starts, ends = _numbered(codes, starts, ends)
    return _Batch(_lines(codes, starts, ends), ends - starts, numbers, gaps.copy(), np.diff(bounds))


def _lines(codes: Codes, starts: Indices, ends: Indices) -> Codes:
    """Each word, and a line end."""
    lines = np.empty((ends - starts).sum() + len(starts), np.uint32)
    copy_words(codes, starts, ends, lines)
    return lines


def _numbered(codes: Codes, starts: Indices, ends: Indices) -> tuple[Indices, Indices, Indices]:
    """Each word's number, and the spans of the distinct words."""
    numbers, slots = np.empty_like(starts), np.zeros(2 << len(starts).bit_length(), np.int32)
    codes.flags.writeable = False  # or the kernel would be compiled twice
    n_distinct = number_words(codes, starts, ends, slots, np.empty(len(starts), np.uint64), numbers)
    return numbers, starts[:n_distinct], ends[:n_distinct]
