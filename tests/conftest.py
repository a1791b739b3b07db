"""Fixtures that every test folder shares: real indexes, a fresh home, a real server and a real browser."""

import os
import shutil
import threading
from pathlib import Path

import pytest
import waitress
from click.testing import CliRunner
from hypothesis import settings
from playwright.sync_api import expect, sync_playwright

# Indexes take a minute to build, so they outlive the run. Set before numba learns where its cache is.
os.environ.setdefault("LEXSERVER_CACHE", str(Path(__file__).parents[1] / ".test_cache"))
os.environ.pop("LEXSERVER_DATABASE_URL", None)  # never a developer's real one

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")
expect.set_options(timeout=20_000)

QUIET_BROWSER = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]


@pytest.fixture(scope="session")
def build():
    """Builds the artefacts that a folder's tests need."""
    from lexserver.cli.build import ensure_built

    return ensure_built


def pytest_addoption(parser):
    parser.addoption("--postgresql", action="store_true", help="keep the store in PostgreSQL, not in SQLite")
    parser.addoption("--stored", action="store_true", help="only tests that use the store, without a browser")


def pytest_collection_modifyitems(config, items):
    if config.getoption("--stored"):
        used = {item: set(item.fixturenames) for item in items}
        items[:] = [item for item in items if used[item] & {"app", "database"} and "page" not in used[item]]


@pytest.fixture(scope="session")
def postgres():
    from tests.postgres import PG_CTL, Postgres

    if PG_CTL is None:
        stop = pytest.fail if os.environ.get("LEXSERVER_REQUIRE_POSTGRESQL") else pytest.skip
        stop("These tests need PostgreSQL: put its pg_ctl on PATH.")
    running = Postgres()
    yield running
    running.remove()


@pytest.fixture
def postgres_url(postgres):
    """An empty PostgreSQL database."""
    url = postgres.create()
    yield url
    postgres.drop(url)


@pytest.fixture
def kind(request):
    """The kind of database. A folder may override this to test both."""
    return "postgresql" if request.config.getoption("--postgresql") else "sqlite"


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch, request, kind):
    monkeypatch.setenv("LEXSERVER_HOME", str(tmp_path / "home"))
    url = request.getfixturevalue("postgres_url") if kind == "postgresql" else ""
    monkeypatch.setenv("LEXSERVER_DATABASE_URL", url)
    return tmp_path / "home"


@pytest.fixture
def database():
    from lexserver.store import open_database

    return open_database()


@pytest.fixture
def app():
    from lexserver.app import create_app

    return create_app()


@pytest.fixture
def client(app):
    return app.test_client()


@pytest.fixture
def cli():
    """Runs `lexserver` with some arguments."""
    from lexserver.cli import main

    def run(*arguments, stdin=None):
        return CliRunner().invoke(main, list(map(str, arguments)), input=stdin, catch_exceptions=False)

    return run


@pytest.fixture
def server(app):
    """The address of the app under waitress."""
    running = waitress.create_server(app, host="127.0.0.1", port=0, asyncore_use_poll=True)
    thread = threading.Thread(target=running.run, daemon=True)
    thread.start()
    yield f"http://127.0.0.1:{running.effective_port}"
    running.task_dispatcher.shutdown()
    # Closed from its own loop, which then has nothing left to wait on.
    running.trigger.pull_trigger(lambda: running.asyncore.close_all(running._map))
    thread.join(5)


@pytest.fixture(scope="session")
def browser():
    names = (os.environ.get("CHROMIUM", "chromium"), "chromium-browser", "google-chrome")
    chromium = next(filter(None, map(shutil.which, names)), None)
    if chromium is None:
        stop = pytest.fail if os.environ.get("LEXSERVER_REQUIRE_BROWSER") else pytest.skip
        stop("Browser tests need Chromium: put it on PATH, or name it in CHROMIUM.")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=QUIET_BROWSER)


@pytest.fixture
def page(browser, server):
    """A tab on the app. A script error or a breach of the content security policy fails the test."""
    context = browser.new_context(base_url=server)
    page = context.new_page()
    faults = []
    page.on("pageerror", lambda error: faults.append(str(error)))
    page.on("console", lambda line: "Content Security Policy" in line.text and faults.append(line.text))
    yield page
    context.close()
    assert not faults


@pytest.fixture
def add_corpus(tmp_path):
    """Adds a corpus of files, given as names and texts, and opens it."""
    from lexserver.corpus import catalogue

    def add(name, files):
        for path, text in files.items():
            (tmp_path / name / path).parent.mkdir(parents=True, exist_ok=True)
            (tmp_path / name / path).write_text(text, encoding="utf-8")
        catalogue.add_corpus(name, [str(tmp_path / name)])
        return catalogue.open_corpus(name)

    return add
