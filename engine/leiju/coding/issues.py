"""A shipped list of issues that feedback of many kinds raises, and how near a passage is to each."""

import re
import tomllib
from collections import defaultdict
from collections.abc import Sequence
from functools import cache

import numpy as np
from scipy.sparse import csr_array

from leiju.base.arrays import Floats, Indices, unit_rows
from leiju.base.han import is_han
from leiju.coding.assignments import Mask
from leiju.features.meanings import term_meanings
from leiju.features.model import Features
from leiju.reading.languages import CHINESE, ENGLISH
from leiju.text.tokenizer import Tokenizer
from leiju_resources import RESOURCES

GENERAL, FILLER = 0, -1  # the first issue is general praise or blame, and the last is filler
SETTING_SHARE = 0.002  # of the rows, which must use a word of an issue's setting


@cache
def issues() -> list[dict[str, str]]:
    return tomllib.loads((RESOURCES / "feedback" / "issues.toml").read_text("utf-8"))["issue"]


@cache
def directions() -> dict[str, Floats]:
    """What build.py has fitted to the sentence vectors of the shipped phrases."""
    with np.load(RESOURCES / "feedback" / "directions.npz") as arrays:
        return dict(arrays)


@cache
def _terms(field: str) -> list[list[str]]:
    tokenizer = Tokenizer()
    return [[term for term in tokenizer.terms(issue.get(field, "").split()) if term] for issue in issues()]


@cache
def meaning_directions() -> Floats:
    """Issues x word meanings, for where the sentence encoder has not run."""
    sums = [unit_rows(term_meanings(terms)).sum(axis=0) for terms in _terms("keywords")]
    return unit_rows(np.array(sums))


def out_of_place(features: Features, rows: Indices) -> Mask:
    """The issues whose setting these rows hardly speak of. The lists can tell only in their own languages."""
    rows = rows[np.isin(features.languages[rows], (CHINESE, ENGLISH))] if len(features.languages) else rows
    users = (features.sparse[rows] @ keyword_matrix(features.vocabulary.terms, "setting") > 0).sum(axis=0)
    return (users < SETTING_SHARE * len(rows)) & ["setting" in issue for issue in issues()]


def keyword_matrix(terms: Sequence[str], field: str = "keywords") -> csr_array:
    """Terms x issues: a one for a keyword, and for a Chinese word that holds one."""
    issues_of = defaultdict(list)
    for issue, keywords in enumerate(_terms(field)):
        for keyword in keywords:
            issues_of[keyword].append(issue)
    inside = re.compile("|".join(word for word in issues_of if len(word) > 1 and is_han(word[0])))
    pairs = [
        (place, issue)
        for place, term in enumerate(terms)
        for keyword in ([term] if term in issues_of else inside.findall(term))
        for issue in issues_of[keyword]
    ]
    places = tuple(np.array(pairs, np.int32).reshape(-1, 2).T)
    return csr_array((np.ones(len(pairs), np.float32), places), (len(terms), len(issues())))
