"""Coding the sample of reviews in the real window."""

import csv
import datetime
import threading

import numpy as np
import pytest
from PySide6.QtCore import QDate, QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QDragMoveEvent, QDropEvent
from PySide6.QtWidgets import QApplication, QDateEdit, QMenu, QPushButton

from leiju import pipeline
from leiju.base.arrays import NO_TOPIC
from leiju.base.percentages import percent_text
from leiju.coding.assignments import MIXED, NEGATIVE, POSITIVE, Origin
from leiju.project import project as project_module
from leiju.project import regrouping
from leiju.project.filters import Filter
from leiju.project.project import Project
from leiju.reading.read import read
from leiju.settings import Settings
from leiju_app.corrections.topic_dialog import TopicDialog
from leiju_app.exporting.counts_table import FIRST_GROUP
from leiju_app.theme import theme
from leiju_app.widgets.dragging import DRAGGED_TOPICS
from leiju_app.widgets.rich import plain_text, unbroken
from leiju_resources import FEEDBACK_SAMPLES

LEFT = Qt.MouseButton.LeftButton


@pytest.fixture(scope="module")
def reviews():
    return pipeline.run(read([FEEDBACK_SAMPLES["en"]]), Settings())


@pytest.fixture
def window(open_window, reviews, settle):
    window = open_window()
    window.controller.session.adopt(Project(reviews))
    settle(window.controller.session)
    return window


@pytest.fixture
def session(window):
    return window.controller.session


def counts(rows):
    return {row.topic.id: row.counted.documents for row in rows if row.topic}


def test_the_overview_ranks_every_mention_and_a_click_drills_down(bench, session, tree, done, qtbot):
    overview, state = bench.views.bring("overview").list, session.state
    assert counts(overview.rows) == counts(tree.rows) == {t.id: t.mentioned for t in state.grouping.topics}
    leading = [row.counted.documents for row in overview.rows if row.children or not row.topic.parent]
    assert leading == sorted(leading, reverse=True) and "Largest topics" in dict(overview.findings)
    place, row = next(each for each in enumerate(overview.rows, 1) if each[1].topic)
    quote, corner = overview.quotes[row.topic.id][0], overview.visualItemRect(overview.item(place)).topLeft()
    shown = next(text for text in overview.layout_at(place).texts if text.quote == quote)
    qtbot.mouseClick(overview.viewport(), LEFT, pos=corner + shown.corner.toPoint() + QPoint(5, 5))
    assert session.selection.current == quote.document and bench.reader.isVisible()
    qtbot.mouseClick(overview.viewport(), LEFT, pos=corner + QPoint(40, 15))
    done()
    assert bench.views.current == "documents"
    listed = bench.views.bring("documents").table.rows.items
    assert sorted(listed) == state.assignments.documents_of(row.topic.id).tolist()


def test_the_overview_gives_the_answers_own_tones(bench, session):
    summary, tones = plain_text(bench.views.bring("overview").list.summary), session.state.tones
    assert unbroken(f"{percent_text(int(np.sum(tones == MIXED)), len(tones), 0)} mixed") in summary


def test_a_figure_of_the_breakdown_lists_and_regroups_its_own_passages(bench, session, done, user):
    table, before = bench.views.bring("breakdown").table, session.state.assignments
    done()
    topic = list(table.shown.topics)[table.rows.items[0]]
    table.clicked.emit(table.rows.index(0, FIRST_GROUP))
    done()
    listing = bench.views.bring("documents")
    rows = listing.table.rows
    assert all(any(style.background for _, style in rows.columns[0].rich(each)) for each in rows.items)
    user.says("Part")
    listing.create_topic.click()
    done()
    after = session.state.assignments
    moved = after.passage[
        (after.topic == session.state.codebook.called("Part").id) & (after.origin == Origin.HAND)
    ]
    assert len(moved) and np.isin(moved, before.passage[before.topic == topic]).all()


