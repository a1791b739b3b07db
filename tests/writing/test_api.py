import io
import json
from zipfile import ZipFile

from lexserver.vocabulary.belongings import delete_everything, write_everything
from lexserver.writing import saved
from tests.writing.texts import BEGINNER, MIDDLE


def test_assessing_and_its_limits(client):
    assert client.post("/api/writing", json={"text": BEGINNER}).json["level"] == "N5"
    assert client.post("/api/writing", json={"text": "あ" * 20_001}).status_code == 413
    assert (
        client.post("/api/writing", data=b'{"text": "\\ud800"}', content_type="application/json").status_code
        < 500
    )
    hints = client.post("/api/writing/hints", json={"text": "窓を開けて"}).json["hints"]
    assert "ください" in [hint["completion"] for hint in hints]


def test_a_class_is_uploaded(client):
    def send(**fields):
        files = [(io.BytesIO(text.encode()), f"{at}.txt") for at, text in enumerate([BEGINNER, MIDDLE])]
        return client.post("/api/writing/class", data={"file": files, **fields})

    assert [row["grade"] for row in send(low=0, high=10).json["essays"]] == [1.6, 8.4]
    assert send(format="csv").data.startswith(b"\xef\xbb\xbfname,")
    assert send(low=9, high=1).json["error"]["code"] == "invalid-range"
    assert client.post("/api/writing/class", data={"file": "text"}).status_code in (400, 422)


def test_compositions_are_saved_changed_and_private(client):
    first = client.post("/api/compositions", json={"text": BEGINNER}).json
    address = f"/api/compositions/{first['id']}"
    other = {"Authorization": f"Bearer {client.post('/api/learners', json={}).json['token']}"}
    assert client.get("/api/compositions", headers=other).json == {"compositions": []}
    for call in (client.get, client.put, client.delete):
        assert call(address, json={"text": "x"}, headers=other).status_code == 404
    assert client.put(address, json={"text": MIDDLE, "revision": 1}).json["score"] > first["score"]
    assert client.put(address, json={"text": "古い", "revision": 1}).status_code == 409
    assert client.get(address).json["text"] == MIDDLE
    client.delete(address)
    assert client.get(address).status_code == 404


def test_compositions_are_exported_and_go_with_their_writer(database):
    saved.add(database, 1, "家族", BEGINNER)
    write_everything(database, 1, file := io.BytesIO())
    assert json.loads(ZipFile(file).read("learner.json"))["compositions"][0]["text"] == BEGINNER
    delete_everything(database, 1)
    assert saved.list_compositions(database, 1) == []
