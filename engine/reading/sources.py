"""Finds the files in folders and archives, and fetches their bytes. Nothing is ever unpacked to disk."""

import io
import os
import stat
import zipfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from engine.base.language import mark
from engine.base.progress import Progress
from engine.reading import refusals
from engine.reading.decoding import decode
from engine.reading.kinds import HEAD_BYTES, check_not_foreign
from engine.reading.refusals import Refused, check_size

LITTER = {
    "thumbs.db",
    "ehthumbs.db",
    "desktop.ini",
    "__macosx",
    "$recycle.bin",
    "system volume information",
    "icon\r",
}
PROJECT_FILES = (".leiju", ".leiju-journal")  # merely to open and close one would release its lock
LOCKED_MEMBER, UTF8_NAME = 0x1, 0x800  # flags of a zip member
DOCUMENT_MEMBERS = {"[Content_Types].xml", "mimetype"}  # what tells an Office, OpenDocument or EPUB file


class Source(NamedTuple):
    id: str
    path: str  # on disk
    members: tuple[int, ...] = ()  # the way in through archives, as places in their lists
    refusal: Refused | None = None  # where it is already known that it cannot be read

    @property
    def type(self) -> str:
        return type_of(self.id)


def type_of(name: str) -> str:
    """The suffix in lower case; "" where there is none, or it is only a number or part of a title."""
    suffix = name.rpartition(".")[2].lower() if "." in name else ""
    return (
        suffix if len(suffix) <= 8 and suffix.isascii() and suffix.isalnum() and not suffix.isdigit() else ""
    )


def find_sources(paths: Sequence[Path], progress: Progress, excluded: Sequence[str] = ()) -> list[Source]:
    """Every file under `paths` but not under an `excluded` folder, each once, in order of name."""
    walk = _Walk(progress, {folder.replace("\\", "/").strip("/") for folder in excluded})
    if len(paths) == 1:
        return list(
            walk.folder(str(paths[0]), "")
            if paths[0].is_dir()
            else walk.file(str(paths[0]), paths[0].name, "")
        )
    tops = sorted(_outermost(paths))
    base = (
        os.path.commonpath([path.parent for path in tops]) if len({path.anchor for path in tops}) == 1 else ""
    )
    found: list[Source] = []
    for path in tops:
        name = printable(path.relative_to(base).as_posix() if base else path.as_posix())
        found += (
            walk.folder(str(path), name + "/") if path.is_dir() else walk.file(str(path), name, name + "/")
        )
    return found


def fetch(source: Source, limit: int = refusals.MAX_FILE_BYTES) -> bytes:
    if source.refusal:
        raise source.refusal
    if source.members:
        return _unpacked(_open_archive(source.path, source.members[:-1]), source.members[-1])
    try:
        status = os.stat(source.path)  # noqa: PTH116 (a Path a file costs as much as reading it)
        if not stat.S_ISREG(status.st_mode):  # a pipe or a device would never end
            raise refusals.unsupported()
        with open(source.path, "rb", buffering=0) as file:  # noqa: PTH123
            if status.st_size > refusals.MEGABYTE:  # a photograph or a film is not worth fetching
                check_not_foreign(file.read(HEAD_BYTES))
                check_size(status.st_size, limit)
                file.seek(0)
            return file.readall()
    except OSError as error:
        raise refusals.unreadable(error) from error


def _outermost(paths: Sequence[Path]) -> set[Path]:
    given = set(paths)
    return {path for path in given if given.isdisjoint(path.parents)}


def _is_litter(name: str) -> bool:
    return name.startswith((".", "~$")) or name.lower() in LITTER or name.lower().endswith(PROJECT_FILES)


def printable(name: str) -> str:
    """A name that can be printed and saved, even if the disk holds it in another encoding."""
    return name if name.isprintable() else decode(os.fsencode(name))[0]


@lru_cache(maxsize=refusals.MAX_NESTING)
def _open_archive(path: str, members: tuple[int, ...]) -> zipfile.ZipFile:
    """Only workers fetch members, so no archive stays open after a reading."""
    if members:
        return zipfile.ZipFile(io.BytesIO(_unpacked(_open_archive(path, members[:-1]), members[-1])))
    return zipfile.ZipFile(path)


def _unpacked(archive: zipfile.ZipFile, place: int) -> bytes:
    member = archive.infolist()[place]
    if member.flag_bits & LOCKED_MEMBER:
        raise refusals.locked()
    check_size(member.file_size, refusals.MAX_FILE_BYTES)
    # Only Deflate can be stopped at the declared size; bzip2 and LZMA unpack whole blocks at once.
    if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
        raise Refused("unsupported", mark("It is packed by an unusual method. Unpack the archive first."))
    try:
        with archive.open(member) as file:
            return file.read(member.file_size + 1)
    except Exception as error:  # zipfile and zlib raise many kinds
        raise refusals.damaged() from error