def test_every_view_follows_the_filter(bench, session, tree, documents, done, qtbot, pick):
    state, columns = session.state, session.collection.columns
    bench.filters.tone.choose(NEGATIVE)
    bench.filters.conditions.open("region", QPoint())
    done()
    pick("South")
    QApplication.activePopupWidget().close()
    bench.filters.conditions.open("date", QPoint())
    done()
    QApplication.activePopupWidget().findChildren(QDateEdit)[1].setDate(QDate(2026, 3, 31))
    QApplication.activePopupWidget().close()
    done()
    passing = [
        region == "South" and date <= datetime.date(2026, 3, 31)
        for region, date in zip(columns["region"], columns["date"], strict=True)
    ]
    complaints = state.assignments.table(state.codebook.next_id, NEGATIVE).toarray() & np.c_[passing]
    assert documents.table.rows.items.tolist() == np.flatnonzero(complaints.any(axis=1)).tolist() != []
    assert counts(tree.rows) == {topic: complaints[:, topic].sum() for topic in state.names}
    assert bench.filters.chips[0].text() == "region: South"
    overview = bench.views.bring("overview").list
    done()
    quotes = [quote for found in overview.quotes.values() for quote in found]
    assert quotes and all(quote.tone == NEGATIVE and passing[quote.document] for quote in quotes)
    bench.filters.clear.click()
    done()
    assert tree.rows[0].counted.documents == len(passing) and bench.filters.tone.value is None


def test_a_search_by_meaning_finds_other_words_and_shows_the_hit(bench, session, documents, done, qtbot):
    bench.filters.search.setText("impolite employees")
    qtbot.keyClick(bench.filters.search, Qt.Key.Key_Return)
    done()
    assert session.scope.n_documents == 0
    bench.filters.by_meaning.click()
    done()
    best = documents.table.rows.items[:5]
    assert any("rude" in session.collection.texts[document] for document in best)
    hits = [
        each.format.background().color()
        for row in range(5)
        for each in documents.table.cell_layout(row, 0).formats()
    ]
    assert theme.colour("accent") in hits and not bench.filters.make_rule.isVisible()


def test_the_reader_marks_passages_and_corrects_topic_and_tone(bench, session, done, pick):
    state, browser = session.state, bench.reader.browser
    document = int(np.argmax(state.second_topics >= 0))
    entry = state.assignments.of_document(document)[0]
    passage, topic = state.assignments.passage[entry], state.assignments.topic[entry]
    other = next(each for each in state.names if each not in state.assignments.topics_of(document))
    session.selection.pick([document])
    done()
    found = browser.document().find(state.passage_texts[passage])
    assert found.charFormat().background().color().name() == theme.topic_tint(topic)
    browser.anchorClicked.emit(QUrl(found.charFormat().anchorHref()))
    menu = QApplication.activePopupWidget()
    tone = NEGATIVE if state.assignments.tone[entry] == POSITIVE else POSITIVE
    next(each for each in menu.actions() if each.text() == ("Positive" if tone > 0 else "Negative")).trigger()
    assert isinstance(menu, QMenu) and menu.close()
    browser.anchorClicked.emit(QUrl(f"change:{passage}/{topic}"))
    pick(state.names[other])
    done()
    after = session.state.assignments
    assert (after.labels[passage], after.tone[passage], session.selection.current) == (other, tone, document)
    browser.anchorClicked.emit(QUrl(f"remove:{passage}/{other}"))
    done()
    assert session.state.assignments.labels[passage] == NO_TOPIC


