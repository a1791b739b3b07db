"""Association between the two parts of a chunk."""

from typing import NamedTuple

import numpy as np

from lexserver.arrays import Array


class Split(NamedTuple):
    """Counts for chunks, each seen as a left and a right part."""

    together: Array
    left: Array
    right: Array
    window: Array  # how many places the right part could stand in
    senses: Array  # the two parts' sense counts, multiplied; a part of several words has one sense


def mutual_information(split: Split, size: int) -> Array:
    return np.log2(split.together * size / (split.left.astype(float) * split.right * split.window))


def associations(split: Split, size: int) -> dict[str, Array]:
    together, left, right = (count.astype(float) for count in split[:3])
    mi = mutual_information(split, size)
    # Across a gap, one occurrence of a part can pair with several of the other.
    paired = np.minimum(together, np.minimum(left, right))
    return {
        "normalised_mi": mi + np.log2(split.senses),
        "mi": mi,
        "conditional_probability": paired / np.minimum(left, right),
        "log_likelihood": _log_likelihood(
            together, left * split.window, right * split.window, size * split.window
        ),
        "log_dice": 14 + np.log2(2 * paired / (left + right)),
    }


def _log_likelihood(both: Array, row: Array, column: Array, total: Array) -> Array:
    """Dunning's G² over all pairs of places in the window."""
    # In a tiny or repetitive corpus the parts overlap, and would leave the fourth cell negative.
    total = np.maximum(total, row + column - both)
    cells = (both, row - both, column - both, total - row - column + both)
    margins = (row, total - row, column, total - column)
    statistic = 2 * (sum(map(_x_log_x, cells)) - sum(map(_x_log_x, margins)) + _x_log_x(total))
    return np.maximum(statistic, 0)


def _x_log_x(counts: Array) -> Array:
    return counts * np.log(np.maximum(counts, 1))
