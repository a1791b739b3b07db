"""The grammatical shapes of chunks, from data/english/chunk-shapes.tsv."""

import re
from functools import lru_cache
from typing import NamedTuple

from lexserver import paths
from lexserver.tables import read_table
from lexserver.text.english.lists import word_list
from lexserver.text.english.words import POSSESSIVE, REFLEXIVE, Word

_PARTICLES = word_list("particles")
_PREPOSITIONS = word_list("prepositions")
_SYMBOLS = {
    POSSESSIVE: "POSS",
    REFLEXIVE: "SELF",
    "a": "ART",
    "the": "ART",
    "'s": "GEN",
    "not": "NOT",
    "be": "BE",
    "of": "OF",
    "it": "IT",
    "there": "IT",
}


class Shape(NamedTuple):
    name: str
    rule: re.Pattern[str]
    prior: float  # added to the score; minus infinity for a shape that is never a chunk
    bond_weight: float  # what a bit of MI is worth, against a doubling of frequency


def _compile(rule: str) -> re.Pattern[str]:
    """Every symbol takes a trailing space, so that the table can leave spaces out of its groups."""
    return re.compile(
        re.sub(r"[A-Z]+|_|\.", lambda name: rf"(?:{name[0].replace('.', '[A-Z_]+')}[ ])", rule), re.VERBOSE
    )


SHAPES = [
    Shape(row["shape"], _compile(row["rule"]), float(row["prior"]), float(row["bond"]))
    for row in read_table(paths.DATA / "english" / "chunk-shapes.tsv")
]


def symbol(word: Word) -> str:
    """A word's Universal tag, or something finer for the few words that shapes must tell apart."""
    term = word.term
    if term in _PARTICLES and word.pos in ("ADP", "ADV"):
        return "PRT"
    if word.pos == "SCONJ" and term in _PREPOSITIONS:  # before a gerund: "insist on going"
        return _SYMBOLS.get(term, "ADP")
    if word.pos == "PART" and term == "to":
        return "TO"
    return _SYMBOLS.get(term, word.pos)


@lru_cache(maxsize=2**16)
def shape_of(symbols: str) -> Shape:
    """The first shape that fits some symbols, each followed by a space."""
    return next(shape for shape in SHAPES if shape.rule.fullmatch(symbols))
