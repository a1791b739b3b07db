"""A learner's tests so far: scores, items seen against items known, and usual confusions."""

from collections import Counter
from itertools import groupby
from typing import Any

import sqlalchemy as sa

from lexserver.practice.confusions import usual_confusions
from lexserver.practice.explanations import confusion, glyphs_for
from lexserver.practice.tables import test_answers, tests
from lexserver.store import Database
from lexserver.vocabulary.cards import stamp

CONFUSIONS_SHOWN = 8
UNFINISHED_SHOWN = 3

Json = dict[str, Any]


def dashboard(database: Database, learner: int | None) -> Json:
    unfinished = (
        sa.select(*tests.c["id", "level", "choices"])
        .where(tests.c.learner == learner, tests.c.finished.is_(None))
        .order_by(tests.c.started.desc())
    )
    with database.read() as connection:
        history = _history(connection, learner)
        waiting = connection.execute(unfinished.limit(UNFINISHED_SHOWN)).all()
        usual = usual_confusions(connection, learner, CONFUSIONS_SHOWN)
    usual = [one | {"reasons": [confusion(one["type"], one["kanji"], one["other"])]} for one in usual]
    asked = sum(test["length"] for test in history)
    return {
        "tests": history,
        "last": history[-1]["score"] / history[-1]["length"] if history else None,
        "average": sum(test["score"] for test in history) / asked if history else None,
        "unfinished": [
            {
                "id": test,
                "level": level,
                "length": len(choices),
                "answered": len(choices) - choices.count(None),
            }
            for test, level, choices in waiting
        ],
        "confusions": usual,
        "glyphs": glyphs_for(usual),
    }


def _history(connection: sa.Connection, learner: int | None) -> list[Json]:
    """Each finished test, with the running totals as they stood after it."""
    query = (
        sa.select(
            *tests.c["id", "level", "control", "finished"],
            *test_answers.c["subject", "item", "answer", "chosen"],
        )
        .join_from(tests, test_answers)
        .where(tests.c.learner == learner)
        .order_by(tests.c.finished, tests.c.id)
    )
    latest: dict[tuple[str, str], bool] = {}
    seen, right, history = Counter[str](), Counter[str](), []
    for (test, level, control, finished), rows in groupby(connection.execute(query), lambda row: row[:4]):
        marks = [((row.subject, row.item), row.chosen == row.answer) for row in rows]
        for key, correct in marks:
            seen[key[0]] += key not in latest
            right[key[0]] += correct - latest.get(key, False)
            latest[key] = correct
        history.append(
            {"id": test, "level": level, "control": control, "finished": stamp(finished)}
            | {"length": len(marks), "score": sum(correct for _, correct in marks)}
            | {subject: {"seen": seen[subject], "right": right[subject]} for subject in ("word", "kanji")}
        )
    return history
