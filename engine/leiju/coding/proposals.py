"""Clusters passages into issues: the method searches, and its clusters are then joined or dropped."""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from leiju.base.arrays import NO_TOPIC, Indices, membership, unit_rows
from leiju.base.progress import Progress
from leiju.coding.assignments import Mask
from leiju.coding.result import Result
from leiju.coding.subjects import SubjectClusters, much_repeated
from leiju.coding.vectors import SAMPLED_ROWS, Embedder, Vectors
from leiju.features.model import Features
from leiju.features.sentence_vectors import row_texts
from leiju.methods.catalogue import METHODS
from leiju.methods.method import Step
from leiju.partition import Partition, find_partition
from leiju.settings import Settings

Watch = Callable[[Step], None] | None

MOST_TOPICS, MOST_CLUSTERS = 40, 60
LEAST_ROOM = 10  # for new topics beside a long codebook
DIMENSIONS = 112
LATENT_WEIGHT = 0.4
DENSE_WEIGHT = 1.5  # against the terms, in the final polish
OUTSKIRTS = 0.45  # a row that is less like its cluster than this share of what is usual has no topic
ENOUGH_ROWS = 100  # with fewer, the number of clusters is chosen as for documents, and nothing is left out


class SearchRequest(NamedTuple):
    """What `find_partition` takes after the features."""

    settings: Settings
    pinned: Indices | None
    progress: Progress
    watch: Watch


def propose(
    features: Features, result: Result, search: SearchRequest, n_standing: int
) -> tuple[Partition, int]:
    """The clusters of `features`, a part of the result's, and which holds general praise and blame, if any.

    Only a sample of the rows is clustered; the classifier codes the rest. With `settings.k`, every cluster
    stays. Otherwise there are at most `MOST_TOPICS`, with the `n_standing` that the user has given or edited.
    """
    settings, pinned, progress, watch = search
    n_rows, n_pinned = features.n_rows, 0 if pinned is None else int(pinned.max()) + 1
    room = max(MOST_TOPICS - n_standing, LEAST_ROOM)
    sampled = np.arange(n_rows) < max(SAMPLED_ROWS, 2 * (settings.k or 0))
    if pinned is not None:
        sampled[np.flatnonzero(pinned >= 0)[:SAMPLED_ROWS]] = True
        sampled[np.unique(pinned, return_index=True)[1]] = True
    sample = features.subset(features.per_passage(sampled, False))
    embedder = Embedder(sample, True, result.classifier.frame if result.classifier else None)
    vectors = embedder.rows(np.arange(sample.n_rows, dtype=np.int32))
    k = settings.k
    if not k and sample.n_rows >= ENOUGH_ROWS and not METHODS[settings.method].finds_k:
        k = min(int(1.5 * np.sqrt(sample.n_rows)), MOST_CLUSTERS)  # too many, since some will be joined
    partition = find_partition(
        sample if sample.dense is None else _for_search(sample, vectors),
        replace(settings, k=k),
        None if pinned is None else pinned[sampled],
        progress,
        watch,
    )
    found = SubjectClusters.of(sample, partition.labels, embedder.issue_shares(vectors), n_pinned)
    if sample.n_rows >= ENOUGH_ROWS:
        found = found.without(_on_outskirts(sample, vectors, partition.labels))
        if not settings.k:
            texts = row_texts(result.passage_texts, sample.row_of, sample.n_rows)
            found = found.without_filler().with_clear_cases().with_opinions(texts)
    if not settings.k:
        found = found.with_repeated().joined(room)
    labels = np.full(n_rows, NO_TOPIC, np.int32)
    labels[sampled] = found.clusters
    return partition._replace(labels=labels), found.general


def _for_search(sample: Features, vectors: Vectors) -> Features:
    """The latent space of the words, beside meaning and issues, along their strongest directions."""
    assert sample.dense is not None
    joined = np.hstack([vectors.dense, LATENT_WEIGHT * sample.dense])
    joined -= joined.mean(axis=0)
    axes = np.linalg.eigh(joined.T @ joined)[1][:, -DIMENSIONS:]
    space = sample.space and replace(sample.space, dense_weight=DENSE_WEIGHT)
    return replace(sample, dense=unit_rows(joined @ axes), space=space)


def _on_outskirts(sample: Features, vectors: Vectors, clusters: Indices) -> Mask:
    """Each row is compared with the centre of the others in its cluster."""
    sums, own = vectors.sums(membership(clusters, clusters.max() + 1)), vectors.squares()
    products = vectors.products(sums)[np.arange(len(clusters)), clusters]
    fit = (products - own) / np.sqrt((sums.squares()[clusters] - 2 * products + own).clip(1e-4))
    outside = (fit < OUTSKIRTS * np.median(fit)) & ~much_repeated(sample)
    return outside & np.isin(clusters, clusters[~outside])
