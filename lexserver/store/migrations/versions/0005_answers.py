"""What learners answered, and the shared part of the model that is fitted to it."""

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"


def upgrade() -> None:
    op.create_table(
        "answers",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("learner", sa.Integer, sa.ForeignKey("learners.id", ondelete="CASCADE"), nullable=False),
        sa.Column("language", sa.Text, nullable=False),
        sa.Column("item", sa.Text, nullable=False),
        sa.Column("knows", sa.Boolean, nullable=False),
        sa.Column("source", sa.Text, nullable=False),
        sa.Column("time", sa.Float, nullable=False),
        sa.Index("answers_by_learner", "learner", "language"),
        sqlite_autoincrement=True,
    )
    op.create_table(
        "profiles",
        sa.Column("learner", sa.Integer, sa.ForeignKey("learners.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("first_language", sa.Text),
        sa.Column("revision", sa.Text, nullable=False),
    )
    op.create_table(
        "shared_models",
        sa.Column("language", sa.Text, primary_key=True),
        sa.Column("revision", sa.Text, nullable=False),
        sa.Column("last_answer", sa.Integer, nullable=False),
        sa.Column("fitted", sa.JSON, nullable=False),
    )
