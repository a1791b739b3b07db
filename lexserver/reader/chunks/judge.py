"""The judge. Linear models give opinions from sparse cues; boosted trees weigh them with the measures."""

from typing import NamedTuple

import numpy as np

from lexserver.arrays import Array
from lexserver.cache import once
from lexserver.compiled import kernel
from lexserver.reader.chunks.features import CUE_BITS, Evidence
from lexserver.reader.chunks.rules import TABLES

WEIGHTS = TABLES / "judge.npz"
DEPTH = 6  # of the trees, at most

# Each opinion is log odds. Do the words hang together in the sentence? Is such a use marked as an
# expression? Is this very chunk marked so? Is the use figurative rather than literal?
OPINIONS = ("attached", "marked", "remembered", "figurative")


class Forest(NamedTuple):
    """Arrays with a row for each tree and a column for each node. A leaf is its own child."""

    measures: Array
    thresholds: Array
    children: Array  # left and right
    values: Array

    def odds(self, table: Array) -> Array:
        return _descend(table, *self)


class Panel(NamedTuple):
    """The linear models, with a column for each opinion."""

    cue_weights: Array
    topic_weights: Array
    biases: Array

    def opinions(self, evidence: Evidence) -> Array:
        cues = self.cue_weights.take(evidence.cues.T, axis=0).sum(axis=0)
        return cues + np.einsum("ij,jk->ik", evidence.topic, self.topic_weights) + self.biases


class Judge(NamedTuple):
    panel: Panel
    forest: Forest

    def weigh(self, evidence: Evidence) -> dict[str, Array]:
        """The opinions, and under "chunk" the log odds that each candidate is a lexicalised chunk here."""
        opinions = self.panel.opinions(evidence)
        odds = self.forest.odds(measure_table(evidence, opinions))
        return {"chunk": odds, **dict(zip(OPINIONS, opinions.T, strict=True))}

    def save(self) -> None:
        weights = self.panel.cue_weights
        cues = np.flatnonzero(weights.any(axis=1))
        panel = self.panel._replace(cue_weights=weights[cues].astype(np.float16))
        np.savez_compressed(WEIGHTS, cues=cues.astype(np.int32), **panel._asdict(), **self.forest._asdict())


@once
def shipped_judge() -> Judge:
    with np.load(WEIGHTS) as arrays:
        weights = np.zeros((2**CUE_BITS, len(OPINIONS)), np.float32)
        weights[arrays["cues"]] = arrays["cue_weights"]
        panel = Panel(weights, arrays["topic_weights"], arrays["biases"])
        return Judge(panel, Forest(*(arrays[name] for name in Forest._fields)))


def measure_table(evidence: Evidence, opinions: Array) -> Array:
    """A row for each measure and opinion, and a column for each candidate."""
    return np.array([*evidence.measures.values(), *opinions.T], np.float32)


@kernel
def _descend(table: Array, measures: Array, thresholds: Array, children: Array, values: Array) -> Array:
    odds = np.zeros(table.shape[1], np.float32)
    batch = 256  # candidates step down a tree together: they stay in the cache, and nothing branches
    nodes = np.empty(batch, np.uint8)
    for start in range(0, len(odds), batch):
        size = min(batch, len(odds) - start)
        for tree in range(len(values)):
            nodes[:] = 0
            for _ in range(DEPTH):
                for at in range(size):
                    node = nodes[at]
                    goes_right = table[measures[tree, node], np.uint64(start + at)] > thresholds[tree, node]
                    nodes[at] = children[tree, node, np.uint8(goes_right)]
            for at in range(size):
                odds[start + at] += values[tree, nodes[at]]
    return odds
