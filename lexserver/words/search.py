"""One search for every way of typing a word. Each way scores its matches on one scale, and the best win."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from functools import partial
from typing import Any

from lexserver.errors import TooLargeError, UserError
from lexserver.text.japanese import jmdict
from lexserver.text.japanese.romaji import to_kana
from lexserver.text.japanese.script import HIRAGANA, KANJI, fold, is_kana, visible
from lexserver.words import english, forms
from lexserver.words.entries import shown
from lexserver.words.index import Match
from lexserver.words.misreadings import misread
from lexserver.words.phrases import words_in

DEFAULT_LIMIT = 20
MOST_RESULTS = 200
MAX_LENGTH = 300

# Costs are in tenfold steps of frequency.
_OTHER_SCRIPT = 1.0  # ハシ for はし
_UNLIKELY_ROMAJI = 0.8  # きんえん for "kinen"
_LOOSE_AND_ALSO_ENGLISH = 2.5  # "same" as さあめ, or as a form of 冷める
_JAPANESE = re.compile(f"[{KANJI}{HIRAGANA}]")
_AROUND = " \"'“”‘’「」『』()[]【】<>〈〉《》。、,.!~〜…・"
_WHOLE_WORDS = {"exact", "sound", "variant", "inflection", "meaning"}
# The lowest places for the best matches of a kind, however common the other words are. What was typed
# rightly is first (下 for した, and only then する), "same" shows さめ, and homophones do not bury a guess.
_IN_SIGHT = [
    ({"exact"}, [0]),
    ({"meaning"}, [2]),
    ({"sound"}, [3]),
    ({"misreading", "misspelling"}, [7, 8, 9]),
]


def search(query: str, limit: int = DEFAULT_LIMIT) -> dict[str, Any]:
    """The answer of /api/words: `words`, best first, each with why it matched."""
    return {"query": query, "words": [_shown(match) for match in matches(query, limit)]}


def matches(query: str, limit: int = DEFAULT_LIMIT) -> list[Match]:
    if len(query) > MAX_LENGTH:
        advice = f"Look up a word or a sentence of at most {MAX_LENGTH} characters, or paste it into Read."
        raise TooLargeError("query-too-long", f"That is too long to look up. {advice}")
    # Voicing marks that were typed apart from their kana would become a space and a combining mark.
    typed = unicodedata.normalize("NFKC", visible(query).replace("゛", "\u3099").replace("゜", "\u309a"))
    if not typed:
        raise UserError("empty-query", "Type a word in Japanese, romaji or English.")
    found = _ranked(_found(typed, limit))
    if not found and "?" in typed:  # a question mark, then, and no wildcard
        found = _ranked(_found(typed.replace("?", ""), limit))
    return found[:limit]


def _found(typed: str, limit: int) -> Iterator[Match]:
    text = fold(typed)
    yield from (_in_script(match, typed) for match in forms.as_listed(text))
    if not (text := text.strip(_AROUND)):
        return
    if re.search("[*?]", text):
        yield from _by_pattern(text, limit)
    elif _JAPANESE.search(text):
        yield from _japanese(typed.strip(_AROUND), limit)
    else:
        yield from _latin(text, limit)


def _japanese(typed: str, limit: int) -> list[Match]:
    text = fold(typed).replace(" ", "")
    found = []
    if len(text) <= forms.LONGEST_WORD:
        found = [_in_script(match, typed) for match in forms.as_listed(text)]
        if not found and re.search("[a-z]", text):  # as an input method leaves it: 食beru, にほn
            text = next(iter(to_kana(text)), text)
            found += forms.as_listed(text)
        found += [*forms.respelt(text), *forms.inflected(text, forms.as_listed)]
        if is_kana(text):
            found += forms.by_sound(text)
        if len(text) > 1 and not _has_whole_word(found):
            found += forms.inflected(text, forms.by_sound if is_kana(text) else forms.respelt)
            found += forms.unlisted_spelling(text)
        found += [*_guesses(typed.replace(" ", "")), *forms.begun(text, limit)]
    # A guess at a spelling leaves room for two real words side by side; anything else explains the text.
    is_explained = any(match.kind != "misspelling" for match in found)
    return found if is_explained else [*found, *words_in(typed)]


def _latin(text: str, limit: int) -> list[Match]:
    meant = [*forms.as_listed(text), *english.by_meaning(text, limit)]
    is_english = any(match.kind == "meaning" for match in meant)
    readings = to_kana(text) if len(text) <= 3 * forms.LONGEST_WORD else []
    read = []
    for place, kana in enumerate(filter(is_kana, readings)):
        by_sound = partial(forms.by_sound, romaji=True)
        found = list(by_sound(kana))
        if place < 3:
            found += forms.inflected(kana, forms.as_listed if _has_whole_word(found) else by_sound)
        if place == 0 and not is_english:
            found += [*_guesses(kana), *forms.begun(kana, limit)]
        for match in found:
            cost = _UNLIKELY_ROMAJI * bool(place)
            cost += _LOOSE_AND_ALSO_ENGLISH * (is_english and match.kind != "sound")
            read.append(_from_romaji(match, text)._replace(score=match.score - cost))
    return [*meant, *read] or _unfinished(text, limit)


def _unfinished(text: str, limit: int) -> list[Match]:
    """Romaji that stops in the middle of a syllable, or the start of a word in Latin letters."""
    starts = [text, *to_kana(re.sub("[b-df-hj-np-tv-z]{1,2}$", "", text))[:1]]
    return [match for start in starts for match in forms.begun(start, limit)]


def _by_pattern(text: str, limit: int) -> Iterator[Match]:
    pattern = re.sub(r"\*+", "*", text.replace(" ", ""))
    if not pattern.strip("*?"):
        raise UserError("only-wildcards", "Give at least one letter with the wildcards, as in 食* or ?強.")
    for each in dict.fromkeys([pattern, *to_kana(pattern)[:1]]):
        yield from forms.by_pattern(each, limit)
    if re.fullmatch(r"[a-z ]{3,}\*", text):
        yield from english.begun(text[:-1], limit)


def _guesses(typed: str) -> Iterator[Match]:
    for guess in misread(fold(typed)) if is_kana(typed) else ():
        yield Match(guess.entry, guess.score, "misreading", guess.why, guess.spelling, guess.reading)


def _in_script(match: Match, typed: str) -> Match:
    """Folding lost whether it was hiragana or katakana, which tells ぱん from パン."""
    if not is_kana(typed):
        return match
    first, *others = jmdict.entry(match.entry).readings
    is_so = first.text == typed or any(form.text == typed and form.common for form in others)
    return match if is_so else match._replace(score=match.score - _OTHER_SCRIPT)


def _from_romaji(match: Match, text: str) -> Match:
    if match.kind == "sound":
        return match._replace(why=f"“{text}” in romaji")
    return match._replace(why=f"“{text}” in romaji, {match.why}") if match.kind == "length" else match


def _has_whole_word(found: list[Match]) -> bool:
    return any(match.kind in _WHOLE_WORDS for match in found)


def _ranked(found: Iterable[Match]) -> list[Match]:
    best: dict[int, Match] = {}
    ranked = sorted(found, key=lambda match: -match.score)
    # An exact match is explained as one, even if the entry scores higher by another way.
    for match in (*ranked, *(match for match in reversed(ranked) if match.kind == "exact")):
        if match.entry not in best or match.kind == "exact":
            best[match.entry] = match
    ranked = list(best.values())
    for kinds, places in _IN_SIGHT:
        for place, match in zip(places, [match for match in ranked if match.kind in kinds], strict=False):
            if ranked.index(match) > place:
                ranked.remove(match)
                ranked.insert(place, match)
    return ranked


def _shown(match: Match) -> dict[str, Any]:
    entry = jmdict.entry(match.entry)
    is_english = match.sense is not None
    heading = (entry.senses[match.sense or 0].only or [])[:1] if is_english else [match.form, match.reading]
    why = english.explain(match) if is_english else match.why
    if match.kind == "exact" and (note := _warning(entry, match.form)):
        heading, why = [], f"{note} form of {entry.headword}"
    return shown(entry, *heading) | {"why": why, "match": match.kind, "sense": match.sense}


def _warning(entry: jmdict.Entry, key: str) -> str | None:
    """JMdict lists 學校 so that it can be found, and a learner should be shown 学校."""
    others = [form for form in (*entry.spellings[1:], *entry.readings[1:]) if fold(form.text) == key]
    notes = [note for form in others[:1] for note in form.notes if note in ("irregular", "outdated")]
    return f"an {notes[0]}" if notes else None
