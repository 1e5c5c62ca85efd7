"""Phrases that reports, workbooks and the window share, in the user's language."""

import datetime
from collections.abc import Iterable, Sequence
from functools import reduce

from leiju.base.language import mark, tr
from leiju.coding.assignments import NEGATIVE, POSITIVE, TOPIC_TONE_NAMES
from leiju.project.filters import Scope
from leiju.project.state import State

MONTH_NAMES = (
    mark("January"),
    mark("February"),
    mark("March"),
    mark("April"),
    mark("May"),
    mark("June"),
    mark("July"),
    mark("August"),
    mark("September"),
    mark("October"),
    mark("November"),
    mark("December"),
)
COUNTED = {None: mark("All mentions"), NEGATIVE: mark("Complaints"), POSITIVE: mark("Praise")}


def topic_tone_word(name: str) -> str:
    """For one of `TONE_NAMES`, where it is said of a topic."""
    return tr(TOPIC_TONE_NAMES[name])


def are_answers(state: State) -> bool:
    return state.unit == "passage" or state.has_several_questions


def items(state: State) -> str:
    """What the documents are called inside a sentence."""
    return items_heading(state).lower()


def items_heading(state: State) -> str:
    return tr("Answers") if are_answers(state) else tr("Documents")


def amount(state: State, count: int) -> str:
    if are_answers(state):
        return (tr("{count:,} answer") if count == 1 else tr("{count:,} answers")).format(count=count)
    return (tr("{count:,} document") if count == 1 else tr("{count:,} documents")).format(count=count)


def listed(parts: Sequence[str]) -> str:
    if len(parts) < 2:
        return "".join(parts)
    return tr("{others} and {last}").format(others=tr(", ").join(parts[:-1]), last=parts[-1])


def join_sentences(sentences: Iterable[str]) -> str:
    """Chinese puts no space between sentences."""
    return reduce(
        lambda first, second: tr("{first} {second}").format(first=first, second=second),
        filter(None, sentences),
    )


def titled(name: str, detail: str) -> str:
    return tr("{name}: {value}").format(name=name, value=detail) if name and detail else name or detail


def long_date(day: datetime.date) -> str:
    return tr("{day} {month} {year}").format(day=day.day, month=tr(MONTH_NAMES[day.month - 1]), year=day.year)


def filter_note(scope: Scope) -> str:
    """Empty without a filter."""
    if not scope.filter:
        return ""
    return tr("Filtered to {part:,} of {whole} ({filter}).").format(
        part=scope.n_documents, whole=amount(scope.state, len(scope.found)), filter=scope.description
    )


def marks_note() -> str:
    return tr("↑ and ↓ mark what is higher or lower than the rest by more than chance would explain.")
