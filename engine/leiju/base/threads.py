"""Spreads GIL-free work over the cores. Results come back in order, whatever the number of threads."""

import os
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from functools import cache
from typing import TypeVar

from threadpoolctl import threadpool_limits

from leiju.base.language import mark
from leiju.base.messages import LeijuError

Item = TypeVar("Item")
Outcome = TypeVar("Outcome")

_thread = threading.local()


def thread_count() -> int:
    """The cores this process may use, or `LEIJU_THREADS`."""
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count()
    given = os.environ.get("LEIJU_THREADS", "").strip()
    if given and not given.isdecimal():
        raise LeijuError(
            "bad-value", mark("LEIJU_THREADS must be a whole number, not “{given}”."), given=given
        )
    return max(1, int(given or cores or 1))


@contextmanager
def single_blas_thread() -> Iterator[None]:
    """BLAS's own threads would compete with ours, and make sums depend on their number."""
    with threadpool_limits(1, "blas"):
        yield


def spans(length: int, size: int) -> list[slice]:
    return [slice(start, min(start + size, length)) for start in range(0, length, size)]


def imap(function: Callable[[Item], Outcome], items: Iterable[Item]) -> Iterator[Outcome]:
    """Like `map`, running only a little ahead of the consumer, so that to stop asking is to cancel."""
    n_threads = thread_count()
    if _works_alone():
        yield from map(function, items)
        return
    running: deque[Future[Outcome]] = deque()
    try:
        for item in items:
            running.append(_shared_pool(n_threads).submit(function, item))
            if len(running) > 2 * n_threads:
                yield running.popleft().result()
        while running:
            yield running.popleft().result()
    finally:
        for future in running:
            future.cancel()


def parallel_map(function: Callable[[Item], Outcome], items: Iterable[Item]) -> list[Outcome]:
    items = list(items)
    return [function(items[0])] if len(items) == 1 else list(imap(function, items))


def side_by_side(first: Callable[[], Item], second: Callable[[], Outcome]) -> tuple[Item, Outcome]:
    """Both outcomes. Each job may use `imap`, and fills the cores that the other's serial parts leave."""
    if _works_alone():
        return first(), second()
    with ThreadPoolExecutor(1, "leiju-beside") as beside:
        future = beside.submit(second)
        return first(), future.result()


def _works_alone() -> bool:
    """A pool thread that waited on its pool could hang."""
    return thread_count() == 1 or getattr(_thread, "in_pool", False)


def new_pool(n_threads: int) -> ThreadPoolExecutor:
    """Threads whose own calls to `imap` and `parallel_map` stay on the one thread."""
    return ThreadPoolExecutor(n_threads, "leiju", initializer=lambda: setattr(_thread, "in_pool", True))


_shared_pool = cache(new_pool)
