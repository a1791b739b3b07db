"""Kills, full disks, damage, and data from a newer release."""

import io
import os
import shutil
import subprocess
import sys
from contextlib import closing, suppress

import numpy as np
import pytest
import sqlalchemy as sa

from benchmarks import kills
from lexserver import paths
from lexserver.app import create_app
from lexserver.arrays import save_arrays
from lexserver.cache import is_intact, seal, unseal_damaged
from lexserver.corpus.artefacts import REFERENCE
from lexserver.errors import is_disk_full
from lexserver.store import open_database
from lexserver.store.home import automatic_backups
from lexserver.text.artefacts import WORDNET

on_sqlite = pytest.mark.parametrize("kind", ["sqlite"])


def test_acknowledged_writes_survive_kills():
    assert kills.under_writes(2) >= 2 * kills.WRITERS


@pytest.mark.parametrize("trial", [kills.migration, kills.restore])
def test_a_killed_change_is_all_or_nothing(trial, fresh):
    assert kills.at_each_step(trial, fresh, most=3).keys() == {"old", "new"}


@on_sqlite
def test_a_killed_corpus_add_is_whole_or_absent(fresh):
    assert kills.at_each_step(kills.corpus_add, fresh, most=2).keys() == {"absent", "whole"}


def fill(disk):
    with suppress(OSError), (disk / "filler").open("wb", buffering=0) as file:
        while True:
            file.write(bytes(4096))


@on_sqlite
def test_a_full_disk_is_named_and_harms_nothing(small_disk, monkeypatch, cli, tmp_path, rows):
    monkeypatch.setenv("LEXSERVER_HOME", str(small_disk / "home"))
    app = create_app()
    client = app.test_client()
    client.post("/api/saved", json={"item": "kept"})
    cli("backup", tmp_path / "b.zip")
    before = rows()
    (tmp_path / "text.txt").write_text("In fact, she gave it up. " * 50)
    fill(small_disk)

    book = {"file": (io.BytesIO(b"A long book. " * 50_000), "book.txt")}
    for answer in (client.post("/api/saved", json={"item": "new"}), client.post("/api/books", data=book)):
        assert (answer.status_code, answer.json["error"]["code"]) == (507, "disk-full")
    assert "kept" in client.get("/api/saved").text
    assert cli("backup", tmp_path / "elsewhere.zip").exit_code == 0
    app.extensions["database"].close()
    fill(small_disk)
    for command in (
        ["backup", small_disk / "b.zip"],
        ["restore", tmp_path / "b.zip"],
        ["corpus", "add", "notes", tmp_path / "text.txt"],
    ):
        result = cli(*command)
        assert result.exit_code == 1 and "disk is full" in result.stderr.splitlines()[-1], command

    (small_disk / "filler").unlink()
    assert rows() == before and not any(small_disk.rglob("*.partial"))
    assert create_app().test_client().post("/api/saved", json={"item": "new"}).status_code == 200


@on_sqlite
def test_a_full_cache_is_named(small_disk):
    command, environment = [*kills.LEXSERVER, "chunks", "fact"], os.environ | {"LEXSERVER_CACHE": small_disk}
    said = subprocess.run(command, env=environment, capture_output=True, text=True).stderr
    assert "disk is full" in said and "Traceback" not in said
    with pytest.raises(OSError) as raised:
        save_arrays(small_disk, large=np.zeros(2**20))
    assert is_disk_full(raised.value)


def test_newer_data_is_refused_untouched(lived_in, cli, contents, tmp_path, home, kind):
    with closing(open_database()) as database:
        with database.write() as connection:
            connection.execute(sa.text("UPDATE alembic_version SET version_num = '9999'"))
        shutil.copytree(home, tmp_path / "killed")  # with its log, as a kill leaves it
    for _ in range(2):
        before = contents()
        for command in (["serve", "--port", 0], ["backup", tmp_path / "b"], ["restore", tmp_path / "kept"]):
            assert "newer lexserver" in cli(*command).stderr
        assert contents() == before
        shutil.copytree(tmp_path / "killed", home, dirs_exist_ok=True)


