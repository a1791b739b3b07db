import pytest

from lexserver.corpus.artefacts import ALL


@pytest.fixture(scope="package", autouse=True)
def built_in_corpora(build):
    build(ALL)
