import pytest

from lexserver.cli import warming
from lexserver.cli.build import every_artefact
from lexserver.store import open_database


@pytest.mark.parametrize("address", warming.REHEARSALS)
def test_each_rehearsal_runs_and_belongs_to_a_page(build, client, address):
    build(every_artefact())
    assert client.get(address).status_code == 200
    warming.REHEARSALS[address](open_database())


def test_only_the_first_plain_visit_starts_one(monkeypatch):
    started = []
    monkeypatch.setattr(warming.threading.Timer, "start", lambda timer: started.append(timer.args[0]))
    app = warming.warming(lambda environ, start: [b"page"], None)
    for path, query in [("/", ""), ("/write", "a=1"), ("/read", ""), ("/read", "")]:
        assert app({"PATH_INFO": path, "QUERY_STRING": query}, None) == [b"page"]
    assert started == [warming.REHEARSALS["/read"]]
