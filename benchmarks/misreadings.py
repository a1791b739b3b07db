"""Where the word comes for a misreading of it: python -m benchmarks.misreadings [DATA]

Without DATA, only JMdict's own irregular readings are tried: the set to develop on. With it, Mozc's list of
common misreadings is measured too. A hit is an entry that has the list's spelling and its right reading.
"""

import random
import statistics
import sys
import time
from collections import defaultdict
from functools import cache
from pathlib import Path

from lexserver.arrays import load_strings
from lexserver.cli.build import ensure_built
from lexserver.tables import read_table
from lexserver.text.japanese import jmdict
from lexserver.text.japanese.script import fold, has_kanji
from lexserver.words import artefacts
from lexserver.words.alignment import every_use
from lexserver.words.misreadings import misread
from lexserver.words.reading_artefacts import READINGS
from lexserver.words.search import matches
from lexserver.words.sounds import CHANCES, slips


@cache
def paper_model():
    """P(reading | kanji) from aligned counts, with sound changes, and a trie of spellings."""
    readings = defaultdict(lambda: defaultdict(float))
    for piece, uses in every_use().items():
        total = sum(use.weight for use in uses)
        for use in uses:
            readings[use.kana][piece] += use.weight / total
            for slipped, slip in slips(use.kana).items():
                readings[slipped][piece] += use.weight / total * CHANCES[slip]
    trie = {}
    for line in load_strings(READINGS.folder(), "words"):
        entry, _, _, zipf, *pairs = line.split("\t")
        node = trie
        for character in "".join(pair.partition("|")[0] for pair in pairs):
            node = node.setdefault(character, {})
        node.setdefault("", []).append((int(entry), 10 ** float(zipf)))
    return readings, trie


def paper(kana):
    """FOKS as the paper gives it: the product of P(reading | kanji), times P(word)."""
    readings, trie = paper_model()
    scores = defaultdict(float)

    def walk(node, rest, chance):
        for entry, frequency in () if rest else node.get("", ()):
            scores[entry] = max(scores[entry], chance * frequency)
        if rest[:1] and rest[0] in node:
            walk(node[rest[0]], rest[1:], chance)
        for end in range(1, len(rest) + 1):
            row = readings.get(rest[:end], {})
            for kanji in node.keys() & row.keys():
                walk(node[kanji], rest[end:], chance * row[kanji])

    walk(trie, kana, 1)
    return sorted(scores, key=scores.get, reverse=True)


METHODS = {
    "the paper's method": paper,
    "misread alone": lambda kana: [guess.entry for guess in misread(kana)],
    "search": lambda kana: [match.entry for match in matches(kana)],
}


def irregular_readings():
    cases = [
        (fold(form.text), {entry.id})
        for entry in jmdict.every_entry()
        for form in entry.readings
        if "irregular" in form.notes and has_kanji(entry.headword)
    ]
    return random.Random(0).sample(cases, min(len(cases), 300))


def common_misreadings(data):
    for row in read_table(data / "japanese" / "misreadings.tsv"):
        entries = jmdict.find(row["word"])
        read_so = [
            each for each in entries if fold(row["right"]) in [fold(form.text) for form in each.readings]
        ]
        yield row["wrong"], {entry.id for entry in read_so}


def report(name, method, cases):
    method("あ")
    first = ten = 0
    times = []
    for typed, wanted in cases:
        started = time.perf_counter()
        found = method(typed)
        times.append((time.perf_counter() - started) * 1000)
        first += bool(wanted.intersection(found[:1]))
        ten += bool(wanted.intersection(found[:10]))
    speed = f"median {statistics.median(times):.1f} ms, p95 {statistics.quantiles(times, n=20)[-1]:.1f} ms"
    print(f"  {name:20} in ten {ten / len(cases):.1%}, first {first / len(cases):.1%}; {speed}")


def main():
    ensure_built(artefacts.ALL)
    cases = irregular_readings()
    print(f"JMdict's irregular readings ({len(cases)})")
    report("misread alone", METHODS["misread alone"], cases)
    if sys.argv[1:]:
        cases = list(common_misreadings(Path(sys.argv[1])))
        print(f"Common misreadings ({len(cases)}, {sum(not each for _, each in cases)} not in JMdict)")
        for name, method in METHODS.items():
            report(name, method, cases)


if __name__ == "__main__":
    main()
