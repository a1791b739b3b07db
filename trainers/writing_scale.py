"""Calibrates the composition score on graded passages: data/writing/weights.tsv and levels.tsv.

python -m trainers.writing_scale DATA/japanese

Four weights are fitted, with each level counting equally. None may be negative, since a writer must never
gain by simplifying. The scale is then stretched so that usual N5 and N1 passages score 15 and 80.
"""

import json
import sys
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.optimize import lsq_linear

from lexserver.grammar.patterns import LEVELS
from lexserver.tables import delimited
from lexserver.writing.composition import Composition, analyse
from lexserver.writing.features import Features, measure
from lexserver.writing.scale import FOLDER, Scale

ANCHORS = (15, 80)
LEAST_WEIGHT = 0.04  # levels for each standard deviation, so that each of the paper's features has a say


class Passage(NamedTuple):
    level: int  # 0 for N5
    group: int
    composition: Composition
    features: Features


def passages(folder: Path) -> list[Passage]:
    found = []
    for line in (folder / "graded-passages.jsonl").read_text(encoding="utf-8").splitlines():
        row = json.loads(line)
        composition = analyse(row["text"])
        found.append(
            Passage(LEVELS.index(row["level"]), row["group"], composition, measure(composition.counted))
        )
    return found


def fit(graded: list[Passage]) -> Scale:
    table = np.array([passage.features for passage in graded])
    levels = np.array([passage.level for passage in graded])
    balance = np.bincount(levels)[levels] ** -0.5
    design = np.c_[table, np.ones(len(table))] * balance[:, None]
    least = [*(LEAST_WEIGHT / table.std(axis=0)), -np.inf]
    weights = lsq_linear(design, levels * balance, bounds=(least, np.inf)).x[:-1]
    centres = np.array([np.median(table[levels == level] @ weights) for level in range(len(LEVELS))])
    stretch = (ANCHORS[1] - ANCHORS[0]) / (centres[-1] - centres[0])
    intercept = ANCHORS[0] - stretch * centres[0]
    weights, centres = stretch * weights, stretch * centres + intercept
    residuals = table @ weights + intercept - centres[levels]
    lengths = np.array([sum(len(one.words) for one in passage.composition.counted) for passage in graded])
    sampling = sampling_deviation(graded, weights)
    return Scale(
        Features(*weights),
        intercept,
        list((centres[1:] + centres[:-1]) / 2),
        [Features(*np.median(table[levels == level], axis=0)) for level in range(len(LEVELS))],
        max(np.mean(residuals**2 - sampling**2 / lengths), 0) ** 0.5,
        sampling,
    )


def sampling_deviation(graded: list[Passage], weights: np.ndarray) -> float:
    """From how far a passage's odd and even sentences disagree."""
    variances = []
    for passage in graded:
        halves = passage.composition.counted[::2], passage.composition.counted[1::2]
        if all(halves):
            gap = np.subtract(*map(measure, halves)) @ weights
            variances.append(gap**2 / sum(1 / sum(len(one.words) for one in half) for half in halves))
    return float(np.mean(variances) ** 0.5)


def write(name: str, header: list[str], rows: list[list[object]]) -> None:
    cells = ([cell if isinstance(cell, str) else round(float(cell), 3) for cell in row] for row in rows)
    lines = ["# Written by trainers/writing_scale.py.\n", *delimited(header, cells, "\t")]
    (FOLDER / name).write_text("".join(lines), encoding="utf-8")


def main(folder: Path) -> None:
    scale = fit(passages(folder))
    numbers = scale.weights._asdict() | {
        name: getattr(scale, name) for name in ("intercept", "noise", "sampling")
    }
    write("weights.tsv", ["name", "value"], [list(pair) for pair in numbers.items()])
    levels = zip(LEVELS, [0, *scale.floors], scale.typical, strict=True)
    write(
        "levels.tsv",
        ["level", "floor", *Features._fields],
        [[name, floor, *usual] for name, floor, usual in levels],
    )


if __name__ == "__main__":
    main(Path(sys.argv[1]))
