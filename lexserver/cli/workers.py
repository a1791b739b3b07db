"""Several server processes on one socket. Each is replaced if it dies, and none outlives its parent.

gunicorn would do this, but not on Windows, and not with waitress's buffering of slow clients.
"""

import logging
import multiprocessing
import os
import signal
import socket
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess

from lexserver.errors import UserError

GRACE_SECONDS = 8  # to finish the requests in hand

# Serves on a socket, and calls the function once it is ready.
Serve = Callable[[socket.socket, Callable[[], None]], None]


def supervise(serve: Serve, listener: socket.socket, count: int, on_ready: Callable[[], None]) -> None:
    """Returns only by an exception, such as Ctrl+C's, and stops the workers on the way."""
    workers: list[BaseProcess] = []
    try:
        for report in [_start(serve, listener, workers) for _ in range(count)]:
            if failure := _failure(report):
                raise UserError("worker-failed", failure)
        on_ready()
        while True:
            ended = wait([worker.sentinel for worker in workers])
            dead = next(worker for worker in workers if worker.sentinel in ended)
            dead.join()
            workers.remove(dead)
            logging.warning("Worker %s ended with status %s. Starting another.", dead.pid, dead.exitcode)
            if failure := _failure(_start(serve, listener, workers)):
                logging.error(failure)
                time.sleep(2)
    finally:
        _stop(workers)


@contextmanager
def alongside(job: Callable[[], None], head_start: float) -> Iterator[None]:
    """Run a job in a process of its own. The block waits some seconds for it, and stops it at its own end."""
    running: list[BaseProcess] = []
    try:
        _spawn(running, _help, job)
        running[0].join(head_start)
        yield
    finally:
        _stop(running)


def leave(*_: object) -> None:
    """A signal handler that lets blocks and requests finish."""
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    raise SystemExit(0)


def _start(serve: Serve, listener: socket.socket, workers: list[BaseProcess]) -> Connection:
    report, sender = multiprocessing.Pipe(duplex=False)
    with sender:
        _spawn(workers, _work, serve, listener, sender)
    return report


def _spawn(workers: list[BaseProcess], target: Callable[..., None], *arguments: object) -> None:
    worker = multiprocessing.get_context("spawn").Process(target=target, args=arguments)
    # Inherited: Ctrl+C reaches the whole terminal, and is the parent's to handle.
    handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        worker.start()
        workers.append(worker)
    finally:
        signal.signal(signal.SIGINT, handler)


def _failure(report: Connection) -> str | None:
    with report:
        try:
            return report.recv()
        except EOFError:
            return "A worker ended before it was ready. If memory is short, try fewer --workers."


def _stop(workers: list[BaseProcess]) -> None:
    deadline = time.monotonic() + GRACE_SECONDS
    try:
        for worker in workers:
            worker.terminate()
        for worker in workers:
            worker.join(max(0, deadline - time.monotonic()))
    finally:  # also on a second Ctrl+C
        for worker in workers:
            worker.kill()
            worker.join()


def _work(serve: Serve, listener: socket.socket, sender: Connection) -> None:
    _follow_parent()
    try:
        serve(listener, lambda: sender.send(None))
    except UserError as error:
        sender.send(error.message)


def _help(job: Callable[[], None]) -> None:
    _follow_parent()
    try:
        job()
    except (UserError, OSError) as error:
        print(f"Warning: {error}", file=sys.stderr)


def _follow_parent() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, leave)
    threading.Thread(target=_leave_with_parent, daemon=True).start()


def _leave_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os.kill(os.getpid(), signal.SIGTERM)
        time.sleep(GRACE_SECONDS)
        os._exit(1)
