"""The way in: a database that is whole, of this release, and safe from a restore while it is open."""

from contextlib import closing

from lexserver import paths
from lexserver.store import backups, home, schema
from lexserver.store.base import Database
from lexserver.store.connecting import connect, mark_home, mismatch, revision_of
from lexserver.store.restoring import using_home
from lexserver.store.sqlite import SQLite


def open_database() -> Database:
    """The database, created, or backed up and brought up to date."""
    database = connect()
    try:
        database.resources.enter_context(using_home())
        if revision_of(database) != schema.REVISIONS[-1]:
            _migrate(database)
        if not isinstance(database, SQLite):
            mark_home()
    except BaseException:
        database.close()
        raise
    return database


def back_up_if_due() -> None:
    """For commands, most of which need no database and should not make one."""
    # A copy of the wrong database must not stand for the day's backup.
    if backups.is_due() and not mismatch():
        with closing(connect()) as database:
            if revision_of(database):
                backups.back_up_daily(database)
            elif any((paths.home() / home.CORPORA).glob("[!.]*")):
                with closing(open_database()) as created:
                    backups.back_up_daily(created)


def _migrate(database: Database) -> None:
    with database.alter() as connection:
        found = schema.revision(connection)  # again: another process may have come first
        schema.refuse_newer(found, database.name)
        if found != schema.REVISIONS[-1]:
            if found:
                backups.keep_backup(database, "before-migration")
            schema.upgrade(connection)
