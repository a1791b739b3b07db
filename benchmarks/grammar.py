"""The grammar matcher against teachers' examples, beside a search for each pattern's name.

python -m benchmarks.grammar DATA/japanese

An example counts as found if a pattern within one level of its entry overlaps its marked span. Where it has
no span, the places where the entry's keys stand in the sentence serve; with neither, it is left out.
Particles and endings that nearly every sentence has count only for N5 entries. Entries fall into two halves
by a hash of their first key. Rows are mended from misses in the open half alone, so the held-out half is
the fair figure.
"""

import json
import re
import statistics
import sys
import zlib
from collections import Counter
from pathlib import Path

from lexserver.grammar.matching import find_patterns
from lexserver.grammar.patterns import patterns
from lexserver.tables import read_table
from lexserver.text.japanese.tokeniser import tokenise


def half(key: str) -> str:
    return "held out" if zlib.crc32(key.encode()) % 2 else "open"


def name_pieces(name: str) -> list[str]:
    return [piece for piece in re.split("[〜／]", name.partition(" ")[0]) if piece]


def ours(text: str) -> list[tuple[int, bool, int, int]]:
    uses = find_patterns(tokenise(text))
    return [(int(use.pattern.level[1]), use.pattern.basic, *span) for use in uses for span in use.spans]


def substrings(text: str) -> list[tuple[int, bool, int, int]]:
    return [
        (int(pattern.level[1]), pattern.basic, start, start + len(piece))
        for pattern in patterns()
        if (start := text.find(piece := max(name_pieces(pattern.name), key=len))) >= 0
    ]


def targets(entry: dict, example: dict) -> list[tuple[int, int]]:
    places = (found.span() for key in entry["keys"] for found in re.finditer(re.escape(key), example["ja"]))
    return example["spans"] or list(places)


def is_found(find, entry: dict, example: dict) -> bool:
    level = int(entry["level"][1])
    return any(
        abs(found - level) <= 1 and (level == 5 or not basic) and start < last and first < end
        for found, basic, start, end in find(example["ja"])
        for first, last in targets(entry, example)
    )


def recall(entries: list[dict]) -> None:
    for find in (ours, substrings):
        tried, found = Counter(), Counter()
        for entry in entries:
            for example in filter(lambda example: targets(entry, example), entry["examples"]):
                kind = "marked span" if example["spans"] else "span from keys"
                groups = [
                    f"{kind}, {half(''.join(entry['keys'][:1]))}",
                    f"{kind}, all",
                    f"level {entry['level']}",
                ]
                tried.update(groups)
                found.update(groups * is_found(find, entry, example))
        print(find.__name__)
        for group in sorted(tried):
            print(f"  {group:26}{found[group] / tried[group]:7.1%} of {tried[group]:,}")
        easy = [example["ja"] for entry in entries if entry["level"] == "N5" for example in entry["examples"]]
        false = sum(any(level <= 2 for level, *_ in find(text)) for text in easy)
        print(f"  N5 sentences with an N1 or N2 pattern: {false / len(easy):.1%} of {len(easy)}")


def written_forms() -> list[str]:
    return [
        text
        for pattern in patterns()
        for use in find_patterns(tokenise(pattern.example))
        if use.pattern is pattern
        for text in (pattern.name, *(pattern.example[start:end] for start, end in use.spans))
    ]


def coverage(points: list[dict[str, str]]) -> None:
    """A point is covered if a row has it in its name, or in what it marks in its example."""
    written = "\n".join(written_forms())
    for name in ("open", "held out"):
        covered = [point["pattern"] in written for point in points if half(point["pattern"]) == name]
        print(f"grammar points covered, {name}: {statistics.mean(covered):.1%} of {len(covered)}")


def main(folder: str) -> None:
    coverage(read_table(Path(folder, "grammar-points.tsv")))
    with Path(folder, "grammar-examples.jsonl").open(encoding="utf-8") as file:
        recall([json.loads(line) for line in file])


if __name__ == "__main__":
    main(*sys.argv[1:])
