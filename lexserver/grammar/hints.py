"""Patterns that a writer could go on with.

A row's name gives the text to offer, and its example shows what that text attaches to. A hint is offered only
if the matcher finds the pattern in the sentence as it would then stand.
"""

import re
from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from lexserver.cache import once
from lexserver.grammar.matching import find_patterns
from lexserver.grammar.patterns import LEVELS, Pattern, patterns
from lexserver.text.japanese.cleaning import clean
from lexserver.text.japanese.script import is_kana
from lexserver.text.japanese.tokeniser import Morpheme, Token, tokenise

_LOOK_BACK = 24  # characters
_CLOSERS = "」』）)"
_SENTENCE_END = re.compile(f"[。！？!?\n][{_CLOSERS}]*")
_ATTRIBUTIVE = "な"
_EITHER_STEM = "食べ"  # takes both ない and ます, where other verbs have 書か and 書き
_VOICED = str.maketrans("てた", "でだ")
# By how many levels a pattern lies above the learner's. For scale, a level's last row costs 1.
_LEVEL_COSTS = {0: 0.0, 1: 0.2, -1: 0.15}
_FAR_LEVEL_COST = 0.6  # for each level
_TYPED_GAIN = 0.4  # times the square of how many of the pattern's characters are already written
_LIKE_EXAMPLE_GAIN = 0.15


class Hint(NamedTuple):
    pattern: Pattern
    completion: str  # to add at the end of the sentence so far


class _Offer(NamedTuple):
    pattern: Pattern
    text: str
    least_typed: int  # て, た, う and く change the word before them, so the writer must have got that far
    joint: str  # the kind of word before it in the example
    sequel: str  # what follows it there
    rarity: float  # from 0 to 1 within its level


def hints(sentence_so_far: str, level: int, count: int = 6) -> list[Hint]:
    """Up to `count` ways to go on, best first, for a learner at `level` (5 is N5).

    After a finished sentence, they are ways to open the next one.
    """
    if not sentence_so_far.strip():
        return []
    tail = _SENTENCE_END.split(clean(sentence_so_far[-_LOOK_BACK:]).text)[-1].strip()
    written = _unfinished(tail)
    found: dict[str, Hint] = {}
    for offer, typed in _candidates(tail, _joint_at(written, len(tail)), level):
        if len(found) >= count:
            break
        completion = offer.text[typed:]
        # Hints that begin alike, such as ことにする and ことになる, would crowd out the rest.
        opening = completion[:3]
        if opening not in found and _fits(offer, typed, tail, written):
            found[opening] = Hint(offer.pattern, completion)
    return list(found.values())


def _candidates(tail: str, joint: str, level: int) -> list[tuple[_Offer, int]]:
    """Offers worth trying, each with how much of it is already written."""
    costed = []
    for offer in _offers():
        above = level - int(offer.pattern.level[1])
        cost = offer.rarity + _LEVEL_COSTS.get(above, _FAR_LEVEL_COST * abs(above))
        for typed in range(max(offer.least_typed, 1 if above in _LEVEL_COSTS else 2), len(offer.text)):
            if tail.endswith(offer.text[:typed]):
                costed.append((cost - _TYPED_GAIN * typed**2, offer, typed))
        if above not in _LEVEL_COSTS:
            continue
        if _alike(offer.joint, joint) and not (tail and offer.least_typed):
            costed.append((cost - _LIKE_EXAMPLE_GAIN, offer, 0))
        elif tail and not offer.least_typed and _says_what_it_follows(offer.pattern):
            costed.append((cost, offer, 0))
    return [(offer, typed) for _, offer, typed in sorted(costed, key=lambda entry: entry[0])]


def _fits(offer: _Offer, typed: int, tail: str, written: list[Token]) -> bool:
    start = len(tail) - typed
    tokens = _tokens(tail[:start] + offer.text + offer.sequel)
    joint = _joint_at(tokens, start)
    attaches = _attaches(offer.pattern)
    if attaches and not _alike(offer.joint, joint) and not _says_what_it_follows(offer.pattern):
        return False
    # A hint must not change how the words so far are read: 静か is not half of から, nor の of のみ.
    if typed == 1 and not offer.least_typed and (start, len(tail)) not in _places(tokens) & _places(written):
        return False
    if attaches and joint in ("start", "補助記号") and not tail[:start].endswith(tuple(_CLOSERS)):
        return False
    if tail and not typed and not (joint == _joint_at(written, start) and _agrees(joint, tokens, start)):
        return False
    return any(
        use.pattern is offer.pattern and any(first <= start and len(tail) < last for first, last in use.spans)
        for use in find_patterns([tokens])
    )


