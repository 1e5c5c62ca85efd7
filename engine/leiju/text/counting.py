"""Counts the terms of each distinct text."""

import zlib
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import count

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from scipy.sparse import csr_array

from leiju.base.arrays import NO_TOPIC, Hashes, Indices
from leiju.base.patterns import regex
from leiju.base.progress import STAGES, Progress
from leiju.base.threads import imap, spans
from leiju.reading.languages import CHINESE, ENGLISH, chinese_or_english, languages_of
from leiju.text import repeats
from leiju.text.furniture import all_without_placeholders, find_codes
from leiju.text.lexicon import rules_for, word_list
from leiju.text.negation import NEGATED
from leiju.text.recipe import REPEATS, WORDS, Recipe
from leiju.text.scanning import MULTIPLIER
from leiju.text.terms import TermStream, read_terms
from leiju.text.tokenizer import Tokenizer

Languages = NDArray[np.str_]

TEXTS_A_STEP = 2_000
LANGUAGE_SURVEY = 500  # texts, about, that show whether a collection has any but Chinese and English
LONGEST_RATED = 300  # characters
RATING = regex(  # it opens with one class of characters, which is searched for fastest
    r"[0-9★☆⭐👍👎😀-🙏](?:(?<![0-9])|[0-9.]{0,3}(?= ?(?:[Ss]tar|STAR|out of|/ ?(?:5|10)\b|颗?星|分(?!钟))))"
)


@dataclass(frozen=True)
class TermCounts:
    """Rows are sorted by content hash and terms by spelling, so the input order leaves no trace."""

    counts: csr_array  # rows x terms
    terms: list[str]  # a negated word counts twice: as its stem, and as its stem + `negation.NEGATED`
    words: list[str]  # each term's commonest written form
    row_of: Indices  # for each document; NO_TOPIC where it is blank or a non-answer
    hashes: Hashes  # of each row's words, negations and ratings
    boilerplate: Hashes  # the passages and emoticon codes that were left out
    languages: Languages  # of each row, as in `reading.languages`; "" for a matrix


def count_terms(
    texts: Sequence[str],
    recipe: Recipe,
    progress: Progress,
    boilerplate: Hashes | None = None,
    languages: Sequence[str] = (),
) -> TermCounts:
    """`boilerplate` and `languages` are those of an earlier collection which these texts join."""
    progress.begin(STAGES["text"])
    published = recipe[WORDS] == "published"
    distinct, text_of = _distinct(texts, progress, cleaned=not published)
    text_languages = _languages(distinct, progress, languages)
    groups: dict[str, list[int]] = defaultdict(list, {ENGLISH: []})
    for number, language in enumerate(text_languages):
        groups[ENGLISH if published else rules_for(language)].append(number)
    order = np.array([number for group in groups.values() for number in group], np.intp)
    codes = set(
        (find_codes(distinct) if boilerplate is None else boilerplate.tolist()) if not published else ()
    )

    progress.begin(STAGES["text"], len(distinct))
    stream = read_terms(
        [
            (Tokenizer(recipe, rules, codes), [distinct[at] for at in group])
            for rules, group in groups.items()
        ],
        progress,
    )
    verdicts = stream.negation_hashes() + (_rating_hashes(distinct)[order] if not published else np.uint64(0))
    hashes = np.empty(len(distinct), np.uint64)
    repeats.hash_texts(stream.word_hashes, stream.words.numbers, stream.words.bounds, hashes)
    row_hashes, first, row_of_text = np.unique(hashes + verdicts, return_index=True, return_inverse=True)
    text_of_row = first.astype(np.int32)
    if boilerplate is None:
        surveyed = text_of_row[: repeats.SURVEYED_TEXTS if recipe[REPEATS] else 0]
        passages = repeats.find_boilerplate(stream.words, stream.word_hashes, surveyed)
        boilerplate = np.union1d(passages, np.fromiter(codes, np.uint64))

    counts = _count(stream, boilerplate, progress)[text_of_row]
    stand_in = repeats.near_originals(counts, verdicts[first]) if recipe[REPEATS] else np.arange(len(first))
    codes_of_texts, code_of_text = np.unique(np.array(text_languages, np.str_)[order], return_inverse=True)
    code_of_row = np.zeros(len(first), np.intp)
    np.maximum.at(code_of_row, row_of_text, code_of_text)  # copies may differ, and their order must not count
    row_of = row_of_text[np.argsort(order)][text_of].astype(np.int32)
    table = TermCounts(
        counts, stream.terms, stream.written, row_of, row_hashes, boilerplate, codes_of_texts[code_of_row]
    )
    return _keep_rows(table, stand_in, counts @ _says_something(stream.terms, recipe) > 0)


