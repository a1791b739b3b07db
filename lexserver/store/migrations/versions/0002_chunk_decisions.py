"""A lexicographer's decisions on chunks."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.create_table(
        "chunk_decisions",
        sa.Column("pattern", sa.Text, primary_key=True),
        sa.Column("chunk", sa.Text, nullable=False),
        sa.Column("verdict", sa.String(8)),
        sa.Column("gloss", sa.Text, nullable=False),
    )
