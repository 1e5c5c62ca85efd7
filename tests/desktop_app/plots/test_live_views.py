import numpy as np
import pytest
from PySide6.QtCore import QPointF, Qt
from sklearn.datasets import load_iris

from leiju.methods.catalogue import METHODS
from leiju.reading.read import read
from leiju.settings import Settings
from leiju_app.plots.kohonen import KohonenView
from leiju_app.plots.search import SearchView


@pytest.fixture
def run(session, settle):
    def run(method, **changes):
        session.change_settings(Settings(k=3, method=method, changes=changes))
        session.run()
        settle(session)

    return run


def test_the_curves_end_at_the_result_and_mark_the_hand_over(shown, session, run):
    view = shown(SearchView, session)
    run("pso-kmeans", population=6, iterations=30, tolerance=0)
    view.grab()
    curves = dict(view.curves.curves)
    assert curves["best"][1:, 1].tolist() == session.state.result.history
    assert (curves["own"][:, 1] >= curves["best"][:21, 1] - 1e-9).all()
    own = [curve[:, 1] for kind, curve in view.curves.curves if kind == "own"]
    assert curves["mean"][:, 1] == pytest.approx(np.mean(own, axis=0))
    view.card.show_best(0.859632, 5050)
    assert view.fontMetrics().horizontalAdvance(view.card.status.text()) < view.card.status.width()
    assert "polish moved" in view.card.form.text()
    assert [(point.iteration, point.phase) for point in view.curves.hand_overs] == [(21, "K-means")]
    method = METHODS["pso-kmeans"]
    assert [line.text() for line in view.card.words.lines] == [method.summary, method.rule, method.paper]
    assert "30" in view.card.parameters.text() and "cos(x," in view.card.parameters.text()


def test_wolves_are_marked_and_only_comparable_runs_are_kept(shown, session, run):
    view = shown(SearchView, session)
    run("kmeans")
    run("gwo-kmeans", population=8, iterations=3)
    view.grab()
    kinds = sorted(kind for kind, _ in view.curves.curves)
    assert kinds == ["alpha", "best", "beta", "delta", "earlier", "earlier", "mean", *["own"] * 5]
    run("gwo-kmeans", population=8, iterations=3, fitness="addc")
    assert "earlier" not in dict(view.curves.curves)


def test_a_table_of_numbers_can_be_watched(shown, empty_session, settle, tmp_path):
    rows = (",".join(map(str, row)) for row in load_iris().data)
    (tmp_path / "iris.csv").write_text("\n".join(["sepal,sepal width,petal,petal width", *rows]))
    empty_session.change_settings(Settings(k=3, method="sofm"))
    empty_session.open([tmp_path / "iris.csv"])
    settle(empty_session)
    assert len(set(shown(SearchView, empty_session).topics.labels)) == 3
    view = shown(KohonenView, empty_session)
    view.colouring.choose("term")
    view.term.setText("petal")
    assert 6 < view.grid.scale_ends[1] <= 6.9


def test_a_hidden_view_draws_only_when_shown(qtbot, session, run):
    qtbot.addWidget(view := SearchView(session))
    run("kmeans")
    assert not view.curves.curves
    view.show()
    assert view.curves.curves and not view.diversity.isVisible()


def test_a_swarm_that_nobody_watched_can_be_seen_afterwards(shown, session, run):
    run("pso", population=6, iterations=3)
    assert len(shown(SearchView, session).swarm.frames[-1].points) == 6


@pytest.fixture
def first_run(empty_session, answers):
    """Starts a run that waits at its first step, with no earlier result to lend it features."""

    def start(method, **changes):
        empty_session.adopt(None, read([answers]))
        empty_session.change_settings(Settings(k=3, method=method, changes=changes))
        empty_session.run(stepwise=True)

    return start


