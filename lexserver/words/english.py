"""Japanese words by their English meaning."""

import re
import unicodedata
from collections.abc import Iterator

from lexserver.text.english.lemmatiser import dictionary_forms
from lexserver.text.english.wordnet import word_classes
from lexserver.text.japanese import jmdict
from lexserver.words.index import WHOLE, Match, index

MOST_WORDS = 12
_MOST_LOOSE_WORDS = 4

# Costs are in tenfold steps of frequency.
_INFLECTED = 1.2  # "dogs" for "dog"
_WRONG_CLASS = {True: 2.0, False: 0.3}  # a noun for "to work", and a verb for "work"
_PART = 3.2
_SCATTERED = 4.5
_WORDS = re.compile(r"[^\W_]+")
_ASIDE = re.compile(r"\((?:[^()]|\([^()]*\))*\)")
_WHOLE = "SELECT gloss, verb, entry, sense, score FROM glosses WHERE gloss = ? ORDER BY place LIMIT ?"
_WITHIN = "SELECT gloss, verb, entry, sense, score FROM meanings WHERE meanings MATCH ? LIMIT ?"


def plain(meaning: str) -> tuple[str, bool]:
    """Its words without accents, punctuation or a leading article, and whether it is an infinitive."""
    if not meaning.isascii():
        meaning = re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFKD", meaning))
    first, *others = _WORDS.findall(meaning.lower()) or [""]
    if others and first in ("to", "a", "an", "the"):
        return " ".join(others), first == "to"
    return " ".join((first, *others)), False


def parts(gloss: str) -> tuple[str, bool, str]:
    """As `plain`, without what is in brackets; and then that."""
    if "(" not in gloss:
        return *plain(gloss), ""
    return *plain(_ASIDE.sub("", gloss)), " ".join(_ASIDE.findall(gloss))


def by_meaning(text: str, limit: int) -> Iterator[Match]:
    """Glosses that are the text, then those that have it in them, then those that have each of its words."""
    wanted, is_verb = plain(text)
    if not wanted or wanted.count(" ") >= MOST_WORDS:
        return
    whole = [
        Match(entry, score - _INFLECTED * (phrase != wanted), "meaning", "", gloss, sense=sense)
        for phrase in dict.fromkeys([wanted, wanted.replace(" ", ""), *_uninflected(wanted)])
        for gloss, entry, sense, score in _glosses(_WHOLE, phrase, is_verb, limit)
    ]
    yield from whole
    found = {match.entry for match in whole}
    scattered = " ".join(f'"{word}"' for word in wanted.split())
    for query, cost in (f'gloss: "{wanted}"', _PART), (scattered, _SCATTERED):
        if cost == _SCATTERED and len(found) >= limit:
            break
        for gloss, entry, sense, score in _glosses(_WITHIN, query, is_verb, limit):
            extra_words = min(max(gloss.count(" ") - wanted.count(" "), 0), 4)
            is_other_word = f" {wanted} " not in f" {gloss} "  # "hospitality" has the stem of "hospital"
            found.add(entry)
            yield Match(
                entry, score - cost - 0.2 * extra_words - is_other_word, "mention", "", gloss, sense=sense
            )


def as_listed(text: str, limit: int) -> Iterator[Match]:
    for gloss, entry, sense, score in _glosses(_WHOLE, *plain(text), limit):
        yield Match(entry, score, "meaning", "", gloss, sense=sense)


def _glosses(statement: str, query: str, is_verb: bool, limit: int) -> Iterator[tuple[str, int, int, float]]:
    """The best that fit, each with its entry, sense and score."""
    rows = index().execute(statement, (query, 60 + 3 * limit)) if query else ()
    for gloss, verb, entry, sense, score in rows:
        yield gloss, entry, sense, WHOLE + score - _WRONG_CLASS[is_verb] * (verb != is_verb)


def nearly(text: str, limit: int) -> Iterator[Match]:
    """For English that is in no gloss: its longer words one by one, each with a slip of typing mended."""
    for word in [word for word in plain(text)[0].split() if len(word) > 3][:_MOST_LOOSE_WORDS]:
        yield from by_meaning(_mended(word), limit)


def _mended(word: str) -> str:
    from rapidfuzz import process
    from rapidfuzz.distance import OSA

    if dictionary_forms(word):
        return word
    near = [
        (lexicon.uses.get(lemma, 0), lemma)
        for lexicon in word_classes().values()
        for lemma, _, _ in process.extract(word, lexicon.senses.keys(), scorer=OSA.distance, score_cutoff=1)
    ]
    return max(near, default=(0, word))[1]


def begun(text: str, limit: int) -> Iterator[Match]:
    rows = index().execute(_WITHIN, (f'gloss: ^"{plain(text)[0]}"*', 3 * limit))
    for gloss, _, entry, sense, score in rows:
        yield Match(entry, score - gloss.count(" "), "wildcard", "", gloss, sense=sense)


def explain(match: Match) -> str:
    """Quotes the gloss. It reads the entry, so it is left until a match is known to be shown."""
    glosses = jmdict.entry(match.entry).senses[match.sense or 0].glosses
    gloss = next((gloss for gloss in glosses if parts(gloss)[0] == match.form), glosses[0])
    return f"means “{gloss}”"


def _uninflected(phrase: str) -> Iterator[str]:
    """With its first or its last word in a dictionary form: "ran away", "school children"."""
    words = phrase.split()
    for place in {0, len(words) - 1}:
        for lemmas in dictionary_forms(words[place]).values():
            yield from (plain(" ".join([*words[:place], lemma, *words[place + 1 :]]))[0] for lemma in lemmas)
