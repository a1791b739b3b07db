import pytest

from lexserver.reader import artefacts


@pytest.fixture(autouse=True, scope="session")
def indexes(build):
    build(artefacts.ALL)


@pytest.fixture
def lit():
    """Each chunk of a text by name: its kind, its gloss and the words that it covers."""
    from lexserver.reader.highlight import highlight

    def find(text, *decisions):
        return {
            chunk["chunk"]: {**chunk, "covers": [text[start:end] for start, end in chunk["spans"]]}
            for chunk in highlight(text, None, decisions)["chunks"]
        }

    return find
