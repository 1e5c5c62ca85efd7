"""The words that mark a topic: frequent in it, and rare outside it."""

from collections import Counter
from functools import cache
from itertools import zip_longest

import numpy as np
from scipy.sparse import csr_array

from leiju.base.arrays import presence, top
from leiju.base.han import is_han
from leiju.features.model import Features
from leiju.reading.languages import ENGLISH
from leiju.text.characters import fold
from leiju.text.lexicon import lexicon, rules_for
from leiju.text.tokenizer import Tokenizer

N_KEYWORDS = 10
N_CONSIDERED = 50
LANGUAGE_SAMPLE = 400  # rows of a topic
VAGUE = 0.005  # what is left of the score of a word such as "thing"
MOSTLY_DENIED = 0.5  # of the texts that hold a word, from which it is shown with its negation
BILINGUAL_TOPIC = 0.15  # of a topic's rows, from which it has keywords in a second language


def is_vague(word: str, language: str = ENGLISH) -> bool:
    return word.lower() in _vague_words(language)


def barred_terms(features: Features, excluded: frozenset[str]) -> set[str]:
    """The terms of the `excluded` words, in each language of the collection."""
    if not excluded:
        return set()
    languages = {ENGLISH, *map(rules_for, np.unique(features.languages).tolist())}
    terms = {term for each in languages for term in Tokenizer(features.recipe, each).terms(list(excluded))}
    shown, vocabulary = set(map(fold, excluded)), features.vocabulary
    denied = (term for term, at in vocabulary.negation_of.items() if fold(vocabulary.words[at]) in shown)
    return terms.union(denied)


def topic_keywords(
    features: Features, members: csr_array, excluded: frozenset[str] = frozenset()
) -> list[tuple[str, ...]]:
    """For each line of `members`, which is topics x rows. In a bilingual topic, the languages take turns."""
    if features.given is not None:  # numbers have no words
        return [()] * members.shape[0]
    rows, terms, words = features.sparse, features.vocabulary.terms, features.vocabulary.words
    holders, strengths, sizes = members @ presence(rows), members @ rows, members.sum(axis=1)
    all_holders, barred = holders.sum(axis=0), barred_terms(features, excluded)
    negation_of = features.vocabulary.negation_of
    usable = np.fromiter(map(bool, words), bool, len(words))
    usable[
        [*negation_of.values(), *(at for at, term in enumerate(terms if barred else ()) if term in barred)]
    ] = False
    found = []
    for topic, size in enumerate(np.maximum(sizes, 1)):
        entries = slice(holders.indptr[topic], holders.indptr[topic + 1])
        columns, inside = holders.indices[entries], holders.data[entries]
        share_outside = (all_holders[columns] - inside) / (sizes.sum() - size + 2)  # a few rows prove little
        contrast = (1 - share_outside / (inside / size)).clip(0.01)
        scores = np.sqrt(strengths.data[entries] * (inside - 0.5)) * contrast**2 * usable[columns]
        held = np.zeros(len(terms) + 1)
        held[columns] = inside
        own = members.indices[members.indptr[topic] : members.indptr[topic + 1]]
        lists = []
        for language, in_language in _languages(features, np.sort(own)[:LANGUAGE_SAMPLE], columns).items():
            ranked = []
            for at in top(scores * in_language, N_CONSIDERED).tolist():
                column = columns[at]
                negation = negation_of.get(terms[column], -1)
                word = words[negation if held[negation] >= MOSTLY_DENIED * held[column] else column]
                ranked.append(
                    (-scores[at] * in_language[at] * (VAGUE if is_vague(word, language) else 1), word)
                )
            lists.append(_distinct(sorted(ranked)))
        found.append(tuple(word for turn in zip_longest(*lists) for word in turn if word)[:N_KEYWORDS])
    return found


def _languages(features: Features, rows: np.ndarray, columns: np.ndarray) -> dict[str, np.ndarray]:
    """A topic's one or two languages, the commoner first, and which of `columns` each uses more."""
    languages = features.languages[rows] if len(features.languages) else np.empty(0, np.str_)
    common = [
        each
        for each, count in Counter(languages.tolist()).most_common(2)
        if count >= BILINGUAL_TOPIC * len(rows)
    ]
    if len(common) < 2:
        return {common[0] if common else ENGLISH: np.ones(len(columns), bool)}
    first, second = (
        presence(features.sparse[rows[languages == each]]).mean(axis=0)[columns] for each in common
    )
    return {common[0]: first >= second, common[1]: first < second}


def _distinct(ranked: list[tuple[float, str]]) -> list[str]:
    """`ranked` holds negated scores with their words, best first."""
    kept: dict[str, str] = {}
    for score, word in ranked:
        if len(kept) == N_KEYWORDS or score >= 2 * VAGUE * ranked[0][0]:
            break
        folded = fold(word)
        if not any(_one_word(folded, other) for other in kept):
            kept[folded] = word
    return list(kept.values())


def _one_word(first: str, second: str) -> bool:
    """Forms that stemming misses: Israel and Israeli, economy and economic, 旅游 and 旅游业."""
    if is_han(first[0]):
        return first in second or second in first
    root = max(5, min(len(first), len(second)) - 1, max(len(first), len(second)) - 3)
    return first[:root] == second[:root]


@cache
def _vague_words(language: str) -> frozenset[str]:
    return lexicon(rules_for(language)).vague | lexicon(ENGLISH).vague
