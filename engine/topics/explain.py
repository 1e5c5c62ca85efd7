"""What the reader says about one document."""

import numpy as np

from engine.base.arrays import top
from engine.features.model import Features
from engine.topics.model import Grouping

N_REASONS = 6


def reasons(features: Features, grouping: Grouping, document: int) -> list[str]:
    """The document's words that draw it most to its topic, as against the second-best."""
    row = features.row_of[document]
    if row < 0 or grouping.labels[document] < 0:
        return []
    own = features.sparse[[row]]
    row_labels = features.per_row(grouping.labels)
    row_labels[row] = -2  # in no topic, nor among those set aside: a document cannot vouch for itself
    shared = features.sparse[:, own.indices]
    pulls = [
        members.astype(np.float32) @ shared / max(members.sum(), 1)
        for members in (row_labels == grouping.labels[document], row_labels == grouping.runner_up[document])
    ]
    words = [features.vocabulary.words[column] for column in own.indices.tolist()]
    scores = own.data * (pulls[0] - pulls[1]) * [bool(word) for word in words]
    return [words[place] for place in top(scores, N_REASONS) if scores[place] > 0]


def similar(features: Features, document: int, count: int) -> list[int]:
    """The most similar other documents, copies left out."""
    row = features.row_of[document]
    if row < 0:
        return []
    scores = features.sparse @ features.sparse[[row]].toarray()[0]
    if features.space and features.dense is not None:
        scores += min(features.space.dense_weight, 1) ** 2 * (features.dense @ features.dense[row])
    scores[row] = 0
    return [int((features.row_of == other).argmax()) for other in top(scores, count) if scores[other] > 0]


def copies(features: Features, document: int) -> list[int]:
    """The document's copies and near copies."""
    row = features.row_of[document]
    return [
        other for other in np.flatnonzero(features.row_of == row).tolist() if other != document and row >= 0
    ]
