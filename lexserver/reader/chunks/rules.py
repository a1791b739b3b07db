"""The rule tables in data/chunks/: word lists, joints and constructions."""

from typing import NamedTuple
from zlib import crc32

import numpy as np

from lexserver import paths
from lexserver.arrays import Array
from lexserver.tables import read_table

TABLES = paths.DATA / "chunks"

KINDS = ("phrasal-verb", "idiom", "phrase", "formula", "compound", "light-verb", "collocation")

# Universal tags, then the finer roles that joints need. EDGE lies beyond the sentence.
ROLES = (
    *(
        "EDGE",
        "PUNCT",
        "COMMA",
        "DASH",
        "QUOTE",
        "CCONJ",
        "SCONJ",
        "INTJ",
        "ADP",
        "OF",
        "PART",
        "AUX",
        "VERB",
    ),
    *("PARTICIPLE", "ADV", "PRON", "DET", "POSSESSIVE", "NUM", "ADJ", "NOUN", "PROPN", "SYM", "X"),
)
ROLE = {name: number for number, name in enumerate(ROLES)}

_LISTS = {row["list"]: frozenset(row["words"].split()) for row in read_table(TABLES / "word-lists.tsv")}
PARTICLES = _LISTS["particles"]
PREPOSITIONS = _LISTS["prepositions"]
ARTICLES = _LISTS["articles"]
AUXILIARIES = _LISTS["auxiliaries"]
LIGHT_VERBS = _LISTS["light verbs"]
OBJECT_SLOTS = _LISTS["object slots"]
POSSESSOR_SLOTS = _LISTS["possessor slots"]
SUBJECTS = _LISTS["subjects"]


def key(word: str) -> int:
    """The number that stands for a word in arrays. That of "" is 0."""
    return crc32(word.encode(errors="replace"))


def role_mask(roles: str) -> int:
    return sum(1 << ROLE[role] for role in roles.split())


_JOINT_ROWS = read_table(TABLES / "joints.tsv")
JOINT = {row["joint"]: number for number, row in enumerate(_JOINT_ROWS)}
JOINTS = np.array(
    [
        (int(row["fewest"]), int(row["most"]), role_mask(row["roles"]), role_mask(row["last"]) or -1)
        for row in _JOINT_ROWS
    ]
)


class Construction(NamedTuple):
    name: str
    kind: str
    steps: str
    flags: str
    description: str


CONSTRUCTIONS = [Construction(**row) for row in read_table(TABLES / "constructions.tsv")]


def flagged(flag: str) -> Array:
    """Whether each construction has a flag, counting from 1. Element 0 stands for no construction."""
    return np.array([False, *(flag in construction.flags for construction in CONSTRUCTIONS)])
