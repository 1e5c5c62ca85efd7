"""Corrections to one passage: its topics, its tone, and whether reports quote it. Its copies go with it."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QMenu, QWidget

from leiju.base.arrays import NO_TOPIC, Indices
from leiju.base.language import tr
from leiju.coding.assignments import NEGATIVE, NEUTRAL, POSITIVE, TONE_NAMES
from leiju.project.project import Project
from leiju_app.corrections.picking import pick_topic
from leiju_app.session import Session
from leiju_app.theme import theme
from leiju_app.widgets.actions import action
from leiju_app.widgets.icons import dot


class PassageCorrections:
    """A `source` is the topic that is replaced; None stands for the passage's first."""

    def __init__(self, session: Session, owner: QWidget) -> None:
        self._session, self._owner = session, owner

    def move(self, passage: int, topic: int, source: int | None = None) -> None:
        def change(project: Project, copies: Indices) -> None:
            # Learning may have replaced the topic that the user saw.
            assignments = project.assignments
            gone = source not in assignments.topic[assignments.passage == passage]
            project.move_passages(copies, topic, None if gone and topic != NO_TOPIC else source)

        self._correct(passage, change)

    def add(self, passage: int, topic: int, first: int | None = None) -> None:
        """Adds `topic` to the passage. With `first`, that becomes its first topic beforehand."""

        def change(project: Project, copies: Indices) -> None:
            if first is not None and project.assignments.labels[passage] != first:
                project.move_passages(copies, first)
            project.add_topic_to_passages(copies, topic)

        self._correct(passage, change)

    def set_tone(self, passage: int, tone: int, topic: int | None = None) -> None:
        self._correct(passage, lambda project, copies: project.set_tone(copies, tone, topic))

    def ask_topic(
        self,
        passage: int,
        source: int | None,
        place: QPoint | None = None,
        then: Callable[[], object] = lambda: None,
    ) -> None:
        def move(topic: int) -> None:
            self.move(passage, topic, source)
            then()

        def create(name: str) -> None:
            self._correct(passage, lambda project, copies: project.create_from_passages(copies, name))
            then()

        if state := self._session.state:
            pick_topic(self._owner, state.names | {NO_TOPIC: tr("No topic")}, move, create, place)

    def tone_menu(self, passage: int, topic: int | None) -> QMenu:
        menu = self._menu()
        self._add_tones(menu, passage, topic)
        return menu

    def menu(self, passage: int, place: QPoint) -> QMenu:
        """All that can be done to a passage."""
        state, menu = self._session.state, self._menu()
        assert state
        entries = {
            tr("Change the topic…"): partial(self.ask_topic, passage, None, place),
            tr("Add a topic…"): partial(
                pick_topic, self._owner, state.names, partial(self.add, passage), place=place
            ),
            tr("No topic"): partial(self.move, passage, NO_TOPIC),
        }
        menu.addActions([action(menu, text, act) for text, act in entries.items()])
        if state.has_tone:
            menu.addSeparator()
            self._add_tones(menu, passage, None)
        menu.addSeparator()
        self.add_quoting(menu, int(state.passages.document[passage]), passage)
        return menu

    def add_quoting(self, menu: QMenu, document: int, passage: int | None) -> None:
        state = self._session.state
        assert state
        entries: dict[str, Callable[[Project], object]] = {
            tr("Always quote this"): lambda project: project.pin_quote(document, passage),
            tr("Never quote this"): lambda project: project.veto_quote(document),
        }
        if state.report.without(document) != state.report:
            entries[tr("Let Leiju choose whether to quote this")] = lambda project: project.release_quote(
                document
            )
        for text, change in entries.items():
            menu.addAction(action(menu, text, partial(self._edit, change)))

    def quote_menu(self, document: int, passage: int) -> QMenu:
        menu = self._menu()
        self.add_quoting(menu, document, passage)
        return menu

    def _menu(self) -> QMenu:
        menu = QMenu(self._owner)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        menu.setEnabled(self._session.editable)
        return menu

    def _add_tones(self, menu: QMenu, passage: int, topic: int | None) -> None:
        for tone in (POSITIVE, NEUTRAL, NEGATIVE):
            name = TONE_NAMES[tone]
            entry = action(menu, tr(name).capitalize(), partial(self.set_tone, passage, tone, topic))
            entry.setIcon(dot(theme.colour(name)))
            entry.setIconVisibleInMenu(True)
            menu.addAction(entry)

    def _edit(self, change: Callable[[Project], object]) -> None:
        self._session.edit(lambda project, _: change(project))

    def _correct(self, passage: int, change: Callable[[Project, Indices], object]) -> None:
        def with_copies(project: Project, _: object) -> None:
            # A copy under another topic is left alone: the same words may mean something else there.
            copies, labels = project.with_passage_copies([passage]), project.assignments.labels
            change(project, copies[labels[copies] == labels[passage]])

        self._session.correct(with_copies)
