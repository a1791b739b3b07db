"""The shape graph: how much each kanji looks like each character, before anything is learned."""

import math
from collections.abc import Callable, Iterable

import numpy as np

from lexserver.arrays import Array, load_array
from lexserver.cache import once
from lexserver.kanji.artefacts import GRAPH
from lexserver.kanji.dictionary import dictionary
from lexserver.kanji.shapes import shapes

SCREEN = 15  # neighbours shown at once


def look_alikes(character: str, count: int = SCREEN) -> list[tuple[str, float]]:
    """The kanji most easily confused with this one, each with its probability. Empty without strokes."""
    if character not in shapes().index:
        return []
    scores = similarity(character)
    return [(shapes().kanji[number], float(scores[number])) for number in best(scores, count)]


def likeness(character: str, kanji: str) -> float:
    """One score of the shape metric."""
    return math.exp(_log_probabilities()[shapes().index[character], shapes().index[kanji]])


def similarity(character: str, metric: str = "shape") -> Array:
    """A score from 0 to 1 for each kanji; -inf for the character itself."""
    number = shapes().index[character]
    scores = METRICS[metric](number)
    scores[number : number + 1] = -np.inf
    return scores


def best(scores: Array, count: int) -> Array:
    """Where the highest scores are, leaving out -inf. Of equal scores, the earlier comes first."""
    count = min(count, len(scores))
    leaders = np.flatnonzero((scores >= np.partition(scores, -count)[-count]) & (scores > -np.inf))
    return leaders[np.argsort(-scores[leaders], kind="stable")[:count]]


def stroke_edit(queries: Iterable[int]) -> Array:
    """Yencken and Baldwin's φ, as (query, kanji): one minus the normalised edit distance of stroke types."""
    from rapidfuzz.distance import Levenshtein
    from rapidfuzz.process import cdist

    types = shapes().stroke_types
    typed = [types[number] for number in queries]
    return cdist(typed, types[: len(shapes().kanji)], scorer=Levenshtein.normalized_similarity)


def _paper_prior(number: int) -> Array:
    """The paper's Q0, in proportion to Pr(a)·φ(s, a)."""
    scores = stroke_edit([number])[0] * 10 ** dictionary().zipf
    return scores / max(scores.sum(), 1)


@once
def _log_probabilities() -> Array:
    return load_array(GRAPH.folder(), "scores")


METRICS: dict[str, Callable[[int], Array]] = {
    "shape": lambda number: np.exp(_log_probabilities()[number], dtype=np.float32),
    "stroke-edit": lambda number: stroke_edit([number])[0],
    "stroke-edit-frequency": _paper_prior,
}
