"""A collection with its vectors, its codebook and its assignments."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from leiju.base.arrays import Indices, count_labels
from leiju.base.messages import Message
from leiju.coding.assignments import Assignments, Origin
from leiju.coding.classifier import Classifier
from leiju.coding.codebook import Codebook
from leiju.features.model import Features
from leiju.reading.collection import Collection
from leiju.settings import Settings
from leiju.text.passages import Passages
from leiju.topics.model import CountedTopic, Grouping, TopicOrigin


@dataclass(frozen=True)
class Scheme:
    """A codebook that the user brings, with what was learnt about it if it comes from a project."""

    codebook: Codebook
    classifier: Classifier | None = None


@dataclass(frozen=True)
class Result:
    collection: Collection
    settings: Settings
    unit: str  # "document" or "passage": what `settings.unit` came to
    features: Features  # of the passages
    codebook: Codebook
    assignments: Assignments
    classifier: Classifier | None = None  # None until it is needed
    excluded: frozenset[str] = frozenset()  # words that may not be keywords
    history: list[float] = field(default_factory=list)  # the best fitness after each iteration
    fitness: float | None = None  # of the search's answer, before any polish
    seconds: dict[str, float] = field(default_factory=dict)  # for each of `STAGES`
    notices: list[Message] = field(default_factory=list)

    @property
    def passages(self) -> Passages:
        return self.assignments.passages

    @property
    def passage_texts(self) -> Sequence[str]:
        return self.passages.texts(self.collection.texts)

    @property
    def has_tone(self) -> bool:
        return self.unit == "passage"

    @property
    def learns(self) -> bool:
        """Whether a classifier gives the topics. Otherwise they are exactly the method's clusters."""
        return self.unit == "passage" or bool(self.codebook.ids(TopicOrigin.GIVEN))

    @cached_property
    def edited_topics(self) -> frozenset[int]:
        """The topics that a new run must keep."""
        origin, topic = self.assignments.origin, self.assignments.topic
        decided = np.flatnonzero(count_labels(topic[(origin >= Origin.HELD) & (origin != Origin.REJECTED)]))
        return (
            frozenset(self.codebook.ids())
            .difference(self.codebook.ids(TopicOrigin.FOUND))
            .union(decided.tolist())
        )

    @cached_property
    def main(self) -> Indices:
        """For each document, the entry of the assignments that gives its main topic."""
        return self.assignments.main(self.codebook.general)

    @cached_property
    def grouping(self) -> Grouping:
        """The view of one main topic a document."""
        assignments, main, n_ids = self.assignments, self.main, self.codebook.next_id
        labels = assignments.topic[main]
        sizes, mentioned = count_labels(labels, n_ids).tolist(), assignments.table(n_ids).sum(axis=0).tolist()
        topics = tuple(
            CountedTopic(**vars(topic), size=sizes[topic.id], mentioned=mentioned[topic.id])
            for topic in self.codebook
        )
        confidence, typicality = assignments.confidence[main], assignments.typicality[main]
        return Grouping(topics, labels, confidence, assignments.runner_up[main], typicality)
