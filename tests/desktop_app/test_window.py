import subprocess
import sys
import threading
import time

import pytest
from numba.core import event
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSpinBox,
    QComboBox,
    QDialogButtonBox,
    QHeaderView,
    QLineEdit,
    QMessageBox,
    QSlider,
    QWidget,
)

from leiju.base.progress import Report
from leiju.methods.catalogue import METHODS
from leiju.settings import Settings
from leiju_app.appearance import apply_language, apply_theme
from leiju_app.preferences import remember
from leiju_app.theme import theme
from leiju_app.views.dialogs.about import AboutDialog
from leiju_app.views.dialogs.manual import ManualDialog
from leiju_app.views.dialogs.settings import SettingsDialog
from leiju_app.views.status import describe
from leiju_app.views.workbench import VIEWS


def test_the_first_page_needs_none_of_the_slow_libraries():
    code = "import sys, leiju_app.main, leiju_app.window; print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert "PySide6" in loaded.split()
    assert not {"numpy", "numba", "scipy", "pyqtgraph"} & set(loaded.split())


def test_the_sample_is_one_click_away(open_window, settle):
    window = open_window()
    window.start.samples[-1].click()
    settle(window.controller.session)
    bench = window.controller.workbench
    assert bench.isVisible() and bench.views.current == "overview"
    assert (
        bench.topics.tree.rows[0].counted.documents
        == sum(entry.counted.documents for entry in bench.topics.tree.rows[1:])
        == 120
    )


def test_a_dropped_file_is_opened_and_never_moved(open_window, answers, qtbot):
    window, data = open_window(), QMimeData()
    data.setUrls([QUrl.fromLocalFile(answers)])
    actions = Qt.DropAction.MoveAction | Qt.DropAction.CopyAction
    drop = QDropEvent(QPointF(), actions, data, Qt.MouseButton.LeftButton, Qt.KeyboardModifier.ShiftModifier)
    window.dropEvent(drop)
    qtbot.waitUntil(lambda: window.controller.session.state is not None, timeout=60_000)
    assert drop.dropAction() == Qt.DropAction.CopyAction
    assert window.windowTitle().startswith("answers")


@pytest.mark.parametrize("texts", [[], ["the of", "and the"]])
def test_unusable_input_gets_one_plain_sentence(open_window, settle, tmp_path, texts):
    for number, text in enumerate(texts):
        (tmp_path / f"{number}.txt").write_text(text)
    window = open_window()
    window.open([tmp_path])
    settle(window.controller.session)
    box = window.findChild(QMessageBox)
    assert box.text() == str(window.errors.pop()) and not box.detailedText()


def test_an_unexpected_error_is_shown_once_logged_and_loses_nothing(window, settle, throwaway_home):
    session, before = window.controller.session, window.controller.session.state
    for _ in range(2):
        session.edit(lambda *_: 1 / 0)
        settle(session)
    window.errors.clear()
    (box,) = window.findChildren(QMessageBox)
    assert "ZeroDivisionError" in box.detailedText()
    assert "ZeroDivisionError" in (throwaway_home / "errors.log").read_text()
    assert session.state is before


def test_step_pause_and_resume_a_search(window, qtbot, settle):
    session, controls = window.controller.session, window.controller.workbench.controls
    controls.method.choose("pso")
    controls.step.trigger()
    assert window.controller.workbench.views.current == "search"
    for n_steps in (1, 2):
        qtbot.waitUntil(lambda n_steps=n_steps: len(session.live.trace.points) == n_steps, timeout=60_000)
        qtbot.waitUntil(lambda: "paused" in window.controller.status.text.text())
        assert len(session.live.trace.points) == n_steps and controls.pause.text() == "Resume"
        assert not window.controller.workbench.corrections.edit.release.isEnabled()
        controls.step.trigger()
    controls.pause.trigger()
    settle(session)
    assert session.state.result.settings.method == "pso"


def test_a_new_run_takes_back_the_word_that_the_last_was_stopped(window, bench, done):
    bench.controls.step.trigger()
    bench.controls.stop.trigger()
    assert window.controller.status.text.text().startswith("Stopped")
    bench.controls.run.trigger()
    done()
    assert window.controller.status.text.text() == ""


def test_closing_during_a_run_is_clean(window, throwaway_home):
    window.controller.workbench.controls.step.trigger()
    window.close()
    assert not window.isVisible() and window.finish(10)
    assert not list(throwaway_home.glob("drafts/*"))


def test_settings_follow_the_method_and_the_preset(window, settle):
    session = window.controller.session
    window.controller.workbench.controls.settings.trigger()
    dialog = window.findChild(SettingsDialog)
    for name, method in METHODS.items():
        dialog.method.choose(name)
        assert {parameter.name for parameter in method.parameters} < set(dialog.search.editors)
    dialog.method.choose("pso")
    dialog.preset.choose("default")
    dialog.search.editors["population"].setValue(7)
    dialog.run.click()
    settle(session)
    assert session.state.result.settings.changes["population"] == 7
    assert len(session.live.trace.step.fitness) == 7


def test_the_status_bar_says_when_a_kernel_is_being_compiled(window, qtbot, done):
    told = threading.Event()

    def compile_slowly(*_):
        with event.trigger_event("numba:compile"):
            told.wait(10)

    window.controller.session.edit(compile_slowly)
    qtbot.waitUntil(lambda: "only once" in window.controller.status.text.text())
    told.set()
    done()
    assert window.controller.status.text.text() == ""


