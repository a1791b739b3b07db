"""Users' text reaches no log, and stays text in every export."""

import csv
import io
import sqlite3
import subprocess
import sys
from zipfile import ZipFile

import pytest

from lexserver.tables import delimited

FAULTS = """
import logging, socket, threading, urllib.request, warnings
from contextlib import suppress
import sqlalchemy as sa
from flask import Response, request
from lexserver.api.caller import database
from lexserver.api.listening import listen
from lexserver.app import create_app

app = create_app()

def fail(kind, text):
    if kind == "sql":
        with database().write() as connection:
            connection.execute(sa.text("SELECT json_extract('{}', :path)"), {"path": text})
    if kind == "stream":
        return Response(str(int(each)) for each in [text])
    logging.getLogger("trafilatura").error(f"cannot parse {request.args['q']}")
    warnings.warn(text)
    try:
        int(text)
    except ValueError as error:
        raise KeyError(request.url) from error

app.add_url_rule("/api/<kind>/<text>", view_func=fail)
listener = socket.create_server(("127.0.0.1", 0))
threading.Thread(target=listen(app, listener).run, daemon=True).start()
direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
for kind in ("sql", "stream", "chain"):
    with suppress(OSError):
        direct.open(f"http://127.0.0.1:{listener.getsockname()[1]}/api/{kind}/zebra?q=zebra")
"""
ATTACKS = ["=1+1", "+1+1", "-1+1", "@SUM(1)", "<img src=x onerror=alert(1)>"]


@pytest.mark.parametrize("debug", ["", "1"])
def test_a_fault_is_logged_without_the_text(monkeypatch, debug):
    monkeypatch.setenv("LEXSERVER_DEBUG", debug)
    ran = subprocess.run([sys.executable, "-c", FAULTS], capture_output=True, text=True, check=True)
    assert all(clue in ran.stderr for clue in ("OperationalError", "ValueError", "KeyError", "in fail"))
    assert ("zebra" in ran.stdout + ran.stderr) == bool(debug)


def assert_inert(table, delimiter):
    cells = [
        cell for row in csv.reader(io.StringIO(table.lstrip("\ufeff")), delimiter=delimiter) for cell in row
    ]
    assert any("=1+1" in cell for cell in cells)
    assert not [cell for cell in cells if cell.lstrip().startswith(tuple(ATTACKS[:4]))]


@pytest.mark.parametrize("read_with", ",;")
def test_no_cell_hides_a_formula(read_with):
    assert_inert("".join(delimited(["a"], [[" =1+1"], ["x;=1+1"], ["x; @SUM(1)"]], ",")), read_with)
    assert_inert("".join(delimited(["a"], [["x\r=1+1"]], ",")), ",")


def test_a_learners_exports(editor):
    for attack in ATTACKS:
        saved = dict.fromkeys(("item", "gloss", "sentence", "source"), attack)
        assert editor.post("/api/saved", json=saved).status_code == 200
    assert_inert(editor.get("/api/saved/export?format=csv").text, ",")

    deck = sqlite3.connect(":memory:")
    deck.deserialize(
        ZipFile(io.BytesIO(editor.get("/api/saved/export?format=apkg").data)).read("collection.anki2")
    )
    notes = str(deck.execute("SELECT flds, sfld, tags FROM notes").fetchall())
    assert "&lt;img" in notes and "<img" not in notes

    editor.post("/api/dictionaries", data={"file": (io.BytesIO(b"cat\t=1+1\ndog\t@SUM(1)"), "a.tsv")})
    assert_inert(
        ZipFile(io.BytesIO(editor.get("/api/me/export").data)).read("dictionaries/1.tsv").decode(), "\t"
    )


@pytest.mark.parametrize(("kind", "delimiter"), [("csv", ","), ("tsv", "\t")])
def test_a_corpuss_exports(editor, add_corpus, kind, delimiter):
    add_corpus(
        "sums", {"=1+1.txt": "\n\n".join(f"{attack} cat {attack} is what they said." for attack in ATTACKS)}
    )
    assert_inert(editor.get(f"/api/concordance/export?corpus=sums&q=cat&format={kind}").text, delimiter)
    editor.post("/api/decisions", json={"chunk": "in fact", "verdict": "accepted", "gloss": "=1+1"})
    assert_inert(editor.get(f"/api/chunks/export?word=fact&format={kind}").text, delimiter)


def test_a_classs_grades(editor):
    files = [(io.BytesIO("私は学生です。".encode()), f"{attack}.txt") for attack in ATTACKS[:4]]
    assert_inert(editor.post("/api/writing/class", data={"file": files, "format": "csv"}).text, ",")
