"""The Terms view: which terms were kept, and how they scored."""

from functools import partial

import numpy as np
from PySide6.QtWidgets import QHeaderView, QLineEdit

from leiju.base.arrays import Indices, distinct
from leiju.base.language import tr
from leiju.features.model import Features
from leiju.features.parameters import SELECTOR
from leiju.topics.explain import holders
from leiju_app.base_view import View
from leiju_app.plots.canvas import Canvas, faded
from leiju_app.plots.counted import CountedText
from leiju_app.session import Session
from leiju_app.widgets.basics import column, label, row
from leiju_app.widgets.table import Column, Table
from leiju_app.workers import Worker

CURVE_POINTS = 300


class TermsView(View):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.heading = label(wrap=True)
        self.filter = QLineEdit(placeholderText=tr("Find a term"), clearButtonEnabled=True)
        self.filter.setAccessibleName(tr("Find a term"))
        self.filter.setFixedWidth(180)
        self.curve = Canvas(tr("Scores of the kept terms"))
        self.curve.setLogMode(x=True)
        self.curve.setFixedHeight(9 * self.fontMetrics().height())
        self.curve.show_grid()
        self.table = Table(tr("Kept terms"))
        self.table.setToolTip(tr("Double-click a term to list the documents that hold it."))
        self.counted = CountedText(session)
        top = row(self.heading, self.filter)
        self.content.setLayout(column(top, self.curve, self.table, self.counted, margin=12, grow=self.table))
        self._features: Features | None = None
        self._scores: np.ndarray = np.empty(0)
        self._ranked = np.empty(0, np.int32)  # columns, best first
        self._lister = Worker(session.jobs, self, quiet=True)
        session.result_changed.connect(self.invalidate)
        self.filter.textChanged.connect(self._find)
        self.curve.restyled.connect(self._draw)
        self.table.selectionModel().selectionChanged.connect(self._draw)
        self.table.activated.connect(self._list_documents)

    def refresh(self) -> None:
        self.worker.cancel()
        self._lister.cancel()
        state = self.session.state
        features = self._features = state.features if state else None
        self.say("" if features else tr("The kept terms appear here after a run."))
        self.table.fill((), 0)
        if not features:
            return
        vocabulary = features.vocabulary
        if vocabulary.scores is None:
            self._scores, measure = vocabulary.frequencies, tr("Distinct texts")
            origin = tr("To keep fewer terms, choose a term selector in Settings.")
        else:
            self._scores, measure = vocabulary.scores, tr("Term score")
            origin = tr("The selector “{selector}” kept these terms.").format(
                selector=features.recipe[SELECTOR]
            )
        self.heading.setText(f"{_size(features)} {origin}")
        self._ranked = np.argsort(-self._scores, kind="stable").astype(np.int32)
        self.curve.set_labels(tr("Rank"), measure)
        decades = range(len(str(len(self._ranked))))  # pyqtgraph's own labels overlap on a short log axis
        self.curve.getAxis("bottom").setTicks([[(decade, f"{10**decade:,}") for decade in decades]])
        self._draw()
        self._find()

    def _find(self) -> None:
        if self._features:
            work = partial(_matching, self._features, self.filter.text().strip().casefold())
            self.worker.start(lambda _: work(), partial(self._fill, self._features))

    def _fill(self, features: Features, alphabetical: Indices) -> None:
        vocabulary = features.vocabulary
        ranks, places = np.zeros((2, len(self._ranked)), np.int32)
        ranks[self._ranked] = np.arange(1, len(ranks) + 1)
        places[alphabetical] = np.arange(1, len(alphabetical) + 1)
        numbers = [
            (tr("Rank"), ranks, ","),
            (tr("Distinct texts"), vocabulary.frequencies, ","),
            (tr("Weight"), vocabulary.weights, ".2f"),
            (tr("Term score"), vocabulary.scores, ".4g"),
        ]
        shown = [
            Column(title, each.item, form, keys=each.take)
            for title, each, form in numbers
            if each is not None
        ]
        words = Column(tr("Term"), partial(_word, features), keys=places.take)
        self.table.fill([words, *shown], self._ranked[places[self._ranked] > 0])
        self.table.horizontalHeader().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)

    def _draw(self) -> None:
        self.curve.clear()
        if not len(self._ranked):
            return
        ranks = np.unique(np.geomspace(1, len(self._ranked), CURVE_POINTS).round().astype(int))
        accent = self.curve.colours.colour("accent")
        scores = self._scores[self._ranked[ranks - 1]]
        self.curve.plot(
            ranks,
            scores,
            pen=self.curve.pen(accent, 2),
            fillLevel=min(0, scores[-1]),
            brush=faded(accent, 0.12),
        )
        marked = np.flatnonzero(np.isin(self._ranked, self.table.selected_items()[:CURVE_POINTS]))
        brush = self.curve.colours.series_colour(5)
        self.curve.plot(
            marked + 1,
            self._scores[self._ranked[marked]],
            pen=None,
            symbol="o",
            symbolPen=None,
            symbolBrush=brush,
        )

    def _list_documents(self) -> None:
        if (features := self._features) and (state := self.session.state):
            term = int(self.table.rows.items[self.table.currentIndex().row()])
            self._lister.start(
                lambda _: distinct(state.passages.document[holders(features, term)]),
                partial(self.session.selection.select_subset, _word(features, term)),
            )


def _size(features: Features) -> str:
    rows, terms = features.sparse.shape
    if features.dense is None:
        return tr("The matrix has {rows:,} distinct texts × {terms:,} terms.").format(rows=rows, terms=terms)
    size = tr("The matrix has {rows:,} distinct texts × {terms:,} terms, reduced to {dimensions} dimensions.")
    return size.format(rows=rows, terms=terms, dimensions=features.dense.shape[1])


def _word(features: Features, term: int) -> str:
    return features.vocabulary.words[term] or features.vocabulary.terms[term]


def _matching(features: Features, typed: str) -> Indices:
    """The terms that hold `typed`, in alphabetical order."""
    words = np.array([_word(features, term).casefold() for term in range(len(features.vocabulary.terms))])
    found = np.flatnonzero(np.strings.find(words, typed) >= 0)
    return found[np.argsort(words[found])].astype(np.int32)
