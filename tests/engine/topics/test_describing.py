from dataclasses import replace

import numpy as np
import pytest

from leiju import cluster, pipeline
from leiju.base.progress import Progress
from leiju.coding.naming import described
from leiju.topics.explain import reasons, similar
from leiju.topics.fit import members_of, score_membership
from leiju.topics.names import name_topics
from leiju_resources import SAMPLE


@pytest.fixture(scope="module")
def result():
    return cluster(SAMPLE, 6).result


def topic_with(grouping, keyword):
    return next(topic for topic in grouping.topics if keyword in topic.keywords)


def test_names_are_short_and_distinct_and_tell_the_subject(result):
    names = [topic.name for topic in result.grouping.topics]
    assert max(map(len, names)) <= 32
    for word in ("快递", "医", "餐厅", "astronomy", "football", "gardening"):
        assert sum(word in name.lower() for name in names) == 1


def test_keywords_are_words_that_the_documents_write(result):
    for topic in result.grouping.topics:
        text = " ".join(result.collection.texts)
        assert len(topic.keywords) == 10
        assert all(len(word) > 1 and word.isalpha() and word in text for word in topic.keywords)


def test_a_name_grows_into_the_phrase_that_the_documents_use():
    cards = [f"my credit card {what}" for what in ("expired", "broke", "vanished", "arrived", "melted")]
    trees = [f"oak tree {what}" for what in ("fell", "grows", "burned", "flowers")]
    assert [topic.name for topic in cluster(cards + trees, 2).grouping.topics] == ["Credit card", "Oak tree"]


def test_two_topics_on_one_subject_get_different_names():
    result = cluster(["late parcel", "parcel late"], 1).result
    members = members_of(result.features, np.int32([0, 1]), 2)
    assert len(set(name_topics(result.features, result.collection.texts, members, [0, 1]))) == 2


def test_no_form_of_an_excluded_word_returns(result):
    without = described(replace(result, excluded=frozenset({"Telescopes"})), result.codebook.ids())
    assert "telescope" in topic_with(result.grouping, "stars").keywords
    assert "telescope" not in str(without.grouping.topics).lower()


def test_a_misplaced_document_is_the_least_certain_and_the_least_typical(result):
    labels = result.grouping.labels.copy()
    right, labels[0], labels[1] = labels[0], (labels[0] + 1) % 6, -1
    fit = score_membership(result.features, labels, members_of(result.features, labels, 6))
    assert fit.confidence[0] < 0.1 < 0.5 < np.median(fit.confidence)
    assert fit.runner_up[0] == right
    assert fit.typicality[labels == labels[0]].argmin() == 0


def test_what_the_reader_says_of_a_document():
    texts = ["parcel lost", "Parcel lost!", "parcel delayed", "tasty soup", "salty soup", ""]
    result = cluster(texts, 2).result
    assert reasons(result.features, result.grouping, 2) == ["parcel"]
    assert similar(result.features, 0, 1) == [2]


@pytest.mark.parametrize("preset", ["default", "paper"])
def test_the_hierarchy_nests_around_the_present_topics(preset):
    result = cluster(SAMPLE, 6, preset=preset).result
    labels = result.grouping.labels
    hierarchy = pipeline.hierarchy_of(result, Progress())
    assert len(set(zip(result.features.per_passage(hierarchy.cut(6)), labels, strict=True))) == 6
    for k in range(2, hierarchy.n_leaves + 1):
        assert len(set(zip(hierarchy.cut(k), hierarchy.cut(k - 1), strict=True))) == k
    assert hierarchy.sizes[-1] == len(labels)
    assert hierarchy.suggestions[0] == 6 == hierarchy.scores[1:].argmax() + 2
    assert len(hierarchy.names) == 2 * hierarchy.n_leaves - 1
