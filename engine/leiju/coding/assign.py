"""Gives passages the topics of the codebook: in a new run, in added documents, and after corrections."""

from dataclasses import replace

import numpy as np

from leiju.base.arrays import NO_TOPIC, Floats, Indices, count_labels, distinct, top
from leiju.base.odds import logistic
from leiju.base.progress import Progress
from leiju.base.threads import single_blas_thread
from leiju.coding.assignments import Mask, Origin
from leiju.coding.classifier import BARRED, Scorer
from leiju.coding.nearest import in_new_words, misfits, nearest_topics
from leiju.coding.opinions import has_opinion
from leiju.coding.placing import with_codes_placed
from leiju.coding.result import Result
from leiju.coding.tone import passage_tones
from leiju.coding.training import likeness_to_name, trained
from leiju.topics.model import ANY_QUESTION, TopicOrigin

LEAST_ODDS = -0.5  # for a given topic; a little under even, since a name finds too few passages
LEAST_DOUBT = 0.05  # so that even sure passages are ranked for review
# A passage with a word of praise or blame needs only these odds for a found topic, and for the general one.
OPINION_ODDS, GENERAL_ODDS = -0.4, -2.5
SECOND_ODDS = -6.0  # for the second-best topic, if the passage has a word that stands for that topic
SURE = 0.7  # the confidence from which an added passage in new words is no misfit


@single_blas_thread()
def assign(result: Result, passages: Indices, progress: Progress) -> Result:
    """Codes those of `passages` that the user has not decided on. All else stays as it is."""
    if result.learns:
        return _assigned(result, trained(result, progress), passages, progress)[0]
    passages = passages[result.assignments.free[passages]]
    labels = result.assignments.updated(passages, topic=NO_TOPIC).labels
    nearest = nearest_topics(result.features, labels, passages)
    return replace(result, assignments=result.assignments.updated(passages, topic=nearest))


@single_blas_thread()
def assign_added(result: Result, n_old: int, progress: Progress) -> Result:
    """Codes the passages after the first `n_old`, and flags those that are like no topic."""
    features, new = result.features, np.arange(n_old, len(result.passages), dtype=np.int32)
    of_copy = features.per_passage(features.per_row(result.assignments.labels))
    copies = new[result.assignments.free[new] & (of_copy[new] >= 0)]
    if result.learns:
        result, unlike = _assigned(result, trained(result, progress), new, progress)
        doubtful = result.assignments.confidence[new] < SURE
        unlike = distinct(np.append(unlike, new[doubtful & in_new_words(features, n_old)]))
        copies = copies[result.assignments.labels[copies] != of_copy[copies]]
        copies = copies[_allowed(result, copies, of_copy[copies])]
    else:
        result = assign(result, new, progress)
    assignments = result.assignments.updated(copies, topic=of_copy[copies])
    if not result.learns:
        unlike = new[misfits(features, assignments.labels, n_old)]
    flagged = unlike[assignments.free[unlike] & (features.row_of[unlike] > features.row_of[:n_old].max())]
    return with_tones(
        replace(result, assignments=assignments.updated(flagged, origin=Origin.MISFIT)), progress, n_old
    )


@single_blas_thread()
def learn(result: Result, progress: Progress) -> Result:
    """Trains on the corrections, and codes every passage again that the user has not decided on."""
    everything = np.arange(len(result.passages), dtype=np.int32)
    return _assigned(result, trained(result, progress, relearn=True), everything, progress)[0]


@single_blas_thread()
def with_tones(result: Result, progress: Progress, first: int = 0) -> Result:
    """Gives the passages from `first` on their tones, except where the user has."""
    if not result.has_tone:
        return result
    assignments = result.assignments
    tones = passage_tones(result.passage_texts, result.passages.document, result.features, progress, first)
    entries = np.flatnonzero((assignments.passage >= first) & ~assignments.tone_by_hand)
    return replace(
        result, assignments=assignments.updated(entries, tone=tones[assignments.passage[entries] - first])
    )


@single_blas_thread()
def candidates(result: Result, topic: int, count: int, progress: Progress) -> Indices:
    """The undecided passages that are likeliest to belong to `topic` and do not have it yet."""
    assignments, row_of, classifier = result.assignments, result.features.row_of, result.classifier
    waiting = assignments.free & (row_of >= 0)
    waiting[assignments.passage[assignments.topic == topic]] = False
    passages = np.flatnonzero(waiting).astype(np.int32)
    passages = passages[_allowed(result, passages, topic)]
    rows, firsts = np.unique(row_of[passages], return_index=True)
    if not len(passages) or result.codebook[topic].origin == TopicOrigin.RULE:
        return passages[:0]
    if classifier and topic not in classifier.topics and not np.any(assignments.topic == topic):
        return passages[firsts[top(likeness_to_name(result, topic, rows), count)]]  # which needs no training
    scorer = trained(result, progress)
    column = np.searchsorted(scorer.topics, topic)
    odds = np.concatenate([odds[:, column] for odds, _ in scorer.odds_of_rows(rows, progress)])
    return passages[firsts[top(odds, count)]]


def review_order(result: Result) -> Indices:
    """Passages not yet decided on, one of each text: misfits, then those that teach most.

    Where no classifier learns, the least certain come first.
    """
    assignments, row_of = result.assignments, result.features.row_of
    origin = assignments.origin[: len(row_of)]
    is_misfit = origin == Origin.MISFIT
    waiting = np.flatnonzero(
        ((assignments.labels >= 0) | is_misfit) & (row_of >= 0) & (origin < Origin.CODED)
    )
    _, firsts, copies = np.unique(row_of[waiting], return_index=True, return_counts=True)
    waiting = waiting[firsts]
    keys = assignments.confidence[waiting]
    if result.learns:
        keys = np.where(is_misfit[waiting], keys, _review_keys(result, waiting, copies))
    return waiting[np.lexsort((keys, ~is_misfit[waiting]))].astype(np.int32)


