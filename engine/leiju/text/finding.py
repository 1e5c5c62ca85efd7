"""Finds keywords in a text, and texts that match a query."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import cache, lru_cache

import numpy as np
from numpy.typing import NDArray

from leiju.base.language import mark
from leiju.base.patterns import regex
from leiju.base.progress import Progress
from leiju.reading.languages import ENGLISH, language_of
from leiju.text.characters import fold
from leiju.text.lexicon import lexicon
from leiju.text.passages import Span
from leiju.text.query import Part, Query, parse_query, wanted_parts
from leiju.text.recipe import WORDS, Recipe
from leiju.text.stream import batches
from leiju.text.tokenizer import Tokenizer, cut_out

# Letters from which a word finds longer ones: "deliver" finds "delivery", but "car" not "card".
SHORTEST_PREFIX = 5
LETTER = "a-zß-öø-ɏͰ-ԯ"  # of the scripts that part words by spaces and write no particles on to them
SPACED = regex(f"[{LETTER}]+")
SEPARATOR = "\0"


def keyword_spans(text: str, keywords: Sequence[str]) -> list[Span]:
    """Where `text` has any form of a keyword: "crashes" for "crash", 臺灣 for 台湾."""
    language = language_of(text)
    plain = Tokenizer(language=language)
    keywords = [_without_negator(keyword, plain) for keyword in keywords]
    phrases = tuple(keyword for keyword in keywords if not SPACED.fullmatch(fold(keyword)))
    tokenizer = Tokenizer(Recipe({WORDS.name: WORDS.default}, user_words=phrases), language)
    wanted = set(tokenizer.terms(keywords)) - {""}
    starts, ends, _ = tokenizer.spans(text)
    terms = tokenizer.terms(cut_out(text, starts, ends))
    return [
        (int(start), int(end)) for start, end, term in zip(starts, ends, terms, strict=True) if term in wanted
    ]


def matching(
    texts: Sequence[str], query: str | Query, progress: Progress, names: Sequence[str] | None = None
) -> NDArray[np.bool_]:
    """The texts that match `query` in any case, width or script. A text's name counts as part of it.

    A text matches or not whatever the other texts are. An empty query matches all.
    """
    parsed = parse_query(query) if isinstance(query, str) else query
    found, done = np.empty(len(texts), bool), 0
    progress.begin(mark("Searching the text"), len(texts))
    for batch in batches(texts):
        span = slice(done, done + len(batch))
        found[span] = _evaluate(
            parsed, _holders(batch), _holders(names[span] if names else [""] * len(batch)), len(batch)
        )
        done += len(batch)
        progress.advance(len(batch))
    return found


def hit_spans(text: str, query: str) -> list[Span]:
    """Where `text` has what `query` asks for, in order and without overlaps."""
    folded, merged = fold(text), list[Span]()
    parts = wanted_parts(parse_query(query))
    for start, end in sorted(span for part in parts for span in _hits(part, text, folded)):
        if merged and start <= merged[-1][1]:
            start, end = merged[-1][0], max(end, merged.pop()[1])
        merged.append((start, end))
    return merged


def _without_negator(keyword: str, tokenizer: Tokenizer) -> str:
    """A text may word its negation otherwise: "wasn't very clean" for "not clean"."""
    words = [] if SPACED.fullmatch(fold(keyword)) else tokenizer.words(keyword)
    return words[1] if len(words) == 2 and fold(words[0]) in tokenizer.lexicon.negators else keyword


def _evaluate(query: Query, in_text: Callable, in_name: Callable, n_texts: int) -> NDArray[np.bool_]:
    if isinstance(query, Part):
        return in_name(query) if query.in_name else in_name(query) | in_text(query)
    found = np.array([_evaluate(each, in_text, in_name, n_texts) for each in query.operands], bool)
    found = found.reshape(len(query.operands), n_texts)
    n_found = found.sum(axis=0)
    return (
        n_found > 0 if query.operator == "OR" else n_found == (0 if query.operator == "NOT" else len(found))
    )


def _holders(texts: Sequence[str]) -> Callable[[Part], NDArray[np.bool_]]:
    """Tells which of `texts` hold a part. They are searched as one string."""
    joined = SEPARATOR.join(texts)
    folded = fold(joined)
    ends = (np.fromiter(map(len, texts), np.intp, len(texts)) + 1).cumsum()

    def holders(part: Part) -> NDArray[np.bool_]:
        holds = np.zeros(len(texts), bool)
        holds[np.searchsorted(ends, [start for start, _ in _hits(part, joined, folded)], "right")] = True
        return holds

    return holders


def _hits(part: Part, text: str, folded: str) -> Iterator[Span]:
    if part.text in lexicon(ENGLISH).acronyms:  # "IT" is not "it"
        return (
            found.span() for found in re.finditer(f"{part.text}(?<![A-Za-z]{part.text})(?![A-Za-z])", text)
        )
    return _finder(part)(folded)


@lru_cache(256)
def _finder(part: Part) -> Callable[[str], Iterator[Span]]:
    """Finds `part` in folded text. A star stands for any letters."""
    text = fold(part.text)
    if not part.quoted and SPACED.fullmatch(text):
        return _word_finder(text)
    core = text.strip(" *") or text
    body = r"[\s_-]+".join(re.sub("['’]", "['’]", re.escape(piece)) for piece in core.split())
    body = re.sub(r"(?:\\\*)+", lambda _: r"\w{0,30}", body, count=2)
    before = f"(?<![{LETTER}])" if SPACED.match(text) else ""
    after = f"[{LETTER}]*" if text.endswith("*") else f"(?![{LETTER}])" if SPACED.match(text[-1]) else ""
    pattern = re.compile(before + body + after)
    return lambda folded: (found.span() for found in pattern.finditer(folded))


def _word_finder(word: str) -> Callable[[str], Iterator[Span]]:
    """Any form of the word. Patterns that begin with a literal propose, and stems decide."""
    tokenizer = Tokenizer(language="ru" if word >= "а" else ENGLISH)
    forms = list(tokenizer.lexicon.forms)
    stem = tokenizer.stems([word])[0]
    root = stem[:-1] if len(stem) > 3 else stem  # a stem's last letter may be in no form: "batteri"
    irregular = (form for form, each in zip(forms, tokenizer.stems(forms), strict=True) if each == stem)
    beginnings = [root, *(form for form in (word, *irregular) if not form.startswith(root))]
    patterns = [re.compile(f"{each}(?<![{LETTER}]{each})[{LETTER}]*") for each in beginnings]

    @cache
    def is_form(found: str) -> bool:
        return (len(word) >= SHORTEST_PREFIX and found.startswith(word)) or tokenizer.stems([found]) == [stem]

    return lambda folded: (
        found.span() for pattern in patterns for found in pattern.finditer(folded) if is_form(found[0])
    )
