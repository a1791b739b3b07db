"""Where a sentence has the words of a hard pattern, and whether they were written into it or pasted on.

A formula is a pattern above N4 that the matcher found, or the bare headword of one above N3. Its words are
grammar, so they are never vocabulary as well, and do not make their sentence longer.
"""

import re
from collections.abc import Iterator
from itertools import accumulate
from typing import NamedTuple

from lexserver.cache import once
from lexserver.grammar.matching import Use
from lexserver.grammar.patterns import patterns
from lexserver.text.japanese.tokeniser import Morpheme, Token, tokenise
from lexserver.writing.joins import word_joins

SIGNS = ("補助記号", "記号", "空白")
HARD = ("N2", "N1")

_BROKEN_JOIN, _BROKEN_INSIDE = -1.5, -2.5  # within a sentence, the matcher has checked both sides already
_PLAIN_HEADWORD = 4  # characters; a shorter one, such as なり or とは, is often something else
_LEAST_PASTED, _PASTED_SHARE = 2, 0.3  # broken formulae in a text, and for each sound one
_HABIT = 0.6  # of sentences, if they all open with a hard pattern
_LEADING = 2  # tokens before a formula that opens its sentence
_NOUNS = ("名詞", "代名詞", "接尾辞-名詞的", "接頭辞")
_MAY_OPEN = ("とい", "とは", "とする", "と言", "とな", "にもかかわらず", "だから", "だけに", "かとい", "でも")
_EVERYDAY = ("ない", "という", "もの", "こと", "ても")  # parts of hard patterns that say nothing alone
_COMMA = "補助記号-読点"
_FINAL = ("終止", "連体", "意志", "命令")


class Formula(NamedTuple):
    start: int  # in tokens
    end: int
    use: Use | None
    is_hard: bool
    is_broken: bool  # it does not join what stands before or after it


def find_formulae(tokens: list[Token], uses: list[Use]) -> list[Formula]:
    found: list[tuple[int, int, Use | None]] = []
    if above := [use for use in uses if use.pattern.level < "N4"]:
        starts = {token.start: at for at, token in enumerate(tokens)}
        ends = {token.end: at for at, token in enumerate(tokens, 1)}
        found = [(starts[start], ends[end], use) for use in above for start, end in use.spans]
    matched = {at for start, end, _ in found for at in range(start, end)}
    found += [(*span, None) for span in _headwords_in(tokens) if not matched.issuperset(range(*span))]
    if not found:
        return []
    words, joins = [token.morpheme for token in tokens], [*word_joins(tokens), 0]
    return [
        Formula(
            start, end, use, not use or use.pattern.level in HARD, _is_broken(words, joins, start, end, use)
        )
        for start, end, use in sorted(found, key=lambda one: one[:2])
    ]


def is_trusted(sentences: list[list[Formula]]) -> bool:
    """Where many hard patterns are pasted on, some fit by luck, so none is believed."""
    hard = [[one for one in formulae if one.is_hard] for formulae in sentences]
    broken = sum(one.is_broken for found in hard for one in found)
    sound = sum(not one.is_broken for found in hard for one in found if one.use)
    leading = sum(found[0].start <= _LEADING for found in hard if found)
    if leading > _LEAST_PASTED and leading >= (_PASTED_SHARE if broken else _HABIT) * len(sentences):
        return False
    return broken < max(_LEAST_PASTED, _PASTED_SHARE * sound)


def own_part(tokens: list[Token], formulae: list[Formula], *, trusted: bool) -> tuple[int, int]:
    """What is left between the formulae, and their nouns, that were pasted on at either end."""
    if trusted and not any(one.is_broken for one in formulae):
        return 0, len(tokens)
    words = [token.morpheme for token in tokens]
    marks = [
        "s" if word.pos.startswith(SIGNS) else "n" if word.pos.startswith(_NOUNS) else "-" for word in words
    ]
    for one in formulae:
        if one.is_hard or one.is_broken or not trusted:
            marks[one.start : one.end] = "f" * (one.end - one.start)
    outline = "".join(marks)
    first, last = 0, len(words)
    tail = len(outline.rstrip("fsn"))
    for cut in range(max(tail, 1), outline.rfind("f") + 1):
        if is_finished(words[:cut]) and (
            not trusted or any(one.is_broken for one in formulae if one.end > cut)
        ):
            last = cut
            break
    head = re.match("(?:s*n{0,2}f)+s*", outline[:last])
    if head and (not trusted or any(one.is_broken for one in formulae if one.start < head.end())):
        first = head.end()
    return first, last


