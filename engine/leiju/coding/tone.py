"""The tone of each passage, from its words of praise and blame and from its sentence vector."""

from collections.abc import Sequence

import numpy as np

from leiju.base.arrays import Floats, Indices
from leiju.base.odds import softmax
from leiju.base.progress import Progress
from leiju.base.threads import imap, spans
from leiju.coding.assignments import MIXED, NEGATIVE, POSITIVE, Tones
from leiju.coding.issues import directions
from leiju.coding.opinions import CONTRAST, count_opinions
from leiju.coding.vectors import SAMPLED_ROWS
from leiju.features.model import Features
from leiju.features.regression import ridge

# Praise, mild praise, blame, mild blame, a negation alone, the first four when negated, and a "but".
WORD_WEIGHTS = np.array([1, 0.5, -1.2, -0.5, -0.4, -1.2, -0.7, 0.7, 0.3, -0.1], np.float32)
PHRASE_WEIGHT = 0.5  # of the model that was fitted to the shipped phrases
BESIDE_WORDS = 0.4  # the weight of the sentence vector in a passage that has words of opinion
PENALTY = 1.0
CLEAR = 0.3  # a passage with such a score has a tone
FAINT = 0.03  # the same, for the strongest passage of an answer
CONTRARY = 0.65  # the same, where the rest of its answer leans the other way and no "but" announces it
FACTUAL = 0.5  # the chance of being a plain fact, from which only words of opinion give a tone
MINORITY = 1 / 3  # an answer is mixed if more than this share of its toned passages disagree


def passage_tones(
    texts: Sequence[str], documents: Indices, features: Features, progress: Progress, first: int = 0
) -> Tones:
    """For the passages from `first` on. The earlier ones, if any, are what the model adapts to."""
    counts, row_of = count_opinions(texts[first:] if first else texts), features.row_of[first:]
    scores, factual = word_scores(counts), np.zeros(len(counts), bool)
    if features.sentences:
        rows, places = np.unique(row_of[row_of >= 0], return_inverse=True)
        found = _by_meaning(texts, features, rows, first or len(texts), progress)[places]
        # Sentence vectors hardly see a negation, so words of opinion come first.
        scores[row_of >= 0] += found[:, 0] * np.where(np.abs(scores) >= 0.5, BESIDE_WORDS, 1)[row_of >= 0]
        factual[row_of >= 0] = found[:, 1] >= FACTUAL
    scores[factual & ~counts[:, :CONTRAST].any(axis=1)] = 0
    owners, strengths = documents[first:] - documents[first], np.abs(scores)
    agrees = scores * np.bincount(owners, scores)[owners] > 0
    # An answer is seldom given without an opinion, so its strongest passage needs less to go by.
    strongest = np.zeros(owners[-1] + 1, np.float32)
    np.maximum.at(strongest, owners, strengths * agrees)
    turns = counts[:, CONTRAST] > 0
    turns[:-1] |= turns[1:] & (owners[1:] == owners[:-1])
    least = np.where(agrees, strongest[owners].clip(FAINT, CLEAR), np.where(turns, CLEAR, CONTRARY))
    toned = strengths >= least
    return (np.sign(scores) * toned).astype(np.int8)


def word_scores(counts: Floats) -> Floats:
    """From `count_opinions`: above 0 for praise, below for blame."""
    return np.sqrt(counts) @ WORD_WEIGHTS


def document_tones(documents: Indices, tones: Tones, n_documents: int) -> Tones:
    """The tone of most of a document's toned passages, or MIXED."""
    praise, blame = (
        np.bincount(documents[tones == tone], minlength=n_documents) for tone in (POSITIVE, NEGATIVE)
    )
    mixed = np.minimum(praise, blame) > MINORITY * (praise + blame)
    return np.where(mixed, MIXED, np.sign(praise - blame)).astype(np.int8)


def _by_meaning(
    texts: Sequence[str], features: Features, rows: Indices, n_known: int, progress: Progress
) -> Floats:
    """Each row's score, and its chance of being a plain fact.

    The collection teaches what its words of opinion leave out: a regression from the sentence vectors to the
    scores so far learns that here "two hours" is a complaint.
    """
    sentences, shipped = features.sentences, directions()
    assert sentences

    def by_phrases(vectors: Floats) -> tuple[Floats, Floats]:
        negative, neutral, positive = softmax(vectors @ shipped["tone_weights"] + shipped["tone_biases"]).T
        return PHRASE_WEIGHT * (positive - negative), neutral

    known = features.row_of[:n_known]
    passages = np.flatnonzero((known >= 0) & (known < SAMPLED_ROWS))
    passages = passages[np.unique(known[passages], return_index=True)[1]]
    vectors = sentences.vectors(known[passages])
    by_words = word_scores(count_opinions([texts[at] for at in passages.tolist()]))
    guesses = by_phrases(vectors)[0]
    weights = ridge(vectors, ((by_words + guesses).clip(-1, 1) - guesses)[:, None], PENALTY)[:, 0]

    def score(span: slice) -> Floats:
        vectors = sentences.vectors(rows[span])
        guesses, neutral = by_phrases(vectors)
        return np.c_[guesses + vectors @ weights, neutral]

    parts = [np.empty((0, 2), np.float32)]
    for part in imap(score, spans(len(rows), SAMPLED_ROWS)):
        parts.append(part)
        progress.check()
    return np.vstack(parts)
