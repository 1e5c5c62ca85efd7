"""The `leiju` command. Each subcommand is a module with `add_arguments` and `run`, imported on use."""

import atexit
import gc
import io
import os
import sys
from argparse import ArgumentParser
from collections.abc import Sequence
from contextlib import suppress
from importlib import import_module
from importlib.util import LazyLoader, find_spec, module_from_spec

from leiju.base.files import DISK_FULL
from leiju.base.language import mark, tr
from leiju.base.messages import LeijuError
from leiju.base.progress import Progress
from leiju.cli.bar import Bar
from leiju.cli.parser import BAD_INPUT, Parser, use_system_language

COMMANDS = {
    "cluster": mark("find named topics in documents"),
    "read": mark("show the text as it is read, and what was skipped"),
    "compare": mark("compare methods over repeated runs"),
    "add": mark("place new documents in a project's topics"),
    "export": mark("write a project's tables and reports"),
    "sort": mark("sort a project's files into folders"),
}
INTERRUPTED = 130


def main(argv: Sequence[str] | None = None) -> int:
    if argv is None:
        argv = sys.argv[1:]
        _prepare_process()
    for output in (sys.stdout, sys.stderr):
        if isinstance(output, io.TextIOWrapper):  # a Windows pipe would otherwise get the local code page
            output.reconfigure(encoding="utf-8", errors="backslashreplace")
    use_system_language()
    arguments = _parser(argv[0] if argv else "").parse_args(argv or ["--help"])
    try:
        with Bar() as bar:
            arguments.run(arguments, Progress(bar.show))
        sys.stdout.flush()
    except LeijuError as error:
        print(f"leiju: {error}", file=sys.stderr)
        return BAD_INPUT
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:  # the reader, such as `head`, has seen enough
        _discard_output()
    except OSError as error:
        if error.errno not in DISK_FULL:
            raise
        _discard_output()
        print("leiju:", tr("The disk is full. Free some space and try again."), file=sys.stderr)
        return BAD_INPUT
    return 0


def _discard_output() -> None:
    """Or Python would try to write the rest once more as it exits."""
    with suppress(OSError):
        output = sys.stdout.fileno()
        os.dup2(os.open(os.devnull, os.O_WRONLY), output)


def _prepare_process() -> None:
    """No idle BLAS threads, and no searching for cycles among the imports."""
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    gc.set_threshold(200_000)
    atexit.register(gc.freeze)
    _defer("numpy", "f2py", "testing")


def _defer(package: str, *modules: str) -> None:
    """Loads `modules` only when used. SciPy asks NumPy for all of its own, in a twentieth of a short run."""
    for name in modules:
        spec = find_spec(f"{package}.{name}")
        if spec and spec.loader and spec.name not in sys.modules:
            spec.loader = LazyLoader(spec.loader)
            module = sys.modules[spec.name] = module_from_spec(spec)
            spec.loader.exec_module(module)
            setattr(sys.modules[package], name, module)


def _parser(command: str) -> ArgumentParser:
    parser = Parser(prog="leiju", description=tr("Finds named topics in Chinese and English documents."))
    if command not in COMMANDS:  # importing this would slow every command
        from importlib.metadata import version

        parser.add_argument("--version", action="version", version=f"Leiju {version('leiju')}")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for name, summary in COMMANDS.items():
        subparser = commands.add_parser(name, help=tr(summary), description=tr(summary))
        if name == command:
            module = import_module(f"leiju.cli.{name}")
            module.add_arguments(subparser)
            subparser.set_defaults(run=module.run)
    return parser
