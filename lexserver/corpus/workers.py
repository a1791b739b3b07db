"""Spread work over this machine's cores."""

import gc
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from typing import Any

CORES = min(os.cpu_count() or 1, 8)  # each worker needs some 400 MB

Mapper = Callable[..., Iterator[Any]]


def collect_rarely() -> None:
    """Indexing makes millions of small tuples and no cycles. By default, looking for some takes a fifth of its time."""
    gc.set_threshold(200_000, 100, 100)


@contextmanager
def process_map(worthwhile: bool) -> Iterator[Mapper]:
    """A `map` over worker processes. They take a second to start, so a small job gets the plain one."""
    if not worthwhile or CORES == 1:
        yield map
        return
    pool = ProcessPoolExecutor(CORES, multiprocessing.get_context("spawn"), _follow_parent)
    try:
        yield pool.map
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
