"""What is coded, the number of topics, the method, and Run, Pause, Step and Stop."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QSignalBlocker
from PySide6.QtWidgets import QMenu, QSpinBox, QWidget

from leiju.base.language import tr
from leiju.methods.catalogue import METHODS
from leiju.methods.plugins import load_methods
from leiju.settings import UNIT
from leiju_app import questions
from leiju_app.session import Session
from leiju_app.views.dialogs.settings import SettingsDialog, method_chooser, offer_methods, with_method
from leiju_app.widgets.actions import action
from leiju_app.widgets.basics import tooltip
from leiju_app.widgets.icons import ThemedIcon
from leiju_app.widgets.segments import Segments
from leiju_app.workers import Worker

MOST_TOPICS = 9999


class RunMenu(QMenu):
    """Also makes the fields that stand beside its actions in the toolbar."""

    def __init__(self, session: Session, parent: QWidget) -> None:
        super().__init__(tr("&Run"), parent)
        self._session, self._loader = session, Worker(session.jobs, self)
        self._owner = parent
        self.k = QSpinBox(maximum=MOST_TOPICS)
        self.k.setSpecialValueText(tr("Auto"))
        self.k.setAccessibleName(tr("Number of topics"))
        self.k.setToolTip(tr("The number of topics. Step down to Auto, or type 0, to let Leiju choose."))
        self.k.setFixedWidth(80)
        self.unit = Segments(tr(UNIT.label), {"passage": tr("Each point"), "document": tr("Whole documents")})
        self.unit.buttons["passage"].setToolTip(
            tooltip(tr("For feedback: each point in an answer gets a topic and a tone."))
        )
        self.unit.buttons["document"].setToolTip(
            tooltip(tr("For articles and files: each document gets one topic."))
        )
        self.method = method_chooser()
        self.run = action(self, tr("Run"), session.run, "Ctrl+R")
        self.pause = action(self, tr("Pause"), self._pause, "F6")
        self._pause_icon = ThemedIcon(self.pause, "pause")
        self.step = action(self, tr("Step"), self._step, "F7", "step")
        self.stop = action(self, tr("Stop"), session.jobs.stop, "Esc", "stop")
        self.skip = action(self, tr("Skip the rest"), self._skip, icon_name="step")
        self.load = action(self, tr("Load a method file…"), self._load_methods)
        self.settings = action(self, tr("Settings…"), self._edit_settings, "Ctrl+,", "settings")
        ThemedIcon(self.run, "run", "on_accent")
        self.addActions([self.run, self.pause, self.step, self.stop, self.skip])
        self.addSeparator()
        self.addActions([self.settings, self.load])
        self.unit.clicked.connect(self._change_unit)
        session.result_changed.connect(self._show_settings)
        self.k.valueChanged.connect(self._choose)
        self.k.lineEdit().returnPressed.connect(self.run.trigger)
        self.method.currentIndexChanged.connect(self._choose)
        session.settings_changed.connect(self._show_settings)
        session.jobs.changed.connect(self._enable)
        session.source_changed.connect(self._enable)
        self._show_settings()
        self._enable()

    def show_methods(self, shown: bool) -> None:
        """Shows or hides the entries that belong to the Methods workspace."""
        for each in (self.step, self.load):
            each.setVisible(shown)

    def _change_unit(self, unit: str) -> None:
        self._session.change_settings(replace(self._session.settings, unit=unit))
        self._session.run()

    def _load_methods(self) -> None:
        owner = self._owner
        question = tr("“{name}” is a program, and loading it runs it. Load it only if you trust it.")
        for path in questions.ask_files(owner, tr("Load a method file"), tr("Python file (*.py)"))[:1]:
            if questions.ask_choice(owner, question.format(name=path.name), [tr("Load")]) == 0:
                self._loader.start(partial(lambda path, _: load_methods(path), path), self._take_methods)

    def _take_methods(self, names: list[str]) -> None:
        for name in [each for each in names if each in METHODS][:1]:
            self._session.change_settings(with_method(self._session.settings, name))
        self._show_settings()

    def _skip(self) -> None:
        if progress := self._session.jobs.progress:
            progress.skip()

    def _choose(self) -> None:
        settings = with_method(self._session.settings, self.method.value)
        self._session.change_settings(replace(settings, k=self.k.value() or None))

    def _show_settings(self) -> None:
        settings, state = self._session.settings, self._session.state
        self.unit.choose(state and state.unit)
        with QSignalBlocker(self.k), QSignalBlocker(self.method):
            if self.k.value() != (settings.k or 0):
                self.k.setValue(settings.k or 0)
            offer_methods(self.method)
            self.method.choose(settings.method)

    def _edit_settings(self) -> None:
        SettingsDialog(self._session, self._owner).open()

    def _pause(self) -> None:
        if progress := self._session.jobs.progress:
            (progress.resume if progress.paused else progress.pause)()
            self._session.jobs.changed.emit()

    def _step(self) -> None:
        """While nothing runs, it starts a run that waits at the search's first step."""
        if progress := self._session.runner.progress:
            progress.step()
            self._session.jobs.changed.emit()
        else:
            self._session.run(stepwise=True)

    def _enable(self) -> None:
        session, progress = self._session, self._session.jobs.progress
        can_run = session.collection is not None and not session.runner.busy
        report = session.jobs.shown[-1].report if session.jobs.shown else None
        self.skip.setVisible(bool(report and report.skippable))
        self.unit.setEnabled(can_run and bool(session.collection and session.collection.counts is None))
        self.run.setEnabled(can_run)
        self.step.setEnabled(can_run or session.runner.busy)
        self.pause.setEnabled(progress is not None)
        self.stop.setEnabled(progress is not None)
        is_paused = progress and progress.paused
        self.pause.setText(tr("Resume") if is_paused else tr("Pause"))
        self._pause_icon.change("run" if is_paused else "pause")
