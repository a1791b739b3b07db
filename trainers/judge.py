"""Train the chunk judge and write data/chunks/judge.npz.

python -m trainers.judge DATA
"""

import sys
import tempfile
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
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
from lexserver.text.english import analysis, tagger
from trainers import judge_examples as data
from trainers import tagger as tagger_trainer
from trainers.judge_examples import Examples
from trainers.treebanks import Token, read_treebank

FOLDS = 5
# How much an example counts beside one from STREUSLE. A literal use that lights up misleads the most.
IDIOMATIC_WEIGHT, LITERAL_WEIGHT, PHRASEBOOK_WEIGHT = 0.3, 0.9, 0.15
USES_OF_AN_IDIOM = 12  # beyond this many, each counts for less
TREES = {
    "max_iter": 300,
    "learning_rate": 0.045,
    "max_depth": DEPTH,
    "max_leaf_nodes": 24,
    "min_samples_leaf": 15,
    "l2_regularization": 3,
    "max_features": 0.25,
    "max_bins": 63,
    "early_stopping": False,
    "random_state": 0,
}


def main(folder: Path) -> None:
    ensure_built(artefacts.ALL)
    reviews = data.read_rows(folder / "chunks" / "streusle.train.jsonl")
    idioms = [row for row in data.read_rows(folder / "chunks" / "magpie.jsonl") if not data.is_held_out(row)]
    reviewed = {data.bare(row["text"]) for row in reviews}

    def unreviewed(path: Path) -> list[list[Token]]:
        """STREUSLE is part of the treebank. What learns from both would look too reliable on it."""
        sentences = read_treebank(path)
        return [
            each for each in sentences if data.bare("".join(token.form for token in each)) not in reviewed
        ]

    with tempfile.TemporaryDirectory() as scratch:
        weights = Path(scratch) / "tagger.npz"
        with (
            patch.object(tagger_trainer, "read_treebank", unreviewed),
            patch.object(tagger, "WEIGHTS", weights),
        ):
            tagger_trainer.main(folder)
        with _tagging_with(weights):
            marked = data.examples(reviews, data.label_expressions)
    figurative = data.examples(idioms, data.label_idiom)
    written = data.examples(data.phrasebook_rows(), data.label_example)
    parsed = [each for name in tagger_trainer.TREEBANKS for each in unreviewed(folder / "english" / name)]
    attached = data.examples([data.treebank_row(sentence) for sentence in parsed], data.label_attachment)

    review_of = np.array([row["id"].rpartition("-")[0] for row in reviews])[marked.sentences]
    idiom_of = np.array([row["chunks"][0]["lemma"] for row in idioms])[figurative.sentences]
    review_folds, idiom_folds = _folds(review_of), _folds(idiom_of)

    def panel(fold: int | None) -> Panel:
        """One that has not seen this fold's reviews and idioms."""
        reviews_seen, idioms_seen = (
            _without(marked, review_folds == fold),
            _without(figurative, idiom_folds == fold),
        )
        models = {
            "attached": attachment,
            "marked": fit_opinion(reviews_seen, 0.15),
            "remembered": fit_opinion(reviews_seen, 0.5, only="chunk"),
            "figurative": fit_opinion(idioms_seen, 0.03, topic_scale=2),
        }
        parts = zip(*(models[name] for name in OPINIONS), strict=True)
        return Panel(*(np.stack(part, axis=-1).astype(np.float32) for part in parts))

    # The trees must learn how far to trust opinions on text that the panel has never seen.
    attachment = fit_opinion(attached, 0.2)
    whole = panel(None)
    opinions = [whole.opinions(each.evidence) for each in (marked, figurative, written)]
    for fold in range(FOLDS):
        others = panel(fold)
        for each, folds, given in zip(
            (marked, figurative), (review_folds, idiom_folds), opinions, strict=False
        ):
            given[folds == fold] = others.opinions(each.evidence)[folds == fold]

    uses = Counter(idiom_of[figurative.labels != data.UNLABELLED])
    dampers = np.array([(USES_OF_AN_IDIOM / max(uses[idiom], USES_OF_AN_IDIOM)) ** 0.5 for idiom in idiom_of])
    weights_by_source = (
        np.ones(len(marked.labels)),
        dampers * np.where(figurative.labels, IDIOMATIC_WEIGHT, LITERAL_WEIGHT),
        np.full(len(written.labels), PHRASEBOOK_WEIGHT),
    )
    sources = (marked, figurative, written)
    table = np.hstack(
        [measure_table(each.evidence, given) for each, given in zip(sources, opinions, strict=True)]
    )
    labels = np.concatenate([each.labels for each in sources])
    Judge(whole, fit_forest(table, labels, np.concatenate(weights_by_source))).save()


@contextmanager
def _tagging_with(weights: Path) -> Iterator[None]:
    with np.load(weights) as arrays:
        model = tagger.Model.unpack(**arrays)
    with patch.object(analysis, "shipped_model", lambda: model):
        yield


def _folds(groups: Array) -> Array:
    return np.array([crc32(group.encode()) // 4 % FOLDS for group in groups])


def _without(examples: Examples, hidden: Array) -> Examples:
    return examples._replace(labels=np.where(hidden, data.UNLABELLED, examples.labels))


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
