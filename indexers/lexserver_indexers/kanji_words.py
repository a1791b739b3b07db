"""The words that a kanji's entry lists: its common ones, and then the best known of the rest."""

import math
import re
import sqlite3
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from lexserver.text.japanese.script import INFLECTING_ENDS

WORDS_SHOWN = 8

_UNSEEN = 1e-8
_SPECIES = re.compile(r"\([A-Z][a-z]+ [a-z]+")  # "(Scomber australasicus)"

_FIRST_SENSE = "(SELECT min(ID) FROM Sense WHERE idseq = Kanji.idseq)"
_MEANING = f"""
    (SELECT group_concat(text, '; ') FROM (SELECT text FROM SenseGloss WHERE sid = {_FIRST_SENSE} LIMIT 3))
"""
_READING = """
    SELECT text FROM Kana WHERE idseq = ? AND NOT nokanji
        AND (ID NOT IN (SELECT kid FROM KNR) OR ID IN (SELECT kid FROM KNR WHERE text = ?))
    ORDER BY ID
"""
_COMMON = f"""
    SELECT Kanji.text, idseq, {_MEANING}, count(*), max(KJP.text = 'ichi1')
    FROM KJP JOIN Kanji ON Kanji.ID = kid GROUP BY kid
"""
_USUAL_SPELLINGS = "SELECT text, min(ID) FROM Kanji GROUP BY idseq"
_UNMARKED = f"""
    SELECT idseq, {_MEANING},
        (SELECT count(*) FROM Kanji AS other WHERE other.idseq = Kanji.idseq)
            + (SELECT count(*) FROM Kana WHERE idseq = Kanji.idseq),
        (SELECT count(*) FROM Sense JOIN SenseGloss ON sid = Sense.ID WHERE idseq = Kanji.idseq)
    FROM Kanji WHERE ID = ? AND NOT EXISTS (
        SELECT 1 FROM misc WHERE sid = {_FIRST_SENSE}
            AND text NOT LIKE '%kana alone' AND text != 'abbreviation'
    )
"""

Word = tuple[str, int, str]  # its spelling, its entry in JMdict, and its meaning


def words_by_kanji(
    jamdict: sqlite3.Connection, frequencies: dict[str, float]
) -> dict[str, list[dict[str, Any]]]:
    lists: dict[str, list[dict[str, Any]]] = defaultdict(list)
    seen: set[tuple[str, object]] = set()

    def wanting(word: str) -> list[str]:
        return [each for each in set(word) if each > "ヿ" and len(lists[each]) < WORDS_SHOWN]

    def add(words: Iterator[Word], common: bool) -> None:
        for word, entry, meaning in words:
            for kanji in wanting(word):
                # A spelling's frequency belongs to its commonest reading, and 揚句 is only 揚げ句 again.
                if seen.isdisjoint(keys := {(kanji, word), (kanji, entry)}):
                    seen.update(keys)
                    if reading := jamdict.execute(_READING, (entry, word)).fetchone():
                        lists[kanji].append(
                            {"word": word, "reading": reading[0], "meaning": meaning, "common": common}
                        )

    add(_common(jamdict, frequencies), common=True)
    spellings = [row for row in jamdict.execute(_USUAL_SPELLINGS) if wanting(row[0])]
    add(_unmarked(jamdict, frequencies, spellings), common=False)
    return lists


def _common(jamdict: sqlite3.Connection, frequencies: dict[str, float]) -> Iterator[Word]:
    # wordfreq counts 動い and 動か apart from 動く.
    ranked = sorted(
        (
            (is_basic, frequencies.get(word, 0) * (4 if word.endswith(INFLECTING_ENDS) else 1), marks),
            word,
            entry,
            meaning,
        )
        for word, entry, meaning, marks, is_basic in jamdict.execute(_COMMON)
    )
    return (row[1:] for row in reversed(ranked))


def _unmarked(
    jamdict: sqlite3.Connection, frequencies: dict[str, float], spellings: list[tuple[str, int]]
) -> Iterator[Word]:
    """wordfreq cuts 親子丼 in two. But a word that people use has gathered spellings and translations."""
    ranked = []
    for word, number in spellings:
        for entry, meaning, forms, glosses in jamdict.execute(_UNMARKED, (number,)):
            fame = math.log10(frequencies.get(word, _UNSEEN)) + math.log(min(forms, 4) * min(glosses, 3)) / 2
            ranked.append((fame - bool(_SPECIES.search(meaning)) / 2 - len(word) / 10, word, entry, meaning))
    return (row[1:] for row in sorted(ranked, reverse=True))