def test_a_paused_swarm_shows_its_curve_and_best_grouping(qtbot, shown, empty_session, first_run, settle):
    view = shown(SearchView, empty_session)
    first_run("pso", iterations=200, tolerance=0, patience=200)
    qtbot.waitUntil(lambda: len(view.topics.names) == 3, timeout=60_000)
    for _ in range(10):
        empty_session.runner.progress.step()
    qtbot.waitUntil(lambda: dict(view.curves.curves)["best"][-1, 0] == 10)
    qtbot.waitUntil(lambda: np.bincount(view.topics.labels).tolist() == [20] * 3)
    empty_session.runner.progress.resume()
    settle(empty_session)
    assert len(set(view.topics.names.values())) == 3


def test_a_replay_starts_at_the_raw_population_and_runs_to_the_end(qtbot, shown, session, run):
    run("pso", population=6, iterations=2, start="documents")
    view = shown(SearchView, session)
    view.replay.play.click()
    raw = session.live.trace.points[0]
    assert (raw.local_steps, view.replay.caption.text()) == (0, "Iteration 0 of 2")
    assert [curve[-1, 1] for kind, curve in view.curves.curves if kind == "own"] == raw.fitness.tolist()
    assert view.diversity.curve[0, 1] > 0
    qtbot.waitUntil(lambda: view.replay.play.text() == "Replay")
    assert len(view.diversity.curve) == 3


def test_units_have_keywords_before_training_ends(qtbot, shown, empty_session, first_run):
    view = shown(KohonenView, empty_session)
    first_run("sofm", grid="3x4")
    qtbot.waitUntil(lambda: any("\n" in words for words in view.grid.words), timeout=60_000)
    assert empty_session.state is None


def test_a_unit_has_a_keyword_and_lists_its_documents(qtbot, shown, session, run):
    view = shown(KohonenView, session)
    assert view.sentence
    run("sofm", grid="3x4", iterations=6)
    view.grab()
    winners = session.live.trace.views[-1][1].winners
    unit = int(np.bincount(winners).argmax())
    across, down = session.live.trace.views[-1][1].grid.places[unit].tolist()
    spot = view.grid.mapFromScene(view.grid.box.mapViewToScene(QPointF(across, -down)))
    qtbot.mouseClick(view.grid.viewport(), Qt.MouseButton.LeftButton, pos=spot)
    documents = session.selection.subset.documents
    assert (
        documents.tolist()
        == np.flatnonzero(session.state.result.features.per_passage(winners) == unit).tolist()
    )
    keyword, count = view.grid.words[unit].split("\n")
    assert int(count) == len(documents)
    assert keyword and any(keyword in session.collection.texts[each] for each in documents)


def test_arrow_keys_and_enter_choose_a_unit(qtbot, shown, session, run):
    run("sofm", grid="3x4", iterations=2)
    view = shown(KohonenView, session)
    for key in (Qt.Key.Key_Down, Qt.Key.Key_Right, Qt.Key.Key_Return):
        qtbot.keyClick(view.grid, key)
    assert session.selection.subset.name.startswith("Unit 6")


def test_the_u_matrix_and_a_component_plane_have_scales(shown, session, run):
    run("sofm", grid="3x4", iterations=6)
    view, units = shown(KohonenView, session), session.live.trace.views[-1][1]
    view.colouring.choose("u-matrix")
    view.grab()
    assert view.grid.scale_ends == (units.u_matrix.min(), units.u_matrix.max())
    view.colouring.choose("term")
    features = session.state.features
    view.term.setText("Refund")
    weights = features.sparse.toarray()[:, features.vocabulary.words.index("refund")]
    assert view.grid.scale_ends[1] == pytest.approx(
        max(weights[units.winners == unit].mean() for unit in set(units.winners))
    )
    view.term.setText("zzz")
    assert view.grid.scale_ends == (0, 0)


def test_the_slider_replays_training(shown, session, run, settle):
    run("sofm", grid="3x4", iterations=6)
    view = shown(KohonenView, session)
    trained = view.grid.words
    assert view.replay.caption.text() == "Epoch 6 of 6"
    view.replay.slider.setValue(0)
    settle(session)
    assert view.replay.caption.text() == "Epoch 0 of 6"
    assert view.grid.words != trained
