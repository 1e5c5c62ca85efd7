"""Write a saved project as tables, reports or JSON."""

from argparse import ArgumentParser
from pathlib import Path

from engine.base.language import tr


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("project", type=Path, metavar="PROJECT", help=tr("a .leiju file"))
