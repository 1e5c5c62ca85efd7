"""Proposes topics for the passages that the user's own topics do not cover."""

from dataclasses import replace

import numpy as np

from leiju.base.arrays import NO_TOPIC, Indices, count_labels, cross_counts, relabel
from leiju.base.language import mark
from leiju.base.messages import Message
from leiju.base.progress import Progress
from leiju.coding.assign import assign, with_tones
from leiju.coding.assignments import Mask, Origin
from leiju.coding.codebook import Codebook
from leiju.coding.proposals import SearchRequest, Watch, propose
from leiju.coding.result import Result
from leiju.partition import Partition, find_partition
from leiju.topics.model import ANY_QUESTION, TopicOrigin

ANCHORED = 1 / 4  # the most typical share of an edited topic, which holds it in place during a new run
LEAST_UNCOVERED = 10  # different texts outside the user's topics; fewer make no new topic
SURVIVING = 0.5  # the Dice overlap from which a cluster takes an earlier topic's id


def discover(result: Result, progress: Progress, watch: Watch) -> Result:
    """`result` may hold an earlier run's topics. The edited ones stay, and so does what the user decided.

    New topics have no name yet.
    """
    given, earlier = result.codebook.ids(TopicOrigin.GIVEN), result.assignments
    everything = np.arange(len(result.passages), dtype=np.int32)
    if given:
        result = assign(result, everything, progress)
    assignments = result.assignments
    # A document that came with its codes is complete.
    covered = np.isin(assignments.labels, given) | (assignments.origin[everything] == Origin.CODED)
    assignments = assignments.updated(everything[assignments.free], origin=Origin.FOUND)
    result = replace(result, assignments=assignments, classifier=result.classifier if given else None)
    questions = np.unique(result.passages.question).tolist()
    if len(questions) == 1 or result.settings.shared_topics:
        result = _cluster(result, ~covered, ANY_QUESTION, earlier.labels, progress, watch)
    else:
        for question in questions:
            chosen = ~covered & (result.passages.question == question)
            result = _cluster(result, chosen, question, earlier.labels, progress, watch)
    if result.unit == "document":
        return result
    progress.begin(mark("Coding passages"))
    found = result.codebook.ids(TopicOrigin.FOUND, TopicOrigin.EDITED)
    if found and result.classifier:  # its centres for found topics are those of an earlier run
        kept = result.classifier.centres.only([*given, NO_TOPIC])
        result = replace(result, classifier=replace(result.classifier, centres=kept))
    proposed, result = result.assignments.labels, assign(result, everything, progress)
    result = _with_none_empty(result, proposed) if result.settings.k else _without_empty(result)
    return with_tones(result, progress)


def numbered_by_size(result: Result, first: int) -> Result:
    """The topics from the id `first` on are new, and get their ids without gaps, by falling size."""
    old, new = ([topic for topic in result.codebook if (topic.id >= first) == each] for each in (False, True))
    sizes = count_labels(result.assignments.topic[result.main], result.codebook.next_id)
    new.sort(key=lambda topic: -sizes[topic.id])
    heirs = {topic.id: first + place for place, topic in enumerate(new)}
    new_ids = np.array([heirs.get(topic, topic) for topic in range(result.codebook.next_id)], np.int32)
    return replace(
        result,
        codebook=Codebook((*old, *(replace(topic, id=heirs[topic.id]) for topic in new)), first + len(new)),
        assignments=result.assignments.renumbered(heirs),
        classifier=result.classifier and result.classifier.renumbered(new_ids),
    )


