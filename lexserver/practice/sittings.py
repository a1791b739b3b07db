"""Sitting a test: starting it, keeping choices as they are made, and marking it once."""

import secrets
from collections.abc import Sequence
from itertools import islice
from random import Random
from typing import Any

import sqlalchemy as sa

from lexserver.errors import ConflictError, NotFoundError, UserError
from lexserver.kanji.cards import kanji_card
from lexserver.learner import knowledge
from lexserver.practice.choosing import choose_items
from lexserver.practice.confusions import Confusions, troublesome_kanji
from lexserver.practice.explanations import explain, glyphs_for, mistake_note
from lexserver.practice.questions import Question, Setter
from lexserver.practice.syllabus import Level
from lexserver.practice.tables import test_answers, tests
from lexserver.store import Database
from lexserver.text.japanese.script import has_kanji
from lexserver.vocabulary.cards import Card, add_cards, now, stamp

MOST_UNFINISHED = 1000
SPARE_ITEMS = 10  # for those that give no fair question

Json = dict[str, Any]
Choices = Sequence[int | None]


def start(
    database: Database,
    learner: int,
    level: Level,
    length: int,
    *,
    control: bool = False,
    seed: int | None = None,
) -> Json:
    random = Random(seed)
    with database.read() as connection:
        troublesome = troublesome_kanji(connection, learner)
    items = list(
        islice(choose_items(database, learner, level, length, troublesome, random), length + SPARE_ITEMS)
    )
    kanji = {slot.kanji for item in items for slots in item.slots.values() for slot in slots}
    with database.read() as connection:
        setter = Setter(random, None if control else Confusions.load(connection, learner, kanji))
    questions = list(islice(filter(None, map(setter.ask, items)), length))
    random.shuffle(questions)
    test = {
        "id": secrets.token_urlsafe(12),
        "level": level,
        "control": control,
        "choices": [None] * len(questions),
    }
    unfinished = tests.c.learner == learner, tests.c.finished.is_(None)
    abandoned = (
        sa.select(tests.c.id).where(*unfinished).order_by(tests.c.started.desc()).offset(MOST_UNFINISHED)
    )
    with database.write() as connection:
        connection.execute(
            tests.insert(), test | {"learner": learner, "secret_questions": questions, "started": now()}
        )
        connection.execute(tests.delete().where(tests.c.id.in_(abandoned)))
    return test | {"finished": None, "questions": [question.shown() for question in questions]}


def read(database: Database, learner: int | None, test: str) -> Json:
    """A test as it stands. Only a finished one has results."""
    with database.read() as connection:
        row, questions = _load(connection, learner, test)
    shown = {name: getattr(row, name) for name in ("id", "level", "control", "choices")}
    shown |= {
        "finished": row.finished and stamp(row.finished),
        "questions": [one.shown() for one in questions],
    }
    if row.finished:
        results = list(map(explain, questions, row.choices))
        shown |= {
            "results": results,
            "score": sum(one["correct"] for one in results),
            "glyphs": glyphs_for(results),
        }
    return shown


def choose(database: Database, learner: int | None, test: str, number: int, choice: int | None) -> None:
    with database.write() as connection:
        row, questions = _load(connection, learner, test)
        _refuse_finished(row)
        if number >= len(questions):
            raise NotFoundError(
                "no-such-question", f"The questions are numbered from 0 to {len(questions) - 1}."
            )
        choices = [choice if at == number else kept for at, kept in enumerate(row.choices)]
        connection.execute(tests.update().where(tests.c.id == test).values(choices=choices))


def discard(database: Database, learner: int | None, test: str) -> None:
    with database.write() as connection:
        _refuse_finished(_load(connection, learner, test)[0])
        connection.execute(tests.delete().where(tests.c.id == test))


def finish(database: Database, learner: int | None, test: str, choices: Choices) -> Json:
    """The first submission is the one that counts. A later one gets its results."""
    with database.write() as connection:
        row, questions = _load(connection, learner, test)
        if len(choices) != len(questions):
            advice = (
                f"Send {len(questions)} choices, one for each question, with null for one that is skipped."
            )
            raise UserError("wrong-number-of-choices", advice)
        if not row.finished:
            connection.execute(
                tests.update().where(tests.c.id == test).values(choices=choices, finished=now())
            )
            _record(connection, row, list(zip(questions, choices, strict=True)))
    return read(database, learner, test)


def _record(
    connection: sa.Connection, test: sa.Row[Any], answered: list[tuple[Question, int | None]]
) -> None:
    rows = [
        {
            "number": number,
            "subject": question.subject,
            "item": question.text,
            "type": question.type,
            "answer": question.options[question.answer],
            "chosen": None if choice is None else question.options[choice],
        }
        for number, (question, choice) in enumerate(answered)
    ]
    connection.execute(test_answers.insert().values(test=test.id, learner=test.learner), rows)
    marks = [(question.text, choice == question.answer) for question, choice in answered]
    knowledge.record_test(connection, test.learner, "ja", marks)
    mistakes = [(question, choice) for question, choice in answered if choice != question.answer]
    add_cards(connection, test.learner, (_card(*mistake) for mistake in mistakes))
    if not test.control:
        _learn_confusions(connection, test.learner, mistakes)


def _learn_confusions(
    connection: sa.Connection, learner: int, mistakes: list[tuple[Question, int | None]]
) -> None:
    confusions = Confusions.load(
        connection, learner, {one for question, _ in mistakes for one in question.kanji}
    )
    for question, choice in mistakes:
        if question.kanji and choice is not None:
            distractors = list(question.origins)
            right = distractors.pop(question.answer)
            confusions.learn(
                question.type, question.kanji, right, distractors, choice - (choice > question.answer)
            )
    confusions.save(connection, learner)


def _card(question: Question, choice: int | None) -> Card:
    note = mistake_note(question, choice)
    if question.subject == "kanji":
        return kanji_card(question.text, "mistake", note)
    return Card(
        "ja", question.text, question.reading * has_kanji(question.text), question.meaning, "mistake", note
    )


def _load(connection: sa.Connection, learner: int | None, test: str) -> tuple[sa.Row[Any], list[Question]]:
    # Someone else's test is answered exactly as one that does not exist.
    row = connection.execute(tests.select().where(tests.c.id == test, tests.c.learner == learner)).first()
    if row is None:
        raise NotFoundError("no-such-test", "You have no test at this address. Start a new one.")
    return row, [Question(*stored) for stored in row.secret_questions]


def _refuse_finished(test: sa.Row[Any]) -> None:
    if test.finished:
        raise ConflictError("test-finished", "This test has been marked already. Reload to see its results.")
