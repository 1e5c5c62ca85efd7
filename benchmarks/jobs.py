"""Times the jobs of a survey through Python, the command line and the window, at a size and at ten times it.

python -m benchmarks.jobs FEEDBACK [--rows 5000] [--only python,command,window]

FEEDBACK is a set with people's codes. To reach a size, answers are made from the halves of two others.
"""

import argparse
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from itertools import zip_longest
from pathlib import Path
from typing import NamedTuple

from benchmarks.feedback import read_rows, write_rows
from benchmarks.processes import PROGRAM
from benchmarks.project import mixed
from leiju import Project, ReadOptions, cluster, export

CODED_ROWS = 200
SUFFIXES = (".xlsx", ".docx", ".json")
ONE_QUESTION = ReadOptions(text_columns=("answer",))


class Start(NamedTuple):
    """A way to begin, for Python and the window and as the command line says it."""

    options: ReadOptions
    arguments: str
    has_codebook: bool = False


STARTS = {
    "from a codebook": Start(ONE_QUESTION, "--text-column answer", has_codebook=True),
    "from coded rows": Start(
        replace(ONE_QUESTION, codes_column="codes"), "--text-column answer --codes-column codes"
    ),
    "two questions": Start(ReadOptions(questions=("answer", "more")), "--question answer --question more"),
    "by passage": Start(ONE_QUESTION, "--text-column answer"),  # last, as the other jobs go on from it
}


class Files(NamedTuple):
    table: Path
    later: Path  # a tenth more
    codebook: Path


Jobs = Iterator[tuple[str, Callable[[], object]]]


def made_files(source: Path, count: int, folder: Path) -> Files:
    labels, texts = map(list, zip(*read_rows(source), strict=True))
    codes = [[item.rpartition(":")[0] for item in row.split("|")] for row in labels[:CODED_ROWS]]
    answers = [*texts[:CODED_ROWS], *mixed(texts, count + count // 10 - CODED_ROWS)]
    cells = zip_longest(answers, mixed(texts, len(answers), seed=1), map("|".join, codes), fillvalue="")
    rows = [[str(at), *own, f"region {at % 5}", f"2025-{1 + at % 12:02}-01"] for at, own in enumerate(cells)]
    header = ["id", "answer", "more", "codes", "region", "date"]
    return Files(
        write_rows(folder / "first.csv", header, rows[:count]),
        write_rows(folder / "later.csv", header, rows[count:]),
        write_rows(
            folder / "codebook.csv", ["name"], ([name] for name in sorted(set().union(*codes) - {""}))
        ),
    )


@contextmanager
def python() -> Iterator[Callable[[Files], Jobs]]:
    def jobs(files: Files) -> Jobs:
        made: list[Project] = []

        def begin(start: Start) -> None:
            codebook = files.codebook if start.has_codebook else None
            made[:] = [cluster(files.table, options=start.options, codebook=codebook)]

        yield from ((name, partial(begin, start)) for name, start in STARTS.items())
        for suffix in SUFFIXES:
            yield suffix, partial(export, made[0], files.table.with_suffix(suffix))
        yield "add a tenth", partial(made[0].add, [files.later])

    yield jobs


@contextmanager
def command() -> Iterator[Callable[[Files], Jobs]]:
    def leiju(*arguments: object) -> None:
        subprocess.run([sys.executable, "-c", PROGRAM, *map(str, arguments)], check=True, capture_output=True)

    def jobs(files: Files) -> Jobs:
        project = files.table.with_suffix(".leiju")
        for name, start in STARTS.items():
            project.unlink(missing_ok=True)
            codebook = ["--codebook", files.codebook] if start.has_codebook else []
            yield (
                name,
                partial(leiju, "cluster", files.table, *start.arguments.split(), *codebook, "--out", project),
            )
        for suffix in SUFFIXES:
            yield suffix, partial(leiju, "export", project, "--out", files.table.with_suffix(suffix))
        yield "add a tenth", partial(leiju, "add", project, files.later)

    yield jobs


@contextmanager
def window() -> Iterator[Callable[[Files], Jobs]]:
    from benchmarks.driving import open_window, settle, wait_until

    with open_window() as (_, controller):
        session = controller.session

        def begin(files: Files, start: Start) -> None:
            session.open([files.table], start.options, files.codebook if start.has_codebook else None)
            wait_until(lambda: not session.runner.busy)

        def finish(job: Callable[[], object]) -> None:
            job()
            wait_until(lambda: not session.editing and not session.jobs.shown)

        def jobs(files: Files) -> Jobs:
            for name, start in STARTS.items():
                session.adopt(None)
                yield name, partial(begin, files, start)
                settle(controller)
            for suffix in SUFFIXES:
                exporting = partial(controller.workbench.exports.export_to, files.table.with_suffix(suffix))
                yield suffix, partial(finish, exporting)
            yield "add a tenth", partial(finish, partial(controller.project_files.add, [files.later]))
            settle(controller)

        yield jobs


def main() -> None:
    ways = {way.__name__: way for way in (python, command, window)}
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("feedback", type=Path)
    parser.add_argument("--rows", type=int, default=5_000)
    parser.add_argument("--only", type=lambda names: names.split(","), default=ways)
    arguments = parser.parse_args()
    for way in arguments.only:
        seconds: dict[str, list[float]] = {}
        with ways[way]() as jobs:
            for count in (2 * CODED_ROWS, arguments.rows, 10 * arguments.rows):  # the first warms up
                with tempfile.TemporaryDirectory() as folder:
                    for name, job in jobs(made_files(arguments.feedback, count, Path(folder))):
                        began = time.perf_counter()
                        job()
                        seconds.setdefault(name, []).append(time.perf_counter() - began)
        print(f"{way:20}{arguments.rows:>10,}{10 * arguments.rows:>10,}{'ratio':>8}")
        for name, (_, usual, large) in seconds.items():
            print(f"{name:20}{usual:10.2f}{large:10.2f}{large / usual:8.1f}", flush=True)


if __name__ == "__main__":
    main()
