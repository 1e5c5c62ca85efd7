"""Maps the words of many texts, in any languages, to terms."""

import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from leiju.base.arrays import Hashes, Indices
from leiju.base.jit import kernel
from leiju.base.progress import Progress
from leiju.base.sparse_products import mapped
from leiju.reading.languages import ENGLISH
from leiju.text.negation import NEGATED, find_negations, roles_of, spell_negation
from leiju.text.scanning import ADJACENT, MULTIPLIER
from leiju.text.stream import WordStream, read_words
from leiju.text.tokenizer import Tokenizer, fold_words


@dataclass(frozen=True)
class TermStream:
    words: WordStream
    word_hashes: Hashes  # of each distinct word, blind to case and script
    terms: list[str]  # sorted
    written: list[str]  # each term's commonest form
    term_of_word: csr_array  # distinct words x terms
    denied: Indices  # the positions of negated words, in rising order
    denied_columns: Indices  # and the term of each as a negated word

    def negation_hashes(self) -> Hashes:
        """For each text, a hash of the words that it denies, or 0."""
        hashes = np.zeros(len(self.words.bounds) - 1, np.uint64)
        texts = np.searchsorted(self.words.bounds, self.denied, "right") - 1
        np.add.at(hashes, texts, self.word_hashes[self.words.numbers[self.denied]])
        return hashes

    def counts(self, texts: slice, left_out: NDArray[np.int64]) -> csr_array:
        """Some `texts` x terms, without the words at the positions `left_out`."""
        bounds = self.words.bounds[texts.start : texts.stop + 1]
        start, end = bounds[0], bounds[-1]
        counted = np.ones(end - start, np.float32)
        counted[left_out - start] = 0
        shape = len(bounds) - 1, len(self.terms)
        words = csr_array(
            (counted, self.words.numbers[start:end], (bounds - start).astype(np.int32)),
            (shape[0], len(self.words.words)),
        )
        starts = np.searchsorted(self.denied, bounds)
        own = slice(starts[0], starts[-1])
        parts = (
            counted[self.denied[own] - start],
            self.denied_columns[own],
            (starts - starts[0]).astype(np.int32),
        )
        return mapped(words, self.term_of_word) + csr_array(parts, shape)


def read_terms(groups: Sequence[tuple[Tokenizer, Sequence[str]]], progress: Progress) -> TermStream:
    """The texts of all `groups` one after another, each read by its group's tokenizer."""
    streams, hashes, roles, term_of_word = [], [], [], []
    for tokenizer, texts in groups:
        stream = _without_shouting(read_words(texts, tokenizer, progress), tokenizer)
        folded = fold_words(stream.words)
        terms = tokenizer.terms(stream.words, folded)
        streams.append(stream)
        hashes.append(_hash(stream.words, folded, tokenizer))
        roles.append(roles_of(folded, terms, tokenizer))
        term_of_word += terms
    words = streams[0] if len(streams) == 1 else _joined(streams)
    negators, denied = find_negations(np.concatenate(roles), words.numbers, words.gaps)
    keys = (words.numbers[negators].astype(np.int64) << 32 | words.numbers[denied]) * 2 + (negators < denied)
    keys, pair_of, pair_uses = np.unique(keys, return_inverse=True, return_counts=True)
    pairs = [(key >> 33, key >> 1 & 0xFFFFFFFF, bool(key & 1)) for key in keys.tolist()]

    forms = words.words + [
        spell_negation(words.words[no], words.words[word], first) for no, word, first in pairs
    ]
    term_of_form = term_of_word + [term_of_word[word] + NEGATED for _, word, _ in pairs]
    terms, columns = _sorted_terms(term_of_form)
    uses = np.r_[np.zeros(len(words.words), np.int64), pair_uses]
    _count_uses(words.numbers, uses)
    of_words, of_pairs = np.split(columns, [len(words.words)])
    written = _commonest(forms, columns, uses, len(terms))
    return TermStream(
        words,
        np.concatenate(hashes),
        terms,
        written,
        _ones_at(of_words, len(terms)),
        denied,
        of_pairs[pair_of],
    )


