"""The model that the window, the command line and the exports all read."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from leiju import pipeline
from leiju.base.arrays import Floats, Indices, distinct
from leiju.base.language import mark
from leiju.base.paths import PathName
from leiju.base.progress import Progress
from leiju.coding.assign import learn
from leiju.coding.assignments import Assignments
from leiju.coding.codebook import Codebook
from leiju.coding.discover import Watch
from leiju.coding.naming import described
from leiju.coding.result import Result
from leiju.features.model import Features
from leiju.project import passage_edits, regrouping, topic_edits
from leiju.project.passage_edits import Positions
from leiju.project.state import State, TopicTree
from leiju.project.workspace import RUN, Workspace
from leiju.reading.collection import Collection
from leiju.reading.options import ReadOptions
from leiju.settings import Settings
from leiju.topics.model import Grouping, Hierarchy

if TYPE_CHECKING:
    from leiju.project.adding import Added


class Project(Workspace):
    """A result, and all that the user can do to it."""

    @property
    def result(self) -> Result:
        return self.state.result

    @property
    def collection(self) -> Collection:
        return self.state.collection

    @property
    def features(self) -> Features:
        return self.result.features

    @property
    def codebook(self) -> Codebook:
        return self.state.codebook

    @property
    def assignments(self) -> Assignments:
        return self.state.assignments

    @property
    def grouping(self) -> Grouping:
        return self.state.grouping

    @property
    def points(self) -> Floats | None:
        """Each row's place on the map, once `lay_out` has run."""
        return self.state.layout.points

    @property
    def hierarchy(self) -> Hierarchy | None:
        """Set by `build_hierarchy`, and dropped when a passage changes topic other than by `cut`."""
        return self.state.tree.hierarchy

    def with_copies(self, documents: Positions) -> Indices:
        """`documents`, with their copies and near copies."""
        return _with_copies(documents, self.state.copy_sets)

    def with_passage_copies(self, passages: Positions) -> Indices:
        return _with_copies(passages, self.features.row_of)

    def file_of(self, document: int) -> Path | None:
        """The document's file, wherever sorting has moved it."""
        ids, paths = self.collection.ids, self.collection.paths
        return (
            Path(self.metadata.whereabouts(ids[document], paths[document]))
            if paths and paths[document]
            else None
        )

    def lay_out(
        self, progress: Progress | None = None, state: State | None = None, *, anew: bool = False
    ) -> Floats:
        """The map of the current state or an earlier one. No dot moves until it is drawn `anew`."""
        from leiju.topics.layout import lay_out

        state = state or self.state
        features = state.result.features
        if anew or state.layout.points is None:
            state.layout.points = lay_out(features, progress or Progress())
            self._save_computed()
        return state.layout.points

    def build_hierarchy(self, progress: Progress | None = None) -> Hierarchy:
        state = self.state
        if state.tree.hierarchy is None:
            state.tree.hierarchy = pipeline.hierarchy_of(state.result, progress or Progress())
            self._save_computed()
        return state.tree.hierarchy

    # The codebook

    def rename(self, topic: int, name: str) -> None:
        self._edit(mark("Rename topic"), lambda state: topic_edits.rename(state, topic, name))

    def describe(self, topic: int, description: str) -> None:
        text = description.strip()
        self._edit(mark("Describe topic"), lambda state: topic_edits.change(state, [topic], description=text))

    def set_theme(self, topics: Sequence[int], theme: str) -> None:
        """A theme is its name; "" is none. To rename one, give all its topics."""
        name = " ".join(theme.split())
        self._edit(mark("Change theme"), lambda state: topic_edits.change(state, topics, parent=name))

    def set_rule(self, topic: int, rule: str, progress: Progress | None = None) -> None:
        """Every document that the search `rule` finds gets the topic too, now and when it is added."""
        work = progress or Progress()
        self._edit(mark("Change rule"), lambda state: topic_edits.set_rule(state, topic, rule, work), work)

    def create(self, documents: Positions = (), name: str = "") -> int:
        """Makes a topic of `documents`, or an empty one, and returns its id."""
        return self._create(
            lambda state: topic_edits.create(state, passage_edits.on_main_topic(state, documents), name)
        )

    def create_from_passages(self, passages: Positions, name: str = "") -> int:
        return self._create(lambda state: topic_edits.create(state, distinct(passages), name))

    def create_rule(self, rule: str, name: str = "", progress: Progress | None = None) -> int:
        """Makes a topic of a search, which takes nothing from other topics, and returns its id."""
        work = progress or Progress()
        return self._create(lambda state: topic_edits.create_rule(state, rule, name, work), work)

    def _create(self, edit: Callable[[State], State], progress: Progress | None = None) -> int:
        return self._edit(mark("New topic"), edit, progress).codebook.next_id - 1

    def import_codebook(self, path: PathName, progress: Progress | None = None) -> None:
        """Adds the topics of a table or of another project, and runs again with them."""
        from leiju.project.codebook_files import read_scheme

        work = progress or Progress()
        scheme = read_scheme(Path(path), work)

        def edit(state: State) -> State:
            return regrouping.rerun(topic_edits.adopt(state, scheme), state.settings, work, None)

        self._edit(mark("Import codebook"), edit, work)

    def save_without_texts(self, path: PathName, progress: Progress | None = None) -> None:
        """The codebook and what codes other documents with it, for `import_codebook` or `--codebook`."""
        from leiju.project.codebook_files import write_scheme

        write_scheme(self.result, Path(path), progress or Progress())

    def merge(self, topics: Sequence[int]) -> int:
        """Returns the id of the merged topic."""
        state = self._edit(mark("Merge topics"), lambda state: topic_edits.merge(state, topics))
        return next(topic for topic in topics if topic in state.names)

    def split(self, topic: int, parts: int | None = 2, progress: Progress | None = None) -> None:
        """None finds the number of parts."""
        work = progress or Progress()
        self._edit(mark("Split topic"), lambda state: topic_edits.split(state, topic, parts, work), work)

    def delete(
        self, topics: Sequence[int], set_aside: bool = False, progress: Progress | None = None
    ) -> None:
        """Their passages go to the nearest remaining topics, unless they are to be set aside."""
        work = progress or Progress()
        self._edit(
            mark("Delete topics"), lambda state: topic_edits.delete(state, topics, set_aside, work), work
        )

    def exclude_keywords(self, words: Iterable[str]) -> None:
        self._edit(
            mark("Exclude keyword"), lambda state: topic_edits.exclude(state, state.excluded.union(words))
        )

    def restore_keywords(self, words: Iterable[str]) -> None:
        self._edit(
            mark("Restore keyword"),
            lambda state: topic_edits.exclude(state, state.excluded.difference(words)),
        )

    def group_misfits(self, k: int | None = None, progress: Progress | None = None) -> None:
        """Makes new topics of the added passages that fit none."""
        work = progress or Progress()
        self._edit(
            mark("New topics from misfits"), lambda state: topic_edits.group_misfits(state, k, work), work
        )

    def release_edits(self) -> None:
        """Lets the next run start afresh."""
        self._edit(mark("Forget hand edits"), topic_edits.release)

    def cut(self, k: int, progress: Progress | None = None) -> None:
        """Adopts a level of the hierarchy. Cuts in a row are one edit, so sliding back loses nothing."""

        def adopt(state: State) -> State:
            return regrouping.cut(state, self.build_hierarchy(progress), k)

        self._edit(mark("Change the number of topics"), adopt, progress, amend=True)

    # The assignments

    def move(self, documents: Positions, topic: int) -> None:
        """Replaces the documents' main topic. NO_TOPIC sets them aside; their own topic confirms them."""
        self._edit(
            mark("Move documents"), lambda state: passage_edits.move_documents(state, documents, topic)
        )

    def move_passages(self, passages: Positions, topic: int, source: int | None = None) -> None:
        """`topic`, or NO_TOPIC, replaces `source` in these passages, or else their first topic."""
        self._edit(mark("Move passages"), lambda state: passage_edits.move(state, passages, topic, source))

    def add_topic(self, documents: Positions, topic: int) -> None:
        """Beside the topics that they have."""

        def edit(state: State) -> State:
            return passage_edits.add_topic(
                state, passage_edits.likeliest_passages(state, documents, topic), topic
            )

        self._edit(mark("Add topic"), edit)

    def add_topic_to_passages(self, passages: Positions, topic: int) -> None:
        self._edit(mark("Add topic"), lambda state: passage_edits.add_topic(state, passages, topic))

    def remove_topic(self, documents: Positions, topic: int) -> None:
        self._edit(mark("Remove topic"), lambda state: passage_edits.remove_topic(state, documents, topic))

    def set_tone(self, passages: Positions, tone: int, topic: int | None = None) -> None:
        """-1, 0 or 1, for the passages' mentions of `topic`, or for all of them."""
        self._edit(mark("Change tone"), lambda state: passage_edits.set_tone(state, passages, tone, topic))

    def learn(self, progress: Progress | None = None, *, as_own_step: bool = True) -> None:
        """Codes again, in the light of the corrections, what the user has not decided on.

        Without `as_own_step`, it is undone together with the last edit. It holds no edit up: where another
        thread makes one meanwhile, what was learnt is dropped.
        """
        work, before = progress or Progress(), self.state
        learnt = described(learn(before.result, work))

        def edit(state: State) -> State:
            if self.state is not before:
                return self.state
            return replace(state, result=learnt, tree=TopicTree()).reserving(state.codebook.next_id)

        self._edit(mark("Learn from corrections") if as_own_step else None, edit, work)

    def record_blind_codes(self, document: int, topics: Iterable[int]) -> None:
        """The user's own topics for a document of `blind_check.sample`."""

        def edit(state: State) -> State:
            checked = tuple(state.codebook[topic].id for topic in topics)
            return replace(state, blind_codes=state.blind_codes | {int(document): checked})

        self._edit(mark("Blind check"), edit)

    # The report

    def set_report(self, **choices: Any) -> None:
        """Changes fields of `ReportChoices`, such as `title`, `columns` and `show_sources`."""
        self._edit(
            mark("Report options"), lambda state: replace(state, report=state.report.changed(**choices))
        )

    def pin_quote(self, document: int, passage: int | None = None) -> None:
        """The passage, or else the whole document, is quoted under each of its topics."""

        def edit(state: State) -> State:
            passages = state.passages
            own = passages.of([document]) if passage is None else [passage]
            place = int(document), int(passages.start[own[0]]), int(passages.end[own[-1]])
            return replace(state, report=state.report.with_pin(place))

        self._edit(mark("Pin quote"), edit)

    def veto_quote(self, document: int) -> None:
        """Neither the document nor a copy of it is quoted."""
        self._edit(
            mark("Veto quote"), lambda state: replace(state, report=state.report.with_veto(int(document)))
        )

    def release_quote(self, document: int) -> None:
        """Takes back the document's pins or veto."""
        self._edit(mark("Release quote"), lambda state: replace(state, report=state.report.without(document)))

    # Runs and new documents

    def rerun(self, settings: Settings, progress: Progress | None = None, watch: Watch = None) -> None:
        work = progress or Progress()
        self._edit(RUN, lambda state: regrouping.rerun(state, settings, work, watch), work)

    def add(
        self,
        paths: PathName | Sequence[PathName],
        options: ReadOptions | None = None,
        progress: Progress | None = None,
    ) -> "Added":
        """Takes in what is new or changed under `paths`. What `options` leave open is read as at first."""
        from leiju.project import adding, joining

        work = progress or Progress()
        given = [Path(paths)] if isinstance(paths, str | PathLike) else list(map(Path, paths))
        with self._editing:
            self.find_files(given if self.collection.paths else ())
            old = self.collection
            changes = joining.read_changes(old, given, options or ReadOptions(), self.metadata, work)
            state = self._edit(mark("Add documents"), lambda state: adding.update(state, changes, work), work)
            if changes.moved:
                self.note(sorted_files=self.metadata.sorted_files + changes.moved)
        return adding.Added(changes.new, int(state.misfit[len(old) :].sum()), changes.n_changed)


def _with_copies(chosen: Positions, sets: Indices) -> Indices:
    """`sets` has a number that copies share, or a negative one."""
    chosen = np.asarray(chosen, np.int32)
    return distinct(np.append(chosen, np.flatnonzero(np.isin(sets, sets[chosen]) & (sets >= 0))))
