"""A composition as sentences, each with its words and grammar, and which of them are evidence of a level."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from lexserver.errors import TooLargeError
from lexserver.grammar.matching import Span, Use, find_patterns
from lexserver.text.japanese.tokeniser import Token, tokenise
from lexserver.text.japanese.words import find_words, wording
from lexserver.writing.faults import Said, fault_of, is_copied
from lexserver.writing.formulae import Formula, ends_politely, find_formulae, is_trusted, own_part
from lexserver.writing.joins import character_order, word_joins
from lexserver.writing.mistakes import Correction, find_mistakes
from lexserver.writing.sentence import Sentence, is_content

MOST_CHARACTERS = 20_000

_PLACEHOLDERS = ("〜", "~", "～")
_BRACKETS = {"補助記号-括弧開": 1, "補助記号-括弧閉": -1}
_CLOSING = ("補助記号-句点", "補助記号-括弧閉", "助詞-終助詞")
_AFTER_POLITE = frozenset(
    {"が", "から", "けれど", "し", "の", "か", "ね", "よ", "と", "って", "わ", "た", "です", "様", "ます"}
)


@dataclass
class Composition:
    text: str
    sentences: list[Sentence]
    uses: list[Use]
    mistakes: list[Correction]

    @cached_property
    def counted(self) -> list[Sentence]:
        return [sentence for sentence in self.sentences if sentence.fault is None]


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


def too_long(text: str) -> TooLargeError | None:
    advice = f"A composition may have {MOST_CHARACTERS:,} characters. Assess it in parts."
    return TooLargeError("too-large", advice) if len(text) > MOST_CHARACTERS else None


def analyse(text: str) -> Composition:
    if refusal := too_long(text):
        raise refusal
    wholes, mistakes = [], []
    for tokens in tokenise(text):
        wrong = list(find_mistakes(tokens))
        mistakes += wrong
        uses = _clear_of([one.span for one in wrong], find_patterns([tokens]))  # 雨だので has no 〜だの
        wholes.append(_Piece(tokens, uses, find_formulae(tokens, uses)))
    trusted = is_trusted([whole.formulae for whole in wholes])
    sentences, said = [], Said()
    for whole in wholes:
        copied = is_copied(wording(whole.tokens))
        first, last = own_part(whole.tokens, whole.formulae, trusted=trusted)
        for start, end in pairwise(sorted({0, first, *_lost_stops(whole.tokens), last, len(whole.tokens)})):
            piece = whole.part(start, end)
            sentence = _sentence(piece, trusted=trusted)
            if copied or not first <= start < last:
                sentence.fault = "copied" if copied else "list"
            else:
                sentence.fault = fault_of(sentence, piece.formulae)
            if said.repeats(sentence) and sentence.fault is None:
                sentence.fault = "repeated"
            sentences.append(sentence)
    return Composition(text, sentences, [use for whole in wholes for use in whole.uses], mistakes)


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
        uses = _clear_of(doubted, uses)
    content = [word for word in own if is_content(word.tokens[0].morpheme)]
    joins = word_joins(tokens)
    order = sum(joins) / len(joins) + character_order(wording(tokens))
    return Sentence(tokens, words, own, content, uses, order)


def _clear_of(spans: list[Span], uses: list[Use]) -> list[Use]:
    if not spans:
        return uses
    return [
        use
        for use in uses
        if not any(start < high and low < end for start, end in use.spans for low, high in spans)
    ]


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
