"""The words that mark a topic: frequent in it, and rare outside it."""

from dataclasses import dataclass
from functools import cache
from os.path import commonprefix

import numpy as np
from scipy.sparse import csr_array

from engine.base.arrays import Floats, top, unit_rows
from engine.features.meanings import chinese_rows, term_meanings
from engine.features.model import Features
from engine.text.characters import fold, is_han
from engine.text.tokenizer import Tokenizer, word_list

N_KEYWORDS = 10
N_CANDIDATES = 40
SECOND_LANGUAGE_SHARE = 0.15  # of a topic's rows, from which it is described in both languages


@dataclass(frozen=True)
class Candidates:
    """A topic's best words in one language, best first."""

    words: list[str]
    scores: Floats
    meanings: Floats  # unit vectors; zeros for a word without one


def find_candidates(
    features: Features, members: csr_array, excluded: frozenset[str], unions: csr_array | None = None
) -> list[list[Candidates]]:
    """For each topic, or each of some `unions` of topics, one entry a language, the commoner first."""
    rows, vocabulary = features.sparse, features.vocabulary
    present = csr_array((np.ones(rows.nnz, np.float32), rows.indices, rows.indptr), rows.shape)
    holders, strengths, sizes = members @ present, members @ rows, members.sum(axis=1)
    n_chinese = members @ chinese_rows(rows, vocabulary.terms).astype(np.float32)
    all_holders, n_rows = holders.sum(axis=0), sizes.sum()
    if unions is not None:
        holders, strengths, sizes, n_chinese = (
            unions @ each for each in (holders, strengths, sizes, n_chinese)
        )
    chinese_shares = n_chinese / np.maximum(sizes, 1)
    barred = set(Tokenizer(features.recipe).terms(list(excluded))) if excluded else set()
    found = []
    for topic, size in enumerate(sizes):
        entries = slice(holders.indptr[topic], holders.indptr[topic + 1])
        columns, inside = holders.indices[entries], holders.data[entries]
        share_outside = (all_holders[columns] - inside) / max(n_rows - size, 1)
        contrast = (1 - share_outside / (inside / size)).clip(0.01)
        scores = np.sqrt(strengths.data[entries] * (inside - 0.5)) * contrast**2
        ranked = [
            (score * (0.02 if vocabulary.terms[column] in _vague_terms() else 1), column)
            for best in [top(scores, 12 * N_CANDIDATES)]
            for score, column in zip(scores[best].tolist(), columns[best].tolist(), strict=True)
            if vocabulary.words[column] and vocabulary.terms[column] not in barred
        ]
        ranked.sort(key=lambda entry: (-entry[0], entry[1]))
        found.append(
            [_candidates(features, part) for part in _by_language(features, ranked, chinese_shares[topic])]
        )
    return found


def keywords_from(languages: list[Candidates]) -> tuple[str, ...]:
    """The languages take turns."""
    turns = sorted(
        (rank, order, word) for order, each in enumerate(languages) for rank, word in enumerate(each.words)
    )
    return tuple(word for _, _, word in turns[:N_KEYWORDS])


def _by_language(
    features: Features, ranked: list[tuple[float, int]], chinese_share: float
) -> list[list[tuple[float, int]]]:
    if min(chinese_share, 1 - chinese_share) < SECOND_LANGUAGE_SHARE:
        return [ranked] if ranked else []
    parts = [
        [entry for entry in ranked if is_han(features.vocabulary.terms[entry[1]][0]) == chinese]
        for chinese in (chinese_share >= 0.5, chinese_share < 0.5)
    ]
    return [part for part in parts if part]


def _candidates(features: Features, ranked: list[tuple[float, int]]) -> Candidates:
    ranked = [entry for entry in ranked[:N_CANDIDATES] if entry[0] > 0.03 * ranked[0][0]]
    words = [features.vocabulary.words[column] for _, column in ranked]
    meanings = unit_rows(term_meanings([features.vocabulary.terms[column] for _, column in ranked]))
    folded, likeness = fold("\n".join(words)).split("\n"), meanings @ meanings.T
    kept: list[int] = []
    for place, word in enumerate(folded):
        if not any(_one_word(word, folded[other], likeness[place, other]) for other in kept):
            kept.append(place)
    scores = np.array([score for score, _ in ranked], np.float32)
    return Candidates([words[place] for place in kept], scores[kept], meanings[kept])


def _one_word(first: str, second: str, likeness: float) -> bool:
    """Forms that stemming misses: Israel and Israeli, win and won, 旅游 and 旅游业."""
    if is_han(first[0]):
        return first in second or second in first
    if first[0] != second[0]:
        return False
    start = len(commonprefix([first, second]))
    is_nearly_all = start >= max(3, min(len(first), len(second)) - 2)
    return likeness > 0.85 or (is_nearly_all and (likeness > 0.6 or (likeness == 0 and start >= 5)))


@cache
def _vague_terms() -> frozenset[str]:
    return frozenset(Tokenizer().terms(word_list("vague").split()))
