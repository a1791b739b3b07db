"""Train data/learner/trained.tsv: python -m trainers.learner_prior DATA

English is trained on the Word Complexity Lexicon and CompLex's training split, and the prior of other
languages on LexComSpaL2. Graded ratings set the direction of the weights, and yes-or-no answers their scale.
"""

import csv
import sys
from collections import defaultdict
from pathlib import Path

import numpy as np
from scipy.stats import rankdata

from lexserver.learner.features import find_language
from lexserver.learner.features.base import FOLDER
from lexserver.learner.model import sigmoid

RIDGE = 3.0
# Ratings stop at "very easy", which would make "the" no easier than "cat".
SHARPEST_BEND = -0.9
# The English raters are advanced, and a needless gloss costs a new reader less than a missing one.
HEAD_START = {"en": 0.7, "es": 0}
SETS = {"en": ("wcl_en", "rating1to6"), "es": ("lexcomspal2_es", "rating1to5")}


def read(data, name):
    with (Path(data) / "learners" / f"{name}.tsv").open(encoding="utf-8", newline="") as file:
        rows = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
    return [row | {"item": row["item"].lower()} for row in rows]


def mean_ratings(rows, column):
    """Each item's mean rating, net of its raters' strictness."""
    by_learner, by_item = defaultdict(list), defaultdict(list)
    for row in rows:
        by_learner[row["learner"]].append(float(row[column]))
    strictness = {learner: np.mean(ratings) for learner, ratings in by_learner.items()}
    for row in rows:
        by_item[row["item"]].append(float(row[column]) - strictness[row["learner"]])
    return list(by_item), [np.mean(ratings) for ratings in by_item.values()]


def direction(language, sets, trained):
    """Ridge regression on ranks. Every set has the same say, and an intercept and a scale of its own."""
    blocks, targets = [], []
    for items, difficulties in sets:
        features = language.features(items, {})[:, trained]
        ease = -rankdata(difficulties)
        ease = (ease - ease.mean()) / ease.std() * features[:, 1].std()
        say = np.sqrt(5000 / len(items))
        blocks.append((features - features.mean(axis=0)) * say)
        targets.append(ease * say)
    design, target = np.vstack(blocks), np.concatenate(targets)
    return np.linalg.solve(design.T @ design + RIDGE * np.eye(len(trained)), design.T @ target)


def calibrate(scores, rows):
    """The slope of a logistic regression with an intercept for each learner, and the mean intercept."""
    learners = np.unique([row["learner"] for row in rows], return_inverse=True)[1]
    design = np.column_stack([scores, np.eye(learners.max() + 1)[learners]])
    knows, weights = np.array([float(row["knows"]) for row in rows]), np.zeros(design.shape[1])
    for _ in range(12):
        chances = sigmoid(design @ weights)
        weights += np.linalg.solve((design.T * chances * (1 - chances)) @ design, (knows - chances) @ design)
    return weights[0], weights[1:].mean()


def train(data, code, without=None):
    """Weights by name. `without` is a learner to leave out."""
    language, (name, column) = find_language(code), SETS[code]
    rows = [row for row in read(data, name) if row["learner"] != without]
    sets = [mean_ratings(rows, column)]
    if code == "en":
        terms = [row for row in read(data, "complex_en") if row["split"] == "train"]
        sets.append(([row["item"] for row in terms], [float(row["difficulty"]) for row in terms]))
    written = language.weights_in(FOLDER / "written.tsv")
    trained = [place for place, name in enumerate(language.names) if name not in written]
    weights = direction(language, sets, trained)
    slope, intercept = calibrate(
        language.features([row["item"] for row in rows], {})[:, trained] @ weights, rows
    )
    named = {language.names[place]: slope * weight for place, weight in zip(trained, weights, strict=True)}
    named["above zipf 5"] = max(named["above zipf 5"], SHARPEST_BEND)
    return named | {"bias": intercept - HEAD_START[code]}


def main(data):
    lines = ["# Prior weights, in logits. Rebuild with trainers/learner_prior.py.", "prior\tfeature\tweight"]
    for code in SETS:
        prior = find_language(code).prior
        lines += [f"{prior}\t{name}\t{weight:.3f}" for name, weight in train(data, code).items()]
    (FOLDER / "trained.tsv").write_text("\n".join(lines) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main(sys.argv[1])
