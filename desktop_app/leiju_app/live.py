"""Carries the steps of a running search to the views, dropping frames so that it never slows the search."""

import time
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from math import inf
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QObject, QTimer, Signal

from leiju.base.arrays import Indices
from leiju.methods.method import KohonenMap, Step, Swarm
from leiju.settings import Settings

FRAME_SECONDS = 0.05
VIEW_SHARE = 0.04  # of the search's time that may go into views
FREE_SECONDS = 0.02  # that may go into views besides, so that a short search has them all
MOST_VIEWS = 200
EARLIER_RUNS = 5
TRACED_INDIVIDUALS, MAPPED_ROWS = 60, 1500


class Point(NamedTuple):
    iteration: int
    evaluations: int
    best: float
    mean: float  # of all the individuals
    fitness: np.ndarray  # of the first individuals
    labels: Indices  # of the first rows
    local_steps: int
    phase: str


@dataclass
class Trace:
    """What one search has done so far. The worker only appends to its lists or replaces a field whole."""

    settings: Settings
    points: list[Point] = field(default_factory=list)  # one for every step
    step: Step | None = None  # the latest, without its `view`
    views: list[tuple[int, Swarm | KohonenMap]] = field(default_factory=list)  # with their iterations


class Live(QObject):
    began = Signal()  # `trace` is new
    advanced = Signal()  # `trace` has grown; at most once a frame
    ended = Signal()  # finished, failed or stopped

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.trace: Trace | None = None
        self.earlier: deque[Trace] = deque(maxlen=EARLIER_RUNS)  # on this collection; points only
        self._n_shown = 0
        self._timer = QTimer(self, interval=round(FRAME_SECONDS * 1000))
        self._timer.timeout.connect(self._show)

    @property
    def running(self) -> bool:
        return self._timer.isActive()

    def forget(self) -> None:
        self.trace = None
        self.earlier.clear()

    def begin(self, settings: Settings) -> Callable[[Step, bool], None]:
        """Gives the function that the worker calls with each step, and with whether it is paused."""
        if self.trace and self.trace.points:
            self.earlier.append(Trace(self.trace.settings, self.trace.points))
        trace = self.trace = Trace(settings)
        self._n_shown = 0
        self._timer.start()
        self.began.emit()
        view_due = -inf

        def record(step: Step, paused: bool) -> None:
            nonlocal view_due
            labels, fitness = step.labels[:MAPPED_ROWS].copy(), step.fitness[:TRACED_INDIVIDUALS].copy()
            if trace.points and np.array_equal(trace.points[-1].labels, labels):
                labels = trace.points[-1].labels
            point = Point(
                step.iteration,
                step.evaluations,
                step.best_fitness,
                float(step.fitness.mean()),
                fitness,
                labels,
                step.local_steps,
                step.phase,
            )
            # First, so that a reader never has labels without their rows.
            trace.step = replace(step, view=None)
            if step.iteration:
                trace.points.append(point)
            else:  # each question has a search of its own
                trace.points, trace.views = [point], []
            # The search runs on many threads, and a view on this one, which may have to wait for its turn.
            now, used = time.perf_counter(), time.thread_time()
            replayed = settings.method == "sofm"  # every epoch of its training is kept
            if step.view and (replayed or paused or now >= view_due or not step.iteration):
                kept = trace.views if len(trace.views) < MOST_VIEWS else trace.views[::2]
                trace.views = [*kept, (step.iteration, step.view())]
                view_due = max(view_due, now - FREE_SECONDS / VIEW_SHARE)
                view_due += (time.thread_time() - used) / VIEW_SHARE

        return record

    def end(self) -> None:
        if self.running:
            self._timer.stop()
            self._show()
            self.ended.emit()

    def _show(self) -> None:
        if self.trace and len(self.trace.points) != self._n_shown:
            self._n_shown = len(self.trace.points)
            self.advanced.emit()
