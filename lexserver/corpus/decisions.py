"""What a lexicographer has decided about chunks. The explorer records decisions, and the reader obeys."""

from typing import Literal, NamedTuple

import sqlalchemy as sa

from lexserver.store import Database, metadata

Verdict = Literal["accepted", "rejected"]

decisions = sa.Table(
    "chunk_decisions",
    metadata,
    sa.Column("pattern", sa.Text, primary_key=True),
    sa.Column("chunk", sa.Text, nullable=False),
    sa.Column("verdict", sa.String(8)),
    sa.Column("gloss", sa.Text, nullable=False),
)


class Decision(NamedTuple):
    pattern: str  # terms and `_` slots, the same in every corpus: "it be _ that"
    chunk: str  # as it was shown: "it is _ that"
    verdict: Verdict | None  # None if the chunk was only glossed
    gloss: str


def load_decisions(database: Database) -> list[Decision]:
    with database.read() as connection:
        return [Decision(*row) for row in connection.execute(decisions.select().order_by("pattern"))]


def decide(database: Database, decision: Decision) -> None:
    """Replace the decision on a chunk. One with neither verdict nor gloss withdraws it."""
    with database.write() as connection:
        connection.execute(decisions.delete().where(decisions.c.pattern == decision.pattern))
        if decision.verdict or decision.gloss:
            connection.execute(decisions.insert().values(decision._asdict()))
