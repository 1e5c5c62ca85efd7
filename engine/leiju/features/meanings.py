"""What words mean: a shipped table that puts related English and Chinese words close together."""

from collections.abc import Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from leiju.base.arrays import Floats, places_in, unit_rows
from leiju.features.products import multiply
from leiju_resources import RESOURCES

KNOWN_LANGUAGES = "en", "zh"
VERSION = 2  # raise it when the table is built again
CHARACTER_WEIGHT = 0.3  # a lone Chinese character means many things


@cache
def _table() -> tuple[dict[str, int], NDArray[np.int8]]:
    terms = (RESOURCES / "meanings" / "terms.txt").read_text("utf-8").split()
    return dict(zip(terms, range(len(terms)), strict=True)), np.load(RESOURCES / "meanings" / "vectors.npy")


def term_meanings(terms: Sequence[str]) -> Floats:
    """A vector for each term; zeros for one that the table lacks."""
    places = places_in(_table()[0], terms)
    return _table()[1][places] * (places >= 0).astype(np.float32)[:, None]


def row_meanings(sparse: csr_array, terms: Sequence[str]) -> Floats:
    """The weighted mean meaning of each row's terms, as a unit vector."""
    places = places_in(_table()[0], terms)
    known = np.flatnonzero(places >= 0)
    scales = np.array(
        [CHARACTER_WEIGHT if len(terms[term]) == 1 else 1 for term in known.tolist()], np.float32
    )
    return unit_rows(multiply(sparse[:, known], _table()[1][places[known]] * scales[:, None]), in_place=True)
