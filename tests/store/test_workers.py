import os
import signal
import socket
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from functools import partial

import psutil
import pytest
import sqlalchemy as sa
from filelock import FileLock

from benchmarks.serving import running_server
from lexserver import paths
from lexserver.kanji.learning import edges
from lexserver.store import open_database


def workers(server):
    wait_until(lambda: any(paths.home().glob("backups/*-daily")))  # made once all are ready
    return [child for child in psutil.Process(server.pid).children() if "spawn_main" in str(child.cmdline())]


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


def has_ended(process):
    try:
        return process.status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


def is_stopped(process):
    return process.status() == psutil.STATUS_STOPPED


def pool_on(server, others):
    """A connection to the one worker that is not stopped meanwhile."""
    for other in others:
        other.suspend()
        wait_until(partial(is_stopped, other))
    try:
        pool = server.pool()
        assert pool.request("GET", "/api/health").status == 200
        return pool
    finally:
        for other in others:
            other.resume()


def test_workers_lose_no_update_and_see_each_others(kind):
    with running_server("--workers", "2") as server, ThreadPoolExecutor(6) as threads:
        pools = [pool_on(server, [other]) for other in workers(server) * 3]

        def walk(pool):
            return {
                pool.request("POST", "/api/kanji/searches", json={"path": [*"働動"]}).status
                for _ in range(10)
            }

        assert list(threads.map(walk, pools)) == [{200}] * 6
        for knows, writer, reader in ((True, *pools[:2]), (False, *pools[1:3]), (True, *pools[:2])):
            answer = {"language": "en", "answers": [{"item": "heron", "knows": knows}]}
            writer.request("POST", "/api/answers", json=answer)
            told = reader.request("POST", "/api/predictions", json={"language": "en", "items": ["heron"]})
            assert round(told.json()["p_known"][0]) == knows
    with closing(open_database()) as database, database.read() as connection:
        assert connection.scalar(sa.select(edges.c.updates)) == 60


@pytest.mark.parametrize("kind", ["sqlite"])
def test_a_dead_worker_is_replaced_and_none_outlives_a_killed_parent():
    with running_server("--workers", "2") as server:
        dead, living = workers(server)
        dead.kill()
        pool_on(server, [living])
        children = psutil.Process(server.pid).children()
        assert len(workers(server)) == 2 and dead not in children
        os.kill(server.pid, signal.SIGKILL)
        wait_until(lambda: all(map(has_ended, children)))
    socket.create_server(("127.0.0.1", server.connection.port)).close()


@pytest.mark.parametrize("kind", ["sqlite"])
@pytest.mark.parametrize(("count", "stop"), [(1, signal.SIGTERM), (2, signal.SIGTERM), (2, signal.SIGINT)])
def test_stopping_is_quiet_and_complete(count, stop, capfd):
    with running_server("--workers", str(count), quiet=False) as server:
        assert len(workers(server)) == (count if count > 1 else 0)
        children = psutil.Process(server.pid).children()
        os.killpg(server.pid, stop)
        assert os.waitpid(server.pid, 0)[1] == 0
    wait_until(lambda: all(map(has_ended, children)))
    assert capfd.readouterr().err == ""


@pytest.mark.parametrize("kind", ["sqlite"])
def test_old_corpora_are_indexed_while_the_rest_is_served(add_corpus, home, capfd):
    for name in ("harmed", "sound"):
        add_corpus(name, {"a.txt": "In fact, she gave it up. " * 50})
        next(home.glob(f"corpora/{name}/index-*")).rename(home / "corpora" / name / "index-earlier")
    next(home.glob("corpora/harmed/text/*")).write_bytes(b"not gzip")
    held = FileLock(home / "corpora" / ".lock")
    hasty = [sys.executable, "-c", "import lexserver.cli as c; c.serve.INDEXING_SECONDS = 0; c.main()"]
    with held, running_server("serve", "--no-browser", command=hasty, quiet=False) as server:
        get = partial(server.pool().request, "GET")

        def ready():
            return {each["name"] for each in get("/api/corpora").json()["corpora"] if each["ready"]}

        assert ready() == {"reference", "starter"}
        assert get("/api/concordance?q=fact&corpus=sound").json()["error"]["code"] == "not-built"
        assert get("/api/words/examples", fields={"word": "猫"}).status == 200
        held.release()
        wait_until(lambda: "“harmed” is damaged" in capfd.readouterr().err)
        assert ready() == {"reference", "starter", "sound"}
        assert get("/api/concordance?q=fact&corpus=sound").json()["total"] == 50
    next(home.glob("corpora/sound/index-*")).rename(home / "corpora" / "sound" / "index-earlier")
    with running_server() as server:  # a small one is waited for
        assert server.pool().request("GET", "/api/concordance?q=fact&corpus=sound").status == 200
