"""Each level's words and kanji, with their fair wrong answers and the priors over them."""

import gc
import sqlite3
from collections.abc import Iterator, Mapping
from contextlib import closing
from itertools import groupby
from pathlib import Path

import numpy as np
from pydantic_core import to_json

from lexserver.arrays import save_arrays, save_strings
from lexserver.practice.margin import normalised
from lexserver.practice.syllabus import FILE, Item, Rival, Type
from lexserver.progress import Progress
from lexserver.text.japanese import jmdict
from lexserver.text.japanese.script import has_kanji
from lexserver_indexers.practice_forms import Forms, kanji_likeness
from lexserver_indexers.practice_items import (
    Listed,
    find,
    listed_kanji,
    listed_words,
    offensive_words,
    taught,
)
from lexserver_indexers.practice_meanings import Thesaurus, find_rivals
from lexserver_indexers.practice_readings import Readings

_SCHEMA = """
    CREATE TABLE items (id INTEGER PRIMARY KEY, item);
    CREATE TABLE listed (level, id, text, adapts, PRIMARY KEY (level, id)) WITHOUT ROWID;
    CREATE TABLE priors (type, kanji, chances, PRIMARY KEY (type, kanji));
    CREATE TABLE reasons (kanji, reading, reason, lender, PRIMARY KEY (kanji, reading)) WITHOUT ROWID;
"""


def build(folder: Path, progress: Progress) -> None:
    gc.disable()  # nothing here becomes garbage
    listed = sorted([*listed_words(), *listed_kanji()], key=lambda item: item.word_class)
    likeness, thesaurus = kanji_likeness(), Thesaurus()
    progress("Finding wrong meanings", 0.2)
    groups = (list(group) for _, group in groupby(listed, lambda item: item.word_class))
    rivals = [found for group in groups for found in find_rivals(group, likeness, thesaurus)]
    progress("Finding wrong readings and forms", 0.6)
    common = {entry.id for entry in jmdict.every_entry() if entry.common}
    written = jmdict.database().execute("SELECT key, entry FROM forms WHERE zipf > 1.5")
    real_words = {key for key, number in written if number in common}
    forms, readings = Forms(likeness, real_words), Readings(listed, likeness)
    items = [_item(*pair, forms, readings) for pair in zip(listed, rivals, strict=True)]
    with closing(sqlite3.connect(folder / FILE)) as database, database:
        database.executescript(_SCHEMA)
        database.executemany("INSERT INTO items VALUES (?, ?)", enumerate(map(_json, items)))
        levels = ((f"N{one.level}", at, one.text, bool(items[at].slots)) for at, one in enumerate(listed))
        database.executemany("INSERT INTO listed VALUES (?, ?, ?, ?)", levels)
        # A kanji is as likely to be taken for itself as for any other.
        weights = {kanji: {kanji: sum(row.values()), **row} for kanji, row in forms.weights.items() if row}
        database.executemany("INSERT INTO priors VALUES ('form', ?, ?)", _priors(weights))
        database.executemany("INSERT INTO priors VALUES ('reading', ?, ?)", _priors(readings.weights))
        reasons = ((*key, *reason) for key, reason in readings.reasons.items())
        database.executemany("INSERT INTO reasons VALUES (?, ?, ?, ?)", reasons)
    save_strings(folder, kanji=taught(), real_words=sorted(real_words), offensive=sorted(offensive_words()))
    save_arrays(folder, likeness=(254 * likeness).astype(np.uint8))


def _item(listed: Listed, rivals: list[Rival], forms: Forms, readings: Readings) -> Item:
    makers: dict[Type, Forms | Readings] = {"form": forms, "reading": readings}
    slots, also_right = {}, set[str]()
    if has_kanji(listed.text) and listed.is_legible:
        for kind, maker in makers.items():
            made, right = maker.slots(listed)
            also_right |= right
            if any(slot.wrong for slot in made):
                slots[kind] = made
    # 角 is かど, かく and つの, so a question says which it has in mind.
    is_ambiguous = listed.subject == "word" and sum(entry.common for entry in find(listed.text)) > 1
    hints = {
        "form": listed.meaning,
        "reading": listed.meaning * is_ambiguous,
        "meaning": listed.reading * (has_kanji(listed.text) and (is_ambiguous or not listed.is_legible)),
    }
    about = listed.subject, listed.text, listed.reading, listed.gloss, listed.meaning
    return Item(*about, hints, slots, sorted(also_right), rivals)


def _priors(weights: Mapping[str, Mapping[str, float]]) -> Iterator[tuple[str, str]]:
    return ((kanji, _json(normalised(row))) for kanji, row in weights.items() if row)


def _json(value: object) -> str:
    return to_json(value).decode()
