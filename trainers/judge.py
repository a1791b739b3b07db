"""Train the chunk judge and write data/chunks/judge.npz.

python -m trainers.judge DATA
"""

import sys
from collections import Counter
from pathlib import Path
from typing import NamedTuple
from unittest.mock import patch
from zlib import crc32

import numpy as np
from scipy import sparse
from sklearn.ensemble import HistGradientBoostingClassifier
from sklearn.linear_model import LogisticRegression

from lexserver.arrays import Array
from lexserver.cli.build import ensure_built
from lexserver.reader import artefacts
from lexserver.reader.chunks.features import CUE_BITS, CUES
from lexserver.reader.chunks.judge import DEPTH, OPINIONS, Forest, Judge, Panel, measure_table
from lexserver.reader.chunks.lexicon import IN_GLOSSARY
from lexserver.text.english import analysis, tagger
from trainers import judge_examples as data
from trainers.judge_examples import Examples
from trainers.tagger import TREEBANKS
from trainers.tagger import train as train_tagger
from trainers.treebanks import read_treebank

FOLDS = 5
# How much an example counts beside one from STREUSLE. A literal use that lights up misleads the most.
IDIOMATIC_WEIGHT, LITERAL_WEIGHT = 0.3, 1.1
TREEBANK_WEIGHT, PHRASEBOOK_WEIGHT, SUSPECT_WEIGHT = 0.3, 0.06, 0.4
USES_OF_AN_IDIOM = 12  # beyond this many, each counts for less
TREES = {
    "max_iter": 400,
    "learning_rate": 0.035,
    "max_depth": DEPTH,
    "max_leaf_nodes": 24,
    "min_samples_leaf": 15,
    "l2_regularization": 3,
    "max_features": 0.25,
    "max_bins": 63,
    "early_stopping": False,
    "random_state": 0,
}


