"""Which passages have which topics, how surely, in what tone, and who decided it."""

from collections.abc import Sequence
from dataclasses import dataclass, fields, replace
from enum import IntEnum
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.sparse import csr_array

from leiju.base.arrays import NO_TOPIC, Floats, Indices, distinct, relabel
from leiju.base.language import mark
from leiju.text.passages import Passages

Mask = NDArray[np.bool_]
Tones = NDArray[np.int8]

NEGATIVE, NEUTRAL, POSITIVE, MIXED = -1, 0, 1, 2  # only a document can be mixed
TONE_NAMES = {
    POSITIVE: mark("positive"),
    NEUTRAL: mark("neutral"),
    NEGATIVE: mark("negative"),
    MIXED: mark("mixed"),
}
# An answer is mixed if no tone prevails in it. Of one topic, any praise beside any complaint makes "both".
TOPIC_TONE_NAMES = {name: name for name in TONE_NAMES.values()} | {TONE_NAMES[MIXED]: mark("both")}
MINOR_WEIGHT = 1e-3  # towards the main topic, of a further topic and of general praise or blame


def best_of_groups(groups: Indices, *scores: np.ndarray) -> NDArray[np.intp]:
    """For each group, the place of its highest score. Later `scores` break ties, and then the first wins."""
    order = np.lexsort((*(-each for each in reversed(scores)), groups))
    return order[np.diff(groups[order], prepend=-1) > 0]


class Origin(IntEnum):
    """From HELD on, the user decided it, and no run or learning changes it. The numbers are saved."""

    FOUND = 0
    MISFIT = 1  # found for an added passage that is like no topic
    RULE = 2
    HELD = 3  # by merging, splitting or deleting its topic, or by giving it a further one
    CODED = 4  # given for the whole document, so the passage is Leiju's guess
    HAND = 5
    REJECTED = 6  # the passage does not have this topic


