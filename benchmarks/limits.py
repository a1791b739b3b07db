"""Each limit, tried from just past it on a hosted server whose memory is capped. Linux only.

python -m benchmarks.limits
"""

import gzip
import io
import json
import os
import resource
import subprocess
import tarfile
import time
from collections.abc import Iterator
from http.client import HTTPConnection
from pathlib import Path
from urllib.parse import urlencode
from zipfile import ZIP_DEFLATED, ZipFile

from urllib3 import encode_multipart_formdata

from benchmarks.serving import LEXSERVER, running_server, scratch_home
from lexserver.api import bodies, learning, listening
from lexserver.corpus import cql
from lexserver.explorer import lookup, uploads
from lexserver.explorer import models as pages
from lexserver.kanji import drawing, queries
from lexserver.kanji.models import MAX_WALK
from lexserver.reader import highlight, library
from lexserver.reader import routes as reader
from lexserver.text.files import books
from lexserver.vocabulary import dictionary_files, word_lists
from lexserver.words import search
from lexserver.writing import composition, essays

MEMORY_BYTES = 2 * 2**30
SECONDS = 10
CONFINED_SECONDS = 65  # for a file that is inside every stated size, and costs too much all the same

Request = tuple[str, str, bytes, dict[str, str]]


def get(path: str, **query: object) -> Request:
    return "GET", f"{path}?{urlencode(query)}", b"", {}


def post(path: str, /, **body: object) -> Request:
    return "POST", path, json.dumps(body).encode(), {"Content-Type": "application/json"}


def upload(path: str, name: str, content: bytes) -> Request:
    body, kind = encode_multipart_formdata({"file": (name, content)})
    return "POST", path, body, {"Content-Type": kind}


def announce(path: str, size: int) -> Request:
    """The body never comes, so only a refusal from the headers is in time."""
    return "POST", path, b"", {"Content-Length": str(size)}


def zipped(files: dict[str, bytes]) -> bytes:
    with ZipFile(packed := io.BytesIO(), "w", ZIP_DEFLATED, compresslevel=1) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return packed.getvalue()


def epub(chapter: bytes, title: str = "") -> bytes:
    index = f'<package><title>{title}</title><item id="a" href="a.html"/><itemref idref="a"/></package>'
    container = b'<container><rootfile full-path="a.opf"/></container>'
    return zipped({"META-INF/container.xml": container, "a.opf": index.encode(), "a.html": chapter})


def tar_of_zeros(megabytes: int) -> bytes:
    member = tarfile.TarInfo("a.txt")
    member.size = megabytes * 2**20
    return gzip.compress(member.tobuf()) + gzip.compress(bytes(2**20)) * (megabytes + 1)


