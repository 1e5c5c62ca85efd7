"""Finds the nearest topic for documents that have none."""

from typing import NamedTuple

import numpy as np

from engine.base.arrays import NO_TOPIC, Floats, Indices
from engine.features.model import Features


class Nearest(NamedTuple):
    """One entry a document."""

    topics: Indices  # NO_TOPIC where the document has nothing in common with any
    similarity: Floats


def nearest_topics(features: Features, labels: Indices) -> Nearest:
    """Each document's nearest topic, where topics are made of the documents that have a label."""
    from engine import pipeline
    from engine.base.arrays import unit_rows
    from engine.methods.rows import cluster_sums, products

    row_labels = features.per_row(labels)
    ids, clusters = np.unique(np.append(row_labels, NO_TOPIC), return_inverse=True)
    problem = pipeline.problem_of(features, len(ids))
    centres = unit_rows(cluster_sums(problem, clusters[:-1].astype(np.int32), len(ids)).T[1:])
    similarities = products(problem, np.ascontiguousarray(centres.T))
    best = ids[1:][similarities.argmax(axis=1)].astype(np.int32)
    return Nearest(features.per_document(best), features.per_document(similarities.max(axis=1), 0))
