"""How well the reader finds chunks.

    python -m benchmarks.highlight_quality DATA SCORER [--collocations N]

SCORER is score_chunks.py. With --collocations, prints a random N of them in their sentences.
"""

import argparse
import lzma
import random
import runpy
from pathlib import Path

from lexserver.cli.build import ensure_built
from lexserver.errors import UserError
from lexserver.reader import artefacts
from lexserver.reader.highlight import MOST_CHARACTERS, highlight
from trainers.judge_examples import Row, is_held_out, read_rows

SHOWN = ("P", "R", "F1", "F1_95", "gapped_R", "gapped_P", "gold_gapped", "idiomatic_hit", "literal_hit")


def lexicalised(row: Row) -> Row:
    try:
        return {
            "chunks": [chunk for chunk in highlight(row["text"])["chunks"] if chunk["kind"] != "collocation"]
        }
    except UserError:
        print(f"refused: {row['id']}")
        return {"chunks": []}


def report_quality(data: Path, scorer: Path) -> None:
    score = runpy.run_path(str(scorer))["score"]
    for name in ("streusle.dev", "tweets", "magpie", "tell-the-time"):
        rows = read_rows(data / "chunks" / f"{name}.jsonl")
        gold = {row["id"]: row for row in rows if name != "magpie" or is_held_out(row)}
        found = {key: lexicalised(row) for key, row in gold.items()}
        figures = score(gold, found, strong=True)
        print(name, *(f"{figure} {figures[figure]}" for figure in SHOWN if figure in figures), sep="  ")


def paragraphs(path: Path) -> list[str]:
    with lzma.open(path, "rt", encoding="utf-8") as file:
        return [line for line in file if not line.startswith("#")]


def print_collocations(data: Path, wanted: int) -> None:
    """An equal number from each source of the corpus."""
    chance = random.Random(1)
    sources = sorted((data / "corpus" / "balanced").glob("*.txt.xz"))
    for path in sources:
        text = "\n".join(chance.sample(paragraphs(path), 800))[:MOST_CHARACTERS]
        found = [chunk for chunk in highlight(text)["chunks"] if chunk["kind"] == "collocation"]
        for chunk in chance.sample(found, wanted // len(sources)):
            start, end = chunk["spans"][0][0], chunk["spans"][-1][1]
            line = f"{text[max(start - 25, 0) : start]}[{text[start:end]}]{text[end : end + 20]}"
            print(chunk["chunk"], " ".join(line.split()), sep="\t")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("scorer", type=Path)
    parser.add_argument("--collocations", type=int)
    arguments = parser.parse_args()
    ensure_built(artefacts.ALL)
    if arguments.collocations:
        print_collocations(arguments.data, arguments.collocations)
    else:
        report_quality(arguments.data, arguments.scorer)
