"""Every character with strokes. The kanji come first; kana and loose parts can only be queries."""

import json
import unicodedata
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from lexserver.arrays import Array, load_array, load_strings
from lexserver.cache import ReadOnlyDatabase, once
from lexserver.kanji.artefacts import SHAPES


class Component(NamedTuple):
    name: str
    original: str  # 人 for 亻; otherwise the name again
    depth: int  # 1 for the largest parts
    strokes: list[int]


def is_kanji(character: str) -> bool:
    # By block, since Python's names lag behind Unicode's newest ideographs.
    return 0x20000 <= ord(character) < 0x40000 or "IDEOGRAPH-" in unicodedata.name(character, "")


class Shapes:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._database = ReadOnlyDatabase(folder / "shapes.sqlite")
        self.kanji = load_strings(folder, "kanji")
        self.characters = self.kanji + load_strings(folder, "others")
        self.index = {character: number for number, character in enumerate(self.characters)}
        # The strokes of all characters lie end to end; `starts` says where each character's begin.
        self.strokes = load_array(folder, "strokes")
        self.in_first_half = load_array(folder, "in_first_half")
        self.starts = load_array(folder, "starts")
        self.stroke_counts = np.diff(self.starts)
        self.sketches = load_array(folder, "sketches")
        # A screen of results asks for the components of the same kanji many times.
        self.components = lru_cache(maxsize=4096)(self._components)

    def is_candidate(self, character: str) -> bool:
        return self.index.get(character, len(self.kanji)) < len(self.kanji)

    def figure(self, number: int) -> Array:
        """Normalised strokes, in writing order."""
        return self.strokes[self.span(number)]

    def span(self, number: int) -> slice:
        return slice(self.starts[number], self.starts[number + 1])

    @cached_property
    def stroke_types(self) -> list[str]:
        """For each character, a string with one letter a stroke. Strokes of a type share their letter."""
        return load_strings(self._folder, "stroke_types")

    def paths(self, character: str) -> list[str]:
        """SVG paths in a square of 109, in writing order."""
        return self._cell("paths", character)

    def _components(self, character: str) -> list[Component]:
        return [Component(*fields) for fields in self._cell("components", character)]

    def copies(self, part: str) -> Array:
        """How many times each kanji holds this part."""
        copies = np.zeros(len(self.kanji), np.int8)
        for number, count in self._database.execute(
            "SELECT kanji, copies FROM parts WHERE part = ?", (part,)
        ):
            copies[number] = count
        return copies

    def _cell(self, column: str, character: str) -> list[Any]:
        query = f"SELECT {column} FROM shapes WHERE number = ?"
        return json.loads(self._database.execute(query, (self.index[character],)).fetchone()[0])


@once
def shapes() -> Shapes:
    return Shapes(SHAPES.folder())