@dataclass(frozen=True)
class Assignments:
    """Each array has one entry an assignment.

    Entry i, up to the number of passages, is passage i's first topic, or NO_TOPIC. Further topics follow.
    """

    passages: Passages
    passage: Indices
    topic: Indices
    origin: NDArray[np.int8]
    confidence: Floats  # 0 to 1
    runner_up: Indices  # the second-best topic, or NO_TOPIC
    typicality: Floats  # similarity to the topic's centre
    tone: Tones
    tone_by_hand: Mask

    @classmethod
    def blank(cls, passages: Passages) -> "Assignments":
        n = len(passages)
        none, zeros, codes = np.full(n, NO_TOPIC, np.int32), np.zeros(n, np.float32), np.zeros(n, np.int8)
        return cls(passages, np.arange(n, dtype=np.int32), none, codes, zeros, none, zeros, codes, codes > 0)

    @property
    def labels(self) -> Indices:
        """Each passage's first topic."""
        return self.topic[: len(self.passages)]

    @cached_property
    def free(self) -> Mask:
        """The passages whose first topic a run, or learning, may change."""
        return self.origin[: len(self.passages)] < Origin.HELD

    @property
    def further(self) -> Mask:
        return np.arange(len(self.topic)) >= len(self.passages)

    @cached_property
    def document(self) -> Indices:
        return self.passages.document[self.passage]

    @cached_property
    def mentions(self) -> Indices:
        """The entries that count, in reading order: each topic of a passage once, unless it was rejected."""
        if len(self.topic) == len(self.passages):
            return np.flatnonzero(self.topic >= 0).astype(np.int32)
        pairs = self.pairs(self.passage, self.topic)
        entries = np.flatnonzero((self.topic >= 0) & ~np.isin(pairs, pairs[self.origin == Origin.REJECTED]))
        entries = np.sort(entries[np.unique(pairs[entries], return_index=True)[1]])
        return entries[np.argsort(self.passage[entries], kind="stable")].astype(np.int32)

    @staticmethod
    def pairs(owners: ArrayLike, topics: ArrayLike) -> NDArray[np.int64]:
        """One number for each pair of a passage, or a document, and a topic."""
        return (np.asarray(owners, np.int64) << 32) + np.asarray(topics, np.int64)

    def main(self, general: Sequence[int] = ()) -> Indices:
        """For each document, its best entry for the topic that it says most about. Ids break no tie."""
        passages, entries = self.passages, self.mentions
        best = passages.bounds[:-1].copy()
        if len(self.topic) == passages.n_documents:
            return best
        documents, topics = self.document[entries], self.topic[entries]
        minor = (entries >= len(passages)) | np.isin(topics, general)
        lengths = (passages.end - passages.start)[self.passage[entries]]
        weights = np.sqrt(lengths + 1) * (1 + self.confidence[entries]) * np.where(minor, MINOR_WEIGHT, 1)
        pair_of = np.unique(self.pairs(documents, topics), return_inverse=True)[1]
        firsts = best_of_groups(documents, np.bincount(pair_of, weights)[pair_of], weights)
        best[documents[firsts]] = entries[firsts]
        return best

    def of_document(self, document: int) -> Indices:
        """The document's mentions."""
        first, last = self._mention_bounds[document : document + 2]
        return self.mentions[first:last]

    @cached_property
    def _mention_bounds(self) -> NDArray[np.intp]:
        return np.searchsorted(self.document[self.mentions], np.arange(self.passages.n_documents + 1))

    def of_topic(self, topic: int) -> Indices:
        """The topic's mentions, most typical first."""
        entries = self.mentions[self.topic[self.mentions] == topic]
        return entries[np.argsort(-self.typicality[entries], kind="stable")]

    def topics_of(self, document: int) -> list[int]:
        return list(dict.fromkeys(self.topic[self.of_document(document)].tolist()))

    def documents_of(self, topics: ArrayLike) -> Indices:
        """The documents that mention a topic, or any of several."""
        return distinct(self.document[self.mentions[np.isin(self.topic[self.mentions], topics)]])

    def evidence(self, document: int, topic: int) -> Indices:
        """The passages in which `document` speaks of `topic`."""
        entries = self.of_document(document)
        return self.passage[entries[self.topic[entries] == topic]]

    def table(self, n_ids: int, tone: int | None = None) -> csr_array:
        """Documents x topic ids: true where a document mentions a topic, in any tone or in the given one."""
        entries = self.mentions if tone is None else self.mentions[self.tone[self.mentions] == tone]
        places = self.document[entries], self.topic[entries]
        return csr_array((np.ones(len(entries), bool), places), (self.passages.n_documents, n_ids))

    def documents_with(self, *origins: Origin) -> Mask:
        found = np.zeros(self.passages.n_documents, bool)
        found[self.document[np.isin(self.origin, origins)]] = True
        return found

    @cached_property
    def corrected(self) -> Mask:
        """The documents in which the user gave, confirmed or rejected any topic."""
        return self.documents_with(Origin.CODED, Origin.HAND, Origin.REJECTED)

    def updated(self, entries: ArrayLike, **values: ArrayLike) -> "Assignments":
        """With new values of some arrays at `entries`. The other arrays are shared."""
        arrays: dict[str, Any] = {name: getattr(self, name).copy() for name in values}
        for name, value in values.items():
            arrays[name][entries] = value
        return replace(self, **arrays)

    def with_further(
        self, passages: ArrayLike, topics: ArrayLike, origin: Origin, confidence: ArrayLike = 1
    ) -> "Assignments":
        """A further topic for each of `passages`, in the tone of its first."""
        n = len(self.topic)
        grown = self._taken(np.append(np.arange(n), np.asarray(passages, np.intp)))
        values = {"topic": topics, "origin": origin, "confidence": confidence, "runner_up": NO_TOPIC}
        return grown.updated(np.arange(n, len(grown.topic)), typicality=0, **values)

    def without_further(self, dropped: Mask) -> "Assignments":
        """Without the further topics among the `dropped` entries."""
        dropped = dropped & self.further
        return self._taken(np.flatnonzero(~dropped)) if dropped.any() else self

    def without_rejected(self) -> "Assignments":
        """A passage loses a first topic that the user has rejected for it."""
        rejected = np.flatnonzero(self.origin == Origin.REJECTED)
        passages = self.passage[rejected][self.labels[self.passage[rejected]] == self.topic[rejected]]
        return self.updated(passages, topic=NO_TOPIC) if len(passages) else self

    def renumbered(self, heirs: dict[int, int]) -> "Assignments":
        """Each of these topics gives way to its heir, or to NO_TOPIC."""
        if not heirs:
            return self
        new = np.arange(max(self.topic.max(), self.runner_up.max(), *heirs) + 1)
        new[list(heirs)] = list(heirs.values())
        moved = replace(self, topic=relabel(self.topic, new), runner_up=relabel(self.runner_up, new))
        lapsed = (self.origin == Origin.REJECTED) & np.isin(self.topic, [*heirs, *heirs.values()])
        return moved.without_further((moved.topic == NO_TOPIC) | lapsed)

    def followed_by(self, later: "Assignments") -> "Assignments":
        """With the assignments of documents that come after these."""
        later = replace(later, passage=later.passage + len(self.passages))
        order = np.argsort(np.append(self.further, later.further), kind="stable")
        arrays = {name: np.append(getattr(self, name), getattr(later, name))[order] for name in _ARRAYS}
        return Assignments(self.passages.followed_by(later.passages), **arrays)

    def moved(self, passages: Passages, new_places: Indices) -> "Assignments":
        """On other `passages`, where each present one has a new place or NO_TOPIC. The rest are blank."""
        blank, kept = Assignments.blank(passages), replace(self, passage=new_places[self.passage])
        firsts = kept._taken(np.flatnonzero((kept.passage >= 0) & ~self.further))
        further = kept._taken(np.flatnonzero((kept.passage >= 0) & self.further))
        placed = blank.updated(firsts.passage, **{name: getattr(firsts, name) for name in _ARRAYS})
        return Assignments(
            passages, *(np.append(getattr(placed, name), getattr(further, name)) for name in _ARRAYS)
        )

    def _taken(self, entries: NDArray[np.intp]) -> "Assignments":
        return replace(self, **{name: getattr(self, name)[entries] for name in _ARRAYS})


_ARRAYS = [each.name for each in fields(Assignments)][1:]
