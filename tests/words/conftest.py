import pytest

from lexserver.words import artefacts


@pytest.fixture(scope="session", autouse=True)
def word_indexes(build):
    build(artefacts.ALL)
