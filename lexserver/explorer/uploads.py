"""Adding an uploaded corpus in the background, while the page asks how far it has come."""

import logging
import re
import secrets
import shutil
import threading
from collections.abc import Iterable
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import IO, Any

from lexserver.corpus.catalogue import add_corpus, check_new_name
from lexserver.errors import NotFoundError, UserError

MAX_BYTES = 2**30
MAX_FILES = 50_000

_UNSAFE = re.compile(r'[\x00-\x1f<>:"|?*]')
_jobs: dict[str, dict[str, Any]] = {}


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
    _jobs[str(job["id"])] = job
    threading.Thread(target=_add, args=(job, scratch), daemon=True).start()
    return dict(job)


def upload_status(job_id: str) -> dict[str, Any]:
    if job_id not in _jobs:
        raise NotFoundError(
            "no-upload", "lexserver has restarted since this upload. If the corpus is missing, send it again."
        )
    return dict(_jobs[job_id])


def _add(job: dict[str, Any], scratch: TemporaryDirectory[str]) -> None:
    with scratch:
        try:
            corpus = add_corpus(
                job["name"], [scratch.name], lambda stage, done: job.update(stage=stage, done=done)
            )
            job.update(corpus=corpus, state="done")
        except UserError as error:
            job.update(message=error.message.replace(scratch.name, "the upload"), state="failed")
        except Exception as error:  # nobody else would hear of it, and the page would wait for ever
            logging.exception("Adding a corpus failed")
            job.update(message=f"Nothing was added: {error}", state="failed")


def _safe_parts(filename: str) -> list[str]:
    """A browser's relative path, unable to leave the scratch folder."""
    parts = [_UNSAFE.sub("_", part)[-60:] for part in re.split(r"[/\\]", filename) if part.strip(". ")]
    return parts[-10:] or ["upload.txt"]
