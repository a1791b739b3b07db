import pytest

from lexserver.learner import artefacts
from lexserver.learner.identity import create_learner


@pytest.fixture(scope="session", autouse=True)
def indexes(build):
    build(artefacts.ALL)


@pytest.fixture
def me(database):
    """The first arguments of the model's functions, for a new learner of English."""
    return database, create_learner(database)[0], "en"
