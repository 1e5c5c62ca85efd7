"""A short name for each topic: its most telling words, grown into the phrases that its documents use."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise

import numpy as np
from scipy.sparse import csr_array

from engine.base.arrays import unit_rows
from engine.base.language import tr
from engine.features.model import Features
from engine.text.characters import fold, is_han
from engine.text.tokenizer import fold_words
from engine.topics.keywords import Candidate, Candidates, listed_terms

PHRASE_SHARE = 0.45  # of a word's uses that must be in a phrase for the phrase to stand for it
LONGEST_NAME = 32  # a Chinese character counts twice
SECOND_PART_SHARE = 0.3  # of the first part's score
SAMPLE_CHARACTERS = 20_000
OPENING_CHARACTERS = 600


def sample_text(features: Features, texts: Sequence[str], members: csr_array) -> Iterator[str]:
    """For each topic, the openings of its first rows: a fair sample, since rows are in hash order."""
    documents = np.argsort(features.row_of, kind="stable")
    bounds = np.searchsorted(features.row_of[documents], np.arange(features.n_rows + 1))
    for start, end in pairwise(members.indptr):
        openings, length = [], 0
        for row in members.indices[start:end]:
            copies = documents[bounds[row] : bounds[row + 1]].tolist()
            openings.append(min(map(texts.__getitem__, copies))[:OPENING_CHARACTERS])
            length += len(openings[-1]) + 1
            if length > SAMPLE_CHARACTERS:
                break
        yield "\n".join(openings)


def name_topics(
    candidates: Sequence[list[Candidates]], samples: Iterable[str], numbers: Sequence[int]
) -> list[str]:
    """Distinct names. `samples` holds some text of each topic; earlier topics choose first."""
    names: list[str] = []
    taken: set[frozenset[str]] = set()
    for languages, sample, number in zip(candidates, samples, numbers, strict=True):
        for parts in _proposals(languages, fold(sample)):
            if (key := frozenset(fold(part) for part in parts)) not in taken:
                taken.add(key)
                names.append(_joined(parts))
                break
        else:
            names.append(tr("Topic {number}").format(number=number + 1))
    return names


def _proposals(languages: list[Candidates], text: str) -> Iterator[list[str]]:
    """The parts of a name, best first."""
    if not languages:
        return
    parts = _parts(languages[0], text)
    first, _ = next(parts)
    if len(languages) > 1:
        other, _ = next(_parts(languages[1], text))
        yield [first, other]
        yield from ([first, part, other] for part, _ in parts)
        return
    for part, share in parts:
        if share < SECOND_PART_SHARE or _width(first + part) + 3 > LONGEST_NAME:
            yield [first]
        yield [first, part]
    yield [first]


def _parts(candidates: Candidates, text: str) -> Iterator[tuple[str, float]]:
    """Phrases that each add something to those before, with their score as a share of the first's."""
    meanings = candidates.meanings
    keyword_scores = np.array([entry.score for entry in candidates.entries], np.float32)
    gist = unit_rows((keyword_scores @ meanings)[None])[0]
    centrality = (meanings @ gist).clip(0)
    centrality[~meanings.any(axis=1)] = (
        0.8 * centrality.max()
    )  # a product or a name is as telling as most words
    scores = (
        keyword_scores**0.7 * (0.2 + centrality) ** 2 * [_suitability(each) for each in candidates.entries]
    )
    words, best = [entry.word for entry in candidates.entries], scores.max()
    folded, used = fold_words(words), list[int]()
    chinese = np.array([is_han(word[0]) for word in words])
    scores[chinese != chinese[scores.argmax()]] *= 0.5  # a name reads better in one script
    while len(used) < len(words):
        likeness = (meanings[used] @ meanings.T).max(axis=0, initial=0)
        remaining = scores * (1 - likeness**3)  # a synonym adds nothing
        remaining[used] = -1
        head = int(remaining.argmax())
        phrase = _grow(head, folded, text, used)
        used += phrase
        heading = _heading(candidates.entries[head]) if len(phrase) == 1 else ""
        yield heading or _spelt([words[place] for place in phrase]), remaining[head] / best


def _heading(candidate: Candidate) -> str:
    """The subject that a word stands for: "politics" for "political", but not "housing" for "house"."""
    subject, word = listed_terms("subjects").get(candidate.term, ""), fold(candidate.word)
    if word == subject:
        return candidate.word
    return subject if word.rstrip("s") == subject.rstrip("s") or word.endswith(("al", "ic")) else ""


def _suitability(candidate: Candidate) -> float:
    """People label folders with subjects and nouns."""
    if _heading(candidate):
        return 2
    return 0.6 if candidate.word.endswith(("ed", "ly", "ical", "ive", "ous", "ful", "able", "est")) else 1


def _grow(word: int, folded: list[str], text: str, used: list[int]) -> list[int]:
    phrase = [word]
    while len(phrase) < 3:
        others = [other for other in range(len(folded)) if other not in phrase and other not in used]
        longer = [each for other in others for each in ([other, *phrase], [*phrase, other])]
        uses = [text.count(_spelt([folded[place] for place in each])) for each in longer]
        if not longer or max(uses) < max(
            2, PHRASE_SHARE * text.count(_spelt([folded[place] for place in phrase]))
        ):
            break
        phrase = longer[int(np.argmax(uses))]
    return phrase


def _spelt(words: list[str]) -> str:
    return ("" if any(is_han(word[0]) for word in words) else " ").join(words)


def _joined(parts: list[str]) -> str:
    chinese = [any(map(is_han, part)) for part in parts]
    name = ("和" if all(chinese) else " · " if any(chinese) else " & ").join(parts)
    return name[0].upper() + name[1:] if name.split()[0].islower() else name


def _width(text: str) -> int:
    return len(text) + sum(map(is_han, text))
