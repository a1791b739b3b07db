"""Which words and kanji a test asks about: those that the learner is about as likely to know as not."""

from collections.abc import Iterator
from math import exp
from random import Random

from lexserver.learner import knowledge
from lexserver.practice.syllabus import Item, Level, syllabus
from lexserver.store import Database

CONSIDERED = 5  # items weighed for each question
AIM, SPREAD = 0.55, 0.2  # of the chance of knowing an item
FLOOR = 0.02  # any item may come up
WITH_KANJI = 2.5  # how much likelier an item is when more than its meaning can be asked
TROUBLE = 3  # and again, when one of its kanji has been confused


def choose_items(
    database: Database, learner: int, level: Level, length: int, troublesome: set[str], random: Random
) -> Iterator[Item]:
    """Likeliest first, with some to spare."""
    listed = syllabus().listed(level)
    troubled = [row for row in listed if row[2] and not troublesome.isdisjoint(row[1])]
    rows = random.sample(listed, CONSIDERED * length) + random.sample(
        troubled, min(length // 3, len(troubled))
    )
    drawn = {row[1]: row for row in rows}

    def arrival(row: tuple[int, str, bool], chance: float) -> tuple[float, int]:
        number, text, adapts = row
        weight = FLOOR + exp(-(((chance - AIM) / SPREAD) ** 2) / 2)
        if adapts:
            weight *= WITH_KANJI * (1 if troublesome.isdisjoint(text) else TROUBLE)
        return random.expovariate(weight), number

    times = map(arrival, drawn.values(), knowledge.predict(database, learner, "ja", list(drawn)))
    return (syllabus().item(number) for _, number in sorted(times))
