"""Keeping options from pointing at the answer.

Wrong options are made from the right one, so it tends to be the most like the others, and the commonest.
Never letting it be so would give it away too. Several sets of options are therefore drawn, and the one is
kept that holds each blind strategy's score over the test closest to chance.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from random import Random

import numpy as np
from rapidfuzz.distance import Hamming, Indel, JaroWinkler, LCSseq, Levenshtein
from rapidfuzz.process import cdist

from lexserver.arrays import Array
from lexserver.kanji.dictionary import dictionary
from lexserver.kanji.shapes import shapes
from lexserver.practice.syllabus import OPTIONS, Type, syllabus

_LIKENESSES = (
    Levenshtein.normalized_similarity,
    Levenshtein.distance,
    Indel.normalized_similarity,
    JaroWinkler.similarity,
    Hamming.normalized_similarity,
)
_MOST_OWED = 2.5  # a strategy that cannot be held down does not drown the others
_BEHIND = 0.4  # to lag behind chance is the lesser fault: it rules one option out, at best
_REAL_WORD = 0.1  # picking a real word, the first strategy, takes Japanese: it yields to the blind ones
_TIE = 1e-4


class Balance:
    """Each strategy's lead over chance so far, in questions."""

    def __init__(self, random: Random) -> None:
        self._random = random
        self._leads: dict[Type, Array] = {}

    def choose(self, kind: Type, candidates: Sequence[Sequence[str]]) -> int:
        """The best of these sets of options, each of which has the right answer first."""
        scores = np.array(list(_measures(kind, candidates)))
        # A strategy may take the highest or the lowest.
        scores = np.concatenate([scores, -scores])
        picked = scores >= scores.max(axis=2, keepdims=True) - _TIE
        gains = picked[:, :, 0] / picked.sum(axis=2) - 1 / OPTIONS
        if kind not in self._leads:
            # From zero, no strategy would ever win a first question.
            self._leads[kind] = np.array([self._random.uniform(-0.5, 0.5) for _ in gains])
        leads = self._leads[kind][:, None] + gains
        costs = leads**2 * np.where(leads > 0, 1, _BEHIND)
        costs[0] *= _REAL_WORD
        best = int(costs.sum(axis=0).argmin())
        self._leads[kind] = leads[:, best].clip(-_MOST_OWED, _MOST_OWED)
        return best


def _measures(kind: Type, candidates: Sequence[Sequence[str]]) -> Iterator[Array]:
    """What can be seen of each option without the question, as (candidate, option)."""
    numbers: dict[str, int] = {}
    sets = np.array([[numbers.setdefault(text, len(numbers)) for text in options] for options in candidates])
    texts = list(numbers)

    def typicality(likeness: Array) -> Array:
        return likeness[sets[:, :, None], sets[:, None, :]].sum(axis=2, dtype=float)

    yield np.array([text in syllabus().real_words for text in texts], float)[sets]
    if kind == "form":
        varying = [place for place in zip(*texts, strict=True) if len(set(place)) > 1]
        known = np.array([[shapes().index[kanji] for kanji in place] for place in varying])
        yield dictionary().zipf[known].sum(axis=0)[sets]
        yield shapes().stroke_counts[known].sum(axis=0)[sets]
        rows = np.array([[syllabus().kanji[kanji] for kanji in place] for place in varying])
        likeness = syllabus().likeness[rows[:, :, None], rows[:, None, :]].astype(float)
        chances = (likeness**2).sum(axis=0)
        yield from map(typicality, (likeness.sum(axis=0), chances, chances.T))
        strokes = ([shapes().stroke_types[number] for number in place] for place in known.tolist())
        yield typicality(
            np.sum([cdist(one, one, scorer=Levenshtein.normalized_similarity) for one in strokes], axis=0)
        )
        return
    yield np.array(list(map(len, texts)))[sets]
    if kind == "meaning":
        yield np.array([text.count(" ") for text in texts])[sets]
    for scorer in _LIKENESSES:
        yield typicality(cdist(texts, texts, scorer=scorer))
    letters, pairs = zip(*map(_ingredients, texts), strict=True)
    yield typicality(cdist(letters, letters, scorer=Indel.normalized_similarity))
    yield typicality(cdist(pairs, pairs, scorer=LCSseq.similarity) * (1 - np.eye(len(texts))))


def _ingredients(text: str) -> tuple[str, list[int]]:
    """Its letters, and its pairs of letters. Sorted, what two texts share is a common subsequence."""
    codes = [0, *map(ord, text), 0]
    return "".join(sorted(set(text))), sorted([one << 21 | other for one, other in pairwise(codes)])
