"""How good an example each sentence would make, after Kilgarriff et al.'s GDEX.

The best is a whole sentence of modest length, in common words, that makes sense by itself.
"""

from collections.abc import Sequence

import numpy as np

from lexserver.arrays import Array
from lexserver.corpus.languages import Language
from lexserver.corpus.terms import Role

BEST = 255
COMMON_TERMS = 4000
# Points lost.
EACH_WORD_SHORT, EACH_WORD_LONG = 12, 4
RARE_WORD, NAME_OR_FIGURE, COMMA, ODD_MARK = 8, 10, 2, 14
FRAGMENT, LEANS_ON_CONTEXT, REPEAT = 30, 14, 100

_STOPS = frozenset(".?!。？！")
_COMMAS = frozenset(",、，")


def sentence_merits(
    language: Language, tokens: Array, starts: Array, forms: Sequence[str], word_terms: Array, roles: Array
) -> Array:
    word_roles = roles[word_terms]
    is_stop = np.array([form in _STOPS for form in forms])
    is_comma = np.array([form in _COMMAS for form in forms])
    costs = np.select(
        [is_stop, is_comma, word_roles == 0, word_roles & Role.MEMBER == 0, word_terms > COMMON_TERMS],
        [0, COMMA, ODD_MARK, NAME_OR_FIGURE, RARE_WORD],
    ).astype(np.int16)
    costs[0] = 0
    openings = np.array(
        [
            LEANS_ON_CONTEXT if form in language.leaning else FRAGMENT * (not language.opens_well(form))
            for form in forms
        ]
    )

    lengths = np.diff(starts).astype(np.int64) - 1
    # A sum that overflows belongs to a sentence whose length alone has cost it everything.
    lost = np.add.reduceat(costs[tokens], starts[:-1].astype(np.int64), dtype=np.int16).astype(np.uint16)
    lost = lost + EACH_WORD_SHORT * np.maximum(language.good_lengths[0] - lengths, 0)
    lost += EACH_WORD_LONG * np.maximum(lengths - language.good_lengths[1], 0)
    lost += openings[tokens[starts[:-1] + 1]] + FRAGMENT * ~is_stop[tokens[starts[1:] - 1]]
    lost += REPEAT * _is_repeat(tokens, starts, len(forms))
    return np.maximum(BEST - lost, 0).astype(np.uint8)


def _is_repeat(tokens: Array, starts: Array, words: int) -> Array:
    """Whether an earlier sentence has the same words, judged by the sum of a random number for each word."""
    marks = np.random.default_rng(0).integers(2**32, size=words, dtype=np.uint32)
    sums = np.add.reduceat(marks[tokens], starts[:-1].astype(np.int64), dtype=np.uint32)
    repeats = np.ones(len(sums), bool)
    repeats[np.unique(sums, return_index=True)[1]] = False
    return repeats
