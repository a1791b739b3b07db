import json
import shutil
import sqlite3
import time
import zipfile
from contextlib import closing
from datetime import UTC, datetime, timedelta
from pathlib import Path

import pytest

from benchmarks.serving import scratch_home
from lexserver.app import create_app
from lexserver.learner.identity import create_learner
from lexserver.store import backups, open_database
from lexserver.store.archives import MANIFEST, manifest, write_zip
from lexserver.store.home import TIME_FORMAT, Automatic, automatic_backups

HOMES = sorted((Path(__file__).parent / "homes").glob("*/"))
on_sqlite = pytest.mark.parametrize("kind", ["sqlite"])


def holds(answer, expected):
    """Later releases may add fields."""
    if isinstance(expected, dict):
        return all(holds(answer[key], value) for key, value in expected.items())
    if isinstance(expected, list):
        return len(answer) == len(expected) and all(map(holds, answer, expected))
    return answer == expected


def age(backup, days):
    made = datetime.now(UTC) - timedelta(days)
    return backup.folder.rename(backup.folder.with_name(f"{made:{TIME_FORMAT}}-{backup.reason}"))


@pytest.mark.parametrize("kept", HOMES, ids=lambda kept: kept.name)
def test_the_home_of_each_release_opens_whole(kept, kind, home, cli, rows, tmp_path):
    expected = json.loads(kept.with_suffix(".json").read_bytes())
    copy = shutil.copytree(kept, tmp_path / "copy")
    if kind == "sqlite":
        shutil.copytree(kept, home)
    assert cli(*["build"] if kind == "sqlite" else ["restore", copy]).exit_code == 0
    now = rows()
    with closing(sqlite3.connect(copy / "lexserver.sqlite")) as old:
        for (table,) in old.execute("SELECT name FROM sqlite_master WHERE type = 'table'").fetchall():
            if table != "sqlite_sequence":
                assert old.execute(f"SELECT count(*) FROM {table}").fetchone() == (len(now[table]),), table
    assert now["shared_models"] and now["kanji_edges"]
    client = create_app().test_client()
    for path, answer in expected["answers"].items():
        assert holds(client.get(path, headers={"Authorization": f"Bearer {expected['token']}"}).json, answer)
    assert client.post("/api/me/sign-in", json=expected["account"]).status_code == 200
    items = {"language": "en", "items": ["heron"]}
    assert client.post("/api/predictions", json=items).json["p_known"][0] < 0.1
    assert "garza" in client.post("/api/highlight", json={"text": "The heron is in the pond."}).text


@on_sqlite
def test_everything_goes_to_postgresql_and_back(lived_in, home, cli, rows, postgres, tmp_path):
    file = tmp_path / "all.zip"
    (home / "notes").mkdir()
    (home / "notes" / "覚え.txt").write_text("mine")
    app = create_app()
    client = app.test_client()
    item = {"item": "a\0b", "sentence": "tab\t \\N \\ 𠮟\r\n"}
    last = [client.post("/api/saved", json=one).json["id"] for one in (item, {"item": "removed"})][-1]
    client.delete(f"/api/saved/{last}")
    before = rows()
    assert cli("backup", file).exit_code == 0  # while it is served
    assert file.stat().st_mode & 0o777 == 0o600
    for new_database in (postgres.create, str):
        with scratch_home(new_database) as other:
            assert cli("restore", file).exit_code == 0
            assert rows() == before and (other / "notes" / "覚え.txt").read_text() == "mine"
            assert "earlier" in cli("backup", file).output
            # The id of a removed row is not given out again.
            assert create_app().test_client().post("/api/saved", json={"item": "new"}).json["id"] == last + 1
            assert create_learner(open_database())[0] == len(before["learners"]) + 1


def test_a_restore_saves_what_it_replaces(lived_in, cli, rows, tmp_path, home):
    cli("backup", tmp_path / "b.zip")
    early = rows()
    create_learner(open_database())
    (home / "corpora" / "later").mkdir(parents=True)
    (home / "corpora" / "later" / "part").write_text("text")
    late = rows()
    said = cli("restore", tmp_path / "b.zip").output
    saved = automatic_backups()[-1].folder
    assert str(saved) in said and rows() == early and not (home / "corpora").exists()
    cli("restore", saved)
    assert rows() == late and (home / "corpora" / "later" / "part").read_text() == "text"


def test_a_restore_is_refused_while_a_server_runs(lived_in, client, cli, tmp_path, kind, monkeypatch):
    client.post("/api/saved", json={"item": "kept"})
    assert "Stop it" in cli("restore", tmp_path / "kept").stderr
    if kind == "postgresql":
        monkeypatch.setenv("LEXSERVER_HOME", str(tmp_path / "another machine"))
        assert "Stop it" in cli("restore", tmp_path / "kept").stderr
    assert "kept" in client.get("/api/saved").text


