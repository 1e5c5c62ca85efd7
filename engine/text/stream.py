"""Many texts as one stream of numbered words."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import count

import numpy as np
from numpy.typing import NDArray

from engine.base.arrays import Indices
from engine.base.progress import Progress
from engine.base.threads import stream
from engine.text.characters import encode
from engine.text.scanning import number_words
from engine.text.tokenizer import Tokenizer, cut_out

LONGEST_TEXT = 500_000  # characters of one document that count towards its topic
BATCH_CHARACTERS = 300_000
SEPARATOR = "\n<>\n"  # ends any word, address or tag


@dataclass(frozen=True)
class WordStream:
    words: list[str]  # distinct, as written
    numbers: Indices  # the texts one after another, as positions in `words`
    bounds: NDArray[np.int64]  # text i is numbers[bounds[i] : bounds[i + 1]]


def read_words(texts: Sequence[str], tokenizer: Tokenizer, progress: Progress) -> WordStream:
    number_of: dict[str, int] = defaultdict(count().__next__)
    numbers, lengths = [np.empty(0, np.int32)], [np.zeros(1, np.int64)]
    for batch in stream(lambda batch: _read_batch(batch, tokenizer), _batches(texts)):
        renumbered = np.fromiter(map(number_of.__getitem__, batch.words), np.int32, len(batch.words))
        numbers.append(renumbered.take(batch.numbers))
        lengths.append(np.diff(batch.bounds))
        progress.advance(len(lengths[-1]))
    return WordStream(list(number_of), np.concatenate(numbers), np.concatenate(lengths).cumsum())


def _batches(texts: Sequence[str]) -> Iterator[list[str]]:
    batch, size = [], 0
    for text in texts:
        batch.append(text[:LONGEST_TEXT])
        size += len(text) + len(SEPARATOR)
        if size >= BATCH_CHARACTERS:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch


def _read_batch(texts: list[str], tokenizer: Tokenizer) -> WordStream:
    joined = SEPARATOR.join(texts)
    starts, ends = tokenizer.spans(joined)
    bounds = np.searchsorted(starts, np.cumsum([0, *(len(text) + len(SEPARATOR) for text in texts)]))
    numbers = np.empty_like(starts)
    slots = np.zeros(2 << len(starts).bit_length(), np.int32)
    n_distinct = number_words(encode(joined), starts, ends, slots, numbers)
    return WordStream(cut_out(joined, starts[:n_distinct], ends[:n_distinct]), numbers, bounds)
