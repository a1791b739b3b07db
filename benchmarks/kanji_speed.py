"""Time to build the kanji indexes and to answer through HTTP: python -m benchmarks.kanji_speed"""

import http.client
import os
import resource
import subprocess
import sys
import tempfile
import threading
import time
from urllib.parse import urlencode

import numpy as np
import waitress

from lexserver.app import create_app
from lexserver.cli.build import ensure_built
from lexserver.kanji.artefacts import ALL
from lexserver.kanji.shapes import shapes

SEARCHES = {
    "shape": {},
    "stroke-edit": {"metric": "stroke-edit"},
    "with glyphs, as the page asks": {"glyphs": 1},
}


def main() -> None:
    for artefact in ALL:
        start = time.perf_counter()
        ensure_built([artefact])
        print(f"{artefact.title}: {time.perf_counter() - start:.1f} s")
    print(f"Peak memory of a build: {resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024:.0f} MB")

    server = waitress.create_server(create_app(), host="127.0.0.1", port=0)
    threading.Thread(target=server.run, daemon=True).start()
    connection = http.client.HTTPConnection("127.0.0.1", server.effective_port)
    for name, options in SEARCHES.items():
        times = []
        for kanji in shapes().kanji[::10]:
            start = time.perf_counter()
            connection.request("GET", f"/api/kanji/similar?{urlencode({'q': kanji, **options})}")
            response = connection.getresponse()
            assert response.read() and response.status == 200
            times.append(1000 * (time.perf_counter() - start))
        print(
            f"Query, {name}: median {np.median(times):.1f} ms, 95% within {np.percentile(times, 95):.1f} ms"
        )

    start = time.perf_counter()
    subprocess.run([sys.executable, "-m", "lexserver", "kanji", "働"], check=True, capture_output=True)
    print(f"lexserver kanji 働: {time.perf_counter() - start:.2f} s")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        os.environ.update(LEXSERVER_CACHE=f"{scratch}/cache", LEXSERVER_HOME=f"{scratch}/home")
        main()
