import csv
from dataclasses import replace

import numpy as np
import openpyxl
import pytest
from scipy.stats import friedmanchisquare, mannwhitneyu

from leiju.base.messages import LeijuError
from leiju.base.progress import Progress
from leiju.base.sheets import Sheet
from leiju.evaluation.agreement import Confusion
from leiju.experiments import charts, folder, report, tables
from leiju.experiments.plan import Case, Plan, with_restarts, without_restarts
from leiju.experiments.ranking import friedman_tests
from leiju.experiments.record import Experiment, RunRecord
from leiju.experiments.statistics import Summary, holm, rank_tests, verdict


def made(samples, objectives=None, curves=None):
    """An experiment whose runs have these numbers as NMI, SSE and fitness."""
    runs = [
        RunRecord(
            name,
            name,
            None,
            seed,
            2,
            9,
            9,
            4,
            40,
            0,
            1.0,
            (objectives or {}).get(name, "sse"),
            number,
            {"nmi": number, "sse": number},
            curves[seed] if curves else [],
            [],
        )
        for name, numbers in samples.items()
        for seed, number in enumerate(map(float, numbers))
    ]
    return Experiment(Plan({name: {} for name in samples}), "1", "made", "", {}, tuple(runs))


def sentence(experiment, measure="nmi"):
    return verdict(experiment, measure, Case(), rank_tests(experiment, measure))


def test_holm_on_a_case_worked_by_hand():
    assert holm([0.01, 0.04, 0.03, 0.005]) == pytest.approx([0.03, 0.06, 0.06, 0.02])
    assert holm([0.6, 0.7]) == [1, 1]
    assert holm([]) == []


def test_best_and_worst_follow_the_direction_of_the_score():
    assert Summary.of([1, 2, 6], "nmi") == pytest.approx((3, 2, 3, 7**0.5, 6, 1))
    assert Summary.of([1, 2, 6], "sse")[4:] == (1, 6)


def test_rounding_is_no_spread():
    assert Summary.of([0.1 + 0.2, 0.3, 0.3], "nmi").sd == 0


def test_different_numbers_of_topics_are_pointed_out():
    experiment = made({"kmeans": [1], "pso": [2]})
    runs = [replace(run, scores={"nmi": 1, "largest_share": 0.5}) for run in experiment.runs]
    for k, expected in ((2, False), (5, True)):
        notes = report.declarations(replace(experiment, runs=(runs[0], replace(runs[1], k=k))))
        assert any("different numbers of topics" in note for note in notes) == expected


def test_the_sentence_says_what_beat_what_even_if_it_is_kmeans():
    experiment = made({"kmeans": range(20, 30), "pso": range(10), "sofm": np.arange(19.5, 29.5)})
    assert sentence(experiment) == "By NMI, kmeans beat pso (corrected p < 0.05), but not clearly sofm."
    assert sentence(experiment, "sse") == "By SSE (input space), pso beat kmeans, sofm (corrected p < 0.05)."
    first = rank_tests(experiment, "nmi")[0]
    assert (first.share, first.p) == (1, mannwhitneyu(range(20, 30), range(10)).pvalue)
    assert first.corrected == pytest.approx(3 * first.p)


def test_what_kmeans_beat_is_told_even_where_it_came_second():
    experiment = made({"kmeans": range(20, 30), "pso": range(10), "sofm": range(40, 50)})
    assert sentence(experiment).endswith("sofm beat kmeans, pso (corrected p < 0.05). K-means beat pso.")


@pytest.mark.parametrize(
    ("samples", "words"),
    [
        ({"kmeans": range(0, 20, 2), "pso": range(1, 21, 2)}, "no method was shown"),
        ({"kmeans": [0.1 + 0.2] * 10, "pso": [0.3] * 10}, "no method was shown"),
        ({"kmeans": [1, 2, 3], "pso": [4, 5, 6]}, "too few runs"),
        ({"kmeans": [1], "pso": [1]}, "too few runs"),
        ({"kmeans": [1, 2, 3]}, "no two methods"),
    ],
)
def test_nothing_is_claimed_without_evidence(samples, words):
    assert words in sentence(made(samples))


