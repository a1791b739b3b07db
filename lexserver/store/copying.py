"""Copying a whole database. A copy is always a SQLite file, whichever kind it came from or goes to."""

import sqlite3
from contextlib import closing
from pathlib import Path
from typing import Any

import sqlalchemy as sa

from lexserver.errors import DiskFullError
from lexserver.store import home, schema
from lexserver.store.base import Database
from lexserver.store.sqlite import SQLite, explain


def copy_database(database: Database, path: Path) -> None:
    """Write the database as it is at one moment, while others go on using it."""
    path.touch(0o600)
    with database.read() as source:
        if isinstance(database, SQLite):
            _copy_pages(source, path, database)
            return
        with source.begin(), closing(SQLite(path)) as copy, copy.alter() as target:
            source.exec_driver_sql("BEGIN ISOLATION LEVEL REPEATABLE READ READ ONLY")
            if found := schema.revision(source):
                schema.upgrade(target, found)
                _copy_rows(_tables(target), database, source, copy, target)


def replace_tables(database: Database, target: sa.Connection, path: Path) -> None:
    """Make a PostgreSQL database hold what an up-to-date copy does, inside the transaction `target`."""
    with closing(SQLite(path)) as copy, copy.read() as source:
        tables = _tables(source)
        for table in tables:
            target.execute(sa.text(f'DROP TABLE IF EXISTS "{table.name}" CASCADE'))
        schema.upgrade(target)
        _copy_rows(tables, copy, source, database, target)


def is_sound(connection: sqlite3.Connection) -> bool:
    return connection.execute("PRAGMA integrity_check(1)").fetchone() == ("ok",)


def _copy_pages(source: sa.Connection, path: Path, database: SQLite) -> None:
    try:
        with closing(sqlite3.connect(path)) as copy:
            source.connection.backup(copy)
            copy.execute("PRAGMA journal_mode=DELETE")
            # Copies of a damaged database must not come to take the place of sound ones.
            if not is_sound(copy):
                raise home.DamagedError(database.name)
    except sqlite3.Error as error:
        raise explain(error, database.path) or DiskFullError() from None


def _tables(connection: sa.Connection) -> list[sa.Table]:
    """Every table, each after those that it refers to. JSON is left as text."""
    found = sa.MetaData()

    @sa.event.listens_for(found, "column_reflect")
    def _(inspector: object, table: object, column: dict[str, Any]) -> None:
        if isinstance(column["type"], sa.JSON):
            column["type"] = sa.Text()

    found.reflect(connection)
    return found.sorted_tables


def _copy_rows(
    tables: list[sa.Table], origin: Database, source: sa.Connection, copy: Database, target: sa.Connection
) -> None:
    for table in reversed(tables):
        target.execute(table.delete())  # the rows that migrations begin with
    counters = origin.counters(source)
    for table in tables:
        columns = (sa.cast(each, sa.Text) if isinstance(each.type, sa.Text) else each for each in table.c)
        query = sa.select(*columns).order_by(*table.primary_key).execution_options(yield_per=2000)
        writers = [each.type.dialect_impl(target.dialect).bind_processor(target.dialect) for each in table.c]
        with source.execute(query) as rows:
            values = (
                [write(value) if write else value for write, value in zip(writers, row, strict=True)]
                for row in rows
            )
            copy.load(target, table, values)
        if (key := table.autoincrement_column) is not None:
            last = max(counters.get(table.name, 0), target.scalar(sa.select(sa.func.max(key))) or 0)
            if last:
                copy.set_counter(target, key, last)
