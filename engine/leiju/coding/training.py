"""Fits a classifier to the codebook: from the passages that topics have, and from names and examples."""

from dataclasses import replace

import numpy as np
from scipy.sparse import csr_array

from leiju.base.arrays import (
    NO_TOPIC,
    Floats,
    Indices,
    count_labels,
    distinct,
    membership,
    presence,
    relabel,
    unit_rows,
)
from leiju.base.progress import Progress
from leiju.coding.assignments import Origin
from leiju.coding.classifier import Classifier, Scorer, Weights, stacked
from leiju.coding.evidence import example_sums, gather, teach
from leiju.coding.result import Result
from leiju.coding.vectors import Embedder, Vectors
from leiju.topics.model import TopicOrigin

CENTRE_SHARE, LEAST_CENTRE = 0.03, 20  # a topic gets a centre for each such share, or number, of the rows
FLOOR = 0.3  # as a share of the usual similarity to a centre; no row that was trained on lies under it
# A name's first members must be this similar to it, as a share of the similarity between neighbouring rows.
# The better its best matches, the surer it is that the topic occurs at all, and the less is asked.
SEED_SIMILARITY, SEED_RELIEF, LEAST_SEED_SIMILARITY = 0.6, 0.35, 0.22
LEAST_USUAL = 0.25  # a few unrelated rows have no neighbours to measure by
BROAD = 0.8  # a name is broad if its best matches are under this share of the similarity between neighbours
GROUP_SIMILARITY = 0.12  # from which a broad name takes a whole group of documents
NAME_WEIGHT = 0.3  # of the name in each centre of a given topic
MOSTLY = 0.75  # of the passages with a topic
LEAST_SHARED = 3  # texts that must hold a term before it is passed on to others


def trained(result: Result, progress: Progress, relearn: bool = False) -> Scorer:
    """The result's classifier if it still covers the codebook; `relearn` takes in the latest corrections.

    Corrections leave the centres alone, so that they change only passages that are like those corrected.
    """
    classifier, embedder = result.classifier, _embedder(result)
    topics = np.setdiff1d(result.codebook.ids(), result.codebook.ids(TopicOrigin.RULE)).astype(np.int32)
    if classifier and relearn and len(stuck := _with_examples_alone(result)):
        classifier = classifier.without(stuck)
        result = replace(result, classifier=classifier)
    fits = classifier is not None and classifier.frame is embedder.frame
    if classifier is None or not fits or not np.array_equal(classifier.topics, topics):
        classifier, relearn = _fitted(result, embedder, topics), True
    if relearn and len(topics) and (evidence := gather(result, embedder, topics)):
        untaught = Scorer(replace(classifier, taught=None), embedder)
        # Coded answers also say which topics they lack, and so need nothing to steady them.
        steadily = _is_mostly_found(result) and not evidence.is_answer.any()
        classifier = replace(classifier, taught=teach(untaught, evidence, steadily, progress))
    return Scorer(classifier, embedder)


def likeness_to_name(result: Result, topic: int, rows: Indices) -> Floats:
    embedder = _embedder(result)
    return embedder.likeness(rows, _anchors(result, embedder, np.array([topic], np.int32)))


def portable(result: Result, progress: Progress) -> Classifier:
    """A classifier that can be shared: it holds no term that only a few texts use."""
    classifier, vocabulary = trained(result, progress).classifier, result.features.vocabulary
    common = {vocabulary.terms[at] for at in np.flatnonzero(vocabulary.frequencies >= LEAST_SHARED)}
    passed_on = replace(classifier, taught=None, inherited=classifier.corrections)
    return passed_on.changed(lambda weights: weights.with_terms(common))


def still_valid(result: Result, before: Indices) -> Classifier | None:
    """What holds of the classifier after an edit of the first topics, which were `before`.

    A correction only teaches it. A topic that was merged, split or cut needs new centres; the others keep
    theirs, so that the next learning does not change what the user left alone.
    """
    after, classifier = result.assignments.labels, result.classifier
    if classifier is None:
        return None
    regrouped = (before != after) & (after >= 0) & (result.assignments.origin[: len(after)] < Origin.CODED)
    regrouped &= np.isin(before, classifier.topics)  # a deleted topic's passages were recoded by it
    if not regrouped.any():
        return classifier
    topics = distinct(np.append(before[regrouped], after[regrouped]))
    # A given topic without centres would start again from its name.
    return (
        None if np.isin(topics, result.codebook.ids(TopicOrigin.GIVEN)).any() else classifier.without(topics)
    )


