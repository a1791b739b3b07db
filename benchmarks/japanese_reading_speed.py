"""How fast Japanese is read through HTTP, with glosses, furigana and grammar.

    python -m benchmarks.japanese_reading_speed DATA

Every request sends Tatoeba sentences that the server has not seen. The first requests fill its caches.
"""

import gzip
import random
import re
import sys
from pathlib import Path
from statistics import median, quantiles

from benchmarks.read_speed import seconds
from benchmarks.serving import running_server, scratch_home
from lexserver.text.japanese.script import HIRAGANA

CHARACTERS = 5000
RUNS = 30
LENGTHS = (10_000, 100_000, 1_000_000)


def main(data: Path) -> None:
    with gzip.open(data / "japanese" / "tatoeba_ja_en.tsv.gz", "rt", encoding="utf-8") as file:
        sentences = [
            cell for line in file for cell in line.split("\t") if re.search(f"[{HIRAGANA}].*。$", cell)
        ]
    random.Random(0).shuffle(sentences)  # so that a text has as many different words as it can
    prose = "".join(sentences)
    texts = (prose[start : start + CHARACTERS] for start in range(max(LENGTHS), len(prose), CHARACTERS))
    with scratch_home(), running_server() as server:
        for path in ("/api/highlight", "/api/reading"):
            first, second, *rest = (1000 * seconds(server.url + path, next(texts)) for _ in range(RUNS))
            print(
                f"{path}: {CHARACTERS:,} new characters in {median(rest):.0f} ms "
                f"(p95 {quantiles(rest, n=20)[-1]:.0f} ms, first {first:.0f} ms, second {second:.0f} ms)"
            )
        text = next(texts)
        again = median(1000 * seconds(f"{server.url}/api/highlight", text) for _ in range(9))
        print(f"the same text again: {again:.0f} ms")
        for length in LENGTHS:
            taken = seconds(f"{server.url}/api/highlight", prose[:length])
            print(f"{length:>9,} characters: {taken * 1000:7.0f} ms, {taken / length * 1e6:.1f} µs each")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