def is_finished(words: list[Morpheme]) -> bool:
    last = next((word for word in reversed(words) if not word.pos.startswith(SIGNS)), None)
    if last is None or last.form == "ず":  # にもかかわらず links, though it is tagged as final
        return False
    return last.conjugation.startswith(_FINAL) or last.pos == "助詞-終助詞"


def ends_politely(words: list[Morpheme]) -> bool:
    if words[-1].lemma == "下さる":
        return words[-1].conjugation == "命令形"
    polite = words[-1].lemma in ("です", "ます") or (
        len(words) > 1 and words[-2].form in ("まし", "でし", "ませ")
    )
    return polite and words[-1].conjugation.startswith(("終止形", "連体形"))


@once
def grammar_words() -> frozenset[str]:
    """The lemmas in the names of patterns above N4, such as 極み and 余儀."""
    names = (one.name.replace("〜", "それ") for one in patterns() if one.level < "N4")
    runs = tokenise("。".join(names))
    return frozenset(token.morpheme.lemma for run in runs for token in run)


def _is_broken(words: list[Morpheme], joins: list[float], start: int, end: int, use: Use | None) -> bool:
    text = "".join(word.form for word in words[start:end])
    opens = start == 0 or words[start - 1].pos.startswith((_COMMA, "補助記号-一般"))
    closes = all(word.pos.startswith(SIGNS) for word in words[end : end + 3])
    if opens and closes:
        return True
    if opens and words[start].pos.startswith(("助", "接尾辞")):
        return not text.startswith(_MAY_OPEN)
    before = words[max(start - 3, 0) : start]
    if before and ends_politely(before):
        return closes or not text.startswith(("と", "が", "か"))
    is_sure = use is not None or len(text) >= _PLAIN_HEADWORD
    if not closes:
        weakest = _BROKEN_INSIDE if use else _BROKEN_JOIN
        return is_sure and (not _leads_on(words, joins, end) or (start > 0 and joins[start] < weakest))
    if use is None and not is_finished(before):
        return is_sure and joins[start] < _BROKEN_JOIN
    is_afterthought = len(before) == 3 and before[1].pos == _COMMA and is_finished(before[:1])
    if is_afterthought or not is_finished(words):
        return True
    return joins[start] < _BROKEN_JOIN if use else is_sure


def _leads_on(words: list[Morpheme], joins: list[float], at: int) -> bool:
    last, word = words[at - 1], words[at]
    if word.pos == _COMMA:
        ended = last.conjugation.startswith("終止") and last.form not in ("ず", "なり")
        return not ended or words[at + 1].pos.startswith("助")
    return word.pos != "接続詞" and (word.pos.startswith(SIGNS) or joins[at] >= _BROKEN_JOIN)


def _headwords_in(tokens: list[Token]) -> Iterator[tuple[int, int]]:
    forms = [token.morpheme.form for token in tokens]
    text, headwords = "".join(forms), _headwords()
    places = {offset: at for at, offset in enumerate(accumulate(map(len, forms), initial=0))}
    for offset, at in places.items():
        for headword in headwords.get(text[offset : offset + 2], ()):
            if text.startswith(headword, offset) and (end := places.get(offset + len(headword))):
                yield at, end
                break


@once
def _headwords() -> dict[str, list[str]]:
    """By their first two characters, longest first. Of 〜うが〜まいが, the part that stands alone best."""
    names = (name for one in patterns() if one.level in HARD for name in one.name.split(" (")[0].split("／"))
    headwords: dict[str, list[str]] = {}
    for headword in sorted(
        {max(name.split("〜"), key=len) for name in names}, key=lambda one: (-len(one), one)
    ):
        if len(headword) > 1 and headword not in _EVERYDAY:
            headwords.setdefault(headword[:2], []).append(headword)
    return headwords
