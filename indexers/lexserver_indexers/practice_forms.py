"""Wrong written forms: the look-alikes that may stand in for each kanji of an item."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations, islice, product

import numpy as np

from lexserver.arrays import Array
from lexserver.kanji.dictionary import dictionary
from lexserver.kanji.graph import similarity
from lexserver.kanji.shapes import shapes
from lexserver.practice.syllabus import OPTIONS, Slot
from lexserver.text.japanese import jmdict
from lexserver.text.japanese.script import HIRAGANA, KANJI
from lexserver_indexers.kanji_variants import other_forms
from lexserver_indexers.practice_items import (
    Listed,
    every_gloss,
    every_reading,
    every_spelling,
    kanjidic,
    taught,
)

CONSIDERED, NEAR = 40, 20  # look-alikes
HARDER = 0.75  # what a look-alike keeps of its rank for each level that it is beyond the kanji
LEAST_WEIGHT = 0.04
_ONE_KANJI = re.compile(f"([{HIRAGANA}]*)([{KANJI}])([{HIRAGANA}]+)")


def kanji_likeness() -> Array:
    """Between the taught kanji. The root spreads the graph's chances, most of which go to one neighbour."""
    columns = [shapes().index[kanji] for kanji in taught()]
    chances = np.array([similarity(kanji)[columns] for kanji in taught()]).clip(0)
    likeness = np.sqrt(chances / chances.sum(axis=1, keepdims=True))
    np.fill_diagonal(likeness, 1)
    return likeness


class Forms:
    def __init__(self, likeness: Array, real_words: set[str]) -> None:
        self.weights: dict[str, dict[str, float]] = defaultdict(dict)
        self._likeness, self._real_words = likeness, real_words
        self._numbers = {kanji: number for number, kanji in enumerate(taught())}
        self._zipf = {kanji: float(dictionary().zipf[shapes().index[kanji]]) for kanji in taught()}
        self._written = {key for (key,) in jmdict.database().execute("SELECT key FROM forms")}
        self._variants = other_forms(kanjidic())
        kanji, levels = list(taught()), np.array(list(taught().values()))
        self._pulls = likeness * (HARDER ** np.maximum(np.arange(6)[:, None] - levels, 0))[levels]
        nearest = np.argsort(-self._pulls)[:, 1:CONSIDERED].tolist()
        self._alike = {one: [kanji[at] for at in row] for one, row in zip(kanji, nearest, strict=True)}
        self._framed = defaultdict(list)
        for word in sorted(real_words):
            if (parts := _ONE_KANJI.fullmatch(word)) and parts[2] in self._numbers:
                self._framed[parts[1], parts[3]].append(parts[2])

    def slots(self, item: Listed) -> tuple[list[Slot], set[str]]:
        """A slot for each character, and the spellings that must not be offered."""
        text, right = item.text, {one for one in every_spelling(item.reading) if len(one) == len(item.text)}
        places = [at for at, one in enumerate(text) if one in self._numbers]
        slots = [Slot(one, one, []) for one in text]
        for at in places:
            slots[at].wrong.extend(self._stand_ins(item, at, right, alone=len(places) == 1))
            weights, row = self.weights[text[at]], self._likeness[self._numbers[text[at]]]
            weights |= {one: max(float(row[self._numbers[one]]), LEAST_WEIGHT) for one in slots[at].wrong}
        right |= {
            one for one in self._written.intersection(_pairwise(slots)) if self._means_the_same(one, text)
        }
        return slots, right

    def _stand_ins(self, item: Listed, at: int, right: set[str], *, alone: bool) -> list[str]:
        """The likest, some that make real words, and some commoner ones, lest the commonest be right."""
        kanji, before, after = item.text[at], item.text[:at], item.text[at + 1 :]
        sound = item.reading.removeprefix(before).removesuffix(after)

        def fair(candidates: Iterable[str], count: int) -> Iterator[str]:
            return islice(filter(is_wrong, candidates), count)

        def is_wrong(other: str) -> bool:
            written = before + other + after
            if other in item.text or other in self._variants.get(kanji, ()):
                return False
            if written in right or self._means_the_same(written, item.text):
                return False
            return not alone or every_reading(other).isdisjoint((sound, item.reading))

        alike, more = self._alike[kanji], 2 if alone else 0
        commoner = (one for one in alike[:NEAR] if self._zipf[one] > self._zipf[kanji])
        real = (one for one in alike if before + one + after in self._real_words)
        if alone and after:
            # 働く among 動く and 聞く: otherwise its okurigana would fit only the answer.
            pulls = self._pulls[self._numbers[kanji]]
            words = list(
                fair(sorted(self._framed[before, after], key=lambda one: -pulls[self._numbers[one]]), 8)
            )
            return [*dict.fromkeys([*words, *fair(alike, max(2, OPTIONS + 2 - len(words)))])]
        likest = list(fair(alike, 5 + more))
        # Look-alikes of the kanji alone would all point at it, so the likest bring their own.
        theirs = (
            one
            for near in likest[:2]
            for one in fair((one for one in self._alike[near] if one in alike), 1 + more)
        )
        return [*dict.fromkeys([*likest, *theirs, *fair(commoner, 2 + more), *fair(real, 2 + more)])]

    def _means_the_same(self, written: str, text: str) -> bool:
        if written == text or (len(written) > 1 and written not in self._written):
            return False
        return not every_gloss(text).isdisjoint(every_gloss(written))


def _pairwise(slots: Sequence[Slot]) -> Iterator[str]:
    """Every form with two wrong kanji."""
    for varied in combinations([slot for slot in slots if slot.wrong], 2):
        yield from map("".join, product(*(slot.wrong if slot in varied else [slot.right] for slot in slots)))
