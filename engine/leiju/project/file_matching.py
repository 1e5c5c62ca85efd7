"""Tells which files a project has already, wherever they were moved or copied, and which have changed."""

import os
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path, PureWindowsPath

from leiju.base.files import exists
from leiju.base.progress import Progress
from leiju.project.metadata import ProjectMetadata, SortedFile
from leiju.project.row_matching import Matches
from leiju.reading.collection import Collection
from leiju.reading.fingerprints import has_changed
from leiju.reading.walking import find_sources


class KnownFiles:
    def __init__(self, old: Collection, metadata: ProjectMetadata) -> None:
        self._old, self._metadata = old, metadata
        self._places = metadata.files(old)
        self._documents: dict[str, list[int]] = {}  # of each file, by its real path
        for document, place in enumerate(self._places):
            if place:
                self._documents.setdefault(os.path.realpath(place), []).append(document)

    def __contains__(self, path: Path) -> bool:
        return os.path.realpath(path) in self._documents

    def unchanged_ids(self, paths: Sequence[Path], progress: Progress) -> set[str]:
        """What need not be read: files that are as they were when read, and those that a sort made."""
        if not self._documents or not paths or not all(map(exists, paths)):
            return set()
        made = {os.path.realpath(place) for _, place, _ in self._metadata.sorted_files}
        fingerprints = self._old.fingerprints or [""] * len(self._old)

        def is_unchanged(path: str) -> bool:
            if path not in self._documents:
                return path in made
            if "document" in self._old.columns:  # the project holds single sentences, not whole files
                return True
            recorded = fingerprints[self._documents[path][0]]
            return bool(recorded) and not has_changed(path, recorded)

        sources = find_sources([Path(os.path.abspath(path)) for path in paths], progress)  # noqa: PTH100
        unchanged = {path: is_unchanged(os.path.realpath(path)) for path in {each.path for each in sources}}
        return {source.id for source in sources if unchanged[source.path]}

    def reread(self, incoming: Collection) -> Matches:
        """The documents of files that were read again. In an archive, the text decides, or else the name."""
        by_file: defaultdict[str, list[int]] = defaultdict(list)
        for document, path in enumerate(incoming.paths or ()):
            by_file[os.path.realpath(path)].append(document)
        matches: Matches = {}
        for path, documents in by_file.items():
            known = self._documents.get(path, [])
            if len(known) == len(documents) == 1:
                matches[documents[0]] = known[0]
                continue
            for key in (_text, _last_name):
                spare: defaultdict[str, list[int]] = defaultdict(list)
                for each in reversed(known):
                    spare[key(self._old, each)].append(each)
                for each in documents:
                    if each not in matches and spare[key(incoming, each)]:
                        matches[each] = spare[key(incoming, each)].pop()
                known = [each for left in spare.values() for each in left]
        return matches

    def recognised(self, incoming: Collection, documents: Sequence[int]) -> tuple[set[int], list[SortedFile]]:
        """Which of `documents` are known by their text, and where the user has moved files to."""
        old, paths = self._old, incoming.paths or []
        text_of = dict(zip(old.ids, old.texts, strict=True))
        copies = {
            (PureWindowsPath(place).name, text_of.get(name)) for name, place, _ in self._metadata.sorted_files
        }
        texts = {incoming.texts[document] for document in documents}
        lost: defaultdict[str, list[int]] = defaultdict(list)
        for known, place in enumerate(self._places):
            if place and old.texts[known] in texts and not exists(place):
                lost[old.texts[known]].append(known)
        found, moved = set(), []
        for document in documents:
            text, name = incoming.texts[document], Path(paths[document]).name
            if candidates := lost[text]:
                known = max(candidates, key=lambda each: PureWindowsPath(self._places[each]).name == name)
                candidates.remove(known)
                moved.append((old.ids[known], paths[document], True))
            elif text_of.get(incoming.ids[document]) != text and (name, text) not in copies:
                continue
            found.add(document)
        return found, moved


def _text(collection: Collection, document: int) -> str:
    return collection.texts[document]


def _last_name(collection: Collection, document: int) -> str:
    return collection.ids[document].rpartition("/")[2]
