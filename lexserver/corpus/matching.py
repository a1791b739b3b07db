"""Find every stretch of a corpus that fits a sequence of steps. Patterns, phrases and CQL all end here."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from lexserver.arrays import Array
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
    words = {step: np.flatnonzero(accepts[step]) for step in required.tolist()}
    anchor = min(words, key=lambda step: index.word_counts[words[step]].sum())
    anchors = index.positions(np.unique(index.term.of_word[words[anchor]]))
    nearest, furthest = repeats[:anchor].sum(axis=0)
    if (repeats == 1).all() and len(anchors) * len(steps) ** 2 <= budget:
        return _match_phrase(index.tokens, accepts, anchors.astype(np.int64) - nearest)
    from lexserver.corpus.repeats import match_repeats

    spans, finished = match_repeats(
        index.tokens, accepts, repeats, anchors, nearest, furthest, MAX_LENGTH, every_length, budget
    )
    if not finished:
        raise UserError(
            "query-too-costly", "This query would take too long. Add a word to it, or shorten its gaps."
        )
    return spans


def _match_phrase(tokens: Array, accepts: Array, starts: Array) -> Array:
    """One token for each step. No step accepts the break at the end, so none looks past it."""
    starts = starts[np.searchsorted(starts, 1) :]
    for offset, accepted in enumerate(accepts):
        starts = starts[accepted[tokens[offset:][starts]]]
    return starts << 8 | len(accepts)
