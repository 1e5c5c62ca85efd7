"""Copy or move a project's files into a folder for each topic."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from engine.base.language import mark, tr
from engine.base.messages import LeijuError
from engine.base.progress import Progress
from engine.export import sorting
from engine.export.sort_plan import Plan, plan
from engine.project.project import Project


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("project", type=Path, metavar="PROJECT", help=tr("a .leiju file"))
    add("destination", type=Path, nargs="?", metavar="DEST", help=tr("the folder to sort into"))
    add("--move", action="store_true", help=tr("move the files instead of copying them"))
    add("--levels", type=int, choices=(1, 2), default=1, help=tr("2 puts related topics in a common folder"))
    add = parser.add_mutually_exclusive_group().add_argument
    add("--dry-run", action="store_true", help=tr("show the plan and change nothing"))
    add("--resume", action="store_true", help=tr("finish a sort that was interrupted"))
    add("--undo", action="store_true", help=tr("take back the last sort"))


def run(arguments: Namespace, progress: Progress) -> None:
    destination = arguments.destination and arguments.destination.resolve()
    if not (destination or arguments.undo or arguments.resume):
        raise LeijuError("no-destination", mark("Name a folder to sort into, or give --undo or --resume."))
    with Project.open(arguments.project, progress) as project:
        if arguments.dry_run:
            _print(plan(project, destination, arguments.move, arguments.levels, progress))
            return
        last = sorting.last_sort(project, destination)
        if arguments.undo or arguments.resume:
            if not last or (arguments.resume and last.finished):
                raise LeijuError("no-sort", mark("There is no sort to undo or resume."))
            if destination not in (None, last.destination):
                template = mark("The last sort was into “{path}”; sorts are undone from the last one back.")
                raise LeijuError("other-sort", template, path=str(last.destination))
            outcome = (sorting.undo if arguments.undo else sorting.resume)(project, last, progress)
        elif last and (last.status, last.destination, last.move) == (
            sorting.SORTING,
            destination,
            arguments.move,
        ):
            outcome = sorting.resume(project, last, progress)  # the same command again
        else:
            found = plan(project, destination, arguments.move, arguments.levels, progress)
            if not found.n_pending and (not last or last.finished):
                print(*found.summary, sep="\n")
                return
            outcome = sorting.apply(project, found, progress)
    for source, problem in outcome.problems.items():
        print(f"{source}: {problem}")
    if outcome.problems:
        raise LeijuError("sort-incomplete", "{sentence}", sentence=outcome.sentence)
    print(outcome.sentence)


def _print(found: Plan) -> None:
    for item in found.items:
        note = found.note(item)
        print(
            f"{item.source} -> {found.destination / item.target if item.target else ''}"
            + f"  ({note})" * bool(note)
        )
    print(*found.summary, sep="\n")