class Source(NamedTuple):
    examples: Examples
    groups: Array  # examples of one group are in one fold
    weights: Array

    @property
    def folds(self) -> Array:
        return np.array([crc32(str(group).encode()) // 4 % FOLDS for group in self.groups])

    def outside(self, fold: int | None) -> Examples:
        return self.examples._replace(
            labels=np.where(self.folds == fold, data.UNLABELLED, self.examples.labels)
        )


def main(folder: Path) -> None:
    ensure_built(artefacts.ALL)
    reviews = data.read_rows(folder / "chunks" / "streusle.train.jsonl")
    reviewed = {data.bare(row["text"]) for row in reviews}

    # STREUSLE is part of the treebank. What learned from both would look too reliable on it.
    treebank = (each for name in TREEBANKS for each in read_treebank(folder / "english" / name))
    parses = [each for each in treebank if data.bare("".join(token.form for token in each)) not in reviewed]
    unbiased = tagger.Model.unpack(**train_tagger(parses))
    with patch.object(analysis, "shipped_model", lambda: unbiased):
        marked = _reviews(reviews)
    figurative = _idioms(data.read_rows(folder / "chunks" / "magpie.jsonl"))
    parsed_rows = [data.treebank_row(sentence) for sentence in parses]
    attached = _source(data.examples(parsed_rows, data.label_attachment), 0)
    parsed = _source(data.examples(parsed_rows, data.label_syntax), TREEBANK_WEIGHT)
    written = _source(data.examples(data.phrasebook_rows(), data.label_example), PHRASEBOOK_WEIGHT)

    def panel(fold: int | None) -> Panel:
        """One that has not seen this fold."""
        models = {
            "attached": fit_opinion(attached.outside(fold), 0.2),
            "marked": fit_opinion(marked.outside(fold), 0.15),
            "remembered": fit_opinion(marked.outside(fold), 0.5, only="chunk"),
            "figurative": fit_opinion(figurative.outside(fold), 0.03, topic_scale=2),
        }
        parts = zip(*(models[name] for name in OPINIONS), strict=True)
        return Panel(*(np.stack(part, axis=-1).astype(np.float32) for part in parts))

    # The trees must learn how far to trust the opinions on text that the panel has never seen.
    panels = [panel(fold) for fold in range(FOLDS)]
    sources = (marked, figurative, parsed, written)
    tables = []
    for source in sources:
        evidence = source.examples.evidence
        opinions = np.choose(source.folds[:, None], [each.opinions(evidence) for each in panels])
        tables.append(measure_table(evidence, opinions))
    labels = np.concatenate([source.examples.labels for source in sources])
    weights = np.concatenate([source.weights for source in sources])
    Judge(panel(None), fit_forest(np.hstack(tables), labels, weights)).save()


def _source(examples: Examples, weight: float) -> Source:
    return Source(examples, examples.sentences // 50, np.full(len(examples.labels), weight))


def _reviews(rows: list[data.Row]) -> Source:
    examples = data.examples(rows, data.label_expressions)
    reviews = np.array([row["id"].rpartition("-")[0] for row in rows])[examples.sentences]
    # Some of the glossary was written from these reviews. An entry that one review alone marks may owe its
    # place to it, and would teach that the glossary is never wrong.
    patterns = np.array([found.pattern for found in examples.found])
    is_marked = (examples.evidence.measures["phrasebook"] == IN_GLOSSARY) & (examples.labels == 1)
    marking = Counter(
        pattern for pattern, _ in set(zip(patterns[is_marked], reviews[is_marked], strict=True))
    )
    is_suspect = is_marked & np.array([marking[pattern] == 1 for pattern in patterns])
    return Source(examples, reviews, np.where(is_suspect, SUSPECT_WEIGHT, 1))


def _idioms(rows: list[data.Row]) -> Source:
    rows = [row for row in rows if not data.is_held_out(row)]
    examples = data.examples(rows, data.label_idiom)
    idioms = np.array([row["chunks"][0]["lemma"] for row in rows])[examples.sentences]
    uses = Counter(idioms[examples.labels != data.UNLABELLED])
    dampers = np.array([(USES_OF_AN_IDIOM / max(uses[idiom], USES_OF_AN_IDIOM)) ** 0.5 for idiom in idioms])
    return Source(examples, idioms, dampers * np.where(examples.labels, IDIOMATIC_WEIGHT, LITERAL_WEIGHT))


def fit_opinion(
    examples: Examples, freedom: float, only: str = "", topic_scale: float = 0
) -> tuple[Array, ...]:
    """Logistic regression on the cues, or on those that observe `only`. Gives its part of a Panel."""
    known = examples.labels != data.UNLABELLED
    cues = examples.evidence.cues[known][:, [not only or only in cue for cue in CUES]]
    used, columns = np.unique(cues, return_inverse=True)
    rows = np.repeat(np.arange(len(cues)), cues.shape[1])
    counts = sparse.coo_matrix((np.ones(cues.size), (rows, columns.ravel())))
    features = sparse.hstack((counts, sparse.coo_matrix(examples.evidence.topic[known] * topic_scale)), "csr")
    model = LogisticRegression(
        C=freedom, solver="liblinear", dual=True, tol=0.01, max_iter=500, random_state=0
    )
    (learned,) = model.fit(features, examples.labels[known]).coef_
    cue_weights = np.zeros(2**CUE_BITS)
    cue_weights[used] = learned[: len(used)]
    return (
        cue_weights * (np.abs(cue_weights) > 0.003),
        learned[len(used) :] * topic_scale,
        model.intercept_[0],
    )


def fit_forest(table: Array, labels: Array, weights: Array) -> Forest:
    known = labels != data.UNLABELLED
    model = HistGradientBoostingClassifier(**TREES).fit(table.T[known], labels[known], weights[known])
    trees = [predictor.nodes for (predictor,) in model._predictors]
    nodes = np.zeros((len(trees), max(map(len, trees))), trees[0].dtype)
    for row, tree in zip(nodes, trees, strict=True):
        row[: len(tree)] = tree
    itself = np.arange(nodes.shape[1])
    children = np.stack(
        [np.where(nodes["is_leaf"], itself, nodes[side]) for side in ("left", "right")], axis=-1
    )
    nodes["value"][0] += model._baseline_prediction.item()
    forest = Forest(
        nodes["feature_idx"].astype(np.uint8),
        nodes["num_threshold"].astype(np.float32),
        children.astype(np.uint8),
        nodes["value"].astype(np.float32),
    )
    # The trees were read from scikit-learn's private arrays, so check that they still mean the same.
    assert np.mean(np.abs(forest.odds(table) - model.decision_function(table.T))) < 0.01
    return forest


if __name__ == "__main__":
    main(Path(sys.argv[1]))