def test_each_search_is_set_against_restarts():
    samples = {
        "kmeans-restarts": range(20, 30),
        "pso": range(40, 50),
        "sofm": range(10),
        "memetic": range(20, 30),
    }
    assert sentence(made(samples)).endswith(
        "Better than kmeans-restarts: pso. Not told apart from kmeans-restarts: memetic. "
        "Worse than kmeans-restarts: sofm."
    )


def test_a_search_is_set_only_against_the_restarts_with_its_fitness():
    bare = Plan({"pso": {}, "ga-kmeans": {}}, {"evaluations": 500}, "paper")
    plan = with_restarts(bare)
    samples = {name: range(20 * place, 20 * place + 10) for place, name in enumerate(plan.entries)}
    experiment = replace(made(samples), plan=plan)
    assert sentence(experiment).endswith(
        "0.05). Worse than kmeans-restarts: pso. Worse than kmeans-restarts:2: ga-kmeans."
    )
    runs = [replace(run, scores={"nmi": 1}) for run in experiment.runs]
    notes = report.declarations(replace(experiment, runs=tuple(runs)))
    assert "kmeans-restarts:2 has fitness = sse, distance = euclidean." in notes
    own = replace(bare, entries=bare.entries | {"kmeans-restarts": {"start": "spread"}})
    assert (without_restarts(plan), without_restarts(own)) == (bare, own)


@pytest.mark.parametrize("distances", [("cosine",), ("cosine", "minkowski")])
def test_the_settings_list_only_what_had_an_effect(conduct, distances):
    experiment = conduct(Plan({"pso": {}}, {"iterations": 1}, runs=1, sweeps={"distance": distances}))
    assert ("Minkowski order" in dict(tables.settings_table(experiment).rows)) == ("minkowski" in distances)
    assert "the first velocity" in dict(tables.reconstructions_table(experiment).rows)["pso"]


def test_ranks_over_data_sets_agree_with_scipy():
    names, medians = (
        ("kmeans", "pso", "sofm"),
        {"a": (1, 2, 3), "b": (1, 3, 3), "c": (2, 1, 3), "d": (1, 2, 4)},
    )
    parts = {
        data: made({name: level + np.arange(10) / 99 for name, level in zip(names, row, strict=True)})
        for data, row in medians.items()
    }
    runs = tuple(replace(run, data=data) for data, part in parts.items() for run in part.runs)
    experiment = replace(parts["a"], plan=replace(parts["a"].plan, data_sets=tuple(parts)), runs=runs)
    (found,) = friedman_tests(experiment, "nmi")
    assert (found.statistic, found.p) == pytest.approx(friedmanchisquare(*np.transpose([*medians.values()])))
    assert found.critical_difference == pytest.approx(2.343 * (12 / 24) ** 0.5, abs=1e-3)  # Demšar's table 5
    rows = tables.ranking_table(experiment, "nmi", rank_tests(experiment, "nmi")).rows
    assert rows[1:] == [("pso", 2.125, "3/0/1", "", "0/1/3"), ("sofm", 1.125, "4/0/0", "3/1/0", "")]


def test_different_fitness_functions_are_neither_ranked_nor_overlaid():
    experiment = made({"kmeans": range(9), "pso": range(10, 19)}, {"pso": "addc"}, [[[0, 1, 0.1, 5]]] * 9)
    assert rank_tests(experiment, "fitness") == []
    curves, boxes = (
        charts.convergence(experiment, "iterations", Case()),
        charts.box_plot(experiment, "fitness", Case()),
    )
    assert [chart.y.label for chart in curves] == [chart.x.label for chart in boxes] == ["sse", "addc"]
    assert [[each.name for each in chart.series] for chart in boxes] == [["kmeans"], ["pso"]]


def test_a_curve_is_the_mean_of_steps_that_hold_their_last_value():
    curves = [[[0, 10, 0.1, 8], [2, 30, 0.3, 4]], [[0, 10, 0.1, 6], [3, 40, 0.4, 0]]]
    (series,) = charts.convergence(made({"pso": [4, 0]}, curves=curves), "iterations", Case())[0].series
    assert (series.x, series.y) == ([0, 1, 2, 3, 4], [7, 7, 5, 2, 2])
    assert series.spread[0] == pytest.approx(2**0.5)


