"""A composition as sentences, each with its words and grammar, and which of them are evidence of a level.

A sentence that repeats another, is copied from our examples, or is no prose shows nothing about its writer.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import pairwise
from typing import Literal, NamedTuple

from lexserver.cache import once
from lexserver.errors import TooLargeError
from lexserver.grammar.matching import Use, find_patterns
from lexserver.grammar.patterns import patterns
from lexserver.text.japanese.script import HIRAGANA, KANJI, KATAKANA
from lexserver.text.japanese.tokeniser import Morpheme, Token, tokenise
from lexserver.text.japanese.words import Word, find_words
from lexserver.writing.formulae import SIGNS, Formula, ends_politely, find_formulae, is_trusted, own_part
from lexserver.writing.joins import character_order, word_joins

MOST_CHARACTERS = 20_000

# The strengths of words' and characters' joins, added. Prose is near 2, and shuffled text near -1.
LEAST_ORDER = 0.6
_LONGEST_FRAME = 8  # tokens; in a longer sentence, the pairs tell
_EXAMPLE_KEY = 5  # letters
_MOST_REPEATED = 0.6  # of a sentence's pairs of neighbouring words
_LEAST_REWORDED = 4  # content words in common with one earlier sentence
_PLACES_KEPT = 20
_MOST_LISTED = 5  # items in a row
_WORDS_TO_A_PATTERN = 1.2
_JAPANESE = re.compile(f"[{KANJI}{HIRAGANA}{KATAKANA}]")
_PLACEHOLDERS = ("〜", "~", "～")
_CONTENT = ("名詞-普通名詞", "動詞", "形容詞", "形状詞-一般", "形状詞-タリ", "副詞", "接続詞")
_MEANINGFUL = (*_CONTENT, "名詞", "代名詞", "形状詞")
_BRACKETS = {"補助記号-括弧開": 1, "補助記号-括弧閉": -1}
_CLOSING = ("補助記号-句点", "補助記号-括弧閉", "助詞-終助詞")
_AFTER_POLITE = frozenset(
    {"が", "から", "けれど", "し", "の", "か", "ね", "よ", "と", "って", "わ", "た", "です", "様", "ます"}
)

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


@dataclass
class Composition:
    text: str
    sentences: list[Sentence]
    uses: list[Use]

    @cached_property
    def counted(self) -> list[Sentence]:
        return [sentence for sentence in self.sentences if sentence.fault is None]


class _Said:
    """What the text has said so far."""

    def __init__(self) -> None:
        self._pairs: set[tuple[str, str]] = set()
        self._frames: set[tuple[str, ...]] = set()
        self._places: dict[str, list[int]] = {}  # the first sentences that have each word

    def repeats(self, sentence: Sentence) -> bool:
        """Whether it is mostly made of earlier ones, rewords one, or is a short one with a word changed."""
        pairs, words = word_pairs(sentence.tokens), tuple(forms(sentence.tokens))
        blanks = range(len(words)) if len(words) <= _LONGEST_FRAME else ()
        frames = {(*words[:at], "", *words[at + 1 :]) for at in blanks}
        known = sum(map(self._pairs.__contains__, pairs))
        repeated = known > _MOST_REPEATED * len(pairs) or not frames.isdisjoint(self._frames)
        self._pairs.update(pairs)
        self._frames |= frames
        return self._rewords(sentence) or repeated

    def _rewords(self, sentence: Sentence) -> bool:
        lemmas = {word.tokens[0].morpheme.lemma for word in sentence.content}
        earlier: list[int] = []
        for lemma in lemmas:
            places = self._places.setdefault(lemma, [])
            earlier += places[:_PLACES_KEPT]
            places.append(sentence.span[0])
        least = max(_LEAST_REWORDED, _MOST_REPEATED * len(lemmas))
        return len(earlier) >= least and max(Counter(earlier).values()) >= least


class _Piece(NamedTuple):
    tokens: list[Token]
    uses: list[Use]
    formulae: list[Formula]

    def part(self, first: int, last: int) -> "_Piece":
        if last - first == len(self.tokens):
            return self
        start, end = self.tokens[first].start, self.tokens[last - 1].end
        return _Piece(
            self.tokens[first:last],
            [use for use in self.uses if start <= use.spans[0][0] and use.spans[-1][1] <= end],
            [
                one._replace(start=max(one.start - first, 0), end=min(one.end, last) - first)
                for one in self.formulae
                if one.end > first and one.start < last
            ],
        )


def analyse(text: str) -> Composition:
    if len(text) > MOST_CHARACTERS:
        raise TooLargeError(
            "too-large", f"A composition may have {MOST_CHARACTERS:,} characters. Assess it in parts."
        )
    wholes = []
    for tokens in tokenise(text):
        uses = find_patterns([tokens])
        wholes.append(_Piece(tokens, uses, find_formulae(tokens, uses)))
    trusted = is_trusted([whole.formulae for whole in wholes])
    sentences, said = [], _Said()
    for whole in wholes:
        copied = _is_copied("".join(forms(whole.tokens)))
        first, last = own_part(whole.tokens, whole.formulae, trusted=trusted)
        for start, end in pairwise(sorted({0, first, *_lost_stops(whole.tokens), last, len(whole.tokens)})):
            piece = whole.part(start, end)
            sentence = _sentence(piece, trusted=trusted)
            if copied or not first <= start < last:
                sentence.fault = "copied" if copied else "list"
            else:
                sentence.fault = _fault(sentence, piece.formulae)
            if said.repeats(sentence) and sentence.fault is None:
                sentence.fault = "repeated"
            sentences.append(sentence)
    return Composition(text, sentences, [use for whole in wholes for use in whole.uses])


def forms(tokens: Sequence[Token]) -> list[str]:
    return [token.morpheme.form for token in tokens]


def word_pairs(tokens: Sequence[Token]) -> list[tuple[str, str]]:
    """Neighbours, whatever their spelling, and without punctuation."""
    return list(
        pairwise(token.morpheme.lemma for token in tokens if not token.morpheme.pos.startswith(SIGNS))
    )


def _sentence(piece: _Piece, *, trusted: bool) -> Sentence:
    tokens, uses, formulae = piece
    own = words = find_words(tokens)
    if formulae:
        taken = {token.start for one in formulae for token in tokens[one.start : one.end]}
        if not trusted:  # a noun may have been pasted with it
            before = [tokens[one.start - 1] for one in formulae if one.start and one.is_hard]
            taken |= {token.start for token in before if token.morpheme.pos.startswith("名詞")}
        own = [word for word in words if word.start not in taken]
        doubted = [
            (tokens[one.start].start, tokens[one.end - 1].end)
            for one in formulae
            if one.is_broken or (one.is_hard and not trusted)
        ]
        uses = [
            use
            for use in uses
            if not any(start < high and low < end for start, end in use.spans for low, high in doubted)
        ]
    content = [word for word in own if _is_content(word.tokens[0].morpheme)]
    joins = word_joins(tokens)
    order = sum(joins) / len(joins) + character_order("".join(forms(tokens)))
    return Sentence(tokens, words, own, content, uses, order)


def _lost_stops(sentence: list[Token]) -> Iterator[int]:
    """Where a full stop was left out, so that running sentences together does not make one long one."""
    words, depth = [token.morpheme for token in sentence], 0
    for at, last in enumerate(words[:-2], 1):
        word = words[at]
        if last.pos in _BRACKETS:
            depth += _BRACKETS[last.pos]
        elif last.form in _PLACEHOLDERS:
            if not word.pos.startswith("名詞-数詞"):
                yield at
        elif last.inflection and depth <= 0 and ends_politely(words[max(at - 2, 0) : at]):
            goes_on = word.lemma in _AFTER_POLITE or word.pos.startswith(_CLOSING)
            if not goes_on:
                yield at + (word.pos == "補助記号-読点")


def _fault(sentence: Sentence, formulae: list[Formula]) -> Fault | None:
    if _is_list(sentence):
        return "list"
    if sentence.order < LEAST_ORDER:
        return "scrambled"
    return "list" if _is_bare_grammar(sentence, formulae) else None


def _is_list(sentence: Sentence) -> bool:
    """A heading or an item has nothing that inflects, and a list in a sentence has many nouns in a row."""
    words = [token.morpheme for token in sentence.tokens]
    if not any(word.conjugation for word in words) or not any(word.pos.startswith("助") for word in words):
        return True
    listed = 0
    for word in sentence.words:
        first = word.tokens[0].morpheme
        if _is_content(first) and len(word.tokens) == word.stem and not first.conjugation.startswith("連用"):
            listed += 1
            if listed > _MOST_LISTED:
                return True
        elif word.form not in ("と", "や", "も", "とか", "か"):
            listed = 0
    return False


def _is_bare_grammar(sentence: Sentence, formulae: list[Formula]) -> bool:
    """Patterns with nothing to attach to, or with hardly anything between them."""
    count = len({one.use or one.end for one in formulae})
    hard = sum(one.is_hard for one in formulae)
    meant = sum(word.tokens[0].morpheme.pos.startswith(_MEANINGFUL) for word in sentence.own)
    return meant < 2 or (count > 2 and hard > 1 and meant < _WORDS_TO_A_PATTERN * count)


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