def _member_names(archive: zipfile.ZipFile) -> list[str]:
    """Older archives do not say how their names are encoded; together, the names are enough to tell."""
    members = archive.infolist()
    unmarked = [member.orig_filename for member in members if not member.flag_bits & UTF8_NAME]
    encoding = decode("\n".join(unmarked).encode("cp437"))[1]
    return [
        member.filename
        if member.flag_bits & UTF8_NAME
        else decode(member.orig_filename.encode("cp437"), encoding)[0]
        for member in members
    ]


@dataclass
class _Walk:
    progress: Progress
    excluded: set[str]
    unpacked_bytes = n_members = 0  # of the current outermost archive

    def __post_init__(self) -> None:
        self.visited: set[str] = set()

    def folder(self, top: str, prefix: str) -> Iterator[Source]:
        """Links to folders are followed last, so that files keep their real places."""
        waiting = [(top, prefix)]
        links: list[tuple[str, str]] = []
        while waiting or links:
            path, prefix = (waiting or links).pop()
            real = os.path.realpath(path)
            if real in self.visited or prefix[:-1] in self.excluded:
                continue
            self.visited.add(real)
            self.progress.check()
            try:
                entries = sorted(filter(_is_wanted, os.scandir(path)), key=lambda entry: entry.name)
            except OSError as error:
                yield Source(prefix or Path(path).name, path, refusal=refusals.unreadable(error))
                continue
            folders = []
            for entry in entries:
                name = prefix + printable(entry.name)
                if entry.is_symlink() and os.path.isdir(entry):  # noqa: PTH112
                    links.append((entry.path, name + "/"))
                elif entry.is_dir(follow_symlinks=False):
                    folders.append((entry.path, name + "/"))
                else:
                    yield from self.file(entry.path, name, name + "/")
            waiting += reversed(folders)

    def file(self, path: str, name: str, prefix: str) -> list[Source]:
        """The file itself or, for an archive, its members, whose IDs start with `prefix`."""
        if name[-4:].lower() != ".zip":
            return [Source(name, path)]
        self.unpacked_bytes = self.n_members = 0
        try:
            return (
                self._members(Source(name, path), path, prefix)
                if Path(path).is_file()
                else [Source(name, path)]
            )
        except Refused as refusal:
            return [Source(name, path, refusal=refusal)]

    def _members(self, source: Source, file: str | io.BytesIO, prefix: str) -> list[Source]:
        try:
            archive = zipfile.ZipFile(file)
        except (zipfile.BadZipFile, OSError, ValueError, NotImplementedError):
            return [source]  # its content will tell what it is
        with archive:
            names = _member_names(archive)
            if DOCUMENT_MEMBERS.intersection(names):
                return [source]
            self._count(archive, len(source.members))
            found: dict[str, Source] = {}
            for name, place in sorted((name.replace("\\", "/"), place) for place, name in enumerate(names)):
                parts = [part for part in name.split("/") if part not in ("", ".", "..")]
                folders = {prefix + "/".join(parts[:depth]) for depth in range(1, len(parts))} | {prefix[:-1]}
                if parts and not (
                    name.endswith("/") or any(map(_is_litter, parts)) or folders & self.excluded
                ):
                    member = Source(prefix + "/".join(parts), source.path, (*source.members, place))
                    for each in self._inner(archive, member) if member.type == "zip" else [member]:
                        each = each._replace(id=f"{each.id} ({place + 1})") if each.id in found else each
                        found[each.id] = each
            return list(found.values())

    def _inner(self, archive: zipfile.ZipFile, member: Source) -> list[Source]:
        try:
            data = _unpacked(archive, member.members[-1])
        except Refused as refusal:
            return [member._replace(refusal=refusal)]
        return self._members(member, io.BytesIO(data), member.id + "/")

    def _count(self, archive: zipfile.ZipFile, depth: int) -> None:
        """Past a limit the whole outermost archive is refused, before anything more is unpacked."""
        self.progress.check()
        self.n_members += len(archive.infolist())
        self.unpacked_bytes += sum(member.file_size for member in archive.infolist())
        check_size(self.unpacked_bytes, refusals.MAX_UNPACKED_BYTES)
        if depth >= refusals.MAX_NESTING or self.n_members > refusals.MAX_MEMBERS:
            template = mark(
                "It is too large: over {files:,} files, or archives over {depth} deep. Unpack it first."
            )
            raise Refused("too large", template, files=refusals.MAX_MEMBERS, depth=refusals.MAX_NESTING)


def _is_wanted(entry: os.DirEntry[str]) -> bool:
    hidden = (
        os.name == "nt"
        and getattr(entry.stat(follow_symlinks=False), "st_file_attributes", 0) & stat.FILE_ATTRIBUTE_HIDDEN
    )
    return not (hidden or _is_litter(entry.name))
