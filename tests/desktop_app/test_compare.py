from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QImage

from leiju.charts.plots import Axis, Chart, Series
from leiju.experiments import folder
from leiju.experiments.papers import SET_UPS
from leiju.experiments.plan import Plan, with_restarts
from leiju.project.project import Project
from leiju.reading.options import ReadOptions
from leiju.settings import Settings
from leiju_app import questions
from leiju_app.compare.displays import ChartOptionsDialog, ChartView
from leiju_app.compare.planning import PlanDialog
from leiju_app.compare.view import CompareView
from leiju_resources import SAMPLE

SMALL = Plan({"kmeans": {}, "pso": {"population": 4}}, {"iterations": 3}, "paper", runs=4)


def cells(table):
    return {each.title: [each.value(item) for item in table.rows.items] for each in table.rows.columns}


@pytest.fixture
def view(empty_session, answers, settle, qtbot):
    made = CompareView(empty_session)
    qtbot.addWidget(made)
    made.show()
    empty_session.change_settings(Settings(k=3))
    empty_session.open([answers], ReadOptions(class_column="subject"))
    settle(empty_session)
    return made


def test_the_current_scores_follow_a_correction(view, empty_session, settle):
    assert cells(view.current.confusion)["Recall"] == [1, 1, 1]
    assert view.current.scores.minimumWidth() > view.current.scores.horizontalHeader().length()
    labels = empty_session.state.labels
    empty_session.edit(lambda project, _: project.move(np.array([0]), int(labels[1])))
    settle(empty_session)
    scores = dict(zip(*list(cells(view.current.scores).values())[:2], strict=True))
    assert scores["Accuracy"] == pytest.approx(np.mean(empty_session.state.labels[:60] == labels[:60]))
    assert scores["Accuracy"] < 1


def test_without_classes_the_view_says_how_to_get_them(session, settle, qtbot):
    view = CompareView(session)
    qtbot.addWidget(view)
    view.show()
    settle(session)
    assert "Cohesion" in cells(view.current.scores)["Score"]
    assert "class column" in view.current.no_classes.sentence
    assert view.proposal().changes["k"] == 3


def test_an_experiment_is_shown_exported_and_kept_in_the_project(
    view, empty_session, settle, qtbot, tmp_path, monkeypatch
):
    view.start(replace(SMALL, sweeps={"k": (2, 3)}))
    qtbot.waitUntil(lambda: cells(view.results.table).get("Runs") == [4] * 4, timeout=120_000)
    assert "NMI" in view.results.verdict.text()
    for choice in (view.results.case, view.results.figure, view.results.table_name):
        for place in range(choice.count()):
            choice.setCurrentIndex(place)
            choice.activated.emit(place)
            settle(empty_session)
            assert view.results.chart.chart.series
            assert len(view.results.table.rows.items)
    assert "k = 3" in view.results.chart.chart.title
    view.results.chart.save(tmp_path / "figure.pdf")
    assert (tmp_path / "figure.pdf").read_bytes().startswith(b"%PDF")

    monkeypatch.setattr(questions, "ask_folder", lambda *_: [tmp_path])
    (tmp_path / "Comparison").mkdir()
    view.export.click()
    settle(empty_session)
    assert folder.load(tmp_path / "Comparison (2)").in_order == view.chosen.in_order

    before = view.chosen.in_order
    empty_session.project.save_copy(tmp_path / "kept.leiju")
    empty_session.adopt(Project.open(tmp_path / "kept.leiju"))
    settle(empty_session)
    assert view.experiments["k: kmeans, pso"].in_order == before


def test_a_sweep_of_the_last_comparison_opens_on_its_figure(view, empty_session, settle, qtbot):
    budgeted = replace(SMALL, changes={"evaluations": 20}, runs=1)
    view.start(with_restarts(budgeted))
    qtbot.waitUntil(lambda: view.results.figure.value == "Box plot", timeout=60_000)
    settle(empty_session)
    assert view.proposal() == budgeted
    view.start(replace(budgeted, sweeps={"k": (2, 3)}))
    qtbot.waitUntil(lambda: view.results.figure.value == "Score against k", timeout=60_000)
    settle(empty_session)


def test_a_box_plot_shows_a_dot_for_every_run(qtbot):
    qtbot.addWidget(view := ChartView())
    pictures = []
    for inner in ([2, 5, 5, 5, 5, 5], [3, 5, 5, 5, 5, 5]):  # the same box and whiskers
        view.show_chart(Chart("", Axis(), Axis(), [Series("a", 0, [0, *inner, 9, 9])]))
        pictures.append(view.grab().toImage())
    assert pictures[0] != pictures[1]


