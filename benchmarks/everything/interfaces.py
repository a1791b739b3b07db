"""The ways in. Each starts what it needs afresh, and gives a function that times one case."""

import multiprocessing
import os
import shutil
import subprocess
import tempfile
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import AbstractContextManager, contextmanager
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple

from benchmarks.everything.meters import restart_clock, timed
from benchmarks.serving import LEXSERVER, Server, running_server

Timer = Callable[[Any], float]


class Way(NamedTuple):
    name: str
    open: Callable[[], AbstractContextManager[Timer]]
    is_peer: bool = False


class Client:
    def __init__(self, server: Server) -> None:
        self._pool = server.pool()
        self.headers: dict[str, str] = {}

    def get(self, path: str, **query: object) -> Any:
        return self.send("GET", path, fields=query)

    def post(self, path: str, **body: object) -> Any:
        return self.send("POST", path, json=body)

    def upload(self, path: str, field: str, files: Sequence[Path], **form: str) -> Any:
        parts = [(field, (file.name, file.read_bytes())) for file in files]
        return self.send("POST", path, fields=[*form.items(), *parts])

    def send(self, method: str, path: str, **options: Any) -> Any:
        answer = self._pool.request(method, path, headers=self.headers, **options)
        if answer.status >= 400:
            raise RuntimeError(
                f"{path} answered {answer.status}: {answer.data[:200].decode(errors='replace')}"
            )
        return answer


def api(action: Callable[[Client, Any], object]) -> Way:
    @contextmanager
    def opened() -> Iterator[Timer]:
        with running_server() as server:
            yield partial(timed, action, Client(server))

    return Way("API", opened)


def page(action: Callable[[Any, Any], object]) -> Way:
    @contextmanager
    def opened() -> Iterator[Timer]:
        from playwright.sync_api import sync_playwright

        with running_server() as server, sync_playwright() as playwright:
            browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
            # The page's policy forbids the script with which Playwright watches every frame.
            tab = browser.new_page(base_url=server.url, bypass_csp=True, reduced_motion="reduce")
            tab.set_default_timeout(90_000)
            yield partial(timed, action, tab)

    return Way("Page", opened)


def command(arguments: Callable[[Any], Sequence[object]]) -> Way:
    @contextmanager
    def opened() -> Iterator[Timer]:
        yield lambda case: timed(run_command, *arguments(case))

    return Way("Command line", opened)


def python(action: Callable[[Any], object], name: str = "Python", is_peer: bool = False) -> Way:
    """In a process of its own, so that nothing is loaded yet and its memory is its own."""

    @contextmanager
    def opened() -> Iterator[Timer]:
        with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
            yield lambda case: pool.submit(timed, action, case).result()

    return Way(name, opened, is_peer)


def peer(name: str, action: Callable[[Any], object]) -> Way:
    return python(action, name, is_peer=True)


def run_command(*arguments: object) -> None:
    restart_clock()
    done = subprocess.run(
        [*LEXSERVER, *map(str, arguments)], stdout=subprocess.DEVNULL, stderr=subprocess.PIPE
    )
    if done.returncode:
        raise RuntimeError(done.stderr.decode(errors="replace")[-300:])


def saved(text: str) -> Path:
    """In a file beside the scratch home."""
    path = Path(tempfile.mkdtemp(dir=Path(os.environ["LEXSERVER_HOME"]).parent), "text.txt")
    path.write_text(text, "utf-8")
    return path
