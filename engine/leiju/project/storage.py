"""The `.leiju` file: a SQLite database, locked while it is open. docs/project-format.md describes it."""

import json
import os
import sqlite3
import zlib
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any

from leiju.base.files import disk_full, replacing, unused_beside, writing
from leiju.base.language import mark, tr
from leiju.base.messages import LeijuError
from leiju.base.progress import Progress
from leiju.coding.result import Scheme
from leiju.project.encoding import LargeValue, outline, pieces, restore, to_json
from leiju.project.locking import ProjectLock
from leiju.project.migrations import migrated
from leiju.project.schema import PROJECT, SCHEME, VERSION, ProjectContent

APPLICATION_ID = int.from_bytes(b"LEIJ", "big")
OUTLINE = "outline"
TABLES = f"""
    PRAGMA page_size = 16384;
    PRAGMA application_id = {APPLICATION_ID};
    CREATE TABLE pieces (
        part TEXT, number INTEGER, checksum INTEGER, content BLOB, PRIMARY KEY (part, number)
    );
"""
PROBLEMS = {
    "missing": mark("There is no project “{path}”."),
    "in-use": mark("“{path}” is already open in Leiju. Close it there first."),
    "newer": mark("“{path}” was saved by a newer version of Leiju. Update Leiju to open it."),
    "damaged": mark("“{path}” is damaged, or is not a Leiju project."),
    "read-only": mark("“{path}” is read-only, so the change is not saved. Save it under another name."),
    "changed": mark(
        "“{path}” was changed by another program, so your change is not saved. Save to keep both versions."
    ),
    "cannot-access": mark(
        "“{path}” could not be read or written. Check that its drive is there and not full."
    ),
}
SQLITE_PROBLEMS = {
    sqlite3.SQLITE_BUSY: "in-use",
    sqlite3.SQLITE_READONLY: "read-only",
    sqlite3.SQLITE_CANTOPEN: "cannot-access",
    sqlite3.SQLITE_IOERR: "cannot-access",
}


class ProjectFile:
    """An open file. It remembers which arrays and lists it holds, and writes only those that are new."""

    def __init__(
        self, path: Path, content: ProjectContent | Scheme | None = None, progress: Progress | None = None
    ) -> None:
        """Opens the file or, given `content`, creates it."""
        if content is None and not path.is_file():
            raise _problem("missing", path)
        self.path = Path(os.path.abspath(path))  # noqa: PTH100 (links keep their names)
        self._saved: dict[str, LargeValue] = {}
        self._versions: list[int] = []  # a digest of what the file held after each of our saves
        self._signature: tuple[int, int, int] | None = None  # of the file as we left it
        self._format = VERSION
        self._lock = _lock(path)
        try:
            if content is not None:
                self._saved = _write_whole(path, content, progress or Progress())
            self._connect()
            if content is not None:
                self._versions.append(self._digest())
        except BaseException:
            self._lock.close()
            raise

    def read(self, progress: Progress) -> ProjectContent | Scheme:
        found = set()

        def stored(part: str) -> Iterator[bytes]:
            found.add(part)
            query = "SELECT number, checksum, content FROM pieces WHERE part = ? ORDER BY number"
            with closing(self._database.execute(query, [part])) as rows:
                for expected, (number, checksum, content) in enumerate(rows):
                    if (number, checksum) != (expected, zlib.crc32(content)):
                        raise _problem("damaged", self.path)
                    progress.advance()
                    yield content

        with _explained(self.path):
            if self._number("PRAGMA application_id") != APPLICATION_ID:
                raise _problem("damaged", self.path)
            if (version := self._number("PRAGMA user_version")) > VERSION:
                raise _problem("newer", self.path)
            n_pieces = self._number("SELECT count(*) FROM pieces")
            progress.begin(mark("Opening the project"), n_pieces, counted=False)
            try:
                saved = migrated(restore(json.loads(b"".join(stored(OUTLINE))), stored), version)
                content = (PROJECT if "state" in saved else SCHEME).build(saved)
            except (ValueError, TypeError, LookupError, StopIteration) as error:
                raise _problem("damaged", self.path) from error
            self._versions.append(self._digest())
            self._format = version
        parts: dict[str, LargeValue] = {}
        _outline(content, parts)
        self._saved = {name: part for name, part in parts.items() if name in found and version == VERSION}
        return content

    def write(self, content: ProjectContent | Scheme) -> None:
        """All or nothing. What a failure leaves unsaved goes in with the next call."""
        if self.displaced:
            self._reclaim(content)
        with _explained(self.path):
            try:
                self._saved = _update(self._database, content, self._saved, Progress())
                self._versions.append(self._digest())
                self._format = VERSION
            finally:
                found = _signature(self.path)
                same_file = found and self._signature and found[0] == self._signature[0]
                self._signature = found if same_file else None
        if not same_file:  # it was replaced during this very save
            self.write(content)

    @property
    def outdated(self) -> bool:
        """Whether it is in an older format, which the next save replaces."""
        return self._format < VERSION

    @property
    def displaced(self) -> bool:
        """Whether another program, such as a sync client, has deleted, replaced or touched the file."""
        return self._signature is None or self._signature != _signature(self.path)

    def _reclaim(self, content: ProjectContent | Scheme) -> None:
        """Connects to whatever is at the path now, if that is nothing or one of our own versions."""
        self._database.close()
        if not self.path.exists():
            self._saved = _write_whole(self.path, content, Progress())
            self._connect()
            return
        try:
            self._connect()
            with _explained(self.path):
                version = self._digest()
        except LeijuError as error:
            self._signature = None
            raise _problem("changed", self.path) if error.code == "damaged" else error from None
        if version not in self._versions:
            self._signature = None
            raise _problem("changed", self.path)
        if version != self._versions[-1]:
            self._saved = {}

    def set_aside(self) -> Path:
        """Gives the file that is at the path now another name, so that `write` makes a new one."""
        self._database.close()
        self._signature = None
        with writing(self.path):
            return self.path.resolve().rename(unused_beside(self.path.resolve(), tr("other version")))

    def is_at(self, path: Path) -> bool:
        with suppress(OSError):
            return self.path.samefile(path)
        return self.path.resolve() == path.resolve()

    def close(self) -> None:
        self._database.close()
        self._lock.close()

    def _connect(self) -> None:
        with _explained(self.path):
            self._database = _connected(self.path)
        self._signature = _signature(self.path)

    def _digest(self) -> int:
        return hash(frozenset(self._database.execute("SELECT part, number, checksum FROM pieces")))

    def _number(self, query: str) -> int:
        return self._database.execute(query).fetchone()[0]


