"""Corrections to the selected topics."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QMenu, QWidget

from leiju.base.language import tr
from leiju.topics.model import CountedTopic
from leiju_app import questions
from leiju_app.corrections.menu import SessionMenu
from leiju_app.corrections.topic_dialog import TopicDialog
from leiju_app.session import Session
from leiju_app.widgets.actions import action
from leiju_app.widgets.basics import menu_text

MOST_PARTS = 50


class TopicsMenu(SessionMenu):
    def __init__(self, session: Session, parent: QWidget) -> None:
        super().__init__(tr("&Topics"), session, parent)
        self.rename = self.offer(tr("Rename…"), self._rename, lambda: len(self._selected()) == 1, "F2")
        self.details = self.offer(tr("Edit…"), self._edit, lambda: len(self._selected()) == 1, "Ctrl+I")
        self.offer(
            tr("Find candidates"),
            session.selection.candidates_wanted.emit,
            lambda: len(self._selected()) == 1,
        )
        self.addSeparator()
        self.themes = self.offer_menu(tr("Move to theme"), self._fill_themes, self._selected)
        self.rename_theme = self.offer(tr("Rename theme…"), self._rename_theme, self._theme)
        self.addSeparator()
        self.merge = self.offer(tr("Merge"), self._merge, lambda: len(self._selected()) > 1, "Ctrl+G")
        self.split = self.offer(tr("Split…"), self._split, lambda: len(self._selected()) == 1, "Ctrl+Shift+G")
        self.delete = self.offer(tr("Delete…"), self._delete, self._selected, QKeySequence.StandardKey.Delete)
        self.delete.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
        self.addSeparator()
        self.exclude = self.offer_words(
            tr("Exclude keyword"),
            lambda: dict.fromkeys(word for topic in self._selected() for word in topic.keywords),
            lambda word: session.edit(lambda project, _: project.exclude_keywords([word])),
        )
        self.restore = self.offer_words(
            tr("Restore keyword"),
            lambda: sorted(session.state.excluded) if session.state else [],
            lambda word: session.edit(lambda project, _: project.restore_keywords([word])),
        )
        self.addSeparator()
        self.group_misfits = self.offer(
            tr("New topics from misfits"),
            lambda: session.edit(lambda project, progress: project.group_misfits(None, progress)),
            lambda: session.state and session.state.misfit.any(),
        )

    def _selected(self) -> list[CountedTopic]:
        state, chosen = self.session.state, self.session.selection.topics
        return [topic for topic in state.grouping.topics if topic.id in chosen] if state else []

    def _rename(self) -> None:
        (topic,) = self._selected()
        name = questions.ask_text(self.owner, tr("Rename topic"), tr("Name:"), topic.name)
        if name is not None:
            self.session.edit(lambda project, _: project.rename(topic.id, name))

    def _edit(self) -> None:
        TopicDialog(self.session, self._selected()[0], self.owner).open()

    def _theme(self) -> str:
        """The one theme that the selected topics are under, if so."""
        parents = {topic.parent for topic in self._selected()}
        return parents.pop() if len(parents) == 1 else ""

    def move_to_theme(self, theme: str) -> None:
        if topics := [topic.id for topic in self._selected() if topic.parent != theme]:
            self.session.edit(lambda project, _: project.set_theme(topics, theme))

    def _fill_themes(self, menu: QMenu) -> None:
        themes = self.session.state.codebook.themes if self.session.state else {}
        for theme in sorted(filter(None, themes)):
            menu.addAction(action(menu, menu_text(theme), partial(self.move_to_theme, theme)))
        menu.addSeparator()
        menu.addAction(action(menu, tr("New theme…"), self._ask_theme))
        menu.addAction(action(menu, tr("No theme"), partial(self.move_to_theme, "")))

    def _ask_theme(self) -> None:
        if name := questions.ask_text(self.owner, tr("New theme"), tr("Name:")):
            self.move_to_theme(name)

    def _rename_theme(self) -> None:
        old = self._theme()
        if name := questions.ask_text(self.owner, tr("Rename theme"), tr("Name:"), old):
            self.session.edit(lambda project, _: project.set_theme(project.codebook.themes[old], name))

    def _merge(self) -> None:
        topics = [topic.id for topic in self._selected()]
        self.session.edit(lambda project, _: project.merge(topics))

    def _split(self) -> None:
        (topic,) = self._selected()
        most = max(2, min(topic.mentioned, MOST_PARTS))
        parts = questions.ask_number(self.owner, tr("Split topic"), tr("Number of parts:"), 2, most)
        if parts is not None:
            self.session.edit(lambda project, progress: project.split(topic.id, parts, progress))

    def _delete(self) -> None:
        topics = [topic.id for topic in self._selected()]
        question = tr("Where should the documents of the deleted topics go? No file is deleted.")
        choice = questions.ask_choice(self.owner, question, [tr("To the nearest topics"), tr("To no topic")])
        if choice is not None:
            self.session.edit(lambda project, _: project.delete(topics, set_aside=choice == 1))
