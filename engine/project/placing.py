"""Finds the nearest topic for documents that have none."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from engine import pipeline
from engine.base.arrays import NO_TOPIC, Indices
from engine.features.model import Features
from engine.methods.rows import cluster_sums, products

LEAST_SIMILARITY = 1e-4
FITTING = 0.5  # of the similarity that is usual in the topic


class Nearest(NamedTuple):
    """One entry a document."""

    topics: Indices  # NO_TOPIC where the document has nothing in common with any
    fits: NDArray[np.bool_]


def nearest_topics(features: Features, labels: Indices) -> Nearest:
    """Each document's nearest topic, where topics are made of the documents that have a label."""
    row_labels = features.per_row(labels)
    ids = np.unique(row_labels[row_labels >= 0])
    if not len(ids):
        return Nearest(np.full_like(labels, NO_TOPIC), np.zeros(len(labels), bool))
    clusters = np.where(row_labels >= 0, np.searchsorted(ids, row_labels), NO_TOPIC).astype(np.int32)
    problem = pipeline.problem_of(features, len(ids))
    sums = cluster_sums(problem, clusters, len(ids))
    squares, dots = np.square(sums).sum(axis=0), products(problem, sums)
    similarities = dots / np.sqrt(np.maximum(squares, 1e-12))
    best, similarity = similarities.argmax(axis=1), similarities.max(axis=1)
    # A member is measured against the rest of its topic, as a newcomer is.
    members = np.flatnonzero(clusters >= 0)
    own, weights = clusters[members], problem.weights[members]
    dot = dots[members, own]
    to_rest = (dot - weights) / np.sqrt(np.maximum(squares[own] - 2 * weights * dot + weights**2, 1e-3))
    usual = np.bincount(own, to_rest) / np.bincount(own)
    topics = np.where(similarity > LEAST_SIMILARITY, ids[best], NO_TOPIC).astype(np.int32)
    fits = (topics >= 0) & (similarity >= FITTING * usual[best])
    return Nearest(features.per_document(topics), features.per_document(fits, False))
