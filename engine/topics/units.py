"""What the units of a Kohonen map stand for."""

import numpy as np

from engine.base.arrays import NO_TOPIC, Indices
from engine.features.model import Features
from engine.methods.method import KohonenMap
from engine.topics.fit import members_of
from engine.topics.keywords import find_candidates, keywords_from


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
    """Each unit's first keyword, or ""."""
    winners = np.full(features.n_rows, NO_TOPIC, np.int32)
    winners[: len(units.winners)] = units.winners
    candidates = find_candidates(
        features, members_of(features, features.per_document(winners), len(units.u_matrix)), excluded
    )
    return ["".join(keywords_from(languages)[:1]) for languages in candidates]
