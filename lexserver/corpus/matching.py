"""Find every stretch of a corpus that fits a sequence of steps. Patterns, phrases and CQL all end here."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from lexserver.arrays import Array
from lexserver.compiled import kernel
from lexserver.corpus.index import CorpusIndex
from lexserver.corpus.terms import JOINTS, MAX_GAP, SHORTEST_GAPS
from lexserver.errors import UserError

MAX_LENGTH = 62  # tokens in a match: the places that it can have reached are the bits of one integer
BUDGET = 400_000_000  # tokens tested: a second or two


class Step(NamedTuple):
    accepts: Array  # a mask over words
    least: int = 1
    most: int = 1


class Matches(NamedTuple):
    starts: Array
    ends: Array


def any_word(index: CorpusIndex) -> Array:
    """The mask of what may fill a gap."""
    return index.term_roles[index.term.of_word] > 0


def find_pattern(index: CorpusIndex, pattern: str, every_length: bool = False) -> Matches:
    steps = [
        Step(any_word(index), SHORTEST_GAPS[JOINTS[part]], MAX_GAP)
        if part in JOINTS
        else Step(index.term.words_with(part))
        for part in pattern.split(" ")
    ]
    return find(index, [steps], every_length)


def find(index: CorpusIndex, alternatives: Sequence[Sequence[Step]], every_length: bool = False) -> Matches:
    """The shortest match at each place where one starts, in order. No match leaves its sentence."""
    found = [_find(index, steps, every_length, BUDGET // len(alternatives)) for steps in alternatives]
    spans = found[0]
    if len(found) > 1:
        spans = np.sort(np.concatenate(found))
        spans = spans[np.diff(spans >> 8, prepend=-1) > 0]
    return Matches(spans >> 8, (spans >> 8) + (spans & 255))


def _find(index: CorpusIndex, steps: Sequence[Step], every_length: bool, budget: int) -> Array:
    accepts = np.stack([step.accepts for step in steps])
    accepts[:, 0] = False
    repeats = np.array([step[1:] for step in steps])
    required = np.flatnonzero(repeats[:, 0])
    if not len(required):
        raise UserError(
            "empty-query", "This query could match nothing at all. Make one of its parts required."
        )
    if repeats[:, 0].sum() > MAX_LENGTH:
        raise UserError(
            "query-too-long", f"A match can be at most {MAX_LENGTH} tokens long. Shorten the query."
        )

    # Only places near the rarest required step are tried.
    anchor = min(required, key=lambda step: index.word_counts.sum(where=accepts[step]))
    anchors = index.positions(np.unique(index.term.of_word[accepts[anchor]]))
    nearest, furthest = repeats[:anchor].sum(axis=0)
    spans, finished = _match(index.tokens, accepts, repeats, anchors, nearest, furthest, every_length, budget)
    if not finished:
        raise UserError(
            "query-too-costly", "This query would take too long. Add a word to it, or shorten its gaps."
        )
    return spans


@kernel
def _match(
    tokens: Array,
    accepts: Array,
    repeats: Array,
    anchors: Array,
    nearest: int,
    furthest: int,
    every_length: bool,
    budget: int,
) -> tuple[Array, bool]:
    spans = [0][:0]  # empty, in a way that tells numba the type
    untried = 1
    for anchor in anchors:
        for start in range(max(anchor - min(furthest, MAX_LENGTH), untried), anchor - nearest + 1):
            reached = 1  # bit n: the steps so far can cover n tokens
            for step in range(len(repeats)):
                frontier = reached
                reached = 0 if repeats[step, 0] else frontier
                for repeat in range(1, repeats[step, 1] + 1):
                    advanced, length = 0, 0
                    while frontier >> length and length < MAX_LENGTH:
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
