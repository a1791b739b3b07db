import pytest

from lexserver.reader import artefacts


@pytest.fixture(autouse=True, scope="session")
def indexes(build):
    build(artefacts.ALL)
