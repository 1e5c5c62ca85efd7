import threading
from dataclasses import replace
from itertools import islice, product
from types import SimpleNamespace

import numpy as np
import pytest

from leiju import pipeline
from leiju.base.messages import LeijuError
from leiju.base.progress import STAGES, Progress
from leiju.methods.method import Step
from leiju.project.project import Project
from leiju.reading.read import read
from leiju.settings import Settings


def test_opening_reads_and_runs_at_once(session):
    assert len(session.collection) == 61
    assert [topic.size for topic in session.state.grouping.topics] == [20, 20, 20]
    assert [point.best for point in session.live.trace.points][-1] == session.state.result.history[-1]


def test_input_that_cannot_be_read_leaves_the_project_open(session, settle, tmp_path):
    before = session.state
    session.open([tmp_path / "missing"])
    settle(session)
    assert isinstance(session.errors.pop(), LeijuError)
    assert session.state is before


def test_edits_are_made_in_order_and_a_failure_drops_those_behind_it(session, settle):
    for topic, name in [(0, "First"), (0, "Second"), (1, "Second"), (2, "Never")]:
        session.edit(lambda project, _, topic=topic, name=name: project.rename(topic, name))
    settle(session)
    assert session.errors.pop().code == "bad-name"
    assert session.state.names[0] == "Second" and "Never" not in session.state.names.values()


def test_a_run_waits_for_the_edits_asked_for_before_it(session, settle):
    named = session.state.labels == 2
    for topic, name in enumerate("ABC"):
        session.edit(lambda project, _, topic=topic, name=name: project.rename(topic, name))
    session.run()
    settle(session)
    assert session.project.undo_title == "Run"
    assert {session.state.names[topic] for topic in session.state.labels[named]} == {"C"}


def test_a_correction_keeps_the_selection_and_a_run_clears_it(session, settle):
    session.selection.select_topics([0, 1])
    session.edit(lambda project, _: project.merge([0, 1]))
    settle(session)
    assert len(session.selection.topics) == 1 and len(session.listed()) == 40
    session.run()
    settle(session)
    assert session.selection.topics == ()


@pytest.mark.parametrize("stage", STAGES)
def test_stop_in_any_stage_keeps_the_last_result(session, tmp_path, settle, qtbot, monkeypatch, stage):
    many = tmp_path / "many.csv"
    words = map("".join, islice(product("bcdfghjklmnpqrstvwxz", repeat=4), 500))
    many.write_text("\n".join(["answer", *(f"delivery was late {word}" for word in words)]))
    if stage != "read":
        session.adopt(
            Project(pipeline.run(read([many]), Settings(3, unit="document", changes={"encoder": "off"})))
        )
    reached, stopped, begin = threading.Event(), threading.Event(), Progress.begin

    def hold(progress, title, *more, **options):
        begin(progress, title, *more, **options)
        if title == STAGES[stage]:
            reached.set()
            stopped.wait(30)

    before = session.state
    monkeypatch.setattr(Progress, "begin", hold)
    session.change_settings(replace(session.settings, k=2, stop_words=("parcel",)))
    session.open([many]) if stage == "read" else session.run()
    qtbot.waitUntil(reached.is_set, timeout=30_000)
    qtbot.waitUntil(lambda: getattr(session.runner.report, "title", "") == STAGES[stage])
    session.jobs.stop()
    assert session.editable and not session.live.running
    stopped.set()
    settle(session)
    assert session.state is before


@pytest.mark.parametrize(("cost", "searching", "n_views"), [(0.001, 0, 10), (1, 0, 1), (1, 30, 10)])
def test_a_swarm_is_projected_as_often_as_the_search_can_afford(
    empty_session, monkeypatch, cost, searching, n_views
):
    own, on_other_threads = [100.0], []
    clocks = SimpleNamespace(thread_time=lambda: sum(own), perf_counter=lambda: sum(own + on_other_threads))
    monkeypatch.setattr("leiju_app.live.time", clocks)
    record = empty_session.live.begin(empty_session.settings)
    for iteration in range(10):
        on_other_threads.append(searching)
        record(
            Step(iteration, np.ones(2), 1.0, np.zeros(2, np.int32), 2, view=lambda: own.append(cost)), False
        )
    assert len(empty_session.live.trace.views) == n_views


def test_many_steps_make_few_frames(empty_session):
    live, frames = empty_session.live, []
    live.advanced.connect(lambda: frames.append(len(live.trace.points)))
    record = live.begin(empty_session.settings)
    for iteration in range(500):
        record(Step(iteration, np.ones(2), 1.0, np.zeros(2, np.int32), 2), False)
    live.end()
    assert frames == [500]
