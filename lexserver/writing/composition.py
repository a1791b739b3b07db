"""A composition as sentences, each with its words and grammar, and which of them are evidence of a level.

A sentence that repeats another, is copied from our examples, or is no prose shows nothing about its writer.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import pairwise
from statistics import fmean
from typing import Literal

from lexserver.cache import once
from lexserver.errors import TooLargeError
from lexserver.grammar.matching import Use, find_patterns
from lexserver.grammar.patterns import patterns
from lexserver.text.japanese.script import HIRAGANA, KANJI, KATAKANA
from lexserver.text.japanese.tokeniser import Morpheme, Token, tokenise
from lexserver.text.japanese.words import Word, find_words
from lexserver.writing.joins import character_order, word_joins

MOST_CHARACTERS = 20_000

# The strengths of words' and characters' joins, added. Prose is near 2, and shuffled text near -1.
LEAST_ORDER = 0.6
_LONGEST_FRAME = 8  # tokens; in a longer sentence, the pairs tell
_EXAMPLE_KEY = 7  # letters
_MOST_REPEATED = 0.6  # of a sentence's pairs of neighbouring words
_BROKEN_JOIN = -1.5
_MOST_LISTED = 5  # items in a row
_MOST_GRAMMAR = 0.6  # of a sentence's tokens, in three or more patterns above N4
_JAPANESE = re.compile(f"[{KANJI}{HIRAGANA}{KATAKANA}]")
_PLACEHOLDER = re.compile(f"(?<![0-9０-９{KANJI}{KATAKANA}])[〜~～][{HIRAGANA}{KANJI}]")
_CONTENT = ("名詞-普通名詞", "動詞", "形容詞", "形状詞-一般", "形状詞-タリ", "副詞", "接続詞")
_NOUNS = ("名詞", "代名詞", "形状詞")
_SIGNS = ("補助記号", "記号", "空白")
_AFTER_POLITE = frozenset({"が", "から", "けれど", "し", "の", "か", "ね", "よ", "と", "って", "わ", "た"})

Fault = Literal["repeated", "copied", "scrambled", "list"]


@dataclass
class Sentence:
    tokens: list[Token]
    words: list[Word]
    uses: list[Use]
    order: float
    fault: Fault | None = None

    @property
    def span(self) -> tuple[int, int]:
        return self.tokens[0].start, self.tokens[-1].end

    @cached_property
    def content(self) -> list[Word]:
        """Its words of vocabulary: no names, numbers or function words."""
        return [word for word in self.words if _is_content(word.tokens[0].morpheme)]


@dataclass
class Composition:
    text: str
    sentences: list[Sentence]
    uses: list[Use]

    @property
    def counted(self) -> list[Sentence]:
        return [sentence for sentence in self.sentences if sentence.fault is None]


class _Said:
    """What the text has said so far."""

    def __init__(self) -> None:
        self._pairs: set[tuple[str, str]] = set()
        self._frames: set[tuple[str, ...]] = set()

    def repeats(self, tokens: list[Token]) -> bool:
        """Whether a sentence is mostly made of earlier ones, or is a short one with one word changed."""
        pairs, words = word_pairs(tokens), tuple(forms(tokens))
        blanks = range(len(words)) if len(words) <= _LONGEST_FRAME else ()
        frames = {(*words[:at], "", *words[at + 1 :]) for at in blanks}
        known = sum(pair in self._pairs for pair in pairs)
        repeated = known > _MOST_REPEATED * len(pairs) or not frames.isdisjoint(self._frames)
        self._pairs.update(pairs)
        self._frames |= frames
        return repeated


def analyse(text: str) -> Composition:
    if len(text) > MOST_CHARACTERS:
        raise TooLargeError(
            "too-large", f"A composition may have {MOST_CHARACTERS:,} characters. Assess it in parts."
        )
    sentences, uses = [], []
    said = _Said()
    for whole in tokenise(text):
        found = find_patterns([whole])
        uses += found
        for tokens in _pieces(whole):
            start, end = tokens[0].start, tokens[-1].end
            own = [use for use in found if start <= use.spans[0][0] and use.spans[-1][1] <= end]
            joins = word_joins(tokens)
            order = fmean(joins) + character_order("".join(forms(tokens)))
            sentence = Sentence(tokens, find_words(tokens), own, order)
            repeats = said.repeats(tokens)
            fault = _fault(sentence) or ("list" if _has_pasted_grammar(sentence, joins) else None)
            sentence.fault = fault or ("repeated" if repeats else None)
            sentences.append(sentence)
    return Composition(text, sentences, uses)


def forms(tokens: Sequence[Token]) -> list[str]:
    return [token.morpheme.form for token in tokens]


def word_pairs(tokens: Sequence[Token]) -> list[tuple[str, str]]:
    """Neighbours, whatever their spelling, and without punctuation."""
    return list(
        pairwise(token.morpheme.lemma for token in tokens if not token.morpheme.pos.startswith(_SIGNS))
    )


def _pieces(sentence: list[Token]) -> Iterator[list[Token]]:
    """Cut where a full stop was left out, so that running sentences together does not make one long one."""
    start = depth = 0
    for at, (before, token) in enumerate(pairwise(sentence), 1):
        last, word = before.morpheme, token.morpheme
        depth += (last.pos == "補助記号-括弧開") - (last.pos == "補助記号-括弧閉")
        polite = last.lemma in ("です", "ます") or (
            at > 1 and sentence[at - 2].morpheme.form in ("まし", "でし", "ませ")
        )
        ended = polite and last.conjugation.startswith(("終止形", "連体形")) and depth <= 0
        goes_on = word.lemma in _AFTER_POLITE or word.pos.startswith(
            ("補助記号-句点", "補助記号-括弧閉", "助詞-終助詞")
        )
        if ended and not goes_on and word.lemma not in ("です", "様") and at + 1 < len(sentence):
            cut = at + (word.pos == "補助記号-読点")
            yield sentence[start:cut]
            start = cut
    yield sentence[start:]


def _fault(sentence: Sentence) -> Fault | None:
    text = "".join(forms(sentence.tokens))
    if _is_copied(text):
        return "copied"
    if _PLACEHOLDER.search(text) or _is_list(sentence):
        return "list"
    if sentence.order < LEAST_ORDER:
        return "scrambled"
    return "list" if _is_bare_grammar(sentence) else None


def _is_list(sentence: Sentence) -> bool:
    """A heading or an item has nothing that inflects, and a list in a sentence has many nouns in a row."""
    words = [token.morpheme for token in sentence.tokens]
    if not any(word.conjugation for word in words) or not any(word.pos.startswith("助") for word in words):
        return True
    listed = 0
    for word in sentence.words:
        first = word.tokens[0].morpheme
        if _is_content(first) and (len(word.tokens) == word.stem):
            listed += 1
            if listed > _MOST_LISTED:
                return True
        elif word.form not in ("と", "や", "も", "とか", "か"):
            listed = 0
    return False


def _is_bare_grammar(sentence: Sentence) -> bool:
    """Patterns with nothing to attach to, or with hardly anything between them."""
    words = [token for token in sentence.tokens if not token.morpheme.pos.startswith(_SIGNS)]
    opening = words[0].morpheme
    if opening.pos.startswith("助") and opening.form not in (
        "で",
        "だ",
        "です",
        "でし",
        "じゃ",
        "けれど",
        "が",
    ):
        return True
    hard = [use for use in sentence.uses if use.pattern.level < "N4"]
    free = [
        word
        for word in words
        if not any(start <= word.start < end for use in hard for start, end in use.spans)
    ]
    if len(hard) > 2 and len(free) < (1 - _MOST_GRAMMAR) * len(words):
        return True
    return sum(word.morpheme.pos.startswith((*_CONTENT, *_NOUNS)) for word in free) < 2


def _has_pasted_grammar(sentence: Sentence, joins: list[float]) -> bool:
    """A hard pattern that does not fit the word before it, or that links its clause to nothing."""
    hard = [use for use in sentence.uses if use.pattern.level < "N3"]
    if not hard:
        return False
    places = {token.start: at for at, token in enumerate(sentence.tokens)}
    last = next(token for token in reversed(sentence.tokens) if not token.morpheme.pos.startswith(_SIGNS))
    finished = last.morpheme.conjugation.startswith(("終止", "連体", "意志", "命令"))
    dangles = not finished and last.morpheme.pos != "助詞-終助詞"
    return any(
        joins[places.get(use.spans[0][0], 0)] < _BROKEN_JOIN or (dangles and use.spans[-1][1] == last.end)
        for use in hard
    )


@lru_cache(maxsize=2**15)
def _is_content(word: Morpheme) -> bool:
    return word.pos.startswith(_CONTENT) and _JAPANESE.match(word.form) is not None


def _is_copied(text: str) -> bool:
    letters = "".join(_JAPANESE.findall(text))
    examples = _examples()
    copied = sum(
        len(example)
        for at in range(len(letters))
        for example in examples.get(letters[at : at + _EXAMPLE_KEY], ())
        if letters.startswith(example, at)
    )
    return 3 * copied > len(letters)


@once
def _examples() -> dict[str, list[str]]:
    """By their first letters. A beginner may well write an N5 example unprompted, so those are left out."""
    examples: dict[str, list[str]] = {}
    for pattern in patterns():
        for sentence in pattern.example.split("。") if pattern.level != "N5" else ():
            letters = "".join(_JAPANESE.findall(sentence))
            examples.setdefault(letters[:_EXAMPLE_KEY], []).append(letters)
    return {key: found for key, found in examples.items() if len(key) == _EXAMPLE_KEY}