@on_sqlite
def test_a_bad_backup_is_refused_untouched(lived_in, cli, tmp_path, contents):
    good = tmp_path / "good.zip"
    cli("backup", good)
    data = good.read_bytes()
    database = Path(zipfile.ZipFile(good).extract("lexserver.sqlite", tmp_path))

    def holding(name, content):
        (tmp_path / "member").write_bytes(content)
        (tmp_path / "made.zip").unlink(missing_ok=True)
        write_zip(tmp_path / "made.zip", {"lexserver.sqlite": database, name: tmp_path / "member"})
        return (tmp_path / "made.zip").read_bytes()

    def zipped(name, content):
        with zipfile.ZipFile(tmp_path / "made.zip", "w") as archive:
            archive.writestr(name, content)
        return (tmp_path / "made.zip").read_bytes()

    def changed(statement):
        with closing(sqlite3.connect(shutil.copy(database, tmp_path / "changed"))) as connection:
            connection.executescript(statement)
        return holding("lexserver.sqlite", (tmp_path / "changed").read_bytes())

    cases = [
        (b"", "not a lexserver backup"),
        (data[: len(data) // 2], "cut short"),
        (data[:500] + bytes(50) + data[550:], "damaged"),
        (zipped("notes.txt", "text"), "not a lexserver backup"),
        (zipped(MANIFEST, "[]"), "damaged"),
        (zipped(MANIFEST, manifest({})), "damaged"),
        (zipped(MANIFEST, '{"format": 2}'), "newer"),
        (holding("../outside", b""), "outside"),
        (holding(str(tmp_path / "outside"), b""), "outside"),
        (holding("backups/one", b""), "outside"),
        (holding("lexserver.sqlite", b"not a database" * 100), "damaged"),
        (holding("corpora/new/corpus.json", b'{"format": 99}'), "newer"),
        (changed("UPDATE alembic_version SET version_num = '9999'"), "newer"),
        (changed("DROP TABLE alembic_version"), "another program"),
        (changed("DELETE FROM learners"), "damaged"),
    ]
    before = contents()
    for content, reason in cases:
        (tmp_path / "bad.zip").write_bytes(content)
        [line] = cli("restore", tmp_path / "bad.zip").stderr.splitlines()
        assert reason in line and contents() == before and not (tmp_path / "outside").exists()


@on_sqlite
def test_a_backup_overwrites_nothing_else(lived_in, cli, tmp_path, home):
    (tmp_path / "thesis.txt").write_text("years of work")
    for file in (tmp_path / "thesis.txt", tmp_path, home / "lexserver.sqlite"):
        assert "not a lexserver backup" in cli("backup", file).stderr
    assert (tmp_path / "thesis.txt").read_text() == "years of work"
    cli("backup", tmp_path / "b.zip")
    with scratch_home():
        assert "left as it is" in cli("backup", tmp_path / "b.zip").stderr


def test_commands_back_up_once_a_day_and_share_unchanged_files(lived_in, cli, home):
    part = home / "corpora" / "big" / "text" / "part.gz"
    index = home / "corpora" / "big" / "index-0" / "words.npy"
    for path in (part, index):
        path.parent.mkdir(parents=True)
        path.write_text("words")
    for _ in range(2):
        cli("kanji", "働")
    [first] = automatic_backups()
    age(first, 1)
    cli("kanji", "働")
    first, second = (backup.folder / part.relative_to(home) for backup in automatic_backups())
    assert first.samefile(second) and not second.samefile(part)
    assert not any(home.glob("backups/*/corpora/big/index-0"))


@on_sqlite
def test_a_server_that_never_restarts_backs_up_and_thins_only_its_own(database, home):
    (home / "backups" / "2001-01-01-daily").mkdir(parents=True)
    backups.write_backup(database, home / "backups" / "2001-01-01T000000.000000Z-daily")
    own = set((home / "backups").iterdir())
    for days in (400, 300, 200, 100):
        backups.keep_backup(database, "daily")
        age(automatic_backups()[-1], days)
    thread = backups.keep_backing_up(database, seconds=0.01)
    while len(automatic_backups()) != backups.KEEP_NEWEST:
        time.sleep(0.01)
    database.close()
    thread.join()
    assert not backups.is_due() and all(path.exists() for path in own)


@on_sqlite
def test_a_year_of_thinning_leaves_a_week_of_days_and_two_months_of_weeks():
    kept = []
    for day in range(365):
        now = datetime(2026, 1, 1, tzinfo=UTC) + timedelta(day)
        kept.append(Automatic(now, "daily", Path()))
        kept = sorted(set(kept) - set(backups.surplus(kept, now)))
    ages = [(now - backup.made).days for backup in reversed(kept)]
    assert ages == [*range(8), *range(10, 61, 7)]


@on_sqlite
def test_a_forgotten_database_setting_is_pointed_out(
    lived_in, cli, home, postgres_url, monkeypatch, tmp_path
):
    def run(url, *command):
        monkeypatch.setenv("LEXSERVER_DATABASE_URL", url)
        return cli(*command).stderr

    assert run("", "backup", tmp_path / "all.zip") == ""
    assert "To bring it along" in run(postgres_url, "editor", "list")
    run(postgres_url, "restore", tmp_path / "all.zip")
    assert "is not set" in run("", "editor", "list")
    assert automatic_backups()[-1].reason == "before-restore"
    assert run(postgres_url, "backup", tmp_path / "all.zip") == ""
    run("", "restore", tmp_path / "all.zip")
    assert "Warning" not in run("", "editor", "list")
