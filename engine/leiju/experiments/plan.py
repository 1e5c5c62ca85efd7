"""What an experiment will run: entries x data sets x a grid of settings x seeds."""

import re
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import product
from math import prod
from typing import NamedTuple

from leiju.base.language import mark
from leiju.base.messages import LeijuError
from leiju.base.parameters import Parameter, Value, Values
from leiju.evaluation.scores import LOWER, NEITHER, SCORES, Score
from leiju.features.parameters import FEATURE_PARAMETERS, SELECTOR, TERMS
from leiju.methods.catalogue import METHODS
from leiju.methods.parameters import (
    DISTANCE,
    EVALUATIONS,
    FITNESS,
    ITERATIONS,
    ORDER,
    PATIENCE,
    REFINE,
    TOLERANCE,
)
from leiju.settings import METHOD, PRESET, SEED, Settings

BASELINE, RESTARTS = "kmeans", "kmeans-restarts"
MOST_RUNS, MOST_ITERATIONS = 100_000, 1_000_000
MEASURES = SCORES | {
    "fitness": Score(mark("Fitness (search space)"), LOWER),
    "seconds": Score(mark("CPU seconds"), LOWER),
    "evaluations": Score(mark("Evaluations"), NEITHER),
    "local_steps": Score(mark("Local steps"), NEITHER),
    "iterations": Score(mark("Iterations"), NEITHER),
    "k": Score(mark("Number of topics"), NEITHER),
}

RUNS = Parameter(
    "runs",
    mark("Seeds"),
    mark("How often each method runs, each time with the next seed."),
    10,
    limits=(1, 10_000),
)
SCORE = Parameter(
    "score",
    mark("Judge by"),
    mark("The score that ranks the methods."),
    "nmi",
    choices=tuple(MEASURES),
    titles=tuple(each.title for each in MEASURES.values()),
)
K = Parameter(
    "k",
    mark("Number of topics"),
    mark("The number of topics; 0 takes the number of known classes."),
    0,
    limits=(0, 100_000),
)
K_SHARE = Parameter(
    "k_share",
    mark("Topics as a share"),
    mark("Above 0, the number of topics is this share of the documents."),
    0.0,
    limits=(0, 1),
)
FIND_K = Parameter(
    "find_k",
    mark("Find the number of topics"),
    mark("The method chooses the number of topics itself."),
    default=False,
)
SAMPLE = Parameter(
    "sample",
    mark("Sample"),
    mark("Use this many documents, drawn evenly from the known classes; 0 uses all."),
    0,
    limits=(0, 10**9),
)
SAMPLE_SEED = Parameter(
    "sample_seed", mark("Sample seed"), mark("The same seed draws the same sample."), 0, limits=SEED.limits
)
SENTENCES = Parameter(
    "sentences",
    mark("Cluster sentences"),
    mark("Split the documents into sentences, and group those."),
    default=False,
)
DATA_PARAMETERS: tuple[Parameter, ...] = (SAMPLE, SAMPLE_SEED, SENTENCES)
# What restarts share with the search that they are set against.
ALIKE: tuple[Parameter, ...] = (EVALUATIONS, REFINE, FITNESS, DISTANCE, ORDER, *FEATURE_PARAMETERS)


class Case(NamedTuple):
    """The entries are compared with each other in each case."""

    data: str = ""  # the data set, where there are several
    values: tuple[Value, ...] = ()  # one for each swept setting


class Trial(NamedTuple):
    name: str
    case: Case
    seed: int


def method_of(name: str) -> str:
    """An entry is named METHOD or, so that one method can enter twice, METHOD:TAG."""
    return METHOD.parse(re.sub(r":[\w-]+\Z", "", name))


def split_list(text: str) -> tuple[str, ...]:
    """Items as typed, with Chinese or English commas between them."""
    return tuple(filter(None, map(str.strip, re.split("[,，]", text))))


