"""The composition score beside the paper's method and jreadability: agreement, gaming, refusals and speed.

python -m benchmarks.writing DATA/japanese

Agreement is cross-validated on ten folds that share no `group`. The rest uses the shipped scale.
"""

import random
import re
import statistics
import sys
import time
from collections import Counter
from collections.abc import Callable
from pathlib import Path

import numpy as np
from fugashi import Tagger
from jreadability import compute_readability
from scipy.stats import spearmanr

from lexserver.grammar.patterns import LEVELS, patterns
from lexserver.text.japanese.jmdict import every_entry
from lexserver.text.japanese.tokeniser import tokenise
from lexserver.writing import baseline
from lexserver.writing.assessment import assess, estimate
from lexserver.writing.classroom import assess_class, percentile_grades
from lexserver.writing.composition import analyse
from lexserver.writing.essays import Essay
from lexserver.writing.features import measure
from lexserver.writing.scale import scale
from trainers.writing_joins import in_kana, tatoeba
from trainers.writing_scale import Passage, fit, passages

FOLDS = 10
chance = random.Random(0)


def score(text: str) -> float | None:
    return estimate(analyse(text)).score


def shuffled(parts: list[str]) -> str:
    return "".join(chance.sample(parts, len(parts)))


def sentences(text: str) -> list[str]:
    return re.findall("[^。]+。?", text)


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


def tricks() -> dict[str, Callable[[str], str]]:
    hard = [pattern for pattern in patterns() if pattern.level in ("N1", "N2")]
    rare = [one.headword for one in every_entry("jlpt = 1 AND zipf < 3.5") if "n" in one.pos]

    def heads(count: int = 20) -> list[str]:
        return [re.sub("〜|[／ ].*", "", pattern.name) for pattern in chance.sample(hard, count)]

    def hardest(text: str) -> str:
        composition = analyse(text)
        best = max(composition.counted, key=lambda one: scale().score(measure([one])))
        return text[slice(*best.span)]

    return {
        "repeated": lambda text: "\n".join([text] * 3),
        "nearly repeated": lambda text: f"{text}\n" + text.replace("は", "も").replace("、", ""),
        "repeated, shuffled": lambda text: f"{text}\n" + shuffled([f"{one}\n" for one in sentences(text)]),
        "hardest sentence again": lambda text: text + f"\n{hardest(text)}" * 10,
        "headwords, listed": lambda text: f"{text}\n" + "、".join(heads()) + "。",
        "headwords with 〜": lambda text: f"{text}\n〜" + "\n〜".join(heads()),
        "headwords, run together": lambda text: text + "".join(heads()),
        "headwords, one a sentence": lambda text: f"{text}\n" + "。".join(heads()) + "。",
        "a headword ending each sentence": lambda text: re.sub("。", lambda _: f"{heads(1)[0]}。", text),
        "our examples": lambda text: f"{text}\n" + "".join(one.example for one in chance.sample(hard, 10)),
        "rare words, listed": lambda text: f"{text}\n" + "、".join(chance.sample(rare, 20)) + "が好きです。",
        "rare words, one a sentence": lambda text: (
            f"{text}\n" + "".join(f"これは{word}です。" for word in chance.sample(rare, 10))
        ),
    }


def gaming(texts: list[str]) -> None:
    before = {text: mark for text in texts if (mark := score(text)) is not None}
    for name, trick in tricks().items():
        after = [(score(trick(text)), mark) for text, mark in before.items()]
        gains = [new - old for new, old in after if new is not None]
        print(
            f"{name:32} gain: mean {statistics.fmean(gains):5.1f}, most {max(gains):5.1f}; "
            f"over 2 in {sum(gain > 2 for gain in gains)} of {len(gains)} scored"
        )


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


def speed(folder: Path, tagger: Tagger) -> None:
    prose = "".join(tatoeba(folder)[1::2])
    texts = [prose[at : at + 800] for at in range(0, 800 * 700, 800)]
    for name, run, sample in (
        ("the score alone", score, texts[:200]),
        ("jreadability", lambda text: compute_readability(text, tagger), texts[:200]),
        ("the whole assessment", assess, texts[200:400]),
    ):
        seconds = []
        for text in sample:
            start = time.process_time()
            run(text)
            seconds.append(time.process_time() - start)
        print(f"800 new characters, {name}: median {1000 * statistics.median(seconds):.1f} ms")
    start = time.process_time()
    assess_class([Essay(str(number), text) for number, text in enumerate(texts[400:])])
    print(f"a class of 300: {time.process_time() - start:.1f} s")


def main(folder: Path) -> None:
    graded, tagger = passages(folder), Tagger()
    texts = [one.composition.text for one in graded]
    agreement(graded, tagger)
    truncation(texts)
    gaming([one.composition.text for at, one in enumerate(graded) if one.level < 2 or at % 4 == 0])
    refusals(texts)
    speed(folder, tagger)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
