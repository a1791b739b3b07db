"""What a large corpus says about words and about chunks. trainers/chunk_statistics.py computes both."""

from typing import NamedTuple

import numpy as np

from lexserver.arrays import Array
from lexserver.cache import once
from lexserver.reader.chunks.rules import TABLES

VOCABULARY_FILE = TABLES / "vocabulary.npz"
USAGE_FILE = TABLES / "usage.npz"

# Each figure is kept in a byte, as a share of the greatest value given here. Counts are logarithms.
WORD_FIGURES = {"count": 25.5, "concreteness": 1, "senses": 255, "noun field": 255, "verb field": 255}
USAGE_FIGURES = {
    "count": 25.5,
    "genres": 12.75,  # how many sources it is spread over, in effect
    "documents": 1,  # for each occurrence
    "gap 0": 1,  # shares of occurrences by the number of words in their gaps
    "gap 1": 1,
    "gap 2": 1,
    "gap entropy": 8,  # of the roles in its gaps, in bits
    "left entropy": 1,  # of the word before, as a share of the most that there could be
    "right entropy": 1,
    "fixedness": 1,  # the share of occurrences in the commonest wording
    "hyphenated": 1,
    "particle": 1,
    "before noun": 1,
    "before pause": 1,
    "after determiner": 1,
    "cohesion": 1,
    "concreteness": 1,
    "plural": 1,  # of its last word
    "with a": 1,  # shares of occurrences by the word that opens their gap
    "with the": 1,
    "with one's": 1,
    "construction": 255,  # the commonest that proposed it
}
DETERMINERS = ("a", "the", "one's")


class Figures:
    """Rows of figures, found by key. Row 0 is all zeros, and stands for whatever the corpus lacked."""

    def __init__(self, keys: Array, figures: Array, ranges: dict[str, float]) -> None:
        self._keys, self._figures, self._names = keys, np.ascontiguousarray(figures), list(ranges)
        self._scales = np.array(list(ranges.values()), np.float32) / 255

    def rows(self, keys: Array) -> Array:
        short = short_keys(keys)
        rows = np.minimum(np.searchsorted(self._keys, short), len(self._keys) - 1)
        return np.where(self._keys[rows] == short, rows, 0)

    def at(self, rows: Array) -> dict[str, Array]:
        return dict(zip(self._names, self._figures.take(rows, axis=0).T * self._scales[:, None], strict=True))

    def of(self, key: int) -> dict[str, float]:
        return {name: float(column[0]) for name, column in self.at(self.rows(np.array([key]))).items()}


class Vocabulary(NamedTuple):
    figures: Figures
    vectors: Array  # words that keep the same company point the same way


def short_keys(keys: Array) -> Array:
    return (keys % 0xFFFFFFFB).astype(np.uint32)


@once
def vocabulary() -> Vocabulary:
    with np.load(VOCABULARY_FILE) as arrays:
        return Vocabulary(Figures(arrays["keys"], arrays["figures"], WORD_FIGURES), arrays["vectors"])


@once
def usage() -> Figures:
    with np.load(USAGE_FILE) as arrays:
        return Figures(arrays["keys"], arrays["figures"], USAGE_FIGURES)
