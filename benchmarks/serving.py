"""A server in a process of its own, for benchmarks that go through HTTP."""

import socket
import subprocess
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from http.client import HTTPConnection

SERVE = [sys.executable, "-m", "lexserver", "serve", "--no-browser"]


@contextmanager
def running_server() -> Iterator[tuple[HTTPConnection, int]]:
    """A connection to a server that is ready, and the server's process id."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    quiet = subprocess.DEVNULL
    with subprocess.Popen([*SERVE, "--port", str(port)], stdout=quiet, stderr=quiet) as server:
        try:
            while server.poll() is None:
                connection = HTTPConnection("127.0.0.1", port)
                with suppress(ConnectionError):
                    connection.request("GET", "/api/health")
                    connection.getresponse().read()
                    break
                time.sleep(0.02)
            else:
                raise SystemExit("The server did not start. Try `lexserver serve`.")
            yield connection, server.pid
        finally:
            server.terminate()
