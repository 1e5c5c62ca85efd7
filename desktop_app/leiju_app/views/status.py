"""The status bar: the stage under way with its time left, announcements, and skipped files."""

from typing import Any

from numba.core import event
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QProgressBar, QSizePolicy, QStatusBar

from leiju.base.language import tr
from leiju.base.progress import Report
from leiju_app.importing.skipped import SkippedDialog
from leiju_app.session import Session
from leiju_app.widgets.basics import button, label, pane, row

TICK = 150  # milliseconds; work that is over sooner never flickers into view
ANNOUNCED_FOR = 8000  # milliseconds
SECONDS_TO_ESTIMATE = 0.7


class _Compilations(event.Listener):
    """Numba sends this event only when it really compiles, not when it loads from its cache."""

    under_way = 0

    def on_start(self, _: Any) -> None:
        self.under_way += 1

    def on_end(self, _: Any) -> None:
        self.under_way -= 1


compilations = _Compilations()
event.register("numba:compile", compilations)


def describe(report: Report | None, paused: bool) -> str:
    if report is None or not report.title:
        return tr("Paused") if paused else tr("Working…")
    stage, left = tr(report.title), report.seconds_left
    if report.total and report.counted:
        stage = tr("{stage}, {done:,} of {total:,}").format(stage=stage, done=report.done, total=report.total)
    if paused:
        return tr("{stage} (paused)").format(stage=stage)
    if left is None or report.seconds < SECONDS_TO_ESTIMATE:
        return stage
    if left < 90:
        return tr("{stage}, about {seconds} s left").format(stage=stage, seconds=max(1, round(left)))
    return tr("{stage}, about {minutes} min left").format(stage=stage, minutes=round(left / 60))


class StatusBar(QStatusBar):
    def __init__(self, session: Session) -> None:
        super().__init__(sizeGripEnabled=False)
        self._session, self._announcement = session, ""
        self.text, self._saved = label(), label(kind="muted")
        self.text.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self._bar = QProgressBar(textVisible=False)
        self._bar.setVisible(False)
        self._bar.setAccessibleName(tr("Progress"))
        self._bar.setFixedWidth(160)
        self.skipped = button("", lambda: SkippedDialog(session, self.window()).open(), "link")
        parts = self._bar, self.text, self.skipped, self._saved
        content = pane(row(*parts, margin=(8, 0, 8, 0), spacing=12, grow=self.text))
        content.setMinimumHeight(26)
        self.addPermanentWidget(content, 1)
        self._tick = QTimer(self, interval=TICK)
        self._expiry = QTimer(self, singleShot=True, interval=ANNOUNCED_FOR)
        self._tick.timeout.connect(self._show_work)
        self._expiry.timeout.connect(lambda: self._announce(""))
        session.jobs.changed.connect(self._follow_jobs)
        session.announced.connect(self._announce)
        session.runner.cancelled.connect(self._stopped)
        for signal in (session.source_changed, session.edited):
            signal.connect(self._show_project)
        self._show_project()

    def _stopped(self) -> None:
        self._announce(tr("Stopped. The last result is kept.") if self._session.state else tr("Stopped."))

    def _announce(self, sentence: str) -> None:
        self._announcement = sentence
        if sentence:
            self._expiry.start()
        if not self._bar.isVisible():
            self.text.setText(sentence)

    def _follow_jobs(self) -> None:
        if not self._session.jobs.shown:
            self._tick.stop()
            self._bar.hide()
            self.text.setText(self._announcement)
        elif not self._tick.isActive():
            if self._session.runner.busy:
                self._announce("")
            self._tick.start()

    def _show_work(self) -> None:
        if not self._session.jobs.shown:
            return
        worker = self._session.jobs.shown[-1]
        report, paused = worker.report, bool(worker.progress and worker.progress.paused)
        compiling = tr("Compiling for this computer. This happens only once, and takes some seconds.")
        self.text.setText(compiling if compilations.under_way else describe(report, paused))
        counted = report and report.total and not compilations.under_way
        self._bar.setMaximum(1000 if counted or paused else 0)
        self._bar.setValue(min(1000, 1000 * report.done // report.total) if report and counted else 0)
        self._bar.show()

    def _show_project(self) -> None:
        collection, project = self._session.collection, self._session.project
        n_skipped = len(collection.skipped) if collection else 0
        self.skipped.setText(tr("Files skipped: {count:,}").format(count=n_skipped))
        self.skipped.setVisible(n_skipped > 0)
        saved = project and project.path and project.saved
        self._saved.setText(
            tr("All changes saved") if saved else tr("Not saved as a project") if project else ""
        )
