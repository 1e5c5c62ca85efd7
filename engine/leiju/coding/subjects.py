"""Decides what each cluster of passages is about, and by that drops, completes and joins the clusters."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from leiju.base.arrays import (
    NO_TOPIC,
    Floats,
    Indices,
    count_labels,
    cross_counts,
    membership,
    presence,
    relabel,
    top,
)
from leiju.coding.assignments import Mask
from leiju.coding.issues import FILLER, GENERAL, issues
from leiju.coding.opinions import has_opinion
from leiju.features.model import Features
from leiju.topics.keywords import is_vague

UNCLEAR = -1
MAJORITY = 0.5  # of a cluster's rows; with as many on one issue, it is about that issue
STRENGTH = 0.8  # and that share plus their mean share of the issue must be this high
SHARED_WORD = 0.25  # a cluster about no common issue is a topic if this share of its rows has one word
# The clusters about a word must hold this share of its uses, and more of a common word's, up to a limit.
OWNED, OWNED_IF_COMMON, MOST_OWNED = 0.45, 3, 0.8
CLEAR, VERY_CLEAR = 0.4, 0.7  # shares of an issue that move a row without a cluster, and one with
FAINT = 0.1  # the share that moves a row without a cluster if it praises or blames
GENERAL_WEIGHT = 3  # of such a row's share of the general issue
LEAST_SHARE, LEAST_ROWS = 0.002, 4  # of very clear rows, for an issue that has no cluster yet
MANY_COPIES = 0.005  # of all passages; a text that is written so often has a topic


@dataclass(frozen=True)
class SubjectClusters:
    sample: Features
    clusters: Indices  # of each row, or NO_TOPIC
    subjects: Indices  # of each cluster: a common issue, a word (numbered after the issues) or UNCLEAR
    shares: Floats  # rows x common issues
    n_pinned: int  # the first clusters are the user's, and stay

    @classmethod
    def of(cls, sample: Features, clusters: Indices, shares: Floats, n_pinned: int) -> "SubjectClusters":
        return cls(sample, clusters, _subjects(sample, clusters, shares), shares, n_pinned)

    @property
    def general(self) -> int:
        """The largest cluster of general praise and blame, or NO_TOPIC."""
        sizes = count_labels(self.clusters, len(self.subjects)) * (self.subjects == GENERAL)
        return int(sizes.argmax()) if sizes.any() else NO_TOPIC

    def without(self, rows: Mask) -> "SubjectClusters":
        return replace(self, clusters=np.where(rows, NO_TOPIC, self.clusters))

    def without_filler(self) -> "SubjectClusters":
        filler = np.isin(self.subjects, (UNCLEAR, len(issues()) + FILLER))
        filler &= (np.arange(len(filler)) >= self.n_pinned) & (not filler.all())
        return self.without(filler[self.clusters])

    def with_clear_cases(self) -> "SubjectClusters":
        """A row that is clearly about a common issue goes to that issue, which may so become a cluster.

        One in a cluster about no common issue stays, since that may be a topic particular to the collection.
        """
        clusters, best, strength = self.clusters, self.shares.argmax(axis=1), self.shares.max(axis=1)
        own = relabel(clusters, self.subjects)
        movable = (clusters < 0) | ((own < len(issues())) & (clusters >= self.n_pinned))
        moving = movable & (strength >= np.where(clusters < 0, CLEAR, VERY_CLEAR)) & (best != own)
        sure = np.bincount(best[moving & (strength >= VERY_CLEAR)], minlength=len(issues()))
        wanted = (sure >= max(LEAST_SHARE * len(best), LEAST_ROWS)) | self._has_cluster()
        wanted[FILLER] = False
        return self._moved_to(best, moving & wanted[best])

    def with_opinions(self, texts: Sequence[str]) -> "SubjectClusters":
        """A row that praises or blames is no filler: it goes to the nearest issue that has a cluster."""
        shares = self.shares * self._has_cluster()
        shares[:, GENERAL] *= GENERAL_WEIGHT
        moving = (self.clusters < 0) & has_opinion(texts) & (shares.max(axis=1) >= FAINT)
        return self._moved_to(shares.argmax(axis=1), moving)

    def with_repeated(self) -> "SubjectClusters":
        """A point that many people make in the same words is a cluster, though it is only one row.

        It leaves a cluster about something else if it would outnumber the rest.
        """
        clusters, subjects, best = self.clusters, self.subjects, self.shares.argmax(axis=1)
        is_clear, copies = self.shares.max(axis=1) >= CLEAR, count_labels(self.sample.row_of)
        dominates = 2 * copies >= count_labels(clusters, len(subjects), copies)[clusters]
        misplaced = dominates & is_clear & (best != subjects[clusters]) & (clusters >= self.n_pinned)
        rows = much_repeated(self.sample) & ((clusters < 0) | misplaced) & (best != len(issues()) + FILLER)
        return replace(
            self,
            clusters=np.where(rows, len(subjects) + rows.cumsum() - 1, clusters).astype(np.int32),
            subjects=np.append(subjects, np.where(is_clear, best, UNCLEAR)[rows]).astype(np.int32),
        )

    def joined(self, room: int) -> "SubjectClusters":
        """Each cluster joins the first that is on the same subject. There is `room` for the largest."""
        subjects, n_pinned = self.subjects, self.n_pinned
        sizes = count_labels(self.sample.per_passage(self.clusters), len(subjects))
        places, firsts = np.arange(len(sizes)), (subjects[:, None] == subjects).argmax(axis=1)
        heirs = np.where((subjects != UNCLEAR) & (places >= n_pinned), firsts, places)
        kept = n_pinned + top(count_labels(heirs, len(sizes), sizes)[n_pinned:], room)
        heirs = np.where(np.isin(heirs, kept) | (places < n_pinned), heirs, NO_TOPIC).astype(np.int32)
        return replace(self, clusters=relabel(self.clusters, heirs))

    def _has_cluster(self) -> Mask:
        """Whether each common issue has a cluster."""
        return np.isin(np.arange(len(issues())), relabel(self.clusters, self.subjects))

    def _moved_to(self, issue: np.ndarray, rows: Mask) -> "SubjectClusters":
        """With a further cluster for each common issue, which takes the `rows` with that `issue`."""
        return replace(
            self,
            clusters=np.where(rows, len(self.subjects) + issue, self.clusters).astype(np.int32),
            subjects=np.append(self.subjects, np.arange(len(issues()), dtype=np.int32)),
        )


def much_repeated(sample: Features) -> Mask:
    copies = count_labels(sample.row_of)
    return copies >= max(MANY_COPIES * copies.sum(), LEAST_ROWS)


def _subjects(sample: Features, clusters: Indices, shares: Floats) -> Indices:
    sizes, words, uses = count_labels(clusters), sample.vocabulary.words, presence(sample.sparse)
    members, subjects = membership(clusters, len(sizes)), np.full(len(sizes), UNCLEAR, np.int32)
    holders = (members @ uses).tocoo()
    shared = np.flatnonzero(holders.data >= np.maximum(SHARED_WORD * sizes[holders.row], 2))
    for at in shared[np.lexsort((holders.col[shared], holders.data[shared]))].tolist():  # the commonest last
        if (word := words[holders.col[at]]) and not (is_vague(word) or has_opinion([word])[0]):
            subjects[holders.row[at]] = len(issues()) + holders.col[at]
    votes = cross_counts(clusters, shares.argmax(axis=1).astype(np.int32), (len(sizes), len(issues())))
    best = np.arange(len(sizes)), votes.argmax(axis=1)
    sure = (votes[best] >= MAJORITY * sizes) & (votes[best] + (members @ shares)[best] > STRENGTH * sizes)
    subjects = np.where(sure, best[1], subjects).astype(np.int32)
    # A word that comes up under many topics, as "hotel" does in reviews of hotels, makes none by itself.
    for subject in np.unique(subjects[subjects >= len(issues())]).tolist():
        users = uses[:, [subject - len(issues())]].nonzero()[0]
        least = min(OWNED + OWNED_IF_COMMON * len(users) / len(clusters), MOST_OWNED)
        if np.mean(subjects[clusters[users]] == subject) < least:
            subjects[subjects == subject] = UNCLEAR
    return subjects
