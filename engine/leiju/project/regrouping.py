"""Puts changed assignments into a state: after an edit, a new run or a cut of the hierarchy."""

from dataclasses import replace

import numpy as np

from leiju import pipeline
from leiju.base.arrays import NO_TOPIC, count_labels, cross_counts
from leiju.base.language import mark
from leiju.base.messages import LeijuError
from leiju.base.progress import Progress
from leiju.coding.assignments import Origin
from leiju.coding.discover import Watch
from leiju.coding.naming import described, much_changed
from leiju.coding.result import Result
from leiju.coding.training import still_valid
from leiju.project.state import State, TopicTree
from leiju.settings import Settings
from leiju.topics.model import Hierarchy, TopicOrigin

SLIGHT = 0.001  # a correction of a smaller share of the passages leaves the keywords to the next learning


def regrouped(state: State, result: Result) -> State:
    """`state` with the edited `result`, described again."""
    before, after = state.assignments.labels, result.assignments.labels
    if after.max() == NO_TOPIC:
        raise LeijuError("too-few-topics", mark("At least one topic must remain."))
    result, stale = replace(result, classifier=still_valid(result, before)), much_changed(before, after)
    changed = np.flatnonzero(before != after)
    n_changed = len(changed) + abs(len(result.assignments.topic) - len(state.assignments.topic))
    if result.learns and result.codebook is state.codebook and not stale and n_changed < SLIGHT * len(after):
        assignments = result.assignments.updated(changed, typicality=0, runner_up=before[changed])
        result = replace(result, assignments=assignments.without_rejected())
    else:
        result = described(result, stale)
    return replace(state, result=result, tree=state.tree if np.array_equal(before, after) else TopicTree())


def absorbed(state: State, result: Result, heirs: dict[int, int]) -> State:
    """Removes each topic of `heirs`. Its passages and its rule go to its heir, which may be NO_TOPIC."""
    codebook = result.codebook
    for topic in (state.codebook[each] for each, heir in heirs.items() if heir != NO_TOPIC):
        heir = codebook[heirs[topic.id]]
        rule = " OR ".join(filter(None, (heir.rule, topic.rule)))
        origin = topic.origin if heir.origin == TopicOrigin.RULE else heir.origin
        origin = TopicOrigin.EDITED if origin == TopicOrigin.FOUND and heir.rule else origin
        codebook = codebook.changed([replace(heir, rule=rule, origin=origin)])
    result = replace(
        result, codebook=codebook.without(heirs), assignments=result.assignments.renumbered(heirs)
    )
    blind_codes = {
        document: tuple({heirs.get(topic, topic) for topic in topics} - {NO_TOPIC})
        for document, topics in state.blind_codes.items()
    }
    return replace(regrouped(state, result), blind_codes=blind_codes)


def rerun(state: State, settings: Settings, progress: Progress, watch: Watch) -> State:
    """Edited topics stay, even where that takes more topics than `settings` ask for."""
    result = pipeline.run(state.collection, settings, progress, earlier=state.result, watch=watch)
    known = set(result.codebook.ids())
    blind_codes = {each: topics for each, topics in state.blind_codes.items() if known.issuperset(topics)}
    return State(result, blind_codes, report=state.report, wave_starts=state.wave_starts)


def cut(state: State, hierarchy: Hierarchy, k: int) -> State:
    """Each cluster takes the id of a topic that it shares passages with. Named topics choose first."""
    k = min(max(k, 1), hierarchy.n_leaves)
    codebook, assignments, labels = state.codebook, state.assignments, state.assignments.labels
    clusters = state.result.features.per_passage(hierarchy.cut(k))
    shared = cross_counts(labels, clusters, (codebook.next_id, k))
    ids, heirs = np.full(k, NO_TOPIC, np.int32), {}
    for topic in sorted(
        codebook, key=lambda topic: (topic.origin == TopicOrigin.FOUND, -shared[topic.id].sum())
    ):
        if shared[topic.id].any():
            cluster = shared[topic.id].argmax()
            if ids[cluster] == NO_TOPIC:
                ids[cluster] = topic.id
            else:
                heirs[topic.id] = int(ids[cluster])
    moving = np.flatnonzero(
        (clusters >= 0) & (labels >= 0) & (assignments.origin[: len(labels)] < Origin.CODED)
    )
    for cluster in np.flatnonzero((ids == NO_TOPIC) & (count_labels(clusters[moving], k) > 0)):
        source = codebook[int(shared[:, cluster].argmax())]
        ids[cluster], codebook = (
            codebook.next_id,
            codebook.added(parent=source.parent, question=source.question),
        )
    result = replace(
        state.result, codebook=codebook, assignments=assignments.updated(moving, topic=ids[clusters[moving]])
    )
    return replace(absorbed(state, result, heirs), tree=state.tree)
