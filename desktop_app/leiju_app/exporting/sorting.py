"""Previews, carries out, resumes and undoes a sort into folders."""

import threading
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices, QShowEvent
from PySide6.QtWidgets import QDialog, QLineEdit, QProgressBar, QWidget

from leiju.base.language import mark, tr
from leiju.base.messages import LeijuError
from leiju.base.progress import Progress
from leiju.project.project import Project
from leiju.sorting import history
from leiju.sorting import run as sorting
from leiju.sorting.filing import Filing, learn_filing
from leiju.sorting.folders import usual_levels
from leiju.sorting.journal import Journal
from leiju.sorting.plan import EXISTING, SortPlan, plan
from leiju.sorting.project_files import changed_files
from leiju.sorting.run import Outcome
from leiju_app import questions
from leiju_app.exporting.preview import SortPreview
from leiju_app.session import Session
from leiju_app.widgets.basics import STRETCH, after_typing, button, column, label, pane, row
from leiju_app.widgets.chooser import Chooser
from leiju_app.widgets.empty import EmptyState
from leiju_app.workers import Worker


class SortStatus(NamedTuple):
    last: Journal | None = None
    lost: LeijuError | None = None  # about a later sort, whose folder is gone
    plan: SortPlan | None = None
    changed: frozenset[Path] = frozenset()  # files that must be read again first


