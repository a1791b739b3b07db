"""A Japanese corpus's chunks against JMdict's expressions, which take no part in ranking them.

python -m benchmarks.japanese_chunks DATA
"""

import sys
import time
from pathlib import Path
from statistics import median

from benchmarks.serving import scratch_home
from lexserver.cli.build import ensure_built
from lexserver.corpus.catalogue import add_corpus, open_corpus
from lexserver.explorer.chunks import Question, explore
from lexserver.text.artefacts import ALL
from lexserver.text.japanese import jmdict

# The rules were written with the first two sets in view.
WORDS = {"気手目": "気手目", "in view": "口耳足顔腹胸首身心声力息", "not in view": "肩腰鼻骨血涙汗水火音命恋"}
SHOWN = 20


def main(data: Path) -> None:
    ensure_built(ALL)
    started = time.perf_counter()
    added = add_corpus("tatoeba", [str(data / "japanese" / "tatoeba_ja_en.tsv.gz")])
    print(f"{added['tokens']:,} tokens, {added['chunks']:,} chunks, {time.perf_counter() - started:.0f} s")
    corpus = open_corpus("tatoeba")
    for mode in ("guarded", "paper"):
        for name, words in WORDS.items():
            listed, times = [], []
            for word in words:
                started = time.perf_counter()
                chunks = explore(corpus, Question(word, mode=mode, limit=SHOWN))["chunks"]
                times.append(time.perf_counter() - started)
                # The paper's joints are all loose, so its chunks are given the benefit of being tight.
                listed += [
                    bool(jmdict.find(chunk["chunk"].replace(" … ", "").lstrip("〜"))) for chunk in chunks
                ]
            share = sum(listed) / len(listed)
            print(
                f"{mode}, {name}: {share:.0%} of the first {SHOWN} are entries; {median(times) * 1e3:.0f} ms"
            )


if __name__ == "__main__":
    with scratch_home():
        main(Path(sys.argv[1]))
