"""The composition score beside the paper's method and jreadability: agreement, gaming and refusals.

python -m benchmarks.writing DATA/japanese

Agreement is cross-validated on ten folds that share no `group`. The rest uses the shipped scale.
"""

import re
import statistics
import sys
from collections import Counter
from itertools import cycle
from pathlib import Path

import numpy as np
from fugashi import Tagger
from jreadability import compute_readability
from scipy.stats import spearmanr

from benchmarks.writing_tricks import chance, shuffled, tricks
from lexserver.grammar.patterns import LEVELS
from lexserver.text.japanese.tokeniser import tokenise
from lexserver.writing import baseline
from lexserver.writing.assessment import assess, estimate
from lexserver.writing.classroom import percentile_grades
from lexserver.writing.composition import analyse
from lexserver.writing.slips import slips
from trainers.writing_joins import in_kana, tatoeba
from trainers.writing_scale import Passage, fit, passages

FOLDS = 10


def score(text: str) -> float | None:
    return estimate(analyse(text)).score


def agreement(graded: list[Passage], tagger: Tagger) -> None:
    scales = [fit([one for one in graded if one.group % FOLDS != fold]) for fold in range(FOLDS)]
    held_out = [(one, scales[one.group % FOLDS]) for one in graded]
    ours = [fitted.score(one.features) for one, fitted in held_out]
    sums = baseline.normalised_sums([baseline.counts(one.composition) for one in graded])
    levels, lengths = [one.level for one in graded], [len(one.composition.text) for one in graded]
    for name, scores in {
        "lexserver": ours,
        "the paper": percentile_grades(sums, 50, 100),
        "jreadability": [-compute_readability(one.composition.text, tagger) for one in graded],
        "(true level)": levels,
    }.items():
        rho, length = spearmanr(scores, levels)[0], np.corrcoef(scores, lengths)[0, 1]
        print(f"{name:14} Spearman with level {rho:.2f}, correlation with length {length:.2f}")
    named = Counter(
        (one.level, fitted.level(mark)) for (one, fitted), mark in zip(held_out, ours, strict=True)
    )
    for level, name in enumerate(LEVELS):
        print(f"{name} passages read as", {other: named[level, other] for other in LEVELS})
    ranges = (assess(one.composition.text)["range"] for one in graded)
    inside = [
        found["levels"][0] >= LEVELS[one.level] >= found["levels"][1]
        for one, found in zip(graded, ranges, strict=True)
        if found
    ]
    print(f"the range holds the true level for {statistics.fmean(inside):.0%}")


def truncation(texts: list[str]) -> None:
    sizes, shifts = [], []
    for text in texts:
        cuts = [(size, score(text[:size])) for size in range(150, len(text), 100)]
        if len(scored := [cut for cut in cuts if cut[1] is not None]) > 2:
            centred = np.array(scored) - np.mean(scored, axis=0)
            sizes += list(centred[:, 0])
            shifts += list(centred[:, 1])
    print(f"truncations of one passage: correlation with length {np.corrcoef(sizes, shifts)[0, 1]:.2f}")


def gaming(folder: Path, texts: list[str]) -> None:
    before = {text: mark for text in texts if (mark := score(text)) is not None}
    for name, variants in tricks(folder).items():
        after = [(score(trick(text)), mark) for (text, mark), trick in zip(before.items(), cycle(variants))]
        gains = [new - old for new, old in after if new is not None]
        print(
            f"{name:40} gain: mean {statistics.fmean(gains):4.1f}, most {max(gains):4.1f}; "
            f"over 2 in {sum(gain > 2 for gain in gains)} of {len(gains)} scored"
        )


def false_alarms(folder: Path) -> None:
    """Tatoeba is mostly right, though some of these are real mistakes."""
    sample = [analyse(text) for text in tatoeba(folder)[1::2][::10]]
    alike, wrong = sum(any(slips(one)) for one in sample), sum(any(one.mistakes) for one in sample)
    print(f"of {len(sample)} Tatoeba sentences, {alike} are noted for a look-alike and {wrong} for a form")


def refusals(texts: list[str]) -> None:
    for name, change in {
        "as written": str,
        "in kana": in_kana,
        "in spaced kana": lambda text: in_kana(text, " "),
        "particles confused": lambda text: re.sub("[はがをにで]", _confused, text),
        "characters shuffled": lambda text: shuffled(list(text)),
        "words shuffled": lambda text: shuffled([one.morpheme.form for run in tokenise(text) for one in run]),
    }.items():
        print(
            f"{name:20}",
            dict(Counter(estimate(analyse(change(text))).reason_code or "scored" for text in texts)),
        )


def _confused(particle: re.Match[str]) -> str:
    return chance.choice("はがをにで") if chance.random() < 0.2 else particle[0]


def quality(folder: Path) -> None:
    graded = passages(folder)
    texts = [one.composition.text for one in graded]
    agreement(graded, Tagger())
    truncation(texts[::2])
    gaming(folder, [one.composition.text for at, one in enumerate(graded) if one.level < 2 or at % 4 == 0])
    refusals(texts[::2])
    false_alarms(folder)


if __name__ == "__main__":
    quality(Path(sys.argv[1]))