def from_matrix(counts: csr_array) -> TermCounts:
    """A matrix has no words: its terms are named by column number, and only equal rows are copies."""
    counts = csr_array(counts, dtype=np.float32)
    counts.eliminate_zeros()
    term_hashes = np.random.default_rng(0).integers(2**64, size=counts.shape[1], dtype=np.uint64)
    exact_values = csr_array(
        (counts.data.view(np.uint32), counts.indices, counts.indptr), counts.shape, np.uint64
    )
    hashes, first, row_of = np.unique(exact_values @ term_hashes, return_index=True, return_inverse=True)
    terms = [f"#{column + 1}" for column in range(counts.shape[1])]
    words, languages = [""] * len(terms), np.full(len(first), "")
    table = TermCounts(counts[first], terms, words, row_of.astype(np.int32), hashes, hashes[:0], languages)
    return _keep_rows(table, np.arange(len(first)), np.diff(table.counts.indptr) > 0)


def _keep_rows(table: TermCounts, stand_in: np.ndarray, usable: NDArray[np.bool_]) -> TermCounts:
    """Drop the rows that are not usable, and those for which another row stands in."""
    kept = usable & (stand_in == np.arange(len(stand_in)))
    new_row = np.where(kept, kept.cumsum() - 1, NO_TOPIC)[stand_in].astype(np.int32)
    return replace(
        table,
        counts=table.counts if kept.all() else table.counts[kept],
        row_of=new_row[table.row_of],
        hashes=table.hashes[kept],
        languages=table.languages[kept],
    )


def _distinct(texts: Sequence[str], progress: Progress, cleaned: bool) -> tuple[list[str], Indices]:
    """The different texts, `cleaned` of placeholders or not, and each document's place among them."""
    number_of: dict[str, int] = defaultdict(count().__next__)
    text_of = np.empty(len(texts), np.int32)
    for span in spans(len(texts), TEXTS_A_STEP):  # one call would hold the GIL for long
        some = all_without_placeholders(texts[span]) if cleaned else texts[span]
        text_of[span] = list(map(number_of.__getitem__, some))
        progress.check()
    return list(number_of), text_of


def _languages(texts: list[str], progress: Progress, earlier: Sequence[str]) -> list[str]:
    """Most collections are Chinese or English, and a sample spares them the detector."""
    step = len(texts) // LANGUAGE_SURVEY
    if step > 1:
        survey = [text for text in texts if zlib.crc32(text[:40].encode(errors="replace")) % step == 0]
        if survey and {*languages_of(survey, progress), *earlier} <= {CHINESE, ENGLISH, ""}:
            return list(map(chinese_or_english, texts))
    return [language or ENGLISH for language in languages_of(texts, progress, earlier)]


def _rating_hashes(texts: list[str]) -> Hashes:
    """Numbers and emoji are no words, but "5 stars" is not "1 star". 0 for a text with no rating."""
    hashes = np.zeros(len(texts), np.uint64)
    for span in spans(len(texts), TEXTS_A_STEP):
        short = [text if len(text) <= LONGEST_RATED else "" for text in texts[span]]
        if ratings := list(RATING.finditer("\n".join(short))):
            ends = (np.fromiter(map(len, short), np.intp) + 1).cumsum()
            owners = span.start + np.searchsorted(ends, [found.start() for found in ratings], "right")
            places = np.arange(len(owners)) - np.searchsorted(owners, owners) + 1  # their order matters
            values = places * [zlib.crc32(found[0].encode()) for found in ratings]
            np.add.at(hashes, owners, values.astype(np.uint64))
    return hashes * MULTIPLIER


def _count(stream: TermStream, boilerplate: Hashes, progress: Progress) -> csr_array:
    """Texts x terms."""

    def count_span(span: slice) -> csr_array:
        if not len(boilerplate):
            return stream.counts(span, np.empty(0, np.int64))
        return stream.counts(
            span, repeats.boilerplate_words(stream.words, stream.word_hashes, boilerplate, span)
        )

    parts = []
    for part in imap(count_span, spans(len(stream.words.bounds) - 1, TEXTS_A_STEP)):
        parts.append(part)
        progress.check()
    return sparse.vstack(parts, "csr") if parts else csr_array((0, 0), dtype=np.float32)


def _says_something(terms: list[str], recipe: Recipe) -> NDArray[np.float32]:
    """0 for the terms that non-answers are made of: "don't know", 暂无意见."""
    hollow = set(Tokenizer(recipe).terms(word_list("non_answers").split()))
    says = np.ones(len(terms), np.float32)
    for term in hollow | {stem + NEGATED for stem in hollow}:
        says[bisect_left(terms, term) : bisect_right(terms, term)] = 0
    return says
