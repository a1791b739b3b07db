"""A real PostgreSQL of the tests' own, on a private socket."""

import os
import shutil
import subprocess
import tempfile
from itertools import count
from pathlib import Path

import psycopg

# Debian keeps the server's programs off PATH.
_PATH = os.pathsep.join([*map(str, Path("/usr/lib/postgresql").glob("*/bin")), os.environ["PATH"]])
PG_CTL = shutil.which("pg_ctl", path=_PATH)


class Postgres:
    def __init__(self, durable=False):
        self._durable = durable
        self.folder = Path(tempfile.mkdtemp(prefix="lexserver-pg-"))
        self._user = "postgres" if os.geteuid() == 0 else None  # it will not run as root
        if self._user:
            shutil.chown(self.folder, self._user)
        self._numbers = count()
        # A school's server has its own collation and time zone.
        self._control(
            "init", "-o", "-U lex -A trust -E UTF8 -N --locale=C --locale-provider=icu --icu-locale=en"
        )
        self.start()

    def start(self):
        options = (
            f"-c fsync={self._durable} -h '' -k {self.folder} -c timezone=Asia/Tokyo -c max_connections=300"
        )
        self._control("start", "-l", self.folder / "log", "-o", options)

    def stop(self, mode="fast"):
        self._control("stop", "-m", mode)

    def remove(self):
        self.stop("immediate")
        shutil.rmtree(self.folder)

    def create(self, options=""):
        """The URL of a new, empty database."""
        name = f"test{next(self._numbers)}"
        self.run(f"CREATE DATABASE {name} {options}")
        return self._url(name)

    def drop(self, url):
        self.run(f"DROP DATABASE {psycopg.conninfo.conninfo_to_dict(url)['dbname']} WITH (FORCE)")

    def run(self, statement):
        with psycopg.connect(self._url("postgres"), autocommit=True) as connection:
            connection.execute(statement)

    def _url(self, name):
        return f"postgresql://lex:hunter2@/{name}?host={self.folder}"

    def _control(self, *arguments):
        command = [PG_CTL, "-D", self.folder / "data", *arguments]
        subprocess.run(command, check=True, user=self._user, cwd=self.folder, stdout=subprocess.DEVNULL)
