"""`leiju export`: write a project's tables and reports."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from leiju.base.language import mark, tr
from leiju.base.messages import LeijuError
from leiju.base.progress import Progress
from leiju.cli.options import add_where_option, conditions_from
from leiju.cli.results import add_output_options, hand_over
from leiju.coding.assignments import MIXED, TONE_NAMES
from leiju.exporting.files import check_target, inputs_of
from leiju.project.filters import Filter, OneOf
from leiju.project.project import Project
from leiju.project.report_choices import ReportChoices
from leiju.project.state import State
from leiju.reading.tabular.proposal import column_named

TONES = {name: tone for tone, name in TONE_NAMES.items() if tone != MIXED}


def add_project_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("project", type=Path, metavar="PROJECT", help=tr("a .leiju file"))
    add_output_options(parser)


def add_arguments(parser: ArgumentParser) -> None:
    add_project_arguments(parser)
    help_text = tr("write the codebook, and what codes other documents with it, as a .leiju file")
    parser.add_argument("--without-texts", type=Path, metavar="FILE", help=help_text)
    add = parser.add_argument_group(tr("what to include")).add_argument
    add_where_option(add)
    add("--tone", choices=TONES, help=tr("only the mentions in this tone"))
    add("--pin", action="append", default=[], metavar="ID", help=tr("quote this document; repeatable"))
    add(
        "--veto", action="append", default=[], metavar="ID", help=tr("do not quote this document; repeatable")
    )


def run(arguments: Namespace, progress: Progress) -> None:
    with Project.open(arguments.project, progress) as project:
        for path in arguments.out:
            check_target(path, inputs_of(project), project)
        if arguments.without_texts:
            project.save_without_texts(arguments.without_texts, progress)
        only, quotes = _filter(project.state, arguments), _quotes(project.state, arguments)
        hand_over(project, arguments, progress, only=only, pinned=quotes.pinned, vetoed=quotes.vetoed)


def _filter(state: State, arguments: Namespace) -> Filter:
    values: dict[str, list[str]] = {}
    for name, value in conditions_from(arguments):
        values.setdefault(column_named(name, list(state.collection.columns)), []).append(value)
    return Filter(
        tuple(OneOf(column, tuple(each)) for column, each in values.items()), TONES.get(arguments.tone)
    )


def _quotes(state: State, arguments: Namespace) -> ReportChoices:
    choices, ids = state.report, state.collection.ids
    if unknown := [name for name in (*arguments.pin, *arguments.veto) if name not in ids]:
        raise LeijuError("bad-value", mark("No document has the ID “{id}”."), id=unknown[0])
    for document in map(ids.index, arguments.pin):
        choices = choices.with_pin((document, 0, len(state.collection.texts[document])))
    for document in map(ids.index, arguments.veto):
        choices = choices.with_veto(document)
    return choices
