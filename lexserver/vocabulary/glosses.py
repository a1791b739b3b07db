"""Short glosses, from the dictionary that a learner chose and, where it has none, in English."""

import sqlite3
from collections import defaultdict
from collections.abc import Iterable, Sequence
from contextlib import closing
from functools import lru_cache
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


class Gloss(NamedTuple):
    text: str
    language: str


def find_glosses(
    database: Database, learner: int | None, wanted: Sequence[tuple[str, str]]
) -> list[Gloss | None]:
    """A gloss for each item and part of speech. The latter is a Universal tag, or empty for any."""
    chosen = dictionaries.chosen(database, learner)
    if chosen["id"] in (ENGLISH, JAPANESE):
        return [built_in_gloss(chosen["id"], item, pos) for item, pos in wanted]
    terms = [headword(item) for item, _ in wanted]
    own: dict[str, dict[str, str]] = defaultdict(dict)
    for term, pos, gloss in dictionaries.look_up(database, chosen["id"], list(set(terms))):
        own[term][pos] = gloss
    return [
        _best([(own[term], chosen["language"]), (_entry(ENGLISH, term), ENGLISH)], pos)
        for term, (_, pos) in zip(terms, wanted, strict=True)
    ]


def imported_glosses(database: Database, learner: int | None, items: Sequence[str]) -> dict[str, Gloss]:
    """Those that the learner's own dictionary has, if they chose one. The built-in ones are of English."""
    chosen = dictionaries.chosen(database, learner)
    if chosen["id"] in (ENGLISH, JAPANESE):
        return {}
    rows = dictionaries.look_up(database, chosen["id"], list(set(map(headword, items))))
    own = {term: Gloss(gloss, chosen["language"]) for term, _, gloss in reversed(list(rows))}
    return {item: own[headword(item)] for item in items if headword(item) in own}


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


@lru_cache(maxsize=2**14)
def built_in_gloss(language: str, item: str, pos: str) -> Gloss | None:
    return _best([(_entry(one, headword(item)), one) for one in (language, ENGLISH)], pos)


@lru_cache(maxsize=2**14)
def _entry(language: str, term: str) -> dict[str, str]:
    dictionary = _japanese() if language == JAPANESE else _english()
    return dict(dictionary.execute("SELECT pos, gloss FROM glosses WHERE term = ?", (term,)))


def _best(entries: list[tuple[dict[str, str], str]], pos: str) -> Gloss | None:
    """`entries` are one headword's glosses by part of speech, with their language, best dictionary first."""
    for glosses, language in entries:
        for wanted in (pos, "") if pos else ("", *OPEN_CLASSES):
            if wanted in glosses:
                return Gloss(glosses[wanted], language)
    # No dictionary has it in this class, so the tagger erred. But "in" must never become "inch".
    if pos in OPEN_CLASSES:
        return _best(entries, "")
    closed = (
        Gloss(text, language)
        for glosses, language in entries
        for other, text in glosses.items()
        if other not in OPEN_CLASSES
    )
    return next(closed, None)


@once
def _english() -> ReadOnlyDatabase:
    return ReadOnlyDatabase(ENGLISH_GLOSSES.folder() / _FILE)


@once
def _japanese() -> ReadOnlyDatabase:
    return ReadOnlyDatabase(JAPANESE_GLOSSES.folder() / _FILE)
