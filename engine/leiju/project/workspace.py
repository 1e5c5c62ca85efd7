"""The current state with the way back to earlier ones, kept in a file as it changes."""

import json
import os
import threading
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple, Self

from leiju.base.language import mark
from leiju.base.messages import LeijuError
from leiju.base.paths import PathName
from leiju.base.progress import Progress
from leiju.coding.result import Result
from leiju.project import drafts, storage
from leiju.project.metadata import ProjectMetadata
from leiju.project.relocation import Moves, Roots, relocated_collection, relocated_metadata
from leiju.project.schema import ProjectContent
from leiju.project.state import State
from leiju.reading.collection import Collection

RUN = mark("Run")  # the one edit that can be had again, so it alone is not worth saving
MOST_UNDO_STEPS = 200
UNDO_BYTES, BYTES_A_PASSAGE = 400_000_000, 45


class Undoable(NamedTuple):
    title: str  # goes through `tr`
    state: State  # to go back, or forward, to


class Workspace:
    """Any thread may read at any time; take `state` once to see several things as of one moment.

    A change may be slow, and waits for the one before it. It raises `LeijuError` where it cannot be made,
    and also where it was made but could not be saved.
    """

    def __init__(self, result: Result) -> None:
        self.state = State(result)
        self._next_id = result.codebook.next_id  # undo does not take it back
        self.metadata = ProjectMetadata()
        self.saved = False  # whether a file, if only a draft, holds all that there is
        self._changed = False  # since it was opened
        self._undo: list[Undoable] = []
        self._redo: list[Undoable] = []
        self._file: storage.ProjectFile | None = None
        self._editing = threading.RLock()
        self._saving = threading.RLock()

    @classmethod
    def open(cls, path: PathName, progress: Progress | None = None) -> Self:
        """Nobody else can open the file until `close`."""
        file = storage.ProjectFile(Path(path))
        try:
            content = file.read(progress or Progress())
            if not isinstance(content, ProjectContent):
                template = mark(
                    "“{path}” holds a codebook and no documents. Import it as a codebook (--codebook)."
                )
                raise LeijuError("only-codebook", template, path=str(path))
        except BaseException:
            file.close()
            raise
        opened = cls(content.state.result)
        opened.state, opened.metadata = content.state, content.metadata
        if content.metadata.home != str(file.path.parent):
            opened._relocate(opened._roots().following(content.metadata.home, file.path.parent))
        opened.find_files()
        opened._file, opened.saved, opened._changed = file, True, False
        return opened

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close(keep_draft=True)

    @property
    def path(self) -> Path | None:
        """The file that the user named."""
        file = self._file
        return file.path if file and not drafts.is_draft(file.path) else None

    @property
    def displaced(self) -> bool:
        """Whether another program has deleted, replaced or touched the file since the last save."""
        file = self._file
        return file is not None and file.displaced

    @property
    def holds_work(self) -> bool:
        """Whether there is more to lose than what the same run would give again."""
        state, metadata = self.state, self.metadata
        # Format version 1 has no `edited`, so the state itself is asked too.
        unrecorded = state.edited_topics or state.excluded or state.misfit.any()
        return bool(metadata.edited or metadata.sorts or metadata.experiments or unrecorded)

    def save_as(self, path: PathName, progress: Progress | None = None) -> Path | None:
        """From now on, each change is saved there as it is made.

        If another program has changed the open file, that version gets another name, which is returned.
        """
        with self._saving:
            if not (self._file and self._file.is_at(Path(path))):
                file = storage.ProjectFile(Path(path), self._content(Path(path)), progress)
                self._release()
                self._file, self.saved, self._changed = file, True, True
                return None
            try:
                self._save()
            except LeijuError as error:
                if error.code != "changed":
                    raise
                other_version = self._file.set_aside()
                self._save()
                return other_version
            return None

    def save_draft(self, progress: Progress | None = None) -> None:
        """Keeps work that has no file yet where `drafts.abandoned` finds it after a crash."""
        with self._saving:
            if self._file is None:
                self.save_as(drafts.new_path(), progress)

    def save_copy(self, path: PathName, progress: Progress | None = None) -> None:
        with self._saving:
            if self._file and self._file.is_at(Path(path)):
                self._save()
            else:
                storage.write_copy(Path(path), self._content(Path(path)), progress or Progress())

    def close(self, keep_draft: bool = False) -> None:
        with self._saving:
            if self.path and self._changed and self.displaced:
                self._try_to_save()  # a sync client may have put an older version back
            self._release(keep_draft)

    def _release(self, keep_draft: bool = False) -> None:
        file, self._file, self.saved = self._file, None, False
        if file:
            file.close()
            if drafts.is_draft(file.path) and not keep_draft:
                storage.delete(file.path)

    def find_files(self, places: Sequence[PathName] = ()) -> bool:
        """Follows folders that were renamed or moved to one of `places`. Returns whether there were any."""
        with self._editing:
            renamed = self._relocate(self._roots().renamed_destinations()) if self.metadata.sorts else False
            folders = [Path(os.path.abspath(place)) for place in places]  # noqa: PTH100
            return (bool(folders) and self._relocate(self._roots().found_at(folders))) or renamed

    def relink(self, place: PathName, progress: Progress | None = None) -> None:
        """Tells the project where files that it is missing have gone."""
        folder = Path(os.path.abspath(place))  # noqa: PTH100 (links keep their names)
        with self._editing:
            if self.find_files([folder]) or self._find_by_content(folder, progress or Progress()):
                return
            emptied = self._roots().emptied(self.metadata.files(self.state.collection))  # by a move
            if len(emptied) != 1 or not folder.is_dir():
                template = mark("“{path}” holds none of the files that this project is missing.")
                raise LeijuError("not-relinked", template, path=str(place))
            self._relocate({emptied[0]: str(folder)})

    def _find_by_content(self, folder: Path, progress: Progress) -> bool:
        """For files that were moved or renamed singly, or with a subfolder."""
        from leiju.project.joining import moved_files

        if moved := moved_files(self.state.collection, folder, self.metadata, progress):
            self.note(sorted_files=self.metadata.sorted_files + moved)
        return bool(moved)

    def _roots(self) -> Roots:
        return Roots(self.state.collection, self.metadata)

    def _relocate(self, moves: Moves) -> bool:
        """It is no edit: the states that undo goes back to have their files in the new place too."""
        if not moves:
            return False
        collections: dict[int, Collection] = {}

        def moved(state: State) -> State:
            if (key := id(state.collection)) not in collections:
                collections[key] = relocated_collection(state.collection, moves)
            return replace(state, result=replace(state.result, collection=collections[key]))

        with self._saving:
            self.state, self._undo, self._redo = (
                moved(self.state),
                [Undoable(title, moved(state)) for title, state in self._undo],
                [Undoable(title, moved(state)) for title, state in self._redo],
            )
            self.metadata = relocated_metadata(self.metadata, moves)
            self._try_to_save()
        return True

    @property
    def experiments(self) -> dict[str, Any]:
        return {name: json.loads(text) for name, text in self.metadata.experiments}

    def keep_experiment(self, name: str, experiment: Any) -> None:
        """`experiment` is JSON data; None removes the one of that name."""
        with self._saving:
            kept = dict(self.metadata.experiments) | {name: json.dumps(experiment)}  # in its old place
            if experiment is None:
                del kept[name]
            self.note(experiments=list(kept.items()))

    def note(self, **changes: Any) -> None:
        with self._saving:
            self.metadata = replace(self.metadata, **changes)
            self._save()

    @property
    def undo_title(self) -> str | None:
        """What `undo` would take back, to go through `tr`."""
        return _last_title(self._undo)

    @property
    def redo_title(self) -> str | None:
        return _last_title(self._redo)

    def undo(self) -> None:
        with self._editing:
            self._travel(self._undo, self._redo)

    def redo(self) -> None:
        with self._editing:
            self._travel(self._redo, self._undo)

    def _travel(self, source: list[Undoable], target: list[Undoable]) -> None:
        if source:
            title, state = source.pop()
            target.append(Undoable(title, self.state))
            self._adopt(state)

    def _edit(
        self,
        title: str | None,
        edit: Callable[[State], State],
        progress: Progress | None = None,
        *,
        amend: bool = False,
    ) -> State:
        """With `amend`, it replaces a last edit of the same title. Without a title it joins the last."""
        with self._editing:
            amend = amend and self.undo_title == title
            earlier, before = (self._undo[:-1], self._undo[-1].state) if amend else (self._undo, self.state)
            after = edit(before.reserving(self._next_id))
            after.grouping  # noqa: B018 (worked out here, and not on the thread that draws)
            if progress:
                progress.check()  # a result that comes after Stop is dropped
            if after is not self.state:
                depth = min(MOST_UNDO_STEPS, UNDO_BYTES // (BYTES_A_PASSAGE * len(after.passages)) + 1)
                if after.layout is not before.layout:  # so that the features of old runs do not pile up
                    depth = 1
                self._undo = [*earlier, Undoable(title, before)][-depth:] if title else earlier
                self._redo, self._next_id = [], after.codebook.next_id
                if title != RUN and not self.metadata.edited:
                    with self._saving:
                        self.metadata = replace(self.metadata, edited=True)
                self._adopt(after)
            return after

    def _adopt(self, state: State) -> None:
        self.state = state
        self._save()

    def _save_computed(self) -> None:
        """What can be computed again is no reason to complain of a read-only file or change its format."""
        file = self._file
        if not (file and file.outdated):
            self._try_to_save()

    def _try_to_save(self) -> None:
        with suppress(LeijuError):
            self._save()

    def _save(self) -> None:
        with self._saving:
            self._changed = True
            if self._file:
                self.saved = False
                self._file.write(self._content(self._file.path))
                self.saved = True

    def _content(self, path: Path) -> ProjectContent:
        home = os.path.dirname(os.path.abspath(path))  # noqa: PTH100, PTH120 (links keep their names)
        return ProjectContent(self.state.reserving(self._next_id), replace(self.metadata, home=home))


def _last_title(steps: list[Undoable]) -> str | None:
    last = steps[-1:]  # taken at once, as another thread may pop it
    return last[0].title if last else None
