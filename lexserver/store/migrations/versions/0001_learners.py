"""Learners, starting with the machine's own."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def upgrade() -> None:
    learners = op.create_table(
        "learners",
        sa.Column("id", sa.Integer, primary_key=True),
        sa.Column("token_hash", sa.String(64), unique=True),
        sa.Column("created", sa.DateTime, nullable=False, server_default=sa.func.now()),
    )
    op.bulk_insert(learners, [{"token_hash": None}])
