import sqlite3
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import sqlalchemy as sa

from lexserver import paths
from lexserver.errors import ConflictError

MIGRATIONS = Path(__file__).parent / "migrations"

# Each feature declares its own tables on this; the migrations alone create them.
metadata = sa.MetaData()


class Database:
    """Any number of readers, and one writer at a time."""

    def __init__(self, path: Path) -> None:
        self.engine = sa.create_engine(sa.URL.create("sqlite", database=str(path)))
        sa.event.listen(self.engine, "connect", _configure)
        self._writer = threading.Lock()

    def read(self) -> sa.Connection:
        return self.engine.connect()

    @contextmanager
    def write(self) -> Iterator[sa.Connection]:
        """A transaction that is on disk when the block ends, or undone if it raises."""
        with self._writer, self.engine.begin() as connection:
            # An explicit BEGIN covers schema changes too, and takes the lock before anything is read.
            connection.exec_driver_sql("BEGIN IMMEDIATE")
            yield connection


def open_database() -> Database:
    """The database in the home folder, created or brought up to date."""
    paths.home().mkdir(parents=True, exist_ok=True, mode=0o700)
    database = Database(paths.home() / "lexserver.sqlite")
    _migrate(database)
    return database


def _configure(connection: sqlite3.Connection, _: object) -> None:
    connection.isolation_level = None
    for pragma in (
        "busy_timeout=30000",
        "journal_mode=WAL",
        "synchronous=FULL",
        "foreign_keys=ON",
        "secure_delete=ON",
    ):
        connection.execute(f"PRAGMA {pragma}")


def _migrate(database: Database) -> None:
    # Files are named after their revision, so an up-to-date database opens without importing Alembic.
    known = sorted(path.name.partition("_")[0] for path in MIGRATIONS.glob("versions/[0-9]*.py"))
    current = _revision(database)
    if current == known[-1]:
        return
    if current is not None and current not in known:
        raise ConflictError(
            "newer-data", f"The data in {paths.home()} is from a newer lexserver. Upgrade to open it."
        )

    from alembic import command, config

    settings = config.Config()
    settings.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    with database.write() as connection:
        settings.attributes["connection"] = connection
        command.upgrade(settings, "head")


def _revision(database: Database) -> str | None:
    with database.read() as connection:
        if not sa.inspect(connection).has_table("alembic_version"):
            return None
        return connection.scalar(sa.text("SELECT version_num FROM alembic_version"))
