"""Entries for candidates. One that only a construction proposed is named as a dictionary would name it."""

from collections.abc import Iterator
from functools import lru_cache

from lexserver.reader.chunks import lexicon as columns
from lexserver.reader.chunks.knowledge import DETERMINERS, usage
from lexserver.reader.chunks.lexicon import Entry, chunk_key, shipped_lexicon
from lexserver.reader.chunks.matching import Candidates
from lexserver.reader.chunks.notation import plain_word
from lexserver.reader.chunks.passage import Passage
from lexserver.reader.chunks.rules import CONSTRUCTIONS, Construction
from lexserver.text.english.words import Word

MOSTLY = 0.7
_WITH_OBJECT = ("verb-object", "object-verb")
_PREFERENCE = (2, 0.8, 1)  # a dictionary says "solve a problem", though "the" is commoner
_AN = ("a", "e", "i", "o", "u", "hour", "honest", "hono")
_NOT_AN = ("uni", "us", "eu", "one")


def entries_of(passage: Passage, candidates: Candidates, tokens: list[list[int]]) -> Iterator[Entry]:
    constructions = shipped_lexicon().facts[candidates.entries, columns.CONSTRUCTION].tolist()
    for number, construction, own in zip(candidates.entries.tolist(), constructions, tokens, strict=True):
        if construction:
            words = tuple(passage.words[passage.word_ids[token]] for token in own)
            yield _constructed(CONSTRUCTIONS[construction - 1], words)
        else:
            yield _listed(number)


@lru_cache(maxsize=2**14)
def _listed(number: int) -> Entry:
    return shipped_lexicon().entry(number)


@lru_cache(maxsize=2**14)
def _constructed(construction: Construction, words: tuple[Word, ...]) -> Entry:
    if "reversed" in construction.flags:
        words = words[::-1]
    terms = [plain_word(word.term) for word in words]
    usual = usage().of(chunk_key(terms))
    shares = {
        word: usual[f"with {word}"] * weight for word, weight in zip(DETERMINERS, _PREFERENCE, strict=True)
    }
    if usual["plural"] >= MOSTLY and words[-1].tag == "NNS":
        terms[-1] = words[-1].form.lower()
        shares = {"one's": shares["one's"]} if shares["one's"] >= MOSTLY else {}
    if construction.name in _WITH_OBJECT and sum(shares.values()) > (1 - usual["plural"]) / 2:
        terms.insert(1, max(shares, key=shares.__getitem__))
    if terms[-2] == "a" and terms[-1].startswith(_AN) and not terms[-1].startswith(_NOT_AN):
        terms[-2] = "an"
    return Entry(" ".join(terms), construction.kind)
