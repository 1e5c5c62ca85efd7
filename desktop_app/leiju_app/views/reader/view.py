"""Shows the picked document, or else a summary of the selected topics, or else of the whole result."""

from functools import partial

import numpy as np
from PySide6.QtCore import QEvent, QUrl
from PySide6.QtGui import QCursor
from PySide6.QtWidgets import QTextBrowser, QToolTip

from leiju.base.arrays import NO_TOPIC
from leiju.base.language import mark, tr
from leiju_app.base_view import View
from leiju_app.corrections import Corrections
from leiju_app.session import Session
from leiju_app.theme import theme
from leiju_app.views.reader.document_page import HIT_ANCHOR, document_page
from leiju_app.views.reader.markup import STYLE
from leiju_app.views.reader.topic_page import topics_page
from leiju_app.widgets.actions import action_button
from leiju_app.widgets.basics import STRETCH, column, row, tooltip

HINTS = {
    "passage": mark("Click to correct this passage's topic or tone."),
    "change": mark("Change the topic…"),
    "tone": mark("Change tone"),
    "remove": mark("Remove topic"),
}


class Reader(View):
    def __init__(self, session: Session, corrections: Corrections) -> None:
        super().__init__(session)
        self._subject: object = None
        self._part: int | None = None  # of a long text
        self._passages = corrections.passages
        self.browser = QTextBrowser(openLinks=False)
        self.browser.setAccessibleName(tr("Reader"))
        self.browser.setProperty("kind", "flat")
        self.browser.document().setDocumentMargin(14)
        self.browser.anchorClicked.connect(self.follow)
        self.browser.highlighted.connect(self._hint)
        documents, topics = corrections.documents, corrections.topics
        self._open_original = documents.open_original
        self._document_actions = [documents.move_to, documents.add, self._open_original]
        self._topic_actions = [topics.details, topics.split, topics.merge, topics.delete]
        self._buttons = {each: action_button(each) for each in self._document_actions + self._topic_actions}
        buttons = row(*self._buttons.values(), STRETCH, margin=6, spacing=2)
        self.content.setLayout(column(self.browser, buttons, spacing=0))
        selection = session.selection
        selection.picked.connect(self._show_part)
        session.scope_changed.connect(self._follow_scope)
        for signal in (selection.narrowed, theme.changed):
            signal.connect(self.invalidate)

    def _follow_scope(self) -> None:
        """After learning, redraws only once the pointer has left, so that no link moves from under it."""
        if self.session.learnt and self.underMouse():
            self._stale = True
        else:
            self.invalidate()

    def leaveEvent(self, event: QEvent) -> None:
        if self._stale:
            self.invalidate()

    def _show_part(self, part: int | None = None) -> None:
        self._part = part
        self.invalidate()

    def refresh(self) -> None:
        scope, selection = self.session.scope, self.session.selection
        document = selection.current
        offered = self._topic_actions * bool(selection.topics) if document is None else self._document_actions
        of_files = bool(scope and scope.state.collection.paths)
        for each, widget in self._buttons.items():
            widget.setVisible(each in offered and (of_files or each is not self._open_original))
        self.worker.cancel()
        if scope is None:
            self.say(tr("Select a topic or a document to read it here."))
        elif document is None:
            self.worker.start(
                partial(topics_page, scope, selection.topics), partial(self._show, selection.topics)
            )
        else:
            subject = document, self._part, scope.filter.search
            self.worker.start(
                partial(document_page, scope, document, self._part), partial(self._show, subject)
            )

    def _show(self, subject: object, page: str) -> None:
        bar = self.browser.verticalScrollBar()
        scrolled, same = bar.value(), subject == self._subject
        self._subject = subject
        self.say("")
        self.browser.document().setDefaultStyleSheet(STYLE.format(**theme.colours.roles))
        self.browser.setHtml(page)
        if same:
            bar.setValue(scrolled)
        else:
            self.browser.scrollToAnchor(HIT_ANCHOR)
            bar.setValue(bar.value() - bar.pageStep() // 2)  # to the middle

    def _hint(self, link: QUrl) -> None:
        QToolTip.showText(
            QCursor.pos(), tooltip(tr(HINTS[link.scheme()])) if link.scheme() in HINTS else "", self
        )

    def follow(self, link: QUrl) -> None:
        state, selection, place = self.session.state, self.session.selection, QCursor.pos()
        if state is None or (link.scheme() in HINTS and not self.session.editable):
            return
        match link.scheme(), *map(int, link.path().split("/")):
            case "document", int(document):
                selection.pick([document])
            case "topic", int(topic):
                selection.pick([])
                selection.select_topics([topic])
            case "copies", int(document):
                selection.select_subset(
                    tr("Copies"), np.flatnonzero(state.copy_sets == state.copy_sets[document])
                )
            case "part", int(part):
                self._show_part(part)
            case "passage", int(passage):
                self._passages.menu(passage, place).popup(place)
            case "change", int(passage), int(topic):
                self._passages.ask_topic(passage, topic, place)
            case "tone", int(passage), int(topic):
                self._passages.tone_menu(passage, topic).popup(place)
            case "remove", int(passage), int(topic):
                self._passages.move(passage, NO_TOPIC, topic)
