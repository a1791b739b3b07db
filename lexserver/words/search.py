"""One search for every way of typing a word. Each way scores its matches on one scale, and the best win."""

import re
import unicodedata
from collections.abc import Iterator
from functools import partial
from typing import Any

from lexserver.errors import TooLargeError, UserError
from lexserver.text.japanese import jmdict
from lexserver.text.japanese.romaji import to_kana
from lexserver.text.japanese.script import HIRAGANA, KANJI, fold, is_kana, visible
from lexserver.words import english, forms
from lexserver.words.entries import named, shown
from lexserver.words.guesses import worded
from lexserver.words.index import Match
from lexserver.words.phrases import words_in
from lexserver.words.ranking import has_whole_word, ranked

DEFAULT_LIMIT = 20
MOST_RESULTS = 200
MAX_LENGTH = 300

# Costs are in tenfold steps of frequency.
_OTHER_SCRIPT = 1.0  # ハシ for はし
_UNLIKELY_ROMAJI = 0.8  # きんえん for "kinen"
_LOOSE_AND_ALSO_ENGLISH = 2.5  # "same" as さあめ, or as a form of 冷める
_JAPANESE = re.compile(f"[{KANJI}{HIRAGANA}]")
_AROUND = " \"'“”‘’「」『』()[]【】<>〈〉《》。、,.!~〜…・"
_ENOUGH = 5  # words, with which a text need not also be taken apart


def search(query: str, limit: int = DEFAULT_LIMIT, *, exact: bool = False) -> dict[str, Any]:
    """The answer of /api/words: `words`, best first, each with why it matched.

    An `exact` search finds only a spelling, a reading or a whole meaning as the dictionary lists it.
    """
    return {"query": query, "words": [_shown(match) for match in matches(query, limit, exact=exact)]}


def matches(query: str, limit: int = DEFAULT_LIMIT, *, exact: bool = False) -> list[Match]:
    if len(query) > MAX_LENGTH:
        advice = f"Look up a word or a sentence of at most {MAX_LENGTH} characters, or paste it into Read."
        raise TooLargeError("query-too-long", f"That is too long to look up. {advice}")
    # Voicing marks that were typed apart from their kana would become a space and a combining mark.
    typed = unicodedata.normalize("NFKC", visible(query).replace("゛", "\u3099").replace("゜", "\u309a"))
    if not typed:
        raise UserError("empty-query", "Type a word in Japanese, romaji or English.")
    if exact:
        return ranked([*_as_typed(typed), *english.as_listed(typed, limit)])[:limit]
    found = ranked(_found(typed, limit))
    if not found and "?" in typed:  # a question mark, then, and no wildcard
        found = ranked(_found(typed.replace("?", ""), limit))
    return found[:limit]


def _found(typed: str, limit: int) -> Iterator[Match]:
    bare = typed.strip(_AROUND)
    if bare != typed:  # punctuation is sometimes part of the word
        yield from _as_typed(typed)
    text = fold(bare)
    if re.search("[*?]", text):
        yield from _by_pattern(text, limit)
    elif _JAPANESE.search(text):
        yield from _japanese(bare, limit)
    elif text:
        yield from _latin(bare, limit)


def _japanese(typed: str, limit: int) -> list[Match]:
    joined = typed.replace(" ", "")
    text = fold(joined)
    found: list[Match] = []
    if len(text) <= forms.LONGEST_WORD:
        found = list(_as_typed(joined))
        if not found and re.search("[a-z]", text):  # as an input method leaves it: 食beru, にほn
            text = next(iter(to_kana(text)), text)
            found += forms.as_listed(text)
        found += [*forms.respelt(text), *forms.inflected(text, forms.as_listed)]
        if is_kana(text):
            found += forms.by_sound(text)
        if len(text) > 1 and not has_whole_word(found):
            found += forms.inflected(text, forms.by_sound if is_kana(text) else forms.respelt)
            found += forms.unlisted_spelling(text)
        # A word in kana that is right as it stands is no slip of the eye, though one in kanji may be: 人口.
        may_be_misspelt = not (is_kana(text) and has_whole_word(found))
        found += [*_guesses(joined, by_look=may_be_misspelt), *forms.begun(text, limit)]
    return found if has_whole_word(found) or len(found) >= _ENOUGH else [*found, *words_in(typed)]


