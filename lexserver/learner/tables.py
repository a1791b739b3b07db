"""The log of answers is the only record of a learner; everything else is computed from it."""

import sqlalchemy as sa

from lexserver.learner.identity import learner_column
from lexserver.store import metadata

answers = sa.Table(
    "answers",
    metadata,
    sa.Column("id", sa.Integer, primary_key=True),
    learner_column(nullable=False),
    sa.Column("language", sa.Text, nullable=False),
    sa.Column("item", sa.Text, nullable=False),
    sa.Column("knows", sa.Boolean, nullable=False),
    sa.Column("source", sa.Text, nullable=False),
    sa.Column("time", sa.Float, nullable=False),  # Unix seconds
    sa.Index("answers_by_learner", "learner", "language"),
    sqlite_autoincrement=True,
)
# A revision is a random mark that changes with every write, so a copy in memory can tell that it is stale.
profiles = sa.Table(
    "profiles",
    metadata,
    learner_column(primary_key=True),
    sa.Column("first_language", sa.Text),
    sa.Column("revision", sa.Text, nullable=False),
)
shared_models = sa.Table(
    "shared_models",
    metadata,
    sa.Column("language", sa.Text, primary_key=True),
    sa.Column("revision", sa.Text, nullable=False),
    sa.Column("last_answer", sa.Integer, nullable=False),
    sa.Column("fitted", sa.JSON, nullable=False),
)
