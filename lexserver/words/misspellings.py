"""Find a word that was typed with a look-alike in it: 未期 for 末期, カ士 for 力士."""

import math
import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations
from os.path import commonprefix
from typing import NamedTuple

from lexserver.kanji.graph import likeness, look_alikes
from lexserver.kanji.shapes import shapes
from lexserver.text.japanese import jmdict
from lexserver.text.japanese.script import HIRAGANA, fold, has_kanji, is_kana
from lexserver.text.japanese.trie import NOWHERE, ROOT, trie
from lexserver.words.alignment import uses
from lexserver.words.guesses import MOST_GUESSES, Guess, best_of_each, confusions, listed
from lexserver.words.inflection import deinflect

LONGEST_WORD = 24
_MISTAKEN = 0.05  # how often a kanji is taken for another; the shape graph says for which
_SOUNDS_ALIKE = 4  # times likelier, since an input method offers it: 専問 for 専門
_LOOK_ALIKES = 45
_LEAST_LIKENESS = 0.002
_DOUBLE_SLIPS = 8  # the likeliest swaps, which are also tried two at a time
_MOST_LEMMAS = 16
_KANA_ENDING = re.compile(f"[{HIRAGANA}]+$")
_KANA = confusions("look-alike-kana.tsv")


class _Swap(NamedTuple):
    chance: float
    typed: str
    meant: str
    key: str  # `meant`, folded


def misspelt(text: str, limit: int = MOST_GUESSES) -> list[Guess]:
    """The words that look like `text`, inflected or not, likeliest first. None is itself written so.

    Hiragana and katakana must be as they were typed: カ looks like 力, and か does not.
    """
    if not 1 < len(text) <= 2 * LONGEST_WORD or not text.isprintable():
        return []
    if len(typed := unicodedata.normalize("NFKC", text)) > LONGEST_WORD:
        return []
    return best_of_each([*_as_written(typed), *_inflected(typed)])[:limit]


def _as_written(typed: str) -> Iterator[Guess]:
    spellings = dict(_respellings(typed))
    by_key = defaultdict(list)
    for spelling in spellings:
        by_key[fold(spelling)].append(spelling)
    for key, number, zipf in listed(by_key):
        entry = jmdict.entry(number)
        forms = {unicodedata.normalize("NFKC", form.text): form.text for form in entry.forms}
        for spelling in () if typed in forms else filter(forms.__contains__, by_key[key]):
            swaps, written = spellings[spelling], forms[spelling]
            reading = (
                next(iter(entry.readings_of(written)), entry.readings[0].text)
                if has_kanji(written)
                else written
            )
            score = zipf + sum(math.log10(_chance(swap)) for swap in swaps)
            yield Guess(
                number, written, reading, round(score, 3), "; ".join(dict.fromkeys(map(_explain, swaps)))
            )


def _inflected(typed: str) -> Iterator[Guess]:
    """Only a stem's kanji are doubted, since its ending has just been taken at its word."""
    folded = fold(typed)
    lemmas = defaultdict(list)
    for way in deinflect(folded) if has_kanji(typed) else ():
        if way.text != folded:
            stem = len(commonprefix([folded, way.text]))  # noqa: RUF071 - not paths
            lemmas[typed[:stem] + way.text[stem:]].append(way)
    for lemma, ways in list(lemmas.items())[:_MOST_LEMMAS]:
        for guess in _as_written(lemma):
            fitting = [way for way in ways if way.fits(jmdict.entry(guess.entry))]
            if fitting and _KANA_ENDING.findall(guess.spelling) == _KANA_ENDING.findall(lemma):
                why = f"{guess.why}; {fitting[0].describe(guess.spelling)}"
                yield guess._replace(score=round(guess.score - fitting[0].doubt, 3), reason=why)


def _respellings(typed: str) -> Iterator[tuple[str, tuple[_Swap, ...]]]:
    """With two of the likeliest changes, with one character changed, and with it changed throughout."""
    swaps = list(map(_swaps, typed))
    edits = ((swap, place) for place, own in enumerate(swaps) for swap in own[:_DOUBLE_SLIPS])
    for (one, first), (other, second) in combinations(sorted(edits, reverse=True)[:_DOUBLE_SLIPS], 2):
        if first != second:
            yield _changed(_changed(typed, first, one), second, other), (one, other)
    keys, folded = trie(), fold(typed)
    for place, own in enumerate(swaps):
        node, rest = keys.after(ROOT, folded[:place]), folded[place + 1 :]
        if node == NOWHERE:
            return
        for swap in own:
            if keys.has(swap.key + rest, node):
                yield _changed(typed, place, swap), (swap,)
        if typed[place] in typed[place + 1 :]:
            yield from ((typed.replace(swap.typed, swap.meant), (swap,)) for swap in own)


def _changed(text: str, place: int, swap: _Swap) -> str:
    return text[:place] + swap.meant + text[place + 1 :]


@lru_cache(maxsize=2048)
def _swaps(typed: str) -> list[_Swap]:
    # Hiragana are too round to be taken for kanji.
    alike = [] if "ぁ" <= typed <= "ゖ" else look_alikes(typed, _LOOK_ALIKES if has_kanji(typed) else 1)
    chances = {kanji: _MISTAKEN * score for kanji, score in alike if score > _LEAST_LIKENESS}
    chances |= _KANA.get(typed, {})
    return sorted(
        (_Swap(chance, typed, meant, fold(meant)) for meant, chance in chances.items()), reverse=True
    )


def _chance(swap: _Swap) -> float:
    """P(typed | meant). The graph is noisy, so its two directions are averaged."""
    if swap.meant in _KANA.get(swap.typed, ()) or not shapes().is_candidate(swap.typed):
        return swap.chance
    back = _MISTAKEN * likeness(swap.meant, swap.typed)
    return (swap.chance + back) / 2 * (_SOUNDS_ALIKE if _shared_reading(swap) else 1)


def _shared_reading(swap: _Swap) -> str:
    typed, meant = (
        [use.kana for use in uses(kanji)[:3] if use.kind == "on" and use.kana == use.base]
        for kanji in (swap.typed, swap.meant)
    )
    return next((kana for kana in meant if kana in typed), "")


def _explain(swap: _Swap) -> str:
    typed, meant = swap.typed, swap.meant
    scripts = _script(typed), _script(meant)
    if scripts[0] != scripts[1]:
        return f"the {scripts[0]} {typed} looks like the {scripts[1]} {meant}"
    if scripts[0] == "kanji" and (reading := _shared_reading(swap)):
        return f"{typed} looks like {meant}, and both are read {reading}"
    return f"{typed} looks like {meant}"


def _script(character: str) -> str:
    if has_kanji(character):
        return "kanji"
    name = unicodedata.name(character, "").lower().split()
    if "prolonged" in name:
        return "long-vowel mark"
    return ("small " if "small" in name else "") + name[0] if is_kana(character) else "symbol"
