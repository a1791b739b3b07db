"""Short glosses, from the dictionary that a learner chose and, where it has none, in English."""

import json
import sqlite3
from collections.abc import Iterable, Sequence
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

from lexserver import paths
from lexserver.cache import ReadOnlyDatabase, once
from lexserver.store import Database
from lexserver.tables import read_table
from lexserver.text.english import wordnet
from lexserver.vocabulary import dictionaries
from lexserver.vocabulary.artefacts import ENGLISH_GLOSSES, JAPANESE_GLOSSES
from lexserver.vocabulary.dictionaries import ENGLISH, JAPANESE, Row
from lexserver.vocabulary.wording import headword

OPEN_CLASSES = ("NOUN", "VERB", "ADJ", "ADV")
MOST_SENSES = 5

_FILE = "glosses.sqlite"
_LOOK_UP = "SELECT term, pos, gloss FROM json_each(?) CROSS JOIN glosses ON term = value"


class Gloss(NamedTuple):
    text: str
    language: str


def find_glosses(
    database: Database, learner: int | None, wanted: Sequence[tuple[str, str]]
) -> list[Gloss | None]:
    """A gloss for each item and part of speech. The latter is a Universal tag, or empty for any."""
    terms = [headword(item) for item, _ in wanted]
    distinct = list(set(terms))
    chosen = dictionaries.chosen(database, learner)
    shelves = [_filed(_built_in(_english(), distinct), "en")]
    if chosen["id"] == JAPANESE:
        shelves.insert(0, _filed(_built_in(_japanese(), distinct), "ja"))
    elif chosen["id"] != ENGLISH:
        shelves.insert(0, _filed(dictionaries.look_up(database, chosen["id"], distinct), chosen["language"]))
    return [_best(shelves, term, pos) for term, (_, pos) in zip(terms, wanted, strict=True)]


def meanings(lemma: str, pos: str) -> list[dict[str, str | None]]:
    """A word's commonest senses in full, those of its part of speech first."""
    senses = [sense for sense in wordnet.senses(lemma.lower()) if sense.spelling.islower()]
    senses.sort(key=lambda sense: (sense.pos != pos, -sense.uses))
    return [
        {
            "pos": sense.pos,
            "definition": sense.gloss,
            "example": next((example for example in sense.examples if lemma in example), None),
        }
        for sense in senses[:MOST_SENSES]
    ]


def written_glosses(column: str) -> dict[tuple[str, str], str]:
    """One language of the tables in data/glosses/, by word and part of speech."""
    rows = (row for table in sorted(paths.DATA.glob("glosses/*.tsv")) for row in read_table(table))
    return {(row["word"], pos): row[column] for row in rows if row[column] for pos in row["pos"].split()}


def save_glosses(folder: Path, rows: Iterable[Row]) -> None:
    """Write a built-in dictionary."""
    with closing(sqlite3.connect(folder / _FILE)) as database, database:
        database.execute("CREATE TABLE glosses (term, pos, gloss, PRIMARY KEY (term, pos)) WITHOUT ROWID")
        database.executemany("INSERT INTO glosses VALUES (?, ?, ?)", sorted(rows))


class _Shelf(NamedTuple):
    glosses: dict[tuple[str, str], str]
    language: str


def _filed(rows: Iterable[Row], language: str) -> _Shelf:
    return _Shelf({(term, pos): gloss for term, pos, gloss in rows}, language)


def _best(shelves: list[_Shelf], term: str, pos: str) -> Gloss | None:
    for glosses, language in shelves:
        if text := glosses.get((term, pos)) or (pos and glosses.get((term, ""))):
            return Gloss(text, language)
        if not pos and (text := glosses.get((term, "")) or _any_class(glosses, term)):
            return Gloss(text, language)
    # No dictionary has it in this class, so the tagger erred. But "in" must never become "inch".
    return _best(shelves, term, "") if pos in OPEN_CLASSES else None


def _any_class(glosses: dict[tuple[str, str], str], term: str) -> str | None:
    return next((glosses[term, pos] for pos in OPEN_CLASSES if (term, pos) in glosses), None)


def _built_in(dictionary: ReadOnlyDatabase, terms: list[str]) -> Iterable[Row]:
    return dictionary.execute(_LOOK_UP, (json.dumps(terms),))


@once
def _english() -> ReadOnlyDatabase:
    return ReadOnlyDatabase(ENGLISH_GLOSSES.folder() / _FILE)


@once
def _japanese() -> ReadOnlyDatabase:
    return ReadOnlyDatabase(JAPANESE_GLOSSES.folder() / _FILE)
