"""Previews, carries out, resumes and undoes a sort into folders."""

import threading
from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, QTimer, QUrl
from PySide6.QtGui import QDesktopServices, QShowEvent
from PySide6.QtWidgets import QComboBox, QDialog, QHeaderView, QLineEdit, QProgressBar, QWidget

from desktop_app import questions
from desktop_app.session import Session
from desktop_app.theme import theme
from desktop_app.widgets.basics import STRETCH, button, column, label, row
from desktop_app.widgets.empty import EmptyState
from desktop_app.widgets.table import Column, Table
from desktop_app.workers import Worker
from engine.base.language import tr
from engine.base.messages import LeijuError
from engine.base.progress import Progress
from engine.export import sorting
from engine.export.journal import Journal
from engine.export.sort_plan import Plan, plan
from engine.export.sorting import Outcome
from engine.project.project import Project

TYPING_PAUSE = 300  # milliseconds


class SortDialog(QDialog):
    """It does not block the window, so that the preview follows corrections as they are made."""

    def __init__(self, session: Session, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._session = session
        self._planner = Worker(session.jobs, self, quiet=True)
        self._sorter = Worker(session.jobs, self, writes=True)
        self._on_disk = threading.Lock()  # a stopped sort may still be at its last file
        self._plan: Plan | None = None
        self._last: Journal | None = None
        self._pause = QTimer(self, singleShot=True, interval=TYPING_PAUSE)
        self._build()
        self._pause.timeout.connect(self._preview)
        self.destination.textChanged.connect(self._outdate)
        for changed in (
            self.levels.currentIndexChanged,
            self.mode.currentIndexChanged,
            session.topics_changed,
        ):
            changed.connect(self._preview)
        self._sorter.changed.connect(self._show_state)
        self._sorter.cancelled.connect(self._preview)

    def _build(self) -> None:
        self.setWindowTitle(tr("Sort into folders"))
        self.resize(1000, 600)
        self.destination = QLineEdit(placeholderText=tr("Destination folder"))
        self.levels, self.mode, self._bar = QComboBox(), QComboBox(), QProgressBar(textVisible=False)
        self.destination.setAccessibleName(tr("Destination folder"))
        self.levels.setAccessibleName(tr("Levels of folders"))
        self.levels.addItems([tr("A folder for each topic"), tr("Two levels: related topics together")])
        self.mode.setAccessibleName(tr("Copy or move"))
        self.mode.addItems([tr("Copy the files"), tr("Move the files")])
        self._bar.setAccessibleName(tr("Progress"))
        self.table = Table(tr("Where each file goes"))
        self.table.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self._empty = EmptyState(self.table)
        self.summary, self.status = label(kind="muted", wrap=True), label(wrap=True)
        self.apply = button("", self._apply, "primary")
        self.resume = button(tr("&Resume"), partial(self._revisit, sorting.resume))
        self.undo = button(tr("&Undo last sort"), partial(self._revisit, sorting.undo))
        self.stop = button(tr("&Stop"), self._sorter.cancel)
        self._open = button(tr("&Open folder"), self._open_folder)
        self._choices = QWidget()
        where = row(self.destination, button(tr("C&hoose…"), self._choose))
        self._choices.setLayout(column(where, row(self.levels, self.mode, STRETCH)))
        buttons = row(
            self.undo,
            self.resume,
            self._open,
            STRETCH,
            self.stop,
            button(tr("Close"), self.close),
            self.apply,
        )
        layout = column(
            self._choices, self._empty, self.summary, self.status, self._bar, buttons, margin=14, spacing=10
        )
        layout.setStretchFactor(self._empty, 1)
        self.setLayout(layout)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        if not event.spontaneous():
            self.status.clear()
            self._preview()

    def _choose(self) -> None:
        for folder in questions.ask_folder(self, tr("Destination folder")):
            self.destination.setText(str(folder))
            self._preview()

    def _outdate(self) -> None:
        self._planner.cancel()
        self._plan = None
        self._show_state()
        self._pause.start()

    def _preview(self) -> None:
        self._outdate()
        self._pause.stop()
        project, folder = self._session.project, Path(self.destination.text().strip().strip('"'))
        move, levels = self.mode.currentIndex() == 1, self.levels.currentIndex() + 1
        if project is None:
            self.close()
        elif self.isVisible() and not self._sorter.busy:

            def look(progress: Progress) -> tuple[Journal | None, Plan | None]:
                with self._on_disk:
                    if not folder.is_absolute():
                        return sorting.last_sort(project), None
                    return sorting.last_sort(project, folder), plan(project, folder, move, levels, progress)

            self._planner.start(look, lambda found: self._show_plan(*found), self._refuse)

    def _show_plan(self, last: Journal | None, found: Plan | None) -> None:
        self._last, self._plan = last, found
        self._empty.say(
            "" if found else tr("Choose a folder to sort into. Nothing changes until you confirm.")
        )
        self.summary.setText("  ".join(found.summary) if found else "")
        if last and not last.finished:
            self.status.setText(str(last.interruption))
        if found and self._session.state:
            ids = {name: topic for topic, name in self._session.state.names.items()}
            items = found.items
            columns = [
                Column(tr("File"), lambda at: items[at].shown),
                Column(
                    tr("New place"),
                    lambda at: items[at].target,
                    colour=lambda at: theme.topic_colour(ids.get(items[at].topic, -1)),
                ),
                Column(tr("Note"), lambda at: found.note(items[at]) or None),
            ]
            self._fill(columns, len(items))
        self._show_state()

    def _fill(self, columns: list[Column], n_rows: int) -> None:
        self.table.rows.show(columns, n_rows)
        self.table.setColumnWidth(0, self.width() // 3)
        self.table.setColumnWidth(2, self.width() // 7)
        self.table.horizontalHeader().setSectionResizeMode(1, QHeaderView.ResizeMode.Stretch)

    def _refuse(self, error: Exception) -> None:
        self._empty.say(str(error))
        self.summary.clear()
        if not isinstance(error, LeijuError):
            self._session.jobs.failed.emit(error)

    def _apply(self) -> None:
        if found := self._plan:
            self._start(lambda project, progress: sorting.apply(project, found, progress))

    def _revisit(self, how: Callable[[Project, Journal, Progress], Outcome]) -> None:
        if last := self._last:
            self._start(lambda project, progress: how(project, last, progress))

    def _start(self, change: Callable[[Project, Progress], Outcome]) -> None:
        if (project := self._session.project) is None:
            return

        def work(progress: Progress) -> Outcome:
            with self._on_disk:
                return change(project, progress)

        def fail(error: Exception) -> None:
            self._session.jobs.failed.emit(error)
            self._preview()

        self._planner.cancel()
        self.status.clear()
        self._sorter.start(work, self._finish, fail)

    def _finish(self, outcome: Outcome) -> None:
        self.status.setText(outcome.sentence)
        self._session.announced.emit(outcome.sentence)
        if problems := list(outcome.problems.items()):
            self._plan, self._last = None, outcome.journal if outcome.journal.path.exists() else None
            self._empty.say("")
            self.summary.clear()
            self._fill(
                [
                    Column(tr("File"), lambda at: problems[at][0]),
                    Column(tr("Reason"), lambda at: problems[at][1]),
                ],
                len(problems),
            )
            self._show_state()
        else:
            self._preview()

    def _open_folder(self) -> None:
        if self._last:
            QDesktopServices.openUrl(QUrl.fromLocalFile(self._last.destination))

    def _show_state(self) -> None:
        busy, report, last = self._sorter.busy, self._sorter.report, self._last
        unfinished = bool(last and not last.finished)
        self._choices.setEnabled(not busy)
        self.apply.setText(tr("&Move files") if self.mode.currentIndex() else tr("&Copy files"))
        self.apply.setEnabled(bool(self._plan and self._plan.n_pending) and not busy and not unfinished)
        for widget, shown in ((self.undo, last), (self._open, last), (self.resume, unfinished)):
            widget.setVisible(bool(shown) and not busy)
        for each in (self.stop, self._bar):
            each.setVisible(busy)
        self._bar.setRange(0, report.total if report else 0)
        self._bar.setValue(report.done if report else 0)
