"""Several server processes on one socket. Each is replaced if it dies, and none outlives its parent.

gunicorn would do this, but not on Windows, and not with waitress's buffering of slow clients.
"""

import logging
import multiprocessing
import os
import signal
import socket
import threading
import time
from collections.abc import Callable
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


def leave(*_: object) -> None:
    """A signal handler that lets blocks and requests finish."""
    signal.signal(signal.SIGTERM, signal.SIG_IGN)
    raise SystemExit(0)


def _start(serve: Serve, listener: socket.socket, workers: list[BaseProcess]) -> Connection:
    context = multiprocessing.get_context("spawn")
    report, sender = context.Pipe(duplex=False)
    worker = context.Process(target=_work, args=(serve, listener, sender))
    # Inherited: Ctrl+C reaches the whole terminal, and is the parent's to handle.
    handler = signal.signal(signal.SIGINT, signal.SIG_IGN)
    try:
        worker.start()
        workers.append(worker)
    finally:
        signal.signal(signal.SIGINT, handler)
        sender.close()
    return report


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
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, leave)
    threading.Thread(target=_leave_with_parent, daemon=True).start()
    try:
        serve(listener, lambda: sender.send(None))
    except UserError as error:
        sender.send(error.message)


def _leave_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os.kill(os.getpid(), signal.SIGTERM)
        time.sleep(GRACE_SECONDS)
        os._exit(1)
