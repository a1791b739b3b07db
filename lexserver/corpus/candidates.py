"""Grown chunks as arrays, on their way through the guards."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from lexserver.arrays import Array
from lexserver.corpus.terms import SLOT


@dataclass(frozen=True)
class Candidates:
    codes: Array  # every pattern, end to end
    wording: Array  # a word beside each code
    bounds: Array
    growth: Array  # a row for each chunk; see growth.py
    evidence: Array  # likewise; see evidence.py

    def __len__(self) -> int:
        return len(self.growth)

    @cached_property
    def lengths(self) -> Array:
        return np.diff(self.bounds)

    @cached_property
    def owners(self) -> Array:
        """The chunk that each code belongs to."""
        return np.repeat(np.arange(len(self)), self.lengths)

    @cached_property
    def slotted(self) -> Array:
        return self.count(self.codes == SLOT) > 0

    def count(self, marked: Array) -> Array:
        """How many of each chunk's codes are marked."""
        return np.bincount(self.owners[marked], minlength=len(self))

    def where(self, kept: Array) -> "Candidates":
        codes = kept[self.owners]
        bounds = np.concatenate(([0], np.cumsum(self.lengths[kept])))
        return Candidates(
            self.codes[codes], self.wording[codes], bounds, self.growth[kept], self.evidence[kept]
        )