def _latin(typed: str, limit: int) -> list[Match]:
    text = fold(typed)
    meant = list(english.by_meaning(text, limit))
    is_english = any(match.kind == "meaning" for match in meant)
    if not is_english or (typed.isupper() and len(typed) > 1):  # "sit" is no ＳＩＴ
        meant += forms.as_listed(text)
    readings = to_kana(text) if len(text) <= 3 * forms.LONGEST_WORD else []
    read = []
    for place, kana in enumerate(filter(is_kana, readings)):
        by_sound = partial(forms.by_sound, romaji=True)
        found = list(by_sound(kana))
        if place < 3:
            found += forms.inflected(kana, forms.as_listed if has_whole_word(found) else by_sound)
        if place == 0 and not is_english:
            found += [*_guesses(kana, by_look=False), *forms.begun(kana, limit)]
        for match in found:
            cost = _UNLIKELY_ROMAJI * bool(place)
            cost += _LOOSE_AND_ALSO_ENGLISH * (is_english and match.kind != "sound")
            read.append(_from_romaji(match, text)._replace(score=match.score - cost))
    if " " in text and readings and not has_whole_word([*meant, *read]):
        read += words_in(readings[0])
    return [*meant, *read] or _unfinished(text, limit) or list(english.nearly(text, limit))


def _unfinished(text: str, limit: int) -> list[Match]:
    """Romaji that stops in the middle of a syllable, or the start of a word in Latin letters."""
    starts = [text, *(kana for vowel in "aiueo" for kana in to_kana(text + vowel)[:1])]
    return [match for start in starts for match in forms.begun(start, limit)]


def _by_pattern(text: str, limit: int) -> Iterator[Match]:
    pattern = re.sub(r"\*+", "*", text.replace(" ", ""))
    if not pattern.strip("*?"):
        raise UserError("only-wildcards", "Give at least one letter with the wildcards, as in 食* or ?強.")
    for each in dict.fromkeys([pattern, *to_kana(pattern)[:1]]):
        yield from forms.by_pattern(each, limit)
    if re.fullmatch(r"[a-z ]{3,}\*", text):
        yield from english.begun(text[:-1], limit)


def _guesses(typed: str, *, by_look: bool) -> Iterator[Match]:
    # These bring the kanji graph, which a command that looks English up can do without.
    from lexserver.words.misreadings import misread
    from lexserver.words.misspellings import misspelt

    ways = {"misreading": misread(typed), "misspelling": misspelt(typed) if by_look else []}
    for kind, guesses in ways.items():
        for guess in guesses:
            yield Match(guess.entry, guess.score, kind, guess.reason, guess.spelling, guess.reading)


def _as_typed(typed: str) -> Iterator[Match]:
    """The index does not tell hiragana from katakana, but the typist did: パン is bread."""
    for match in forms.as_listed(fold(typed)):
        first, *others = jmdict.entry(match.entry).readings
        usual = [first.text, *(form.text for form in others if form.common)]
        cost = _OTHER_SCRIPT * (is_kana(typed) and typed not in usual)
        yield match._replace(score=match.score - cost)


def _from_romaji(match: Match, text: str) -> Match:
    if match.kind == "sound":
        return match._replace(why=f"“{text}” in romaji")
    return match._replace(why=f"“{text}” in romaji, {match.why}") if match.kind == "length" else match


def _shown(match: Match) -> dict[str, Any]:
    entry = jmdict.entry(match.entry)
    is_english = match.sense is not None
    heading = (entry.senses[match.sense or 0].only or [])[:1] if is_english else [match.form, match.reading]
    why = english.explain(match) if is_english else worded(match.why)
    if match.kind == "exact" and (note := _warning(entry, match.form)):
        heading, why = [], f"{note} form of {entry.headword}"
    return shown(entry, *heading) | {"why": why, "match": match.kind, "sense": match.sense}


def _warning(entry: jmdict.Entry, key: str) -> str | None:
    """JMdict lists 學校 so that it can be found, and a learner should be shown 学校."""
    form = named(entry.forms, [key])
    if form is None or form in (*entry.spellings[:1], entry.readings[0]):
        return None
    notes = [note for note in form.notes if note in ("irregular", "outdated")]
    return f"an {notes[0]}" if notes else None
