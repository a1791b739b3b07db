"""Fit the weights of the kanji ranking by listwise softmax: python -m trainers.kanji_weights DATA"""

import sys
from pathlib import Path

import numpy as np
from scipy.optimize import minimize
from scipy.special import log_softmax

from lexserver.arrays import Array
from lexserver.cli.build import ensure_built
from lexserver.kanji.artefacts import DICTIONARY
from lexserver.kanji.shapes import shapes
from lexserver.tables import read_table
from lexserver_indexers.kanji_features import BLOCK, Features
from lexserver_indexers.kanji_graph import WEIGHTS

# Each set's share of the loss. Flashcards pair only common kanji; rare.tsv keeps the frequency prior weak.
SHARES = {"whiterabbit": 1.0, "pool": 0.5, "rare": 0.22}
RIVALS = 300
RIDGE = 2e-4

HEADER = """\
# How much each feature of lexserver_indexers/kanji_features.py counts. CC BY-SA 4.0.
# Fitted by `python -m trainers.kanji_weights DATA` on look-alike pairs from White Rabbit Press,
# Yencken 2010 (CC BY 3.0) and siikamiika/similar-kanji (MIT).
feature\tweight
"""


def read_pairs(data: Path) -> dict[str, Array]:
    """For each set, rows of (query, target) as kanji numbers. Pairs without strokes are left out."""
    index = shapes().index
    tables = {name: read_table(data / "kanji" / f"{name}.tsv") for name in SHARES}
    pairs = {name: [(row["query"], row["target"]) for row in rows] for name, rows in tables.items()}
    return {
        name: np.array([(index[a], index[b]) for a, b in listed if a in index and b in index])
        for name, listed in pairs.items()
    }


class Trainer:
    """Holds, for each query, the features of its targets and of its strongest rivals."""

    def __init__(self, features: Features, pairs: dict[str, Array]) -> None:
        self.pairs = pairs
        every = np.concatenate(list(pairs.values()))
        self.queries = np.unique(every[:, 0])
        rivals, tables = [], []
        for block in np.array_split(self.queries, len(self.queries) // BLOCK):
            named = dict(features.of(block))
            # Rivals are chosen without fitted weights, so that no fold learns of another through them.
            rough = named["whole"] + (named["stroke_edit"] + named["best_side"] + named["components"]) / 2
            rough += named["frequency"] / 5
            rough[np.arange(len(block)), block] = -np.inf
            for query, target in every[np.isin(every[:, 0], block)]:
                rough[np.searchsorted(block, query), target] = np.inf
            rivals.append(np.argpartition(-rough, RIVALS)[:, :RIVALS])
            columns = (np.broadcast_to(values, rough.shape) for values in named.values())
            tables.append(np.stack([np.take_along_axis(each, rivals[-1], 1) for each in columns], axis=-1))
        self.names = list(named)
        self.rivals = np.concatenate(rivals)
        self.table = np.concatenate(tables).astype(float)

    def fit(self, unseen: Array | tuple[()] = ()) -> dict[str, float]:
        """Weights from the pairs that hold none of the `unseen` kanji."""
        wanted = np.zeros(self.rivals.shape)
        for name, pairs in self.pairs.items():
            kept = pairs[~np.isin(pairs, unseen).any(axis=1)]
            rows = np.searchsorted(self.queries, kept[:, 0])
            np.add.at(wanted, rows, (self.rivals[rows] == kept[:, 1:]) * SHARES[name] / len(kept))
        table, wanted = self.table[wanted.any(axis=1)], wanted[wanted.any(axis=1)]

        def loss(weights: Array) -> tuple[float, Array]:
            logs = log_softmax(table @ weights, axis=1)
            errors = np.exp(logs) * wanted.sum(axis=1, keepdims=True) - wanted
            value = RIDGE / 2 * weights @ weights - (wanted * logs).sum()
            return value, np.tensordot(errors, table) + RIDGE * weights

        fitted = minimize(loss, np.zeros(len(self.names)), jac=True, method="L-BFGS-B", tol=1e-7).x
        return dict(zip(self.names, fitted.tolist(), strict=True))


if __name__ == "__main__":
    ensure_built([DICTIONARY])
    weights = Trainer(Features(), read_pairs(Path(sys.argv[1]))).fit()
    WEIGHTS.write_text(HEADER + "".join(f"{name}\t{value:.3f}\n" for name, value in weights.items()), "utf-8")
    print(f"Wrote {WEIGHTS}")
