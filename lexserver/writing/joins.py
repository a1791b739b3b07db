"""How naturally one word, or one character, follows another.

A join's strength is its pointwise mutual information in real sentences: the log of how much likelier the
pair is in Japanese than in the same text shuffled. Its mean is above 0 in prose, and below 0 in a jumble.
"""

import re
from collections.abc import Iterable, Sequence
from functools import lru_cache
from statistics import fmean

import numpy as np

from lexserver import paths
from lexserver.cache import once
from lexserver.text.japanese.script import HIRAGANA, KANJI, KATAKANA
from lexserver.text.japanese.tokeniser import Morpheme, Token

FILE = paths.DATA / "writing" / "joins.npz"
START = "start"
STEPS = 8  # strengths are stored as whole eighths
_CLOSED_CLASSES = ("助詞", "助動詞", "補助記号", "動詞-非自立可能", "形容詞-非自立可能")
_SCRIPTS = (
    (re.compile(r"\s"), ""),
    (re.compile(f"[^{HIRAGANA}{KATAKANA}{KANJI}。、]"), "x"),
    (re.compile(f"[{KATAKANA}]"), "ア"),
    (re.compile(f"[{KANJI}]"), "字"),
)


def word_joins(sentence: Sequence[Token]) -> list[float]:
    """For each token, the strength of its join to what comes before it."""
    return _words().along([START, *(kind(token.morpheme) for token in sentence)])


def character_order(text: str) -> float:
    """The mean strength of a text's joins of characters. It holds where the tokeniser is lost in kana."""
    return fmean(_characters().along(outline(text)) or [0])


@lru_cache(maxsize=2**15)
def kind(word: Morpheme) -> str:
    """What decides a word's neighbours: its part of speech and form, and for a function word, which it is."""
    return f"{word.pos} {word.conjugation} {word.lemma if word.pos.startswith(_CLOSED_CLASSES) else ''}"


def outline(text: str) -> str:
    """Hiragana and stops as they are, and any other character as its script."""
    for script, sign in _SCRIPTS:
        text = script.sub(sign, text)
    return text


class _Table:
    def __init__(self, unit: str) -> None:
        with np.load(FILE) as stored:
            self._rows = {name: row for row, name in enumerate(stored[f"{unit}_names"].tolist())}
            # The last row and column stand for whatever was too rare to count, and say nothing.
            self._strengths = np.pad(stored[unit] / STEPS, (0, 1))

    def along(self, names: Iterable[str]) -> list[float]:
        rows = [self._rows.get(name, -1) for name in names]
        return self._strengths[rows[:-1], rows[1:]].tolist()


@once
def _words() -> _Table:
    return _Table("words")


@once
def _characters() -> _Table:
    return _Table("characters")
