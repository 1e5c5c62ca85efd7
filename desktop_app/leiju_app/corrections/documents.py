"""Corrections to the picked documents. Their copies go with them."""

import re
from functools import partial

import numpy as np
from PySide6.QtCore import QUrl
from PySide6.QtGui import QDesktopServices
from PySide6.QtWidgets import QMenu, QWidget

from leiju.base.arrays import NO_TOPIC, Indices
from leiju.base.files import exists
from leiju.base.language import mark, tr
from leiju.base.messages import LeijuError
from leiju.project.project import Project
from leiju_app import questions
from leiju_app.corrections.menu import SessionMenu
from leiju_app.corrections.passages import PassageCorrections
from leiju_app.corrections.picking import pick_topic
from leiju_app.session import Session

# Any other file may be a script, which the system would run; its folder is opened instead.
SAFE_TO_OPEN = re.compile(r"\.([ct]sv|docx?|eml|epub|html?|jsonl?|md|msg|od[st]|pdf|pptx?|rtf|txt|xlsx?|zip)")


class DocumentsMenu(SessionMenu):
    def __init__(self, session: Session, parent: QWidget, passages: PassageCorrections) -> None:
        super().__init__(tr("&Documents"), session, parent)
        selection = session.selection

        def picked() -> int:
            return len(selection.documents)

        def fill_quoting(menu: QMenu) -> None:
            passages.add_quoting(menu, int(selection.documents[0]), None)

        self.move_to = self.offer(tr("Move to…") + "\tM", self._ask_move, picked)
        self.add = self.offer(tr("Add a topic…") + "\tA", self._ask_addition, picked)
        self.remove = self.offer(tr("Remove a topic…") + "\tR", self._ask_removal, picked)
        self.offer_menu(tr("In reports"), fill_quoting, lambda: picked() == 1)
        self.addSeparator()
        self.offer(
            tr("New topic from the selected documents…"),
            self._create_from_picked,
            picked,
            "Ctrl+N",
        )
        self.create_from_list = self.offer(
            tr("New topic from the listed documents…"),
            self._create_from_list,
            lambda: selection.subset and len(selection.subset.documents),
        )
        self.addSeparator()
        self.open_original = self.offer(
            tr("Open original"),
            self._open_original,
            lambda: picked() and session.collection and session.collection.paths,
            "Ctrl+Return",
        )

    def move_picked(self, topic: int) -> None:
        """Moves their passages in the selected topics or, if a document has none, each one's main topic."""
        state, selection = self.session.state, self.session.selection
        documents, sources = (
            selection.documents,
            selection.subset.topics if selection.subset else selection.topics,
        )

        def change(project: Project, _: object) -> None:
            moved, assignments = project.with_copies(documents), project.assignments
            entries = assignments.mentions[np.isin(assignments.document[assignments.mentions], moved)]
            entries = entries[np.isin(assignments.topic[entries], sources)]
            if not np.isin(documents, assignments.document[entries]).all():
                project.move(moved, topic)
            else:
                project.move_passages(
                    assignments.passage[entries], topic, sources[0] if len(sources) == 1 else None
                )

        if state and len(documents):
            name = state.names.get(topic, tr("No topic"))
            sentence = tr("Placed in “{name}”, with any copies.").format(name=name)
            self.session.correct(change, partial(self.session.announced.emit, sentence))

    def add_to_picked(self, topic: int) -> None:
        documents = self.session.selection.documents
        self.session.correct(lambda project, _: project.add_topic(project.with_copies(documents), topic))

    def remove_from_picked(self, topic: int) -> None:
        documents = self.session.selection.documents
        self.session.correct(lambda project, _: project.remove_topic(project.with_copies(documents), topic))

    def _ask_move(self) -> None:
        if state := self.session.state:
            create = partial(self._create, self.session.selection.documents)
            pick_topic(self.owner, state.names | {NO_TOPIC: tr("No topic")}, self.move_picked, create)

    def _ask_addition(self) -> None:
        documents = self.session.selection.documents

        def create(name: str) -> None:
            self.session.correct(
                lambda project, _: project.add_topic(
                    project.with_copies(documents), project.create(name=name)
                )
            )

        if state := self.session.state:
            pick_topic(self.owner, state.names, self.add_to_picked, create)

    def _ask_removal(self) -> None:
        if state := self.session.state:
            assignments, entries = state.assignments, state.assignments.mentions
            entries = entries[np.isin(assignments.document[entries], self.session.selection.documents)]
            names = {topic: state.names[topic] for topic in np.unique(assignments.topic[entries]).tolist()}
            pick_topic(self.owner, names, self.remove_from_picked)

    def _ask_name(self) -> str | None:
        return questions.ask_text(
            self.owner, tr("New topic"), tr("Name (leave it empty for an automatic one):")
        )

    def _create_from_picked(self) -> None:
        if (name := self._ask_name()) is not None:
            self._create(self.session.selection.documents, name)

    def _create_from_list(self) -> None:
        """If the list marks passages, the new topic takes those, not the whole documents."""
        scope = self.session.scope
        if scope is None or (name := self._ask_name()) is None:
            return
        selected = self.session.selection.within(scope)
        if selected.subjects:
            passages = scope.state.assignments.passage[selected.mentions()]
            self.session.correct(lambda project, _: project.create_from_passages(passages, name))
        else:
            self._create(self.session.listed(), name)

    def _create(self, documents: Indices, name: str) -> None:
        self.session.correct(lambda project, _: project.create(project.with_copies(documents), name))

    def _open_original(self) -> None:
        project, document = self.session.project, self.session.selection.current
        path = project.file_of(document) if project and document is not None else None
        if path and exists(path):
            target = path if SAFE_TO_OPEN.fullmatch(path.suffix.lower()) else path.parent
            QDesktopServices.openUrl(QUrl.fromLocalFile(target))
        else:
            template = mark("The original is no longer at {path}.")
            self.session.jobs.failed.emit(LeijuError("missing-original", template, path=str(path or "")))
