"""Reading a stranger's file in a process of its own.

A small PDF or archive can take gigabytes or hours inside a library, where no limit of ours can reach it.
"""

import logging
import multiprocessing
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any, TypeVar

from lexserver.api.logs import keep_discreet, trace
from lexserver.errors import TooLargeError, UserError, is_disk_full

MAX_SECONDS = 60
MAX_MEMORY_BYTES = 2**30
MAX_SCRATCH_FILE_BYTES = 256 * 2**20

Result = TypeVar("Result")


def confined(job: Callable[[], Result], used: Callable[[float], None]) -> Result:
    """The result of a job that can be pickled. `used` is told how many seconds of processor time it took."""
    context = multiprocessing.get_context("spawn")
    receiver, sender = context.Pipe(duplex=False)
    started, outcome = time.monotonic(), None
    with tempfile.TemporaryDirectory(prefix="lexserver-") as scratch, receiver:
        process = context.Process(target=_work, args=(job, scratch, sender), daemon=True)
        with sender:
            process.start()
        try:
            with suppress(EOFError):
                outcome = receiver.recv() if receiver.poll(MAX_SECONDS) else None
        finally:
            process.kill()
            process.join()
    result, seconds = outcome or (_too_costly(), time.monotonic() - started)
    used(seconds)
    if isinstance(result, UserError):
        raise result
    return result


def _work(job: Callable[[], Any], scratch: str, sender: Connection) -> None:
    keep_discreet()
    tempfile.tempdir = scratch
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (MAX_MEMORY_BYTES, MAX_MEMORY_BYTES))
        resource.setrlimit(resource.RLIMIT_FSIZE, (MAX_SCRATCH_FILE_BYTES, MAX_SCRATCH_FILE_BYTES))
        resource.setrlimit(resource.RLIMIT_CPU, (MAX_SECONDS, MAX_SECONDS))  # in case the server dies first
    try:
        result = job()
    except Exception as error:
        result = _explained(error)
    # A library that ran out of memory may have called the file damaged, or have kept only part of it.
    if sys.platform == "linux" and _peak_memory() > 0.85 * MAX_MEMORY_BYTES:
        result = _too_costly()
    with suppress(MemoryError):
        sender.send((result, time.process_time()))


def _explained(error: Exception) -> UserError:
    cause = error.__cause__ or error
    if isinstance(cause, MemoryError) or is_disk_full(cause):
        return _too_costly()
    if isinstance(error, UserError):
        return error
    logging.error("Reading a file failed.\n%s", trace(error))
    return UserError("damaged-file", "The file could not be read. Save it again, or paste its text.")


def _peak_memory() -> int:
    return 1024 * int(Path("/proc/self/status").read_text().partition("VmHWM:")[2].split()[0])


def _too_costly() -> UserError:
    return TooLargeError("too-costly", "The file takes too much time or memory to read. Split it into parts.")
