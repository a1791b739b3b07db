"""The quieter layer: pairs that are habitual rather than lexicalised, such as "heavy rain"."""

import numpy as np

from lexserver.arrays import Array
from lexserver.reader.chunks.matching import Candidates
from lexserver.reader.chunks.passage import Passage


def collocation_strengths(
    passage: Passage, candidates: Candidates, measures: dict[str, Array], odds: dict[str, Array]
) -> Array:
    is_pair = np.isin(measures["construction"], (3, 4, 6, 7, 8, 9, 10))
    ok = is_pair & (measures["usual count"] >= 2.8) & (odds["attached"] > 0.5) & (measures["capitals"] < 0.9)
    return np.where(ok, measures["association"] - 4, 0)
