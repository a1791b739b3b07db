"""JMdict as one row an entry, with each entry's frequency and JLPT level."""

import gc
import math
import re
import sqlite3
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing
from functools import partial
from itertools import product
from operator import attrgetter
from pathlib import Path

import numpy as np
from msgspec.json import encode
from msgspec.structs import replace

from lexserver import paths
from lexserver.arrays import save_arrays
from lexserver.cache import ReadOnlyDatabase
from lexserver.corpus.spilling import growing_lines
from lexserver.progress import Progress
from lexserver.tables import read_table
from lexserver.text.japanese.jmdict import FILE, Entry, Form, Sense
from lexserver.text.japanese.script import fold, is_kana
from lexserver_indexers.jlpt import listed
from lexserver_indexers.jmdict_trie import save_trie
from lexserver_indexers.jmdict_uses import Uses, count_uses, standing

_TAGS = read_table(paths.DATA / "japanese" / "jmdict-tags.tsv")
_CODES = {row["description"]: row["code"] for row in _TAGS}
_LABELS = {row["description"]: row["label"] for row in _TAGS}
_ALTERNATIVE = re.compile(r"[^/\s]+")
_COMMON = {"news1", "ichi1", "spec1", "spec2", "gai1"}  # as JMdict defines it
_PRIORITIES = """
    SELECT idseq, KJP.text FROM KJP JOIN Kanji ON ID = kid
    UNION SELECT idseq, KNP.text FROM KNP JOIN Kana ON ID = kid
"""
_SCHEMA = "CREATE TABLE forms (key TEXT, entry, zipf, known, PRIMARY KEY (key, entry)) WITHOUT ROWID"
_Texts = tuple[str, ...]


def build(folder: Path, progress: Progress) -> None:
    gc.disable()  # millions of small lists, none of them garbage
    source = ReadOnlyDatabase(paths.dependency("jamdict_data") / "jamdict.db")
    entries = list(_read_entries(source))
    progress("Counting words", 0.4)
    levels = _levels(entries)
    entries = [replace(each, jlpt=levels[each.id]) if each.id in levels else each for each in entries]
    priorities = defaultdict(list)
    for number, mark in source.execute(_PRIORITIES):
        priorities[number].append(mark)
    uses = count_uses(entries, priorities)
    progress("Writing entries", 0.7)
    forms = [form for entry in entries for form in _forms(entry, uses[entry.id])]
    entries.sort(key=attrgetter("id"))
    save_arrays(folder, ids=np.array([entry.id for entry in entries], np.int32))
    with growing_lines(folder, "records") as append:
        append(encode(replace(each, zipf=_zipf(sum(uses[each.id].values())))).decode() for each in entries)
    with closing(sqlite3.connect(folder / FILE)) as database, database:
        database.execute(_SCHEMA)
        database.executemany("INSERT INTO forms VALUES (?, ?, ?, ?)", sorted(forms, key=lambda row: row[0]))
        save_trie(folder, database.execute("SELECT key, entry FROM forms ORDER BY key, zipf DESC"))


def _read_entries(source: ReadOnlyDatabase) -> Iterator[Entry]:
    def grouped(key: str, *tables: str, names: dict[str, str] | None = None) -> dict[int, _Texts]:
        groups: dict[int, _Texts] = defaultdict(tuple)
        for table in tables:
            for number, text in source.execute(f"SELECT {key}, text FROM {table} ORDER BY rowid"):
                groups[number] += (names.get(text, text) if names else text,)
        return groups

    spellings, readings, senses = defaultdict(list), defaultdict(list), defaultdict(list)
    marks, notes = grouped("kid", "KJP"), grouped("kid", "KJI", names=_LABELS)
    for row, number, text in source.execute("SELECT ID, idseq, text FROM Kanji"):
        spellings[number].append(Form(text, not _COMMON.isdisjoint(marks.get(row, ())), notes[row], None))
    marks, notes, only = grouped("kid", "KNP"), grouped("kid", "KNI", names=_LABELS), grouped("kid", "KNR")
    for row, number, text, alone in source.execute("SELECT ID, idseq, text, nokanji FROM Kana"):
        common = not _COMMON.isdisjoint(marks.get(row, ()))
        readings[number].append(Form(text, common, notes[row], () if alone else only.get(row)))
    glosses, classes, remarks = (grouped("sid", table) for table in ("SenseGloss", "pos", "SenseInfo"))
    notes, only = grouped("sid", "misc", "field", "dialect", names=_LABELS), grouped("sid", "stagk", "stagr")
    for row, number in source.execute("SELECT ID, idseq FROM Sense"):
        pos = tuple([_CODES.get(description, "other") for description in classes[row]])
        senses[number].append(Sense(glosses[row], pos, notes[row], "; ".join(remarks[row]), only.get(row)))
    for number, forms in readings.items():
        yield Entry(number, 0, None, _in_kanji_first(spellings[number]), tuple(forms), tuple(senses[number]))