def _embedder(result: Result) -> Embedder:
    frame = result.classifier.frame if result.classifier else None
    return Embedder(result.features, result.unit == "passage", frame)


def _is_mostly_found(result: Result) -> bool:
    """Found topics are to change little. Those of a codebook began as guesses, which corrections overrule."""
    labels = result.assignments.labels
    found = result.codebook.ids(TopicOrigin.FOUND, TopicOrigin.EDITED)
    return bool(np.isin(labels, found).sum() > MOSTLY * np.sum(labels >= 0))


def _with_examples_alone(result: Result) -> Indices:
    """The given topics that have only what the user put there by hand. They start again from that."""
    assignments = result.assignments
    by_hand, found = (assignments.topic[assignments.origin == each] for each in (Origin.HAND, Origin.FOUND))
    return np.setdiff1d(np.intersect1d(result.codebook.ids(TopicOrigin.GIVEN), by_hand), found)


def _fitted(result: Result, embedder: Embedder, topics: Indices) -> Classifier:
    """A topic keeps its centres from an earlier classifier. A new given one starts from its name."""
    (vectors, labels), earlier = _sample(result, embedder, topics), result.classifier
    given = np.intersect1d(topics, result.codebook.ids(TopicOrigin.GIVEN)).astype(np.int32)
    first_topics = result.assignments.labels
    found = first_topics[result.assignments.origin[: len(first_topics)] < Origin.CODED]
    new = given[count_labels(found, result.codebook.next_id)[given] == 0]
    if earlier and len(known := np.intersect1d(new, earlier.topics)):
        guesses = _best_topics(Scorer(earlier, embedder), vectors)
        labels, new = np.where(np.isin(guesses, known), guesses, labels), np.setdiff1d(new, known)
    # The classifier has forgotten a topic whose name or description was edited.
    reworded = np.setdiff1d(given, np.union1d(new, earlier.topics)) if earlier else given[:0]
    new = np.union1d(new, reworded)
    anchors = _anchors(result, embedder, given) if len(given) else vectors.take(given)
    if len(new):
        rest, starts = np.where(np.isin(labels, reworded), NO_TOPIC, labels), np.searchsorted(given, new)
        seeded = _seeded(vectors, rest, anchors.take(starts), new, result.unit == "document")
        # If the new wording finds mostly the old members, it means the same, and the others stay too.
        same = [
            each for each in reworded if 2 * np.sum(labels[seeded == each] == each) >= np.sum(seeded == each)
        ]
        labels = np.where(np.isin(labels, same) & (seeded < 0), labels, seeded)
    classifier = _from_labels(embedder, vectors, labels, topics, given, anchors)
    if earlier and earlier.frame is embedder.frame:
        standing = np.intersect1d(topics, earlier.topics)
        # A new run has no found topic left from the last, and must find its filler anew.
        kept = earlier.centres.only(
            np.append(standing, [NO_TOPIC] * (len(np.setdiff1d(standing, given)) > 0))
        )
        centres = classifier.centres.only(np.setdiff1d(classifier.centres.topics, kept.topics)).joined(kept)
        return replace(classifier, centres=centres, inherited=earlier.inherited)
    return classifier


def _sample(result: Result, embedder: Embedder, topics: Indices) -> tuple[Vectors, Indices]:
    """The sampled rows and their topics, with some rows of any topic that is too small to be among them."""
    assignments, n_sampled = result.assignments, len(embedder.sample_rows)
    guessed = assignments.origin[: len(assignments.labels)] == Origin.CODED
    labels = result.features.per_row(np.where(guessed, NO_TOPIC, assignments.labels))
    labels[~np.isin(labels, topics)] = NO_TOPIC
    rare = topics[count_labels(labels[:n_sampled], result.codebook.next_id)[topics] < LEAST_CENTRE]
    more = (n_sampled + np.flatnonzero(np.isin(labels[n_sampled:], rare))[:n_sampled]).astype(np.int32)
    vectors = stacked(embedder.sample, embedder.rows(more)) if len(more) else embedder.sample
    return vectors, np.append(labels[:n_sampled], labels[more])


