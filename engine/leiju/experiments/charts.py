"""An experiment's figures: convergence curves, box plots, and a score against the swept setting."""

import re
from collections.abc import Iterator

import numpy as np

from leiju.base.language import tr
from leiju.charts.plots import Axis, Chart, Series
from leiju.experiments.plan import MEASURES, Case, Plan
from leiju.experiments.record import AXES, Experiment, RunRecord
from leiju.experiments.statistics import Summary
from leiju.experiments.tables import in_case

CURVE_POINTS = 120


def convergence(experiment: Experiment, axis: str, case: Case) -> list[Chart]:
    """One chart for each fitness that was lowered, as different ones share no scale."""
    charts = []
    for objective, alike in _by_objective(experiment, case).items():
        end = max(getattr(run, axis) for runs in alike.values() for run in runs)
        series = [
            Series(name, _style(experiment, name), *_curve(runs, axis, end)) for name, runs in alike.items()
        ]
        title = in_case(experiment, case, tr("Fitness (search space) so far, mean ± SD"))
        charts.append(Chart(title, Axis(tr(MEASURES[axis].title)), Axis(objective), series))
    return charts


def _by_objective(experiment: Experiment, case: Case) -> dict[str, dict[str, list[RunRecord]]]:
    """Each entry's runs, under the title of the fitness that they lowered."""
    found: dict[str, dict[str, list[RunRecord]]] = {}
    for name, runs in experiment.groups.get(case, {}).items():
        found.setdefault(", ".join(map(tr, runs[0].objective.split(", "))), {})[name] = runs
    return found


def _curve(runs: list[RunRecord], axis: str, end: float) -> tuple[list[float], list[float], list[float]]:
    """It starts once every run has a value, and a run that has stopped keeps its last."""
    curves = [np.array(run.curve)[:, [AXES.index(axis), -1]].T for run in runs]
    skipped = 0 if axis == "iterations" else end / CURVE_POINTS  # a lone start would dwarf the differences
    grid = np.linspace(max(skipped, *(xs[0] for xs, _ in curves)), end, CURVE_POINTS)
    if axis != "seconds":
        grid = np.unique(grid.round())
    levels = np.array([ys[np.searchsorted(xs, grid, "right") - 1] for xs, ys in curves])
    return levels.mean(axis=0).tolist(), grid.tolist(), levels.std(axis=0, ddof=int(len(runs) > 1)).tolist()


def box_plot(experiment: Experiment, measure: str, case: Case) -> list[Chart]:
    """One chart or, for the fitness, as many as for `convergence`."""
    samples = experiment.samples(measure, case)
    series = [Series(name, _style(experiment, name), numbers) for name, numbers in samples.items()]
    by_label = {tr(MEASURES[measure].title): series}
    if measure == "fitness" and len(objectives := _by_objective(experiment, case)) > 1:
        by_label = {
            label: [each for each in series if each.name in alike] for label, alike in objectives.items()
        }
    title = in_case(experiment, case, tr("Every run, with median and quartiles"))
    return [Chart(title, Axis(label), Axis(), boxes) for label, boxes in by_label.items() if boxes]


def sweep(experiment: Experiment, measure: str, setting: str, case: Case) -> list[Chart]:
    """The score against one swept setting, with the data set and the other settings as in `case`."""
    plan = experiment.plan
    values, place = plan.sweeps[setting], list(plan.sweeps).index(setting)
    names = tuple(str(value) for value in values if isinstance(value, str | bool))
    points: dict[str, list[tuple[float, float, float]]] = {}
    for number, value in enumerate(values):
        varied = Case(case.data, (*case.values[:place], value, *case.values[place + 1 :]))
        for name, numbers in experiment.samples(measure, varied).items():
            summary = Summary.of(numbers, measure)
            points.setdefault(name, []).append(
                (number if names else float(value), summary.mean, summary.sd or 0)
            )
    series = []
    for name, found in points.items():
        x, y, spread = np.array(sorted(found)).T.tolist()
        series.append(Series(name, _style(experiment, name), y, x, spread))
    held = [f"{name} = {value}" for name, value in plan.swept(case).items() if name != setting]
    title = ", ".join(filter(None, [case.data, *held, tr("Mean ± SD")]))
    return (
        [Chart(title, Axis(setting, names=names), Axis(tr(MEASURES[measure].title)), series)]
        if series
        else []
    )


def every_chart(experiment: Experiment) -> Iterator[tuple[str, Chart]]:
    """What an export holds, each with the stem of its file's name."""
    plan = experiment.plan
    kinds: dict[str, list[Chart]] = {}
    for case in experiment.groups:
        suffix = case_suffix(plan, case)
        kinds |= {f"curve-{axis}{suffix}": convergence(experiment, axis, case) for axis in AXES}
        for measure in experiment.measures if case == Case() else [experiment.score]:
            kinds[f"box-{measure}{suffix}"] = box_plot(experiment, measure, case)
        for setting, value in plan.swept(case).items():
            alone = len(plan.sweeps) == 1
            stem = ("" if alone else f"-by-{setting}") + case_suffix(plan, case, without=setting)
            if value != plan.sweeps[setting][0]:  # one chart holds all its values
                continue
            for measure in experiment.measures if alone else [experiment.score]:
                kinds[f"sweep-{measure}{stem}"] = sweep(experiment, measure, setting, case)
    for stem, charts in kinds.items():
        yield from (
            (f"{stem}-{number}" if number > 1 else stem, chart) for number, chart in enumerate(charts, 1)
        )


def case_suffix(plan: Plan, case: Case, without: str = "") -> str:
    """The case as part of a file's name. Data sets are numbered, since two names may be spelt alike there."""
    data = [f"{plan.data_sets.index(case.data) + 1}-{case.data[:40]}"] if case.data else []
    parts = data + [f"{name}-{value}" for name, value in plan.swept(case).items() if name != without]
    return "".join("-" + re.sub(r"[^\w.-]", "_", part) for part in parts)


def _style(experiment: Experiment, name: str) -> int:
    return list(experiment.plan.entries).index(name)
