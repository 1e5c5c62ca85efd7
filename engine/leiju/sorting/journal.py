"""The record of a sort, written into the destination before any file is touched."""

import json
import posixpath
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from pathlib import Path, PurePosixPath

from leiju.base.files import any_length, exists, replacing
from leiju.base.language import mark
from leiju.base.messages import LeijuError
from leiju.project.metadata import SortedFile
from leiju.project.relocation import carried, portable, relocated, within
from leiju.sorting.plan import MOVE, Item

SORTING, SORTED, UNDOING = "sorting", "sorted", "undoing"
JOURNALS = ".leiju-sort*.json"


@dataclass(frozen=True)
class Journal:
    path: Path  # in the destination
    status: str
    move: bool
    manifest: str
    new_folders: list[str]  # within the destination; "." is the destination itself
    items: list[Item]
    failed: list[str] = field(default_factory=list)  # the sources that the finished sort left where they were
    folder: str = ""  # the destination when this was saved; 0.1.0 saved neither it nor `levels`
    levels: int = 1  # as in the plan

    @classmethod
    def read(cls, path: Path) -> "Journal":
        try:
            saved = json.loads(any_length(path).read_bytes())
            items = [Item(*item) for item in saved["items"]]
            levels = max((item.target.count("/") for item in items), default=1) or 1
            journal = cls(path, **{"levels": levels} | saved | {"items": items})
            places = [journal.manifest, *journal.new_folders, *(item.target for item in journal.items)]
            if any(place.anchor or ".." in place.parts for place in map(Path, places)):
                raise ValueError(path)
        except (OSError, ValueError, TypeError, KeyError) as error:
            template = mark("The record of the last sort, “{path}”, is damaged or cannot be read.")
            raise LeijuError("bad-journal", template, path=str(path)) from error
        moves = journal._moves()
        return journal.with_sources(lambda item: relocated(item.source, moves))

    @classmethod
    def latest_in(cls, folder: Path) -> "Journal | None":
        paths = journals_in(folder.resolve())
        return cls.read(paths[-1]) if paths else None

    def with_sources(self, source_of: Callable[[Item], str]) -> "Journal":
        sources = {item.source: source_of(item) for item in self.items}
        return replace(
            self,
            items=[item._replace(source=sources[item.source]) for item in self.items],
            failed=[sources.get(source, source) for source in self.failed],
        )

    def _moves(self) -> dict[str, str]:
        """Where the files' own folder came along with the destination, they go back into that."""
        outside = [
            posixpath.dirname(portable(item.source))
            for item in self.items
            if not self.folder or within(item.source, self.folder) is None
        ]
        moves = {portable(self.folder): str(self.destination)} if self.folder else {}
        if root := posixpath.commonprefix([f"{folder}/" for folder in outside]).rpartition("/")[0]:
            old = self.folder or f"{posixpath.dirname(root)}/{self.destination.name}"  # commonly side by side
            new = carried(root, old, self.destination)
            if new and self._came_along(root, new, old):
                moves[root] = str(new)
        return moves

    def _came_along(self, root: str, new_root: Path, old_destination: str) -> bool:
        if exists(new_root) and (new_root.name == PurePosixPath(root).name or not exists(root)):
            return True
        # A folder that a move has emptied is lost on the way by many archivers and sync programs.
        was_near = within(root, posixpath.dirname(portable(old_destination))) is not None
        is_copy = exists(f"{old_destination}/{self.path.name}")
        return was_near and (is_copy or not exists(posixpath.dirname(root)))

    @property
    def destination(self) -> Path:
        return self.path.parent

    @property
    def finished(self) -> bool:
        return self.status == SORTED

    def is_cut_short(self, destination: Path, move: bool) -> bool:
        return (self.status, self.destination, self.move) == (SORTING, destination, move)

    @property
    def interruption(self) -> LeijuError:
        template = mark("An earlier sort into “{path}” was interrupted. Resume or undo it first.")
        return LeijuError("unfinished-sort", template, path=str(self.destination))

    def places(self, items: list[Item]) -> list[SortedFile]:
        return [("", str(self.destination / self.manifest), False)] + [
            (name, str(self.destination / item.target), item.action == MOVE)
            for item in items
            if item.pending
            for name in item.ids
        ]

    def saved_as(self, status: str) -> "Journal":
        journal = replace(self, status=status, folder=str(self.destination))
        with replacing(any_length(self.path)) as temporary:
            saved = {key: value for key, value in vars(journal).items() if key != "path"}
            temporary.write_text(json.dumps(saved), encoding="ascii")
        return journal


def journals_in(folder: Path) -> list[Path]:
    """Oldest first, as they are numbered."""
    names = [path.name for path in any_length(folder).glob(JOURNALS)]
    return [folder / name for name in sorted(names, key=lambda name: (len(name), name))]
