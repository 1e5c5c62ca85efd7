"""What reading gives: documents in input order, and what was skipped."""

from bisect import bisect_right
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, NamedTuple

from scipy.sparse import csr_array

from leiju.base.language import mark, tr
from leiju.base.messages import LeijuError, Message
from leiju.base.patterns import regex
from leiju.reading.cells import Cell, as_text
from leiju.reading.options import ReadOptions
from leiju.reading.refusals import REASONS
from leiju.reading.tidying import tidy_cell

EXCERPT_LENGTH = 300
LONGEST_TEXT = 500_000  # characters of one document that count towards its topic
LONGEST_WORD = 40
LAST_WORD = regex(r"\w+$")
# The lists that have an entry a document or else are None, each with the entry that says nothing.
OPTIONAL_LISTS: dict[str, Any] = {
    "paths": "",
    "classes": "",
    "hidden_rows": False,
    "page_starts": (),
    "fingerprints": "",
}


class ColumnSpan(NamedTuple):
    column: str
    start: int
    end: int


@dataclass(frozen=True)
class Skipped:
    id: str
    reason: str  # password, no text layer, empty, damaged, unsupported, unreadable or too large
    message: Message  # what to do about it
    path: str = ""  # the file on disk
    fingerprint: str = ""

    @classmethod
    def of(cls, name: str, path: str, refusal: Message, fingerprint: str = "") -> "Skipped":
        return cls(
            name,
            refusal.code,
            Message(refusal.code, refusal.template, **refusal.arguments),
            path,
            fingerprint,
        )

    @property
    def reason_in_words(self) -> str:
        return tr(REASONS.get(self.reason, self.reason))

    @property
    def sentence(self) -> str:
        return tr("Skipped “{name}”. {why}").format(name=self.id, why=self.message)

    def as_json(self) -> dict[str, str]:
        return {"id": self.id, "reason": self.reason, "message": str(self.message)}


@dataclass(frozen=True)
class Collection:
    """Each list has one entry a document. A document's position is its identity in every later stage."""

    ids: list[str]
    texts: list[str]
    name: str = ""
    sources: list[str] = field(default_factory=list)  # absolute paths of what was opened
    paths: list[str] | None = None  # each document's file (for a member, its archive); None for table rows
    # All of a table's columns, in order; for files, their subfolder, type, title, author and so on.
    columns: dict[str, list[Cell]] = field(default_factory=dict)
    text_columns: list[str] = field(default_factory=list)
    id_column: str | None = None
    classes: list[str] | None = None  # for scoring only; "" where unknown
    counts: csr_array | None = None  # documents x terms, where the input was a matrix and the texts are empty
    skipped: list[Skipped] = field(default_factory=list)
    notices: list[Message] = field(default_factory=list)
    options: ReadOptions = field(default_factory=ReadOptions)  # as taken, with the proposals filled in
    hidden_columns: list[str] = field(default_factory=list)  # that the workbook hides
    hidden_rows: list[bool] | None = None  # whether the workbook hides each document's row
    name_columns: list[str] = field(default_factory=list)  # that hold people's names or addresses
    other_questions: list[str] = field(default_factory=list)  # columns of free text that were not taken
    page_starts: list[tuple[int, ...]] | None = None  # where each page begins in the text, for PDFs and scans
    fingerprints: list[str] | None = None  # of each document's file, for `fingerprints.has_changed`
    variables: list[str] = field(default_factory=list)  # of a table without text, whose numbers are `counts`

    @classmethod
    def refused(cls, path: Path, refusal: Message) -> "Collection":
        return cls([], [], skipped=[Skipped.of(path.name, str(path), refusal)])

    def __len__(self) -> int:
        return len(self.ids)

    @property
    def attributes(self) -> dict[str, list[Cell]]:
        """The columns that hold neither the text nor the ID."""
        used = (*self.text_columns, self.id_column)
        return {name: cells for name, cells in self.columns.items() if name not in used}

    def title_of(self, column: str) -> str:
        """Leiju names the columns of files, in the user's language."""
        return column if self.text_columns or self.variables else tr(column)

    def column_spans(self, document: int) -> list[ColumnSpan]:
        """Where each text column that is not blank stands in the document's text. Empty for a file."""
        spans, start, text = [], 0, self.texts[document]
        parts = {name: tidy_cell(as_text(self.columns[name][document])) for name in self.text_columns}
        if parts and "\n".join(filter(None, parts.values())) != text:  # it was added from another table
            parts = {self.text_columns[0]: text}
        for name, part in parts.items():
            if part:
                spans.append(ColumnSpan(name, start, start + len(part)))
                start += len(part) + 1
        return spans

    def page_at(self, document: int, place: int) -> int | None:
        """The page, from 1, that holds this place in the document's text; None where it has no pages."""
        return bisect_right(self.page_starts[document] if self.page_starts else (), place) or None

    def subset(self, documents: Iterable[int]) -> "Collection":
        """The documents at these positions, in this order, without what was skipped."""
        positions = list(documents)

        def pick(entries: list[Any] | None) -> Any:
            return None if entries is None else [entries[position] for position in positions]

        return replace(
            self,
            ids=pick(self.ids),
            texts=pick(self.texts),
            columns={name: pick(cells) for name, cells in self.columns.items()},
            counts=None if self.counts is None else self.counts[positions],
            skipped=[],
            notices=[],
            **{name: pick(getattr(self, name)) for name in OPTIONAL_LISTS},
        )


class NothingRead(LeijuError):
    """Every file was skipped. `collection` lists them."""

    def __init__(self, collection: Collection) -> None:
        first, count = collection.skipped[0], len(collection.skipped)
        template = (
            mark("“{name}” cannot be read. {why}")
            if count == 1
            else mark("None of the {count} files can be read. The first is “{name}”. {why}")
        )
        super().__init__(first.reason, template, name=first.id, why=str(first.message), count=count)
        self.collection = collection


def cut_at_word(text: str, length: int = LONGEST_TEXT) -> str:
    """At most `length` characters, without the part of a word or, in Chinese, of a short clause."""
    if len(text) <= length or not text[length].isalnum():
        return text[:length]
    broken = LAST_WORD.search(text, start := max(0, length - LONGEST_WORD), length)
    return text[: broken.start() if broken and broken.start() > start else length]


def excerpt(text: str, length: int = EXCERPT_LENGTH) -> str:
    """The start of `text`, on one line."""
    line = " ".join(text[: 20 * length].split())
    return line if len(line) <= length else line[:length].rstrip() + "…"
