"""Find a word from a wrong guess at its reading, by P(reading | word)·P(word), as FOKS does.

FOKS lists every word's likely misreadings beforehand. Here the typed kana walk a trie of aligned words,
all branches at once, so a long word may be wrong in several places and the index stays small.
"""

from collections.abc import Iterator
from functools import partial
from itertools import islice
from pathlib import Path
from typing import NamedTuple

import numpy as np

from lexserver.arrays import Array, load_array
from lexserver.cache import once
from lexserver.text.japanese import jmdict
from lexserver.text.japanese.script import fold, hiragana, is_kana
from lexserver.words.guesses import MOST_GUESSES, Guess, best_of_each
from lexserver.words.mishearings import misheard
from lexserver.words.reading_artefacts import MISREADINGS
from lexserver.words.readings import database, explain_reading

LONGEST_READING = 32
_LONGEST_PIECE = 8
_BEAM = 4000  # partial words kept at each kana
_LEAST_CHANCE = 1e-7
# A guess that is both this unlikely for its word and this far below the best is noise.
_FAR_FETCHED, _OUTCLASSED = 3e-4, 3.5
_NOT_A_READING = {"irregular", "outdated"}


class _Frontier(NamedTuple):
    """The partial words that account for the typed kana up to some point."""

    nodes: Array
    chances: Array
    starts: Array  # where the last piece began
    parents: Array  # places in the frontier there


class _Trie:
    def __init__(self, folder: Path) -> None:
        self.labels = load_array(folder, "labels")
        self.first_child = load_array(folder, "first_child")
        self.first_word = load_array(folder, "first_word")
        self.words = load_array(folder, "words")
        self.zipfs = load_array(folder, "zipfs")
        self._guessed = load_array(folder, "guessed")
        self._guessed_as = load_array(folder, "guessed_as")
        self._columns = int(self._guessed_as.max()) + 1

    def walk(self, kana: str) -> list[_Frontier]:
        """A frontier for each point from the start of the kana to their end."""
        root = np.zeros(1, np.intp)
        arriving: list[list[_Frontier]] = [[] for _ in range(len(kana) + 1)]
        arriving[0].append(_Frontier(root, np.ones(1), root, root))
        frontiers = []
        for start, groups in enumerate(arriving):
            frontiers.append(frontier := _merged(groups))
            if not len(frontier.nodes) or start == len(kana):
                continue
            parents, children = _spread(self.first_child, frontier.nodes)
            # With indices of any other type, numpy converts them at each use.
            symbols, so_far = self.labels[children].astype(np.intp), frontier.chances[parents]
            guessed, guessed_as = self._guessed[symbols], self._guessed_as[symbols].astype(np.intp)
            for end in range(start + 1, min(start + _LONGEST_PIECE, len(kana)) + 1):
                if (row := self._row(kana[start:end], is_first=start == 0)) is not None:
                    chances = so_far * (row[symbols] + guessed * row[guessed_as])
                    kept = np.flatnonzero(chances > _LEAST_CHANCE)
                    starts = np.full(len(kept), start)
                    arriving[end].append(_Frontier(children[kept], chances[kept], starts, parents[kept]))
        return frontiers

    def _row(self, kana: str, *, is_first: bool) -> Array | None:
        """The chance of these kana for each symbol that is known, then for each piece that is guessed."""
        found = database().execute("SELECT columns, chances FROM sounds WHERE kana = ?", (kana,)).fetchone()
        if found is None:
            return None
        row = np.zeros(self._columns, np.float32)
        row.put(np.frombuffer(found[0], np.int32), np.frombuffer(found[1], np.float32)[not is_first :: 2])
        return row


def misread(kana: str, limit: int = MOST_GUESSES) -> list[Guess]:
    """The words that someone may have read so by mistake, likeliest first. None is properly read so."""
    if len(kana) > 2 * LONGEST_READING or not is_kana(typed := fold(kana)) or len(typed) > LONGEST_READING:
        return []
    by_kanji = islice(_by_kanji(typed), limit)
    by_ear = [guess for guess in misheard(typed, limit) if not _is_right(guess.entry, typed)]
    return best_of_each([*by_kanji, *by_ear])[:limit]


def _by_kanji(typed: str) -> Iterator[Guess]:
    trie = _trie()
    frontiers = trie.walk(typed)
    places, words = _spread(trie.first_word, frontiers[-1].nodes)
    chances = frontiers[-1].chances[places]
    scores = np.log10(chances) + trie.zipfs[words]
    is_worth_showing = (chances > _FAR_FETCHED) | (scores > scores.max(initial=-np.inf) - _OUTCLASSED)
    seen = set()
    order = np.argsort(-scores, kind="stable")
    for each in order[is_worth_showing[order]]:
        query = "SELECT entry, spelling, reading FROM words WHERE id = ?"
        entry, spelling, reading = database().execute(query, (int(trie.words[words[each]]),)).fetchone()
        if entry not in seen and hiragana(reading) != typed and not _is_right(entry, typed):
            seen.add(entry)
            why = partial(_explain, frontiers, int(places[each]), typed)
            yield Guess(entry, spelling, reading, round(float(scores[each]), 3), why)


def _is_right(entry: int, typed: str) -> bool:
    readings = jmdict.entry(entry).readings
    return any(hiragana(form.text) == typed and _NOT_A_READING.isdisjoint(form.notes) for form in readings)


def _steps(frontiers: list[_Frontier], place: int, typed: str) -> list[tuple[int, str]]:
    """The symbols on the way to a place in the last frontier, each with the kana typed for it."""
    steps, end = [], len(typed)
    while end:
        nodes, _, starts, parents = frontiers[end]
        steps.append((int(_trie().labels[nodes[place]]), typed[starts[place] : end]))
        end, place = starts[place], parents[place]
    return steps[::-1]


def _explain(frontiers: list[_Frontier], place: int, kana: str) -> str:
    reasons = []
    for symbol, typed in _steps(frontiers, place, kana):
        query = "SELECT piece, kana, whole FROM symbols WHERE id = ?"
        piece, right, whole = database().execute(query, (symbol,)).fetchone()
        if whole:
            reasons.append("{} is read {} as a whole, not kanji by kanji".format(*whole.split("|")))
        elif typed != right:
            reasons.append(explain_reading(piece, typed, right))
    return "; ".join(dict.fromkeys(reasons))


def _merged(groups: list[_Frontier]) -> _Frontier:
    if not groups:
        return _Frontier(*[np.zeros(0, np.intp)] * 4)
    whole = _Frontier(*map(np.concatenate, zip(*groups, strict=True)))
    if len(whole.nodes) <= _BEAM:
        return whole
    kept = np.argpartition(whole.chances, -_BEAM)[-_BEAM:]
    return _Frontier(*(column[kept] for column in whole))


def _spread(firsts: Array, nodes: Array) -> tuple[Array, Array]:
    """Every number from firsts[node] up to firsts[node + 1], with its node's place among `nodes`."""
    starts = firsts[nodes]
    counts = firsts[nodes + 1] - starts
    places = np.repeat(np.arange(len(nodes)), counts)
    return places, np.arange(len(places)) + (starts - np.cumsum(counts) + counts)[places]


@once
def _trie() -> _Trie:
    return _Trie(MISREADINGS.folder())
