"""Non-words that are one look-alike character from a real word: 専問 for 専門.

The tokeniser breaks such a word into scraps. It is a slip if the real word, mistyped so, is much likelier
than those scraps side by side.
"""

from collections.abc import Iterator
from functools import lru_cache
from itertools import islice

from lexserver.text.japanese import jmdict
from lexserver.text.japanese.script import has_kanji
from lexserver.text.japanese.words import Word
from lexserver.words.guesses import Guess
from lexserver.words.misspellings import misspelt
from lexserver.writing.composition import Composition
from lexserver.writing.joins import word_joins
from lexserver.writing.mistakes import Correction
from lexserver.writing.sentence import Sentence

_MOST_SUSPECTS = 150  # in one text, since each costs a search
_LONGEST = 5  # characters
_BILLION = 9  # a zipf is the log of uses in this many digits of words
_LEAST_ODDS = 0.5  # log10
_LEAST_ZIPF = 3.0  # of the word that was meant
_WEAK_JOIN = -1.0
_UNKNOWN_ZIPF = 1.0
_APART = ("連体詞", "副詞", "代名詞", "助詞", "助動詞")


def slips(composition: Composition) -> Iterator[Correction]:
    suspects = (run for sentence in composition.sentences for run in _suspects(sentence))
    done = 0
    for run in islice(suspects, _MOST_SUSPECTS):
        typed = "".join(word.form for word in run)
        if run[0].start < done or not (found := _meant(typed)):
            continue
        guess, meant = found
        as_typed = sum(_zipf(word) - _BILLION for word in run) + _BILLION
        if guess.score - as_typed >= _LEAST_ODDS:
            done = run[-1].end
            why = guess.why.partition(";")[0]
            yield Correction((run[0].start, done), typed, meant, f"{why[0].upper()}{why[1:]}.")


def _suspects(sentence: Sentence) -> Iterator[list[Word]]:
    words = sentence.words
    for at, word in enumerate(words):
        if not _is_scrap(word):
            continue
        for first, last in ((at - 1, at + 1), (at, at + 2), (at, at + 1)):
            run = words[max(first, 0) : last]
            if len(run) == last - first and _may_be_one_word(run):
                yield run


def _is_scrap(word: Word) -> bool:
    first = word.tokens[0].morpheme
    if first.pos.startswith("名詞-数詞") or max(word.form) <= "ゖ":
        return False
    return len(word.form) == 1 or not first.origin


def _may_be_one_word(run: list[Word]) -> bool:
    if not 1 < sum(len(word.form) for word in run) <= _LONGEST or run[0].form[0] <= "ゖ":
        return False
    if len(run) == 1:
        return True
    first, second = run
    if first.end != second.start or any(word.tokens[0].morpheme.pos == "名詞-数詞" for word in run):
        return False
    if second.form[0] <= "ゖ":  # an ending that has lost its verb, unless it follows well as it is
        return word_joins([first.tokens[-1], second.tokens[0]])[1] < _WEAK_JOIN
    last = first.tokens[-1].morpheme
    if len(first.form) > 1 and (last.conjugation.startswith(("連体", "終止")) or last.pos.startswith(_APART)):
        return False  # 会う人 and 同じ頃 are whole words side by side
    # A name takes any suffix: 田中氏, 東京都.
    return not (len(first.form) > 1 and first.tokens[0].morpheme.origin == "固")


def _zipf(word: Word) -> float:
    if word.entry:
        return word.entry.zipf
    return _LEAST_ZIPF if word.tokens[0].morpheme.origin else _UNKNOWN_ZIPF


@lru_cache(maxsize=2**12)
def _meant(typed: str) -> tuple[Guess, str] | None:
    """The likeliest word, and the typed text with its one character put right."""
    if not has_kanji(typed) or jmdict.find(typed):
        return None
    for guess in misspelt(typed, 3):
        wrong = [
            at for at, (one, other) in enumerate(zip(typed, guess.spelling, strict=False)) if one != other
        ]
        if wrong and guess.why.count("looks like") == 1 and jmdict.entry(guess.entry).zipf >= _LEAST_ZIPF:
            at = wrong[0]
            return guess, typed[:at] + guess.spelling[at] + typed[at + 1 :]
    return None
