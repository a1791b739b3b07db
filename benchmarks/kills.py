"""kill -9 under concurrent writes, and during a build, a corpus add, a migration and a restore.

python -m benchmarks.kills [--postgresql] [--kills 100]

Each trial raises if anything was lost or left half done.
"""

import argparse
import os
import random
import signal
import subprocess
import sys
import time
from collections import Counter
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from functools import partial
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

import sqlalchemy as sa
import urllib3

from benchmarks.serving import LEXSERVER, databases, running_server, scratch_home
from lexserver import paths
from lexserver.cache import is_intact
from lexserver.corpus import catalogue
from lexserver.corpus.decisions import Decision, decide, load_decisions
from lexserver.learner.tables import answers
from lexserver.store import home, open_database, schema
from lexserver.store.backups import write_backup
from lexserver.store.connecting import connect, revision_of

WRITERS = 8
BATCH = 3  # answers in a request, which must be kept all or none

# Runs a command, and kills it just before its nth step that changes a file or the database.
_KILL_AT = """
import os, re, signal, sys, sqlalchemy as sa
from lexserver.cli import main
last, steps = int(sys.argv.pop(1)), []
def step(*_):
    steps.append(None)
    if len(steps) == last:
        os.kill(os.getpid(), signal.SIGKILL)
def audit(event, details):
    if event in ("os.rename", "shutil.rmtree") or (event == "open" and details[1] in ("w", "x")):
        if str(details[0]).startswith(os.environ["LEXSERVER_HOME"]):
            step()
def statement(connection, cursor, sql, *_):
    if re.match(r"\\s*(CREATE TABLE|UPDATE alembic)", sql) and ".partial" not in str(connection.engine.url):
        step()
sys.addaudithook(audit)
sa.event.listen(sa.Engine, "commit", step)
sa.event.listen(sa.Engine, "before_cursor_execute", statement)
main(standalone_mode=False)
print(len(steps))
"""


def under_writes(kills: int, workers: int = 1) -> int:
    """Kill all the server's processes. Gives the number of acknowledged requests."""
    acknowledged: set[str] = set()
    chance, numbers = random.Random(0), count()

    def write(pool: urllib3.HTTPConnectionPool) -> None:
        with suppress(urllib3.exceptions.HTTPError):
            while True:
                name = f"w{next(numbers)}"
                batch = [{"item": f"{name} {part}", "knows": True} for part in range(BATCH)]
                answer = pool.request("POST", "/api/answers", json={"language": "en", "answers": batch})
                assert answer.status == 200, answer.data
                acknowledged.add(name)

    for _ in range(kills):
        with ThreadPoolExecutor(WRITERS) as threads, running_server("--workers", str(workers)) as server:
            before = len(acknowledged)
            writers = [threads.submit(write, server.pool()) for _ in range(WRITERS)]
            while len(acknowledged) < before + WRITERS and not any(writer.done() for writer in writers):
                time.sleep(0.01)
            time.sleep(chance.uniform(0, 0.3))
            os.killpg(server.pid, signal.SIGKILL)
            for writer in writers:
                writer.result()
    # Only now, so that it is each next server that meets what a kill left.
    with closing(open_database()) as database, database.read() as connection:
        kept = Counter(item.split()[0] for item in connection.scalars(sa.select(answers.c.item)))
        assert acknowledged <= kept.keys(), f"lost: {acknowledged - kept.keys()}"
        assert set(kept.values()) == {BATCH}, "a request was kept in part"
        write_backup(database, paths.home() / "check.zip")  # which checks the file's integrity
    return len(acknowledged)


def during_build(kills: int) -> Counter[str]:
    code = "import lexserver.cli.build as b, lexserver.text.artefacts as a; b.ensure_built([a.WORDNET])"
    outcomes: Counter[str] = Counter()
    seconds = None
    for number in range(kills + 1):
        with TemporaryDirectory() as cache:
            options = {"env": os.environ | {"LEXSERVER_CACHE": cache}, "stderr": subprocess.DEVNULL}
            if seconds:
                with subprocess.Popen([sys.executable, "-c", code], process_group=0, **options) as building:
                    time.sleep(seconds * number / kills)
                    os.killpg(building.pid, signal.SIGKILL)
                built = list(Path(cache).glob("wordnet-*"))
                assert all(is_intact(folder, thorough=True) for folder in built)
                outcomes["whole" if built else "absent"] += 1
            start = time.monotonic()
            subprocess.run([sys.executable, "-c", code], check=True, **options)
            seconds = seconds or time.monotonic() - start
            [folder] = Path(cache).glob("*wordnet-*")
            assert is_intact(folder, thorough=True)
    return outcomes


