"""Finds topics for passages that have none, and tells how well they fit there."""

from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from leiju.base.arrays import NO_TOPIC, Floats, Indices, count_labels, presence, relabel
from leiju.features.model import Features
from leiju.topics.fit import members_of, score_membership

# A misfit's cosine to its topic is under this share of the mean, and under this quantile of the members'.
SHARE_OF_USUAL, LEAST_FITTING_MEMBERS = 0.5, 0.1
GOOD_ENOUGH = 0.1  # a cosine that fits, however alike the members are
NEW_WORDS = 0.6  # a passage is in new words if they have more than this share of its weight
LEAST_SURGE = 8  # a word is as good as new in so many added texts, if it is also so many times as common


def as_clusters(labels: Indices) -> tuple[np.ndarray, np.ndarray]:
    """The topic ids that occur, and `labels` as places among those."""
    ids = np.flatnonzero(count_labels(labels))
    return ids, np.where(labels >= 0, np.searchsorted(ids, labels), NO_TOPIC)


def nearest_topics(features: Features, labels: Indices, passages: Indices) -> Indices:
    """A topic for each of `passages`, which have none in `labels`; NO_TOPIC without usable text."""
    ids, clusters = as_clusters(labels)
    waiting = np.full_like(labels, NO_TOPIC)
    waiting[passages] = len(ids)  # one more cluster, without members: its runner-up is the nearest topic
    fit = score_membership(features, waiting, members_of(features, clusters, len(ids) + 1))
    return relabel(fit.runner_up[passages], ids)


def likeness_to(features: Features, members: NDArray[np.bool_], passages: Indices) -> Floats:
    """How like the passages marked as `members` each of `passages` is; -1 without usable text."""
    (sparse, dense), rows = features.blended(), features.row_of[passages]
    own = members_of(features, np.where(members, 0, NO_TOPIC), 1)
    products = sparse[rows] @ (own @ sparse).toarray()[0] + dense[rows] @ (own @ dense)[0]
    return np.where(rows >= 0, products / max(own.nnz, 1), -1)


def misfits(features: Features, labels: Indices, n_old: int) -> NDArray[np.bool_]:
    """Which passages after the first `n_old` fit their topic badly.

    Only words count: a newcomer's dense vector is borrowed from its old neighbours, so it seems to fit.
    """
    n_ids, old = labels.max() + 1, np.arange(len(labels)) < n_old
    members = members_of(features, np.where(old, labels, NO_TOPIC), n_ids)
    fit = score_membership(replace(features, dense=None, space=None), labels, members).typicality
    members_once = np.flatnonzero(old & (labels >= 0) & (features.row_of >= 0))
    members_once = members_once[np.unique(features.row_of[members_once], return_index=True)[1]]
    own, cosines = labels[members_once], fit[members_once]
    # Like a newcomer, a member is measured against the others. The cosines add up to the topic's length.
    lengths = np.bincount(own, cosines, n_ids)[own]
    to_rest = (cosines * lengths - 1) / np.sqrt((lengths**2 - 2 * cosines * lengths + 1).clip(1e-2))
    usual = (np.bincount(own, to_rest, n_ids) / np.bincount(own, minlength=n_ids).clip(1)).clip(1e-3)
    least = np.quantile(to_rest / usual[own], LEAST_FITTING_MEMBERS) if len(own) else 0
    poor = fit <= np.minimum(np.clip(least, 0, SHARE_OF_USUAL) * usual[labels], GOOD_ENOUGH)
    return (poor & (labels >= 0))[n_old:]


def in_new_words(features: Features, n_old: int) -> NDArray[np.bool_]:
    """Which passages after the first `n_old` are mostly in words that the old ones never or hardly use."""
    n_old_rows, rows = features.row_of[:n_old].max() + 1, features.row_of[n_old:]
    old, new = (
        presence(part).sum(axis=0) for part in (features.sparse[:n_old_rows], features.sparse[n_old_rows:])
    )
    surged = (new >= LEAST_SURGE) & (new * n_old_rows > LEAST_SURGE * old * (features.n_rows - n_old_rows))
    is_word = np.array(list(map(bool, features.vocabulary.words)))  # a lone Chinese character is seldom new
    squares = features.sparse[rows].power(2)
    return (squares @ (is_word & ((old == 0) | surged)) > NEW_WORDS * (squares @ is_word)) & (rows >= 0)