def _review_keys(result: Result, passages: np.ndarray, copies: np.ndarray) -> np.ndarray:
    """Lowest for a passage that is doubtful and shares its words with many doubtful ones.

    The topics take turns: large ones more often, and those that the user has already corrected less.
    """
    assignments, n_ids = result.assignments, result.codebook.next_id
    terms, topics = result.features.sparse[result.features.row_of[passages]], assignments.labels[passages]
    doubt = 1 + LEAST_DOUBT - assignments.confidence[passages]
    gains = doubt * np.sqrt((terms @ (terms.T @ (doubt * copies))).clip(0))
    order = np.lexsort((-gains, topics))
    ranks = np.argsort(order) - np.searchsorted(topics[order], topics)
    decided = count_labels(assignments.topic[assignments.origin >= Origin.HAND], n_ids)
    return (1 + ranks + decided[topics]) / np.sqrt(count_labels(topics, n_ids)[topics].clip(1))


def _assigned(
    result: Result, scorer: Scorer, passages: Indices, progress: Progress
) -> tuple[Result, Indices]:
    """The result with `passages` coded, and those that are like nothing that the classifier has seen."""
    assignments, row_of = with_codes_placed(result, scorer, passages), result.features.row_of
    passages = passages[assignments.free[passages]]
    guessed = (assignments.origin == Origin.FOUND) & np.isin(assignments.passage, passages, kind="table")
    assignments = assignments.without_further(guessed).updated(passages, topic=NO_TOPIC, confidence=0)
    passages, unlike = passages[(row_of[passages] >= 0) & (len(scorer.topics) > 0)], [passages[:0]]
    for question in np.unique(result.passages.question[passages]).tolist():
        part = passages[result.passages.question[passages] == question]
        rows, places = np.unique(row_of[part], return_inverse=True)
        barred = [topic.id for topic in result.codebook if topic.question not in (question, ANY_QUESTION)]
        found = [(*_two_best(odds), fit) for odds, fit in scorer.odds_of_rows(rows, progress, barred)]
        columns, odds, fit = (np.concatenate(each)[places] for each in zip(*found, strict=True))
        topics = np.where(odds > BARRED / 2, np.append(scorer.topics, NO_TOPIC)[columns], NO_TOPIC)
        is_given = np.isin(topics[:, 0], result.codebook.ids(TopicOrigin.GIVEN))
        # As in a run without a codebook, a found topic takes any whole document that is nearest to it.
        taken = odds[:, 0] > np.where(is_given, LEAST_ODDS, 0 if result.unit == "passage" else BARRED / 2)
        if result.unit == "passage":
            taken |= _near_opinions(
                result, scorer, part, np.where(taken | is_given, NO_TOPIC, topics[:, 0]), odds[:, 0]
            )
        assignments = assignments.updated(
            part,
            topic=np.where(taken, topics[:, 0], NO_TOPIC),
            confidence=logistic(odds[:, 0]) * taken,
            runner_up=np.where(taken, topics[:, 1], topics[:, 0]),
        )
        also = odds[:, 1] > 0
        if result.unit == "passage":  # a clause such as "cheap and tasty" makes two points
            near = taken & (odds[:, 1] > SECOND_ODDS) & ~np.isin(topics[:, 1], result.codebook.general)
            also[near] |= scorer.has_own_word(row_of[part[near]], topics[near, 1])
        if also.any():
            assignments = assignments.with_further(
                part[also], topics[also, 1], Origin.FOUND, logistic(odds[also, 1])
            )
        unlike.append(part[fit < 0])
    result = replace(result, classifier=scorer.classifier, assignments=assignments.without_rejected())
    return result, np.concatenate(unlike)


def _near_opinions(result: Result, scorer: Scorer, passages: Indices, nearest: Indices, odds: Floats) -> Mask:
    """The passages that just miss their `nearest` topic and praise or blame, which filler seldom does."""
    is_general = np.isin(nearest, result.codebook.general)
    near = (nearest >= 0) & (odds > np.where(is_general, GENERAL_ODDS, OPINION_ODDS))
    # Or the general topic would hide particular complaints.
    near[is_general] &= scorer.embedder.has_general_word(result.features.row_of[passages[is_general]])
    texts = result.passage_texts
    near[near] = has_opinion([texts[at] for at in passages[near].tolist()])
    return near


def _two_best(odds: Floats) -> tuple[Indices, Floats]:
    odds, rows = np.pad(odds, ((0, 0), (0, 1)), constant_values=BARRED), np.arange(len(odds))
    first = odds.argmax(axis=1)
    best, odds[rows, first] = odds[rows, first], 2 * BARRED
    second = odds.argmax(axis=1)
    return np.c_[first, second].astype(np.int32), np.c_[best, odds[rows, second]].astype(np.float32)


def _allowed(result: Result, passages: Indices, topics: Indices | int) -> Mask:
    """Whether the topics suit the questions that the passages answer."""
    questions = np.full(result.codebook.next_id, ANY_QUESTION, np.int32)
    questions[result.codebook.ids()] = [topic.question for topic in result.codebook]
    return (questions[topics] == ANY_QUESTION) | (questions[topics] == result.passages.question[passages])
