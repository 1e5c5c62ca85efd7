"""Finds the words of praise and blame in texts, and the negations that turn them round."""

import tomllib
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

import numpy as np

from leiju.base.arrays import Floats, Indices
from leiju.base.jit import inlined, kernel
from leiju.base.threads import parallel_map, spans
from leiju.text.characters import CODE_MASK, DIGIT, KIND_SHIFT, LETTER, SPACE, Codes, classify, encode
from leiju_resources import RESOURCES

KINDS = ("positive", "mildly_positive", "negative", "mildly_negative", "negations", "neutral", "contrasts")
NEGATION, CONTRAST_KIND, NO_MATCH = 4, 6, -1
# The columns of the counts: the four tones, negations that turn nothing, the four tones negated, contrasts.
CONTRAST = 9
NEGATION_REACH = 6  # in words, or Chinese characters
TEXTS_A_STEP = 20_000
ANY_ENDING = 8  # added to the kind of an entry that ends in *


class Trie(NamedTuple):
    """Node 0 is the root. The edges of node i are `first_edge[i] : first_edge[i + 1]`, by character."""

    first_edge: Indices
    characters: Indices
    kinds: Indices  # of the entry that ends at each node; edge e leads to node e + 1


def count_opinions(texts: Sequence[str]) -> Floats:
    """Texts x counts, up to `CONTRAST`."""
    counts, trie = np.zeros((len(texts), CONTRAST + 1), np.float32), _trie()

    def count_span(span: slice) -> None:
        part = texts[span]
        ends = np.cumsum([len(text) + 1 for text in part])
        _count(classify(encode("\n".join(part) + "\n")), ends, trie, counts[span])

    parallel_map(count_span, spans(len(texts), TEXTS_A_STEP))
    return counts


def has_opinion(texts: Sequence[str]) -> np.ndarray:
    """Whether each text has a word of praise or blame, negated or not."""
    return np.delete(count_opinions(texts), [NEGATION, CONTRAST], axis=1).sum(axis=1) > 0


@cache
def lexicon() -> dict[str, list[str]]:
    """The entries of each of `KINDS`."""
    lists = tomllib.loads((RESOURCES / "feedback" / "lexicon.toml").read_text("utf-8"))
    return {kind: lists[kind].split() for kind in KINDS}


@cache
def _trie() -> Trie:
    kind_of = {
        entry.rstrip("*").replace("_", " ").replace("'", " "): kind + ANY_ENDING * entry.endswith("*")
        for kind, entries in enumerate(lexicon().values())
        for entry in entries
    }
    beginnings = {entry[:length] for entry in kind_of for length in range(len(entry) + 1)}
    nodes = sorted(beginnings, key=lambda node: (len(node), node))
    number_of = {node: number for number, node in enumerate(nodes)}
    parents = [number_of[node[:-1]] for node in nodes[1:]]
    return Trie(
        np.searchsorted(parents, np.arange(len(nodes) + 1)).astype(np.int32),
        np.array([ord(node[-1]) for node in nodes[1:]], np.int32),
        np.array([kind_of.get(node, NO_MATCH) for node in nodes], np.int32),
    )


@inlined
def _in_word(character: int) -> bool:
    return DIGIT <= character >> KIND_SHIFT <= LETTER


@inlined
def _longest_match(characters: Codes, start: int, trie: Trie) -> tuple[int, int]:
    """The kind and the end of the longest entry at `start`. Any run of spaces and hyphens is one space."""
    node, position, kind, end = 0, start, NO_MATCH, start + 1
    while True:
        code = np.int32(characters[position] & CODE_MASK)
        while characters[position] >> KIND_SHIFT == SPACE:
            code, position = np.int32(32), position + 1
        position += code != 32
        first, last = trie.first_edge[node], trie.first_edge[node + 1]
        edge = first + np.searchsorted(trie.characters[first:last], code)
        if edge == last or trie.characters[edge] != code:
            return kind, end
        node = edge + 1
        whole = not (_in_word(characters[position - 1]) and _in_word(characters[position]))
        if trie.kinds[node] >= ANY_ENDING or (trie.kinds[node] != NO_MATCH and whole):
            kind, end = trie.kinds[node] % ANY_ENDING, position


@kernel
def _count(characters: Codes, ends: np.ndarray, trie: Trie, counts: Floats) -> None:
    """Each text ends in a line break, which no entry holds."""
    position = 0
    for text in range(len(ends)):
        reach = 0
        while position < ends[text]:
            if characters[position] >> KIND_SHIFT == SPACE:
                position += 1
                continue
            kind, position = _longest_match(characters, position, trie)
            while _in_word(characters[position - 1]) and _in_word(characters[position]):
                position += 1
            if kind == NEGATION:
                counts[text, NEGATION] += 1
                reach = NEGATION_REACH
            elif 0 <= kind < NEGATION and reach > 0:
                counts[text, NEGATION] -= 1
                counts[text, NEGATION + 1 + kind] += 1
                reach = 0
            elif 0 <= kind < NEGATION:
                counts[text, kind] += 1
            elif kind == CONTRAST_KIND:
                counts[text, CONTRAST] += 1
                reach = 0
            else:
                reach -= 1
