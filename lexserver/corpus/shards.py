"""One part of a corpus's text, as tagged tokens. Shards are independent, so any core can make one."""

from collections import defaultdict
from itertools import count, groupby
from pathlib import Path
from typing import NamedTuple

import numpy as np

from lexserver.arrays import Array
from lexserver.corpus.documents import Document, TaggedWord
from lexserver.corpus.languages import Language, language_of
from lexserver.corpus.texts import read_part
from lexserver.text.english.words import Word


class Shard(NamedTuple):
    words: list[tuple[str, ...]]  # each a Word, which would be much slower to send
    tokens: Array  # 1 + an index in `words`; a 0 stands before each sentence
    spaced: Array  # whether white space comes before each token
    documents: list[tuple[int, str, dict[str, str]]]  # position, name, metadata


class _Run(NamedTuple):
    words: list[Word]
    word_ids: Array
    opens_sentence: Array
    spaced: Array
    passage_starts: Array


def make_shards(part: Path) -> list[Shard]:
    shards = []
    for (language, is_tagged), group in groupby(read_part(part), lambda passage: _kind(passage[0])):
        passages, beginnings = zip(*group, strict=True)
        run = _from_tagged(language, passages) if is_tagged else _from_text(language, passages)
        sentence_starts = np.flatnonzero(run.opens_sentence)
        positions = run.passage_starts + np.searchsorted(sentence_starts, run.passage_starts)
        documents = [
            (position, passage.name, passage.metadata)
            for position, passage, begins in zip(positions.tolist(), passages, beginnings, strict=True)
            if begins
        ]
        tokens = np.insert(run.word_ids + 1, sentence_starts, 0)
        spaced = np.insert(run.spaced, sentence_starts, False)
        shards.append(Shard(list(map(tuple, run.words)), tokens, spaced, documents))
    return shards


def _kind(passage: Document) -> tuple[Language, bool]:
    opening = "".join(word.form for sentence in passage.sentences[:20] for word in sentence)
    return language_of(passage.text or opening), bool(passage.sentences)


def _from_text(language: Language, passages: tuple[Document, ...]) -> _Run:
    words, word_ids, starts, ends, opens = language.analyse("\n\n".join(passage.text for passage in passages))
    offsets = np.cumsum([0, *(len(passage.text) + 2 for passage in passages[:-1])])
    return _Run(words, word_ids, opens, starts != np.roll(ends, 1), np.searchsorted(starts, offsets))


def _from_tagged(language: Language, passages: tuple[Document, ...]) -> _Run:
    sentences = [sentence for passage in passages for sentence in passage.sentences]
    given = [word for sentence in sentences for word in sentence]
    opens = np.array([place == 0 for sentence in sentences for place in range(len(sentence))], bool)
    forms: dict[str, int] = defaultdict(count().__next__)
    form_ids = np.array([forms[word.form] for word in given], np.int32)
    guesses, guess_ids = language.guess(list(forms), form_ids, opens)

    readings: dict[tuple[TaggedWord, int], int] = defaultdict(count().__next__)
    word_ids = np.array([readings[pair] for pair in zip(given, guess_ids.tolist(), strict=True)], np.int32)
    words = [_completed(language, word, guesses[guess]) for word, guess in readings]
    spaced = np.roll(np.array([word.space_after for word in given], bool), 1) | opens
    spaced &= bool(language.space)  # most formats cannot say that there is no space
    starts = np.cumsum([0, *(sum(map(len, passage.sentences)) for passage in passages[:-1])])
    return _Run(words, word_ids, opens, spaced, starts)


def _completed(language: Language, word: TaggedWord, guess: Word) -> Word:
    """The source's word, with our tagger's view wherever the source has none."""
    lemma = _one_word(language.lemma(word, guess))
    return Word(guess.form, lemma, word.pos or guess.pos, _one_word(word.tag or guess.tag))


def _one_word(text: str) -> str:
    # Patterns are cut at spaces, and the vocabulary at line ends.
    return "\u00a0".join(text.split())
