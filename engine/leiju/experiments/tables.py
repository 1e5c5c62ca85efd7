"""An experiment's results as tables, which the window, the command line and every export show alike."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from leiju.base.arrays import NO_TOPIC
from leiju.base.language import tr
from leiju.base.parameters import Parameter, Value, Values
from leiju.base.sheets import Sheet
from leiju.evaluation.agreement import Confusion
from leiju.evaluation.scores import SCORES
from leiju.experiments.plan import MEASURES, Case, method_of
from leiju.experiments.ranking import friedman_tests, wins_ties_losses
from leiju.experiments.record import AXES, Experiment, RunRecord
from leiju.experiments.statistics import RankTest, Summary
from leiju.methods.catalogue import METHODS
from leiju.methods.variant import VARIANT, reconstruction
from leiju.settings import PRESET

RUN_FIELDS = ("method", "seed", "k", "documents", "terms", *AXES, "local_steps", "objective", "fitness")
STYLED_ROWS = 200  # the first rows decide how a column shows its numbers
Rows = list[tuple[Any, ...]]


def in_case(experiment: Experiment, case: Case, text: str) -> str:
    return ": ".join(filter(None, [experiment.plan.in_words(case), text]))


def number_style(rows: Sequence[Sequence[Any]], place: int) -> str:
    """How one column is rounded for reading, as for `format`; empty if it holds more than numbers."""
    cells = [row[place] for row in rows[:STYLED_ROWS] if row[place] is not None]
    if any(isinstance(cell, bool) or not isinstance(cell, int | float) for cell in cells):
        return ""
    if all(isinstance(cell, int) for cell in cells):
        return ".15g"
    return ".3g" if any(0 < abs(cell) < 5e-4 for cell in cells) else ".4f"


def _sheet(experiment: Experiment, name: str, header: list[str], rows: Rows) -> Sheet:
    """Each row starts with its case, which becomes a column for the data set and one for each sweep."""
    several = any(row[0].data for row in rows)
    cells = [(*[case.data] * several, *case.values, *rest) for case, *rest in rows]
    return Sheet(name, [*[tr("Data set")] * several, *experiment.plan.sweeps, *header], cells)


def runs_table(experiment: Experiment) -> Sheet:
    """Its header is never translated, as scripts read it."""
    plan, scores = experiment.plan, [name for name in experiment.measures if name in SCORES]
    rows = [
        (run.case, run.name, *(getattr(run, name) for name in RUN_FIELDS), *map(run.measure, scores))
        for run in experiment.in_order
    ]
    swept = [f"value_{name}" if len(plan.sweeps) > 1 else "value" for name in plan.sweeps]
    header = [*["data"] * bool(plan.data_sets), *swept, "name", *RUN_FIELDS, *scores]
    return _sheet(experiment, tr("Every run"), [], rows)._replace(header=header)


def curves_table(experiment: Experiment) -> Sheet:
    rows = [(run.case, run.name, run.seed, *point) for run in experiment.in_order for point in run.curve]
    titles = [tr(MEASURES[name].title) for name in (*AXES, "fitness")]
    return _sheet(experiment, tr("Curves"), [tr("Method"), tr("Seed"), *titles], rows)


def summary_table(experiment: Experiment, measures: list[str]) -> Sheet:
    rows = [
        (case, name, tr(MEASURES[measure].title), *Summary.of(numbers, measure))
        for measure in measures
        for case in experiment.groups
        for name, numbers in experiment.samples(measure, case).items()
    ]
    header = [
        tr("Method"),
        tr("Score"),
        tr("Runs"),
        tr("Median"),
        tr("Mean"),
        tr("SD"),
        tr("Best"),
        tr("Worst"),
    ]
    return _sheet(experiment, tr("Summary"), header, rows)


def overview_table(experiment: Experiment, measures: list[str], medians: Sequence[str] = ()) -> Sheet:
    rows: Rows = []
    for case, groups in experiment.groups.items():
        samples = {measure: experiment.samples(measure, case) for measure in (*medians, *measures)}
        for name in groups:
            middles = (
                float(np.median(samples[each][name])) if name in samples[each] else None for each in medians
            )
            rows.append(
                (case, name, *middles, *(_mean_and_sd(samples[each].get(name), each) for each in measures))
            )
    titles = [tr("{score}: median").format(score=tr(MEASURES[each].title)) for each in medians]
    titles += [tr(MEASURES[each].title) for each in measures]
    return _sheet(experiment, tr("Mean ± SD"), [tr("Method"), *titles], rows)


def ranking_table(experiment: Experiment, measure: str, tests: list[RankTest]) -> Sheet:
    """Each entry's mean rank over the data sets, and its wins, ties and losses against each other entry."""
    names = list(experiment.plan.entries)
    rows = [
        (
            found.case,
            name,
            rank,
            *("/".join(map(str, wins_ties_losses(tests, found.case, name, other))) for other in names),
        )
        for found in friedman_tests(experiment, measure)
        for name, rank in found.ranks.items()
    ]
    return _sheet(
        experiment, tr("Mean rank; wins, ties, losses"), [tr("Method"), tr("Mean rank"), *names], rows
    )


