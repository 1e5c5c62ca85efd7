"""Counts that show at a glance whether the right thing was read."""

import re
from collections import Counter
from dataclasses import dataclass, field

from engine.base.language import mark
from engine.base.progress import Progress
from engine.reading.collection import Collection
from engine.reading.sources import type_of
from engine.reading.tidying import HAN

CHINESE, ENGLISH = mark("Chinese"), mark("English")
HAN_LETTER, LATIN = re.compile(HAN), re.compile(r"[A-Za-z]{2}")
OPENING = 300  # characters that tell a text's language


@dataclass
class Census:
    n_blank: int = 0
    n_repeats: int = 0  # copies beyond the first
    languages: Counter[str] = field(default_factory=Counter)
    classes: Counter[str] = field(default_factory=Counter)
    # Of files, read or skipped. A folder counts all the files below it.
    types: Counter[str] = field(default_factory=Counter)
    folders: Counter[str] = field(default_factory=Counter)
    encodings: Counter[str] = field(default_factory=Counter)


def language_of(text: str) -> str:
    """CHINESE with any Chinese in its opening, else ENGLISH with any Latin word, else empty."""
    if HAN_LETTER.search(text, 0, OPENING):
        return CHINESE
    return ENGLISH if LATIN.search(text, 0, OPENING) else ""


def take_census(collection: Collection, progress: Progress) -> Census:
    census = Census()
    seen: set[int] = set()
    for position, text in enumerate(collection.texts):
        progress.check()
        if collection.classes and collection.classes[position]:
            census.classes[collection.classes[position]] += 1
        census.n_blank += not text
        census.n_repeats += bool(text) and hash(text) in seen
        census.languages[language_of(text)] += 1
        seen.add(hash(text))
    if collection.paths is not None:
        for name in [*collection.ids, *(skipped.id for skipped in collection.skipped)]:
            progress.check()
            census.types[type_of(name)] += 1
            census.folders.update(name[: slash.start()] for slash in re.finditer("/", name))
        census.encodings.update(str(name) for name in collection.columns.get("encoding", ()) if name)
    return census
