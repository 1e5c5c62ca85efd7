"""Documents whose topics the user gave for the whole: in a column, or by correcting an earlier result."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace

import numpy as np

from leiju.base.arrays import NO_TOPIC
from leiju.coding.assignments import Assignments, Origin
from leiju.coding.result import Result
from leiju.reading.cells import as_text
from leiju.text.passages import Passages
from leiju.topics.model import TopicOrigin

SEPARATOR = re.compile("[|｜]")


def with_column_codes(result: Result, first_document: int = 0) -> Result:
    """Takes over the codes column from `first_document` on. A name that the codebook lacks is added to it."""
    column = result.collection.options.codes_column
    if not column:
        return result
    codebook, codes = result.codebook, {}
    id_of = {topic.name.casefold(): topic.id for topic in codebook}
    for document, cell in enumerate(result.collection.columns[column][first_document:], first_document):
        names = [name for part in SEPARATOR.split(as_text(cell)) if (name := part.strip())]
        for name in names:
            if id_of.setdefault(name.casefold(), codebook.next_id) == codebook.next_id:
                codebook = codebook.added(name=name, origin=TopicOrigin.GIVEN)
        if names:
            codes[document] = [id_of[name.casefold()] for name in names]
    return replace(result, codebook=codebook, assignments=with_codes(result.assignments, codes))


def with_codes(assignments: Assignments, codes: Mapping[int, Sequence[int]]) -> Assignments:
    """These documents have exactly these topics. They start on the first passage."""
    passages = assignments.passages
    pairs = [(document, topic) for document, topics in codes.items() for topic in topics[1:]]
    documents, topics = np.array(pairs, np.int32).reshape(-1, 2).T
    assignments = assignments.updated(
        passages.of(list(codes)), topic=NO_TOPIC, origin=Origin.CODED, confidence=1
    )
    firsts = [topics[0] if topics else NO_TOPIC for topics in codes.values()]
    assignments = assignments.updated(passages.bounds[list(codes)], topic=firsts)
    return assignments.with_further(passages.bounds[documents], topics, Origin.CODED)


def carried_over(earlier: Assignments, passages: Passages, changed: Sequence[int]) -> Assignments:
    """`earlier` on `passages`, in which the `changed` documents are cut anew.

    Of those, only a document that the user corrected keeps its topics.
    """
    unchanged = np.delete(np.arange(passages.n_documents), np.asarray(changed, int))
    new_place = np.full(len(earlier.passages), NO_TOPIC, np.int32)
    new_place[earlier.passages.of(unchanged)] = passages.of(unchanged)
    codes = {document: earlier.topics_of(document) for document in changed if earlier.corrected[document]}
    return with_codes(earlier.moved(passages, new_place), codes)
