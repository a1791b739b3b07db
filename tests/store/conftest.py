import hashlib
import json
import os
import shutil
import subprocess
from contextlib import closing
from functools import partial
from pathlib import Path

import pytest
import sqlalchemy as sa

from benchmarks.serving import scratch_home
from lexserver.cli.build import every_artefact
from lexserver.store import open_database

HOMES = Path(__file__).parent / "homes"


@pytest.fixture(autouse=True, scope="session")
def indexes(build):
    build(every_artefact())


@pytest.fixture(params=["sqlite", "postgresql"])
def kind(request):
    return request.param


@pytest.fixture
def fresh(kind, request):
    """A context manager for another home, with a database of the same kind."""
    return partial(scratch_home, request.getfixturevalue("postgres").create if kind == "postgresql" else str)


@pytest.fixture
def rows():
    """All that the database holds."""

    def read():
        with closing(open_database()) as database, database.read() as connection:
            tables = sa.MetaData()
            tables.reflect(connection)
            return {
                name: [
                    row._asdict() for row in connection.execute(table.select().order_by(*table.primary_key))
                ]
                for name, table in tables.tables.items()
            }

    return read


@pytest.fixture
def contents(home):
    """A checksum of each file in the home, but for locks and SQLite's shared memory."""
    return lambda: {
        path: hashlib.sha256(path.read_bytes()).digest()
        for path in home.rglob("*")
        if path.is_file() and not path.name.endswith((".lock", "-shm"))
    }


@pytest.fixture
def lived_in(cli, tmp_path):
    """Restores the newest of the kept homes, without its corpus, and gives what it should answer."""
    newest = max(HOMES.glob("*/"))
    shutil.copytree(newest, tmp_path / "kept", ignore=shutil.ignore_patterns("corpora"))
    assert cli("restore", tmp_path / "kept").exit_code == 0
    return json.loads(newest.with_suffix(".json").read_bytes())


@pytest.fixture
def small_disk(tmp_path):
    """A real file system of 4 MB."""
    disk = tmp_path / "disk"
    disk.mkdir()
    mount = ["mount", "-t", "tmpfs", "-o", "size=4m", "tmpfs", disk]
    if os.geteuid() or subprocess.run(mount, capture_output=True).returncode:
        pytest.skip("Mounting a small disk needs root.")
    yield disk
    subprocess.run(["umount", "--lazy", disk], check=True)
