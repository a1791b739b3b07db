"""Spread work over this machine's cores, or over a cluster's.

A task only reads files and returns a value. The process that hands out tasks does all the writing, in
the tasks' order, so a task can run anywhere, twice or late, and the result is the same.
"""

import atexit
import gc
import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Executor, ProcessPoolExecutor, ThreadPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import AbstractContextManager, nullcontext
from importlib.util import find_spec
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from lexserver.errors import UnavailableError, UserError
from lexserver.garbage import collect_rarely

CORES = min(os.cpu_count() or 1, 8)  # each worker needs some 400 MB
TASKS_AHEAD = 4  # for each worker: enough to keep it busy, and a bound on the results that wait their turn

Task = TypeVar("Task")
Result = TypeVar("Result")
Run = Callable[[Callable[[Any], Any], Sequence[Any]], Iterator[Any]]


class Workers(NamedTuple):
    """Two kinds of `map`."""

    python: Run  # for tasks that hold the GIL
    compiled: Run  # for tasks that release it


def map_on_cores(function: Callable[[Task], Result], tasks: Sequence[Task]) -> Iterator[Result]:
    """`map`, in worker processes that end with the last result. One task is not worth starting them."""
    if min(CORES, len(tasks)) <= 1:
        yield from map(function, tasks)
        return
    pool = ProcessPoolExecutor(CORES, multiprocessing.get_context("spawn"), _follow_parent)
    try:
        yield from _map_on(pool, function, tasks)
    except BrokenProcessPool:
        advice = "A worker process was stopped, perhaps for lack of memory. Free some, and try again."
        raise UnavailableError("worker-lost", advice) from None


def map_on_threads(function: Callable[[Task], Result], tasks: Sequence[Task]) -> Iterator[Result]:
    return _map_on(ThreadPoolExecutor(CORES), function, tasks)


LOCAL = Workers(map_on_cores, map_on_threads)
IN_THIS_PROCESS = Workers(map, map_on_threads)


def open_workers(scheduler: str | None, shared: Path) -> AbstractContextManager[Workers]:
    """This machine's cores, or the Dask cluster at an address, whose workers must see `shared`."""
    if scheduler is None:
        return nullcontext(LOCAL)
    if not find_spec("distributed"):
        raise UserError("no-dask", "A scheduler needs Dask. In lexserver's folder: pip install '.[dask]'")
    from lexserver.corpus.cluster import open_cluster

    return open_cluster(scheduler, shared)


def ahead(futures: Iterable[Result], workers: Callable[[], int]) -> Iterator[Result]:
    """The same futures, each given once enough later ones have been started."""
    started: deque[Result] = deque()
    for future in futures:
        started.append(future)
        while len(started) > TASKS_AHEAD * workers():
            yield started.popleft()
    while started:
        yield started.popleft()


def _map_on(pool: Executor, function: Callable[[Task], Result], tasks: Sequence[Task]) -> Iterator[Result]:
    try:
        for future in ahead((pool.submit(function, task) for task in tasks), lambda: CORES):
            yield future.result()
    finally:
        pool.shutdown(cancel_futures=True)


def _follow_parent() -> None:
    """Leave Ctrl+C to the parent, and do not outlive it if it is killed."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    collect_rarely()
    atexit.register(gc.freeze)  # spares one last search on the way out

    def watch() -> None:
        if parent := multiprocessing.parent_process():
            parent.join()
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()
