"""What the units of a Kohonen map stand for."""

import numpy as np
from scipy.sparse import csr_array

from engine.base.arrays import NO_TOPIC, Indices
from engine.features.model import Features
from engine.methods.method import KohonenMap

MOST_ROWS = 50_000  # that keywords are taken from; rows are in no meaningful order


def majorities(groups: Indices, labels: Indices, n_groups: int) -> Indices:
    """The commonest label in each group, or NO_TOPIC where it has none."""
    both, n_labels = (groups >= 0) & (labels >= 0), max(1, labels.max() + 1)
    pairs = groups[both].astype(np.int64) * n_labels + labels[both]
    counts = np.bincount(pairs, minlength=n_groups * n_labels).reshape(n_groups, n_labels)
    return np.where(counts.any(axis=1), counts.argmax(axis=1), NO_TOPIC).astype(np.int32)


def unit_topics(units: KohonenMap, row_labels: Indices) -> Indices:
    """The topic of most of a unit's rows or, where it has none, of most of its cluster's."""
    row_labels, clusters = row_labels[: len(units.winners)], units.unit_clusters
    own = majorities(units.winners, row_labels, len(clusters))
    return np.where(
        own >= 0, own, majorities(clusters[units.winners], row_labels, clusters.max() + 1)[clusters]
    )


def unit_keywords(units: KohonenMap, features: Features, excluded: frozenset[str] = frozenset()) -> list[str]:
    """The word that is heaviest in each unit and most its own, or ""."""
    winners, words = units.winners[:MOST_ROWS], features.vocabulary.words
    shape = (len(units.u_matrix), len(winners))
    sums = (
        csr_array((np.ones(len(winners)), (winners, np.arange(len(winners)))), shape)
        @ features.sparse[: len(winners)]
    )
    usable = np.array([bool(word) and word not in excluded for word in words])
    sums.data *= usable[sums.indices] * (sums.data / np.maximum(sums.sum(axis=0), 1e-9)[sums.indices]) ** 0.3
    return [words[term] if sums[unit, term] > 0 else "" for unit, term in enumerate(sums.argmax(axis=1))]
