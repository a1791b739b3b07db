"""Restoring a backup, all or nothing.

It is unpacked, checked and migrated in a scratch folder. One rename then decides the restore: before it the
home is untouched, and after it whoever next uses the home finishes what is left.
"""

import shutil
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import sqlalchemy as sa

from lexserver import paths
from lexserver.cache import sync_folder, sync_tree
from lexserver.errors import ConflictError, DiskFullError, NotFoundError, UnavailableError, is_disk_full
from lexserver.store import archives, backups, home, schema
from lexserver.store.base import Database
from lexserver.store.connecting import VARIABLE, connect, mark_home, revision_of
from lexserver.store.copying import is_sound, replace_tables
from lexserver.store.sqlite import SQLite


def restore(backup: Path, check: Callable[[Path], None]) -> Path | None:
    """Replace the home's data, and give the folder where what it held was saved, if it held any.

    `check` is given each home, the present one and the new, and raises if it is from a newer release.
    """
    if not backup.exists():
        raise NotFoundError("no-backup", f"There is no {backup}. Give a file that `lexserver backup` wrote.")
    scratch = paths.home() / f"{home.RESTORE}.partial"
    with home.using(alone=True):
        _finish()
        shutil.rmtree(scratch, ignore_errors=True)
        try:
            (scratch / "new").mkdir(parents=True)
            archives.unpack(backup, scratch / "new")
            _bring_up_to_date(backup, scratch / "new" / home.DATABASE)
            check(scratch / "new")
            check(paths.home())
            with closing(connect()) as database:
                saved = _save(database)
                _decide(database, scratch)
            _finish()
            mark_home()
        finally:
            shutil.rmtree(scratch, ignore_errors=True)
    return saved


@contextmanager
def using_home() -> Iterator[None]:
    """Keep restores out, having finished one that was interrupted."""
    while True:
        with home.using():
            if not (paths.home() / home.RESTORE).exists():
                yield
                return
        try:
            with home.using(alone=True):
                _finish()
        except ConflictError as error:
            if error.code != "in-use":  # else another process got there first
                raise


def _bring_up_to_date(backup: Path, path: Path) -> None:
    try:
        with closing(sqlite3.connect(path)) as file:
            sound = is_sound(file) and not file.execute("PRAGMA foreign_key_check").fetchone()
    except sqlite3.DatabaseError as error:
        if is_disk_full(error):
            raise DiskFullError from None
        sound = False
    if not sound or not path.stat().st_size:
        raise archives.unusable(backup, "holds a damaged database")
    with closing(SQLite(path)) as copy, copy.alter() as connection:
        found = schema.revision(connection)
        schema.refuse_newer(found, str(backup))
        if found is None and schema.has_tables(connection):
            raise archives.unusable(backup, "holds another program's database")
        schema.upgrade(connection)


def _save(database: Database) -> Path | None:
    try:
        if revision_of(database) is None and not any(home.users_files(paths.home())):
            return None
        with database.read() as connection:
            _refuse_if_shared(database, connection)
        return backups.keep_backup(database, "before-restore")
    except home.DamagedError:
        if not isinstance(database, SQLite):
            raise
        database.close()
        return backups.keep_damaged()


def _decide(database: Database, scratch: Path) -> None:
    def decide() -> None:
        (scratch / "old").mkdir()
        sync_tree(scratch)
        scratch.rename(paths.home() / home.RESTORE)
        sync_folder(paths.home())

    if isinstance(database, SQLite):
        decide()
        return
    (scratch / "new" / home.DATABASE).rename(scratch / home.DATABASE)
    (scratch / "target").write_text(database.name, encoding="utf-8")
    # Decided only once every row is known to fit.
    _load(database, scratch, before_commit=decide)
    (paths.home() / home.RESTORE / "loaded").touch()


def _load(database: Database, folder: Path, before_commit: Callable[[], None] = lambda: None) -> None:
    database.engine.dispose()
    with database.alter() as connection:
        _refuse_if_shared(database, connection)
        replace_tables(database, connection, folder / home.DATABASE)
        before_commit()


def _refuse_if_shared(database: Database, connection: sa.Connection) -> None:
    if database.is_shared(connection):
        raise ConflictError("database-in-use", f"Another lexserver is using {database.name}. Stop it first.")


def _finish() -> None:
    """Each step can be interrupted and taken again."""
    work = paths.home() / home.RESTORE
    if not work.exists():
        return
    replaced = {home.CORPORA, *(entry.name for entry in (work / "new").iterdir())}
    if not (work / "target").exists():
        replaced |= set(home.DATABASE_FILES)
    elif not (work / "loaded").exists():
        with closing(connect()) as database:
            if (target := (work / "target").read_text(encoding="utf-8")) != database.name:
                advice = f"A restore into {target} was interrupted. Set {VARIABLE} to it, to finish."
                raise UnavailableError("restoring", advice)
            _load(database, work)
        (work / "loaded").touch()
    if (work / "old").exists():
        for entry in paths.home().iterdir():
            if entry.name in replaced:
                entry.rename(work / "old" / entry.name)
        sync_folder(paths.home())
        (work / "old").rename(work / "cleared")
        sync_folder(work)
    for entry in (work / "new").iterdir():
        entry.rename(paths.home() / entry.name)
    sync_folder(paths.home())
    done = paths.home() / f"{home.RESTORE}.partial"
    shutil.rmtree(done, ignore_errors=True)
    work.rename(done)
    sync_folder(paths.home())
    shutil.rmtree(done, ignore_errors=True)
