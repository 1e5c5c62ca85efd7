"""What stands in a text without being its content: emoticon codes, @names, addresses and placeholders."""

import hashlib
import re
from collections import Counter
from collections.abc import Container, Iterator, Sequence
from functools import cache

from leiju.base.patterns import regex
from leiju.text.lexicon import word_list

LONGEST_WITH_PLACEHOLDER = 400  # characters; a longer text outweighs one
FEWEST_CODE_USES = 3

# Each begins with a literal, which is searched many times faster than an alternation.
CODE = regex(r"\[([^\W\d_][\w -]{0,15})\](?!\()")
SLASH_CODE = regex(r"/([一-鿿]{1,4})")
SHORT_CODE = regex(r":(?<![A-Za-z0-9:]:)[a-z][a-z_]{2,30}:(?![A-Za-z0-9:])")
MENTION = regex(  # a mail address is not one, and is blanked with the other addresses
    r"@(?![A-Za-z0-9_-]++\.[A-Za-z])"
    r"(?:[\w·-]{1,20}(?=[:：@()（])|[\w·-]{1,12}(?=[ \t])|(?<=[^\n]@)[\w·-]{1,10}$|[A-Za-z0-9_]+)",
    re.MULTILINE,
)
BEFORE_MENTION = regex(r"(?:[A-Za-z0-9_.-]++|RT |回复|回覆)$")
# A word that every street address of a kind holds, what follows it, and what must stand before it.
ENGLISH_STREET = regex(r"\b\d{1,5}[A-Za-z]?,? (?:[A-Z][a-z]+ ){1,3}$")
STREETS = (
    *((regex(rf"{word}\b"), ENGLISH_STREET) for word in ("Street", "Road", "Avenue")),
    (regex(r"号(?<=\d号)(?!线|店|门)"), regex(r"[一-鿿]{2,3}(?:路|街|大道|巷|弄|胡同)\d{1,4}$")),
)
LOOK_BACK = 40  # characters


def code_hash(code: str) -> int:
    return int.from_bytes(hashlib.blake2b(code.lower().encode(errors="replace"), digest_size=8).digest())


def find_codes(texts: Sequence[str]) -> list[int]:
    """The hashes of words that recur in square brackets, as emoticons do.

    A tag that only ever opens a text is content, and so is a word that mostly stands without brackets.
    """
    with_codes = [text for text in texts if "[" in text]
    uses = Counter(found[1] for text in with_codes for found in CODE.finditer(text, 1))
    frequent = {code for code, count in uses.items() if count >= FEWEST_CODE_USES}
    outside: Counter[str] = Counter()
    for text in with_codes if frequent else ():
        for code in frequent.intersection(CODE.findall(text)):
            outside[code] += text.count(code) - text.count(f"[{code}]")
    return [code_hash(code) for code in frequent if outside[code] < uses[code]]


def furniture_spans(text: str, codes: Container[int]) -> Iterator[tuple[int, int]]:
    """`codes` are the hashes from `find_codes`."""
    emoticons, markers = _listed("emoticons"), _listed("markers")
    for found in CODE.finditer(text):
        start, end = found.span()
        repeated = text.startswith(found[0], end) or text.endswith(found[0], 0, start)
        code = found[1].lower()
        if repeated or code in emoticons or code in markers or code_hash(code) in codes:
            yield start, end
    for found in SLASH_CODE.finditer(text):  # as QQ writes them
        if found[1] in emoticons:
            yield found.span()
    for found in SHORT_CODE.finditer(text):
        yield found.span()
    for found in MENTION.finditer(text):
        yield (_before(BEFORE_MENTION, found) or found).start(), found.end()
    for word, opening in STREETS:
        for found in word.finditer(text):
            if before := _before(opening, found):
                yield before.start(), found.end()


def without_placeholders(text: str) -> str:
    """Without what a site writes for a missing abstract, a deleted message or a review left empty."""
    return all_without_placeholders([text])[0]


def all_without_placeholders(texts: Sequence[str]) -> list[str]:
    """Many times faster than one text at a time."""
    cleaned = list(texts)
    short = [at for at, text in enumerate(cleaned) if len(text) <= LONGEST_WITH_PLACEHOLDER]
    joined = "".join(map(cleaned.__getitem__, short))
    for clue, pattern in _placeholders():
        for at in [at for at in short if clue in cleaned[at]] if clue in joined else ():
            cleaned[at] = re.sub(pattern, _blank_whole_clause, cleaned[at])
    return cleaned


def _before(pattern: re.Pattern[str], found: re.Match[str]) -> re.Match[str] | None:
    return pattern.search(found.string, max(found.start() - LOOK_BACK, 0), found.start())


def _blank_whole_clause(found: re.Match[str]) -> str:
    """Inside a longer clause, as in 无法分享图片, the words are somebody's own."""
    start, end = found.span()
    around = found.string[max(start - 1, 0) : start] + found.string[end : end + 1]
    return found[0] if any(map(str.isalpha, around)) else "\n"


@cache
def _listed(name: str) -> frozenset[str]:
    return frozenset(word_list(name).split())


@cache
def _placeholders() -> list[tuple[str, str]]:
    """Each line of the list has clues, which are quick to find, and after a tab a pattern that needs one."""
    lines = (line.split("\t") for line in word_list("placeholders").splitlines())
    return [(clue, pattern) for clues, pattern in lines for clue in clues.split("|")]
