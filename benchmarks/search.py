"""The search alone, under the paper preset: its quality, its time beside its peers', and how it scales.

python -m benchmarks.search DATA [--runs 3] [--only cohesion,peers,...] [--peers minisom ...]

DATA holds the CLUTO matrices tr11, tr12, tr23 and tr41; `--only strength` also needs re0 and wap.
"""

import argparse
import os
import time
from collections.abc import Callable, Iterator
from functools import cache, partial
from pathlib import Path
from statistics import mean, median
from unittest.mock import patch

import numpy as np

import leiju
from benchmarks.processes import rival
from leiju import pipeline
from leiju.base.parameters import Value, Values
from leiju.base.progress import Progress
from leiju.base.threads import parallel_map, spans
from leiju.methods.algorithms.pso import fly
from leiju.methods.catalogue import METHODS
from leiju.methods.core.rows import Rows, lengths
from leiju.methods.method import Problem, Step
from leiju.partition import problem_of
from leiju.reading.read import read
from leiju.settings import Settings

TRUE_K = {"tr11": 9, "tr12": 8, "tr23": 6, "tr41": 10}
TIMED_SETS = ("tr11", "tr41")
HARD_SETS = (*TRUE_K, "re0", "wap")
SWITCHED_OFF: dict[str, dict[str, Value]] = {
    "pso": {"c1": 0, "c2": 0, "inertia": 0},
    "ga-kmeans": {"crossover": 0, "redraw": 0},
    "gwo-kmeans": {"pull": 0},
    "ipsgwo-kmeans": {"pull": 0, "cloning_rounds": 0},
}
PEERS = {"pyswarms-pso": "pso", "mealpy-gwo": "gwo-kmeans", "minisom": "sofm", "somoclu": "sofm"}
TIMED_SETTINGS: dict[str, dict[str, Value]] = {
    "pso": {"iterations": 100, "fitness": "distance-sum"},
    "gwo-kmeans": {"iterations": 100},
    "sofm": {"iterations": 10, "grid": "10x10"},
    "memetic": {"iterations": 100},
}


@cache
def load(path: Path) -> tuple[Problem, np.ndarray]:
    """The problem, and each document's row."""
    features = pipeline.prepare(read([path]), Settings(preset="paper"), Progress())
    return problem_of(features, TRUE_K[path.stem]), features.row_of


def steps(name: str, problem: Problem, seed: int, preset: str = "paper", **changes: Value) -> Iterator[Step]:
    return METHODS[name].search(problem, Values.of(METHODS[name].parameters, preset, changes), seed)


def cohesion(problem: Problem, row_labels: np.ndarray) -> float:
    return float(lengths(Rows.of(problem).sums(row_labels, problem.k)).sum())


def seconds(work: Callable[[], object]) -> float:
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def search_seconds(name: str, problem: Problem, seed: int) -> float:
    changes = TIMED_SETTINGS[name]
    list(steps(name, problem, seed, "paper", **changes | {"iterations": 1}))  # loads the kernels
    return seconds(lambda: list(steps(name, problem, seed, "paper", **changes)))