def corpus_add(run: Callable[..., None]) -> str:
    source = paths.home().with_name("text.txt")
    source.write_text("In fact, she gave it up. " * 50)
    run("corpus", "add", "notes", source)
    added = "notes" in [corpus["name"] for corpus in catalogue.list_corpora()]
    if not added:
        catalogue.add_corpus("notes", [str(source)])
    assert catalogue.open_corpus("notes").summary["documents"] == 1
    assert not any(paths.home().glob("corpora/.*.partial"))
    return "whole" if added else "absent"


def migration(run: Callable[..., None]) -> str:
    paths.home().mkdir()
    with closing(connect()) as database:
        with database.alter() as connection:
            schema.upgrade(connection, "0003")
        decide(database, Decision("in fact", "in fact", "accepted", ""))
    run("backup", paths.home() / "backup.zip")
    with closing(connect()) as database:
        outcome = {"0003": "old", schema.REVISIONS[-1]: "new"}[revision_of(database)]
        with database.read() as connection:
            assert sa.inspect(connection).has_table("books") == (outcome == "new")
    assert _decided() == ["in fact"]
    assert "before-migration" in [backup.reason for backup in home.automatic_backups()]
    return outcome


def restore(run: Callable[..., None]) -> str:
    file = paths.home().with_name("backup.zip")
    with closing(open_database()) as database:
        _mark(database, "new")
        write_backup(database, file)
        _mark(database, "old")
    run("restore", file)
    [outcome] = _decided()
    assert [path.read_text() for path in paths.home().glob("[cn]*/mark")] == [outcome] * 2
    if outcome == "new":
        assert (home.automatic_backups()[-1].folder / "notes" / "mark").read_text() == "old"
    return outcome


def at_each_step(trial: Callable[..., str], fresh: Callable, most: int | None = None) -> Counter[str]:
    """Run a trial whole, to count its steps, and then killed at each of them, or at `most` of them."""
    steps = 0

    def run(last: int, *arguments: object) -> None:
        nonlocal steps
        command = [LEXSERVER[0], "-c", _KILL_AT, str(last), *map(str, arguments)]
        done = subprocess.run(command, capture_output=True, text=True)
        assert done.returncode == (-signal.SIGKILL if last else 0), done.stderr
        steps = steps or int(done.stdout.split()[-1])

    def outcomes() -> Iterator[str]:
        chosen = min(most or steps, steps)
        for number in range(chosen):  # the first, the last, and evenly between
            with fresh():
                yield trial(partial(run, 1 + (steps - 1) * number // max(1, chosen - 1)))

    with fresh():
        trial(partial(run, 0))
    return Counter(outcomes())


def _mark(database, mark: str) -> None:
    """Leave a mark in the database and in two folders."""
    decide(database, Decision("mark", mark, "accepted", ""))
    for folder in (paths.home() / "corpora", paths.home() / "notes"):
        folder.mkdir(exist_ok=True)
        (folder / "mark").write_text(mark)


def _decided() -> list[str]:
    with closing(open_database()) as database:
        return [decision.chunk for decision in load_decisions(database)]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=100)
    parser.add_argument("--workers", type=int, default=1)
    parser.add_argument("--postgresql", action="store_true")
    options = parser.parse_args()
    with databases(options.postgresql) as new_database:
        fresh = partial(scratch_home, new_database)
        with fresh():
            writes = under_writes(options.kills, options.workers)
        print(
            f"{options.kills} kills under {WRITERS} writers: all {writes:,} acknowledged writes kept",
            flush=True,
        )
        for trial in (migration, restore, corpus_add):
            _report(trial.__name__.replace("_", " "), at_each_step(trial, fresh, most=30))
        _report("build", during_build(8))


def _report(name: str, outcomes: Counter[str]) -> None:
    print(f"{outcomes.total()} kills during a {name}: {dict(outcomes)}, none half done", flush=True)


if __name__ == "__main__":
    main()
