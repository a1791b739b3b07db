import pytest
import sqlalchemy as sa

from lexserver.kanji import artefacts as kanji
from lexserver.practice import artefacts
from lexserver.practice.questions import Question
from lexserver.practice.syllabus import syllabus
from lexserver.practice.tables import tests


@pytest.fixture(autouse=True, scope="session")
def indexes(build):
    build(artefacts.ALL + kanji.ALL)


@pytest.fixture
def key(app):
    """A test's questions with their answers, which only the database has."""

    def of(test):
        with app.extensions["database"].read() as connection:
            stored = connection.scalar(sa.select(tests.c.secret_questions).where(tests.c.id == test))
        return [Question(*one) for one in stored]

    return of


@pytest.fixture
def start(client):
    def test(level="N5", length=10, **more):
        return client.post("/api/tests", json={"level": level, "length": length, **more}).json

    return test


@pytest.fixture
def sit(client, start, key):
    """Takes a test, and gets the first `mistakes` questions wrong."""

    def test(mistakes, **settings):
        number = start(**settings)["id"]
        choices = [(one.answer + (at < mistakes)) % 6 for at, one in enumerate(key(number))]
        return client.post(f"/api/tests/{number}/answers", json={"choices": choices}).json

    return test


@pytest.fixture(scope="session")
def item():
    def find(text, subject="word"):
        levels = (syllabus().listed(f"N{level}") for level in range(5, 0, -1))
        found = (syllabus().item(row[0]) for rows in levels for row in rows if row[1] == text)
        return next(one for one in found if one.subject == subject)

    return find