def _anchors(result: Result, embedder: Embedder, given: Indices) -> Vectors:
    """What each given topic is about, by its name, description and keywords, and by the user's examples."""
    topics = [result.codebook[topic] for topic in given.tolist()]
    names = embedder.names([topic.name for topic in topics])
    notes = [
        f"{topic.description} {topic.rule.partition(' NOT ')[0].replace(' OR ', ' ')}" for topic in topics
    ]
    if any(map(str.strip, notes)):
        full = [f"{topic.name} {note}" for topic, note in zip(topics, notes, strict=True)]
        names = names.plus(embedder.names(full), 2).unit()
    if evidence := gather(result, embedder, given):
        return example_sums(evidence, names).plus(names, 3).unit()
    return names


def _seeded(
    vectors: Vectors, labels: Indices, anchors: Vectors, topics: Indices, whole_documents: bool
) -> Indices:
    """Each of `topics` takes the rows that are much like its anchor."""
    similarities = vectors.products(anchors)
    some = vectors.take(np.arange(min(len(vectors), 100)))
    usual = np.median(np.sort(vectors.products(some), axis=0)[-2:][0])  # the highest is each row's own
    usual = max(usual, LEAST_USUAL)
    best = np.sort(similarities, axis=0)[-3:].mean(axis=0)
    least = np.maximum(SEED_SIMILARITY * usual - SEED_RELIEF * best, LEAST_SEED_SIMILARITY * usual)
    similarities[similarities < least] = 0
    if whole_documents and (count := _centre_count(len(vectors), len(vectors))) > 1:
        # A broad name such as "Sport" is little like any one text, but more like the centre of a group.
        parts = _divided(vectors.dense, count)
        to_groups = vectors.sums(membership(parts, count)).unit().products(anchors) * (best < BROAD * usual)
        nearest = np.where(
            to_groups.max(axis=1) >= GROUP_SIMILARITY, topics[to_groups.argmax(axis=1)], NO_TOPIC
        )
        labels = np.where(labels < 0, nearest[parts], labels)
    return np.where(similarities.any(axis=1), topics[similarities.argmax(axis=1)], labels)


def _best_topics(scorer: Scorer, vectors: Vectors) -> Indices:
    odds = scorer.odds(vectors)[0]
    return relabel(np.where(odds.max(axis=1) > 0, odds.argmax(axis=1), NO_TOPIC), scorer.topics)


def _from_labels(
    embedder: Embedder, vectors: Vectors, labels: Indices, topics: Indices, given: Indices, anchors: Vectors
) -> Classifier:
    parts = np.empty(len(labels), np.int32)
    owners: list[int] = []
    for topic in [NO_TOPIC] * bool((labels < 0).any() or not len(topics)) + topics.tolist():
        members = np.flatnonzero(labels == topic)
        count = _centre_count(len(members), len(labels))
        parts[members] = len(owners) + _divided(vectors.dense[members], count)
        owners += [topic] * count
    centres = _centres(vectors, parts, len(owners))
    if len(anchored := np.flatnonzero(np.isin(owners, given))):
        places = anchored, np.searchsorted(given, np.array(owners)[anchored])
        weights = np.full(len(anchored), NAME_WEIGHT, np.float32)
        # A centre without members stays short, or a topic that does not occur would take the odd passages.
        centres = centres.plus(anchors.sums(csr_array((weights, places), (len(owners), len(given))))).unit(1)
    fit = vectors.products(centres).max(axis=1)
    floor = max(min(FLOOR * np.median(fit), 0.9 * fit.min()), 0)
    terms = embedder.features.vocabulary.terms
    return Classifier(embedder.frame, Weights.of(np.array(owners, np.int32), centres, terms), float(floor))


def _centres(vectors: Vectors, parts: Indices, count: int) -> Vectors:
    """A large part's centre has no term of a single member, which would favour it over an added passage."""
    members = membership(parts, count)
    sums, holders = vectors.sums(members), members @ presence(vectors.sparse)
    is_large = np.repeat(count_labels(parts, count) >= LEAST_CENTRE, np.diff(holders.indptr))
    holders.data = (holders.data > is_large).astype(np.float32)
    return Vectors(sums.dense, csr_array(sums.sparse * holders)).unit()


def _centre_count(n_members: int, n_rows: int) -> int:
    return max(1, int(n_members / max(CENTRE_SHARE * n_rows, LEAST_CENTRE)))


def _divided(dense: np.ndarray, count: int) -> Indices:
    """A few rounds of K-means from the first rows, which are in hash order."""
    parts, centres = np.zeros(len(dense), np.int32), dense[:count]
    for _ in range(5 if count > 1 else 0):
        parts = (dense @ unit_rows(centres).T).argmax(axis=1).astype(np.int32)
        centres = membership(parts, count) @ dense
    return parts
