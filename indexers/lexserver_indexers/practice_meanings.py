"""Wrong meanings: those of words of the same class that look or sound alike, and that are not synonyms."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import Literal

import numpy as np
from rapidfuzz.distance import Levenshtein
from rapidfuzz.process import cdist
from scipy import sparse

from lexserver.arrays import Array
from lexserver.cache import ReadOnlyDatabase
from lexserver.practice.syllabus import Rival
from lexserver.text.artefacts import WORDNET
from lexserver.text.english.lists import FUNCTION_WORDS
from lexserver.text.japanese import jmdict
from lexserver.text.japanese.script import has_kanji
from lexserver_indexers.practice_items import Listed, every_gloss, plain, taught

KEPT, CONSIDERED = 10, 40
HARDER = 0.75  # what a rival keeps of its pull for each level that it is beyond the item
FAINT = 0.2
_BLOCK = 512
_STEM = 5  # letters: enough to join "economy" and "economic"
_DEFINITION = """
    SELECT gloss FROM senses JOIN synsets USING (pos, offset) WHERE lemma = ? AND pos = 'NOUN' ORDER BY rank
"""
_SYNSETS = "SELECT lemma, offset * 100 + unicode(pos) + length(pos) FROM senses"  # a number for each


class Thesaurus:
    """Glosses may mean the same if they have a word in common, a synset, or a sense of a common entry."""

    def __init__(self) -> None:
        self._senses: dict[str, list[int]] = defaultdict(list)
        senses = (sense for entry in jmdict.every_entry() if entry.common for sense in entry.senses)
        for number, sense in enumerate(senses):
            for gloss in sense.glosses:
                self._senses[plain(gloss)].append(-number)
        self._wordnet = ReadOnlyDatabase(WORDNET.folder() / "wordnet.sqlite")
        for lemma, synset in self._wordnet.execute(_SYNSETS):
            if lemma in self._senses:
                self._senses[lemma].append(synset)
        self._of_gloss = cache(self._read)

    def ideas(self, glosses: Iterable[str]) -> set[object]:
        return set().union(*map(self._of_gloss, glosses))

    def broader(self, gloss: str) -> list[str]:
        """A noun's definition opens with what it is a kind of: a fishing boat is "a vessel for fishing"."""
        found = self._wordnet.execute(_DEFINITION, (plain(gloss),)).fetchone()
        return _stems(found[0])[:3] if found else []

    def _read(self, gloss: str) -> list[object]:
        return [plain(gloss), *_stems(plain(gloss)), *self._senses.get(plain(gloss), ())]


def _stems(text: str) -> list[str]:
    return [word[:_STEM].removesuffix("s") for word in re.findall(r"\w+", text) if word not in FUNCTION_WORDS]


def find_rivals(group: Sequence[Listed], likeness: Array, thesaurus: Thesaurus) -> Iterator[list[Rival]]:
    """For each of one class's items. `likeness` is between the taught kanji."""
    shown = [thesaurus.ideas([item.gloss]) for item in group]
    glosses = [every_gloss(item.text) for item in group]
    for item, own, nearest in zip(group, glosses, _nearest(group, likeness), strict=True):
        # Someone who cannot read the kanji has only the sound to go by.
        taken = thesaurus.ideas(
            every_gloss(item.text) | (set() if item.is_legible else every_gloss(item.reading))
        )
        taken.update(thesaurus.broader(item.gloss))
        rivals: list[Rival] = []
        for number, pull, by_looks in nearest:
            other = group[number]
            if len(rivals) == KEPT:
                break
            if (
                taken.isdisjoint(shown[number])
                and own.isdisjoint(glosses[number])
                and not _is_kind_of(item, other)
            ):
                taken |= shown[number]
                weight = round(pull**2 + 0.01, 3)
                rivals.append(
                    Rival(other.gloss, other.text, other.reading, _likeness(pull, by_looks), weight)
                )
        yield rivals


def _likeness(pull: float, by_looks: bool) -> Literal["looks", "sounds", ""]:
    return "" if pull < FAINT else "looks" if by_looks else "sounds"


def _is_kind_of(one: Listed, other: Listed) -> bool:
    """本棚 is a 棚, and 農村 a 村."""
    short, long = sorted((one.text, other.text), key=len)
    return has_kanji(short) and long.endswith(short)


def _nearest(group: Sequence[Listed], likeness: Array) -> Iterator[Iterable[tuple[int, float, bool]]]:
    numbers = {kanji: number for number, kanji in enumerate(taught())}
    held = [(row, numbers[one]) for row, item in enumerate(group) for one in set(item.text) if one in numbers]
    holds = sparse.csr_array(
        (np.ones(len(held), np.float32), np.array(held, int).reshape(-1, 2).T), (len(group), len(numbers))
    )
    sizes = np.maximum(holds.sum(axis=1), 1)
    readings, levels = [item.reading for item in group], np.array([item.level for item in group])
    lengths = np.array(list(map(len, readings)), np.float32)
    by_level = (HARDER ** np.maximum(np.arange(6)[:, None] - levels, 0)).astype(np.float32)
    # Any two kanji have a fair chance of sharing a reading, so that says less than it does of two words.
    hearing = 0.3 if group[0].subject == "kanji" else 0.9
    for start in range(0, len(group), _BLOCK):
        block = slice(start, start + _BLOCK)
        looks = (holds @ (holds[block] @ likeness).T).T / np.maximum(sizes[block, None], sizes)
        edits = cdist(readings[block], readings, scorer=Levenshtein.distance, dtype=np.uint8)
        sounds = hearing * (1 - edits / np.maximum(lengths[block, None], lengths)) ** 2
        pulls = (np.maximum(looks, sounds) + np.minimum(looks, sounds) / 4) * by_level[levels[block]]
        leaders = np.argpartition(-pulls, min(CONSIDERED, len(group) - 1), axis=1)[:, :CONSIDERED]
        rows = np.arange(len(leaders))[:, None]
        cells = rows, leaders[rows, np.argsort(-pulls[rows, leaders], kind="stable")]
        yield from map(zip, cells[1].tolist(), pulls[cells].tolist(), (looks[cells] > sounds[cells]).tolist())
