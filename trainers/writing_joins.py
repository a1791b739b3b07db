"""Counts which kinds of word, and which characters, follow each other in Tatoeba: data/writing/joins.npz.

python -m trainers.writing_joins DATA/japanese

Every other sentence is used, which leaves the rest for measuring. Some are also counted in kana, as a
beginner would write them.
"""

import gzip
import sys
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import pairwise
from pathlib import Path

import numpy as np

from lexserver.text.japanese.script import has_kanji
from lexserver.text.japanese.tokeniser import tokenise
from lexserver.writing import joins

LEAST_COUNT = 20
SMOOTHING = 0.5


def tatoeba(folder: Path) -> list[str]:
    with gzip.open(folder / "tatoeba_ja_en.tsv.gz", "rt", encoding="utf-8") as file:
        return [
            next(cell for cell in line.split("\t") if not cell.isascii())
            for line in file
            if not line.isascii()
        ]


def in_kana(text: str, space: str = "") -> str:
    """With `space` after each particle, as in a first textbook."""
    words = (token.morpheme for sentence in tokenise(text) for token in sentence)
    return "".join(
        ((word.reading or word.form) if has_kanji(word.form) else word.form)
        + (space if word.pos in ("助詞-格助詞", "助詞-係助詞") else "")
        for word in words
    )


def strengths(unit: str, runs: Iterable[Sequence[str]]) -> dict[str, np.ndarray]:
    pairs = Counter(pair for run in runs for pair in pairwise(run))
    totals: Counter[str] = Counter()
    for pair, count in pairs.items():
        totals.update(dict.fromkeys(pair, count))
    names = sorted(name for name, count in totals.items() if count >= 2 * LEAST_COUNT)
    seen = np.array([[pairs[first, second] for second in names] for first in names])
    expected = np.outer(seen.sum(1), seen.sum(0)) / seen.sum()
    steps = np.round(joins.STEPS * np.log((seen + SMOOTHING) / (expected + SMOOTHING)))
    return {unit: steps.astype(np.int8), f"{unit}_names": np.array(names)}


def main(folder: Path) -> None:
    texts = tatoeba(folder)[::2]
    texts += map(in_kana, texts[::6])
    kinds = (
        [joins.START, *(joins.kind(token.morpheme) for token in sentence)]
        for text in texts
        for sentence in tokenise(text)
    )
    characters = (joins.outline(f"。{text}") for text in texts)
    np.savez_compressed(joins.FILE, **strengths("words", kinds), **strengths("characters", characters))


if __name__ == "__main__":
    main(Path(sys.argv[1]))
