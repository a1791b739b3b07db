"""The positional index of a corpus, memory-mapped.

A *token* is a position, and holds a *word*: a form with its lemma and tags. Words share *terms*, which are
numbered from the commonest. Word 0 and term 0 are the break before each sentence and at the very end.
"""

from collections.abc import Iterable
from functools import cached_property
from itertools import accumulate
from pathlib import Path
from typing import Any

import numpy as np
from msgspec.json import decode

from lexserver.arrays import Array, Lines, load_array, load_strings
from lexserver.corpus.languages import LANGUAGES
from lexserver.corpus.terms import JOINT_MARKS, JOINTS
from lexserver.text.english.words import Word

_GAPS = np.array(["", " ", " · "], object)
_AFTER_HEADING = 2  # or after an item in a list: it ends with no stop


class Attribute:
    """One property of words, such as the lemma: its distinct values, and which of them each word has."""

    def __init__(self, folder: Path, name: str) -> None:
        self._folder, self._name = folder, name
        self.of_word = load_array(folder, name)

    @cached_property
    def values(self) -> list[str]:
        return load_strings(self._folder, self._name)

    @cached_property
    def ids(self) -> dict[str, int]:
        return {value: number for number, value in enumerate(self.values)}

    @cached_property
    def lines(self) -> tuple[str, Array]:
        """The values as one text, and where each starts."""
        return "\n".join(self.values), np.cumsum([0, *(len(value) + 1 for value in self.values)])

    def __getitem__(self, word: int) -> str:
        return self.values[self.of_word[word]]

    def words_with(self, value: str) -> Array:
        """A mask over words."""
        return self.of_word == self.ids.get(value, -1)


class CorpusIndex:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.language = LANGUAGES[load_strings(folder, "language")[0]]
        self._documents = Lines(folder, "documents")
        self.tokens = load_array(folder, "tokens")
        self.spaced = load_array(folder, "spaced")  # a bit for each token
        self.postings = load_array(folder, "postings")
        self.term_starts = load_array(folder, "term_starts")
        self.term_roles = load_array(folder, "term_roles")
        self.term_senses = load_array(folder, "term_senses")
        self.word_counts = load_array(folder, "word_counts")
        self.sentence_starts = load_array(folder, "sentence_starts")  # with the final break
        self.sentence_merits = load_array(folder, "sentence_merits")
        self.document_starts = load_array(folder, "document_starts")
        self.form = Attribute(folder, "form")
        self.spelling = Attribute(folder, "spelling")  # the form in lower case, numbered alphabetically
        self.lemma = Attribute(folder, "lemma")
        self.pos = Attribute(folder, "pos")
        self.tag = Attribute(folder, "tag")
        self.term = Attribute(folder, "term")
        self.size = len(self.tokens) - len(self.sentence_starts)

    def document(self, number: int) -> dict[str, Any]:
        """Its name and metadata."""
        return decode(self._documents[number])

    @cached_property
    def documents(self) -> list[dict[str, Any]]:
        """All of them, which may be every row of a large table."""
        return decode(f"[{','.join(self._documents)}]")

    @cached_property
    def term_counts(self) -> Array:
        return np.diff(self.term_starts)

    def word(self, word: int) -> Word:
        return Word(self.form[word], self.lemma[word], self.pos[word], self.tag[word])

    def positions(self, terms: Array) -> Array:
        """Where any of these terms occurs, in order."""
        slices = [
            self.postings[self.term_starts[term] : self.term_starts[term + 1]] for term in terms.tolist()
        ]
        positions = np.concatenate([self.postings[:0], *slices])
        positions.sort()
        return positions

    def document_of(self, positions: Array) -> Array:
        return _stretch_of(self.document_starts, positions)

    def sentence_of(self, positions: Array) -> Array:
        return _stretch_of(self.sentence_starts, positions)

    def encode(self, pattern: str) -> Array | None:
        """A pattern's terms and joints as numbers, or None if the corpus lacks one of its terms."""
        codes = [JOINTS.get(part) or self.term.ids.get(part) for part in pattern.split(" ")]
        return np.array(codes, np.int32) if all(codes) else None

    def decode(self, codes: Iterable[int]) -> str:
        terms = self.term.values
        return " ".join([terms[code] if code >= 0 else JOINT_MARKS[code] for code in codes])

    def pieces(self, positions: Array) -> list[str]:
        """Two for each position: what parts its token from the one before, and the token."""
        forms, words = self._forms, self.tokens[positions]
        pieces = np.empty((len(positions), 2), object)
        pieces[:, 1] = forms[self.form.of_word[words]]
        opens = (self.tokens[positions - 1] == 0) & (words > 0)
        gaps = self.spaced[positions >> 3] >> (7 - (positions & 7)) & 1 | opens & bool(self.language.space)
        closing = forms[self.form.of_word[self.tokens.take(positions[opens] - 2, mode="clip")]]
        gaps[np.flatnonzero(opens)[[form[-1:].isalnum() for form in closing]]] = _AFTER_HEADING
        pieces[:, 0] = _GAPS[gaps]
        return pieces.ravel().tolist()

    def text(self, start: int, end: int) -> tuple[str, list[tuple[int, int]]]:
        """These positions as running text, and the span of each in it. The first is a word."""
        pieces = self.pieces(np.arange(start, end))[1:]
        offsets = list(accumulate(map(len, pieces), initial=0))
        return "".join(pieces), list(zip(offsets[::2], offsets[1::2], strict=False))

    @cached_property
    def _forms(self) -> Array:
        return np.array(self.form.values, object)


def _stretch_of(starts: Array, positions: Array) -> Array:
    # Given positions of a wider type, numpy would copy all of `starts` to match.
    return np.searchsorted(starts, np.asarray(positions, starts.dtype), "right") - 1
