"""Any language that wordfreq lists: frequency, length, a word's family, and likeness to English."""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from itertools import islice

import numpy as np

from lexserver.arrays import Array
from lexserver.learner.features.base import COMMON, UNSEEN, VOCABULARY, Language, common_features
from lexserver.learner.features.loanwords import stem, stems
from lexserver.learner.features.word_lists import read_frequencies

_BETWEEN_WORDS = re.compile(r"[\s'-]+")
FAMILY_LETTERS = 6


class Generic(Language):
    names = (*COMMON, "family frequency", "like english")
    prior = "generic"

    def __init__(self, code: str) -> None:
        self.code = code

    def features(self, items: Sequence[str], kinds: Mapping[str, str]) -> Array:
        (frequencies, families), english = _lists(self.code), stems("en")

        def row(item: str) -> tuple[float, ...]:
            words = _BETWEEN_WORDS.split(item.casefold())
            frequency, hardest = min((frequencies.get(word, UNSEEN), word) for word in words)
            family = families.get(hardest[:FAMILY_LETTERS], frequency)
            return (
                *common_features(frequency, len(hardest), " " in item),
                family - 4,
                stem(hardest) in english,
            )

        return np.array(list(map(row, items))).reshape(-1, len(self.names))

    def vocabulary(self) -> Sequence[str]:
        """Word forms, since there is no dictionary to group them."""
        words = (word for word in _lists(self.code)[0] if not re.search(r"[\d.]", word) and word[0].isalpha())
        return list(islice(words, VOCABULARY))


@lru_cache(maxsize=3)
def _lists(code: str) -> tuple[dict[str, float], dict[str, float]]:
    """Each word's frequency, and that of the commonest word with each beginning."""
    frequencies = read_frequencies(code, least=1.5)
    return frequencies, {word[:FAMILY_LETTERS]: frequencies[word] for word in reversed(frequencies)}
