"""Finds words, and the term that each word counts as. Chinese and English are read in one pass."""

import re
import unicodedata
from collections.abc import Callable, Container, Iterable, Sequence
from functools import cache, partial
from itertools import chain
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from leiju.base.arrays import Indices
from leiju.base.patterns import regex
from leiju.reading.languages import ENGLISH, JAPANESE
from leiju.text import scanning
from leiju.text.characters import CODE_MASK, HAN, KIND_SHIFT, Codes, classify, decode, encode, fold
from leiju.text.furniture import furniture_spans
from leiju.text.lexicon import STEMMERS, lexicon, rules_for
from leiju.text.recipe import WORDS, Recipe

# Patterns that begin with a literal are searched many times faster than one alternation.
MARKUP = (
    regex(r"<(?:/?[A-Za-z][A-Za-z0-9]*\s*/?|[A-Za-z]+\s[^<>=]{1,60}=[^<>]{1,400})>"),
    regex(r"&(?:nbsp;?|#?[A-Za-z0-9]{2,8};)"),
)
# Contractions, blacked-out details, spelt-out numbers, and the grammar of Japanese, each on a line.
NO_TERM = regex(
    "\n([a-z]++'t(?<=[a-z]n't)|x{2,}|(?![五六]一\n)[〇零一二三四五六七八九幺]{2,}|[ぁ-ゖ]+)(?=\n)"
)
# Spelling that varies within a language: the apostrophe, Russian ё, and Arabic vowel signs.
PLAIN = regex("[’ё\u0640\u064b-\u0652]")
# The segmenter is a quarter faster on so few characters at a time.
SOME_RUNS = regex("(?s).{1,16000}[^ ]*")
FIRST_SYLLABLE = "\u3400"  # from here up, one character can be a word


class Spans(NamedTuple):
    starts: Indices
    ends: Indices
    gaps: scanning.Gaps


