"""The Search view: a method at work."""

from PySide6.QtWidgets import QGridLayout, QWidget

from desktop_app.plots.curves import FitnessCurves, has_population
from desktop_app.plots.method_card import MethodCard
from desktop_app.plots.swarm import Individuals, SwarmPlot
from desktop_app.plots.view import View
from desktop_app.session import Session
from desktop_app.widgets.basics import column
from desktop_app.widgets.empty import EmptyState
from engine.base.language import tr
from engine.methods.method import Swarm


class SearchView(View):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.card = MethodCard()
        self.curves = FitnessCurves(tr("Fitness by iteration"))
        self.curves.set_labels(tr("Iteration"), title=tr("Fitness (lower is better)"))
        self.individuals, self.swarm = Individuals(), SwarmPlot()
        self._moving = EmptyState(self.swarm)
        plots = QWidget()
        self._grid = QGridLayout(plots)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.addWidget(self.curves, 0, 0, 1, 2)
        self._grid.addWidget(self.individuals, 1, 0)
        self._grid.addWidget(self._moving, 1, 1)
        self._grid.setRowStretch(0, 6)
        for side in (0, 1):
            self._grid.setColumnStretch(side, 1)
        self.empty = EmptyState(plots)
        layout = column(self.card, margin=12)
        layout.addWidget(self.empty, 1)
        self.setLayout(layout)
        session.live.add_viewer(self)
        session.live.advanced.connect(self.offer_frame)
        for signal in (
            session.live.began,
            session.live.ended,
            session.settings_changed,
            session.source_changed,
        ):
            signal.connect(self.invalidate)

    def refresh(self) -> None:
        live, settings = self.session.live, self.session.settings
        trace = live.trace
        if trace and not live.running and trace.settings.method != settings.method:
            trace = None  # another method has been chosen since, and is the one to explain
        self.card.show_settings(trace.settings if trace else settings)
        if not (trace and trace.points and trace.step):
            self.card.status.clear()
            self.empty.say(
                tr("Preparing the search…") if live.running else tr("Press Run to watch the search.")
            )
            return
        step = trace.step
        self.empty.say("")
        self.curves.show_trace(trace, live.earlier)
        status = tr("Iteration {iteration:,}, best {fitness:.6g}")
        self.card.status.setText(status.format(iteration=step.iteration, fitness=step.best_fitness))
        frames = [view for _, view in trace.views if isinstance(view, Swarm) and len(view.points) > 1]
        many = has_population(trace)
        self.individuals.setVisible(many)
        self._moving.setVisible(many)
        self._grid.setRowStretch(1, 5 * many)
        self.individuals.show_fitness(step.fitness)
        self._moving.say("" if frames else tr("Run with this tab open to see the individuals move."))
        if frames:
            self.swarm.show_frames(frames)
