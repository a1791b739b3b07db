import io
import json

import pytest

from lexserver.corpus.decisions import Decision, decide
from lexserver.reader import library

TEXT = "👩‍👩‍👧 From my point of\r\nview, she gave it up."


def upload(client, text, name="Piano.txt", **options):
    return client.post("/api/books", data={"file": (io.BytesIO(text.encode()), name)}, **options)


def paragraphs(page):
    return ["".join(piece["text"] for piece in pieces) for pieces in page["paragraphs"]]


def names(answer):
    return [chunk["chunk"] for chunk in answer.json["chunks"]]


def test_highlight_gives_offsets_into_the_text_as_sent(client):
    chunks = client.post("/api/highlight", json={"text": TEXT}).json["chunks"]
    covered = [" ".join(TEXT[start:end] for start, end in chunk["spans"]) for chunk in chunks]
    assert "gave up" in covered
    assert any(words.endswith("point of view") for words in covered)


@pytest.mark.parametrize("path", ["/api/highlight", "/api/reading"])
@pytest.mark.parametrize(
    "text",
    [" ", "Привет, как дела?", "word " * 200_001, "\ud800"],
    ids=["empty", "ru", "long", "broken"],
)
def test_unusable_text_gets_a_message(client, path, text):
    answer = client.post(path, data=json.dumps({"text": text}), content_type="application/json")
    assert answer.status_code in (400, 413)
    assert answer.json["error"]["message"]


def test_the_lexicographers_decisions_are_obeyed(client, cli, database):
    assert "give up" in names(client.post("/api/reading", json={"text": TEXT}))
    decide(database, Decision("give up", "give up", "rejected", ""))
    for path in ("/api/highlight", "/api/reading"):
        assert "give up" not in names(client.post(path, json={"text": TEXT}))
    assert "give up" not in cli("highlight", stdin=TEXT).stdout


def test_a_card(client):
    card = client.get("/api/chunks/card?chunk=give up").json
    assert card["gloss"]
    assert card["examples"]


def test_pasted_lines_are_paragraphs_and_are_not_stored(client, home):
    page = client.post("/api/reading", json={"text": "The zebra gave it up.\nIt was late."}).json
    assert paragraphs(page) == ["The zebra gave it up.", "It was late."]
    assert not any(b"zebra" in path.read_bytes() for path in home.iterdir() if path.is_file())


def test_a_book_is_whole_and_remembers_its_place(client, book):
    added = upload(client, book).json
    path = f"/api/books/{added['id']}"
    pages = [client.get(f"{path}?page={number + 1}").json for number in range(added["pages"])]
    assert (added["title"], len(pages) > 2) == ("Piano", True)
    assert "\n\n".join(paragraph for page in pages for paragraph in paragraphs(page)) == book
    assert client.get(path).json["page"] == 1  # looking at a page moves nothing

    client.put(f"{path}/place", json={"page": 3, "paragraph": 7})
    assert client.get(path).json["page"] == 3
    assert upload(client, book, "again.txt").json == added | {"page": 3, "paragraph": 7}
    assert client.put(f"{path}/place", json={"page": 99}).json["error"]["code"] == "no-such-page"


def test_a_page_that_is_not_english_is_still_shown(client):
    page = client.get(f"/api/books/{upload(client, 'Привет, как дела?').json['id']}").json
    assert (paragraphs(page), page["chunks"]) == (["Привет, как дела?"], [])
    assert page["problem"]


def test_no_learner_can_reach_anothers_shelf(client, book):
    path = f"/api/books/{upload(client, book).json['id']}"
    token = client.post("/api/learners", json={}).json["token"]
    for other in ({"Authorization": f"Bearer {token}"}, {"X-Forwarded-For": "192.0.2.1"}):
        assert client.get("/api/books", headers=other).json == {"books": []}
        assert client.get(path, headers=other).status_code == 404
        assert client.put(f"{path}/place", json={"page": 2}, headers=other).status_code == 404
        assert client.delete(path, headers=other).status_code == 404
    assert client.get(path).json["page"] == 1


def test_removing_a_book_removes_its_text(client, database, book):
    removed = client.delete(f"/api/books/{upload(client, book).json['id']}").json
    with database.read() as connection:
        assert connection.execute(library.book_pages.select()).all() == []
    assert upload(client, book).json["id"] != removed["id"]


def test_files_that_cannot_be_shelved(client, book, monkeypatch):
    monkeypatch.setattr(library, "MAX_SHELF_PAGES", 2)
    assert upload(client, book).json["error"]["code"] == "shelf-full"
    assert upload(client, "Not a PDF.", "a.pdf").json["error"]["code"] == "damaged-file"
    assert client.post("/api/books", data={"file": "no file"}).status_code == 400


def test_a_file_may_be_larger_than_other_requests(client):
    picture = "A" * 17 * 2**20
    assert upload(client, f'<img src="{picture}"><p>She gave it up.</p>', "a.html").json["pages"] == 1
