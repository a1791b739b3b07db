import socket
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from datetime import UTC, datetime, timedelta
from random import Random

import pytest
import sqlalchemy as sa
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from lexserver.corpus.decisions import Decision, decide, load_decisions
from lexserver.errors import ConflictError, UserError
from lexserver.learner.identity import create_learner, learners
from lexserver.learner.tables import answers, shared_models
from lexserver.store import metadata, open_database, schema
from lexserver.store.connecting import connect

on_sqlite = pytest.mark.parametrize("kind", ["sqlite"])
on_postgresql = pytest.mark.parametrize("kind", ["postgresql"])


@on_sqlite
def test_the_migrations_make_the_tables_that_the_code_declares(app, database):
    with database.read() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []


def test_a_failed_write_is_undone_whole(database):
    with pytest.raises(ZeroDivisionError), database.write() as connection:
        connection.execute(sa.text("CREATE TABLE scratch (a INTEGER)"))
        raise ZeroDivisionError
    assert not sa.inspect(database.engine).has_table("scratch")


def test_writers_take_turns_from_the_first_migration_on(home):
    def count_up(_):
        with closing(open_database()) as database:  # its own, as another process would have
            for _ in range(10):
                with database.write() as connection:
                    last = connection.scalar(sa.select(sa.func.max(learners.c.id)))
                    connection.execute(learners.insert().values(id=last + 1))
            return last + 1

    with ThreadPoolExecutor(4) as threads:
        assert max(threads.map(count_up, range(4))) == 41


def test_a_long_job_runs_once_at_a_time_and_lets_others_write(database):
    other = open_database()
    with database.alone("refit"):
        assert create_learner(other)[0] == 2
        with pytest.raises(ConflictError), other.alone("refit"):
            pass
    with other.alone("refit"):
        pass


def test_text_is_kept_and_ordered_by_code_point(database):
    patterns = ["B", "a", "a b", "a%", "ab", "c\0d", "é", "働", "𠮟"]
    for pattern in reversed(patterns):
        decide(database, Decision(pattern, pattern, "longer than eight", ""))
    assert [(one.pattern, one.chunk) for one in load_decisions(database)] == [(one, one) for one in patterns]


def test_numbers_and_times_keep_their_width(database):
    answer = {"id": 2**40, "learner": 1, "language": "en", "item": "a", "knows": True, "source": "said"}
    with database.write() as connection:
        connection.execute(answers.insert().values(**answer, time=1798913525.123456))
        connection.execute(shared_models.insert().values(("en", "r", 2**40, {"a\0": 0.1})))
        assert connection.scalar(sa.select(answers.c.time).where(answers.c.id == 2**40)) == 1798913525.123456
        assert repr(connection.scalar(sa.select(sa.func.sum(answers.c.id)))) == str(2**40)
        assert connection.scalar(sa.select(shared_models.c.fitted)) == {"a\0": 0.1}
        created = connection.scalar(sa.select(learners.c.created)).replace(tzinfo=UTC)
    assert abs(datetime.now(UTC) - created) < timedelta(minutes=10)
    with pytest.raises(UserError, match="too large"), database.write() as connection:
        connection.execute(answers.insert().values(answer | {"id": 2**70, "time": 0}))


def test_a_long_sentence_is_saved_once(client):
    sentence = "".join(map(chr, Random(0).sample(range(0x4E00, 0x9F00), 1000)))
    first, second = (client.post("/api/saved", json={"item": "a", "sentence": sentence}) for _ in range(2))
    assert first.json["id"] == second.json["id"]


@on_sqlite
def test_a_migration_that_rebuilds_a_table_keeps_the_rows_that_refer_to_it(lived_in, rows):
    from alembic.operations import Operations

    before = rows()
    with closing(open_database()) as database:
        with database.alter() as connection:
            operations = Operations(MigrationContext.configure(connection))
            with operations.batch_alter_table("learners", recreate="always"):
                pass
        with database.read() as connection:
            assert connection.exec_driver_sql("PRAGMA foreign_keys").scalar() == 1
    assert rows() == before


def test_a_failed_migration_is_undone(home, monkeypatch):
    home.mkdir()
    with closing(connect()) as database:
        with database.alter() as connection:
            schema.upgrade(connection, "0003")
            connection.exec_driver_sql("CREATE TABLE accounts (a INTEGER)")
        with pytest.raises(sa.exc.DBAPIError):
            open_database()
        with database.read() as connection:
            assert schema.revision(connection) == "0003" and not sa.inspect(connection).has_table("books")


@on_postgresql
def test_a_lost_connection_gives_503_and_recovers(client, postgres):
    assert client.post("/api/saved", json={"item": "kept"}).status_code == 200
    postgres.stop()
    try:
        here = client.post("/api/saved", json={"item": "refused"})
        elsewhere = client.post("/api/learners", json={}, environ_base={"REMOTE_ADDR": "192.0.2.1"})
    finally:
        postgres.start()
    assert here.status_code == elsewhere.status_code == 503
    assert here.json["error"]["code"] == "database-unavailable"
    assert "PostgreSQL" in here.text and "hunter2" not in here.text and "PostgreSQL" not in elsewhere.text
    assert [one["item"] for one in client.get("/api/saved").json["items"]] == ["kept"]


@on_sqlite
@pytest.mark.parametrize(
    ("url", "advice"),
    [
        ("postgres://lex:hunter2@127.0.0.1:{port}/lex", "server is running"),
        ("postgresql://lex:x@hunter2@127.0.0.1:{port}/lex", "%40"),
        ("postgresql://lex:hunter2/lex", "postgresql://USER"),
        ("mysql://lex:hunter2@127.0.0.1:{port}/lex", "postgresql://USER"),
    ],
)
def test_a_bad_url_gets_one_line_without_the_password(cli, monkeypatch, url, advice):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        monkeypatch.setenv("LEXSERVER_DATABASE_URL", url.format(port=deaf.getsockname()[1]))
        [line] = cli("kanji", "働").stderr.splitlines()
    assert advice in line and "hunter2" not in line


@on_postgresql
def test_a_missing_driver_is_named(cli, monkeypatch):
    monkeypatch.delitem(sys.modules, "lexserver.store.postgresql", raising=False)
    monkeypatch.setitem(sys.modules, "psycopg", None)
    assert ".[postgresql]" in cli("kanji", "働").stderr


@on_postgresql
def test_a_database_that_cannot_hold_japanese_is_refused(cli, postgres, monkeypatch):
    url = postgres.create("TEMPLATE template0 ENCODING 'LATIN1' LOCALE_PROVIDER libc")
    monkeypatch.setenv("LEXSERVER_DATABASE_URL", url)
    assert "UTF8" in cli("kanji", "働").stderr
