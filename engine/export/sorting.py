"""Carries out, resumes and undoes a sort.

The whole plan goes into a journal before any file is touched. Each step then looks at the disk to see
whether it is still to do, and each file is always whole in at least one place, so a sort may end anywhere.
"""

import errno
import filecmp
import json
import os
import shutil
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

from engine.base.files import disk_full, flush_to_disk, numbered, replacing, writing
from engine.base.language import mark, tr
from engine.base.messages import LeijuError
from engine.base.progress import Progress
from engine.base.sheets import Sheet, write_sheets
from engine.export.sort_plan import MISSING, MOVE, Item, Plan
from engine.project.notes import Sorted
from engine.project.project import Project

SORTING, SORTED, UNDOING = "sorting", "sorted", "undoing"
PARTIAL = ".leiju-partial"  # a copy is made under this name, and renamed once it is whole


@dataclass(frozen=True)
class Journal:
    path: Path  # in the destination
    status: str
    move: bool
    manifest: str
    new_folders: list[str]  # within the destination, parents first; "." is the destination itself
    items: list[Item]
    failed: list[str] = field(default_factory=list)  # the sources that the finished sort left where they were

    @classmethod
    def read(cls, path: Path) -> "Journal":
        try:
            saved = json.loads(path.read_bytes())
            journal = cls(path, **saved | {"items": [Item(*item) for item in saved["items"]]})
            steps = map(
                Path, [journal.manifest, *journal.new_folders, *(item.target for item in journal.items)]
            )
            if any(step.anchor or ".." in step.parts for step in steps):
                raise ValueError(path)
        except (OSError, ValueError, TypeError, KeyError) as error:
            template = mark("The record of the last sort, “{path}”, is damaged or cannot be read.")
            raise LeijuError("bad-journal", template, path=str(path)) from error
        return journal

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

    def places(self, items: list[Item]) -> list[Sorted]:
        return [("", str(self.destination / self.manifest), False)] + [
            (name, str(self.destination / item.target), item.action == MOVE)
            for item in items
            if item.pending
            for name in item.ids
        ]

    def saved_as(self, status: str) -> "Journal":
        journal = replace(self, status=status)
        with replacing(self.path) as temporary:
            temporary.write_text(
                json.dumps({key: value for key, value in vars(journal).items() if key != "path"})
            )
        return journal


class Outcome(NamedTuple):
    journal: Journal
    problems: dict[str, str]  # by source, why each of these files was left as it is

    @property
    def sentence(self) -> str:
        journal, left = self.journal, len(self.problems)
        if journal.status != UNDOING:
            done = sum(item.pending for item in journal.items) - left
            left += sum(item.action == MISSING for item in journal.items)
            template = tr("Files sorted: {done:,}. Not sorted: {left:,}. Every file is listed in “{path}”.")
            return template.format(done=done, left=left, path=journal.destination / journal.manifest)
        if left:
            return tr("The sort is undone. Files that were left as they are: {left:,}.").format(left=left)
        return tr("The sort into “{path}” is undone.").format(path=journal.destination)


def last_sort(project: Project, folder: Path | None = None) -> Journal | None:
    """The project's latest sort that can be undone or, if there is none, the latest into `folder`."""
    paths = [path for path in map(Path, project.notes.sorts) if path.exists()]
    if folder and not paths:
        paths = sorted(folder.resolve().glob(".leiju-sort*.json"), key=lambda path: path.stat().st_mtime)
    return Journal.read(paths[-1]) if paths else None


def apply(project: Project, plan: Plan, progress: Progress) -> Outcome:
    destination = plan.destination
    if (earlier := last_sort(project, destination)) and not earlier.finished:
        raise earlier.interruption
    if plan.bytes_needed > plan.bytes_free:
        raise disk_full(destination)

    def unused(stem: str, suffix: str) -> str:
        return next(name for name in numbered(stem, suffix) if not os.path.lexists(destination / name))

    lowest = {item.target.rpartition("/")[0] for item in plan.items if item.pending}
    folders = {folder for name in lowest for folder in (Path(name), *Path(name).parents)}
    new_folders = sorted(folder.as_posix() for folder in folders if not (destination / folder).exists())
    path = destination / unused(".leiju-sort", ".json")
    journal = Journal(path, SORTING, plan.move, unused("manifest", ".csv"), new_folders, plan.items)
    _remember(project, journal, plan.items)
    with writing(destination):
        destination.mkdir(parents=True, exist_ok=True)
    return resume(project, journal.saved_as(SORTING), progress)


