"""Join shards into an index, all but its postings. Only the vocabulary and one shard are in memory."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import chain, count
from pathlib import Path

import numpy as np

from lexserver.arrays import Array, save_arrays, save_strings
from lexserver.corpus.languages import ENGLISH, JAPANESE, Language, language_of
from lexserver.corpus.merit import write_merits
from lexserver.corpus.shards import Shard
from lexserver.corpus.spilling import growing_array, growing_bits, growing_lines
from lexserver.errors import TooLargeError, UserError
from lexserver.text.english.words import Word

MAX_POSITIONS = 2**32 - 1  # tokens and sentence breaks: a position is stored in 32 bits, unsigned
MOSTLY = 0.75
_BREAK = Word("", "", "", "")
_FINAL_BREAK = Shard([], np.zeros(1, np.int32), np.zeros(1, bool), [])


def write_index(folder: Path, shards: Iterable[Shard]) -> None:
    words, counts = _join(folder, shards)
    if len(words) == 1:
        raise UserError("no-text", "There are no words in these files.")
    forms, lemmas, word_classes, tags = zip(*words, strict=True)
    language = _main_language(forms, counts)
    save_strings(folder, language=[language.code])
    spellings = [form.lower() for form in forms]
    for name, values in (("form", forms), ("lemma", lemmas), ("tag", tags)):
        _save_attribute(folder, name, values, list(dict.fromkeys(values)))
    _save_attribute(folder, "spelling", spellings, sorted(set(spellings)))
    classes = sorted(set(word_classes))
    word_pos = _save_attribute(folder, "pos", word_classes, classes)

    terms_of_words = list(map(language.term, words))
    terms = _commonest_first(terms_of_words, counts)
    word_terms = _save_attribute(folder, "term", terms_of_words, terms)
    term_counts = np.bincount(word_terms, counts).astype(np.int64)
    by_class = np.bincount(word_terms * len(classes) + word_pos, counts, len(terms) * len(classes))
    usual = [classes[pos] for pos in by_class.reshape(len(terms), -1).argmax(axis=1).tolist()]
    capitals = np.array([form[:1].isupper() for form in forms])
    capitalised = np.bincount(word_terms, counts * capitals) > MOSTLY * term_counts
    roles = np.array(list(map(language.role, terms, usual, capitalised.tolist())), np.uint8)

    save_arrays(
        folder,
        word_counts=counts,
        term_starts=np.concatenate(([0], np.cumsum(term_counts))),
        term_roles=roles,
        term_senses=np.array(list(map(language.senses, terms, usual)), np.uint8),
    )
    write_merits(folder, language, forms, word_terms, roles)


def _join(folder: Path, shards: Iterable[Shard]) -> tuple[list[Word], Array]:
    """Write the shards end to end, in one numbering of their words. Gives the words and their counts."""
    numbers: dict[tuple[str, ...], int] = defaultdict(count(1).__next__, {_BREAK: 0})
    counts, size = np.zeros(1, np.int64), 0
    with (
        growing_array(folder, "tokens", np.int32) as add_tokens,
        growing_bits(folder, "spaced") as add_spaced,
        growing_array(folder, "sentence_starts", np.uint32) as add_sentences,
        growing_array(folder, "document_starts", np.uint32) as add_documents,
        growing_lines(folder, "documents") as add_headings,
    ):
        for shard in chain(shards, [_FINAL_BREAK]):
            if size + len(shard.tokens) > MAX_POSITIONS:
                advice = "A corpus holds at most 4 billion tokens. Add this one as several."
                raise TooLargeError("corpus-too-large", advice)
            renumber = np.array([0, *map(numbers.__getitem__, shard.words)], np.int32)
            if len(numbers) > len(counts):
                counts = np.pad(counts, (0, len(numbers)))
            np.add.at(counts, renumber, np.bincount(shard.tokens, minlength=len(renumber)))
            add_tokens(renumber[shard.tokens])
            add_spaced(shard.spaced)
            add_sentences(size + np.flatnonzero(shard.tokens == 0))
            add_documents([size + position for position, _, _ in shard.documents])
            add_headings(
                json.dumps({"name": name, "metadata": metadata}, ensure_ascii=False)
                for _, name, metadata in shard.documents
            )
            size += len(shard.tokens)
    return list(map(Word._make, numbers)), counts[: len(numbers)].astype(np.uint32)


def _main_language(forms: Sequence[str], counts: Array) -> Language:
    """Words of the other language can be searched for, but are no part of a chunk."""
    tokens: Counter[Language] = Counter()
    for form, number in zip(forms, counts.tolist(), strict=True):
        if form.isalpha():
            tokens[language_of(form)] += number
    return JAPANESE if tokens[JAPANESE] > tokens[ENGLISH] else ENGLISH


def _commonest_first(terms: list[str], counts: Array) -> list[str]:
    totals: dict[str, int] = defaultdict(int)
    for term, number in zip(terms, counts.tolist(), strict=True):
        totals[term] += number
    del totals[_BREAK.term]
    return [_BREAK.term, *sorted(totals, key=totals.__getitem__, reverse=True)]


def _save_attribute(folder: Path, name: str, of_word: Sequence[str], values: list[str]) -> Array:
    ids = dict(zip(values, count()))
    numbered = np.fromiter(map(ids.__getitem__, of_word), np.int32, len(of_word))
    save_strings(folder, **{name: values})
    save_arrays(folder, **{name: numbered})
    return numbered