def test_a_topic_is_dragged_into_a_theme_and_edited(bench, session, tree, done):
    target = next(place for place, row in enumerate(tree.rows) if row.children)
    name, data = tree.rows[target].name, QMimeData()
    topic = next(each.id for each in session.state.codebook if each.parent != name)
    session.selection.select_topics([topic])
    data.setData(DRAGGED_TOPICS, b"")
    place = tree.visualItemRect(tree.items_of_rows[target + 1]).center()
    drag = (Qt.DropAction.MoveAction, data, LEFT, Qt.KeyboardModifier.NoModifier)
    tree.dragMoveEvent(QDragMoveEvent(place, *drag))
    tree.dropEvent(QDropEvent(QPointF(place), *drag))
    done()
    assert topic in next(row for row in tree.rows if row.children and row.name == name).topics
    bench.corrections.topics.details.trigger()
    dialog = bench.findChild(TopicDialog)
    dialog.description.setPlainText("Anything about water")
    dialog.rule.setText("shower OR pool")
    dialog.accept()
    done()
    assert "Anything about water" in bench.reader.browser.toPlainText()
    assert {at for at, text in enumerate(session.collection.texts) if "shower" in text} <= set(
        session.listed()
    )
    bench.topics.order.choose("By name")
    bench.topics.order.activated.emit(0)
    done()
    themes = [row.name.casefold() for row in tree.rows if row.children]
    assert themes == sorted(themes)


def test_a_typed_topic_shows_candidates_to_accept_or_reject(bench, session, done, qtbot):
    qtbot.keyClicks(bench.topics.new_name, "Shower and hot water")
    qtbot.keyClick(bench.topics.new_name, Qt.Key.Key_Return)
    done()
    topic, review = session.state.codebook.called("Shower and hot water").id, bench.views.bring("review")
    accepted, rejected = review.queue.rows.items[:2]
    assert any(word in session.state.passage_texts[accepted].lower() for word in ("shower", "water"))
    qtbot.keyClicks(review.queue, "12")
    done()
    assignments = session.state.assignments
    having = assignments.passage[assignments.of_topic(topic)]
    assert accepted in having and rejected not in having


def test_learning_holds_no_key_up_and_moves_nothing_under_the_hands(bench, session, done, qtbot, monkeypatch):
    began, freed, learn = threading.Semaphore(0), threading.Event(), project_module.learn

    def slowly(result, progress):
        began.release()
        freed.wait(30)
        return learn(result, progress)

    monkeypatch.setattr(project_module, "learn", slowly)
    review = bench.views.bring("review")
    done()
    review.setFocus()
    queue = review.queue.rows.items[:7].tolist()
    qtbot.keyClicks(review.queue, "14")
    qtbot.waitUntil(lambda: began.acquire(blocking=False))
    qtbot.keyClicks(review.queue, "49")
    qtbot.waitUntil(lambda: session.state.assignments.tone_by_hand[queue[3]])
    asked, unlearnt = review.queue.asked, session.state.assignments
    freed.set()
    done()
    assignments = session.state.assignments
    assert session.learnt and not np.array_equal(assignments.confidence, unlearnt.confidence)
    assert (assignments.origin[queue[:3]] == Origin.HAND).all() and assignments.tone[queue[3]] == NEGATIVE
    assert review.queue.asked == asked and review.queue.rows.items[:4].tolist() == queue[:4]
    bench.corrections.edit.undo.trigger()
    done()
    assert not session.state.assignments.tone_by_hand.any() and bench.corrections.edit.redo.isEnabled()


def test_the_blind_check_hides_the_topics_and_gives_the_agreement(bench, session, done, qtbot):
    check, state = bench.views.bring("check"), session.state
    done()
    check.setFocus()
    assert not bench.reader.isVisible()
    n_codes = []
    for agreeing in (True, True, False):
        assert check.text.toPlainText() == state.collection.texts[check.document]
        n_codes.append(len(state.assignments.topics_of(check.document)))
        for topic in state.assignments.topics_of(check.document) * agreeing:
            check.picker.typed.setText(state.names[topic])
            qtbot.keyClick(check.picker.typed, Qt.Key.Key_Return)
        qtbot.keyClick(check.picker.typed, Qt.Key.Key_Return, Qt.KeyboardModifier.ControlModifier)
    done()
    shared = 2 * sum(n_codes[:2])
    assert check.verdict.text() == f"Agreement: {shared / (shared + n_codes[2] + 1):.0%}"
    assert "95% interval" in check.advice.text() and len(session.state.blind_codes) == 3


