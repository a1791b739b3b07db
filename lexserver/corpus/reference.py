"""The reference table: chunks mined from a large corpus, shipped as patterns and figures only."""

import json
import lzma
from pathlib import Path

from lexserver import paths
from lexserver.corpus.artefacts import REFERENCE_FILE
from lexserver.corpus.catalogue import Corpus, open_corpus
from lexserver.corpus.table import LABELS, Chunk, ChunkTable

SHIPPED = paths.DATA / REFERENCE_FILE


def reference_table() -> ChunkTable:
    return open_corpus().table


def ship(corpus: Corpus, rows: int) -> None:
    """Make a corpus's best chunks the reference table. The first line is a comment with the corpus's size."""
    sizes = {name: corpus.summary[name] for name in ("tokens", "documents")}
    with lzma.open(SHIPPED, "wt", encoding="utf-8", newline="") as file:
        file.write(f"# {json.dumps(sizes)}\n")
        for row in (Chunk._fields, *corpus.table.take(list(range(min(rows, len(corpus.table)))))):
            file.write("\t".join(map(str, row)) + "\n")


def unpack(folder: Path) -> None:
    comment, _, *lines = lzma.decompress(SHIPPED.read_bytes()).decode().split("\n")[:-1]
    rows = (line.split("\t") for line in lines)
    chunks = (Chunk._make((*row[: len(LABELS)], *map(float, row[len(LABELS) :]))) for row in rows)
    ChunkTable.of(chunks).save(folder, "en", **json.loads(comment.removeprefix("#")))
