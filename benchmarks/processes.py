"""Runs Leiju, its rivals and the table generator as whole processes, and times them."""

import json
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any, NamedTuple

HERE = Path(__file__).parent
RIVALS_PYTHON = os.environ.get("RIVALS_PYTHON") or HERE.parent / "build" / "rivals" / "bin" / "python"
PROGRAM = "import sys; from leiju.cli import main; sys.exit(main())"
# Some machines set these, which would slow one side or both.
SLOWING_VARIABLES = ("OPENBLAS_CORETYPE", "OPENBLAS_L2_SIZE", "PYTHONDONTWRITEBYTECODE")


class Timing(NamedTuple):
    seconds: float
    megabytes: float  # the peak resident memory of the largest process
    output: Any


def leiju(*arguments: object, **variables: str) -> Timing:
    return _timed(sys.executable, "-c", PROGRAM, "cluster", "--json", *arguments, **variables)


def rival(name: str, path: Path, k: int, *options: object, **variables: str) -> Timing:
    """Its output has `topics` and `search_seconds`."""
    return _timed(RIVALS_PYTHON, HERE / "rivals.py", name, path, k, *options, **variables)


def made_table(data: Path, kind: str, count: int, folder: Path) -> Path:
    """A table from inputs.py. It is made in another process, since a child's peak memory starts at ours."""
    path = folder / f"{kind}-{count}.tsv"
    if not path.exists():
        with path.open("wb") as table:
            subprocess.run(
                [sys.executable, HERE / "inputs.py", data, kind, str(count)], stdout=table, check=True
            )
    return path


def avx2_alone(folder: Path) -> dict[str, str]:
    """The variables under which a process sees no vector instructions beyond AVX2."""
    library = folder / "avx2.so"
    subprocess.run(["cc", "-O2", "-shared", "-fPIC", "-o", library, HERE / "avx2.c"], check=True)
    return {"LD_PRELOAD": str(library)}


def _timed(*command: object, **variables: str) -> Timing:
    arguments = list(map(str, command))
    environment = {name: value for name, value in os.environ.items() if name not in SLOWING_VARIABLES}
    with tempfile.TemporaryFile() as output:
        began = time.perf_counter()
        process = subprocess.Popen(
            arguments, stdout=output, stderr=subprocess.DEVNULL, env=environment | variables
        )
        _, status, usage = os.wait4(process.pid, 0)
        seconds = time.perf_counter() - began
        if status:
            raise subprocess.CalledProcessError(status, arguments)
        output.seek(0)
        return Timing(seconds, usage.ru_maxrss / 1024, json.load(output))
