"""Score every kanji as a look-alike of every character, and leave none out of reach."""

from collections.abc import Mapping
from pathlib import Path

import numpy as np
from scipy.special import log_softmax

from lexserver import paths
from lexserver.arrays import Array, save_arrays
from lexserver.kanji.dictionary import dictionary
from lexserver.kanji.graph import SCREEN, best
from lexserver.kanji.shapes import shapes
from lexserver.progress import Progress, portion
from lexserver.tables import read_table
from lexserver_indexers.kanji_features import BLOCK, Features

WEIGHTS = paths.DATA / "kanji" / "weights.tsv"
MAX_STEPS = 3
_REORDERED = 100
_VARIETY = 1.3


def build(folder: Path, progress: Progress) -> None:
    weights = {row["feature"]: float(row["weight"]) for row in read_table(WEIGHTS)}
    features = Features(portion(progress, 0, 0.4))
    scores = score_all(features, weights, portion(progress, 0.4, 0.95))
    progress("Linking outliers", 0.95)
    link_outliers(scores)
    save_arrays(folder, scores=scores)


def score_all(features: Features, weights: Mapping[str, float], progress: Progress) -> Array:
    """log P(the user wants this kanji | they typed this character), as (character, kanji)."""
    scores = np.empty((len(shapes().characters), len(shapes().kanji)), np.float16)
    for queries in np.array_split(np.arange(len(scores)), len(scores) // BLOCK):
        progress("Ranking look-alikes", queries[0] / len(scores))
        logits = np.zeros((len(queries), scores.shape[1]), np.float32)
        for name, values in features.of(queries):
            logits += weights[name] * values
            if name == "main_components":
                families = values  # equal for kanji that share the same components with the query
        logits[queries[:, None] == np.arange(scores.shape[1])] = -np.inf
        for row, family in zip(logits, families, strict=True):
            _vary(row, family)
        scores[queries] = log_softmax(logits, axis=1)
    return scores


def _vary(logits: Array, families: Array) -> None:
    """Reorder the leaders so that no family fills the screen: every 且 and 米 kanji would hide 相 from 粗."""
    leaders = best(logits, _REORDERED)
    elders = np.tril(families[leaders, None] == families[leaders], -1).sum(axis=1)
    order = np.argsort(_VARIETY * np.log1p(elders) - logits[leaders], kind="stable")
    logits[leaders[order]] = logits[leaders]


def link_outliers(scores: Array) -> None:
    """Bring every kanji within MAX_STEPS clicks of a jōyō kanji.

    One that is further takes the last place on the screen where it came nearest to having one. That pushes
    another kanji off, so this repeats until none is left; each screen gives up one place at most.
    """
    size = scores.shape[1]
    screens = np.stack([best(row.astype(np.float32), SCREEN) for row in scores[:size]])
    has_room = np.ones(size, bool)
    while len(stranded := np.flatnonzero((steps := _steps_from_joyo(screens)) > MAX_STEPS)):
        last_places = scores[np.arange(size), screens[:, -1]]
        for outlier in stranded:
            hosts = np.flatnonzero(has_room & (steps < MAX_STEPS))
            host = hosts[np.argmax(scores[hosts, outlier] - last_places[hosts])]
            scores[host, outlier] = np.nextafter(last_places[host], np.float16(0))
            screens[host] = best(scores[host].astype(np.float32), SCREEN)
            has_room[host] = False


def _steps_from_joyo(screens: Array) -> Array:
    steps = np.where(dictionary().joyo, 0, MAX_STEPS + 1)
    for step in range(MAX_STEPS):
        reached = screens[steps == step]
        steps[reached] = np.minimum(steps[reached], step + 1)
    return steps
