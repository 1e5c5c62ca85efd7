"""Coding by passage, on the shipped sample of hotel reviews."""

import csv
import re

import numpy as np
import pytest

from leiju import Project, ReadOptions, cluster
from leiju.base.progress import Progress
from leiju.coding.assign import candidates, review_order
from leiju.coding.assignments import Origin
from leiju.coding.issues import issues, out_of_place
from leiju.settings import Settings
from leiju.text.clauses import clause_spans
from leiju_resources import RESOURCES

SAMPLE = RESOURCES / "feedback_sample" / "hotel_reviews.csv"
with SAMPLE.open(encoding="utf-8") as file:
    REVIEWS = [row["review"] for row in csv.DictReader(file)]


@pytest.fixture(scope="module")
def found():
    return cluster(REVIEWS).result


@pytest.fixture
def project(found):
    return Project(found)


def written(path, header, rows):
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([header, *rows])
    return path


def saying(project, pattern):
    return np.flatnonzero([bool(re.search(pattern, text, re.I)) for text in project.result.passage_texts])


def topic_of(project, pattern):
    labels = project.assignments.labels[saying(project, pattern)]
    topic = np.bincount(labels[labels >= 0]).argmax()
    assert np.mean(labels == topic) >= 0.75
    return int(topic)


def overlap(project, name, pattern):
    ours = set(project.assignments.documents_of(project.codebook.called(name).id).tolist())
    theirs = {at for at, text in enumerate(project.collection.texts) if re.search(pattern, text, re.I)}
    return len(ours & theirs) / len(ours | theirs)


def test_topics_are_issues_that_hold_both_praise_and_complaint(project):
    topics = [
        topic_of(project, words) for words in ("breakfast", "wifi|internet", "parking|car park", "view")
    ]
    assert len(set(topics)) == 4
    assert 15 <= len(project.codebook) <= 40
    for topic in topics:
        assert {-1, 1} <= set(project.assignments.tone[project.assignments.of_topic(topic)].tolist())
    [general] = [topic.id for topic in project.codebook if topic.general]
    assert topic_of(project, "^(Loved it|Very disappointing|Everything was perfect)$") == general


def test_the_order_of_the_input_does_not_matter(project):
    backwards = cluster(REVIEWS[::-1])
    for at in range(0, len(REVIEWS), 7):
        assert backwards.assignments.topics_of(len(REVIEWS) - 1 - at) == project.assignments.topics_of(at)
    assert (backwards.state.tones[::-1] == project.state.tones).all()


def test_names_take_what_is_like_them_and_the_rest_is_offered(tmp_path):
    names = written(tmp_path / "codes.csv", ["name"], [["Internet"], ["Parking"], ["Teaching methods"]])
    project = cluster(REVIEWS, codebook=names)
    assert overlap(project, "Internet", "wifi|internet") > 0.7
    assert overlap(project, "Parking", "parking|car park") > 0.7
    assert len(project.assignments.documents_of(project.codebook.called("Teaching methods").id)) <= 2
    assert topic_of(project, "breakfast") > 2


def test_codes_without_telling_names_are_learnt_from_whole_answers(tmp_path):
    patterns = {"Q1": "breakfast", "Q2": "wifi|internet", "Q3": "parking|car park"}
    codes = ["|".join(name for name in patterns if re.search(patterns[name], text, re.I)) for text in REVIEWS]
    rows = [[text, code * (at < 120)] for at, (text, code) in enumerate(zip(REVIEWS, codes, strict=True))]
    path = written(tmp_path / "coded.csv", ["text", "codes"], rows)
    project = cluster(path, options=ReadOptions(text_columns=("text",), codes_column="codes"))
    assert min(overlap(project, name, pattern) for name, pattern in patterns.items()) > 0.7
    assert project.state.names[topic_of(project, "breakfast")] == "Q1"
    for at in np.flatnonzero(codes[:120]).tolist():
        assert {project.state.names[each] for each in project.assignments.topics_of(at)} == set(
            codes[at].split("|")
        )


