"""Saved items, gloss dictionaries, and the names and passwords that carry learners between browsers."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0006"
down_revision = "0005"


def upgrade() -> None:
    op.create_table(
        "saved_items",
        sa.Column("id", sa.Integer, primary_key=True),
        _learner(nullable=False),
        sa.Column("language", sa.String(8), nullable=False),
        sa.Column("item", sa.Text, nullable=False),
        sa.Column("gloss", sa.Text, nullable=False),
        sa.Column("sentence", sa.Text, nullable=False),
        sa.Column("spans", sa.JSON, nullable=False),
        sa.Column("source", sa.Text, nullable=False),
        sa.Column("saved", sa.DateTime, nullable=False, server_default=sa.func.now()),
        sa.UniqueConstraint("learner", "language", "item", "sentence"),
        sqlite_autoincrement=True,
    )
    if op.get_context().dialect.name == "postgresql":
        # Its indexes hold 2,700 bytes a row, and a sentence can be longer.
        op.drop_constraint("saved_items_learner_language_item_sentence_key", "saved_items")
        key = ["learner", "language", sa.text("md5(item)"), sa.text("md5(sentence)")]
        op.create_index("saved_items_once", "saved_items", key, unique=True)  # type: ignore[arg-type]
    op.create_table(
        "dictionaries",
        sa.Column("id", sa.Integer, primary_key=True),
        _learner(),
        sa.Column("title", sa.Text, nullable=False),
        sa.Column("language", sa.Text, nullable=False),
        sa.Column("entries", sa.Integer, nullable=False),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "dictionary_entries",
        sa.Column(
            "dictionary", sa.Integer, sa.ForeignKey("dictionaries.id", ondelete="CASCADE"), primary_key=True
        ),
        sa.Column("term", sa.Text, primary_key=True),
        sa.Column("pos", sa.Text, primary_key=True),
        sa.Column("gloss", sa.Text, nullable=False),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "dictionary_choices", _learner(primary_key=True), sa.Column("dictionary", sa.Text, nullable=False)
    )
    op.create_table(
        "accounts",
        _learner(primary_key=True),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("folded_name", sa.Text, nullable=False, unique=True),
        sa.Column("salt", sa.LargeBinary, nullable=False),
        sa.Column("password_hash", sa.LargeBinary, nullable=False),
    )
    op.create_table(
        "sign_ins", sa.Column("token_hash", sa.String(64), primary_key=True), _learner(nullable=False)
    )


def _learner(**options: Any) -> sa.Column[int]:
    return sa.Column("learner", sa.Integer, sa.ForeignKey("learners.id", ondelete="CASCADE"), **options)
