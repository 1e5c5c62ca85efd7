"""What the runs saw and found, for analysis elsewhere: the matrix, its terms, labels and centres."""

from collections.abc import Sequence
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile

import numpy as np

from leiju.base.arrays import NO_TOPIC, cluster_means
from leiju.base.files import replacing_stream
from leiju.base.language import mark
from leiju.base.messages import LeijuError
from leiju.base.progress import Progress
from leiju.base.sheets import Sheet, write_sheets
from leiju.base.threads import single_blas_thread
from leiju.experiments.bench import CaseData, batches
from leiju.experiments.charts import case_suffix
from leiju.experiments.folder import make
from leiju.experiments.record import Experiment, RunRecord, unpacked
from leiju.experiments.sampling import fingerprint
from leiju.features.model import Features
from leiju.reading.collection import Collection


@single_blas_thread()
def export_data(
    experiment: Experiment, collections: Sequence[Collection], folder: Path, progress: Progress
) -> None:
    """Writes `data-1`, `data-2` and so on: one folder for each set of vectors, which are made again."""
    if " ".join(map(fingerprint, collections)) != experiment.fingerprint:
        raise LeijuError("other-experiment", mark("The saved experiment ran on other documents."))
    plan, runs = experiment.plan, {run.trial: run for run in experiment.in_order}
    if not all(run.labels for run in runs.values()):
        raise LeijuError("no-labels", mark("This experiment kept no labels. Repeat it to export its data."))
    for number, (data, features, trials) in enumerate(
        batches(plan, list(runs), collections, progress, progress), 1
    ):
        named = {
            f"{each.name.replace(':', '_')}{case_suffix(plan, each.case)}-seed-{each.seed}": runs[each]
            for each in trials
        }
        make(folder / f"data-{number}")
        _write_batch(folder / f"data-{number}", data, features, named, progress)


def _write_batch(
    folder: Path, data: CaseData, features: Features, runs: dict[str, RunRecord], progress: Progress
) -> None:
    """Every file has the documents in the same order. One that was set aside has a row of zeros."""
    from scipy.io import mmwrite

    documents, row_of = data.documents, features.row_of[data.by_id]
    placed = (row_of != NO_TOPIC)[:, None]
    matrix = (features.sparse if features.given is None else features.given)[row_of].multiply(placed).tocsr()
    matrix.eliminate_zeros()
    with replacing_stream(folder / "matrix.mtx") as stream:
        mmwrite(stream, matrix)
    if features.dense is not None:
        with replacing_stream(folder / "vectors.npy") as stream:
            np.save(stream, features.dense[row_of] * placed)
    vocabulary = features.vocabulary
    columns = {"term": vocabulary.terms, "word": vocabulary.words, "weight": vocabulary.weights.tolist()}
    columns |= {} if vocabulary.scores is None else {"score": vocabulary.scores.tolist()}
    terms = list(zip(*columns.values(), strict=True))[: matrix.shape[1]]
    write_sheets(folder / "terms.csv", [Sheet("", list(columns), terms)])
    labels = {name: unpacked(run.labels, len(row_of)) for name, run in runs.items()}
    known = (
        np.take(each, data.by_id).tolist()
        for each in (documents.ids, documents.classes or [""] * len(row_of))
    )
    rows = list(zip(*known, *(each.tolist() for each in labels.values()), strict=True))
    write_sheets(folder / "labels.csv", [Sheet("", ["id", "class", *labels], rows)])
    with replacing_stream(folder / "centres.npz") as stream, ZipFile(stream, "w", ZIP_DEFLATED) as archive:
        for name, found in labels.items():  # one at a time, as together they may not fit in memory
            with archive.open(f"{name}.npy", "w", force_zip64=True) as member:
                np.save(member, cluster_means(matrix, found))
            progress.check()
