"""Finds the files in folders, and has archives listed."""

import os
import stat
from collections.abc import Iterator, Sequence
from pathlib import Path

from leiju.base.files import any_length, exists
from leiju.base.patterns import regex
from leiju.base.progress import Progress
from leiju.reading import refusals
from leiju.reading.decoding import decode
from leiju.reading.formats.archives import ArchiveWalk
from leiju.reading.own_files import JOURNAL_NAME, without_sorted_copies
from leiju.reading.refusals import Refused
from leiju.reading.sources import Source, content_path, is_litter, is_package, is_placeholder, on_disk

ICLOUD_STUB = regex(r"\.(.+)\.icloud")  # what older versions of macOS leave in a file's place


def find_sources(paths: Sequence[Path], progress: Progress, excluded: Sequence[str] = ()) -> list[Source]:
    """Every file under `paths` but not under an `excluded` folder, each once, in order of name."""
    walk = _Walk(progress, {folder.replace("\\", "/").strip("/") for folder in excluded})
    return without_sorted_copies(_under(paths, walk), walk.journals)


def _under(paths: Sequence[Path], walk: "_Walk") -> list[Source]:
    if len(paths) == 1:
        top = paths[0]
        descends = top.is_dir() and content_path(str(top)) == str(top)
        return list(walk.folder(str(top), "")) if descends else walk.file(str(top), printable(top.name), "")
    tops = sorted(_outermost(paths))
    one_drive = len({path.anchor for path in tops}) == 1
    base = os.path.commonpath([path.parent for path in tops]) if one_drive else ""
    found: list[Source] = []
    for path in tops:
        name = printable(path.relative_to(base).as_posix() if base else path.as_posix())
        prefix = name + "/"
        descends = path.is_dir() and not is_package(str(path))
        found += walk.folder(str(path), prefix) if descends else walk.file(str(path), name, prefix)
    return found


def _outermost(paths: Sequence[Path]) -> set[Path]:
    given = set(paths)
    return {path for path in given if given.isdisjoint(path.parents)}


def printable(name: str) -> str:
    """A name that can be printed and saved, even if the disk holds it in another encoding."""
    return name if name.isprintable() else decode(os.fsencode(name))[0]


class _Walk:
    def __init__(self, progress: Progress, excluded: set[str]) -> None:
        self.progress, self.excluded = progress, excluded
        self.visited: set[str] = set()
        self.journals: list[str] = []  # of sorts into the folders

    def folder(self, top: str, prefix: str) -> Iterator[Source]:
        """Links to folders are followed last, so that files keep their real places."""
        waiting = [(top, prefix)]
        links: list[tuple[str, str]] = []
        while waiting or links:
            path, prefix = (waiting or links).pop()
            real = _real(path)
            if real in self.visited or prefix[:-1] in self.excluded:
                continue
            self.visited.add(real)
            self.progress.check()
            try:
                entries = sorted(os.scandir(any_length(path)), key=lambda entry: entry.name)
            except OSError as error:
                yield Source(prefix or Path(path).name, path, refusal=refusals.unreadable(error))
                continue
            folders: list[tuple[str, str]] = []
            for entry in entries:
                name, place = prefix + printable(entry.name), os.path.join(path, entry.name)  # noqa: PTH118
                if not _is_wanted(entry):
                    yield from self._behind_litter(entry.name, place, prefix)
                elif _is_folder(entry):
                    (links if entry.is_symlink() else folders).append((place, name + "/"))
                else:
                    yield from self.file(place, name, name + "/", chosen=False)
            waiting += reversed(folders)

    def _behind_litter(self, name: str, path: str, prefix: str) -> Iterator[Source]:
        if JOURNAL_NAME.fullmatch(name):
            self.journals.append(path)
        elif stub := ICLOUD_STUB.fullmatch(name):
            yield Source(prefix + printable(stub[1]), path, refusal=refusals.in_cloud())

    def file(self, path: str, name: str, prefix: str, chosen: bool = True) -> list[Source]:
        """The file itself or, for an archive, its members, whose IDs start with `prefix`.

        A file in the cloud is downloaded only if the user has `chosen` that very file.
        """
        try:
            status = os.stat(on_disk(path))  # noqa: PTH116
        except OSError as error:
            return [Source(name, path, refusal=refusals.unreadable(error))]
        source = Source(name, path, size=status.st_size, modified=status.st_mtime_ns)
        if is_placeholder(status) and not chosen:
            return [source._replace(refusal=refusals.in_cloud())]
        if name[-4:].lower() != ".zip" or not stat.S_ISREG(status.st_mode):
            return [source]
        try:
            return ArchiveWalk(self.progress, self.excluded).members(source, on_disk(path), prefix)
        except Refused as refusal:
            return [source._replace(refusal=refusal)]


def _real(folder: str) -> str:
    try:
        return os.path.realpath(any_length(folder))
    except OSError:  # some drives cannot say
        return folder


def _is_folder(entry: os.DirEntry[str]) -> bool:
    is_folder = os.path.isdir(entry) if entry.is_symlink() else entry.is_dir()  # noqa: PTH112
    return is_folder and not is_package(entry.path)


def _is_wanted(entry: os.DirEntry[str]) -> bool:
    hidden = (
        os.name == "nt"
        and getattr(entry.stat(follow_symlinks=False), "st_file_attributes", 0) & stat.FILE_ATTRIBUTE_HIDDEN
    )
    return not (hidden or is_litter(entry.name)) or _is_mail_folder(entry.path)


def _is_mail_folder(path: str) -> bool:
    """The folders within a Maildir have names like ".Sent"."""
    return all(exists(folder / "cur") for folder in (Path(path), Path(path).parent))
