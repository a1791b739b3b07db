"""A greedy averaged-perceptron tagger. Features are hashed, and computed once for each distinct form."""

import re
from array import array
from functools import lru_cache
from typing import NamedTuple
from zlib import crc32

import numpy as np

from lexserver import paths
from lexserver.arrays import Array
from lexserver.cache import once
from lexserver.compiled import kernel
from lexserver.text.english.lemmatiser import dictionary_forms
from lexserver.text.english.lists import FUNCTION_WORDS
from lexserver.text.english.wordnet import word_classes

WEIGHTS = paths.DATA / "english" / "tagger.npz"
LANES = 64  # room for every label, in one cache line of weights
HASH_BITS = 22

# Columns of a form's traits.
WORD, SHAPE, CLASSES, LIKELIEST, SUFFIX_3, SUFFIX_2, SUFFIX_1, SUFFIX_4, PREFIX_1, PREFIX_3, FORM, STEM = (
    range(12)
)
TRAITS = 12
REACH = 2  # how far the tagger looks on each side
# (offset, trait): what the token at that offset adds to the score, whatever else is there.
SOLO = np.array(
    [(0, trait) for trait in range(TRAITS)]
    + [(offset, trait) for offset in (-1, 1) for trait in (WORD, SHAPE, CLASSES, LIKELIEST, SUFFIX_3)]
    + [(offset, trait) for offset in (-2, 2) for trait in (WORD, LIKELIEST)]
)
JOINT = 11  # features in `joint_hashes`

_SHAPES = str.maketrans(
    "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789", "X" * 26 + "x" * 26 + "9" * 10
)
_TYPOGRAPHY = str.maketrans("“”„«»–—123456789", '"""""--000000000')
_REPEATS = re.compile(r"(.)\1+")


class Model(NamedTuple):
    labels: list[tuple[str, str]]  # Universal tag, Penn tag
    rows: Array  # from a feature's hash to its row of weights; row 0 is all zeros
    weights: Array

    @classmethod
    def unpack(cls, labels: Array, hashes: Array, weights: Array) -> "Model":
        rows = np.zeros(2**HASH_BITS, np.uint32)
        rows[hashes] = np.arange(1, len(hashes) + 1)
        padded = np.concatenate((np.zeros((1, LANES), np.int8), weights))
        return cls([(pos, penn) for pos, penn in labels.tolist()], rows, padded)


@once
def shipped_model() -> Model:
    with np.load(WEIGHTS) as arrays:
        return Model.unpack(**arrays)


def tag(forms: list[str], form_ids: Array, opens_sentence: Array, model: Model) -> Array:
    """Each token's index in `model.labels`."""
    padded, places = pad_sentences(form_ids, opens_sentence)
    return _tag(padded, trait_table(forms), model.rows, model.weights, len(model.labels))[places]


def pad_sentences(form_ids: Array, opens_sentence: Array) -> tuple[Array, Array]:
    """Rows of the trait table, with zeros between sentences, and where each token went."""
    places = np.arange(len(form_ids)) + REACH * np.cumsum(opens_sentence)
    padded = np.zeros(places.max(initial=0) + 1 + REACH, np.int32)
    padded[places] = form_ids + 1
    return padded, places


def trait_table(forms: list[str]) -> Array:
    return np.frombuffer(b"".join([bytes(4 * TRAITS), *map(_traits, forms)]), np.uint32).reshape(-1, TRAITS)


@lru_cache(maxsize=2**16)
def _traits(form: str) -> bytes:
    word = form.lower() if form.isalpha() else form.lower().translate(_TYPOGRAPHY)
    shape = _shape(form.translate(_SHAPES))
    classes, likeliest, stem = _word_classes(word)
    affixes = (word[-3:], word[-2:], word[-1:], word[-4:], word[:1], word[:3])
    traits = "\n".join((word, shape, classes, likeliest + shape[:1], *affixes, form, stem))
    return array("I", map(crc32, traits.encode(errors="replace").split(b"\n"))).tobytes()


@lru_cache(maxsize=2**12)
def _shape(letter_cases: str) -> str:
    return _REPEATS.sub(r"\1\1", letter_cases)[:8]


