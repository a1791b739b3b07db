"""A class's compositions side by side: each one's score, the paper's batch grades, and their grammar."""

from collections import Counter
from collections.abc import Iterator, Sequence
from statistics import NormalDist, fmean, median, pstdev
from typing import Any

import numpy as np

from lexserver.errors import UserError
from lexserver.grammar.patterns import LEVELS, Pattern
from lexserver.tables import delimited
from lexserver.vocabulary.sheets import tidy
from lexserver.writing import baseline, theme
from lexserver.writing.assessment import Estimate, estimate
from lexserver.writing.composition import analyse, too_long
from lexserver.writing.essays import Essay
from lexserver.writing.features import grammar

BANDS = "DCBA"
GRADES = (50.0, 100.0)
_COLUMNS = (
    *("name", "characters", "score", "level", "grade", "band"),
    *("mistakes", "theme_distance", "off_topic", "reason"),
)


def assess_class(
    essays: Sequence[Essay], grades: tuple[float, float] = GRADES, *, paper: bool = False
) -> dict[str, Any]:
    """With `paper`, grades and bands follow the paper's sum of counts, and not our score."""
    if not 0 <= grades[0] < grades[1] <= 1000:
        raise UserError("invalid-range", "Give the lowest grade and then a higher one, from 0 to 1,000.")
    rows, scored, vectors, counts = [], [], [], []
    uses: Counter[Pattern] = Counter()
    writers: Counter[Pattern] = Counter()
    for essay in essays:
        row: dict[str, Any] = dict.fromkeys(_COLUMNS) | {"name": essay.name, "off_topic": False, "text": ""}
        row |= {"characters": len("".join(tidy(essay.text).split())), "patterns": dict.fromkeys(LEVELS, 0)}
        rows.append(row)
        if problem := essay.problem or too_long(essay.text):
            row |= Estimate(reason_code=problem.code, reason=problem.message)._asdict()
            continue
        composition = analyse(essay.text)
        row |= estimate(composition)._asdict() | {"text": essay.text, "mistakes": len(composition.mistakes)}
        if row["score"] is not None:
            used = Counter(use.pattern for use in grammar(composition.counted))
            uses.update(used)
            writers.update(used.keys())
            row["patterns"] |= Counter(pattern.level for pattern in used)
            scored.append(row)
            vectors.append(theme.vector(composition))
            counts += [baseline.counts(composition)] if paper else []
    scores = [row["score"] for row in scored]
    marks = baseline.normalised_sums(counts) if paper else scores
    found = theme.find_theme(vectors)
    results = zip(
        percentile_grades(marks, *grades), bands(marks), found.distances, found.off_topic, strict=True
    )
    for row, result in zip(scored, results, strict=True):
        row.update(zip(("grade", "band", "theme_distance", "off_topic"), result, strict=True))
    return {
        "essays": rows,
        "scored": len(scored),
        "median": round(median(scores), 1) if scores else None,
        "theme": found.words,
        "remarks": list(_remarks(marks, found)),
        "grammar": [
            {
                "pattern": one.name,
                "level": one.level,
                "explanation": one.explanation,
                "writers": count,
                "uses": uses[one],
            }
            for one, count in writers.most_common()
        ],
    }


def percentile_grades(marks: Sequence[float], low: float, high: float) -> list[float]:
    """low + (high - low) P(X ≤ x), under the Gaussian that fits the batch. Equal marks all get the middle."""
    if len(set(marks)) < 2:
        return [(low + high) / 2] * len(marks)
    curve = NormalDist(fmean(marks), pstdev(marks))
    return [round(low + (high - low) * curve.cdf(mark), 1) for mark in marks]


def bands(marks: Sequence[float]) -> list[str | None]:
    """k-means, which in one dimension can be solved exactly: no random start, and ties stay together."""
    values, places, counts = np.unique(marks, return_inverse=True, return_counts=True)
    if len(values) < len(BANDS):
        return [None] * len(marks)
    size, total, squares = (np.r_[0, np.cumsum(counts * values**power)] for power in range(3))
    sizes, totals = size - size[:, None], total - total[:, None]
    # spread[i, j] is the squared error of one cluster that holds values[i:j].
    spread = np.where(sizes > 0, squares - squares[:, None] - totals**2 / np.maximum(sizes, 1), np.inf)
    best, starts = spread[0], []
    for _ in BANDS[1:]:
        options = best[:, None] + spread
        best = options.min(axis=0)
        starts.append(options.argmin(axis=0))
    cuts = [len(values)]
    for start in reversed(starts):
        cuts.insert(0, int(start[cuts[0]]))
    return [BANDS[band] for band in np.searchsorted(cuts, places, side="right")]


def as_csv(report: dict[str, Any]) -> bytes:
    """With the byte order mark by which Excel knows UTF-8."""
    rows = (
        [
            *({**row, "off_topic": "yes" * row["off_topic"]}[name] for name in _COLUMNS),
            *row["patterns"].values(),
        ]
        for row in report["essays"]
    )
    header = [*_COLUMNS, *(f"{level}_patterns" for level in LEVELS)]
    return "".join(delimited(header, rows, ",")).encode("utf-8-sig")


def _remarks(marks: Sequence[float], found: theme.Theme) -> Iterator[str]:
    if len(set(marks)) < len(BANDS):
        yield f"Bands need at least {len(BANDS)} different scores."
    if len(marks) < theme.LEAST_CLASS:
        yield f"With fewer than {theme.LEAST_CLASS} scores, grades say little and no theme is sought."
    elif not found.words:
        yield "These compositions share no clear theme, so none is marked off topic."
