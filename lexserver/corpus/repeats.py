"""Matching steps that repeat or may be left out. It stands apart so that a plain phrase needs no numba."""

import numpy as np

from lexserver.arrays import Array
from lexserver.compiled import kernel


@kernel
def match_repeats(
    tokens: Array,
    accepts: Array,
    repeats: Array,
    anchors: Array,
    nearest: int,
    furthest: int,
    longest: int,
    every_length: bool,
    budget: int,
) -> tuple[Array, bool]:
    """Each match as `start << 8 | length`, and whether the budget sufficed."""
    spans = [0][:0]  # empty, in a way that tells numba the type
    untried = 1
    for anchor in anchors:
        for start in range(max(anchor - min(furthest, longest), untried), anchor - nearest + 1):
            reached = 1  # bit n: the steps so far can cover n tokens
            for step in range(len(repeats)):
                frontier = reached
                reached = 0 if repeats[step, 0] else frontier
                for repeat in range(1, repeats[step, 1] + 1):
                    advanced, length = 0, 0
                    while frontier >> length and length < longest:
                        if frontier >> length & 1 and accepts[step, tokens[start + length]]:
                            advanced |= 2 << length
                        length += 1
                    budget -= length
                    frontier = advanced
                    if not frontier:
                        break
                    if repeat >= repeats[step, 0]:
                        reached |= frontier
                if not reached:
                    break
            length = 0
            while reached >> length:
                if reached >> length & 1:
                    spans.append(start << 8 | length)
                    if not every_length:
                        break
                length += 1
        untried = max(untried, anchor - nearest + 1)
        if budget < 0:
            break
    return np.array(spans), budget >= 0
