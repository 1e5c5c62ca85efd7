"""Finds the number of topics: small groups are merged two at a time, and each level is scored on the graph."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from engine.base.arrays import Floats, Indices
from engine.base.progress import Progress
from engine.methods.fitness import fill_empty
from engine.methods.method import Problem
from engine.methods.moves import improve
from engine.methods.rows import Rows
from engine.methods.starts import first_centres

MOST_GROUPS = 160


def small_groups(vectors: Floats, count: int, progress: Progress) -> Indices:
    """`count` tight groups of unit vectors."""
    if count >= len(vectors):
        return np.arange(len(vectors), dtype=np.int32)
    rows = Rows.of(Problem(None, vectors, np.ones(len(vectors), np.float32), count))
    centres = first_centres(rows, count, "spread", np.random.default_rng(0))
    groups = rows.products(centres).argmax(axis=1).astype(np.int32)
    fill_empty(rows.pinned, np.zeros(len(groups)), groups, count)
    improve(rows, groups, count, most_passes=3, check=progress.check)
    return groups


def membership(labels: Indices, k: int) -> csr_array:
    """K x rows, with a one for each member."""
    ones = np.ones(len(labels), np.float32)
    return csr_array((ones, (labels, np.arange(len(labels), dtype=np.int32))), (k, len(labels)))


def merge_order(sums: Floats, families: Indices) -> Indices:
    """Always merges the two groups that lose least cohesion, within `families` before across them.

    Merge j makes node `len(sums) + j`.
    """
    n_groups = len(sums)
    gram = sums.astype(np.float64) @ sums.T
    lengths = np.sqrt(gram.diagonal())
    barriers = (families[:, None] != families) * 2 * (lengths.sum() + 1)
    np.fill_diagonal(barriers, np.inf)

    def losses_with(group: int) -> np.ndarray:
        joint = np.sqrt((lengths[group] ** 2 + lengths**2 + 2 * gram[group]).clip(0))
        return lengths[group] + lengths - joint + barriers[group]

    losses, nodes, merges = (
        np.array([losses_with(group) for group in range(n_groups)]),
        np.arange(n_groups),
        [],
    )
    for node in range(n_groups, 2 * n_groups - 1):
        kept, gone = divmod(int(losses.argmin()), n_groups)
        merges.append((nodes[kept], nodes[gone]))
        nodes[kept] = node
        gram[kept] += gram[gone]
        gram[:, kept] += gram[:, gone]
        lengths[kept] = np.sqrt(max(gram[kept, kept], 0))
        barriers[:, gone] = losses[gone] = losses[:, gone] = np.inf
        losses[kept] = losses[:, kept] = losses_with(kept)
    return np.array(merges, np.int32).reshape(-1, 2)


@dataclass(frozen=True)
class Levels:
    scores: Floats  # entry k - 1 tells how well k topics fit
    suggestions: tuple[int, ...]  # the best K, then its runners-up


def score_levels(vectors: Floats, graph: csr_array, progress: Progress) -> Levels:
    groups = small_groups(vectors, MOST_GROUPS, progress)
    members = membership(groups, int(groups.max()) + 1)
    merges = merge_order(members @ vectors, np.zeros(members.shape[0], np.int32))
    flows = np.pad((members @ graph @ members.T).toarray(), (0, len(merges))) / max(graph.sum(), 1e-9)
    alive, scores = np.arange(len(flows)) <= len(merges), []
    for node, pair in enumerate(merges, len(merges) + 1):
        inside, volumes = flows.diagonal()[alive], flows[np.ix_(alive, alive)].sum(axis=1)
        scores.append((inside - volumes**2).sum())
        flows[node] = flows[pair].sum(axis=0)
        flows[:, node] = flows[:, pair].sum(axis=1)
        alive[pair], alive[node] = False, True
    curve = np.array([0, *scores[::-1]], np.float32)
    return Levels(curve, (int(curve.argmax()) + 1,))
