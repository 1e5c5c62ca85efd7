"""What a project keeps beside its state, and which undo leaves alone."""

from dataclasses import dataclass, field
from functools import cached_property

from leiju.base.files import exists
from leiju.reading.collection import Collection

# A document's ID or a skipped file's path, the file's new place, and whether it was moved rather than copied.
SortedFile = tuple[str, str, bool]


@dataclass(frozen=True)
class ProjectMetadata:
    experiments: list[tuple[str, str]] = field(default_factory=list)  # name and JSON
    sorts: list[str] = field(default_factory=list)  # the journals of sorts not undone, oldest first
    sorted_files: list[SortedFile] = field(default_factory=list)
    home: str = ""  # the folder that the project was saved in, so that files can be found relative to it
    edited: bool = False  # whether it holds more than one run gives

    def whereabouts(self, name: str, read_from: str) -> str:
        """Where document `name` has its file. The disk decides, so an interrupted sort cannot mislead."""
        moved_to = reversed(self._moves.get(name, ()))
        return next((place for place in moved_to if exists(place)), read_from)

    def files(self, collection: Collection) -> list[str]:
        """Where each document's file is, if they are files."""
        return list(map(self.whereabouts, collection.ids, collection.paths or ()))

    @cached_property
    def _moves(self) -> dict[str, list[str]]:
        moves: dict[str, list[str]] = {}
        for name, place, moved in self.sorted_files:
            if moved:
                moves.setdefault(name, []).append(place)
        return moves
