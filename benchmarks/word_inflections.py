"""How often an inflected form finds its dictionary form among the first five words.

python -m benchmarks.word_inflections DATA_FOLDER [--misses]
"""

import argparse
from pathlib import Path

from lexserver.cli.build import ensure_built
from lexserver.tables import read_table
from lexserver.text.japanese import jmdict
from lexserver.words import artefacts
from lexserver.words.search import matches


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--misses", action="store_true", help="list them")
    arguments = parser.parse_args()
    ensure_built(artefacts.ALL)
    rows = read_table(arguments.data / "japanese" / "inflections.tsv")
    first = five = 0
    for row in rows:
        wanted = {entry.id for entry in jmdict.find(row["lemma"])}
        # The words of a phrase are a last resort, and would hide a gap in the rules.
        found = [match.entry for match in matches(row["inflected"], 5) if match.kind != "phrase"]
        first += not wanted.isdisjoint(found[:1])
        five += not wanted.isdisjoint(found)
        if arguments.misses and wanted.isdisjoint(found):
            print(row["inflected"], row["lemma"], "" if wanted else "(not in JMdict)")
    print(f"{len(rows)} forms: first {first / len(rows):.1%}, in the first five {five / len(rows):.1%}")


if __name__ == "__main__":
    main()
