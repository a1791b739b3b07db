"""A class's theme as a vector of words, and how far each composition lies from it (Huang, §3.8)."""

import math
from collections import Counter, defaultdict
from collections.abc import Sequence
from statistics import median
from typing import NamedTuple

from lexserver.writing.composition import Composition

Vector = dict[str, float]

LEAST_CLASS = 5
_OFF_TOPIC = 0.4  # of the class's median likeness
_LEAST_THEME = 0.15  # the median likeness, below which a class shares no theme
_EMPTY_ZIPF = 6.2  # words as common as する say nothing of a theme
_MOST_WEIGHT = 2.0
_NOT_A_NOUN = 0.4
_WORDS_SHOWN = 8


class Theme(NamedTuple):
    words: list[str]
    distances: list[float | None]  # 1 less the cosine with the rest of the class
    off_topic: list[bool]


def vector(composition: Composition) -> Vector:
    """Weighted by rarity in the language. Rarity in the class, as in TF-IDF, would erase the theme itself."""
    counts: Counter[str] = Counter()
    weights = {}
    for sentence in composition.counted:
        for word in sentence.words:
            pos = word.tokens[0].morpheme.pos
            is_noun = pos.startswith(("名詞-普通名詞", "名詞-固有名詞"))
            if is_noun or pos.startswith(("動詞-一般", "形容詞-一般", "形状詞-一般")):
                rarity = _EMPTY_ZIPF - word.entry.zipf if word.entry else _MOST_WEIGHT
                name = word.lemma
                counts[name] += 1
                weights[name] = min(max(rarity, 0), _MOST_WEIGHT) * (1 if is_noun else _NOT_A_NOUN)
    raw = {name: (1 + math.log(count)) * weights[name] for name, count in counts.items()}
    length = math.hypot(*raw.values())
    return {name: value / length for name, value in raw.items() if value}


def find_theme(vectors: Sequence[Vector]) -> Theme:
    if len(vectors) < LEAST_CLASS:
        return Theme([], [None] * len(vectors), [False] * len(vectors))
    centre: Vector = defaultdict(float)
    for one in vectors:
        for name, value in one.items():
            centre[name] += value
    square = sum(value**2 for value in centre.values())
    likenesses = []
    for one in vectors:
        # Each is left out of the centre, or in a small class it would be its own theme.
        product, own = sum(value * centre[name] for name, value in one.items()), bool(one)
        likenesses.append(max(product - own, 0) / math.sqrt(max(square - 2 * product + own, 1e-9)))
    usual = median(likenesses)
    shared = usual >= _LEAST_THEME
    return Theme(
        sorted(centre, key=lambda name: -centre[name])[:_WORDS_SHOWN] if shared else [],
        [round(max(1 - likeness, 0.0), 3) for likeness in likenesses],
        [shared and likeness < _OFF_TOPIC * usual for likeness in likenesses],
    )
