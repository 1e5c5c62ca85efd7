"""Decides where each file goes when a project is sorted into folders. Nothing on disk changes here."""

import shutil
from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from os.path import lexists, realpath
from pathlib import Path
from statistics import mode
from typing import NamedTuple

from leiju.base.arrays import NO_TOPIC
from leiju.base.files import any_length, exists
from leiju.base.language import mark, tr
from leiju.base.messages import LeijuError
from leiju.base.progress import Progress
from leiju.project.project import Project
from leiju.project.relocation import within
from leiju.reading.sources import is_package, is_placeholder
from leiju.sorting.filing import Filing
from leiju.sorting.folder_names import FreeNames, legal_file
from leiju.sorting.folders import EARLIER_VERSIONS, Folders, topic_folders
from leiju.sorting.project_files import SourceFile, project_files
from leiju.sorting.transfers import MISSING, are_twins, size_of
from leiju_resources import RESOURCES

LONGEST_PATH = 259  # that every Windows program can open
EXISTING = 0  # in place of the number of levels: the folders that the destination has already
COPY, MOVE, IN_PLACE = mark("copied"), mark("moved"), mark("already in place")
MOVE_COPY, IN_CLOUD = mark("earlier copy moved"), mark("not downloaded")
RENAMED, OVERLONG, STAYS = mark("renamed"), mark("long path"), mark("original stays")
REMARKS = {
    IN_PLACE: mark("Already in place: {count:,}."),
    MISSING: mark("No longer found: {count:,}."),
    IN_CLOUD: mark("Only in the cloud, and left there: {count:,}."),
    MOVE_COPY: mark("Earlier copies that change folder: {count:,}."),
    STAYS: mark("Copied instead, as they are linked from elsewhere or belong to Leiju: {count:,}."),
    RENAMED: mark("Renamed, as the name is taken or not allowed: {count:,}."),
    OVERLONG: mark("Paths too long for some Windows programs: {count:,}."),
}


class Item(NamedTuple):
    ids: list[str]  # of the file's documents; for a skipped file, whose ID may repeat, its first path
    source: str
    target: str  # within the destination, with "/"
    topic: str
    action: str

    @property
    def pending(self) -> bool:
        return self.action in (COPY, MOVE, MOVE_COPY)

    @property
    def moves(self) -> bool:
        return self.action in (MOVE, MOVE_COPY)

    @property
    def unreachable(self) -> bool:
        return self.action in (MISSING, IN_CLOUD)


@dataclass(frozen=True)
class SortPlan:
    destination: Path
    move: bool
    levels: int  # 1, 2 or EXISTING
    folders: dict[int, str]  # of each topic, and of NO_TOPIC; within the destination
    items: list[Item]
    names: dict[str, str]  # by source, each file as the user knows it
    bytes_needed: int
    bytes_free: int

    @cached_property
    def n_pending(self) -> int:
        return sum(item.pending for item in self.items)

    @cached_property
    def n_missing(self) -> int:
        return sum(item.action == MISSING for item in self.items)

    def remarks(self, item: Item) -> list[str]:
        """What the user should know about one file, as keys of `REMARKS`."""
        if not item.pending:
            return [item.action]
        applies = {
            MOVE_COPY: item.action == MOVE_COPY,
            STAYS: self.move and item.action == COPY,
            RENAMED: Path(item.source).name != item.target.rpartition("/")[2],
            OVERLONG: len(str(self.destination)) + 1 + len(item.target) > LONGEST_PATH,
        }
        return [remark for remark in applies if applies[remark]]

    @cached_property
    def listing(self) -> list[Item]:
        """The files as a preview lists them: those with a remark first, those already in place last."""
        return sorted(self.items, key=lambda item: (item.action == IN_PLACE, not self.remarks(item)))

    def note(self, item: Item) -> str:
        return ", ".join(map(tr, self.remarks(item)))

    @cached_property
    def summary(self) -> list[str]:
        action = tr("Files to move: {count:,}.") if self.move else tr("Files to copy: {count:,}.")
        counts = Counter(remark for item in self.items for remark in self.remarks(item))
        space = tr("Space needed: {needed:,.1f} MB of {free:,.0f} MB free.")
        flat = self.levels == 2 and not any("/" in folder for folder in self.folders.values())
        return [
            action.format(count=self.n_pending - counts[MOVE_COPY]),
            *(tr(text).format(count=counts[remark]) for remark, text in REMARKS.items() if counts[remark]),
            space.format(needed=self.bytes_needed / 1e6, free=self.bytes_free / 1e6),
            *[tr("No topics are related enough to share a folder. Try more topics.")] * flat,
        ]


