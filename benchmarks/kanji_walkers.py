"""Yencken and Baldwin's Figure 2, for their graph and ours: python -m benchmarks.kanji_walkers DATA PLOT.png

Walkers look for White Rabbit's targets and give up after five queries. The greedy one compares blurred
pictures, which neither graph is scored by. Our graph is the held-out one of benchmarks/kanji_ranking.py.
"""

import random
import sys
from collections.abc import Callable, Iterable
from pathlib import Path

import networkx as nx
import numpy as np
from matplotlib.figure import Figure

from benchmarks.kanji_ranking import held_out_scores
from lexserver.arrays import Array
from lexserver.cache import once
from lexserver.cli.build import ensure_built
from lexserver.kanji.artefacts import ALL
from lexserver.kanji.dictionary import dictionary
from lexserver.kanji.geometry import direction_map, unit_rows
from lexserver.kanji.graph import SCREEN, best, similarity
from lexserver.kanji.shapes import shapes
from trainers.kanji_weights import read_pairs

QUERIES = 5
SCREENS = (1, 2, 3, 5, 7, 10, 15, 20, 30)
KNOWN = range(0, 2501, 100)
COLOURS = {"lexserver": "#2c5a8c", "stroke edit": "#b53a25"}
DASHES = {"optimal": ":", "greedy": "-", "random": "--"}

Choice = Callable[[list[int], int], int]


@once
def pictures() -> Array:
    figures = map(shapes().figure, range(len(shapes().kanji)))
    return unit_rows(np.stack([direction_map(figure, cells=16, blur=1).sum(axis=-1) for figure in figures]))


def greedy(shown: list[int], target: int) -> int:
    return shown[np.argmax(pictures()[shown] @ pictures()[target])]


def walk(screen: Callable[[int], Iterable[int]], start: int, target: int, choose: Choice) -> list[int]:
    """The kanji visited, ending at the target; empty if the walker gave up."""
    path = [start]
    for _ in range(QUERIES):
        shown = [kanji for kanji in screen(path[-1]) if kanji not in path]
        if target in shown:
            return [*path, target]
        if not shown:
            break
        path.append(choose(shown, target))
    return []


def success(graph: nx.DiGraph, pairs: list[list[int]]) -> dict[str, float]:
    chance = random.Random(0)
    walkers: dict[str, Choice] = {"greedy": greedy, "random": lambda shown, _: chance.choice(shown)}
    found = {
        "optimal": [
            nx.has_path(graph, a, b) and nx.shortest_path_length(graph, a, b) <= QUERIES for a, b in pairs
        ]
    }
    for name, choose in walkers.items():
        found[name] = [bool(walk(graph.successors, a, b, choose)) for a, b in pairs]
    return {name: float(np.mean(outcomes)) for name, outcomes in found.items()}


def accessible(genuine: list[Array]) -> list[int]:
    """How many kanji are known or evoked by a known one, as they are learned in order of frequency."""
    order = np.argsort(-dictionary().zipf)
    return [len({each for kanji in order[:known] for each in (kanji, *genuine[kanji])}) for known in KNOWN]


def main(data: Path, plot: Path) -> None:
    pairs = read_pairs(data)
    edit = np.stack([similarity(kanji, "stroke-edit") for kanji in shapes().kanji])
    # The paper takes a neighbour as genuine if it is within 0.95 of the first. Ours get as many each.
    sizes = (edit >= 0.95 * edit.max(axis=1, keepdims=True)).sum(axis=1)
    figure = Figure(figsize=(12, 3.7), layout="constrained")
    access, coverage, walks = figure.subplots(1, 3)
    for name, scores in {"lexserver": held_out_scores(pairs), "stroke edit": edit}.items():
        style = {"color": COLOURS[name], "label": name}
        access.plot(KNOWN, accessible(list(map(best, scores, sizes))), **style)
        ranked = [best(row, max(SCREENS)).tolist() for row in scores]
        graphs = [nx.DiGraph({kanji: row[:k] for kanji, row in enumerate(ranked)}) for k in SCREENS]
        coverage.plot(
            SCREENS, [np.mean([count > 0 for _, count in each.in_degree]) for each in graphs], **style
        )
        rates = [success(graph, pairs["whiterabbit"].tolist()) for graph in graphs]
        for walker, dashes in DASHES.items():
            walks.plot(
                SCREENS, [rate[walker] for rate in rates], dashes, **style | {"label": f"{name}, {walker}"}
            )
        print(
            f"{name}, k = {SCREEN}:",
            *(f"{key} {rate:.3f}" for key, rate in rates[SCREENS.index(SCREEN)].items()),
        )
    access.plot(KNOWN, KNOWN, color="grey", label="typing alone")
    access.set(title="Kanji within reach", xlabel="kanji known")
    coverage.set(title="Share of kanji that some query shows", xlabel="neighbours shown, k", ylim=(0, 1.02))
    walks.set(title=f"Success within {QUERIES} queries", xlabel="neighbours shown, k", ylim=(0, 1.02))
    for axes in figure.axes:
        axes.legend(frameon=False, fontsize="small")
        axes.spines[["top", "right"]].set_visible(False)
    figure.savefig(plot, dpi=100)


if __name__ == "__main__":
    ensure_built(ALL)
    main(*map(Path, sys.argv[1:]))
