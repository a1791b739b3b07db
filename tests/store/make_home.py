"""Make a small home with the installed lexserver, for every later release to open.

python tests/store/make_home.py

It is named after its last migration. Give each new table a row here, and never remake a released home.
"""

import io
import json
import os
import shutil
import sqlite3
import subprocess
import sys
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

from wordfreq import top_n_list

ACCOUNT = {"name": "Learner 学", "password": "correct horse"}
TEXT = "The heron kept an eye on the pond. In fact, the heron never gave up.\n" * 12
SAVED = {"item": "give up", "gloss": "諦める", "sentence": "It never gave up.", "spans": [[9, 13], [14, 16]]}
WRITES = [
    ("POST", "/api/me/account", ACCOUNT),
    ("PUT", "/api/me/first-language", {"first_language": "es"}),
    ("POST", "/api/answers", {"language": "en", "answers": [{"item": "heron", "knows": False}]}),
    ("POST", "/api/answers", {"language": "ja", "answers": [{"item": "池", "knows": True}]}),
    ("POST", "/api/kanji/searches", {"path": ["働", "動", "勲"]}),
    ("POST", "/api/decisions", {"chunk": "in fact", "verdict": "accepted", "gloss": "really"}),
    ("POST", "/api/saved", SAVED),
    ("POST", "/api/compositions", {"title": "池", "text": "池に鷺がいました。"}),
    ("POST", "/api/books", TEXT),
    ("PUT", "/api/books/1/place", {"page": 1, "paragraph": 1}),
    ("POST", "/api/dictionaries", "heron\tgarza\npond\testanque\n"),
    ("PUT", "/api/me/dictionary", {"dictionary": "1"}),
]
# What a later release must still answer: each address, and the field that holds what was stored.
READS = {
    "/api/me": "name",
    "/api/saved": "items",
    "/api/books": "books",
    "/api/compositions": "compositions",
    "/api/decisions": "decisions",
    "/api/dictionaries": "chosen",
    "/api/concordance?q=heron&corpus=pond": "total",
}


def fill(scratch):
    from lexserver.app import create_app

    (scratch / "pond.txt").write_text(TEXT)
    for command in (["build"], ["corpus", "add", "pond", scratch / "pond.txt"]):
        subprocess.run([sys.executable, "-m", "lexserver", *command], check=True)
    client = create_app().test_client(use_cookies=False)
    token = client.post("/api/learners", json={}).json["token"]
    client.environ_base["HTTP_AUTHORIZATION"] = f"Bearer {token}"
    for method, path, body in WRITES:
        upload = isinstance(body, str) and {"data": {"file": (io.BytesIO(body.encode()), "heron.txt")}}
        answer = client.open(path, method=method, **upload or {"json": body})
        assert answer.status_code == 200, (path, answer.json)
    test = client.post("/api/tests", json={"level": "N5", "length": 10}).json
    guesses = {"choices": [0] * len(test["questions"])}
    assert client.post(f"/api/tests/{test['id']}/answers", json=guesses).status_code == 200
    teach(client)
    answers = {path: {field: client.get(path).json[field]} for path, field in READS.items()}
    return {"token": token, "account": ACCOUNT, "answers": answers}


def teach(client):
    """A class that finds long words easy, so that a refit has something to learn."""
    words = [word for word in top_n_list("en", 8000)[::80] if word.isalpha()]
    answers = [{"item": word, "knows": len(word) > 6} for word in words]
    for _ in range(4):
        pupil = {"Authorization": f"Bearer {client.post('/api/learners', json={}).json['token']}"}
        client.post("/api/answers", json={"language": "en", "answers": answers}, headers=pupil)
    subprocess.run([sys.executable, "-m", "lexserver", "refit"], check=True)


def keep(home, expected):
    with closing(sqlite3.connect(home / "lexserver.sqlite")) as database:
        database.execute("PRAGMA wal_checkpoint(TRUNCATE)")
        [(revision,)] = database.execute("SELECT version_num FROM alembic_version")
        for (table,) in database.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall():
            if not database.execute(f"SELECT 1 FROM {table}").fetchone():
                print(f"The table {table} has no row.")
    target = Path(__file__).parent / "homes" / revision
    shutil.copytree(home, target, ignore=shutil.ignore_patterns("index-*", "backups", "*.lock", "*.sqlite-*"))
    target.with_suffix(".json").write_text(json.dumps(expected, ensure_ascii=False, indent=1) + "\n", "utf-8")
    return target


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        os.environ |= {"LEXSERVER_HOME": f"{folder}/home", "LEXSERVER_DATABASE_URL": ""}
        print("Made", keep(Path(folder, "home"), fill(Path(folder))))
