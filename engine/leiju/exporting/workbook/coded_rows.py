"""The user's own rows with their topics, and the mentions one by one."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from leiju.base.arrays import Indices
from leiju.base.files import numbered
from leiju.base.language import mark, tr
from leiju.base.progress import Progress
from leiju.base.sheets import MOST_ROWS, Sheet
from leiju.base.threads import spans
from leiju.coding.assignments import MIXED, NEGATIVE, NEUTRAL, POSITIVE, TONE_NAMES
from leiju.exporting.summary import rounded
from leiju.exporting.wording import topic_tone_word
from leiju.project.filters import Scope
from leiju.project.state import State
from leiju.reading.collection import excerpt

ROWS_A_STEP = 1000
LONGEST_PASSAGE = 1000


def documents_sheet(scope: Scope, progress: Progress, by_topic: bool) -> Sheet:
    """`by_topic` adds a column of 0 and 1 for each topic, and one for its tone."""
    state, collection = scope.state, scope.state.collection
    columns: dict[str, Sequence[Any]] = dict(collection.columns)
    if not collection.text_columns and not collection.variables:
        columns = {"id": collection.ids, **columns, "text": [excerpt(text) for text in collection.texts]}
    added = _main_topics(state)
    if scope.filter:
        added[tr("Filtered by")] = [scope.description] * len(collection)
    header = _distinct([*columns], [*added, *(_topic_headings(state) if by_topic else ())])
    documents, cells = np.flatnonzero(scope.documents), [*columns.values(), *added.values()]

    def rows() -> Iterator[Sequence[Any]]:
        progress.begin(mark("Writing the table"), len(documents))
        tables = [scope.table(tone)[:, state.codebook.ids()] for tone in (None, POSITIVE, NEGATIVE)]
        for span in spans(len(documents), ROWS_A_STEP):
            step = documents[span]
            codes = (
                _topic_cells(state, *(table[step].toarray() for table in tables))
                if by_topic
                else [[]] * len(step)
            )
            for document, more in zip(step.tolist(), codes, strict=True):
                yield [column[document] for column in cells] + more
            progress.advance(len(step))

    hidden = {at for at, name in enumerate(columns) if name in collection.hidden_columns}
    return Sheet(
        tr("Documents"), header, rows(), hidden_columns=hidden, hidden_rows=_hidden(state, documents)
    )


def mention_sheets(scope: Scope, progress: Progress) -> list[Sheet]:
    """A row for each mention, on several sheets where there are too many for one."""
    return [
        _mentions(scope.state, scope.mentions[span], progress)
        for span in spans(len(scope.mentions), MOST_ROWS - 1)
    ]


def _mentions(state: State, entries: Indices, progress: Progress) -> Sheet:
    collection, assignments, topics = state.collection, state.assignments, state.codebook
    several, has_themes = state.has_several_questions, any(topics.themes)
    texts, tone_words = state.passage_texts, _tone_words()

    def columns(step: Indices) -> dict[str, list[Any]]:
        passages, ids = assignments.passage[step], assignments.topic[step].tolist()
        found: dict[str, list[Any]] = {
            tr("ID"): [collection.ids[at] for at in assignments.document[step].tolist()]
        }
        if several:
            found[tr("Question")] = [collection.text_columns[at] for at in state.passages.question[passages]]
        if has_themes:
            found[tr("Broad theme")] = [topics[topic].parent for topic in ids]
        found |= {tr("Code"): ids, tr("Topic"): [state.names[topic] for topic in ids]}
        if state.has_tone:
            found[tr("Tone")] = [tone_words[tone] for tone in assignments.tone[step].tolist()]
        found[tr("Confidence")] = rounded(assignments.confidence[step])
        return found | {tr("Passage"): [excerpt(texts[at], LONGEST_PASSAGE) for at in passages.tolist()]}

    def rows() -> Iterator[Sequence[Any]]:
        progress.begin(mark("Writing the mentions"), len(entries))
        for span in spans(len(entries), ROWS_A_STEP):
            yield from zip(*columns(entries[span]).values(), strict=True)
            progress.advance(span.stop - span.start)

    return Sheet(
        tr("Mentions"),
        list(columns(entries[:0])),
        rows(),
        hidden_columns={0} if collection.id_column in collection.hidden_columns else (),
        hidden_rows=_hidden(state, assignments.document[entries]),
    )


def _main_topics(state: State) -> dict[str, list[Any]]:
    """Scripts rely on the headings up to `note`, so those are not translated."""
    names, labels, second = state.names, state.labels.tolist(), state.second_topics.tolist()
    confidences = zip(labels, rounded(state.grouping.confidence), strict=True)
    columns: dict[str, list[Any]] = {
        "topic": [topic if topic >= 0 else None for topic in labels],
        "topic_name": [names.get(topic) for topic in labels],
        "confidence": [confidence if topic >= 0 else None for topic, confidence in confidences],
    }
    if max(second) >= 0:
        columns["second_topic"] = [topic if topic >= 0 else None for topic in second]
        columns["second_topic_name"] = [names.get(topic) for topic in second]
    notes = np.full(len(labels), None, object)
    notes[state.by_hand], notes[state.misfit] = tr("placed by hand"), tr("fits no topic")
    for document in np.flatnonzero(state.labels < 0).tolist():
        notes[document] = tr(state.why_aside(document))
    columns["note"] = notes.tolist()
    if state.has_tone:
        words, tones = _tone_words(), zip(state.tones.tolist(), state.copy_sets.tolist(), strict=True)
        columns[tr("Overall tone")] = [words[tone] if tone or text >= 0 else None for tone, text in tones]
    return columns


def _topic_headings(state: State) -> list[str]:
    """The tones follow in a block of their own, so that the zeros and ones can be summed as one range."""
    names = list(state.names.values())
    return names + [tr("{topic}: tone").format(topic=name) for name in names if state.has_tone]


def _topic_cells(
    state: State, mentioned: np.ndarray, praised: np.ndarray, blamed: np.ndarray
) -> list[list[Any]]:
    cells = mentioned.astype(np.int8).astype(object)
    if state.has_tone:
        names = (TONE_NAMES[tone] for tone in (NEUTRAL, POSITIVE, NEGATIVE, MIXED))
        words = np.array([None, *map(topic_tone_word, names)], object)
        cells = np.hstack([cells, words[mentioned * (1 + praised + 2 * blamed)]])
    return cells.tolist()


def _tone_words() -> dict[int, str]:
    return {tone: tr(name) for tone, name in TONE_NAMES.items()}


def _distinct(own: list[str], added: list[str]) -> list[str]:
    """The whole header. An added heading that the user's table already has gets a number."""
    header, taken = list(own), {name.casefold() for name in own}
    for heading in added:
        header.append(next(name for name in numbered(heading) if name.casefold() not in taken))
        taken.add(header[-1].casefold())
    return header


def _hidden(state: State, documents: np.ndarray) -> set[int]:
    hidden = state.collection.hidden_rows
    return set(np.flatnonzero(np.array(hidden)[documents]).tolist()) if hidden else set()
