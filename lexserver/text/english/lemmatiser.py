"""From a form and its tag to the form in a dictionary."""

import re
from functools import lru_cache

from lexserver import paths
from lexserver.tables import read_table
from lexserver.text.english.wordnet import WordClass, word_classes

_TABLES = paths.DATA / "english"
_SPECIAL = {
    (form, tag): row["lemma"]
    for row in read_table(_TABLES / "lemmas.tsv")
    for form in row["forms"].split()
    for tag in row["tags"].split()
}
# By part of speech and last letter, so that most words meet no rule at all.
_RULES: dict[tuple[str, str], list[tuple[str, str]]] = {}
for _row in read_table(_TABLES / "endings.tsv"):
    _RULES.setdefault((_row["pos"], _row["ending"][-1]), []).append((_row["ending"], _row["replacement"]))
_INFLECTED = frozenset(("NNS", "VBZ", "VBD", "VBN", "VBG", "JJR", "JJS", "RBR", "RBS"))
_SHORT_SYLLABLE = re.compile(r"[^aeiou]*[aeiou][^aeiouwxy]")
# For words that WordNet lacks: the first pattern that fits.
_GUESSES = [
    (re.compile(pattern), stem)
    for pattern, stem in (
        (r"(.{2,}[^aeiou])ie[sd]", r"\1y"),
        (r"(.+(?:ch|sh|ss|x))es", r"\1"),
        (r"(.{2,}[^su'])s", r"\1"),
        (r"(.{2,}([bdgmnprt]))\2(?:ed|ing)", r"\1"),
        (r"(.{2,}(?:[cuvz]|[^s]s|[^aeiou]at|[bgpt]l|[^aeiou][aio][dk]))(?:ed|ing)", r"\1e"),
        (r"(.{3,})(?:ed|ing)", r"\1"),
    )
]


def lemmatise(form: str, pos: str, tag: str) -> str:
    """`pos` is a Universal tag and `tag` a Penn one. Only names and "I" keep their capitals."""
    if pos == "PROPN":
        return form
    word = form.lower()
    if special := _SPECIAL.get((word, tag)) or _SPECIAL.get((word, pos)):
        return special
    if pos not in word_classes():
        return word
    lemmas = _lemmas(word, pos, word_classes()[pos])
    if tag not in _INFLECTED:
        return word if word in lemmas or not lemmas else lemmas[0]
    # "glasses" and "found" are lemmas too, but not with these tags. "put" and "series" have no other.
    if others := [lemma for lemma in lemmas if lemma != word]:
        return others[0]
    return word if lemmas else _guess(word)


@lru_cache(maxsize=2**12)
def dictionary_forms(word: str) -> dict[str, list[str]]:
    """By part of speech, the WordNet lemmas of which a lower-case word could be a form, likeliest first."""
    return {pos: found for pos, lexicon in word_classes().items() if (found := _lemmas(word, pos, lexicon))}


def _lemmas(word: str, pos: str, lexicon: WordClass) -> list[str]:
    stems = lexicon.irregular.get(word) or _stems(word, pos)
    known = list(filter(lexicon.senses.__contains__, (*stems, word)))
    if len(known) > 1:
        known.sort(key=lambda lemma: -lexicon.uses.get(lemma, 0))
    return known


def _stems(word: str, pos: str) -> list[str]:
    stems = []
    for ending, replacement in _RULES.get((pos, word[-1:]), ()):
        if not word.endswith(ending) or word.endswith("ss"):
            continue
        stem = word.removesuffix(ending) + replacement
        if replacement or ending.endswith("s"):
            stems.append(stem)
        elif not _SHORT_SYLLABLE.fullmatch(stem):  # "hoping" is not from "hop", which would give "hopping"
            stems += [stem, stem[:-1]] if stem[-1:] == stem[-2:-1] else [stem]
    return [stem for stem in stems if len(stem) > 1]


def _guess(word: str) -> str:
    return next((match.expand(stem) for rule, stem in _GUESSES if (match := rule.fullmatch(word))), word)
