"""Finds text that repeats: whole copies, near copies, and passages that many documents share."""

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from leiju.base.arrays import Hashes, Indices
from leiju.base.jit import inlined, kernel
from leiju.base.threads import parallel_map
from leiju.text.scanning import MULTIPLIER, NEW_CLAUSE, Gaps
from leiju.text.stream import WordStream

Bounds = NDArray[np.int64]
Small = NDArray[np.uint32]

PASSAGE = 8  # words in a row that must recur
EDGE = 150  # words at each end of a text, where boilerplate may start in the middle of a clause
SHORT_TEXT = 30  # words
SHORT_SHARE = 0.02  # of all texts, which must hold a passage if they are short ones
SHORTEST_OWN_RUN = 3  # a text without so many words of its own in a row is a near copy, and is left whole
SURVEYED_TEXTS = 20_000
TEXTS_A_STEP = 1_000

NEAR = 0.8  # the share of their terms that near copies have in common
FEWEST_NEAR_TERMS = 8  # in a shorter text, any word changes the meaning
FEWEST_TERMS_REPLACED = 20  # in a shorter text, a word that replaces another does: "great" for "awful"
FEWEST_TERMS_DENIED = 60  # and in one shorter than this, a negation or a rating
BANDS, BAND_WIDTH = 4, 4


@inlined
def _hash_run(word_hashes: Hashes, numbers: Indices, start: int, end: int) -> np.uint64:
    combined = np.uint64(0)
    for position in range(start, end):
        combined = (combined + word_hashes[numbers[position]]) * MULTIPLIER
    return combined


@kernel
def hash_texts(word_hashes: Hashes, numbers: Indices, bounds: Bounds, hashes: Hashes) -> None:
    for text in range(len(hashes)):
        hashes[text] = _hash_run(word_hashes, numbers, bounds[text], bounds[text + 1])


@kernel
def _passages(
    word_hashes: Hashes,
    numbers: Indices,
    gaps: Gaps,
    bounds: Bounds,
    texts: Indices,
    found: Hashes,
    starts: Bounds,
) -> int:
    n_found, oldest = 0, np.uint64(1)
    for _ in range(PASSAGE):
        oldest *= MULTIPLIER
    for text in texts:
        first, last, combined = bounds[text], bounds[text + 1] - PASSAGE, np.uint64(0)
        for start in range(first, last + 1):
            if first < start < first + EDGE or start > max(first, last - EDGE):  # roll on by one word
                combined += (
                    word_hashes[numbers[start + PASSAGE - 1]] - word_hashes[numbers[start - 1]] * oldest
                )
                combined *= MULTIPLIER
            elif start in (first, last - EDGE) or gaps[start] == NEW_CLAUSE:
                combined = _hash_run(word_hashes, numbers, start, start + PASSAGE)
            else:
                continue
            found[n_found], starts[n_found] = combined, start
            n_found += 1
    return n_found


def passages_in(words: WordStream, word_hashes: Hashes, texts: Indices) -> tuple[Hashes, Bounds]:
    """The hash and position of each run of words that is near an end of one of `texts`, or opens a clause."""
    room = int((words.bounds[texts + 1] - words.bounds[texts]).sum())
    found, starts = np.empty(room, np.uint64), np.empty(room, np.int64)
    n_found = _passages(word_hashes, words.numbers, words.gaps, words.bounds, texts, found, starts)
    return found[:n_found], starts[:n_found]