def write_copy(path: Path, content: ProjectContent | Scheme, progress: Progress) -> None:
    with closing(_lock(path)):
        _write_whole(path, content, progress)


def _write_whole(path: Path, content: ProjectContent | Scheme, progress: Progress) -> dict[str, LargeValue]:
    """Returns the parts in the new file. An earlier file stays until that is complete."""
    _check_free(path)
    with replacing(path) as temporary, _explained(path), closing(sqlite3.connect(temporary)) as database:
        database.executescript("PRAGMA journal_mode = MEMORY; PRAGMA synchronous = OFF;" + TABLES)
        parts = _update(database, content, {}, progress)
        _journal(path).unlink(missing_ok=True)  # that of a deleted file would be played back into this one
    return parts


def check_not_in_use(path: Path) -> None:
    with closing(_lock(path)):
        _check_free(path)


def in_use(path: Path) -> bool:
    try:
        check_not_in_use(path)
    except LeijuError:
        return True
    return False


def _check_free(path: Path) -> None:
    """Tries SQLite's lock, the only one that Leiju 0.1.0 takes. That also undoes an unfinished save."""
    try:
        if path.is_file():
            _connected(path).close()
    except sqlite3.Error as error:
        if error.sqlite_errorcode & 0xFF == sqlite3.SQLITE_BUSY:
            raise _problem("in-use", path) from error


def _lock(path: Path) -> ProjectLock:
    try:
        return ProjectLock(path)
    except TimeoutError as error:
        raise _problem("in-use", path) from error


def _signature(path: Path) -> tuple[int, int, int] | None:
    with suppress(OSError):
        status = path.stat()
        return status.st_ino, status.st_size, status.st_mtime_ns
    return None


def delete(path: Path) -> None:
    for each in (path, _journal(path)):
        each.unlink(missing_ok=True)


def _update(
    database: sqlite3.Connection,
    content: ProjectContent | Scheme,
    saved: dict[str, LargeValue],
    progress: Progress,
) -> dict[str, LargeValue]:
    def put(part: str, contents: Iterable[bytes]) -> None:
        for number, piece in enumerate(contents):
            database.execute(
                "INSERT INTO pieces VALUES (?, ?, ?, ?)", (part, number, zlib.crc32(piece), piece)
            )
            progress.check()

    parts: dict[str, LargeValue] = {}
    text = to_json(_outline(content, parts))
    new = [name for name in parts if name not in saved or parts[name].content is not saved[name].content]
    progress.begin(mark("Saving the project"), len(new), counted=False)
    with database:
        unchanged = json.dumps(list(parts.keys() - new))
        database.execute("DELETE FROM pieces WHERE part NOT IN (SELECT value FROM json_each(?))", [unchanged])
        database.execute(f"PRAGMA user_version = {VERSION}")
        put(OUTLINE, [text])
        for name in new:
            put(name, pieces(parts[name]))
            progress.advance()
    return parts


def _outline(content: ProjectContent | Scheme, parts: dict[str, LargeValue]) -> Any:
    return outline(content, PROJECT if isinstance(content, ProjectContent) else SCHEME, parts)


def _connected(path: Path) -> sqlite3.Connection:
    database = sqlite3.connect(path, timeout=0, check_same_thread=False)
    try:
        database.execute("PRAGMA journal_size_limit = 0")  # or old text would stay in it after a save
        database.execute("PRAGMA secure_delete = ON")  # likewise in the file's free pages
        database.executescript("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE; ROLLBACK;")
    except sqlite3.Error as error:
        if error.sqlite_errorcode & 0xFF != sqlite3.SQLITE_READONLY:
            database.close()
            raise
    return database


def _journal(path: Path) -> Path:
    return Path(f"{path.resolve()}-journal")


def _problem(code: str, path: Path) -> LeijuError:
    return LeijuError(code, PROBLEMS[code], path=str(path))


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    try:
        yield
    except sqlite3.DatabaseError as error:
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        if code == sqlite3.SQLITE_FULL:
            raise disk_full(path) from error
        raise _problem(SQLITE_PROBLEMS.get(code, "damaged"), path) from error
