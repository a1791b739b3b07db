"""Two checks on the miner that need no phrase list: dangling rows, and what shuffled words yield.

lexserver corpus add balanced DATA/corpus/balanced
python -m benchmarks.chunk_table balanced DATA/corpus/balanced
"""

import os
import random
import sys
import tempfile
from pathlib import Path

from lexserver.corpus.catalogue import add_corpus, open_corpus
from lexserver.corpus.sources import find_sources, read_documents

ARTICLES_AND_CONJUNCTIONS = {"a", "an", "the", "and", "or", "but", "nor", "because", "if", "although"}
SUBJECTS = {"i", "he", "she", "we", "they"}


def main(name: str, folder: str) -> None:
    table = open_corpus(name).table
    last_words = [chunk.split()[-1].lower() for chunk in table.column("chunk")[:2000]]
    dangling = sum(word in ARTICLES_AND_CONJUNCTIONS | SUBJECTS for word in last_words)
    print(f"{len(table):,} chunks; {dangling} of the first 2,000 dangle")

    texts = [
        document.text.split() for source in find_sources([folder]) for document in read_documents(source)
    ]
    words = [word for text in texts for word in text]
    random.Random(0).shuffle(words)
    with tempfile.TemporaryDirectory() as scratch:
        os.environ["LEXSERVER_HOME"] = f"{scratch}/home"
        with Path(scratch, "shuffled.txt").open("w", encoding="utf-8") as file:
            for number, text in enumerate(texts):
                file.write(f"# newdoc id = {number}\n{' '.join(words.pop() for _ in text)}\n")
        print(f"words shuffled: {add_corpus('shuffled', [file.name])['chunks']:,} chunks")
        print(open_corpus("shuffled").table.column("chunk")[:20])


if __name__ == "__main__":
    main(*sys.argv[1:])
