"""The one selection that every view shows and may change."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from PySide6.QtCore import QObject, Signal

from leiju.base.arrays import NO_TOPIC, Indices
from leiju.coding.assignments import Mask
from leiju.project.filters import Scope


@dataclass(frozen=True, eq=False)
class Subset:
    """Documents under a name that the user reads, such as a map unit or a cell of a table."""

    name: str
    documents: Indices
    topics: tuple[int, ...] = ()  # for which they are listed, and whose passages are marked


class SelectedScope(NamedTuple):
    """The selected topics and subset as of one moment, for a worker to apply."""

    scope: Scope
    topics: tuple[int, ...]
    subset: Subset | None

    @property
    def subjects(self) -> tuple[int, ...]:
        """The topics whose passages are meant."""
        return self.subset.topics if self.subset else self.topics

    def mentions(self) -> Indices:
        assignments, entries = self.scope.state.assignments, self.scope.mentions
        if self.subjects:
            entries = entries[np.isin(assignments.topic[entries], self.subjects)]
        return entries[self._in_subset()[assignments.document[entries]]]

    def documents(self) -> Mask:
        scope = self.scope
        if not self.topics:
            return scope.documents & self._in_subset()
        aside = scope.documents & ~scope.having(scope.mentions) if NO_TOPIC in self.topics else False
        return scope.having(self.mentions()) | aside

    def _in_subset(self) -> Mask:
        inside = np.full(len(self.scope.found), self.subset is None)
        if self.subset:
            inside[self.subset.documents] = True
        return inside


class Selection(QObject):
    """Topics or a subset narrow what the filter passes; `documents` are those picked to read or move."""

    narrowed = Signal()  # `topics` or `subset` changed
    picked = Signal()  # `documents` changed
    list_wanted = Signal()  # asks the window to bring the document table forward
    candidates_wanted = Signal()  # and the selected topic's candidates

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.topics: tuple[int, ...] = ()  # NO_TOPIC stands for the documents without one
        self.subset: Subset | None = None
        self.documents: Indices = np.empty(0, np.int32)

    @property
    def current(self) -> int | None:
        """The document in the reader."""
        return int(self.documents[0]) if len(self.documents) else None

    def within(self, scope: Scope) -> SelectedScope:
        return SelectedScope(scope, self.topics, self.subset)

    def select_topics(self, topics: Iterable[int]) -> None:
        topics = tuple(map(int, topics))
        if topics != self.topics or self.subset:
            self.topics, self.subset = topics, None
            self.narrowed.emit()

    def select_subset(
        self, name: str, documents: ArrayLike, topics: tuple[int, ...] = (), *, reveal: bool = True
    ) -> None:
        """List just these documents; `reveal` also switches to the document table."""
        self.topics, self.subset = (), Subset(name, np.asarray(documents, np.int32), topics)
        self.narrowed.emit()
        if reveal:
            self.list_wanted.emit()

    def pick(self, documents: ArrayLike) -> None:
        self.documents = np.asarray(documents, np.int32).reshape(-1)
        self.picked.emit()

    def clear(self) -> None:
        self.topics, self.subset, self.documents = (), None, np.empty(0, np.int32)
        self.narrowed.emit()
        self.picked.emit()
