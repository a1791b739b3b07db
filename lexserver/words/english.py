"""Japanese words by their English meaning."""

import re
import unicodedata
from collections.abc import Iterable, Iterator

from lexserver.text.english.lemmatiser import dictionary_forms
from lexserver.text.english.wordnet import word_classes
from lexserver.text.japanese import jmdict
from lexserver.words.index import WHOLE, Match, index

END = "0end"  # the last token of every indexed gloss, so that a phrase can ask for the whole of one
MOST_WORDS = 12
_MOST_LOOSE_WORDS = 4

# Costs are in tenfold steps of frequency.
_INFLECTED = 1.2  # "dogs" for "dog"
_SAME_STEM = 3.5  # "hospitality" for "hospital"
_WRONG_CLASS = {True: 2.0, False: 0.3}  # a noun for "to work", and a verb for "work"
_PART = 3.2
_SCATTERED = 4.5
_WORDS = re.compile(r"[^\W_]+")
_ASIDE = re.compile(r"\((?:[^()]|\([^()]*\))*\)")
_ROWS = "SELECT gloss, verb, entry, sense, score FROM meanings WHERE meanings MATCH ? LIMIT ?"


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
    phrases = dict.fromkeys([wanted, wanted.replace(" ", ""), *_uninflected(wanted)])
    costs = {phrase: _INFLECTED * (phrase != wanted) for phrase in phrases}
    scattered = " ".join(f'"{word}"' for word in wanted.split())
    found: set[int] = set()
    ways = (_whole(phrases), _SAME_STEM), (f'gloss: "{wanted}"', _PART), (scattered, _SCATTERED)
    for query, otherwise in ways:
        if otherwise == _SCATTERED and len(found) >= limit:
            break
        for gloss, entry, sense, score in _glosses(query, is_verb, limit):
            extra_words = min(max(gloss.count(" ") - wanted.count(" "), 0), 4)
            cost = costs.get(gloss, otherwise + 0.2 * extra_words + (f" {wanted} " not in f" {gloss} "))
            found.add(entry)
            yield Match(
                entry, score - cost, "meaning" if gloss in costs else "mention", "", gloss, sense=sense
            )


def as_listed(text: str, limit: int) -> Iterator[Match]:
    wanted, is_verb = plain(text)
    if not wanted or not wanted.isascii():
        return
    for gloss, entry, sense, score in _glosses(_whole([wanted]), is_verb, limit):
        if gloss == wanted:  # and not merely of the same stem
            yield Match(entry, score, "meaning", "", gloss, sense=sense)


def _whole(phrases: Iterable[str]) -> str:
    return " OR ".join(f'gloss: ^"{phrase} {END}"' for phrase in phrases)


def _glosses(query: str, is_verb: bool, limit: int) -> Iterator[tuple[str, int, int, float]]:
    """The best that fit a full-text query, each with its entry, sense and score."""
    for gloss, verb, entry, sense, score in index().execute(_ROWS, (query, 60 + 3 * limit)):
        cost = _WRONG_CLASS[is_verb] * (verb != is_verb)
        yield gloss.removesuffix(f" {END}"), entry, sense, WHOLE + score - cost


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
    for gloss, _, entry, sense, score in index().execute(_ROWS, (f'gloss: ^"{plain(text)[0]}"*', 3 * limit)):
        yield Match(
            entry, score - gloss.count(" "), "wildcard", "", gloss.removesuffix(f" {END}"), sense=sense
        )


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
