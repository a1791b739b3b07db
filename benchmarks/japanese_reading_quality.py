"""How many of the Tanaka corpus's indexed words and expressions `highlight` finds.

    python -m benchmarks.japanese_reading_quality DATA

It measures on the fifth of the sentences that the trainer leaves out. A word or chunk matches if
it has the indexed JMdict id, or the headword among its forms where the index gives no id, and if its span
overlaps the indexed one, or is exactly that. The indexers skip some words, so precision is a lower bound.
"""

import sys
from collections import Counter
from pathlib import Path

from lexserver.cli.build import ensure_built
from lexserver.reader import artefacts
from lexserver.reader.highlight import highlight
from lexserver.reader.offsets import spans_of
from lexserver.text.japanese import jmdict
from trainers.japanese_words import Indexed, is_entry, sentences


def matches(indexed: Indexed, found: dict, exactly: bool) -> bool:
    spans = spans_of(found)
    start, end = spans[0][0], spans[-1][1]
    is_there = [start, end] == list(indexed[:2]) if exactly else start < indexed[1] and indexed[0] < end
    return is_there and bool(found.get("id")) and is_entry(indexed, jmdict.entry(found["id"]))


def main(data: Path) -> None:
    ensure_built(artefacts.ALL)
    answers = [(row["words"], highlight(row["ja"], "ja")) for row in sentences(data, held_out=True)]
    print(f"{len(answers):,} sentences")
    for exactly in (False, True):
        counts: Counter[str] = Counter()
        for index, answer in answers:
            chunks = [chunk for chunk in answer["chunks"] if chunk["language"] == "ja"]
            expressions = [each for each in index if each[4]]
            counts.update(words=len(index), expressions=len(expressions), chunks=len(chunks))
            for name, wanted, found in (
                ("word", index, answer["words"] + chunks),
                ("hit", expressions, chunks),
            ):
                counts[name] += sum(any(matches(each, one, exactly) for one in found) for each in wanted)
        precision, recall = counts["hit"] / counts["chunks"], counts["hit"] / counts["expressions"]
        print(
            f"{'exact span' if exactly else 'overlap'}: word recall {counts['word'] / counts['words']:.3f}, "
            f"expression F1 {2 * precision * recall / (precision + recall):.3f} "
            f"(P {precision:.3f}, R {recall:.3f})"
        )


if __name__ == "__main__":
    main(Path(sys.argv[1]))
