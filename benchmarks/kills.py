"""Kills Leiju at random moments, and checks that nothing it had acknowledged is lost. Linux and macOS.

python benchmarks/kills.py DATA/bbc --other-drive /dev/shm

Each trial works on a fresh copy of a job of 200 files. Only kills that come before the work ends count.
"""

import argparse
import csv
import io
import json
import os
import random
import shutil
import signal
import tempfile
import time
import traceback
import zipfile
from collections import Counter
from collections.abc import Callable
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path

import leiju
from leiju import cli

N_FILES, N_BATCHES, BATCH, N_EDITS = 200, 4, 5, 30
EXPORTS = ("out.csv", "out.xlsx", "out.json", "out.html", "out.docx", "out.leiju")
Acknowledge = Callable[[], object]


def command(*words: object) -> int:
    with redirect_stdout(io.StringIO()), redirect_stderr(io.StringIO()):
        return cli.main(list(map(str, words)))


def contents(folder: Path) -> dict[Path, bytes]:
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*.txt")}


class Trial:
    """`work` runs in the process that is killed; `check` learns how many steps it had acknowledged."""

    def __init__(self, job: Path, destination: Path) -> None:
        self.job, self.destination, self.project = job, destination, job / "project.leiju"
        self.files = contents(job / "files")

    def work(self, acknowledge: Acknowledge) -> None:
        raise NotImplementedError

    def check(self, n_steps: int) -> None:
        raise NotImplementedError


class Save(Trial):
    def work(self, acknowledge: Acknowledge) -> None:
        with leiju.Project.open(self.project) as project:
            for step in range(N_EDITS):
                project.rename(0, f"name {step}")
                acknowledge()
                project.move([step], 0)
                acknowledge()

    def check(self, n_steps: int) -> None:
        with leiju.Project.open(self.project) as project:
            name = project.state.names[0]
            n_moves = int(project.state.by_hand.sum())
            n_saved = n_moves + (int(name.split()[1]) + 1 if name.startswith("name ") else 0)
            assert n_saved in (n_steps, n_steps + 1) and len(project.collection) == N_FILES


class Add(Trial):
    def work(self, acknowledge: Acknowledge) -> None:
        for batch in range(N_BATCHES):
            assert command("add", self.project, self.job / f"more {batch}") == 0
            acknowledge()

    def check(self, n_steps: int) -> None:
        assert self._n_batches() in (n_steps, n_steps + 1)
        self.work(lambda: None)
        assert self._n_batches() == N_BATCHES

    def _n_batches(self) -> float:
        with leiju.Project.open(self.project) as project:
            return (len(project.collection) - N_FILES) / BATCH


class Export(Trial):
    def work(self, acknowledge: Acknowledge) -> None:
        for name in EXPORTS:
            assert command("export", self.project, "--out", self.job / name) == 0
            acknowledge()

    def check(self, n_steps: int) -> None:
        for step, name in enumerate(EXPORTS):
            assert self._is_whole(self.job / name) if (self.job / name).exists() else step >= n_steps
        self.work(lambda: None)
        assert not list(self.job.glob(".*"))

    @staticmethod
    def _is_whole(path: Path) -> bool:
        if path.suffix == ".leiju":
            with leiju.Project.open(path) as project:
                return len(project.collection) == N_FILES
        if path.suffix in (".xlsx", ".docx"):
            with zipfile.ZipFile(path) as archive:
                return archive.testzip() is None
        text = path.read_text(encoding="utf-8-sig")
        if path.suffix == ".json":
            return len(json.loads(text)["documents"]) == N_FILES
        return (
            len(list(csv.reader(io.StringIO(text)))) == N_FILES + 1
            if path.suffix == ".csv"
            else "</html>" in text
        )


