import numpy as np

from leiju import cluster
from leiju.topics.families import families
from leiju_resources import SAMPLE


def themes_of(state):
    return families(state.document_features, state.collection.texts, state.grouping, frozenset())


def test_many_topics_stand_under_themes_that_follow_the_subjects():
    state = cluster(SAMPLE, 22).state
    subjects, themes = np.array(state.collection.columns["subfolder"]), themes_of(state)
    themed = [topic for topics in themes.values() for topic in topics]
    assert len(themed) == len(set(themed)) >= 20
    for name, topics in themes.items():
        (theme,) = {state.codebook[topic].parent for topic in topics}
        assert theme.startswith(name) and not state.codebook.called(theme)
        assert state.codebook.themes[theme] == topics
    for topics in themes.values():
        assert len(set(subjects[np.isin(state.labels, topics)])) == 1


def test_a_few_unrelated_topics_get_no_theme():
    assert themes_of(cluster(SAMPLE, 6).state) == {}
