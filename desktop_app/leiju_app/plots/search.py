"""The Search view: a method at work."""

from functools import partial

from PySide6.QtWidgets import QSizePolicy

from leiju.base.language import tr
from leiju.features.model import Features
from leiju.methods.method import Swarm
from leiju_app.base_view import View
from leiju_app.live import Trace
from leiju_app.plots.curves import FitnessCurves, ShareCurve, has_population
from leiju_app.plots.forming import Backdrop, FormingTopics
from leiju_app.plots.replay import Replay
from leiju_app.plots.swarm import SwarmPlot
from leiju_app.session import Session
from leiju_app.widgets.basics import column, pane, row
from leiju_app.widgets.empty import EmptyState
from leiju_app.widgets.method_card import MethodCard


class SearchView(View):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.card, self.replay = MethodCard(), Replay()
        self.curves = FitnessCurves(tr("Fitness (lower is better)"))
        self.diversity = ShareCurve(
            tr("Diversity"),
            tr("How often an individual parts two documents that the best answer keeps together."),
        )
        self.topics, self.swarm = FormingTopics(), SwarmPlot()
        halves = row(column(self.curves, self.diversity), column(self.topics, self.swarm))
        for side, (upper, lower) in enumerate(((self.curves, self.diversity), (self.topics, self.swarm))):
            halves.setStretch(side, 3 - side)
            for plot in (upper, lower):  # they yield to the card's text
                plot.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
            lower.setMaximumHeight(9 * self.fontMetrics().height())
        self.empty = EmptyState(pane(column(halves, self.replay, grow=halves)))
        self.content.setLayout(column(self.card, self.empty, margin=12, grow=self.empty))
        self._mapped: Features | None = None
        session.live.began.connect(self.replay.reset)
        for signal in (session.live.advanced, session.jobs.changed):
            signal.connect(self.offer_frame)
        for signal in (
            self.replay.moved,
            session.live.began,
            session.live.ended,
            session.settings_changed,
            session.source_changed,
            session.result_changed,
        ):
            signal.connect(self.invalidate)

    def refresh(self) -> None:
        live, settings, state = self.session.live, self.session.settings, self.session.state
        trace = live.trace
        if trace and not live.running and trace.settings.method != settings.method:
            trace = None  # another method has been chosen since, and is the one to explain
        shown = trace.settings if trace else settings
        notices = state.notices if state and state.settings == shown and not live.running else []
        self.card.show_settings(shown, next((str(each) for each in notices if each.code == "polished"), ""))
        if trace and trace.points and trace.step:
            self.empty.say("")
            self._show(trace)
        else:
            self.card.status.clear()
            self.empty.say(
                tr("Preparing the search…") if live.running else tr("Press Run to watch the search.")
            )

    def _show(self, trace: Trace) -> None:
        points = trace.points[:]
        place = self.replay.place_among(len(points))
        point, last = points[place], points[-1]
        self.replay.caption.setText(
            tr("Iteration {iteration:,} of {last:,}").format(iteration=place, last=last.iteration)
        )
        self.card.show_best(point.best, point.evaluations)
        swarms = [(at, view) for at, view in trace.views if isinstance(view, Swarm) and len(view.points) > 1]
        so_far = [view for at, view in swarms if at <= place]
        self.curves.show_trace(trace, place, self.session.live.earlier, so_far[-1].roles if so_far else ())
        for plot in (self.diversity, self.swarm):
            plot.setVisible(has_population(trace))
        self.diversity.show_shares([(at, view.diversity) for at, view in swarms], place, last.iteration)
        self.swarm.show_frames(so_far)
        features = trace.step.features if trace.step else None
        if features and features is not self._mapped:
            self._mapped = features
            self.topics.show_backdrop(None)
            self.worker.start(partial(Backdrop.of, features), self._take)
        self.topics.show_labels(point.labels, last.labels)

    def _take(self, backdrop: Backdrop) -> None:
        self.topics.show_backdrop(backdrop)
        self.invalidate()
