"""Turns labels into topics that can be read."""

from collections.abc import Sequence

import numpy as np

from engine.base.arrays import NO_TOPIC, Indices
from engine.base.threads import single_blas_thread
from engine.features.model import Features
from engine.topics.fit import judge, members_of
from engine.topics.keywords import barred_terms, find_candidates, keywords_from
from engine.topics.model import Grouping, Topic
from engine.topics.names import name_topics, sample_text


@single_blas_thread()
def describe(
    features: Features, texts: Sequence[str], labels: Indices, excluded: frozenset[str] = frozenset()
) -> Grouping:
    """The topics keep the ids in `labels`. No form of an `excluded` word becomes a keyword or a name."""
    sizes = np.bincount(labels + 1)[1:]
    ids = np.flatnonzero(sizes).astype(np.int32)
    clusters = np.append(np.cumsum(sizes > 0) - 1, NO_TOPIC).astype(np.int32)[labels]
    members = members_of(features, clusters, len(ids))
    fit = judge(features, clusters, members)
    barred = barred_terms(features, excluded)
    candidates = find_candidates(features, members, barred)
    names = name_topics(candidates, sample_text(features, texts, members), ids.tolist(), barred)
    topics = tuple(
        Topic(topic, name, keywords_from(languages), int(sizes[topic]))
        for topic, name, languages in zip(ids.tolist(), names, candidates, strict=True)
    )
    runner_up = np.append(ids, np.int32(NO_TOPIC))[fit.runner_up]
    return Grouping(topics, labels.astype(np.int32), fit.confidence, runner_up, fit.typicality)
