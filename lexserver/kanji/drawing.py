"""Recognise a drawn kanji, whatever the order and direction of its strokes.

A coarse picture shortlists the kanji. The drawn strokes are then paired with each one's, the drawing is
leant and stretched to fit those pairs, and they are paired again.
"""

from collections.abc import Sequence

import numpy as np

from lexserver.arrays import Array
from lexserver.errors import TooLargeError, UserError
from lexserver.kanji.dictionary import dictionary
from lexserver.kanji.geometry import (
    POINTS,
    direction_map,
    distances,
    normalise,
    resample,
    signatures,
    unit_rows,
)
from lexserver.kanji.shapes import shapes

Strokes = Sequence[Sequence[tuple[float, float]]]

MAX_STROKES = 64
MAX_POINTS = 50_000
SHORTLIST = 100

_BACKWARDS_COST = 0.15
_UNRELATED = 0.8  # two strokes this far apart are no worse for being further
_STIFFNESS = 3  # how much the drawing resists being leant and stretched

# Rounded from a softmax fit on the even lines of Tomoe's drawings, whole and with one stroke missing.
_PICTURE_WEIGHT = 48
_MISMATCH_WEIGHT = -58
_MISSING_STROKE_WEIGHT = -1.7
_EXTRA_STROKE_WEIGHT = -3.8
_ZIPF_WEIGHT = 0.4


def sketch(figure: Array) -> Array:
    """A coarse picture of a figure, as a unit vector. A stroke drawn backwards leaves the same one."""
    forwards, backwards = np.split(direction_map(figure, cells=8, blur=0.7), 2, axis=-1)
    return unit_rows((forwards + backwards)[None])[0]


def recognise(strokes: Strokes, allowed: Array) -> Array:
    """For each kanji, the probability that it was drawn; -inf for one that is not on the shortlist."""
    figure = _figure(strokes)
    scores = np.full(len(allowed), -np.inf)
    missing = shapes().stroke_counts[: len(allowed)] - len(figure)
    pictures = shapes().sketches @ sketch(figure)
    rough = np.where(allowed, pictures - 0.004 * np.abs(missing), -np.inf)
    shortlist = np.argpartition(-rough, SHORTLIST)[:SHORTLIST]
    if len(shortlist := shortlist[allowed[shortlist]]):
        logits = (
            _PICTURE_WEIGHT * pictures[shortlist]
            + _MISMATCH_WEIGHT * _mismatches(figure, shortlist)
            + _MISSING_STROKE_WEIGHT * np.maximum(missing[shortlist], 0)
            + _EXTRA_STROKE_WEIGHT * np.maximum(-missing[shortlist], 0)
            + _ZIPF_WEIGHT * dictionary().zipf[shortlist]
        )
        scores[shortlist] = np.exp(logits - np.logaddexp.reduce(logits))
    return scores


def _figure(strokes: Strokes) -> Array:
    if len(strokes) > MAX_STROKES or sum(map(len, strokes)) > MAX_POINTS:
        raise TooLargeError(
            "drawing-too-large",
            f"Draw one kanji, in at most {MAX_STROKES} strokes and {MAX_POINTS:,} points.",
        )
    lines = [
        np.array(stroke, float) / 2 for stroke in strokes if len(stroke)
    ]  # halved, so no range overflows
    points = np.concatenate(lines or [np.zeros((1, 2))])
    size = np.ptp(points, axis=0).max()
    if size == 0:
        raise UserError("empty-drawing", "The drawing has no lines. Draw a stroke of two or more points.")
    return normalise(resample([(line - points.min(axis=0)) / size for line in lines]))


def _mismatches(figure: Array, shortlist: Array) -> Array:
    """For each kanji, the mean distance between the strokes that are paired."""
    counts = shapes().stroke_counts[shortlist]
    # Shorter kanji are padded with their last stroke, so that all fit in one array.
    padded = np.minimum(np.arange(counts.max()), counts[:, None] - 1)
    models = shapes().strokes[shapes().starts[shortlist, None] + padded]
    targets = signatures(models)

    partners, costs, backwards = _pair(figure[None], targets, counts)
    goals = np.take_along_axis(models, partners[..., None, None], axis=1)
    goals = np.where(backwards[..., None, None], goals[:, :, ::-1], goals)
    points = np.pad(figure.reshape(-1, 2), ((0, 0), (0, 1)), constant_values=1)
    confidence = np.nan_to_num(np.exp(-((costs / 0.4) ** 2))).repeat(POINTS, axis=1)
    weighted = points.T * confidence[:, None]
    shifts = (goals - figure).reshape(len(counts), -1, 2)
    affine = np.linalg.solve(weighted @ points + _STIFFNESS * np.eye(3), weighted @ shifts)
    fitted = figure + (points @ affine).astype(np.float32).reshape(goals.shape)

    return np.nanmean(_pair(fitted, targets, counts)[1], axis=1)


def _pair(figures: Array, targets: Array, counts: Array) -> tuple[Array, Array, Array]:
    """For each kanji and drawn stroke: its partner, how far it is (NaN if none), and if it is reversed."""
    from scipy.optimize import linear_sum_assignment  # slow to import, and only drawing needs it

    forwards = distances(signatures(figures), targets)
    backwards = distances(signatures(figures[:, :, ::-1]), targets) + _BACKWARDS_COST
    table = np.minimum(np.minimum(forwards, backwards), _UNRELATED)
    partners = np.full(table.shape[:2], -1)
    for kanji, count in enumerate(counts):
        drawn, model = linear_sum_assignment(table[kanji, :, :count])
        partners[kanji, drawn] = model

    def chosen(values: Array) -> Array:
        return np.take_along_axis(values, partners[..., None], axis=2)[..., 0]

    return partners, np.where(partners < 0, np.nan, chosen(table)), chosen(backwards < forwards)
