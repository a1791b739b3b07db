"""Huang's own score (§3.8): counts, each scaled by the batch's range, and summed. It measures length."""

from collections import Counter
from collections.abc import Sequence

import numpy as np

from lexserver.grammar.patterns import LEVELS
from lexserver.writing.composition import Composition

_PARTS_OF_SPEECH = ("動詞", "名詞", "接続詞", "助詞", "形容詞", "副詞", "助動詞")
_ORIGINS = ("和", "外", "漢")


def counts(composition: Composition) -> list[float]:
    words = [token.morpheme for sentence in composition.sentences for token in sentence.tokens]
    kinds = Counter(word.pos.partition("-")[0] for word in words) + Counter(word.origin for word in words)
    uses = Counter(use.pattern.level for use in composition.uses)
    different = Counter(pattern.level for pattern in {use.pattern for use in composition.uses})
    return [
        len(words),
        len({word.lemma for word in words}),
        *(kinds[kind] for kind in (*_PARTS_OF_SPEECH, *_ORIGINS)),
        uses.total(),
        *(tally[level] for tally in (uses, different) for level in LEVELS),
        len(words) / max(len(composition.sentences), 1),
    ]


def normalised_sums(batch: Sequence[Sequence[float]]) -> list[float]:
    if not batch:
        return []
    table = np.array(batch, dtype=float)
    ranges = np.ptp(table, axis=0)
    return list(map(float, ((table - table.min(axis=0)) / np.where(ranges, ranges, 1)).sum(axis=1)))
