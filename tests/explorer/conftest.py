import pytest

from lexserver.corpus import artefacts as corpus
from lexserver.reader import artefacts as reader


@pytest.fixture(scope="package", autouse=True)
def indexes(build):
    build((*corpus.ALL, *reader.ALL))
