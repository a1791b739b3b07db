"""The ways into JMdict besides a form as it is listed: by English, by sound, and by some of the kanji."""

import gc
import re
import sqlite3
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path

from lexserver import paths
from lexserver.progress import Progress
from lexserver.tables import read_table
from lexserver.text.japanese import jmdict
from lexserver.text.japanese.jmdict import Entry
from lexserver.text.japanese.romaji import short_sound
from lexserver.text.japanese.script import KATAKANA, fold, has_kanji
from lexserver.words.english import parts, plain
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
    CREATE TABLE glosses (gloss, place, verb, entry, sense, score, PRIMARY KEY (gloss, place)) WITHOUT ROWID;
    CREATE VIRTUAL TABLE meanings USING fts5(
        gloss, aside, verb UNINDEXED, entry UNINDEXED, sense UNINDEXED, score UNINDEXED,
        tokenize = porter, columnsize = 0
    );
"""
# In tenfold steps of frequency. Someone who asks for "mother" wants the plain word before the marked ones.
_MARKED = {"archaic": 1.5, "obsolete": 1.5, "obscure": 1.0, "slang": 0.5, "vulgar": 0.5, "derogatory": 0.5}
_MARKED |= {"dated": 0.5, "honorific": 0.4, "humble": 0.2, "colloquial": 0.3, "abbreviation": 0.3}
_BOUND = {"suf", "pref", "n-suf", "n-pref", "ctr", "aux-v", "aux", "aux-adj"}
_EVERYDAY = 4.6  # a zipf
_LOANWORD = 0.4  # シック is hardly the Japanese for "sick"
_FOREIGN = re.compile(f"[{KATAKANA}Ａ-ｚ]+$")
_PARTICLE = 1.5  # か is glossed "yes?", and ね "right?"
_LEADING = 8.0  # above any gloss

_Spelling = tuple[str, str, str, int]
_Meaning = tuple[str, str, bool, int, int, float]


def build(folder: Path, progress: Progress) -> None:
    gc.disable()  # millions of small tuples, none of them garbage
    sounds = set()
    spellings: list[_Spelling] = []
    meanings = list(_everyday())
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
        whole = "SELECT gloss, rowid, verb, entry, sense, score FROM meanings ORDER BY gloss"
        database.execute(f"INSERT INTO glosses {whole}")
        database.execute("INSERT INTO meanings (meanings) VALUES ('optimize')")


def _spellings(entry: Entry) -> Iterator[_Spelling]:
    for form in entry.spellings:
        if len(form.text) > 1 and has_kanji(form.text):
            spelling = fold(form.text)
            for reading in entry.readings_of(form.text)[:2]:
                yield " ".join(kanji_in(spelling)), spelling, fold(reading), entry.id


def _meanings(entry: Entry) -> Iterator[_Meaning]:
    standing = _standing(entry)
    for number, sense in enumerate(entry.senses):
        # A word is on a JLPT list for its first sense: 椅子 is no way to say "post".
        score = standing + (-0.7 - 0.15 * min(number, 8) if number else 0.15 * (entry.jlpt or 0))
        score -= sum(_MARKED.get(note, 0) for note in sense.notes) + 0.8 * _BOUND.issuperset(sense.pos)
        for place, gloss in enumerate(sense.glosses):
            words, is_verb, aside = parts(gloss)
            cost = (0.4 + 0.15 * min(place, 6) if place else 0) + 0.15 * bool(aside)
            cost += _PARTICLE * (sense.pos[:1] == ("prt",))
            yield words, aside, is_verb, entry.id, number, round(score - cost, 2)


def _everyday() -> Iterator[_Meaning]:
    """JMdict has 駅 only as "railway station", and 欲しい as "wanted"."""
    for row in read_table(paths.DATA / "japanese" / "everyday.tsv"):
        english = row["english"]
        for place, word in enumerate(row["japanese"].split()):
            entry = jmdict.find(word)[0]
            senses = (
                (number, is_verb)
                for number, sense in enumerate(entry.senses)
                for words, is_verb, _ in map(parts, sense.glosses)
                if words == english
            )
            sense, is_verb = next(senses, (0, entry.senses[0].pos[0].startswith("v")))
            yield plain(english)[0], "", is_verb, entry.id, sense, _LEADING - place / 2


def _standing(entry: Entry) -> float:
    """Beyond a point, a word is common for its many senses, and no likelier to be what is meant."""
    frequency = min(entry.zipf, _EVERYDAY) + 0.1 * max(entry.zipf - _EVERYDAY, 0)
    is_loan = _FOREIGN.match(entry.headword) is not None
    return frequency + entry.common - _LOANWORD * is_loan
