"""Opens, saves, adds to and closes projects, so that no work is lost on the way."""

from collections.abc import Callable, Sequence
from pathlib import Path

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QInputDialog, QWidget

from leiju import pipeline
from leiju.base.language import tr
from leiju.base.messages import LeijuError
from leiju.base.progress import Progress
from leiju.project import storage
from leiju.project.codebook_files import read_scheme
from leiju.project.project import Project
from leiju.reading.options import ReadOptions
from leiju.reading.read import read
from leiju.settings import Settings
from leiju_app import questions
from leiju_app.preferences import remember_project
from leiju_app.session import Session
from leiju_app.workers import Worker

SUFFIX = ".leiju"
LONG_RUN_SECONDS = 30  # a result that took longer is not thrown away without asking


class ProjectFiles(QObject):
    def __init__(self, session: Session, window: QWidget) -> None:
        super().__init__(window)
        self._session, self._window = session, window
        self._drafter = Worker(session.jobs, self, quiet=True)
        self._drafted: Project | None = None
        self._irreplaceable = False  # opened from a file or a draft, so a new run would not bring it back
        session.guard = self.guard
        session.result_changed.connect(self._draft)

    def open(self, paths: Sequence[Path]) -> None:
        """A project, or documents to find topics in."""
        session = self._session
        if len(paths) > 1 or paths[0].suffix.lower() != SUFFIX:
            session.open(paths)
        elif not (session.project and session.project.path == paths[0].absolute()):
            self.guard(lambda: self._open_project(paths[0]))

    def _open_project(self, path: Path) -> None:
        def fail(error: Exception) -> None:
            if isinstance(error, LeijuError) and error.code == "only-codebook":
                self._code_with(path)
            else:
                self._session.jobs.failed.emit(error)

        self._session.runner.start(lambda progress: Project.open(path, progress), self._take, fail)

    def _code_with(self, codebook: Path) -> None:
        question = tr("“{name}” holds a codebook and no documents. Choose the documents to code with it.")
        choices = [tr("Table or files…"), tr("Folder…")]
        choice = questions.ask_choice(self._window, question.format(name=codebook.name), choices)
        if choice is None:
            return
        paths = (questions.ask_documents, questions.ask_folder)[choice](self._window, tr("Documents to code"))
        settings = self._session.settings

        def run(progress: Progress) -> Project:
            scheme = read_scheme(codebook, progress)
            return Project(
                pipeline.run(read(paths, ReadOptions(), progress), settings, progress, scheme=scheme)
            )

        if paths:
            self._session.runner.start(run, self._session.adopt)

    def receive(self, paths: Sequence[Path]) -> None:
        """What is dropped on an open project may be meant for it."""
        choice: int | None = 0
        if self._session.editable and paths[0].suffix.lower() != SUFFIX:
            question = tr("Find new topics in these documents, or add them to the topics that are open?")
            choice = questions.ask_choice(self._window, question, [tr("Find new topics"), tr("Add them")])
        if choice is not None:
            (self.open, self.add)[choice](paths)

    def _take(self, project: Project) -> None:
        self._session.adopt(project)
        self._irreplaceable = True
        if project.path:
            remember_project(project.path)

    def close(self, then: Callable[[], object] = lambda: None) -> None:
        def proceed() -> None:
            self._session.adopt(None)
            self._session.change_settings(Settings())
            then()

        self.guard(proceed)

    def add(self, paths: Sequence[Path], options: ReadOptions | None = None) -> None:
        unclear: list[LeijuError] = []

        def change(project: Project, progress: Progress) -> None:
            try:
                self._session.announced.emit(str(project.add(paths, options, progress).message))
            except LeijuError as error:
                if error.code != "which-column":
                    raise
                unclear.append(error)

        if paths:
            self._session.edit(change, lambda: self._ask_column(paths, unclear[0]) if unclear else None)

    def _ask_column(self, paths: Sequence[Path], error: LeijuError) -> None:
        """For each of the project's questions that the table lacks, in turn."""
        columns, choices = list(error.arguments["columns"]), list(error.arguments["choices"])
        question = tr("“{name}” has no column “{column}”. Which one holds these answers?")
        assert self._session.collection
        for place, name in enumerate(self._session.collection.text_columns):
            if columns[place] is None:
                prompt = question.format(name=error.arguments["name"], column=name)
                columns[place], given = QInputDialog.getItem(
                    self._window, tr("Add documents"), prompt, choices, editable=False
                )
                if not given:
                    return
        self.add(paths, ReadOptions(text_columns=tuple(columns)))

    def save(self, then: Callable[[], object] = lambda: None) -> None:
        """Each edit is saved as it is made, so this mostly has only a name to ask for."""
        project = self._session.project
        if project and project.path:
            self._save_at(project.path, then)
        else:
            self.save_as(then)

    def save_as(self, then: Callable[[], object] = lambda: None) -> None:
        if path := self._ask_name(tr("Save project")):
            self._save_at(path, then)

    def save_without_texts(self) -> None:
        def done() -> None:
            self._session.announced.emit(tr("Saved a copy with the codebook and none of the texts."))

        if path := self._ask_name(tr("Save a copy without texts"), f" ({tr('codebook')})"):
            self._session.edit(lambda project, progress: project.save_without_texts(path, progress), done)

    def _ask_name(self, title: str, remark: str = "") -> Path | None:
        name = (self._session.collection and self._session.collection.name) or tr("Topics")
        path = questions.ask_new_file(
            self._window, title, tr("Leiju project (*.leiju)"), name + remark + SUFFIX
        )
        # Under any other suffix, the project could replace one of the user's documents.
        return path and (path if path.suffix.lower() == SUFFIX else path.with_name(path.name + SUFFIX))

    def _save_at(self, path: Path, then: Callable[[], object]) -> None:
        def save(project: Project, progress: Progress) -> None:
            sentence = tr("Saved. From now on, each change is saved as you make it.")
            if other := project.save_as(path, progress):
                sentence = tr("Saved. The other program's version is kept as “{name}”.").format(
                    name=other.name
                )
            self._session.announced.emit(sentence)

        def done() -> None:
            remember_project(path)
            then()

        self._session.runner.cancel()  # a paused run would hold the saving up
        self._session.edit(save, done)

    def guard(self, proceed: Callable[[], object]) -> None:
        """Calls `proceed` once the project may be closed, unless the user decides against it."""
        if any(worker.writes for worker in self._session.jobs.shown):
            question = tr("Files are still being written. Stop that?")
            if questions.ask_choice(self._window, question, [tr("Stop")]) is None:
                return
            self._session.jobs.stop()
        if self._session.editing:
            self._session.after_edits(lambda: self.guard(proceed))
        elif not self._has_unsaved_work():
            proceed()
        else:
            question = tr("Your work on these topics is not saved in a project. Save it first?")
            if (project := self._session.project) and not project.path and project.metadata.sorts:
                warning = tr("Without it, this window can no longer undo the sort into “{path}”.")
                question += "\n\n" + warning.format(path=Path(project.metadata.sorts[-1]).parent)
            choice = questions.ask_choice(self._window, question, [tr("Save…"), tr("Discard")])
            if choice == 0:
                (self.save if project and project.displaced else self.save_as)(proceed)
            elif choice == 1:
                proceed()

    def _has_unsaved_work(self) -> bool:
        project = self._session.project
        if project is None or (project.path and project.saved and not project.displaced):
            return False
        long_run = project.state.seconds > LONG_RUN_SECONDS
        return project.holds_work or self._irreplaceable or long_run

    def _draft(self) -> None:
        project = self._session.project
        if project is not self._drafted:
            self._drafted, self._irreplaceable = project, False
            self._drafter.cancel()
            if project:
                self._drafter.start(project.save_draft)

    def discard_draft(self, path: Path) -> None:
        question = tr("Delete this unsaved work for good?")
        if questions.ask_choice(self._window, question, [tr("Delete")]) == 0 and not storage.in_use(path):
            storage.delete(path)
