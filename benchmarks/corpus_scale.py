"""A large corpus, made by repeating text: time and memory by stage, disk, queries, and a projection.

python -m benchmarks.corpus_scale DATA [MILLIONS_OF_WORDS]

Memory is summed over this process and its workers, on Linux. "Anonymous" is what the system cannot drop.
"With mapped" is the proportional set size: it adds each resident page of a mapped file, once.
"""

import lzma
import os
import shutil
import sys
import tempfile
import threading
import time
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass
from itertools import cycle
from pathlib import Path

import psutil

from lexserver.cli.build import ensure_built
from lexserver.corpus.catalogue import Corpus, add_corpus, open_corpus
from lexserver.corpus.concordance import lines, search
from lexserver.garbage import collect_rarely
from lexserver.text.artefacts import ALL

QUERIES = ("take _ into account", "in spite of", "decision", '[lemma="make"] [pos="DET"] [pos="NOUN"]', "be")


@dataclass
class Cost:
    seconds: float = 0
    cpu_seconds: float = 0
    anonymous: int = 0
    with_mapped: int = 0


class Meter:
    """A `Progress` that charges time and memory to the stage that was last reported."""

    def __init__(self) -> None:
        self.costs: dict[str, Cost] = defaultdict(Cost)
        self._stage, self._since, self._cpu = "reading files", time.perf_counter(), _cpu_seconds()
        threading.Thread(target=self._sample, daemon=True).start()

    def __call__(self, stage: str, done: float) -> None:
        if stage != self._stage:
            now, cpu = time.perf_counter(), _cpu_seconds()
            self.costs[self._stage].seconds += now - self._since
            self.costs[self._stage].cpu_seconds += cpu - self._cpu
            self._stage, self._since, self._cpu = stage, now, cpu

    def _sample(self) -> None:
        while stage := self._stage:
            with suppress(psutil.Error):
                used, cost = [process.memory_full_info() for process in _processes()], self.costs[stage]
                cost.anonymous = max(cost.anonymous, sum(each.rss - each.shared for each in used))
                cost.with_mapped = max(cost.with_mapped, sum(each.pss for each in used))
            time.sleep(0.5)


def main(data: Path, wanted: int) -> None:
    ensure_built(ALL)
    collect_rarely()
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["LEXSERVER_HOME"] = scratch
        words = _repeat(data, Path(scratch, "sources"), wanted)
        added = add_corpus("large", [str(Path(scratch, "sources"))], meter := Meter())
        corpus = open_corpus("large")
        print(f"{words:,} words:", ", ".join(f"{added[n]:,} {n}" for n in ("tokens", "documents", "chunks")))
        print(f"{len(corpus.index.word_counts):,} distinct tagged words; {corpus.miner.defaults}")

        costs = meter.costs.values()
        whole = Cost(
            sum(cost.seconds for cost in costs),
            sum(cost.cpu_seconds for cost in costs),
            max(cost.anonymous for cost in costs),
            max(cost.with_mapped for cost in costs),
        )
        for stage, cost in (*meter.costs.items(), ("in all", whole)):
            print(
                f"{stage:15} {cost.seconds:6.0f} s, {cost.cpu_seconds:6.0f} s of CPU, "
                f"{cost.anonymous / 1e6:6,.0f} MB anonymous, {cost.with_mapped / 1e6:6,.0f} MB with mapped"
            )
        index, text = (
            sum(file.stat().st_size for file in Path(scratch).glob(f"corpora/large/{part}/*")) / 1e9
            for part in ("index-*", "text")
        )
        print(f"Disk: {index:.2f} GB for index and table, {text:.2f} GB for the kept text", flush=True)
        _time_queries(corpus)
        scale = 1e9 / words
        print(
            f"A projection to a billion words, in proportion: {whole.seconds * scale / 60:.0f} min here, "
            f"{whole.cpu_seconds * scale / 60:.0f} min of CPU, {(index + text) * scale:.1f} GB of disk. "
            "Real text has a larger vocabulary than repeated text, and needs more memory for it."
        )


def _repeat(data: Path, folder: Path, wanted: int) -> int:
    """Copy files round and round until they hold enough words. Gives how many they hold."""
    files = [file for part in ("balanced", "extra") for file in sorted((data / "corpus" / part).iterdir())]
    sizes = {}
    for file in files:
        with lzma.open(file) as text:
            sizes[file] = sum(len(line.split()) for line in text if not line.startswith(b"# "))
    folder.mkdir()
    words = 0
    for number, file in enumerate(cycle(files)):
        if words >= wanted:
            break
        shutil.copy(file, folder / f"{number:04}-{file.name}")
        words += sizes[file]
    return words


def _time_queries(corpus: Corpus) -> None:
    def page(query: str) -> str:
        matches = search(corpus.index, query)
        list(lines(corpus.index, matches, "position", 0, 50))
        return f"A concordance page for {query} ({len(matches.starts):,} matches)"

    def listed(word: str) -> str:
        return f"The {len(corpus.table.containing(word)):,} chunks of {word}"

    def grown(word: str) -> str:
        return f"{len(corpus.miner.grown_from(word, corpus.miner.defaults, True)):,} grown live from {word}"

    for ask, queries in ((page, QUERIES), (listed, ("decision", "take")), (grown, ("decision", "take"))):
        ask("spite")  # loads the vocabulary and the kernels
        for query in queries:
            start, cpu = time.perf_counter(), time.process_time()
            answer = ask(query)
            seconds, cpu = time.perf_counter() - start, time.process_time() - cpu
            print(f"{answer}: {seconds * 1000:,.0f} ms, {cpu * 1000:,.0f} ms of CPU", flush=True)


def _processes() -> list[psutil.Process]:
    return [psutil.Process(), *psutil.Process().children(recursive=True)]


def _cpu_seconds() -> float:
    """Of the processes that are running, and of their children that have ended."""
    return sum(sum(process.cpu_times()[:4]) for process in _processes())


if __name__ == "__main__":
    main(Path(sys.argv[1]), int(float(sys.argv[2]) * 1e6) if len(sys.argv) > 2 else 200_000_000)
