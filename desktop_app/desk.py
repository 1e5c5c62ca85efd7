"""The part of the window that needs the engine: the session, with its page, menus and status bar."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction, QKeySequence

from desktop_app import questions
from desktop_app.importing.skipped import SkippedDialog
from desktop_app.keeping import Keeper
from desktop_app.session import Session
from desktop_app.views.about import AboutDialog
from desktop_app.views.manual import ManualDialog
from desktop_app.views.status import StatusBar
from desktop_app.views.workbench import Workbench
from desktop_app.widgets.actions import action
from desktop_app.workers import Worker
from engine import pipeline
from engine.base.language import tr
from engine.base.progress import Progress
from engine.project import drafts
from engine.project.project import Project
from engine.reading.collection import NothingRead
from engine.reading.read import read
from engine.settings import Settings
from resources import SAMPLE

if TYPE_CHECKING:
    from desktop_app.window import MainWindow


def _rehearse(progress: Progress) -> None:
    """Loads, or compiles, what a run needs while the user is still choosing what to open."""
    collection = read([SAMPLE], progress=progress)
    Project(pipeline.run(collection, Settings(), progress)).lay_out(progress)


class Desk(QObject):
    def __init__(self, window: "MainWindow") -> None:
        super().__init__(window)
        self._window = window
        self.session = Session(self)
        self.keeper = Keeper(self.session, window)
        self.session.jobs.failed.connect(self._explain)
        self.furnish()
        for signal in (self.session.source_changed, self.session.edited, self.session.jobs.changed):
            signal.connect(self._follow)
        self.rehearsal = Worker(self.session.jobs, quiet=True)
        self.rehearsal.start(_rehearse)
        self.session.runner.changed.connect(self.rehearsal.cancel)

    def furnish(self) -> None:
        window = self._window
        for old in window.findChildren(Workbench):
            window.pages.removeWidget(old)
            old.deleteLater()
        self.workbench = Workbench(self.session, window.menus.opening)
        self.status = StatusBar(self.session)
        window.pages.addWidget(self.workbench)
        window.setStatusBar(self.status)
        window.start.discarded.connect(self._discard)
        self._extend_menus()
        self._list_earlier_work()
        self._follow()

    def _extend_menus(self) -> None:
        menus, bench, keeper, keys = self._window.menus, self.workbench, self.keeper, QKeySequence.StandardKey
        self.add_folder = action(menus, tr("Add a folder…"), lambda: self._add(questions.ask_folder))
        self.add_files = action(
            menus, tr("Add a table or files…"), lambda: self._add(questions.ask_documents)
        )
        self.save = action(menus, tr("Save project"), keeper.save, keys.Save)
        self.save_as = action(menus, tr("Save project as…"), keeper.save_as, "Ctrl+Shift+S")
        self.close = action(menus, tr("Close"), keeper.close, "Ctrl+W")
        menus.opening.addSeparator()
        menus.opening.addActions([self.add_folder, self.add_files])
        for group in (
            [self.add_folder, self.add_files],
            [self.save, self.save_as, bench.exports.menuAction()],
            [self.close],
        ):
            menus.file.insertActions(menus.quit, group)
            menus.file.insertSeparator(menus.quit)
        corrections = bench.corrections
        for menu in (corrections.edit, corrections.topics, corrections.documents, bench.controls):
            menus.insertMenu(menus.view.menuAction(), menu)
        menus.view.addSeparator()
        menus.view.addActions(bench.view_actions)
        self.about = action(menus, tr("About Leiju"), lambda: AboutDialog(self._window).open())
        self.about.setMenuRole(QAction.MenuRole.AboutRole)
        self.manual = action(
            menus, tr("User guide"), lambda: ManualDialog(self._window).show(), keys.HelpContents
        )
        menus.help.addActions([self.manual, self.about])

    def _explain(self, error: Exception) -> None:
        if isinstance(error, NothingRead):
            SkippedDialog(self.session, self._window, error.collection).open()
        else:
            self._window.error_raised.emit(error)

    def _add(self, ask: Callable[..., list[Path]]) -> None:
        self.keeper.add(ask(self._window, tr("Add documents")))

    def _discard(self, draft: Path) -> None:
        self.keeper.discard_draft(draft)
        self._list_earlier_work()

    def _list_earlier_work(self) -> None:
        self._window.start.list_earlier_work(drafts.abandoned())

    def _follow(self) -> None:
        session, window = self.session, self._window
        collection, path = session.collection, session.project and session.project.path
        at_work = collection is not None or session.runner.busy
        page = self.workbench if at_work else window.start
        if window.pages.currentWidget() is not page:
            window.pages.setCurrentWidget(page)
            self._list_earlier_work()
        self.status.setVisible(at_work)
        name = path.stem if path else collection.name if collection else ""
        window.setWindowTitle(f"{name.replace('[*]', '[*][*]')} — Leiju" if name else "Leiju")
        for each in (self.add_folder, self.add_files, self.save, self.save_as):
            each.setEnabled(session.editable)
        for each in (self.close, *self.workbench.view_actions):
            each.setEnabled(at_work)
        window.menus.languages.setEnabled(not session.jobs.shown)  # the views that it replaces own their work
