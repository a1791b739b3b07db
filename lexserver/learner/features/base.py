"""What the model asks of a language."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np

from lexserver import paths
from lexserver.arrays import Array
from lexserver.tables import read_table

FOLDER = paths.DATA / "learner"
VOCABULARY = 20_000  # a vocabulary's size is counted among this many of the commonest words
REMEMBERED_ITEMS = 2**14
UNSEEN = 1.0  # the Zipf frequency of a word that no list has

# The bends let ease level off among the commonest words and among the rarest.
COMMON = ("bias", "frequency", "above zipf 5", "below zipf 3", "length", "chunk")


def common_features(frequency: float, letters: float, chunk: bool) -> tuple[float, ...]:
    length = (min(letters, 16) - 7) / 3
    return 1, frequency - 4, max(frequency - 5, 0), max(3 - frequency, 0), length, chunk


class Language(ABC):
    code: str
    names: tuple[str, ...]
    prior: str  # its rows in the tables of weights

    @abstractmethod
    def features(self, items: Sequence[str], kinds: Mapping[str, str]) -> Array:
        """A row for each item, which is in lower case, and a column for each of `names`."""

    @abstractmethod
    def vocabulary(self) -> Sequence[str]:
        """The commonest words, in order."""

    def fair_words(self) -> Sequence[str]:
        """The words that a placement check may ask about."""
        return self.vocabulary()

    def prior_weights(self) -> Array:
        weights = self.weights_in(FOLDER / "trained.tsv") | self.weights_in(FOLDER / "written.tsv")
        return np.array([weights[name] for name in self.names])

    def weights_in(self, table: Path) -> dict[str, float]:
        return {
            row["feature"]: float(row["weight"]) for row in read_table(table) if row["prior"] == self.prior
        }
