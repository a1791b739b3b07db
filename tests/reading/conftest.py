import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest

from lexserver.reader import artefacts, fetch


@pytest.fixture(autouse=True, scope="session")
def indexes(build):
    build(artefacts.ALL)


@pytest.fixture
def book():
    """A text of several pages, in which each paragraph has its number."""
    return "\n\n".join(
        f"On day {day} she tried to learn the piano, but in the end she gave it up. From her point of view, "
        "the neighbours had suffered enough, and nobody in the house was sorry when the lid was closed."
        for day in range(1, 151)
    )


@pytest.fixture
def site():
    """A web site on loopback. Each of `answers` is (status, headers, body); a body may be a generator."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self):
            server.requests.append((self.headers["Host"], self.path))
            status, headers, body = server.answers.get(self.path, (404, {}, b""))
            try:
                if status:
                    self.send_response(status)
                    for header in headers.items():
                        self.send_header(*header)
                    self.end_headers()
                self.wfile.writelines([body] if isinstance(body, bytes) else body)
            except OSError:
                pass  # the client has had enough

        def log_message(self, *arguments):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.answers, server.requests = {}, []
        server.url = f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def public_site(site, monkeypatch):
    """The same site, counted as part of the public web."""
    monkeypatch.setattr(fetch, "is_public", lambda address: address == "127.0.0.1")
    return site