def test_learning_spreads_corrections_and_leaves_the_rest(project):
    before = project.assignments.labels
    project.learn()
    assert (project.assignments.labels == before).all()
    towels, target = saying(project, "towels"), topic_of(project, "housekeeping|spotlessly|very clean")
    project.move_passages(towels[:-1], target)
    project.set_tone(towels[:1], 0)
    project.learn()
    assert (project.assignments.labels[towels] == target).all()
    assert project.assignments.tone[towels[0]] == 0
    assert np.mean(project.assignments.labels != before) < 0.05
    assert not set(towels[:-1]) & set(review_order(project.result))


def test_moving_unrelated_answers_does_not_draw_the_rest_after_them(project):
    topic = topic_of(project, "parking|car park")
    project.move(np.arange(10), topic)
    before = project.assignments.labels
    project.learn()
    assert np.mean(project.assignments.labels != before) < 0.025


@pytest.mark.parametrize("edit", ["merge", "delete"])
def test_regrouping_some_topics_leaves_the_centres_of_the_others(project, edit):
    chosen = [topic_of(project, "wifi"), topic_of(project, "parking|car park")]
    others = np.setdiff1d(project.result.classifier.centres.topics, chosen)
    before = project.result.classifier.centres.only(others).dense
    getattr(project, edit)(chosen)
    project.learn()
    assert np.array_equal(project.result.classifier.centres.only(others).dense, before)


def test_an_issue_counts_only_in_its_setting(found):
    absent = out_of_place(found.features, np.arange(found.features.n_rows))
    names = {issue["about"] for issue, is_absent in zip(issues(), absent, strict=True) if is_absent}
    assert "delivery time" in names
    assert names.isdisjoint({"bathroom", "price", "teaching"})


@pytest.mark.parametrize(
    "text", ["房间很大补充点评2008年4月12日：早餐太差", "Big room. Update 12/4/2024: poor breakfast"]
)
def test_a_dated_label_is_no_part_of_a_point(text):
    points = [text[start:end] for start, end in clause_spans(text)]
    assert points in (["房间很大", "早餐太差"], ["Big room", "poor breakfast"])


@pytest.mark.parametrize(
    ("text", "points"),
    [
        ("房间很吵。酒店回复2025年3月2日：已加装隔音窗，欢迎再来", ["房间很吵"]),
        ("送得太慢【商家回复】：亲，非常抱歉", ["送得太慢"]),
        ("Cold soup. Response from the owner: Dear guest, we love feedback", ["Cold soup"]),
        ("想换房。酒店回复：没有空房", ["想换房", "酒店回复：没有空房"]),
        ("Owner's reply: thanks a lot", ["Owner's reply: thanks a lot"]),
    ],
)
def test_an_appended_reply_is_not_the_customers(text, points):
    assert [text[start:end] for start, end in clause_spans(text)] == points


def test_an_empty_topic_has_candidates(project):
    topic = project.create(name="Lifts")
    best = candidates(project.result, topic, 4, Progress())
    assert len(set(best) & set(saying(project, r"\blifts?\b"))) >= 3


def test_added_answers_are_coded_like_old_ones_and_strange_ones_flagged(project, tmp_path):
    wifi, breakfast, n = topic_of(project, "wifi"), topic_of(project, "breakfast"), len(REVIEWS)
    new = ["Hopeless wifi in the annexe, but a splendid breakfast.", "Photosynthesis converts carbon dioxide"]
    project.add(written(tmp_path / "more.csv", ["text"], [[text] for text in new]))
    mentions = project.assignments.of_document(n)
    assert project.assignments.topic[mentions].tolist() == [wifi, breakfast]
    assert project.assignments.tone[mentions].tolist() == [-1, 1]
    assert project.state.misfit[n:].tolist() == [False, True]
    assert project.assignments.origin[review_order(project.result)[0]] == Origin.MISFIT


@pytest.mark.parametrize(("encoder", "least"), [("on", 0.9), ("off", 0.65)])
def test_a_copy_without_texts_codes_another_project(project, tmp_path, encoder, least):
    for topic in project.codebook:
        project.rename(topic.id, f"Code {topic.id}")
    project.save_without_texts(tmp_path / "codes.leiju")
    again = cluster(REVIEWS, codebook=tmp_path / "codes.leiju", encoder=encoder)
    coded = project.assignments.labels >= 0
    assert np.mean((again.assignments.labels == project.assignments.labels)[coded]) > least


def test_a_topic_that_its_name_does_not_fill_grows_from_examples(project):
    topic, pools = project.create(name="Q7"), saying(project, r"\bpool\b")
    project.learn()
    project.move_passages(pools[:4], topic)
    project.learn()
    assert np.mean(project.assignments.labels[pools[4:]] == topic) > 0.5


