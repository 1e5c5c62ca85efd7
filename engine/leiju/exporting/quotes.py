"""A topic's best quotes: whole, typical, unlike each other, and of the tone that they illustrate."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from leiju.base.arrays import Indices
from leiju.coding.assignments import MIXED, Mask
from leiju.coding.opinions import count_opinions
from leiju.coding.tone import WORD_WEIGHTS, word_scores
from leiju.exporting.privacy.masking import masked
from leiju.exporting.privacy.people import without_names
from leiju.project.state import State
from leiju.reading.collection import cut_at_word
from leiju.text.passages import Span
from leiju.text.sentences import sentence_spans

# Lengths are UTF-8 bytes, since a Chinese character says about as much as three letters.
SHORTEST, LONGEST = 54, 260
LONGEST_SENTENCE = 400
SEARCHED = 4000  # characters of a long document in which a sentence is looked for
MOST_CLAUSES, MOST_DOCUMENTS = 60, 12
MARGIN = 80  # characters around a quote that are read, so that a number cut by its edge is still masked
# What counts against a quote. Being the least typical candidate costs 1.
OFF_TOPIC, OTHER_TONE, TOO_SHORT, NOT_WHOLE, MASKED, REPEATING = 1.5, 1.0, 2.0, 0.5, 3.0, 3.0
UNCLEAR_TONE, UNSURE_TOPIC, OFFENSIVE = 2.0, 1.0, 1.5
DOUBTFUL = 0.5  # the doubt, from 0 to 1, at which a tone is no longer clear
WEAK_WORD = 0.45  # a word of opinion with no more weight does not contradict a tone
# Swearing, shouting, a character held down, and what may be a full name.
OFFENSIVE_TEXT = re.compile(
    r"(?i:\b(?:f[u*]ck|shit|crap|damn|wtf|ffs|bloody|bitch|asshole|bullshit))|[他她你][妈吗媽]|[妈媽]的|特么|尼玛|卧槽|[傻煞]逼|屎"
    r"|[A-Z]{3,} [A-Z]{2,} [A-Z]{3,}|([^\d\s*])\1{3}|[a-z,] [A-Z][a-z]+ [A-Z][a-z]"
)
LIST_NUMBER = re.compile(r"\s*[(（]?\d{1,2}[.、，,)）．]\s*(?=[^\W\d_])")
UNFINISHED = re.compile(r"^[a-z]|[a-z,]$")  # in scripts with capitals and full stops
# What is wished for or asked about is often taken for praise.
HYPOTHETICAL = re.compile(
    r"(?i)\b(?:if|wish|hope|should|needs?|would (?:be|like|love))\b|[?？]|如果|要是|希望|建议|就好|更好"
)


class Quote(NamedTuple):
    """`point` is the passage that has the topic; `before` and `after` complete its sentence or answer."""

    document: int
    passage: int
    tone: int
    pinned: bool
    before: str
    point: str
    after: str
    clear: bool = True  # its tone was set by hand, or its own words confirm it

    @property
    def text(self) -> str:
        return self.before + self.point + self.after


def best_quotes(
    state: State,
    topic: int,
    count: int = 3,
    tone: int | None = None,
    within: Mask | None = None,
    question: int | None = None,
) -> list[Quote]:
    """Every pinned quote, then the best others up to `count`, from the documents `within`.

    Vetoed documents, their copies and hidden rows are never quoted. Personal data is masked.
    """
    assignments = state.assignments
    entries = assignments.of_topic(topic)
    entries = entries[_quotable(state, within)[assignments.document[entries]]]
    if tone is not None:
        entries = entries[assignments.tone[entries] == tone]
    if question is not None:
        entries = entries[state.passages.question[assignments.passage[entries]] == question]
    chosen = [_quote_and_cost(state, entry)[0]._replace(pinned=True) for entry in _pinned(state, entries)]
    shortlist = _shortlist(state, entries) if len(chosen) < count else {}
    candidates = [_quote_and_cost(state, entry) for entry in shortlist]
    costs = np.array([cost for _, cost in candidates]) + np.linspace(0, 1, len(candidates))
    doubts = np.maximum([*shortlist.values()], _contradictions(state, [quote for quote, _ in candidates]))
    costs += UNCLEAR_TONE * doubts + UNSURE_TOPIC * (1 - assignments.confidence[[*shortlist]])
    pairs, likeness = [_letter_pairs(quote.text) for quote, _ in candidates], np.zeros(len(candidates))
    compared = 0
    while candidates and len(chosen) < count:
        for quote in chosen[compared:]:
            taken = _letter_pairs(quote.text)
            likeness = np.maximum(likeness, [len(taken & each) / len(taken | each) for each in pairs])
            costs[[other.document == quote.document for other, _ in candidates] | (likeness == 1)] = np.inf
        compared, best = len(chosen), int((costs + REPEATING * likeness).argmin())
        if costs[best] == np.inf:
            break
        chosen.append(candidates[best][0]._replace(clear=bool(doubts[best] < DOUBTFUL)))
    return chosen


def _quotable(state: State, within: Mask | None) -> Mask:
    allowed = np.ones(len(state.collection), bool) if within is None else within.copy()
    if hidden := state.collection.hidden_rows:
        allowed &= ~np.array(hidden)
    if vetoed := list(state.report.vetoed):
        sets = state.copy_sets
        allowed &= ~np.isin(sets, sets[vetoed]) | (sets < 0)
        allowed[vetoed] = False
    return allowed


def _pinned(state: State, entries: Indices) -> list[int]:
    """For each pinned place, the most typical entry that overlaps it; one a document."""
    passages, at = state.passages, state.assignments.passage[entries]
    documents, found = passages.document[at], dict[int, int]()
    for document, start, end in state.report.pinned:
        for place in np.flatnonzero(documents == document):
            if passages.start[at[place]] < end and passages.end[at[place]] > start:
                found.setdefault(document, int(entries[place]))
    return list(found.values())


def _shortlist(state: State, entries: Indices) -> dict[int, float]:
    """Entries of the more typical half, each with the doubt about its tone.

    The most typical clauses are too bare to quote, so length counts too.
    """
    most = MOST_CLAUSES if state.unit == "passage" else MOST_DOCUMENTS
    half = entries[: max(len(entries) // 2, most)]
    spread, all_texts = half[:: len(half) // (4 * most) + 1], state.passage_texts
    texts = [all_texts[passage][:LONGEST].strip() for passage in state.assignments.passage[spread].tolist()]
    sizes, doubts = np.array([*map(_size, texts)]), _tone_doubts(state, spread, texts)
    kept = np.sort(np.argsort(doubts - np.minimum(2 * sizes / SHORTEST, 1), kind="stable")[:most])
    return {int(spread[at]): float(doubts[at]) for at in kept if sizes[at]}


def _tone_doubts(state: State, entries: Indices, texts: list[str]) -> np.ndarray:
    """How doubtful each tone is: from 0, where words of praise or complaint confirm it, to 1."""
    if not state.has_tone or not texts:
        return np.zeros(len(texts))
    scores, tones = word_scores(count_opinions(texts)), state.assignments.tone[entries]
    doubts = np.where(tones, 1 - scores * tones, DOUBTFUL + np.abs(scores)).clip(0, 1)
    return doubts * ~state.assignments.tone_by_hand[entries]


def _contradictions(state: State, quotes: list[Quote]) -> np.ndarray:
    """Doubt from the words of the whole quote, which may say the opposite of its point."""
    if not state.has_tone or not quotes:
        return np.zeros(len(quotes))
    tones = np.array([quote.tone for quote in quotes])
    opposed = count_opinions([quote.text for quote in quotes]) * (np.outer(tones, WORD_WEIGHTS) < -WEAK_WORD)
    wishes = [quote.tone > 0 and bool(HYPOTHETICAL.search(quote.text)) for quote in quotes]
    return DOUBTFUL * np.logical_or(opposed.any(axis=1), wishes)


def _quote_and_cost(state: State, entry: int) -> tuple[Quote, float]:
    """The quote around an entry's passage, and what counts against it."""
    assignments, passages = state.assignments, state.passages
    passage, tone = int(assignments.passage[entry]), int(assignments.tone[entry])
    document = int(passages.document[passage])
    point = (int(passages.start[passage]), int(passages.end[passage]))
    text = state.collection.texts[document]
    if state.unit == "passage":
        point = point[0], point[0] + len(cut_at_word(text[slice(*point)], LONGEST_SENTENCE))
        span, cost = min(_contexts(state, entry, point), key=lambda each: each[1])
        cost += OTHER_TONE / 2 * (state.tones[document] == MIXED)
    else:
        point, cost = _key_sentence(text, point, state.codebook[assignments.topic[entry]].keywords)
        span = point
    if number := LIST_NUMBER.match(text, *span):
        span, point = (number.end(), span[1]), (max(number.end(), point[0]), max(number.end(), point[1]))
    first = max(span[0] - MARGIN, 0)
    shown = without_names(masked(text[first : span[1] + MARGIN]))
    cost += MASKED * (shown[span[0] - first : span[1] - first] != text[slice(*span)])
    cost += OFFENSIVE * bool(OFFENSIVE_TEXT.search(text, *span))
    cost += NOT_WHOLE * bool(UNFINISHED.search(text[slice(*span)].strip()))
    edges = pairwise(place - first for place in (span[0], *point, span[1]))
    before, middle, after = (re.sub(r"(?:\s|\\n(?![a-z]))+", " ", shown[start:end]) for start, end in edges)
    pieces = before.lstrip(), middle if before.strip() else middle.lstrip(), after.rstrip()
    return Quote(document, passage, tone, False, *pieces), cost


