"""A name for each topic: the phrase of its own texts, or the general heading, that covers it best."""

from collections import Counter
from collections.abc import Collection, Sequence

import numpy as np
from scipy.sparse import csr_array

from leiju.base.language import tr
from leiju.features.model import Features
from leiju.reading.collection import cut_at_word
from leiju.reading.languages import CHINESE, ENGLISH, chinese_or_english
from leiju.text.characters import fold, in_script_of
from leiju.text.clauses import is_feedback
from leiju.text.tokenizer import Tokenizer
from leiju.topics.coverage import TOPIC_SAMPLE, TermScorer
from leiju.topics.heading_scores import HeadingScorer
from leiju.topics.headings import GENERAL, MISCELLANEOUS, heading_in
from leiju.topics.keywords import barred_terms
from leiju.topics.phrases import score_phrases

SAMPLE_CHARACTERS = 24_000  # of one topic, in which phrases are looked for
ALL_CHARACTERS = 600_000  # of all topics, as long as each has a quarter of its sample
SHORTEST_OPENING = 600
N_PHRASES = 20  # that a topic offers
LONGEST_QUALIFIED = 40  # characters
QUALIFIED_WEIGHT = 0.7  # of "Delivery time: weekend" against "Delivery time"
WORD_IN_FEEDBACK = 0.75  # one word of the answers is a poorer name for an issue than a heading is
LEAST_COVERAGE = 0.055  # a name with less would mislead
CERTAIN = 10.0  # more than any coverage


