from abc import ABC, abstractmethod
from collections.abc import Container
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from lexserver import paths
from lexserver.arrays import Array
from lexserver.corpus.candidates import Candidates
from lexserver.corpus.documents import TaggedWord
from lexserver.corpus.shapes import Shapes
from lexserver.text.english.words import Analysis, Word

if TYPE_CHECKING:
    from lexserver.corpus.index import CorpusIndex


class Typed(NamedTuple):
    """A token from a search box."""

    form: str
    lemma: str  # the lemma that it stands for, if it is a dictionary form; otherwise the form again
    readings: tuple[str, ...]  # the terms that it may be a form of, should the corpus never spell it so


class Usual(NamedTuple):
    """Beside each code of some chunks' patterns, the word that commonly realises it."""

    words: list[Word]
    which: Array  # an index in `words`
    terms: Array
    tags: Array


class Language(ABC):
    code: str
    name: str
    space: str  # between the words of a sentence
    variable: frozenset[str]  # terms that come and go in one chunk, such as articles
    variant_cost = 3.0  # taken from the score of a chunk that differs from a better one only in those
    modifiers: tuple[str, ...] = ()  # symbols that wait for another word, unless they often end a clause
    leaning: frozenset[str]  # forms that open a sentence which needs the one before
    good_lengths: tuple[int, int]  # of an example sentence, in words

    @cached_property
    def shapes(self) -> Shapes:
        return Shapes(paths.DATA / self.name.lower() / "chunk-shapes.tsv")

    @abstractmethod
    def analyse(self, text: str) -> Analysis: ...

    @abstractmethod
    def guess(self, forms: list[str], form_ids: Array, opens_sentence: Array) -> tuple[list[Word], Array]:
        """Our own view of someone else's tokens: the distinct words, and each token's index among them."""

    @abstractmethod
    def lemma(self, word: TaggedWord, guess: Word) -> str:
        """The lemma of a token from a tagged source, which may not have given one."""

    @abstractmethod
    def term(self, word: Word) -> str: ...

    @abstractmethod
    def role(self, term: str, pos: str, capitalised: bool) -> int:
        """`pos` is the term's usual part of speech, and `capitalised` whether it mostly has a capital."""

    @abstractmethod
    def senses(self, term: str, pos: str) -> int: ...

    @abstractmethod
    def symbol(self, word: Word) -> str:
        """A word's Universal tag, or something finer for the few words that shapes must tell apart."""

    @abstractmethod
    def cite(self, found: Candidates, usual: Usual) -> Array:
        """The form to show for each code, so that a chunk reads as a dictionary would list it."""

    @abstractmethod
    def join(self, forms: list[str]) -> str: ...

    @abstractmethod
    def typed(self, phrase: str, spellings: Container[str]) -> list[Typed]:
        """The tokens of a search box. `spellings` are those of the corpus."""

    def essence(self, pattern: str) -> str:
        """What the variants of one chunk share."""
        return " ".join([term for term in pattern.split(" ") if term not in self.variable])

    def core(self, pattern: str) -> str:
        """Without what could be added to any chunk, such as a negative."""
        return pattern

    def modifiers_in(self, index: "CorpusIndex") -> Array:
        """A mask over words: those that attach to a noun after them, if `cite` needs to know."""
        return np.zeros(len(index.word_counts), bool)

    def bare(self, typed: list[Typed]) -> list[Typed]:
        """Without the endings that no chunk has."""
        return typed

    def opens_well(self, form: str) -> bool:
        """Whether a whole sentence can begin so."""
        return True
