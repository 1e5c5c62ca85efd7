"""An experiment's tables and conclusions as Markdown and LaTeX."""

import re
from math import inf
from typing import Any

from leiju.base.language import tr
from leiju.base.sheets import Sheet
from leiju.base.threads import spans
from leiju.evaluation.scores import SCORES
from leiju.experiments import tables
from leiju.experiments.plan import ALIKE, BASELINE, FIND_K, MEASURES, RESTARTS, Case, Plan, method_of
from leiju.experiments.ranking import Friedman, friedman_tests
from leiju.experiments.record import Experiment, RunRecord
from leiju.experiments.statistics import RankTest, verdict
from leiju.pipeline import LOPSIDED_SHARE

IN_BRIEF = ("cohesion", "nmi", "ari", "k", "evaluations", "seconds")
COLUMNS_A_TABLE = 4  # of scores, so that a table fits a page
LATEX = {sign: f"${sign}$" for sign in "<>|"} | {sign: f"\\{sign}" for sign in "&%$#_{}"}
LATEX |= {"\\": r"\textbackslash{}", "~": r"\~{}", "^": r"\^{}", "[": "{[}", "*": "{*}", "±": r"$\pm$"}


def conclusions(experiment: Experiment, tests: list[RankTest]) -> list[str]:
    """A sentence for each case, and the ranks over data sets. `tests` are of the experiment's score."""
    verdicts = [(case, verdict(experiment, experiment.score, case, tests)) for case in experiment.groups]
    rankings = [(each.case, each.in_words()) for each in friedman_tests(experiment, experiment.score)]
    return [tables.in_case(experiment, *each) for each in verdicts + rankings]


def declarations(experiment: Experiment) -> list[str]:
    """What a reader must know to judge the numbers."""
    notes = []
    if experiment.remaining():
        note = tr("Unfinished. Runs done: {done} of {total}.")
        notes.append(note.format(done=len(experiment.runs), total=experiment.plan.n_trials))
    if experiment.runs and experiment.score != experiment.plan.score:
        note = tr("The score {score} is undefined here, so methods are ranked by cohesion.")
        notes.append(note.format(score=tr(MEASURES[experiment.plan.score].title)))
    if refined := dict.fromkeys(run.name for run in experiment.in_order if run.local_steps):
        note = tr("Local steps were taken by {methods}, and count as evaluations.")
        notes.append(note.format(methods=", ".join(refined)))
    for case, groups in experiment.groups.items():
        if lopsided := [name for name, runs in groups.items() if 2 * sum(map(_lopsided, runs)) > len(runs)]:
            note = tr("In most runs, {methods} put over {share:.0%} of the documents in one topic.")
            note = note.format(methods=", ".join(lopsided), share=LOPSIDED_SHARE)
            notes.append(tables.in_case(experiment, case, note))
    notes += _costs(experiment) + _kinds_of_restarts(experiment.plan)
    if any(
        run.k == 1 and experiment.plan.own(run.name, run.case).by_name.get(FIND_K.name)
        for run in experiment.runs
    ):
        notes.append(tr("The density rule found one topic, as no document lies beyond its “separation”."))
    if _differ(experiment, "k"):
        notes.append(tr("The runs end with different numbers of topics, and many scores favour more topics."))
    if _differ(experiment, "objective"):
        notes.append(tr("The methods lower different fitness functions, whose values cannot be compared."))
    uses_chi = any("chi" in str(values["selector"]) for values in experiment.settings.values())
    if uses_chi and any(run.confusion for run in experiment.runs):
        notes.append(tr("The selector chi was given the known classes, which no other method sees."))
    return notes


def _costs(experiment: Experiment) -> list[str]:
    spent = {
        name: max(run.evaluations for run in experiment.runs if run.name == name)
        for name in {run.name for run in experiment.runs}
    }
    if RESTARTS in map(method_of, spent) or max(spent.values(), default=0) <= 2 * spent.get(BASELINE, inf):
        return []
    note = tr(
        "K-means used at most {least:,} evaluations, and others up to {most:,}. "
        "Set an evaluation budget to compare with {restarts} at equal cost."
    )
    return [note.format(least=spent[BASELINE], most=max(spent.values()), restarts=RESTARTS)]


def _kinds_of_restarts(plan: Plan) -> list[str]:
    """Their names do not say what tells them apart."""
    kinds = {name: plan.own(name, Case()) for name in plan.entries if method_of(name) == RESTARTS}
    differing = [each for each in ALIKE if len({own[each] for own in kinds.values()}) > 1]
    note = tr("{method} has {settings}.")
    return [
        note.format(method=name, settings=", ".join(f"{each.name} = {own[each]}" for each in differing))
        for name, own in kinds.items()
        if differing
    ]


