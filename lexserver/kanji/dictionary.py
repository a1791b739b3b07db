"""What kanji mean and how they are read, and the way back from a meaning or a reading."""

import json
import re
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from lexserver.arrays import load_array, load_strings
from lexserver.cache import ReadOnlyDatabase, once
from lexserver.kanji.artefacts import DICTIONARY
from lexserver.kanji.shapes import shapes
from lexserver.text.japanese.romaji import sound, to_kana
from lexserver.text.japanese.script import is_kana

# Costs are in tenfold steps of frequency. "sun" is 日 before "setting sun" is, and English beats romaji.
_INEXACT_COST = 2.5
_ROMAJI_COST = 2.0


class Dictionary:
    def __init__(self, folder: Path) -> None:
        self._database = ReadOnlyDatabase(folder / "dictionary.sqlite")
        self._glosses = dict(zip(shapes().kanji, load_strings(folder, "glosses"), strict=True))
        self.zipf = load_array(folder, "zipf")
        self.joyo = load_array(folder, "joyo")

    def gloss(self, character: str) -> str:
        return self._glosses.get(character, "")

    def facts(self, character: str) -> dict[str, Any]:
        """Meanings, readings, grade, JLPT level and common words; empty where none is known."""
        row = self._database.execute("SELECT entry FROM entries WHERE kanji = ?", (character,)).fetchone()
        blank: dict[str, Any] = {
            "meanings": [],
            "on": [],
            "kun": [],
            "grade": None,
            "jlpt": None,
            "words": [],
        }
        return blank | (json.loads(row[0]) if row else {})

    def standard_form(self, character: str) -> str | None:
        row = self._database.execute("SELECT kanji FROM variants WHERE form = ?", (character,)).fetchone()
        return row[0] if row else None

    def find(self, text: str) -> list[str]:
        """The kanji with this English meaning or this reading, likeliest first."""
        costs = [*self._by_reading(text), *self._by_meaning(text)]
        costs.sort(key=lambda match: match[1] - self.zipf[match[0]])
        return list(dict.fromkeys(shapes().kanji[number] for number, _ in costs))

    def _by_reading(self, text: str) -> Iterable[tuple[int, float]]:
        penalty = 0 if is_kana(text) else _ROMAJI_COST
        query = "SELECT number, cost + ? FROM readings WHERE reading = ?"
        for place, kana in enumerate(to_kana(text.replace(".", "").strip("-"))):
            yield from self._database.execute(query, (penalty + min(place, 1), sound(kana)))

    def _by_meaning(self, text: str) -> Iterable[tuple[int, float]]:
        wanted = _plain(text)
        query = "SELECT number, cost, meaning FROM meanings WHERE meanings MATCH ?"
        for number, cost, meaning in self._database.execute(query, (f'"{wanted}"',)):
            found = _plain(re.sub(r"\(.*?\)", "", meaning))
            extra_words = abs(found.count(" ") - wanted.count(" "))
            yield number, cost + (found != wanted) * _INEXACT_COST + min(extra_words, 2)


def _plain(meaning: str) -> str:
    return re.sub("^(to|an?|the) ", "", " ".join(re.findall(r"\w+", meaning.lower())))


@once
def dictionary() -> Dictionary:
    return Dictionary(DICTIONARY.folder())
