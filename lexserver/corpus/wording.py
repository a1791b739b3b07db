"""Writing grown chunks out: their commonest wording, their terms, their tags and their shape."""

from itertools import pairwise

import numpy as np

from lexserver.arrays import Array
from lexserver.corpus import evidence
from lexserver.corpus.candidates import Candidates
from lexserver.corpus.index import CorpusIndex
from lexserver.corpus.languages.base import Usual
from lexserver.corpus.terms import JOINT_MARKS, LOOSE
from lexserver.text.english.words import Word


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
            index.language.modifiers_in(index),
        )

    def symbols(self, found: Candidates) -> list[str]:
        """Each chunk as the table of shapes sees it."""
        words, which = self._distinct(found)
        symbols = np.array([f"{self._index.language.symbol(word)} " for word in words], object)[which]
        symbols[found.codes < 0] = "_ "
        symbols[found.codes == LOOSE] = ""
        return ["".join(row) for row in _rows(symbols, found)]

    def labels(self, found: Candidates, symbols: list[str]) -> list[str]:
        """Each chunk's labels, as a ChunkTable keeps them."""
        language = self._index.language
        words, which = self._distinct(found)
        terms = np.array(list(map(language.term, words)), object)[which]
        tags = np.array([word.pos for word in words], object)[which]
        for joint, mark in JOINT_MARKS.items():
            terms[found.codes == joint] = tags[found.codes == joint] = mark
        forms = np.where(found.codes < 0, terms, language.cite(found, Usual(words, which, terms, tags)))
        rows = zip(_rows(forms, found), _rows(terms, found), _rows(tags, found), symbols, strict=True)
        return [
            f"{language.join(form)}\t{' '.join(term)}\t{' '.join(tag)}\t{language.shapes.of(shape).name}"
            for form, term, tag, shape in rows
        ]

    def _distinct(self, found: Candidates) -> tuple[list[Word], Array]:
        words, which = np.unique(found.wording, return_inverse=True)
        return list(map(self._index.word, words.tolist())), which


def _rows(values: Array, found: Candidates) -> list[list[str]]:
    flat = values.tolist()
    return [flat[start:end] for start, end in pairwise(found.bounds.tolist())]