def _alike(joint: str, other: str) -> bool:
    return joint == other or {joint, other} in ({_EITHER_STEM, "動詞 未然形"}, {_EITHER_STEM, "動詞 連用形"})


def _agrees(joint: str, tokens: list[Token], start: int) -> bool:
    """The copula is な before a noun or の, and だ before anything else."""
    word = next((token.morpheme for token in tokens if token.end > start), tokens[-1].morpheme)
    is_noun = word.pos.startswith(("名詞-普通名詞", "助詞-準体助詞")) or word.lemma == "様"
    return is_noun if joint == _ATTRIBUTIVE else not (is_noun and joint == "だ final")


def _attaches(pattern: Pattern) -> bool:
    return pattern.name.startswith("〜")


def _says_what_it_follows(pattern: Pattern) -> bool:
    return pattern.notation.startswith("<")


def _tokens(text: str) -> list[Token]:
    return [token for sentence in tokenise(text) for token in sentence]


def _places(tokens: list[Token]) -> set[tuple[int, int]]:
    return {(token.start, token.end) for token in tokens}


def _unfinished(tail: str) -> list[Token]:
    """UniDic reads a last word as if the sentence ended there: 読み as a noun, and 高く as an adverb."""
    written = _tokens(tail)
    if written and is_kana(tail[-1]) and written[-1].morpheme.pos.startswith(("名詞", "副詞")):
        for ending in ("ます", "ない"):
            tokens = _tokens(tail + ending)[: len(written)]
            if _places(tokens) == _places(written) and tokens[-1].morpheme.conjugation.startswith("連用形"):
                return tokens
    return written


def _joint_at(tokens: list[Token], offset: int) -> str:
    """The kind of word that comes last before `offset`, as far as it decides what can follow."""
    before = [token.morpheme for token in tokens if token.start < offset]
    return _joint(before[-1]) if before else "start"


def _joint(word: Morpheme) -> str:
    kind = word.pos.partition("-")[0]
    form = word.conjugation.partition("-")[0]
    if not form:
        return word.form if kind == "助詞" else "名詞" if kind in ("代名詞", "接尾辞") else kind
    if word.form in ("な", "ざる"):
        return _ATTRIBUTIVE
    if form in ("未然形", "連用形") and "一段" in word.inflection:
        return _EITHER_STEM
    return f"{word.lemma if kind == '助動詞' else kind} {'final' if form in ('終止形', '連体形') else form}"


@once
def _offers() -> list[_Offer]:
    offers: list[_Offer] = []
    for level, attaches in product(LEVELS, (True, False)):
        rows = [
            row for row in patterns() if (row.level, _attaches(row)) == (level, attaches) and not row.basic
        ]
        for number, pattern in enumerate(rows):
            offers += _offers_of(pattern, number / len(rows))
    return offers


def _offers_of(pattern: Pattern, rarity: float) -> Iterator[_Offer]:
    sentences = tokenise(pattern.example)
    spans = [use.spans[0] for use in find_patterns(sentences) if use.pattern is pattern]
    if not spans:
        return
    start, end = spans[0]
    tokens = next(sentence for sentence in sentences if sentence[-1].end >= end)
    first = next(token.morpheme for token in tokens if token.start == start)
    text = re.split("[〜／ ？]", pattern.name.removeprefix("〜"))[0]
    sequel = pattern.example[end:] if pattern.example[start:end] == text else "。"
    offer = _Offer(pattern, text, 0, _joint_at(tokens, start), sequel, rarity)
    if not _attaches(pattern):
        opens = pattern.notation.startswith("<Start>")
        yield offer._replace(least_typed=len(text) // 2 + 1, joint="start" if opens else "")
    elif first.lemma in ("て", "た", "たり"):
        yield offer._replace(least_typed=1)
        yield offer._replace(least_typed=1, text=text[0].translate(_VOICED) + text[1:])
    elif first.conjugation == "意志推量形" and first.pos.startswith("動詞"):
        yield offer._replace(least_typed=1, text=text.removeprefix("よ"), joint=_joint(first))
    elif first.pos.startswith("形容詞") and text.startswith("く"):
        yield offer._replace(least_typed=1, joint=_joint(first))
    elif pattern.example[start] == text[0] or _says_what_it_follows(pattern):
        yield offer
