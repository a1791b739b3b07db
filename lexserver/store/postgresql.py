"""PostgreSQL, made to keep and order values as SQLite does, so that no feature needs to tell them apart."""

import re
import time
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import psycopg
import sqlalchemy as sa
from psycopg.abc import Buffer
from psycopg.adapt import Dumper, Loader
from psycopg.sql import SQL, Identifier
from sqlalchemy.dialects.postgresql.base import PGCompiler, PGDDLCompiler

from lexserver.errors import DiskFullError, TooLargeError, UnavailableError, UserError
from lexserver.store import home
from lexserver.store.base import WAIT_SECONDS, Database, busy, number_too_large, under_way

_NUL = "\ufdd0"  # text cannot hold NUL, and Unicode sets this code point aside for a program's own use
_DEFAULTS = {"connect_timeout": "5", "tcp_user_timeout": "20000", "application_name": "lexserver"}
_SETTINGS = f"""
    SET TIME ZONE 'UTC'; SET extra_float_digits = 3; SET lock_timeout = '{WAIT_SECONDS}s';
    SET default_transaction_isolation = 'read committed'; SET tcp_keepalives_idle = 30;
    SELECT set_config('synchronous_commit', 'on', false) WHERE current_setting('synchronous_commit') = 'off'
"""
# Numbers have 64 bits; text has any length, and is in the order of its code points.
_TYPES = {"SERIAL": "BIGSERIAL", "INTEGER": "BIGINT", r"TEXT|VARCHAR(?:\(\d+\))?": 'TEXT COLLATE "C"'}


class PostgreSQL(Database):
    def __init__(self, url: sa.URL) -> None:
        place = url.host or url.query.get("host") or "this machine"
        name = f"the PostgreSQL database “{url.database}” on {place}{f':{url.port}' if url.port else ''}"
        query = {**_DEFAULTS, **url.query, "client_encoding": "utf8"}
        super().__init__(url.set(drivername="postgresql+psycopg", query=query), name, pool_pre_ping=True)
        self.engine.dialect.ddl_compiler = _Columns
        self.engine.dialect.statement_compiler = _Statements
        sa.event.listen(self.engine, "connect", _configure, insert=True)

    def load(self, connection: sa.Connection, table: sa.TableClause, rows: Iterable[Sequence[Any]]) -> None:
        columns = SQL(", ").join(Identifier(column.name) for column in table.c)
        statement = SQL("COPY {} ({}) FROM STDIN").format(Identifier(table.name), columns)
        driver: Any = connection.connection
        try:
            with driver.cursor() as cursor, cursor.copy(statement) as copy:
                for row in rows:
                    copy.write_row(row)
        except psycopg.Error as error:
            raise sa.exc.DBAPIError("COPY", None, error) from None

    @contextmanager
    def alone(self, job: str) -> Iterator[None]:
        with self.read() as connection, connection.begin():
            connection.exec_driver_sql("BEGIN")
            if not connection.scalar(sa.text(_lock("pg_try_advisory_xact_lock", job))):
                raise under_way(job)
            yield

    def is_shared(self, connection: sa.Connection) -> bool:
        # Every connection holds this lock, shared. One that has just closed takes a moment to let go.
        for _ in range(20):
            if connection.scalar(sa.text(_lock("pg_try_advisory_xact_lock", "use"))):
                return False
            time.sleep(0.05)
        return True

    def scrub(self) -> None:
        """The server's own vacuum does it."""

    def counters(self, connection: sa.Connection) -> dict[str, int]:
        query = """
            SELECT relname, pg_sequence_last_value(objid) FROM pg_depend JOIN pg_class ON oid = refobjid
            WHERE objid IN (SELECT seqrelid FROM pg_sequence) AND classid = 'pg_class'::regclass
                AND relnamespace = to_regnamespace(quote_ident(current_schema()))
        """
        return {name: last for name, last in connection.execute(sa.text(query)) if last}

    def set_counter(self, connection: sa.Connection, column: sa.Column[int], last: int) -> None:
        sequence = sa.func.pg_get_serial_sequence(sa.func.quote_ident(column.table.name), column.name)
        connection.execute(sa.select(sa.func.setval(sequence, last)))

    def _begin(self, connection: sa.Connection) -> None:
        connection.exec_driver_sql(f"BEGIN; {_lock('pg_advisory_xact_lock', 'write')}")

    def _explain(self, error: BaseException) -> UserError | None:
        match error:
            case psycopg.errors.DiskFull():
                return DiskFullError()
            case psycopg.errors.LockNotAvailable():
                return busy()
            case psycopg.errors.NumericValueOutOfRange():
                return number_too_large()
            case psycopg.errors.ProgramLimitExceeded():
                return TooLargeError("too-long", "A word or a name is too long to store. Shorten it.")
            case psycopg.errors.DataCorrupted() | psycopg.errors.IndexCorrupted():
                return home.DamagedError(self.name)
            case (
                psycopg.OperationalError()
                | psycopg.errors.InsufficientPrivilege()
                | psycopg.errors.InvalidSchemaName()
                | psycopg.errors.ReadOnlySqlTransaction()
            ):
                reason = str(error).splitlines()[0].rpartition("failed: ")[2].removeprefix("FATAL:").strip()
                advice = "Check that the server is running, and LEXSERVER_DATABASE_URL."
                return UnavailableError("database-unavailable", f"Cannot use {self.name}: {reason}. {advice}")
        return None


class _Columns(PGDDLCompiler):
    def get_column_specification(self, column: sa.Column[Any], **options: Any) -> str:
        specification = super().get_column_specification(column, **options)
        for narrow, wide in _TYPES.items():
            specification = re.sub(rf"^(\S+) (?:{narrow})(?!\S)", rf"\1 {wide}", specification)
        return specification


class _Statements(PGCompiler):
    def render_bind_cast(self, type_: Any, dbapi_type: Any, sqltext: str) -> str:
        if isinstance(dbapi_type, sa.Integer):  # the cast would be to 32 bits
            return sqltext
        return super().render_bind_cast(type_, dbapi_type, sqltext)


class _TextDumper(Dumper):
    def dump(self, obj: str) -> bytes:
        return obj.replace("\0", _NUL).encode()


class _TextLoader(Loader):
    def load(self, data: Buffer) -> str:
        return str(data, "utf-8").replace(_NUL, "\0")


class _NumberLoader(Loader):
    """Sums and means come as plain numbers, not as Decimals."""

    def load(self, data: Buffer) -> float:
        return float(bytes(data)) if b"." in bytes(data) else int(bytes(data))


def _configure(connection: psycopg.Connection[Any], _: object) -> None:
    if connection.info.parameter_status("server_encoding") != "UTF8":
        connection.close()
        raise psycopg.OperationalError("it was not created with ENCODING 'UTF8'")
    connection.adapters.register_dumper(str, _TextDumper)
    connection.adapters.register_loader("text", _TextLoader)
    connection.adapters.register_loader("numeric", _NumberLoader)
    connection.execute(f"{_SETTINGS}; {_lock('pg_advisory_lock_shared', 'use')}".encode())
    connection.commit()


def _lock(function: str, name: str) -> str:
    return f"SELECT {function}(hashtext(current_schema()), hashtext('lexserver {name}'))"
