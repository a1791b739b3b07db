"""A trie of JMdict's aligned words, and for each run of kana the pieces that could be read so."""

import gc
import sqlite3
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import closing
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from msgspec.json import encode

from lexserver.arrays import Array, load_strings, save_arrays
from lexserver.progress import Progress
from lexserver.text.japanese.script import is_kana
from lexserver.words.alignment import every_use
from lexserver.words.guesses import misread_zipf
from lexserver.words.misreadings import LONGEST_READING
from lexserver.words.reading_artefacts import READINGS
from lexserver.words.readings import FILE, Reading
from lexserver.words.sounds import CHANCES, slips
from lexserver_indexers.reading_model import ReadingModel

# How often someone who looks a word up guesses at one of its kanji, though the guess may still be right:
# from seldom, for a well-known kanji in its one usual reading, to mostly, if nothing hints at it.
LEAST_GUESSED, MOST_GUESSED = 0.1, 0.7
# What is left of an on reading's chance when okurigana follow.
ON_BEFORE_OKURIGANA = 0.2
# And of voicing's chance at the start of a word, where there is no rendaku.
VOICED_AT_START = 0.25
KANA_SLIP = 0.2  # kana can be seen, so they slip less than a kanji's reading does

_SCHEMA = """
    CREATE TABLE pieces (piece PRIMARY KEY, readings) WITHOUT ROWID;
    CREATE TABLE sounds (kana PRIMARY KEY, columns, chances) WITHOUT ROWID;
    CREATE TABLE symbols (id INTEGER PRIMARY KEY, piece, kana, whole);
    CREATE TABLE words (id INTEGER PRIMARY KEY, entry, spelling, reading);
"""
_PARTICLES = "のがをにはともでや"


Chances = tuple[float, float]  # at the start of a word, and further on


class Symbol(NamedTuple):
    """An edge's label: a piece with its right reading."""

    piece: str
    kana: str  # empty for a kanji taken out of `whole`
    whole: str = ""
    has_okurigana: bool = False


def build(folder: Path, progress: Progress) -> None:
    gc.disable()  # millions of small tuples, none of them garbage
    uses = every_use()
    model = ReadingModel(uses)
    distributions = {piece: model.distribution(piece) for piece in uses}
    progress("Filing words", 0.4)
    numbers: dict[Symbol, int] = defaultdict(lambda: len(numbers))

    @cache
    def numbered(pair: str, has_okurigana: bool) -> list[list[int]]:
        return [[numbers[symbol] for symbol in each] for each in _symbols(pair, has_okurigana)]

    words, zipfs, routes = [], [], []
    for line in load_strings(READINGS.folder(), "words"):
        entry, spelling, reading, zipf, *pairs = line.split("\t")
        for route in _routes(pairs, numbered):
            if 0 < len(route) <= LONGEST_READING:
                words.append((int(entry), spelling, reading))
                zipfs.append(misread_zipf(float(zipf)))
                routes.append(route)
    progress("Filing readings", 0.8)
    symbols = list(numbers)
    labels, first_child, ends = _trie(routes, len(symbols))
    order = np.argsort(ends, kind="stable")
    guessed = [_guessed(symbol, model.fame(symbol.piece), distributions) for symbol in symbols]
    guessed_as, sounds = _sounds(symbols, guessed, distributions)
    save_arrays(
        folder,
        labels=labels,
        first_child=first_child,
        first_word=np.searchsorted(ends[order], np.arange(len(labels) + 1)).astype(np.int32),
        words=order.astype(np.int32),
        zipfs=np.array(zipfs, np.float32)[order],
        guessed_as=np.array(guessed_as, np.int32),
        guessed=np.array(guessed, np.float32),
    )
    with closing(sqlite3.connect(folder / FILE)) as database, database:
        database.executescript(_SCHEMA)
        stored = ((piece, encode(_summing_to_one(each))) for piece, each in sorted(distributions.items()))
        database.executemany("INSERT INTO pieces VALUES (?, ?)", stored)
        packed = (
            (
                kana,
                np.array(list(row), np.int32).tobytes(),
                np.array(list(row.values()), np.float32).tobytes(),
            )
            for kana, row in sorted(sounds.items())
        )
        database.executemany("INSERT INTO sounds VALUES (?, ?, ?)", packed)
        database.executemany(
            "INSERT INTO symbols VALUES (?, ?, ?, ?)", ((n, *s[:3]) for n, s in enumerate(symbols))
        )
        database.executemany("INSERT INTO words VALUES (?, ?, ?, ?)", ((n, *w) for n, w in enumerate(words)))