def _word_classes(word: str) -> tuple[str, str, str]:
    """What WordNet says the word can be, what it mostly is, and its lemma then. This carries to new words."""
    if word in FUNCTION_WORDS:
        return word, word, word
    readings = []
    for pos, (lemma, *_) in dictionary_forms(word).items():
        lexicon = word_classes()[pos]
        inflection = "" if lemma == word else word[-1] if word[-1] in "sg" else "+"
        name = "!" if lemma in lexicon.capitalised else ""
        readings.append((lexicon.uses.get(lemma, 0), pos + inflection + name, lemma))
    if not readings:
        return "?", "?" + word[-1:], word
    uses, likeliest, stem = max(readings)
    marked = (reading + ("" if others * 8 >= uses else "-") for others, reading, _ in readings)
    return " ".join(marked), likeliest, stem


@kernel
def feature_hash(template: int, first: int, second: int) -> int:
    mixed = (np.uint64(first) << np.uint64(32) | np.uint64(second)) ^ np.uint64(template * 0x51ED270B1)
    mixed *= np.uint64(0x9E3779B97F4A7C15)
    mixed = (mixed ^ mixed >> np.uint64(29)) * np.uint64(0xBF58476D1CE4E5B9)
    return np.int64(mixed >> np.uint64(64 - HASH_BITS))  # type: ignore[return-value]


@kernel
def joint_hashes(traits: Array, forms: Array, tags: Array, at: int, hashes: Array) -> None:
    """Features that join two things, and so cannot be summed ahead for a form."""
    before, here, after = forms[at - 1], forms[at], forms[at + 1]
    last = tags[at - 1]
    hashes[0] = feature_hash(100, last, 0)
    hashes[1] = feature_hash(101, last, tags[at - 2])
    hashes[2] = feature_hash(102, last, traits[here, WORD])
    hashes[3] = feature_hash(103, last, traits[here, CLASSES])
    hashes[4] = feature_hash(104, last, traits[after, LIKELIEST])
    hashes[5] = feature_hash(105, traits[before, STEM], traits[here, WORD])
    hashes[6] = feature_hash(106, traits[here, WORD], traits[after, LIKELIEST])
    hashes[7] = feature_hash(107, traits[here, LIKELIEST], traits[after, LIKELIEST])
    hashes[8] = feature_hash(108, traits[before, SHAPE] ^ traits[after, SHAPE] >> 1, traits[here, SHAPE])
    hashes[9] = feature_hash(109, traits[after, LIKELIEST], traits[forms[at + 2], LIKELIEST])
    hashes[10] = feature_hash(110, traits[here, WORD], traits[forms[at + 2], LIKELIEST])


@kernel
def _tag(forms: Array, traits: Array, rows: Array, weights: Array, labels: int) -> Array:
    solo = np.zeros((len(traits), 2 * REACH + 1, LANES), np.int16)
    for form in range(len(traits)):
        for template in range(len(SOLO)):
            offset, trait = SOLO[template]
            row = rows[feature_hash(template, traits[form, trait], 0)]
            for lane in range(LANES):
                solo[form, offset + REACH, lane] += weights[row, lane]

    tags = np.full(len(forms), LANES, np.uint8)
    hashes = np.empty(JOINT, np.int64)
    scores = np.empty(LANES, np.int16)
    for at in range(len(forms)):
        if not forms[at]:
            continue
        joint_hashes(traits, forms, tags, at, hashes)
        for feature in range(JOINT):  # apart from the sums, so that the cache misses overlap
            hashes[feature] = rows[hashes[feature]]
        scores[:] = 0
        for side in range(2 * REACH + 1):
            form = forms[at + side - REACH]
            for lane in range(LANES):
                scores[lane] += solo[form, side, lane]
        for row in hashes:
            for lane in range(LANES):
                scores[lane] += weights[row, lane]
        best = np.int32(-(2**30))
        for lane in range(labels):
            best = max(best, np.int32(scores[lane] * LANES + lane))
        tags[at] = best & LANES - 1
    return tags