def _differ(experiment: Experiment, field: str) -> bool:
    """Whether runs that are ranked together differ in this."""
    return len({(run.case, getattr(run, field)) for run in experiment.runs}) > len(experiment.groups)


def _lopsided(run: RunRecord) -> bool:
    return run.k > 2 and run.scores["largest_share"] > LOPSIDED_SHARE


def repetition(experiment: Experiment, earlier: Experiment) -> str:
    """Whether the runs that both have came out the same, times aside."""
    before = {run.trial: (run.fitness, run.scores) for run in earlier.runs}
    same = [before[run.trial] == (run.fitness, run.scores) for run in experiment.runs if run.trial in before]
    if experiment.fingerprint != earlier.fingerprint:
        return tr("The saved experiment ran on other documents.")
    sentence = tr("Runs that gave exactly the numbers saved by Leiju {version}: {same} of {total}.")
    return sentence.format(version=earlier.version, same=sum(same), total=len(same))


def as_json(experiment: Experiment, tests: list[RankTest]) -> dict[str, Any]:
    """The record without its labels, and with the tests."""
    record, cases = experiment.as_json(), {run.case: run for run in experiment.runs}
    return record | {
        "runs": [{key: value for key, value in run.items() if key != "labels"} for run in record["runs"]],
        "tests": [
            {
                "data": case.data,
                "value": cases[case].value,
                **dict(zip(RankTest._fields[1:], rest, strict=True)),
            }
            for case, *rest in tests
        ],
        "friedman": [
            {"swept": experiment.plan.swept(case), **dict(zip(Friedman._fields[1:], rest, strict=True))}
            for case, *rest in friedman_tests(experiment, experiment.score)
        ],
    }


def brief_tables(experiment: Experiment, tests: list[RankTest]) -> list[Sheet]:
    shown = [each for each in dict.fromkeys((experiment.score, *IN_BRIEF)) if each in experiment.measures]
    overview = tables.overview_table(experiment, shown, medians=[experiment.score])
    return [
        sheet for sheet in (overview, tables.ranking_table(experiment, experiment.score, tests)) if sheet.rows
    ]


def report_tables(experiment: Experiment, tests: list[RankTest]) -> list[Sheet]:
    scores = [each for each in experiment.measures if each in SCORES]
    costs = [each for each in experiment.measures if each not in SCORES]
    parts = [kind[span] for kind in (scores, costs) for span in spans(len(kind), COLUMNS_A_TABLE)]
    best = experiment.best_runs(experiment.score, Case())  # none for several cases: too many
    found = [
        tables.summary_table(experiment, [experiment.score]),
        tables.ranking_table(experiment, experiment.score, tests),
        tables.tests_table(experiment, tests),
        *(tables.overview_table(experiment, part) for part in parts),
        tables.classes_table(experiment),
        *(tables.run_confusion_table(run) for run in best.values() if run.confusion),
        tables.settings_table(experiment),
        tables.reconstructions_table(experiment),
    ]
    return [sheet for sheet in found if sheet.rows]


def markdown(sentences: list[str], sheets: list[Sheet]) -> str:
    lines = [f"{sentence}\n" for sentence in sentences]
    for sheet in sheets:
        header, *rows = (
            [re.sub(r"[\\`*_\[<|&~$]", r"\\\g<0>", cell) for cell in row] for row in texts(sheet)
        )
        lines += [
            f"## {sheet.name}\n",
            *(f"| {' | '.join(row)} |" for row in (header, ["---"] * len(header), *rows)),
            "",
        ]
    return "\n".join(lines)


def latex(sentences: list[str], sheets: list[Sheet]) -> str:
    escapes = str.maketrans(LATEX)
    lines = [
        r"% Needs \usepackage{booktabs,longtable}; with Chinese text, also ctex and XeLaTeX.",
        *(f"{sentence.translate(escapes)}\n" for sentence in sentences),
    ]
    for sheet in sheets:
        header, *rows = (" & ".join(cell.translate(escapes) for cell in row) + r" \\" for row in texts(sheet))
        lines += [
            rf"\begin{{longtable}}{{{'l' * len(sheet.header)}}}",
            rf"\caption{{{sheet.name.translate(escapes)}}} \\ \toprule {header} \midrule \endfirsthead",
            rf"\toprule {header} \midrule \endhead",
            *rows,
            "\\bottomrule\n\\end{longtable}\n",
        ]
    return "\n".join(lines)


def texts(sheet: Sheet) -> list[list[str]]:
    """The header and the rows, each cell on one line."""
    rows = list(sheet.rows)
    styles = [tables.number_style(rows, place) for place in range(len(sheet.header))]
    cells = (
        ["" if cell is None else format(cell, style) for cell, style in zip(row, styles, strict=True)]
        for row in rows
    )
    return [[" ".join(cell.split()) for cell in row] for row in (sheet.header, *cells)]
