"""Joins languages where they share a subject, and leaves them apart elsewhere.

Each language is cut into small groups. Where a group means much the same as one in another language, the
rows of both move to the middle, and from then on are also compared by meaning, which all languages share.
"""

import numpy as np
from numpy.typing import NDArray

from leiju.base.arrays import Floats, Indices, count_labels, membership, unit_rows
from leiju.base.odds import softmax
from leiju.features.latent import centre, mean
from leiju.features.neighbours import rough_groups

SECOND_LANGUAGE_SHARE = 0.03  # of the rows; a rarer language is often a wrong guess
LEAST_ROWS = 5  # of a language
# The cosine between two groups' meanings, each seen from the mean of its own language.
UNRELATED, SAME_SUBJECT = 0.27, 0.42
TEMPERATURE = 0.1  # a counterpart whose cosine is lower by this much counts e times less
CHANCE = 0.5  # the squared length of the part of a meaning that its group does not share


def main_languages(languages: NDArray[np.str_]) -> Indices:
    """Each row's language as a number from 0. A rare language counts as the commonest."""
    _, numbers, sizes = np.unique(languages, return_inverse=True, return_counts=True)
    is_main = sizes >= max(SECOND_LANGUAGE_SHARE * len(languages), LEAST_ROWS)
    return np.unique(np.where(is_main[numbers], numbers, sizes.argmax()), return_inverse=True)[1].astype(
        np.int32
    )


def bridged(dense: Floats, meanings: Floats, languages: Indices) -> Floats:
    """`dense` with the languages joined, beside the meanings of the rows that were joined."""
    n_languages, meanings = languages.max() + 1, meanings.copy()
    group_of, language_of = np.zeros(len(dense), np.int32), np.zeros(0, np.int32)
    for language in range(n_languages):
        rows = np.flatnonzero(languages == language)
        meanings[rows] -= mean(meanings[rows])
        groups = rough_groups(dense[rows], int(np.sqrt(len(rows)) / 2) + 1)
        group_of[rows] = len(language_of) + groups
        language_of = np.append(language_of, np.full(groups.max() + 1, language))
    sizes = count_labels(group_of)
    averaging = membership(group_of, len(sizes), 1 / sizes[group_of])
    centres, gists = averaging @ dense, averaging @ meanings
    # Chance blurs a small group's meaning and lowers its cosines; lengthening it makes up for that.
    gists = unit_rows(gists) * np.sqrt(1 + CHANCE / sizes / (gists**2).sum(axis=1).clip(1e-3))[:, None]
    cosines = np.where(language_of[:, None] != language_of, gists @ gists.T, -2)

    counterparts = softmax(cosines, TEMPERATURE)
    # Going there and back blurs a group's own centre as much as its counterpart's is, so detail survives.
    own_side = counterparts @ counterparts @ centres
    shifts, joined = np.zeros_like(centres), np.zeros(len(centres))
    for language in range(n_languages):
        theirs = cosines[:, language_of == language]
        shared = np.interp(theirs.max(axis=1), (UNRELATED, SAME_SUBJECT), (0, 1))
        other_side = softmax(theirs, TEMPERATURE) @ centres[language_of == language]
        shifts += shared[:, None] * (other_side - own_side) / n_languages
        joined = np.maximum(joined, shared)
    if not joined.any():
        return dense
    return centre(
        np.hstack([unit_rows(dense + shifts[group_of]), joined[group_of, None] * unit_rows(meanings)])
    )
