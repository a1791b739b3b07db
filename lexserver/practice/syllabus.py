"""The words and kanji of each level, with the wrong answers that each may fairly be given."""

import json
import re
from functools import lru_cache
from pathlib import Path
from typing import Literal, NamedTuple

from lexserver.arrays import load_array, load_strings
from lexserver.cache import ReadOnlyDatabase, once
from lexserver.practice.artefacts import SYLLABUS

FILE = "syllabus.sqlite"
OPTIONS = 6
ALIKE = 12  # of 254: the least likeness at which two kanji are said to look alike
_UNSAYABLE = re.compile(
    "^[んっゃゅょぱぴぷぺぽ]|っ(?![かきくけこさしすせそたちつてとぱぴぷぺぽ])|[^っん][ぱぴぷぺぽ]|んん|んっ"
)

Level = Literal["N5", "N4", "N3", "N2", "N1"]
Type = Literal["reading", "form", "meaning"]
Subject = Literal["word", "kanji"]


class Slot(NamedTuple):
    """A piece of a word. Its kana have no wrong pieces, so every option shares them."""

    kanji: str
    right: str
    wrong: list[str]


class Rival(NamedTuple):
    """A word or kanji whose meaning could be taken for the item's."""

    gloss: str
    text: str
    reading: str
    likeness: Literal["looks", "sounds", ""]  # empty for the nearest of a word that has no near ones
    weight: float


class Item(NamedTuple):
    subject: Subject
    text: str
    reading: str
    gloss: str
    meaning: str  # fuller than the gloss
    hints: dict[str, str]  # what each type of question shows beside the item
    slots: dict[Type, list[Slot]]  # for each type of question that is built from pieces
    also_right: list[str]  # readings and spellings
    rivals: list[Rival]


class Syllabus:
    def __init__(self, folder: Path) -> None:
        self._database = ReadOnlyDatabase(folder / FILE)
        self.kanji = {kanji: number for number, kanji in enumerate(load_strings(folder, "kanji"))}
        self.likeness = load_array(folder, "likeness")
        self.real_words = frozenset(load_strings(folder, "real_words"))
        self.offensive = frozenset(load_strings(folder, "offensive"))
        self.listed = lru_cache(maxsize=8)(self._listed)
        self.prior = lru_cache(maxsize=4096)(self._prior)

    def item(self, number: int) -> Item:
        row = self._database.execute("SELECT item FROM items WHERE id = ?", (number,)).fetchone()
        item = Item(*json.loads(row[0]))
        slots = {kind: [Slot(*slot) for slot in slots] for kind, slots in item.slots.items()}
        return item._replace(slots=slots, rivals=[Rival(*rival) for rival in item.rivals])

    def likeness_of(self, kanji: str, other: str) -> int:
        """The mean of both ways round."""
        if kanji not in self.kanji or other not in self.kanji:
            return 0
        one, two = self.kanji[kanji], self.kanji[other]
        return (self.likeness.item(one, two) + self.likeness.item(two, one)) // 2

    def look_alike(self, kanji: str, other: str) -> bool:
        return self.likeness_of(kanji, other) >= ALIKE

    def reason(self, kanji: str, reading: str) -> tuple[str, str] | None:
        """Where a wrong reading comes from and the kanji that lent it, if the misreading model lacks it."""
        query = "SELECT reason, lender FROM reasons WHERE kanji = ? AND reading = ?"
        return self._database.execute(query, (kanji, reading)).fetchone()

    def _listed(self, level: Level) -> list[tuple[int, str, bool]]:
        """Each item's number and text, and whether more than its meaning can be asked."""
        return self._database.execute(
            "SELECT id, text, adapts FROM listed WHERE level = ?", (level,)
        ).fetchall()

    def _prior(self, kind: str, kanji: str) -> dict[str, float]:
        """P(reading | kanji) or P(kanji′ | kanji), which holds the right pieces as well as the wrong."""
        query = "SELECT chances FROM priors WHERE type = ? AND kanji = ?"
        row = self._database.execute(query, (kind, kanji)).fetchone()
        return json.loads(row[0]) if row else {}


def is_sayable(reading: str) -> bool:
    return not _UNSAYABLE.search(reading)


@once
def syllabus() -> Syllabus:
    return Syllabus(SYLLABUS.folder())
