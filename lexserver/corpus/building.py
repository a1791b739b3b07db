"""From the text that a corpus keeps to its index and its table of chunks."""

from collections.abc import Iterator
from pathlib import Path

from lexserver.corpus.index import CorpusIndex
from lexserver.corpus.indexing import write_index
from lexserver.corpus.mining import mine_table
from lexserver.corpus.shards import Shard, make_shards
from lexserver.corpus.sorting import write_postings
from lexserver.corpus.texts import list_parts
from lexserver.corpus.workers import LOCAL, Workers
from lexserver.progress import Progress, portion


def index_text(folder: Path, text: Path, progress: Progress, workers: Workers = LOCAL) -> None:
    parts = list_parts(text)

    def shards() -> Iterator[Shard]:
        for done, made in enumerate(workers.python(make_shards, parts), 1):
            yield from made
            progress("tagging" if done < len(parts) else "indexing", 0.5 * done / len(parts))

    progress("tagging", 0)
    write_index(folder, shards())
    progress("sorting", 0.55)
    write_postings(folder, workers.compiled, portion(progress, 0.55, 0.62))
    progress("finding chunks", 0.62)
    index = CorpusIndex(folder)
    table = mine_table(index, portion(progress, 0.62, 0.98), workers.compiled)
    table.save(folder, index.language.code, tokens=index.size, documents=len(index.document_starts))
