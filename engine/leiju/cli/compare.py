"""`leiju compare`: run methods with many seeds, and tell which is better."""

from argparse import ArgumentParser, Namespace
from dataclasses import replace
from functools import partial
from pathlib import Path

from leiju.base.language import mark, tr, width_in_ems
from leiju.base.messages import LeijuError
from leiju.base.parameters import PRESETS, Value
from leiju.base.progress import Progress
from leiju.base.sheets import Sheet
from leiju.charts.options import OPTIONS, restyled
from leiju.charts.plots import Axis, Chart
from leiju.cli.inputs import add_input_options, collection_from
from leiju.cli.options import (
    add_method_file_option,
    add_word_list_options,
    load_method_files,
    name_and_value,
    print_json,
    print_lines,
)
from leiju.experiments import folder, report, runner
from leiju.experiments.data_files import export_data
from leiju.experiments.papers import SET_UPS
from leiju.experiments.plan import BASELINE, MEASURES, Plan, split_list, with_restarts
from leiju.experiments.record import Experiment
from leiju.experiments.statistics import rank_tests
from leiju.reading.collection import Collection
from leiju.reading.words import read_word_list


def add_arguments(parser: ArgumentParser) -> None:
    add_input_options(parser)
    start = parser.add_mutually_exclusive_group(required=True).add_argument
    start("--methods", type=split_list, metavar="A,B", help=tr("METHOD, or METHOD:TAG to enter one twice"))
    start("--paper", choices=SET_UPS, help=tr("a paper's experiment"))
    start("--repeat", type=Path, metavar="DIR", help=tr("the plan of a saved experiment"))
    add = parser.add_argument
    add("-k", metavar="N", help=tr("the number of topics; by default, that of the known classes"))
    add("--runs", metavar="N", help=tr("how many seeds each method gets; 10 by default"))
    add("--seed", metavar="N", help=tr("the first seed"))
    add("--preset", choices=PRESETS, help=tr("default, or paper for the methods as published"))
    add("--set", action="append", default=[], metavar="[METHOD.]NAME=VALUE", help=tr("change a setting"))
    add("--evaluations", metavar="N", help=tr("give every run this budget, local steps included"))
    add(
        "--sweep",
        action="append",
        default=[],
        metavar="NAME=A,B",
        help=tr("repeat everything for each value of a setting; several make a grid"),
    )
    add("--together", action="store_true", help=tr("read all the inputs as one data set"))
    add_method_file_option(add)
    add("--score", choices=MEASURES, metavar="NAME", help=tr("the score that ranks the methods"))
    add("--no-baseline", action="store_true", help=tr("do not add K-means and its restarts"))
    add("--sample", metavar="N", help=tr("use this many documents, drawn evenly from the known classes"))
    add("--classes", type=split_list, metavar="A,B", help=tr("use only the documents of these classes"))
    add_word_list_options(add)
    add("--out", type=Path, metavar="DIR", help=tr("keep results here; the same command resumes"))
    add(
        "--export-data",
        action="store_true",
        help=tr("with --out, also write labels, matrix, terms and centres"),
    )
    add("--figure", action="append", default=[], metavar="[FILE.]NAME=VALUE", help=", ".join(OPTIONS))
    add("--json", action="store_true", help=tr("print the result as JSON"))


def run(arguments: Namespace, progress: Progress) -> None:
    load_method_files(arguments)
    figures = _figures(arguments)
    repeated = folder.load(arguments.repeat) if arguments.repeat else None
    plan, out = _plan_from(arguments, repeated), arguments.out
    earlier = folder.occupant(out) if out else None
    if earlier and earlier == repeated:
        repeated = None  # this is a resumption, and would only be compared with itself
    collections = _data_sets(arguments, progress)
    experiment = runner.begin(plan, collections, earlier)
    if out:
        folder.make(out)  # a folder that cannot be written should not cost the runs
        experiment = runner.carry_out(experiment, collections, progress, partial(folder.keep, folder=out))
        folder.export(experiment, out, progress, figures)
        if arguments.export_data:
            export_data(experiment, collections, out, progress)
    else:
        experiment = runner.carry_out(experiment, collections, progress)
    tests = rank_tests(experiment, experiment.score)
    sentences = report.conclusions(experiment, tests) + report.declarations(experiment)
    if repeated:
        sentences.append(report.repetition(experiment, repeated))
    progress.end()
    if arguments.json:
        print_json(report.as_json(experiment, tests) | {"conclusions": sentences})
        return
    for sheet in report.brief_tables(experiment, tests):
        print_lines([*_aligned(sheet), ""])
    print_lines(sentences)


def _figures(arguments: Namespace) -> dict[str, str]:
    """Checked now, so that a mistake does not cost the runs."""
    if (arguments.figure or arguments.export_data) and not arguments.out:
        raise LeijuError("bad-value", mark("--figure and --export-data need --out."))
    figures = dict(given.partition("=")[::2] for given in arguments.figure)
    for key, value in figures.items():
        restyled(Chart("", Axis(), Axis(), []), {key.rpartition(".")[2]: value})
    return figures


def _data_sets(arguments: Namespace, progress: Progress) -> list[Collection]:
    """Each input is one, unless some are single documents."""
    collections = []
    for path in arguments.input if len(arguments.input) > 1 and not arguments.together else ():
        collections.append(collection_from(Namespace(**vars(arguments) | {"input": [path]}), progress))
        if len(collections[-1]) < 2:
            return [collection_from(arguments, progress)]
    return collections or [collection_from(arguments, progress)]


def _plan_from(arguments: Namespace, repeated: Experiment | None) -> Plan:
    if repeated:
        plan = repeated.plan
    elif arguments.paper:
        plan = SET_UPS[arguments.paper].plan
    else:
        names = arguments.methods if arguments.no_baseline else (BASELINE, *arguments.methods)
        plan = Plan({name.lower(): {} for name in names})
    entries = {name: dict(own) for name, own in plan.entries.items()}
    changes: dict[str, Value] = plan.changes | _given(arguments, "k", "evaluations", "sample")
    for setting, value in map(name_and_value, arguments.set):
        entry, _, name = setting.rpartition(".")
        if entry and entry not in entries:
            raise LeijuError(
                "unknown-method", mark("“{name}” is not among the methods compared."), name=entry
            )
        (entries[entry] if entry else changes)[name] = value
    more = _given(arguments, "preset", "runs", "seed", "score", "classes")
    more |= {
        name: read_word_list(path) for name, path in _given(arguments, "user_words", "stop_words").items()
    }
    sweeps: dict[str, tuple[Value, ...]] = {}
    for given in arguments.sweep:
        name, _, values = given.strip().lower().partition("=")
        sweeps[name.strip()] = (*sweeps.get(name.strip(), ()), *split_list(values))
    plan = replace(plan, entries=entries, changes=changes, sweeps=plan.sweeps | sweeps, **more)
    return plan if arguments.no_baseline or repeated else with_restarts(plan)


def _given(arguments: Namespace, *names: str) -> dict:
    return {name: value for name in names if (value := getattr(arguments, name)) is not None}


def _aligned(sheet: Sheet) -> list[str]:
    rows = report.texts(sheet)
    widths = [max(map(_letters_wide, column)) + 2 for column in zip(*rows, strict=True)]
    return ["".join(map(_padded, row, widths)).rstrip() for row in rows]


def _padded(cell: str, width: int) -> str:
    return cell + " " * (width - _letters_wide(cell))


def _letters_wide(text: str) -> int:
    return int(2 * width_in_ems(text, 0.5))
