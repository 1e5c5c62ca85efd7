"""An experiment's folder: the record that resumes or repeats it, its tables and its figures."""

import json
from collections.abc import Mapping
from pathlib import Path

from leiju.base.files import EXPORT_MARK, replacing, writing
from leiju.base.language import mark
from leiju.base.messages import LeijuError
from leiju.base.progress import Progress
from leiju.base.sheets import write_sheets
from leiju.charts.options import restyled
from leiju.experiments import report, tables
from leiju.experiments.charts import every_chart
from leiju.experiments.record import Experiment, damaged
from leiju.experiments.statistics import rank_tests

RECORD = "experiment.json"
WRITTEN = (
    "runs.csv",
    "curves.csv",
    "results.xlsx",
    "results.md",
    "results.tex",
    "curve-*.svg",
    "box-*.svg",
    "sweep-*.svg",
    "data-*",
)


def load(path: Path) -> Experiment:
    """`path` is a record, or the folder that holds it."""
    try:
        return Experiment.from_json(json.loads((path / RECORD if path.is_dir() else path).read_bytes()))
    except OSError as error:
        raise LeijuError(
            "no-experiment", mark("No experiment can be read from “{path}”."), path=str(path)
        ) from error
    except ValueError as error:
        raise damaged() from error


def occupant(folder: Path) -> Experiment | None:
    """The experiment kept in `folder`. A folder where an export would replace other files is refused."""
    if (folder / RECORD).exists():
        return load(folder)
    if other := next((path for pattern in WRITTEN for path in folder.glob(pattern)), None):
        raise taken(other)
    return None


def taken(path: Path) -> LeijuError:
    return LeijuError(
        "folder-taken", mark("“{path}” would be overwritten. Choose another folder."), path=str(path)
    )


def make(folder: Path) -> None:
    with writing(folder):
        folder.mkdir(parents=True, exist_ok=True)


def keep(experiment: Experiment, folder: Path) -> None:
    make(folder)
    _write(folder / RECORD, json.dumps({"generator": EXPORT_MARK} | experiment.as_json()).encode())


def export(
    experiment: Experiment, folder: Path, progress: Progress, figures: Mapping[str, object] = {}
) -> None:
    """Replaces what is there: see `occupant` first. `figures` are as for `figure_options`."""
    keep(experiment, folder)
    if not experiment.runs:
        return
    progress.begin(mark("Writing tables and figures"))
    tests, runs = rank_tests(experiment, experiment.score), tables.runs_table(experiment)
    write_sheets(folder / "runs.csv", [runs])
    workbook = [
        runs,
        tables.summary_table(experiment, experiment.measures),
        tables.tests_table(experiment, tests),
        *[tables.ranking_table(experiment, experiment.score, tests)] * bool(experiment.plan.data_sets),
        tables.classes_table(experiment),
        tables.settings_table(experiment),
        tables.reconstructions_table(experiment),
    ]
    write_sheets(folder / "results.xlsx", workbook)
    sentences = report.conclusions(experiment, tests) + report.declarations(experiment)
    sheets = report.report_tables(experiment, tests)
    _write(folder / "results.md", report.markdown(sentences, sheets).encode(errors="replace"))
    _write(folder / "results.tex", report.latex(sentences, sheets).encode(errors="replace"))
    for stem, chart in every_chart(experiment):
        progress.check()
        _write(folder / f"{stem}.svg", restyled(chart, figure_options(figures, stem)).figure().svg().encode())
    write_sheets(folder / "curves.csv", [tables.curves_table(experiment)])


def figure_options(figures: Mapping[str, object], stem: str) -> dict[str, object]:
    """A key is an option for every figure, or START.OPTION for those whose file's name starts so."""
    keyed = sorted((key.rpartition(".")[::2], value) for key, value in figures.items())
    return {option: value for (start, option), value in keyed if stem.startswith(start)}


def _write(path: Path, content: bytes) -> None:
    with replacing(path) as temporary:
        temporary.write_bytes(content)
