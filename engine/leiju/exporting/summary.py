"""A project as the JSON that the command line prints."""

from collections.abc import Iterator
from dataclasses import asdict
from itertools import compress
from typing import Any

import numpy as np

from leiju.base.arrays import Floats
from leiju.base.files import EXPORT_MARK
from leiju.coding.assignments import TONE_NAMES, TOPIC_TONE_NAMES
from leiju.evaluation.scores import score
from leiju.project.filters import Filter, Scope
from leiju.project.project import Project
from leiju.project.state import State
from leiju.project.tally import Count, main_topic_sizes, tally
from leiju.topics.model import Topic, TopicOrigin


def as_json(project: Project, only: Filter | None = None) -> dict[str, Any]:
    return summary((only or Filter()).apply(project.state))


def summary(scope: Scope) -> dict[str, Any]:
    """`history`, `fitness`, `scores` and `seconds` are of the whole run, whatever the filter."""
    state, counts = scope.state, tally(scope)
    collection, settings = state.collection, state.settings
    sizes = main_topic_sizes(scope)
    return {
        "generator": EXPORT_MARK,
        **({"filter": scope.description} if scope.filter else {}),
        "method": settings.method,
        "seed": settings.seed,
        "k": len(state.codebook),
        "unit": state.unit,
        "topics": [
            _topic(state, topic, sizes[topic.id], counts.topics[topic.id]) for topic in state.codebook
        ],
        "documents": _documents(scope),
        "skipped": [each.as_json() for each in collection.skipped],
        "history": state.history,
        "fitness": state.fitness,
        "scores": score(state.document_features, state.labels, collection.classes, settings.distance),
        "seconds": state.stage_seconds,
        "settings": asdict(settings),
        "notices": [{"code": notice.code, "message": str(notice)} for notice in state.notices],
    }


def rounded(confidence: Floats) -> list[float]:
    """Confidences to the four decimals that every export gives."""
    return confidence.astype(np.float64).round(4).tolist()


def _topic(state: State, topic: Topic, size: int, count: Count) -> dict[str, Any]:
    tones = {key: getattr(count, name) for name, key in TOPIC_TONE_NAMES.items()}
    optional = {
        "tones": tones if state.has_tone else {},
        "parent": topic.parent,
        "description": topic.description,
        "rule": topic.rule,
        "origin": "" if topic.origin == TopicOrigin.FOUND else str(topic.origin),
        "question": state.question_of(topic),
    }
    counts = {"size": size, "mentioned": count.documents}
    required = {"id": topic.id, "name": topic.name, "keywords": list(topic.keywords), **counts}
    return required | {key: value for key, value in optional.items() if value}


def _documents(scope: Scope) -> list[dict[str, Any]]:
    state, ids = scope.state, scope.state.collection.ids
    documents: list[dict[str, Any]] = [
        {"id": name, "topic": topic, "confidence": confidence}
        for name, topic, confidence in zip(
            ids, state.labels.tolist(), rounded(state.grouping.confidence), strict=True
        )
    ]
    for document in np.flatnonzero(state.labels < 0).tolist():
        documents[document] = {"id": ids[document], "topic": None, "reason": state.why_aside(document)}
    for document in np.flatnonzero(state.second_topics >= 0).tolist():
        documents[document]["second_topic"] = int(state.second_topics[document])
    for key, flags in {"by_hand": state.by_hand, "misfit": state.misfit}.items():
        for document in np.flatnonzero(flags).tolist():
            documents[document][key] = True
    if state.has_tone:
        for each, tone in zip(documents, state.tones.tolist(), strict=True):
            if tone or each.get("reason") != "no usable text":
                each.update(tone=TONE_NAMES[tone], mentions=[])
    for document, mention in _mentions(scope):
        documents[document].setdefault("mentions", []).append(mention)
    return list(compress(documents, scope.documents))


def _mentions(scope: Scope) -> Iterator[tuple[int, dict[str, Any]]]:
    """Each mention with its document. A document that was coded whole and has one topic lists none."""
    state = scope.state
    assignments, passages = state.assignments, state.passages
    entries, questions = scope.mentions, state.collection.options.questions
    if state.unit == "document" and not state.has_several_questions:
        entries = entries[state.second_topics[assignments.document[entries]] >= 0]
    at = assignments.passage[entries]
    columns: dict[str, list[Any]] = {
        "topic": assignments.topic[entries].tolist(),
        "start": passages.start[at].tolist(),
        "end": passages.end[at].tolist(),
        "confidence": rounded(assignments.confidence[entries]),
    }
    if state.has_tone:
        columns["tone"] = [TONE_NAMES[tone] for tone in assignments.tone[entries].tolist()]
    if state.has_several_questions:
        columns["question"] = [questions[question] for question in passages.question[at].tolist()]
    for document, *values in zip(passages.document[at].tolist(), *columns.values(), strict=True):
        yield document, dict(zip(columns, values, strict=True))
