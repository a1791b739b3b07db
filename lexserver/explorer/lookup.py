"""From what was typed to the terms that a corpus counts: "gave it up" is `give it up`."""

from itertools import islice, product

import numpy as np

from lexserver.corpus.catalogue import Corpus
from lexserver.corpus.index import CorpusIndex
from lexserver.corpus.terms import JOINT_MARKS, JOINTS, SLOT
from lexserver.errors import UserError
from lexserver.text.english.lemmatiser import dictionary_forms
from lexserver.text.english.tokeniser import typed_forms

MAX_WORDS = 30
MAX_READINGS = 16
# A term is a reading of a spelling if it has this share of its uses. Less, and it is the tagger's slip.
LEAST_SHARE = 0.02
_SLOT_WORDS = ("sb", "sth", "...", "*", *JOINTS)


def typed_pattern(corpus: Corpus, typed: str) -> str:
    forms = [JOINT_MARKS[SLOT] if form in _SLOT_WORDS else form for form in typed_forms(typed)]
    forms = (
        " ".join(form for form in forms if form in JOINTS or any(map(str.isalnum, form))).strip("_ ").split()
    )
    if not forms:
        raise UserError("empty-word", "Type an English word or phrase, such as “fact” or “point of view”.")
    if len(forms) > MAX_WORDS:
        raise UserError(
            "phrase-too-long", f"A phrase has at most {MAX_WORDS} words. To go through a text, use Read."
        )
    if forms.count(JOINT_MARKS[SLOT]) > 1:
        raise UserError(
            "too-many-slots", "A chunk has at most one slot. For more gaps, search the concordance."
        )

    choices = [_readings(corpus.index, form) for form in forms]
    if not any(term in corpus.index.term.ids for terms in choices for term in terms) and not _is_latin(typed):
        raise UserError(
            "not-english", "The explorer works on English. To look up a Japanese character, use Kanji."
        )
    patterns = [" ".join(terms) for terms in islice(product(*choices), MAX_READINGS)]
    if len(forms) == 1:
        return next((pattern for pattern in patterns if len(corpus.table.containing(pattern))), patterns[0])
    return max(patterns, key=lambda pattern: _attested(corpus, pattern))


def other_readings(corpus: Corpus, typed: str, pattern: str) -> list[str]:
    """What else a single word can be a form of: "saw" is a tool, but also "see"."""
    if " " in pattern:
        return []
    others = (term for term in _readings(corpus.index, typed.strip()) if term != pattern)
    return [term for term in others if len(corpus.table.containing(term))]


def _readings(index: CorpusIndex, form: str) -> list[str]:
    """The word as it stands, if that is a term, and then the other terms that are spelt this way."""
    word = form.lower()
    if form in JOINTS:
        return [form]
    words = np.flatnonzero(index.spelling.words_with(word))
    terms, which = np.unique(index.term.of_word[words], return_inverse=True)
    counts = np.bincount(which, index.word_counts[words]).astype(int)
    seen = [
        index.term.values[terms[each]]
        for each in np.argsort(-counts)
        if counts[each] >= LEAST_SHARE * counts.sum()
    ]
    if not seen:
        seen = [word, *(lemmas[0] for lemmas in dictionary_forms(word).values())]
    if form in seen:
        return list(dict.fromkeys([form, *seen]))
    # "give" may be a term although the corpus has only "gave".
    return list(dict.fromkeys([*seen, word]))


def _attested(corpus: Corpus, pattern: str) -> tuple[int, int]:
    from lexserver.corpus.matching import find_pattern

    mined = 0 if corpus.has_text else corpus.table.containing(pattern).figures["frequency"].max(initial=0)
    return mined, len(find_pattern(corpus.index, pattern).starts)


def _is_latin(typed: str) -> bool:
    return all(character < "\u0250" for character in typed if character.isalpha())
