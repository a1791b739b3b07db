import io
import time
from zipfile import ZipFile

import pytest
from playwright.sync_api import expect

from lexserver.app import create_app
from lexserver.corpus import catalogue

DIARY = {"a.txt": "The zebra gave it up. In fact the zebra gave it up again."}
OF_A_CORPUS = [
    "/api/chunks?word=zebra&",
    "/api/chunks/profile?pattern=give+it+up&",
    "/api/chunks/export?",
    "/api/concordance?q=zebra&",
    "/api/concordance/export?q=zebra&",
    "/api/concordance/context?start=2&end=3&",
    "/api/concordance/filters?",
]


def names(client):
    return [corpus["name"] for corpus in client.get("/api/corpora").json["corpora"]]


def test_an_editor_is_made_used_and_removed(cli, visitor):
    assert cli("editor", "add", "Mika", stdin="long enough\n").exit_code == 0
    assert cli("editor", "list").output == "Mika\n"
    program, browser = visitor(token=cli("editor", "token", "mika").output.strip()), visitor()
    browser.post("/api/me/sign-in", json={"name": "Mika", "password": "long enough"})
    assert [each.get("/api/decisions").status_code for each in (program, browser)] == [200, 200]
    assert cli("editor", "remove", "Mika").exit_code == 0
    assert [each.get("/api/decisions").status_code for each in (program, browser)] == [401, 403]
    assert (
        cli("editor", "token", "Mika").exit_code == cli("editor", "add", "Ken", stdin="short").exit_code == 1
    )


def test_taking_an_editors_name_first_gains_nothing(cli, visitor):
    token = visitor().post("/api/learners").json["token"]
    early, account = visitor(token=token), {"name": "Mika", "password": "got here first", "editor": True}
    assert early.post("/api/me/account", json=account).status_code == 200
    assert early.get("/api/decisions").status_code == 403
    assert "--existing" in cli("editor", "add", "MIKA", stdin="long enough").output
    assert cli("editor", "add", "Mika", "--existing", stdin="long enough").exit_code == 0
    assert early.get("/api/decisions").status_code == 401
    assert visitor().post("/api/me/sign-in", json=account).status_code == 401


def test_only_an_editor_changes_what_is_shared(visitor, editor, add_corpus):
    add_corpus("diary", DIARY)

    def statuses(client):
        def glossary(**fields):
            return {"file": (io.BytesIO(b"cat\tKatze"), "de.tsv"), **fields}

        return [
            client.post("/api/decisions", json={"chunk": "in fact", "verdict": "rejected"}).status_code,
            client.post("/api/dictionaries", data=glossary(everyone="true")).status_code,
            client.post("/api/dictionaries", data=glossary()).status_code,
            client.put("/api/corpora/diary/published", json={"published": True}).status_code,
            client.delete("/api/corpora/diary").status_code,
            client.get("/api/noisy-items").status_code,
        ]

    assert set(statuses(visitor())) == {403}
    assert set(statuses(editor)) == {200}
    assert visitor().delete("/api/dictionaries/1").json["error"]["code"] == "not-yours"
    assert editor.delete("/api/dictionaries/1").status_code == 200


def test_a_private_corpus_is_as_if_it_were_not_there(cli, visitor, editor, add_corpus):
    add_corpus("diary", DIARY)
    add_corpus("nikki", {"a.txt": "縞馬が水を飲んだ。今日は縞馬を見に行きました。"})
    stranger = visitor()
    for path in OF_A_CORPUS:
        hidden, missing = (stranger.get(f"{path}corpus={name}") for name in ("diary", "none"))
        assert (hidden.status_code, hidden.data) == (403, missing.data), path
    others = ["/api/corpora", "/api/words/corpora", "/api/words/examples?word=縞馬", "/explore", "/kanji"]
    for path in [*others, "/api/chunks/card?chunk=give+up", "/api/decisions"]:
        assert not any(word in stranger.get(path).text for word in ("diary", "nikki", "zebra", "縞馬")), path
    assert "diary" in names(editor) and editor.get(others[2]).json["examples"]

    cli("corpus", "publish", "diary")
    assert names(stranger) == ["reference", "starter", "diary"]
    assert {stranger.get(f"{path}corpus=diary").status_code for path in OF_A_CORPUS} == {200}
    assert not stranger.get(others[2]).json["examples"]
    cli("corpus", "publish", "nikki")
    assert stranger.get(others[2]).json["examples"]
    cli("corpus", "unpublish", "diary")
    assert stranger.get(f"{OF_A_CORPUS[0]}corpus=diary").status_code == 403


def test_publication_goes_with_the_corpus(cli, add_corpus, tmp_path):
    add_corpus("diary", DIARY)
    cli("backup", tmp_path / "private.zip")
    cli("corpus", "publish", "diary")
    cli("backup", tmp_path / "published.zip")
    for backup, published in (("private.zip", False), ("published.zip", True)):
        assert cli("restore", tmp_path / backup).exit_code == 0
        assert catalogue.is_published("diary") == published
    cli("corpus", "remove", "diary")
    add_corpus("diary", DIARY)
    assert not catalogue.is_published("diary")


def test_an_upload_can_be_followed_at_another_worker(editor, visitor):
    def form():
        return {"name": "diary", "files": (io.BytesIO(DIARY["a.txt"].encode()), "../../a.txt")}

    assert visitor().post("/api/corpora", data=form()).status_code == 403
    job = editor.post("/api/corpora", data=form()).json
    other = create_app().test_client()
    other.environ_base = editor.environ_base
    while job["state"] == "running":
        time.sleep(0.1)
        job = other.get(f"/api/uploads/{job['id']}").json
    assert job["state"] == "done" and "diary" not in names(visitor())
    assert visitor().get(f"/api/uploads/{job['id']}").status_code == 403


def test_no_secret_or_address_is_stored(cli, visitor, sensei, home, tmp_path):
    browser = visitor()
    browser.post("/api/me/sign-in", json=sensei)
    secrets = [
        sensei["password"],
        browser.get_cookie("lexserver").value,
        cli("editor", "token", "Sensei").output.strip(),
        visitor().post("/api/learners").json["token"],
        "192.0.2.7",
    ]
    cli("backup", tmp_path / "all.zip")
    backup = ZipFile(tmp_path / "all.zip")
    files = [
        *(path.read_bytes() for path in home.rglob("*") if path.is_file()),
        *map(backup.read, backup.namelist()),
    ]
    assert any(b"Sensei" in file for file in files)
    assert not any(secret.encode() in file for secret in secrets for file in files)
    assert not any("allowances" in name for name in backup.namelist())


@pytest.mark.parametrize("public_host", ["127.0.0.1"])
def test_pages_offer_only_what_the_caller_may_do(page, sensei, add_corpus):
    add_corpus("diary", DIARY)
    page.goto("/explore")
    expect(page.locator("#corpus option")).to_have_count(2)
    expect(page.get_by_role("button", name="Your corpora")).to_have_count(0)
    page.goto("/words")
    page.get_by_label("Name", exact=True).fill(sensei["name"])
    expect(page.get_by_role("button", name="Import a dictionary")).to_be_hidden()
    page.get_by_label("Password", exact=True).fill(sensei["password"])
    page.get_by_role("button", name="Sign in").click()
    expect(page.get_by_role("button", name="Import a dictionary")).to_be_visible()
    page.goto("/explore")
    page.get_by_role("button", name="Your corpora").click()
    page.get_by_label("Published: diary").check()
    expect(page.get_by_text("Anyone can now search")).to_be_visible()
    assert catalogue.is_published("diary")
