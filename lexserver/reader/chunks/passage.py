"""Analysed text as the arrays that matching and judging read. A hyphenated word is cut into its parts."""

import re
from array import array
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from lexserver.arrays import Array
from lexserver.reader.chunks.notation import plain_word
from lexserver.reader.chunks.rules import ARTICLES, PARTICLES, ROLE, key
from lexserver.text.english.analysis import Analysis
from lexserver.text.english.lemmatiser import dictionary_forms
from lexserver.text.english.lists import FUNCTION_WORDS
from lexserver.text.english.words import POSSESSIVE, Word

# Columns of a word's traits. The first KEYS of them are what a step of a pattern can match.
FORM, TERM, STEM, CLASS, SECOND_CLASS, ROLE_OF, TAG, CAPITAL, CONTENT = range(9)
KEYS, TRAITS = 5, 9
MARGIN = 2  # empty tokens on each side of a sentence, so that every word has neighbours

_PART = re.compile(r"[^\W_][^-‐‑\s]*")
_CONTENT_TAGS = ("NOUN", "VERB", "ADJ", "ADV")
_MARK_ROLES = {",": "COMMA", "-": "DASH", "of": "OF"} | dict.fromkeys("\"'“”_*", "QUOTE")
_NOTHING = Word("", "", "EDGE", "")


class Passage(NamedTuple):
    """Token `i` is `words[word_ids[i]]`, with `traits[word_ids[i]]`. Word 0 fills the margins."""

    words: list[Word]
    traits: Array
    word_ids: Array
    starts: Array
    ends: Array
    hyphenated: Array  # joined to the token before
    sentences: Array

    def trait(self, column: int) -> Array:
        return self.traits[:, column][self.word_ids]


def read_passage(text: str, analysis: Analysis) -> Passage:
    words = [_NOTHING, *analysis.words]
    parts = {number: _parts(word) for number, word in enumerate(words) if "-" in word.form[1:-1]}
    parts = {number: cut for number, cut in parts.items() if len(cut) > 1}
    sizes = np.ones(len(words), np.int64)
    first_parts = {}
    for number, cut in parts.items():
        sizes[number], first_parts[number] = len(cut), len(words)
        words += cut

    ids = analysis.word_ids + 1
    counts = sizes[ids]
    sentence_of = np.cumsum(analysis.opens_sentence)
    places = np.cumsum(counts) - counts + MARGIN * np.maximum(sentence_of, 1)
    size = int(places[-1] + counts[-1]) + MARGIN if len(ids) else MARGIN
    word_ids, starts, ends, hyphenated, sentences = np.zeros((5, size), np.int32)
    word_ids[places], starts[places], ends[places] = ids, analysis.starts, analysis.ends
    sentences[places] = sentence_of
    for token in np.flatnonzero(counts > 1).tolist():
        place, count = places[token], counts[token]
        spans = [part.span() for part in _PART.finditer(text, starts[place], ends[place])]
        if len(spans) == count:  # not so if a line break lies inside a part
            whole = slice(place, place + count)
            word_ids[whole] = first_parts[ids[token]] + np.arange(count)
            starts[whole], ends[whole] = zip(*spans, strict=True)
            hyphenated[place + 1 : place + count] = 1
    traits = np.frombuffer(b"".join(map(_traits, words)), np.uint32).reshape(-1, TRAITS).astype(np.int64)
    return Passage(words, traits, word_ids, starts, ends, hyphenated, np.maximum.accumulate(sentences))


def _parts(word: Word) -> list[Word]:
    if not word.form.replace("-", "").replace("'", "").isalnum():
        return []
    return [Word(part, part.lower(), word.pos, "HYPHENATED") for part in word.form.split("-") if part]


@lru_cache(maxsize=2**14)
def _traits(word: Word) -> bytes:
    form = plain_word(word.form)
    term = plain_word(word.term)
    # Tags can be wrong, so "left" may match "leave" whatever its tag.
    readings = {} if form in FUNCTION_WORDS else dictionary_forms(form)
    stems = (stem for pos in ("VERB", "NOUN") for stem in readings.get(pos, ()) if stem not in (form, term))
    is_content = word.pos in _CONTENT_TAGS and form not in FUNCTION_WORDS and form.isalpha()
    keys = map(key, (form, term, next(stems, ""), *_classes(word, form, is_content)))
    return array(
        "I", (*keys, ROLE[_role(word)], key(word.tag), word.form[:1].isupper(), is_content)
    ).tobytes()


def _role(word: Word) -> str:
    if word.tag == "POS" or word.term == POSSESSIVE:
        return "POSSESSIVE"
    if word.pos == "VERB" and word.tag in ("VBN", "VBG"):
        return "PARTICIPLE"
    return _MARK_ROLES.get(word.form.lower(), word.pos)


def _classes(word: Word, form: str, is_content: bool) -> tuple[str, str]:
    """The word classes of constructions.tsv."""
    if word.tag == "HYPHENATED":
        return "", ""
    if word.pos == "VERB" and word.lemma != "be" and form.isalpha():
        return "<verb>", "<participle>" if word.tag == "VBN" else ""
    if form in PARTICLES and word.tag in ("RP", "RB"):
        return "<particle>", ""
    if word.pos == "ADP" or form in ARTICLES:
        return "<article>" if form in ARTICLES else "<preposition>", ""
    if is_content and word.pos == "ADJ":
        return "<adjective>", "<quality>"
    if is_content and len(form) > 1:
        return {"NOUN": "<noun>", "ADV": "<adverb>"}.get(word.pos, ""), ""
    return "", ""
