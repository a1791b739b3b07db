"""How naturally one word, or one character, follows another.

A join's strength is its pointwise mutual information in real sentences: the log of how much likelier the
pair is in Japanese than in the same text shuffled. Its mean is above 0 in prose, and below 0 in a jumble.
"""

import re
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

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
    table = _words()
    return table.along([table.row(START), *[_word_row(token.morpheme) for token in sentence]])


def character_order(text: str) -> float:
    """The mean strength of a text's joins of characters. It holds where the tokeniser is lost in kana."""
    joins = _characters().along(list(map(_character_row, "".join(text.split()))))
    return sum(joins) / (len(joins) or 1)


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
            self._strengths = [row.data for row in np.pad(stored[unit], (0, 1))]

    def row(self, name: str) -> int:
        return self._rows.get(name, -1)

    def along(self, rows: list[int]) -> list[float]:
        strengths = self._strengths
        return [strengths[first][second] / STEPS for first, second in pairwise(rows)]


@lru_cache(maxsize=2**15)
def _word_row(word: Morpheme) -> int:
    return _words().row(kind(word))


@lru_cache(maxsize=2**13)
def _character_row(character: str) -> int:
    return _characters().row(outline(character))


@once
def _words() -> _Table:
    return _Table("words")


@once
def _characters() -> _Table:
    return _Table("characters")
