"""Chooses the vocabulary and turns counts into unit TF-IDF rows."""

from dataclasses import replace

import numpy as np
from scipy import sparse
from scipy.sparse import csr_array

from leiju.base.arrays import Floats, Indices, count_labels, presence
from leiju.base.han import is_han
from leiju.base.progress import Progress
from leiju.base.sparse_products import mapped
from leiju.base.threads import imap, spans
from leiju.features.model import Vocabulary
from leiju.features.parameters import CHARACTERS, SELECTOR, WEIGHTING
from leiju.features.products import to_unit_length
from leiju.text.characters import HAN, KIND_SHIFT, classify, encode
from leiju.text.counting import TermCounts
from leiju.text.negation import NEGATED
from leiju.text.recipe import REPEATS, Recipe

HEAVIEST_TERMS = 200  # of one document; the rest cost time and add nothing
ROOM_FOR_RARE_TERMS = 200_000  # counts up to which terms of a single document are kept
NEGATED_WEIGHT = 0.5  # a negated word also counts as itself
ROWS_A_STEP = 2048


def with_characters(table: TermCounts, recipe: Recipe) -> TermCounts:
    """Each character of a Chinese word also counts as a term. New terms follow the old."""
    if not recipe[CHARACTERS] or recipe[SELECTOR] != "none":  # a selector chooses among words
        return table
    spelt = ["" if term.endswith(NEGATED) else term for term in table.terms]
    codes, lengths = encode("".join(spelt)), np.fromiter(map(len, spelt), np.intp)
    chinese = np.flatnonzero(classify(codes) >> KIND_SHIFT == HAN)
    if not len(chinese):
        return table
    owners = np.repeat(np.arange(len(lengths), dtype=np.int32), lengths)[chinese]
    codes, alone = codes[chinese], lengths[owners] == 1
    new = np.setdiff1d(np.flatnonzero(np.bincount(codes)), codes[alone], assume_unique=True)
    column_of = np.empty(codes.max() + 1, np.int32)
    column_of[codes[alone]], column_of[new] = owners[alone], len(lengths) + np.arange(len(new))
    shape, places = (len(lengths), len(lengths) + len(new)), (owners[~alone], column_of[codes[~alone]])
    spelling = csr_array((np.ones(len(places[0]), np.float32), places), shape)
    spelling += sparse.eye_array(*shape, dtype=np.float32)
    parts = imap(lambda span: mapped(table.counts[span], spelling), spans(len(table.hashes), ROWS_A_STEP))
    terms, words = table.terms + list(map(chr, new)), table.words + [""] * len(new)
    return replace(table, counts=sparse.vstack(list(parts), "csr"), terms=terms, words=words)


def row_weights(row_of: Indices, recipe: Recipe) -> Floats:
    """A row that counts once cannot pull a topic to itself, however many copies it has."""
    copies = count_labels(row_of)
    return (np.ones_like(copies) if recipe[REPEATS] else copies).astype(np.float32)


def useful_columns(counts: csr_array, recipe: Recipe) -> np.ndarray:
    """A term of one document joins it to no other, but in a small collection its meaning is worth having."""
    keeps_rare = recipe[WEIGHTING] == "published" or counts.nnz <= ROOM_FOR_RARE_TERMS
    present = presence(counts)
    frequencies = present.sum(axis=0)
    if keeps_rare:
        return np.flatnonzero(frequencies)
    lone = present @ (frequencies > 1) == 0  # such a row would be left empty
    return np.flatnonzero((frequencies > 1) | (lone @ present > 0))


def fit_vocabulary(
    table: TermCounts, columns: np.ndarray, weight_of_row: Floats, recipe: Recipe
) -> Vocabulary:
    """The terms in some `columns` of `table`, with their weights."""
    terms, words = (list(map(each.__getitem__, columns.tolist())) for each in (table.terms, table.words))
    frequencies = (weight_of_row @ presence(table.counts))[columns].round().astype(np.int32)
    rarity = weight_of_row.sum() / np.maximum(frequencies, 1)
    weights = np.log2(rarity) if recipe[WEIGHTING] == "published" else 1 + np.log(rarity)
    if recipe[CHARACTERS]:
        weights *= [recipe[CHARACTERS] if len(term) == 1 and is_han(term) else 1 for term in terms]
    weights *= [NEGATED_WEIGHT if term.endswith(NEGATED) else 1 for term in terms]
    words = [word if _can_be_keyword(word) else "" for word in words]
    return Vocabulary(terms, words, weights.astype(np.float32), frequencies)


def weigh(
    counts: csr_array, columns: np.ndarray, weights: Floats, recipe: Recipe, progress: Progress
) -> csr_array:
    """Unit rows in which column i of `counts` goes to `columns[i]`, or nowhere if that is negative."""
    column_weights = np.where(columns >= 0, weights[columns], 0).astype(np.float32)
    columns = columns.clip(0).astype(np.int32)
    damped = recipe[WEIGHTING] == "damped"

    def weigh_span(span: slice) -> csr_array:
        part = counts[span]
        uses = 1 + np.log(np.maximum(part.data, 1)) if damped else part.data
        values = uses * column_weights.take(part.indices)
        for row in np.flatnonzero(np.diff(part.indptr) > HEAVIEST_TERMS).tolist() if damped else ():
            own = values[part.indptr[row] : part.indptr[row + 1]]
            own[own.argpartition(-HEAVIEST_TERMS)[:-HEAVIEST_TERMS]] = 0
        part = csr_array((values, columns.take(part.indices), part.indptr), (part.shape[0], len(weights)))
        part.eliminate_zeros()
        part.sort_indices()
        return to_unit_length(part)

    parts = []
    for part in imap(weigh_span, spans(counts.shape[0], ROWS_A_STEP)):
        parts.append(part)
        progress.check()
    return sparse.vstack(parts, "csr") if parts else csr_array((0, len(weights)), dtype=np.float32)


def _can_be_keyword(word: str) -> bool:
    return len(word) > 1 and (word.isalpha() or not any(map(str.isdigit, word)))