def _in_kanji_first(spellings: list[Form]) -> tuple[Form, ...]:
    """JMdict heads 四月 as ４月, and a learner should be shown the kanji."""
    first = next((form for form in spellings if not form.text[0].isdecimal()), None)
    if first is None or first.common < spellings[0].common:
        return tuple(spellings)
    return first, *(form for form in spellings if form is not first)


def _levels(entries: list[Entry]) -> dict[int, int]:
    """A row of a JLPT list goes to one entry. Rows that match none are corrupt."""
    missing = read_table(paths.DATA / "japanese" / "jmdict-levels.tsv")
    rows = [(level, each) for level, row in listed("vocab") for each in _variants(row)]
    rows += ((int(row["level"]), row) for row in missing)
    written: dict[str, list[Entry]] = {row["word"]: [] for _, row in rows}
    for entry in entries:
        for form in entry.forms:
            if form.text in written:
                written[form.text].append(entry)
    levels: dict[int, int] = {}
    for level, row in rows:
        fits = [
            each
            for each in written[row["word"]]
            if not row["reading"] or any(form.text == row["reading"] for form in each.readings)
        ]
        if fits:
            number = max(fits, key=partial(_fitness, row)).id
            levels[number] = max(level, levels.get(number, 0))
    return levels


def _variants(row: dict[str, str]) -> Iterator[dict[str, str]]:
    """The lists have 川/河, give れんしゅうする as the reading of 練習, and put notes among the readings."""
    readings = [each for each in _ALTERNATIVE.findall(row["reading"]) if is_kana(each)]
    for word, reading in product(_ALTERNATIVE.findall(row["word"]), readings or [""]):
        yield row | {"word": word, "reading": reading}
        if reading.endswith("する") and not word.endswith("する"):
            yield row | {"word": word, "reading": reading.removesuffix("する")}
        elif is_kana(noun := word.removesuffix("する")) and noun != word:
            yield row | {"word": noun, "reading": ""}


def _fitness(row: dict[str, str], entry: Entry) -> tuple[int, ...]:
    """Among homophones, being common comes first: the lists gloss せっけん as "economy"."""
    shared = [len(_words(row["meanings"]) & _words(" ".join(sense.glosses))) for sense in entry.senses]
    is_usual = entry.common and is_kana(row["word"])
    leads = bool(_words(row["meanings"].partition(";")[0]) & _words(" ".join(entry.senses[0].glosses)))
    return is_usual, any(shared), entry.common, leads, shared[0], entry.headword == row["word"], -entry.id


def _words(meaning: str) -> set[str]:
    words = set(re.findall("[a-z]+", meaning.lower())) - {"to", "a", "the", "of", "be"}
    return {word.removesuffix("s") for word in words}


def _forms(entry: Entry, uses: Uses) -> Iterator[tuple[str, int, float, float]]:
    """Each key, with how often the word is written so, and how often it is written or read so."""
    written: Uses = defaultdict(float)
    for text, count in uses.items():
        written[fold(text)] += count
    total = sum(uses.values())
    known = dict(written)
    for place, form in enumerate(entry.readings):
        key = fold(form.text)
        known[key] = max(known[key], total * standing(place, form))
    return ((key, entry.id, _zipf(count), _zipf(known[key])) for key, count in written.items())


def _zipf(uses: float) -> float:
    return round(math.log10(uses), 2)
