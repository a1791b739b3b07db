"""How often the kanji in mind is on the first screen: python -m benchmarks.kanji_ranking DATA

Queries are dealt into folds. A fold's weights are fitted on the pairs that share no kanji with it, and
its graph is built as the shipped one is. Every kanji is a candidate, and a tie counts as the graph breaks it.
"""

import sys
from pathlib import Path

import networkx as nx
import numpy as np

from lexserver.arrays import Array
from lexserver.cli.build import ensure_built
from lexserver.kanji.artefacts import ALL
from lexserver.kanji.dictionary import dictionary
from lexserver.kanji.export import network
from lexserver.kanji.graph import METRICS, SCREEN, similarity
from lexserver.kanji.shapes import shapes
from lexserver.progress import silent
from lexserver_indexers.kanji_features import Features
from lexserver_indexers.kanji_graph import MAX_STEPS, link_outliers, score_all
from trainers.kanji_weights import Trainer, read_pairs

FOLDS = 5


def rank(scores: Array, target: int) -> int:
    return int(1 + (scores > scores[target]).sum() + (scores[:target] == scores[target]).sum())


def held_out_scores(pairs: dict[str, Array]) -> Array:
    """A graph in which each kanji's row comes from weights that saw neither it nor its targets."""
    features = Features()
    trainer = Trainer(features, pairs)
    every = np.concatenate(list(pairs.values()))
    size = len(shapes().kanji)
    fold_of = np.random.default_rng(0).integers(FOLDS, size=size)
    held_out = np.empty((size, size), np.float32)
    for fold in range(FOLDS):
        scores = score_all(features, trainer.fit(unseen=every[fold_of[every[:, 0]] == fold]), silent)
        link_outliers(scores)
        held_out[fold_of == fold] = scores[:size][fold_of == fold]
    return held_out


def report(title: str, ranks: dict[str, list[int]]) -> None:
    cells = (
        f"{name} {np.mean(np.array(found) <= SCREEN):.3f} / {np.mean(1 / np.array(found)):.3f}"
        for name, found in ranks.items()
    )
    print(f"{title:<28}", *cells, sep="   ")


if __name__ == "__main__":
    ensure_built(ALL)
    pairs = read_pairs(Path(sys.argv[1]))
    kanji = shapes().kanji
    print(f"Recall in {SCREEN} / MRR over {len(kanji):,} candidates")
    for metric in METRICS:
        ranks = {name: [rank(similarity(kanji[a], metric), b) for a, b in pairs[name]] for name in pairs}
        report("shape, on its training pairs" if metric == "shape" else metric, ranks)
    scores = held_out_scores(pairs)
    report("shape, held out", {name: [rank(scores[a], b) for a, b in pairs[name]] for name in pairs})
    joyo = {kanji[number] for number in np.flatnonzero(dictionary().joyo)}
    for metric in ("shape", "stroke-edit"):
        reached = nx.multi_source_dijkstra_path_length(network(metric), joyo, cutoff=MAX_STEPS)
        print(f"{metric}: {len(reached):,} kanji within {MAX_STEPS} steps of a jōyō kanji")