def parameters_of(name: str) -> tuple[Parameter, ...]:
    """What can be set for this entry alone."""
    method = METHODS[method_of(name)]
    return (*method.parameters, *((FIND_K,) if method.finds_k else ()), K, K_SHARE, *FEATURE_PARAMETERS)


@dataclass(frozen=True)
class Plan:
    """Checked when made. An entry's own changes go before the sweep, and the sweep before `changes`."""

    entries: dict[str, dict[str, Value]]
    changes: dict[str, Value] = field(default_factory=dict)  # for every entry that has the setting
    preset: str = PRESET.default
    runs: int = RUNS.default
    seed: int = SEED.default  # the first
    sweeps: dict[str, tuple[Value, ...]] = field(default_factory=dict)  # every combination is run
    score: str = SCORE.default
    classes: tuple[str, ...] = ()  # only documents of these take part; empty for all
    user_words: tuple[str, ...] = ()
    stop_words: tuple[str, ...] = ()
    data_sets: tuple[str, ...] = ()  # their names, where there are several

    def __post_init__(self) -> None:
        if not self.entries:
            raise LeijuError("no-methods", mark("Choose at least one method to compare."))
        if not all(self.sweeps.values()):
            raise LeijuError("bad-value", mark("A sweep needs a setting and its values, as in k=2,4,8."))
        sweeps = {
            name: tuple(dict.fromkeys(_checked(self.parameters, {name: value})[name] for value in values))
            for name, values in self.sweeps.items()
        }
        checked = {
            "entries": {name: _checked(parameters_of(name), own) for name, own in self.entries.items()},
            "changes": _checked(self.parameters, self.changes),
            "sweeps": sweeps,
            **{each.name: each.parse(getattr(self, each.name)) for each in (PRESET, RUNS, SEED, SCORE)},
            **{
                name: tuple(getattr(self, name))
                for name in ("classes", "user_words", "stop_words", "data_sets")
            },
        }
        for name, parsed in checked.items():
            object.__setattr__(self, name, parsed)
        if self.n_trials > MOST_RUNS:
            template = mark("An experiment holds at most {most} runs, not {asked}.")
            raise LeijuError("too-many-runs", template, most=MOST_RUNS, asked=self.n_trials)
        if TERMS.name in self.sweeps and all(
            self.own(name, case)[SELECTOR] == "none" for name in self.entries for case in self.cases
        ):
            raise LeijuError("bad-value", mark("To vary the number of kept terms, also choose a selector."))
        for name in self.entries:  # a method may narrow the range of a shared setting
            for case in self.cases:
                self.settings(Trial(name, case, self.seed + self.runs - 1))

    @property
    def parameters(self) -> tuple[Parameter, ...]:
        """What can be shared or swept."""
        declared = (*DATA_PARAMETERS, *(each for name in self.entries for each in parameters_of(name)))
        return tuple({each.name: each for each in declared}.values())

    @property
    def cases(self) -> list[Case]:
        grid = list(product(*self.sweeps.values()))
        return [Case(data, values) for data in self.data_sets or ("",) for values in grid]

    @property
    def n_trials(self) -> int:
        return (
            len(self.entries) * (len(self.data_sets) or 1) * prod(map(len, self.sweeps.values())) * self.runs
        )

    def trials(self) -> list[Trial]:
        """Seed by seed, so that an experiment that is cut short has compared like with like."""
        seeds = range(self.seed, self.seed + self.runs)
        return [Trial(name, case, seed) for case in self.cases for seed in seeds for name in self.entries]

    def swept(self, case: Case) -> dict[str, Value]:
        return dict(zip(self.sweeps, case.values, strict=False))

    def in_words(self, case: Case) -> str:
        swept = (f"{name} = {value}" for name, value in self.swept(case).items())
        return ", ".join(filter(None, [case.data, *swept]))

    def shared(self, case: Case) -> Values:
        """What holds for all entries: the data, and the vectors and distance by which they are scored."""
        given = self.changes | self.swept(case)
        return _values((*DATA_PARAMETERS, *FEATURE_PARAMETERS, DISTANCE), self.preset, given)

    def own(self, name: str, case: Case) -> Values:
        given = self.changes | self.swept(case)
        if name == BASELINE:
            given[REFINE.name] = "none"
        given |= self.entries[name]
        parameters = parameters_of(name)
        if given.get(EVALUATIONS.name):  # nothing else ends a search; K-means still stops when nothing moves
            given.setdefault(ITERATIONS.name, MOST_ITERATIONS)
            if any(each.name == PATIENCE.name for each in parameters):
                given.setdefault(TOLERANCE.name, 0)
        return _values(parameters, self.preset, given)

    def settings(self, trial: Trial) -> Settings:
        """The method and vectors of a trial. Its number of topics depends on the data, so it is left open."""
        values = self.own(trial.name, trial.case).by_name
        changes = {name: values[name] for name in values.keys() - {K.name, K_SHARE.name, FIND_K.name}}
        return Settings(
            None, method_of(trial.name), self.preset, trial.seed, changes, self.user_words, self.stop_words
        )


