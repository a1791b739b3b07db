"""Reading a stranger's file in a process of its own.

A small PDF or archive can take gigabytes or hours inside a library, where no limit of ours can reach it.
"""

import multiprocessing
import sys
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection
from typing import Any, TypeVar

from lexserver.errors import DiskFullError, TooLargeError, UserError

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
    from lexserver.api.logs import keep_discreet, trace

    keep_discreet()
    tempfile.tempdir = scratch
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_DATA, (MAX_MEMORY_BYTES, MAX_MEMORY_BYTES))
        resource.setrlimit(resource.RLIMIT_FSIZE, (MAX_SCRATCH_FILE_BYTES, MAX_SCRATCH_FILE_BYTES))
        resource.setrlimit(resource.RLIMIT_CPU, (MAX_SECONDS, MAX_SECONDS))  # in case the server dies first
    try:
        result = job()
    except (MemoryError, DiskFullError):
        result = _too_costly()
    except UserError as error:
        result = _too_costly() if isinstance(error.__cause__, MemoryError) else error
    except Exception as error:
        print(trace(error), file=sys.stderr)
        result = UserError("damaged-file", "The file could not be read. Save it again, or paste its text.")
    with suppress(MemoryError):
        sender.send((result, time.process_time()))


def _too_costly() -> UserError:
    return TooLargeError("too-costly", "The file takes too much time or memory to read. Split it into parts.")
