"""Rank tests between entries, and the sentence that they support."""

import math
from collections import Counter
from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

import numpy as np

from leiju.base.language import tr
from leiju.experiments.plan import BASELINE, MEASURES, RESTARTS, Case, Plan, Trial, method_of, restarts_for
from leiju.experiments.record import Experiment

LEVEL = 0.05
WIN, TIE, LOSS = range(3)


class Summary(NamedTuple):
    runs: int
    median: float  # what the rank tests compare
    mean: float
    sd: float | None  # of the sample; None for one run
    best: float  # the largest, where neither direction is better
    worst: float

    @classmethod
    def of(cls, numbers: list[float], measure: str) -> "Summary":
        ranked = sorted(numbers, reverse=MEASURES[measure].better >= 0)
        spread = 0.0 if math.isclose(ranked[0], ranked[-1]) else float(np.std(numbers, ddof=1))
        sd = spread if len(numbers) > 1 else None
        return cls(
            len(numbers), float(np.median(numbers)), float(np.mean(numbers)), sd, ranked[0], ranked[-1]
        )


class RankTest(NamedTuple):
    case: Case
    ahead: str
    behind: str
    share: float  # of the pairs of runs that `ahead` wins; a tie counts half
    p: float
    corrected: float


def rounded(number: float) -> float:
    """Equal partitions must tie, though their scores were summed in different orders."""
    return float(f"{number:.9g}")


def holm(p_values: list[float]) -> list[float]:
    order = np.argsort(p_values, kind="stable")
    corrected = np.empty(len(order))
    corrected[order] = np.maximum.accumulate(np.sort(p_values) * np.arange(len(order), 0, -1))
    return np.minimum(corrected, 1).tolist()


def rank_tests(experiment: Experiment, measure: str) -> list[RankTest]:
    """A two-sided Mann-Whitney test for each pair of entries in each case, corrected as one family."""
    from scipy.stats import mannwhitneyu

    better, found = MEASURES[measure].better, []
    for case in experiment.groups if better else ():
        samples = {
            name: [better * rounded(number) for number in numbers]
            for name, numbers in experiment.samples(measure, case).items()
        }
        scales = {name: fitness_scale(experiment, name, case) for name in samples if measure == "fitness"}
        for first, second in combinations(samples, 2):
            if scales.get(first) != scales.get(second):
                continue
            share, p = 0.5, 1.0
            if len({*samples[first], *samples[second]}) > 1:
                wins, p = map(float, mannwhitneyu(samples[first], samples[second]))
                share = wins / len(samples[first]) / len(samples[second])
            ahead, behind = (first, second) if share >= 0.5 else (second, first)
            found.append((case, ahead, behind, max(share, 1 - share), p))
    corrected = holm([test[-1] for test in found])
    return [RankTest(*test, p) for test, p in zip(found, corrected, strict=True)]


def fitness_scale(experiment: Experiment, name: str, case: Case) -> object:
    """Fitness values can be compared only where this is the same."""
    return experiment.groups[case][name][0].objective, experiment.plan.settings(Trial(name, case, 0)).recipe


def verdict(experiment: Experiment, measure: str, case: Case, tests: list[RankTest]) -> str:
    """Says what beat what in one case. `tests` are all of `rank_tests`."""
    samples, score = experiment.samples(measure, case), MEASURES[measure]
    here = [test for test in tests if test.case == case]
    won = [test for test in here if test.corrected < LEVEL]
    fields: dict[str, object] = {"score": tr(score.title), "level": LEVEL}
    if won:
        wins = Counter(test.ahead for test in won)
        winner = max(wins, key=lambda name: (wins[name], score.better * np.median(samples[name])))
        losers = [test.behind for test in won if test.ahead == winner]
        others = [name for name in samples if name not in (winner, *losers)]
        fields |= {"winner": winner, "losers": ", ".join(losers), "others": ", ".join(others)}
        sentence = (
            tr("By {score}, {winner} beat {losers} (corrected p < {level}), but not clearly {others}.")
            if others
            else tr("By {score}, {winner} beat {losers} (corrected p < {level}).")
        )
        if winner != BASELINE and wins[BASELINE]:
            fields["beaten"] = ", ".join(test.behind for test in won if test.ahead == BASELINE)
            sentence += " " + tr("K-means beat {beaten}.")
        return " ".join([sentence.format(**fields), *_against_restarts(experiment.plan, case, here)])
    if not score.better:
        sentence = tr("“{score}” is neither better high nor low, so it ranks no method.")
    elif not here:
        sentence = tr("There are no two methods that can be compared by {score}.")
    elif len(tests) * _least_p(*sorted(map(len, samples.values()))[-2:]) >= LEVEL:
        sentence = tr("There are too few runs to tell the methods apart by {score}.")
    else:
        sentence = tr("By {score}, no method was shown to beat another (no corrected p < {level}).")
    return sentence.format(**fields)


def _against_restarts(plan: Plan, case: Case, tests: list[RankTest]) -> Iterator[str]:
    """To beat one run of K-means shows little, so each search is also set against its own restarts."""
    searches = [name for name in plan.entries if method_of(name) not in (BASELINE, RESTARTS)]
    rivals = {name: restarts_for(plan, name, case) for name in searches}
    outcomes = {
        name: outcome(test, name)
        for test in tests
        for name in searches
        if {test.ahead, test.behind} == {name, rivals[name]}
    }
    for restarts in dict.fromkeys(rivals.values()):
        for kind, template in (
            (WIN, tr("Better than {restarts}: {methods}.")),
            (TIE, tr("Not told apart from {restarts}: {methods}.")),
            (LOSS, tr("Worse than {restarts}: {methods}.")),
        ):
            if methods := [
                name for name in searches if (rivals[name], outcomes.get(name)) == (restarts, kind)
            ]:
                yield template.format(restarts=restarts, methods=", ".join(methods))


def outcome(test: RankTest, name: str) -> int:
    return TIE if test.corrected >= LEVEL else WIN if test.ahead == name else LOSS


def _least_p(first: int, second: int) -> float:
    """The p-value where every run of one entry beats every run of the other, as SciPy would compute it."""
    if min(first, second) <= 8:
        return 2 / math.comb(first + second, first)
    return math.erfc((first * second - 1) / math.sqrt(first * second * (first + second + 1) * 2 / 3))
