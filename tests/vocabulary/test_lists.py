import csv
import io
import sqlite3
from contextlib import suppress
from zipfile import ZipFile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexserver.errors import UserError
from lexserver.vocabulary.word_lists import read_word_list

LUTE = """term,parent,translation,language,tags,added,status,link_status,pronunciation
obfuscate,,hide,English,,2024-01-01,99,,
give\u200b \u200bup,,"stop, quit",English,,2024-01-01,5,,
house,,,English,,2024-01-01,1,,
nora,,,English,,2024-01-01,98,,
pain,,bread,French,,2024-01-01,99,,
"""
ANKI = """#separator:tab
#html:true
#notetype column:1
#deck column:2
Basic\tEnglish\t<b>猫</b>\tcat&nbsp;[sound:cat.mp3]
Basic\tEnglish\t諦める\t"to give up<br>""Never!"" "
Basic\tEnglish\t犬\t<div>dogs</div><div>n.</div>
"""


@pytest.mark.parametrize(
    "text",
    [
        "cat\ngive up\ndog\n",
        "\ufeffWord\r\n\r\n Cat \r\nto give up\r\nthe dog\r\n",
        "cat, give up, dog",
        "1. cat - gato\n2. give up - rendirse\n3. dog (n.)",
        "1;gato;cat\n2;rendirse;give up\n3;perro;dog",
        "cat\ta small pet\ngive up\tstop\ndog\ta loyal pet",
        ANKI,
    ],
)
def test_lists_as_people_write_them(text):
    assert read_word_list(text.encode()).answers == {"cat": True, "give up": True, "dog": True}


def test_lutes_statuses_reach_the_model(client, upload):
    report = upload(client, "/api/me/words", LUTE).json
    assert report == {
        "format": "lute",
        "known": 2,
        "learning": 1,
        "skipped": 2,
        "skipped_examples": ["nora", "pain"],
    }
    asked = {"language": "en", "items": ["obfuscate", "give up", "house"]}
    assert [round(p) for p in client.post("/api/predictions", json=asked).json["p_known"]] == [1, 1, 0]
    assert client.get("/api/me/words").json["learning"] == ["house"]


@pytest.mark.parametrize("content", [b"", "猫\n犬\n".encode(), b"PK\x03\x04deck"])
def test_a_file_with_no_words_says_what_would_do(client, upload, content):
    assert "Anki" in upload(client, "/api/me/words", content).json["error"]["message"]


@given(st.lists(st.sampled_from([*'\t\n,;"#( ', "cat", "to", "word", "status", "#separator:", "<b>"])))
def test_any_text_gives_words_or_advice(parts):
    with suppress(UserError):
        assert all(item == item.strip() != "" for item in read_word_list("".join(parts).encode()).answers)


def test_saved_items_stay_text_in_anki_and_in_a_spreadsheet(client):
    item = {
        "item": "=cat",
        "gloss": "<img src=x>[sound:a]\x1f",
        "sentence": "😀 A cat & <i>.",
        "spans": [[4, 7]],
    }
    assert client.post("/api/saved", json=item).json["id"] == client.post("/api/saved", json=item).json["id"]
    [row] = csv.DictReader(io.StringIO(client.get("/api/saved/export?format=csv").data.decode("utf-8-sig")))
    assert (row["item"], row["sentence"]) == ("'=cat", item["sentence"])

    collection = sqlite3.connect(":memory:")
    deck = ZipFile(io.BytesIO(client.get("/api/saved/export?format=apkg").data))
    collection.deserialize(deck.read("collection.anki2"))
    [(fields,)] = collection.execute("SELECT flds FROM notes JOIN cards ON nid = notes.id")
    assert fields.split("\x1f")[1:3] == [
        "&lt;img src=x&gt;&#91;sound:a] ",
        "😀 A <b>cat</b> &amp; &lt;i&gt;.",
    ]


def test_saved_items_are_checked_and_private(client, visitor):
    assert (
        client.post("/api/saved", json={"item": "cat", "sentence": "cat", "spans": [[0, 4]]}).status_code
        == 400
    )
    number = client.post("/api/saved", json={"item": "cat"}).json["id"]
    assert visitor().get("/api/saved").json == {"items": []}
    assert visitor().delete(f"/api/saved/{number}").status_code == 404
    assert client.delete(f"/api/saved/{number}").json["item"] == "cat"
    assert client.get("/api/saved/export?format=apkg").json["error"]["code"] == "nothing-saved"
