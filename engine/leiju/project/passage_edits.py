"""Corrections to the topics and tones of passages. Each takes a state and gives the next."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import ArrayLike

from leiju.base.arrays import NO_TOPIC, Indices, distinct
from leiju.coding.assignments import Origin, best_of_groups
from leiju.coding.nearest import likeness_to
from leiju.coding.result import Result
from leiju.project.regrouping import regrouped
from leiju.project.state import State

Positions = Sequence[int] | Indices


def on_main_topic(state: State, documents: Positions) -> Indices:
    """The passages that a correction of whole documents is about: those on each one's main topic."""
    passages, labels = state.passages.of(documents), state.assignments.labels
    on_main = labels[passages] == state.labels[state.passages.document[passages]]
    mains = state.main_passages[np.asarray(documents, int)]  # a document without a topic has one too
    return distinct(np.append(passages[on_main & (labels[passages] >= 0)], mains))


def move_documents(state: State, documents: Positions, topic: int) -> State:
    if topic != NO_TOPIC:
        return move(state, on_main_topic(state, documents), topic)
    passages, assignments = state.passages.of(documents), state.assignments
    result = replace(
        state.result, assignments=assignments.without_further(np.isin(assignments.passage, passages))
    )
    return regrouped(state, placed(result, passages, NO_TOPIC, Origin.HAND))


def move(state: State, passages: Positions, topic: int, source: int | None = None) -> State:
    """`topic` takes the place of `source` in these passages, or else of their first topic."""
    if topic != NO_TOPIC:
        state.codebook[topic]  # raises for an unknown topic
    chosen, result = distinct(passages), state.result
    as_first = (state.assignments.labels[chosen] == source) | (source is None)
    firsts, others = chosen[as_first], chosen[~as_first]
    if source is not None and source != topic:
        result = replace(result, assignments=result.assignments.with_further(others, source, Origin.REJECTED))
    if topic != NO_TOPIC:
        result = _with_further(result, others, topic)
    return regrouped(state, placed(result, firsts, topic, Origin.HAND))


def add_topic(state: State, passages: Positions, topic: int) -> State:
    """Beside the topics that they have. A passage without any takes it as its first."""
    chosen, labels = distinct(passages), state.assignments.labels
    as_first = np.isin(labels[chosen], (NO_TOPIC, state.codebook[topic].id))
    result = placed(state.result, chosen[as_first], topic, Origin.HAND)
    # A further topic means little if a new run may change the first.
    result = placed(result, chosen[~as_first], labels[chosen[~as_first]], Origin.HELD)
    return regrouped(state, _with_further(result, chosen[~as_first], topic))


def likeliest_passages(state: State, documents: Positions, topic: int) -> Indices:
    """For each document, the passage that is most like `topic`."""
    passages, labels = state.passages.of(documents), state.assignments.labels
    owners, has_topic = state.passages.document[passages], (labels[passages] == topic).astype(np.int8)
    likeness = likeness_to(state.result.features, labels == topic, passages)
    return passages[best_of_groups(owners, has_topic, likeness)]


def remove_topic(state: State, documents: Positions, topic: int) -> State:
    assignments = state.assignments
    entries = assignments.of_topic(topic)
    return move(
        state,
        assignments.passage[entries[np.isin(assignments.document[entries], documents)]],
        NO_TOPIC,
        topic,
    )


def set_tone(state: State, passages: Positions, tone: int, topic: int | None) -> State:
    """Of their mentions of `topic`, or of all."""
    assignments = state.assignments
    entries = np.isin(assignments.passage, passages) & (topic is None or assignments.topic == topic)
    assignments = assignments.updated(entries, tone=tone, tone_by_hand=True)
    return replace(state, result=replace(state.result, assignments=assignments))


def placed(result: Result, passages: Indices, topics: ArrayLike, origin: Origin) -> Result:
    """With new first topics for `passages`. By hand, that also rejects the old, which a rule may give."""
    assignments = result.assignments
    old, new = assignments.labels[passages], np.broadcast_to(topics, passages.shape)
    stronger = np.maximum(assignments.origin[passages], origin)
    assignments = assignments.updated(passages, topic=new, origin=stronger)
    if origin == Origin.HAND:
        repeated = np.isin(
            assignments.pairs(assignments.passage, assignments.topic), assignments.pairs(passages, new)
        )
        guessed = np.isin(assignments.passage, passages) & (assignments.origin == Origin.FOUND)
        left = (old != new) & (old >= 0)
        assignments = assignments.without_further(repeated | guessed).updated(passages, confidence=1)
        assignments = assignments.with_further(passages[left], old[left], Origin.REJECTED)
    return replace(result, assignments=assignments)


def _with_further(result: Result, passages: Indices, topic: int) -> Result:
    assignments = result.assignments
    assignments = assignments.without_further(
        np.isin(assignments.passage, passages) & (assignments.topic == topic)
    )
    return replace(result, assignments=assignments.with_further(passages, topic, Origin.HAND))
