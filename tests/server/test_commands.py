import json
import os
import re
import signal
import socket
import subprocess
import sys
import time
from urllib.request import urlopen

import pytest

from lexserver.cli.build import every_artefact

LEXSERVER = [sys.executable, "-m", "lexserver"]


def test_serve_answers_on_loopback(build):
    build(every_artefact())
    with subprocess.Popen(
        [*LEXSERVER, "serve", "--port", "0", "--no-browser"], stdout=subprocess.PIPE, text=True
    ) as server:
        try:
            url = re.search(r"http://127\.0\.0\.1:\d+/", server.stdout.readline())[0]
            assert json.load(urlopen(f"{url}api/health")) == {"status": "ready"}
        finally:
            server.terminate()


def test_a_busy_port_gets_advice(cli):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        result = cli("serve", "--port", busy.getsockname()[1], "--no-browser")
    assert result.exit_code == 1 and "--port" in result.stderr


def test_starting_imports_nothing_heavy():
    code = "import sys, lexserver.app, lexserver.cli.build as b; b.every_artefact(); print(*sys.modules)"
    modules = subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True, check=True
    ).stdout.split()
    assert not {"numba", "scipy", "networkx", "nltk", "trafilatura", "pandas"} & set(modules)


@pytest.mark.parametrize("blow", [signal.SIGINT, signal.SIGKILL])
def test_an_interrupted_build_leaves_nothing_half_written(tmp_path, blow):
    cache = tmp_path / "cache"
    code = (
        "from lexserver.cli.build import *; import lexserver.text.artefacts as a; ensure_built([a.WORDNET])"
    )
    options = {"env": {**os.environ, "LEXSERVER_CACHE": str(cache)}, "stderr": subprocess.DEVNULL}
    building = subprocess.Popen(
        [sys.executable, "-c", code],
        start_new_session=True,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        **options,
    )
    while building.poll() is None and not any(cache.glob(".wordnet-*.partial")):
        time.sleep(0.02)
    os.killpg(building.pid, blow)
    building.wait()
    assert not any(cache.glob("wordnet-*"))

    subprocess.run([sys.executable, "-c", code], check=True, **options)
    assert len(list(cache.glob("wordnet-*"))) == 1 and not any(cache.glob(".*.partial"))
