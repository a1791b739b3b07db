"""Adding an uploaded corpus in the background, while the page asks how far it has come."""

import json
import logging
import re
import secrets
import shutil
import threading
import time
from collections.abc import Iterable
from contextlib import ExitStack, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO, Any

from filelock import FileLock, Timeout

from lexserver import paths
from lexserver.corpus.catalogue import add_corpus, check_new_name
from lexserver.corpus.sources.clutter import is_system_file
from lexserver.errors import NotFoundError, UserError

MAX_BYTES = 2**30
MAX_FILES = 50_000

_UNSAFE = re.compile(r'[\x00-\x1f<>:"|?*]')
_NAME_BYTES = 240
_KEPT_SECONDS = 7 * 24 * 3600


def start_upload(name: str, files: Iterable[tuple[str, IO[bytes]]]) -> dict[str, Any]:
    check_new_name(name)
    scratch = TemporaryDirectory(prefix="lexserver-upload-")
    for number, (filename, content) in enumerate(files):
        path = Path(scratch.name, *_safe_parts(filename))
        if path.exists():
            path = path.with_name(f"{number}-{path.name}")
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("wb") as file:
            shutil.copyfileobj(content, file)
    job = {"id": secrets.token_hex(8), "name": name, "state": "running", "stage": "waiting", "done": 0.0}
    _forget_old_jobs()
    held = ExitStack()
    held.enter_context(_running(str(job["id"])))
    held.enter_context(scratch)
    _report(job)
    threading.Thread(target=_add, args=(dict(job), scratch.name, held), daemon=True).start()
    return job


def upload_status(job_id: str) -> dict[str, Any]:
    """Any worker process can answer, since a job's state is in a file."""
    if re.fullmatch("[0-9a-f]{16}", job_id) and _state_file(job_id).exists():
        try:
            with _running(job_id).acquire(blocking=False):
                if (job := json.loads(_state_file(job_id).read_bytes()))["state"] != "running":
                    return job
        except Timeout:
            return json.loads(_state_file(job_id).read_bytes())
    raise NotFoundError(
        "no-upload", "lexserver has restarted since this upload. If the corpus is missing, send it again."
    )


def _add(job: dict[str, Any], folder: str, held: ExitStack) -> None:
    with held:
        try:
            # Not the folder itself, whose name would come before every document's.
            locations = sorted(str(path) for path in Path(folder).iterdir() if not is_system_file(path.name))
            corpus = add_corpus(
                job["name"], locations, lambda stage, done: _report(job, stage=stage, done=done)
            )
            _report(job, corpus=corpus, state="done")
        except UserError as error:
            _report(job, message=error.message.replace(folder, "the upload"), state="failed")
        except Exception as error:  # nobody else would hear of it, and the page would wait for ever
            logging.exception("Adding a corpus failed")
            _report(job, message=f"Nothing was added: {error}", state="failed")


def _report(job: dict[str, Any], **news: Any) -> None:
    job.update(news)
    draft = _state_file(f"{job['id']}-{threading.get_ident()}")
    draft.write_text(json.dumps(job), encoding="utf-8")
    with suppress(PermissionError):  # on Windows, while it is being read
        draft.replace(_state_file(job["id"]))


def _state_file(job_id: str) -> Path:
    return paths.home() / f".upload-{job_id}.partial"


def _running(job_id: str) -> FileLock:
    """Held while a job runs, and let go by the system if its process dies."""
    return FileLock(paths.home() / f".upload-{job_id}.lock", thread_local=False)


def _forget_old_jobs() -> None:
    for file in paths.home().glob(".upload-*"):
        with suppress(FileNotFoundError):
            if file.stat().st_mtime < time.time() - _KEPT_SECONDS:
                file.unlink()


def _safe_parts(filename: str) -> list[str]:
    """A browser's relative path, unable to leave the scratch folder."""
    parts = (_UNSAFE.sub("_", part) for part in re.split(r"[/\\]", filename) if part.strip(". "))
    short = [part.encode(errors="replace")[-_NAME_BYTES:].decode(errors="ignore") for part in parts]
    return short[-10:] or ["upload.txt"]
