"""The grammatical shapes of chunks, from a language's chunk-shapes.tsv."""

import re
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from lexserver.tables import read_table


class Shape(NamedTuple):
    name: str
    rule: re.Pattern[str]
    prior: float  # added to the score; minus infinity for a shape that is never a chunk
    bond_weight: float  # what a bit of MI is worth, against a doubling of frequency


def _compile(rule: str) -> re.Pattern[str]:
    """Every symbol takes a trailing space, so that the table can leave spaces out of its groups."""
    return re.compile(
        re.sub(r"[A-Z]+|_|\.", lambda name: rf"(?:{name[0].replace('.', '[A-Z_]+')}[ ])", rule), re.VERBOSE
    )


class Shapes:
    def __init__(self, table: Path) -> None:
        self._shapes = [
            Shape(row["shape"], _compile(row["rule"]), float(row["prior"]), float(row["bond"]))
            for row in read_table(table)
        ]
        self.of = lru_cache(maxsize=2**16)(self._first)

    def _first(self, symbols: str) -> Shape:
        """The first shape that fits some symbols, each followed by a space."""
        return next(shape for shape in self._shapes if shape.rule.fullmatch(symbols))
