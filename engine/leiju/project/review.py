"""The passages that are put to the user, within a filter."""

from collections.abc import Sequence

import numpy as np

from leiju.base.arrays import Indices
from leiju.base.progress import Progress
from leiju.coding import assign
from leiju.coding.assignments import Mask, Origin
from leiju.project.filters import Scope

N_CANDIDATES = 200


def doubtful(scope: Scope, documents: Mask, topics: Sequence[int]) -> Indices:
    """Of these documents, and of these topics or any; those that teach most come first."""
    queue = _passing(scope, assign.review_order(scope.state.result), documents)
    return queue[np.isin(scope.state.assignments.labels[queue], topics)] if topics else queue


def candidates(scope: Scope, topic: int, progress: Progress) -> Indices:
    """The likeliest first. Copies are listed once, and what the user has turned down is left out."""
    state, assignments = scope.state, scope.state.assignments
    settled = assignments.passage[(assignments.topic == topic) & (assignments.origin >= Origin.RULE)]
    count = len(state.passages) if scope.filter else N_CANDIDATES + len(settled)
    queue = _passing(scope, assign.candidates(state.result, topic, count, progress), scope.found)
    queue = queue[~np.isin(queue, settled)]
    return queue[np.sort(np.unique(state.features.row_of[queue], return_index=True)[1])][:N_CANDIDATES]


def _passing(scope: Scope, passages: Indices, documents: Mask) -> Indices:
    state, wanted = scope.state, scope.filter
    passages = passages[documents[state.passages.document[passages]]]
    if wanted.question is not None:
        passages = passages[state.passages.question[passages] == wanted.question]
    return passages if wanted.tone is None else passages[state.assignments.tone[passages] == wanted.tone]
