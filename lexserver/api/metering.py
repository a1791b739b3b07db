"""Holding visitors to their share of the processor. Every call is timed, so no route can be forgotten."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from flask import Response, g, request

from lexserver.api import rates
from lexserver.api.caller import known_learner, may_edit
from lexserver.api.confinement import Result, confined
from lexserver.errors import DiskFullError
from lexserver.learner.allowances import TooOftenError

# Calls that analyse a text, search a corpus, or make a test or a file. They are counted as well as timed.
COSTLY = (
    "/api/books",
    "/api/chunks",
    "/api/concordance",
    "/api/highlight",
    "/api/kanji/drawing",
    "/api/me/export",
    "/api/reading",
    "/api/saved/export",
    "/api/writing",
)
FREE_SECONDS = 0.005  # less is not worth writing down
FETCHES_AT_ONCE = 3  # of a worker's threads; one that waits for a slow site uses no processor time

_fetching = threading.BoundedSemaphore(FETCHES_AT_ONCE)


def admit() -> None:
    if not request.path.startswith("/api/") or request.path == "/api/health" or may_edit():
        return
    g.work, g.started = rates.WORK_SECONDS.buckets(known_learner()), time.thread_time()
    with suppress(DiskFullError):  # looking things up goes on
        rates.allowances().check(*g.work)
        if request.path.startswith(COSTLY):
            rates.take(rates.COSTLY_CALLS, known_learner())


def charge(response: Response) -> Response:
    if "work" not in g:
        return response
    allowances, buckets, started = rates.allowances(), g.work, g.started

    def settle() -> None:
        nonlocal started
        seconds, started = time.thread_time() - started, time.thread_time()
        if seconds > FREE_SECONDS:
            with suppress(DiskFullError):
                allowances.charge(*buckets, amount=seconds)

    settle()
    if response.is_streamed and not response.direct_passthrough:  # an export is made as it is sent
        response.call_on_close(settle)
    return response


def read_safely(job: Callable[[], Result]) -> Result:
    """Run a job that parses a file. A visitor's is confined, and counted as their work."""
    if may_edit():
        return job()
    return confined(job, lambda seconds: rates.allowances().charge(*g.work, amount=seconds))


@contextmanager
def fetching() -> Iterator[None]:
    if may_edit():
        yield
        return
    if not _fetching.acquire(blocking=False):
        raise TooOftenError("rate-limited", rates.FETCHES.what, 2)
    try:
        rates.take(rates.FETCHES, known_learner())
        yield
    finally:
        _fetching.release()
