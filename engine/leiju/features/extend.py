"""Places new documents among fitted features."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from scipy import sparse
from scipy.sparse import csr_array

from leiju.base.arrays import places_in, relabel
from leiju.base.progress import Progress
from leiju.base.threads import single_blas_thread
from leiju.features import weighting
from leiju.features.model import Features, Vocabulary
from leiju.features.parameters import SELECTOR
from leiju.features.sentence_vectors import row_texts
from leiju.features.space import place
from leiju.text.counting import TermCounts, count_terms


@single_blas_thread()
def extend(features: Features, texts: Sequence[str], progress: Progress) -> Features:
    """`features` with further documents. Old rows are unchanged, and a copy of an old text shares its row."""
    recipe = features.recipe
    table = count_terms(texts, recipe, progress, features.boilerplate, features.languages.tolist())
    table = weighting.with_characters(table, recipe)
    vocabulary = _with_new_terms(features, table) if recipe[SELECTOR] == "none" else features.vocabulary
    columns = places_in(vocabulary.column_of, table.terms)

    row_of_hash = dict(zip(features.hashes.tolist(), range(features.n_rows), strict=True))
    fresh = np.flatnonzero(~np.isin(table.hashes, features.hashes))
    joined_row = [row_of_hash.setdefault(each, len(row_of_hash)) for each in table.hashes.tolist()]
    row_of = np.concatenate([features.row_of, relabel(table.row_of, joined_row)])

    old = features.sparse
    old = csr_array((old.data, old.indices, old.indptr), (old.shape[0], len(vocabulary.terms)))
    new = weighting.weigh(table.counts[fresh], columns, vocabulary.weights, recipe, progress)
    sentences = features.sentences
    if sentences and len(fresh):
        written = row_texts(texts, table.row_of, len(table.hashes))
        sentences = sentences.extended([written[row] for row in fresh], table.hashes[fresh], progress)
    joined = replace(
        features,
        vocabulary=vocabulary,
        row_of=row_of,
        weights=weighting.row_weights(row_of, recipe),
        sparse=sparse.vstack([old, new], "csr"),
        languages=np.concatenate([features.languages, table.languages[fresh]]),
        sentences=sentences,
        hashes=np.concatenate([features.hashes, table.hashes[fresh]]),
    )
    if features.space is None or features.dense is None:
        return joined
    placed = place(joined, slice(features.n_rows, None), features.space, features.dense, progress)
    return replace(joined, dense=np.vstack([features.dense, placed]))


def _with_new_terms(features: Features, table: TermCounts) -> Vocabulary:
    """A term that is new weighs what the rarest old terms do."""
    old = features.vocabulary
    columns = np.flatnonzero(places_in(old.column_of, table.terms) < 0)
    new = weighting.fit_vocabulary(table, columns, np.ones(len(table.hashes), np.float32), features.recipe)
    weight = np.median(old.weights[old.frequencies == old.frequencies.min()])
    return Vocabulary(
        old.terms + new.terms,
        old.words + new.words,
        np.append(old.weights, np.full(len(new.terms), weight, np.float32)),
        np.append(old.frequencies, new.frequencies),
    )
