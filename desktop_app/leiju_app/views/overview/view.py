"""The first view: themes and topics by their share, with their tone and their best quotes."""

from functools import partial

import numpy as np
from PySide6.QtCore import QPoint

from leiju.base.language import tr
from leiju.base.progress import Progress
from leiju.coding.assignments import MIXED, NEGATIVE, POSITIVE
from leiju.coding.tone import document_tones
from leiju.exporting.quotes import Quote
from leiju.exporting.report.findings import findings
from leiju.exporting.report.topic_quotes import topic_quotes
from leiju.project.filters import Scope
from leiju.project.tally import Count, Tally, tally
from leiju_app.base_view import View
from leiju_app.corrections import Corrections
from leiju_app.session import Session
from leiju_app.views.overview.list import OverviewList
from leiju_app.views.topics.rows import LARGEST, ORDERS, Row, as_before, flattened, rows_of
from leiju_app.widgets.bars import tone_split
from leiju_app.widgets.basics import row
from leiju_app.widgets.rich import BOLD, LINE_BREAK, MUTED, PLAIN, Rich
from leiju_app.workers import Worker

QUOTED_AT_A_TIME = 8  # topics, so that the first screen need not wait for the rest
QUOTES = 2  # for each topic


class OverviewView(View):
    def __init__(self, session: Session, corrections: Corrections) -> None:
        super().__init__(session)
        self._passages = corrections.passages
        self._rows: list[Row] = []
        self._quoted_for: object = None
        self._quoter, self._finder = (Worker(session.jobs, self, quiet=True) for _ in range(2))
        self.list = OverviewList()
        self.content.setLayout(row(self.list, margin=(6, 6, 0, 0)))
        self.setFocusProxy(self.list)
        self.list.row_opened.connect(self._drill_down)
        self.list.quote_opened.connect(lambda quote: session.selection.pick([quote.document]))
        self.list.menu_wanted.connect(self._offer_quoting)
        session.scope_changed.connect(self.invalidate)
        session.selection.narrowed.connect(self._follow)
        session.runner.changed.connect(self._explain_absence)

    def refresh(self) -> None:
        for worker in (self.worker, self._quoter, self._finder):
            worker.cancel()
        if scope := self.session.scope:
            self.worker.start(lambda _: tally(scope), partial(self._show, scope, self.session.learnt))
        self._explain_absence()

    def _explain_absence(self) -> None:
        if self.session.scope is None:
            self.say(
                tr("Finding the topics…") if self.session.runner.busy else tr("Press Run to find topics.")
            )

    def _show(self, scope: Scope, steady: bool, counted: Tally) -> None:
        self.say("" if scope.n_documents else tr("No document passes the filter."))
        self._rows = rows_of(scope, counted, as_before(self._rows) if steady else ORDERS[LARGEST])
        shown = [each for each in flattened(self._rows) if each.counted.documents or not scope.filter]
        if self._quoted_for != (subject := (scope.filter, self.session.n_results)):
            self._quoted_for, self.list.quotes, self.list.findings = subject, {}, []
        self.list.show_rows(scope, _summary(scope, counted), shown)
        self._follow()
        self._quote(scope, [each for each in shown if each.topic])
        if scope.n_documents:
            self._finder.start(partial(findings, scope), self.list.show_findings)

    def _follow(self) -> None:
        self.list.select(self.session.selection.topics)

    def _quote(self, scope: Scope, waiting: list[Row]) -> None:
        def work(progress: Progress) -> dict[int, list[Quote]]:
            found = {}
            for each in waiting[:QUOTED_AT_A_TIME]:
                progress.check()
                found[each.topics[0]] = topic_quotes(
                    scope, each.topics[0], each.counted, QUOTES, scope.documents
                )
            return found

        def show(found: dict[int, list[Quote]]) -> None:
            self.list.show_quotes(found)
            self._quote(scope, waiting[QUOTED_AT_A_TIME:])

        if waiting and scope.state.collection.counts is None:
            self._quoter.start(work, show)

    def _drill_down(self, chosen: Row) -> None:
        selection = self.session.selection
        selection.pick([])
        selection.select_topics(chosen.topics)
        selection.list_wanted.emit()

    def _offer_quoting(self, quote: Quote, place: QPoint) -> None:
        self._passages.quote_menu(quote.document, quote.passage).popup(place)


def _summary(scope: Scope, counted: Tally) -> Rich:
    state = scope.state
    numbers = {
        "documents": scope.n_documents,
        "topics": sum(count.documents > 0 for count in counted.topics.values()),
        "themes": sum(bool(name and count.documents) for name, count in counted.themes.items()),
    }
    template = (
        tr("{documents:,} documents · {topics} topics in {themes} themes")
        if numbers["themes"] > 1
        else tr("{documents:,} documents · {topics} topics")
    )
    words: Rich = [(template.format(**numbers), BOLD), ("      ", PLAIN)]
    if state.has_tone and scope.filter.tone is None:
        words += [(tr("Overall tone") + "  ", MUTED), *tone_split(_overall_tones(scope), tr)]
    if scope.filter:
        words.append((LINE_BREAK + scope.description, PLAIN))
    if state.unit == "passage":
        note = tr("Each point in an answer was coded, so an answer may count under several topics.")
        words.append((LINE_BREAK + note, MUTED))
    return words


def _overall_tones(scope: Scope) -> Count:
    """Each answer by its own tone, which is that of most of its passages."""
    state, question = scope.state, scope.filter.question
    tones, assignments = state.tones, state.assignments
    if question is not None:
        own = np.flatnonzero(state.passages.question == question)
        tones = document_tones(assignments.document[own], assignments.tone[own], len(tones))
    sizes = (int(np.sum(tones[scope.documents] == tone)) for tone in (POSITIVE, NEGATIVE, MIXED))
    return Count(scope.n_documents, *sizes)