def name_topics(
    features: Features,
    texts: Sequence[str],
    members: csr_array,
    numbers: Sequence[int],
    excluded: frozenset[str] = frozenset(),
    taken: Collection[str] = (),
    general: Collection[int] = (),
    themes: bool = False,
) -> list[str]:
    """A name for each line of `members`, which is topics x rows. None is used twice or is among `taken`.

    The topics whose numbers are in `general` hold praise or blame for nothing in particular. `themes` are
    unions of topics, and prefer broad names. The time grows with the number of topics, not with their size.
    """
    room = max(SAMPLE_CHARACTERS // 4, min(SAMPLE_CHARACTERS, ALL_CHARACTERS // max(len(numbers), 1)))
    namer = _Namer(features, texts, excluded, themes, room)
    offers = []
    for topic, number in enumerate(numbers):
        candidates = namer.candidates(np.sort(members[[topic]].indices), number in general)
        offers += [(-score, topic, name) for name, score in candidates.items()]
    names, used = [""] * len(numbers), set(map(fold, taken))
    for _, topic, name in sorted(offers):  # a name goes to the topic that it fits best
        if not names[topic] and fold(name) not in used:
            names[topic] = name[0].upper() + name[1:] if name.split()[0].islower() else name
            used.add(fold(name))
    numbered = (tr("Topic {number}").format(number=number) for number in numbers)
    return [name or otherwise for name, otherwise in zip(names, numbered, strict=True)]


def issue_themes(
    features: Features, texts: Sequence[str], members: csr_array, excluded: frozenset[str]
) -> list[str]:
    """For each topic of feedback, the theme that the list of headings has for its issue, or ""."""
    namer = _Namer(features, texts, excluded)
    return [namer.issue_theme(np.sort(members[[topic]].indices)) for topic in range(members.shape[0])]


def widened(name: str, features: Features, texts: Sequence[str]) -> str:
    """For a theme whose own name is also that of a topic, which holds only a part of it."""
    languages = set(features.languages[:TOPIC_SAMPLE].tolist())
    if chinese_or_english(name) == CHINESE and (CHINESE in languages or not languages):
        return name + in_script_of([texts[at] for at in range(min(len(texts), TOPIC_SAMPLE))], "类")
    return f"{name} (all)" if name.isascii() and languages <= {CHINESE, ENGLISH, ""} else f"{name} +"


class _Namer:
    def __init__(
        self,
        features: Features,
        texts: Sequence[str],
        excluded: frozenset[str],
        themes: bool = False,
        room: int = SAMPLE_CHARACTERS,
    ) -> None:
        self._features, self._texts, self._themes, self._room = features, texts, themes, room
        self._passages = np.argsort(features.row_of, kind="stable")
        self._bounds = np.searchsorted(features.row_of[self._passages], np.arange(features.n_rows + 1))
        self._barred, self._codes = barred_terms(features, excluded), set(features.boilerplate.tolist())
        self._has_words = any(features.vocabulary.words)
        self._is_feedback = is_feedback(list(map(self._text, range(min(features.n_rows, TOPIC_SAMPLE)))))
        self._terms = TermScorer(features, self._barred)
        self._headings = HeadingScorer(features, self._is_feedback, themes)

    def candidates(self, rows: np.ndarray, is_general: bool = False) -> dict[str, float]:
        """Names for the topic of `rows`, with their scores."""
        if not (len(rows) and self._has_words):
            return {}
        language, sampled = self._main_language(rows[:TOPIC_SAMPLE])
        tokenizer, openings = Tokenizer(self._features.recipe, language, self._codes), self._openings(sampled)
        terms = self._terms(sampled, len(rows), language)
        phrases = score_phrases(openings, terms, tokenizer, WORD_IN_FEEDBACK if self._is_feedback else 1)
        phrases = dict(sorted(phrases.items(), key=lambda each: (-each[1], each[0]))[:N_PHRASES])
        headings = self._headings.names(rows, language)
        miscellaneous = heading_in(MISCELLANEOUS, language)
        if not self._themes:
            headings[miscellaneous] = LEAST_COVERAGE
        if is_general:
            headings[heading_in(GENERAL, language)] = CERTAIN
        headings = {
            in_script_of(openings, name) if language == CHINESE else name: score
            for name, score in headings.items()
            if name and not self._is_barred(name, tokenizer)
        }
        is_covered = any(fold(name) != miscellaneous.lower() for name in headings)
        found = phrases | (_qualified(headings, phrases) if is_covered else {})
        return found | {name: max(score, found.get(name, 0)) for name, score in headings.items()}

    def issue_theme(self, rows: np.ndarray) -> str:
        if not len(rows):
            return ""
        language, sampled = self._main_language(rows[:TOPIC_SAMPLE])
        fitting = self._headings.best(rows, language)
        themes = [each.theme for each, _ in fitting if each.setting]
        name = heading_in(themes[0], language) if themes else ""
        if self._is_barred(name, Tokenizer(self._features.recipe, language)):
            return ""
        return in_script_of(self._openings(sampled), name) if language == CHINESE else name

    def _is_barred(self, name: str, tokenizer: Tokenizer) -> bool:
        return bool(self._barred) and not self._barred.isdisjoint(tokenizer.terms(tokenizer.words(name)))

    def _main_language(self, rows: np.ndarray) -> tuple[str, np.ndarray]:
        """And the rows in it. A project of the first format was read as Chinese and English."""
        known = self._features.languages
        languages = (
            known[rows] if len(known) else np.array([chinese_or_english(self._text(row)) for row in rows])
        )
        language = Counter(languages.tolist()).most_common(1)[0][0]
        return language or ENGLISH, rows[languages == language]

    def _text(self, row: int) -> str:
        copies = self._passages[self._bounds[row] : self._bounds[row + 1]].tolist()
        return min(map(self._texts.__getitem__, copies), default="")

    def _openings(self, rows: np.ndarray) -> list[str]:
        openings, room, length = [], self._room, max(SHORTEST_OPENING, self._room // len(rows))
        for row in rows.tolist():
            openings.append(cut_at_word(self._text(row), length))
            if (room := room - len(openings[-1])) <= 0:
                break
        return openings


def _qualified(headings: dict[str, float], phrases: dict[str, float]) -> dict[str, float]:
    """The best heading with a phrase, for when another topic has the better claim to the heading alone."""
    heading = max(headings, key=headings.__getitem__)
    joint = "：" if "ぁ" <= heading[-1] < "가" else ": "
    names = [
        heading + joint + each
        for each in phrases
        if fold(each) not in fold(heading) and fold(heading) not in fold(each)
    ]
    score = max(QUALIFIED_WEIGHT * min(headings[heading], 1), np.nextafter(LEAST_COVERAGE, 0))
    return dict.fromkeys([name for name in names if len(name) <= LONGEST_QUALIFIED][:1], score)
