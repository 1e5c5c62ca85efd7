"""The one handle through which every stage reports, pauses and is cancelled."""

import threading
import time
from collections.abc import Callable
from typing import NamedTuple

from leiju.base.language import mark

STAGES = {
    "read": mark("Reading"),
    "text": mark("Finding words"),
    "features": mark("Comparing documents"),
    "search": mark("Searching"),
    "describe": mark("Naming topics"),
}
SECONDS_BETWEEN_REPORTS = 0.05


class Cancelled(Exception):
    """Raised inside a stage after `Progress.cancel`."""


class Report(NamedTuple):
    title: str  # goes through `tr`
    done: int
    total: int  # 0 where unknown
    seconds: float  # since the stage began
    counted: bool = True  # False where `done` counts parts of the work that the user does not know
    skippable: bool = False  # whether the work can go on without the rest of this stage

    @property
    def seconds_left(self) -> float | None:
        return self.seconds * (self.total - self.done) / self.done if 0 < self.done <= self.total else None


class Progress:
    """The work calls `begin`, `advance` and `check`; any other thread may pause, step, resume or cancel."""

    def __init__(self, listener: Callable[[Report], None] | None = None) -> None:
        self._listener = listener
        self._changed = threading.Condition()
        self._cancelled = False
        self._steps_allowed: int | None = None  # None while not paused
        self._title, self._done, self._total, self._counted = "", 0, 0, True
        self._skippable = self.skipped = False
        self._began = self._reported = time.perf_counter()

    def begin(self, title: str, total: int = 0, *, counted: bool = True, skippable: bool = False) -> None:
        self._skippable, self.skipped = skippable, False
        self._title, self._done, self._total, self._counted = title, 0, total, counted
        self._began = time.perf_counter()
        self._report()
        self.check()

    def end(self) -> None:
        """No stage is running, so a bar makes way for other output."""
        self.begin("")

    def advance(self, amount: int = 1) -> None:
        """Finish one step of the stage. While paused, this is where the work waits."""
        self._done += amount
        if self.paused or time.perf_counter() - self._reported > SECONDS_BETWEEN_REPORTS:
            self._report()
        with self._changed:
            if self._steps_allowed is not None:
                waiting_since = time.perf_counter()
                self._changed.wait_for(lambda: self._cancelled or self._steps_allowed != 0)
                self._began += time.perf_counter() - waiting_since
                if self._steps_allowed:
                    self._steps_allowed -= 1
        self.check()

    def check(self) -> None:
        if self._cancelled:
            raise Cancelled

    @property
    def paused(self) -> bool:
        return self._steps_allowed is not None

    def pause(self) -> None:
        self._allow(0)

    def step(self) -> None:
        """Let one more step run, then pause."""
        self._allow((self._steps_allowed or 0) + 1)

    def resume(self) -> None:
        self._allow(None)

    def skip(self) -> None:
        """Give up the rest of the stage, if it allows that, and go on."""
        self.skipped = self._skippable

    def cancel(self) -> None:
        self._cancelled = True
        self._allow(None)

    def _allow(self, steps: int | None) -> None:
        with self._changed:
            self._steps_allowed = steps
            self._changed.notify_all()

    def _report(self) -> None:
        self._reported = time.perf_counter()
        if self._listener:
            seconds = self._reported - self._began
            self._listener(
                Report(self._title, self._done, self._total, seconds, self._counted, self._skippable)
            )
