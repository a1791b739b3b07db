"""From raw text to a tagged index and a finished table, beside NLTK and gensim on ready tokens.

python -m benchmarks.corpus_build DATA [--no-peers]
"""

import lzma
import os
import re
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

import psutil


def main(data: Path, with_peers: bool) -> None:
    balanced, extra = data / "corpus" / "balanced", data / "corpus" / "extra"
    with tempfile.TemporaryDirectory() as home:
        os.environ["LEXSERVER_HOME"] = home
        subprocess.run([sys.executable, "-m", "lexserver", "build"], check=True, capture_output=True)
        for name, folders in (("balanced", [balanced]), ("balanced and extra", [balanced, extra])):
            _ours(Path(home), name, folders)
    if with_peers:
        _peers(balanced)


def _ours(home: Path, name: str, folders: list[Path]) -> None:
    from lexserver.corpus.catalogue import open_corpus

    command = [sys.executable, "-m", "lexserver", "corpus", "add", name, *map(str, folders)]
    start, peak = time.perf_counter(), 0
    process = psutil.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    while process.poll() is None:
        with suppress(psutil.Error):
            peak = max(
                peak, sum(each.memory_info().rss for each in (process, *process.children(recursive=True)))
            )
        time.sleep(0.1)
    seconds, tokens = time.perf_counter() - start, open_corpus(name).summary["tokens"]
    index, text = (
        sum(file.stat().st_size for file in (home / "corpora" / name).glob(f"{part}/*")) / tokens
        for part in ("index-*", "text")
    )
    print(
        f"lexserver, {name}: {tokens:,} tokens, {seconds:.1f} s, {peak / 2**20:,.0f} MB in all processes; "
        f"{index:.1f} bytes a token for index and table, {text:.1f} for the kept text",
        flush=True,
    )


def _peers(folder: Path) -> None:
    from gensim.models.phrases import ENGLISH_CONNECTOR_WORDS, Phrases
    from nltk.collocations import BigramAssocMeasures, BigramCollocationFinder

    lines = (
        line
        for path in sorted(folder.iterdir())
        for line in lzma.decompress(path.read_bytes()).decode().splitlines()
    )
    paragraphs = [
        list(map(sys.intern, re.findall(r"\w+(?:['’]\w+)?", line.lower())))
        for line in lines
        if not line.startswith("# ")
    ]
    words = [word for paragraph in paragraphs for word in paragraph]

    start = time.perf_counter()
    Phrases(paragraphs, connector_words=ENGLISH_CONNECTOR_WORDS).export_phrases()
    print(
        f"gensim Phrases, adjacent pairs of {len(words):,} words: {time.perf_counter() - start:.1f} s",
        flush=True,
    )

    start = time.perf_counter()
    finder = BigramCollocationFinder.from_words(words, window_size=5)
    finder.apply_freq_filter(5)
    finder.score_ngrams(BigramAssocMeasures.likelihood_ratio)
    print(f"NLTK, counting pairs and scoring those seen five times: {time.perf_counter() - start:.1f} s")


if __name__ == "__main__":
    main(Path(sys.argv[1]), "--no-peers" not in sys.argv)