def _contexts(state: State, entry: int, point: Span) -> Iterator[tuple[Span, float]]:
    """The whole answer, the sentence and the bare clause, each with its cost."""
    assignments, passages = state.assignments, state.passages
    passage = assignments.passage[entry]
    document = passages.document[passage]
    text, own = state.collection.texts[document], np.arange(*passages.bounds[document : document + 2])
    same_question = passages.question[own] == passages.question[passage]
    own, others = own[same_question], own[~same_question]
    first = int(passages.start[own[0]]) if len(others) else 0
    last = int(passages.start[others[others > passage]].min(initial=len(text)))
    near = max(first, point[0] - LONGEST_SENTENCE)
    around = sentence_spans(text[near : min(last, point[1] + LONGEST_SENTENCE)])
    touched = [
        near + edge for a, b in around if near + a < point[1] and near + b > point[0] for edge in (a, b)
    ]
    sentence = min(*point, *touched), max(*point, *touched)
    on_topic = (assignments.labels[own] == assignments.topic[entry]) | (own == passage)
    opposite = assignments.tone[own] * assignments.tone[entry] < 0
    for span, cost in ((first, last), 0), (sentence, NOT_WHOLE), (point, 3 * NOT_WHOLE):
        size = _size(text[slice(*span)])
        if size <= LONGEST or span == point:
            inside = (passages.start[own] < span[1]) & (passages.end[own] > span[0])
            lengths = (passages.end[own] - passages.start[own]) * inside
            cost += OFF_TOPIC * lengths[~on_topic].sum() / max(lengths.sum(), 1)
            yield span, cost + OTHER_TONE * (opposite & inside).any() + _shortness(size)


