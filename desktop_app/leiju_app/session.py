"""The one model that every view is handed: what is open, the settings and the project."""

import threading
from collections import deque
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
from PySide6.QtCore import QObject, QTimer, Signal, Slot

from leiju import pipeline
from leiju.base.arrays import NO_TOPIC, Indices
from leiju.base.progress import Progress
from leiju.coding.result import Scheme
from leiju.methods.method import Step
from leiju.project.codebook_files import read_scheme
from leiju.project.filters import Filter, Scope
from leiju.project.project import Project
from leiju.project.state import State
from leiju.reading.collection import Collection
from leiju.reading.options import ReadOptions
from leiju.reading.read import read
from leiju.settings import Settings
from leiju_app.live import Live
from leiju_app.selection import Selection
from leiju_app.theme import theme
from leiju_app.workers import Jobs, Worker

Change = Callable[[Project, Progress], object]

LEARNING_PAUSE = 600  # milliseconds without an edit, after which corrections are learnt from


class Session(QObject):
    """Views read the attributes and change them only through the methods, all on the GUI thread."""

    source_changed = Signal()  # `paths`, `read_options` or `collection`
    settings_changed = Signal()
    result_changed = Signal()  # `project` is another one or None, or was run again or added to
    topics_changed = Signal()  # after `result_changed`, and after each correction, undo and redo
    scope_changed = Signal()  # after `topics_changed`, and when a new filter has been applied
    edited = Signal()  # after any change to the project, even one that leaves the topics alone
    announced = Signal(str)  # emit a translated sentence to show it in the status bar
    _project_touched = Signal()

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.paths: tuple[Path, ...] = ()
        self.read_options = ReadOptions()
        self.collection: Collection | None = None  # there as soon as it is read, before any project
        self.settings = Settings()
        self.project: Project | None = None
        self.state: State | None = None  # the project as last announced; it changes only on the GUI thread
        self.n_results = 0  # how often `result_changed` has been sent
        self.filter = Filter()  # as last asked for
        self.scope: Scope | None = None  # what passes the filter in `state`
        self.learnt = False  # the last change came from learning, so views keep their rows in place
        self.selection = Selection(self)
        self.live = Live(self)
        self.jobs = Jobs(self)
        self.runner = Worker(self.jobs)  # reads, opens and runs
        # Called with what is about to replace the project; the window may ask the user first.
        self.guard: Callable[[Callable[[], object]], object] = lambda proceed: proceed()
        self._editor = Worker(self.jobs)
        self._filterer = Worker(self.jobs, quiet=True)
        self._learner = Worker(self.jobs, quiet=True)
        self._pause = QTimer(self, singleShot=True, interval=LEARNING_PAUSE)
        self._pause.timeout.connect(self._learn)
        self._learning_due = False
        self._scheme: Scheme | None = None  # the user's codebook, for a first run
        self._changes: deque[tuple[Change, Callable[[], object]]] = deque()
        self._changing = threading.Lock()  # a stopped call may still be at work on the project
        self._project_touched.connect(self._publish)
        self._editor.changed.connect(self._await_pause)
        self._editor.cancelled.connect(self._changes.clear)
        self.runner.changed.connect(self._end_live)

    @property
    def editable(self) -> bool:
        """During a run, a correction would land on topics that the user has not seen."""
        return self.state is not None and not self.runner.busy

    @property
    def editing(self) -> bool:
        return self._editor.busy

    @property
    def learning(self) -> bool:
        """Whether corrections are still to be learnt from."""
        return self._learning_due

    @property
    def paused(self) -> bool:
        return bool(self.runner.progress and self.runner.progress.paused)

    def listed(self) -> Indices:
        """The documents that pass the filter and the selection."""
        passing = self.selection.within(self.scope).documents() if self.scope else np.empty(0, bool)
        return np.flatnonzero(passing).astype(np.int32)

    def open(
        self, paths: Sequence[Path], options: ReadOptions | None = None, codebook: Path | None = None
    ) -> None:
        """Read `paths` and run. The project that is open stays until the reading has succeeded."""
        paths, asked = tuple(paths), options or ReadOptions()

        known = self.collection  # whose scans need not be recognised again
        scheme = self._scheme if options and paths == self.paths else None  # read again with other options

        def work(progress: Progress) -> tuple[Scheme | None, Collection]:
            given = read_scheme(codebook, progress) if codebook else scheme
            return given, read(paths, asked, progress, earlier=known)

        def take(given: tuple[Scheme | None, Collection]) -> None:
            self.adopt(None, given[1])
            self._scheme = given[0]
            self.run()

        self.guard(lambda: self.runner.start(work, take))

    def adopt(self, project: Project | None, collection: Collection | None = None) -> None:
        """Replace what is open with a project, with documents that have none yet, or with nothing."""
        self.jobs.stop()
        self._forget_learning()
        self._scheme = None
        self.live.forget()
        self.selection.clear()
        if self.project:
            self.project.close()
        self.project = project
        if project:
            self.change_settings(project.state.settings)
        else:
            self._take_source(collection)
        self._publish()

    def change_settings(self, settings: Settings) -> None:
        """They take effect at the next `run`."""
        if settings != self.settings:
            self.settings = settings
            self.settings_changed.emit()

    def change_filter(self, wanted: Filter) -> None:
        state = self.state
        if state and wanted != self.filter:
            self.filter = wanted
            self._filterer.start(lambda progress: wanted.apply(state, progress), self._take_scope)

    def _take_scope(self, scope: Scope) -> None:
        assert self.state
        self.scope = replace(scope, state=self.state)  # an edit may have come meanwhile
        self.learnt = False
        self.scope_changed.emit()

    def _follow_scope(self) -> None:
        """The filter holds for as long as the documents are the same."""
        state, scope = self.state, self.scope
        if state and scope and state.collection is scope.state.collection and state.unit == scope.state.unit:
            self.scope = replace(scope, state=state)
        else:
            self._filterer.cancel()
            self.filter = Filter()
            self.scope = self.filter.apply(state) if state else None

    def run(self, *, stepwise: bool = False) -> None:
        """Find topics with the current settings, keeping corrections. `stepwise` pauses at the first step."""
        collection, settings, project = self.collection, self.settings, self.project
        if collection is None:
            return
        if self.editing:
            self.after_edits(lambda: self.run(stepwise=stepwise))
            return
        self._forget_learning()
        record, scheme = self.live.begin(settings), self._scheme

        def work(progress: Progress) -> Project:
            def watch(step: Step) -> None:
                nonlocal stepwise
                if stepwise:
                    stepwise = False
                    progress.pause()
                record(step, progress.paused)

            if project is None:
                return Project(pipeline.run(collection, settings, progress, scheme=scheme, watch=watch))
            self._apply(lambda *_: project.rerun(settings, progress, watch=watch), project, progress)
            return project

        def take(finished: Project) -> None:
            self.project = finished
            self._publish()

        self.runner.start(work, take)

    def edit(self, change: Change, done: Callable[[], object] = lambda: None) -> None:
        """Call `change(project, progress)` in a worker, after those asked for earlier; views then follow."""
        if self.project:
            self._learner.cancel()
            self._changes.append((change, done))
            self._next_change()

    def correct(self, change: Change, done: Callable[[], object] = lambda: None) -> None:
        """An edit of topics or tones. It shows at once, and Leiju learns from it when the user pauses."""
        if self.state and self.editable:
            self._learning_due = self.state.learns
            self.edit(change, done)

    def undo(self) -> None:
        self._forget_learning()  # which would count as an edit, and so leave nothing to redo
        self.edit(lambda project, _: project.undo())

    def _await_pause(self) -> None:
        if self._learning_due:
            self._pause.start()

    def _learn(self) -> None:
        project = self.project

        def take(_: object) -> None:
            self._learning_due = False
            self._publish(learnt=True)

        def fail(error: Exception) -> None:
            take(None)
            self.jobs.failed.emit(error)

        if project and not self.editing:
            self._learner.start(lambda progress: project.learn(progress, as_own_step=False), take, fail)

    def _forget_learning(self) -> None:
        self._learning_due = False
        self._pause.stop()
        self._learner.cancel()

    def after_edits(self, then: Callable[[], object]) -> None:
        self.runner.cancel()  # the edits would wait behind a run
        self.edit(lambda *_: None, then)

    def _next_change(self) -> None:
        project = self.project
        if project is None or not self._changes or self._editor.busy:
            return
        change, done = self._changes.popleft()

        def succeed(_: object) -> None:
            done()
            self._next_change()

        def fail(error: Exception) -> None:
            self._changes.clear()  # they were asked for in the belief that this one would hold
            self.jobs.failed.emit(error)

        self._editor.start(lambda progress: self._apply(change, project, progress), succeed, fail)

    def _apply(self, change: Change, project: Project, progress: Progress) -> None:
        with self._changing:
            progress.check()
            try:
                change(project, progress)
            finally:
                self._project_touched.emit()  # even after Stop, which may have come too late

    @Slot()
    def _publish(self, learnt: bool = False) -> None:
        """Tell the views what has changed in the project since they last heard."""
        seen, state = self.state, self.project.state if self.project else None
        self.state = state
        if state is not seen:
            self.learnt = learnt
            theme.topic_themes = state.codebook.themes if state else {}
            self._follow_scope()
        is_new_result = _run_of(state) is not _run_of(seen)
        if is_new_result:
            self.n_results += 1
            self.selection.clear()  # first, as it may name documents that are gone
            if state:
                # An undo may have changed the unit.
                self.change_settings(replace(self.settings, unit=state.settings.unit))
        if state and state.collection is not self.collection:
            self._take_source(state.collection)
        if is_new_result:
            self.result_changed.emit()
        if state is not seen:
            known = {NO_TOPIC, *state.names} if state else set()
            if not known.issuperset(self.selection.topics):
                self.selection.select_topics(each for each in self.selection.topics if each in known)
            self.topics_changed.emit()
            self.scope_changed.emit()
        self.edited.emit()

    def _take_source(self, collection: Collection | None) -> None:
        self.collection = collection
        self.paths = tuple(map(Path, collection.sources)) if collection else ()
        self.read_options = collection.options if collection else ReadOptions()
        self.source_changed.emit()

    def _end_live(self) -> None:
        if not self.runner.busy:
            self.live.end()


def _run_of(state: State | None) -> object:
    """Something that every state of one run shares, and no other."""
    return state and state.layout