def resume(project: Project, journal: Journal, progress: Progress) -> Outcome:
    if journal.status == UNDOING:
        return undo(project, journal, progress)
    problems = _each(journal, _send, mark("Sorting files"), progress)
    if problems:  # undoing must not touch these
        journal = replace(journal, failed=list(problems))
        _remember(project, journal, [item for item in journal.items if item.source not in problems])
    header = [tr("File"), tr("New place"), tr("Topic"), tr("Outcome")]
    rows = [
        (item.source, "", item.topic, problems[item.source])
        if item.source in problems
        else (item.source, item.target, item.topic, tr(item.action))
        for item in journal.items
    ]
    write_sheets(journal.destination / journal.manifest, [Sheet("", header, rows)])
    return Outcome(journal.saved_as(SORTED), problems)


def undo(project: Project, journal: Journal, progress: Progress) -> Outcome:
    """Where a moved file could not go back, the journal stays, so that undoing can be tried again."""
    journal = journal.saved_as(UNDOING)
    problems = _each(journal, _take_back, mark("Undoing the sort"), progress)
    stuck = [item for item in journal.items if item.action == MOVE and item.source in problems]
    if any((journal.destination / item.target).exists() for item in stuck):
        journal.saved_as(SORTED)
        return Outcome(journal, problems)
    with writing(journal.destination):
        (journal.destination / journal.manifest).unlink(missing_ok=True)
        journal.path.unlink()
    for folder in sorted(journal.new_folders, key=lambda name: -len(Path(name).parts)):
        with suppress(OSError):  # it holds something else by now
            (journal.destination / folder).rmdir()
    _remember(project, journal, None)
    return Outcome(journal, problems)


def _remember(project: Project, journal: Journal, items: list[Item] | None) -> None:
    """Lets the project find these files again, and know them and the manifest from new documents.

    With None, it forgets the sort.
    """
    forgotten = set(journal.places(journal.items))
    sorts = [path for path in project.notes.sorts if path != str(journal.path)]
    files = [each for each in project.notes.sorted_files if each not in forgotten]
    if items is not None:
        sorts, files = [*sorts, str(journal.path)], files + journal.places(items)
    project.note(sorts=sorts, sorted_files=files)


def _each(
    journal: Journal, step: Callable[[Path, Path, bool], str], title: str, progress: Progress
) -> dict[str, str]:
    """One file that fails does not stop the rest, but a full disk does."""
    failed, problems = set(journal.failed), {}
    pending = [item for item in journal.items if item.pending and item.source not in failed]
    progress.begin(title, len(pending))
    for item in pending:
        try:
            problem = tr(step(Path(item.source), journal.destination / item.target, item.action == MOVE))
        except OSError as error:
            if error.errno == errno.ENOSPC:
                raise disk_full(journal.destination) from error
            problem = error.strerror or str(error)
        if problem:
            problems[item.source] = problem
        progress.advance()
    return problems


def _send(source: Path, target: Path, move: bool) -> str:
    if not os.path.lexists(target):
        _transfer(source, target, move)
    elif source.exists():
        if not _twins(source, target):
            return mark("another file has taken the new place")
        if move:
            source.unlink()
    return ""


def _take_back(source: Path, target: Path, moved: bool) -> str:
    for folder in (source.parent, target.parent) if moved else (target.parent,):
        (folder / PARTIAL).unlink(missing_ok=True)
    if not os.path.lexists(target):
        return MISSING if moved and not source.exists() else ""
    if os.path.lexists(source):
        if not _twins(source, target):
            return mark("the two files now differ, so both are kept")
        with suppress(OSError):
            target.chmod(0o600)  # Windows will not delete a read-only file
        target.unlink()
    elif moved:
        _transfer(target, source, move=True)
    else:
        return mark("the original is gone, so the copy is kept")
    return ""


def _twins(first: Path, second: Path) -> bool:
    """Two files with the same content, and not two ways to one file."""
    return not first.samefile(second) and filecmp.cmp(first, second, shallow=False)


def _transfer(source: Path, target: Path, move: bool) -> None:
    """`target` does not exist."""
    target.parent.mkdir(parents=True, exist_ok=True)
    if move:
        try:
            source.rename(target)
            return
        except OSError as error:
            if error.errno != errno.EXDEV:  # only between drives does a move need a copy
                raise
    partial, dates = target.with_name(PARTIAL), source.stat()
    try:
        partial.unlink(missing_ok=True)
        shutil.copyfile(source, partial)
        os.utime(partial, ns=(dates.st_atime_ns, dates.st_mtime_ns))
        if move:
            flush_to_disk(partial)
        with suppress(OSError):  # some drives keep no permissions
            shutil.copymode(source, partial)
        partial.rename(target)
    finally:
        partial.unlink(missing_ok=True)
    if move:
        source.unlink()
