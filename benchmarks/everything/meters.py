"""The clock, and the memory of what the benchmark has started."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from itertools import count
from types import SimpleNamespace

import psutil

_clock = SimpleNamespace(start=0.0)


def timed(action: Callable[..., object], *arguments: object) -> float:
    restart_clock()
    action(*arguments)
    return time.perf_counter() - _clock.start


def restart_clock() -> None:
    """What an action did before this call only set the scene, and is not counted."""
    _clock.start = time.perf_counter()


def pythons() -> list[psutil.Process]:
    """Servers, commands, peers and their workers, but not the browser."""
    found = []
    for process in psutil.Process().children(recursive=True):
        with suppress(psutil.Error):
            if process.name().lower().startswith("python") and "resource_tracker" not in str(
                process.cmdline()
            ):
                found.append(process)
    return found


def megabytes(processes: list[psutil.Process]) -> int:
    """Resident, so a mapped file counts in each process that has read it."""
    total = 0
    for process in processes:
        with suppress(psutil.Error):
            total += process.memory_info().rss
    return total // 2**20


@contextmanager
def watching_memory() -> Iterator[list[int]]:
    """Samples, in megabytes, until the block ends."""
    samples: list[int] = []
    ended = threading.Event()

    def watch() -> None:
        for tick in count():
            if tick % 8 == 0:  # listing costs far more than asking
                processes = pythons()
            samples.append(megabytes(processes))
            if ended.wait(0.025):
                break
        samples.append(megabytes(pythons()))

    watcher = threading.Thread(target=watch)
    watcher.start()
    try:
        yield samples
    finally:
        ended.set()
        watcher.join()
