"""What reading gives: documents in input order, and what was skipped."""

import datetime
from dataclasses import dataclass, field

from scipy.sparse import csr_array

from engine.base.messages import Message

Cell = str | int | float | bool | datetime.date | datetime.time | None


@dataclass(frozen=True)
class Skipped:
    id: str
    reason: str  # password, no text layer, damaged, unsupported, unreadable or too large
    message: Message  # what to do about it
    path: str = ""  # the file on disk


@dataclass(frozen=True)
class Collection:
    """Each list has one entry a document. A document's position is its identity in every later stage."""

    ids: list[str]
    texts: list[str]
    name: str = ""
    sources: list[str] = field(default_factory=list)  # absolute paths of what was opened
    paths: list[str] | None = None  # each document's file (for a member, its archive); None for table rows
    columns: dict[str, list[Cell]] = field(
        default_factory=dict
    )  # all of a table's columns; else subfolder, type
    text_columns: list[str] = field(default_factory=list)
    id_column: str | None = None
    classes: list[str] | None = None  # for scoring only; "" where unknown
    counts: csr_array | None = None  # documents x terms, where the input was a matrix and the texts are empty
    skipped: list[Skipped] = field(default_factory=list)
    notices: list[Message] = field(default_factory=list)

    def __len__(self) -> int:
        return len(self.ids)
