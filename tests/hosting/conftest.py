import socket
import threading

import pytest

from lexserver.api.listening import listen
from lexserver.app import create_app
from lexserver.cli.build import every_artefact
from lexserver.learner.editors import add_editor, editor_token

HOST = "lex.example.org"
PASSWORD = "a heron in the reeds"


@pytest.fixture(autouse=True, scope="session")
def indexes(build):
    build(every_artefact())


@pytest.fixture
def public_host():
    """A test of a server that is not hosted sets this to nothing."""
    return HOST


@pytest.fixture
def app(monkeypatch, public_host):
    monkeypatch.setenv("LEXSERVER_PUBLIC_HOST", public_host)
    return create_app()


@pytest.fixture
def visitor(app):
    """Makes a browser that comes through a proxy on this machine."""

    def make(address="192.0.2.7", token=None, to=app, **options):
        client = to.test_client(**options)
        client.environ_base["HTTP_X_FORWARDED_FOR"] = address
        if token:
            client.environ_base["HTTP_AUTHORIZATION"] = f"Bearer {token}"
        return client

    return make


@pytest.fixture
def sensei(database):
    """An editor's name and password."""
    add_editor(database, "Sensei", PASSWORD)
    return {"name": "Sensei", "password": PASSWORD}


@pytest.fixture
def editor(visitor, sensei, database):
    return visitor(token=editor_token(database, sensei["name"]))


@pytest.fixture
def port(app):
    """The app, listening as `lexserver serve` makes it."""
    listener = socket.create_server(("127.0.0.1", 0))
    running = listen(app, listener)
    thread = threading.Thread(target=running.run, daemon=True)
    thread.start()
    yield listener.getsockname()[1]
    running.task_dispatcher.shutdown()
    running.trigger.pull_trigger(lambda: running.asyncore.close_all(running._map))
    thread.join(5)
