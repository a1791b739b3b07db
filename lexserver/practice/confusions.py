"""A learner's own P(reading | kanji) and P(kanji′ | kanji).

Only their ratios to the shared priors are stored, so they stay right when the priors are rebuilt.
"""

from collections import Counter, defaultdict
from collections.abc import Sequence
from typing import Any

import sqlalchemy as sa

from lexserver.learner.identity import learner_column
from lexserver.practice.margin import LEAST, normalised, piece_factors
from lexserver.practice.syllabus import Slot, syllabus
from lexserver.store import metadata

confusions = sa.Table(
    "confusions",
    metadata,
    learner_column(primary_key=True),
    sa.Column("type", sa.Text, primary_key=True),
    sa.Column("kanji", sa.Text, primary_key=True),
    sa.Column("other", sa.Text, primary_key=True),
    sa.Column("factor", sa.Float, nullable=False),
    sa.Column("mistakes", sa.Integer, nullable=False),
)


class Confusions:
    def __init__(self) -> None:
        self._factors: dict[tuple[str, str], dict[str, float]] = defaultdict(dict)
        self._mistakes: Counter[tuple[str, str, str]] = Counter()
        self._changed: set[tuple[str, str]] = set()

    @classmethod
    def load(cls, connection: sa.Connection, learner: int, kanji: set[str]) -> "Confusions":
        """As far as they concern these kanji."""
        loaded = cls()
        query = confusions.select().where(confusions.c.learner == learner, confusions.c.kanji.in_(kanji))
        for _, kind, one, other, factor, mistakes in connection.execute(query):
            loaded._factors[kind, one][other] = factor
            loaded._mistakes[kind, one, other] = mistakes
        return loaded

    def distribution(self, kind: str, kanji: str) -> dict[str, float]:
        prior = syllabus().prior(kind, kanji)
        if factors := self._factors.get((kind, kanji)):
            return normalised({piece: chance * factors.get(piece, 1) for piece, chance in prior.items()})
        return prior

    def has_mistaken(self, kind: str, slot: Slot) -> bool:
        return any(self._mistakes.get((kind, slot.kanji, piece)) for piece in slot.wrong)

    def learn(
        self,
        kind: str,
        kanji: Sequence[str],
        right: Sequence[str],
        distractors: Sequence[Sequence[str]],
        chosen: int,
    ) -> None:
        """From a mistake. Each option has a piece for each of `kanji`."""
        models = [self.distribution(kind, one) for one in kanji]
        for one, changes in zip(kanji, piece_factors(models, right, distractors, chosen), strict=True):
            factors = self._factors[kind, one]
            for piece, change in changes.items():
                factors[piece] = min(max(factors.get(piece, 1) * change, LEAST), 1 / LEAST)
                self._changed.add((kind, one))
        for one, proper, piece in zip(kanji, right, distractors[chosen], strict=True):
            self._mistakes[kind, one, piece] += piece != proper

    def save(self, connection: sa.Connection, learner: int) -> None:
        columns = confusions.c
        for kind, kanji in self._changed:
            about = columns.learner == learner, columns.type == kind, columns.kanji == kanji
            rows = [
                {"other": other, "factor": factor, "mistakes": self._mistakes[kind, kanji, other]}
                for other, factor in self._factors[kind, kanji].items()
            ]
            connection.execute(confusions.delete().where(*about))
            connection.execute(confusions.insert().values(learner=learner, type=kind, kanji=kanji), rows)


def troublesome_kanji(connection: sa.Connection, learner: int) -> set[str]:
    query = sa.select(confusions.c.kanji).where(confusions.c.learner == learner, confusions.c.mistakes > 0)
    return set(connection.scalars(query.distinct()))


def usual_confusions(connection: sa.Connection, learner: int | None, count: int) -> list[dict[str, Any]]:
    columns = confusions.c
    query = (
        sa.select(*columns["type", "kanji", "other", "mistakes"])
        .where(columns.learner == learner, columns.mistakes > 0)
        .order_by(columns.mistakes.desc(), columns.factor, columns.kanji)
    )
    return [row._asdict() for row in connection.execute(query.limit(count))]
