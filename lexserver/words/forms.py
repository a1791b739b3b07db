"""Words by their Japanese: as listed, by sound, inflected, respelt, begun or with wildcards.

Costs are in tenfold steps of frequency.
"""

import json
import re
from collections.abc import Callable, Iterator

from lexserver.text.japanese import jmdict
from lexserver.text.japanese.romaji import short_sound, sound
from lexserver.text.japanese.script import has_kanji, is_kana
from lexserver.words import spellings
from lexserver.words.entries import heading
from lexserver.words.index import WHOLE, Match, index, listed
from lexserver.words.inflection import Deinflection, deinflect

LONGEST_WORD = 40

_RESPELT = 0.5
_LENGTH = 1.2  # a long vowel typed short, which romaji often does
_LENGTH_IN_KANA = 3.0  # and kana seldom does, or a short one typed long
_BEGUN = 1.6
_LETTER_TO_COME = 0.25
_MOST_RESPELT_LEMMAS = 10
_LAST = "\U0010ffff"

Finder = Callable[[str], Iterator[Match]]


def as_listed(text: str) -> Iterator[Match]:
    # Kanji say which word is meant, so that no guess should outrank them.
    bonus = WHOLE + 2 * has_kanji(text)
    why = "reading" if is_kana(text) else "spelling"
    return (Match(entry, known + bonus, "exact", f"exact {why}", text) for entry, known in listed(text))


def by_sound(kana: str, *, romaji: bool = False) -> Iterator[Match]:
    """ちゅーごく is ちゅうごく, and "tokyo" is とうきょう."""
    said = sound(kana)
    for (key,) in index().execute("SELECT key FROM sounds WHERE sound = ?", (short_sound(kana),)):
        if sound(key) == said:
            cost, kind, why = _RESPELT * (key != kana) / (2 if romaji else 1), "sound", f"sounds like {kana}"
        else:
            is_shortened = re.fullmatch("ー*".join(map(re.escape, said)) + "ー*", sound(key))
            cost = _LENGTH if romaji and is_shortened else _LENGTH_IN_KANA
            kind, why = "length", "with a long vowel" if is_shortened else "with another vowel length"
        yield from (Match(entry, WHOLE + known - cost, kind, why, key) for entry, known in listed(key))


def respelt(text: str) -> Iterator[Match]:
    for key in spellings.respellings(text):
        for entry, known in listed(key):
            yield Match(entry, 2 * WHOLE + known - _RESPELT, "variant", _way_to_write(entry, key), key)


def partly_in_kana(text: str) -> Iterator[Match]:
    for typed in (text, *spellings.respellings(text)[:1]):
        for entry, known, key in spellings.partly_in_kana(typed):
            yield Match(entry, WHOLE + known - _RESPELT, "variant", _way_to_write(entry, key), key)


def inflected(text: str, find: Finder, most: int | None = None) -> Iterator[Match]:
    """`find` looks the dictionary forms up. If it is slow, `most` limits how many are tried."""
    lemmas: dict[str, list[Deinflection]] = {}
    for each in deinflect(text):
        lemmas.setdefault(each.text, []).append(each)
    for lemma, ways in list(lemmas.items())[:most]:
        for match in find(lemma):
            entry = jmdict.entry(match.entry)
            if way := next((way for way in ways if way.fits(entry)), None):
                why = way.describe(heading(entry, match.form)[0])
                yield match._replace(score=match.score - way.doubt, kind="inflection", why=why)


def unlisted_spelling(text: str) -> Iterator[Match]:
    yield from partly_in_kana(text)
    yield from inflected(text, partly_in_kana, _MOST_RESPELT_LEMMAS)


def begun(text: str, limit: int) -> Iterator[Match]:
    query = """
        SELECT entry, key, known - ? * (length(key) - ?) AS score FROM forms
        WHERE key > ? AND key < ? ORDER BY score DESC LIMIT ?
    """
    rows = jmdict.database().execute(query, (_LETTER_TO_COME, len(text), text, text + _LAST, 2 * limit))
    return (Match(entry, score - _BEGUN, "prefix", f"begins with {text}", key) for entry, key, score in rows)


def by_pattern(pattern: str, limit: int) -> Iterator[Match]:
    """`*` is any letters and `?` is one. SQLite never retries an earlier `*`, so a scan is the worst."""
    start, glob = re.split("[*?]", pattern)[0], pattern.replace("[", "[[]")
    query = "SELECT entry, key, known FROM forms WHERE {} AND key GLOB ? ORDER BY known DESC LIMIT ?"
    if has_kanji(pattern) and not start:
        keys = json.dumps(spellings.with_kanji(pattern, glob))
        among, bounds = "key IN (SELECT value FROM json_each(?))", [keys]
    else:
        among, bounds = "key >= ? AND key < ?", [start, start + _LAST]
    rows = jmdict.database().execute(query.format(among), (*bounds, glob, 4 * limit))
    return (Match(entry, known, "wildcard", f"fits {pattern}", key) for entry, key, known in rows)


def _way_to_write(entry: int, key: str) -> str:
    return f"another way to write {heading(jmdict.entry(entry), key)[0]}"
