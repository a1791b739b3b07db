import sqlalchemy as sa

from lexserver.learner.identity import learner_column
from lexserver.store import metadata

tests = sa.Table(
    "tests",
    metadata,
    sa.Column("id", sa.Text, primary_key=True),
    learner_column(nullable=False),
    sa.Column("level", sa.Text, nullable=False),
    sa.Column("control", sa.Boolean, nullable=False),
    sa.Column("secret_questions", sa.JSON, nullable=False),  # they hold the answers, so no export has them
    sa.Column("choices", sa.JSON, nullable=False),
    sa.Column("started", sa.DateTime, nullable=False),
    sa.Column("finished", sa.DateTime),
    sa.Index("tests_by_learner", "learner", "finished"),
)
test_answers = sa.Table(
    "test_answers",
    metadata,
    sa.Column("test", sa.Text, sa.ForeignKey("tests.id", ondelete="CASCADE"), primary_key=True),
    sa.Column("number", sa.Integer, primary_key=True),
    learner_column(nullable=False),
    sa.Column("subject", sa.Text, nullable=False),
    sa.Column("item", sa.Text, nullable=False),
    sa.Column("type", sa.Text, nullable=False),
    sa.Column("answer", sa.Text, nullable=False),
    sa.Column("chosen", sa.Text),
    sa.Index("test_answers_by_learner", "learner"),
)
