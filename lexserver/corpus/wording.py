"""Writing grown chunks out: their commonest wording, their terms, their tags and their shape."""

from itertools import pairwise

import numpy as np

from lexserver.arrays import Array
from lexserver.corpus import evidence
from lexserver.corpus.candidates import Candidates
from lexserver.corpus.index import CorpusIndex
from lexserver.corpus.shapes import shape_of, symbol
from lexserver.corpus.terms import JOINT_MARKS, LOOSE
from lexserver.text.english.words import CLITICS, POSSESSIVE, REFLEXIVE, Word, join_forms

# A leading verb is cited in its base form, as dictionaries do, unless that form is this rare: "based on".
LEAST_BASE_FORM = 0.08
# "make up one's mind", but "oh my goodness".
FIXED_PRONOUN = 0.8
FIXED_VERB = 0.75
_SUBJECTS = ["i", "you", "he", "she", "we", "they"]
_PAST_TENSE = ("VBD", "VVD")  # a mark of stories, not of the chunk


class Wording:
    def __init__(self, index: CorpusIndex) -> None:
        self._index = index
        spelling_of_term = np.array([index.spelling.ids.get(term, -1) for term in index.term.values])
        is_capital = np.array([form[:1].isupper() and form != "I" for form in index.form.values])
        self.vocabulary = evidence.Vocabulary(
            index.term.of_word,
            index.spelling.of_word,
            index.pos.of_word,
            spelling_of_term[index.term.of_word] == index.spelling.of_word,
            is_capital[index.form.of_word],
            np.logical_or.reduce([index.pos.words_with(pos) for pos in ("NOUN", "PRON", "PROPN")]),
            index.pos.words_with("ADP"),
        )

    def symbols(self, found: Candidates) -> list[str]:
        """Each chunk as the table of shapes sees it."""
        words, which = self._distinct(found)
        symbols = np.array([f"{symbol(word)} " for word in words], object)[which]
        symbols[found.codes < 0] = "_ "
        symbols[found.codes == LOOSE] = ""
        return ["".join(row) for row in _rows(symbols, found)]

    def labels(self, found: Candidates, symbols: list[str]) -> list[str]:
        """Each chunk's labels, as a ChunkTable keeps them."""
        words, which = self._distinct(found)
        forms = np.array([_shown(word) for word in words], object)[which]
        terms = np.array([word.term for word in words], object)[which]
        tags = np.array([word.pos for word in words], object)[which]
        for joint, mark in JOINT_MARKS.items():
            forms[found.codes == joint] = terms[found.codes == joint] = tags[found.codes == joint] = mark

        firsts = found.bounds[:-1]
        is_past = np.array([word.tag in _PAST_TENSE for word in words], bool)[which[firsts]]
        inflects = is_past | (found.evidence[:, evidence.BASE_FORM] >= LEAST_BASE_FORM)
        # Before an infinitive, a fixed form has a meaning of its own: "used to".
        inflects &= (terms[firsts + 1] != "to") | (found.evidence[:, evidence.FIXED] < FIXED_VERB)
        varies = (found.evidence[:, evidence.FIXED] < FIXED_PRONOUN)[found.owners]
        varies &= found.count(np.isin(terms, _SUBJECTS))[found.owners] == 0  # "I've made up my mind"
        as_term = varies & ((terms == POSSESSIVE) | (terms == REFLEXIVE))
        is_clitic = np.array([word.form.lower() in CLITICS for word in words], bool)[which]
        is_verb = (tags == "VERB") | (terms == "be")
        as_term[firsts] |= (inflects & is_verb[firsts]) | is_clitic[firsts]
        # What agrees with the first word follows it: "be not ready", "yawn and stretch".
        as_term[firsts + 1] |= as_term[firsts] & (terms[firsts + 1] == "not")
        as_term |= (as_term & is_verb)[firsts][found.owners] & is_verb & (np.roll(tags, 1) == "CCONJ")
        forms[as_term] = terms[as_term]
        rows = zip(
            _rows(forms, found), _rows(terms, found), _rows(tags, found), map(shape_of, symbols), strict=True
        )
        return [
            f"{join_forms(form)}\t{' '.join(term)}\t{' '.join(tag)}\t{shape.name}"
            for form, term, tag, shape in rows
        ]

    def _distinct(self, found: Candidates) -> tuple[list[Word], Array]:
        words, which = np.unique(found.wording, return_inverse=True)
        return list(map(self._index.word, words.tolist())), which


def _shown(word: Word) -> str:
    return word.form if word.form == "I" or word.pos == "PROPN" else word.form.lower()


def _rows(values: Array, found: Candidates) -> list[list[str]]:
    flat = values.tolist()
    return [flat[start:end] for start, end in pairwise(found.bounds.tolist())]
