"""A progress bar on standard error, shown only on a terminal. A stage without a title clears it."""

import sys
import threading
from typing import Any, Self

from leiju.base.language import tr
from leiju.base.progress import Report


class Bar:
    def __init__(self) -> None:
        self._bar: Any = None
        self._stage = "", 0
        self._lock = threading.RLock()  # tqdm's own may start a helper process, which a frozen program cannot

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._clear()

    def show(self, report: Report) -> None:
        if not sys.stderr.isatty():
            return
        from tqdm import tqdm

        tqdm.set_lock(self._lock)
        if self._bar is None or (report.title, report.total) != self._stage or report.done < self._bar.n:
            self._clear()
            if not report.title:
                return
            layout = "{desc} {percentage:3.0f}%|{bar:30}| {remaining}" if report.total else "{desc}…"
            self._stage = report.title, report.total
            self._bar = tqdm(desc=tr(report.title), total=report.total, leave=False, bar_format=layout)
        self._bar.update(report.done - self._bar.n)

    def _clear(self) -> None:
        if self._bar is not None:
            self._bar.close()
            self._bar = None
