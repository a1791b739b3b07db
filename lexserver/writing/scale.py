"""From features to a score and a level, on a scale that is the same for every text and every class."""

from bisect import bisect
from typing import NamedTuple

from lexserver import paths
from lexserver.cache import once
from lexserver.grammar.patterns import LEVELS
from lexserver.tables import read_table
from lexserver.writing.features import Features

FOLDER = paths.DATA / "writing"
_EIGHTY_PERCENT = 1.28  # standard deviations


class Scale(NamedTuple):
    weights: Features
    intercept: float
    floors: list[float]  # the least score of each level from N4 up
    typical: list[Features]  # the medians of each level's passages, from N5 up
    noise: float  # the standard deviation of the scores of different texts at one level
    sampling: float  # the further deviation of a text of one word; it falls with the root of the length

    def score(self, features: Features) -> float:
        raw = self.intercept + sum(
            weight * value for weight, value in zip(self.weights, features, strict=True)
        )
        return round(min(max(raw, 0.0), 100.0), 1)

    def level(self, score: float) -> str:
        return LEVELS[bisect(self.floors, score)]

    def margin(self, words: int) -> float:
        """Four texts in five score within this of their level's usual score."""
        return float(_EIGHTY_PERCENT * (self.noise**2 + self.sampling**2 / words) ** 0.5)


@once
def scale() -> Scale:
    numbers = {row["name"]: float(row["value"]) for row in read_table(FOLDER / "weights.tsv")}
    levels = read_table(FOLDER / "levels.tsv")
    return Scale(
        Features(*(numbers[name] for name in Features._fields)),
        numbers["intercept"],
        [float(row["floor"]) for row in levels[1:]],
        [Features(*(float(row[name]) for name in Features._fields)) for row in levels],
        numbers["noise"],
        numbers["sampling"],
    )
