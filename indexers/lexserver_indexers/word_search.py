"""The ways into JMdict besides a form as it is listed: by English, by sound, and by some of the kanji."""

import gc
import sqlite3
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from lexserver.progress import Progress
from lexserver.text.japanese import jmdict
from lexserver.text.japanese.jmdict import Entry
from lexserver.text.japanese.romaji import short_sound
from lexserver.text.japanese.script import fold, has_kanji
from lexserver.words.english import END, parts
from lexserver.words.index import FILE
from lexserver.words.spellings import kanji_in
from lexserver_indexers.kanji_variants import opencc_links

_SCHEMA = """
    CREATE TABLE sounds (sound, key, PRIMARY KEY (sound, key)) WITHOUT ROWID;
    CREATE TABLE old_forms (form PRIMARY KEY, kanji) WITHOUT ROWID;
    CREATE VIRTUAL TABLE spellings USING fts5(
        kanji, spelling UNINDEXED, reading UNINDEXED, entry UNINDEXED,
        tokenize = ascii, detail = none, columnsize = 0
    );
    CREATE VIRTUAL TABLE meanings USING fts5(
        gloss, aside, verb UNINDEXED, entry UNINDEXED, sense UNINDEXED, score UNINDEXED,
        tokenize = porter, columnsize = 0
    );
"""
# In tenfold steps of frequency. Someone who asks for "mother" wants the plain word before the marked ones.
_MARKED = {"archaic": 1.5, "obsolete": 1.5, "obscure": 1.0, "slang": 0.5, "vulgar": 0.5, "derogatory": 0.5}
_MARKED |= {"dated": 0.5, "honorific": 0.4, "humble": 0.2, "colloquial": 0.3, "abbreviation": 0.3}
_BOUND = {"suf", "pref", "n-suf", "n-pref", "ctr", "aux-v", "aux", "aux-adj"}

_Spelling = tuple[str, str, str, int]
_Meaning = tuple[str, str, bool, int, int, float]


def build(folder: Path, progress: Progress) -> None:
    gc.disable()  # millions of small tuples, none of them garbage
    sounds = set()
    spellings: list[_Spelling] = []
    meanings: list[_Meaning] = []
    for entry in jmdict.every_entry():
        for form in entry.readings:
            key = fold(form.text)
            sounds.add((short_sound(key), key))
        spellings.extend(_spellings(entry))
        meanings.extend(_meanings(entry))
    progress("Indexing meanings", 0.6)
    # Best first, so that a search for a word as common as "person" can stop early.
    meanings.sort(key=lambda row: -row[-1])
    with closing(sqlite3.connect(folder / FILE)) as database, database:
        database.executescript(_SCHEMA)
        database.executemany("INSERT INTO sounds VALUES (?, ?)", sorted(sounds))
        old_forms = opencc_links("JPShinjitaiCharactersRev")
        database.executemany("INSERT OR IGNORE INTO old_forms VALUES (?, ?)", old_forms)
        database.executemany("INSERT INTO spellings VALUES (?, ?, ?, ?)", spellings)
        database.executemany("INSERT INTO meanings VALUES (?, ?, ?, ?, ?, ?)", meanings)
        database.execute("INSERT INTO meanings (meanings) VALUES ('optimize')")


def _spellings(entry: Entry) -> Iterator[_Spelling]:
    for form in entry.spellings:
        if len(form.text) > 1 and has_kanji(form.text):
            spelling = fold(form.text)
            for reading in entry.readings_of(form.text)[:2]:
                yield " ".join(kanji_in(spelling)), spelling, fold(reading), entry.id


def _meanings(entry: Entry) -> Iterator[_Meaning]:
    # Beyond a point, a word is common for being grammar, and no likelier to be what is meant.
    standing = min(entry.zipf, 5.6) + 0.5 * entry.common + 0.15 * (entry.jlpt or 0)
    for number, sense in enumerate(entry.senses):
        score = standing - (1.0 + 0.15 * min(number, 8) if number else 0)
        score -= sum(_MARKED.get(note, 0) for note in sense.notes) + 0.8 * _BOUND.issuperset(sense.pos)
        for place, gloss in enumerate(sense.glosses):
            words, is_verb, aside = parts(gloss)
            cost = (0.4 + 0.1 * min(place, 6) if place else 0) + 0.15 * bool(aside)
            yield f"{words} {END}", aside, is_verb, entry.id, number, round(score - cost, 2)
