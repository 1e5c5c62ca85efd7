import numpy as np
import pytest

from leiju.base.arrays import distinct


@pytest.mark.parametrize("count", [0, 1, 500])
def test_distinct_is_numpys_unique(count):
    numbers = np.random.default_rng(count).integers(-1, 200, count)
    assert distinct(numbers).tolist() == distinct(list(numbers)).tolist() == np.unique(numbers).tolist()
