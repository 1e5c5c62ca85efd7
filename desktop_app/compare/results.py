"""One experiment's sentence, figures and tables, which follow it as its runs finish."""

from collections.abc import Callable
from functools import partial
from typing import Any, NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QSplitter, QWidget

from desktop_app.compare.displays import ChartView, SheetTable
from desktop_app.plots.view import View
from desktop_app.session import Session
from desktop_app.widgets.basics import STRETCH, button, column, label, row
from desktop_app.widgets.empty import EmptyState
from desktop_app.workers import Worker
from engine.base.language import tr
from engine.base.parameters import Value
from engine.base.sheets import Sheet
from engine.experiments import charts, report, tables
from engine.experiments.plan import MEASURES
from engine.experiments.record import AXES, Experiment
from engine.experiments.statistics import RankTest, rank_tests, verdict
from engine.experiments.svg import Chart


class Findings(NamedTuple):
    sentence: str
    notes: list[str]
    figures: dict[str, Chart]
    tables: list[str]
    table: Sheet


class Results(View):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._worker = Worker(session.jobs, self, quiet=True)
        self._experiment: Experiment | None = None
        self._outdated = False
        self.score, self.value = self._choice(tr("Judge by")), self._choice(tr("Value of the swept setting"))
        self.figure, self.table_name = self._choice(tr("Figure")), self._choice(tr("Table"))
        self.sentence, self.notes = label(kind="heading", wrap=True), label(kind="muted", wrap=True)
        self.sentence.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.chart, self.table = ChartView(), SheetTable(tr("Results"))
        save = button(tr("Save figure…"), self.chart.ask_to_save)
        controls = row(label(tr("Judge by")), self.score, self.value, STRETCH, self.figure, save)
        lower, below = QWidget(), row(self.table_name, self.notes, spacing=12)
        below.setStretchFactor(self.notes, 1)
        lower.setLayout(column(below, self.table))
        halves = QSplitter(Qt.Orientation.Vertical, childrenCollapsible=False, handleWidth=8)
        halves.addWidget(self.chart)
        halves.addWidget(lower)
        halves.setSizes([600, 400])
        content, layout = QWidget(), column(controls, self.sentence, halves)
        layout.setStretchFactor(halves, 1)
        content.setLayout(layout)
        self._empty = EmptyState(content)
        self.setLayout(row(self._empty))

    def _choice(self, name: str) -> QComboBox:
        choice = QComboBox(accessibleName=name, maxVisibleItems=25)
        choice.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        choice.activated.connect(self.invalidate)
        return choice

    def show_experiment(self, experiment: Experiment) -> None:
        if self._experiment is None or self._experiment.plan != experiment.plan:
            self._worker.cancel()
            self.score.clear()
            self._empty.say(tr("No run has finished yet."))
        self._experiment = experiment
        self.offer_frame()

    def refresh(self) -> None:
        experiment, self._outdated = self._experiment, self._worker.busy
        if experiment and not experiment.runs:
            self._empty.say(tr("No run has finished yet."))
        elif experiment and not self._outdated:  # runs may finish faster than they can be summed up
            _offer(
                self.score, {tr(MEASURES[name].title): name for name in experiment.measures}, experiment.score
            )
            _offer(self.value, {f"{experiment.plan.sweep} = {value}": value for value in experiment.groups})
            self.value.setVisible(bool(experiment.plan.sweep))
            asked = (
                experiment,
                self.score.currentData(),
                self.value.currentData(),
                self.table_name.currentText(),
            )
            self._worker.start(lambda _: _findings(*asked), self._show)

    def _show(self, findings: Findings) -> None:
        self._empty.say("")
        self.sentence.setText(findings.sentence)
        self.notes.setText(" ".join(findings.notes))
        _offer(self.figure, {name: name for name in findings.figures})
        _offer(self.table_name, {name: name for name in findings.tables})
        self.chart.show_chart(findings.figures.get(self.figure.currentText()))
        self.table.show_sheet(findings.table)
        if self._outdated:
            self.offer_frame()


def _offer(choice: QComboBox, items: dict[str, Any], otherwise: Any = None) -> None:
    """Keeps what was chosen, and an open list, where it can."""
    if list(items) != [choice.itemText(place) for place in range(choice.count())]:
        chosen = items.get(choice.currentText(), otherwise)
        choice.clear()
        for text, data in items.items():
            choice.addItem(text, data)
        choice.setCurrentIndex(max(0, choice.findData(chosen)))


def _findings(experiment: Experiment, measure: str, value: Value | None, table: str) -> Findings:
    tests = rank_tests(experiment, measure)
    makers = _tables(experiment, measure, value, tests)
    return Findings(
        verdict(experiment, measure, value, tests),
        report.declarations(experiment),
        _figures(experiment, measure, value),
        list(makers),
        makers.get(table, makers[tr("Summary")])(),
    )


def _figures(experiment: Experiment, measure: str, value: Value | None) -> dict[str, Chart]:
    figures = {tr("Score against the swept setting"): each for each in charts.sweep(experiment, measure)}
    figures |= {tr("Box plot"): each for each in charts.box_plot(experiment, measure, value)}
    for axis in AXES:
        for chart in charts.convergence(experiment, axis, value):
            figures[
                tr("Convergence: {fitness} by {axis}").format(fitness=chart.y_label, axis=chart.x_label)
            ] = chart
    return figures


def _tables(
    experiment: Experiment, measure: str, value: Value | None, tests: list[RankTest]
) -> dict[str, Callable[[], Sheet]]:
    makers: dict[str, Callable[[], Sheet]] = {
        tr("Summary"): partial(tables.summary_table, experiment, [measure]),
        tr("All scores"): partial(tables.overview_table, experiment, experiment.measures),
        tr("Every run"): partial(tables.runs_table, experiment),
        tr("Rank tests"): partial(tables.tests_table, experiment, tests),
        tr("Settings"): partial(tables.settings_table, experiment),
    }
    for name, run in experiment.best_runs(measure, value).items():
        if run.confusion:
            makers[tr("Scores by class")] = partial(tables.classes_table, experiment)
            title = tr("Confusion matrix: best run of {method}").format(method=name)
            makers[title] = partial(tables.run_confusion_table, run)
    return makers