def test_time_left_is_told_in_round_figures():
    assert describe(Report("Searching", 40, 100, 2.0), False) == "Searching, 40 of 100, about 3 s left"
    assert describe(Report("Reading", 10, 5000, 1.0), False) == "Reading, 10 of 5,000, about 8 min left"


def test_every_view_opens_has_accessible_names_and_fits_a_small_screen(window, settle):
    bench = window.controller.workbench
    for tabs in (bench.left, bench.views):
        for name in tabs.pages:
            tabs.bring(name)
            settle(window.controller.session)
            least = window.minimumSizeHint()
            assert least.width() <= 1366 and least.height() <= 700, name
    inputs = QLineEdit | QComboBox | QAbstractSpinBox | QAbstractItemView | QSlider
    nameless = [
        widget
        for widget in bench.findChildren(QWidget)
        if not widget.accessibleName()
        and (isinstance(widget, inputs) and not isinstance(widget, QHeaderView))
        and not isinstance(widget.parent(), inputs)
        and not isinstance(widget.window().parent(), QComboBox)
    ]
    assert not nameless


def test_theme_and_language_switch_without_losing_the_work(window, qtbot, settle, request):
    def restore():
        remember("theme", "light"), remember("language", "en")
        apply_theme(), apply_language()

    request.addfinalizer(restore)
    session, old_bench = window.controller.session, window.controller.workbench
    old_bench.views.bring("overview")
    session.selection.select_topics([1])
    window.menus.themes.actions()[-1].trigger()
    assert theme.colours.name == "dark" and window.palette().window().color().lightness() < 64
    window.menus.languages.actions()[-1].trigger()
    qtbot.waitUntil(lambda: window.controller.workbench is not old_bench)
    settle(session)
    assert (
        window.controller.workbench.isVisible()
        and window.controller.workbench.topics.tree.selected_ids() == [1]
    )
    assert (
        "取消" in QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel).findChild(QAbstractButton).text()
    )
    session.selection.select_topics([0])
    window.controller.workbench.controls.run.trigger()
    settle(session)
    assert len(window.controller.workbench.topics.tree.rows) == 5


def test_the_layout_is_remembered(open_window):
    first = open_window()
    first.resize(first.width(), 640)
    first.close()
    assert type(first)().height() == 640


def test_about_cites_every_paper(window):
    window.controller.about.trigger()
    cited = window.findChild(AboutDialog).papers.toPlainText()
    assert all(method.paper in cited for method in METHODS.values())


def test_the_guide_opens_offline_and_its_links_lead_on(open_window):
    window = open_window()
    window.controller.manual.trigger()
    browser = window.findChild(ManualDialog).browser
    assert "Using the window" in browser.toPlainText()
    browser.setSource(QUrl("inputs.md"))
    assert "Skipped files" in browser.toPlainText()


def test_the_workspace_is_remembered_and_a_paper_s_method_opens_methods(window, bench, open_window, qtbot):
    assert bench.workspace == "topics" and not bench.controls.method.isVisible()
    window.controller.session.change_settings(Settings(method="pso"))
    assert (bench.workspace, bench.views.current) == ("methods", "search")
    qtbot.waitUntil(bench.controls.method.isVisible)
    assert open_window().controller.workbench.workspace == "methods"
    bench.toolbar.workspace.buttons["topics"].click()
    assert bench.views.current == "documents"


def test_the_topics_workspace_has_no_optimiser_s_word(window, bench, done):
    words = set()
    for name in VIEWS["topics"]:
        bench.views.bring(name)
        done()
        shown = [each for each in bench.findChildren(QWidget) if each.isVisible()]
        texts = [
            each.property("text") or each.property("plainText") or each.property("currentText")
            for each in shown
        ]
        texts += [
            bench.views.tabText(at) for at in range(bench.views.count()) if bench.views.isTabVisible(at)
        ]
        words |= set(" ".join(filter(None, texts)).lower().split())
    assert "overview" in words and not words & {
        "memetic",
        "kohonen",
        "step",
        "fitness",
        "seed",
        "method",
        "preset",
    }


def test_a_stage_that_can_be_skipped_offers_that(window, bench, qtbot, done):
    def recognise(progress):
        progress.begin("Recognising", 10, skippable=True)
        while not progress.skipped:
            progress.check()
            time.sleep(0.01)

    assert not bench.controls.skip.isVisible()
    window.controller.session.runner.start(recognise)
    qtbot.waitUntil(bench.controls.skip.isVisible)
    bench.controls.skip.trigger()
    done()
    assert not bench.controls.skip.isVisible()


@pytest.mark.parametrize("trusted", [0, None])
def test_a_method_file_is_run_only_with_consent(window, bench, user, done, tmp_path, trusted):
    file, trace = tmp_path / "mine.py", tmp_path / "ran"
    file.write_text(f"open({str(trace)!r}, 'w').close()")
    user.says([file], trusted)
    bench.enter("methods")
    bench.controls.load.trigger()
    done()
    assert trace.exists() == (trusted == 0)
    assert [error.code for error in window.errors] == ["bad-plugin"] * trace.exists()
    window.errors.clear()
