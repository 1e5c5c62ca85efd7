"""The parameters that several methods share. A method sets its own values with `dataclasses.replace`."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from leiju.base.language import mark
from leiju.base.parameters import Parameter
from leiju.methods.core.fitness import FITNESSES

# By name: None where a kernel computes it, or else a user's function of vectors, labels and centres.
FITNESS_FUNCTIONS: dict[str, Callable[..., float] | None] = dict.fromkeys(FITNESSES)


class Names(Sequence[str]):
    """A parameter's choices that follow a mapping's keys, as a user's file may add to them."""

    def __init__(self, named: Mapping[str, object]) -> None:
        self._named = named

    def __getitem__(self, place: Any) -> Any:
        return tuple(self._named)[place]

    def __len__(self) -> int:
        return len(self._named)


POPULATION = Parameter(
    "population",
    mark("Population"),
    mark("How many candidate groupings are searched side by side."),
    20,
    paper=50,
    limits=(1, 100_000),
)
ITERATIONS = Parameter(
    "iterations", mark("Iterations"), mark("The most iterations to run."), 100, limits=(1, 1_000_000)
)
EVALUATIONS = Parameter(
    "evaluations",
    mark("Evaluation budget"),
    mark("The most passes over the documents, local steps included; 0 sets no limit."),
    0,
    limits=(0, 1_000_000_000),
)
TOLERANCE = Parameter(
    "tolerance",
    mark("Tolerance"),
    mark("Stop when the best fitness improves by no more than this share; 0 never stops early."),
    1e-5,
    paper=0.0,
    limits=(0, 1),
)
PATIENCE = Parameter(
    "patience",
    mark("Patience"),
    mark("The number of iterations over which the tolerance is applied."),
    10,
    paper=20,
    limits=(1, 1_000_000),
    needs=TOLERANCE,
)
FITNESS = Parameter(
    "fitness",
    mark("Fitness"),
    mark("What is lowered: the sum of distances to the centres, their mean by topic, or their squares."),
    "distance-sum",
    choices=Names(FITNESS_FUNCTIONS),
)
DISTANCE = Parameter(
    "distance",
    mark("Distance"),
    mark("How far a document is from a centre."),
    "cosine",
    choices=(mark("cosine"), mark("euclidean"), mark("normalised-euclidean"), mark("minkowski")),
)
ORDER = Parameter(
    "minkowski_order",
    mark("Minkowski order"),
    mark("The power in the Minkowski distance: 1 gives the Manhattan distance, and 2 the Euclidean."),
    3.0,
    limits=(1, 10),
    needs=DISTANCE,
    needs_choice="minkowski",
)
START = Parameter(
    "start",
    mark("First centres"),
    mark("Documents that lie far apart, random documents, or uniform values within each term's range."),
    "spread",
    paper="documents",
    choices=(mark("spread"), mark("documents"), mark("uniform")),
)
REFINE = Parameter(
    "refine",
    mark("Local step"),
    mark("What improves each candidate: nothing, one K-means step, or moves of single documents."),
    "moves",
    paper="none",
    choices=(mark("none"), mark("kmeans"), mark("moves")),
)
MATCH = Parameter(
    "match",
    mark("Match centres"),
    mark("Put the centres of all candidates in the same order before they are combined."),
    default=True,
    paper=False,
)
DISTINCT = Parameter(
    "distinct",
    mark("Keep distinct"),
    mark("A new candidate is kept only if it is better than the one it replaces, and unlike all others."),
    default=True,
    paper=False,
)
MEMORY = Parameter(
    "memory",
    mark("Memory limit (GB)"),
    mark("A search that needs more memory than this is refused before it starts."),
    4.0,
    limits=(0.001, 4096),
)
POLISH = Parameter(
    "polish",
    mark("Final polish"),
    mark("After the search, move single documents wherever their own words fit better."),
    default=True,
    paper=False,
)

LIMITS = (EVALUATIONS, MEMORY)
SWARM_PARAMETERS = (
    POPULATION,
    ITERATIONS,
    TOLERANCE,
    PATIENCE,
    FITNESS,
    DISTANCE,
    ORDER,
    START,
    REFINE,
    MATCH,
    DISTINCT,
    *LIMITS,
)


def changed(parameters: tuple[Parameter, ...], *changes: Parameter) -> tuple[Parameter, ...]:
    """`parameters`, with each change in the place of its namesake."""
    return tuple({parameter.name: parameter for parameter in (*parameters, *changes)}.values())