def find_boilerplate(words: WordStream, word_hashes: Hashes, texts: Indices) -> Hashes:
    """The passages that recur in many of `texts`, sorted.

    Short answers and clauses often say one thing in the same words, so far more of them must agree.
    """
    is_short = words.bounds[texts + 1] - words.bounds[texts] < SHORT_TEXT
    found = []
    for some, many in (
        (texts[~is_short], np.sqrt(len(texts)) / 8),
        (texts[is_short], SHORT_SHARE * len(texts)),
    ):
        parts = np.array_split(np.sort(some), 1 + len(some) // TEXTS_A_STEP)
        ordered = np.concatenate(parallel_map(lambda part: passages_in(words, word_hashes, part)[0], parts))
        ordered.sort()
        later = ordered[max(5, int(many)) - 1 :]
        found.append(later[later == ordered[: len(later)]])
    return np.unique(np.concatenate(found))


def boilerplate_words(words: WordStream, word_hashes: Hashes, boilerplate: Hashes, texts: slice) -> Bounds:
    """The positions of the words that `boilerplate` covers, in `texts` that have words of their own."""
    passages, starts = passages_in(words, word_hashes, np.arange(texts.start, texts.stop, dtype=np.int32))
    sieve = np.zeros(1 << 20, bool)
    sieve[boilerplate >> np.uint64(44)] = True
    likely = np.flatnonzero(sieve.take((passages >> np.uint64(44)).view(np.int64)))
    starts = starts[likely[np.isin(passages[likely], boilerplate)]]
    bounds = words.bounds[texts.start : texts.stop + 1]
    covered = np.zeros(bounds[-1] - bounds[0], bool)
    _cover(starts - bounds[0], words.gaps[bounds[0] : bounds[-1]], bounds - bounds[0], covered)
    return np.flatnonzero(covered) + bounds[0]


@kernel
def _cover(starts: Bounds, gaps: Gaps, bounds: Bounds, covered: NDArray[np.bool_]) -> None:
    """Mark the runs from `starts`. Away from a text's ends, a run reaches to the end of its clause."""
    run = 0
    for text in range(len(bounds) - 1):
        first, end = bounds[text], bounds[text + 1]
        if run == len(starts) or starts[run] >= end:
            continue
        while run < len(starts) and starts[run] < end:
            stop, inner = starts[run] + PASSAGE, first + EDGE <= starts[run] < end - PASSAGE - EDGE
            while inner and stop < min(end, starts[run] + EDGE) and gaps[stop] != NEW_CLAUSE:
                stop += 1
            for position in range(starts[run], stop):
                covered[position] = True
            run += 1
        n_own, own_run, longest_own_run = 0, 0, 0
        for position in range(first, end):
            own_run = 0 if covered[position] else own_run + 1
            n_own, longest_own_run = n_own + (own_run > 0), max(longest_own_run, own_run)
        kept = 0 if longest_own_run < SHORTEST_OWN_RUN else EDGE
        if kept == 0 or 2 * n_own < end - first:  # a form or a standard contract is mostly its template
            for position in range(first + kept, end - kept):
                covered[position] = False


@kernel
def _least_hashes(indptr: Indices, indices: Indices, factors: Small, least: Small) -> None:
    for row in range(len(least)):
        for entry in range(indptr[row], indptr[row + 1]):
            mixed = np.uint64(indices[entry] + 1) * MULTIPLIER
            term = np.uint32((mixed ^ mixed >> np.uint64(29)) * MULTIPLIER >> np.uint64(32))
            for column in range(len(factors)):
                least[row, column] = min(least[row, column], np.uint32(term * factors[column]))


def near_originals(counts: csr_array, verdicts: Hashes) -> Indices:
    """For each row, an earlier row that it nearly copies, or itself. MinHash proposes, the terms decide.

    `verdicts` is a hash of each row's negations and ratings.
    """
    n_rows = counts.shape[0]
    factors = np.random.default_rng(0).integers(2**32, size=BANDS * BAND_WIDTH, dtype=np.uint32)
    factors |= np.uint32(1)
    least = np.full((n_rows, BANDS * BAND_WIDTH), 2**32 - 1, np.uint32)
    _least_hashes(counts.indptr, counts.indices, factors, least)
    sizes = np.diff(counts.indptr)
    original = np.arange(n_rows, dtype=np.int32)
    for band in np.split(least, BANDS, axis=1):
        free = np.flatnonzero((sizes >= FEWEST_NEAR_TERMS) & (original == np.arange(n_rows)))
        keys = band[free].astype(np.uint64) @ MULTIPLIER ** np.arange(1, BAND_WIDTH + 1, dtype=np.uint64)
        _, first, bucket = np.unique(keys, return_index=True, return_inverse=True)
        leaders = free[first[bucket]]
        rows, leaders = free[free != leaders], leaders[free != leaders]
        common = np.diff(counts[rows].multiply(counts[leaders]).tocsr().indptr)
        near = common >= NEAR * (sizes[rows] + sizes[leaders] - common)
        smaller = np.minimum(sizes[rows], sizes[leaders])
        near &= (common == smaller) | (smaller >= FEWEST_TERMS_REPLACED)
        near &= (verdicts[rows] == verdicts[leaders]) | (smaller >= FEWEST_TERMS_DENIED)
        original[rows[near]] = leaders[near]
        original = original[original]
    return original
