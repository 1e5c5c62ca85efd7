"""Immune cloning: the best individuals are copied with small changes, and good copies are kept."""

import numpy as np
from numpy.typing import NDArray

from leiju.base.arrays import Floats
from leiju.base.jit import kernel
from leiju.base.language import mark
from leiju.base.parameters import Parameter
from leiju.base.threads import spans
from leiju.methods.core.arithmetic import bounded, uniform_pair
from leiju.methods.core.population import Population
from leiju.methods.core.search import Roles, Search
from leiju.methods.parameters import DISTINCT

ROUNDS = Parameter(
    "cloning_rounds",
    mark("Cloning rounds"),
    mark("How many times the best candidates are cloned before each move."),
    1,
    paper=3,
    limits=(0, 100),
)
ELITE = Parameter(
    "elite", mark("Elite share"), mark("The share of the population that is cloned."), 0.25, limits=(0, 1)
)
CLONING_PARAMETERS = (ROUNDS, ELITE)


def clone(search: Search, population: Population) -> Roles:
    """Run the cloning rounds, leaving enough of the budget for one move. Returns the new clones' roles."""
    size, n_rounds = len(population), search.values[ROUNDS]
    keep = size * search.cost
    nursery = Population.at(np.empty_like(population.centres), search.rows.n_rows)
    roles: Roles = {}
    for round_number in range(n_rounds):
        places = population.ranking()[: max(1, int(search.values[ELITE] * size))]
        elite = population.centres[places]
        ranks = np.arange(1, len(elite) + 1)
        n_clones = np.rint(search.random.random(len(elite)) * size / ranks + 1).astype(int)
        parents = np.repeat(ranks - 1, n_clones)
        for batch in spans(len(parents), size):
            count = int(min(batch.stop - batch.start, (search.evaluations_left - keep) / search.cost))
            if count > 0:
                clones = nursery[:count]
                _settle_clones(search, clones, elite, parents[batch], 1 - round_number / n_rounds, keep)
                if search.values[DISTINCT]:  # or copies of the best would crowd out the rest
                    taken = population.keep_better(clones, places=places[parents[batch]])
                else:
                    taken = population.admit(clones)
                roles |= dict.fromkeys(taken, "clone")
    return roles


def _settle_clones(
    search: Search, clones: Population, elite: Floats, parents: NDArray[np.int64], reach: float, keep: int
) -> None:
    keys = search.keys(len(clones))

    def vary_one(clone: int) -> None:
        vary(clones.centres[clone], elite[parents[clone]], np.float32(reach), keys[clone])

    search.settle(clones, vary_one, keep)


@kernel
def vary(clone: Floats, parent: Floats, reach: np.float32, key: int) -> None:
    """Each value is its parent's, changed by up to `reach` times itself in either direction."""
    copy, original = clone.ravel(), parent.ravel()
    for at in range(len(copy)):
        size, sign = uniform_pair(key, at)
        change = reach * size * original[at]
        copy[at] = bounded(original[at] + (change if sign < np.float32(0.5) else -change))
