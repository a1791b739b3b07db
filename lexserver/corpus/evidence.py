"""What a chunk's occurrences show: where its words stand, its commonest wording, and what fills its slot."""

from typing import NamedTuple

import numpy as np

from lexserver.arrays import Array
from lexserver.compiled import kernel
from lexserver.corpus.growth import SPAN_BITS, SPAN_MASK
from lexserver.corpus.terms import MAX_GAP, SLOT

# Columns of `Evidence.facts`, all but the entropy being shares of the occurrences.
FIXED, BASE_FORM, CAPITALS, USUAL_GAP, GAP_ENTROPY, USUAL_FILLER, NOMINAL, PREPOSITIONAL, MODIFIED = range(9)
FACTS = 9


class Vocabulary(NamedTuple):
    """Arrays over words."""

    terms: Array
    spellings: Array
    classes: Array
    is_base: Array  # spelt as its term
    is_capital: Array
    is_nominal: Array
    is_preposition: Array
    is_modifier: Array


class Evidence(NamedTuple):
    wording: Array  # beside each code of each pattern, the word that commonly realises it; 0 for a joint
    facts: Array


@kernel
def _align(tokens: Array, word_terms: Array, pattern: Array, start: int, end: int, places: Array) -> bool:
    """Put each term's position in `places`, keeping early gaps short. For a joint, put its gap's length."""
    code, position, forward = 0, start, True
    while 0 <= code < len(pattern):
        if pattern[code] >= 0 and forward:
            forward = position < end and word_terms[tokens[position]] == pattern[code]
            forward = forward and (code < len(pattern) - 1 or position == end - 1)
            places[code] = position
            position += 1
        elif pattern[code] < 0:
            places[code] = np.int64(pattern[code] == SLOT) if forward else places[code] + 1
            position = places[code - 1] + 1 + places[code]
            forward = places[code] <= MAX_GAP
        code += 1 if forward else -1
    return code > 0


@kernel
def weigh(
    tokens: Array, words: Vocabulary, codes: Array, code_bounds: Array, samples: Array, sample_bounds: Array
) -> Evidence:
    wording = np.zeros(len(codes), np.int32)
    facts = np.zeros((len(code_bounds) - 1, FACTS))
    for chunk in range(len(facts)):
        pattern = codes[code_bounds[chunk] : code_bounds[chunk + 1]]
        spans = samples[sample_bounds[chunk] : sample_bounds[chunk + 1]]
        places = np.empty((len(spans), len(pattern)), np.int64)
        spellings, readings = np.zeros(len(spans), np.int64), np.zeros(len(spans), np.int64)
        for row in range(len(spans)):
            start = spans[row] >> SPAN_BITS
            _align(tokens, words.terms, pattern, start, start + (spans[row] & SPAN_MASK), places[row])
            capitals = False
            for code in range(len(pattern)):
                if pattern[code] >= 0:
                    word = tokens[places[row, code]]
                    spellings[row] = spellings[row] * 0x9E3779B1 + words.spellings[word]
                    readings[row] = readings[row] * 0x9E3779B1 + words.classes[word]
                    capitals |= code > 0 and words.is_capital[word]
            facts[chunk, CAPITALS] += capitals / len(spans)
            facts[chunk, BASE_FORM] += words.is_base[tokens[start]] / len(spans)
            facts[chunk, MODIFIED] += words.is_modifier[tokens[start - 1]] / len(spans)

        # The commonest spelling, and of its occurrences one that has its commonest tags.
        usual, facts[chunk, FIXED], _ = _mode(spellings)
        alike = np.flatnonzero(spellings == spellings[usual])
        usual = alike[_mode(readings[alike])[0]]
        for code in range(len(pattern)):
            if pattern[code] >= 0:
                wording[code_bounds[chunk] + code] = tokens[places[usual, code]]
            elif pattern[code] == SLOT:
                _weigh_slot(tokens, words, places, code, facts[chunk])
    return Evidence(wording, facts)


@kernel
def _weigh_slot(tokens: Array, words: Vocabulary, places: Array, code: int, facts: Array) -> None:
    lengths, tags, firsts, lasts = np.zeros((4, len(places)), np.int64)
    for row in range(len(places)):
        start, end = places[row, code - 1] + 1, places[row, code + 1]
        lengths[row] = end - start
        firsts[row], lasts[row] = words.terms[tokens[start]], words.terms[tokens[end - 1]]
        facts[NOMINAL] += words.is_nominal[tokens[end - 1]] / len(places)
        facts[PREPOSITIONAL] += words.is_preposition[tokens[start]] / len(places)
        for position in range(start, end):
            tags[row] = tags[row] * 256 + words.classes[tokens[position]]
    facts[USUAL_GAP] = _mode(lengths)[1]
    facts[GAP_ENTROPY] = _mode(tags)[2]
    facts[USUAL_FILLER] = max(_mode(firsts)[1], _mode(lasts)[1])


@kernel
def _mode(values: Array) -> tuple[int, float, float]:
    """Where the commonest value first stands, its share, and the entropy of all the values."""
    counted = np.zeros(len(values), np.bool_)
    best, most, entropy = 0, 0.0, 0.0
    for first in range(len(values)):
        if not counted[first]:
            count = 0
            for other in range(first, len(values)):
                count += values[other] == values[first]
                counted[other] |= values[other] == values[first]
            share = count / len(values)
            entropy -= share * np.log2(share)
            if share > most:
                best, most = first, share
    return best, most, entropy
