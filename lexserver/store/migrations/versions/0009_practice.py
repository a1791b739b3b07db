"""Tests, each learner's confusions, and the cards that come back for review."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0009"
down_revision = "0008"


def upgrade() -> None:
    op.create_table(
        "tests",
        sa.Column("id", sa.Text, primary_key=True),
        _learner(nullable=False),
        sa.Column("level", sa.Text, nullable=False),
        sa.Column("control", sa.Boolean, nullable=False),
        sa.Column("secret_questions", sa.JSON, nullable=False),
        sa.Column("choices", sa.JSON, nullable=False),
        sa.Column("started", sa.DateTime, nullable=False),
        sa.Column("finished", sa.DateTime),
        sa.Index("tests_by_learner", "learner", "finished"),
    )
    op.create_table(
        "test_answers",
        sa.Column("test", sa.Text, sa.ForeignKey("tests.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("number", sa.Integer, primary_key=True),
        _learner(nullable=False),
        sa.Column("subject", sa.Text, nullable=False),
        sa.Column("item", sa.Text, nullable=False),
        sa.Column("type", sa.Text, nullable=False),
        sa.Column("answer", sa.Text, nullable=False),
        sa.Column("chosen", sa.Text),
        sa.Index("test_answers_by_learner", "learner"),
    )
    op.create_table(
        "confusions",
        _learner(primary_key=True),
        sa.Column("type", sa.Text, primary_key=True),
        sa.Column("kanji", sa.Text, primary_key=True),
        sa.Column("other", sa.Text, primary_key=True),
        sa.Column("factor", sa.Float, nullable=False),
        sa.Column("mistakes", sa.Integer, nullable=False),
    )
    op.add_column("saved_items", sa.Column("reading", sa.Text, nullable=False, server_default=""))
    op.create_table(
        "cards",
        sa.Column("id", sa.Integer, primary_key=True),
        _learner(nullable=False),
        sa.Column("language", sa.Text, nullable=False),
        sa.Column("item", sa.Text, nullable=False),
        sa.Column("reading", sa.Text, nullable=False),
        sa.Column("gloss", sa.Text, nullable=False),
        sa.Column("origin", sa.Text, nullable=False),
        sa.Column("note", sa.Text, nullable=False),
        sa.Column("added", sa.DateTime, nullable=False),
        sa.Column("due", sa.DateTime, nullable=False),
        sa.Column("reviews", sa.Integer, nullable=False),
        sa.Column("memory", sa.JSON),
        sa.UniqueConstraint("learner", "language", "item", "reading"),
        sa.Index("cards_by_due", "learner", "due"),
        sqlite_autoincrement=True,
    )
    op.execute(
        """
        INSERT INTO cards (learner, language, item, reading, gloss, origin, note, added, due, reviews)
        SELECT learner, language, item, '', gloss, 'saved', '', saved, saved, 0 FROM saved_items
        WHERE id IN (SELECT max(id) FROM saved_items GROUP BY learner, language, item) ORDER BY id
        """
    )


def _learner(**options: Any) -> sa.Column[int]:
    return sa.Column("learner", sa.Integer, sa.ForeignKey("learners.id", ondelete="CASCADE"), **options)
