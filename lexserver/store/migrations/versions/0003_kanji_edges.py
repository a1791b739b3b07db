"""What each learner's walks have taught about the edges of the kanji graph."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.create_table(
        "kanji_edges",
        sa.Column("source", sa.String(1), primary_key=True),
        sa.Column("learner", sa.Integer, sa.ForeignKey("learners.id", ondelete="CASCADE"), primary_key=True),
        sa.Column("target", sa.String(1), primary_key=True),
        sa.Column("updates", sa.Integer, nullable=False),
        sa.Column("trust", sa.Float, nullable=False),
        sa.Column("earned", sa.Float, nullable=False),
        sa.Column("votes", sa.Boolean, nullable=False),
    )
