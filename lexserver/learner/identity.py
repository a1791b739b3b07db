"""Learners and their tokens. Nobody signs up: a token is all that a learner is."""

import hashlib
import secrets
from typing import Any

import sqlalchemy as sa

from lexserver.store import Database, metadata

# Whoever sits at the machine. The first migration makes this learner, who has no token.
LOCAL_LEARNER = 1

learners = sa.Table(
    "learners",
    metadata,
    sa.Column("id", sa.Integer, primary_key=True),
    sa.Column("token_hash", sa.String(64), unique=True),
    sa.Column("created", sa.DateTime, nullable=False, server_default=sa.func.now()),
    # Whether their walks and answers count towards the models that everyone shares.
    sa.Column("heard", sa.Boolean, nullable=False, server_default=sa.true()),
)


def learner_column(**options: Any) -> sa.Column[int]:
    """The owner of a row, which goes when they do."""
    return sa.Column("learner", sa.Integer, sa.ForeignKey("learners.id", ondelete="CASCADE"), **options)


def create_learner(database: Database, *, heard: bool = True) -> tuple[int, str]:
    """A new learner and their token, of which only a hash is kept."""
    token = secrets.token_urlsafe(32)
    with database.write() as connection:
        insert = learners.insert().values(token_hash=hash_token(token), heard=heard)
        return connection.execute(insert.returning(learners.c.id)).scalar_one(), token


def is_heard(database: Database, learner: int) -> bool:
    with database.read() as connection:
        return bool(connection.scalar(sa.select(learners.c.heard).where(learners.c.id == learner)))


def hear(database: Database, learner: int) -> None:
    with database.write() as connection:
        connection.execute(learners.update().where(learners.c.id == learner).values(heard=True))


def hash_token(token: str) -> str:
    return hashlib.sha256(token.encode()).hexdigest()
