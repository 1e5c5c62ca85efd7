"""Counts that show at a glance whether the right thing was read."""

import re
from collections import Counter
from dataclasses import dataclass, field

from leiju.base.patterns import regex
from leiju.base.progress import Progress
from leiju.reading.collection import Collection
from leiju.reading.languages import language_name, languages_of
from leiju.reading.sources import NUMBERED, type_of

PART_OF_FILE = regex(rf"{NUMBERED}\d+(: .*)?$")  # a message of a mailbox, or its attachment


@dataclass
class InputSummary:
    n_blank: int = 0
    n_repeats: int = 0  # copies beyond the first
    languages: Counter[str] = field(default_factory=Counter)  # by English name
    classes: Counter[str] = field(default_factory=Counter)
    # Of files, read or skipped. A folder counts all the files below it.
    types: Counter[str] = field(default_factory=Counter)
    folders: Counter[str] = field(default_factory=Counter)
    encodings: Counter[str] = field(default_factory=Counter)


def summarise_input(collection: Collection, progress: Progress) -> InputSummary:
    summary = InputSummary()
    summary.languages.update(map(language_name, filter(None, languages_of(collection.texts, progress))))
    seen: set[int] = set()
    for position, text in enumerate(collection.texts):
        progress.check()
        if collection.classes and collection.classes[position]:
            summary.classes[collection.classes[position]] += 1
        summary.n_blank += not text
        summary.n_repeats += bool(text) and hash(text) in seen
        seen.add(hash(text))
    if collection.paths is not None:
        ids = [*collection.ids, *(skipped.id for skipped in collection.skipped)]
        for name in dict.fromkeys(PART_OF_FILE.sub("", each) for each in ids):
            progress.check()
            summary.types[type_of(name)] += 1
            summary.folders.update(name[: slash.start()] for slash in re.finditer("/", name))
        summary.encodings.update(str(name) for name in collection.columns.get("encoding", ()) if name)
    return summary
