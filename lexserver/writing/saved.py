"""The compositions that a learner has saved. Nobody reaches another's."""

import secrets
from datetime import UTC, datetime
from typing import Any

import sqlalchemy as sa

from lexserver.errors import ConflictError, NotFoundError, TooLargeError, UserError
from lexserver.learner.identity import learner_column
from lexserver.store import Database, metadata
from lexserver.text.japanese.script import visible
from lexserver.vocabulary.cards import now
from lexserver.writing.assessment import estimate
from lexserver.writing.composition import analyse

MOST_SAVED = 2000
_OPENING = 20  # characters that stand for a missing title

compositions = sa.Table(
    "compositions",
    metadata,
    sa.Column("id", sa.Text, primary_key=True),
    learner_column(nullable=False),
    sa.Column("title", sa.Text, nullable=False),
    sa.Column("text", sa.Text, nullable=False),
    sa.Column("score", sa.Float),
    sa.Column("level", sa.Text),
    sa.Column("revision", sa.Integer, nullable=False),
    sa.Column("created", sa.DateTime, nullable=False),
    sa.Column("changed", sa.DateTime, nullable=False),
    sa.Index("compositions_by_learner", "learner", "created"),
)
_SUMMARY = tuple(compositions.c["id", "title", "score", "level", "revision", "created", "changed"])


def list_compositions(database: Database, learner: int | None) -> list[dict[str, Any]]:
    """Newest first, without their text."""
    query = sa.select(*_SUMMARY).where(compositions.c.learner == learner)
    with database.read() as connection:
        return [_shown(row) for row in connection.execute(query.order_by(compositions.c.created.desc()))]


def read(database: Database, learner: int | None, key: str) -> dict[str, Any]:
    with database.read() as connection:
        return _read(connection, learner, key)


def add(database: Database, learner: int, title: str, text: str) -> dict[str, Any]:
    values, key = _values(title, text), secrets.token_hex(8)
    with database.write() as connection:
        count = sa.select(sa.func.count()).where(compositions.c.learner == learner)
        if connection.execute(count).scalar_one() >= MOST_SAVED:
            raise TooLargeError(
                "too-many", f"You have {MOST_SAVED:,} compositions. Delete some, and save again."
            )
        connection.execute(
            compositions.insert().values(
                id=key, learner=learner, revision=1, created=values["changed"], **values
            )
        )
        return _read(connection, learner, key)


def change(
    database: Database, learner: int | None, key: str, title: str, text: str, revision: int | None
) -> dict[str, Any]:
    """`revision` is the one that was opened. It keeps an old tab from overwriting newer work."""
    values = _values(title, text)
    with database.write() as connection:
        current = _read(connection, learner, key)["revision"]
        if revision not in (None, current):
            raise ConflictError("changed-elsewhere", "This was changed elsewhere. Save yours as a new one.")
        connection.execute(
            compositions.update().where(compositions.c.id == key).values(revision=current + 1, **values)
        )
        return _read(connection, learner, key)


def delete(database: Database, learner: int | None, key: str) -> None:
    with database.write() as connection:
        _read(connection, learner, key)
        connection.execute(compositions.delete().where(compositions.c.id == key))


def _values(title: str, text: str) -> dict[str, Any]:
    if not text.strip():
        raise UserError("no-text", "There is nothing to save yet. Write something first.")
    text = text.replace("\0", " ")  # PostgreSQL cannot hold it
    score, level, *_ = estimate(analyse(text))
    title = visible(title) or visible(text.strip().partition("\n")[0])[:_OPENING]
    return {"title": title, "text": text, "score": score, "level": level, "changed": now()}


def _read(connection: sa.Connection, learner: int | None, key: str) -> dict[str, Any]:
    own = (compositions.c.id == visible(key)) & (compositions.c.learner == learner)
    row = connection.execute(sa.select(*_SUMMARY, compositions.c.text).where(own)).first()
    if row is None:
        raise NotFoundError("no-such-composition", "You have no such composition. It may have been deleted.")
    return _shown(row)


def _shown(row: sa.Row[*tuple[Any, ...]]) -> dict[str, Any]:
    return {
        name: value.replace(tzinfo=UTC).isoformat() if isinstance(value, datetime) else value
        for name, value in row._asdict().items()
    }
