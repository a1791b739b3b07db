"""Train the weights that choose a Japanese word's entry, and say when several tokens are one word.

    python trainers/japanese_words.py DATA

It reads the Tanaka corpus's index (EDRDG, CC BY-SA 4.0), less the fifth that
benchmarks/japanese_reading_quality.py measures on, and writes data/japanese/word-weights.tsv.
"""

import json
import sys
import zlib
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from scipy.optimize import minimize
from scipy.sparse import csr_matrix
from scipy.special import expit

from lexserver.text.japanese import candidates, runs
from lexserver.text.japanese.jmdict import Entry
from lexserver.text.japanese.tokeniser import tokenise

PENALTY = 0.5
FEWEST_USES = 2
SMALLEST_WEIGHT = 0.08
HEADER = "# Written by trainers/japanese_words.py from the Tanaka corpus's index. Log odds.\nclue\tweight\n"

Indexed = tuple[int, int, str, int | None, int]


def sentences(data: Path, *, held_out: bool) -> list[dict]:
    lines = (data / "japanese" / "indexed-sentences.jsonl").read_text(encoding="utf-8").splitlines()
    return [row for row in map(json.loads, lines) if (zlib.crc32(row["ja"].encode()) % 5 == 0) == held_out]


def is_entry(indexed: Indexed, entry: Entry) -> bool:
    _, _, headword, number, _ = indexed
    if number:
        return number == entry.id
    return any(form.text == headword for form in entry.forms)


def examples(text: str, index: list[Indexed]) -> Iterator[tuple[list[str], bool]]:
    """Only where an indexed word starts: the indexers skip some words, and say nothing of a word's parts."""
    starts = {indexed[0]: indexed for indexed in index}
    for sentence in tokenise(text):
        tokens = [runs.single(token.morpheme) for token in sentence]
        for start, token in enumerate(sentence):
            indexed = starts.get(token.start)
            alone = _labelled(tokens[start], indexed)
            fits = sum(label for _, _, label in alone)
            if len(alone) > 1 and fits == 1:
                yield from ((clues, label) for _, clues, label in alone)
            around = indexed or next((each for each in index if each[0] < token.start < each[1]), None)
            for run, end, gap in runs.longer_runs(tokens, start) if around else ():
                inside = sentence[end - 1].end <= around[1]
                found = _labelled(run, indexed if inside else None)
                # Within a word of one token, a longer run is only its inflection: いない is not 以内.
                if not any(label for _, _, label in found) and (gap or (inside and not fits)):
                    continue
                for each, clues, label in found:
                    # The indexers seldom mark an expression that has another particle.
                    if label or each.how != candidates.SWAPPED or token.morpheme.pos.startswith("助"):
                        yield clues + runs.context_clues(tokens, start, end, each.entry), label


def _labelled(run: runs.Run, indexed: Indexed | None) -> list[tuple[candidates.Candidate, list[str], bool]]:
    return [
        (each, candidates.clues(run.morphemes, each), indexed is not None and is_entry(indexed, each.entry))
        for each in candidates.candidates(run.morphemes, run.keys)
    ]


def fit(rows: list[tuple[list[str], bool]]) -> dict[str, float]:
    uses = Counter(clue for clues, _ in rows for clue in clues)
    columns = {clue: at for at, clue in enumerate(clue for clue in sorted(uses) if uses[clue] >= FEWEST_USES)}
    cells = [(row, columns[clue]) for row, (clues, _) in enumerate(rows) for clue in clues if clue in columns]
    matrix = csr_matrix((np.ones(len(cells)), tuple(np.array(cells).T)), shape=(len(rows), len(columns)))
    labels = np.array([label for _, label in rows], dtype=float)

    def loss(weights: np.ndarray) -> tuple[float, np.ndarray]:
        odds = matrix @ weights
        cost = np.logaddexp(0, odds).sum() - odds @ labels + PENALTY * weights @ weights / 2
        return cost, matrix.T @ (expit(odds) - labels) + PENALTY * weights

    best = minimize(loss, np.zeros(len(columns)), jac=True, method="L-BFGS-B", options={"maxiter": 250})
    return dict(zip(columns, best.x, strict=True))


def main(data: Path) -> None:
    training = sentences(data, held_out=False)
    weights = fit([example for row in training for example in examples(row["ja"], row["words"])])
    kept = [f"{clue}\t{weight:.2f}\n" for clue, weight in weights.items() if abs(weight) >= SMALLEST_WEIGHT]
    runs.WEIGHTS.write_text(HEADER + "".join(kept), encoding="utf-8")
    print(f"{len(kept)} weights from {len(training)} sentences")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
