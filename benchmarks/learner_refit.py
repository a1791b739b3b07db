"""Time a refit of a million answers: python -m benchmarks.learner_refit"""

import os
import resource
import subprocess
import sys
import tempfile
import time

import numpy as np

from lexserver.learner import tables
from lexserver.learner.identity import create_learner
from lexserver.learner.model import sigmoid
from lexserver.learner.states import prior
from lexserver.store import open_database

LEARNERS, ANSWERS_EACH = 1000, 1000


def main():
    database, random, words = open_database(), np.random.default_rng(0), prior("en").language.vocabulary()
    ease = prior("en").describe(words, None)[0] + random.normal(0, 1, len(words))
    for _ in range(LEARNERS):
        learner, items = create_learner(database)[0], random.choice(len(words), ANSWERS_EACH, replace=False)
        known = random.random(len(items)) < sigmoid(ease[items] + random.normal(0, 1.4))
        about = {"learner": learner, "language": "en", "source": "said", "time": time.time()}
        rows = [
            about | {"item": words[item], "knows": knows} for item, knows in zip(items, known, strict=True)
        ]
        with database.write() as connection:
            connection.execute(tables.answers.insert(), rows)

    start = time.perf_counter()
    subprocess.run([sys.executable, "-m", "lexserver", "refit"], check=True)
    peak = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024
    print(f"refit: {time.perf_counter() - start:.1f} s, {peak:.0f} MB")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as os.environ["LEXSERVER_HOME"]:
        main()
