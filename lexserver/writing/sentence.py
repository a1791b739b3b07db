"""One sentence of a composition."""

import re
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import Literal

from lexserver.grammar.matching import Use
from lexserver.text.japanese.script import HIRAGANA, KANJI, KATAKANA
from lexserver.text.japanese.tokeniser import Morpheme, Token
from lexserver.text.japanese.words import Word
from lexserver.writing.formulae import SIGNS

JAPANESE = re.compile(f"[{KANJI}{HIRAGANA}{KATAKANA}]")
CONTENT = ("名詞-普通名詞", "動詞", "形容詞", "形状詞-一般", "形状詞-タリ", "副詞", "接続詞")

Fault = Literal["repeated", "copied", "scrambled", "list"]


@dataclass
class Sentence:
    tokens: list[Token]
    words: list[Word]
    own: list[Word]  # those outside formulae
    content: list[Word]  # and of those, its vocabulary: no names, numbers or function words
    uses: list[Use]  # those that are evidence
    order: float
    fault: Fault | None = None

    @property
    def span(self) -> tuple[int, int]:
        return self.tokens[0].start, self.tokens[-1].end

    @cached_property
    def pairs(self) -> list[tuple[str, str]]:
        """Neighbours, whatever their spelling, and without punctuation."""
        words = [token.morpheme for token in self.tokens]
        return list(pairwise([word.lemma for word in words if not word.pos.startswith(SIGNS)]))


def is_content(word: Morpheme) -> bool:
    return word.pos.startswith(CONTENT) and JAPANESE.match(word.form) is not None
