"""Changes to the codebook. Each takes a state and gives the next."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from leiju import pipeline
from leiju.base.arrays import NO_TOPIC, Indices
from leiju.base.language import mark
from leiju.base.messages import LeijuError
from leiju.base.progress import Progress
from leiju.coding.assign import assign
from leiju.coding.assignments import Origin
from leiju.coding.codebook import Codebook
from leiju.coding.naming import described
from leiju.coding.result import Scheme
from leiju.coding.rules import with_rules
from leiju.project.passage_edits import placed
from leiju.project.regrouping import absorbed, regrouped
from leiju.project.state import State
from leiju.topics.model import Topic, TopicOrigin


def rename(state: State, topic: int, name: str) -> State:
    return change(state, [topic], name=_checked_name(state.codebook, name, topic))


def change(state: State, topics: Sequence[int], **fields: Any) -> State:
    """A topic that the user has changed keeps its name from then on.

    A given topic with a new name or description starts from that wording at the next learning.
    """
    changed = (replace(_edited(state.codebook[topic]), **fields) for topic in topics)
    codebook, classifier = state.codebook.changed(changed), state.result.classifier
    reworded = [
        each
        for each in state.codebook.ids(TopicOrigin.GIVEN)
        if (codebook[each].name, codebook[each].description)
        != (state.names[each], state.codebook[each].description)
    ]
    classifier = classifier.without(reworded) if classifier and reworded else classifier
    return replace(state, result=replace(state.result, codebook=codebook, classifier=classifier))


def set_rule(state: State, topic: int, rule: str, progress: Progress) -> State:
    state = change(state, [topic], rule=rule.strip())
    return regrouped(state, with_rules(state.result, progress, [state.codebook[topic]]))


def create(state: State, passages: Indices, name: str) -> State:
    """A topic with a name is the user's own: it takes only what is like it. Without one it needs passages."""
    if name.strip() or not len(passages):
        codebook = state.codebook.added(name=_checked_name(state.codebook, name), origin=TopicOrigin.GIVEN)
    else:
        codebook = state.codebook.added()
    result = replace(state.result, codebook=codebook)
    if not len(passages):  # no other topic changes, so none is described again
        return replace(state, result=result)
    return regrouped(state, placed(result, passages, state.codebook.next_id, Origin.HAND))


def create_rule(state: State, rule: str, name: str, progress: Progress) -> State:
    if not rule.strip():
        raise LeijuError("bad-value", mark("A rule needs words to search for."))
    name = _checked_name(state.codebook, name.strip() or rule)
    codebook = state.codebook.added(name=name, rule=rule.strip(), origin=TopicOrigin.RULE)
    return regrouped(
        state, with_rules(replace(state.result, codebook=codebook), progress, codebook.topics[-1:])
    )


def adopt(state: State, scheme: Scheme) -> State:
    """Adds the topics of `scheme`. One whose name is already there takes that topic's place and passages."""
    codebook, new_ids = state.codebook, np.full(scheme.codebook.next_id, NO_TOPIC, np.int32)
    for topic in scheme.codebook:
        namesake = codebook.called(topic.name)
        new_ids[topic.id] = namesake.id if namesake else codebook.next_id
        codebook = codebook if namesake else codebook.added()
        codebook = codebook.changed([replace(topic, id=int(new_ids[topic.id]))])
    classifier = scheme.classifier and scheme.classifier.renumbered(new_ids)
    return replace(state, result=replace(state.result, codebook=codebook, classifier=classifier))


def merge(state: State, topics: Sequence[int]) -> State:
    """The topic that the user named, or else the largest, takes in the others and their rules."""
    merged = [state.codebook[topic] for topic in dict.fromkeys(topics)]
    if len(merged) < 2:
        raise LeijuError("too-few-topics", mark("Select at least two topics to merge."))
    sizes = {topic.id: topic.mentioned for topic in state.grouping.topics}
    kept = max(merged, key=lambda topic: (topic.origin != TopicOrigin.FOUND, sizes[topic.id]))
    result = placed(state.result, _members(state, topics), kept.id, Origin.HELD)
    return absorbed(state, result, {topic.id: kept.id for topic in merged if topic is not kept})


