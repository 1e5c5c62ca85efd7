"""Grey wolf optimisation, and its form with immune cloning and a swarm-like move."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import numpy as np

from leiju.base.arrays import Floats, Indices
from leiju.base.jit import inlined, kernel
from leiju.base.language import mark
from leiju.base.parameters import Parameter, Values
from leiju.methods.core.arithmetic import bounded, uniform_pair, within
from leiju.methods.core.immune_cloning import CLONING_PARAMETERS, clone
from leiju.methods.core.population import Population
from leiju.methods.core.search import Generations, Search
from leiju.methods.method import PAN_ZHANG, Method, Problem, Step
from leiju.methods.parameters import (
    DISTINCT,
    ITERATIONS,
    MATCH,
    POPULATION,
    REFINE,
    START,
    SWARM_PARAMETERS,
    changed,
)

LEADERS = ("alpha", "beta", "delta")
REACH = Parameter(
    "reach",
    mark("Reach"),
    mark("How far from the leaders a wolf may land at first; it falls to 0 over the run."),
    2.0,
    limits=(0, 2),
)
PULL = Parameter(
    "pull", mark("Leaders' pull"), mark("How strongly a wolf is drawn to the leaders."), 1.0, limits=(0, 1)
)
ONE_LEADER = Parameter(
    "one_leader",
    mark("One leader a centre"),
    mark("Each centre of a wolf follows one leader, drawn at random, and not the mean of all three."),
    default=True,
    paper=False,
)
WOLF_PARAMETERS = (
    *changed(SWARM_PARAMETERS, replace(ITERATIONS, paper=500), replace(START, paper="uniform")),
    REACH,
    PULL,
    ONE_LEADER,
)


@inlined
def _guided(leader: np.float32, x: np.float32, reach: np.float32, key: int, counter: int) -> np.float32:
    """leader - A |C leader - x|, where A = 2 a r1 - a and C = 2 r2."""
    r1, r2 = uniform_pair(key, counter)
    return leader - reach * (r1 + r1 - np.float32(1)) * abs((r2 + r2) * leader - x)


@kernel
def hunt(wolf: Floats, leaders: Floats, factors: Floats, key: int) -> None:
    """The wolf goes to the mean of its three leader-guided points.

    `factors` are a, the pull and the two bounds. A lone leader gives all three points, with one A and C.
    """
    apart, x = len(leaders) // 2, wolf.ravel()
    alpha, beta, delta = leaders[0].ravel(), leaders[apart].ravel(), leaders[2 * apart].ravel()
    reach, pull, low, high = factors[0], factors[1], factors[2], factors[3]
    for at in range(len(x)):
        x1 = _guided(alpha[at], x[at], reach, key, 3 * at)
        x2 = _guided(beta[at], x[at], reach, key, 3 * at + apart)
        x3 = _guided(delta[at], x[at], reach, key, 3 * at + 2 * apart)
        x[at] = within(x[at] + pull * ((x1 + x2 + x3) / np.float32(3) - x[at]), low, high)


@kernel
def chase(wolf: Floats, velocity: Floats, leaders: Floats, factors: Floats, key: int) -> None:
    """v = w (v + C1 r1 (x1 - x) + C2 r2 (x2 - x) + C3 r3 (x3 - x)), then x += v. See `hunt` for the rest."""
    apart, x = len(leaders) // 2, wolf.ravel()
    alpha, beta, delta = leaders[0].ravel(), leaders[apart].ravel(), leaders[2 * apart].ravel()
    reach, pull, low, high, v = factors[0], factors[1], factors[2], factors[3], velocity.ravel()
    for at in range(len(x)):
        c1, r1 = uniform_pair(key, 7 * at + 3)
        c2, r2 = uniform_pair(key, 7 * at + 4)
        c3, r3 = uniform_pair(key, 7 * at + 5)
        towards = (
            (c1 + c1) * r1 * (_guided(alpha[at], x[at], reach, key, 7 * at) - x[at])
            + (c2 + c2) * r2 * (_guided(beta[at], x[at], reach, key, 7 * at + apart) - x[at])
            + (c3 + c3) * r3 * (_guided(delta[at], x[at], reach, key, 7 * at + 2 * apart) - x[at])
        )
        inertia = np.float32(0.6) + np.float32(0.4) * uniform_pair(key, 7 * at + 6)[0]
        v[at] = bounded(inertia * (v[at] + pull * towards))
        x[at] = within(x[at] + v[at], low, high)


class Pack:
    """The leaders are the three best positions seen so far."""

    def __init__(self, search: Search, wolves: Population, swarm_like: bool) -> None:
        self.search, self.wolves = search, wolves
        self.leaders = wolves[np.resize(wolves.ranking(), len(LEADERS))]
        self.velocities = np.zeros(wolves.centres.shape, np.float32) if swarm_like else None
        blocks = search.rows.values, search.rows.dense
        self.bounds = min(each.min(initial=0) for each in blocks), max(each.max(initial=0) for each in blocks)

    def move(self) -> None:
        search, values, wolves = self.search, self.search.values, self.wolves
        factors = np.array([values[REACH] * (1 - search.share_over), values[PULL], *self.bounds], np.float32)
        keys, alike_for_all = search.keys(len(wolves)), not (values[MATCH] or values[ONE_LEADER])
        self.leaders.admit(wolves)
        moved = wolves.copy() if values[DISTINCT] else wolves

        def move_one(wolf: int) -> None:
            leaders = (
                self.leaders.centres if alike_for_all else self._leaders_of(wolves.labels[wolf], keys[wolf])
            )
            if self.velocities is None:
                hunt(moved.centres[wolf], leaders, factors, keys[wolf])
            else:
                chase(moved.centres[wolf], self.velocities[wolf], leaders, factors, keys[wolf])

        search.settle(moved, move_one)
        if moved is not wolves:
            wolves.keep_better(moved)

    def _leaders_of(self, labels: Indices, key: int) -> Floats:
        alpha, beta, delta = (self.search.guide(self.leaders, each, labels) for each in range(len(LEADERS)))
        if not self.search.values[ONE_LEADER]:
            return np.array([alpha, beta, delta])
        drawn = np.random.default_rng(key).integers(len(LEADERS), size=self.search.k)
        return np.where(drawn == 0, alpha, np.where(drawn == 1, beta, delta))[None]


def _generations(search: Search, wolves: Population, improved: bool) -> Generations:
    pack = Pack(search, wolves, swarm_like=improved)
    while True:
        roles = clone(search, wolves) if improved else {}
        pack.move()
        yield roles | dict(zip(wolves.ranking().tolist(), LEADERS, strict=False))


def _search(problem: Problem, values: Values, seed: int, improved: bool = False) -> Iterator[Step]:
    search = Search(problem, values, seed)
    wolves = search.start(values[POPULATION], copies=(4 if improved else 1) + values[DISTINCT])
    yield from search.evolve(wolves, _generations(search, wolves, improved))


GWO_KMEANS = Method(
    "gwo-kmeans",
    mark("Grey wolves"),
    mark(
        "Each wolf is a full set of topic centres. "
        "The pack closes in on its three best positions, roaming widely at first and then less and less."
    ),
    PAN_ZHANG,
    WOLF_PARAMETERS,
    _search,
    rule=mark("x ← Σ (L − (2 a r − a) |2 r L − x|) / 3, over the leaders L. a falls to 0; r: random."),
    reconstructed=mark("the first positions and the bounds"),
)
IPSGWO_KMEANS = Method(
    "ipsgwo-kmeans",
    mark("Immune swarm wolves"),
    mark(
        "The best wolves are cloned with small changes, and good clones replace the worst. "
        "The pack then flies towards its three leaders with a velocity, as a particle swarm does."
    ),
    PAN_ZHANG,
    (*changed(WOLF_PARAMETERS, replace(REFINE, paper="kmeans")), *CLONING_PARAMETERS),
    partial(_search, improved=True),
    rule=mark("v ← w (v + Σ 2 r r (y − x)), x ← x + v. y: the point that each leader guides to; r: random."),
    reconstructed=mark("the start, the bounds, the velocity, the cloning and where K-means comes in"),
)
