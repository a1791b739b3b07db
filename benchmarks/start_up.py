"""The first build, a later start, the server's memory, and the command line.

python -m benchmarks.start_up
"""

import json
import os
import subprocess
import time
from pathlib import Path

import psutil

from benchmarks.serving import LEXSERVER, running_server, scratch_home

TEXT = "From my point of view, she gave it up too soon."
CALLS = [
    ("GET", "/api/kanji/similar?q=%E5%83%8D", None),
    ("GET", "/api/chunks?word=fact", None),
    ("GET", "/api/concordance?q=fact", None),
    ("POST", "/api/highlight", json.dumps({"text": TEXT})),
]


def main(scratch: Path) -> None:
    os.environ["LEXSERVER_CACHE"] = str(scratch / "cache")
    for title in ("first start, with the build", "later start"):
        start = time.perf_counter()
        with running_server() as (connection, pid):
            print(f"{title}: {time.perf_counter() - start:.1f} s, {_megabytes(pid)} MB idle")
            for method, path, body in CALLS:
                start = time.perf_counter()
                connection.request(method, path, body, {"Content-Type": "application/json"})
                connection.getresponse().read()
                print(f"  first {path}: {time.perf_counter() - start:.2f} s, then {_megabytes(pid)} MB")
    print(f"cache: {sum(file.stat().st_size for file in scratch.glob('cache/**/*')) / 2**20:.0f} MB")
    (scratch / "text.txt").write_text(TEXT)
    for arguments in (
        ["--help"],
        ["kanji", "働"],
        ["chunks", "fact"],
        ["highlight", str(scratch / "text.txt")],
    ):
        start = time.perf_counter()
        subprocess.run([*LEXSERVER, *arguments], check=True, capture_output=True)
        print(f"lexserver {arguments[0]}: {time.perf_counter() - start:.2f} s")


def _megabytes(pid: int) -> int:
    return psutil.Process(pid).memory_info().rss // 2**20


if __name__ == "__main__":
    with scratch_home() as home:
        main(home.parent)
