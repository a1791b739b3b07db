"""Spread work over this machine's cores."""

import gc
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from typing import TypeVar

CORES = min(os.cpu_count() or 1, 8)  # each worker needs some 400 MB

Task = TypeVar("Task")
Result = TypeVar("Result")


def collect_rarely() -> None:
    """Indexing makes millions of tuples and no cycles; the usual search for some takes a fifth of it."""
    gc.set_threshold(200_000, 100, 100)


def map_on_cores(function: Callable[[Task], Result], tasks: Sequence[Task]) -> Iterator[Result]:
    """`map`, in worker processes that end with the last result. One task is not worth starting them."""
    if min(CORES, len(tasks)) <= 1:
        yield from map(function, tasks)
        return
    pool = ProcessPoolExecutor(CORES, multiprocessing.get_context("spawn"), _follow_parent)
    try:
        yield from pool.map(function, tasks)
    finally:
        pool.shutdown(cancel_futures=True)


def _follow_parent() -> None:
    """Leave Ctrl+C to the parent, and do not outlive it if it is killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    collect_rarely()

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()
