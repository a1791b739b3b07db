"""How many words are aligned wholly right: python -m benchmarks.alignment DATA [--errors]

A word is right when our pieces and their kana are exactly those of Baldwin and Tanaka's list, in which
okurigana and other runs of kana are pieces of their own. No row is left out and nothing is normalised.
"""

import sys
import time
from pathlib import Path

from lexserver.cli.build import ensure_built
from lexserver.tables import read_table
from lexserver.words.alignment import align
from lexserver.words.reading_artefacts import READINGS


def main(data: Path, show_errors: bool) -> None:
    ensure_built([READINGS])
    rows = read_table(data / "japanese" / "alignments.tsv")
    started = time.perf_counter()
    found = [align(row["word"], row["reading"]) for row in rows]
    seconds = time.perf_counter() - started
    right = 0
    for row, pieces in zip(rows, found, strict=True):
        if pieces == list(zip(row["graphemes"].split("|"), row["phonemes"].split("|"), strict=False)):
            right += 1
        elif show_errors:
            print(row["graphemes"], row["phonemes"], "≠", *map("=".join, pieces))
    print(f"Wholly right: {right} of {len(rows)}, {right / len(rows):.2%}")
    print(f"{seconds / len(rows) * 1e6:.0f} µs a word, from a cold start")


if __name__ == "__main__":
    main(Path(sys.argv[1]), "--errors" in sys.argv)