def streaming_rates(n_particles: int) -> tuple[float, float]:
    """GB a second read and written by the particle update and by a plain sum, on arrays shaped for tr11."""
    x, v, own_bests = np.random.default_rng(0).random((3, n_particles, 6429, 9), np.float32)
    keys, factors = np.arange(n_particles, dtype=np.uint32), np.array([0.72, 1.49, 1.49], np.float32)

    def rate(n_streams: int, work: Callable[[slice], object]) -> float:
        halves = spans(n_particles, n_particles // 2)
        return (
            n_streams
            * x.nbytes
            / median(seconds(partial(parallel_map, work, halves)) for _ in range(15))
            / 1e9
        )

    def fly_all(part: slice) -> None:
        for each in range(part.start, part.stop):
            fly(x[each], v[each], own_bests[each], own_bests[0], factors, keys[each])

    return rate(5, fly_all), rate(3, lambda part: np.add(x[part], v[part], out=x[part]))


class Benchmark:
    def __init__(self, data: Path, runs: int, peer_names: list[str]) -> None:
        self.data, self.peer_names = data, peer_names
        self.paths = {name: data / f"{name}.mat" for name in TRUE_K}
        self.seeds = range(runs)

    def peer(self, peer: str, data_set: str, seed: int, iterations: Value = 0) -> dict:
        options = "--seed", seed, "--iterations", iterations
        return rival(peer, self.paths[data_set], TRUE_K[data_set], *options).output

    def cohesion(self) -> None:
        for data_set, path in self.paths.items():
            problem, _ = load(path)
            found = [
                cohesion(problem, list(steps("memetic", problem, seed))[-1].labels) for seed in self.seeds
            ]
            print(f"{data_set} memetic: mean cohesion {mean(found):.2f}, least {min(found):.2f}")

    def peers(self) -> None:
        for data_set in TIMED_SETS:
            problem, _ = load(self.paths[data_set])
            for peer in self.peer_names:
                name = PEERS[peer]
                iterations = TIMED_SETTINGS[name]["iterations"]
                pairs = [
                    (
                        search_seconds(name, problem, seed),
                        self.peer(peer, data_set, seed, iterations)["search_seconds"],
                    )
                    for seed in self.seeds
                ]
                ours, theirs = np.median(pairs, axis=0)
                print(f"{data_set} {name}: {ours:.3f} s, {peer} {theirs:.2f} s, {theirs / ours:.0f}x")

    def kmeans(self) -> None:
        """Whole runs beside scikit-learn's KMeans(n_init=10): the same algorithm, and then `memetic`."""
        lloyd: dict[str, Value] = {
            "iterations": 9,
            "distance": "euclidean",
            "fitness": "sse",
            "start": "spread",
        }
        for data_set in TIMED_SETS:
            problem, row_of = load(self.paths[data_set])
            results: dict[str, list[tuple[float, float]]] = {
                "KMeans x10": [],
                "kmeans-restarts": [],
                "memetic": [],
            }
            for seed in self.seeds:
                peer, row_labels = self.peer("kmeans", data_set, seed), np.zeros(len(problem), np.int32)
                row_labels[row_of] = peer["topics"]
                results["KMeans x10"].append((peer["search_seconds"], cohesion(problem, row_labels)))
                for name, preset, changes in ("kmeans-restarts", "paper", lloyd), ("memetic", "default", {}):
                    next(steps(name, problem, seed, preset, **changes))  # loads the kernels
                    began = time.perf_counter()
                    *_, last = steps(name, problem, seed, preset, **changes)
                    results[name].append((time.perf_counter() - began, cohesion(problem, last.labels)))
            for name, found in results.items():
                print(data_set, name, "{:.3f} s, cohesion {:.2f}".format(*np.median(found, axis=0)))

    def strength(self) -> None:
        """Each default search beside restarts at equal cost, and with its own update switched off."""
        entries: dict[str, dict[str, Value]] = {
            "kmeans-restarts": {},
            "kmeans-restarts:plain": {
                "refine": "none",
                "start": "documents",
                "evaluations": 0,
                "iterations": 299,
            },
            "memetic": {},
        }
        for name, changes in SWITCHED_OFF.items():
            entries |= {name: {}, f"{name}:off": changes}
        data = {name: self.data / f"{name}.mat" for name in HARD_SETS}
        found = leiju.compare(
            data, entries, runs=len(self.seeds), score="fitness", baselines=False, k=30, evaluations=3000
        )
        for measure in ("fitness", "distance_sum"):
            print(f"\nMedian {measure}", *HARD_SETS, "sets ahead of restarts", sep=" | ")
            samples = [found.experiment.samples(measure, case) for case in found.experiment.groups]
            medians = {name: np.array([median(each[name]) for each in samples]) for name in entries}
            for name, row in medians.items():
                print(
                    name, *(f"{each:.2f}" for each in row), sum(row < medians["kmeans-restarts"]), sep=" | "
                )
        print(*(line for line in found.conclusions if "Friedman" in line))

    def threads(self) -> None:
        for data_set in TIMED_SETS:
            problem, _ = load(self.paths[data_set])
            for name in TIMED_SETTINGS:
                pairs = np.zeros((len(self.seeds), 2))
                for seed, extra_threads in np.ndindex(pairs.shape):
                    with patch.dict(os.environ, LEIJU_THREADS=str(1 + extra_threads)):
                        pairs[seed, extra_threads] = search_seconds(name, problem, seed)
                one, two = np.median(pairs, axis=0)
                print(f"{data_set} {name}: one thread {one:.3f} s, two {two:.3f} s, {one / two:.2f}x")

    def bandwidth(self) -> None:
        """The particle update beside NumPy's in-place sum, at a swarm's size and far beyond any cache."""
        for n_particles in (50, 1000):
            update, plain = streaming_rates(n_particles)
            print(
                f"{n_particles} particles: fly {update:.0f} GB/s, sum {plain:.0f} GB/s, {update / plain:.0%}"
            )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--only", default="cohesion,peers,kmeans,threads,bandwidth")
    parser.add_argument("--peers", nargs="+", choices=PEERS, default=list(PEERS))
    arguments = parser.parse_args()
    benchmark = Benchmark(arguments.data, arguments.runs, arguments.peers)
    for name in arguments.only.split(","):
        getattr(benchmark, name)()


if __name__ == "__main__":
    main()
