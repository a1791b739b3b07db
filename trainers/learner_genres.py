"""Count data/learner/genres.tsv.xz: python -m trainers.learner_genres DATA

Where a word is used says more about its difficulty than how often: learners meet everyday words first.
"""

import lzma
import re
import sys
from collections import Counter
from pathlib import Path

from lexserver.learner.features.base import FOLDER
from lexserver.learner.features.english import GENRES

SOURCES = {
    "everyday": ("tatoeba",),
    "children's": ("pratham",),
    "fiction": ("standard-ebooks", "eltec-1900s"),
    "talk": ("changelog",),
    "textbooks": ("openstax", "medquad"),
    "formal": ("oanc",),
}
LEAST_COUNT = 3


def count(data, sources):
    words = Counter()
    for source in sources:
        with lzma.open(
            Path(data) / "corpus" / "balanced" / f"{source}.txt.xz", "rt", encoding="utf-8"
        ) as file:
            for line in file:
                if not line.startswith("# newdoc"):
                    words.update(re.findall("[a-z]+(?:'[a-z]+)?", line.lower().replace("’", "'")))
    return words


def main(data):
    genres = [count(data, SOURCES[genre]) for genre in GENRES]
    with lzma.open(FOLDER / "genres.tsv.xz", "wt", encoding="utf-8", newline="") as file:
        print("word", *GENRES, sep="\t", file=file)
        for word, total in sorted(sum(genres, Counter()).items()):
            if total >= LEAST_COUNT:
                print(word, *(genre[word] for genre in genres), sep="\t", file=file)


if __name__ == "__main__":
    main(sys.argv[1])
