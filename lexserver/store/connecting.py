"""Choosing the database, and reaching it as it is."""

import os
import sqlite3
from contextlib import closing, suppress
from pathlib import Path

import sqlalchemy as sa

from lexserver import paths
from lexserver.errors import UserError
from lexserver.store import home, schema
from lexserver.store.base import Database
from lexserver.store.sqlite import SQLite

VARIABLE = "LEXSERVER_DATABASE_URL"


def connect() -> Database:
    if not (setting := _setting()):
        return SQLite(paths.home() / home.DATABASE)
    url = _parsed(setting)
    try:
        from lexserver.store.postgresql import PostgreSQL
    except ImportError:
        advice = (
            f"{VARIABLE} needs PostgreSQL's driver. In lexserver's folder, run `pip install '.[postgresql]'`."
        )
        raise UserError("no-driver", advice) from None
    return PostgreSQL(url)


def mark_home() -> None:
    """Record that the home's data is in the kind of database that is chosen now."""
    with suppress(OSError):
        if _setting():
            (paths.home() / home.POSTGRESQL).touch()
        else:
            (paths.home() / home.POSTGRESQL).unlink()


def mismatch() -> str | None:
    """A warning, if the home's data is not in the database that is chosen. A setting is easily forgotten."""
    mark, file = paths.home() / home.POSTGRESQL, paths.home() / home.DATABASE
    if mark.exists() and not _setting():
        return (
            f"This home is used with PostgreSQL, but {VARIABLE} is not set, so its data is not in use. "
            f"Set it, or delete {mark} to stay with SQLite."
        )
    if _setting() and file.exists() and not mark.exists():
        return (
            f"{VARIABLE} is set, so the data in {file} is not in use. To bring it along, "
            "run `lexserver backup` without the variable, and `lexserver restore` with it."
        )
    return None


def revision_of(database: Database) -> str | None:
    """None if it is new. One that is from a newer release, or that was emptied, is refused untouched."""
    if isinstance(database, SQLite):
        if not database.path.exists():
            return None
        if not database.path.stat().st_size and home.automatic_backups():
            raise home.DamagedError(database.name)
        schema.refuse_newer(_peek(database.path), database.name)
    with database.read() as connection:
        found = schema.revision(connection)
    schema.refuse_newer(found, database.name)
    return found


def _setting() -> str:
    return os.environ.get(VARIABLE, "").strip()


def _peek(path: Path) -> str | None:
    """An ordinary connection would write: it sets the journal's mode, and folds in a log that was left."""
    mode = "mode=ro" if Path(f"{path}-wal").exists() else "immutable=1"
    with suppress(sqlite3.Error), closing(sqlite3.connect(f"{path.as_uri()}?{mode}", uri=True)) as file:
        for (found,) in file.execute(f"SELECT version_num FROM {schema.VERSION_TABLE}"):
            return found
    return None


def _parsed(setting: str) -> sa.URL:
    try:
        url = sa.make_url(setting)
        # After a bare @ in a password, the rest of it would be taken for the host, and shown.
        if url.get_backend_name() in ("postgresql", "postgres") and "@" not in f"{url.host}{url.database}":
            return url
    except (sa.exc.ArgumentError, ValueError):
        pass
    raise UserError(
        "bad-database-url",
        f"Set {VARIABLE} to postgresql://USER:PASSWORD@HOST/DATABASE, with any @ in the password as %40. "
        "Unset it to use SQLite.",
    )
