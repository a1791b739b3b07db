import io
import json
from zipfile import ZIP_DEFLATED, ZipFile

import pytest
from hypothesis import given
from hypothesis import strategies as st

from lexserver.errors import UserError
from lexserver.vocabulary import dictionary_files
from lexserver.vocabulary.dictionary_files import read_dictionary
from lexserver.vocabulary.wording import LONGEST_GLOSS, clipped, shortened

SPANISH = "book\tnoun\tlibro\nbook\tverb\treservar\ngive up\trendirse\n"


def yomitan(rows, folder="", **index):
    file = io.BytesIO()
    with ZipFile(file, "w", ZIP_DEFLATED) as package:
        package.writestr(f"{folder}index.json", json.dumps({"title": "Wörter", "format": 3, **index}))
        package.writestr(f"{folder}term_bank_1.json", json.dumps(rows))
    return file.getvalue()


def test_a_gloss_is_for_the_part_of_speech_and_never_on_a_name_or_number(client, glosses):
    assert glosses(client, "We will book a room.")["book"] == "reserve"
    found = glosses(client, "Mr Baker put fourteen books in the 3rd box at www.example.com.")
    assert "read" in found["book"]
    assert found["in"] == "inside"
    assert not {"twenty-first", "hundred"} & {
        word for word, gloss in glosses(client, "Hundreds came on the twenty-first day.").items() if gloss
    }
    assert [found[word] for word in ("Baker", "fourteen", "3rd")] == [None] * 3


def test_words_that_no_dictionary_lists_are_explained_by_their_parts(client, glosses):
    found = glosses(client, "Oh, the Dutch farms are pestilence-ridden, and we're goin' to mobilise.")
    assert found["pestilence-ridden"].startswith("pestilence: ")
    assert found["dutch"] == "of the Netherlands"
    assert found["mobilise"] == glosses(client, "They will mobilize.")["mobilize"]
    assert "going" in found["goin"]


def test_japanese_glosses_fall_back_on_english(client):
    client.put("/api/me/dictionary", json={"dictionary": "ja"})
    found = client.post("/api/highlight", json={"text": "The butterfly gave up its flibbertigibbet."}).json
    words = {word["lemma"]: word for word in found["words"]}
    assert (words["butterfly"]["gloss"], words["butterfly"]["gloss_language"]) == ("蝶", "ja")
    assert found["chunks"][0]["gloss_language"] == "ja"
    assert {word["gloss_language"] for word in words.values()} <= {"ja", "en"}


@pytest.mark.parametrize(
    ("definition", "gloss"),
    [
        ("(of a ship) lying still; not moving", "lying still"),
        ("of horses; easily frightened", "easily frightened"),
        (
            "any of various small birds of northern marshes that live in flocks and nest in mud",
            "small birds of northern marshes",
        ),
    ],
)
def test_a_definition_is_cut_where_it_still_reads(definition, gloss):
    assert shortened(definition) == gloss


@given(st.text("ab ,;(", max_size=200))
def test_no_gloss_is_long(text):
    assert max(len(shortened(text)), len(clipped(text))) <= LONGEST_GLOSS


def test_an_imported_dictionary_is_used_and_is_private(client, visitor, upload, glosses):
    owner, other = visitor(), visitor()
    number = upload(owner, "/api/dictionaries", SPANISH, "es.tsv").json["chosen"]
    assert glosses(owner, "We will book a room.")["book"] == "reservar"
    found = glosses(owner, "She gave up the book.")
    assert (found["book"], found["give up"]) == ("libro", "rendirse")
    for stranger in (other, client):
        assert len(stranger.get("/api/dictionaries").json["dictionaries"]) == 2
        assert stranger.put("/api/me/dictionary", json={"dictionary": number}).status_code == 404
        assert stranger.delete(f"/api/dictionaries/{number}").status_code == 404
    assert owner.delete(f"/api/dictionaries/{number}").json["chosen"] == "en"


def test_only_the_machines_user_shares_a_dictionary(client, visitor, upload, glosses):
    guest = visitor()
    assert upload(guest, "/api/dictionaries", SPANISH, everyone="true").status_code == 403
    number = upload(client, "/api/dictionaries", SPANISH, everyone="true").json["chosen"]
    guest.put("/api/me/dictionary", json={"dictionary": number})
    assert glosses(guest, "It is a good book.")["book"] == "libro"
    assert guest.delete(f"/api/dictionaries/{number}").json["error"]["code"] == "not-yours"


@pytest.mark.parametrize(
    "content",
    [
        "cat\tchat\ndog\tchien, cabot\n".encode("utf-16"),
        b"My French\r\nMeaning;Word\r\n\r\nchat;Cat\r\nchien, cabot;dog\r\n",
        b'cat,chat\ndog,"chien, cabot"',
    ],
)
def test_a_table_as_people_save_it(content):
    assert read_dictionary("a.tsv", content).rows == [("cat", "", "chat"), ("dog", "", "chien, cabot")]


def test_yomitan_gives_meanings_without_examples_or_tags():
    example = {"tag": "div", "data": {"content": "example-sentence"}, "content": "The cat sat."}
    senses = [{"tag": "li", "content": ["Katze", example]}, {"tag": "li", "content": "Kater\ud800"}]
    structured = {"type": "structured-content", "content": {"tag": "ol", "content": senses}}
    rows = [
        ["cat", "", "n", "n", 0, [structured], 1, ""],
        ["cats", "", "", "", 0, [["cat", ["plural"]]], 2, ""],
        ["run", "", "", "v", 1, [{"type": "text", "text": "rennen"}], 3, ""],
        ["run", "", "", "v", 9, ["laufen"], 4, ""],
    ]
    found = read_dictionary("a.zip", yomitan(rows, "unpacked/", targetLanguage="de"))
    assert found == ("Wörter", "de", [("run", "VERB", "laufen; rennen"), ("cat", "NOUN", "Katze; Kater")])


@pytest.mark.parametrize(
    ("content", "code"),
    [
        (b"", "no-entries"),
        (b"one\ntwo\n", "no-entries"),
        (yomitan([["猫", "ねこ", "n", "", 0, ["cat"], 1, ""]]), "no-entries"),
        (yomitan([["cat"]]), "damaged-file"),
        (yomitan([])[:40], "damaged-file"),
        (yomitan([["cat", "", "", "", 0, ["x" * 2000], 1, ""]]), "too-large"),
    ],
    ids=range(6),
)
def test_a_dictionary_that_cannot_be_used_says_why(content, code, monkeypatch):
    monkeypatch.setattr(dictionary_files, "MOST_TEXT_BYTES", 1000)
    with pytest.raises(UserError) as refusal:
        read_dictionary("a", content)
    assert refusal.value.code == code
