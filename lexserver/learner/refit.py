"""Refitting the shared model from the log, and adopting it only if it predicts no worse."""

from typing import NamedTuple

import numpy as np
import sqlalchemy as sa

from lexserver.arrays import Array
from lexserver.learner import states
from lexserver.learner.batch import Log, Problem
from lexserver.learner.identity import learners
from lexserver.learner.model import ASKED, TESTED, answer_loss
from lexserver.learner.tables import answers, profiles
from lexserver.store import Database

HELD_OUT = 0.15
ENOUGH_HELD_OUT = 300  # a smaller log gives up to a third of its new answers
LEAST_NEW_ANSWERS = 30


class Score(NamedTuple):
    loss: float
    auc: float


class Outcome(NamedTuple):
    language: str
    answers: int
    adopted: bool = False
    before: Score | None = None  # None if there were too few new answers to judge by
    after: Score | None = None
    noisy: int = 0


def refit(database: Database) -> list[Outcome]:
    with database.read() as connection:
        languages = connection.scalars(sa.select(answers.c.language).distinct()).all()
    return [_refit(database, language) for language in sorted(languages)]


def auc(scores: Array, knows: Array) -> float:
    """The chance that a known item scores above an unknown one."""
    known, unknown = scores[knows == 1], np.sort(scores[knows == 0])
    if not (len(known) and len(unknown)):
        return 0.5
    below = np.searchsorted(unknown, known, "left") + np.searchsorted(unknown, known, "right")
    return float(below.mean() / 2 / len(unknown))


def _refit(database: Database, language: str) -> Outcome:
    logged = sa.select(*answers.c["id", "learner", "item", "knows", "source", "time"]).order_by(answers.c.id)
    logged = logged.where(answers.c.learner.in_(sa.select(learners.c.id).where(learners.c.heard)))
    with database.read() as connection:
        current = states.load_shared(connection, language)
        firsts = {row.learner: row.first_language for row in connection.execute(profiles.select())}
        rows = connection.execute(logged.where(answers.c.language == language)).yield_per(10_000)
        log = Log.of(rows, firsts)
    # The judges are answers that neither model has seen, and that are not one-sided as clicks are.
    new = np.flatnonzero(
        (log.rows["id"] > current.last_answer) & np.isin(log.rows["channel"], (ASKED, TESTED))
    )
    if len(new) < LEAST_NEW_ANSWERS:
        return Outcome(language, len(log.rows))
    count = max(int(HELD_OUT * len(new)), min(ENOUGH_HELD_OUT, len(new) // 3))
    held = np.zeros(len(log.rows), bool)
    held[np.random.default_rng(0).choice(new, count, replace=False)] = True

    problem = Problem(states.prior(language), log)

    def score(parameters: Array) -> Score:
        logits, knows = problem.logits(parameters)[held], problem.knows[held]
        return Score(float(answer_loss(logits, knows, problem.guesses[held]).mean()), auc(logits, knows))

    incumbent = problem.fit(problem.parameters(current), ~held, only_learners=True)
    candidate = problem.fit(incumbent, ~held)
    before, after = score(incumbent), score(candidate)
    # One learner's habits belong in their own traits, not in everyone's weights.
    if after.loss > before.loss or after.auc < before.auc or len(log.first_languages) < 2:
        return Outcome(language, len(log.rows), False, before, after, len(current.noisy))
    shared = problem.shared(problem.fit(candidate))
    with database.write() as connection:
        states.save_shared(connection, shared)
    return Outcome(language, len(log.rows), True, before, after, len(shared.noisy))
