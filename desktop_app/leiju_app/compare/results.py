"""One experiment's sentence, figures and tables, which follow it as its runs finish."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from leiju.base.language import tr
from leiju.base.sheets import Sheet
from leiju.charts.plots import Chart
from leiju.experiments import charts, report, tables
from leiju.experiments.plan import MEASURES, Case
from leiju.experiments.ranking import friedman_tests
from leiju.experiments.record import AXES, Experiment
from leiju.experiments.statistics import RankTest, rank_tests, verdict
from leiju_app.base_view import View
from leiju_app.compare.displays import ChartView, SheetTable
from leiju_app.session import Session
from leiju_app.widgets.basics import STRETCH, button, column, label, pane, row, splitter
from leiju_app.widgets.chooser import Chooser


class ExperimentDigest(NamedTuple):
    sentence: str
    notes: list[str]
    figures: dict[str, Chart]
    tables: list[str]
    table: Sheet


class Results(View):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._experiment: Experiment | None = None
        self._repetition, self._outdated = "", False
        self.score, self.case = self._choice(tr("Judge by")), self._choice(tr("Data set and swept settings"))
        self.figure, self.table_name = self._choice(tr("Figure")), self._choice(tr("Table"))
        self.verdict = label(kind="heading", wrap=True, selectable=True)
        self.notes = label(kind="muted", wrap=True)
        self.chart, self.table = ChartView(), SheetTable(tr("Results"))
        adjust = button(tr("Adjust…"), self.chart.ask_options)
        save = button(tr("Save figure…"), self.chart.ask_to_save)
        controls = row(label(tr("Judge by")), self.score, self.case, STRETCH, self.figure, adjust, save)
        lower = pane(column(row(self.table_name, self.notes, spacing=12, grow=self.notes), self.table))
        halves = splitter({self.chart: 600, lower: 400}, upright=True)
        self.content.setLayout(column(controls, self.verdict, halves, grow=halves))

    def _choice(self, name: str) -> Chooser:
        choice = Chooser(name)
        choice.activated.connect(self.invalidate)
        return choice

    def show_experiment(self, experiment: Experiment, repetition: str = "") -> None:
        """`repetition` says whether it gave the numbers of the one that it repeats."""
        if self._experiment is None or self._experiment.plan != experiment.plan:
            self.worker.cancel()
            for choice in (self.score, self.figure):  # each starts at what the new plan is about
                choice.offer({})
            self.say(tr("No run has finished yet."))
        self._experiment, self._repetition = experiment, repetition
        self.offer_frame()

    def refresh(self) -> None:
        experiment, self._outdated = self._experiment, self.worker.busy
        if experiment and not experiment.runs:
            self.say(tr("No run has finished yet."))
        elif experiment and not self._outdated:  # runs may finish faster than they can be summed up
            self.score.offer(
                {name: tr(MEASURES[name].title) for name in experiment.measures}, experiment.score
            )
            self.case.offer({case: experiment.plan.in_words(case) for case in experiment.groups})
            self.case.setVisible(bool(experiment.plan.sweeps or experiment.plan.data_sets))
            asked = experiment, self.score.value, self.case.value, self.table_name.value
            self.worker.start(lambda _: _digest(*asked), self._show)

    def _show(self, digest: ExperimentDigest) -> None:
        self.say("")
        self.verdict.setText(f"{self._repetition} {digest.sentence}".strip())
        self.notes.setText(" ".join(digest.notes))
        self.figure.offer({name: name for name in digest.figures})
        self.table_name.offer({name: name for name in digest.tables})
        self.chart.show_chart(digest.figures.get(self.figure.value))
        self.table.show_sheet(digest.table)
        if self._outdated:
            self.offer_frame()


def _digest(experiment: Experiment, measure: str, case: Case, table: str) -> ExperimentDigest:
    tests = rank_tests(experiment, measure)
    makers = _tables(experiment, measure, case, tests)
    return ExperimentDigest(
        verdict(experiment, measure, case, tests),
        [
            *(
                each.in_words()
                for each in friedman_tests(experiment, measure)
                if each.case.values == case.values
            ),
            *report.declarations(experiment),
        ],
        _figures(experiment, measure, case),
        list(makers),
        makers.get(table, makers[tr("Summary")])(),
    )


def _figures(experiment: Experiment, measure: str, case: Case) -> dict[str, Chart]:
    figures = {
        tr("Score against {setting}").format(setting=setting): each
        for setting in experiment.plan.sweeps
        for each in charts.sweep(experiment, measure, setting, case)
    }
    for number, chart in enumerate(charts.box_plot(experiment, measure, case)):
        figures[tr("Box plot") + f" ({chart.x.label})" * bool(number)] = chart
    for axis in AXES:
        for chart in charts.convergence(experiment, axis, case):
            title = tr("Convergence: {fitness} by {axis}").format(fitness=chart.y.label, axis=chart.x.label)
            figures[title] = chart
    return figures


def _tables(
    experiment: Experiment, measure: str, case: Case, tests: list[RankTest]
) -> dict[str, Callable[[], Sheet]]:
    makers: dict[str, Callable[[], Sheet]] = {
        tr("Summary"): partial(tables.summary_table, experiment, [measure]),
        tr("All scores"): partial(tables.overview_table, experiment, experiment.measures),
        tr("Every run"): partial(tables.runs_table, experiment),
        tr("Rank tests"): partial(tables.tests_table, experiment, tests),
        tr("Settings"): partial(tables.settings_table, experiment),
    }
    if (supplied := tables.reconstructions_table(experiment)).rows:
        makers[supplied.name] = lambda: supplied
    if experiment.plan.data_sets:
        makers[tr("Mean rank; wins, ties, losses")] = partial(
            tables.ranking_table, experiment, measure, tests
        )
    for name, run in experiment.best_runs(measure, case).items():
        if run.confusion:
            makers[tr("Scores by class")] = partial(tables.classes_table, experiment)
            title = tr("Confusion matrix: best run of {method}").format(method=name)
            makers[title] = partial(tables.run_confusion_table, run)
    return makers
