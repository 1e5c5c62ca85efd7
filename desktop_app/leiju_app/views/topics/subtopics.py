"""The sub-topics of a topic or a selection: its sentences, grouped, each with the document it came from."""

from dataclasses import replace

import numpy as np
from PySide6.QtWidgets import QHeaderView, QWidget

from leiju import pipeline
from leiju.base.arrays import distinct
from leiju.base.language import tr
from leiju.reading.collection import Collection, excerpt
from leiju_app.selection import SelectedScope
from leiju_app.session import Session
from leiju_app.widgets.basics import STRETCH, button, column, label, row, splitter
from leiju_app.widgets.empty import EmptyState
from leiju_app.widgets.rich import BOLD, LINE_BREAK, MUTED, PLAIN, Rich
from leiju_app.widgets.table import Column
from leiju_app.widgets.wrapping import WrappingTable
from leiju_app.workers import Worker


class SubtopicsView(QWidget):
    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._worker = Worker(session.jobs, self)
        self._result: pipeline.Result | None = None
        self._documents = np.empty(0, np.int32)
        self._title = label(kind="muted")
        self.topics = WrappingTable(tr("Sub-topics"))
        self.sentences = WrappingTable(tr("Central sentences"))
        self._empty = EmptyState(splitter({self.topics: 300, self.sentences: 300}, upright=True))
        find = button(tr("Find sub-topics"), self.find_subtopics)
        heading = row(self._title, STRETCH, find, margin=8)
        self.setLayout(column(heading, self._empty, spacing=0))
        self.topics.selectionModel().currentRowChanged.connect(
            lambda index: self._list_sentences(index.row())
        )
        self.sentences.selectionModel().selectionChanged.connect(self._read_source)
        self._worker.cancelled.connect(self._forget)
        session.source_changed.connect(self._worker.cancel)
        session.source_changed.connect(self._forget)
        self._forget()

    def _forget(self) -> None:
        self._result = None
        self._title.clear()
        self._empty.say(
            tr("Select a topic or several documents, then find the sub-topics of their sentences.")
        )

    def find_subtopics(self) -> None:
        session, selection = self._session, self._session.selection
        if session.scope is None:
            return
        selected = selection.within(session.scope)
        several = len(selection.documents) > 1
        documents = self._documents = np.sort(selection.documents) if several else session.listed()
        settings = session.settings
        self._title.setText(tr("Documents: {count:,}").format(count=len(documents)))
        self._empty.say(tr("Finding sub-topics…"))
        self._worker.start(
            lambda progress: pipeline.subtopics(
                _cut_to_topics(selected), documents.tolist(), settings, progress
            ),
            self._show,
            self._fail,
        )

    def _fail(self, error: Exception) -> None:
        self._forget()
        self._session.jobs.failed.emit(error)

    def _show(self, result: pipeline.Result) -> None:
        self._result = result
        topics = result.grouping.topics

        def rich(at: int) -> Rich:
            return [(topics[at].name + LINE_BREAK, BOLD), ("  ".join(topics[at].keywords), MUTED)]

        columns = [
            Column(tr("Sub-topic"), lambda at: topics[at].name, rich=rich),
            Column(tr("Sentences"), lambda at: topics[at].size, ","),
        ]
        self.topics.rows.show(columns, len(topics))
        self.topics.horizontalHeader().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        template = tr("Documents: {documents:,}, sentences: {sentences:,}")
        self._title.setText(template.format(documents=len(self._documents), sentences=len(result.collection)))
        self._empty.say("")
        self.topics.selectRow(0)

    def _list_sentences(self, place: int) -> None:
        if self._result and place >= 0:
            sentences, grouping = self._result.collection, self._result.grouping
            columns = [
                Column(
                    tr("Sentence, most central first"),
                    sentences.texts.__getitem__,
                    rich=lambda at: [(excerpt(sentences.texts[at]), PLAIN)],
                ),
                Column(tr("From"), sentences.columns["document"].__getitem__),
            ]
            self.sentences.rows.show(columns, grouping.members(grouping.topics[place].id))
            self.sentences.horizontalHeader().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
            self.sentences.setColumnWidth(1, 160)

    def _read_source(self) -> None:
        collection = self._session.collection
        for sentence in self.sentences.selected_items()[:1]:
            if self._result and collection:
                source = self._result.collection.columns["document"][sentence]
                self._session.selection.pick([collection.ids.index(str(source))])


def _cut_to_topics(selected: SelectedScope) -> Collection:
    """Where topics are selected, each text is cut down to its passages about them, one on a line."""
    state = selected.scope.state
    if not selected.subjects or min(selected.subjects) < 0:
        return state.collection
    texts, passage_texts = [""] * len(state.collection), state.passage_texts
    for passage in distinct(state.assignments.passage[selected.mentions()]).tolist():
        texts[state.passages.document[passage]] += passage_texts[passage] + "\n\n"
    return replace(state.collection, texts=texts)