def test_two_questions_on_the_same_issues_do_not_take_from_each_other(tmp_path):
    path = written(tmp_path / "two.csv", ["a", "b"], zip(REVIEWS[::2], REVIEWS[1::2], strict=True))
    both = cluster(path, options=ReadOptions(questions=("a", "b")))
    breakfast = saying(both, "breakfast")
    labels, questions = both.assignments.labels[breakfast], both.result.passages.question[breakfast]
    assert (labels >= 0).all()
    assert [both.codebook[topic].question for topic in labels.tolist()] == questions.tolist()


@pytest.mark.parametrize("method", ["pso", "sofm", "density-kmeans"])
def test_other_methods_search_the_passages(project, method):
    project.rerun(Settings(method=method))
    assert topic_of(project, "breakfast") != topic_of(project, "wifi")


@pytest.mark.parametrize("k", [None, 7, 90])
def test_found_topics_are_numbered_by_falling_size(k):
    topics = cluster(REVIEWS[:120], k).grouping.topics
    assert [topic.id for topic in topics] == list(range(k or len(topics)))
    assert [topic.size for topic in topics] == sorted((topic.size for topic in topics), reverse=True)
    assert all(topic.mentioned for topic in topics)


def test_found_topics_are_numbered_after_the_users_own(tmp_path):
    codebook = written(tmp_path / "codes.csv", ["name"], [["Parking"], ["Breakfast"]])
    first, second, *rest = cluster(REVIEWS, codebook=codebook).grouping.topics
    assert (first.name, second.name) == ("Parking", "Breakfast")
    assert [topic.id for topic in rest] == list(range(2, len(rest) + 2))
    assert [topic.size for topic in rest] == sorted((topic.size for topic in rest), reverse=True)


@pytest.mark.parametrize(("others", "copies"), [(12, 15), (150, 500)])
def test_a_point_that_many_make_in_the_same_words_has_a_topic(others, copies):
    labels = cluster(
        [*REVIEWS[:others], *["The lockers swallow coins"] * copies], unit="passage"
    ).grouping.labels
    assert len(set(labels[others:].tolist()) - {-1}) == 1


def test_a_given_topic_takes_nothing_unlike_it_from_a_tiny_collection(tmp_path):
    codebook = written(tmp_path / "codes.csv", ["name"], [["Breakfast"]])
    assert cluster(["football match", "tennis serve"], codebook=codebook).grouping.topics[0].size == 0
    labels = cluster(["football match", "cold breakfast"], codebook=codebook).grouping.labels
    assert (labels == 0).tolist() == [False, True]


def test_a_given_topic_starts_again_from_its_new_name(tmp_path):
    project = cluster(REVIEWS, codebook=written(tmp_path / "codes.csv", ["name"], [["Parking"]]))
    before = overlap(project, "Parking", "parking|car park")
    project.rename(0, "Car parking")
    project.learn()
    assert overlap(project, "Car parking", "parking|car park") >= 0.9 * before > 0.5
    project.rename(0, "Swimming pool")
    project.learn()
    assert overlap(project, "Swimming pool", "parking|car park") < 0.2
    assert overlap(project, "Swimming pool", "pool") > 0.5


def test_a_name_that_two_questions_share_says_which_question(tmp_path):
    path = written(
        tmp_path / "survey.csv", ["Before", "After"], zip(REVIEWS[::2], REVIEWS[1::2], strict=False)
    )
    names = cluster(path, options=ReadOptions(questions=("Before", "After"))).state.names.values()
    assert {"Breakfast (Before)", "Breakfast (After)"} <= set(names)


def test_review_starts_with_doubtful_passages_of_many_topics(project):
    order, assignments = review_order(project.result), project.assignments
    assert len(set(assignments.labels[order[:10]].tolist())) >= 6
    assert assignments.confidence[order[:20]].mean() < assignments.confidence[order].mean()


def test_a_clause_with_two_points_has_both_topics():
    project = cluster([*REVIEWS, "Lovely breakfast view"])
    topics = {topic_of(project, "breakfast"), topic_of(project, "view")}
    assert set(project.assignments.topics_of(len(REVIEWS))) == topics