def _summing_to_one(readings: list[Reading]) -> list[Reading]:
    total = sum(reading.probability for reading in readings)
    return [reading._replace(probability=reading.probability / total) for reading in readings]


def _routes(pairs: list[str], numbered: Callable[[str, bool], list[list[int]]]) -> Iterator[list[int]]:
    """A word's symbols; and again with its kanji apart, if some are read as a whole."""
    together: list[int] = []
    apart: list[int] = []
    for pair, following in zip(pairs, [*pairs[1:], "|"], strict=True):
        whole, parts = numbered(pair, "ぁ" <= following[0] <= "ゖ" and following[0] not in _PARTICLES)
        together += whole
        apart += parts
    yield together
    if apart != together:
        yield apart


def _symbols(pair: str, has_okurigana: bool) -> tuple[list[Symbol], list[Symbol]]:
    piece, _, kana = pair.rpartition("|")
    if is_kana(piece) or not kana:
        letters = [Symbol(letter, letter) for letter in kana]
        return letters, letters
    together = [Symbol(piece, kana, "", has_okurigana)]
    is_whole = len(piece) > 1 and not piece.isascii()
    return together, [Symbol(kanji, "", f"{piece}|{kana}") for kanji in piece] if is_whole else together


def _trie(routes: list[list[int]], symbols: int) -> tuple[Array, Array, Array]:
    """Each node's label and first child, and each route's last node. Siblings have consecutive numbers."""
    lengths = np.array([len(route) for route in routes])
    starts = np.cumsum(lengths) - lengths
    steps = np.array([symbol for route in routes for symbol in route])
    ends = np.zeros(len(routes), np.int64)
    edges, count = [np.array([-symbols])], 1
    for depth in range(lengths.max()):
        going = np.flatnonzero(lengths > depth)
        level, places = np.unique(ends[going] * symbols + steps[starts[going] + depth], return_inverse=True)
        ends[going] = count + places
        edges.append(level)
        count += len(level)
    parents, labels = np.divmod(np.concatenate(edges), symbols)
    return labels.astype(np.int32), np.searchsorted(parents, np.arange(count + 1)).astype(np.int32), ends


def _guessed(symbol: Symbol, fame: float, distributions: dict[str, list[Reading]]) -> float:
    if symbol.piece not in distributions:
        return 0
    expected = sum(each.probability for each in distributions[symbol.piece] if each.kana == symbol.kana)
    return MOST_GUESSED - (MOST_GUESSED - LEAST_GUESSED) * expected * fame


def _sounds(
    symbols: list[Symbol], guessed: list[float], distributions: dict[str, list[Reading]]
) -> tuple[list[int], dict[str, dict[int, Chances]]]:
    """For each run of kana, a sparse row of chances, and for each symbol the column of its guesses.

    The first columns are the symbols, read knowingly. The rest are pieces, guessed at.
    """
    sounds: dict[str, dict[int, Chances]] = defaultdict(dict)
    columns: dict[tuple[str, bool], int] = defaultdict(lambda: len(symbols) + len(columns))
    for number, (piece, kana, _, _) in enumerate(symbols):
        if kana:
            sounds[kana][number] = _chances(1 - guessed[number], "")
            for slipped, slip in slips(kana).items():
                sounds[slipped][number] = _chances(CHANCES[slip] * (KANA_SLIP if piece == kana else 1), slip)
    guessed_as = [columns[symbol.piece, symbol.has_okurigana] for symbol in symbols]
    for (piece, has_okurigana), column in columns.items():
        readings = distributions.get(piece, [])
        on = ON_BEFORE_OKURIGANA if has_okurigana else 1
        weights = [reading.probability * (on if reading.kind == "on" else 1) for reading in readings]
        total = sum(weights)
        for reading, weight in zip(readings, weights, strict=True):
            sounds[reading.kana][column] = _chances(weight / total, reading.slip)
    return guessed_as, sounds


def _chances(chance: float, slip: str) -> Chances:
    return chance * (VOICED_AT_START if slip == "voiced" else 1), chance
