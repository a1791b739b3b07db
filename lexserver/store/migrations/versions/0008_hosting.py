"""Editors, and whether a learner counts towards the shared models."""

import sqlalchemy as sa
from alembic import op

revision = "0008"
down_revision = "0007"


def upgrade() -> None:
    op.add_column("accounts", sa.Column("editor", sa.Boolean, nullable=False, server_default=sa.false()))
    op.add_column("learners", sa.Column("heard", sa.Boolean, nullable=False, server_default=sa.true()))
