"""The home folder: what is in it, and who is using it."""

import os
import re
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple

from lexserver import paths
from lexserver.errors import ConflictError, UnavailableError

DATABASE = "lexserver.sqlite"
DATABASE_FILES = (DATABASE, f"{DATABASE}-wal", f"{DATABASE}-shm", f"{DATABASE}-journal")
ALLOWANCES = ".allowances.sqlite"  # rate limits
POSTGRESQL = ".postgresql"  # an empty file, which says that the home is used with PostgreSQL
CORPORA = "corpora"
BACKUPS = "backups"
RESTORE = ".restore"  # a restore that is decided, and not yet all in place
TIME_FORMAT = "%Y-%m-%dT%H%M%S.%fZ"

_AUTOMATIC = re.compile(r"(\d{4}-\d\d-\d\dT\d{6}\.\d{6}Z)-(daily|before-migration|before-restore|damaged)")
_NOT_MADE_BY_USERS = re.compile(
    rf"({BACKUPS}|\{RESTORE}|\{POSTGRESQL}|lost\+found|({DATABASE}|\{ALLOWANCES})(-\w+)?"
    rf"|{CORPORA}/[^/]+/index-[^/]+|(.*/)?\.[^/]*(lock|partial))(/.*)?"
)


class Automatic(NamedTuple):
    """A backup that lexserver made by itself."""

    made: datetime
    reason: str
    folder: Path


class DamagedError(UnavailableError):
    def __init__(self, database: str) -> None:
        sound = [backup for backup in automatic_backups() if backup.reason != "damaged"]
        advice = (
            f"The latest backup is from {sound[-1].made:%Y-%m-%d %H:%M} UTC: stop lexserver, and run "
            f'`lexserver restore "{sound[-1].folder}"`.'
            if sound
            else "Run `lexserver restore FILE` if you have a backup, or move it aside to start afresh."
        )
        super().__init__("database-damaged", f"The database is damaged ({database}). {advice}")


def automatic_backups() -> list[Automatic]:
    """Oldest first."""
    return [
        Automatic(datetime.strptime(named[1], TIME_FORMAT).replace(tzinfo=UTC), named[2], folder)
        for folder in sorted((paths.home() / BACKUPS).glob("*"))
        if (named := _AUTOMATIC.fullmatch(folder.name)) and folder.is_dir()
    ]


def is_users(name: str) -> bool:
    """Whether a path in a home is for keeping: not the database, a backup, an index or scratch."""
    return not _NOT_MADE_BY_USERS.fullmatch(name)


def users_files(root: Path) -> Iterator[str]:
    def fail(error: OSError) -> None:
        raise error

    # A folder of corpora may be a link to a larger disk, and the cache may have been put in the home.
    seen = {paths.cache().resolve()} - {root.resolve()}
    for folder, folders, files in os.walk(root, onerror=fail, followlinks=True):
        if (real := Path(folder).resolve()) in seen:
            folders.clear()
            continue
        seen.add(real)
        here = Path(folder).relative_to(root)
        folders[:] = sorted(name for name in folders if is_users((here / name).as_posix()))
        names = ((here / name).as_posix() for name in sorted(files))
        yield from (name for name in names if is_users(name) and (root / name).is_file())


@contextmanager
def using(*, alone: bool = False) -> Iterator[None]:
    """Any number of processes may use the home, or one restore alone. A lock dies with its process."""
    paths.home().mkdir(parents=True, exist_ok=True, mode=0o700)
    # An empty SQLite file is a shared lock that works on every system.
    path = paths.home() / ".use.lock"
    try:
        lock = sqlite3.connect(path, timeout=2, check_same_thread=False)
    except sqlite3.OperationalError:
        advice = f"Cannot write in {paths.home()}. Check its permissions, or set LEXSERVER_HOME."
        raise UnavailableError("home-unavailable", advice) from None
    with closing(lock):
        if path.stat().st_size:
            os.truncate(path, 0)
        try:
            lock.execute("PRAGMA journal_mode=OFF")
            lock.execute("BEGIN EXCLUSIVE" if alone else "BEGIN").execute("SELECT * FROM sqlite_master")
        except sqlite3.OperationalError:
            if alone:
                advice = f"Another lexserver is using {paths.home()}. Stop it, and restore again."
                raise ConflictError("in-use", advice) from None
            raise UnavailableError("restoring", "A restore is under way. Try again after it.") from None
        yield
