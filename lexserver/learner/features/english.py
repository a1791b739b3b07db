"""English words, from a table that is built once, and chunks, from their words and their own frequency."""

import math
import re
from collections.abc import Mapping, Sequence
from functools import cache, lru_cache

import msgspec
import numpy as np

from lexserver.arrays import Array, load_array, load_strings
from lexserver.cache import once
from lexserver.learner.artefacts import ENGLISH_DIFFICULTY
from lexserver.learner.features.base import COMMON, REMEMBERED_ITEMS, UNSEEN, Language, common_features

GENRES = ("everyday", "children's", "fiction", "talk", "textbooks", "formal")
OF_WORDS = (
    *COMMON,
    "lemma frequency",
    "cefr level",
    "senses",
    "tagged uses",
    "syllables",
    "unlisted",
    "name",
    "abbreviation",
    "inflected",
    "international",
    "concrete",
    *GENRES,
    "everyday lemma",
)
_OF_PARTNER = ("lemma frequency", "cefr level", "everyday lemma", "formal", "length")
OF_CHUNKS = (*(f"next word's {name}" for name in _OF_PARTNER), "chunk frequency")
KINDS = ("phrasal-verb", "idiom", "phrase", "formula", "compound", "light-verb")
HIGHEST_LEVEL = 6

_FREQUENCY, _CHUNK = map(OF_WORDS.index, ("lemma frequency", "chunk"))
_PARTNER = list(map(OF_WORDS.index, _OF_PARTNER))
_OPAQUE = ("phrasal-verb", "idiom")  # easy words are only half a help
_SLOTS = frozenset(("_", "sb", "sth", "sb's", "sth's", "one's", "oneself", "someone", "something", "…"))
_WORDS = re.compile(r"[^\W_]+(?:'[^\W_]+)?")
_SYLLABLES = re.compile("[aeiouy]+(?!$)|[aiouy]$|[^aeiou]le$")


def chunk_key(chunk: str) -> str:
    """The same for a chunk however its slots are written."""
    return " ".join(word for word in chunk.lower().split() if word not in _SLOTS)


def word_features(
    word: str,
    frequency: float = UNSEEN,
    lemma_frequency: float = UNSEEN,
    level: float = HIGHEST_LEVEL,
    senses: int = 0,
    uses: int = 0,
    name: bool = False,
    inflected: bool = False,
    languages: float = 0,
    concrete: float = 0,
    counts: Sequence[int] = (0,) * (len(GENRES) + 1),
) -> tuple[float, ...]:
    syllables = len(_SYLLABLES.findall(word))
    unlisted = not senses and frequency < 5
    return (
        *common_features(frequency, len(word), chunk=False),
        lemma_frequency - 4,
        (level - 3) / 2,
        math.log1p(senses) - 1,
        math.log1p(uses) / 2 - 1,
        min(syllables, 6) - 2,
        unlisted,
        name,
        (unlisted or name) and len(word) <= 4,
        inflected,
        languages,
        concrete,
        *(math.log10(1 + count) - 1 for count in counts),
    )


class English(Language):
    code = prior = "en"
    names = (*OF_WORDS, *OF_CHUNKS, *KINDS)

    def features(self, items: Sequence[str], kinds: Mapping[str, str]) -> Array:
        rows, table = _words()
        places = np.array([rows.get(item, -1) for item in items], int)
        features = np.zeros((len(items), len(self.names)))
        features[:, : len(OF_WORDS)] = table[places]
        for place in np.flatnonzero(places < 0).tolist():
            features[place] = _composed(items[place], kinds.get(items[place]))
        return features

    def vocabulary(self) -> Sequence[str]:
        return _list("vocabulary")

    def fair_words(self) -> Sequence[str]:
        return _list("fair_words")


@lru_cache(maxsize=REMEMBERED_ITEMS)
def _composed(item: str, kind: str | None) -> Array:
    """A chunk, a hyphenated word or an unlisted one: its hardest word, and what the rest add."""
    rows, table = _words()
    key = chunk_key(item)
    if key.replace(" ", "").isdecimal():
        key = "one"
    words = [
        table[rows[word]].tolist() if word in rows else word_features(word) for word in _WORDS.findall(key)
    ]
    hardest, *others = sorted(words, key=lambda word: word[_FREQUENCY]) or [word_features(key)]
    features = np.zeros(len(English.names))
    features[: len(OF_WORDS)] = hardest
    if others:
        frequency, listed_kind = _chunks().get(key.replace("-", " "), (0, None))
        # The cap is for function words, which make a chunk no easier.
        partner = (min(others[0][column], 1.5) for column in _PARTNER)
        kind = kind or listed_kind
        features[len(OF_WORDS) :] = *partner, frequency, *(kind == one for one in KINDS)
        if kind in _OPAQUE:
            features[1 : English.names.index("chunk frequency")] /= 2
        features[_CHUNK] = 1
    return features


@once
def _words() -> tuple[dict[str, int], Array]:
    folder = ENGLISH_DIFFICULTY.folder()
    return {word: row for row, word in enumerate(load_strings(folder, "words"))}, load_array(
        folder, "features"
    )


@once
def _chunks() -> dict[str, tuple[float, str | None]]:
    content = (ENGLISH_DIFFICULTY.folder() / "chunks.json").read_bytes()
    return msgspec.json.decode(content, type=dict[str, tuple[float, str | None]])


@cache
def _list(name: str) -> list[str]:
    return load_strings(ENGLISH_DIFFICULTY.folder(), name)
