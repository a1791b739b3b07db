"""The whole English pipeline. It is the one way that text becomes words, for a sentence or a corpus."""

from functools import lru_cache

import numpy as np

from lexserver.arrays import Array
from lexserver.text.english.lemmatiser import lemmatise
from lexserver.text.english.tagger import LANES, shipped_model, tag
from lexserver.text.english.tokeniser import tokenise
from lexserver.text.english.words import Analysis, Word


def analyse(text: str) -> Analysis:
    tokens = tokenise(text)
    words, word_ids = analyse_forms(tokens.forms, tokens.form_ids, tokens.opens_sentence)
    return Analysis(words, word_ids, tokens.starts, tokens.ends, tokens.opens_sentence)


def analyse_forms(forms: list[str], form_ids: Array, opens_sentence: Array) -> tuple[list[Word], Array]:
    """Tag and lemmatise ready tokens. Gives the distinct words, and each token's index among them."""
    model = shipped_model()
    readings = form_ids.astype(np.int64) * LANES + tag(forms, form_ids, opens_sentence, model)
    # A table with a cell for each possible reading finds the distinct ones without a sort.
    numbers = np.zeros(len(forms) * LANES, np.int32)
    numbers[readings] = 1
    distinct = np.flatnonzero(numbers)
    numbers[distinct] = np.arange(len(distinct))
    words = [_word(forms[each // LANES], *model.labels[each % LANES]) for each in distinct.tolist()]
    return words, numbers[readings]


@lru_cache(maxsize=2**16)
def _word(form: str, pos: str, penn: str) -> Word:
    return Word(form, lemmatise(form, pos, penn), pos, penn)
