"""Align every spelling in JMdict to its readings, and count how each kanji is read.

KANJIDIC's readings, with their regular sound changes, explain most words. What is left over in the
others teaches the readings that KANJIDIC lacks, and then the pairs of kanji that are read as a whole.
"""

import gc
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from msgspec.json import encode

from lexserver import paths
from lexserver.arrays import save_strings
from lexserver.cache import ReadOnlyDatabase
from lexserver.progress import Progress
from lexserver.text.japanese import jmdict
from lexserver.text.japanese.script import fold, has_kanji, hiragana
from lexserver.words.alignment import (
    FILE,
    Costs,
    Pieces,
    Use,
    costs_of,
    guessed_pieces,
    keys_of,
    known_pieces,
)
from lexserver.words.sounds import doubled, voiced

# What a reading weighs for being listed, beside 1 for each rare word that has it.
LISTED, DERIVED = 0.5, 0.02
_CONTINUATIVE = str.maketrans("うくぐすつぬぶむる", "いきぎしちにびみり")
_KANJIDIC = """
    SELECT literal, substr(r_type, 4), value FROM reading
    JOIN rm_group ON rm_group.ID = gid JOIN character ON character.ID = cid
    WHERE r_type IN ('ja_on', 'ja_kun') ORDER BY reading.rowid
"""


class Word(NamedTuple):
    entry: int
    spelling: str
    reading: str
    zipf: float


class Lexicon:
    """The readings known so far."""

    def __init__(self) -> None:
        self.origins: dict[str, dict[str, tuple[str, str]]] = defaultdict(dict)
        self.weights: dict[str, dict[str, float]] = defaultdict(dict)
        self._costs: dict[str, Costs] = {}

    def add(self, piece: str, kana: str, weight: float, kind: str, base: str) -> None:
        self.origins[piece].setdefault(kana, (kind, base))
        self.weights[piece].setdefault(kana, weight)

    def knows(self, piece: str, kana: str) -> bool:
        return piece in self.weights and kana in self.weights[piece]

    def unknown(self, pairs: Pieces) -> Pieces:
        return [(key, kana) for key, kana in pairs if has_kanji(key) and not self.knows(key, kana)]

    def count(self, word: Word, pairs: Pieces) -> None:
        # Learners meet common words more, but a reading is a habit only if many words have it.
        weight = 2 ** max(word.zipf, 0)
        for key, kana in pairs:
            if self.knows(key, kana):
                self.weights[key][kana] += weight

    def costs(self) -> defaultdict[str, Costs]:
        return defaultdict(dict, {piece: costs_of(piece, each) for piece, each in self.weights.items()})

    def uses(self, piece: str) -> list[Use]:
        found = (
            Use(kana, round(weight, 2), *self.origins[piece][kana])
            for kana, weight in self.weights[piece].items()
        )
        return sorted(found, key=lambda use: -use.weight)


def build(folder: Path, progress: Progress) -> None:
    gc.disable()  # millions of small tuples, none of them garbage
    lexicon = _listed_readings()
    words = list(_words())
    progress("Aligning regular words", 0.2)
    aligned: dict[Word, Pieces] = {}
    costs = lexicon.costs().__getitem__
    for word in words:
        if pieces := known_pieces(word.spelling, word.reading, costs):
            aligned[word] = _keyed(pieces)
            lexicon.count(word, aligned[word])
    progress("Learning special readings", 0.7)
    guesses: dict[Word, Pieces] = {}
    unexplained = [word for word in words if word not in aligned]
    for learn in (_learn_single_kanji, _learn_pairs):
        guesses |= _guess(unexplained, lexicon)
        learn(lexicon, [guesses[word] for word in unexplained])
        unexplained = [word for word in unexplained if lexicon.unknown(guesses[word])]
    guesses |= _guess(unexplained, lexicon)
    for word, pairs in guesses.items():
        lexicon.count(word, pairs)
    _save(folder, lexicon, aligned | guesses)


def _guess(words: list[Word], lexicon: Lexicon) -> dict[Word, Pieces]:
    costs = lexicon.costs().__getitem__
    return {word: _keyed(guessed_pieces(word.spelling, word.reading, costs)) for word in words}


