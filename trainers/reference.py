"""Make one of this machine's corpora the shipped reference table, data/reference-chunks.tsv.xz.

lexserver corpus add balanced DATA/corpus/balanced
python -m trainers.reference balanced
"""

import sys

from lexserver.corpus.catalogue import open_corpus
from lexserver.corpus.reference import ship

ROWS = 150_000

if __name__ == "__main__":
    ship(open_corpus(sys.argv[1]), ROWS)
