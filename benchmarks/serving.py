"""The one way that benchmarks start a server: in a process of its own, on loopback."""

import os
import signal
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from http.client import HTTPConnection
from pathlib import Path
from typing import NamedTuple
from unittest.mock import patch

import urllib3

LEXSERVER = [sys.executable, "-m", "lexserver"]
SERVE = [*LEXSERVER, "serve", "--no-browser"]


class Server(NamedTuple):
    connection: HTTPConnection
    pid: int

    @property
    def url(self) -> str:
        return f"http://127.0.0.1:{self.connection.port}"

    def pool(self, size: int = 1) -> urllib3.HTTPConnectionPool:
        """Connections that stay open, for threads to share. Nothing is tried twice."""
        return urllib3.HTTPConnectionPool(
            "127.0.0.1", self.connection.port, maxsize=size, retries=False, timeout=120
        )


@contextmanager
def running_server(
    *options: str, command: Sequence[str] = SERVE, port: int = 0, quiet: bool = True
) -> Iterator[Server]:
    """A server that is ready. It leads a process group of its own."""
    with socket.create_server(("127.0.0.1", port)) as probe:
        port = probe.getsockname()[1]
    with subprocess.Popen(
        [*command, *options, "--port", str(port)],
        stdout=subprocess.DEVNULL,
        stderr=subprocess.DEVNULL if quiet else None,
        process_group=0,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),  # a background job ignores it
    ) as server:
        try:
            while server.poll() is None:
                connection = HTTPConnection("127.0.0.1", port)
                with suppress(ConnectionError):
                    connection.request("GET", "/api/health")
                    connection.getresponse().read()
                    break
                time.sleep(0.02)
            else:
                raise SystemExit(f"The server did not start. Try `{' '.join(command)}`.")
            yield Server(connection, server.pid)
        finally:
            server.terminate()


@contextmanager
def scratch_home(new_database: Callable[[], str] = str) -> Iterator[Path]:
    """An empty home and database for the block, so that a user's own are never touched."""
    with tempfile.TemporaryDirectory() as folder:
        home = Path(folder, "home")
        with patch.dict(os.environ, LEXSERVER_HOME=str(home), LEXSERVER_DATABASE_URL=new_database()):
            yield home


@contextmanager
def databases(postgresql: bool) -> Iterator[Callable[[], str]]:
    """Gives `scratch_home` its databases: SQLite's, or those of a PostgreSQL that is started for it."""
    with ExitStack() as stack:
        if postgresql:
            from tests.postgres import Postgres

            server = Postgres(durable=True)
            stack.callback(server.remove)
        yield server.create if postgresql else str
