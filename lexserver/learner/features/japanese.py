"""Japanese words: frequency, JLPT level, and the hardest kanji."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from typing import Any

import msgspec
import numpy as np

from lexserver.arrays import Array
from lexserver.cache import once
from lexserver.learner.artefacts import JAPANESE_DIFFICULTY
from lexserver.learner.features.base import COMMON, REMEMBERED_ITEMS, UNSEEN, Language, common_features
from lexserver.learner.features.loanwords import KATAKANA

# Levels run from 1 for N5 to 5 for N1.
BEYOND_N1 = 6
LONGEST_WORD = 10
IDIOM_FREQUENCY = 3.0

_KANJI = re.compile("[㐀-鿿]")
_SCRIPT = re.compile("[ぁ-ゖァ-ヺー々㐀-鿿]+")
_ENDING = re.compile("[ぁ-ゖ]+$")
# The dictionary endings that a stem's first kana can stand for.
_ROWS = (
    "うわいえおっ",
    "くかきけこいっ",
    "ぐがぎげごい",
    "すさしせそ",
    "つたちてとっ",
    "ぶばびべぼん",
    "むまみめもん",
    "るらりれろっ",
    "いくかけさ",
)


class Japanese(Language):
    code = prior = "ja"
    names = (*COMMON, "jlpt level", "kanji level", "kanji", "katakana", "senses")

    def features(self, items: Sequence[str], kinds: Mapping[str, str]) -> Array:
        rows = [_features(item, kinds.get(item) == "idiom") for item in items]
        return np.array(rows).reshape(-1, len(self.names))

    def vocabulary(self) -> Sequence[str]:
        return _tables()["vocabulary"]

    def fair_words(self) -> Sequence[str]:
        return _fair_words()


@lru_cache(maxsize=REMEMBERED_ITEMS)
def _features(item: str, is_idiom: bool) -> tuple[float, ...]:
    words = [word for run in _SCRIPT.findall(item) for word in _split(run)]
    if not words:  # digits, Latin letters and punctuation ask for no Japanese
        return *common_features(7, 2, chunk=False), -2, 0, 0, 0, 0
    entries = [_tables()["words"].get(word, [UNSEEN, BEYOND_N1, 1]) for word in words]
    frequency, _, senses = min(entries)
    level = max(entry[1] for entry in entries)
    if is_idiom:  # knowing 顔, 火 and 出る is no help with 顔から火が出る
        frequency, level = min(frequency, IDIOM_FREQUENCY), BEYOND_N1
    kanji = [_tables()["kanji"].get(character, BEYOND_N1) for character in _KANJI.findall(item)]
    # A character carries about two letters' worth.
    common = common_features(frequency, 2 * len(item), chunk=len(words) > 1)
    katakana = bool(KATAKANA.fullmatch(item))
    return *common, level - 3, max(kanji, default=0), min(len(kanji), 4), katakana, float(np.log(senses))


def _split(text: str) -> Iterator[str]:
    """The longest listed words, in their dictionary forms. Kana after a word are taken as its inflection."""
    listed = _tables()["words"]
    while text:
        for end in range(min(len(text), LONGEST_WORD), 0, -1):
            if forms := [form for form in _dictionary_forms(text[:end]) if form in listed]:
                break
        yield max(forms, key=lambda form: listed[form][0]) if forms else text[0]
        text = text[end:]
        if _ENDING.fullmatch(text) and len(text) <= 3:
            return


def _dictionary_forms(piece: str) -> list[str]:
    if not _KANJI.search(piece) or not _ENDING.search(piece):
        return [piece]
    return [piece, piece + "る", *(piece[:-1] + row[0] for row in _ROWS if piece[-1] in row[1:])]


@once
def _fair_words() -> list[str]:
    """One or two hiragana out of context could be a particle, an ending or any of several words.

    Whoever reads katakana knows プロジェクト, so a loanword says little about the rest of their Japanese.
    """
    native = (word for word in _tables()["vocabulary"] if not KATAKANA.fullmatch(word))
    return [word for word in native if len(word) > 2 or not _ENDING.fullmatch(word)]


@once
def _tables() -> dict[str, Any]:
    return msgspec.json.decode((JAPANESE_DIFFICULTY.folder() / "difficulty.json").read_bytes())