def split(state: State, topic: int, parts: int | None, progress: Progress) -> State:
    """The largest part keeps the topic's id."""
    whole, passages = state.codebook[topic], _members(state, [topic])
    clusters = _clusters(state, passages, parts, progress) if len(passages) > 1 else passages[:0]
    if clusters.max(initial=0) < 1:
        template = mark("The documents of “{name}” are too alike to be split.")
        raise LeijuError("cannot-split", template, name=whole.name)
    codebook = state.codebook.added(int(clusters.max()), parent=whole.parent, question=whole.question)
    topics = np.where(clusters > 0, clusters - 1 + state.codebook.next_id, topic)
    return regrouped(state, placed(replace(state.result, codebook=codebook), passages, topics, Origin.HELD))


def delete(state: State, topics: Sequence[int], set_aside: bool, progress: Progress) -> State:
    gone = {state.codebook[topic].id: NO_TOPIC for topic in topics}
    if set(state.codebook.ids()) <= {*gone, *state.codebook.ids(TopicOrigin.RULE)}:
        raise LeijuError("too-few-topics", mark("At least one topic must remain."))
    passages = _members(state, topics)
    assignments = state.assignments.renumbered(gone).updated(passages, origin=Origin.FOUND)
    # A passage that was moved into a deleted topic may go back to the one that it left.
    left = (assignments.origin == Origin.REJECTED) & np.isin(assignments.passage, passages)
    assignments = assignments.without_further(left)
    result = replace(state.result, codebook=state.codebook.without(gone), assignments=assignments)
    if len(passages) and not set_aside:
        result = assign(result, passages, progress)
    return absorbed(state, placed(result, passages, result.assignments.labels[passages], Origin.HELD), gone)


def exclude(state: State, words: frozenset[str]) -> State:
    """Keep exactly `words` out of keywords and automatic names."""
    added = [word.casefold() for word in words - state.excluded]
    stale = [topic for topic, name in state.names.items() if any(word in name.casefold() for word in added)]
    return replace(state, result=described(replace(state.result, excluded=words), stale))


def group_misfits(state: State, k: int | None, progress: Progress) -> State:
    passages = np.flatnonzero(state.assignments.origin == Origin.MISFIT).astype(np.int32)
    if not len(passages):
        raise LeijuError("no-documents", mark("Every document fits a topic."))
    clusters = _clusters(state, passages, k, progress)
    result = replace(state.result, codebook=state.codebook.added(int(clusters.max()) + 1))
    topics = clusters[clusters >= 0] + state.codebook.next_id
    return regrouped(state, placed(result, passages[clusters >= 0], topics, Origin.HELD))


def release(state: State) -> State:
    """Leaves every first topic where it is, but lets the next run start afresh. Rules stay."""
    assignments, codebook = state.assignments, state.codebook
    assignments = assignments.without_further(assignments.origin >= Origin.HELD)
    assignments = assignments.updated(assignments.origin >= Origin.HELD, origin=Origin.FOUND)
    own = codebook.ids(TopicOrigin.EDITED, TopicOrigin.GIVEN)
    codebook = codebook.changed(
        replace(codebook[topic], origin=TopicOrigin.FOUND) for topic in own if not codebook[topic].rule
    )
    return replace(state, result=replace(state.result, codebook=codebook, assignments=assignments))


def _edited(topic: Topic) -> Topic:
    return replace(topic, origin=TopicOrigin.EDITED) if topic.origin == TopicOrigin.FOUND else topic


def _checked_name(codebook: Codebook, name: str, topic: int = NO_TOPIC) -> str:
    name = " ".join(name.split())
    if not name:
        raise LeijuError("bad-name", mark("A topic needs a name."))
    if (namesake := codebook.called(name)) and namesake.id != topic:
        template = mark("Another topic is already called “{name}”. Merge the two, or choose another name.")
        raise LeijuError("bad-name", template, name=name)
    return name


def _members(state: State, topics: Sequence[int]) -> Indices:
    return np.flatnonzero(np.isin(state.assignments.labels, topics)).astype(np.int32)


def _clusters(state: State, passages: Indices, k: int | None, progress: Progress) -> Indices:
    """A run on these passages alone, so that the words which all of them share count for little."""
    part = state.passages.as_documents(state.collection, passages)
    labels = pipeline.run(part, replace(state.settings, k=k, unit=state.unit), progress).grouping.labels
    return np.where(labels >= 0, np.searchsorted(np.unique(labels[labels >= 0]), labels), NO_TOPIC)
