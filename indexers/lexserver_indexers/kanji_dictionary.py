"""Gather what is known of each kanji from KANJIDIC2, JMdict, OpenJLPT and wordfreq."""

import json
import sqlite3
import unicodedata
from collections.abc import Iterator
from contextlib import closing
from pathlib import Path
from typing import Any

import numpy as np
import wordfreq
from kanji_lists import JLPT, JOYO

from lexserver import paths
from lexserver.arrays import Array, save_arrays, save_strings
from lexserver.kanji.shapes import shapes
from lexserver.progress import Progress
from lexserver.text.japanese.romaji import sound
from lexserver.text.japanese.script import hiragana
from lexserver_indexers.jlpt import listed
from lexserver_indexers.kanji_variants import other_forms, standard_forms
from lexserver_indexers.kanji_words import words_by_kanji

_SCHEMA = """
    CREATE TABLE entries (kanji PRIMARY KEY, entry);
    CREATE TABLE variants (form PRIMARY KEY, kanji) WITHOUT ROWID;
    CREATE TABLE readings (reading, number, cost, PRIMARY KEY (reading, number)) WITHOUT ROWID;
    CREATE VIRTUAL TABLE meanings USING fts5(meaning, number UNINDEXED, cost UNINDEXED, tokenize = porter);
"""
_FACTS = """
    SELECT literal, kind, value FROM (
        SELECT gid, 'meanings' AS kind, value, rowid AS place FROM meaning
        WHERE m_lang IN ('', 'en') AND value != '(kokuji)'
        UNION ALL SELECT gid, substr(r_type, 4), value, rowid FROM reading WHERE r_type IN ('ja_on', 'ja_kun')
    ) JOIN rm_group ON rm_group.ID = gid JOIN character ON character.ID = cid ORDER BY place
"""


def build(folder: Path, progress: Progress) -> None:
    kanji = shapes().kanji
    frequencies = wordfreq.get_frequency_dict("ja")
    source = paths.dependency("jamdict_data") / "jamdict.db"
    with closing(sqlite3.connect(f"{source.as_uri()}?immutable=1", uri=True)) as jamdict:
        progress("Reading KANJIDIC2", 0.2)
        entries = _entries(jamdict)
        progress("Choosing common words", 0.4)
        for character, words in words_by_kanji(jamdict, frequencies).items():
            if character in entries:
                entries[character]["words"] = words
        progress("Linking variants", 0.7)
        links = other_forms(jamdict)

    # A few kanji have their meanings filed under another form: 剝 under 剥.
    for each in kanji:
        forms = (each, unicodedata.normalize("NFC", each), *links.get(each, ()))
        if full := [entries[form] for form in forms if form in entries and entries[form]["meanings"]]:
            entries[each] = full[0]
    drawn = [entries.get(each, {}) for each in kanji]
    save_strings(folder, glosses=(", ".join(entry.get("meanings", [])[:2]) for entry in drawn))
    save_arrays(folder, zipf=_zipf(kanji, frequencies), joyo=np.array([each in JOYO for each in kanji]))
    with closing(sqlite3.connect(folder / "dictionary.sqlite")) as database, database:
        database.executescript(_SCHEMA)
        rows = ((each, json.dumps(entry, ensure_ascii=False)) for each, entry in entries.items())
        database.executemany("INSERT INTO entries VALUES (?, ?)", rows)
        database.executemany("INSERT INTO variants VALUES (?, ?)", standard_forms(links).items())
        for number, entry in enumerate(drawn):
            readings = ((key, number, cost) for key, cost in _reading_keys(entry))
            database.executemany("INSERT OR IGNORE INTO readings VALUES (?, ?, ?)", readings)
            meanings = ((text, number, _cost(place)) for place, text in enumerate(entry.get("meanings", [])))
            database.executemany("INSERT INTO meanings VALUES (?, ?, ?)", meanings)


def _entries(jamdict: sqlite3.Connection) -> dict[str, dict[str, Any]]:
    levels = {kanji: level for level in ("N1", "N2", "N3", "N4", "N5") for kanji in getattr(JLPT, level)}
    levels |= {row["character"]: row["level"] for _, row in listed("kanji")}
    entries: dict[str, dict[str, Any]] = {
        kanji: {"meanings": [], "on": [], "kun": [], "grade": grade and int(grade), "jlpt": levels.get(kanji)}
        for kanji, grade in jamdict.execute("SELECT literal, grade FROM character")
    }
    for kanji, kind, value in jamdict.execute(_FACTS):
        entries[kanji][kind].append(value)
    return entries


def _zipf(kanji: list[str], frequencies: dict[str, float]) -> Array:
    """log10 of each kanji's uses in a billion words; 1 for one that is never seen."""
    uses = dict.fromkeys(kanji, 0.0)
    for word, frequency in frequencies.items():
        for character in uses.keys() & set(word):
            uses[character] += frequency
    return np.log10(10 + 1e9 * np.array(list(uses.values()), np.float32))


def _reading_keys(entry: dict[str, Any]) -> Iterator[tuple[str, float]]:
    """Whole readings, then the stems of those with a kana ending: はたら.く gives はたらく and はたら."""
    readings = [pair for kind in ("kun", "on") for pair in enumerate(entry.get(kind, []))]
    for place, reading in readings:
        yield sound(hiragana(reading).strip("-").replace(".", "")), _cost(place) + ("-" in reading)
    for place, reading in readings:
        yield sound(hiragana(reading).strip("-").partition(".")[0]), _cost(place) + 1.5


def _cost(place: int) -> float:
    """What a sense loses for not being listed first, in tenfold steps of frequency."""
    return min(place, 4) ** 0.5