def plan(
    project: Project,
    destination: Path,
    move: bool = False,
    levels: int = 1,
    progress: Progress | None = None,
    filing: Filing | None = None,
) -> SortPlan:
    """With a `filing`, the files go into the destination's own folders, and not by topic."""
    progress = progress or Progress()
    destination = destination.resolve()
    drive = next(folder for folder in (destination, *destination.parents) if lexists(any_length(folder)))
    if not any_length(drive).is_dir():
        raise LeijuError("not-a-folder", mark("“{path}” is not a folder."), path=str(drive))
    files, names = project_files(project), project.state.names
    folders = Folders(destination)
    by_topic = {NO_TOPIC: folders.unsorted} | (
        topic_folders(project, folders, levels) if filing is None else {}
    )
    planner = _Planner(project, destination, move)
    items: list[Item] = []
    shown: dict[str, str] = {}
    progress.begin(mark("Planning the folders"), len(files))
    for file in files:
        # An archive goes where most of its documents are.
        topic = mode([topic for topic in file.topics.values() if topic != NO_TOPIC] or [NO_TOPIC])
        if filing is None:
            folder = by_topic[topic] if topic != NO_TOPIC else ""
        else:
            folder = mode([filing[name] for name in file.topics if name in filing] or [""])
        item = Item(list(file.topics), file.path, "", names.get(topic, ""), MISSING)
        new = planner.items(item, file, folder or folders.unsorted_place(file.name))
        items += new
        shown |= {each.source: file.name for each in new}
        progress.advance()
    device, free = any_length(drive).stat().st_dev, shutil.disk_usage(any_length(drive)).free
    needed = sum(
        size_of(source)
        for item in items
        if item.pending and ((source := any_length(item.source)).stat().st_dev != device or not item.moves)
    )
    levels = levels if filing is None else EXISTING
    return SortPlan(destination, move, levels, by_topic, items, shown, needed, free)


class _Planner:
    def __init__(self, project: Project, destination: Path, move: bool) -> None:
        self._destination, self._move = destination, move
        self._free_names = FreeNames(lambda name: not lexists(any_length(destination / name)))
        self._opened = [realpath(path) for path in project.collection.sources]
        self._bundled = RESOURCES.resolve()
        sorted_files = project.metadata.sorted_files
        self._moved_to = {place for _, place, moved in sorted_files if moved}
        self._copies = {  # each file's latest copy in this destination
            name: Path(place)
            for name, place, moved in sorted_files
            if not moved and within(place, str(destination)) and exists(place)
        }

    def items(self, item: Item, file: SourceFile, folder: str) -> list[Item]:
        """What is to be done for one file: mostly one thing."""
        source = any_length(item.source)
        if not exists(source) or not (source.is_file() or is_package(item.source)):
            return [item]
        if file.in_cloud or is_placeholder(source.stat()):
            return [item._replace(action=IN_CLOUD)]
        here = Path(realpath(Path(item.source).parent), source.name)
        if here.parent == self._destination / folder:
            return [item._replace(target=f"{folder}/{here.name}", action=IN_PLACE)]
        action = MOVE if self._move and self._may_move(item.source, here) else COPY
        if action == MOVE or not (copy := self._copies.get(item.ids[0])):
            return [self._to(folder, item, action)]
        earlier = item._replace(source=str(copy))
        if _is_outdated(any_length(copy), source):
            return [self._to(tr(EARLIER_VERSIONS), earlier, MOVE_COPY), self._to(folder, item, COPY)]
        if copy.parent == self._destination / folder:
            return [item._replace(target=f"{folder}/{copy.name}", action=IN_PLACE)]
        return [self._to(folder, earlier, MOVE_COPY, source)]

    def _to(self, folder: str, item: Item, action: str, named_after: Path | None = None) -> Item:
        stem, suffix = legal_file(named_after or Path(item.source))
        return item._replace(target=self._free_names.take(f"{folder}/{stem}", suffix), action=action)

    def _may_move(self, source: str, real: Path) -> bool:
        """A link would break if it moved, and what a linked folder holds belongs elsewhere."""
        if any_length(source).is_symlink() or real.is_relative_to(self._bundled):
            return False
        return source in self._moved_to or any(within(str(real), top) is not None for top in self._opened)


def _is_outdated(copy: Path, original: Path) -> bool:
    """A copy that the user has worked on is newer than its original."""
    return original.stat().st_mtime > copy.stat().st_mtime and not are_twins(original, copy)
