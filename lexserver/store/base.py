"""What every feature may ask of the database, whichever kind it is."""

import threading
import weakref
from abc import ABC, abstractmethod
from collections.abc import Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, contextmanager
from typing import Any

import sqlalchemy as sa

from lexserver.errors import ConflictError, UnavailableError, UserError

WAIT_SECONDS = 60  # for another process's write

# Each feature declares its own tables on this; the migrations alone create them.
metadata = sa.MetaData()


class Database(ABC):
    """Any number of readers, and one writer at a time, across threads and processes."""

    def __init__(self, url: sa.URL, name: str, **options: Any) -> None:
        self.name = name  # for messages, so without a password
        # Transactions are begun explicitly. Threads bound the connections, so the pool need not.
        self.engine = sa.create_engine(
            url, isolation_level="AUTOCOMMIT", pool_size=8, max_overflow=-1, hide_parameters=True, **options
        )
        self.resources = ExitStack()  # let go after the connections are
        self._close = weakref.finalize(self, _close, self.engine, self.resources)
        self._writer = threading.Lock()

    def close(self) -> None:
        self._close()

    @property
    def closed(self) -> bool:
        return not self._close.alive

    @contextmanager
    def read(self) -> Iterator[sa.Connection]:
        """A connection on which each statement sees all that was acknowledged before it."""
        try:
            with self.engine.connect() as connection:
                yield connection
        except (sa.exc.DBAPIError, OverflowError) as error:
            if explained := self._explain(getattr(error, "orig", error)):
                raise explained from None
            raise

    @contextmanager
    def write(self) -> Iterator[sa.Connection]:
        """A transaction that is on disk when the block ends, or undone if it raises."""
        with self._writer, self.read() as connection, connection.begin():
            self._begin(connection)
            yield connection

    def alter(self) -> AbstractContextManager[sa.Connection]:
        """A write that may change tables."""
        return self.write()

    @abstractmethod
    def load(self, connection: sa.Connection, table: sa.TableClause, rows: Iterable[Sequence[Any]]) -> None:
        """Insert many whole rows quickly. Values are as the driver takes them, so JSON is text."""

    @abstractmethod
    def alone(self, job: str) -> AbstractContextManager[object]:
        """Do a long job that does not hold up writers. Raises ConflictError if it is under way."""

    def is_shared(self, connection: sa.Connection) -> bool:
        """Whether a lexserver with another home is connected. If not, none can be until the block ends."""
        return False

    @abstractmethod
    def scrub(self) -> None:
        """Clear what was deleted out of the database's own log, where that can be done."""

    @abstractmethod
    def counters(self, connection: sa.Connection) -> dict[str, int]:
        """The last id that each table gave out, which may belong to a deleted row."""

    @abstractmethod
    def set_counter(self, connection: sa.Connection, column: sa.Column[int], last: int) -> None: ...

    @abstractmethod
    def _begin(self, connection: sa.Connection) -> None:
        """Begin, and become the writer before anything is read."""

    @abstractmethod
    def _explain(self, error: BaseException) -> UserError | None:
        """The driver's error as one that a user can act on, unless it is our own fault."""


def _close(engine: sa.Engine, resources: ExitStack) -> None:
    with resources:
        engine.dispose()


def busy() -> UserError:
    return UnavailableError("database-busy", "The database is busy with a long job. Try again in a minute.")


def under_way(job: str) -> UserError:
    return ConflictError("under-way", f"Another {job} is under way. Try again when it has finished.")


def number_too_large() -> UserError:
    return UserError("number-too-large", "A number is too large to store. Give a smaller one.")
