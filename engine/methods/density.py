"""K-means from centres that are dense and far apart; how many there are gives K."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
from numpy.random import Generator

from engine.base.arrays import Floats
from engine.base.language import mark
from engine.base.parameters import Parameter, Values
from engine.base.threads import spans
from engine.methods.fitness import distances
from engine.methods.kmeans import KMEANS_PARAMETERS, search_from
from engine.methods.method import CUI_ZHIGANG, Method, Problem, Step
from engine.methods.parameters import DISTANCE, FITNESS
from engine.methods.population import Population
from engine.methods.rows import Rows
from engine.methods.search import Search
from engine.methods.starts import draw_rows, with_pins

SAMPLE = 2000  # rows whose densities are measured
RADIUS = Parameter(
    "radius",
    mark("Density radius"),
    mark("A document's density counts those within this multiple of the mean distance between documents."),
    0.5,
    paper=1.0,
    limits=(0, 4),
)
SEPARATION = Parameter(
    "separation",
    mark("Separation"),
    mark(
        "Centres lie farther apart than this multiple of the mean distance; a smaller one finds more topics."
    ),
    0.8,
    paper=2.0,
    limits=(0, 4),
)
DENSITY_PARAMETERS = (RADIUS,)


def dense_centres(rows: Rows, k: int, values: Values, random: Generator) -> Floats:
    sample = draw_rows(rows, max(SAMPLE, k), random)
    cosine, weights = values[DISTANCE] == "cosine", rows.weights[sample]
    apart = np.hstack(
        [distances(rows, rows.as_centres(sample[span]), cosine, sample) for span in spans(len(sample), 64)]
    )
    mean = apart.mean()
    density = np.einsum("ij,j->i", apart <= values[RADIUS] * mean, weights)
    chosen, nearest = [], np.full(len(sample), 4.0)
    while len(chosen) < (k or len(sample)):
        scores = density * nearest if k else density * (nearest > values[SEPARATION] * mean)
        if not k and scores.max() <= 0:
            break
        chosen.append(scores.argmax())
        nearest = np.minimum(nearest, apart[chosen[-1]])
        nearest[chosen[-1]] = -1
    return with_pins(rows, rows.as_centres(sample[chosen]))


def _search(problem: Problem, values: Values, seed: int) -> Iterator[Step]:
    centres = dense_centres(Rows.of(problem), problem.k, values, np.random.default_rng(seed))
    search = Search(replace(problem, k=centres.shape[1]), values, seed)
    search.require(search.cost, 4 * search.k, 4)
    yield from search_from(search, Population.at(centres[None], len(problem)))


DENSITY_KMEANS = Method(
    "density-kmeans",
    mark("Density K-means"),
    mark(
        "Documents that have many close neighbours and lie far from each other become the first centres, "
        "which also gives the number of topics. K-means runs from them."
    ),
    CUI_ZHIGANG,
    (
        *KMEANS_PARAMETERS,
        replace(FITNESS, paper="sse"),
        replace(DISTANCE, paper="euclidean"),
        *DENSITY_PARAMETERS,
        SEPARATION,
    ),
    _search,
    finds_k=True,
)
