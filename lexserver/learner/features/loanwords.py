"""Words that a reader may recognise from another language."""

import re
import unicodedata
from collections.abc import Sequence
from functools import cache, lru_cache

from lexserver.arrays import load_strings
from lexserver.learner.artefacts import JAPANESE_DIFFICULTY
from lexserver.learner.features.word_lists import listed_languages, read_frequencies

FAMILIAR = 3.0  # the Zipf frequency down to which people know their first language's words
STEM = 6

KATAKANA = re.compile("[ァ-ヿ]{2,}")
_KANJI_COMPOUND = re.compile("[一-鿿]{2,}")
_RESPELLINGS = {"ph": "f", "th": "t", "qu": "c", "k": "c", "z": "c", "y": "i", "tio": "cio", "h": ""}
_RESPELT = re.compile("|".join(_RESPELLINGS))
_SILENT = re.compile(r"[\u0300-\u036f]|(.)(?=\1)|^e(?=s[cpt])|[aeo]?s?$")


@lru_cache(maxsize=2**14)
def stem(word: str) -> str:
    """What cognates share: "photograph" and "fotografía" both give "fotogr". Short words match by chance."""
    plain = _SILENT.sub("", unicodedata.normalize("NFD", word))
    outline = _RESPELT.sub(lambda match: _RESPELLINGS[match[0]], plain)[:STEM]
    return outline if len(outline) >= 4 and " " not in word else ""


@lru_cache(maxsize=16)
def stems(code: str) -> frozenset[str]:
    return frozenset(filter(None, map(stem.__wrapped__, read_frequencies(code, FAMILIAR))))


def borrowed(language: str, first_language: str | None, items: Sequence[str]) -> list[bool]:
    if first_language not in listed_languages() or first_language is None:
        return [False] * len(items)
    if (language, first_language) == ("en", "ja"):
        return list(map(_english_in_japanese().__contains__, items))
    if language == "ja":
        shared_script = _KANJI_COMPOUND if first_language in ("zh", "ko") else KATAKANA
        return [bool(shared_script.fullmatch(item)) for item in items]
    familiar = stems(first_language)
    return [stem(item) in familiar for item in items]


@cache
def _english_in_japanese() -> frozenset[str]:
    return frozenset(load_strings(JAPANESE_DIFFICULTY.folder(), "loanwords"))
