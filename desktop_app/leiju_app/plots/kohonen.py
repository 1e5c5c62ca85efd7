"""The Kohonen view: a self-organising map as it learns, and a replay of its training."""

import time
from typing import NamedTuple

import numpy as np
from PySide6.QtWidgets import QLineEdit

from leiju.base.arrays import Indices, count_labels, distinct
from leiju.base.language import mark, tr
from leiju.features.model import Features
from leiju.methods.method import KohonenMap
from leiju.project.state import State
from leiju.topics.units import WordWeights, searched_passages, unit_topics
from leiju_app.base_view import View
from leiju_app.plots.curves import FitnessCurves, ShareCurve
from leiju_app.plots.replay import Replay
from leiju_app.plots.units import UnitGrid
from leiju_app.session import Session
from leiju_app.widgets.basics import STRETCH, column, label, named, row
from leiju_app.widgets.chooser import Chooser

LABELLING_SHARE = 0.04  # of a running search's time that may go into keywords
# What the colours can show: its name, and the plot's title.
COLOURINGS = {
    "topics": (mark("Topics"), mark("Topics, with each unit's keyword and documents")),
    "u-matrix": (mark("U-matrix"), mark("Each unit's mean distance to its neighbours: a ridge is a border")),
    "hits": (mark("Hits"), mark("Documents in each unit")),
    "term": (mark("Component plane"), mark("Mean weight of “{term}” in each unit")),
}


class UnitLabels(NamedTuple):
    units: KohonenMap
    state: State | None  # if its topics are on this map
    weights: WordWeights
    hits: Indices
    topics: Indices
    keywords: list[str]
    next_due: float  # when a running search can afford new ones


