"""Editors: the accounts that may change what everyone sees. Only the command line makes one."""

import sqlalchemy as sa

from lexserver.errors import ConflictError, NotFoundError
from lexserver.learner.accounts import accounts, folded, new_account, new_token, sign_ins
from lexserver.learner.identity import learners
from lexserver.store import Database


def add_editor(database: Database, name: str, password: str, *, existing: bool = False) -> None:
    """Anyone can take a free name, so an existing account gets the new password and loses every token."""
    account = new_account(name, password) | {"editor": True}
    with database.write() as connection:
        learner = connection.scalar(sa.select(accounts.c.learner).where(_is_named(name)))
        if learner is None:
            learner = connection.scalar(learners.insert().values(token_hash=None).returning(learners.c.id))
        elif not existing:
            advice = "Choose another name, or pass --existing to give that account this password."
            raise ConflictError("name-taken", f"There is an account named “{name}” already. {advice}")
        _sign_out(connection, learner)
        connection.execute(learners.update().where(learners.c.id == learner).values(heard=True))
        connection.execute(accounts.delete().where(accounts.c.learner == learner))
        connection.execute(accounts.insert().values(learner=learner, **account))


def remove_editor(database: Database, name: str) -> None:
    """They are signed out everywhere, and keep their words as an ordinary learner."""
    with database.write() as connection:
        learner = _editor(connection, name)
        _sign_out(connection, learner)
        connection.execute(accounts.update().where(accounts.c.learner == learner).values(editor=False))


def editor_token(database: Database, name: str) -> str:
    with database.write() as connection:
        return new_token(connection, _editor(connection, name))


def list_editors(database: Database) -> list[str]:
    query = sa.select(accounts.c.name).where(accounts.c.editor).order_by(accounts.c.folded_name)
    with database.read() as connection:
        return list(connection.scalars(query))


def _is_named(name: str) -> sa.ColumnElement[bool]:
    return accounts.c.folded_name == folded(name)


def _editor(connection: sa.Connection, name: str) -> int:
    learner = connection.scalar(sa.select(accounts.c.learner).where(_is_named(name), accounts.c.editor))
    if learner is None:
        raise NotFoundError("no-editor", f"No editor is named “{name}”. `lexserver editor list` shows them.")
    return learner


def _sign_out(connection: sa.Connection, learner: int) -> None:
    connection.execute(sign_ins.delete().where(sign_ins.c.learner == learner))
    connection.execute(learners.update().where(learners.c.id == learner).values(token_hash=None))
