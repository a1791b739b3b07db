"""Choosing the database, and reaching it as it is."""

import os

import sqlalchemy as sa

from lexserver import paths
from lexserver.errors import UserError
from lexserver.store import home
from lexserver.store.base import Database
from lexserver.store.sqlite import SQLite

VARIABLE = "LEXSERVER_DATABASE_URL"


def connect() -> Database:
    if not (setting := os.environ.get(VARIABLE, "").strip()):
        return SQLite(paths.home() / home.DATABASE)
    url = _parsed(setting)
    try:
        from lexserver.store.postgresql import PostgreSQL
    except ImportError:
        advice = f"{VARIABLE} needs PostgreSQL's driver. Run `pip install 'lexserver[postgresql]'`."
        raise UserError("no-driver", advice) from None
    return PostgreSQL(url)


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
