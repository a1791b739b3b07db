import io
import json
from zipfile import ZipFile

import pytest
import sqlalchemy as sa

from lexserver.api.caller import COOKIE
from lexserver.learner import accounts

MIKA = {"name": "Mika", "password": "correct horse"}


def saved(client):
    return [item["item"] for item in client.get("/api/saved").json["items"]]


@pytest.fixture
def mika(visitor):
    client = visitor()
    client.post("/api/saved", json={"item": "cat"})
    assert client.post("/api/me/account", json=MIKA).status_code == 200
    return client


def test_a_name_carries_a_learner_to_another_browser(mika, visitor, home):
    phone = visitor()
    phone.post("/api/me/sign-in", json=MIKA | {"name": " mika "})
    assert (saved(phone), phone.get("/api/me").json["name"]) == (["cat"], "Mika")
    assert not any(b"correct horse" in path.read_bytes() for path in home.glob("*.sqlite*"))

    token = phone.get_cookie(COOKIE).value
    phone.post("/api/me/sign-out")
    phone.set_cookie(COOKIE, token)
    assert (saved(phone), saved(mika)) == ([], ["cat"])


def test_a_new_password_signs_other_browsers_out(mika, visitor):
    phone = visitor()
    phone.post("/api/me/sign-in", json=MIKA)
    assert mika.put("/api/me/password", json={"old": "wrong", "new": "battery staple"}).status_code == 401
    mika.put("/api/me/password", json={"old": MIKA["password"], "new": "battery staple"})
    assert (saved(phone), saved(mika)) == ([], ["cat"])
    assert phone.post("/api/me/sign-in", json=MIKA).status_code == 401


@pytest.mark.parametrize(
    ("change", "code"),
    [
        ({"name": "MIKA"}, "name-taken"),
        ({"name": " "}, "bad-name"),
        ({"password": "short"}, "short-password"),
    ],
)
def test_unfit_names_and_passwords(mika, visitor, change, code):
    assert visitor().post("/api/me/account", json=MIKA | change).json["error"]["code"] == code


def test_guessing_is_slowed_from_any_address(mika, visitor, monkeypatch):
    guesses = [
        visitor(f"192.0.2.{n}").post("/api/me/sign-in", json=MIKA | {"password": "x"}) for n in range(6)
    ]
    assert [guess.status_code for guess in guesses] == [401] * 5 + [429]
    assert visitor().post("/api/me/sign-in", json=MIKA).status_code == 429
    monkeypatch.setattr(accounts, "GUESS_SECONDS", 0)
    assert visitor().post("/api/me/sign-in", json=MIKA).status_code == 200


@pytest.mark.parametrize("is_local", [True, False])
def test_everything_is_downloaded_and_then_deleted(client, visitor, mika, upload, database, home, is_local):
    def rows():
        tables = sa.MetaData()
        tables.reflect(database.engine)
        with database.read() as connection:
            return {
                name: len(connection.execute(table.select()).all()) for name, table in tables.tables.items()
            }

    before = rows()
    me = client if is_local else visitor()
    upload(me, "/api/books", "A zebra gave it up.")
    upload(me, "/api/dictionaries", "cat\tzebrakatze")
    me.post("/api/saved", json={"item": "stripe", "sentence": "A zebra has one."})
    me.post("/api/clicks", json={"item": "zebra", "knows": False})
    me.post("/api/clicks/passed", json={"items": ["house"]})
    me.post("/api/kanji/searches", json={"path": ["働", "動"]})
    me.post("/api/me/account", json=MIKA | {"name": "Zed"})

    archive = ZipFile(io.BytesIO(me.get("/api/me/export").data))
    record = json.loads(archive.read("learner.json"))
    assert (record["name"], record["kanji_walks"][0]["target"]) == ("Zed", "動")
    assert [item["item"] for item in record["saved"]] == ["stripe"]
    assert "zebra" in json.dumps(record["knowledge"])
    assert archive.read("books/1.txt") == b"A zebra gave it up."
    assert b"zebrakatze" in archive.read("dictionaries/1.tsv")

    me.delete("/api/me")
    assert rows() == before
    assert not any(b"zebra" in path.read_bytes() for path in home.glob("*.sqlite*"))
    assert (me.get("/api/me/words").json["size"]["answers"], saved(mika)) == (0, ["cat"])
    assert me.post("/api/saved", json={"item": "again"}).status_code == 200
