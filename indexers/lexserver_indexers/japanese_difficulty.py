"""What makes Japanese words hard, from wordfreq, the JLPT lists and JMdict; and their loanwords."""

import json
from collections.abc import Iterator
from pathlib import Path

from lexserver import paths
from lexserver.arrays import save_strings
from lexserver.cache import ReadOnlyDatabase
from lexserver.learner.features.base import VOCABULARY
from lexserver.learner.features.japanese import BEYOND_N1
from lexserver.learner.features.loanwords import FAMILIAR, KATAKANA
from lexserver.learner.features.word_lists import read_frequencies
from lexserver.progress import Progress
from lexserver_indexers.jlpt import listed

RAREST = 2.0

_SENSES = "SELECT idseq, count(*) FROM Sense GROUP BY idseq"
_SPELLINGS = """
SELECT idseq, text, ID IN (SELECT kid FROM KJP) FROM Kanji UNION ALL
SELECT idseq, text, ID IN (SELECT kid FROM KNP) AND idseq NOT IN (SELECT idseq FROM Kanji) FROM Kana
"""
_BORROWED = """
SELECT Kana.text, SenseGloss.text FROM Kana JOIN Sense USING (idseq) JOIN SenseGloss ON sid = Sense.ID
WHERE Kana.ID IN (SELECT kid FROM KNP) AND Kana.text >= 'ァ'
AND SenseGloss.rowid = (SELECT min(rowid) FROM SenseGloss WHERE sid = Sense.ID)
"""


def build(folder: Path, progress: Progress) -> None:
    frequencies = read_frequencies("ja", RAREST)
    jmdict = ReadOnlyDatabase(paths.dependency("jamdict_data") / "jamdict.db")
    levels = dict(_levels("vocab", "word"))
    senses = dict(jmdict.execute(_SENSES))
    progress("Reading JMdict", 0.4)
    meanings: dict[str, int] = {}
    common: dict[int, str] = {}
    for entry, word, is_common in jmdict.execute(_SPELLINGS):
        if word in frequencies or word in levels:
            meanings[word] = max(meanings.get(word, 1), senses[entry])
            if is_common and word in frequencies:
                common.setdefault(entry, word)
    words = {}
    for word in frequencies | levels:
        if not word.isascii():
            # wordfreq cuts some listed words in two, and the lists lack some of the commonest.
            frequency = frequencies.get(word) or 5 - 0.35 * levels[word]
            guessed = min(max(2 * (7 - frequency) - 1, 1), BEYOND_N1)
            words[word] = round(frequency, 2), round(levels.get(word, guessed), 1), meanings.get(word, 1)
    vocabulary = sorted(set(common.values()), key=lambda word: (-frequencies[word], word))[:VOCABULARY]
    tables = {"words": words, "kanji": dict(_levels("kanji", "character")), "vocabulary": vocabulary}
    (folder / "difficulty.json").write_bytes(json.dumps(tables, ensure_ascii=False).encode())
    loanwords = {
        gloss.partition(" (")[0].lower()
        for word, gloss in jmdict.execute(_BORROWED)
        if KATAKANA.fullmatch(word) and frequencies.get(word, 0) >= FAMILIAR
    }
    save_strings(folder, loanwords=sorted(loanwords))


def _levels(subject: str, column: str) -> Iterator[tuple[str, int]]:
    """With 1 for N5."""
    return ((row[column], 6 - level) for level, row in listed(subject))