class KohonenView(View):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.grid, self.replay = UnitGrid(tr("Kohonen map")), Replay()
        self.grid.setToolTip(tr("Click a unit to list its documents. Scroll to zoom."))
        self.grid.box.setMouseEnabled(True, True)
        self.colouring = Chooser(tr("Colour by"), {key: tr(name) for key, (name, _) in COLOURINGS.items()})
        self.term = named(QLineEdit(placeholderText=tr("Type a word, or click a unit")), tr("Term"))
        self.error = FitnessCurves(tr("Quantisation error"))
        self.topographic = ShareCurve(
            tr("Topographic error"),
            tr("The share of the documents whose two nearest units are not neighbours."),
        )
        self.errors = label(kind="muted")
        for plot in (self.error, self.topographic):
            plot.setFixedWidth(14 * self.fontMetrics().height())
        controls = row(label(tr("Colour by")), self.colouring, self.term, STRETCH, self.errors)
        plots = row(self.grid, column(self.error, self.topographic), grow=self.grid)
        self.content.setLayout(column(controls, plots, self.replay, margin=12, grow=plots))
        self._labels: UnitLabels | None = None
        self.grid.chosen.connect(self._choose)
        session.live.began.connect(self._restart)
        for signal in (session.live.advanced, session.jobs.changed):
            signal.connect(self.offer_frame)
        for signal in (
            self.replay.moved,
            self.colouring.currentIndexChanged,
            self.term.textChanged,
            session.live.ended,
            session.topics_changed,
            session.source_changed,
        ):
            signal.connect(self.invalidate)

    def refresh(self) -> None:
        trace, state = self.session.live.trace, self.session.state
        maps = [
            (epoch, view) for epoch, view in (trace.views if trace else ()) if isinstance(view, KohonenMap)
        ]
        if not (trace and trace.points and trace.step and trace.step.features and maps):
            self._forget()
            self.say(tr("Choose the Kohonen method and press Run to watch a map organise itself."))
            return
        self.say("")
        (epoch, units), last = maps[self.replay.place_among(len(maps))], maps[-1][0]
        self.replay.caption.setText(tr("Epoch {epoch} of {last}").format(epoch=epoch, last=last))
        self.error.show_trace(trace, epoch)
        self.topographic.show_shares([(at, view.topographic_error) for at, view in maps], epoch, last)
        errors = tr("Quantisation error {error:.3f}, topographic error {share:.1%}")
        error = trace.points[min(epoch, len(trace.points) - 1)].best
        self.errors.setText(errors.format(error=error, share=units.topographic_error))
        self.term.setVisible(self.colouring.value == "term")
        is_its_result = state and state.settings == trace.settings and not self.session.live.running
        self._follow(units, trace.step.features, state if is_its_result else None)

    def _follow(self, units: KohonenMap, features: Features, state: State | None) -> None:
        """During training the tiles keep up with every frame, and their keywords as best they can."""
        labels, training = self._labels, self.session.live.running and not self.session.paused
        if labels and (labels.weights.features is not features or labels.units.grid != units.grid):
            labels = self._labels = None  # each question has a search of its own
        if labels and labels.units is units and labels.state is state:
            self._show(labels)
            return
        if labels and training:
            hits = count_labels(units.winners, units.grid.n_units)
            self._show(labels._replace(units=units, hits=hits, topics=units.unit_clusters))
        if not (self.worker.busy or (training and labels and time.perf_counter() < labels.next_due)):
            self.worker.start(lambda _: _label(units, features, state, labels), self._take)

    def _show(self, labels: UnitLabels) -> None:
        units, hits, kind = labels.units, labels.hits, self.colouring.value
        title, term = tr(COLOURINGS[kind][1]), self.term.text().strip() or labels.keywords[hits.argmax()]
        words = [
            f"{word}\n{count:,}".strip() if count else ""
            for word, count in zip(labels.keywords, hits.tolist(), strict=True)
        ]
        if kind == "topics":
            self.grid.show_topics(units.grid, labels.topics, hits, words, final=labels.state is not None)
        elif kind != "term":
            self.grid.show_values(units.grid, hits if kind == "hits" else units.u_matrix, words)
        elif (found := labels.weights.plane(term, units.winners, len(hits))) is not None:
            title = title.format(term=found[0])
            self.grid.show_values(units.grid, found[1], words)
        else:
            title = tr("“{term}” is not among the terms.").format(term=term)
            self.grid.show_values(units.grid, np.zeros(len(hits)), words)
        self.grid.set_labels(title=title)

    def _take(self, labels: UnitLabels) -> None:
        self._labels = labels
        self._show(labels)
        self.invalidate()  # the slider or the training may have moved on

    def _forget(self) -> None:
        self._labels = None
        self.worker.cancel()

    def _restart(self) -> None:
        self.replay.reset()
        self._forget()
        self.grid.current = -1
        self.invalidate()

    def _choose(self, unit: int) -> None:
        labels, self.grid.current = self._labels, unit
        self.grid.viewport().update()
        if labels and self.colouring.value == "term":
            self.term.setText(labels.keywords[unit])
        elif labels and labels.state:
            passages = np.flatnonzero(
                searched_passages(labels.weights.features, labels.units.winners) == unit
            )
            name = tr("Unit {number} {keyword}").format(number=unit + 1, keyword=labels.keywords[unit])
            self.session.selection.select_subset(
                name.strip(), distinct(labels.state.passages.document[passages])
            )
        else:
            self.session.announced.emit(tr("A unit's documents can be listed once the run has finished."))


def _label(
    units: KohonenMap, features: Features, state: State | None, before: UnitLabels | None
) -> UnitLabels:
    began, n_units = time.thread_time(), units.grid.n_units
    same_words = before and before.state is state
    weights = (
        before.weights
        if before and same_words
        else WordWeights(features, state.excluded if state else frozenset())
    )
    unit_of = searched_passages(features, units.winners)
    hits, topics = count_labels(unit_of, n_units), units.unit_clusters
    if state:  # passages that were added since come last
        topics = unit_topics(units, features.per_row(state.assignments.labels[: len(unit_of)]))
    keywords = weights.heaviest(units.winners, n_units)
    next_due = time.perf_counter() + (time.thread_time() - began) / LABELLING_SHARE
    return UnitLabels(units, state, weights, hits.astype(np.int32), topics, keywords, next_due)