def _listed_readings() -> Lexicon:
    source = ReadOnlyDatabase(paths.dependency("jamdict_data") / "jamdict.db")
    rows = [(kanji, kind, hiragana(value).strip("-")) for kanji, kind, value in source.execute(_KANJIDIC)]
    lexicon = Lexicon()
    # KANJIDIC lists some rendaku, such as び for 火, as readings. They belong under their plain form.
    rendaku = {(kanji, kana) for kanji, kind, base in rows if kind == "kun" for kana in voiced(base)}
    rows = [(kanji, kind, base) for kanji, kind, base in rows if kind == "on" or (kanji, base) not in rendaku]
    for kanji, kind, base in rows:
        lexicon.add(kanji, base.partition(".")[0], LISTED, kind, base)
    for kanji, kind, base in sorted(rows, key=lambda row: "." in row[2]):
        for form in _forms(base):
            for kana in (form, *voiced(form)):
                for changed in (kana, *doubled(kana)):
                    lexicon.add(kanji, changed, DERIVED, kind, base)
    return lexicon


def _forms(base: str) -> list[str]:
    """A kanji may take in its okurigana: 話 (はな.す) is also はなし, and 受 (う.ける) うけ."""
    stem, _, ending = base.partition(".")
    forms = [stem + ending[:length] for length in range(len(ending) + 1)]
    return [*forms, stem + ending[:-1] + ending[-1:].translate(_CONTINUATIVE)]


def _words() -> Iterator[Word]:
    """Each spelling with each of its proper readings, and how often the word is written and read so."""
    rows = jmdict.database().execute("SELECT key, entry, zipf FROM forms")
    written = {(key, number): zipf for key, number, zipf in rows}
    for entry in jmdict.every_entry():
        for spelling in entry.spellings:
            zipf = written[fold(spelling.text), entry.id]
            readings = [form for form in entry.readings if form.only is None or spelling.text in form.only]
            proper = [form for form in readings if "irregular" not in form.notes] or readings
            for place, reading in enumerate(proper):
                yield Word(entry.id, spelling.text, reading.text, zipf - _rarity(reading, place))


def _rarity(reading: jmdict.Form, place: int) -> float:
    """In tenfold steps below the spelling's usual reading."""
    return 0 if place == 0 else 0.4 if reading.common else 2 if "outdated" in reading.notes else 1.2


def _keyed(pieces: Pieces) -> Pieces:
    return [(key, hiragana(kana)) for key, (_, kana) in zip(keys_of(pieces), pieces, strict=True)]


def _learn_single_kanji(lexicon: Lexicon, alignments: list[Pieces]) -> None:
    """A left-over reading is a kanji's own if it has it alone, or beside two different kanji."""
    company: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
    for pairs in alignments:
        for place, (key, kana) in enumerate(pairs):
            if len(key) == 1 and has_kanji(key) and not lexicon.knows(key, kana):
                company[key, kana][_beside(pairs, place)] += 1
    for (key, kana), neighbours in company.items():
        # 日 is す in 明日 and in 明日香, but that is one neighbour, not two.
        if "" in neighbours or not set.intersection(*map(set, neighbours)):
            lexicon.add(key, kana, DERIVED, "special", kana)
    _add_voicing(lexicon)


def _learn_pairs(lexicon: Lexicon, alignments: list[Pieces]) -> None:
    for pairs in alignments:
        for place, (key, kana) in enumerate(pairs):
            if (
                len(key) == 2
                and all(map(has_kanji, key))
                and not _beside(pairs, place)
                and lexicon.unknown(pairs) == [(key, kana)]
            ):
                lexicon.add(key, kana, LISTED, "special", kana)
    _add_voicing(lexicon)


def _add_voicing(lexicon: Lexicon) -> None:
    for piece, origins in lexicon.origins.items():
        for base in [kana for kana, origin in origins.items() if origin == ("special", kana)]:
            for kana in voiced(base):
                lexicon.add(piece, kana, DERIVED, "special", base)


def _beside(pairs: Pieces, place: int) -> str:
    """The kanji that touch a piece."""
    before, after = (
        pairs[place - 1][0][-1] if place else "",
        pairs[place + 1][0][0] if place + 1 < len(pairs) else "",
    )
    return "".join(filter(has_kanji, before + after))


def _save(folder: Path, lexicon: Lexicon, aligned: dict[Word, Pieces]) -> None:
    (folder / FILE).write_bytes(encode({piece: lexicon.uses(piece) for piece in sorted(lexicon.weights)}))
    lines = (
        f"{word.entry}\t{word.spelling}\t{word.reading}\t{word.zipf:.2f}\t" + "\t".join(map("|".join, pairs))
        for word, pairs in aligned.items()
    )
    save_strings(folder, words=lines)