class SortDialog(QDialog):
    """It does not block the window, so that the preview follows corrections as they are made."""

    def __init__(self, session: Session, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._session = session
        self._planner = Worker(session.jobs, self, quiet=True)
        self._sorter = Worker(session.jobs, self, writes=True)
        self._on_disk = threading.Lock()  # a stopped sort may still be at its last file
        self._found = SortStatus()
        self._reread: frozenset[Path] = frozenset()  # tried once, so an unreadable file causes no loop
        self._filing: tuple[object, Filing] | None = None  # with what it was learnt for
        self._pause = after_typing(self, self._preview)
        self._build()
        self.destination.textChanged.connect(self._outdate)
        for changed in (self.levels.currentIndexChanged, self.moving.currentIndexChanged, session.edited):
            changed.connect(self._preview)
        for worker in (self._sorter, self._planner):
            worker.changed.connect(self._show_state)
        self._sorter.cancelled.connect(self._preview)

    def _build(self) -> None:
        self.setWindowTitle(tr("Sort into folders"))
        self.resize(1100, 620)
        self.destination = QLineEdit(placeholderText=tr("Destination folder"))
        self.destination.setAccessibleName(tr("Destination folder"))
        depths = {
            1: tr("A folder for each topic"),
            2: tr("Two levels: themes, then topics"),
            EXISTING: tr("The folders that are already there"),
        }
        self.levels = Chooser(tr("Levels of folders"), depths)
        self.moving = Chooser(tr("Copy or move"), {False: tr("Copy the files"), True: tr("Move the files")})
        self._bar = QProgressBar(textVisible=False)
        self._bar.setAccessibleName(tr("Progress"))
        self.preview = SortPreview(self._session)
        self._empty = EmptyState(self.preview)
        self.summary, self.status = label(kind="muted", wrap=True), label(wrap=True)
        self.apply = button("", self._apply, "primary")
        self.resume = button(tr("&Resume"), partial(self._revisit, sorting.resume))
        self.undo = button(tr("&Undo last sort"), self._undo)
        self.locate = button(tr("&Locate missing folder…"), self._locate)
        self.stop = button(tr("&Stop"), self._sorter.cancel)
        self._open = button(tr("&Open folder"), self._open_folder)
        where = row(self.destination, button(tr("C&hoose…"), self._choose))
        self._choices = pane(column(where, row(self.levels, self.moving, STRETCH)))
        close = button(tr("Close"), self.close)
        buttons = row(self.undo, self.resume, self.locate, self._open, STRETCH, self.stop, close, self.apply)
        parts = self._choices, self._empty, self.summary, self.status, self._bar, buttons
        self.setLayout(column(*parts, margin=14, spacing=10, grow=self._empty))

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        if not event.spontaneous():
            self.status.clear()
            self._reread, self._filing = frozenset(), None
            if self._session.project and not self.destination.text():
                self.levels.choose(usual_levels(self._session.project))
            self._preview()
            self._session.edit(lambda project, _: project.find_files())

    def _choose(self) -> None:
        for folder in questions.ask_folder(self, tr("Destination folder")):
            self.destination.setText(str(folder))
            self._preview()

    def _outdate(self) -> None:
        self._planner.cancel()
        self._found = self._found._replace(plan=None)
        self._show_state()
        self._pause.start()

    def _preview(self) -> None:
        self._outdate()
        self._pause.stop()
        project, folder = self._session.project, Path(self.destination.text().strip().strip('"'))
        move, levels = self.moving.value, self.levels.value
        if project is None:
            self.close()
        elif self.isVisible() and not self._sorter.busy:
            look = partial(self._look, project, folder, move, levels)
            self._planner.start(look, self._show_status, self._refuse)

    def _look(
        self, project: Project, folder: Path, move: bool, levels: int, progress: Progress
    ) -> SortStatus:
        """In a worker."""
        with self._on_disk:
            lost = history.lost_sort(project)
            if not folder.is_absolute():
                return SortStatus(history.last_sort(project), lost)
            filing = self._learnt(project, folder, progress) if levels == EXISTING else None
            found = plan(project, folder, move, levels, progress, filing)
            return SortStatus(
                history.last_sort(project, folder), lost, found, frozenset(changed_files(project))
            )

    def _learnt(self, project: Project, folder: Path, progress: Progress) -> Filing:
        key = folder, project.collection.texts, project.metadata.sorts
        known = self._filing
        if not known or known[0] != key:
            known = self._filing = key, learn_filing(project, folder, progress)
        return known[1]

    def _show_status(self, found: SortStatus) -> None:
        last = found.last
        if changed := sorted(found.changed - self._reread):
            self._reread |= found.changed
            self._session.edit(lambda project, progress: project.add(changed, None, progress))
            self.status.setText(
                tr("Files that had changed, and were read again: {count:,}.").format(count=len(changed))
            )
            return
        if last and not self._found.last and not self.destination.text():  # more files join the others
            self.destination.setText(str(last.destination))
            self.levels.choose(last.levels)
            self.moving.choose(last.move and not last.finished)  # the preview shows what Resume will do
        self._found, self._reread = found, found.changed
        self._empty.say(
            "" if found.plan else tr("Choose a folder to sort into. Nothing changes until you confirm.")
        )
        self.summary.setText("  ".join(found.plan.summary) if found.plan else "")
        if warning := found.lost or (last and not last.finished and last.interruption):
            self.status.setText(str(warning))
        if found.plan:
            self.preview.show_plan(found.plan)
        self._show_state()

    def _refuse(self, error: Exception) -> None:
        self._empty.say(str(error))
        self.summary.clear()
        if not isinstance(error, LeijuError):
            self._session.jobs.failed.emit(error)

    def _apply(self) -> None:
        found, known = self._found.plan, self._found.changed

        def apply(project: Project, progress: Progress) -> Outcome:
            assert found
            if not known.issuperset(changed_files(project)):
                raise LeijuError(
                    "files-changed", mark("Some files have just changed. Check the new preview.")
                )
            return sorting.apply(project, found, progress)

        if found:
            self._start(apply)

    def _locate(self) -> None:
        for folder in questions.ask_folder(self, tr("Where is the folder now?")):
            self.status.clear()
            self._session.edit(partial(_relink, folder))

    def _undo(self) -> None:
        last, lost = self._found.last, self._found.lost
        if last and lost:
            question = tr("Undo the earlier sort into “{path}” instead?").format(path=last.destination)
            if questions.ask_choice(self, f"{lost} {question}", [tr("Undo")]) is None:
                return
        self._revisit(_undo_earlier if lost else sorting.undo)

    def _revisit(self, how: Callable[[Project, Journal, Progress], Outcome]) -> None:
        if last := self._found.last:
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
        if outcome.problems:
            self._found = SortStatus(outcome.journal if outcome.journal.path.exists() else None)
            self._empty.say("")
            self.summary.clear()
            self.preview.show_problems(outcome.problems)
            self._show_state()
        else:
            self._preview()

    def _open_folder(self) -> None:
        if last := self._found.last:
            QDesktopServices.openUrl(QUrl.fromLocalFile(last.destination))

    def _show_state(self) -> None:
        busy, report, (last, lost, found, _) = self._sorter.busy, self._sorter.report, self._found
        unfinished = bool(last and not last.finished)
        self._choices.setEnabled(not busy)
        self.apply.setText(tr("&Move files") if self.moving.value else tr("&Copy files"))
        self.apply.setEnabled(bool(found and found.n_pending) and not busy and not unfinished)
        missing = lost or (found and found.n_missing)
        offers = {self.undo: last, self._open: last, self.resume: unfinished, self.locate: missing}
        for widget, shown in offers.items():
            widget.setVisible(bool(shown) and not busy)
        self.stop.setVisible(busy)
        learning = self._planner.busy and self.levels.value == EXISTING
        self._bar.setVisible(busy or learning)
        self._bar.setRange(0, report.total if report else 0)
        self._bar.setValue(report.done if report else 0)


def _relink(folder: Path, project: Project, progress: Progress) -> None:
    project.relink(folder, progress)


def _undo_earlier(project: Project, journal: Journal, progress: Progress) -> Outcome:
    history.forget_lost_sorts(project)
    return sorting.undo(project, journal, progress)