def with_restarts(plan: Plan) -> Plan:
    """Under a budget, restarts of K-means join in, once for each local step and fitness that a search has."""
    case = plan.cases[-1]
    owns = {name: plan.own(name, case).by_name for name in plan.entries}
    if any(method_of(name) == RESTARTS for name in owns):
        return plan
    plain = replace(plan, entries=plan.entries | {RESTARTS: {}}).own(RESTARTS, case).by_name
    added: list[dict[str, Value]] = []
    for name, own in owns.items():
        if own[EVALUATIONS.name] and name != BASELINE and REFINE.name in own:
            changes = _differences(own, plain)
            added += [] if changes in added else [changes]
    if not added and plain[EVALUATIONS.name]:
        added = [{}]
    # Restarts must go on until they have spent the budget.
    unlimited: dict[str, Value] = {ITERATIONS.name: MOST_ITERATIONS, TOLERANCE.name: 0}
    added = [own | {key: value for key, value in unlimited.items() if key in plan.changes} for own in added]
    names = (f"{RESTARTS}:{number}" if number > 1 else RESTARTS for number in range(1, len(added) + 1))
    return replace(plan, entries=plan.entries | dict(zip(names, added, strict=True)))


def without_restarts(plan: Plan) -> Plan:
    """The reverse of `with_restarts`. Restarts that the user has set up stay."""
    searches = {name: own for name, own in plan.entries.items() if method_of(name) != RESTARTS}
    with suppress(LeijuError):  # a setting that only the restarts have
        if with_restarts(bare := replace(plan, entries=searches)) == plan:
            return bare
    return plan


def restarts_for(plan: Plan, name: str, case: Case) -> str | None:
    """The restarts that are set up most like this entry."""
    own = plan.own(name, case).by_name
    return min(
        (each for each in plan.entries if method_of(each) == RESTARTS),
        key=lambda each: len(_differences(own, plan.own(each, case).by_name)),
        default=None,
    )


def _differences(search: Mapping[str, Value], restarts: Mapping[str, Value]) -> dict[str, Value]:
    """The settings that restarts would need, to be a fair rival of the search."""
    names = [each.name for each in ALIKE if each.name in search]
    changes = {name: search[name] for name in names if search[name] != restarts[name]}
    if "moves" not in (search.get(REFINE.name), restarts[REFINE.name]):  # either way, K-means runs to its end
        changes.pop(REFINE.name, None)
    return changes


def _checked(parameters: tuple[Parameter, ...], changes: dict[str, Value]) -> dict[str, Value]:
    values = Values.of(parameters, changes=changes).by_name
    return {name: values[name] for name in changes}


def _values(parameters: tuple[Parameter, ...], preset: str, given: dict[str, Value]) -> Values:
    return Values.of(
        parameters, preset, {each.name: given[each.name] for each in parameters if each.name in given}
    )