def _sorted_terms(term_of_form: list[str]) -> tuple[list[str], Indices]:
    """The different terms, and each form's place among them; -1 for a form that has no term."""
    spellings = "\n".join(["", *term_of_form]).encode().split(b"\n")  # bytes sort faster
    order = np.array(spellings, "S8").view(">u8").argsort().tolist()
    order.sort(key=spellings.__getitem__)  # quick, as their openings are in order
    ordered = np.array(spellings, object)[order]
    is_new = ordered[1:] != ordered[:-1]
    places = np.empty(len(order), np.int32)
    places[order] = np.r_[0, is_new.cumsum()] - 1
    # New strings lie in order in memory, which speeds up every later pass over them.
    return b"\n".join([b"", *ordered[1:][is_new]]).decode().split("\n")[1:], places[1:]


@kernel
def _count_uses(numbers: Indices, uses: NDArray[np.int64]) -> None:
    for number in numbers:
        uses[number] += 1


def _ones_at(columns: Indices, n_columns: int) -> csr_array:
    """A row for each of `columns`, empty where that is negative."""
    starts = np.r_[0, (columns >= 0).cumsum()].astype(np.int32)
    return csr_array(
        (np.ones(starts[-1], np.float32), columns[columns >= 0], starts), (len(columns), n_columns)
    )


def _without_shouting(stream: WordStream, tokenizer: Tokenizer) -> WordStream:
    """In "I LOVE IT", the last word is no acronym: such a use becomes one of the word in lower case."""
    words, numbers = stream.words, stream.numbers
    for acronym in sorted(tokenizer.acronyms.intersection(words)):
        uses = np.flatnonzero(numbers == words.index(acronym))
        shouted = np.zeros(len(uses), bool)
        for beside, gaps in (uses - 1, uses), (uses + 1, uses + 1):
            near = stream.gaps.take(gaps, mode="clip") == ADJACENT
            neighbours = map(words.__getitem__, numbers.take(beside, mode="clip").tolist())
            capitals = [word.isupper() and len(word) > 1 for word in neighbours]
            shouted |= near & capitals & (beside < len(numbers))
        numbers[uses[shouted]] = len(words)
        words.append(acronym.lower())
    return stream


def _hash(words: list[str], folded: list[str], tokenizer: Tokenizer) -> Hashes:
    """One word has different terms in different languages, and so different hashes."""
    hashes = np.fromiter(map(zlib.crc32, map(str.encode, folded)), np.uint64, len(folded))
    hashes[[words.index(acronym) for acronym in tokenizer.acronyms.intersection(words)]] += np.uint64(1)
    if tokenizer.language != ENGLISH:
        hashes += np.uint64(zlib.crc32(tokenizer.language.encode()))
    hashes *= MULTIPLIER
    return hashes ^ hashes >> np.uint64(29)


def _joined(streams: list[WordStream]) -> WordStream:
    offsets = np.cumsum([0, *(len(stream.words) for stream in streams)], dtype=np.int32)
    return WordStream(
        list(chain.from_iterable(stream.words for stream in streams)),
        np.concatenate([stream.numbers + offset for stream, offset in zip(streams, offsets, strict=False)]),
        np.concatenate([stream.gaps for stream in streams]),
        np.concatenate([[0], *(np.diff(stream.bounds) for stream in streams)]).cumsum(),
    )


def _commonest(forms: list[str], columns: Indices, uses: NDArray[np.int64], n_terms: int) -> list[str]:
    """For each term, the form with the most uses; ties go to the shorter, then to lower case."""
    counted = np.flatnonzero(columns >= 0)
    most_uses = np.zeros(n_terms, np.int64)
    np.maximum.at(most_uses, columns[counted], uses[counted])
    commonest = counted[uses[counted] == most_uses[columns[counted]]]
    written = [""] * n_terms
    for column, number in zip(columns[commonest].tolist(), commonest.tolist(), strict=True):
        form, rival = forms[number], written[column]
        if not rival or (len(form), rival) < (len(rival), form):
            written[column] = form
    return written