def visitors() -> Iterator[tuple[str, Request]]:
    yield "headers", get("/api/words", q="a" * listening.MAX_HEADER_BYTES)
    yield "body", announce("/api/highlight", bodies.MAX_REQUEST_BYTES + 1)
    yield "body, all sent", post("/api/highlight", text="a" * bodies.MAX_REQUEST_BYTES)
    yield "a stranger's corpus", announce("/api/corpora", uploads.MAX_BYTES)
    yield "a stranger's book", announce("/api/books", reader.MAX_VISITORS_BYTES + 1)
    yield "JSON values", post("/api/kanji/drawing", strokes=[[]] * bodies.MAX_JSON_VALUES)
    yield "JSON values, all wrong", post("/api/kanji/drawing", strokes=[0] * (bodies.MAX_JSON_VALUES - 9))
    yield "JSON nesting", ("POST", "/api/highlight", b"[" * 100_000, {"Content-Type": "application/json"})
    for path in ("/api/highlight", "/api/reading"):
        yield f"text, {path}", post(path, text="a" * (highlight.MOST_CHARACTERS + 1))
    yield "composition", post("/api/writing", text="あ" * (composition.MOST_CHARACTERS + 1))
    yield "items", post("/api/predictions", language="en", items=["a"] * (learning.MOST_ITEMS + 1))
    yield "word search", get("/api/words", q="a" * (search.MAX_LENGTH + 1))
    yield "kanji search", get("/api/kanji/similar", q="a" * (queries.MAX_LENGTH + 1))
    yield "strokes", post("/api/kanji/drawing", strokes=[[[0, 0], [1, 1]]] * (drawing.MAX_STROKES + 1))
    yield "points", post("/api/kanji/drawing", strokes=[[[0, 1]] * (drawing.MAX_POINTS + 1)])
    yield "parts", post("/api/kanji/drawing", strokes=[[[0, 0], [1, 1]]], part=["木"] * 300_000)
    yield "walk", post("/api/kanji/searches", path=["働"] * (MAX_WALK + 1))
    yield "phrase", get("/api/chunks", word="the " * (lookup.MAX_WORDS + 1))
    for name, query in {
        "repeat": f'"a" []{{{cql.MAX_REPEAT + 1}}}',
        "alternatives": "|".join(['"a" "b"'] * (cql.MAX_ALTERNATIVES + 1)),
        "nesting": "(" * (cql.MAX_DEPTH + 1) + '"a"' + ")" * (cql.MAX_DEPTH + 1),
        "steps": "[]* []* []* []* []",
        "regular expression, size": '"' + "(" * 24 + "a" + ")+b" * 24 + '"',
        "regular expression, time": '"(.*)*(.*)*(.*)*(.*)*\\1\\2\\3="' * 20,
    }.items():
        yield f"CQL {name}", get("/api/concordance", q=query)
    yield "page of words", get("/api/words", q="cat", limit=search.MOST_RESULTS + 1)
    yield "page of chunks", get("/api/chunks", word="fact", limit=pages.MAX_CHUNKS + 1)
    yield "page of lines", get("/api/concordance", q="fact", limit=pages.MAX_LINES + 1)
    yield (
        "book's text",
        upload("/api/books", "a.txt", b"A cat sat." * (library.MAX_BOOK_CHARACTERS // 10 + 1)),
    )
    yield "book, unpacked", upload("/api/books", "a.epub", epub(bytes(books.MAX_UNPACKED_BYTES + 1)))
    yield "XML nesting", upload("/api/books", "a.epub", epub(b"A cat.", "<a>" * 257 + "</a>" * 257))
    words = "\n".join(f"cat{number}" for number in range(word_lists.MOST_ITEMS + 1))
    yield (
        "word list",
        upload("/api/me/words", "a.txt", words.translate(str.maketrans("0123456789", "abcdefghij")).encode()),
    )
    many = {f"{number}.txt": "猫".encode() for number in range(essays.MOST_ESSAYS + 1)}
    yield "class", upload("/api/writing/class", "a.zip", zipped(many))
    yield "confined: 2 GB in a tar", upload("/api/writing/class", "a.tgz", tar_of_zeros(2048))
    yield "confined: 24M paragraphs", upload("/api/books", "a.epub", epub(b"<p>a</p>" * 24_000_000))


def editors() -> Iterator[tuple[str, Request]]:
    yield "corpus", announce("/api/corpora", uploads.MAX_BYTES + 1)
    yield "book", announce("/api/books", reader.MAX_UPLOAD_BYTES + 1)
    yield "class's files", announce("/api/writing/class", essays.MOST_BYTES + 1)
    yield "dictionary", announce("/api/dictionaries", dictionary_files.MOST_BYTES + 1)
    files = {"index.json": b'{"title": "a"}', "term_bank_1.json": bytes(dictionary_files.MOST_TEXT_BYTES + 1)}
    yield "dictionary, unpacked", upload("/api/dictionaries", "a.zip", zipped(files))


def attempt(port: int, request: Request, headers: dict[str, str]) -> tuple[int, str, float]:
    method, path, body, own_headers = request
    connection, started = HTTPConnection("127.0.0.1", port, timeout=CONFINED_SECONDS), time.perf_counter()
    connection.request(method, path, body or None, own_headers | headers)
    answer = connection.getresponse()
    content = answer.read()
    code = json.loads(content)["error"]["code"] if content.startswith(b'{"error') else answer.reason
    return answer.status, code, time.perf_counter() - started


def main() -> None:
    os.environ.update(LEXSERVER_PUBLIC_HOST="localhost", LEXSERVER_RATE_FACTOR="100")
    with scratch_home(), running_server() as server:
        subprocess.run([*LEXSERVER, "editor", "add", "Mika"], input=b"long enough", capture_output=True)
        token = subprocess.check_output([*LEXSERVER, "editor", "token", "Mika"], text=True).strip()
        resource.prlimit(server.pid, resource.RLIMIT_DATA, (MEMORY_BYTES, MEMORY_BYTES))
        port, failed = server.connection.port, []
        for first_use in (
            post("/api/highlight", text="She gave it up."),
            get("/api/concordance", q="a _ of"),
        ):
            attempt(port, first_use, {})
        for requests, headers in ((visitors(), {}), (editors(), {"Authorization": f"Bearer {token}"})):
            for name, request in requests:
                status, code, seconds = attempt(port, request, headers)
                print(f"{name:32} {status} {code:32} {seconds * 1000:8,.0f} ms", flush=True)
                if status // 100 != 4 or seconds > (CONFINED_SECONDS if "confined" in name else SECONDS):
                    failed.append(name)
        peak = Path(f"/proc/{server.pid}/status").read_text().partition("VmHWM:")[2].split()[0]
    print(f"The server's memory peaked at {int(peak) // 1024:,} MB.")
    if failed:
        raise SystemExit(f"Not refused in time: {', '.join(failed)}")


if __name__ == "__main__":
    main()
