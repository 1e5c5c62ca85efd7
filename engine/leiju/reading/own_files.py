"""Recognises what Leiju wrote itself, so that a folder's results are not read back as its documents."""

import io
import json
import os
import zipfile
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path, PureWindowsPath

from leiju.base.files import EXPORT_MARK
from leiju.base.patterns import regex
from leiju.reading.kinds import ZIP
from leiju.reading.sources import Source

MARKED_BYTES = 2048
MARKED_TYPES = {"html", "svg", "png", "pdf", "json"}
EXPORT_TYPES = {*MARKED_TYPES, "csv", "tsv", "xlsx", "docx"}
CODED_HEADER = regex(rb"[^\n]*[,\t]topic( \(\d+\))?[,\t]topic_name( \(\d+\))?[,\t]confidence\b")
JOURNAL_NAME = regex(r"\.leiju-sort.*\.json")


def is_export(data: bytes, suffix: str) -> bool:
    if suffix in ("csv", "tsv"):  # which have no properties
        return CODED_HEADER.match(data) is not None
    if suffix in ("xlsx", "docx") and data.startswith(ZIP):
        with suppress(Exception), zipfile.ZipFile(io.BytesIO(data)) as package:
            return EXPORT_MARK.encode() in package.open("docProps/core.xml").read(MARKED_BYTES)
    return suffix in MARKED_TYPES and EXPORT_MARK.encode() in data[:MARKED_BYTES]


def without_sorted_copies(sources: list[Source], journals: Iterable[str]) -> list[Source]:
    """Leaves out each sort's manifest, and those of its copies whose originals are among `sources`."""
    manifests, original_of = set(), {}
    for journal in map(Path, journals):
        with suppress(OSError, ValueError, TypeError, KeyError):
            saved = json.loads(journal.read_bytes())
            manifests.add(str(journal.parent / saved["manifest"]))
            if not saved["move"]:
                for _, source, target, *_ in saved["items"]:
                    original_of[str(journal.parent / target)] = PureWindowsPath(source).name
    if not manifests:
        return sources
    # By name and size, not by path: the folder may have been renamed or copied since.
    originals = {(os.path.basename(it.path), it.size) for it in sources if it.path not in original_of}  # noqa: PTH119
    return [
        source
        for source in sources
        if source.path not in manifests and (original_of.get(source.path), source.size) not in originals
    ]
