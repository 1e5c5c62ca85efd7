"""Reads what is new or changed in a folder or table, and joins it to a collection."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import chain
from pathlib import Path
from typing import Any, NamedTuple

from leiju.base.files import exists, numbered
from leiju.base.language import mark
from leiju.base.messages import LeijuError
from leiju.base.progress import Progress
from leiju.project.file_matching import KnownFiles
from leiju.project.metadata import ProjectMetadata, SortedFile
from leiju.project.reading_alike import read_alike
from leiju.project.row_matching import Matches, match_rows
from leiju.reading.collection import OPTIONAL_LISTS, Collection, Skipped
from leiju.reading.content import SUBFOLDER
from leiju.reading.files import read_files
from leiju.reading.options import ReadOptions


class Changes(NamedTuple):
    revised: Collection  # the old documents in their order, with what has changed in them
    n_changed: int  # of those, with another text
    new: Collection  # with IDs that the old ones do not use
    moved: list[SortedFile]  # files that were found in another place


def read_changes(
    old: Collection, paths: Sequence[Path], asked: ReadOptions, metadata: ProjectMetadata, progress: Progress
) -> Changes:
    files = KnownFiles(old, metadata)
    unchanged = files.unchanged_ids(paths, progress)
    if paths and all(path in files and exists(path) for path in paths):
        # Read as files, so that a table among them stays one document.
        options = replace(old.options, classes_from_folders=False)
        incoming = read_files([path.absolute() for path in paths], options, progress, unchanged, earlier=old)
        incoming = replace(incoming, name=old.name)
    else:
        incoming = read_alike(old, paths, asked, unchanged, progress)
    if old.counts is not None or incoming.counts is not None:
        raise LeijuError("cannot-add", mark("A matrix has no words, so it cannot be added or added to."))
    matches = match_rows(old, incoming) if incoming.paths is None else files.reread(incoming)
    new = [document for document in range(len(incoming)) if document not in matches]
    moved: list[SortedFile] = []
    if incoming.paths:
        recognised, moved = files.recognised(incoming, new)
        new = [document for document in new if document not in recognised]
    else:
        matches = {row: known for row, known in matches.items() if incoming.texts[row] != old.texts[known]}
    skipped, moved_skipped = _newly_skipped(old, incoming, metadata)
    added = replace(
        incoming.subset(new), ids=_free_ids(old, incoming, new), skipped=skipped, notices=incoming.notices
    )
    n_changed = sum(incoming.texts[document] != old.texts[known] for document, known in matches.items())
    return Changes(_revised(old, incoming, matches), n_changed, added, moved + moved_skipped)


def moved_files(
    old: Collection, folder: Path, metadata: ProjectMetadata, progress: Progress
) -> list[SortedFile]:
    """The files that are missing from their places and are now under `folder`."""
    places = [*metadata.files(old), *(metadata.whereabouts(each.path, each.path) for each in old.skipped)]
    if not all(map(exists, filter(None, places))):
        with suppress(LeijuError):  # nothing there can be read
            return read_changes(old, [folder], ReadOptions(), metadata, progress).moved
    return []


def joined(old: Collection, new: Collection) -> Collection:
    def both(first: list[Any] | None, second: list[Any] | None, filler: Any) -> Any:
        if first is None and second is None:
            return None
        return (first or [filler] * len(old)) + (second or [filler] * len(new))

    def either(field: str) -> Any:
        return list(dict.fromkeys(getattr(old, field) + getattr(new, field)))

    cells = dict(new.columns)
    if old.text_columns and old.text_columns != new.text_columns:  # so that the texts stand in one column
        cells.setdefault(old.text_columns[0], list(new.texts))
    if old.id_column:
        cells.setdefault(old.id_column, list(new.ids))
    retried = {*(new.paths or ()), *(each.path for each in new.skipped)}
    return replace(
        old,
        ids=old.ids + new.ids,
        texts=old.texts + new.texts,
        columns={name: both(old.columns.get(name), cells.get(name), None) for name in old.columns | cells},
        skipped=[each for each in old.skipped if each.path not in retried] + new.skipped,
        **{field: either(field) for field in ("sources", "hidden_columns", "name_columns")},
        **{field: both(getattr(old, field), getattr(new, field), it) for field, it in OPTIONAL_LISTS.items()},
    )


def _revised(old: Collection, incoming: Collection, matches: Matches) -> Collection:
    """A document keeps its ID, its path and its class."""
    if not matches:
        return old

    def merged(before: list[Any] | None, after: list[Any] | None, filler: Any) -> Any:
        if before is None and after is None:
            return None
        entries = list(before or [filler] * len(old))
        for document, known in matches.items():
            entries[known] = after[document] if after else filler
        return entries

    return replace(
        old,
        texts=merged(old.texts, incoming.texts, ""),
        columns={
            name: merged(cells, incoming.columns[name], None)
            if name in incoming.columns and (name != SUBFOLDER or not old.paths)
            else cells
            for name, cells in old.columns.items()
        },
        page_starts=merged(old.page_starts, incoming.page_starts, ()),
        fingerprints=merged(old.fingerprints, incoming.fingerprints, ""),
    )


def _newly_skipped(
    old: Collection, incoming: Collection, metadata: ProjectMetadata
) -> tuple[list[Skipped], list[SortedFile]]:
    """A skipped file has no text to be known by. One with the name of a lost one is taken for it."""
    lost = {
        (Path(each.path).name, each.reason): each.path
        for each in old.skipped
        if each.path and not exists(metadata.whereabouts(each.path, each.path))
    }
    skipped, moved = [], []
    for each in incoming.skipped:
        if first_path := lost.pop((Path(each.path).name, each.reason), None):
            moved.append((first_path, each.path, True))
        else:
            skipped.append(each)
    return skipped, moved


def _free_ids(old: Collection, incoming: Collection, documents: list[int]) -> list[str]:
    """An ID that is taken gets the name of its source in front. The rows of a table all get the same."""
    taken = set(old.ids)

    def freed(ids: list[str]) -> list[str]:
        prefixes = chain([""], (f"{name}/" for name in numbered(incoming.name)))
        prefix = next(each for each in prefixes if taken.isdisjoint(each + name for name in ids))
        taken.update(prefixed := [prefix + name for name in ids])
        return prefixed

    ids = [incoming.ids[document] for document in documents]
    return freed(ids) if incoming.paths is None else [freed([name])[0] for name in ids]
