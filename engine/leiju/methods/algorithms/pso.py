"""Particle swarm optimisation: alone, handing over to K-means, and with immune cloning."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import numpy as np
from numpy.typing import NDArray

from leiju.base.arrays import Floats
from leiju.base.jit import kernel
from leiju.base.language import mark
from leiju.base.parameters import Parameter, Values
from leiju.methods.algorithms.kmeans import descend
from leiju.methods.core.arithmetic import LARGEST, bounded, uniform_pair
from leiju.methods.core.immune_cloning import CLONING_PARAMETERS, clone
from leiju.methods.core.population import Population
from leiju.methods.core.search import Generations, Search
from leiju.methods.method import CUI_POTOK, PAN_ZHANG, Method, Problem, Step
from leiju.methods.parameters import (
    DISTINCT,
    FITNESS,
    ITERATIONS,
    POPULATION,
    SWARM_PARAMETERS,
    changed,
)

INERTIA = Parameter(
    "inertia", mark("Inertia"), mark("The share of its velocity that a particle keeps."), 0.72, limits=(0, 1)
)
INERTIA_DECAY = Parameter(
    "inertia_decay",
    mark("Inertia decay"),
    mark("The inertia is multiplied by this after each iteration."),
    0.99,
    limits=(0, 1),
)
OWN_PULL = Parameter(
    "c1",
    mark("Own pull"),
    mark("How strongly a particle is drawn to its own best position."),
    1.49,
    limits=(0, 4),
)
SWARM_PULL = Parameter(
    "c2",
    mark("Swarm pull"),
    mark("How strongly a particle is drawn to the swarm's best position."),
    1.49,
    limits=(0, 4),
)
FINISH = Parameter(
    "kmeans_iterations",
    mark("K-means iterations"),
    mark("How many of the iterations, at most half, are left to K-means at the end."),
    10,
    limits=(0, 1_000_000),
)
NEIGHBOURS = Parameter(
    "neighbours",
    mark("Ring neighbours"),
    mark("A particle follows the best of this many on either side of it; 0 follows the whole swarm's best."),
    1,
    paper=0,
    limits=(0, 1000),
)
WHOLE_CENTRES = Parameter(
    "whole_centres",
    mark("Pull whole centres"),
    mark("Draw the random pulls once for each centre, not for each of its coordinates."),
    default=True,
    paper=False,
)
PSO_PARAMETERS = (*SWARM_PARAMETERS, INERTIA, INERTIA_DECAY, OWN_PULL, SWARM_PULL, NEIGHBOURS, WHOLE_CENTRES)


@kernel
def fly(
    position: Floats, velocity: Floats, own_best: Floats, best: Floats, factors: Floats, key: int
) -> None:
    """v = w v + c1 r1 (own best - x) + c2 r2 (best - x), then x += v. `factors` are w, c1 and c2."""
    inertia, own_pull, swarm_pull = factors[0], factors[1], factors[2]
    x, v, own_goal, goal = position.ravel(), velocity.ravel(), own_best.ravel(), best.ravel()
    for at in range(len(x)):
        r1, r2 = uniform_pair(key, at)
        pull = own_pull * r1 * (own_goal[at] - x[at]) + swarm_pull * r2 * (goal[at] - x[at])
        speed = bounded(inertia * v[at] + pull)
        x[at], v[at] = bounded(x[at] + speed), speed


def fly_by_centre(x: Floats, v: Floats, own_best: Floats, best: Floats, factors: Floats, key: int) -> None:
    """As `fly`, with one r1 and r2 for all the coordinates of a centre."""
    r1, r2 = np.random.default_rng(key).random((2, x.shape[-1]), np.float32)
    v[:] = factors[0] * v + factors[1] * r1 * (own_best - x) + factors[2] * r2 * (best - x)
    np.clip(v, -LARGEST, LARGEST, out=v)
    x += v


def _neighbourhood_bests(fitness: NDArray[np.float64], reach: int) -> NDArray[np.integer]:
    """For each particle on a ring, the fittest of the others within `reach` places either side."""
    offsets = np.arange(1, min(reach, len(fitness)) + 1)
    around = (np.arange(len(fitness))[:, None] + np.concatenate([-offsets, offsets])) % len(fitness)
    return around[np.arange(len(fitness)), fitness[around].argmin(axis=1)]


class Particles:
    def __init__(self, search: Search, now: Population) -> None:
        self.search, self.now, values = search, now, search.values
        self.own_bests, self.velocities = now.copy(), np.zeros(now.centres.shape, np.float32)
        self.factors = np.array([values[INERTIA], values[OWN_PULL], values[SWARM_PULL]], np.float32)

    def move(self) -> None:
        search, now, own_bests, values = self.search, self.now, self.own_bests, self.search.values
        update, keys = fly_by_centre if values[WHOLE_CENTRES] else fly, search.keys(len(now))
        guides, guide_of = search.best, [0] * len(now)
        if bests_are_kept := values[DISTINCT] or values[NEIGHBOURS]:
            own_bests.keep_better(now, values[DISTINCT])
        if values[NEIGHBOURS]:
            guides, guide_of = own_bests, _neighbourhood_bests(own_bests.fitness, values[NEIGHBOURS]).tolist()

        def move_one(particle: int) -> None:
            if not bests_are_kept and now.fitness[particle] < own_bests.fitness[particle]:
                own_bests.put(particle, now, particle)  # here, so that `fly` finds it in the cache
            labels = now.labels[particle]
            own_best = search.guide(own_bests, particle, labels)
            best = search.guide(guides, guide_of[particle], labels)
            update(
                now.centres[particle], self.velocities[particle], own_best, best, self.factors, keys[particle]
            )

        search.settle(now, move_one)
        self.factors[0] *= values[INERTIA_DECAY]


def _generations(search: Search, now: Population, clones: bool) -> Generations:
    particles = Particles(search, now)
    while True:
        roles = clone(search, now) if clones else {}
        particles.move()
        yield roles | {int(now.fitness.argmin()): "best"}


def _search(
    problem: Problem, values: Values, seed: int, finishes: bool = False, clones: bool = False
) -> Iterator[Step]:
    search = Search(problem, values, seed)
    n_finishing = min(values[FINISH], values[ITERATIONS] // 2) if finishes else 0
    now = search.start(values[POPULATION], copies=5 if clones else 3)
    yield from search.evolve(now, _generations(search, now, clones), spare=n_finishing, phase=mark("PSO"))
    yield from descend(search, search.best[[0]], n_finishing, mark("K-means"))


PSO = Method(
    "pso",
    mark("Particle swarm"),
    mark(
        "Each particle is a full set of topic centres. "
        "It flies towards the best position that it has seen and the best that its neighbours have seen."
    ),
    CUI_POTOK,
    changed(PSO_PARAMETERS, replace(FITNESS, paper="addc")),
    _search,
    rule=mark(
        "v ← w v + c1 r (p − x) + c2 r (g − x), x ← x + v. p: own best; g: neighbours' best; r: random."
    ),
    reconstructed=mark("the first velocity, and how the random factors are drawn"),
)
PSO_KMEANS = Method(
    "pso-kmeans",
    mark("Particle swarm + K-means"),
    mark("A particle swarm looks widely for good topic centres. K-means then sharpens the best particle."),
    CUI_POTOK,
    (*PSO.parameters, FINISH),
    partial(_search, finishes=True),
    rule=PSO.rule,
    reconstructed=PSO.reconstructed,
)
IPSK_MEANS = Method(
    "ipsk-means",
    mark("Immune particle swarm + K-means"),
    mark(
        "Before each move of a particle swarm, its best particles are cloned with small changes and good "
        "clones replace the worst. K-means then sharpens the best particle."
    ),
    PAN_ZHANG,
    (*changed(PSO_PARAMETERS, replace(ITERATIONS, paper=500)), FINISH, *CLONING_PARAMETERS),
    partial(_search, finishes=True, clones=True),
    rule=PSO.rule,
    defined=False,
)
