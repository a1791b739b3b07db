"""How long a server takes to make and to mark a test of 50 questions.

python -m benchmarks.practice_speed
"""

import json
import os
import tempfile
import time
from http.client import HTTPConnection
from statistics import median
from typing import Any

from benchmarks.serving import running_server

LEVELS = ("N5", "N4", "N3", "N2", "N1")
ROUNDS = 30


def post(connection: HTTPConnection, path: str, body: object, token: str = "") -> tuple[Any, float]:
    headers = {"Content-Type": "application/json"} | ({"Authorization": f"Bearer {token}"} if token else {})
    start = time.perf_counter()
    connection.request("POST", path, json.dumps(body), headers)
    answer = connection.getresponse().read()
    return json.loads(answer), 1000 * (time.perf_counter() - start)


def sit(connection: HTTPConnection, level: str, token: str) -> tuple[float, float]:
    test, making = post(connection, "/api/tests", {"level": level, "length": 50}, token)
    return making, post(connection, f"/api/tests/{test['id']}/answers", {"choices": [0] * 50}, token)[1]


def main() -> None:
    with tempfile.TemporaryDirectory() as home:
        os.environ.update(LEXSERVER_HOME=home, LEXSERVER_DATABASE_URL="")
        with running_server() as (connection, _):
            tokens = [post(connection, "/api/learners", {})[0]["token"] for _ in range(ROUNDS + 1)]
            runs = {
                "the server's first, which loads the indexes": [sit(connection, "N5", tokens.pop())],
                "new learners": [sit(connection, LEVELS[at % 5], token) for at, token in enumerate(tokens)],
                "one learner who keeps erring": [
                    sit(connection, LEVELS[at % 5], tokens[0]) for at in range(ROUNDS)
                ],
            }
    for name, times in runs.items():
        making, marking = zip(*times, strict=True)
        print(
            f"{name}: made in {median(making):.0f} ms (at most {max(making):.0f}),",
            f"marked in {median(marking):.0f} ms",
        )


if __name__ == "__main__":
    main()