def test_a_confusion_matrix_has_its_matches_on_the_diagonal():
    confusion = Confusion.of(np.array([5, 5, 2, 2, 2, -1]), [*"aaabbb"])
    sheet = tables.confusion_table(Confusion.from_cells(confusion.cells()), {5: "five"})
    assert sheet.header[2:5] == ["five", "3", "Set aside"]
    assert [row[:5] for row in sheet.rows] == [("a", 3, 2, 1, None), ("b", 3, None, 2, 1)]
    assert sheet.rows[0][5:] == pytest.approx((1, 2 / 3, 0.8))


def test_a_method_that_wins_with_one_giant_topic_is_pointed_out(conduct):
    experiment = conduct(Plan({"kmeans": {}, "pso": {}}, {"iterations": 1}, runs=1))
    assert not any("one topic" in note for note in report.declarations(experiment))
    first, second = experiment.in_order
    lopsided = replace(experiment, runs=(first, replace(second, scores={"largest_share": 0.9})))
    assert "In most runs, pso put over 75% of the documents in one topic." in report.declarations(lopsided)


def test_class_names_stay_text_in_markdown_and_latex():
    sheet = Sheet("Classes", ["name", "f"], [("a|b\n<i>_50%&\\", 0.123456)])
    assert r"| a\|b \<i>\_50%\&\\ | 0.1235 |" in report.markdown([], [sheet])
    assert r"a$|$b $<$i$>$\_50\%\&\textbackslash{} & 0.1235 \\" in report.latex([], [sheet])


def test_the_numbers_of_a_column_are_rounded_alike():
    sheet = Sheet("", ["runs", "mean", "p"], [(30, 0.5, 1.234e-7), (2, 0, None), (1, 12.34567, 0.04321)])
    assert report.texts(sheet)[1:] == [
        ["30", "0.5000", "1.23e-07"],
        ["2", "0.0000", ""],
        ["1", "12.3457", "0.0432"],
    ]


def test_a_swept_switch_is_not_shown_as_a_number():
    assert report.texts(Sheet("", ["meanings"], [(True,), (False,)]))[1:] == [["True"], ["False"]]


def test_an_export_holds_unrounded_runs_and_reloads(conduct, tmp_path):
    plan = Plan({"kmeans": {}, "pso": {}}, {"iterations": 2}, "paper", 2, sweeps={"k": (1, 3)})
    experiment = conduct(plan)
    folder.export(experiment, tmp_path / "结果", Progress())
    files = {path.name: path for path in (tmp_path / "结果").iterdir()}
    rows = list(csv.DictReader(files["runs.csv"].read_text(encoding="utf-8-sig").splitlines()))
    cohesions = [run.scores["cohesion"] for run in experiment.in_order]
    assert [float(row["cohesion"]) for row in rows] == cohesions
    header, *cells = openpyxl.load_workbook(files["results.xlsx"])["Every run"].values
    assert [row[header.index("cohesion")] for row in cells] == pytest.approx(cohesions, rel=1e-15)
    assert {"results.md", "results.tex", "sweep-nmi.svg", "box-nmi-k-3.svg", "curve-seconds-k-1.svg"} < set(
        files
    )
    assert all(
        any(path.match(pattern) for pattern in (folder.RECORD, *folder.WRITTEN)) for path in files.values()
    )
    assert folder.occupant(tmp_path / "结果").in_order == experiment.in_order


@pytest.mark.parametrize(
    ("name", "content", "cause"),
    [
        ("runs.csv", "mine", "overwritten"),
        ("experiment.json", "{", "damaged"),
        ("experiment.json", "[]", "damaged"),
        ("experiment.json", '{"format": 99}', "newer"),
    ],
)
def test_a_folder_with_other_work_is_refused(tmp_path, name, content, cause):
    (tmp_path / name).write_text(content)
    with pytest.raises(LeijuError, match=cause):
        folder.occupant(tmp_path)
