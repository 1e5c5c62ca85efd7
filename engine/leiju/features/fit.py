"""Fits features to term counts."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import accumulate

import numpy as np

from leiju.base.arrays import Indices
from leiju.base.language import mark
from leiju.base.messages import Message
from leiju.base.progress import STAGES, Progress
from leiju.base.threads import spans
from leiju.features import weighting
from leiju.features.bridge import SECOND_LANGUAGE_SHARE
from leiju.features.encoder import load_in_background
from leiju.features.encoder_store import EncoderUnavailable
from leiju.features.fingerprint import fingerprint
from leiju.features.meanings import KNOWN_LANGUAGES
from leiju.features.model import Features
from leiju.features.parameters import DIMENSIONS, ENCODER, MEANINGS, SELECTOR, TERMS
from leiju.features.products import to_unit_length
from leiju.features.selection import select_terms
from leiju.features.sentence_vectors import fit_sentence_vectors, row_texts
from leiju.features.space import fit_space, place, term_focus
from leiju.text.counting import TermCounts
from leiju.text.recipe import Recipe

FITTED_ROWS = 40_000  # rows are in hash order, so the first are a fair sample; the rest are placed among them
ENOUGH_SHARED_USES = 120_000  # of terms in several rows; beyond it the encoder adds little and costs much
FEW_BYTES = 500_000  # of text, which seldom hold that many


def fit_features(
    table: TermCounts,
    recipe: Recipe,
    progress: Progress,
    guide: Indices | None = None,
    texts: Sequence[str] = (),
    for_tone: bool = False,
) -> Features:
    """`guide` is a class for each row, which only the selector `chi` reads.

    The encoder reads the counted `texts` where it pays, or wherever it may if they are wanted `for_tone`.
    """
    progress.begin(STAGES["features"])
    features = _weighed(table, recipe, guide, progress)
    if len(texts) and any(table.words) and _wants_encoder(features, for_tone):
        features = _with_sentences(features, texts, progress)
    if recipe[DIMENSIONS]:
        features = _with_space(features, progress)
    return replace(features, fingerprint=fingerprint(features.sentences is not None))


def anticipate_encoder(texts: Sequence[str], recipe: Recipe, for_tone: bool) -> None:
    """Called before counting, it starts to load the encoder if that is nearly sure to be wanted."""
    if recipe[ENCODER] == "off" or not recipe[MEANINGS] or not any(texts):
        return
    sizes = accumulate(len(text.encode(errors="ignore")) for text in texts)
    if (
        for_tone
        or recipe[ENCODER] == "on"
        or (recipe[DIMENSIONS] and all(size < FEW_BYTES for size in sizes))
    ):
        load_in_background()


def _weighed(table: TermCounts, recipe: Recipe, guide: Indices | None, progress: Progress) -> Features:
    row_weights = weighting.row_weights(table.row_of, recipe)
    table = weighting.with_characters(table, recipe)
    if recipe[SELECTOR] == "none":
        kept, scores = weighting.useful_columns(table.counts, recipe), None
    else:
        kept, scores = select_terms(table.counts, recipe[SELECTOR], recipe[TERMS], guide, progress)
    vocabulary = replace(weighting.fit_vocabulary(table, kept, row_weights, recipe), scores=scores)
    columns = np.full(len(table.terms), -1)
    columns[kept] = np.arange(len(kept))
    return Features(
        recipe,
        vocabulary,
        table.row_of,
        row_weights,
        weighting.weigh(table.counts, columns, vocabulary.weights, recipe, progress),
        hashes=table.hashes,
        boilerplate=table.boilerplate,
        languages=table.languages,
    )


def _wants_encoder(features: Features, for_tone: bool) -> bool:
    recipe = features.recipe
    if recipe[ENCODER] == "off" or not recipe[MEANINGS]:
        return False
    if recipe[ENCODER] == "on" or for_tone:
        return True
    if not recipe[DIMENSIONS] or recipe[SELECTOR] != "none":  # it would undo the selection
        return False
    unknown_share = 1 - np.isin(features.languages[:FITTED_ROWS], KNOWN_LANGUAGES).mean()
    return bool(unknown_share >= SECOND_LANGUAGE_SHARE) or not _has_enough_words(features)


def _has_enough_words(features: Features) -> bool:
    """Whether shared words alone tell the subjects, as among long articles or very many headlines."""
    uses = np.bincount(features.sparse.indices)
    return bool(uses[uses > 1].sum() >= ENOUGH_SHARED_USES)


def _with_sentences(features: Features, texts: Sequence[str], progress: Progress) -> Features:
    texts = row_texts(texts, features.row_of, features.n_rows)
    try:
        return replace(features, sentences=fit_sentence_vectors(texts, features.hashes, progress))
    except EncoderUnavailable as error:
        template = mark("The topics rest on words alone. {cause}")
        return replace(features, notices=(Message(error.code, template, cause=str(error)),))


def _with_space(features: Features, progress: Progress) -> Features:
    first, *others = spans(features.n_rows, FITTED_ROWS)
    progress.begin(STAGES["features"], 3 + len(others), counted=False)
    rows = features.sparse
    focus = term_focus(rows[first], progress)
    rows.data *= focus.take(rows.indices)
    to_unit_length(rows)
    progress.advance()
    space, fitted = fit_space(features, first, progress)
    dense = np.pad(fitted, ((0, features.n_rows - len(fitted)), (0, 0))) if others else fitted
    for span in others:
        dense[span] = place(features, span, space, fitted, progress)
        progress.advance()
    vocabulary = replace(features.vocabulary, weights=features.vocabulary.weights * focus)
    return replace(features, vocabulary=vocabulary, dense=dense, space=space)
