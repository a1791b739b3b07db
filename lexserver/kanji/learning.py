"""Learning from finished walks, by Q-learning over the edges that were taken.

    Q(s, a) ← (1 − α)·Q(s, a) + α·(r + γ·max Q(a, ·))        α = 1 / (4 + 0.5·u(s))

Unrolled, Q = (1 − trust)·Q0 + earned, where Q0 is the shape score. Only `trust` and `earned` are stored,
so they stay right when the shape scores are rebuilt. Each learner has their own. Once enough learners have
taken an edge, each of them counts as one update of the graph that everyone sees.
"""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
import sqlalchemy as sa

from lexserver.arrays import Array
from lexserver.kanji.graph import similarity
from lexserver.kanji.shapes import shapes
from lexserver.learner.identity import is_heard, learner_column
from lexserver.store import Database, metadata

DISCOUNT = 0.7
QUORUM = 4

edges = sa.Table(
    "kanji_edges",
    metadata,
    sa.Column("source", sa.String(1), primary_key=True),
    learner_column(primary_key=True),
    sa.Column("target", sa.String(1), primary_key=True),
    sa.Column("updates", sa.Integer, nullable=False),
    sa.Column("trust", sa.Float, nullable=False),
    sa.Column("earned", sa.Float, nullable=False),
    sa.Column("votes", sa.Boolean, nullable=False),
)

_IS_OWN = edges.c.learner == sa.bindparam("asker")
_EVIDENCE = (
    sa.select(
        edges.c.target,
        sa.func.count().filter(edges.c.votes),
        sa.func.avg(edges.c.earned / edges.c.trust).filter(edges.c.votes),
        sa.func.max(edges.c.trust).filter(_IS_OWN),
        sa.func.max(edges.c.earned).filter(_IS_OWN),
    )
    .where(edges.c.source == sa.bindparam("source"))
    .group_by(edges.c.target)
)


def values(connection: sa.Connection, source: str, learner: int | None) -> Array:
    """Q(source, ·) as this learner sees it. With no learner, as a newcomer does."""
    scores = similarity(source)
    evidence = connection.execute(_EVIDENCE, {"source": source, "asker": learner})
    for target, voters, mean_return, own_trust, own_earned in evidence:
        if not shapes().is_candidate(target):  # learned under another KanjiVG
            continue
        number = shapes().index[target]
        if voters >= QUORUM:
            trust = 1 - np.prod(1 - _rate(np.arange(voters - QUORUM + 1)))
            scores[number] += trust * (mean_return - scores[number])
        if own_trust is not None:
            scores[number] = (1 - own_trust) * scores[number] + own_earned
    return scores


def learn(
    database: Database, learner: int, walk: Sequence[str], *, votes: bool = True
) -> list[tuple[str, str]]:
    """Update the edges of a walk that ended at its target, and return them.

    Without `votes`, or if the learner is not heard, the walk changes only their own results.
    """
    votes = votes and is_heard(database, learner)
    walk = _without_loops(walk)
    # Last step first, so that the reward reaches the start in one walk.
    steps = list(pairwise(walk))[::-1]
    if len(walk) > 2:
        steps.append((walk[0], walk[-1]))
    with database.write() as connection:
        for source, target in steps:
            found = target == walk[-1]
            gain = 1.0 if found else DISCOUNT * float(values(connection, target, learner).max())
            _update(connection, learner, source, target, gain, votes)
    return steps


def _update(
    connection: sa.Connection, learner: int, source: str, target: str, gain: float, votes: bool
) -> None:
    from_here = (edges.c.source == source) & (edges.c.learner == learner)
    updates = connection.scalar(sa.select(sa.func.sum(edges.c.updates)).where(from_here))
    rate = float(_rate(updates or 0))
    change = edges.update().where(from_here, edges.c.target == target)
    change = change.values(
        updates=edges.c.updates + 1,
        trust=(1 - rate) * edges.c.trust + rate,
        earned=(1 - rate) * edges.c.earned + rate * gain,
        votes=edges.c.votes | votes,
    )
    if not connection.execute(change).rowcount:
        first = {"updates": 1, "trust": rate, "earned": rate * gain, "votes": votes}
        connection.execute(edges.insert().values(source=source, learner=learner, target=target, **first))


def _rate(updates: int | Array) -> float | Array:
    return 1 / (4 + 0.5 * updates)


def _without_loops(walk: Sequence[str]) -> list[str]:
    """Coming back to a kanji takes back the steps since it was left."""
    kept: list[str] = []
    for kanji in walk:
        kept = [*kept[: kept.index(kanji)], kanji] if kanji in kept else [*kept, kanji]
    return kept
