"""`leiju sort`: copy or move a project's files into folders."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from leiju.base.language import mark, tr
from leiju.base.messages import LeijuError
from leiju.base.progress import Progress
from leiju.cli.options import print_lines
from leiju.project.project import Project
from leiju.sorting import history
from leiju.sorting import run as sorting
from leiju.sorting.filing import learn_filing
from leiju.sorting.folders import usual_levels
from leiju.sorting.journal import Journal
from leiju.sorting.plan import SortPlan, plan
from leiju.sorting.project_files import changed_files

Printout = tuple[list[str], str]  # what to print, and a complaint if some files were left


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add(
        "project",
        type=Path,
        metavar="PROJECT",
        help=tr("a .leiju file; for --undo and --resume, DEST will do"),
    )
    add("destination", type=Path, nargs="?", metavar="DEST", help=tr("the folder to sort into"))
    add("--move", action="store_true", help=tr("move the files instead of copying them"))
    help_text = tr("the new place of a folder that was renamed or moved; repeatable")
    add("--relink", action="append", default=[], type=Path, metavar="FOLDER", help=help_text)
    add = parser.add_mutually_exclusive_group().add_argument
    add("--levels", type=int, choices=(1, 2), help=tr("2 puts the topics of a theme in a common folder"))
    add("--existing", action="store_true", help=tr("file into the folders that DEST has, by what they hold"))
    add = parser.add_mutually_exclusive_group().add_argument
    add("--dry-run", action="store_true", help=tr("show the plan and change nothing"))
    add("--resume", action="store_true", help=tr("finish a sort that was interrupted"))
    add("--undo", action="store_true", help=tr("take back the last sort"))


def run(arguments: Namespace, progress: Progress) -> None:
    revisits = arguments.undo or arguments.resume
    if revisits and arguments.project.is_dir():
        lines, complaint = _revisit(None, Journal.latest_in(arguments.project), arguments, progress)
    elif not (arguments.destination or revisits or arguments.relink):
        raise LeijuError("no-destination", mark("Name a folder to sort into, or give --undo or --resume."))
    else:
        with Project.open(arguments.project, progress) as project:
            lines, complaint = _with_project(project, arguments, progress)
    progress.end()
    print_lines(lines)
    if complaint:
        raise LeijuError("sort-incomplete", "{sentence}", sentence=complaint)


def _with_project(project: Project, arguments: Namespace, progress: Progress) -> Printout:
    if arguments.dry_run:
        project.close()  # so that nothing is saved
    for place in arguments.relink:
        project.relink(place, progress)
    destination = arguments.destination and arguments.destination.resolve()
    if arguments.undo or arguments.resume:
        return _revisit(project, _chosen_sort(project, destination), arguments, progress)
    if not destination:
        return [tr("The project has found its files again.")], ""
    last = history.last_sort(project, destination)
    if last and not arguments.dry_run and last.is_cut_short(destination, arguments.move):
        return _reported(sorting.resume(project, last, progress))
    lines = [str(project.add(changed, None, progress).message)] if (changed := changed_files(project)) else []
    filing = learn_filing(project, destination, progress) if arguments.existing else None
    levels = arguments.levels or (last.levels if last and last.destination == destination else 0)
    found = plan(project, destination, arguments.move, levels or usual_levels(project), progress, filing)
    if arguments.dry_run:
        return [*lines, *_preview(found), *found.summary, *[_relink_hint()] * bool(found.n_missing)], ""
    if not found.n_pending:
        return [*lines, *found.summary], _relink_hint() if found.n_missing else ""
    printed, complaint = _reported(sorting.apply(project, found, progress))
    return [*lines, *printed], f"{complaint} {_relink_hint()}" if found.n_missing else complaint


def _chosen_sort(project: Project, destination: Path | None) -> Journal | None:
    if destination:
        project.find_files([destination])
    last = history.last_sort(project, destination)
    if lost := history.lost_sort(project):
        if not last or last.destination != destination:
            template = mark(
                "{lost} Give the folder's new place as DEST or, to pass over it, an earlier sort's."
            )
            raise LeijuError(lost.code, template, lost=str(lost))
        history.forget_lost_sorts(project)
    if last and destination not in (None, last.destination):
        template = mark("The last sort was into “{path}”; sorts are undone from the last one back.")
        raise LeijuError("other-sort", template, path=str(last.destination))
    return last


def _revisit(
    project: Project | None, last: Journal | None, arguments: Namespace, progress: Progress
) -> Printout:
    if not last or (arguments.resume and last.finished):
        raise LeijuError("no-sort", mark("There is no sort to undo or resume."))
    return _reported((sorting.undo if arguments.undo else sorting.resume)(project, last, progress))


def _reported(outcome: sorting.Outcome) -> Printout:
    problems = [f"{source}: {problem}" for source, problem in outcome.left.items()]
    return (problems, outcome.sentence) if problems else ([outcome.sentence], "")


def _relink_hint() -> str:
    return tr("Some files are no longer found. If their folder was renamed or moved, give it with --relink.")


def _preview(found: SortPlan) -> list[str]:
    return [f"{item.source} -> {item.target}  {found.note(item)}".rstrip() for item in found.listing]
