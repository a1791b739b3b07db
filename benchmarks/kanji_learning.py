"""What a newcomer gains and loses from other learners' walks: python -m benchmarks.kanji_learning DATA

Of the look-alikes that similar-kanji lists for each of 400 kanji, one is searched for, by about eight of
forty greedy walkers. A tenth of all walks are junk: half click at random, and half end at any kanji at all.
"""

import os
import random
import sys
import tempfile
from collections import defaultdict
from functools import partial
from pathlib import Path

import numpy as np

from benchmarks.kanji_ranking import rank
from benchmarks.kanji_walkers import greedy, walk
from lexserver.arrays import Array
from lexserver.cli.build import ensure_built
from lexserver.kanji.artefacts import ALL
from lexserver.kanji.graph import SCREEN, best
from lexserver.kanji.learning import learn, values
from lexserver.kanji.shapes import shapes
from lexserver.learner.identity import create_learner
from lexserver.store import open_database
from lexserver.tables import read_table

STARTS = 400
LEARNERS = 40
WALKS_A_PAIR = 8
JUNK = 0.1


def main(data: Path) -> None:
    database, chance, kanji = open_database(), random.Random(0), shapes().kanji
    listed = defaultdict(list)
    for row in read_table(data / "kanji" / "lookalikes.tsv"):
        listed[shapes().index[row["query"]]].append(shapes().index[row["target"]])
    starts = chance.sample([start for start, targets in listed.items() if len(targets) > 1], STARTS)
    searched = [(start, chance.choice(listed[start])) for start in starts]
    unsearched = [(start, other) for start, target in searched for other in listed[start] if other != target]
    learners = [create_learner(database)[0] for _ in range(LEARNERS)]

    def scores(learner: int | None, source: int) -> Array:
        with database.read() as connection:
            return values(connection, kanji[source], learner)

    def screen(learner: int, source: int) -> list[int]:
        return best(scores(learner, source), SCREEN).tolist()

    def report(moment: str) -> None:
        for name, pairs in {"searched": searched, "unsearched": unsearched}.items():
            ranks = np.array([rank(scores(None, start), target) for start, target in pairs])
            print(
                f"{moment:<8}{name:<12}recall {np.mean(ranks <= SCREEN):.3f}   MRR {np.mean(1 / ranks):.3f}"
            )

    report("before")
    for start, target in chance.choices(searched, k=round(STARTS * WALKS_A_PAIR / (1 - JUNK))):
        learner = chance.choice(learners)
        if (luck := chance.random()) > JUNK:
            path = walk(partial(screen, learner), start, target, greedy)
        elif luck > JUNK / 2:
            path = [start]
            for _ in range(chance.randint(1, 4)):
                path.append(chance.choice(screen(learner, path[-1])))
        else:
            path = [start, chance.randrange(len(kanji))]
        learn(database, learner, [kanji[step] for step in path])
    report("after")


if __name__ == "__main__":
    ensure_built(ALL)
    with tempfile.TemporaryDirectory() as os.environ["LEXSERVER_HOME"]:
        main(Path(sys.argv[1]))
