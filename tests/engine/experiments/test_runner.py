import json
from collections import Counter
from dataclasses import replace
from pathlib import Path
from zipfile import ZipFile

import pytest

from leiju import pipeline
from leiju.base.messages import LeijuError
from leiju.base.progress import Cancelled, Progress
from leiju.evaluation.scores import score
from leiju.experiments import folder
from leiju.experiments.charts import convergence
from leiju.experiments.papers import SET_UPS
from leiju.experiments.plan import Case, Plan, Trial, with_restarts
from leiju.experiments.record import Experiment
from leiju.experiments.runner import begin, carry_out
from leiju.experiments.sampling import draw, fingerprint
from leiju.methods.parameters import POPULATION, REFINE
from leiju.project.project import Project
from leiju.settings import Settings

SMALL = Plan({"kmeans": {}, "pso": {"population": 4}}, {"iterations": 3}, "paper", runs=4)


def numbers(experiment):
    return [(run.trial, run.evaluations, run.fitness, run.scores) for run in experiment.in_order]


def test_a_run_scores_as_a_single_run_with_the_same_seed(collection, conduct):
    run = conduct(SMALL).groups[Case()]["pso"][2]
    single = pipeline.run(collection, Settings(3, "pso", "paper", 2, {"iterations": 3, "population": 4}))
    assert run.scores == pytest.approx(score(single.features, single.grouping.labels, collection.classes))
    assert run.fitness == run.curve[-1][-1] == single.history[-1]


def test_the_numbers_repeat_whatever_the_threads_and_the_input_order(collection, conduct, monkeypatch):
    plan = replace(SMALL, changes={"iterations": 3, "sample": 30})
    monkeypatch.setenv("LEIJU_THREADS", "2")
    first = conduct(plan)
    monkeypatch.setenv("LEIJU_THREADS", "1")
    again = conduct(plan, collection.subset(reversed(range(60))))
    assert numbers(again) == numbers(first)
    assert again.fingerprint == first.fingerprint


def test_a_cancel_keeps_finished_runs_and_the_rest_can_follow(collection, conduct):
    progress, kept = Progress(), []
    with pytest.raises(Cancelled):
        carry_out(
            begin(SMALL, [collection]),
            [collection],
            progress,
            kept.append,
            lambda so_far: len(so_far.runs) == 3 and progress.cancel(),
        )
    saved = Experiment.from_json(json.loads(json.dumps(kept[-1].as_json())))
    assert (len(saved.runs), len(saved.remaining())) == (3, 5)
    finished = carry_out(begin(SMALL, [collection], saved), [collection], Progress())
    assert finished.runs[:3] == saved.runs
    assert numbers(finished) == numbers(conduct(SMALL))


def test_only_the_same_experiment_is_continued(collection):
    earlier = begin(SMALL, [collection])
    assert len(begin(replace(SMALL, runs=5, score="f"), [collection], earlier).remaining()) == 10
    for plan, data, saved, cause in [
        (SMALL, collection.subset(range(59)), earlier, "other documents"),
        (replace(SMALL, seed=1), collection, earlier, "other settings"),
        (replace(SMALL, runs=3), collection, earlier, "other settings"),
        (SMALL, collection, replace(earlier, version="0.0"), "another version"),
    ]:
        with pytest.raises(LeijuError, match=cause):
            begin(plan, [data], saved)


@pytest.mark.parametrize("preset", ["paper", "default"])
def test_a_budget_is_spent_and_never_exceeded(conduct, preset):
    entries = {"pso": {"population": 20}, "ga-kmeans": {"population": 50}}
    experiment = conduct(
        Plan(entries, {"evaluations": 1000, "fitness": "sse", "distance": "cosine"}, preset, runs=1)
    )
    assert all(750 < run.evaluations <= 1000 for run in experiment.runs)
    assert experiment.groups[Case()]["ga-kmeans"][0].local_steps > 0
    (chart,) = convergence(experiment, "evaluations", Case())
    assert len(chart.series) == 2
    assert chart.series[0].x[-1] == chart.series[1].x[-1]


