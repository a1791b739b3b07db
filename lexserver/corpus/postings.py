"""Every position in a corpus, sorted by the terms that start there: a suffix array of limited depth.

A term's positions are one slice of it, and any run of terms is counted by binary search.
"""

import numpy as np

from lexserver.arrays import Array
from lexserver.compiled import kernel

DEPTH = 4


@kernel
def count_runs(
    tokens: Array, word_terms: Array, postings: Array, term_starts: Array, terms: Array, runs: Array
) -> Array:
    """How often each run occurs. A row of `runs` is a start and an end in `terms`."""
    counts = np.zeros(len(runs), np.int64)
    for row in range(len(runs)):
        run = terms[runs[row, 0] : runs[row, 1]]
        low, high = term_starts[run[0]], term_starts[run[0] + 1]
        if len(run) > 1:
            low = _bisect(tokens, word_terms, postings, run[:DEPTH], low, high, 0)
            high = _bisect(tokens, word_terms, postings, run[:DEPTH], low, high, 1)
        if len(run) <= DEPTH:
            counts[row] = high - low
        else:
            for place in range(low, high):
                counts[row] += _compare(tokens, word_terms, postings[place], run) == 0
    return counts


@kernel
def _bisect(
    tokens: Array, word_terms: Array, postings: Array, run: Array, low: int, high: int, least: int
) -> int:
    while low < high:
        middle = (low + high) // 2
        if _compare(tokens, word_terms, postings[middle], run) < least:
            low = middle + 1
        else:
            high = middle
    return low


@kernel
def _compare(tokens: Array, word_terms: Array, position: int, run: Array) -> int:
    # No run holds a sentence break and the corpus ends with one, so this cannot read past the end.
    for offset in range(1, len(run)):
        term = word_terms[tokens[position + offset]]
        if term != run[offset]:
            return 1 if term > run[offset] else -1
    return 0
