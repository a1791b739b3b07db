"""Merge shards into a positional index."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from itertools import count
from pathlib import Path

import numpy as np

from lexserver.arrays import Array, save_arrays, save_lines, save_strings
from lexserver.corpus.languages import ENGLISH, JAPANESE, Language, language_of
from lexserver.corpus.merit import sentence_merits
from lexserver.corpus.postings import sort_positions
from lexserver.corpus.shards import Shard
from lexserver.errors import TooLargeError, UserError
from lexserver.text.english.words import Word

MAX_TOKENS = 2**31 - 1
MOSTLY = 0.75
_BREAK = Word("", "", "", "")


def write_index(folder: Path, shards: Iterable[Shard]) -> None:
    words, tokens, counts = _merge(folder, shards)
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

    term_starts = np.concatenate(([0], np.cumsum(term_counts)))
    sentence_starts = np.flatnonzero(tokens == 0).astype(np.uint32)
    save_arrays(
        folder,
        tokens=tokens,
        word_counts=counts,
        term_starts=term_starts,
        term_roles=roles,
        term_senses=np.array(list(map(language.senses, terms, usual)), np.uint8),
        sentence_starts=sentence_starts,
        sentence_merits=sentence_merits(language, tokens, sentence_starts, forms, word_terms, roles),
    )
    tokens = word_terms[tokens]  # frees the words before the sort needs the room
    save_arrays(folder, postings=sort_positions(tokens, term_starts))


def _merge(folder: Path, shards: Iterable[Shard]) -> tuple[list[Word], Array, Array]:
    numbers: dict[Word, int] = defaultdict(count(1).__next__, {_BREAK: 0})
    tokens, spaced, starts, documents = [], [], [], []
    size = 0
    for shard in shards:
        renumber = np.array([0, *map(numbers.__getitem__, shard.words)], np.int32)
        tokens.append(renumber[shard.tokens])
        spaced.append(shard.spaced)
        starts += [size + position for position, _, _ in shard.documents]
        documents += [
            json.dumps({"name": name, "metadata": metadata}, ensure_ascii=False)
            for _, name, metadata in shard.documents
        ]
        size += len(shard.tokens)
        if size >= MAX_TOKENS:
            raise TooLargeError(
                "corpus-too-large", "A corpus holds at most 2 billion tokens. Add it as several."
            )
    tokens.append(np.zeros(1, np.int32))
    counts = sum(np.bincount(part, minlength=len(numbers)) for part in tokens)
    save_lines(folder, "documents", documents)
    bits = np.packbits(np.concatenate([*spaced, [False]]))
    save_arrays(folder, spaced=bits, document_starts=np.array(starts, np.uint32))
    return list(numbers), np.concatenate(tokens), np.asarray(counts, np.uint32)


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
    ids = {value: number for number, value in enumerate(values)}
    numbered = np.fromiter(map(ids.__getitem__, of_word), np.int32, len(of_word))
    save_strings(folder, **{name: values})
    save_arrays(folder, **{name: numbered})
    return numbered
