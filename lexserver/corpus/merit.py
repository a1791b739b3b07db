"""How good an example each sentence would make, after Kilgarriff et al.'s GDEX.

The best is a whole sentence of modest length, in common words, that makes sense by itself.
"""

from collections.abc import Iterator, Sequence
from itertools import pairwise
from pathlib import Path

import numpy as np

from lexserver.arrays import Array, load_array
from lexserver.compiled import kernel
from lexserver.corpus.languages import Language
from lexserver.corpus.spilling import growing_array, pieces, scratch_array
from lexserver.corpus.terms import Role

BEST = 255
COMMON_TERMS = 4000
SENTENCES_A_PASS = 2**20  # remembered at once, in the search for repeats
# Points lost.
EACH_WORD_SHORT, EACH_WORD_LONG = 12, 4
RARE_WORD, NAME_OR_FIGURE, COMMA, ODD_MARK = 8, 10, 2, 14
FRAGMENT, LEANS_ON_CONTEXT, REPEAT = 30, 14, 100

_STOPS = frozenset(".?!。？！")
_COMMAS = frozenset(",、，")


def write_merits(
    folder: Path, language: Language, forms: Sequence[str], word_terms: Array, roles: Array
) -> None:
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

    tokens, starts = load_array(folder, "tokens"), load_array(folder, "sentence_starts")
    marks = np.random.default_rng(0).integers(2**63, size=len(forms))
    prints = scratch_array(len(starts) - 1)
    for sentences, words, breaks in _shards(tokens, starts):
        prints[sentences] = np.add.reduceat(marks[words], breaks[:-1]) | 1
    _clear_repeats(prints, 1 << (len(prints) // SENTENCES_A_PASS).bit_length())

    with growing_array(folder, "sentence_merits", np.uint8) as append:
        for sentences, words, breaks in _shards(tokens, starts):
            lengths = np.diff(breaks) - 1
            lost = np.add.reduceat(costs[words], breaks[:-1], dtype=np.int64)
            lost += EACH_WORD_SHORT * np.maximum(language.good_lengths[0] - lengths, 0)
            lost += EACH_WORD_LONG * np.maximum(lengths - language.good_lengths[1], 0)
            lost += openings[words[breaks[:-1] + 1]] + FRAGMENT * ~is_stop[words[breaks[1:] - 1]]
            lost += REPEAT * (prints[sentences] == 0)
            append(np.maximum(BEST - lost, 0))


def _shards(tokens: Array, starts: Array) -> Iterator[tuple[slice, Array, Array]]:
    """Runs of whole sentences: their numbers, their words, and where the breaks are among those."""
    cuts = np.array([piece.start for piece in pieces(len(tokens))], starts.dtype)
    for first, end in pairwise(np.union1d(np.searchsorted(starts, cuts), [len(starts) - 1]).tolist()):
        breaks = starts[first : end + 1].astype(np.int64)
        yield slice(first, end), tokens[breaks[0] : breaks[-1]], breaks - breaks[0]


@kernel
def _clear_repeats(prints: Array, passes: int) -> None:
    """Zero each print that an earlier sentence has. A print is the sum of a random number for each word."""
    for turn in range(passes):
        seen = {0}
        for sentence, value in enumerate(prints):
            if value >> 40 & passes - 1 == turn:
                if value in seen:
                    prints[sentence] = 0
                seen.add(value)