def _cluster(
    result: Result, chosen: Mask, question: int, earlier: Indices, progress: Progress, watch: Watch
) -> Result:
    """Replaces the unedited topics of one question by the clusters of the `chosen` passages."""
    codebook, assignments, settings = result.codebook, result.assignments, result.settings
    found = codebook.ids(TopicOrigin.FOUND, TopicOrigin.EDITED)
    found = [
        each
        for each in found
        if question == ANY_QUESTION or codebook[each].question in (question, ANY_QUESTION)
    ]
    unedited = [topic for topic in found if topic not in result.edited_topics]
    features = result.features if chosen.all() else result.features.subset(chosen)
    held = _held(result, [topic for topic in found if topic not in unedited])
    pinned = np.where(held & np.isin(assignments.labels, found), assignments.labels, NO_TOPIC)
    pinned = features.per_row(pinned.astype(np.int32))
    kept, n_given = np.unique(pinned[pinned >= 0]), len(codebook.ids(TopicOrigin.GIVEN))
    n_others = n_given + len(found) - len(unedited) - len(kept)
    k = settings.k and max(settings.k - n_others, len(kept))
    if settings.k and k is not None and k + n_others > settings.k:
        template = mark("There are {k} topics, not {asked}, so that every topic you edited is kept.")
        notice = Message("edits-kept", template, k=k + n_others, asked=settings.k)
        result = replace(result, notices=[*result.notices, notice])
    clusters, general = np.full(len(chosen), NO_TOPIC, np.int32), NO_TOPIC
    least_rows = LEAST_UNCOVERED if n_given and not settings.k and not len(kept) else 1
    if features.n_rows >= least_rows and k != 0:
        pinned_rows = (
            relabel(pinned, np.searchsorted(kept, np.arange(codebook.next_id))) if len(kept) else None
        )
        search = SearchRequest(replace(settings, k=k), pinned_rows, progress, watch)
        if result.unit == "passage":
            partition, general = propose(features, result, search, n_others + len(kept))
        else:
            partition = find_partition(features, *search)
        clusters, result = features.per_passage(partition.labels), _with_record(result, partition)
    movable = chosen & ~held
    clusters = np.where(movable, clusters, NO_TOPIC)
    ids = _ids_of_clusters(
        clusters, kept, np.where(np.isin(earlier, unedited), earlier, NO_TOPIC), codebook.next_id
    )
    gone = set(unedited).difference(ids.tolist())
    codebook = codebook.without(gone).added(int((ids >= codebook.next_id).sum()))
    codebook = codebook.changed(
        replace(codebook[topic], question=question, general=cluster == general)
        for cluster, topic in enumerate(ids.tolist())
        if topic >= 0 and cluster >= len(kept)
    )
    assignments = assignments.renumbered(dict.fromkeys(gone, NO_TOPIC))
    assignments = assignments.updated(np.flatnonzero(movable), topic=relabel(clusters[movable], ids))
    return replace(result, codebook=codebook, assignments=assignments)


def _with_record(result: Result, partition: Partition) -> Result:
    """With what the search reports about itself."""
    spent = partition.other_seconds | {"search": partition.seconds}
    seconds = result.seconds | {stage: result.seconds.get(stage, 0) + value for stage, value in spent.items()}
    fresh = [each for each in partition.notices if str(each) not in map(str, result.notices)]
    notices = [*result.notices, *fresh]
    return replace(
        result, history=partition.history, fitness=partition.fitness, seconds=seconds, notices=notices
    )


def _with_none_empty(result: Result, proposed: Indices) -> Result:
    """Where a number of topics was asked for, one that the classifier has emptied takes its cluster back."""
    assignments = result.assignments
    while len(
        lost := np.flatnonzero((proposed >= 0) & ~np.isin(proposed, assignments.labels) & assignments.free)
    ):
        assignments = assignments.updated(
            lost, topic=proposed[lost], confidence=0, runner_up=assignments.labels[lost]
        )
    return replace(result, assignments=assignments)


def _without_empty(result: Result) -> Result:
    """The classifier may give all passages of a weak cluster to its neighbours."""
    sizes = count_labels(result.assignments.topic, result.codebook.next_id)
    empty = [topic for topic in result.codebook.ids(TopicOrigin.FOUND) if not sizes[topic]]
    if not empty or not result.classifier:
        return result
    return replace(
        result,
        codebook=result.codebook.without(empty),
        assignments=result.assignments.renumbered(dict.fromkeys(empty, NO_TOPIC)),
        classifier=result.classifier.without(empty),
    )


def _held(result: Result, edited: list[int]) -> Mask:
    assignments = result.assignments
    held = ~assignments.free
    for topic in edited:
        entries = assignments.of_topic(topic)
        members = entries[entries < len(held)]
        held[members[: int(len(members) * ANCHORED) + 1]] = True
    return held


def _ids_of_clusters(clusters: Indices, kept: Indices, earlier: Indices, next_id: int) -> Indices:
    """The first clusters are the `kept` topics. Another takes the id of the earlier topic that it matches,
    or else a new one, the largest first. An empty cluster gets none."""
    sizes, earlier_sizes = count_labels(clusters, len(kept)), count_labels(earlier)
    ids = np.append(kept, np.full(len(sizes) - len(kept), NO_TOPIC)).astype(np.int32)
    shared = cross_counts(clusters, earlier, (len(sizes), len(earlier_sizes)))
    overlap = 2 * shared / (sizes[:, None] + earlier_sizes).clip(1)
    for cluster, topic in sorted(
        np.argwhere(overlap >= SURVIVING).tolist(), key=lambda pair: -overlap[*pair]
    ):
        if ids[cluster] == NO_TOPIC and topic not in ids:
            ids[cluster] = topic
    new = [each for each in np.argsort(-sizes, kind="stable") if ids[each] == NO_TOPIC and sizes[each]]
    ids[new] = next_id + np.arange(len(new))
    return ids
