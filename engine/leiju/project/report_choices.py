"""What the user has chosen for the reports."""

from dataclasses import dataclass, replace
from typing import Any

Place = tuple[int, int, int]  # a document, and where a stretch of its text starts and ends


@dataclass(frozen=True)
class ReportChoices:
    title: str = ""  # "" takes the collection's name
    columns: tuple[str, ...] | None = None  # to compare the topics by; None takes the plain groupings
    show_sources: bool = False  # the IDs of quoted documents, and the names of skipped files
    pinned: tuple[Place, ...] = ()  # places, not passages, so that they outlast merges and new runs
    vetoed: tuple[int, ...] = ()  # documents

    def changed(self, **choices: Any) -> "ReportChoices":
        new = replace(self, **choices)
        columns = None if new.columns is None else tuple(new.columns)
        return replace(new, title=" ".join(new.title.split()), columns=columns)

    def with_pin(self, place: Place) -> "ReportChoices":
        return replace(self.without(place[0]), pinned=tuple(dict.fromkeys((*self.pinned, place))))

    def with_veto(self, document: int) -> "ReportChoices":
        return replace(self.without(document), vetoed=tuple(dict.fromkeys((*self.vetoed, document))))

    def without(self, document: int) -> "ReportChoices":
        """With neither pin nor veto for `document`."""
        return replace(
            self,
            pinned=tuple(place for place in self.pinned if place[0] != document),
            vetoed=tuple(each for each in self.vetoed if each != document),
        )
