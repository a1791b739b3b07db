"""How many errors adaptive and control questions draw from simulated learners with steady confusions.

python -m benchmarks.practice_adaptivity [LEARNERS]

A learner confuses some kanji, each with one fixed look-alike or misreading, and never improves. Typical
learners take theirs from the shared models. Peculiar ones take any of the eight likeliest, so the priors say
less about them.
"""

import os
import sys
import tempfile
from functools import cache
from random import Random
from statistics import fmean, stdev

import sqlalchemy as sa

from lexserver.cli.build import ensure_built
from lexserver.kanji.graph import look_alikes
from lexserver.learner.identity import create_learner
from lexserver.practice import artefacts, sittings
from lexserver.practice.questions import Question
from lexserver.practice.syllabus import OPTIONS
from lexserver.practice.tables import tests
from lexserver.store import Database, open_database
from lexserver.words.readings import reading_distribution

LEVELS = ("N5", "N4", "N3", "N2", "N1")
TESTS, LENGTH = 12, 50
CONFUSED = 0.35  # the share of kanji that a learner confuses
TEMPTED = 0.85  # the chance of choosing their own confusion when it is offered
CARELESS = 0.05  # and otherwise, of choosing at random


class Simulated:
    def __init__(self, seed: int, *, peculiar: bool) -> None:
        self._seed, self._peculiar, self._random = seed, peculiar, Random(seed)
        self.belief = cache(self._belief)

    def answer(self, question: Question) -> int:
        if question.kanji:
            right = question.origins[question.answer]
            believed = [self.belief(question.type, *pair) for pair in zip(question.kanji, right, strict=True)]
            tempting = [
                at
                for at, pieces in enumerate(question.origins)
                if at != question.answer
                and all(piece in pair for piece, *pair in zip(pieces, right, believed, strict=True))
            ]
            if tempting and self._random.random() < TEMPTED:
                return self._random.choice(tempting)
        return self._random.randrange(OPTIONS) if self._random.random() < CARELESS else question.answer

    def _belief(self, kind: str, kanji: str, right: str) -> str:
        random = Random(f"{self._seed} {kind} {kanji}")
        readings = [(one.kana, one.probability) for one in reading_distribution(kanji) if one.kana != right]
        likely = look_alikes(kanji, 8) if kind == "form" else readings[:8]
        if not likely or random.random() > CONFUSED:
            return right
        pieces, chances = zip(*likely, strict=True)
        return random.choices(pieces, None if self._peculiar else chances)[0]


def error_rates(
    database: Database, simulated: Simulated, level: str, *, control: bool, seed: int
) -> list[float]:
    """On the reading and form questions of each of a new learner's tests."""
    learner, rates = create_learner(database)[0], []
    for number in range(TESTS):
        test = sittings.start(database, learner, level, LENGTH, control=control, seed=seed * TESTS + number)[
            "id"
        ]
        with database.read() as connection:
            stored = connection.scalar(sa.select(tests.c.secret_questions).where(tests.c.id == test))
        questions = [Question(*one) for one in stored]
        choices = list(map(simulated.answer, questions))
        sittings.finish(database, learner, test, choices)
        rates.append(
            fmean(choice != one.answer for one, choice in zip(questions, choices, strict=True) if one.kanji)
        )
    return rates


def main(learners: int = 20) -> None:
    ensure_built(artefacts.ALL)
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(LEXSERVER_HOME=home, LEXSERVER_DATABASE_URL="")
        database = open_database()
        print(f"% wrong on readings and forms: {learners} learners, {TESTS} tests of {LENGTH} each")
        print(f"{'learners':10}{'questions':10}{'all tests':>14}{'first 2':>10}{'last 4':>10}")
        for peculiar in (False, True):
            for control in (True, False):
                runs = [
                    error_rates(
                        database,
                        Simulated(seed, peculiar=peculiar),
                        LEVELS[seed % 5],
                        control=control,
                        seed=seed,
                    )
                    for seed in range(learners)
                ]
                means = [100 * fmean(run) for run in runs]
                error = stdev(means) / learners**0.5
                early, late = (
                    100 * fmean(fmean(run[part]) for run in runs) for part in (slice(2), slice(-4, None))
                )
                names = f"{'peculiar' if peculiar else 'typical':10}{'control' if control else 'adaptive':10}"
                print(f"{names}{fmean(means):8.1f} ± {error:3.1f}{early:10.1f}{late:10.1f}")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