class Move(Trial):
    def work(self, acknowledge: Acknowledge) -> None:
        assert command("sort", self.project, self.destination, "--move") == 0

    def check(self, n_steps: int) -> None:
        self.check_none_lost()
        self.work(lambda: None)
        assert Counter(contents(self.destination).values()) == Counter(self.files.values())
        assert not contents(self.job / "files")
        assert command("sort", self.project, "--undo") == 0
        self.check_all_back()

    def check_none_lost(self) -> None:
        found = Counter([*contents(self.job / "files").values(), *contents(self.destination).values()])
        assert Counter(self.files.values()) <= found

    def check_all_back(self) -> None:
        assert contents(self.job / "files") == self.files and not list((self.job / "files").rglob(".*"))
        assert not [path for path in self.destination.rglob("*") if path.is_file()]


class Undo(Move):
    def __init__(self, job: Path, destination: Path) -> None:
        super().__init__(job, destination)
        super().work(lambda: None)

    def work(self, acknowledge: Acknowledge) -> None:
        command("sort", self.project, "--undo")

    def check(self, n_steps: int) -> None:
        self.check_none_lost()
        self.work(lambda: None)
        self.check_all_back()


def run_for(trial: Trial, seconds: float | None) -> tuple[bool, int]:
    """Whether the work was killed, and how many steps it had acknowledged."""
    reading, writing = os.pipe()
    if not (child := os.fork()):
        try:
            trial.work(lambda: os.write(writing, b"."))
            os._exit(0)
        finally:
            os._exit(1)
    os.close(writing)
    if seconds is not None:
        time.sleep(seconds)
        os.kill(child, signal.SIGKILL)
    code = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
    assert code in (0, -signal.SIGKILL)
    with os.fdopen(reading, "rb") as pipe:
        return code != 0, len(pipe.read())


def make_job(source: Path, job: Path, generator: random.Random) -> None:
    distinct = {path.read_bytes(): path for path in sorted(source.rglob("*")) if path.is_file()}
    for number, path in enumerate(generator.sample(list(distinct.values()), N_FILES + N_BATCHES * BATCH)):
        folder = job / (f"files/{number % 7}" if number < N_FILES else f"more {number % N_BATCHES}")
        folder.mkdir(parents=True, exist_ok=True)
        shutil.copy(path, folder / f"{number}.txt")
    assert command("cluster", job / "files", "-k", 5, "--out", job / "project.leiju") == 0


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--kills", type=int, default=40, help="of each kind of work")
    parser.add_argument("--other-drive", type=Path, help="every second move goes to this folder")
    arguments = parser.parse_args()
    os.environ["LEIJU_THREADS"] = "1"  # threads do not survive a fork
    generator, failures = random.Random(0), 0
    with tempfile.TemporaryDirectory() as original:
        make_job(arguments.folder, Path(original), generator)

        def attempt(kind: type[Trial], seconds: float | None, drive: Path | None) -> tuple[bool, float]:
            with tempfile.TemporaryDirectory() as near, tempfile.TemporaryDirectory(dir=drive) as far:
                trial = kind(shutil.copytree(original, Path(near, "job")), Path(far, "sorted"))
                began = time.perf_counter()
                killed, n_steps = run_for(trial, seconds)
                took = time.perf_counter() - began
                trial.check(n_steps)
            return killed, took

        for kind in (Save, Add, Export, Move, Undo):
            drives = [None, arguments.other_drive]
            seconds = [min(attempt(kind, None, drive)[1] for _ in range(2)) for drive in drives]
            n_kills = n_failed = 0
            while n_kills < arguments.kills:
                try:
                    turn = n_kills % len(drives)
                    n_kills += attempt(kind, generator.uniform(0, seconds[turn]), drives[turn])[0]
                except (AssertionError, leiju.LeijuError):
                    traceback.print_exc()
                    n_kills, n_failed = n_kills + 1, n_failed + 1
            print(f"{kind.__name__.lower():8} {n_kills} kills, {n_failed} failed checks", flush=True)
            failures += n_failed
    raise SystemExit(bool(failures))


if __name__ == "__main__":
    main()
