"""What the units of a Kohonen map stand for."""

import numpy as np

from engine.base.arrays import NO_TOPIC, Indices, majorities
from engine.features.model import Features
from engine.methods.method import KohonenMap
from engine.topics.fit import members_of
from engine.topics.keywords import find_candidates, keywords_from


def unit_topics(units: KohonenMap, row_labels: Indices) -> Indices:
    """The topic of most of a unit's rows or, where it has none, of most of its cluster's."""
    row_labels, clusters = row_labels[: len(units.winners)], units.unit_clusters
    own = majorities(units.winners, row_labels, len(clusters))
    of_cluster = majorities(clusters[units.winners], row_labels, clusters.max() + 1)
    return np.where(own >= 0, own, of_cluster[clusters])


def unit_keywords(units: KohonenMap, features: Features, excluded: frozenset[str] = frozenset()) -> list[str]:
    """Each unit's first keyword, or ""."""
    winners = np.full(features.n_rows, NO_TOPIC, np.int32)
    winners[: len(units.winners)] = units.winners
    members = members_of(features, features.per_document(winners), len(units.u_matrix))
    candidates = find_candidates(features, members, excluded)
    return ["".join(keywords_from(languages)[:1]) for languages in candidates]