def test_stop_keeps_finished_runs_and_resume_does_the_rest(view, empty_session, settle, qtbot):
    def hold(_, __, so_far):
        if so_far.runs:
            empty_session.jobs.shown[0].progress.pause()

    view._advanced.connect(hold, Qt.ConnectionType.DirectConnection)
    view.start(SMALL)
    qtbot.waitUntil(lambda: bool(view.chosen and view.chosen.runs), timeout=120_000)
    view.stop.click()
    settle(empty_session)
    view._advanced.disconnect(hold)
    assert len(empty_session.project.experiments["kmeans, pso"]["runs"]) == len(view.chosen.runs) == 1
    view.resume.click()
    settle(empty_session)
    assert len(view.chosen.runs) == 8
    assert view.resume.isHidden()


def test_repeat_delete_and_open(view, empty_session, settle, qtbot, tmp_path, monkeypatch):
    view.start(SMALL)
    settle(empty_session)
    with qtbot.waitSignal(empty_session.announced, timeout=60_000) as announced:
        view.repeat.trigger()
    assert "8 of 8" in announced.args[0]
    qtbot.waitUntil(lambda: "8 of 8" in view.results.verdict.text())
    assert view.choice.currentText() == "2. kmeans, pso (2)"
    folder.keep(view.chosen, tmp_path)
    monkeypatch.setattr(questions, "ask_choice", lambda *_: 0)
    view.delete.trigger()
    settle(empty_session)
    assert list(view.experiments) == list(empty_session.project.experiments) == ["kmeans, pso"]
    monkeypatch.setattr(questions, "ask_files", lambda *_: [tmp_path / folder.RECORD])
    view.load.trigger()
    settle(empty_session)
    assert len(view.chosen.runs) == 8
    assert len(empty_session.project.experiments) == 2


def test_a_further_data_set_is_ranked_and_exported(view, empty_session, settle, qtbot, tmp_path, monkeypatch):
    view.data_sets.add([SAMPLE])
    settle(empty_session)
    view.start(replace(SMALL, runs=1))
    qtbot.waitUntil(lambda: "Friedman" in view.results.notes.text(), timeout=120_000)
    settle(empty_session)
    monkeypatch.setattr(questions, "ask_folder", lambda *_: [tmp_path])
    view.export_data.trigger()
    settle(empty_session)
    assert len(list(tmp_path.glob("Comparison/data-*/labels.csv"))) == 2


def test_a_saved_figure_has_the_chosen_size(qtbot, tmp_path, monkeypatch):
    def fill(dialog):
        for size in ("large", "400x300"):
            dialog.fields["size"].setText(size)
            dialog.accept()
        assert "large" in dialog.problem.text()
        return dialog.result()

    qtbot.addWidget(view := ChartView())
    view.show_chart(Chart("", Axis(), Axis(), [Series("a", 0, [1, 2])]))
    monkeypatch.setattr(ChartOptionsDialog, "exec", fill)
    view.ask_options()
    view.save(tmp_path / "figure.png")
    assert QImage(tmp_path / "figure.png").size().toTuple() == (1200, 900)


def test_the_dialog_builds_a_plan(qtbot):
    dialog = PlanDialog(Plan({"kmeans": {}, "memetic": {}}, {"k": 4}), None)
    qtbot.addWidget(dialog)
    dialog.form.editors["population"].setValue(20)
    dialog.whole.editors["runs"].setValue(30)
    dialog.add("pso")
    dialog.add("pso")
    dialog.form.editors["population"].setValue(8)
    dialog.entries.setCurrentRow(2)
    dialog.remove.click()
    dialog.sweeps[0].setting.choose("k")
    dialog.sweeps[0].values.setText("2，x")
    dialog.accept()
    assert (dialog.result(), "whole number" in dialog.problem.text()) == (0, True)
    dialog.sweeps[0].values.setText("2，5")
    dialog.accept()
    entries = {"kmeans": {}, "pso": {}, "pso:2": {"population": 8}}
    assert dialog.plan == Plan(entries, {"k": 4, "population": 20}, runs=30, sweeps={"k": (2, 5)})


def test_the_dialog_offers_each_paper_whatever_was_set_before(qtbot):
    dialog = PlanDialog(Plan({"pso": {}}, {"k": 4, "population": 7, "smoothing": 1}), None)
    qtbot.addWidget(dialog)
    for place in range(1, dialog.set_up.count()):
        dialog.set_up.setCurrentIndex(place)
        dialog.set_up.activated.emit(place)
        dialog.accept()
        published = SET_UPS[dialog.set_up.value].plan
        assert dialog.plan == replace(published, changes=published.changes | {"k": 4})
