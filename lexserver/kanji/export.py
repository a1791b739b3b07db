"""The graph that a newcomer sees, for other tools."""

from collections.abc import Iterator
from contextlib import nullcontext
from typing import NamedTuple

import networkx as nx

from lexserver.kanji.dictionary import dictionary
from lexserver.kanji.graph import SCREEN, best, similarity
from lexserver.kanji.learning import values
from lexserver.kanji.shapes import shapes
from lexserver.store import Database
from lexserver.tables import delimited


class Edge(NamedTuple):
    source: str
    target: str
    rank: int
    score: float  # after what learners agree on
    similarity: float  # by the metric alone


def export(form: str, metric: str, count: int, database: Database) -> Iterator[str]:
    """The lines of a `graphml` or `tsv` file."""
    if form == "tsv":
        return delimited(Edge._fields, _edges(metric, count, database), "\t")
    return (f"{line}\n" for line in nx.generate_graphml(network(metric, count, database)))


def network(metric: str = "shape", count: int = SCREEN, database: Database | None = None) -> nx.DiGraph:
    """Each kanji, with an edge to each of its first `count` neighbours."""
    graph = nx.DiGraph()
    for number, kanji in enumerate(shapes().kanji):
        strokes, joyo = shapes().stroke_counts[number], dictionary().joyo[number]
        graph.add_node(kanji, meaning=dictionary().gloss(kanji), strokes=int(strokes), joyo=bool(joyo))
    for edge in _edges(metric, count, database):
        graph.add_edge(edge.source, edge.target, rank=edge.rank, score=edge.score, similarity=edge.similarity)
    return graph


def _edges(metric: str, count: int, database: Database | None) -> Iterator[Edge]:
    kanji = shapes().kanji
    with database.read() if database and metric == "shape" else nullcontext() as connection:
        for source in kanji:
            plain = similarity(source, metric)
            scores = values(connection, source, None) if connection else plain
            for rank, number in enumerate(best(scores, count), 1):
                score, shape = (round(float(each[number]), 6) for each in (scores, plain))
                yield Edge(source, kanji[number], rank, score, shape)
