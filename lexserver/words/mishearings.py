"""Slips of the ear and tongue, which owe nothing to kanji: ふいんき for 雰囲気, シュミレーション."""

import math
import re
from collections.abc import Iterator

from lexserver import paths
from lexserver.tables import read_table
from lexserver.text.japanese import jmdict
from lexserver.text.japanese.script import has_kanji, hiragana
from lexserver.words.guesses import Guess, confusions, listed, misread_zipf

SHORTEST = 3  # kana; one slip turns anything shorter into dozens of other words
_SEEN_NOT_HEARD = 0.5  # tenfold steps: a word in kanji is more often looked up from the page
_SWAPPED = 0.002
_MORA = re.compile(".[ぁぃぅぇぉゃゅょ]?")
_RULES = [
    (re.compile(row["typed"]), row["meant"].split(" "), float(row["chance"]), row["why"])
    for row in read_table(paths.DATA / "japanese" / "mishearings.tsv")
]
_NEIGHBOURS = confusions("close-sounds.tsv")


def misheard(typed: str, limit: int) -> list[Guess]:
    """The words whose reading is one slip away from these hiragana."""
    if len(typed) < SHORTEST:
        return []
    slips = {meant: (chance, why) for chance, meant, why in sorted(_corrections(typed)) if meant != typed}
    rows = listed(slips, "known")
    scored = sorted(
        ((misread_zipf(zipf) + math.log10(slips[key][0]), key, number) for key, number, zipf in rows),
        reverse=True,
    )
    guesses = []
    for score, key, number in scored[:limit]:
        entry = jmdict.entry(number)
        for form in [
            form for form in entry.readings if hiragana(form.text) == key and "irregular" not in form.notes
        ][:1]:
            spelling = entry.headword if form.only is None else (form.only or [form.text])[0]
            cost = _SEEN_NOT_HEARD * has_kanji(spelling)
            guesses.append(Guess(number, spelling, form.text, round(score - cost, 3), slips[key][1]))
    return guesses


def _corrections(typed: str) -> Iterator[tuple[float, str, str]]:
    """What may have been meant, with the chance of the slip and its description."""
    for pattern, outcomes, chance, why in _RULES:
        for match in pattern.finditer(typed):
            for meant in outcomes:
                yield (
                    chance,
                    typed[: match.start()] + meant + typed[match.end() :],
                    why.format(typed=match[0], meant=meant),
                )
    for place, kana in enumerate(typed):
        for meant, chance in _NEIGHBOURS.get(kana, {}).items():
            yield chance, typed[:place] + meant + typed[place + 1 :], f"it has {meant}, not {kana}"
    morae = _MORA.findall(typed)
    for place in range(len(morae) - 1):
        first, second = morae[place : place + 2]
        # Whole morae change places, or only their glides do: しゅみ for しみゅ.
        for meant in (second + first, first[0] + second[1:] + second[0] + first[1:]):
            whole = "".join([*morae[:place], meant, *morae[place + 2 :]])
            yield _SWAPPED, whole, f"two sounds have changed places: it has {meant}, not {first}{second}"
