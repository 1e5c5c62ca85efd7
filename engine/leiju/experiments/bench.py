"""One run of one method, timed and scored."""

import time
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from leiju import pipeline
from leiju.base.arrays import NO_TOPIC
from leiju.base.language import mark
from leiju.base.messages import LeijuError
from leiju.base.parameters import Values
from leiju.base.progress import Progress
from leiju.evaluation.agreement import Confusion
from leiju.evaluation.scores import score
from leiju.experiments.plan import (
    BASELINE,
    DATA_PARAMETERS,
    FIND_K,
    K_SHARE,
    Case,
    K,
    Plan,
    Trial,
    method_of,
)
from leiju.experiments.record import RunRecord, packed
from leiju.experiments.sampling import documents_of
from leiju.features.model import Features
from leiju.features.parameters import FEATURE_PARAMETERS, SELECTOR, TERMS
from leiju.methods.catalogue import METHODS
from leiju.methods.parameters import DISTANCE, FITNESS, ORDER
from leiju.partition import problem_of
from leiju.reading.collection import Collection
from leiju.settings import Settings
from leiju.text.recipe import Recipe


class CaseData:
    """The documents that take part, and the vectors that score all entries, whatever they search on."""

    def __init__(self, plan: Plan, case: Case, collection: Collection, progress: Progress) -> None:
        shared = plan.shared(case)
        self.documents = documents_of(plan, case, collection, progress)
        classes = self.documents.classes or []
        numbers = {name: number for number, name in enumerate(sorted(set(classes) - {""}))}
        self.n_classes = len(numbers)
        guide = np.array([numbers.get(name, NO_TOPIC) for name in classes], np.int32)
        self._guide = guide if self.n_classes > 1 else None  # only the selector chi reads it
        changes = {each.name: shared[each] for each in FEATURE_PARAMETERS}
        self._settings = Settings(
            None, BASELINE, plan.preset, plan.seed, changes, plan.user_words, plan.stop_words
        )
        self.by_id = np.argsort(self.documents.ids, kind="stable")
        self._counts = (
            None if collection.variables else pipeline.count(self.documents, self._settings, progress)
        )
        self.scoring_features = self._features(self._settings, progress, same_counts=True)

    def features(self, recipe: Recipe, progress: Progress) -> Features:
        settings = replace(self._settings, changes=recipe.values)
        differences = {name for name, value in self._settings.changes.items() if recipe.values[name] != value}
        if not differences:
            return self.scoring_features
        return self._features(settings, progress, same_counts=differences <= {SELECTOR.name, TERMS.name})

    def _features(self, settings: Settings, progress: Progress, same_counts: bool) -> Features:
        if same_counts and self._counts is not None:
            return pipeline.fit(self._counts, settings, progress, self._guide, self.documents.texts)
        return pipeline.prepare(self.documents, settings, progress, self._guide)


def batches(
    plan: Plan, trials: list[Trial], collections: Sequence[Collection], first: Progress, later: Progress
) -> Iterator[tuple[CaseData, Features, list[Trial]]]:
    """Trials that share their vectors, so that few are held at once. `first` reports on the first batch."""
    by_name = dict(zip(plan.data_sets or [""], collections, strict=True))
    grouped: dict[str, dict[str, list[Trial]]] = {}
    for trial in trials:
        shared = plan.shared(trial.case)
        data_key = repr(
            [trial.case.data, *(shared[each] for each in (*DATA_PARAMETERS, *FEATURE_PARAMETERS))]
        )
        grouped.setdefault(data_key, {}).setdefault(repr(plan.settings(trial).recipe), []).append(trial)
    progress = first
    for by_recipe in grouped.values():
        case = next(iter(by_recipe.values()))[0].case
        data = CaseData(plan, case, by_name[case.data], progress)
        for batch in by_recipe.values():
            yield data, data.features(plan.settings(batch[0]).recipe, progress), batch
            progress = later


def run_trial(plan: Plan, data: CaseData, features: Features, progress: Progress, trial: Trial) -> RunRecord:
    method, values = METHODS[method_of(trial.name)], plan.own(trial.name, trial.case)
    distance = str(values.by_name.get(DISTANCE.name, DISTANCE.default))
    problem = problem_of(features, _number_of_topics(values, data, features), None, distance)
    curve: list[list[float]] = []
    began, is_raw = time.thread_time(), False
    for step in method.search(problem, values, trial.seed):
        seconds = time.thread_time() - began
        if not curve or step.best_fitness != curve[-1][-1]:
            curve.append([int(step.iteration), int(step.evaluations), seconds, float(step.best_fitness)])
        if step.iteration == 1 and step.local_steps and is_raw:
            del curve[:-1]  # the fall from the raw population would dwarf the search
        is_raw = not step.local_steps
        progress.check()
    labels, classes = features.per_passage(step.labels), data.documents.classes
    confusion = Confusion.of(labels, classes)
    lowered = [str(values[each]) for each in (FITNESS, DISTANCE) if each.name in values.by_name]
    lowered += [f"p = {values[ORDER]:g}"] if values.applies(ORDER) else []
    swept = list(trial.case.values)
    return RunRecord(
        name=trial.name,
        method=method.name,
        value=swept if len(swept) > 1 else next(iter(swept), None),
        seed=trial.seed,
        k=int(step.labels.max()) + 1,
        documents=len(labels),
        terms=features.sparse.shape[1],
        iterations=int(step.iteration),
        evaluations=int(step.evaluations),
        local_steps=int(step.local_steps),
        seconds=seconds,
        objective=", ".join(lowered) or mark("quantisation error"),
        fitness=float(step.best_fitness),
        scores=score(data.scoring_features, labels, classes, plan.shared(trial.case)[DISTANCE]),
        curve=curve,
        confusion=confusion.cells() if confusion else [],
        data=trial.case.data,
        labels=packed(labels[data.by_id]),
    )


def _number_of_topics(values: Values, data: CaseData, features: Features) -> int:
    if values.by_name.get(FIND_K.name):
        return 0
    k = values[K] or data.n_classes
    if values[K_SHARE]:
        k = max(1, round(values[K_SHARE] * len(data.documents)))
    if not k:
        raise LeijuError("no-k", mark("No classes are known, so the number of topics must be given."))
    if k > features.n_rows:
        template = mark("{k} topics were asked for, but the number of different usable texts is {count}.")
        raise LeijuError("too-many-topics", template, k=k, count=features.n_rows)
    return k
