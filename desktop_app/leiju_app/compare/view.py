"""The Compare view: the current topics' scores, and the project's experiments."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import Signal, Slot
from PySide6.QtWidgets import QMenu, QPushButton, QStackedWidget, QWidget

from leiju.base.files import numbered
from leiju.base.language import tr
from leiju.base.progress import Progress
from leiju.experiments import folder, report, runner
from leiju.experiments.data_files import export_data
from leiju.experiments.plan import BASELINE, K, Plan, with_restarts, without_restarts
from leiju.experiments.record import Experiment
from leiju.features.parameters import FEATURE_PARAMETERS
from leiju.methods.parameters import POLISH
from leiju.project.project import Project
from leiju.reading.collection import Collection
from leiju_app import questions
from leiju_app.compare.current import CurrentScores
from leiju_app.compare.data_sets import DataSets
from leiju_app.compare.planning import PlanDialog
from leiju_app.compare.results import Results
from leiju_app.session import Session
from leiju_app.widgets.basics import STRETCH, button, column, pane, row
from leiju_app.widgets.chooser import Chooser
from leiju_app.widgets.empty import EmptyState
from leiju_app.workers import Worker


class CompareView(QWidget):
    _advanced = Signal(object, str, object)  # a project, a name and the experiment so far

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._project: Project | None = None
        self.experiments: dict[str, Experiment] = {}
        self._repetitions: dict[str, str] = {}  # how each repeat turned out
        self._loader, self._runner = Worker(session.jobs, self, quiet=True), Worker(session.jobs, self)
        self._exporter = Worker(session.jobs, self, writes=True)
        self.choice = Chooser(tr("What to show"), letters=30)
        self.new = button(tr("New comparison…"), self._ask_plan, "primary")
        self.stop, self.resume = button(tr("Stop"), self._runner.cancel), button(tr("Resume"), self._resume)
        self.export = button(tr("Export…"), self._export)
        menu, more = QMenu(self), QPushButton(tr("More"), autoDefault=False)
        more.setMenu(menu)
        self.repeat = menu.addAction(tr("Repeat exactly"), self._repeat)
        self.delete = menu.addAction(tr("Delete…"), self._delete)
        self.load = menu.addAction(tr("Open a saved experiment…"), self._load)
        menu.addSeparator()
        self.export_data = menu.addAction(
            tr("Export with labels, matrix and centres…"), partial(self._export, data=True)
        )
        self.data_sets = DataSets(session, menu, self)
        self.current, self.results, self._pages = CurrentScores(session), Results(session), QStackedWidget()
        self._pages.addWidget(self.current)
        self._pages.addWidget(self.results)
        controls = row(
            self.choice, self.new, self.stop, self.resume, self.data_sets, STRETCH, self.export, more
        )
        self._empty = EmptyState(pane(column(controls, self._pages, margin=10, spacing=12)))
        self.setLayout(row(self._empty))
        self.choice.currentIndexChanged.connect(self._show)
        self._advanced.connect(self._take)
        self._runner.changed.connect(self._enable)
        self._loader.changed.connect(self._enable)
        session.result_changed.connect(self._follow_project)
        self._follow_project()

    @property
    def chosen(self) -> Experiment | None:
        return self.experiments.get(self.choice.value)

    def _follow_project(self) -> None:
        project = self._session.project
        self._empty.say(
            "" if project else tr("Open some documents to score their topics and compare methods.")
        )
        if project is not self._project:
            self._project = project
            self.data_sets.forget()
            self._list({})
            self._loader.start(lambda _: _saved_in(project), self._list)

    def _list(self, experiments: dict[str, Experiment], chosen: str = "") -> None:
        self.experiments = experiments
        self._repetitions = {name: each for name, each in self._repetitions.items() if name in experiments}
        titles = {name: f"{number}. {name}" for number, name in enumerate(experiments, 1)}
        self.choice.offer({"": tr("The current topics")} | titles)
        self.choice.choose(chosen)
        self._show()

    def _show(self) -> None:
        self._pages.setCurrentWidget(self.results if self.chosen else self.current)
        if self.chosen:
            self.results.show_experiment(self.chosen, self._repetitions.get(self.choice.value, ""))
        self._enable()

    def _enable(self) -> None:
        chosen, idle = self.chosen, not self._runner.busy and not self._loader.busy
        self.new.setEnabled(idle)
        self.load.setEnabled(idle)
        self.stop.setVisible(self._runner.busy)
        self.resume.setVisible(bool(idle and chosen and len(chosen.runs) < chosen.plan.n_trials))
        for each in (self.export, self.export_data):
            each.setEnabled(bool(chosen and chosen.runs))
        for action in (self.repeat, self.delete):
            action.setEnabled(bool(idle and chosen))

    def proposal(self) -> Plan:
        """The experiment on show, or else the current method against plain K-means."""
        settings, state = self._session.settings, self._session.state
        if self.chosen:
            return without_restarts(self.chosen.plan)  # they are added again, to suit what is changed
        assert state
        vectors = {each.name for each in FEATURE_PARAMETERS}
        shared = {name: value for name, value in settings.changes.items() if name in vectors}
        own = {name: value for name, value in settings.changes.items() if name not in {*vectors, POLISH.name}}
        classes = state.collection.classes
        k = settings.k or (0 if classes else len(state.names))
        return Plan(
            {BASELINE: {}} | {"kmeans:2" if settings.method == BASELINE else settings.method: own},
            shared | ({K.name: k} if k else {}),
            settings.preset,
            score="nmi" if classes else "cohesion",
            user_words=settings.user_words,
            stop_words=settings.stop_words,
        )

    def _ask_plan(self) -> None:
        dialog = PlanDialog(self.proposal(), self)
        if dialog.exec():
            self.start(with_restarts(dialog.plan))
        dialog.deleteLater()

    def start(self, plan: Plan, name: str = "", repeats: Experiment | None = None) -> None:
        """Runs a new experiment, or what remains of the one called `name`."""
        project, earlier = self._project, self.experiments.get(name)
        assert project
        collections = self._collections(plan if earlier or repeats else None)
        name = name or self._free_name(plan)

        def keep(experiment: Experiment) -> None:
            project.keep_experiment(name, experiment.as_json())

        def work(progress: Progress) -> Experiment:
            watch = partial(self._advanced.emit, project, name)
            watch(experiment := runner.begin(plan, collections, earlier))
            return runner.carry_out(experiment, collections, progress, keep, watch)

        def done(experiment: Experiment) -> None:
            if repeats and project is self._project:
                self._repetitions[name] = report.repetition(experiment, repeats)
                self._show()
            self._session.announced.emit(self._repetitions.get(name) or tr("The comparison is finished."))

        self._runner.start(work, done)

    def _collections(self, saved: Plan | None) -> list[Collection]:
        """The project's and the further data sets, cut to as many as a saved plan had."""
        assert self._project
        collections = [self._project.collection, *self.data_sets.others]
        return collections[: len(saved.data_sets) or 1] if saved else collections

    def _free_name(self, plan: Plan) -> str:
        swept, methods = ", ".join(plan.sweeps), ", ".join(without_restarts(plan).entries)
        names = numbered(f"{swept}: {methods}" if swept else methods)
        return next(name for name in names if name not in self.experiments)

    @Slot(object, str, object)
    def _take(self, project: Project, name: str, experiment: Experiment) -> None:
        if project is self._project:
            if name in self.experiments:
                self.experiments[name] = experiment
                self._show()
            else:
                self._list(self.experiments | {name: experiment}, name)

    def _resume(self) -> None:
        assert self.chosen
        self.start(self.chosen.plan, self.choice.value)

    def _repeat(self) -> None:
        assert self.chosen
        self.start(self.chosen.plan, repeats=self.chosen)

    def _delete(self) -> None:
        name = self.choice.value
        if questions.ask_choice(self, tr("Delete this experiment and its runs?"), [tr("Delete")]) == 0:
            self._session.edit(
                lambda project, _: project.keep_experiment(name, None), partial(self._forget, name)
            )

    def _forget(self, name: str) -> None:
        self._list({other: each for other, each in self.experiments.items() if other != name})

    def _load(self) -> None:
        def load(path: Path, project: Project, _: Progress) -> None:
            experiment = folder.load(path)
            name = self._free_name(experiment.plan)
            project.keep_experiment(name, experiment.as_json())
            self._advanced.emit(project, name, experiment)

        for path in questions.ask_files(self, tr("Open a saved experiment"), tr("Experiment (*.json)"))[:1]:
            self._session.edit(partial(load, path))

    def _export(self, data: bool = False) -> None:
        experiment = self.chosen
        assert experiment
        collections = self._collections(experiment.plan)

        def export(target: Path, progress: Progress) -> None:
            folder.export(experiment, target, progress)
            if data:
                export_data(experiment, collections, target, progress)

        if chosen := questions.ask_folder(self, tr("Export the experiment into a new folder here")):
            places = (chosen[0] / name for name in numbered(tr("Comparison")))
            target = next(place for place in places if not place.exists())
            sentence = tr("Tables and figures are in “{path}”.").format(path=target)
            work = partial(export, target)
            self._exporter.start(work, lambda _: self._session.announced.emit(sentence))


def _saved_in(project: Project | None) -> dict[str, Experiment]:
    return (
        {name: Experiment.from_json(saved) for name, saved in project.experiments.items()} if project else {}
    )
