"""Kernels that find the words in classified characters and number them."""

import numpy as np
from numpy.typing import NDArray

from leiju.base.arrays import Hashes, Indices
from leiju.base.jit import inlined, kernel
from leiju.text.characters import CODE_MASK, DIGIT, KIND_SHIFT, LETTER, OTHER, PAUSE, SPACE, Codes

Gaps = NDArray[np.uint8]

BLANK = OTHER << KIND_SHIFT | ord(" ")
LONGEST_WORD = 30
MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)  # for hashes

# What joins a character to the one before it, where that is not left to their kinds.
CUT, JOINED = 1, 2
# What stands before a word: at most spaces, a number or symbol, or the end of a clause.
ADJACENT, APART, NEW_CLAUSE = SPACE, OTHER, PAUSE


def _packed(text: str) -> int:
    return int.from_bytes(text.encode())


SCHEME, WEB_HOST = _packed("://"), _packed("www.")
DOMAINS = tuple(_packed(ending) for ending in (".com", ".org", ".edu", ".gov", ".htm"))
SHORT_LINKS = tuple(
    _packed(f".{country}/") for country in ("cn", "ly", "io", "co", "me", "be", "de", "fr", "uk", "ru", "jp")
)
AT, COLON, DOT, N, T, LINE_END = map(ord, "@:.nt\n")
APOSTROPHES = ord("'"), ord("’")


@inlined
def _is_visible(character: int) -> bool:
    return 32 < character & CODE_MASK < 127


@inlined
def _is_address(characters: Codes, start: int, end: int, short_links: bool) -> bool:
    recent, has_at, is_address = 0, False, False
    for position in range(start, end):
        code = characters[position] & CODE_MASK
        recent = (recent << 8 | code) & 0xFFFFFFFF
        is_address |= recent & 0xFFFFFF == SCHEME or recent == WEB_HOST or (has_at and code == DOT)
        has_at |= code == AT and position > start
        if recent >> 24 == DOT:
            for domain in DOMAINS:
                is_address |= recent == domain
            for domain in SHORT_LINKS:
                is_address |= short_links and recent == domain
    return is_address


@kernel
def blank_addresses(characters: Codes, short_links: bool) -> None:
    """Blank each run of visible ASCII that is a web or mail address. All have a dot or a colon."""
    end = 0
    for position in range(len(characters)):
        code = characters[position] & CODE_MASK
        if (code == DOT) | (code == COLON) and position >= end:
            start, end = position, position + 1
            while start > 0 and _is_visible(characters[start - 1]):
                start -= 1
            while end < len(characters) and _is_visible(characters[end]):
                end += 1
            for inside in range(start, end if _is_address(characters, start, end, short_links) else start):
                characters[inside] = BLANK


@kernel
def join_contractions(characters: Codes) -> None:
    """Make one word of "isn't"."""
    for position in range(1, len(characters) - 1):
        if characters[position] & CODE_MASK in APOSTROPHES and (
            characters[position - 1] & CODE_MASK == N
            and characters[position + 1] & CODE_MASK == T
            and (position + 2 == len(characters) or characters[position + 2] >> KIND_SHIFT != LETTER)
        ):
            characters[position] = characters[position - 1]


@inlined
def _find_pieces(characters: Codes, joints: NDArray[np.uint8], starts: Indices, letters: Indices) -> int:
    """Write where each word, number or other character starts, and how many letters come before it."""
    n_pieces, n_letters, previous = np.uintp(0), 0, np.uint32(SPACE)
    for position in range(len(characters)):
        kind, joint = characters[position] >> KIND_SHIFT, joints[position]
        alike = (min(kind, previous) >= DIGIT) & ((kind == previous) | (max(kind, previous) == LETTER))
        starts[n_pieces], letters[n_pieces] = position, n_letters
        n_pieces += np.uintp((joint == CUT) | ((joint != JOINED) & ~alike))
        n_letters, previous = n_letters + ((kind >= LETTER) | (joint == JOINED)), np.uint32(kind)
    starts[n_pieces], letters[n_pieces] = len(characters), n_letters
    return np.intp(n_pieces)  # type: ignore[return-value]


@kernel
def find_words(
    characters: Codes, joints: NDArray[np.uint8], starts: Indices, ends: Indices, gaps: Gaps
) -> int:
    """Write each word's span and the gap before it, and return their number. Numbers are no words.

    All but `characters` have room for one more. The loops do not branch, as no processor can foresee a word.
    """
    n_words, gap, letters = np.uintp(0), NEW_CLAUSE, ends
    for piece in range(_find_pieces(characters, joints, starts, letters)):
        start, end = np.uint32(starts[piece]), np.uint32(starts[piece + 1])
        fits = (end - start <= LONGEST_WORD) | (joints[start + np.uint32(1)] == JOINED)
        is_word, kind = (letters[piece + 1] > letters[piece]) & fits, characters[start] >> KIND_SHIFT
        starts[n_words], ends[n_words], gaps[n_words] = start, end, gap
        n_words += np.uintp(is_word)
        gap = max(gap * (1 - is_word), ADJACENT, (1 - is_word) * (kind if kind <= PAUSE else APART))
    return np.intp(n_words)  # type: ignore[return-value]


@kernel
def number_words(
    codes: Codes, starts: Indices, ends: Indices, slots: Indices, hashes: Hashes, numbers: Indices
) -> int:
    """Number the words by first appearance, and move each distinct word's span to the front of the spans.

    `slots` is an empty hash table: a power of two, longer than `starts`. Words are told apart by 64 bits,
    for which `hashes` has room. Returns how many are distinct.
    """
    n_distinct, mask = 0, np.uint64(len(slots) - 1)
    for word in range(len(starts)):
        start, end, mixed = np.uint32(starts[word]), np.uint32(ends[word]), np.uint64(0)
        for position in range(start, end):
            mixed = ((mixed ^ mixed >> np.uint64(32)) + codes[position]) * MULTIPLIER
        slot = mixed >> np.uint64(32) & mask
        while slots[slot] and hashes[np.uint32(slots[slot] - 1)] != mixed:
            slot = slot + np.uint64(1) & mask
        if not slots[slot]:
            starts[n_distinct], ends[n_distinct], hashes[n_distinct] = start, end, mixed
            n_distinct += 1
            slots[slot] = n_distinct
        numbers[word] = slots[slot] - 1
    return n_distinct


@kernel
def copy_words(codes: Codes, starts: Indices, ends: Indices, lines: Codes) -> None:
    written = np.uintp(0)
    for word in range(len(starts)):
        for position in range(np.uint32(starts[word]), np.uint32(ends[word])):
            lines[written] = codes[position]
            written += np.uintp(1)
        lines[written] = LINE_END
        written += np.uintp(1)
