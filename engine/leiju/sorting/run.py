"""Carries out, resumes and undoes a sort."""

import os
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from leiju.base.files import DISK_FULL, any_length, disk_full, exists, numbered, remove_scraps, writing
from leiju.base.language import mark, tr
from leiju.base.messages import LeijuError
from leiju.base.progress import Progress
from leiju.base.sheets import Sheet, write_sheets
from leiju.project.project import Project
from leiju.sorting.history import last_sort, lost_sort, remember
from leiju.sorting.journal import SORTED, SORTING, UNDOING, Journal, journals_in
from leiju.sorting.plan import SortPlan
from leiju.sorting.transfers import send, take_back


class Outcome(NamedTuple):
    journal: Journal
    problems: dict[str, str]  # by source, why each of these files was left as it is

    @property
    def left(self) -> dict[str, str]:
        """The problems, with the files that the plan had to pass over."""
        items = self.journal.items if self.journal.status != UNDOING else ()
        return self.problems | {item.source: tr(item.action) for item in items if item.unreachable}

    @property
    def sentence(self) -> str:
        journal, left = self.journal, len(self.left)
        if journal.status != UNDOING:
            done = sum(item.pending for item in journal.items) - len(self.problems)
            template = tr("Files sorted: {done:,}. Not sorted: {left:,}. Every file is listed in “{path}”.")
            return template.format(done=done, left=left, path=journal.destination / journal.manifest)
        if left:
            return tr("The sort is undone. Files that were left as they are: {left:,}.").format(left=left)
        return tr("The sort into “{path}” is undone.").format(path=journal.destination)


def apply(project: Project, plan: SortPlan, progress: Progress) -> Outcome:
    destination = plan.destination
    if (earlier := last_sort(project, destination)) and not earlier.finished:
        raise earlier.interruption
    if plan.bytes_needed > plan.bytes_free:
        raise disk_full(destination)

    def unused(stem: str, suffix: str) -> str:
        names = numbered(stem, suffix)
        return next(name for name in names if not os.path.lexists(any_length(destination / name)))

    lowest = {item.target.rpartition("/")[0] for item in plan.items if item.pending}
    folders = {folder for name in lowest for folder in (Path(name), *Path(name).parents)}
    new_folders = sorted(folder.as_posix() for folder in folders if not exists(destination / folder))
    path = destination / unused(".leiju-sort", ".json")
    manifest = unused("manifest", ".csv")
    journal = Journal(path, SORTING, plan.move, manifest, new_folders, plan.items, levels=plan.levels)
    with writing(destination):
        any_length(destination).mkdir(parents=True, exist_ok=True)
    journal = journal.saved_as(SORTING)
    try:
        remember(project, journal, plan.items)
    except LeijuError:  # the project would not know where its files have gone
        undo(None, journal, progress)
        with suppress(LeijuError):
            remember(project, journal, None)
        raise
    return resume(project, journal, progress)


def resume(project: Project | None, journal: Journal, progress: Progress) -> Outcome:
    """Like `undo`, it needs no project: the journal says all."""
    if journal.status == UNDOING:
        return undo(project, journal, progress)
    if project and str(journal.path) not in project.metadata.sorts:
        remember(project, journal, journal.items)
    problems = _each(journal, send, mark("Sorting files"), progress)
    if problems:  # undoing must not touch these
        journal = replace(journal, failed=list(problems))
        if project:
            remember(project, journal, [item for item in journal.items if item.source not in problems])
    _remove_emptied_folders(journal)
    header = [tr("File"), tr("New place"), tr("Topic"), tr("Outcome")]
    rows = [
        (item.source, "", item.topic, problems[item.source])
        if item.source in problems
        else (item.source, item.target, item.topic, tr(item.action))
        for item in journal.items
    ]
    write_sheets(any_length(journal.destination / journal.manifest), [Sheet("", header, rows)])
    return Outcome(journal.saved_as(SORTED), problems)


def undo(project: Project | None, journal: Journal, progress: Progress) -> Outcome:
    """Where a moved file could not go back, the journal stays, so that undoing can be tried again."""
    if project and str(journal.path) in project.metadata.sorts and (lost := lost_sort(project)):
        raise lost
    journal = replace(journal, status=UNDOING)
    with suppress(LeijuError):  # a full disk is a good reason to undo
        journal.saved_as(UNDOING)
    problems = _each(journal, take_back, mark("Undoing the sort"), progress)
    stuck = [item for item in journal.items if item.moves and item.source in problems]
    if any(exists(journal.destination / item.target) for item in stuck):
        journal.saved_as(SORTED)
        return Outcome(journal, problems)
    manifest, record = any_length(journal.destination / journal.manifest), any_length(journal.path)
    with writing(journal.destination):
        remove_scraps(manifest)
        remove_scraps(record)
        manifest.unlink(missing_ok=True)
        _remove_empty_folders(journal)
        record.unlink()
    _remove_empty_folders(journal)  # the destination itself
    if project:
        remember(project, journal, None)
    return Outcome(journal, problems)


def _remove_emptied_folders(journal: Journal) -> None:
    """Those that earlier sorts made here. The user's own folders stay, even if empty."""
    if any(item.moves and Path(item.source).is_relative_to(journal.destination) for item in journal.items):
        for path in set(journals_in(journal.destination)) - {journal.path}:
            with suppress(LeijuError):
                _remove_empty_folders(Journal.read(path))


def _remove_empty_folders(journal: Journal) -> None:
    for folder in sorted(journal.new_folders, key=lambda name: -len(Path(name).parts)):
        with suppress(OSError):  # it holds something
            any_length(journal.destination / folder).rmdir()


def _each(
    journal: Journal, step: Callable[[Path, Path, bool], str], title: str, progress: Progress
) -> dict[str, str]:
    """One file that fails does not stop the rest, but a full disk does."""
    failed, problems = set(journal.failed), {}
    pending = [item for item in journal.items if item.pending and item.source not in failed]
    progress.begin(title, len(pending))
    for item in pending:
        try:
            problem = tr(step(Path(item.source), journal.destination / item.target, item.moves))
        except OSError as error:
            if error.errno in DISK_FULL:
                raise disk_full(journal.destination) from error
            problem = error.strerror or str(error)
        if problem:
            problems[item.source] = problem
        progress.advance()
    return problems
