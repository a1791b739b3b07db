"""The default database: one file in the home."""

import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from typing import Any

import sqlalchemy as sa
from filelock import FileLock, Timeout

from lexserver.errors import DiskFullError, UnavailableError, UserError, is_disk_full
from lexserver.store import home
from lexserver.store.base import WAIT_SECONDS, Database, busy, number_too_large, under_way

_PRAGMAS = ("journal_mode=WAL", "synchronous=FULL", "fullfsync=ON", "foreign_keys=ON", "secure_delete=ON")
_COUNTERS = sa.table("sqlite_sequence", sa.column("name"), sa.column("seq"))


class SQLite(Database):
    def __init__(self, path: Path, *, durable: bool = True) -> None:
        """Unless it is `durable`, a power cut may lose its last writes."""
        url = sa.URL.create("sqlite", database=str(path))
        super().__init__(url, str(path), connect_args={"timeout": WAIT_SECONDS})
        self.path = path
        pragmas = _PRAGMAS if durable else (*_PRAGMAS, "synchronous=NORMAL")
        sa.event.listen(self.engine, "connect", lambda connection, _: _configure(connection, pragmas))

    @contextmanager
    def alter(self) -> Iterator[sa.Connection]:
        # A table is altered by copying and dropping it, which would delete every row that refers to it.
        try:
            with self._writer, self.read() as connection, connection.begin():
                connection.exec_driver_sql("PRAGMA foreign_keys=OFF")
                self._begin(connection)
                yield connection
        finally:
            self.engine.dispose()

    def load(self, connection: sa.Connection, table: sa.TableClause, rows: Iterable[Sequence[Any]]) -> None:
        insert, remaining = str(table.insert().compile(connection)), map(tuple, rows)
        while batch := list(islice(remaining, 2000)):
            connection.exec_driver_sql(insert, batch)

    @contextmanager
    def alone(self, job: str) -> Iterator[None]:
        try:
            held = FileLock(self.path.with_name(f".{job}.lock")).acquire(blocking=False)
        except Timeout:
            raise under_way(job) from None
        with held:
            yield

    def scrub(self) -> None:
        with self.read() as connection:
            connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")

    def counters(self, connection: sa.Connection) -> dict[str, int]:
        if not sa.inspect(connection).has_table(_COUNTERS.name):
            return {}
        return {row.name: row.seq for row in connection.execute(_COUNTERS.select())}

    def set_counter(self, connection: sa.Connection, column: sa.Column[int], last: int) -> None:
        if sa.inspect(connection).has_table(_COUNTERS.name):
            connection.execute(_COUNTERS.delete().where(_COUNTERS.c.name == column.table.name))
            connection.execute(_COUNTERS.insert().values(name=column.table.name, seq=last))

    def _begin(self, connection: sa.Connection) -> None:
        connection.exec_driver_sql("BEGIN IMMEDIATE")

    def _explain(self, error: BaseException) -> UserError | None:
        return explain(error, self.path)


def explain(error: BaseException, path: Path) -> UserError | None:
    name = getattr(error, "sqlite_errorname", "")
    if is_disk_full(error) or name in ("SQLITE_IOERR_WRITE", "SQLITE_IOERR_SHMSIZE"):  # as a quota shows
        return DiskFullError()
    if name.startswith("SQLITE_BUSY"):
        return busy()
    if name.startswith(("SQLITE_CORRUPT", "SQLITE_NOTADB")):
        return home.DamagedError(str(path))
    if name.startswith(("SQLITE_CANTOPEN", "SQLITE_READONLY", "SQLITE_IOERR")):
        advice = f"Cannot use {path} ({error}). Check that it and its folder are writable."
        return UnavailableError("database-unavailable", advice)
    return number_too_large() if isinstance(error, OverflowError) and "SQLite" in str(error) else None


def _configure(connection: sqlite3.Connection, pragmas: Sequence[str]) -> None:
    for pragma in pragmas:
        connection.execute(f"PRAGMA {pragma}")
