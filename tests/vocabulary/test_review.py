import io
import json
import sqlite3
from datetime import timedelta
from zipfile import ZipFile

import pytest
import sqlalchemy as sa

from lexserver.store import open_database, schema
from lexserver.store.connecting import connect
from lexserver.vocabulary import cards, review

CAT = {"item": "cat", "gloss": "a pet", "sentence": "A cat sat.", "spans": [[2, 5]]}


def due(client):
    return client.get("/api/review").json["cards"]


def rate(client, card, rating):
    return client.post(f"/api/review/cards/{card['id']}", json={"rating": rating, "reviews": card["reviews"]})


@pytest.fixture
def wait(monkeypatch):
    def until(seconds):
        later = cards.now() + timedelta(seconds=seconds + 1)
        for module in (cards, review):
            monkeypatch.setattr(module, "now", lambda: later)

    return until


def test_a_remembered_card_returns_ever_later(client, wait):
    client.post("/api/saved", json=CAT)
    gaps = []
    for _ in range(4):
        [card] = due(client)
        gaps.append(card["intervals"]["good"])
        rate(client, card, "good")
        assert due(client) == []
        wait(gaps[-1])
    assert gaps == sorted(set(gaps)) and gaps[-1] > 7 * 24 * 3600
    assert due(client)[0]["intervals"]["again"] == 600


def test_a_rating_sent_twice_counts_once(client):
    client.post("/api/saved", json=CAT)
    [card] = due(client)
    assert rate(client, card, "good").json == rate(client, card, "good").json
    assert client.get("/api/review/cards").json["cards"][0]["reviews"] == 1


def test_an_item_has_one_card_until_its_last_sentence_goes(client):
    saved = [
        client.post("/api/saved", json=CAT | {"sentence": text}).json for text in ("A cat sat.", "A cat ran.")
    ]
    assert [card["sentence"] for card in due(client)] == ["A cat ran."]
    client.delete(f"/api/saved/{saved[1]['id']}")
    assert [card["sentence"] for card in due(client)] == ["A cat sat."]
    client.delete(f"/api/saved/{saved[0]['id']}")
    assert due(client) == []


def test_a_card_is_its_owners_alone(client, visitor):
    client.post("/api/saved", json=CAT)
    [card], other = due(client), visitor()
    assert (due(other), rate(other, card, "easy").status_code) == ([], 404)
    assert other.delete(f"/api/review/cards/{card['id']}").status_code == 404
    client.delete(f"/api/review/cards/{card['id']}")
    assert (due(client), len(client.get("/api/saved").json["items"])) == ([], 1)


def test_only_a_finished_walk_makes_a_card_and_another_brings_it_back(client):
    client.get("/api/kanji/entry?q=動")
    assert due(client) == []
    client.post("/api/kanji/searches", json={"path": ["働", "動"]})
    [card] = due(client)
    assert (card["item"], card["origin"]) == ("動", "kanji") and "うご(く)" in card["reading"]
    rate(client, card, "easy")
    client.post("/api/kanji/searches", json={"path": ["重", "動"]})
    assert [again["id"] for again in due(client)] == [card["id"]]


def test_items_saved_before_there_was_review_are_due(home):
    home.mkdir()
    old = connect()
    with old.alter() as connection:
        schema.upgrade(connection, "0006")
        insert = "INSERT INTO saved_items (learner, language, item, gloss, sentence, spans, source) VALUES "
        connection.execute(
            sa.text(
                insert + "(1, 'en', 'cat', '', 'One.', '[]', ''), (1, 'en', 'cat', 'a pet', 'Two.', '[]', '')"
            )
        )
    old.close()
    [card] = review.due_cards(open_database(), 1, 10)["cards"]
    assert (card["item"], card["gloss"], card["sentence"]) == ("cat", "a pet", "Two.")


def test_the_anki_deck_has_every_kind_of_card_with_readings(client, tmp_path):
    client.post(
        "/api/saved", json={"language": "ja", "item": "働く", "gloss": "<script>", "sentence": "よく働く。"}
    )
    client.post("/api/saved", json={"language": "ja", "item": "角", "reading": "<i>つの"})
    client.post("/api/kanji/searches", json={"path": ["働", "動"]})
    test = client.post("/api/tests", json={"level": "N1", "length": 10}).json
    client.post(f"/api/tests/{test['id']}/answers", json={"choices": [None] * 10})
    deck = ZipFile(io.BytesIO(client.get("/api/saved/export?format=apkg").data))
    notes = sqlite3.connect(deck.extract("collection.anki2", tmp_path)).execute("SELECT flds FROM notes")
    fields = [note.split("\x1f") for (note,) in notes]
    assert len(fields) == 13
    assert ["働く", "&lt;script&gt;", "よく働く。", "", "はたらく", ""] in fields
    assert not any("<" in field for note in fields for field in note)


def test_a_download_has_every_table_of_the_learners_but_no_secret(app, client):
    with app.extensions["database"].alter() as connection:
        connection.execute(sa.text("CREATE TABLE diary (learner INTEGER, line TEXT, secret_key TEXT)"))
        connection.execute(sa.text("INSERT INTO diary VALUES (1, 'mine', 'x'), (2, 'theirs', 'y')"))
    client.post("/api/me/account", json={"name": "Mika", "password": "correct horse"})
    text = ZipFile(io.BytesIO(client.get("/api/me/export").data)).read("learner.json")
    assert json.loads(text)["diary"] == [{"line": "mine"}]
    assert b"_hash" not in text and b"salt" not in text


def test_japanese_is_measured_apart_from_english(client):
    client.post("/api/clicks", json={"language": "ja", "item": "憂鬱", "knows": False})
    assert client.get("/api/me/words?language=ja").json["learning"] == ["憂鬱"]
    assert client.get("/api/me/words").json["learning"] == []
