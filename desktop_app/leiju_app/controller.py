"""The part of the window that needs the engine: the session, with its page, menus and status bar."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction, QKeySequence

from leiju import pipeline
from leiju.base.language import tr
from leiju.base.progress import Progress
from leiju.project import drafts
from leiju.project.project import Project
from leiju.reading.collection import NothingRead
from leiju.reading.read import read
from leiju.settings import Settings
from leiju_app import questions
from leiju_app.importing.skipped import SkippedDialog
from leiju_app.project_files import ProjectFiles
from leiju_app.session import Session
from leiju_app.shell import Shell
from leiju_app.views.dialogs.about import AboutDialog
from leiju_app.views.dialogs.manual import ManualDialog
from leiju_app.views.status import StatusBar
from leiju_app.views.workbench import Workbench
from leiju_app.widgets.actions import action
from leiju_app.workers import Worker
from leiju_resources import SAMPLE


def _warm_up(progress: Progress) -> None:
    """Loads, or compiles, what a run needs while the user is still choosing what to open."""
    collection = read([SAMPLE], progress=progress)
    Project(pipeline.run(collection, Settings(), progress)).lay_out(progress)


class Controller(QObject):
    def __init__(self, window: Shell) -> None:
        super().__init__(window)
        self._window = window
        self.session = Session(self)
        self.project_files = ProjectFiles(self.session, window)
        self.session.jobs.failed.connect(self._explain)
        self.build_ui()
        for signal in (self.session.source_changed, self.session.edited, self.session.jobs.changed):
            signal.connect(self._follow)
        self.warm_up = Worker(self.session.jobs, quiet=True)
        self.warm_up.start(_warm_up)
        self.session.runner.changed.connect(self.warm_up.cancel)

    def build_ui(self) -> None:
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
        menus = self._window.menus
        bench = self.workbench
        project_files = self.project_files
        keys = QKeySequence.StandardKey
        self.add_folder = action(menus, tr("Add a folder…"), lambda: self._add(questions.ask_folder))
        self.add_files = action(
            menus, tr("Add a table or files…"), lambda: self._add(questions.ask_documents)
        )
        self.save = action(menus, tr("Save project"), project_files.save, keys.Save)
        self.save_as = action(menus, tr("Save project as…"), project_files.save_as, "Ctrl+Shift+S")
        codebook = bench.corrections.codebook
        self.save_copy = codebook.offer(
            tr("Save a copy without texts") + "…", project_files.save_without_texts
        )
        self.close = action(menus, tr("Close"), project_files.close, "Ctrl+W")
        self.open_with_codebook = action(menus, tr("Open with my codebook…"), self._open_with_codebook)
        for menu in (menus.opening, menus.file):
            menu.insertAction(menus.open_project, self.open_with_codebook)
        self._window.start.codebook_wanted.connect(self._open_with_codebook)
        menus.opening.addSeparator()
        menus.opening.addActions([self.add_folder, self.add_files])
        for group in (
            [self.add_folder, self.add_files],
            [self.save, self.save_as, self.save_copy, bench.exports.menuAction()],
            [self.close],
        ):
            menus.file.insertActions(menus.quit, group)
            menus.file.insertSeparator(menus.quit)
        corrections = bench.corrections
        for menu in (
            corrections.edit,
            corrections.topics,
            corrections.documents,
            corrections.codebook,
            bench.controls,
        ):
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

    def _open_with_codebook(self) -> None:
        codebook = questions.ask_codebook(self._window)
        if codebook and (paths := questions.ask_documents(self._window, tr("Choose the answers to code"))):
            self.session.open(paths, codebook=codebook)

    def _add(self, ask: Callable[..., list[Path]]) -> None:
        self.project_files.add(ask(self._window, tr("Add documents")))

    def _discard(self, draft: Path) -> None:
        self.project_files.discard_draft(draft)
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
        # A change of language rebuilds the views, which would cancel their work.
        window.menus.languages.setEnabled(not session.jobs.shown)
