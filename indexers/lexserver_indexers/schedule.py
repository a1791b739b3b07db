"""Run indexers side by side, each as soon as what it needs is built."""

import multiprocessing
import os
import shutil
import signal
import sqlite3
from collections.abc import Callable, Iterable
from importlib import import_module
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess
from typing import NamedTuple, cast

from filelock import FileLock

from lexserver import paths
from lexserver.cache import Artefact, seal, whole_folder, with_needs
from lexserver.errors import UserError, is_disk_full
from lexserver.progress import Progress

_DISK_FULL = 28  # an indexer's exit status


class _Job(NamedTuple):
    artefact: Artefact
    process: BaseProcess
    progress: Progress


def build_artefacts(wanted: Iterable[Artefact], add_bar: Callable[[str], Progress]) -> None:
    """Build the missing ones, and whatever they need. Each has a process, whose memory goes with it."""
    waiting = [artefact for artefact in with_needs(wanted) if not artefact.built]
    running: dict[Connection, _Job] = {}
    try:
        while waiting or running:
            unfinished = {*waiting, *(job.artefact for job in running.values())}
            ready = [artefact for artefact in waiting if unfinished.isdisjoint(artefact.needs)]
            for artefact in ready[: (os.cpu_count() or 1) - len(running)]:
                waiting.remove(artefact)
                reports, process = _start(artefact)
                running[reports] = _Job(artefact, process, add_bar(artefact.title))
            for reports in cast(list[Connection], wait(running)):
                try:
                    running[reports].progress(*reports.recv())
                except EOFError:
                    _finish(running.pop(reports))
    finally:
        for job in running.values():
            job.process.terminate()
            job.process.join()


def _start(artefact: Artefact) -> tuple[Connection, BaseProcess]:
    context = multiprocessing.get_context("spawn")
    reports, sender = context.Pipe(duplex=False)
    process = context.Process(target=_build, args=(artefact, sender))
    process.start()
    sender.close()
    return reports, process


def _finish(job: _Job) -> None:
    job.process.join()
    if job.process.exitcode == _DISK_FULL:
        advice = f"The disk is full, so “{job.artefact.title}” was not built. Make room for {paths.cache()}."
        raise UserError("disk-full", advice)
    if not job.artefact.built:
        raise UserError(
            "build-failed",
            f"Could not build “{job.artefact.title}”. Check that {paths.cache()} is writable and has room, "
            "then run `lexserver build`.",
        )
    job.progress("", 1)


def _build(artefact: Artefact, sender: Connection) -> None:
    # Ctrl+C is the parent's to handle; it then asks us to stop, and we leave no scratch folder.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, _leave)
    try:
        _replace(artefact, lambda stage, done: sender.send((stage, done)))
    except BrokenPipeError:  # the parent was killed
        raise SystemExit(1) from None
    except (OSError, sqlite3.Error) as error:
        if is_disk_full(error):
            raise SystemExit(_DISK_FULL) from None
        raise


def _replace(artefact: Artefact, progress: Progress) -> None:
    paths.cache().mkdir(parents=True, exist_ok=True)
    with FileLock(paths.cache() / f".{artefact.name}.lock"):
        if artefact.built:  # by another lexserver, while we waited
            return
        for pattern in (f"{artefact.name}-*", f".{artefact.name}-*.partial"):
            for stale in paths.cache().glob(pattern):
                shutil.rmtree(stale, ignore_errors=True)
        artefact.location.unlink(missing_ok=True)  # a file, where the folder should be
        with whole_folder(artefact.location) as folder:
            indexer = import_module(f"lexserver_indexers.{artefact.name}")
            indexer.build(folder, progress)
            seal(folder)


def _leave(*_: object) -> None:
    raise SystemExit(1)