class Tokenizer:
    def __init__(
        self, recipe: Recipe | None = None, language: str = ENGLISH, codes: Container[int] = ()
    ) -> None:
        """`codes` are the collection's own emoticon codes, from `furniture.find_codes`."""
        self.published = recipe is not None and recipe[WORDS] == "published"
        self.language = ENGLISH if self.published else rules_for(language)
        self.lexicon = lexicon(self.language)
        self._codes = codes
        self._whole: re.Pattern[str] | None = None
        user_words, stop_words = map(_entries, (recipe.user_words, recipe.stop_words) if recipe else ((), ()))
        self._stop_terms = set(self.stems(sorted(stop_words)))
        self._listed = (  # the term of each word on a list; the user's lists have the last say
            dict.fromkeys(self.lexicon.stop, "")
            | {word: word for word in user_words}
            | dict.fromkeys(stop_words, "")
        )
        self.acronyms = {
            word
            for word in self.lexicon.acronyms
            if not self.published and fold(word) not in user_words | stop_words
        }
        whole = user_words | {word for word in stop_words if len(self.words(word)) > 1}
        if self.language == JAPANESE:  # nothing else parts a word in hiragana from its particles
            whole |= {form for form in self.lexicon.forms if not form.isascii()}
        if whole:
            self._whole = re.compile(
                "|".join(map(_whole_word_pattern, sorted(whole, key=lambda w: (-len(w), w))))
            )

    def spans(self, text: str, codes: Codes | None = None) -> Spans:
        """Where each word starts and ends. Markup, addresses, furniture and numbers hold no words.

        `codes` is `encode(text)`, if the caller has it.
        """
        characters = classify(encode(text) if codes is None else codes)
        joints = np.zeros(len(text) + 1, np.uint8)
        self._blank(text, characters)
        to_segment = characters >> KIND_SHIFT == HAN
        for found in self._whole.finditer(fold(text)) if self._whole else ():
            start, end = found.span()
            joints[start + 1 : end], joints[[start, end]] = scanning.JOINED, scanning.CUT
            to_segment[start:end] = False
        for found in re.finditer(self.lexicon.endings, text) if self.lexicon.endings else ():
            if joints[found.start()] != scanning.JOINED:
                characters[found.start() : found.end()] = scanning.BLANK
        if self.language == JAPANESE:
            to_segment &= _in_runs_of_four(to_segment)  # shorter runs of kanji are single words
        if to_segment.any():
            joints[self._chinese_cuts(characters, to_segment)] = scanning.CUT
        (starts, ends), gaps = np.empty((2, len(joints)), np.int32), np.empty_like(joints)
        n_words = scanning.find_words(characters, joints, starts, ends, gaps)
        return Spans(starts[:n_words], ends[:n_words], gaps[:n_words])

    def words(self, text: str) -> list[str]:
        return cut_out(text, *self.spans(text)[:2])

    def terms(self, words: Sequence[str], folded: list[str] | None = None) -> list[str]:
        """What each word counts as: its folded stem, or "" for a stop word."""
        folded = fold_words(words) if folded is None else folded
        noise, listed, forms = self._stop_terms, self._listed, self.lexicon.forms
        no_terms = set(() if self.published else NO_TERM.findall("\n".join(["", *folded, ""]))) - forms.keys()
        terms = [
            listed[word]
            if word in listed
            else ""
            if stem in noise or word in no_terms or (len(word) == 1 and word < FIRST_SYLLABLE)
            else stem
            for word, stem in zip(folded, self.stems(folded), strict=True)
        ]
        if self.acronyms.isdisjoint(words):
            return terms
        return [word if word in self.acronyms else term for word, term in zip(words, terms, strict=True)]

    def _blank(self, text: str, characters: Codes) -> None:
        scanning.blank_addresses(characters, not self.published)
        spans = [found.span() for pattern in MARKUP for found in pattern.finditer(text)]
        if not self.published:
            scanning.join_contractions(characters)
            spans += furniture_spans(text, self._codes)
        for start, end in spans:
            characters[start:end] = scanning.BLANK

    def stems(self, words: list[str]) -> list[str]:
        if self.published:
            from nltk.stem.porter import PorterStemmer

            stem = PorterStemmer().stem
            return [stem(word) if word.isascii() else word for word in words]
        from Stemmer import Stemmer

        bases = list(map(self.lexicon.forms.get, words, words))
        stem = Stemmer(self.language if self.language in STEMMERS else ENGLISH, 0).stemWord
        return [base if base >= FIRST_SYLLABLE else stem(base) or base for base in bases]

    def _chinese_cuts(self, characters: Codes, to_segment: NDArray[np.bool_]) -> NDArray[np.intp]:
        """The positions at which Chinese words end. The segmenter sees only the runs, a space after each."""
        shown = to_segment.copy()
        shown[1:] |= to_segment[:-1]
        positions = np.flatnonzero(shown)
        runs = np.where(to_segment[positions], characters[positions] & CODE_MASK, np.uint32(ord(" ")))
        pieces = chain.from_iterable(map(_segmenter(self.published), SOME_RUNS.findall(decode(runs))))
        last = positions[np.fromiter(map(len, pieces), np.intp).cumsum() - 1]
        return last[to_segment[last]] + 1


def cut_out(text: str, starts: Indices, ends: Indices) -> list[str]:
    return [text[start:end] for start, end in zip(starts.tolist(), ends.tolist(), strict=True)]


def fold_words(words: Sequence[str]) -> list[str]:
    """Folded, with ligatures spelt out."""
    folded = PLAIN.sub(lambda found: {"’": "'", "ё": "е"}.get(found[0], ""), fold("\n".join(words)))
    return list(map(partial(unicodedata.normalize, "NFKC"), folded.split("\n"))) if words else []


def _in_runs_of_four(flags: NDArray[np.bool_]) -> NDArray[np.bool_]:
    opens = np.flatnonzero(flags[:-3] & flags[1:-2] & flags[2:-1] & flags[3:])
    inside = np.zeros(len(flags), bool)
    inside[opens[:, None] + np.arange(4)] = True
    return inside


def _entries(lines: Iterable[str]) -> set[str]:
    return {" ".join(fold(entry).split()) for entry in lines} - {""}


def _whole_word_pattern(word: str) -> str:
    """A user's "art" must not be found inside "party"; Chinese has no such boundaries."""
    before = "(?<![a-z0-9])" if word[0].isascii() and word[0].isalnum() else ""
    after = "(?![a-z0-9])" if word[-1].isascii() and word[-1].isalnum() else ""
    return before + re.escape(word) + after


@cache
def _segmenter(published: bool) -> Callable[[str], Iterable[str]]:
    if not published:
        import rjieba

        return rjieba.cut
    import jieba

    # Built in memory: jieba's own start-up would load a cache from the shared temporary folder.
    segmenter = jieba.Tokenizer()
    segmenter.FREQ, segmenter.total = segmenter.gen_pfdict(segmenter.get_dict_file())
    segmenter.initialized = True
    return segmenter.cut
