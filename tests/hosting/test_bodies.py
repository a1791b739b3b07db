import http.client
import json
import socket
import tempfile
import time
from functools import partial

import pytest

from lexserver.api import bodies, confinement
from lexserver.errors import TooLargeError

GIGABYTE = 2**30


def announce(port, path, size, *headers):
    """The answer to a request whose body is never sent."""
    lines = [f"POST {path} HTTP/1.1", "Host: localhost", f"Content-Length: {size}", *headers, "", ""]
    with socket.create_connection(("127.0.0.1", port), timeout=10) as connection:
        connection.sendall("\r\n".join(lines).encode())
        head, _, body = connection.makefile("rb").read().partition(b"\r\n\r\n")
    return int(head.split()[1]), json.loads(body)["error"]["code"]


@pytest.mark.parametrize(
    ("path", "headers", "expected"),
    [
        ("/api/highlight", [], (413, "too-large")),
        ("/api/highlight", ["Expect: 100-continue"], (413, "too-large")),
        ("/api/books", [], (413, "too-large")),
        ("/api/corpora", [], (403, "editors-only")),
        ("/api/corpora", ["Authorization: Bearer wrong"], (401, "unknown-token")),
        ("/api/nowhere", [], (404, "not-found")),
    ],
)
def test_a_strangers_gigabyte_is_refused_before_it_is_sent(port, path, headers, expected):
    assert announce(port, path, GIGABYTE - 1, *headers) == expected


@pytest.mark.parametrize("chunked", [False, True])
def test_a_client_that_sends_it_all_still_gets_the_answer(port, chunked, monkeypatch):
    spooled, make = [], tempfile.TemporaryFile
    monkeypatch.setattr(tempfile, "TemporaryFile", lambda *a, **k: spooled.append(1) or make(*a, **k))
    connection = http.client.HTTPConnection("127.0.0.1", port, timeout=20)
    blocks = [b"GET /api/health HTTP/1.1\r\n\r\n".ljust(2**20)] * 40
    connection.request("POST", "/api/highlight", iter(blocks) if chunked else b"".join(blocks))
    assert json.load(connection.getresponse())["error"]["code"] == "too-large"
    assert chunked or not spooled


def test_an_editor_may_send_more(port, editor):
    connection = http.client.HTTPConnection("127.0.0.1", port, timeout=20)
    headers = {"Authorization": editor.environ_base["HTTP_AUTHORIZATION"]}
    connection.request("POST", "/api/corpora", bytes(bodies.MAX_REQUEST_BYTES + 1), headers)
    assert json.load(connection.getresponse())["error"]["code"] == "no-files"


def test_a_confined_job_is_stopped_and_counted(monkeypatch):
    used = []
    assert confinement.confined(partial(str.upper, "cat"), used.append) == "CAT"
    with pytest.raises(TooLargeError):
        confinement.confined(partial(bytearray, confinement.MAX_MEMORY_BYTES), used.append)
    monkeypatch.setattr(confinement, "MAX_SECONDS", 0.5)
    with pytest.raises(TooLargeError):
        confinement.confined(partial(time.sleep, 60), used.append)
    assert len(used) == 3 and 0.5 <= used[-1] < 30


def test_a_form_field_is_short(client):
    assert client.post("/api/writing/class", data={"low": "[" * 5000}).status_code == 400


def test_values_are_counted_but_not_the_commas_in_a_text(client):
    many = bodies.MAX_JSON_VALUES + 1
    assert client.post("/api/kanji/drawing", json={"a": '"\\', "strokes": [[]] * many}).status_code == 413
    text = '\\",[' * many
    assert bodies.parse_json(json.dumps({"text": text})) == {"text": text}
    assert client.post("/api/highlight", json=json.dumps({"text": "Twice encoded."})).status_code == 400
