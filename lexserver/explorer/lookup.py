"""From what was typed to the terms that a corpus counts: "gave it up" is `give it up`."""

from itertools import islice, product

import numpy as np

from lexserver.corpus.catalogue import Corpus
from lexserver.corpus.index import CorpusIndex
from lexserver.corpus.languages import JAPANESE, language_of
from lexserver.corpus.languages.base import Typed
from lexserver.corpus.terms import JOINT_MARKS, JOINTS, SLOT
from lexserver.errors import UserError

MAX_WORDS = 30
MAX_READINGS = 16
# A term is a reading of a spelling if it has this share of its uses. Less, and it is the tagger's slip.
LEAST_SHARE = 0.02
_SLOT_WORDS = ("sb", "sth", "...", "*", *JOINTS)
_SLOT = Typed(JOINT_MARKS[SLOT], JOINT_MARKS[SLOT], ())


def typed_pattern(corpus: Corpus, typed: str) -> str:
    forms = _tokens(corpus.index, typed)
    if not forms:
        raise UserError("empty-word", "Type a word or phrase, such as “fact” or “point of view”.")
    if len(forms) > MAX_WORDS:
        raise UserError(
            "phrase-too-long", f"A phrase has at most {MAX_WORDS} words. To go through a text, use Read."
        )
    if forms.count(_SLOT) > 1:
        raise UserError(
            "too-many-slots", "A chunk has at most one slot. For more gaps, search the concordance."
        )

    choices = [_readings(corpus.index, form) for form in forms]
    if not any(term in corpus.index.term.ids for terms in choices for term in terms):
        _check_language(corpus, typed)
    patterns = [" ".join(terms) for terms in islice(product(*choices), MAX_READINGS)]
    if len(forms) == 1:
        return next((pattern for pattern in patterns if len(corpus.table.containing(pattern))), patterns[0])
    return max(patterns, key=lambda pattern: _attested(corpus, pattern))


def other_readings(corpus: Corpus, typed: str, pattern: str) -> list[str]:
    """What else a single word can be a form of: "saw" is a tool, but also "see"."""
    if " " in pattern:
        return []
    others = (term for term in _readings(corpus.index, _tokens(corpus.index, typed)[0]) if term != pattern)
    return [term for term in others if len(corpus.table.containing(term))]


def _tokens(index: CorpusIndex, typed: str) -> list[Typed]:
    """The words and slots, without punctuation, and without a slot at either end."""
    language = language_of(typed)
    tokens = [
        _SLOT if token.form in _SLOT_WORDS else token
        for token in language.typed(typed, index.spelling.ids)
        if token.form in _SLOT_WORDS or any(map(str.isalnum, token.form))
    ]
    words = [place for place, token in enumerate(tokens) if token != _SLOT]
    return language.bare(tokens[words[0] : words[-1] + 1]) if words else []


def _readings(index: CorpusIndex, typed: Typed) -> list[str]:
    """The word as it stands, if that is a term, and then the other terms that are spelt this way."""
    form, word = typed.form, typed.form.lower()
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
        seen = [word, *typed.readings]
    if form in seen:
        return list(dict.fromkeys([form, *seen]))
    # "give" may be a term although the corpus has only "gave".
    return list(dict.fromkeys([*seen, word]))


def _attested(corpus: Corpus, pattern: str) -> tuple[int, int]:
    from lexserver.corpus.matching import find_pattern

    mined = 0 if corpus.has_text else corpus.table.containing(pattern).figures["frequency"].max(initial=0)
    return mined, len(find_pattern(corpus.index, pattern).starts)


def _check_language(corpus: Corpus, typed: str) -> None:
    if corpus.index.language is JAPANESE:
        if language_of(typed) is not JAPANESE:
            raise UserError(
                "not-japanese", f"“{corpus.name}” is in Japanese. Type kanji or kana, or choose another."
            )
    elif any(character >= "\u0250" for character in typed if character.isalpha()):
        advice = f"“{corpus.name}” is in English. For Japanese, choose or add a Japanese corpus."
        raise UserError("not-english", advice)
