import numpy as np
from scipy.optimize import linear_sum_assignment
from scipy.sparse import csr_array

from engine.evaluation.matching import best_matching


def test_the_matching_covers_as_much_as_that_of_scipy():
    random = np.random.default_rng(0)
    for _ in range(200):
        shape = random.integers(1, 14, 2)
        table = random.integers(0, random.choice([2, 5, 100]), shape) * (
            random.random(shape) < random.random()
        )
        found = best_matching(csr_array(table))
        assert len(set(found.values())) == len(found) == min(shape)
        assert sum(table[pair] for pair in found.items()) == table[linear_sum_assignment(-table)].sum()