def _mean_and_sd(numbers: list[float] | None, measure: str) -> str:
    if not numbers:
        return ""
    summary = Summary.of(numbers, measure)
    digits = int(np.clip(3 - np.floor(np.log10(max(abs(summary.mean), 1))), 0, 3))
    digits = 0 if all(number == int(summary.mean) for number in numbers) else digits
    return " ± ".join(f"{each:.{digits}f}" for each in (summary.mean, summary.sd) if each is not None)


def tests_table(experiment: Experiment, tests: list[RankTest]) -> Sheet:
    header = [tr("Ahead"), tr("Behind"), tr("Share of pairs won"), tr("p (Mann-Whitney)"), tr("p (Holm)")]
    return _sheet(experiment, tr("Rank tests"), header, list(tests))


def classes_table(experiment: Experiment) -> Sheet:
    """Means over the runs."""
    rows: Rows = []
    for case, groups in experiment.groups.items():
        for name, runs in groups.items():
            per_run = [Confusion.from_cells(run.confusion).per_class() for run in runs if run.confusion]
            for each, first in per_run[0].items() if per_run else ():
                means = np.mean([scores[each][1:] for scores in per_run], axis=0)
                rows.append((case, name, each, first.size, *means.tolist()))
    return _sheet(experiment, tr("Classes"), [tr("Method"), *_class_header()], rows)


def _class_header(*between: str) -> list[str]:
    titles = (tr(SCORES[name].title) for name in ("precision", "recall", "f"))
    return [tr("Class"), tr("Documents"), *between, *titles]


def confusion_table(confusion: Confusion, names: dict[int, str]) -> Sheet:
    """Matched topics come in the order of their classes, and zeros are blank, so that the diagonal shows."""
    matched = [confusion.matching[row] for row in sorted(confusion.matching)]
    order = list(dict.fromkeys([*matched, *range(len(confusion.topics))]))
    counts = confusion.counts[:, order].astype(np.int32).toarray()
    rows = [
        (name, size, *(count or None for count in row.tolist()), *scores)
        for (name, (size, *scores)), row in zip(confusion.per_class().items(), counts, strict=True)
    ]
    names = names | {NO_TOPIC: tr("Set aside")}
    titles = (names.get(topic, str(topic + 1)) for topic in np.take(confusion.topics, order).tolist())
    return Sheet(tr("Confusion matrix"), _class_header(*titles), rows)


def run_confusion_table(run: RunRecord) -> Sheet:
    name = tr("Confusion matrix of {method}, seed {seed}").format(method=run.name, seed=run.seed)
    return confusion_table(Confusion.from_cells(run.confusion), {})._replace(name=name)


def settings_table(experiment: Experiment) -> Sheet:
    plan, settings = experiment.plan, experiment.settings
    everywhere = {
        tr("Version of Leiju"): experiment.version,
        tr("Documents"): experiment.data,
        tr("Classes"): ", ".join(plan.classes),
        tr("Preset"): PRESET.in_words(plan.preset),
        tr("Seeds"): f"{plan.seed}–{plan.seed + plan.runs - 1}",
        tr("User words"): ", ".join(plan.user_words),
        tr("Stop words"): ", ".join(plan.stop_words),
    }
    rows: Rows = [(name, *[value] * len(settings)) for name, value in everywhere.items() if value]

    def cell(parameter: Parameter, own: dict[str, Value]) -> str | None:
        """Blank where the setting had no effect in any case."""
        applies = any(Values(own | plan.swept(case)).applies(parameter) for case in plan.cases)
        return parameter.in_words(own[parameter.name]) if parameter.name in own and applies else None

    for each in (VARIANT, *plan.parameters):
        cells = [cell(each, own) for own in settings.values()]
        rows += [(tr(each.label), *cells)] if any(cells) else []
    return Sheet(tr("Settings"), [tr("Setting"), *settings], rows)


def reconstructions_table(experiment: Experiment) -> Sheet:
    """What the papers leave open."""
    methods = dict.fromkeys(map(method_of, experiment.settings))
    rows = [(name, str(supplied)) for name in methods if (supplied := reconstruction(METHODS[name]))]
    return Sheet(tr("Reconstructed"), [tr("Method"), tr("Reconstructed")], rows)
