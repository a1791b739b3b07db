import pytest

from lexserver.writing import artefacts


@pytest.fixture(autouse=True, scope="session")
def indexes(build):
    build(artefacts.ALL)
