"""Rate limits that all of a server's processes share.

Each allowance is a bucket that refills steadily, kept as the moment when it will be full again (GCRA).
They are in a scratch file of their own: a search must not wait for the store's writer, and no backup should
hold who called from where.
"""

import hashlib
import math
import time
from contextlib import suppress
from functools import cached_property
from typing import NamedTuple

import sqlalchemy as sa

from lexserver import paths
from lexserver.errors import UserError
from lexserver.store import Database, home
from lexserver.store.sqlite import SQLite

_buckets = sa.Table(
    "buckets",
    sa.MetaData(),
    sa.Column("key", sa.LargeBinary, primary_key=True),
    sa.Column("full", sa.Float, nullable=False, index=True),  # Unix seconds
)
_FULL = sa.select(_buckets.c.full).where(_buckets.c.key == sa.bindparam("key"))
_KEEP = _buckets.insert().prefix_with("OR REPLACE")
_FORGET = _buckets.delete().where(_buckets.c.full <= sa.bindparam("now"))


class Rate(NamedTuple):
    """Up to `most` at once, and as many again every `seconds`."""

    what: str  # follows "There were too many"
    most: float
    seconds: float
    code: str = "rate-limited"

    def of(self, holder: object) -> "Bucket":
        return Bucket(self, hashlib.sha256(f"{self} {holder}".encode()).digest()[:16])


class Bucket(NamedTuple):
    rate: Rate
    key: bytes


class TooOftenError(UserError):
    status = 429

    def __init__(self, code: str, what: str, wait: float) -> None:
        self.retry_after = max(1, math.ceil(wait))
        delay = f"{self.retry_after} s" if self.retry_after < 60 else f"{math.ceil(wait / 60)} min"
        super().__init__(code, f"There were too many {what}. Try again in {delay}.")


class Allowances:
    def __init__(self) -> None:
        self._path = paths.home() / home.ALLOWANCES

    def take(self, *buckets: Bucket, amount: float = 1) -> None:
        """Take from all of the buckets, or from none if one of them holds too little."""
        self.check(*buckets, amount=amount)  # so that a flood of refusals does not queue for the writer
        with self._file.write() as connection:
            _check(connection, buckets, amount)
            _spend(connection, buckets, amount)

    def check(self, *buckets: Bucket, amount: float = 0) -> None:
        with self._file.read() as connection:
            _check(connection, buckets, amount)

    def charge(self, *buckets: Bucket, amount: float) -> None:
        """Record what was used already, even into debt. A negative amount gives some back."""
        with self._file.write() as connection:
            _spend(connection, buckets, amount)

    @cached_property
    def _file(self) -> Database:
        file = SQLite(self._path, durable=False)
        with suppress(home.DamagedError), file.write() as connection:
            _buckets.create(connection, checkfirst=True)
            connection.execute(_FORGET, {"now": time.time()})
            return file
        file.close()
        for part in self._path.parent.glob(f"{self._path.name}*"):
            part.unlink(missing_ok=True)
        with file.write() as connection:
            _buckets.create(connection, checkfirst=True)
        return file


def _check(connection: sa.Connection, buckets: tuple[Bucket, ...], amount: float) -> None:
    for bucket in buckets:
        rate = bucket.rate
        # More than a bucket holds is let through when it is full, or it never would be.
        wait = _refill_time(connection, bucket, min(amount, rate.most)) - rate.seconds
        if wait > 1e-3:
            raise TooOftenError(rate.code, rate.what, wait)


def _spend(connection: sa.Connection, buckets: tuple[Bucket, ...], amount: float) -> None:
    for bucket in buckets:
        full = time.time() + _refill_time(connection, bucket, amount)
        connection.execute(_KEEP, {"key": bucket.key, "full": full})
    connection.execute(_FORGET, {"now": time.time()})


def _refill_time(connection: sa.Connection, bucket: Bucket, amount: float) -> float:
    """How long the bucket would take to fill, after this much more was taken."""
    owed = (connection.scalar(_FULL, {"key": bucket.key}) or 0) - time.time()
    return max(owed, 0) + amount * bucket.rate.seconds / bucket.rate.most
