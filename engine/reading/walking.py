"""Finds the files in folders and archives."""

import io
import os
import stat
import zipfile
from collections.abc import Iterator, Sequence
from pathlib import Path

from engine.base.language import mark
from engine.base.progress import Progress
from engine.reading import refusals
from engine.reading.decoding import decode
from engine.reading.refusals import Refused, check_size
from engine.reading.sources import Source, unpacked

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
UTF8_NAME = 0x800  # a flag of a zip member
DOCUMENT_MEMBERS = {"[Content_Types].xml", "mimetype"}  # what tells an Office, OpenDocument or EPUB file


def find_sources(paths: Sequence[Path], progress: Progress, excluded: Sequence[str] = ()) -> list[Source]:
    """Every file under `paths` but not under an `excluded` folder, each once, in order of name."""
    walk = _Walk(progress, {folder.replace("\\", "/").strip("/") for folder in excluded})
    if len(paths) == 1:
        top = paths[0]
        return list(walk.folder(str(top), "")) if top.is_dir() else walk.file(str(top), top.name, "")
    tops = sorted(_outermost(paths))
    one_drive = len({path.anchor for path in tops}) == 1
    base = os.path.commonpath([path.parent for path in tops]) if one_drive else ""
    found: list[Source] = []
    for path in tops:
        name = printable(path.relative_to(base).as_posix() if base else path.as_posix())
        prefix = name + "/"
        found += walk.folder(str(path), prefix) if path.is_dir() else walk.file(str(path), name, prefix)
    return found


def _outermost(paths: Sequence[Path]) -> set[Path]:
    given = set(paths)
    return {path for path in given if given.isdisjoint(path.parents)}


def _is_litter(name: str) -> bool:
    return name.startswith((".", "~$")) or name.lower() in LITTER or name.lower().endswith(PROJECT_FILES)


def printable(name: str) -> str:
    """A name that can be printed and saved, even if the disk holds it in another encoding."""
    return name if name.isprintable() else decode(os.fsencode(name))[0]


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


class _Walk:
    def __init__(self, progress: Progress, excluded: set[str]) -> None:
        self.progress, self.excluded = progress, excluded
        self.visited: set[str] = set()
        self.unpacked_bytes = self.n_members = 0  # of the current outermost archive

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
        if name[-4:].lower() != ".zip" or not Path(path).is_file():
            return [Source(name, path)]
        self.unpacked_bytes = self.n_members = 0
        try:
            return self._members(Source(name, path), path, prefix)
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
                if not parts or name.endswith("/") or any(map(_is_litter, parts)) or folders & self.excluded:
                    continue
                member = Source(prefix + "/".join(parts), source.path, (*source.members, place))
                for each in self._inner(archive, member) if member.type == "zip" else [member]:
                    each = each._replace(id=f"{each.id} ({place + 1})") if each.id in found else each
                    found[each.id] = each
            return list(found.values())

    def _inner(self, archive: zipfile.ZipFile, member: Source) -> list[Source]:
        try:
            data = unpacked(archive, member.members[-1])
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