def test_a_budget_brings_in_restarts_with_each_local_step_in_use():
    assert with_restarts(SMALL) == SMALL
    plan = Plan({"kmeans": {}, "pso": {}, "memetic": {}, "pso:b": {"refine": "kmeans"}}, {"evaluations": 99})
    added = {"kmeans-restarts": {}, "kmeans-restarts:2": {"refine": "kmeans"}}
    assert with_restarts(with_restarts(plan)).entries == plan.entries | added
    limited = with_restarts(replace(SMALL, changes={"iterations": 3, "evaluations": 99}))
    assert limited.entries["kmeans-restarts"] == {"fitness": "addc", "iterations": 10**6}


def test_an_experiment_of_format_1_opens_and_exports(tmp_path):
    with ZipFile(Path(__file__).parents[1] / "project" / "version-1-jobs.zip") as archive:
        project = Project.open(Path(archive.extract("edited/project.leiju", tmp_path)))
    (saved,) = project.experiments.values()
    project.close()
    experiment = Experiment.from_json(saved)
    assert [run.fitness for run in experiment.in_order] == [run["fitness"] for run in saved["runs"]] != []
    folder.export(experiment, tmp_path / "out", Progress())
    assert folder.load(tmp_path / "out") == experiment


def test_own_settings_go_before_the_sweep_and_the_sweep_before_shared_ones():
    plan = Plan(
        {"kmeans": {}, "pso": {}, "pso:b": {"population": "7"}},
        {"population": 5, "refine": "moves"},
        sweeps={"population": ("9", "9", "11")},
    )
    assert plan.sweeps == {"population": (9, 11)}
    assert [plan.own(name, Case(values=(9,)))[POPULATION] for name in ("pso", "pso:b")] == [9, 7]
    assert [
        plan.settings(Trial(name, Case(values=(9,)), 0)).values[REFINE] for name in ("kmeans", "pso")
    ] == [
        "none",
        "moves",
    ]


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ({"entries": {}}, "at least one"),
        ({"entries": {"swarm": {}}}, "swarm"),
        ({"entries": {"kmeans": {"population": 3}}}, "population"),
        ({"changes": {"polish": True}}, "polish"),
        ({"sweeps": {"k": ()}}, "its values"),
        ({"sweeps": {"k": ("2", "x")}}, "whole number"),
        ({"sweeps": {"terms": (5, 9)}}, "selector"),
        ({"runs": 0}, "runs"),
        ({"changes": {"k": 61}}, "61"),
        ({"classes": ("post", "sport")}, "sport"),
        ({"changes": {"evaluations": 2}}, "budget"),
    ],
)
def test_a_bad_plan_names_the_cause(conduct, given, cause):
    with pytest.raises(LeijuError, match=cause):
        conduct(replace(SMALL, **given))


def test_without_classes_k_is_needed_and_cohesion_ranks(collection, conduct):
    unlabelled = replace(collection, classes=None)
    with pytest.raises(LeijuError, match="must be given"):
        conduct(SMALL, unlabelled)
    experiment = conduct(replace(SMALL, sweeps={"k": (1, 4)}), unlabelled)
    assert experiment.score == "cohesion"
    assert {(run.value, run.k) for run in experiment.runs} == {(1, 1), (4, 4)}


def test_a_sample_is_even_seeded_and_keeps_to_its_classes(collection):
    lopsided = collection.subset([*range(12), *range(12, 60, 3)])
    drawn = draw(lopsided, 14, (), 0)
    assert Counter(lopsided.classes[each] for each in drawn) == {"post": 6, "money": 4, "food": 4}
    assert drawn.tolist() == draw(lopsided, 14, (), 0).tolist() != draw(lopsided, 14, (), 1).tolist()
    assert {collection.classes[each] for each in draw(collection, 0, ("food",), 0)} == {"food"}
    assert fingerprint(collection) != fingerprint(replace(collection, classes=collection.classes[::-1]))


@pytest.mark.parametrize("name", SET_UPS)
def test_each_paper_runs_on_any_collection(conduct, name):
    plan = SET_UPS[name].plan
    sweeps = {"terms": (10, 20)} if "terms" in plan.sweeps else plan.sweeps
    experiment = conduct(replace(plan, runs=1, sweeps=sweeps, changes=plan.changes | {"iterations": 2}))
    assert not experiment.remaining()
    assert plan.score in experiment.measures
    if name == "terms":
        assert all(run.terms == run.value for run in experiment.runs)
    if name == "subtopics":
        assert [(run.documents, run.k) for run in experiment.in_order[::2]] == [(10, 1), (20, 2), (40, 4)]