@pytest.mark.parametrize("from_breakdown", [False, True])
def test_subtopics_take_only_the_passages_of_the_topic(bench, session, done, from_breakdown):
    state = session.state
    topic = max(state.grouping.topics, key=lambda each: each.mentioned)
    own = {state.passage_texts[at] for at in state.assignments.passage[state.assignments.of_topic(topic.id)]}
    if from_breakdown:
        session.selection.select_subset("North", state.assignments.documents_of(topic.id), (topic.id,))
    else:
        session.selection.select_topics([topic.id])
    bench.find_subtopics.trigger()
    done()
    rows = bench.views.bring("subtopics").sentences.rows
    assert rows.rowCount() and {rows.index(row, 0).data() for row in range(rows.rowCount())} <= own


def test_a_slight_correction_shows_without_describing_the_topics_again(reviews, monkeypatch):
    monkeypatch.setattr(regrouping, "SLIGHT", 0.05)
    project, labels = Project(reviews), reviews.assignments.labels
    largest, second = np.argsort(-np.bincount(labels[labels >= 0]))[:2].tolist()
    passage = int(np.argmax(labels == largest))
    project.move_passages([passage], second)
    assert project.codebook is reviews.codebook
    assert (project.assignments.labels[passage], project.assignments.runner_up[passage]) == (second, largest)


def test_one_click_changes_the_unit_and_undo_takes_it_back(bench, session, done):
    session.change_filter(Filter(tone=NEGATIVE))
    assert bench.controls.unit.value == "passage"
    bench.controls.unit.buttons["document"].click()
    done()
    assert session.state.unit == bench.controls.unit.value == "document"
    assert not session.filter and not bench.filters.tone.isVisible()
    bench.corrections.edit.undo.trigger()
    done()
    assert (bench.controls.unit.value, session.settings.unit) == ("passage", "auto")


def test_a_copy_without_texts_is_saved_and_imported(window, bench, session, reviews, user, done, tmp_path):
    session.edit(lambda project, _: project.rename(0, "Our own name"))
    user.says(tmp_path / "codes.leiju")
    window.controller.save_copy.trigger()
    done()
    session.adopt(Project(reviews))
    user.says(tmp_path / "codes.leiju")
    bench.corrections.codebook.import_file.trigger()
    done()
    assert "Our own name" in [row.name for row in bench.topics.tree.rows]


def test_a_vetoed_quote_gives_way_to_another(bench, session, done):
    overview = bench.views.bring("overview").list
    topic, (quote, *_) = next(iter(overview.quotes.items()))
    overview.menu_wanted.emit(quote, QPoint())
    menu = QApplication.activePopupWidget()
    next(each for each in menu.actions() if each.text() == "Never quote this").trigger()
    menu.close()
    done()
    assert overview.quotes[topic] and quote.document not in [each.document for each in overview.quotes[topic]]


def test_a_codebook_is_taken_before_the_first_run_and_a_second_question_offered(
    window, bench, session, user, done, tmp_path
):
    texts, codebook, survey = session.collection.texts, tmp_path / "codes.csv", tmp_path / "survey.csv"
    codebook.write_text("name,description\nMorning meal,breakfast\nInternet,wifi\n")
    with survey.open("w", newline="", encoding="utf-8") as file:
        csv.writer(file).writerows(
            [("Your stay", "Anything else"), *zip(texts[:60], texts[60:120], strict=True)]
        )
    user.says(codebook, [survey])
    window.start.buttons[2].click()
    done()
    assert {"Morning meal", "Internet"} < set(session.state.names.values())
    user.says(1)
    next(each for each in bench.notices.findChildren(QPushButton) if "questions" in each.text()).click()
    done()
    assert len(session.collection.options.questions) == 2 and "Internet" in session.state.names.values()
    bench.filters.question.choose(1)
    done()
    passages = session.state.assignments.passage[session.scope.mentions]
    assert set(session.state.passages.question[passages]) == {1}
