import pytest

from lexserver.kanji import artefacts
from lexserver.words import artefacts as words


@pytest.fixture(scope="session", autouse=True)
def kanji_indexes(build):
    build((*artefacts.ALL, *words.ALL))


@pytest.fixture
def ask(client):
    """The answer of /api/kanji/similar."""

    def get(q, headers=None, **options):
        return client.get("/api/kanji/similar", query_string={"q": q, **options}, headers=headers).json

    return get


@pytest.fixture
def found(ask):
    """The neighbours of a query, as one string."""
    return lambda *query, **options: "".join(each["kanji"] for each in ask(*query, **options)["neighbours"])
