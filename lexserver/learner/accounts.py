"""An optional name and password, which carry a learner to another browser."""

import hashlib
import hmac
import secrets
import unicodedata
from typing import Any, NamedTuple

import sqlalchemy as sa

from lexserver.errors import ConflictError, UnauthorizedError, UserError
from lexserver.learner.allowances import Allowances, Bucket, Rate
from lexserver.learner.identity import hash_token, learner_column, learners
from lexserver.store import Database, metadata

LONGEST_NAME = 60
SHORTEST_PASSWORD = 8
GUESS_SECONDS = 15 * 60
GUESSES = {"name": 5, "address": 100}  # a whole class may share an address

accounts = sa.Table(
    "accounts",
    metadata,
    learner_column(primary_key=True),
    sa.Column("name", sa.Text, nullable=False),
    sa.Column("folded_name", sa.Text, nullable=False, unique=True),
    sa.Column("salt", sa.LargeBinary, nullable=False),
    sa.Column("password_hash", sa.LargeBinary, nullable=False),
    sa.Column("editor", sa.Boolean, nullable=False, server_default=sa.false()),
)
# Each browser has a token of its own, so that signing out of one leaves the others signed in.
sign_ins = sa.Table(
    "sign_ins",
    metadata,
    sa.Column("token_hash", sa.String(64), primary_key=True),
    learner_column(nullable=False),
)


_SIGNED_IN = sa.select(sign_ins.c.learner).where(sign_ins.c.token_hash == sa.bindparam("digest"))
# Nearly every request asks this, so it is one statement, and built once.
_HOLDER = (
    sa.select(learners.c.id, learners.c.heard, sa.func.coalesce(accounts.c.editor, sa.false()))
    .outerjoin(accounts)
    .where(
        (learners.c.token_hash == sa.bindparam("digest")) | (learners.c.id == _SIGNED_IN.scalar_subquery())
    )
)


class Holder(NamedTuple):
    """Whom a token stands for."""

    learner: int
    heard: bool
    editor: bool


class Guesses:
    """Recent wrong passwords, by name and by address."""

    def __init__(self, allowances: Allowances) -> None:
        self._allowances = allowances

    def admit(self, **guess: str) -> None:
        """Count a guess before it is checked, so that many sent at once are all counted."""
        self._allowances.take(*self._buckets(guess))

    def forgive(self, **guess: str) -> None:
        self._allowances.charge(*self._buckets(guess), amount=-1)

    @staticmethod
    def _buckets(guess: dict[str, str]) -> list[Bucket]:
        return [
            Rate("wrong passwords", most, GUESS_SECONDS, "too-many-guesses").of((field, guess[field]))
            for field, most in GUESSES.items()
        ]


def account_name(database: Database, learner: int | None) -> str | None:
    with database.read() as connection:
        return connection.scalar(sa.select(accounts.c.name).where(accounts.c.learner == learner))


def new_account(name: str, password: str) -> dict[str, Any]:
    name = " ".join(name.split())
    if not (0 < len(name) <= LONGEST_NAME and name.isprintable()):
        raise UserError("bad-name", f"Choose a name of 1 to {LONGEST_NAME} visible characters.")
    return {"name": name, "folded_name": folded(name), **_new_secret(password)}


def register(database: Database, learner: int, name: str, password: str) -> str:
    """Name a learner, who keeps all that they have. Gives a token for this browser."""
    account = new_account(name, password) | {"learner": learner}
    with database.write() as connection:
        if connection.scalar(sa.select(accounts.c.name).where(accounts.c.learner == learner)):
            raise ConflictError("already-named", "You have a name already. Sign out to make another.")
        if connection.scalar(sa.select(accounts.c.name).where(accounts.c.folded_name == folded(name))):
            raise ConflictError(
                "name-taken", "That name is taken. Choose another, or sign in if it is yours."
            )
        connection.execute(accounts.insert().values(account))
        return new_token(connection, learner)


def sign_in(database: Database, name: str, password: str, guesses: Guesses, address: str) -> str:
    learner = _verify(database, name, password, guesses, address)
    with database.write() as connection:
        return new_token(connection, learner)


def change_password(
    database: Database, learner: int | None, old: str, new: str, guesses: Guesses, address: str
) -> str:
    """Signs every browser out, and gives a new token for this one."""
    if (name := account_name(database, learner)) is None:
        raise ConflictError("no-account", "You have no password yet. Choose a name and password first.")
    owner = _verify(database, name, old, guesses, address)
    secret = _new_secret(new)
    with database.write() as connection:
        connection.execute(accounts.update().where(accounts.c.learner == owner).values(secret))
        connection.execute(sign_ins.delete().where(sign_ins.c.learner == owner))
        return new_token(connection, owner)


def find_holder(database: Database, token: str) -> Holder | None:
    """Of a learner's own token, or of one that signing in gave."""
    with database.read() as connection:
        row = connection.execute(_HOLDER, {"digest": hash_token(token)}).first()
    return Holder(*row) if row else None


def revoke(database: Database, token: str) -> None:
    """End a browser's token, unless it is a nameless learner's only way back."""
    digest = hash_token(token)
    named = learners.c.id.in_(sa.select(accounts.c.learner))
    with database.write() as connection:
        connection.execute(sign_ins.delete().where(sign_ins.c.token_hash == digest))
        connection.execute(
            learners.update().where(learners.c.token_hash == digest, named).values(token_hash=None)
        )


def _verify(database: Database, name: str, password: str, guesses: Guesses, address: str) -> int:
    guesses.admit(name=folded(name), address=address)
    with database.read() as connection:
        account = connection.execute(accounts.select().where(accounts.c.folded_name == folded(name))).first()
    # An unknown name takes as long as a wrong password.
    offered = _scrypt(password, account.salt if account else bytes(16))
    if not account or not hmac.compare_digest(offered, account.password_hash):
        raise UnauthorizedError("wrong-password", "The name or the password is wrong. Check both.")
    guesses.forgive(name=folded(name), address=address)
    return account.learner


def _new_secret(password: str) -> dict[str, bytes]:
    if len(password) < SHORTEST_PASSWORD:
        raise UserError("short-password", f"Choose a password of at least {SHORTEST_PASSWORD} characters.")
    salt = secrets.token_bytes(16)
    return {"salt": salt, "password_hash": _scrypt(password, salt)}


def _scrypt(password: str, salt: bytes) -> bytes:
    # Five passes over 16 MB: slow to guess at, yet light on a small server's memory.
    return hashlib.scrypt(unicodedata.normalize("NFKC", password).encode(), salt=salt, n=2**14, r=8, p=5)


def folded(name: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())


def new_token(connection: sa.Connection, learner: int) -> str:
    token = secrets.token_urlsafe(32)
    connection.execute(sign_ins.insert().values(token_hash=hash_token(token), learner=learner))
    return token
