"""Making backups: on request, daily, and before anything is replaced."""

import json
import logging
import os
import shutil
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path
from tempfile import TemporaryDirectory

from filelock import FileLock

from lexserver import paths
from lexserver.cache import sync_folder, whole_folder
from lexserver.errors import ConflictError, NotFoundError
from lexserver.store import archives, home, schema
from lexserver.store.base import Database
from lexserver.store.copying import copy_database

KEEP_ALL = timedelta(days=7)
KEEP_WEEKLY = timedelta(days=60)
KEEP_NEWEST = 3  # however old, for a home that was left alone


def write_backup(database: Database, file: Path) -> None:
    """Write everything that users made to one file, which appears whole or not at all."""
    file = file.resolve()
    if not file.parent.is_dir():
        raise NotFoundError("no-folder", f"There is no folder {file.parent}. Make it, or choose another.")
    # An empty file is what `mktemp` leaves.
    if file.exists() and not (
        file.is_file() and (not file.stat().st_size or archives.is_zipped_backup(file))
    ):
        raise ConflictError(
            "file-exists", f"{file} exists, and is not a lexserver backup. Choose a new name."
        )
    with TemporaryDirectory(".partial", ".lexserver-", file.parent) as folder, _unchanging():
        scratch = Path(folder)
        copy_database(database, scratch / home.DATABASE)
        files = {name: paths.home() / name for name in _files() if (paths.home() / name).resolve() != file}
        archives.write_zip(scratch / "backup", {home.DATABASE: scratch / home.DATABASE, **files})
        (scratch / "backup").replace(file)
    sync_folder(file.parent)


def keep_backup(database: Database, reason: str) -> Path:
    """Make an automatic backup, and give its folder."""
    with _one_at_a_time():
        return _keep(database, reason)


def keep_damaged() -> Path:
    """Keep a home whose SQLite file cannot be read, byte for byte, for someone to salvage."""
    with _one_at_a_time(), whole_folder(_new_folder("damaged")) as folder:
        for name in (*home.DATABASE_FILES, *_files()):
            if (paths.home() / name).exists():
                _copy(name, folder)
    return home.automatic_backups()[-1].folder


def is_due() -> bool:
    now = datetime.now(UTC)
    past = [backup for backup in home.automatic_backups() if backup.made <= now]
    return not past or (past[-1].reason, past[-1].made.date()) != ("daily", now.date())


def back_up_daily(database: Database) -> None:
    """Make today's backup if nobody has, and only then thin the old ones."""
    with database.read() as connection:
        found = schema.revision(connection)
    schema.refuse_newer(found, database.name)
    with _one_at_a_time():
        if is_due():
            _keep(database, "daily")
            for backup in surplus(home.automatic_backups(), datetime.now(UTC)):
                # Renamed first, so that half a backup never passes for one.
                shutil.rmtree(backup.folder.rename(backup.folder.with_name(".thinned.partial")))


def keep_backing_up(database: Database, seconds: float = 600) -> threading.Thread:
    """For a server, which may never restart."""

    def watch() -> None:
        while not database.closed:
            try:
                if is_due():
                    back_up_daily(database)
            except Exception as error:
                logging.getLogger(__name__).error("Today's backup failed. %s", error)
            time.sleep(seconds)

    thread = threading.Thread(target=watch, name="backups", daemon=True)
    thread.start()
    return thread


def surplus(backups: list[home.Automatic], now: datetime) -> list[home.Automatic]:
    """After a week, the daily ones are thinned to the first of each week. In the end, all go."""
    weeks: dict[tuple[int, int], home.Automatic] = {}

    def is_kept(backup: home.Automatic) -> bool:
        if now - backup.made > KEEP_WEEKLY:
            return False
        if backup.reason != "daily":
            return True
        first = weeks.setdefault(backup.made.isocalendar()[:2], backup)
        return backup is first or now - backup.made <= KEEP_ALL

    return [backup for backup in backups[:-KEEP_NEWEST] if not is_kept(backup)]


def _keep(database: Database, reason: str) -> Path:
    earlier, known = _latest_checksums()
    target = _new_folder(reason)
    with whole_folder(target) as folder, _unchanging():
        copy_database(database, folder / home.DATABASE)
        checksums = {home.DATABASE: archives.checksum(folder / home.DATABASE)}
        for name in _files():
            shared = name in known and _link(name, earlier, folder)
            checksums[name] = known[name] if shared else _copy(name, folder)
        (folder / archives.MANIFEST).write_bytes(archives.manifest(checksums))
    return target


def _latest_checksums() -> tuple[Path, dict[str, str]]:
    for backup in reversed(home.automatic_backups()):
        with suppress(OSError, ValueError, KeyError):
            return backup.folder, json.loads((backup.folder / archives.MANIFEST).read_bytes())["sha256"]
    return Path(), {}


def _link(name: str, earlier: Path, folder: Path) -> bool:
    """Share an unchanged file with the last backup. Never with the home, where harm would reach both."""
    with suppress(OSError):  # some disks have no links
        now, then = (paths.home() / name).stat(), (earlier / name).stat()
        if (now.st_size, now.st_mtime_ns) == (then.st_size, then.st_mtime_ns):
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            (folder / name).hardlink_to(earlier / name)
            return True
    return False


def _copy(name: str, folder: Path) -> str:
    times = (paths.home() / name).stat()
    with (paths.home() / name).open("rb") as source, archives.new_file(folder / name) as target:
        checksum = archives.copy_file(source, target)
    os.utime(folder / name, ns=(times.st_atime_ns, times.st_mtime_ns))
    return checksum


def _files() -> list[str]:
    """The user's own backups are not nested in later ones."""
    names = home.users_files(paths.home())
    return [name for name in names if "/" in name or not archives.is_zipped_backup(paths.home() / name)]


def _new_folder(reason: str) -> Path:
    return paths.home() / home.BACKUPS / f"{datetime.now(UTC):{home.TIME_FORMAT}}-{reason}"


@contextmanager
def _one_at_a_time() -> Iterator[None]:
    root = paths.home() / home.BACKUPS
    root.mkdir(exist_ok=True, mode=0o700)
    with FileLock(root / ".lock"):
        for abandoned in root.glob(".*.partial"):
            shutil.rmtree(abandoned, ignore_errors=True)
        yield


@contextmanager
def _unchanging() -> Iterator[None]:
    try:
        yield
    except FileNotFoundError as error:
        advice = f"{error.filename} was removed during the backup. Try again."
        raise ConflictError("home-changed", advice) from None