@on_sqlite
@pytest.mark.parametrize(
    "harm",
    [lambda data: b"", lambda data: data[:9000], lambda data: b"x" * 9000],
    ids=["empty", "cut", "other"],
)
def test_a_damaged_database_points_to_the_latest_backup(lived_in, cli, home, rows, harm):
    cli("kanji", "働")
    before, [latest] = rows(), automatic_backups()
    (home / "lexserver.sqlite").write_bytes(damaged := harm((home / "lexserver.sqlite").read_bytes()))
    [line] = cli("kanji", "働").stderr.splitlines()
    assert "damaged" in line and f'lexserver restore "{latest.folder}"' in line
    assert cli("restore", latest.folder).exit_code == 0
    assert rows() == before
    assert (automatic_backups()[-1].folder / "lexserver.sqlite").read_bytes() == damaged


HARMS = {
    "missing": lambda path: path.unlink(),
    "cut": lambda path: os.truncate(path, path.stat().st_size // 2),
    "overwritten": lambda path: path.write_bytes(b"x" * path.stat().st_size),
}


@on_sqlite
@pytest.mark.parametrize("harm", HARMS)
def test_harm_to_any_file_of_an_index_is_noticed(tmp_path, harm):
    for name in ("words.npy", ".seal.json"):
        save_arrays(tmp_path, words=np.arange(100))
        os.utime(tmp_path / "words.npy", (0, 0))
        seal(tmp_path)
        (tmp_path / "words.npy").touch()
        assert is_intact(tmp_path)
        HARMS[harm](tmp_path / name)
        assert not is_intact(tmp_path)


@on_sqlite
def test_a_damaged_index_is_built_again(tmp_path, monkeypatch, build):
    shared = paths.cache()
    monkeypatch.setenv("LEXSERVER_CACHE", str(tmp_path / "cache"))
    shutil.copytree(shared / WORDNET.location.name, WORDNET.location)
    build([REFERENCE])
    largest = max(REFERENCE.location.iterdir(), key=lambda path: path.stat().st_size)
    sound, times = largest.read_bytes(), largest.stat()
    HARMS["overwritten"](largest)
    os.utime(largest, ns=(times.st_atime_ns, times.st_mtime_ns))  # as a failing disk would
    unseal_damaged([REFERENCE.location])
    build([REFERENCE])
    assert largest.read_bytes() == sound


@on_sqlite
def test_a_corpus_mends_its_index_but_not_its_text(add_corpus, cli, home):
    add_corpus("notes", {"a.txt": "In fact, she gave it up. " * 50})
    HARMS["cut"](next(home.glob("corpora/notes/index-*/*.npy")))
    assert '"total": 50' in cli("concordance", "fact", "--corpus", "notes", "--json").stdout
    for pattern in ("index-*/*.npy", "text/*"):
        HARMS["cut"](next(home.glob(f"corpora/notes/{pattern}")))
    assert "Restore a backup" in cli("build").stderr


@on_sqlite
def test_a_newer_corpus_is_neither_opened_nor_removed(add_corpus, cli, home, contents):
    add_corpus("notes", {"a.txt": "In fact, she gave it up."})
    (home / "corpora" / "notes" / "corpus.json").write_text('{"format": 99}')
    before = contents()
    for command in ("export", "remove"):
        assert "newer lexserver" in cli("corpus", command, "notes").stderr
    assert contents() == before


@on_sqlite
def test_damaged_machine_code_is_compiled_again(tmp_path):
    script = "from lexserver.compiled import kernel\n@kernel\ndef up(n): return n + 1\n"
    (tmp_path / "up.py").write_text(f"{script}print(up(1), len(up.stats.cache_hits))")

    def run():
        environment = os.environ | {"LEXSERVER_CACHE": tmp_path}
        return subprocess.check_output(
            [sys.executable, tmp_path / "up.py"], env=environment, text=True
        ).strip()

    run()
    for pattern, harm in (("*.nbc", "overwritten"), ("*.nbi", "cut")):
        HARMS[harm](next(tmp_path.rglob(pattern)))
        assert run() == "2 0"
    assert run() == "2 1"