def _key_sentence(text: str, passage: Span, keywords: tuple[str, ...]) -> tuple[Span, float]:
    """A short document whole; of a long one, the sentence of plain prose that has most keywords."""
    first, part = passage[0], text[passage[0] : min(passage[1], passage[0] + SEARCHED)]
    if (size := _size(part)) <= LONGEST_SENTENCE:
        return passage, _shortness(size)
    words = [word.casefold() for word in keywords]
    costs = {(first, first + len(cut_at_word(part, LONGEST // 2))): 2 * TOO_SHORT}
    for start, end in sentence_spans(part):
        sentence = " ".join(part[start:end].split())
        if (
            2 * SHORTEST <= _size(sentence) <= LONGEST_SENTENCE
            and sentence.rstrip("\"”')）")[-1:] in ".!?。！？"
        ):
            found = sum(map(sentence.casefold().__contains__, words))
            clutter = len(re.findall(r"[^\w\s,，、'’-]|\d|(?<= )[A-Z]", sentence)) / len(sentence)
            costs[first + start, first + end] = OFF_TOPIC * (2 / (1 + found) + 10 * clutter)
    return min(costs.items(), key=lambda each: each[1])


def _size(text: str) -> int:
    return len(text.encode(errors="replace"))


def _shortness(size: int) -> float:
    return TOO_SHORT * max(0, 1 - size / SHORTEST)


def _letter_pairs(text: str) -> set[tuple[str, str]]:
    return set(pairwise(f" {''.join(filter(str.isalnum, text.casefold()))} "))
