"""From the text that a corpus keeps to its index and its table of chunks."""

from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

from lexserver.corpus.index import CorpusIndex
from lexserver.corpus.indexing import write_index
from lexserver.corpus.mining import Miner
from lexserver.corpus.shards import Shard, make_shards
from lexserver.corpus.texts import list_parts
from lexserver.corpus.workers import map_on_cores
from lexserver.progress import Progress, portion


def index_text(
    folder: Path, text: Path, progress: Progress, run: Callable[..., Iterator[Any]] = map_on_cores
) -> None:
    """`run` maps a function over the parts of the text, in order."""
    parts = list_parts(text)

    def shards() -> Iterator[Shard]:
        for done, made in enumerate(run(make_shards, parts), 1):
            yield from made
            progress("tagging" if done < len(parts) else "indexing", 0.55 * done / len(parts))

    progress("tagging", 0)
    write_index(folder, shards())
    progress("finding chunks", 0.65)
    index = CorpusIndex(folder)
    table = Miner(index).whole_table(portion(progress, 0.65, 0.98))
    table.save(folder, index.language.code, tokens=index.size, documents=len(index.document_starts))
