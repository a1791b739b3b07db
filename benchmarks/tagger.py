"""Accuracy of the English tagger and lemmatiser on gold tokens, and speed from raw text on one core.

python -m benchmarks.tagger DATA
"""

import lzma
import sys
import time
from pathlib import Path

import numpy as np

from lexserver.text.english import tagger
from lexserver.text.english.analysis import analyse, analyse_forms
from lexserver.text.english.tokeniser import tokenise
from trainers.treebanks import as_arrays, read_treebank


def main(data: Path) -> None:
    for name in ("en_ewt-ud-dev", "en_ewt-ud-test", "en_pud-ud-test"):
        sentences = read_treebank(data / "english" / f"{name}.conllu.xz")
        words, ids = analyse_forms(*as_arrays(sentences))
        pairs = list(zip((words[i] for i in ids), (t for s in sentences for t in s), strict=True))
        upos = np.mean([word.pos == gold.pos for word, gold in pairs])
        lemmas = np.mean([word.lemma.lower() == gold.lemma.lower() for word, gold in pairs])
        print(f"{name}: UPOS {upos:.2%}, lemmas {lemmas:.2%}")

    text = lzma.decompress((data / "corpus" / "balanced" / "oanc.txt.xz").read_bytes()).decode()
    tokens = tokenise(text)
    jobs = {
        "tagging": lambda: tagger.tag(
            tokens.forms, tokens.form_ids, tokens.opens_sentence, tagger.shipped_model()
        ),
        "raw text to lemmas": lambda: analyse(text),
    }
    for name, job in jobs.items():
        tagger._traits.cache_clear()
        start = time.perf_counter()
        job()
        print(f"{name}: {len(tokens.form_ids) / (time.perf_counter() - start) / 1e6:.2f}M tokens/s")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
