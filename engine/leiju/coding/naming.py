"""Brings keywords, automatic names, themes and each passage's fit up to date with the assignments."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import replace

import numpy as np
from scipy.sparse import csr_array

from leiju.base.arrays import Indices, count_labels, relabel
from leiju.base.threads import single_blas_thread
from leiju.coding.assignments import Origin
from leiju.coding.nearest import as_clusters
from leiju.coding.result import Result
from leiju.reading.collection import cut_at_word
from leiju.topics.fit import members_of, score_membership
from leiju.topics.keywords import topic_keywords
from leiju.topics.model import ANY_QUESTION, TopicOrigin
from leiju.topics.names import issue_themes, name_topics, widened

LONGEST_QUESTION = 40  # characters of it in a name
SAME_TOPIC = 2 / 3  # a topic that keeps this share of its passages keeps its automatic name


@single_blas_thread()
def described(result: Result, rename: Iterable[int] = ()) -> Result:
    """Topics in `rename`, and those without a name, get a new one unless the user gave theirs."""
    result = replace(result, assignments=result.assignments.without_rejected())
    codebook, assignments = result.codebook, result.assignments
    sizes = count_labels(assignments.topic[assignments.mentions], codebook.next_id)
    ids = np.array([topic for topic in codebook.ids() if sizes[topic]], np.int32)
    wanted = {topic.id for topic in codebook if not topic.name} | set(rename)
    renamed = [each for each in ids.tolist() if each in wanted and _is_automatic(result, each)]
    members = _mentioning_rows(result)
    keywords = topic_keywords(result.features, members[ids], result.excluded)
    names = codebook.names | _new_names(result, members, renamed)
    topics = (
        replace(codebook[topic], keywords=own, name=names[topic])
        for topic, own in zip(ids.tolist(), keywords, strict=True)
    )
    return _with_fit(replace(result, codebook=codebook.changed(topics).with_distinct_names(renamed)))


def much_changed(before: Indices, after: Indices) -> list[int]:
    """The topics whose automatic names no longer hold."""
    n_ids = max(before.max(), after.max()) + 1
    old, new, stayed = (count_labels(each, n_ids) for each in (before, after, after[before == after]))
    return np.flatnonzero(stayed <= SAME_TOPIC * np.maximum(old, new)).tolist()


def with_themes(result: Result) -> Result:
    """Many topics are put under themes. A theme that the user chose stays."""
    from leiju.topics.families import MOST_WITHOUT_THEMES, families

    codebook = result.codebook
    open_topics = [topic for topic in codebook if topic.origin == TopicOrigin.FOUND or not topic.parent]
    needs_themes = len(codebook) > MOST_WITHOUT_THEMES and len(open_topics) > len(codebook) / 2
    theme_of = _listed_themes(result) if needs_themes and result.unit == "passage" else {}
    if needs_themes and len(theme_of) < len(codebook) / 3:
        grouping = replace(result.grouping, labels=result.assignments.labels)
        themes = families(result.features, result.passage_texts, grouping, result.excluded)
        theme_of = {topic: name for name, topics in themes.items() for topic in topics}
    kept = {topic.parent for topic in codebook.without({topic.id for topic in open_topics})}
    names = {"": ""}
    for theme in set(theme_of.values()):
        wider = widened(theme, result.features, result.passage_texts)
        names[theme] = wider if wider in kept or (codebook.called(theme) and theme not in kept) else theme
    themed = (replace(topic, parent=names[theme_of.get(topic.id, "")]) for topic in open_topics)
    return replace(result, codebook=codebook.changed(themed))


def _listed_themes(result: Result) -> dict[int, str]:
    """Each topic's theme in the shipped list of headings, where another topic has it too."""
    ids = result.codebook.ids()
    themes = issue_themes(
        result.features, result.passage_texts, _mentioning_rows(result)[ids], result.excluded
    )
    return {
        topic: theme for topic, theme in zip(ids, themes, strict=True) if theme and themes.count(theme) > 1
    }


def _new_names(result: Result, members: csr_array, renamed: list[int]) -> dict[int, str]:
    """Each question's topics are named by themselves. A name that another question has too gets a suffix."""
    if not renamed:
        return {}
    codebook, texts = result.codebook, result.passage_texts
    suffixes = {
        question: f" ({cut_at_word(column, LONGEST_QUESTION)})"
        for question, column in enumerate(result.collection.text_columns)
    }
    kept = (topic for topic in codebook if topic.id not in renamed)
    names = {topic.id: topic.name.removesuffix(suffixes.get(topic.question, "")) for topic in kept}
    for question in sorted({codebook[topic].question for topic in renamed}):
        own = [topic for topic in renamed if codebook[topic].question == question]
        general = [topic for topic in own if codebook[topic].general]
        taken = [
            name for topic, name in names.items() if question in (codebook[topic].question, ANY_QUESTION)
        ]
        new = name_topics(result.features, texts, members[own], own, result.excluded, taken, general)
        names |= zip(own, new, strict=True)
    uses = Counter(map(str.casefold, names.values()))
    return {
        topic: names[topic] + suffixes.get(codebook[topic].question, "") * (uses[names[topic].casefold()] > 1)
        for topic in renamed
    }


def _is_automatic(result: Result, topic: int) -> bool:
    return result.codebook[topic].origin == TopicOrigin.FOUND or not result.codebook[topic].name


def _mentioning_rows(result: Result) -> csr_array:
    """Topic ids x rows of the features: a one where a row's text mentions the topic."""
    assignments, features = result.assignments, result.features
    mentions = assignments.mentions
    as_passages = replace(features, row_of=features.row_of[assignments.passage[mentions]])
    return members_of(as_passages, assignments.topic[mentions], result.codebook.next_id)


def _with_fit(result: Result) -> Result:
    """Where a classifier gives the topics, it also gives the confidence."""
    assignments, features = result.assignments, result.features
    ids, clusters = as_clusters(assignments.labels)
    fit = score_membership(features, clusters, members_of(features, clusters, len(ids)))
    values = {"typicality": fit.typicality}
    if not result.learns:
        by_hand = assignments.origin[: len(clusters)] >= Origin.CODED
        values |= {
            "confidence": np.where(by_hand, 1, fit.confidence),
            "runner_up": relabel(fit.runner_up, ids),
        }
    return replace(result, assignments=assignments.updated(np.arange(len(clusters)), **values))
