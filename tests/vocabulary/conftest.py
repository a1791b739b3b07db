import io

import pytest

from lexserver.cli.build import every_artefact


@pytest.fixture(autouse=True, scope="session")
def indexes(build):
    build(every_artefact())


@pytest.fixture
def visitor(app):
    """Makes a browser on another machine."""

    def make(address="192.0.2.7"):
        client = app.test_client()
        client.environ_base["REMOTE_ADDR"] = address
        return client

    return make


@pytest.fixture
def upload():
    def send(client, path, content, name="words.txt", **fields):
        content = content.encode() if isinstance(content, str) else content
        return client.post(path, data={"file": (io.BytesIO(content), name), **fields})

    return send


@pytest.fixture
def glosses():
    """The gloss of each word and chunk of a text, for a client."""

    def of(client, text):
        found = client.post("/api/highlight", json={"text": text}).json
        return {one.get("lemma") or one["chunk"]: one["gloss"] for one in found["words"] + found["chunks"]}

    return of
