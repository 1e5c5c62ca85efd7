"""The options that the commands share, and how they print."""

import json
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Any

from leiju.base.language import mark, tr
from leiju.base.messages import LeijuError
from leiju.base.threads import spans
from leiju.reading.words import read_word_list

if TYPE_CHECKING:
    from leiju.settings import Settings

ITEMS_A_PIECE = 5_000


def add_settings_options(parser: ArgumentParser) -> None:
    from leiju.settings import METHOD, PRESET, SEED

    add = parser.add_argument_group(tr("settings")).add_argument
    add("-k", default="auto", metavar="N|auto", help=tr("the number of topics"))
    add("--method", metavar="NAME", help=", ".join(METHOD.choices))
    add("--preset", default=PRESET.default, metavar="|".join(PRESET.choices), help=tr(PRESET.help))
    add("--seed", default=SEED.default, metavar="N", help=tr(SEED.help))
    add(
        "--set",
        action="append",
        default=[],
        metavar="NAME=VALUE",
        help=tr("change one parameter; repeatable"),
    )
    add_method_file_option(add)
    add_word_list_options(add)


def add_method_file_option(add: Callable[..., object]) -> None:
    explanation = tr("run this Python file, which declares a method or fitness of your own; repeatable")
    add("--method-file", action="append", default=[], type=Path, metavar="FILE", help=explanation)


def load_method_files(arguments: Namespace) -> None:
    from leiju.methods.plugins import load_methods

    for path in arguments.method_file:
        load_methods(path)


def add_word_list_options(add: Callable[..., object]) -> None:
    add("--user-words", type=Path, metavar="FILE", help=tr("terms to keep whole, one a line"))
    add("--stop-words", type=Path, metavar="FILE", help=tr("words to leave out, one a line"))


def add_where_option(add: Callable[..., object]) -> None:
    explanation = tr("only the rows with this value; repeatable")
    add("--where", action="append", default=[], metavar="COLUMN=VALUE", help=explanation)


def conditions_from(arguments: Namespace) -> tuple[tuple[str, str], ...]:
    """Each `--where` as a column and a value."""
    for given in arguments.where:
        if "=" not in given:
            raise LeijuError("bad-value", mark("--where needs COLUMN=VALUE, not “{given}”."), given=given)
    return tuple(given.partition("=")[::2] for given in arguments.where)


def settings_from(arguments: Namespace) -> "Settings":
    from leiju.settings import METHOD, Settings

    load_method_files(arguments)
    return Settings(
        arguments.k,
        arguments.method or METHOD.default,
        arguments.preset,
        arguments.seed,
        dict(map(name_and_value, arguments.set)),
        read_word_list(arguments.user_words) if arguments.user_words else (),
        read_word_list(arguments.stop_words) if arguments.stop_words else (),
    )


def name_and_value(given: str) -> tuple[str, str]:
    name, equals, value = given.partition("=")
    if not equals:
        raise LeijuError("bad-value", mark("--set takes NAME=VALUE, not “{given}”."), given=given)
    return name.strip().lower(), value


def print_json(content: Any) -> None:
    sys.stdout.writelines(_json_pieces(content))
    print()


def _json_pieces(content: Any) -> Iterator[str]:
    """As one string a million documents would take gigabytes, and `json.dump` is several times slower."""
    encode = json.JSONEncoder(ensure_ascii=False, allow_nan=False).encode
    if isinstance(content, dict) and content:
        for number, (key, value) in enumerate(content.items()):
            yield (", " if number else "{") + encode(str(key)) + ": "
            yield from _json_pieces(value)
        yield "}"
    elif isinstance(content, list) and content:
        for span in spans(len(content), ITEMS_A_PIECE):
            yield (", " if span.start else "[") + encode(content[span])[1:-1]
        yield "]"
    else:
        yield encode(content)


def print_lines(lines: Iterable[str]) -> None:
    """Without control codes: a document or a file's name must not steer the terminal."""
    for line in lines:
        print("".join(filter(str.isprintable, line)))
