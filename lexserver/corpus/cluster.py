"""Run a corpus's tasks on a Dask cluster. Dask runs a lost worker's tasks again elsewhere."""

import os
import re
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import CancelledError
from contextlib import contextmanager, suppress
from functools import cache
from importlib.metadata import version
from pathlib import Path
from typing import Any

from distributed import Client, KilledWorker, get_worker

from lexserver.corpus.artefacts import STARTER
from lexserver.corpus.mining import forget_miner
from lexserver.corpus.workers import Workers, ahead
from lexserver.errors import ConflictError, UnavailableError, UserError
from lexserver.garbage import collect_rarely

CONNECT_SECONDS = 10
PATIENCE_SECONDS = 120  # with no worker running: time enough for one to be started again
_SAME_RELEASE = "Install the same release on the scheduler and on every worker."


@contextmanager
def open_cluster(address: str, shared: Path) -> Iterator[Workers]:
    """`shared` is new and has a name of its own, so a worker that finds it sees our disk."""
    try:
        client = Client(address or "none://", timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        advice = "Give the address that `dask scheduler` prints, such as tcp://10.0.0.5:8786."
        raise UnavailableError(
            "no-scheduler", f"No Dask scheduler answers at “{address}”. {advice}"
        ) from error
    with client:
        cluster = _Cluster(client, address, shared)
        cluster.check_workers()
        try:
            yield Workers(cluster.map, cluster.map)
        finally:
            if client.status == "running":
                with suppress(OSError):  # or the workers would keep the index's files open
                    client.run(forget_miner, on_error="ignore")


class _Cluster:
    def __init__(self, client: Any, address: str, shared: Path) -> None:
        self._client, self._address, self._shared = client, address, shared
        self._threads = 1
        self._last_running = time.monotonic()

    def check_workers(self) -> None:
        """Refuse a cluster that cannot do the job before any of it is done."""
        with self._explained():
            if not self._count_threads():
                advice = f"Start some: dask worker {self._address} --nthreads 1 --memory-limit 0"
                raise UnavailableError("no-workers", f"The scheduler has no running workers. {advice}")
            # A function from the standard library, which a worker can run whatever it has installed.
            for worker, theirs in self._client.run(version, "lexserver", on_error="return").items():
                if theirs != version("lexserver") and not isinstance(theirs, OSError):
                    raise _other_release(
                        worker, theirs if isinstance(theirs, str) else "", version("lexserver")
                    )
            for outcome in self._client.run(_check, _release(), self._shared, on_error="return").values():
                if isinstance(outcome, Exception) and not isinstance(outcome, OSError):  # that one is gone
                    raise outcome

    def map(self, function: Callable[[Any], Any], tasks: Sequence[Any]) -> Iterator[Any]:
        with self._explained():
            self._count_threads()
            futures = (
                self._client.submit(_work, _release(), self._shared, function, task, pure=False)
                for task in tasks
            )
            yield from map(self._result, ahead(futures, lambda: self._threads))

    def _result(self, future: Any) -> Any:
        while True:
            with suppress(TimeoutError):
                return future.result(timeout=2)
            if future.status == "error":  # the task's own timeout
                return future.result()
            if not self._count_threads() and time.monotonic() - self._last_running > PATIENCE_SECONDS:
                advice = "Start them with --memory-limit 0, since Dask counts mapped files as memory."
                raise UnavailableError("no-workers", f"Every worker has stopped or paused. {advice}")

    def _count_threads(self) -> int:
        if self._client.scheduler is None:
            raise ConnectionError
        workers = self._client.sync(self._client.scheduler.identity, n_workers=-1)["workers"].values()
        if threads := sum(worker["nthreads"] for worker in workers if worker["status"] == "running"):
            self._threads, self._last_running = threads, time.monotonic()
        return threads

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except KilledWorker as error:
            advice = "Give each more memory, and start it with --memory-limit 0."
            raise UnavailableError("worker-lost", f"Workers kept dying on one task. {advice}") from error
        except Exception as error:
            # Dask passes some errors on only as text.
            if re.search("ModuleNotFoundError|ImportError|deserialization", repr(error)):
                message = f"Part of the cluster cannot load lexserver. {_SAME_RELEASE}"
                raise ConflictError("worker-version", message) from error
            is_cut_off = isinstance(error, CancelledError | ConnectionError) or "CommClosed" in repr(error)
            if is_cut_off or self._client.status != "running":
                message = f"The scheduler at “{self._address}” was lost. Start it, and try again."
                raise UnavailableError("no-scheduler", message) from error
            raise


@cache
def _release() -> str:
    """The starter corpus's stamp covers the index's format, the tagger and the rule tables."""
    return f"{version('lexserver')} ({STARTER.stamp})"


def _other_release(worker: str, theirs: str, ours: str) -> UserError:
    has = f"lexserver {theirs}" if theirs else "no lexserver"
    return ConflictError(
        "worker-version", f"The worker {worker} has {has}, and this is {ours}. {_SAME_RELEASE}"
    )


def _check(release: str, shared: Path, dask_worker: Any) -> None:
    if _release() != release:
        raise _other_release(dask_worker.address, _release(), release)
    if not os.access(shared, os.R_OK | os.X_OK):
        raise ConflictError(
            "folder-not-shared",
            f"The worker {dask_worker.address} cannot see {shared.parent}. "
            "Mount it at that path on every machine, and run the workers as the same user.",
        )


def _work(release: str, shared: Path, function: Callable[[Any], Any], task: Any) -> Any:
    _check(release, shared, get_worker())  # a worker may have joined since the start
    collect_rarely()
    try:
        return function(task)
    except UserError as error:  # such as an index that is missing from this worker's cache
        raise type(error)(error.code, f"On the worker {get_worker().address}: {error}") from error
