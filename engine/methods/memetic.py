"""A small population of local optima, whose children mix their parents' centres and are improved by moves."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

from numpy.random import Generator

from engine.base.arrays import Floats
from engine.base.language import mark
from engine.base.parameters import Parameter, Values
from engine.methods.method import Method, Problem, Step
from engine.methods.parameters import (
    DISTANCE,
    FITNESS,
    ITERATIONS,
    LIMITS,
    PATIENCE,
    POPULATION,
    REFINE,
    START,
    TOLERANCE,
)
from engine.methods.population import Population, crossed
from engine.methods.search import Search

MUTATION = Parameter(
    "mutation",
    mark("Mutation rate"),
    mark("The chance that a child gives up one topic and splits another."),
    0.7,
    limits=(0, 1),
)


def _child(search: Search, parents: Population, random: Generator) -> Floats:
    mother, father = parents.centres[random.choice(len(parents), 2, replace=len(parents) < 2)]
    centres = crossed(mother, father, random)
    if random.random() < search.values[MUTATION]:
        centres[:, [random.integers(search.k)]] = search.rows.as_centres(
            random.integers(search.rows.n_rows, size=1)
        )
    return centres


def _search(problem: Problem, values: Values, seed: int) -> Iterator[Step]:
    search = Search(problem, values, seed)
    population = search.start(values[POPULATION], copies=2)
    search.settle(population)
    yield search.step(population)
    for _ in search.iterations(len(population) * search.cost):
        search.match(population)
        children = search.breed(len(population), partial(_child, search, population))
        search.settle(children)
        population.admit(children)
        yield search.step(population)


MEMETIC = Method(
    "memetic",
    mark("Memetic"),
    mark(
        "A few good groupings exchange topics, and each child is improved by moving single documents. "
        "It finds the tightest topics of all the methods here."
    ),
    "",
    (
        replace(POPULATION, default=10, paper=None),
        ITERATIONS,
        replace(TOLERANCE, default=1e-4, paper=1e-6),
        replace(PATIENCE, default=3, paper=15),
        FITNESS,
        DISTANCE,
        START,
        replace(REFINE, default="moves", paper=None),
        MUTATION,
        *LIMITS,
    ),
    _search,
)
