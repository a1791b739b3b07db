"""The paper's word, word-origin, grammar and sentence features, as rates that do not grow with length."""

import math
from collections import Counter
from collections.abc import Sequence
from statistics import fmean
from typing import NamedTuple

from lexserver.grammar.matching import Use
from lexserver.grammar.patterns import LEVELS
from lexserver.text.japanese.words import Word
from lexserver.writing.formulae import HARD, grammar_words
from lexserver.writing.sentence import Sentence

_LONGEST_SENTENCE = 45  # words; more is no sign of skill
_MOST_USES = 3  # of one word or pattern, so that a text's topic or a writer's habit does not set its level
_HARD_POINTS = 2.5  # for each different pattern above N3
_LEAST_WORDS = 150  # that they are shared among, so that one pattern cannot lift a short text
_MOST_GRAMMAR = 0.4
_SUPPORT = (0.4, 1.4)  # the vocabulary at which hard patterns begin to count, and count in full
_HELPERS = ("仕舞う", "過ぎる")  # as in 減ってしまう and 使いすぎる
# A word that no JLPT list has is placed by its frequency: N5 at this zipf, and a level harder for each step.
_EASIEST_ZIPF, _ZIPF_STEP = 5.2, 0.5


class Features(NamedTuple):
    vocabulary: float  # the mean difficulty of words, from 0 for N5 to 4 for N1
    origin: float  # the share of words that are Sino-Japanese
    grammar: float  # patterns' difficulty, on the same scale, summed and divided by the number of words
    sentences: float  # the log of the mean number of words in a sentence


def measure(sentences: Sequence[Sentence]) -> Features:
    words = vocabulary(sentences)
    hardness = fmean([difficulty(word) for word in words] or [0])
    lengths = [len(sentence.own) for sentence in sentences]
    return Features(
        vocabulary=hardness,
        origin=fmean([origin(word) == "漢" for word in words] or [0]),
        grammar=_grammar_rate(sentences, hardness, sum(lengths)),
        sentences=math.log(fmean([min(length, _LONGEST_SENTENCE) for length in lengths])),
    )


def _grammar_rate(sentences: Sequence[Sentence], hardness: float, words: int) -> float:
    """Grammar is easier to paste on than vocabulary, so it counts only as far as the words bear it out."""
    low, high = _SUPPORT
    support = min(max((hardness - low) / (high - low), 0), 1)
    uses = Counter(use.pattern for use in grammar(sentences))
    hard = sum(pattern.level in HARD for pattern in uses)
    points = {"N4": 1, "N3": 1 + support}
    easier = sum(points.get(pattern.level, 0) * min(count, _MOST_USES) for pattern, count in uses.items())
    return min(easier / words + _HARD_POINTS * support * hard / max(words, _LEAST_WORDS), _MOST_GRAMMAR)


def vocabulary(sentences: Sequence[Sentence]) -> list[Word]:
    """The dictionary words that count. A slip of the pen is not a rare word."""
    uses: Counter[int] = Counter()
    words = []
    for sentence in sentences:
        # A sentence that only names a word, as これは憂鬱です does, shows no command of it.
        for word in sentence.content if len(sentence.content) > 1 else ():
            if word.entry and not _is_doubtful(word):
                uses[word.entry.id] += 1
                if uses[word.entry.id] <= _MOST_USES:
                    words.append(word)
    return words


def grammar(sentences: Sequence[Sentence]) -> list[Use]:
    return [use for sentence in sentences for use in sentence.uses if not use.pattern.basic]


def difficulty(word: Word) -> float:
    entry = word.entry
    if entry is None:
        return 0
    level = len(LEVELS) - entry.jlpt if entry.jlpt else max((_EASIEST_ZIPF - entry.zipf) / _ZIPF_STEP, 0)
    last = word.tokens[word.stem - 1].morpheme
    if last.lemma in _HELPERS:
        return min(level, LEVELS.index("N4"))
    # A loanword such as スマートフォン is rarer in print than it is hard.
    return min(level, LEVELS.index("N3" if last.origin == "外" else "N1"))


def word_level(word: Word) -> str:
    return LEVELS[round(difficulty(word))]


def origin(word: Word) -> str:
    return word.tokens[0].morpheme.origin


def _is_doubtful(word: Word) -> bool:
    """A hard word that is part of a pattern, a kanji alone as in 専問, or a kanji word found in hiragana."""
    if word.entry is None or difficulty(word) <= LEVELS.index("N4"):
        return False
    if word.tokens[0].morpheme.lemma in grammar_words():
        return True
    is_scrap = len(word.form) == 1 and not word.entry.jlpt
    return is_scrap or (max(word.form) <= "ゖ" and max(word.entry.headword) > "ヿ")
