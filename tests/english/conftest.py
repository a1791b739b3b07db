import pytest

from lexserver.text.artefacts import ALL


@pytest.fixture(scope="package", autouse=True)
def wordnet(build):
    build(ALL)
